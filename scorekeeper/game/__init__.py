"""One game: what the scorekeeper entered, and the sheet that follows from it."""
