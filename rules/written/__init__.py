"""Games that need no Python of their own."""

from rules.written.numbers import RuleNumber, numbers
from rules.written.ruleset import read_game

__all__ = ["RuleNumber", "numbers", "read_game"]
