"""Checking that a record from elsewhere can be shown, at every step and to every viewer."""

import re
from collections.abc import Iterable

import msgspec

from rules.kernel.flow.inputs import Answer, Concede, Failed, Stop, Tool, Undo
from rules.kernel.layout import EVERYONE, MAX_SEATS
from rules.kernel.match.record import Record, Step
from rules.kernel.table.events import TableEvent
from rules.kernel.table.state import NO_CARD
from rules.kernel.table.table import MAX_TABLE
from rules.kernel.views.snapshots import CardSnapshot, Snapshot, StatusSnapshot
from rules.kernel.words import LANGUAGES, Language, Named, Panel, Reader, Text

MAX_NUMBER = 10**12
_MAX_STACK = 40
_MAX_ZONES = 60
_MAX_EVENTS = 50_000  # in one step
_MAX_SENTENCE = 50_000
_MAX_BLANKS = 5_000
_MAX_WORK = 30_000_000  # cards gone over in all the steps together

# These end up in addresses and in ids of a page, so they may hold nothing that means something there.
_ID = re.compile(r"[a-z][a-z0-9_-]{0,39}")
_PHASE = re.compile(r"[\w-]{1,80}")  # a rules text names its phases in either language
_RULE = re.compile(r"[A-Za-z0-9_.]{0,20}")
_HANDLE = re.compile(r"c[0-9a-f]{10}")


class InvalidRecord(Exception):
    """A record is damaged. `part` is the field at fault, and `step` the step, if it is in one."""

    def __init__(self, part: str, step: int | None = None) -> None:
        super().__init__(part, step)
        self.part, self.step = part, step


def _need(holds: object, part: str) -> None:
    if not holds:
        raise InvalidRecord(part)


class _MeasuredReader(Reader):
    """Sentences nest, so a few bytes can stand for a text that has no end."""

    def __init__(self, record: Record, language: Language) -> None:
        seats, faces = [seat.name for seat in record.info.seats], record.display_data.faces
        words = record.display_data.words
        super().__init__(words, language, seats, lambda card: faces[card.face].name[language])
        self._blanks = 0

    def check_length(self, text: Text) -> None:
        self._blanks = 0
        _need(len(self.read(text)) <= _MAX_SENTENCE, "text")

    def _arg(self, name: str, arg: object) -> str:
        self._blanks += 1
        _need(self._blanks <= _MAX_BLANKS, "text")
        filled = super()._arg(name, arg)
        self._blanks += len(filled) // 50
        return filled


def check_record(record: Record) -> None:
    """Check that every step of a record can be shown.

    Raises `InvalidRecord`. No rule is run, so the game need not be installed.
    """
    _check_display_data(record)
    checker, snapshot, work = _StepChecker(record), Snapshot(), 0
    for number, step in enumerate(record.steps):
        try:
            _need(snapshot.moment.result is None, "result")
            snapshot = snapshot.after(step.changes)
            work += len(snapshot.cards) + len(snapshot.zones)
            _need(work <= _MAX_WORK and len(snapshot.cards) <= MAX_TABLE, "cards")
            checker.check(number, step, snapshot)
        except InvalidRecord as fault:
            raise InvalidRecord(fault.part, number) from None
        except (LookupError, TypeError, ValueError, RecursionError):
            raise InvalidRecord("text", number) from None
    _need(record.result == snapshot.moment.result, "result")
    try:
        msgspec.msgpack.encode(record)
    except (OverflowError, RecursionError):
        raise InvalidRecord("numbers") from None


def _check_display_data(record: Record) -> None:
    seats, layout = record.info.seats, record.display_data.layout
    _need(_ID.fullmatch(record.game) and record.game == record.display_data.game, "game")
    _need(re.fullmatch(r"[0-9a-f]{0,16}", record.display_data.edition), "game")
    _need(1 <= len(seats) <= MAX_SEATS and len(seats) == len(record.setup.players), "seats")
    _need(all(0 <= seat.team < len(seats) for seat in seats), "seats")
    zones = [zone.id for zone in layout.zones]
    _need(len(set(zones)) == len(zones) <= _MAX_ZONES, "layout")
    _need(all(map(_ID.fullmatch, zones)) and all(map(_PHASE.fullmatch, layout.phases)), "layout")
    _need("" not in record.display_data.faces, "faces")
    _need(all(_are_in_range(face.numbers.values()) for face in record.display_data.faces.values()), "faces")
    _need(record.steps, "steps")


def _are_in_range(numbers: Iterable[int]) -> bool:
    return all(abs(number) <= MAX_NUMBER for number in numbers)


