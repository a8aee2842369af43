"""Readers for the files that users bring: card sheets, deck lists and pictures."""
