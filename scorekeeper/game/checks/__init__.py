"""Whether an entry may be added to a game, and the refusal where it may not."""
