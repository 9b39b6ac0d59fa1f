"""Finds a spreadsheet's headers, and which player and hand each cell belongs to."""
