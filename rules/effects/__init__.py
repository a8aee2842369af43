"""The effect language: what a card does, as one typed tree that reads and writes in English and Japanese.

What this package exports is the interface for people who write a ruleset. Its modules are private.
"""

from rules.effects.ability import Ability
from rules.effects.card_verbs import Bin, CardAction, Destroy, Ready, Rest, ReturnToDeck, ReturnToHand
from rules.effects.cards import Cards, Fixed, Relative
from rules.effects.chain import ChainGame
from rules.effects.conditions import (
    Condition,
    Conditions,
    Fact,
    Gauge,
    Measure,
    Reaches,
    ReachesSigned,
    ThereAre,
)
from rules.effects.context import Context
from rules.effects.entering import PutIntoPlay, TakeControl
from rules.effects.game import EffectGame
from rules.effects.groups import Bound, Detail, Group
from rules.effects.lines import Activate, Body, For, Limit, Line, Resolves, Timing, WhenPlayed
from rules.effects.names import PerSet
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
    through_next_turn,
)
from rules.effects.phrase import Phrase, Term, Token, write
from rules.effects.player_verbs import (
    ChooseOpponent,
    Draw,
    Gain,
    Instant,
    Lose,
    LoseTheGame,
    Negate,
    Roll,
    Search,
    WinTheGame,
)
from rules.effects.players import ALL_PLAYERS, YOU, OneOpponent, Party, Players, Side, Whose
from rules.effects.statics import (
    CannotPlay,
    DrawInstead,
    DrawInsteadOfSearching,
    Flag,
    LoseIf,
    Quality,
    Rule,
    WinIf,
)
from rules.effects.steps import Action, Sentence
from rules.effects.tokens import Amount, Name, Signed
from rules.effects.vocabulary import Vocabulary

__all__ = [
    "ALL_PLAYERS",
    "YOU",
    "Ability",
    "Action",
    "Activate",
    "Adjective",
    "Amount",
    "Bin",
    "Body",
    "Bound",
    "CannotPlay",
    "CardAction",
    "CardCounter",
    "Cards",
    "ChainGame",
    "ChooseOpponent",
    "Condition",
    "Conditions",
    "Context",
    "Deed",
    "Destroy",
    "Detail",
    "Draw",
    "DrawInstead",
    "DrawInsteadOfSearching",
    "Duration",
    "EffectGame",
    "Fact",
    "Fate",
    "Fixed",
    "Flag",
    "For",
    "Gain",
    "Gauge",
    "Group",
    "Happening",
    "Instant",
    "Limit",
    "Line",
    "Lose",
    "LoseIf",
    "LoseTheGame",
    "Measure",
    "Name",
    "Negate",
    "Noun",
    "Occasion",
    "OneOpponent",
    "Party",
    "PerSet",
    "Phrase",
    "Pile",
    "Players",
    "PutIntoPlay",
    "Quality",
    "Reaches",
    "ReachesSigned",
    "Ready",
    "Relative",
    "Resolves",
    "Rest",
    "ReturnToDeck",
    "ReturnToHand",
    "Roll",
    "Rule",
    "Search",
    "SeatCounter",
    "Sentence",
    "Setting",
    "Side",
    "Signed",
    "Stat",
    "TakeControl",
    "Term",
    "ThereAre",
    "Timing",
    "Token",
    "Trait",
    "Vocabulary",
    "WhenPlayed",
    "Whose",
    "WinIf",
    "WinTheGame",
    "through_next_turn",
    "write",
]
