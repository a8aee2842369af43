"""Who is in a room just now."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import contextmanager

from app.rooms.visitor import Visitor
from app.store.seating import Lobby
from app.words import Unavailable, problem

MAX_WATCHERS = 200
_RECENTLY = 15  # seconds for which a page that polls, or a program, counts as present


class Watcher:
    """An open socket. However many changes it has missed, it is owed one fresh look."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.stale = asyncio.Event()
        self.stale.set()


class Presence:
    def __init__(self) -> None:
        self.watchers: set[Watcher] = set()
        self._polled: dict[Visitor, float] = {}

    def tell_everyone(self) -> None:
        for watcher in self.watchers:
            watcher.stale.set()

    @contextmanager
    def watching(self, visitor: Visitor) -> Iterator[Watcher]:
        if len(self.watchers) >= MAX_WATCHERS:
            raise Unavailable(problem("room_full", limit=MAX_WATCHERS))
        watcher = Watcher(visitor)
        self.watchers.add(watcher)
        self.tell_everyone()
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            self.tell_everyone()

    def polled(self, visitor: Visitor) -> None:
        """Somebody without a socket has looked in."""
        now = time.monotonic()
        recent = {each: at for each, at in self._polled.items() if at > now - _RECENTLY}
        if visitor in recent or len(recent) < MAX_WATCHERS:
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
