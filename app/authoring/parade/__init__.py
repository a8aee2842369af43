"""A game for Tefuda."""
