"""The phrases that a game written as text adds to the effect language."""
