"""Cards as they are printed, sets, decks and house rules."""
