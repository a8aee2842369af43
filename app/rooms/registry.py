"""All the rooms: making them, finding them by code, and letting idle ones leave memory."""

import asyncio
import gc
import secrets
import time
import unicodedata
from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import asynccontextmanager

import msgspec
from msgspec import Struct

from app.bots.service import BotService
from app.replays.files import ReplayFile
from app.replays.library import must_have_ended
from app.replays.summary import summarize
from app.rooms.forking import ForkRequest, prepare_fork
from app.rooms.importing import IMPORTED, ImportedRoom, OnlyAReplay, lobby_for_import, store_import
from app.rooms.lobbies.editing import LobbyEdit, for_players, lobby_for_rematch, new_lobby
from app.rooms.lobbies.loans import ended_loans
from app.rooms.lobbies.seats import edit_lobby, start
from app.rooms.lobbies.typists import Typists
from app.rooms.moves import Action
from app.rooms.play import perform
from app.rooms.room import Room
from app.rooms.talk import about_seat
from app.rooms.trials import lobby_for_trial, under_newest_rules
from app.rooms.visitor import SCRIPT, Visitor
from app.store import rooms as store
from app.store.database import Database
from app.store.remarks import Remark, remarks_of
from app.store.seating import Lobby
from app.words import NotFound, Unavailable, problem
from app.workshop.playable_sets import STARTER
from app.workshop.sets import Sets
from rules.kernel.chance import seed_from
from rules.kernel.errors import NotAllowed, Refusal

MAX_UNFINISHED_ROOMS = 5_000
IDLE_SECONDS = 600
_LISTED = 30
_CODE_LETTERS = "ACDEFHJKMNPRTWXY34679"  # none that could be taken for another
_CODE_LENGTH = 5


class SeatRequest(Struct, frozen=True):
    """What a program asks for in one seat of a new room."""

    name: str = ""
    deck: str | None = None
    deck_list: str | None = None
    bot: str | None = None


class Listing(Struct, frozen=True):
    """A room as the home page lists it. `free` counts its free seats."""

    code: str
    game: str
    status: str
    names: list[str]
    free: int
    mine: bool
    card_set: int


