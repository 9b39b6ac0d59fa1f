"""A tournament's files: its part of a backup, its results, and its table cards."""
