"""What the server hands a phone so that it can play on its own: templates, words and games."""
