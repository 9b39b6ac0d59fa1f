"""Telling that two games, or two spellings of a name, are one."""
