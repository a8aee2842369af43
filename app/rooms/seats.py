"""Sitting down, arranging the lobby, and starting the match."""

import copy
import secrets
from collections.abc import Callable

from app.rooms.decks import judge_decks, read_typed_lists, terms_of
from app.rooms.lobby import LobbyEdit
from app.rooms.room import Room
from app.rooms.talk import about_seat
from app.rooms.visitor import Visitor
from app.words import problem
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal, RuleError
from rules.kernel.match.match import Match

MAX_DEVICES_A_SEAT = 20


async def _editing(room: Room, visitor: Visitor) -> LobbyEdit:
    if room.lobby.status != "lobby":
        raise OutOfDate(problem("already_dealt"))
    return LobbyEdit(await room.stock(), copy.deepcopy(room.lobby), visitor)


async def edit_lobby(room: Room, visitor: Visitor, change: Callable[[LobbyEdit], None]) -> None:
    async with room.turnstile():
        edit = await _editing(room, visitor)
        change(edit)
        await room.save(edit.lobby)


async def take_up_seat(room: Room, device: str, token: str) -> None:
    """A seat's link was opened on a device. Everyone is told, in case the link has gone astray."""
    async with room.turnstile():
        lobby = copy.deepcopy(room.lobby)
        [seat] = Visitor(token=token).seats(lobby)
        chair = lobby.chairs[seat]
        if device not in chair.devices:
            remark = await about_seat(room, "new_device", seat) if chair.devices else None
            chair.devices = [*chair.devices, device][-MAX_DEVICES_A_SEAT:]
            await room.save(lobby, remark)


async def start(room: Room, visitor: Visitor, seed: bytes | None = None) -> None:
    async with room.turnstile():
        edit = await _editing(room, visitor)
        if not edit.may_arrange():
            raise NotAllowed(problem("sit_first"))
        await read_typed_lists(edit.stock, edit.lobby)
        terms = terms_of(edit.stock, edit.lobby, edit.may_edit)
        try:
            match = Match.start(terms, seed or secrets.token_bytes(16))
        except RuleError as error:  # with no step to roll back to
            raise Refusal(problem("cannot_deal", cause=str(error))) from None
        lobby, stock = edit.lobby, edit.stock
        lobby.card_set, lobby.set_version = stock.id, stock.version
        lobby.marks += ["illegal_deck"] if lobby.any_deck and judge_decks(stock, lobby).broken else []
        await room.deal(lobby, match)
        devices = [device for chair in lobby.chairs for device in chair.devices]
        await room.sets.note_played(devices, stock.id, stock.version, room.code)
