"""Builds a view from the parts of a snapshot that its viewer may see."""

import re
from collections.abc import Sequence
from sys import intern
from typing import Any

import msgspec

from rules.kernel.layout import EVERYONE, Zone, audience_of
from rules.kernel.table.events import EventCard, TableEvent
from rules.kernel.table.state import NO_CARD
from rules.kernel.views.card_holders import CardHolders, saying_whose
from rules.kernel.views.display_data import DisplayData, MatchInfo
from rules.kernel.views.narration import NarratedLine
from rules.kernel.views.snapshots import LinkSnapshot, QuestionSnapshot, Snapshot
from rules.kernel.views.view import (
    AbilityView,
    BadgeView,
    BonusView,
    CardView,
    EventCardView,
    EventView,
    FaceView,
    LineView,
    LinkView,
    NarrationView,
    OptionView,
    QuestionView,
    ScoreChangeView,
    SeatView,
    View,
    ZoneView,
)
from rules.kernel.words import KERNEL_WORDS, Language, Named, Panel, Reader, Text, Wording, say

LOG_LINES = 120
EVENT_STEPS = 16  # a limit on the events themselves would tell a viewer how many it has not seen

StepEvents = tuple[int, list[TableEvent]]
ReadLines = dict[bytes, LineView]  # by the line, encoded

_MOST_READ_LINES = 4 * LOG_LINES
_NONE: list[Any] = []  # shared by most cards, since nobody changes a view


def face_view(display: DisplayData, key: str, language: Language) -> FaceView:
    """Return a card's printed face in one language."""
    face = display.faces[key]
    return FaceView(
        key,
        face.name[language],
        face.type,
        face.numbers,
        face.words | {column: (name[language],) for column, name in face.names.items()},
        [AbilityView(column, text[language]) for column, text in face.abilities],
        face.text,
        face.picture,
        face.emoji,
    )


