"""The numbers that a game is a race for, step by step, from the record alone."""

from bisect import bisect_right
from operator import itemgetter

from msgspec import Struct

from rules.kernel.match.record import Record
from rules.kernel.views.score_changes import named_races
from rules.kernel.words import Wording

_MAX_RACES = 3


class Race(Struct, frozen=True):
    """One number that the seats compete on, over a whole match.

    `lines` holds, for each seat, the steps at which its number changed, and what to.
    """

    name: Wording
    lines: list[list[tuple[int, int]]]
    low: int
    high: int

    def at(self, seat: int, step: int) -> int:
        """Return a seat's number at a step."""
        line = self.lines[seat]
        return line[bisect_right(line, step, key=itemgetter(0)) - 1][1]


def races_of(record: Record) -> list[Race]:
    """Return the races to chart for a match.

    Those that the game's words name under `[race]`, or else the scores and counters that change.
    """
    words = record.display_data.words
    tallies = [
        (step.number, [seat.counters | seat.scores for seat in step.changes.seats])
        for step in record.steps
        if step.changes.seats is not None
    ]

    def race(id: str) -> Race:
        lines: list[list[tuple[int, int]]] = [[] for _ in record.info.seats]
        for number, seats in tallies:
            for line, tally in zip(lines, seats, strict=True):
                if not line or line[-1][1] != tally.get(id, 0):
                    line.append((number, tally.get(id, 0)))
        names = (words.get(f"{kind}.{id}") for kind in ("race", "score", "counter"))
        values = [value for line in lines for _, value in line]
        return Race(next(filter(None, names), Wording(id, id)), lines, min(0, *values), max(1, *values))

    named = named_races(words)
    if named:
        return [race(id) for id in named[:_MAX_RACES]]
    found = map(race, list(tallies[0][1][0])[:20])
    return [each for each in found if any(len(line) > 1 for line in each.lines)][:_MAX_RACES]
