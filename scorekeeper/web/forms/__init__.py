"""Forms turn what was sent into the core's values. The core decides what is allowed."""
