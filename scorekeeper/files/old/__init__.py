"""Other people's spreadsheets: header, then draft, then scoring, then game."""
