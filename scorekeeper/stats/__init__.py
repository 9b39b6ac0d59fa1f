"""Statistics, records and ratings over many games' results. Pure, like the core."""
