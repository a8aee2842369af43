"""Whether a move gets slower: late in a match, on a full database, and while bots keep the cores busy."""

import asyncio
import sqlite3
from contextlib import closing
from random import Random
from statistics import median

from app.store.database import FILE
from bench.live import fresh_server, play, quantile, seat_pairs
from bench.players import Pair
from tests.serving import HOST_KEY, Server

_EARLY, _LATE, _TIMED = 100, 1_000, 100
_STORED_STEPS = 50
# Nobody wins and no deck runs out, and cards leave the table as fast as they come.
_ENDLESS = {
    "options": {"win_levels": 99},
    "rules": [
        "at the start of your turn: return all cards in your infirmary to the deck",
        "at the start of your turn: return all cards in your cleared zone to the deck",
        "at the start of your turn: if there are 12 or more friendly cards, "
        "return all friendly cards to the deck",
    ],
}


async def _advanced(server: Server, moves: int) -> Pair:
    pair = Pair(server, 1, **_ENDLESS)
    await pair.deal()
    first = pair.room.code
    for _ in range(moves):
        await pair.move()
    assert pair.room.code == first, "the match ended too soon"
    return pair


def store_matches(server: Server, count: int) -> None:
    """Copies of one short match: its room, its seats and its steps."""
    room = server.deal()
    room.play(Random(1), lambda view: view["step"] >= _STORED_STEPS)
    room.act(0, "end", "concede")
    server.http.get("/replays")
    with closing(sqlite3.connect(server.data / FILE)) as database, database:
        for table, key in (("room", "code"), ("seat", "room"), ("step", "room"), ("shelf", "room")):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join("hex(n * 7919 % 100003) || 'N'" if each == key else each for each in columns)
            database.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?) "
                f"INSERT INTO {table} SELECT {values} FROM copies, {table} WHERE {key} = ?",
                [count - 1, room.code],
            )


def early_late_and_stocked() -> tuple[float, float, float]:
    """Medians of 100 moves: around the 100th, the 1,000th, and the 100th on a full database."""

    async def timed(empty: Server, full: Server) -> tuple[float, float, float]:
        starts = ((empty, _EARLY), (empty, _LATE), (full, _EARLY))
        pairs = [await _advanced(server, middle - _TIMED // 2) for server, middle in starts]
        times = [[await pair.move() for pair in pairs] for _ in range(_TIMED)]  # in turn, to share any noise
        await asyncio.gather(*(pair.leave() for pair in pairs))
        early, late, stocked = map(median, zip(*times, strict=True))
        return early, late, stocked

    with fresh_server() as empty, fresh_server() as full:
        store_matches(full, 10_000)
        return asyncio.run(timed(empty, full))


def quiet_and_busy(seconds: int) -> tuple[float, float]:
    """The p99 of 20 rooms at a move a second, alone and then beside the lab and ten `search` bots."""

    async def timed(server: Server) -> tuple[float, float]:
        pairs = await seat_pairs(server, 20)
        quiet = await play(pairs, seconds, flat=False)
        server.http.get(f"/host?key={HOST_KEY}")
        server.http.post(
            "/lab/new/negica/matchups", data={"games": 1_000_000}, follow_redirects=True
        ).raise_for_status()
        bots = [server.deal("cyberpunk", [{"bot": "search"}] * 2, seed) for seed in range(10)]
        await asyncio.sleep(3)
        before = sum(room.view()["step"] for room in bots)
        busy = await play(pairs, seconds, flat=False)
        assert sum(room.view()["step"] for room in bots) > before, "the bots did not think"
        await asyncio.gather(*(pair.leave() for pair in pairs))
        return quantile(quiet, 0.99), quantile(busy, 0.99)

    with fresh_server() as server:
        return asyncio.run(timed(server))
