"""The kernel: one table for all games, rules as generators that ask questions, and matches.

What this package exports is the interface for people who write a ruleset. Its modules are private.
"""

from rules.kernel.coach import Coach
from rules.kernel.decks import Deck, Entry
from rules.kernel.errors import Problem, Refusal, RuleError, nearest
from rules.kernel.faces import CardSet, Column, Face, plain
from rules.kernel.game import Bonus, Game
from rules.kernel.house_rules import HouseRule, Options
from rules.kernel.layout import EVERYONE, Counter, Layout, Zone
from rules.kernel.match import Match
from rules.kernel.questions import DONE, PASS, ActionOver, Flow, Option, Question, pass_as
from rules.kernel.ruleset import Breach, Ruleset
from rules.kernel.state import NO_CARD, Card, Event, Link
from rules.kernel.words import Language, Text, Wording, say

__all__ = [
    "DONE",
    "EVERYONE",
    "NO_CARD",
    "PASS",
    "ActionOver",
    "Bonus",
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
    "Language",
    "Layout",
    "Link",
    "Match",
    "Option",
    "Options",
    "Problem",
    "Question",
    "Refusal",
    "RuleError",
    "Ruleset",
    "Text",
    "Wording",
    "Zone",
    "nearest",
    "pass_as",
    "plain",
    "say",
]
