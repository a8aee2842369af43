"""Works out what a recap needs to know of each log line: its weight, its cause, and what it scored.

All of it follows from the public part of a step's record. No rule is run, so it serves any game and any
replay, and every viewer gets the same.
"""

from collections import Counter, deque
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.layout import EVERYONE
from rules.kernel.table.events import Place, TableEvent
from rules.kernel.table.log import Line, named_in, redacted
from rules.kernel.views.card_holders import CardHolders
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.score_changes import ScoreChange, Scorekeeper
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Text, say

# Weights, from 0 to 100.
SCORES, HITS_A_PLAYER, OUTSIDE_THE_RULES, FIGHT, LEAVES_PLAY, COUNTS, ATTACK = 100, 80, 75, 70, 60, 50, 45
TAKES, PLAY, EFFECT, ROUTINE, NAMES_A_CARD, PLAIN, DRAW = 40, 35, 25, 20, 15, 10, 5

_EVENT_WEIGHTS = {
    "fought": FIGHT,
    "owner_changed": LEAVES_PLAY,
    "removed": LEAVES_PLAY,
    "attacked": ATTACK,
    "damaged": 40,
    "played": PLAY,
    "blocked": 30,
    "created": 30,
    "revealed": 30,
    "turned_up": 30,
    "counter_changed": 20,
    "value_changed": 20,
    "rolled": 20,
}
_OUTSIDE_THE_RULES = ("log.undone", "log.concede", "log.failed", "log.rule_failed", "log.skipped")
_EFFECTS = ("log.triggers", "log.takes_effect", "log.activates", "log.resolves")
_OUT = ("log.out", "log.is_out", "log.out_of_round")
_RESULTS = ("log.won", "log.drawn")
_NO_NEWS = ("log.turn", "log.targets", "log.targets_player")
_FIXED_WEIGHTS = {**dict.fromkeys(_NO_NEWS, 0), **dict.fromkeys(_OUT, HITS_A_PLAYER)}
_MOVES = ("log.move_at", "log.move_with", "log.move_at_with")  # of a game whose rules are text
_COUNTERS = ("log.seat_counter", "log.counter_set")
_OF_A_FIGHT = ("damaged", "fought")
_CAUSES_KEPT = 40


class NarratedLine(Line, frozen=True, gc=False):
    """A line of the log, with what a recap needs to know of it.

    `holders` has the seat of each card that it names to everybody, and `shared` those of them whose
    name another seat's card has too. It came of `source`, a face or the key of a rule's words, or of the
    earlier line `cause`. `answered` are the seats that have given an answer since the line before it.
    It `quotes_rule` if only its rule explains it, and the game's words have that rule's text.
    """

    weight: int
    holders: dict[int, int]
    shared: tuple[int, ...]
    changes: tuple[ScoreChange, ...]
    source: str
    cause: "NarratedLine | None"
    answered: int
    quotes_rule: bool

    def as_seen_by(self, viewer: int) -> "NarratedLine":
        """Return the line with no trace of the cards that this viewer did not see."""
        return replace(
            self, text=redacted(self.text, viewer), cause=self.cause and self.cause.as_seen_by(viewer)
        )


