"""The reader's language: translated messages, and how it writes numbers, lists and dates."""
