"""TriNo.: a game that nobody can lose until a card adds a rule that says how."""
