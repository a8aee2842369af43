"""Who is still typing an extra rule or a deck list, so that the match does not start without it."""

import asyncio
import time

from app.store.seating import Lobby
from app.words import problem
from rules.kernel.errors import OutOfDate

_HOLD_SECONDS = 15  # a page says so again every few seconds, until it has sent the text
_WAIT_SECONDS = 1.5


class Typists:
    """Each is known by a room's code and the seat whose list they type, or None for the extra rules."""

    def __init__(self) -> None:
        self._until: dict[tuple[str, int | None], float] = {}

    def begin(self, code: str, seat: int | None) -> None:
        now = time.monotonic()
        self._until = {key: until for key, until in self._until.items() if until > now}
        self._until[code, seat] = now + _HOLD_SECONDS

    def end(self, code: str, seat: int | None) -> None:
        self._until.pop((code, seat), None)

    async def must_have_finished(self, lobby: Lobby) -> None:
        """Raise `OutOfDate` if anybody is typing. Wait a moment first: a tap on Start sends one's own."""
        deadline = time.monotonic() + _WAIT_SECONDS
        for seat in (None, *range(len(lobby.chairs))):
            while self._until.get((lobby.code, seat), 0) > time.monotonic():
                if time.monotonic() > deadline:
                    if seat is None:
                        raise OutOfDate(problem("typing_rules"))
                    raise OutOfDate(problem("typing_list", name=lobby.chairs[seat].name))
                await asyncio.sleep(0.05)
