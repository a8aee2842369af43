"""Gives each address a share of the server, so that no guest can use it all up. None limits the host."""

import asyncio
import re
import time
from collections import Counter
from collections.abc import Callable, Hashable, Iterator
from contextlib import ExitStack, contextmanager, suppress

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send
from starlette.websockets import WebSocket, WebSocketDisconnect

from app.rate_limit import RateLimit
from app.web.middleware.origin_checks import body_limit
from app.web.middleware.throttle import GuessThrottle
from app.web.rendering.room_page import notice
from app.web.site import Site, language_of
from app.words import TooMany, Unavailable, problem
from rules.kernel.errors import Refusal

MAX_SOCKETS = 2_000
MAX_PLAYING, MAX_WATCHING, MAX_WATCHING_A_ROOM = 500, 250, 100  # of one address's sockets
MAX_SENDING_BYTES, MAX_SENDING_BYTES_AN_ADDRESS = 140_000_000, 40_000_000
ROOMS_A_DAY = 1_000
MESSAGES_A_SECOND = 1_000
STALL_SECONDS = 30

MAKES_A_ROOM = re.compile(  # or a saved deck, of which there is likewise one stock for all
    r"(/api)?/rooms|/api/replays|/replays/import|/r/.+/(rematch|fork)|/lab/.+/watch/.+"
    r"|/workshop/.+/(try|deck/save)",
    re.DOTALL,
)
_IN_A_ROW = 20  # messages that one socket has read before it gives way
_TRY_LATER = 1013


def _paced(receive: Receive) -> Receive:
    count, since = 0, 0.0

    async def next_message() -> Message:
        nonlocal count, since
        count += 1
        if count % _IN_A_ROW == 0:
            await asyncio.sleep(since + _IN_A_ROW / MESSAGES_A_SECOND - time.monotonic())
            since = time.monotonic()
        return await receive()

    return next_message


def _timed(receive: Receive) -> Receive:
    """Treat a sender who stalls in the middle of a body as gone, which frees their share."""
    has_more = True

    async def next_part() -> Message:
        nonlocal has_more
        try:
            async with asyncio.timeout(STALL_SECONDS if has_more else None):
                message = await receive()
        except TimeoutError:
            return {"type": "http.disconnect"}
        has_more = message.get("more_body", False)
        return message

    return next_part


def _bytes_to_come(connection: HTTPConnection) -> int:
    if "transfer-encoding" in connection.headers:
        return body_limit(connection.scope["path"])
    return int(connection.headers.get("content-length", "0"))


class Quotas:
    """Middleware that limits each address's sockets, uploads, new rooms and wrong guesses."""

    def __init__(self, app: ASGIApp, site: Site, refuse: Callable[[Request, Refusal, int], Response]) -> None:
        self._app, self._refuse, self._throttle = app, refuse, GuessThrottle(site)
        self._held: Counter[Hashable] = Counter()
        self._rooms = RateLimit(ROOMS_A_DAY, 24 * 3600)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        with ExitStack() as held:
            try:
                send = await self._admit(HTTPConnection(scope), held, send)
            except Refusal as refusal:
                await self._turn_away(refusal, scope, receive, send)
                return
            receive = _paced(receive) if scope["type"] == "websocket" else _timed(receive)
            await self._app(scope, receive, send)

    async def _admit(self, connection: HTTPConnection, held: ExitStack, send: Send) -> Send:
        address, scope = connection.client.host if connection.client else "", connection.scope
        is_host = self._throttle.is_host(connection, address)
        room, seated = await self._throttle.room(connection, address, is_host)
        if is_host:
            return send
        if scope["type"] == "websocket":
            watching = [((address, room and room.code), MAX_WATCHING_A_ROOM), (address, MAX_WATCHING)]
            playing = [((address, True), MAX_PLAYING)]
            for holder, limit in [*(playing if seated else watching), (None, MAX_SOCKETS)]:
                held.enter_context(self._holding("sockets", holder, 1, limit))
            return send
        if size := _bytes_to_come(connection):
            held.enter_context(self._holding("bytes", address, size, MAX_SENDING_BYTES_AN_ADDRESS))
            held.enter_context(self._holding("bytes", None, size, MAX_SENDING_BYTES))
        if scope["method"] == "POST" and MAKES_A_ROOM.fullmatch(scope["path"]):
            return self._making_a_room(address, 1 + size // 1_000_000, send)
        return send

    @contextmanager
    def _holding(self, what: str, holder: Hashable, amount: int, limit: int) -> Iterator[None]:
        """A holder of None is the whole server."""
        key = what, holder
        if self._held[key] + amount > limit:
            if holder is None:
                raise Unavailable(problem(f"server_full_of_{what}", limit=limit))
            raise TooMany(problem(f"too_many_{what}", limit=limit))
        self._held[key] += amount
        try:
            yield
        finally:
            self._held[key] -= amount
            if not self._held[key]:
                del self._held[key]

    def _making_a_room(self, address: str, cost: int, send: Send) -> Send:
        if self._rooms.is_exhausted(address):
            raise TooMany(problem("too_many_rooms_made", limit=ROOMS_A_DAY))
        self._rooms.use(address, cost)

        async def give_back_if_refused(message: Message) -> None:
            if message["type"] == "http.response.start" and message["status"] >= 400:
                self._rooms.use(address, -cost)
            await send(message)

        return give_back_if_refused

    async def _turn_away(self, refusal: Refusal, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            response = self._refuse(Request(scope), refusal, 429 if isinstance(refusal, TooMany) else 503)
            await response(scope, receive, send)
            return
        socket = WebSocket(scope, receive, send)
        language = language_of(socket)
        with suppress(WebSocketDisconnect):
            await socket.accept()
            await socket.send_text(notice(refusal.read(language), language))
            await socket.close(_TRY_LATER)
