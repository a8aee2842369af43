"""Finds how a step changed the seats' scores and counters, and which line of its log says why."""

from collections.abc import Iterator, Sequence

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel.layout import EVERYONE
from rules.kernel.table.events import TableEvent
from rules.kernel.table.log import Line, named_in
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.snapshots import Snapshot
from rules.kernel.words import Words

_Events = Sequence[Sequence[TableEvent]]  # the public events that each line tells of
_NAMED_LIKE_IT = 8  # the part of a line's rank that counts most


class ScoreChange(Struct, frozen=True, gc=False):
    """A change to the number `id` of one seat, or of the seats that share it. `word` is its name's key.

    It `decides` if the game is a race for that number.
    """

    seats: tuple[int, ...]
    id: str
    word: str
    by: int
    total: int
    decides: bool


def named_races(words: Words) -> list[str]:
    """Return the scores and counters that a game's words list under `[race]`."""
    return [key.removeprefix("race.") for key in words if key.startswith("race.")]


class Scorekeeper:
    """Follows the numbers that a game names as its races, or all of them if it names none."""

    def __init__(self, display: DisplayData, teams: Sequence[int]) -> None:
        self._display, self._teams = display, teams
        self._races = named_races(display.words)
        self._per = {counter.id: counter.per for counter in display.layout.counters}
        self._zones = {zone.id: zone for zone in display.layout.zones}

    def changes(
        self, lines: Sequence[Line], events: _Events, before: Snapshot, after: Snapshot
    ) -> list[tuple[int, ScoreChange]]:
        """Return each change with the place of its line. The set-up changes nothing."""
        if not before.moment.turn or (after.seats == before.seats and not any(events)):
            return []
        found: list[tuple[int, ScoreChange]] = []
        for seat, (old, new) in enumerate(zip(before.seats, after.seats, strict=True)):
            was, now = old.counters | old.scores, new.counters | new.scores
            for id in self._races or now:
                if id in now and (seats := self._sharing(id, seat))[0] == seat:
                    keys = (f"{kind}.{id}" for kind in ("race", "score", "counter"))
                    word = next((key for key in keys if key in self._display.words), id)
                    decides, start = bool(self._races) or id in new.scores, was.get(id, 0)
                    whole = ScoreChange(seats, id, word, now[id] - start, now[id], decides)
                    found += self._shared_out(whole, lines, events)
        return [(at, self._unless_reset(change, lines[at]) if lines else change) for at, change in found]

    def _unless_reset(self, change: ScoreChange, line: Line) -> ScoreChange:
        """A counter that is cleared with no line of its own, as for a new round, decides nothing."""
        is_reset = change.id in self._per and not change.total and "change" not in line.text.args
        return replace(change, decides=False) if is_reset else change

    def _sharing(self, id: str, seat: int) -> tuple[int, ...]:
        per, teams = self._per.get(id, "seat"), self._teams
        if per not in ("team", "table"):
            return (seat,)
        return tuple(each for each, team in enumerate(teams) if per == "table" or team == teams[seat])

    def _shared_out(
        self, whole: ScoreChange, lines: Sequence[Line], events: _Events
    ) -> Iterator[tuple[int, ScoreChange]]:
        """Give each line the part that its events account for, and the rest to the likeliest."""
        total = whole.total - whole.by
        for at, told in enumerate(events):
            if by := sum(each.amount for each in told if _is_of_counter(each, whole)):
                total += by
                yield at, replace(whole, by=by, total=total)
        rest = replace(whole, by=whole.total - total)
        if not rest.by:
            return
        if not lines:
            yield 0, rest
            return
        ranks = [self._rank(rest, line, told) for line, told in zip(lines, events, strict=True)]
        for at, amount in self._amounts(rest, lines, ranks).items():
            by = amount if rest.by > 0 else -amount
            total += by
            yield at, replace(rest, by=by, total=total, decides=rest.decides and max(ranks) > 1)

    def _amounts(self, change: ScoreChange, lines: Sequence[Line], ranks: Sequence[int]) -> dict[int, int]:
        """Return how much of a change each of the likeliest lines made, by its place.

        Each made what its card has printed, and the last made the rest. Or several alike made 1 each.
        """
        best, size = max(ranks), abs(change.by)
        *earlier, last = (at for at, rank in enumerate(ranks) if rank == best)
        alike = [at for at, line in enumerate(lines) if line.text.key == lines[last].text.key]
        printed = {at: amount for at in earlier if (amount := self._printed(change, lines[at]))}
        if printed and sum(printed.values()) < size:
            return {**printed, last: size - sum(printed.values())}
        if len(alike) == size and all(ranks[at] & _NAMED_LIKE_IT for at in alike):
            return dict.fromkeys(alike, 1)
        return {last: size}

    def _rank(self, change: ScoreChange, line: Line, events: Sequence[TableEvent]) -> int:
        """Return how likely a line is to be the reason for a change that no event records.

        Such a score is worked out from the table. So the line moves or alters one of the seat's cards,
        perhaps in a zone or with a column named like the score, and it may give the number.
        """
        moves = [each for each in events if each.kind in ("moved", "created", "removed")]
        places = [place for each in moves for place in (each.origin, each.place) if place is not None]
        own = [place for place in places if self._is_held(place.zone, place.holder, change.seats[0])]
        shown = [place for place in own if self._zones[place.zone].sight in ("all", "top")]
        named_like_it = (
            any(self._is_named_after(change, place.zone) for place in own)
            or any(each.kind == "value_changed" and change.id.startswith(each.key) for each in events)
            or bool(shown and self._printed(change, line))
        )
        hurts = any(each.kind == "damaged" and each.seat in change.seats for each in events)
        numbers = {arg for name, arg in line.text.args.items() if type(arg) is int and "seat" not in name}
        gives_it = line.text.key != "log.turn" and not numbers.isdisjoint((abs(change.by), change.total))
        names_a_card = next(named_in(line.text), None) is not None
        return _NAMED_LIKE_IT * (named_like_it or hurts) + 4 * bool(shown) + 2 * gives_it + names_a_card

    def _is_named_after(self, change: ScoreChange, zone: str) -> bool:
        words = self._display.words
        score, place = words.get(change.word), words.get(f"zone.{zone}")
        return zone == change.id or bool(score and place and score.en.casefold() == place.en.casefold())

    def _is_held(self, zone: str, holder: int, seat: int) -> bool:
        per = self._zones[zone].per
        return per != "table" and holder == (seat if per == "seat" else self._teams[seat])

    def _printed(self, change: ScoreChange, line: Line) -> int:
        """Return what the line's first card has in a column named like the score, as `level` is `levels`."""
        card = next(named_in(line.text), None)
        face = self._display.faces.get(card.face) if card and card.audience == EVERYONE else None
        numbers = face.numbers if face else {}
        return abs(numbers.get(change.id) or numbers.get(change.id.removesuffix("s"), 0))


def _is_of_counter(event: TableEvent, change: ScoreChange) -> bool:
    if event.kind not in ("damaged", "counter_changed"):
        return False
    key = "damage" if event.kind == "damaged" else event.key
    return key == change.id and event.card is None and event.seat in change.seats
