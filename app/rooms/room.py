"""One room. It takes one input at a time, and commits it before anyone is told."""

import asyncio
import copy
import logging
import secrets
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from msgspec import Struct
from sqlmodel import Session

from app.bots.players import find_bot
from app.rooms import moves
from app.rooms.decks import terms_of
from app.rooms.lobby import LobbyEdit
from app.rooms.lobby_view import LobbyView, lobby_view
from app.rooms.resuming import pinned_of, resume_match
from app.rooms.visitor import Visitor
from app.store import rooms as store
from app.store.database import Database
from app.store.seating import Lobby
from app.words import NotFound, Unavailable, problem
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal
from rules.kernel.match import Match
from rules.kernel.props import Props
from rules.kernel.view import View
from rules.kernel.words import Language

MAX_WATCHERS = 200
MAX_DEVICES_A_SEAT = 20

_log = logging.getLogger(__name__)


class Watcher:
    """An open page. However many changes it has missed, it is owed one fresh look."""

    def __init__(self, visitor: Visitor) -> None:
        self.visitor = visitor
        self.stale = asyncio.Event()
        self.stale.set()


class Snapshot(Struct, frozen=True):
    """All that one visitor may know of a room: its `lobby`, or after the deal `view` and `props`."""

    code: str
    game: str
    marks: list[str]
    held: list[int]
    away: list[int]
    token: str | None = None
    lobby: LobbyView | None = None
    view: View | None = None
    props: Props | None = None
    dozing: bool = False


