"""The test kit and the conformance suite.

The names in `__all__` are the interface for people who write a ruleset. All else is private.
"""

from rules.catalog.vetting import missing_words as missing_words
from rules.testing.conformance import check_game
from rules.testing.conformance import check_shuffles_apart as check_shuffles_apart
from rules.testing.kit import bundled_terms, card, dealt, table
from rules.testing.lint import check_round_trips as check_round_trips
from rules.testing.lint import dropped_flows as dropped_flows

__all__ = ["bundled_terms", "card", "check_game", "dealt", "table"]
