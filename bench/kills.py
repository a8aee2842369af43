"""SIGKILL at random moments, and a count of what survived. It raises at the first thing lost.

    python -m bench.kills [KILLS [ROOMS [OTHERS]]]

KILLS fall on play, and OTHERS on each of imports, backups, restores and migrations.
"""

import asyncio
import gzip
import itertools
import json
import secrets
import shutil
import sys
import tempfile
import threading
import time
import zlib
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from html import unescape
from pathlib import Path
from random import Random
from typing import Any

import httpx2
import msgspec
from websockets.asyncio.client import connect
from websockets.exceptions import WebSocketException

from app.store.backup import back_up, restore
from app.store.database import FILE, Database, open_to_read, revision_of
from bench.players import Page
from rules.kernel.match.record import Step
from tests.app.replays.matches import conceded, file_of
from tests.app.workshop.test_sets import SHEET, Designer
from tests.forking import Fork
from tests.serving import ROOT, ApiRoom, ForkedServer, Server

_IMPORT_SECONDS = 0.4


def query(folder: Path, sql: str, *values: object) -> list[Any]:
    with open_to_read(folder / FILE) as connection:
        return connection.execute(sql, values).fetchall()


def check_clean(folder: Path) -> None:
    assert query(folder, "PRAGMA integrity_check") == [("ok",)]
    assert query(folder, "PRAGMA foreign_key_check") == []


def rows_in(folder: Path) -> dict[str, int]:
    tables = query(folder, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: query(folder, f"SELECT count(*) FROM [{name}]")[0][0] for (name,) in tables}


def stored_steps(folder: Path, code: str, since: int = 0) -> list[Step]:
    stored = query(
        folder, "SELECT data FROM step WHERE room = ? AND number >= ? ORDER BY number", code, since
    )
    return [msgspec.msgpack.decode(zlib.decompress(data), type=Step) for (data,) in stored]


class Table:
    """Two players, who note each answer that they send and the highest step that either has been shown."""

    def __init__(self, room: ApiRoom, rng: Random) -> None:
        self.room, self._rng = room, rng
        self.sent: dict[int, tuple[int, str]] = {}
        self.shown = self.checked = 0
        self.pages: list[Page] = []
        self.ended = False

    async def sit_down(self) -> None:
        address = f"ws://127.0.0.1:{self.room.server.port}/r/{self.room.code}/ws?seat="
        self.pages = [Page(await connect(address + token, proxy=None)) for token in self.room.tokens]
        for page in self.pages:
            await page.past(-1)
            assert page.step >= self.shown, f"{self.room.code} went back from {self.shown} to {page.step}"
        # As a client does that never heard back: it must count once, whether or not the first arrived.
        if self.sent:
            await self._send(max(self.sent))
            for page in self.pages:
                await page.past(max(self.sent))

    async def _send(self, step: int) -> None:
        seat, option = self.sent[step]
        await self.pages[seat].socket.send(json.dumps({"step": step, "option": option}))

    async def play(self) -> None:
        with suppress(WebSocketException, OSError):
            while any(choices := [page.options() for page in self.pages]):
                seat = 0 if choices[0] else 1
                step = self.pages[seat].step
                self.sent[step] = seat, unescape(self._rng.choice(choices[seat]))
                await self._send(step)
                for page in self.pages:
                    await page.past(step)
            self.ended = True
        for page in self.pages:
            with suppress(ConnectionError):
                await page.past(sys.maxsize)  # until the socket is gone
        self.shown = max(page.step for page in self.pages)

    def check(self, tally: Counter[str]) -> None:
        """Each stored answer is one that was sent, at the step that it was sent for."""
        steps = stored_steps(self.room.server.data, self.room.code, self.checked)
        assert [step.number for step in steps] == list(range(self.checked, self.checked + len(steps)))
        assert steps[-1].number >= self.shown, f"{self.room.code} lost step {self.shown}"
        for before, step in itertools.pairwise(steps):
            if before.number not in self.sent:
                assert step.input.auto, f"{self.room.code} has a move at {step.number} that nobody made"
                continue
            seat, id = self.sent[before.number]
            [option] = [each for each in before.changes.moment.question.options if each.id == id]
            made = step.input.seat, step.input.verb, list(step.input.cards), step.input.value
            assert made == (seat, option.verb, option.cards, option.value)
            tally["confirmed moves found" if step.number <= self.shown else "stored but not yet shown"] += 1
        self.checked = steps[-1].number


def _restart(server: Server) -> None:
    assert "Traceback" not in server.output, server.output
    server.http.close()
    server.start()
    check_clean(server.data)


def kill_in_play(server: Server, kills: int, rooms: int, rng: Random) -> Counter[str]:
    async def play_until_killed() -> None:
        await asyncio.gather(*(table.sit_down() for table in tables))
        playing = asyncio.gather(*(table.play() for table in tables))
        # By moves and not by the clock, so that a slow machine is killed in the thick of it too.
        enough = sum(len(table.sent) for table in tables) + rng.randint(1, 4 * rooms)
        while sum(len(table.sent) for table in tables) < enough and not all(each.ended for each in tables):
            await asyncio.sleep(0.005)
        await asyncio.sleep(rng.uniform(0, 0.02))
        server.process.kill()
        await playing

    tally: Counter[str] = Counter()
    tables: list[Table] = []
    for _ in range(kills):
        tables = [table for table in tables if not table.ended]
        tables += [Table(server.deal(seed=rng.randrange(10**9)), rng) for _ in range(rooms - len(tables))]
        asyncio.run(asyncio.wait_for(play_until_killed(), 120))
        server.kill()
        _restart(server)
        tally["kills"] += 1
        for table in tables:
            table.check(tally)
    return tally


