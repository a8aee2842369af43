"""Starting a game of one's own, and checking it."""
