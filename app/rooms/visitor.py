"""Who is asking. There are no accounts: a browser is known by its cookie, and a program by a seat's token."""

from secrets import compare_digest

from msgspec import Struct

from app.store.seating import Lobby
from app.words import WrongKey, problem


class Visitor(Struct, frozen=True):
    """Whoever sends a request: a browser's `device`, or a program with a seat's `token`."""

    device: str | None = None
    token: str | None = None
    is_host: bool = False

    def seats(self, lobby: Lobby) -> list[int]:
        """The seats that they hold. Raises `WrongKey` for a token that fits none."""
        if self.token is None:
            return [seat for seat, lobby_seat in enumerate(lobby.seats) if self.device in lobby_seat.devices]
        for seat, lobby_seat in enumerate(lobby.seats):
            if lobby_seat.token is not None and same_secret(lobby_seat.token, self.token):
                return [seat]
        raise WrongKey(problem("wrong_token"))

    def runs(self, lobby: Lobby) -> bool:
        """Whether they set the room's rules: its maker, or the host."""
        return self.is_host or (self.device is not None and self.device == lobby.maker)

    def may_arrange(self, lobby: Lobby) -> bool:
        """Whether they may seat bots and start the match."""
        return self.runs(lobby) or bool(self.seats(lobby))


SCRIPT = Visitor(device="", is_host=True)
"""A program that is making a room through the API, and will hold every seat."""


def same_secret(known: str, given: str) -> bool:
    """Compare two secrets in a time that does not tell how alike they are."""
    return compare_digest(known.encode(), given.encode(errors="replace"))
