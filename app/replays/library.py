"""Ended matches, shown from their record alone."""

from bisect import bisect_left, bisect_right
from collections import OrderedDict

from sqlmodel import Session

from app.store import rooms as store
from app.store.database import Database
from app.store.seating import Lobby
from app.words import NotFound, problem
from rules.kernel.errors import OutOfDate
from rules.kernel.record import Playback, record_of
from rules.kernel.view import View
from rules.kernel.words import Language

_KEPT_IN_MEMORY = 8


class Replay:
    """A record, and the steps worth stopping at: most passes change nothing that anyone would look at."""

    def __init__(self, playback: Playback) -> None:
        self._playback, self.record, self.last = playback, playback.record, playback.last
        steps = self.record.steps
        self._moments = [step.number for step in steps if step.lines]
        turns = {step.changes.moment.turn: step.number for step in reversed(steps)}
        self._turns = sorted(turns.values())

    def view(self, step: int, seat: int | None, language: Language, all_open: bool) -> View:
        if not 0 <= step <= self.last:
            raise NotFound(problem("no_such_step", step=step, last=self.last))
        if seat is not None and not 0 <= seat < len(self.record.billing.seats):
            raise NotFound(problem("no_such_seat"))
        return self._playback.view(step, seat, language, all_open)

    def before(self, step: int, by_turn: bool = False) -> int:
        stops = self._turns if by_turn else self._moments
        at = bisect_left(stops, step)
        return stops[at - 1] if at else 0

    def after(self, step: int, by_turn: bool = False) -> int:
        stops = self._turns if by_turn else self._moments
        at = bisect_right(stops, step)
        return stops[at] if at < len(stops) else self.last


class Library:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: OrderedDict[tuple[str, object], Replay] = OrderedDict()

    async def replay(self, lobby: Lobby) -> Replay:
        """A record holds every secret, so it is refused until the match has ended."""
        if lobby.status != "ended":
            raise OutOfDate(problem("not_ended"))

        def load(session: Session) -> Replay:
            stored = store.load_match(session, lobby.code)
            pinned = stored.pinned
            return Replay(
                Playback(record_of(pinned.props, pinned.billing, pinned.setup, pinned.cards, stored.steps))
            )

        key = (lobby.code, lobby.created)  # a deleted room's code may be given out again
        replay = self._recent.pop(key, None) or await self._database.read(load)
        self._recent[key] = replay
        while len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        return replay