def kill_in_imports(server: Server, kills: int, rng: Random) -> Counter[str]:
    """Replay files and sheets are imported at once, without a pause. Each is there whole or not at all."""
    file, designer = file_of(conceded(server)), Designer(server)
    designer.import_file(SHEET.format(0))
    codes, versions = set(), [0]

    def import_replay() -> None:
        file["billing"]["notes"] = secrets.token_hex(8)  # or it would be a match that is there already
        codes.add(server.http.post("/api/replays", json=file).json()["code"])

    def import_sheet() -> None:
        assert designer.import_file(SHEET.format(versions[-1] + 1)).status_code == 200
        versions.append(versions[-1] + 1)

    def again_and_again(work: Callable[[], None], begun: threading.Event) -> None:
        with suppress(httpx2.TransportError):
            while True:
                work()
                begun.set()

    async def import_until_killed() -> None:
        begun = {work: threading.Event() for work in (import_replay, import_sheet)}

        def kill() -> None:
            assert all(each.wait(60) for each in begun.values())
            time.sleep(rng.uniform(0, _IMPORT_SECONDS))

        importing = asyncio.gather(*(asyncio.to_thread(again_and_again, *each) for each in begun.items()))
        try:
            await asyncio.to_thread(kill)
        finally:
            server.kill()
            await importing

    for _ in range(kills):
        asyncio.run(import_until_killed())
        _restart(server)
        sql = """SELECT code, (SELECT count(*) FROM step WHERE room = code), code IN (SELECT room FROM shelf)
                 FROM room WHERE marks LIKE '%imported%'"""
        stored = query(server.data, sql)
        assert codes <= {code for code, *_ in stored}
        assert {tuple(rest) for _, *rest in stored} == {(len(file["steps"]), 1)}
        newest = designer.version() - 1
        assert newest - versions[-1] in (0, 1) and rows_in(server.data)["set_version"] == newest + 1
        assert f",{newest},2," in designer.exported() or f",2,{newest}," in designer.exported()
        versions.append(newest)
    return Counter({"kills": kills, "replays found": len(codes), "versions found": versions[-1]})


def _kill_in(
    kills: int, rng: Random, prepare: Callable[[], object], view_room: Callable[[], str], *work: Any
) -> Counter[str]:
    """Time the work once, then kill it at moments within that time. `look` checks, and says what is left."""
    prepare()
    fork, start = Fork(*work), time.perf_counter()
    assert fork.wait() == 0
    seconds, tally = time.perf_counter() - start, Counter[str]()
    while tally["kills"] < kills:
        prepare()
        fork = Fork(*work)
        time.sleep(rng.uniform(0, seconds))
        fork.kill()
        if fork.wait() == 0:
            seconds *= 0.9
            continue
        tally["kills"] += 1
        tally[view_room()] += 1
    return tally


def _start_and_stop(folder: Path) -> None:
    Database(folder).close()


def _afresh(folder: Path, database: bytes) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    (folder / FILE).write_bytes(database)


def kill_in_upkeep(data: Path, scratch: Path, kills: int, rng: Random) -> dict[str, Counter[str]]:
    """Backups of `data`, restores of them over an old folder, and that folder's migration."""
    file, folder = scratch / "backup.zip", scratch / "old"
    old = gzip.decompress((ROOT / "tests/fixtures/revision-0002.sqlite3.gz").read_bytes())
    _afresh(folder, old)
    old_revision = revision_of(folder / FILE)
    _start_and_stop(folder)
    old_rows, new_rows = rows_in(folder), rows_in(data)
    back_up(folder, file)
    old_file = file.read_bytes()

    def which_backup() -> str:
        if file.read_bytes() == old_file:
            return "old file intact"
        restore(file, folder)
        assert rows_in(folder) == new_rows
        return "new file whole"

    def which_data() -> str:
        upgraded = revision_of(folder / FILE) != old_revision
        _start_and_stop(folder)
        check_clean(folder)
        assert rows_in(folder) in (old_rows, new_rows)
        if rows_in(folder) == new_rows:
            assert [kept.read_bytes() for kept in folder.glob(f"before-restore-*/{FILE}")] == [old]
            return "restored, and old data kept"
        return "old data, upgraded" if upgraded else "old data intact"

    found = {
        "backup": _kill_in(kills, rng, lambda: file.write_bytes(old_file), which_backup, back_up, data, file)
    }
    back_up(data, file)
    for name, work in {"restore": (restore, file, folder), "migration": (_start_and_stop, folder)}.items():
        found[name] = _kill_in(kills, rng, lambda: _afresh(folder, old), which_data, *work)
    return found


def measure(scratch: Path, kills: int, rooms: int, others: int) -> dict[str, Counter[str]]:
    rng = Random(1)
    with ForkedServer(scratch / "data") as server:
        found = {
            "play": kill_in_play(server, kills, rooms, rng),
            "import": kill_in_imports(server, others, rng),
        }
    return found | kill_in_upkeep(server.data, scratch, others, rng)


if __name__ == "__main__":
    sizes = [*map(int, sys.argv[1:]), *(200, 20, 15)[len(sys.argv) - 1 :]]
    with tempfile.TemporaryDirectory() as folder:
        for name, tally in measure(Path(folder), *sizes).items():
            print(name, dict(tally))
