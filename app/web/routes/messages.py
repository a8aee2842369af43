"""What a room's page sends, over its websocket or, where that will not open, by POST."""

from functools import partial
from typing import Literal

import msgspec
from starlette.requests import HTTPConnection

from app.rooms import consent, play, talk
from app.rooms.moves import Action
from app.rooms.room import Room
from app.rooms.visitor import Visitor
from app.web.middleware.idempotency import Outcomes
from app.web.site import remembered_name
from app.words import problem
from rules.kernel.errors import Refusal

MAX_MESSAGE_BYTES = 16_384


class _Message(msgspec.Struct):
    """One message from a page. A button sends its own name and value, with the step that the page shows."""

    step: int = -1
    option: str | None = None
    action: Literal["undo", "hold", "release"] | None = None
    undo: str | None = None
    concede: str | None = None
    stop: str | None = None
    agree: str | None = None
    decline: str | None = None
    reclaim: int | None = None
    chat: str | None = None
    flag: str | None = None
    card: str | None = None
    tool: str | None = None
    request: str | None = None


class _Keyed(msgspec.Struct):
    """The part of a message that holds its idempotency key."""

    idempotency_key: str = ""


def key_of(data: str | bytes) -> str:
    """The key of a form that waits to hear its outcome, if it has one."""
    try:
        return msgspec.json.decode(data, type=_Keyed).idempotency_key
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return ""


async def carry_out(connection: HTTPConnection, room: Room, visitor: Visitor, data: str | bytes) -> None:
    """Do what a message asks, unless it has been done already."""
    act = partial(_act, connection, room, visitor, data)
    outcomes: Outcomes[None] = connection.app.state.messages
    key = key_of(data)
    await (outcomes.once(connection.scope, key, act) if key else act())


async def _act(connection: HTTPConnection, room: Room, visitor: Visitor, data: str | bytes) -> None:
    try:
        fields = msgspec.json.decode(data, type=dict[str, object])
        message = msgspec.convert(fields, _Message, strict=False)
        filled = {name: value for name, value in fields.items() if value != ""}
        if isinstance(cards := filled.get("cards"), str):
            filled["cards"] = cards.split()
        tool = message.tool and msgspec.convert({**filled, "action": message.tool}, Action, strict=False)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        raise Refusal(problem("malformed", cause=str(error))) from None
    step = message.step
    if message.option is not None:
        await play.choose(room, visitor, step, message.option)
    elif tool:
        await play.perform(room, visitor, tool, request=message.request)
    elif message.action == "undo" or message.undo is not None:
        await play.perform(room, visitor, Action("undo", to=message.undo), step=step)
    elif message.action is not None:
        await play.hold(room, visitor, message.action == "hold")
    elif message.concede is not None:
        # The match may well move on while a player makes up their mind to give it up.
        seen = None if message.concede == "match" else step
        await play.perform(room, visitor, Action("concede", message.concede), step=seen)
    elif message.stop is not None:
        await play.perform(room, visitor, Action("stop", reason=message.stop))
    elif id := message.agree or message.decline:
        await consent.vote(room, visitor, id, message.agree is not None)
    elif message.reclaim is not None:
        await consent.reclaim(room, visitor, message.reclaim)
    elif message.flag is not None or message.chat is not None:
        kind, text = ("chat", message.chat or "") if message.flag is None else ("flag", message.flag)
        await talk.remark(room, visitor, kind, text, remembered_name(connection.cookies), message.card)
    else:
        raise Refusal(problem("malformed", cause="`option` is missing"))
