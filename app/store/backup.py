"""A backup: a zip of the database, which holds everything, and a few lines that say what it is."""

import lzma
import os
import shutil
import sqlite3
import zipfile
import zlib
from contextlib import ExitStack, closing, suppress
from datetime import UTC, datetime
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory, mkdtemp

import msgspec
from msgspec import Struct
from sqlalchemy.exc import DBAPIError

from app.store.database import (
    FILE,
    LOCK,
    NewerDatabase,
    copy_database,
    failures_in_words,
    locked,
    log_files,
    make_private,
    migrate,
    open_to_read,
    revision_of,
)
from app.store.writer import cause_of
from app.words import NotFound, Unavailable, problem
from rules.kernel.errors import Refusal

FORMAT = 1
_LABEL = "backup.json"
_SCRATCH = "tefuda-unfinished-"
_MAX_LABEL_BYTES = 10_000
# What `zipfile` raises for damaged bytes, as well as what a reader of the label or the database does.
_DAMAGE = (
    *(zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, KeyError, RuntimeError, ValueError),
    *(msgspec.DecodeError, sqlite3.DatabaseError, DBAPIError),
)


class _Heading(Struct):
    format: int


class Contents(Struct, frozen=True):
    """How much a backup holds."""

    rooms: int
    card_sets: int
    pictures: int


class Restored(Struct, frozen=True):
    """The outcome of a restore. `kept` is a data folder with what was there before, if anything was."""

    contents: Contents
    kept: Path | None


def _contents(path: Path) -> Contents:
    with open_to_read(path, "immutable=1") as connection:
        tables = ("room", "card_set", "picture")
        return Contents(*(connection.execute(f"SELECT count(*) FROM {t}").fetchone()[0] for t in tables))


def _sync(path: Path) -> None:
    if path.is_dir() and os.name == "nt":  # where a folder cannot be opened
        return
    handle = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
    try:
        os.fsync(handle)
    finally:
        os.close(handle)


def _put_in_place(made: Path, target: Path) -> None:
    """Whenever the power goes, `target` is the old file or the new one."""
    _sync(made)
    made.replace(target)
    with suppress(OSError):  # some network drives cannot
        _sync(target.parent)


def back_up(folder: Path, file: Path) -> Contents:
    """Write a backup of a data folder to `file`.

    A server may be using the folder. An older `file` is replaced only by a whole new one.
    """
    source = folder / FILE
    if file.resolve() in [each.resolve() for each in (source, *log_files(source), folder / LOCK)]:
        raise Refusal(problem("backup_over_data", path=str(file)))
    try:
        if (revision := revision_of(source)) is None:
            raise NotFound(problem("no_data", path=str(folder)))
        with TemporaryDirectory(prefix=_SCRATCH, dir=file.parent) as scratch:
            copy, made = Path(scratch, FILE), Path(scratch, "backup.zip")
            copy_database(source, copy)
            label = {"format": FORMAT, "tefuda": version("tefuda"), "revision": revision}
            made.touch(0o600)  # it holds every hand, and the host key
            with zipfile.ZipFile(made, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.writestr(_LABEL, msgspec.json.encode({**label, "made": datetime.now(UTC)}))
                archive.write(copy, FILE)
            contents = _make_ready(copy)  # a backup that could not be restored must not replace one that can
            _put_in_place(made, file)
    except (OSError, sqlite3.Error, DBAPIError) as error:
        raise Unavailable(problem("backup_failed", path=str(file), cause=cause_of(error))) from error
    return contents


def _make_ready(path: Path) -> Contents:
    """Check a copy of a database through and through, and bring it up to date."""
    with open_to_read(path, "immutable=1") as connection:
        [(verdict,)] = connection.execute("PRAGMA integrity_check(1)").fetchall()
        if verdict != "ok":
            raise sqlite3.DatabaseError(verdict)
        if orphan := connection.execute("PRAGMA foreign_key_check").fetchone():
            raise sqlite3.DatabaseError(f"a row of {orphan[0]} has lost its {orphan[2]}")
    if revision_of(path) is None:
        raise sqlite3.DatabaseError("it is another program's database")
    migrate(path, keep_copy=False)
    migrate(empty := path.with_name("empty.sqlite3"))
    if missing := _columns(empty) - _columns(path):
        raise sqlite3.DatabaseError(f"it lacks {min(missing)}")
    return _contents(path)


def _columns(path: Path) -> set[str]:
    query = "SELECT t.name || '.' || c.name FROM sqlite_master t, pragma_table_info(t.name) c"
    with open_to_read(path, "immutable=1") as connection:
        return {name for (name,) in connection.execute(query)}


def _unpack(file: Path, target: Path) -> Contents:
    try:
        with zipfile.ZipFile(file) as archive:
            if _LABEL not in archive.namelist():
                raise Refusal(problem("not_a_backup", path=str(file)))
            with archive.open(_LABEL) as label:
                format = msgspec.json.decode(label.read(_MAX_LABEL_BYTES), type=_Heading).format
            if format > FORMAT:
                raise Refusal(problem("newer_backup", path=str(file)))
            size, free = archive.getinfo(FILE).file_size, shutil.disk_usage(target.parent).free
            if size > free:
                raise Refusal(problem("no_room_to_restore", size=size // 10**6 + 1, free=free // 10**6))
            with archive.open(FILE) as packed, target.open("wb") as unpacked:
                shutil.copyfileobj(packed, unpacked)
        return _make_ready(target)
    except NewerDatabase:
        raise Refusal(problem("newer_backup", path=str(file))) from None
    except (*_DAMAGE, OSError) as error:
        raise Refusal(problem("bad_backup", path=str(file), cause=cause_of(error)[:200])) from None


def _keep(path: Path) -> Path:
    """Copy the files as they are, since a damaged database is the commonest reason to restore."""
    kept = Path(mkdtemp(prefix=f"before-restore-{datetime.now():%Y%m%d-%H%M%S}-", dir=path.parent))
    try:
        for each in filter(Path.exists, (path, log_files(path)[0])):
            _sync(Path(shutil.copyfile(each, kept / each.name)))
    except OSError:
        shutil.rmtree(kept)
        raise
    _sync(kept)
    return kept


def _replace(path: Path, new: Path) -> Path | None:
    kept = _keep(path) if path.exists() else None
    if kept:  # The old log must not meet the new file, nor the old file lose it while still in place.
        with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for each in log_files(path):
        each.unlink(missing_ok=True)
    make_private(new)
    _put_in_place(new, path)
    return kept


def restore(file: Path, folder: Path) -> Restored:
    """Replace a data folder's database with a backup's, keeping the old one beside it.

    Raises `Refusal`, having changed nothing, for an unfit backup, a newer folder, or one in use.
    """
    with ExitStack() as stack:
        stack.enter_context(failures_in_words(folder))
        nearest = next(filter(Path.exists, (folder, *folder.absolute().parents)))
        if nearest == folder:
            stack.enter_context(locked(folder))
            with suppress(sqlite3.DatabaseError):  # a damaged one may be replaced, but not a newer one
                revision_of(folder / FILE)
        new = Path(stack.enter_context(TemporaryDirectory(prefix=_SCRATCH, dir=nearest)), FILE)
        contents = _unpack(file, new)
        if nearest != folder:
            stack.enter_context(locked(folder))
        return Restored(contents, _replace(folder / FILE, new))
