"""How rules run: turns, moves, priority, and the questions that they ask."""
