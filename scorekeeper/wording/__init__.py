"""Values from the core, phrased as whole sentences in the reader's language."""
