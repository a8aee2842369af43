"""Works out what a recap needs to know of each log line: its weight, its cause, and what it scored.

All of it follows from the public part of a step's record. No rule is run, so it serves any game and any
replay, and every viewer gets the same.
"""

from collections import deque
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from rules.kernel.layout import EVERYONE
from rules.kernel.table.events import TableEvent
from rules.kernel.table.log import Line, named_in, redacted
from rules.kernel.views.card_holders import CardHolders
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.score_changes import ScoreChange, Scorekeeper
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Text, say

# Weights, from 0 to 100.
SCORES, HITS_A_PLAYER, OUTSIDE_THE_RULES, FIGHT, LEAVES_PLAY, COUNTS, ATTACK = 100, 80, 75, 70, 60, 50, 45
PLAY, EFFECT, NAMES_A_CARD, PLAIN, DRAW = 35, 25, 15, 10, 5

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
_CAUSES_KEPT = 40


class NarratedLine(Line, frozen=True, gc=False):
    """A line of the log, with what a recap needs to know of it.

    `holders` has the seat of each card that it names to everybody, and `shared` those of them whose
    name another seat's card has too. It came of the effect of the face `source`, or of the earlier
    line `cause`. `answered` are the seats that have given an answer since the line before it.
    """

    weight: int
    holders: dict[int, int]
    shared: tuple[int, ...]
    changes: tuple[ScoreChange, ...]
    source: str
    cause: "NarratedLine | None"
    answered: int

    def as_seen_by(self, viewer: int) -> "NarratedLine":
        """Return the line with no trace of the cards that this viewer did not see."""
        return replace(
            self, text=redacted(self.text, viewer), cause=self.cause and self.cause.as_seen_by(viewer)
        )


class Narrator:
    """Narrates the steps of one match, which it must be given in order."""

    def __init__(self, display: DisplayData, teams: Sequence[int]) -> None:
        self._enforced = display.enforced
        self._in_play = {zone.id for zone in display.layout.zones if zone.in_play}
        self._holders, self._scorekeeper = CardHolders(display.layout), Scorekeeper(display, teams)
        self._this_turn: deque[NarratedLine] = deque(maxlen=_CAUSES_KEPT)
        self._last_attack: NarratedLine | None = None
        self._answered = 0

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
        faces = _public_faces(line.text)
        sources = [event.source.face for event in events if event.source]
        source = sources[0] if sources and sources[0] not in faces else ""
        hits = any(event.kind == "damaged" and event.card is None for event in events)
        cause = None
        if not sources and (hits or any(each.decides for each in changes)):
            cause = self._cause_of(line, hits) if hits or not faces else None
            if cause is not None and faces and _public_faces(cause.text)[:1] == faces[:1]:
                cause = None
        holders, shared = self._holders.of(line.text, before, after)
        weight = max(
            [*self._weights(line, events), *(SCORES if each.decides else COUNTS for each in changes)]
        )
        narrated = NarratedLine(
            line.step, line.rule, line.text, weight, holders, shared, tuple(changes), source,
            cause and replace(cause, cause=None), self._answered,
        )  # fmt: skip
        self._answered = 0
        if line.text.key.startswith(("log.turn", "log.undone")) and not faces:
            self._this_turn.clear()
            self._last_attack = None
        else:
            self._this_turn.append(narrated)
        if any(event.kind == "attacked" for event in events):
            self._last_attack = narrated
        return narrated

    def _cause_of(self, line: Line, hits: bool) -> NarratedLine | None:
        """Return the earlier line that explains a score or a hit.

        That is the weightiest under the same rule in the same step, or else the latest attack or effect.
        """
        if line.rule is None:
            return None
        earlier = [each for each in reversed(self._this_turn) if not each.changes]
        if hits and self._last_attack is not None and self._last_attack.rule == line.rule:
            return self._last_attack
        alike = [each for each in earlier if (each.step, each.rule) == (line.step, line.rule)]
        if telling := [each for each in alike if each.weight >= NAMES_A_CARD and not hits]:
            return max(telling, key=lambda each: (each.text.key in _EFFECTS, each.weight))
        acts = (each for each in earlier if each is self._last_attack or each.text.key in _EFFECTS)
        found = next((each for each in acts if hits or each.step == line.step), None)
        hit = next(
            (each for each in reversed(self._this_turn) if each.step == line.step and each.cause), None
        )
        return found or (hit and hit.cause)

    def _weights(self, line: Line, events: list[TableEvent]) -> Iterator[int]:
        key = line.text.key
        if key == "log.turn":
            yield 0
            return
        if key.startswith(_OUTSIDE_THE_RULES) or (self._enforced and key.startswith("log.tool.")):
            yield OUTSIDE_THE_RULES
        yield DRAW if key == "log.drew" else NAMES_A_CARD if _public_faces(line.text) else PLAIN
        for event in events:
            yield _EVENT_WEIGHTS.get(event.kind, EFFECT if event.source else 0)
            if event.kind == "damaged" and event.card is None:
                yield HITS_A_PLAYER
            elif event.kind == "moved" and event.origin and event.place:
                was_in_play, is_in_play = (each.zone in self._in_play for each in (event.origin, event.place))
                if was_in_play and not is_in_play:
                    yield LEAVES_PLAY
                elif is_in_play and not was_in_play:
                    yield PLAY
                elif event.card and event.card.seen == EVERYONE:
                    yield EFFECT


def _public_faces(text: Text) -> list[str]:
    return [card.face for card in named_in(text) if card.audience == EVERYONE]


def _sentence(change: ScoreChange) -> Text:
    counter = say(change.word)
    return say(
        "log.seat_counter", seat=change.seats[0], counter=counter, change=change.by, total=change.total
    )
