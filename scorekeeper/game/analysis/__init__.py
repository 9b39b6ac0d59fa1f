"""What can be worked out from a sheet: prospects, pace, story and result."""
