"""The pages of tournaments and of the season."""
