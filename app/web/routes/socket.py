"""A room's websocket: answers come in, and changed fragments go out."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect

from app.rooms.presence import Watcher
from app.rooms.room import Room
from app.rooms.room_view import view_room
from app.rooms.visitor import Visitor
from app.web.rendering.pushes import Pushes
from app.web.rendering.room_page import notice
from app.web.routes.messages import carry_out, key_of
from app.web.site import Site, TheBrowser, TheLanguage, TheSite
from app.words import Unavailable
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter()

_REFUSED, _TRY_AGAIN = 1008, 1011  # the page reconnects after the second, and not after the first
_PING, _PONG = "ping", "{}"  # a page cannot see the protocol's own pings


async def _listen(socket: WebSocket, room: Room, visitor: Visitor, language: Language) -> None:
    while (received := await socket.receive())["type"] == "websocket.receive":
        data = received.get("text") or received.get("bytes") or ""
        if data == _PING:
            await socket.send_text(_PONG)
            continue
        key, reason = key_of(data), None
        try:
            # Shielded, so that a page closing in mid-move cannot come between the move and its commit.
            await asyncio.shield(carry_out(socket, room, visitor, data))
        except Refusal as refusal:
            reason = refusal.read(language)
        if key:
            await socket.send_json({"outcome_of": key, "refusal": reason})
        elif reason:
            await socket.send_text(notice(reason, language))


async def _push(socket: WebSocket, site: Site, room: Room, watcher: Watcher, language: Language) -> None:
    """Send a push whenever the page is stale. A slow page holds up only this task, and skips steps."""
    pushes = Pushes(socket, site, language)
    while await watcher.stale.wait():
        watcher.stale.clear()
        if push := pushes.next(await view_room(room, watcher.visitor, language)):
            await socket.send_text(push)
        del push  # or every waiting page would hold on to its last one


@router.websocket("/r/{code}/ws")
async def room_socket(
    socket: WebSocket,
    code: str,
    site: TheSite,
    browser: TheBrowser,
    language: TheLanguage,
    seat: str | None = None,
) -> None:
    """Serve one page's websocket, with a task that listens and a task that pushes."""
    visitor = browser if seat is None else Visitor(token=seat)
    await socket.accept()
    tasks: list[asyncio.Task[None]] = []
    with suppress(WebSocketDisconnect):
        try:
            room = await site.rooms.room(code)
            with room.presence.watching(visitor) as watcher:
                tasks.append(asyncio.create_task(_push(socket, site, room, watcher, language)))
                tasks.append(asyncio.create_task(_listen(socket, room, visitor, language)))
                await next(asyncio.as_completed(tasks))
        except Refusal as refusal:
            await socket.send_text(notice(refusal.read(language), language))
            await socket.close(_TRY_AGAIN if isinstance(refusal, Unavailable) else _REFUSED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
