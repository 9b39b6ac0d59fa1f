"""How a watcher gets to a game without its link: from the game before, or by a TV code."""
