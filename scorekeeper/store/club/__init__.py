"""Storing tournaments, and the keys on their tables' cards."""
