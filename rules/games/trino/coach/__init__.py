"""How bots play TriNo."""