class Viewer:
    """Makes the views of one seat, or of a spectator, in one language. `all_open` is for an ended match.

    Viewers with the same display data and language may share their `faces`. Those of one match that
    differ in nothing may share the `lines` that they have read, which is most of the work of a first view.
    """

    def __init__(
        self,
        display: DisplayData,
        info: MatchInfo,
        seat: int | None,
        language: Language,
        all_open: bool = False,
        faces: dict[str, FaceView] | None = None,
        lines: ReadLines | None = None,
    ) -> None:
        self._display, self._info, self._seat = display, info, seat
        self._language: Language = language
        self._audience = EVERYONE if all_open else audience_of(seat)
        # A record brings its own words, and an old one lacks those that are put into its lines here.
        self._words = display.words if "whose_card" in display.words else KERNEL_WORDS | display.words
        self._reader = Reader(self._words, language, [each.name for each in info.seats], self._name_of)
        self._holders = CardHolders(display.layout)
        self._faces = {} if faces is None else faces
        self._read_lines = lines
        seats = range(len(info.seats))
        self._places = {f"{zone.id}/{at}": (zone, at) for zone in display.layout.zones for at in seats}
        # What was last made, and from what. A move changes little, and the rest is used again.
        self._last_line: NarratedLine | None = None
        self._lines: list[LineView] = []
        self._events: dict[int, list[EventView]] = {}  # by step
        self._snapshot = Snapshot()
        self._made: dict[str, ZoneView] = {}

    def view(
        self, step: int, snapshot: Snapshot, log: Sequence[NarratedLine], events: Sequence[StepEvents]
    ) -> View:
        """Return the view of one step. It holds the end of `log`, which must change only at its ends."""
        info, moment, language = self._info, snapshot.moment, self._language
        undo = moment.undo if moment.undo and moment.undo.seat == self._seat else None
        return View(
            game=self._display.game,
            step=step,
            seat=self._seat,
            turn=moment.turn,
            turn_seat=moment.turn_seat,
            phase=moment.phase,
            seats=[
                SeatView(seat.name, seat.team, now.counters, now.scores, seat.deck[language], now.out)
                for seat, now in zip(info.seats, snapshot.seats, strict=True)
            ],
            zones=self._zones(snapshot),
            question=self._question(snapshot, moment.question) if moment.question else None,
            log=self._log(log[-LOG_LINES:]),
            result=moment.result,
            chain=[self._link(snapshot, link) for link in moment.chain],
            panels=self._panel(snapshot, snapshot.panels),
            undo=None if undo is None else "back" if undo.quiet else "undo",
            options=info.options,
            extra_rules=[rule[language] for rule in info.rules],
            notes=info.notes,
            concessions=info.concessions,
            by_hand=moment.by_hand or None,
            events=self._recent_events(events),
        )

    def _recent_events(self, steps: Sequence[StepEvents]) -> list[EventView]:
        made, self._events = self._events, {}
        for step, events in steps:
            self._events[step] = made.get(step) or [
                self._event(step, event) for event in events if event.audience & self._audience
            ]
        return [event for events in self._events.values() for event in events]

    def _event(self, step: int, event: TableEvent) -> EventView:
        return EventView(
            step,
            event.kind,
            event.rule,
            self._event_card(event.source),
            self._event_card(event.card),
            self._event_card(event.target),
            event.seat,
            event.target_seat,
            event.origin,
            event.place,
            event.key,
            event.amount,
            event.rolls,
            event.line,
        )

    def _event_card(self, card: EventCard | None) -> EventCardView | None:
        if card is None:
            return None
        seen = card.as_seen_by(self._audience)
        return EventCardView(
            seen.handle or None, seen.old_handle or None, self._name(seen.face), seen.face or None
        )

    def _log(self, log: Sequence[NarratedLine]) -> list[LineView]:
        new = len(log)
        while new and log[new - 1] is not self._last_line:
            new -= 1
        self._lines = (self._lines[-new:] if new else []) + [self.line(line) for line in log[new:]]
        self._last_line = log[-1] if log else None
        return self._lines

    def line(self, line: NarratedLine) -> LineView:
        """Return a line of the log as this viewer reads it."""
        if (known := self._read_lines) is None:
            return self._read(line)
        key = msgspec.msgpack.encode(line)
        if (found := known.get(key)) is None:
            if len(known) >= _MOST_READ_LINES:
                known.clear()
            found = known[key] = self._read(line)
        return found

    def _read(self, line: NarratedLine) -> LineView:
        kind, to = intern(line.text.key.removeprefix("log.")), line.text.args.get("back_to")
        text = self._reader.read(saying_whose(line.text, line.holders, line.shared, self._words))
        alone = self._standing_alone(line) if line.holders or line.source else text
        narration = NarrationView(
            line.weight,
            "" if alone == text else alone,
            self._standing_alone(line.cause) if line.cause else "",
            tuple(
                ScoreChangeView(each.seats, each.id, self._reader.read(Text(each.word)), each.by, each.total)
                for each in line.changes
            ),
            self._seat is not None and bool(line.answered >> self._seat & 1),
            self._rule_text(line.rule) if line.quotes_rule else "",
        )
        return LineView(line.step, line.rule, text, kind, to if isinstance(to, int) else None, narration)

    def _rule_text(self, rule: str | None) -> str:
        """Return a rule with this match's value in place of each number that it names, as "6 [prize]"."""
        text = self._reader.read(Text(f"rule.{rule}"))
        for id, value in self._info.options.items():
            name = re.escape(self._reader.read(Text(f"house_rule.{id}")))
            text = re.sub(rf"\d+ ?[\[［]{name}[\]］]", str(value), text)
        return text

    def _standing_alone(self, line: NarratedLine) -> str:
        text = saying_whose(line.text, line.holders, line.holders, self._words)
        return self._reader.read(
            say("caused_by", text=text, name=self._source(line.source)) if line.source else text
        )

    def _name(self, face: str) -> str | None:
        return self._display.faces[face].name[self._language] if face else None

    def _source(self, key: str) -> str | None:
        return self._name(key) if not key or key in self._display.faces else self._reader.read(Text(key))

    def _name_of(self, card: Named) -> str | None:
        return self._name(card.face) if card.audience & self._audience else None

    def _handles(self, snapshot: Snapshot, ids: Sequence[int]) -> list[str]:
        handles = map(snapshot.handle_of, ids)
        return [handle for handle, listed in handles if listed & self._audience]

    def _zones(self, snapshot: Snapshot) -> list[ZoneView]:
        before, self._snapshot = self._snapshot, snapshot
        cards, earlier = snapshot.cards, before.cards
        changed = {id for id, card in cards.items() if card is not earlier.get(id)}
        for key, (zone, holder) in self._places.items():
            pile = snapshot.zones.get(key)
            if pile is None:
                self._made.pop(key, None)
            elif pile != before.zones.get(key) or not changed.isdisjoint(pile.cards):
                ids = [id for id in pile.cards if cards[id].listed & self._audience]
                self._made[key] = self._zone(snapshot, zone, holder, pile.count, ids)
        return [self._made[key] for key in self._places if key in self._made]

    def _zone(self, snapshot: Snapshot, zone: Zone, holder: int, count: int, ids: list[int]) -> ZoneView:
        under: dict[int, list[int]] = {}
        for id in ids:
            under.setdefault(snapshot.cards[id].host, []).append(id)
        cards = [self._card(snapshot, id, under) for id in under.get(NO_CARD, ())]
        if zone.per == "seat":
            return ZoneView(zone.id, count, cards, seat=holder)
        return ZoneView(zone.id, count, cards, team=holder if zone.per == "team" else None)

    def _card(self, snapshot: Snapshot, id: int, under: dict[int, list[int]]) -> CardView:
        card = snapshot.cards[id]
        face, values, bonuses, badges = None, {}, _NONE, _NONE
        if card.seen & self._audience:
            if card.face not in self._faces:
                self._faces[card.face] = face_view(self._display, card.face, self._language)
            face = self._faces[card.face]
            values = face.numbers | card.values if card.values else face.numbers
            if card.bonuses:
                bonuses = [BonusView(key, by, self._source(source)) for key, by, source in card.bonuses]
            if card.badges:
                badges = [
                    BadgeView(each.key.rpartition(".")[2], self._reader.read(each)) for each in card.badges
                ]
        return CardView(
            id=card.handle,
            name=face.name if face else None,
            type=face.type if face else card.known_type or None,
            rested=card.rested,
            face_down=card.face_down,
            values=values,
            counters=card.counters,
            attached=[self._card(snapshot, each, under) for each in under[id]] if id in under else _NONE,
            slot=card.slot,
            owner=card.owner,
            face=face,
            bonuses=bonuses,
            badges=badges,
        )

    def _question(self, snapshot: Snapshot, question: QuestionSnapshot) -> QuestionView:
        if not self._audience >> question.seat & 1:
            return QuestionView(question.seat)

        def read(text: Text) -> str:
            holders, shared = self._holders.of(text, snapshot)
            theirs = [id for id in shared if holders[id] != question.seat]
            return self._reader.read(saying_whose(text, holders, theirs, self._words))

        return QuestionView(
            question.seat,
            read(question.prompt),
            question.rule,
            [
                OptionView(o.id, read(o.label), self._handles(snapshot, o.cards), o.verb)
                for o in question.options
            ],
            self._handles(snapshot, question.about),
            {
                handle: rule
                for id, rule in question.barred.items()
                for handle in self._handles(snapshot, [id])
            },
            question.window,
        )

    def _link(self, snapshot: Snapshot, link: LinkSnapshot) -> LinkView:
        card = next(iter(self._handles(snapshot, [link.card])), None)
        targets = self._handles(snapshot, link.targets)
        return LinkView(
            link.seat, card, self._name(link.face), link.text[self._language], targets, link.negated
        )

    def _panel(self, snapshot: Snapshot, arg: object) -> Any:
        if isinstance(arg, Panel):
            return {name: self._panel(snapshot, each) for name, each in arg.args.items()}
        if isinstance(arg, list):
            return [self._panel(snapshot, each) for each in arg]
        if isinstance(arg, Named):
            return {"id": next(iter(self._handles(snapshot, [arg.card])), None), "name": self._name_of(arg)}
        if isinstance(arg, Text):
            return self._reader.read(arg)
        return arg[self._language] if isinstance(arg, Wording) else arg
