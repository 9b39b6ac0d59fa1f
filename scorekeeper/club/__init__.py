"""Many tables and many evenings: a tournament, its draw, its standings, and a season."""
