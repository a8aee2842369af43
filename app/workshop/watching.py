"""Making a new version at each good save of a file."""

import asyncio
import logging
import os
from hashlib import sha256
from pathlib import Path

from msgspec.structs import replace

from app.store.card_sets import CardSetRow
from app.words import problem
from app.workshop.files import read_file, read_grids
from app.workshop.importing import Preview, preview, take_in
from app.workshop.sets import Sets
from app.workshop.sheets import Finding
from app.workshop.stock import STARTER
from app.workshop.versions import filled
from rules.kernel.design import DESIGN
from rules.kernel.errors import Problem, Refusal
from rules.kernel.faces import plain

_EVERY_SECONDS = 0.5

_log = logging.getLogger(__name__)


async def take_save(sets: Sets, target: CardSetRow, data: bytes) -> CardSetRow:
    """Call it with the lock held. Raises `Refusal` with what is wrong, and then nothing has changed."""
    digest = sha256(data).hexdigest()
    if digest == target.watched_digest:
        return target
    found = await preview(sets, target, await asyncio.to_thread(read_grids, data))
    if errors := found.reading.errors:
        raise Refusal(*(Problem(each.message, row=each.row, column=each.column) for each in errors))
    if doubts := _likely_slips(found):
        raise Refusal(*doubts)
    target.watched_digest = digest
    saved = await take_in(sets, target, found, "", overwrite=False)
    sets.watch_findings[saved.id or 0] = found.reading.findings
    return saved


def _likely_slips(found: Preview) -> list[Problem]:
    """A watched save has no preview, so one that seems to lose a card or a column by mistake waits."""
    gone = {plain(each.name) for each in found.changes if each.after is None}
    slips = [
        replace(problem("only_its_name", name=each.typed), row=each.row)
        for each in found.reading.findings
        if plain(each.typed) in gone
    ]
    kept = {id for row in found.rows for id in row}
    before = {id for each in found.changes if each.before and each.after for id in filled(each.before)}
    before.discard(DESIGN)
    added = {id for each in found.changes if each.before and each.after for id in each.columns} - before
    return slips + [problem("column_gone", column=id) for id in sorted(before - kept) if added]


async def watch_from_start(sets: Sets, game: str, path: Path) -> None:
    """For `--watch`. The first time, the file must be good, since it makes the set."""
    watched = str(path.resolve())
    if not any(row.watched == watched for row in sets.all(game).values()):
        async with sets.lock:
            await take_save(sets, CardSetRow(game=game, name=path.stem, watched=watched), read_file(path))


async def watch(sets: Sets, game: str, id: int, path: str) -> int:
    """Return the set's id. For the starter set, the file makes a set of its own. With no path, stop."""
    file = Path(os.path.expanduser(path)).resolve()  # noqa: PTH111 (Path raises for an unknown user)
    data = await asyncio.to_thread(read_file, file) if path else b""
    async with sets.lock:
        row = CardSetRow(game=game, name=file.stem) if path and id == STARTER else sets.find(game, id)
        row.watched, row.watched_digest = str(file) if path else None, None
        if row.id is None:
            row = await take_save(sets, row, data)
        else:
            await sets.update(row)
    sets.watch_findings.pop(id, None)
    return row.id or 0


class FileWatch:
    """It polls by name, and so follows an editor that saves by writing another file and renaming it."""

    def __init__(self, sets: Sets) -> None:
        self._sets = sets
        self._seen: dict[tuple[int, str], object] = {}
        self._taken: dict[tuple[int, str], object] = {}

    async def keep_watching(self) -> None:
        while True:
            await asyncio.sleep(_EVERY_SECONDS)
            try:
                await self.look()
            except Exception:
                _log.exception("A watched file could not be taken in.")

    async def look(self) -> None:
        for id, row in self._sets.all().items():
            if row.watched is not None:
                await self._look_at(id, row.game, row.watched)

    async def _look_at(self, id: int, game: str, path: str) -> None:
        stamp = await asyncio.to_thread(_stamp, Path(path))
        settled, self._seen[id, path] = self._seen.get((id, path)) == stamp, stamp
        if not settled or self._taken.get((id, path)) == stamp:
            return  # it is still being written, or has not changed
        try:
            data = await asyncio.to_thread(read_file, Path(path))  # while it is locked or away, try again
            self._taken[id, path] = stamp
            async with self._sets.lock:
                await take_save(self._sets, self._sets.find(game, id), data)
        except Refusal as refusal:
            findings = [
                Finding("error", each.message, row=each.row, column=each.column) for each in refusal.problems
            ]
            if findings != self._sets.watch_findings.get(id):
                _log.warning("%s was not taken in:\n%s", path, Refusal(*refusal.problems[:20]))
            self._sets.watch_findings[id] = findings
        else:
            if any(each.level == "error" for each in self._sets.watch_findings.get(id, ())):
                del self._sets.watch_findings[id]  # the file is back as it was last taken in


def _stamp(path: Path) -> object:
    try:
        status = path.stat()
    except OSError:
        return "away"
    return status.st_mtime_ns, status.st_size, status.st_ino
