"""A match from another Tefuda. It has a code like any room, but only its replay."""

from datetime import UTC, datetime

import msgspec
from sqlmodel import Session

from app.replays.files import ReplayFile
from app.replays.pictures import store_pictures
from app.rooms.room import Room
from app.store import rooms as store
from app.store.notes import Note, add_notes
from app.store.replay_index import IndexEntry, add_to_index, set_teaching
from app.store.seating import Lobby, LobbySeat
from app.words import problem
from rules.kernel.errors import OutOfDate
from rules.kernel.match.match import Match

IMPORTED = "imported"


class OnlyAReplay(OutOfDate):
    """The room is an imported match, which has no table to sit at."""


class ImportedRoom(Room):
    """The room of an imported match, which can only be watched."""

    async def match(self) -> Match:
        """Refuse always: its game or its cards may be unknown here, so no rule is ever run for it."""
        raise OnlyAReplay(problem("only_a_replay"))


def lobby_for_import(file: ReplayFile) -> Lobby:
    """Make the lobby that an imported match is stored under."""
    seats = [LobbySeat("", seat.name) for seat in file.info.seats]
    marks = [IMPORTED, *file.all_marks]
    return Lobby("", file.game, datetime.now(UTC), "", seats, {}, marks=marks, status="ended")


def store_import(session: Session, lobby: Lobby, file: ReplayFile, entry: IndexEntry) -> None:
    """Store a replay file as an ended match, with its pictures, notes and index entry."""
    code, times = lobby.code, file.step_times()
    store.save_lobby(session, lobby)
    pinned = store.Pinned(file.setup, file.info, file.cards, file.display_data, file.table_setup)
    store.pin(session, code, pinned)
    store_pictures(session, file.display_data, file.pictures)
    store.add_steps(session, code, file.steps, times=times)
    add_notes(session, code, (Note(**msgspec.structs.asdict(note)) for note in file.notes))
    add_to_index(session, code, entry)
    set_teaching(session, code, file.teaching)
