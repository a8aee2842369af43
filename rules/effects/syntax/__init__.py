"""Wordings, and the parser that reads a line by them."""
