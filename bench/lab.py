"""How the lab grows with the games and with the cores: `python -m bench.lab [memory] [cores]`.

Each figure is of a real `tefuda matchups`, start-up included. It exits with 1 over the budget.
"""

import json
import subprocess
import sys
import time
from contextlib import suppress
from typing import NamedTuple

import psutil

GAME = "amaterasu"
SIZES, MEMORY_BUDGET = (500, 5_000), 1.1
TIMED_GAMES, SPEED_UP_BUDGET = 3_000, 1.7


class Measured(NamedTuple):
    """`megabytes` is the peak resident memory of the command and its workers together."""

    report: dict[str, object]
    seconds: float
    megabytes: float


def measure(games: int, jobs: int) -> Measured:
    call = [sys.executable, "-m", "app.cli", "matchups", GAME, f"--games={games}", f"--jobs={jobs}", "--json"]
    call += ["--fresh", "--check=0"]
    started, peak = time.perf_counter(), 0
    with subprocess.Popen(call, stdout=subprocess.PIPE) as process:
        parent = psutil.Process(process.pid)
        while True:
            with suppress(psutil.NoSuchProcess):
                peak = max(peak, sum(each.memory_info().rss for each in [parent, *parent.children()]))
            with suppress(subprocess.TimeoutExpired):
                output, _ = process.communicate(timeout=0.2)
                break
    return Measured(json.loads(output) | {"seconds": 0}, time.perf_counter() - started, peak / 1e6)


def memory() -> bool:
    small, large = (measure(games, 2).megabytes for games in SIZES)
    print(f"{GAME}, {SIZES} games on 2 workers: {small:.1f} and {large:.1f} MB, {large / small:.2f}×")
    return large / small <= MEMORY_BUDGET


def cores() -> bool:
    one, two = (measure(TIMED_GAMES, jobs) for jobs in (1, 2))
    same, ratio = one.report == two.report, one.seconds / two.seconds
    print(
        f"{GAME}, {TIMED_GAMES} games: {one.seconds:.1f} s on 1 core, {two.seconds:.1f} s on 2, {ratio:.2f}×"
    )
    print("The reports are identical." if same else "The reports differ.")
    return same and ratio >= SPEED_UP_BUDGET


if __name__ == "__main__":
    benches = {"memory": memory, "cores": cores}
    sys.exit(False in [benches[name]() for name in sys.argv[1:] or benches])
