"""The kernel: one table for all games, rules as generators that ask questions, and matches.

The names in `__all__` are the interface for people who write a ruleset. All else is private.
"""

from rules.kernel.flow.coach import Coach
from rules.kernel.cards.decks import Deck, Entry
from rules.kernel.errors import RuleError
from rules.kernel.cards.faces import CardSet, Column, Face
from rules.kernel.flow.game import Game
from rules.kernel.cards.house_rules import HouseRule, Options
from rules.kernel.layout import Counter, Layout, Zone
from rules.kernel.flow.questions import DONE, PASS, ActionOver, Flow, Option, Question, pass_as
from rules.kernel.match.ruleset import Breach, Ruleset
from rules.kernel.table.state import NO_CARD, Card, Event
from rules.kernel.words import Text, Wording, say

__all__ = [
    "DONE",
    "NO_CARD",
    "PASS",
    "ActionOver",
    "Breach",
    "Card",
    "CardSet",
    "Coach",
    "Column",
    "Counter",
    "Deck",
    "Entry",
    "Event",
    "Face",
    "Flow",
    "Game",
    "HouseRule",
    "Layout",
    "Option",
    "Options",
    "Question",
    "RuleError",
    "Ruleset",
    "Text",
    "Wording",
    "Zone",
    "pass_as",
    "say",
]
