"""Who is in a room just now. Players come first: no crowd of spectators keeps them out or waiting."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.rooms.allowance import Allowance
from app.rooms.visitor import Visitor
from app.store.seating import Lobby
from app.words import Unavailable, problem

MAX_SPECTATORS = 200
MAX_PAGES_A_SEAT = 40
REMARKS_AT_ONCE, REMARK_SECONDS = 20, 10
_RECENTLY = 15  # seconds for which a page that polls, or a program, counts as present
_BETWEEN_SPECTATORS = 0.004  # seconds in which players' moves get their turn


class Watcher:
    """An open socket. However many changes it has missed, it is owed one fresh look."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.stale = asyncio.Event()
        self.stale.set()


class Presence:
    """`lobby` gives the room's seating as it stands. `talk` is held by each seat, and by None."""

    def __init__(self, lobby: Callable[[], Lobby | None] = lambda: None) -> None:
        self.watchers: set[Watcher] = set()
        self.talk = Allowance(REMARKS_AT_ONCE, REMARK_SECONDS)
        self._lobby = lobby
        self._polled: dict[Visitor, float] = {}
        self._queue: dict[Watcher, None] = {}  # spectators who are yet to be told, in order
        self._telling: asyncio.TimerHandle | None = None

    def _seat(self, visitor: Visitor) -> int | None:
        for seat, chair in enumerate(lobby.chairs if (lobby := self._lobby()) else ()):
            if chair.token and (visitor.token == chair.token or visitor.device in chair.devices):
                return seat
        return None

    def tell_everyone(self) -> None:
        for watcher in self.watchers:
            if self._seat(watcher.visitor) is None:
                self._queue[watcher] = None
            else:
                watcher.stale.set()
        if self._telling is None:
            self._tell_a_spectator()

    def _tell_a_spectator(self) -> None:
        self._telling = None
        if self._queue:
            watcher = next(iter(self._queue))
            del self._queue[watcher]
            watcher.stale.set()
            # Timed from the next round of the loop, so that the time taken to draw does not count.
            loop = asyncio.get_running_loop()
            self._telling = loop.call_later(0, self._pause)

    def _pause(self) -> None:
        self._telling = asyncio.get_running_loop().call_later(_BETWEEN_SPECTATORS, self._tell_a_spectator)

    def _is_full(self, seat: int | None, present: Iterator[Visitor]) -> bool:
        limit = MAX_SPECTATORS if seat is None else MAX_PAGES_A_SEAT
        return sum(self._seat(each) == seat for each in present) >= limit

    @contextmanager
    def watching(self, visitor: Visitor) -> Iterator[Watcher]:
        seat = self._seat(visitor)
        if self._is_full(seat, (each.visitor for each in self.watchers)):
            key, limit = ("room_full", MAX_SPECTATORS) if seat is None else ("seat_full", MAX_PAGES_A_SEAT)
            raise Unavailable(problem(key, limit=limit))
        watcher = Watcher(visitor)
        self.watchers.add(watcher)
        self.tell_everyone()
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            self._queue.pop(watcher, None)
            self.tell_everyone()

    def polled(self, visitor: Visitor) -> None:
        """Somebody without a socket has looked in."""
        now = time.monotonic()
        recent = {each: at for each, at in self._polled.items() if at > now - _RECENTLY}
        if visitor in recent or not self._is_full(self._seat(visitor), iter(recent)):
            recent[visitor] = now
        if recent.keys() != self._polled.keys():
            self.tell_everyone()
        self._polled = recent

    def _visitors(self) -> set[Visitor]:
        since = time.monotonic() - _RECENTLY
        return {each.visitor for each in self.watchers} | {v for v, at in self._polled.items() if at > since}

    def has_a_page_open(self) -> bool:
        return bool(self.watchers) or any(visitor.device for visitor in self._visitors())

    def away(self, lobby: Lobby) -> list[int]:
        """People's seats that nobody present holds."""
        visitors = self._visitors()
        return [
            seat
            for seat, chair in enumerate(lobby.chairs)
            if chair.token and not any(v.token == chair.token or v.device in chair.devices for v in visitors)
        ]

    def spectators(self, lobby: Lobby) -> int:
        seated = {device for chair in lobby.chairs for device in chair.devices}
        return len({visitor.device for visitor in self._visitors() if visitor.device} - seated)
