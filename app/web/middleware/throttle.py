"""Wrong guesses at the host key, room codes and seats' tokens, counted for each address.

Guests can share an address, so what is plainly no guess gets through even when its guesses are spent.
"""

import re
from datetime import UTC, datetime, timedelta
from urllib.parse import unquote

from starlette.requests import HTTPConnection

from app.rate_limit import RateLimit
from app.rooms.room import Room
from app.rooms.visitor import Visitor, same_secret
from app.web.network import OWN_ADDRESSES
from app.web.site import HOST_COOKIE, Site
from app.words import NotFound, TooMany, WrongKey, problem

GUESSES_A_MINUTE = 30
_NEW = timedelta(hours=1)
_IN_A_ROOM = re.compile(r"(/r|/api/rooms)/([^/]+)(.*)", re.DOTALL)


def _code_and_token(connection: HTTPConnection) -> tuple[str | None, str | None]:
    path = connection.scope["path"]
    if path == "/join":
        return connection.query_params.get("code"), None
    if (found := _IN_A_ROOM.fullmatch(path)) is None:
        return None, None
    if found[1] == "/r":
        return found[2], connection.query_params.get("seat") if found[3] in ("", "/ws") else None
    bearer = connection.headers.get("authorization")
    return found[2], None if bearer is None else bearer.partition(" ")[2].strip()


class GuessThrottle:
    """Counts each address's wrong guesses, and refuses it once it has made too many.

    Its methods raise `TooMany`. Short of the limit they leave it to the route to say what is wrong.
    """

    def __init__(self, site: Site) -> None:
        self._site, self._hosts = site, set(OWN_ADDRESSES)
        self._wrong = RateLimit(GUESSES_A_MINUTE, 60)
        # A tab left open on a deleted room asks again and again, but that is one guess.
        self._repeats = RateLimit(1, 600)

    def _must_have_guesses_left(self, address: str, kind: str) -> None:
        if self._wrong.is_exhausted((address, kind)):
            raise TooMany(problem("too_many_guesses", limit=GUESSES_A_MINUTE))

    def _count(self, address: str, kind: str, guess: str) -> None:
        self._must_have_guesses_left(address, kind)
        if not self._repeats.is_exhausted(seen := hash((address, kind, guess))):
            self._repeats.use(seen)
            self._wrong.use((address, kind))

    def is_host(self, connection: HTTPConnection, address: str) -> bool:
        """Return whether the request has the host key, and count any wrong one.

        A key may be a weak one, so past the limit a new address is refused even the right one.
        """
        given = [connection.headers.get("x-host-key"), unquote(connection.cookies.get(HOST_COOKIE, ""))]
        if connection.scope["path"] == "/host":
            given.append(connection.query_params.get("key"))
        keys = [key for key in given if key]
        if keys and address not in self._hosts:
            self._must_have_guesses_left(address, "key")
        if any(same_secret(self._site.host_key, key) for key in keys):
            self._hosts.add(address)
            return True
        for key in keys:
            self._count(address, "key", key)
        return False

    async def room(self, connection: HTTPConnection, address: str, is_host: bool) -> tuple[Room | None, bool]:
        """The room that is asked for, if there is one, and whether the caller has a seat in it."""
        code, token = _code_and_token(connection)
        if code is None:
            return None, False
        try:
            room = await self._site.rooms.room(code)
        except NotFound:
            self._count(address, "code", code)
            return None, False
        try:
            seated = bool(Visitor(connection.state.device, token).seats(room.lobby))
        except WrongKey:
            self._count(address, "token", token or "")
            seated = False
        if not (seated or is_host or room.presence.watchers or datetime.now(UTC) - room.lobby.created < _NEW):
            self._must_have_guesses_left(address, "code")
        return room, seated
