"""A room before the deal: its seats, decks and house rules."""
