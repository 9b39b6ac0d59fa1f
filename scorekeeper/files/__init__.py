"""A game in and out of files."""
