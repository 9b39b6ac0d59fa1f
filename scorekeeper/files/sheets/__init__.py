"""Reads people's own spreadsheets: first cells, then a draft, its scoring and a game."""
