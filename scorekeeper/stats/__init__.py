"""Many games' results into statistics, records and ratings. Pure, like the core."""
