"""One room. It takes one input at a time, and commits it before anyone is told.

What people do in a room is in `lobbies`, `play`, `consent` and `talk`. Each locks the room first.
"""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial

import msgspec
from sqlmodel import Session

from app.bots.service import BotService
from app.rooms import moves
from app.rooms.lobbies.editing import follow_newest
from app.rooms.lobbies.loans import Loan
from app.rooms.presence import Presence
from app.rooms.proposal import Proposal
from app.rooms.resuming import pinned_of, resume_match
from app.rooms.visitor import Visitor
from app.store import remarks as remark_store
from app.store import rooms as store
from app.store.database import Database
from app.store.remarks import Remark
from app.store.seating import Lobby
from app.words import NotFound, Unavailable, problem
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import STARTER, PlayableSet
from app.workshop.sets import Sets
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal
from rules.kernel.flow.inputs import Answer
from rules.kernel.match.match import Match

_log = logging.getLogger(__name__)


class Room:
    """A lobby, and then its match, with the remarks and proposals made at it."""

    def __init__(
        self, database: Database, sets: Sets, lobby: Lobby, remarks: list[Remark], bot_service: BotService
    ) -> None:
        self.lobby, self.code, self.remarks = lobby, lobby.code, remarks
        self.sets, self.bot_service = sets, bot_service
        self.presence = Presence(lambda: self.lobby)
        self.proposals: list[Proposal] = []
        self.requests: set[str] = set()
        self.ended_loans: dict[str, list[Loan]] = {}  # before the deal, by the borrower's token
        self.has_proposals_loaded = False
        self.last_used = time.monotonic()
        self._database = database
        self._lock = asyncio.Lock()
        self._match: Match | None = None
        self._bots: asyncio.Task[None] | None = None
        self._closed = False

    @asynccontextmanager
    async def locked(self) -> AsyncIterator[None]:
        """Lock the room. Hold this to look at it or to call any other of its methods."""
        async with self._lock:
            if self._closed:
                raise NotFound(problem("no_such_room", code=self.code))
            self.last_used = time.monotonic()
            yield

    async def close(self) -> None:
        """Wait for the input under way, and take no more."""
        async with self._lock:
            self._closed = True
            if self._bots is not None:
                self._bots.cancel()
        self.presence.tell_everyone()

    async def save(
        self,
        lobby: Lobby | None = None,
        remark: Remark | None = None,
        proposals: list[Proposal] | None = None,
    ) -> None:
        """Commit any of a changed copy of the lobby, a remark, and the proposals that now wait."""

        def write(session: Session) -> None:
            if lobby is not None:
                store.save_lobby(session, lobby)
            if remark is not None:
                remark_store.add_remark(session, self.code, remark)
            if proposals is not None:
                store.save_proposals(session, self.code, msgspec.json.encode(proposals))

        await self._database.write(write)
        self.lobby = lobby or self.lobby
        if remark is not None:
            self.remarks.append(remark)
        if proposals is not None:
            self.proposals = proposals
        self.presence.tell_everyone()

    async def playable_set(self) -> PlayableSet:
        """The newest version of the room's set, or else the starter set, which `set_is_deleted` tells."""
        game, id = self.lobby.game, self.lobby.card_set
        newest = await self.sets.playable_set(game, id if id in self.sets.all(game) else STARTER)
        seen = self.lobby.set_version
        if self.lobby.status == "lobby" and newest.ruleset.table_setup and 0 < seen < newest.version:
            earlier = await parsed(game, await self.sets.contents(game, id, seen), newest.cards)
            follow_newest(self.lobby, newest.ruleset.for_cards(earlier), newest)
        return newest

    async def deal(self, lobby: Lobby, match: Match) -> None:
        """Commit a match that has just been started, with its lobby."""
        moves.answer_automatically(match, lobby)
        lobby.status = "playing"
        lobby.note_bots()

        def write(session: Session) -> None:
            store.save_lobby(session, lobby)
            store.pin(session, lobby.code, pinned_of(match))
            store.add_steps(session, lobby.code, match.steps)

        await self._database.write(write)
        self.lobby = lobby
        self.presence.count_afresh()
        self._committed(match)

    async def match(self) -> Match:
        """Return the match, loading it if need be. Raises `OutOfDate` before the deal."""
        if self.lobby.status == "lobby":
            raise OutOfDate(problem("not_dealt"))
        if self._match is None:
            await self.load_proposals()
            self._match, self.requests = await resume_match(self._database, self.lobby)
        await self._drop_lapsed_proposals(self._match)
        self._wake_bots(self._match)
        return self._match

    async def load_proposals(self) -> None:
        """Read the stored proposals, unless that has been done. `match` does it too."""
        if not self.has_proposals_loaded:
            stored = await self._database.read(lambda session: store.load_proposals(session, self.code))
            self.proposals = msgspec.json.decode(stored or b"[]", type=list[Proposal])
            self.has_proposals_loaded = True

    async def step(self) -> int:
        """Return the match's step, or 0 before the deal. The proposals are then up to date."""
        await self.load_proposals()
        return 0 if self.lobby.status == "lobby" else (await self.match()).step

    async def seat_of(self, visitor: Visitor) -> int:
        """Return the seat that a visitor now acts as. Raises `NotAllowed` for a spectator."""
        seat = moves.acting_seat(await self.match(), visitor.seats(self.lobby))
        if seat is None:
            raise NotAllowed(problem("spectator"))
        return seat

    async def advance(self, change: Callable[[Match], None], request: str | None = None) -> None:
        """Apply a change to the match, commit its steps, and tell everyone.

        If anything but a refusal goes wrong, the match is dropped, and comes back as last committed.
        """
        match = await self.match()
        self._match = None
        try:
            change(match)
        except Refusal:
            self._match = match
            raise
        moves.answer_automatically(match, self.lobby, self.bot_service.learning.policy(match.terms))
        if steps := match.steps:
            await self._database.add_steps(self.code, steps, request)
            if request:
                self.requests.add(request)
        await self._drop_lapsed_proposals(match)
        self._committed(match)

    async def _drop_lapsed_proposals(self, match: Match) -> None:
        """Drop those that play has moved past, and tell everyone that they have lapsed."""
        for proposal in [each for each in self.proposals if each.has_lapsed(match)]:
            self.proposals.remove(proposal)
            seat = proposal.proposed.seat
            name = "" if seat is None else self.lobby.seats[seat].name
            remark = None if match.result else Remark("notice", match.step, seat, name, "lapsed")
            with suppress(Unavailable):  # the move itself is saved, and must not be reported as lost
                await self.save(remark=remark, proposals=self.proposals)

    def _committed(self, match: Match) -> None:
        first, match.steps = match.steps[0].input if match.steps else None, []
        self._match = match
        if match.result is not None:
            self.lobby.status = "ended"
        self.presence.tell_everyone(first.seat if isinstance(first, Answer) else None)
        self._wake_bots(match)

    def _bot_asked(self, match: Match) -> str | None:
        """A bot holds still while people decide on something that its move would undo."""
        if match.question is None or match.step >= moves.MAX_STEPS:
            return None
        held_up = any(not each.outlasts_a_move for each in self.proposals)
        return None if held_up else self.lobby.seats[match.question.seat].bot

    def _wake_bots(self, match: Match) -> None:
        if match.result is None and any(each.bot for each in self.lobby.seats):
            self.bot_service.learning.start(match.terms, self.presence.tell_everyone)
        if (self._bots is None or self._bots.done()) and self._bot_asked(match):
            self._bots = asyncio.create_task(self._let_bots_play())

    async def _let_bots_play(self) -> None:
        """They pause so that people can follow, and only while somebody is watching."""
        try:
            while True:
                async with self.locked():
                    match = await self.match()
                    if (name := self._bot_asked(match)) is None:
                        return
                    pause = self.bot_service.pause if self.presence.has_a_page_open() else 0
                    has_people = any(lobby_seat.token for lobby_seat in self.lobby.seats)
                    step, choice = match.step, self.bot_service.answer(name, match, pause, has_people)
                place = await choice
                await self.bot_service.give_way(self.code)
                async with self.locked():
                    match = await self.match()
                    if match.step == step and self._bot_asked(match):
                        await self.advance(partial(_answer_at, place))
        except Unavailable:  # the disk may have room again soon, and a look makes the bot try again
            await asyncio.sleep(2)
            self.presence.tell_everyone()
        except Exception:
            _log.exception("A bot in room %s could not move, and will try when next looked at.", self.code)


def _answer_at(place: int, match: Match) -> None:
    match.answer(match.options[place])
