"""The test kit and the conformance suite.

The names in `__all__` are the interface for people who write a ruleset. All else is private.
"""

from rules.testing.conformance import check_game
from rules.testing.kit import bundled_terms, card, dealt, table

__all__ = ["bundled_terms", "card", "check_game", "dealt", "table"]