class _StepChecker:
    def __init__(self, record: Record) -> None:
        self._faces, self._seats = record.display_data.faces, range(len(record.info.seats))
        self._readers = [_MeasuredReader(record, language) for language in LANGUAGES]
        self._zones = {
            f"{zone.id}/{0 if zone.per == 'table' else seating.team if zone.per == 'team' else seat}"
            for zone in record.display_data.layout.zones
            for seat, seating in enumerate(record.info.seats)
        }

    def check(self, number: int, step: Step, snapshot: Snapshot) -> None:
        changes = step.changes
        _need(step.number == number and all(line.step == number for line in step.lines), "number")
        self._input(step)
        _need(all(key in self._faces for key in step.played), "played")
        _need(len(snapshot.seats) == len(self._seats), "seats")
        for seat in changes.seats or ():
            _need(_are_in_range([*seat.counters.values(), *seat.scores.values()]), "seats")
        _need(snapshot.zones.keys() == self._zones, "zones")
        for card in filter(None, changes.cards.values()):
            self._card(card)
        if changes.cards or changes.zones:
            _check_places(snapshot)
        self._moment(changes.moment)
        for line in step.lines:
            _need(_RULE.fullmatch(line.rule or ""), "rule")
            self._text(line.text)
        self._panel(changes.panels)
        _need(len(step.events) <= _MAX_EVENTS, "events")
        for event in step.events:
            self._event(event)

    def _event(self, event: TableEvent) -> None:
        _need(_RULE.fullmatch(event.rule or ""), "rule")
        _need(all(seat is None or seat in self._seats for seat in (event.seat, event.target_seat)), "events")
        _need(0 <= event.audience <= EVERYONE and _are_in_range([event.amount, *event.rolls]), "events")
        for place in filter(None, (event.origin, event.place)):
            _need(f"{place.zone}/{place.holder}" in self._zones, "events")
        for card in filter(None, (event.source, event.card, event.target)):
            _need(card.face in self._faces, "events")
            _need(all(map(_HANDLE.fullmatch, filter(None, (card.old_handle, card.handle)))), "events")

    def _input(self, step: Step) -> None:
        input = step.input.tried if isinstance(step.input, Failed) else step.input
        _need((input is None) == (step.number == 0), "input")
        if isinstance(input, Answer | Concede | Stop | Tool | Undo):
            _need(input.seat is None or input.seat in self._seats, "input")
        if isinstance(input, Undo):
            _need(0 <= input.to < step.number, "input")

    def _card(self, card: CardSnapshot) -> None:
        _need(_HANDLE.fullmatch(card.handle) and card.face in self._faces, "cards")
        _need(card.owner in self._seats and 0 < card.listed <= EVERYONE, "cards")
        _need(_are_in_range([*card.values.values(), *card.counters.values()]), "cards")
        for badge in card.badges:
            self._text(badge)

    def _moment(self, moment: StatusSnapshot) -> None:
        _need(moment.turn_seat in self._seats and 0 <= moment.turn <= MAX_NUMBER, "turn")
        for link in moment.chain:
            _need(link.seat in self._seats and (not link.face or link.face in self._faces), "chain")
        if result := moment.result:
            _need(all(seat in self._seats for seat in result.winners), "result")
            _need(_RULE.fullmatch(result.rule or ""), "rule")
        if question := moment.question:
            _need(question.seat in self._seats, "question")
            _need(all(map(_RULE.fullmatch, [question.rule, *question.barred.values()])), "rule")
            for text in (question.prompt, *(option.label for option in question.options)):
                self._text(text)

    def _text(self, text: Text) -> None:
        for reader in self._readers:
            reader.check_length(text)

    def _panel(self, arg: object, depth: int = 0) -> None:
        _need(depth <= _MAX_STACK, "panels")
        if isinstance(arg, Panel | list):
            for each in arg.args.values() if isinstance(arg, Panel) else arg:
                self._panel(each, depth + 1)
        elif isinstance(arg, Text):
            self._text(arg)
        elif isinstance(arg, Named):
            _need(arg.face in self._faces, "panels")
        elif isinstance(arg, int):
            _need(_are_in_range([arg]), "panels")


def _check_places(snapshot: Snapshot) -> None:
    """Each card lies in one zone, and what is attached lies with its host."""
    placed = [id for zone in snapshot.zones.values() for id in zone.cards]
    _need(len(placed) == len(snapshot.cards) and snapshot.cards.keys() == set(placed), "zones")
    _need(NO_CARD not in snapshot.cards, "cards")
    _need(len({card.handle for card in snapshot.cards.values()}) == len(placed), "cards")
    for zone in snapshot.zones.values():
        _need(0 <= zone.count <= MAX_TABLE, "zones")
        here = set(zone.cards)
        for id in zone.cards:
            card, depth = snapshot.cards[id], 0
            while card.host != NO_CARD:
                _need(card.host in here and depth < _MAX_STACK, "cards")
                _need(not card.listed & ~snapshot.cards[card.host].listed, "cards")
                card, depth = snapshot.cards[card.host], depth + 1
