"""Card sets and decks: reading them from files, keeping their versions, and editing them."""
