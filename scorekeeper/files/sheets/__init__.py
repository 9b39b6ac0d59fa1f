"""People's spreadsheets, read into games: cells, then a draft, its scoring, a game."""
