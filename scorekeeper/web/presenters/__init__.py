"""The values that a template is handed, so that it needs no logic of its own."""
