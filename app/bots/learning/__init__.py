"""How `quick` learns a game that has no coach, by playing itself."""
