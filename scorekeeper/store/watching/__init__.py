"""What is stored and read for those who watch a game."""
