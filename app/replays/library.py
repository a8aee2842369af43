"""The matches that can be studied, shown from their records alone, and what is written about them."""

import asyncio
import logging
import zlib
from collections import OrderedDict
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec
from sqlmodel import Session

from app.replays.files import MAX_FILE_BYTES, MAX_NOTES, FileNote, ReplayFile, file_of
from app.replays.pictures import dealt_pictures, fitted, store_pictures
from app.replays.replay import Replay
from app.replays.summary import identity_of, summarize
from app.store import notes as note_store
from app.store import replay_index
from app.store import rooms as store
from app.store.database import Database
from app.store.notes import ANSWERS, Note
from app.store.seating import Lobby
from app.words import NotFound, Unavailable, problem
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal
from rules.kernel.match.record import Record, record_of
from rules.kernel.words import Wording

T = TypeVar("T")

_log = logging.getLogger(__name__)

_KEPT_IN_MEMORY = 8
_INDEXED_AT_ONCE = 200
_INDEXING_SECONDS = 20
_FORM_BYTES = 10_000  # what a form adds to a file that it uploads


def must_have_ended(lobby: Lobby) -> None:
    """Raise `OutOfDate` unless a room's match has ended.

    A record holds every secret, so it is not forked or given out until its match has ended.
    """
    if lobby.status != "ended":
        raise OutOfDate(problem("not_ended"))


def stored_record(session: Session, code: str) -> Record:
    """Load a match's record from the database."""
    stored = store.load_match(session, code)
    pinned = stored.pinned
    return record_of(pinned.display_data, pinned.info, pinned.setup, pinned.contents, stored.steps)


def _load(session: Session, code: str) -> Replay:
    return Replay(stored_record(session, code), store.step_times(session, code))


