"""Playing a game written as text: its table, and the moves and turn that its lines declare."""
