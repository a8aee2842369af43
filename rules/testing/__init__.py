"""The test kit and the conformance suite.

What this package exports is the interface for people who write a ruleset. Its modules are private.
"""

from rules.catalog.vetting import missing_words
from rules.testing.conformance import check_game, check_shuffles_apart
from rules.testing.kit import bundled_terms, card, dealt, table
from rules.testing.lint import check_round_trips, dropped_flows

__all__ = [
    "bundled_terms",
    "card",
    "check_game",
    "check_round_trips",
    "check_shuffles_apart",
    "dealt",
    "dropped_flows",
    "missing_words",
    "table",
]
