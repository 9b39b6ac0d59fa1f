"""Keeping games in a database."""