def _add_notes(session: Session, code: str, notes: Sequence[Note]) -> None:
    if notes and note_store.count_notes(session, code) + len(notes) > MAX_NOTES // 2:
        raise Refusal(problem("too_many_notes", limit=MAX_NOTES // 2))
    note_store.add_notes(session, code, notes)


def _must_be_writer(session: Session, code: str, id: int, device: str | None) -> None:
    if (note := note_store.find_note(session, code, id)) is None:
        raise NotFound(problem("no_such_note"))
    if note.writer is None or note.writer != device:
        raise NotAllowed(problem("not_your_note"))


def _add_missing(session: Session, code: str, file: ReplayFile) -> None:
    """Add the file's pictures, and what was written elsewhere since. A player's answers here stand."""

    def identity(note: Note | FileNote) -> object:
        return (
            (note.kind, note.seat) if note.kind in ANSWERS else (note.step, note.name, note.text, note.card)
        )

    known = set(map(identity, note_store.notes_of(session, [code])))
    later = (note for note in file.notes if note.kind in ("note", *ANSWERS) and identity(note) not in known)
    display_data = store.display_data_of(session, code)  # the file may have been given other cards
    cards = {None, *display_data.faces}
    store_pictures(session, display_data, file.pictures)
    _add_notes(session, code, [Note(**msgspec.structs.asdict(note)) for note in later if note.card in cards])


class Library:
    """Loads replays, keeps the index of ended matches, and stores the notes on them."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._recent: OrderedDict[tuple[str, object], Replay] = OrderedDict()
        self._indexing = asyncio.Lock()
        self._importing = asyncio.Lock()

    async def replay(self, lobby: Lobby) -> Replay:
        """Return the replay of a match. Raises `OutOfDate` unless it has ended."""
        must_have_ended(lobby)
        return await self.so_far(lobby)

    async def so_far(self, lobby: Lobby) -> Replay:
        """The match, ended or not. Of an unfinished one, the caller may show one seat's view alone."""
        code, key = lobby.code, (lobby.code, lobby.created)  # a deleted room's code may be given out again
        replay = self._recent.pop(key, None)
        if replay is None or (
            not replay.ended and replay.last != await self._database.read(lambda s: store.last_step(s, code))
        ):
            replay = await self._database.read(lambda session: _load(session, code))
        self._recent[key] = replay
        while len(self._recent) > _KEPT_IN_MEMORY:
            self._recent.popitem(last=False)
        return replay

    async def file(self, lobby: Lobby) -> ReplayFile:
        """Return an ended match as a replay file, with its notes and pictures."""
        replay = await self.replay(lobby)
        file = file_of(replay, await self.notes(lobby), lobby.marks, await self.is_teaching(lobby))
        file = msgspec.structs.replace(file, set_name=await self.set_name(lobby))
        dealt = await self._database.read(lambda session: dealt_pictures(session, replay.record))
        display_data, pictures = await asyncio.to_thread(fitted, file, dealt, MAX_FILE_BYTES - _FORM_BYTES)
        return msgspec.structs.replace(file, display_data=display_data, pictures=pictures)

    async def set_name(self, lobby: Lobby) -> Wording | None:
        """The name and version of an ended match's card set, if it has them."""
        return await self.read_index(lambda session: replay_index.set_name_of(session, lobby.code))

    async def import_file(
        self, file: ReplayFile, add: Callable[[ReplayFile], Awaitable[str]]
    ) -> tuple[str, bool]:
        """Import a replay file, or add its new notes to the match if that is here already.

        Return the match's code, and whether it is new here. `add` stores one that is.
        """
        search = replay_index.Search([await asyncio.to_thread(identity_of, file)])
        async with self._importing:
            if not (found := await self.read_index(lambda session: replay_index.find(session, search, 1))):
                return await add(file), True
            await self._database.write(lambda session: _add_missing(session, found[0].code, file))
            return found[0].code, False

    # The index

    async def read_index(self, query: Callable[[Session], T]) -> T:
        """Run a query on the index, after adding the matches that have ended."""
        await self.catch_up()
        return await self._database.read(query)

    async def catch_up(self) -> None:
        """Index the matches that have ended. It is done here and not as they end, so that no move waits."""
        async with self._indexing:
            for code in await self._database.read(lambda s: replay_index.unindexed(s, _INDEXED_AT_ONCE)):
                try:
                    await self._index(code)
                except (msgspec.DecodeError, zlib.error, LookupError) as error:
                    _log.warning("Match %s cannot be read, and is left out of the library: %s", code, error)

    async def _index(self, code: str) -> None:
        def read(session: Session) -> replay_index.IndexEntry | None:
            if (lobby := store.find_lobby(session, code)) is None:
                return None
            record, times = stored_record(session, code), store.step_times(session, code)
            return summarize(session, lobby, record, times, replay_index.set_name_of(session, code))

        if entry := await self._database.read(read):
            await self._database.write(lambda session: replay_index.add_to_index(session, code, entry))

    async def keep_indexing(self) -> None:
        """Index ended matches from time to time, until cancelled."""
        while True:
            await asyncio.sleep(_INDEXING_SECONDS)
            with suppress(Unavailable):  # whoever next opens the library is told why
                await self.catch_up()

    async def is_teaching(self, lobby: Lobby) -> bool:
        """Return whether a match is marked as a teaching game."""
        return await self._database.read(lambda session: replay_index.is_teaching(session, lobby.code))

    async def mark_teaching(self, lobby: Lobby, teaching: bool) -> None:
        """Mark an ended match as a teaching game, or unmark it."""
        must_have_ended(lobby)
        await self._index(lobby.code)
        await self._database.write(lambda session: replay_index.set_teaching(session, lobby.code, teaching))

    # Notes

    async def notes(self, lobby: Lobby) -> list[Note]:
        """Return all that was written about a match."""
        return await self._database.read(lambda session: note_store.notes_of(session, [lobby.code]))

    async def add_note(self, lobby: Lobby, note: Note) -> None:
        """Store a note. Raises `Refusal` if the match has too many."""
        await self._database.write(lambda session: _add_notes(session, lobby.code, [note]))

    async def edit_note(self, lobby: Lobby, id: int, device: str | None, text: str) -> None:
        """Change the text of a note that this device wrote."""

        def write(session: Session) -> None:
            _must_be_writer(session, lobby.code, id, device)
            note_store.rewrite_note(session, id, text)

        await self._database.write(write)

    async def delete_note(self, lobby: Lobby, id: int, device: str | None) -> None:
        """Delete a note that this device wrote."""

        def write(session: Session) -> None:
            _must_be_writer(session, lobby.code, id, device)
            note_store.delete_note(session, id)

        await self._database.write(write)

    async def answer(self, lobby: Lobby, seat: int, answers: Mapping[str, str]) -> None:
        """Store a player's answers after a match, in place of any that they gave before."""
        last, name = (await self.replay(lobby)).last, lobby.seats[seat].name
        given = [Note(kind, last, seat, name, text) for kind, text in answers.items() if text]

        def write(session: Session) -> None:
            note_store.drop_answers(session, lobby.code, seat)
            note_store.add_notes(session, lobby.code, given)

        await self._database.write(write)

    async def tick(self, lobby: Lobby, id: int, handled: bool) -> None:
        """Mark a note as handled, or as open again."""
        must_have_ended(lobby)
        if not await self._database.write(lambda s: note_store.set_handled(s, lobby.code, id, handled)):
            raise NotFound(problem("no_such_note"))
