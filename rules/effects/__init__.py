"""The effect language: what a card does, as one typed tree that reads and writes in English and Japanese.

What this package exports is the interface for people who write a ruleset. Its modules are private.
"""

from rules.effects.phrases.ability import Ability
from rules.effects.phrases.card_verbs import CardAction, Destroy, Ready, Rest, ReturnToDeck, ReturnToHand
from rules.effects.phrases.cards import Relative
from rules.effects.runtime.chain import ChainGame
from rules.effects.coach import EffectCoach
from rules.effects.phrases.conditions import Fact, Gauge
from rules.effects.runtime.context import Context
from rules.effects.phrases.entering import PutIntoPlay, TakeControl
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Timing
from rules.effects.phrases.nouns import (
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
)
from rules.effects.phrases.player_verbs import ChooseOpponent, Discard, Draw, Gain, Instant, Lose, Negate, Search
from rules.effects.phrases.players import OneOpponent
from rules.effects.phrases.statics import CannotPlay, Flag, Rule
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.vocabulary import Vocabulary

__all__ = [
    "Ability",
    "Action",
    "Adjective",
    "Amount",
    "CannotPlay",
    "CardAction",
    "CardCounter",
    "ChainGame",
    "ChooseOpponent",
    "Context",
    "Deed",
    "Destroy",
    "Discard",
    "Draw",
    "Duration",
    "EffectCoach",
    "Fact",
    "Fate",
    "Flag",
    "Gain",
    "Gauge",
    "Group",
    "Happening",
    "Instant",
    "Lose",
    "Negate",
    "Noun",
    "Occasion",
    "OneOpponent",
    "Pile",
    "PutIntoPlay",
    "Ready",
    "Relative",
    "Rest",
    "ReturnToDeck",
    "ReturnToHand",
    "Rule",
    "Search",
    "SeatCounter",
    "Setting",
    "Signed",
    "Stat",
    "TakeControl",
    "Timing",
    "Vocabulary",
]