class Room:
    def __init__(self, database: Database, lobby: Lobby, bot_pause: float) -> None:
        self.lobby, self.code = lobby, lobby.code
        self.watchers: set[Watcher] = set()
        self.last_used = time.monotonic()
        self._database, self._bot_pause = database, bot_pause
        self._lock = asyncio.Lock()
        self._match: Match | None = None
        self._requests: set[str] = set()
        self._dozing: set[tuple[int, int]] = set()
        self._bots: asyncio.Task[None] | None = None
        self._closed = False

    @asynccontextmanager
    async def _turnstile(self) -> AsyncIterator[None]:
        async with self._lock:
            if self._closed:
                raise NotFound(problem("no_such_room", code=self.code))
            self.last_used = time.monotonic()
            yield

    def _tell_everyone(self) -> None:
        for watcher in self.watchers:
            watcher.stale.set()

    @contextmanager
    def watched_by(self, visitor: Visitor) -> Iterator[Watcher]:
        visitor.seats(self.lobby)
        if len(self.watchers) >= MAX_WATCHERS:
            raise Unavailable(problem("room_full", limit=MAX_WATCHERS))
        watcher = Watcher(visitor)
        self.watchers.add(watcher)
        self._tell_everyone()
        try:
            yield watcher
        finally:
            self.watchers.discard(watcher)
            self._tell_everyone()

    async def close(self) -> None:
        """Wait for the input under way, and take no more."""
        async with self._lock:
            self._closed = True
            if self._bots is not None:
                self._bots.cancel()
        self._tell_everyone()

    # Looking

    async def look(self, visitor: Visitor, language: Language) -> Snapshot:
        async with self._turnstile():
            lobby = self.lobby
            match = None if lobby.status == "lobby" else await self._dealt()
            return self._snapshot(match, visitor, language)

    def _snapshot(self, match: Match | None, visitor: Visitor, language: Language) -> Snapshot:
        lobby, held = self.lobby, visitor.seats(self.lobby)
        here = {each.visitor.device for each in self.watchers}, {each.visitor.token for each in self.watchers}
        away = [
            seat
            for seat, chair in enumerate(lobby.chairs)
            if chair.token
            and seat not in held
            and here[0].isdisjoint(chair.devices)
            and chair.token not in here[1]
        ]
        if match is None:
            return Snapshot(
                self.code, lobby.game, lobby.marks, held, away, lobby=lobby_view(lobby, visitor, language)
            )
        seat = _acting_seat(match, held)
        return Snapshot(
            self.code,
            lobby.game,
            lobby.marks,
            held,
            away,
            token=None if seat is None else lobby.chairs[seat].token,
            view=match.view(seat, language),
            props=match.props,
            dozing=(seat, match.game.state.turn) in self._dozing,
        )

    # Before the deal

    async def _save(self, lobby: Lobby) -> None:
        await self._database.write(lambda session: store.save_lobby(session, lobby))
        self.lobby = lobby
        self._tell_everyone()

    def _editing(self, visitor: Visitor) -> LobbyEdit:
        if self.lobby.status != "lobby":
            raise OutOfDate(problem("already_dealt"))
        return LobbyEdit(copy.deepcopy(self.lobby), visitor)

    async def edit(self, visitor: Visitor, change: Callable[[LobbyEdit], None]) -> None:
        async with self._turnstile():
            edit = self._editing(visitor)
            change(edit)
            await self._save(edit.lobby)

    async def take_up_seat(self, device: str, token: str) -> None:
        """A seat's link was opened on a device."""
        async with self._turnstile():
            lobby = copy.deepcopy(self.lobby)
            chair = lobby.chairs[Visitor(token=token).seats(lobby)[0]]
            if device not in chair.devices:
                chair.devices = [*chair.devices, device][-MAX_DEVICES_A_SEAT:]
                await self._save(lobby)

    async def start(self, visitor: Visitor, seed: bytes | None = None) -> None:
        async with self._turnstile():
            edit = self._editing(visitor)
            if not edit.may_arrange():
                raise NotAllowed(problem("sit_first"))
            lobby = edit.lobby
            match = Match.start(terms_of(lobby, edit.may_edit), seed or secrets.token_bytes(16))
            moves.pass_for_the_idle(match, ())
            lobby.status = "playing"

            def deal(session: Session) -> None:
                store.save_lobby(session, lobby)
                store.pin(session, lobby.code, pinned_of(match))
                store.add_steps(session, lobby.code, match.steps)

            await self._database.write(deal)
            self.lobby = lobby
            self._committed(match)

    # The match

    async def _dealt(self) -> Match:
        if self.lobby.status == "lobby":
            raise OutOfDate(problem("not_dealt"))
        if self._match is None:
            self._match, self._requests = await resume_match(self._database, self.lobby)
            self._wake_bots(self._match)
        return self._match

    async def _advance(self, change: Callable[[Match], None], request: str | None = None) -> Match:
        """If anything but a refusal goes wrong, the match is dropped, and comes back as last committed."""
        match = await self._dealt()
        self._match = None
        try:
            change(match)
        except Refusal:
            self._match = match
            raise
        moves.pass_for_the_idle(match, self._dozing)
        if steps := match.steps:
            await self._database.write(lambda session: store.add_steps(session, self.code, steps, request))
        self._committed(match)
        return match

    def _committed(self, match: Match) -> None:
        match.steps = []
        self._match = match
        if match.result is not None:
            self.lobby.status = "ended"
        self._tell_everyone()
        self._wake_bots(match)

    async def _seat_of(self, visitor: Visitor) -> int:
        seat = _acting_seat(await self._dealt(), visitor.seats(self.lobby))
        if seat is None:
            raise NotAllowed(problem("spectator"))
        return seat

    async def choose(
        self, visitor: Visitor, step: int, option: str, language: Language | None = None
    ) -> Snapshot | None:
        """With `language`, return the room as it stands right after the answer."""
        async with self._turnstile():
            seat = await self._seat_of(visitor)
            match = await self._advance(lambda match: moves.choose(match, seat, step, option))
            return self._snapshot(match, visitor, language) if language else None

    async def perform(
        self, visitor: Visitor, action: moves.Action, *, request: str | None = None, step: int | None = None
    ) -> None:
        """The same `request` acts once. A page sends the `step` that it saw instead."""
        async with self._turnstile():
            seat = await self._seat_of(visitor)
            key = None if request is None else f"{seat}/{request}"
            if key in self._requests:
                return

            def change(match: Match) -> None:
                if step is not None:
                    moves.check_step(match, step)
                moves.take_action(match, seat, action)
                self._dozing = {each for each in self._dozing if each[0] != seat}

            await self._advance(change, key)
            self._requests.update(filter(None, [key]))

    async def doze(self, visitor: Visitor, step: int, dozing: bool) -> None:
        """Pass at every chance to respond until this turn ends, unless something is aimed at the seat."""
        async with self._turnstile():
            seat = await self._seat_of(visitor)

            def change(match: Match) -> None:
                if dozing:
                    moves.check_step(match, step)
                    if match.question and match.question.window:
                        turn = match.game.state.turn
                        match.answer(match.option(seat, "pass"))
                        self._dozing.add((seat, turn))
                else:
                    self._dozing = {each for each in self._dozing if each[0] != seat}

            await self._advance(change)

    # Bots

    def _bot_asked(self, match: Match) -> str | None:
        waiting = match.question is not None and match.step < moves.MAX_STEPS
        return self.lobby.chairs[match.question.seat].bot if waiting and match.question else None

    def _wake_bots(self, match: Match) -> None:
        if self._bot_asked(match) and (self._bots is None or self._bots.done()):
            self._bots = asyncio.create_task(self._let_bots_play())

    async def _let_bots_play(self) -> None:
        """They pause so that people can follow, and only while somebody is watching."""
        try:
            while True:
                await asyncio.sleep(self._bot_pause if self.watchers else 0)
                async with self._turnstile():
                    match = await self._dealt()
                    if (name := self._bot_asked(match)) is None:
                        return
                    pick = find_bot(name)(secrets.token_bytes(16)).pick(len(match.options))
                    match = await self._advance(lambda now, pick=pick: now.answer(now.options[pick]))  # type: ignore[misc]
                    if self._bot_asked(match) is None:
                        return
        except Exception:
            _log.exception(
                "A bot in room %s could not move. It tries again when the room is next used.", self.code
            )


def _acting_seat(match: Match, held: list[int]) -> int | None:
    """Of the seats that one visitor holds, the one that is asked, or else the one whose turn it is."""
    wanted = [match.question.seat] if match.question else []
    return next((seat for seat in [*wanted, match.game.state.turn_seat, *held] if seat in held), None)
