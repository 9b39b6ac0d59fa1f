"""Pushing a game's news to its open pages, as server-sent events."""