class Rooms:
    """All of the server's rooms. Those in use are in memory, and the rest are loaded when asked for."""

    def __init__(self, database: Database, sets: Sets, bot_pause: float) -> None:
        self._database, self._sets, self.bot_service = database, sets, BotService(bot_pause)
        self._rooms: dict[str, Room] = {}
        self.typists = Typists()

    def _open(self, lobby: Lobby, remarks: list[Remark]) -> Room:
        kind = ImportedRoom if IMPORTED in lobby.marks else Room
        return kind(self._database, self._sets, lobby, remarks, self.bot_service)

    async def room(self, code: str) -> Room:
        """Return the room with this code, in any case and width. Raises `NotFound`."""
        code = unicodedata.normalize("NFKC", code).strip().upper()[:20]
        if code not in self._rooms:
            lobby = await self._database.read(lambda session: store.find_lobby(session, code))
            if lobby is None:
                raise NotFound(problem("no_such_room", code=code))
            remarks = await self._database.read(lambda session: remarks_of(session, code))
            self._rooms.setdefault(code, self._open(lobby, remarks))
        self._rooms[code].last_used = time.monotonic()
        return self._rooms[code]

    @asynccontextmanager
    async def _new_room(self, lobby: Lobby) -> AsyncIterator[Room]:
        """Give a room its code. It is stored by its first change, and if that fails it never was."""
        if await self._database.read(store.count_unfinished) >= MAX_UNFINISHED_ROOMS:
            raise Unavailable(problem("too_many_rooms", limit=MAX_UNFINISHED_ROOMS))
        while True:
            lobby.code = "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))
            stored = await self._database.read(lambda session: store.find_lobby(session, lobby.code))
            if stored is None and lobby.code not in self._rooms:
                break
        room = self._rooms[lobby.code] = self._open(lobby, [])
        room.has_proposals_loaded = True
        try:
            yield room
        except BaseException:
            del self._rooms[room.code]
            raise

    async def make_room(self, visitor: Visitor, game: str, name: str, card_set: int = STARTER) -> Room:
        """Make a room whose maker has the first seat."""
        playable_set = await self._sets.playable_set(game, card_set)
        async with self._new_room(new_lobby(playable_set, visitor.device or "", {})) as room:
            await edit_lobby(room, visitor, lambda edit: edit.sit(0, name))
        return room

    async def try_card(self, visitor: Visitor, game: str, card_set: int, card: str, name: str) -> Room:
        """Deal a match for trying out a card, which starts in hand.

        It is against a bot, or else alone, with whatever decks the set can make.
        """
        playable_set = await self._sets.playable_set(game, card_set)
        if playable_set.cards.named(card) is None:
            raise NotFound(problem("no_such_card"))
        edit = LobbyEdit(playable_set, lobby_for_trial(playable_set, visitor, name), visitor)
        if "hand_limit" in edit.lobby.options:  # or the card that is added would cost another at once
            edit.set_options({"hand_limit": int(edit.lobby.options["hand_limit"]) + 2})
        async with self._new_room(edit.lobby) as room:
            await start(room, visitor)
        await perform(room, visitor, Action("add", name=card, zone="hand"))
        return room

    async def try_game(self, visitor: Visitor, game: str, card_set: int, name: str) -> Room:
        """Deal a match for trying out a game's rules: against bots, or else alone."""
        playable_set = await self._sets.playable_set(game, card_set)
        async with self._new_room(lobby_for_trial(playable_set, visitor, name)) as room:
            await start(room, visitor)
        return room

    async def go_on_with_newest(self, old: Room, visitor: Visitor) -> Room:
        """Move a trial, as it stands, to a new room that plays by its game's newest version."""
        lobby, match, exact = await under_newest_rules(old, visitor)
        async with self._new_room(lobby) as room, room.locked():
            await room.deal(lobby, match)
            notice = "new_rules" if exact else "new_rules_earlier"
            await room.save(remark=Remark("notice", match.step, None, str(lobby.set_version), notice))
        await self.delete(visitor, old.code)
        return room

    async def rematch(self, old: Room, visitor: Visitor, swap: bool) -> str:
        """Return the code of the rematch, which the first player to ask for it deals."""
        async with old.locked():
            must_have_ended(old.lobby)
            if IMPORTED in old.lobby.marks:
                raise OnlyAReplay(problem("only_a_replay"))
            if old.lobby.rematch is not None:
                return old.lobby.rematch
            if not visitor.may_arrange(old.lobby):
                raise NotAllowed(problem("sit_first"))
            lobby = lobby_for_rematch(old.lobby, swap, (await old.match()).terms.teams)
            async with self._new_room(lobby) as room:
                try:
                    await start(room, visitor)
                except Refusal:  # a deck is no longer legal, and the lobby shows why
                    await edit_lobby(room, visitor, lambda edit: None)
            room.presence.invite_from(old.presence)
            for token, loans in ended_loans(old.lobby, lobby).items():
                if loans:
                    seat = Visitor(token=token).seats(lobby)[0]
                    await room.save(remark=await about_seat(room, "notice", seat, "loans_ended"))
            asks = await about_seat(old, "notice", min(visitor.seats(old.lobby), default=None), "rematch")
            await old.save(msgspec.structs.replace(old.lobby, rematch=room.code), asks)
            return room.code

    async def fork(self, old: Room, visitor: Visitor, request: ForkRequest) -> Room:
        """Make a room that plays on from a step of an ended match."""
        must_have_ended(old.lobby)
        lobby, match, notices = await prepare_fork(self._database, old.lobby, visitor, request)
        async with self._new_room(lobby) as room, room.locked():
            await room.deal(lobby, match)
            for notice in notices:
                await room.save(remark=notice)
        return room

    async def import_file(self, file: ReplayFile) -> Room:
        """Store a replay file that has been checked, whole or not at all."""
        if file.result is None:
            raise Refusal(problem("file_unfinished"))
        async with self._new_room(lobby_for_import(file)) as room:
            lobby, times = room.lobby, file.step_times()
            entry = await self._database.read(lambda s: summarize(s, lobby, file, times, file.set_name))
            await self._database.write(lambda session: store_import(session, lobby, file, entry))
        return room

    async def deal_at_once(
        self,
        visitor: Visitor,
        game: str,
        seats: Sequence[SeatRequest],
        options: Mapping[str, object],
        rules: Sequence[str],
        seed: int | str | None,
        tools: bool = True,
        card_set: int = STARTER,
    ) -> Room:
        """Make a room and deal its match, for a program, which is given every seat's token."""
        if seed is not None and not visitor.is_host:
            raise NotAllowed(problem("seed_needs_host"))
        playable_set = await self._sets.playable_set(game, card_set)
        options = {**for_players(playable_set.ruleset, len(seats)), **options}
        lobby, caller = new_lobby(playable_set, "", options), SCRIPT
        if len(seats) != len(lobby.seats):
            raise Refusal.because("seat_count", wanted=len(lobby.seats), given=len(seats))
        lobby.marks = ["scripted"] if seed is None else ["scripted", "seeded"]
        edit = LobbyEdit(playable_set, lobby, caller)
        named = {(request.deck, request.deck_list) for request in seats} - {(None, None)}
        if len(named) > 1 and not playable_set.ruleset.has_own_decks:
            raise Refusal.because("one_shared_deck")
        edit.allow_tools(tools)
        edit.set_rules("\n".join(rules), "")
        for seat, request in enumerate(seats):
            if request.bot is None:
                edit.sit(seat, request.name)
            else:
                edit.seat_bot(seat, request.bot, request.name)
            if request.deck_list is not None:
                edit.type_deck(seat, request.deck_list)
            elif request.deck is not None:
                edit.pick_deck(seat, request.deck)
        async with self._new_room(lobby) as room:
            await start(room, caller, None if seed is None else seed_from("room", seed))
        return room

    async def listings(self, visitor: Visitor, statuses: Sequence[str]) -> list[Listing]:
        """List the newest rooms that have one of these statuses, leaving out the lab's games."""
        lobbies = await self._database.read(lambda session: store.newest_lobbies(session, statuses, _LISTED))
        return [
            Listing(
                lobby.code,
                lobby.game,
                lobby.status,
                [
                    lobby_seat.name
                    for lobby_seat in lobby.seats
                    if lobby_seat.taken or IMPORTED in lobby.marks
                ],
                sum(not lobby_seat.taken for lobby_seat in lobby.seats),
                bool(visitor.seats(lobby)),
                lobby.card_set,
            )
            for lobby in lobbies
            if "bots" not in lobby.marks
        ]

    async def delete(self, visitor: Visitor, code: str) -> None:
        """Delete a room and its match. Only the host may."""
        if not visitor.is_host:
            raise NotAllowed(problem("hosts_only"))
        room = await self.room(code)
        await room.close()
        try:
            await self._database.write(lambda session: store.delete_room(session, room.code))
        finally:
            self._rooms.pop(room.code, None)

    def redraw_lobbies(self, card_set: int) -> None:
        """Have the open lobbies of a set show what has become of it."""
        for room in self._rooms.values():
            if room.lobby.status == "lobby" and room.lobby.card_set == card_set:
                room.presence.tell_everyone()

    def drop_idle_rooms(self, idle_seconds: float = IDLE_SECONDS) -> None:
        """Drop from memory the rooms that nobody has open or has used lately."""
        before = time.monotonic() - idle_seconds
        self._rooms = {
            code: room
            for code, room in self._rooms.items()
            if room.presence.watchers or room.last_used > before
        }

    async def keep_dropping_idle_rooms(self) -> None:
        """Drop idle rooms at intervals, until cancelled."""
        while True:
            await asyncio.sleep(IDLE_SECONDS / 10)
            count = len(self._rooms)
            self.drop_idle_rooms()
            if len(self._rooms) < count:
                gc.collect()  # a match is full of cycles

    async def close(self) -> None:
        """Wait for the inputs under way, and stop the bots."""
        for room in list(self._rooms.values()):
            await room.close()
        await self.bot_service.close()
