"""A room's websocket: answers come in, and changed fragments go out."""

import asyncio
from contextlib import suppress
from typing import Literal

import msgspec
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from markupsafe import Markup

from app.rooms.moves import Action
from app.rooms.room import Room, Watcher
from app.rooms.visitor import Visitor
from app.web.rendering import render
from app.web.room_page import notice, room_fragments
from app.web.site import Site, TheBrowser, TheLanguage, TheSite
from app.words import Unavailable, problem
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter()

MAX_MESSAGE_BYTES = 16_384
_REFUSED, _TRY_AGAIN = 1008, 1011  # the page reconnects after the second, and not after the first


class _Message(msgspec.Struct):
    step: int
    option: str | None = None
    action: Literal["undo", "doze", "wake"] | None = None
    concede: str | None = None


async def _carry_out(room: Room, visitor: Visitor, data: str | bytes) -> None:
    try:
        message = msgspec.json.decode(data, type=_Message, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(problem("malformed", cause=str(error))) from None
    if message.option is not None:
        await room.choose(visitor, message.step, message.option)
    elif message.concede is not None:
        # The match may well move on while a player makes up their mind to give it up.
        step = None if message.concede == "match" else message.step
        await room.perform(visitor, Action("concede", message.concede), step=step)
    elif message.action == "undo":
        await room.perform(visitor, Action("undo"), step=message.step)
    elif message.action is not None:
        await room.doze(visitor, message.step, message.action == "doze")
    else:
        raise Refusal(problem("malformed", cause="`option` is missing"))


async def _listen(socket: WebSocket, room: Room, visitor: Visitor, language: Language) -> None:
    while (received := await socket.receive())["type"] == "websocket.receive":
        try:
            # Shielded, so that a page closing in mid-move cannot come between the move and its commit.
            await asyncio.shield(
                _carry_out(room, visitor, received.get("text") or received.get("bytes") or "")
            )
        except Refusal as refusal:
            await socket.send_text(notice(refusal.read(language), language))


async def _push(socket: WebSocket, site: Site, room: Room, watcher: Watcher, language: Language) -> None:
    """A slow page holds up only this task, and then skips to the room as it stands."""
    sent: dict[str, Markup] = {}
    while await watcher.stale.wait():
        watcher.stale.clear()
        fragments = room_fragments(socket, site, await room.look(watcher.visitor, language), language)
        if fragments.keys() != sent.keys():
            await socket.send_text(render("room_contents.html", language, fragments=fragments, pushed=True))
        elif fragments != sent:
            changed = [html for id, html in fragments.items() if id == "table" or html != sent[id]]
            await socket.send_text("".join(map(_out_of_band, changed)))
        sent = fragments


def _out_of_band(fragment: str) -> str:
    return str(fragment).replace(' id="', ' hx-swap-oob="outerMorph" id="', 1)


@router.websocket("/r/{code}/ws")
async def room_socket(
    socket: WebSocket,
    code: str,
    site: TheSite,
    browser: TheBrowser,
    language: TheLanguage,
    seat: str | None = None,
) -> None:
    visitor = browser if seat is None else Visitor(token=seat)
    await socket.accept()
    tasks: list[asyncio.Task[None]] = []
    with suppress(WebSocketDisconnect):
        try:
            room = await site.hall.room(code)
            with room.watched_by(visitor) as watcher:
                tasks.append(asyncio.create_task(_listen(socket, room, visitor, language)))
                tasks.append(asyncio.create_task(_push(socket, site, room, watcher, language)))
                await next(asyncio.as_completed(tasks))
        except Refusal as refusal:
            await socket.send_text(notice(refusal.read(language), language))
            await socket.close(_TRY_AGAIN if isinstance(refusal, Unavailable) else _REFUSED)
        finally:
            for task in tasks:
                task.cancel()
            await asyncio.gather(*tasks, return_exceptions=True)
