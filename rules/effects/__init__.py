"""The effect language: what a card does, as one typed tree that reads and writes in English and Japanese.

What this package exports is the interface for people who write a ruleset. Its modules are private.
"""

from rules.effects.ability import Ability
from rules.effects.card_verbs import Bin, CardAction, Destroy, Ready, Rest, ReturnToDeck, ReturnToHand
from rules.effects.cards import Cards, Fixed, Relative
from rules.effects.chain import ChainGame
from rules.effects.conditions import Condition, Conditions, Fact, Gauge, Measure
from rules.effects.context import Context
from rules.effects.game import EffectGame
from rules.effects.groups import Detail, Group
from rules.effects.lines import Activate, Body, For, Timing
from rules.effects.nouns import (
    Adjective,
    CardCounter,
    Deed,
    Duration,
    Fate,
    Happening,
    Noun,
    Occasion,
    Pile,
    SeatCounter,
    Setting,
    Stat,
    Trait,
)
from rules.effects.phrase import Phrase, Term
from rules.effects.player_verbs import Draw, Instant, Negate, Search
from rules.effects.players import OneOpponent, Party, Players, Side, Whose
from rules.effects.statics import DrawInsteadOfSearching, Flag, Quality, Rule
from rules.effects.steps import Action
from rules.effects.tokens import Amount, Name, Signed
from rules.effects.vocabulary import Vocabulary

__all__ = [
    "Ability",
    "Action",
    "Activate",
    "Adjective",
    "Amount",
    "Bin",
    "Body",
    "CardAction",
    "CardCounter",
    "Cards",
    "ChainGame",
    "Condition",
    "Conditions",
    "Context",
    "Deed",
    "Destroy",
    "Detail",
    "Draw",
    "DrawInsteadOfSearching",
    "Duration",
    "EffectGame",
    "Fact",
    "Fate",
    "Fixed",
    "Flag",
    "For",
    "Gauge",
    "Group",
    "Happening",
    "Instant",
    "Measure",
    "Name",
    "Negate",
    "Noun",
    "Occasion",
    "OneOpponent",
    "Party",
    "Phrase",
    "Pile",
    "Players",
    "Quality",
    "Ready",
    "Relative",
    "Rest",
    "ReturnToDeck",
    "ReturnToHand",
    "Rule",
    "Search",
    "SeatCounter",
    "Setting",
    "Side",
    "Signed",
    "Stat",
    "Term",
    "Timing",
    "Trait",
    "Vocabulary",
    "Whose",
]
