"""The phrases that every game has."""
