"""The kernel: one table for all games, rules as generators that ask questions, and matches.

The names in `__all__` are the interface for people who write a ruleset. All else is private.
"""

from rules.kernel.cards.deck_rules import Breach, check_copies, check_size
from rules.kernel.cards.decks import Deck, Entry
from rules.kernel.cards.faces import CardSet, Column, Face, plain
from rules.kernel.cards.house_rules import HouseRule, Options
from rules.kernel.cards.lending import Lending
from rules.kernel.errors import Problem, Refusal, RuleError
from rules.kernel.flow.checks import Check, ending
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.costs import Cost, CounterCost, RestingCost
from rules.kernel.flow.game import Game
from rules.kernel.flow.moves import Move, Moves
from rules.kernel.flow.priority import Priority, offer_in_turn
from rules.kernel.flow.questions import DONE, PASS, ActionOver, Flow, Option, Question, pass_as
from rules.kernel.flow.turn import Alternating, Automatic, OpenChoice, Phase, Responses, Turn
from rules.kernel.layout import Counter, Layout, Zone
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.table.combat_events import record_combat, record_damage
from rules.kernel.table.config import TableConfig
from rules.kernel.table.state import NO_CARD, Card, Event, Link, Modifier, State
from rules.kernel.table.values import Bonus, Values
from rules.kernel.words import Language, Text, Wording, say

__all__ = [
    "DONE",
    "NO_CARD",
    "PASS",
    "ActionOver",
    "Alternating",
    "Automatic",
    "Bonus",
    "Breach",
    "Card",
    "CardSet",
    "Check",
    "Coach",
    "Column",
    "Cost",
    "Counter",
    "CounterCost",
    "Deck",
    "Entry",
    "Event",
    "Face",
    "Flow",
    "Game",
    "HouseRule",
    "Language",
    "Layout",
    "Lending",
    "Link",
    "Modifier",
    "Move",
    "Moves",
    "OpenChoice",
    "Option",
    "Options",
    "Phase",
    "Priority",
    "Problem",
    "Question",
    "Refusal",
    "Responses",
    "RestingCost",
    "RuleError",
    "Ruleset",
    "State",
    "TableConfig",
    "Text",
    "Turn",
    "Values",
    "Wording",
    "Zone",
    "check_copies",
    "check_size",
    "ending",
    "offer_in_turn",
    "pass_as",
    "plain",
    "record_combat",
    "record_damage",
    "say",
]
