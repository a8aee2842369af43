"""How fast replays and the library are served: `python -m bench.replays`. It exits with 1 over a budget."""

import sqlite3
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from random import Random
from statistics import median, quantiles

import msgspec

from app.store.database import FILE
from rules.catalog import find_game
from rules.kernel.flow.inputs import Stop
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup
from tests.serving import Server

GAME, STEPS, SAMPLES = "cyberpunk", 2_000, 60


def milliseconds(request: Callable[..., object], *args: object, **fields: object) -> float:
    start = time.perf_counter()
    response = request(*args, **fields)
    taken = 1000 * (time.perf_counter() - start)
    response.raise_for_status()
    return taken


def long_match() -> bytes:
    """The file of the first random game that lasts `STEPS` steps, stopped there."""
    ruleset = find_game(GAME)
    players = tuple(Player(f"P{seat}", ruleset.deck(ruleset.deck_ids[seat])) for seat in (0, 1))
    terms = MatchConfig(ruleset, ruleset.starter_set, Setup(players))

    def play(seed: int, record: bool) -> Match:
        match, rng = Match.start(terms, seed.to_bytes(16), record=record, restorable=False), Random(seed)
        while match.result is None and match.step < STEPS - 1:
            match.answer(rng.choice(match.options))
        return match

    match = play(next(seed for seed in range(500) if play(seed, False).result is None), True)
    match.submit(Stop(None, "long enough"))
    return msgspec.json.encode(match.record())


def steps_against_moves(server: Server) -> bool:
    """Moves and steps take turns, so that a busy machine slows both alike."""
    code = server.http.post("/api/replays", content=long_match()).raise_for_status().json()["code"]
    room, rng = server.deal(GAME), Random(1)
    room.play(rng, lambda view: view["turn"] >= 6)
    server.http.get(room.link(0))
    address = f"/r/{code}/replay?step="
    cold = milliseconds(server.http.get, f"{address}{STEPS}")
    answers, moves, steps = [], [], []
    for step in [STEPS, *rng.sample(range(STEPS), SAMPLES - 1)]:
        view = room.asked()
        answers.append(milliseconds(room.choose, view, rng.choice(view["question"]["options"])["id"]))
        moves.append(answers[-1] + milliseconds(server.http.get, f"/r/{room.code}/poll"))
        steps.append(min(milliseconds(server.http.get, f"{address}{step}") for _ in range(2)))
    move = median(moves)
    print(f"live move, committed and drawn  {move:7.1f} ms (by the API alone: {median(answers):.1f} ms)")
    for label, taken in (
        ("median", median(steps)),
        ("p95", quantiles(steps, n=20)[-1]),
        ("worst", max(steps)),
    ):
        print(f"replay step, {label:<19}{taken:7.1f} ms  {taken / move:.1f} x (budget 5)")
    print(f"first opening of the replay     {cold:7.1f} ms  {cold / move:.1f} x")
    return max(steps) <= 5 * move


def playable_set(server: Server, count: int) -> None:
    """Copy the library's rows of one played match, each copy with players of its own and a flag."""
    room = server.deal()
    room.play(Random(1), lambda view: view["turn"] >= 8)
    room.act(0, "end", "concede")
    server.http.get("/replays")
    with closing(sqlite3.connect(server.data / FILE)) as database, database:
        for table, key in (("room", "code"), ("shelf", "room"), ("facet", "room")):
            columns = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            changed = {
                key: "'N' || n",
                "ended": "datetime(ended, -n || ' minutes')",
                "term": "iif(term LIKE 'who/%', term || n, term)",
            }
            values = ", ".join(changed.get(column, column) for column in columns)
            database.execute(
                "WITH RECURSIVE copies(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM copies LIMIT ?) "
                f"INSERT INTO {table} SELECT {values} FROM copies, {table} WHERE {key} = ?",
                [count - 1, room.code],
            )
        database.execute(
            "INSERT INTO remark (room, at, kind, step, name, text, handled) "
            "SELECT room, ended, 'flag', 1, 'P', 'Look', 0 FROM shelf"
        )
        assert database.execute("SELECT count(*) FROM shelf").fetchone() == (count,)


def library_at_two_sizes(small: Server, large: Server) -> bool:
    playable_set(small, 100)
    playable_set(large, 10_000)
    pairs = [[milliseconds(each.http.get, "/replays") for each in (small, large)] for _ in range(SAMPLES)]
    few, many = map(median, zip(*pairs, strict=True))
    print(f"library, 100 matches            {few:7.1f} ms")
    print(f"library, 10,000 matches         {many:7.1f} ms  {many / few:.2f} x (budget 2)")
    return many <= 2 * few


if __name__ == "__main__":
    with (
        tempfile.TemporaryDirectory() as scratch,
        Server(Path(scratch, "small")) as small,
        Server(Path(scratch, "large")) as large,
    ):
        within_budget = [library_at_two_sizes(small, large), steps_against_moves(small)]
    sys.exit(0 if all(within_budget) else 1)
