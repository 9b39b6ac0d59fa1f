"""What a table agrees before it deals: frozen values and pure functions."""
