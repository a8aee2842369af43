"""Who is still typing in a lobby, so that the match does not start without what they type."""

import asyncio
import time
from typing import Literal, NamedTuple

from app.store.seating import Lobby
from app.words import problem
from rules.kernel.errors import OutOfDate

_HOLD_SECONDS = 15  # a page says so again every few seconds, until it has sent the text
_WAIT_SECONDS = 1.5


class Box(NamedTuple):
    """A text box in the lobby. `of` is the seat of a deck list or a name, or the id of a house rule."""

    kind: Literal["rules", "list", "name", "option"]
    of: int | str = ""


class Typists:
    """The boxes of each room that hold text which has not been sent."""

    def __init__(self) -> None:
        self._until: dict[tuple[str, Box], float] = {}

    def begin(self, code: str, box: Box) -> None:
        """Note that somebody is typing in a box, for the next few seconds."""
        now = time.monotonic()
        self._until = {key: until for key, until in self._until.items() if until > now}
        self._until[code, box] = now + _HOLD_SECONDS

    def end(self, code: str, box: Box) -> None:
        """Note that a box's text has been sent."""
        self._until.pop((code, box), None)

    async def must_have_finished(self, lobby: Lobby) -> None:
        """Raise `OutOfDate` if anybody is typing. Wait a moment first: a tap on Start sends one's own."""
        deadline = time.monotonic() + _WAIT_SECONDS
        while box := self._in_use(lobby):
            if time.monotonic() > deadline:
                name = lobby.seats[box.of].name if isinstance(box.of, int) else ""
                raise OutOfDate(problem(f"typing_{box.kind}", name=name))
            await asyncio.sleep(0.05)

    def _in_use(self, lobby: Lobby) -> Box | None:
        now = time.monotonic()
        boxes = (box for (code, box), until in self._until.items() if code == lobby.code and until > now)
        return next((box for box in boxes if isinstance(box.of, str) or box.of < len(lobby.seats)), None)
