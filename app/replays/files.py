"""Replay files: a record, with when each step was taken and what people wrote."""

import json
from collections.abc import Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from itertools import accumulate
from pathlib import Path
from typing import Annotated, Literal

import msgspec
from msgspec import Meta, Struct, field

from app.replays.counting import TRIAL
from app.replays.pictures import MAX_PICTURES, check_pictures
from app.replays.replay import Replay
from app.store.notes import Note
from app.words import problem
from rules.kernel.cards.table_setup import decode_table_setup
from rules.kernel.errors import Refusal
from rules.kernel.match.record import FORMAT, Record
from rules.kernel.match.replay_validation import InvalidRecord, check_record
from rules.kernel.words import Wording

MAX_FILE_BYTES = 32_000_000
MAX_NOTES = 10_000
MAX_TEXT = 2_000
_MAX_STEPS = 60_000
_MAX_NAME = 200
_YEAR_MS = 365 * 24 * 3600 * 1000


class FileNote(Struct, frozen=True, omit_defaults=True):
    """Something that was written about a match, as a replay file holds it."""

    kind: Literal[
        "chat",
        "flag",
        "hint",
        "stands_in",
        "stood_down",
        "new_device",
        "seat_moved",
        "note",
        "fun",
        "balance",
        "unclear",
    ]
    step: int
    seat: int | None
    name: Annotated[str, Meta(max_length=_MAX_NAME)]
    text: Annotated[str, Meta(max_length=MAX_TEXT)]
    card: str | None = None
    handled: bool = False


class ReplayFile(Record, frozen=True):
    """A match's record, with its times, notes, marks and pictures.

    `times` are each step's milliseconds since `started`. A file from `tefuda sim` has neither.
    """

    started: Annotated[datetime, Meta(tz=True)] | None = None
    times: list[Annotated[int, Meta(ge=0, le=50 * _YEAR_MS)]] = field(default_factory=list)
    notes: Annotated[list[FileNote], Meta(max_length=MAX_NOTES)] = field(default_factory=list)
    marks: list[Literal["forked", "seeded", "scripted", "bots", "with_bot"]] = field(default_factory=list)
    teaching: bool = False
    trial: bool = False  # not among `marks`, where release 0.1.0 would refuse it
    set_name: Wording | None = None
    pictures: Annotated[list[bytes], Meta(max_length=MAX_PICTURES)] = field(default_factory=list)

    @property
    def all_marks(self) -> list[str]:
        """The match's marks, including that of a card trial."""
        marks: list[str] = list(dict.fromkeys(self.marks))
        return [*marks, TRIAL] if self.trial else marks

    def step_times(self) -> list[datetime]:
        """Return when each step was taken. A file with no times gives the present moment."""
        started = (self.started or datetime.now(UTC)).astimezone(UTC)
        return [started + timedelta(milliseconds=each) for each in self.times or [0] * len(self.steps)]


class _Heading(Struct):
    """The one field that is read first, to tell a newer file from a damaged one."""

    format: int


def file_of(replay: Replay, notes: Sequence[Note], marks: Sequence[str], teaching: bool) -> ReplayFile:
    """Return the replay file for a match, without its pictures or its set's name."""
    started = replay.times[0]
    return ReplayFile(
        **msgspec.structs.asdict(replay.record),
        started=started,
        # A clock that was set back must not make a file that no Tefuda would take.
        times=list(accumulate((round((at - started).total_seconds() * 1000) for at in replay.times), max)),
        notes=[msgspec.convert(note, FileNote, from_attributes=True) for note in notes],
        marks=[mark for mark in ("forked", "seeded", "scripted", "bots", "with_bot") if mark in marks],
        teaching=teaching,
        trial=TRIAL in marks,
    )


def load_file(path: Path) -> bytes:
    """Return a file's bytes, but no more than `read_file` needs to refuse it. Raises `Refusal`."""
    try:
        with path.open("rb") as opened:
            return opened.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(problem("cannot_read", path=str(path), cause=error.strerror)) from None


def read_file(data: bytes) -> ReplayFile:
    """Decode and check a replay file.

    Raises `Refusal` with the reason. What it returns can be shown at every step.
    """
    if len(data) > MAX_FILE_BYTES:
        raise Refusal(problem("file_too_large", limit=MAX_FILE_BYTES // 1_000_000))
    try:
        text = data.decode(json.detect_encoding(data))  # an editor may have added a BOM, or saved UTF-16
        format = msgspec.json.decode(text, type=_Heading).format
        if format > FORMAT:
            raise Refusal(problem("file_newer", format=format, known=FORMAT))
        file = msgspec.json.decode(text, type=ReplayFile)
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        if "truncated" in str(error) or "unexpected end" in str(error):
            raise Refusal(problem("file_cut_off")) from None
        raise Refusal(problem("file_unreadable", cause=str(error)[:300])) from None
    if len(file.steps) > _MAX_STEPS:
        raise Refusal(problem("file_too_long", limit=_MAX_STEPS))
    try:
        check_record(file)
        _check_the_rest(file)
    except InvalidRecord as fault:
        key = "file_unsound" if fault.step is None else "file_unsound_at"
        raise Refusal(problem(key, step=fault.step, part=fault.part)) from None
    check_pictures(file.pictures)
    return _with_set_up_apart(file)


def _with_set_up_apart(file: ReplayFile) -> ReplayFile:
    """Release 0.1.0 kept a free table's set-up in a cell of the first card. A damaged one is dropped."""
    if file.cards and (cell := file.cards[0].pop("_table", "")):
        with suppress(Refusal):
            return msgspec.structs.replace(file, table_setup=decode_table_setup(cell))
    return file


def _check_the_rest(file: ReplayFile) -> None:
    seats = file.info.seats

    def fits(note: FileNote) -> bool:
        return (
            0 <= note.step < len(file.steps)
            and note.seat in (None, *range(len(seats)))
            and (note.card is None or note.card in file.display_data.faces)
            and (note.kind != "fun" or note.text in ("1", "2", "3", "4", "5"))
        )

    sound = {
        "format": file.format >= 1,
        "seats": all(len(seat.name) <= _MAX_NAME for seat in seats),
        "set_name": file.set_name is None or max(len(file.set_name.en), len(file.set_name.ja)) <= MAX_TEXT,
        "started": file.started is None or 2000 <= file.started.year <= 2200,
        "times": len(file.times) in (0, len(file.steps)) and file.times == sorted(file.times),
        "notes": all(map(fits, file.notes)),
    }
    for part, holds in sound.items():
        if not holds:
            raise InvalidRecord(part)
