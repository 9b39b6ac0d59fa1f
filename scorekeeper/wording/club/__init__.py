"""Sentences and figures for tournaments and the season."""
