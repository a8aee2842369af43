"""Live rooms: the lobby, then the match."""
