"""Games that need no Python of their own."""

from rules.written.freeform.ruleset import read_free_table as read_game

__all__ = ["read_game"]
