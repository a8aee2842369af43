"""Making a new version at each good save of a file, and holding back a save that needs the designer."""

import asyncio
import logging
import os
import time
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from app.store.card_sets import CardSetRow
from app.words import WORDS, Unavailable, problem
from app.workshop.importing import Staged, import_file
from app.workshop.playable_sets import STARTER
from app.workshop.readers.files import read_file, read_grids
from app.workshop.readers.sheets import Finding
from app.workshop.sets import LastSave, Sets
from rules.kernel.errors import Refusal
from rules.kernel.words import say, worded

EVERY_SECONDS = 0.5
_RETRY_SECONDS = 3

_log = logging.getLogger(__name__)


class Save(NamedTuple):
    """A file's contents. `fingerprint` is their digest and their time, so that it differs at each save."""

    data: bytes
    fingerprint: str


def read_save(path: Path) -> Save:
    """Read a watched file as it now stands."""
    time_saved = stamp_of(path)[:1]
    data = read_file(path)
    return Save(data, " ".join([sha256(data).hexdigest(), *map(str, time_saved)]))


async def stage(target: CardSetRow, save: Save) -> Staged:
    """Read a save's cells, ready to be previewed or imported."""
    return Staged(target, await asyncio.to_thread(read_grids, save.data), fingerprint=save.fingerprint)


async def take_save(sets: Sets, staged: Staged) -> CardSetRow | None:
    """Import a save of a watched file, unless it raises questions.

    Return the set, or None if the save is held for answers. Call it with the lock held.

    Raises `Refusal` with what is wrong, and then nothing has changed.
    """
    target, found = staged.target, await staged.preview(sets)
    if errors := found.reading.errors:
        raise Refusal(*(each.as_problem() for each in errors))
    if found.questions and target.id is not None:
        asked = [Finding("error", text) for each in found.questions for text in (each.text, *each.details)]
        _hold(sets, target, LastSave(asked, staged.fingerprint, "questions"))
        return None
    target.watched_digest = staged.fingerprint
    saved = await import_file(sets, target, found, "")
    findings = [*found.reading.findings]
    if private := [each.label for each in found.columns if each.is_new and not each.is_shown]:
        findings.append(Finding("warning", worded(say("design.kept_private", names=private), WORDS)))
    sets.last_saves[saved.id or 0] = LastSave(findings, staged.fingerprint)
    _tell(f"{target.watched} was taken in, with warnings", [f for f in findings if f.level == "warning"])
    return saved


def _hold(sets: Sets, target: CardSetRow, save: LastSave) -> None:
    if save != sets.last_saves.get(target.id or 0):
        what = "waits for your answer" if save.held_for == "questions" else "was not taken in"
        _tell(f"{target.watched} {what} (see “{target.name}” in the workshop)", save.findings)
    sets.last_saves[target.id or 0] = save


def _tell(heading: str, findings: list[Finding]) -> None:
    if findings:
        problems = (each.as_problem() for each in findings[:20])
        _log.warning("%s:\n%s", heading, Refusal(*problems))


async def ignore_save(sets: Sets, game: str, id: int) -> None:
    """Leave the set as it is until the file is saved again."""
    async with sets.lock:
        target = sets.find(game, id)
        if (save := sets.last_saves.get(id)) and save.fingerprint:
            target.watched_digest = save.fingerprint
            await sets.update(target)
            del sets.last_saves[id]


async def watch_from_start(sets: Sets, game: str, path: Path) -> None:
    """Watch a file that `--watch` names. The first time, it must be good, since it makes the set."""
    watched = str(path.resolve())
    if not any(row.watched == watched for row in sets.all(game).values()):
        target = CardSetRow(game=game, name=path.stem, watched=watched)
        async with sets.lock:
            await take_save(sets, await stage(target, read_save(path)))


async def watch(sets: Sets, game: str, id: int, path: str) -> int:
    """Start or stop watching a file for a set.

    Return the set's id. For the starter set, the file makes a set of its own. With no path, stop.
    """
    file = Path(os.path.expanduser(path)).resolve()  # noqa: PTH111 (Path raises for an unknown user)
    async with sets.lock:
        row = CardSetRow(game=game, name=file.stem) if path and id == STARTER else sets.find(game, id)
        row.watched, row.watched_digest = str(file) if path else None, None
        staged = await stage(row, await asyncio.to_thread(read_save, file)) if path else None
        if staged and row.id is None:
            row = await take_save(sets, staged) or row
        else:
            await sets.update(row)
            sets.last_saves.pop(id, None)
    return row.id or 0


class FileWatch:
    """Polls each watched file by name, and so follows an editor that saves by renaming another file."""

    def __init__(self, sets: Sets) -> None:
        self._sets = sets
        self._seen: dict[int, object] = {}
        self._handled: dict[int, object] = {}
        self._retry_at: dict[int, float] = {}

    async def keep_watching(self) -> None:
        """Poll the watched files until cancelled."""
        while True:
            await asyncio.sleep(EVERY_SECONDS)
            await self.look()

    async def look(self) -> None:
        """Check each watched file once, and take in any save that has finished."""
        for id, row in self._sets.all().items():
            if row.watched is None:
                self._handled.pop(id, None)
            elif time.monotonic() >= self._retry_at.get(id, 0):
                try:
                    await self._look_at(id, row, Path(row.watched))
                except Exception as error:
                    failure = Finding("error", problem("not_saved", cause=type(error).__name__).message)
                    _hold(self._sets, row, LastSave([failure], "", "errors"))
                    self._handled[id] = self._seen.get(id)
                    _log.exception("%s could not be taken in.", row.watched)

    async def _look_at(self, id: int, row: CardSetRow, path: Path) -> None:
        stamp = (path, await asyncio.to_thread(stamp_of, path))
        settled, self._seen[id] = self._seen.get(id) == stamp, stamp
        forgotten = row.watched_digest is None and id not in self._sets.last_saves  # its path was set again
        if not settled or (self._handled.get(id) == stamp and not forgotten):
            return  # it is still being written, or has not changed
        save = None
        try:
            save = await asyncio.to_thread(read_save, path)
            async with self._sets.lock:
                await self._take(self._sets.find(row.game, id), path, save)
        except Refusal as refusal:
            errors = [Finding("error", p.message, row=p.row, column=p.column) for p in refusal.problems]
            _hold(self._sets, row, LastSave(errors, save.fingerprint if save else "", "errors"))
            if isinstance(refusal, Unavailable):  # the disk is full, say
                self._retry_at[id] = time.monotonic() + _RETRY_SECONDS
            if save is None or isinstance(refusal, Unavailable):  # a file may be locked or away for a while
                self._handled[id] = None
                return
        self._handled[id] = stamp

    async def _take(self, target: CardSetRow, path: Path, save: Save) -> None:
        id = target.id or 0
        # Release 0.1.0 stored the digest alone, which counts until the first save after a start.
        known = [save.fingerprint]
        if id not in self._handled:
            known += save.fingerprint.split()[:1]
        if target.watched == str(path) and target.watched_digest not in known:
            await take_save(self._sets, await stage(target, save))
        elif id in self._sets.last_saves and self._sets.last_saves[id].held_for:
            del self._sets.last_saves[id]  # the file is back as it was last taken in


def stamp_of(path: Path) -> tuple[int, ...]:
    """Return what changes at each save of a file, or nothing if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_mtime_ns, status.st_size, status.st_ino
