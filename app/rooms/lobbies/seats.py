"""Sitting down, arranging the lobby, and starting the match."""

import copy
import secrets
from collections.abc import Callable
from contextlib import suppress

from app.bots.players import USUAL_BOT
from app.rooms.lobbies.decks import judge_decks, match_config_of, read_typed_lists
from app.rooms.lobbies.editing import LobbyEdit
from app.rooms.lobbies.loans import ended_loans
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
    return LobbyEdit(await room.playable_set(), copy.deepcopy(room.lobby), visitor)


async def edit_lobby(room: Room, visitor: Visitor, change: Callable[[LobbyEdit], None]) -> None:
    """Apply a change to a copy of the lobby and commit it, so that a refusal changes nothing."""
    async with room.locked():
        edit = await _editing(room, visitor)
        change(edit)
        before, after = room.lobby, edit.lobby
        # A request names a seat by its number, so it lapses once somebody else sits there.
        pairs = enumerate(zip(before.seats, after.seats, strict=False))
        same = {seat for seat, (old, new) in pairs if old.token == new.token}
        await room.load_proposals()
        await room.save(after, proposals=[each for each in room.proposals if each.proposed.seat in same])
        for token, loans in ended_loans(before, after).items():
            room.ended_loans[token] = [*dict.fromkeys([*room.ended_loans.get(token, ()), *loans])]
        seated = {each.token for each in after.seats}
        room.ended_loans = {token: loans for token, loans in room.ended_loans.items() if token in seated}


async def take_up_seat(room: Room, device: str, token: str) -> None:
    """Add a device to the seat whose link it opened.

    Everyone is told, in case the link has gone astray.
    """
    async with room.locked():
        lobby = copy.deepcopy(room.lobby)
        [seat] = Visitor(token=token).seats(lobby)
        lobby_seat = lobby.seats[seat]
        if device not in lobby_seat.devices:
            remark = await about_seat(room, "new_device", seat) if lobby_seat.devices else None
            lobby_seat.devices = [*lobby_seat.devices, device][-MAX_DEVICES_A_SEAT:]
            await room.save(lobby, remark)


async def start(room: Room, visitor: Visitor, seed: bytes | None = None) -> None:
    """Deal the match that the lobby describes. Raises `Refusal` while the room is not ready."""
    async with room.locked():
        edit = await _editing(room, visitor)
        if not edit.may_arrange():
            raise NotAllowed(problem("sit_first"))
        await read_typed_lists(edit.playable_set, edit.lobby)
        config = match_config_of(edit.playable_set, edit.lobby, edit.may_edit)
        try:
            match = Match.start(config, seed or secrets.token_bytes(16))
        except RuleError as error:  # with no step to roll back to
            raise Refusal(problem("cannot_deal", cause=str(error))) from None
        lobby, playable_set = edit.lobby, edit.playable_set
        lobby.card_set, lobby.set_version = playable_set.id, playable_set.version
        if lobby.any_deck and judge_decks(playable_set, lobby).broken:
            lobby.marks.append("illegal_deck")
        await room.deal(lobby, match)
        devices = [device for lobby_seat in lobby.seats for device in lobby_seat.devices]
        await room.sets.note_played(devices, playable_set.id, playable_set.version, room.code)


async def start_against_bots(room: Room, visitor: Visitor) -> None:
    """Seat a bot in each free seat, allow hints, and deal. If that is refused, the lobby shows why."""

    def fill(edit: LobbyEdit) -> None:
        edit.allow_hints(True)
        for seat, lobby_seat in enumerate(edit.lobby.seats):
            if not lobby_seat.taken:
                edit.seat_bot(seat, USUAL_BOT)

    with suppress(Refusal):
        await edit_lobby(room, visitor, fill)
        await start(room, visitor)
