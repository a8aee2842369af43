"""The effect language: what a card does, as one typed tree that reads and writes in English and Japanese.

What this package exports is the interface for people who write a ruleset. Its modules are private.
"""

from rules.effects.coach import EffectCoach
from rules.effects.names import PerSet
from rules.effects.phrases.advanced.choices import Category, chosen_word
from rules.effects.phrases.advanced.damage import (
    CARD_DAMAGE,
    DEALS_DAMAGE,
    PLAYER_DAMAGE,
    WOULD_BE_DAMAGED,
    DealsMore,
    InsteadOfDamage,
    ShieldPlayers,
    damage_words,
)
from rules.effects.phrases.advanced.events import DESTROYED_IN_BATTLE, TrackedHappening
from rules.effects.phrases.advanced.logic import HasCounters
from rules.effects.phrases.advanced.moments import Encounter, EndFight, phase_start, undergoing
from rules.effects.phrases.advanced.prices import COST_WORDS
from rules.effects.phrases.advanced.protection import Against
from rules.effects.phrases.advanced.timing import Upcoming
from rules.effects.phrases.card_verbs import (
    AddCounters,
    CardAction,
    Destroy,
    Grant,
    PutInDiscard,
    PutInto,
    Ready,
    RemoveCounters,
    Rest,
    ReturnToDeck,
    ReturnToHand,
)
from rules.effects.phrases.cards import Choice, Fixed, Relative, This, Top
from rules.effects.phrases.conditions import (
    Condition,
    Conditions,
    Fact,
    Gauge,
    Measure,
    Reaches,
    ReachesSigned,
    ThereAre,
)
from rules.effects.phrases.entering import PutIntoPlay, TakeControl
from rules.effects.phrases.groups import Bound, Detail, Group
from rules.effects.phrases.lines import Activate, Always, Body, For, Line, Resolves, Timing, WhenPlayed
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
    Trait,
)
from rules.effects.phrases.player_verbs import (
    ChooseOpponent,
    Discard,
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
from rules.effects.phrases.players import ALL_PLAYERS, YOU, OneOpponent, Players, PlayerTerm, Side, Whose
from rules.effects.phrases.statics import (
    CannotPlay,
    DrawInstead,
    DrawInsteadOfSearching,
    Flag,
    LoseIf,
    Quality,
    Rule,
    WinIf,
)
from rules.effects.phrases.steps import Action, Either, If, May, Others, Otherwise, Sentence
from rules.effects.phrases.tokens import Amount, Name, Signed
from rules.effects.runtime.against import kinds_against
from rules.effects.runtime.chain import Chain, ability_at
from rules.effects.runtime.common import ACTIVATE, answer_play, casting, damage_card, discard_down, occasion
from rules.effects.runtime.context import Context
from rules.effects.runtime.costs import cost_change
from rules.effects.runtime.damage import Damage, deal_damage, incoming_damage, preventable, replaceable_damage
from rules.effects.runtime.durations import FIGHT, through_next_turn
from rules.effects.runtime.game import ChainGame
from rules.effects.runtime.index import Listener
from rules.effects.runtime.keywords import keyword_count
from rules.effects.runtime.use import Ability, Topic
from rules.effects.syntax.phrase import Phrase, Term, Token, write
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import KeywordText

__all__ = [
    "ACTIVATE",
    "ALL_PLAYERS",
    "CARD_DAMAGE",
    "COST_WORDS",
    "DEALS_DAMAGE",
    "DESTROYED_IN_BATTLE",
    "FIGHT",
    "PLAYER_DAMAGE",
    "WOULD_BE_DAMAGED",
    "YOU",
    "Ability",
    "Action",
    "Activate",
    "AddCounters",
    "Adjective",
    "Against",
    "Always",
    "Amount",
    "Body",
    "Bound",
    "CannotPlay",
    "CardAction",
    "CardCounter",
    "Category",
    "Chain",
    "ChainGame",
    "Choice",
    "ChooseOpponent",
    "Condition",
    "Conditions",
    "Context",
    "Damage",
    "DealsMore",
    "Deed",
    "Destroy",
    "Detail",
    "Discard",
    "Draw",
    "DrawInstead",
    "DrawInsteadOfSearching",
    "Duration",
    "EffectCoach",
    "Either",
    "Encounter",
    "EndFight",
    "Fact",
    "Fate",
    "Fixed",
    "Flag",
    "For",
    "Gain",
    "Gauge",
    "Grant",
    "Group",
    "Happening",
    "HasCounters",
    "If",
    "Instant",
    "InsteadOfDamage",
    "KeywordText",
    "Line",
    "Listener",
    "Lose",
    "LoseIf",
    "LoseTheGame",
    "May",
    "Measure",
    "Name",
    "Negate",
    "Noun",
    "Occasion",
    "OneOpponent",
    "Others",
    "Otherwise",
    "PerSet",
    "Phrase",
    "Pile",
    "PlayerTerm",
    "Players",
    "PutInDiscard",
    "PutInto",
    "PutIntoPlay",
    "Quality",
    "Reaches",
    "ReachesSigned",
    "Ready",
    "Relative",
    "RemoveCounters",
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
    "ShieldPlayers",
    "Side",
    "Signed",
    "Stat",
    "TakeControl",
    "Term",
    "ThereAre",
    "This",
    "Timing",
    "Token",
    "Top",
    "Topic",
    "TrackedHappening",
    "Trait",
    "Upcoming",
    "Vocabulary",
    "WhenPlayed",
    "Whose",
    "WinIf",
    "WinTheGame",
    "ability_at",
    "answer_play",
    "casting",
    "chosen_word",
    "cost_change",
    "damage_card",
    "damage_words",
    "deal_damage",
    "discard_down",
    "incoming_damage",
    "keyword_count",
    "kinds_against",
    "occasion",
    "phase_start",
    "preventable",
    "replaceable_damage",
    "through_next_turn",
    "undergoing",
    "write",
]
