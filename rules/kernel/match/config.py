"""What a match pins when it is dealt: its cards, seats, decks, house rules and extra rules."""

from collections.abc import Iterable, Mapping, Sequence
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import Struct

from rules.kernel.cards.decks import Deck
from rules.kernel.errors import Problem, Refusal
from rules.kernel.cards.faces import CardSet, Row
from rules.kernel.cards.house_rules import Options, Setting, read_options
from rules.kernel.layout import EVERYONE, Zone
from rules.kernel.match.ruleset import Breach, Ruleset
from rules.kernel.table.state import State
from rules.kernel.words import worded

MAX_EXTRA_RULES = 30
EXTRA_RULE = "extra"

_ENCODER = msgspec.msgpack.Encoder(enc_hook=attrgetter("key"))


class Player(Struct, frozen=True):
    name: str
    deck: Deck


class Setup(Struct, frozen=True):
    """`rules` are extra rules in the effect language, and `notes` those that players carry out by hand."""

    players: tuple[Player, ...]
    options: dict[str, Setting] = {}
    rules: tuple[str, ...] = ()
    notes: str = ""


class MatchConfig:
    """A setup made ready to play. It holds no secret but the deck lists, and serves any number of matches.

    Raises `Refusal` for unfit house rules, extra rules or a wrong number of seats. Decks are
    judged apart, by `check_decks`, so that a stored match opens even if those rules have changed.
    """

    def __init__(self, ruleset: Ruleset, cards: CardSet, setup: Setup) -> None:
        ruleset = self.ruleset = ruleset.for_cards(cards)
        cards = self.cards = ruleset.cards_for(cards, [player.deck for player in setup.players])
        self.options = read_options(ruleset.house_rules, setup.options)
        self.setup = msgspec.structs.replace(setup, options=self.options)
        self.teams = ruleset.teams(self.options)
        if len(setup.players) != len(self.teams):
            raise Refusal.because("seat_count", wanted=len(self.teams), given=len(setup.players))
        self.extra_rules = read_extra_rules(ruleset, cards, setup.rules)
        self.zones = {zone.id: zone for zone in ruleset.layout.zones}
        self.in_play = frozenset(zone.id for zone in ruleset.layout.zones if zone.in_play)
        self.topmost = frozenset(zone.id for zone in ruleset.layout.zones if zone.sight == "top")
        self.zone_holders = {id: self._holders_by_seat(zone.per) for id, zone in self.zones.items()}
        self.counter_holders = {each.id: self._holders_by_seat(each.per) for each in ruleset.layout.counters}
        self.audience = {id: self._audiences(zone) for id, zone in self.zones.items()}
        self._empty = self.empty_state(b"")
        self._decoder = msgspec.msgpack.Decoder(State, dec_hook=lambda _, key: self.cards.faces[key])

    def check_decks(self) -> "MatchConfig":
        """Raises `Refusal` with every reason at once."""
        decks = [player.deck for player in self.setup.players]
        if problems := deck_problems(self.ruleset, self.cards, decks, self.options):
            raise Refusal(*problems)
        return self

    def _audiences(self, zone: Zone) -> list[int]:
        if zone.sight in ("all", "top") or self.options.get(zone.open_if):
            return [EVERYONE] * len(self.teams)
        if zone.sight == "nobody":
            return [0] * len(self.teams)
        if zone.per == "table":
            return [(1 << len(self.teams)) - 1] * len(self.teams)
        if zone.sight == "team" or zone.per == "team":
            return [sum(1 << s for s, other in enumerate(self.teams) if other == team) for team in self.teams]
        return [1 << seat for seat in range(len(self.teams))]

    def holders(self, per: str) -> int:
        return 1 if per == "table" else max(self.teams) + 1 if per == "team" else len(self.teams)

    def holder(self, per: str, seat: int) -> int:
        """Which of the zones or counters of this kind is a seat's."""
        return 0 if per == "table" else self.teams[seat] if per == "team" else seat

    def _holders_by_seat(self, per: str) -> list[int]:
        return [self.holder(per, seat) for seat in range(len(self.teams))]

    def empty_state(self, seed: bytes) -> State:
        layout = self.ruleset.layout
        return State(
            seed,
            {zone.id: [[] for _ in range(self.holders(zone.per))] for zone in layout.zones},
            {each.id: [0] * self.holders(each.per) for each in layout.counters if each.per != "card"},
            order=list(range(len(self.teams))),
        )

    def encode(self, state: State) -> bytes:
        return _ENCODER.encode(state)

    def decode(self, checkpoint: bytes) -> State:
        """A zone or counter that the game has gained since the checkpoint starts empty."""
        state = self._decoder.decode(checkpoint)
        if not (
            self._empty.zones.keys() <= state.zones.keys()
            and self._empty.counters.keys() <= state.counters.keys()
        ):
            empty = self.empty_state(b"")
            state.zones, state.counters = empty.zones | state.zones, empty.counters | state.counters
        return state


def pinned_cards(ruleset: Ruleset, rows: Sequence[Row]) -> CardSet:
    """The set of a stored match. The starter set has been read already, and most matches pin it."""
    return ruleset.starter_set if rows == ruleset.starter_set.rows else ruleset.read_cards(rows)


def read_extra_rules(ruleset: Ruleset, cards: CardSet, lines: Sequence[str]) -> tuple[Any, ...]:
    """Raises `Refusal` with every line that is not a rule. Blank lines are passed over."""
    if sum(1 for line in lines if line.strip()) > MAX_EXTRA_RULES:
        raise Refusal.because("too_many_rules", limit=MAX_EXTRA_RULES)
    japanese: Mapping[str, str] = {face.name.en: face.name.ja for face in cards.faces.values()}
    abilities, problems = [], []
    for row, line in enumerate(lines, start=1):
        try:
            if line.strip():
                abilities.append(ruleset.vocabulary.read_ability(line, EXTRA_RULE, japanese))
        except Refusal as refusal:
            problems += [Problem(problem.message, row=row) for problem in refusal.problems]
    if problems:
        raise Refusal(*problems)
    return tuple(abilities)


def deck_problems(ruleset: Ruleset, cards: CardSet, decks: Sequence[Deck], options: Options) -> list[Problem]:
    """What is wrong with each seat's deck, and with the decks together."""

    def problems(breaches: Iterable[Breach], seat: int | None) -> list[Problem]:
        return [Problem(worded(b.text, ruleset.words), b.rule, seat=seat, fix=b.fix) for b in breaches]

    found = []
    for seat, deck in enumerate(decks):
        found += problems(ruleset.check_deck(deck, cards, options), seat)
    return found + problems(ruleset.check_table(decks, cards, options), None)
