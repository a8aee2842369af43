"""Who is in a room just now. Players come first: no crowd of spectators keeps them out or waiting."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from app.rate_limit import RateLimit
from app.rooms.visitor import Visitor
from app.store.seating import Lobby, LobbySeat
from app.words import Unavailable, problem

MAX_SPECTATORS = 200
MAX_PAGES_A_SEAT = 40
REMARKS_AT_ONCE, REMARK_SECONDS = 20, 10
AWAY_SECONDS = 60
_STARTED = time.monotonic()  # at a restart, every seat's time away is counted afresh
_RECENTLY = 15  # seconds for which a page that polls counts as open
_BETWEEN_SPECTATORS = 0.004  # seconds in which players' moves get their turn


class Watcher:
    """One open socket. Changes that it missed are merged into a single update."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.stale = asyncio.Event()
        self.stale.set()


def _sits_in(visitor: Visitor, lobby_seat: LobbySeat) -> bool:
    return lobby_seat.token is not None and (
        visitor.token == lobby_seat.token or visitor.device in lobby_seat.devices
    )


class Presence:
    """Tracks a room's open pages and absent seats, and tells the pages of changes.

    `lobby` gives the room's seating as it stands. `talk` is held by each seat, and by None.
    """

    def __init__(self, lobby: Callable[[], Lobby | None] = lambda: None) -> None:
        self.watchers: set[Watcher] = set()
        self.talk = RateLimit(REMARKS_AT_ONCE, REMARK_SECONDS)
        self._lobby = lobby
        self._polled: dict[Visitor, float] = {}
        self._queue: dict[Watcher, None] = {}  # spectators who are yet to be told, in order
        self._telling: asyncio.TimerHandle | None = None
        self._since = _STARTED
        self._contacts: dict[str, float] = {}  # when each seat was last heard from, by its token
        self._going_away: asyncio.TimerHandle | None = None
        self._invited: set[str] = set()  # the tokens of those who have yet to come over for a rematch
        self._watchers_left_behind: set[Watcher] = set()

    def _seats(self) -> list[LobbySeat]:
        lobby = self._lobby()
        return lobby.seats if lobby else []

    def _seat(self, visitor: Visitor) -> int | None:
        for seat, lobby_seat in enumerate(self._seats()):
            if _sits_in(visitor, lobby_seat):
                return seat
        return None

    def tell_everyone(self, mover: int | None = None) -> None:
        """Mark every open page as stale: players' at once, and spectators' one after another.

        Players' pages are drawn in the order of marking. The `mover` knows their move, and comes last.
        """
        seats = {watcher: self._seat(watcher.visitor) for watcher in self.watchers}
        for watcher in sorted(seats, key=lambda each: seats[each] == mover):
            if seats[watcher] is None:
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
        """Count a socket as open while the block runs. Raises `Unavailable` if there are too many."""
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
            self.heard_from(visitor)
            self.tell_everyone()

    def count_afresh(self) -> None:
        """Start every seat's time away from now, as the match is dealt."""
        self._since, self._contacts = time.monotonic(), {}

    def invite_from(self, earlier: "Presence") -> None:
        """Expect the players of the room before a rematch. They are not away while they have that open."""
        self._invited = {each.token for each in self._seats() if each.token and each.devices}
        self._watchers_left_behind = earlier.watchers

    def invited(self, lobby: Lobby) -> list[int]:
        """The seats whose players have yet to come over for a rematch."""
        return [seat for seat, lobby_seat in enumerate(lobby.seats) if lobby_seat.token in self._invited]

    def heard_from(self, visitor: Visitor) -> None:
        """Note that the visitor's seats are not away."""
        for lobby_seat in self._seats():
            if lobby_seat.token is not None and _sits_in(visitor, lobby_seat):
                if self._seconds_left(lobby_seat.token) <= 0 or lobby_seat.token in self._invited:
                    self.tell_everyone()
                self._invited.discard(lobby_seat.token)
                self._contacts[lobby_seat.token] = time.monotonic()

    def _seconds_left(self, token: str) -> float:
        return self._contacts.get(token, self._since) + AWAY_SECONDS - time.monotonic()

    def polled(self, visitor: Visitor) -> None:
        """Note that somebody without a socket has fetched the room."""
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
        """Whether any browser is showing the room."""
        return bool(self.watchers) or any(visitor.device for visitor in self._visitors())

    def away(self, lobby: Lobby) -> list[int]:
        """People's seats that have had no contact for `AWAY_SECONDS`, or that nobody has taken up yet.

        Open pages are told when the next seat goes away.
        """
        for lobby_seat in lobby.seats if self._invited else ():
            is_near = any(_sits_in(each.visitor, lobby_seat) for each in self._watchers_left_behind)
            if is_near and lobby_seat.token in self._invited:
                self._contacts[lobby_seat.token] = time.monotonic()
        left = {
            seat: self._seconds_left(lobby_seat.token)
            if lobby_seat.devices or "scripted" in lobby.marks
            else 0
            for seat, lobby_seat in enumerate(lobby.seats)
            if lobby_seat.token and not any(_sits_in(each.visitor, lobby_seat) for each in self.watchers)
        }
        soonest = min((seconds for seconds in left.values() if seconds > 0), default=None)
        if soonest is not None and self._going_away is None and self.watchers:
            self._going_away = asyncio.get_running_loop().call_later(soonest, self._tell_of_absence)
        return [seat for seat, seconds in left.items() if seconds <= 0]

    def _tell_of_absence(self) -> None:
        self._going_away = None
        self.tell_everyone()

    def spectators(self, lobby: Lobby) -> int:
        """Count the devices that are watching and hold no seat."""
        seated = {device for lobby_seat in lobby.seats for device in lobby_seat.devices}
        return len({visitor.device for visitor in self._visitors() if visitor.device} - seated)