class Narrator:
    """Narrates the steps of one match, which it must be given in order."""

    def __init__(self, display: DisplayData, teams: Sequence[int]) -> None:
        self._enforced, self._words = display.enforced, display.words
        self._per = {zone.id: zone.per for zone in display.layout.zones}
        self._in_play = {zone.id for zone in display.layout.zones if zone.in_play}
        self._holders, self._scorekeeper = CardHolders(display.layout), Scorekeeper(display, teams)
        self._this_turn: deque[NarratedLine] = deque(maxlen=_CAUSES_KEPT)
        self._last_attack: NarratedLine | None = None
        self._answered = 0
        self._turn_seat: int | None = None  # unless the step has had a fight, in which no loss is routine

    def narrate(
        self,
        number: int,
        lines: Sequence[Line],
        events: Sequence[TableEvent],
        before: Snapshot,
        after: Snapshot,
        answered_by: int | None,
    ) -> list[NarratedLine]:
        """Return a step's lines, narrated. A step that changes a score in silence gets a line for that."""
        if answered_by is not None:
            self._answered |= 1 << answered_by
        told: list[list[TableEvent]] = [[] for _ in lines]
        for event in events:
            if event.audience == EVERYONE and event.line is not None and 0 <= event.line < len(told):
                told[event.line].append(event)
        has_fight = any(event.kind in _OF_A_FIGHT for events in told for event in events)
        self._turn_seat = None if has_fight else before.moment.turn_seat
        changes = self._scorekeeper.changes(lines, told, before, after)
        if not lines:
            silent = [change for _, change in changes]
            return [
                self._line(Line(number, None, _sentence(each)), [], [each], before, after) for each in silent
            ]
        return [
            self._line(line, told[at], [change for to, change in changes if to == at], before, after)
            for at, line in enumerate(lines)
        ]

    def _line(
        self,
        line: Line,
        events: list[TableEvent],
        changes: list[ScoreChange],
        before: Snapshot,
        after: Snapshot,
    ) -> NarratedLine:
        faces, key = _public_faces(line.text), line.text.key
        sources = [event.source.face for event in events if event.source]
        if key in _OUT:
            sources = self._resolving(line)
        source = sources[0] if sources and sources[0] not in faces else ""
        source = source or next((_changed_reason(each.id, before, after) for each in changes), "")
        hits = any(event.kind == "damaged" and event.card is None for event in events)
        scores = any(each.decides for each in changes)
        has_rule_text, cause = f"rule.{line.rule}" in self._words, None
        if not sources and (hits or (scores and not faces)):
            cause = self._cause_of(line, hits, has_rule_text)
            if cause is not None and faces and _public_faces(cause.text)[:1] == faces[:1]:
                cause = None
        elif not faces and any(event.kind == "fought" for event in events):
            cause = self._last_attack
        is_unexplained = key in _RESULTS or (scores and key in _COUNTERS and not (sources or cause))
        # A card that goes to the middle of the table is not yet the card of whoever takes it from there.
        is_shared_now = any(each.place and self._per[each.place.zone] == "table" for each in events)
        holders, shared = self._holders.of(line.text, *((before,) if is_shared_now else (before, after)))
        weight = max(
            [*self._weights(line, events), *(SCORES if each.decides else COUNTS for each in changes)]
        )
        narrated = NarratedLine(
            line.step, line.rule, line.text, weight, holders, shared, tuple(changes), source,
            cause and replace(cause, cause=None), self._answered, has_rule_text and is_unexplained,
        )  # fmt: skip
        self._answered = 0
        if key.startswith(("log.turn", "log.undone")) and not faces:
            self._this_turn.clear()
            self._last_attack = None
        else:
            self._this_turn.append(narrated)
        if any(event.kind == "attacked" for event in events):
            self._last_attack = narrated
        return narrated

    def _resolving(self, line: Line) -> list[str]:
        """Return the face of the turn's latest effect, if this line comes under the same rule."""
        effect = next((each for each in reversed(self._this_turn) if each.text.key in _EFFECTS), None)
        return _public_faces(effect.text)[:1] if effect and effect.rule == line.rule else []

    def _cause_of(self, line: Line, hits: bool, has_rule_text: bool) -> NarratedLine | None:
        """Return the earlier line that explains a score or a hit.

        That is the weightiest under the same rule in the same step. Failing that, and a rule to quote, it is
        the latest attack or effect, or what caused a hit since then.
        """
        if line.rule is None:
            return None
        if hits and self._last_attack is not None and self._last_attack.rule == line.rule:
            return self._last_attack
        earlier = [each for each in reversed(self._this_turn) if hits or each.step == line.step]
        if hits and earlier and (earlier[0].step, earlier[0].weight) == (line.step, PLAIN):
            return earlier[0]  # such as "has no card to draw"
        alike = [each for each in earlier if each.rule == line.rule and not each.changes and not hits]
        if telling := [each for each in alike if each.weight >= NAMES_A_CARD]:
            return max(telling, key=lambda each: (each.text.key in _EFFECTS + _MOVES, each.weight))
        for each in earlier if hits or not has_rule_text else ():
            if each is self._last_attack or each.text.key in _EFFECTS:
                return each
            if each.cause and each.step == line.step:
                return each.cause
        return None

    def _weights(self, line: Line, events: list[TableEvent]) -> Iterator[int]:
        key = line.text.key
        if key in _FIXED_WEIGHTS:
            yield _FIXED_WEIGHTS[key]
            return
        if key.startswith(_OUTSIDE_THE_RULES) or (self._enforced and key.startswith("log.tool.")):
            yield OUTSIDE_THE_RULES
        if key in _COUNTERS and self._this_turn and self._this_turn[-1].text.key == "log.who_played":
            yield COUNTS  # what a trick is worth
        names_a_card = bool(faces := _public_faces(line.text))
        if key in _MOVES and names_a_card:
            yield TAKES
        elif key == "log.put" and any(
            each.step == line.step and each.text.key in _MOVES and _public_faces(each.text) == faces
            for each in self._this_turn
        ):
            yield NAMES_A_CARD  # the move's own line, such as "buys", is the news
            return
        if key == "log.drew":
            yield DRAW
        else:
            yield NAMES_A_CARD if names_a_card else PLAIN
        for event in events:
            yield _EVENT_WEIGHTS.get(event.kind, EFFECT if event.source else 0)
            if event.kind == "damaged" and event.card is None:
                yield HITS_A_PLAYER
            elif event.kind == "moved" and event.origin and event.place:
                yield self._weight_of_move(event, event.origin, event.place, names_a_card)

    def _weight_of_move(self, event: TableEvent, origin: Place, place: Place, is_named: bool) -> int:
        was_in_play, is_in_play = origin.zone in self._in_play, place.zone in self._in_play
        if was_in_play and not is_in_play:
            # Such as a cost, or clearing up: on a player's own turn, with no fight or effect behind it.
            is_own = self._per[origin.zone] == "seat" and origin.holder == self._turn_seat
            return LEAVES_PLAY if event.source or (is_named and not is_own) else ROUTINE
        if is_in_play and not was_in_play:
            return PLAY
        if not (is_named and event.card and event.card.seen == EVERYONE):
            return 0
        is_taken = self._per[origin.zone] == "table" and self._per[place.zone] != "table"
        return TAKES if is_taken else EFFECT


def _public_faces(text: Text) -> list[str]:
    return [card.face for card in named_in(text) if card.audience == EVERYONE]


def _changed_reason(id: str, before: Snapshot, after: Snapshot) -> str:
    """Return the key of a rule's words, if the step changed what that rule adds to the cards' number `id`."""
    added = Counter[str]()
    for sign, snapshot in ((-1, before), (1, after)):
        for card in snapshot.cards.values():
            for key, by, source in card.bonuses if card.seen == EVERYONE else ():
                if key == id and source.startswith("bonus."):
                    added[source] += sign * by
    return next((source for source, by in added.items() if by), "")


def _sentence(change: ScoreChange) -> Text:
    counter = say(change.word)
    return say(
        "log.seat_counter", seat=change.seats[0], counter=counter, change=change.by, total=change.total
    )
