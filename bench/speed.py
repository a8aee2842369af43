"""Every speed target, beside its peers in the same run: `python -m bench.speed [PART...]`.

The parts are `rooms`, `live`, `wear`, `engine` and `lab`. The first two need Node.js, and install
boardgame.io under `bench/peers/` unless `NODE_PATH` leads to it; `engine` needs
`pip install rlcard setuptools`. It exits with 1 if a target is missed.
"""

import argparse
import json
import shutil
import subprocess
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from statistics import median
from typing import NamedTuple

from bench import engine, lab, live, wear
from bench.peers import engines

_BOARDGAME_IO = Path(__file__).parent / "peers" / "boardgameio"
Figures = dict[str, float]


class Row(NamedTuple):
    """One measure beside its yardstick. `most` or `least` is the target for their ratio, if it has one."""

    measure: str
    ours: float
    theirs: float
    most: float = float("inf")
    least: float = 0

    @property
    def met(self) -> bool:
        return self.least <= self.ours / self.theirs <= self.most

    def __str__(self) -> str:
        figures = f"{self.ours:>10,.1f} {self.theirs:>10,.1f} {self.ours / self.theirs:>6.2f}"
        if not self.least and self.most == float("inf"):
            return f"{self.measure:<58}{figures}  none"
        target = f"at least {self.least:g}" if self.least else f"at most {self.most:g}"
        return f"{self.measure:<58}{figures}  {target:<14}{'met' if self.met else 'MISSED'}"


def medians(repeats: int, **measures: Callable[[], Figures]) -> dict[str, Figures]:
    """They take turns, so that a slow spell of the machine falls on all alike."""
    runs = [{name: measure() for name, measure in measures.items()} for _ in range(repeats)]
    return {name: {key: median(run[name][key] for run in runs) for key in runs[0][name]} for name in measures}


def boardgame_io(rooms: int, seconds: int, store: str, *flags: str) -> Figures:
    node, npm = shutil.which("node"), shutil.which("npm")
    if node is None or npm is None:
        sys.exit("boardgame.io needs Node.js 20 or newer.")
    find = [node, "-e", "require.resolve('boardgame.io/server')"]
    if subprocess.run(find, cwd=_BOARDGAME_IO, check=False, capture_output=True).returncode:
        subprocess.run(
            [npm, "install", "--no-package-lock"], cwd=_BOARDGAME_IO, check=True, stdout=sys.stderr
        )
    call = [node, "load.js", f"--rooms={rooms}", f"--seconds={seconds}", f"--store={store}", *flags]
    report = json.loads(subprocess.run(call, cwd=_BOARDGAME_IO, check=True, stdout=subprocess.PIPE).stdout)
    return {key: report[key] for key in ("moves_per_s", "p50_ms", "p99_ms", "server_rss_mb")}


def rooms_rows(repeats: int, seconds: int) -> Iterator[Row]:
    """Measure a move to the other seat on a busy LAN."""
    ours, file = medians(
        repeats,
        ours=lambda: live.measure(20, seconds, flat=False),
        file=lambda: boardgame_io(20, seconds, "file"),
    ).values()
    yield Row("20 rooms, p50 ms; boardgame.io FlatFile", ours["p50_ms"], file["p50_ms"], most=2)


def live_rows(repeats: int, seconds: int) -> Iterator[Row]:
    """Measure a crowded server. These rows have no target, since a LAN has only a few tables."""
    ours, file, memory = medians(
        repeats,
        ours=lambda: live.measure(200, seconds, flat=False),
        file=lambda: boardgame_io(200, seconds, "file"),
        memory=lambda: boardgame_io(200, seconds, "memory"),
    ).values()
    yield Row("200 rooms, p50 ms; boardgame.io FlatFile", ours["p50_ms"], file["p50_ms"])
    yield Row("200 rooms, p99 ms; boardgame.io FlatFile", ours["p99_ms"], file["p99_ms"])
    yield Row("200 rooms, p50 ms; boardgame.io in memory", ours["p50_ms"], memory["p50_ms"])
    yield Row("200 rooms, MB; boardgame.io in memory", ours["server_rss_mb"], memory["server_rss_mb"])
    ours, file = medians(
        repeats,
        ours=lambda: live.measure(50, seconds, flat=True),
        file=lambda: boardgame_io(50, seconds, "file", "--flat"),
    ).values()
    yield Row("50 rooms, moves a second; boardgame.io FlatFile", ours["moves_per_s"], file["moves_per_s"])


def wear_rows(_: int, seconds: int) -> Iterator[Row]:
    early, late, stocked = wear.early_late_and_stocked()
    yield Row("the 1,000th move, ms; an early one", late, early, most=1.5)
    yield Row("a move with 10,000 matches stored, ms; with none", stocked, early, most=1.5)
    quiet, busy = wear.quiet_and_busy(2 * seconds)
    yield Row("p99 ms beside the lab and ten bots; quiet", busy, quiet, most=5)


def engine_rows(repeats: int, seconds: int) -> Iterator[Row]:
    def ours(game: str) -> Callable[[], Figures]:
        return lambda: {
            "speed": engine.decisions_per_second(game, seconds / 4),
            "copy": engine.sample_microseconds(game, seconds / 20),
        }

    def rlcard() -> Figures:
        return {
            "speed": engines.rlcard_step("gin-rummy", seconds / 4)["decisions_per_s"],
            "copy": engines.rlcard_bare("uno", seconds / 5)["clone_us"],
        }

    found = medians(repeats, peer=rlcard, **{game: ours(game) for game in engine.GAMES})
    peer = found.pop("peer")
    for game, each in found.items():
        yield Row(f"{game}, decisions a second; RLCard gin rummy", each["speed"], peer["speed"], least=1)
    third = sorted(each["speed"] for each in found.values())[-3]
    yield Row("the third fastest game; RLCard gin rummy", third, peer["speed"], least=2)
    for game, each in found.items():
        yield Row(f"{game}, a sample in µs; RLCard's copy of uno", each["copy"], peer["copy"], most=0.5)


def lab_rows(*_: int) -> Iterator[Row]:
    one, two = (lab.TIMED_GAMES / lab.measure(lab.TIMED_GAMES, jobs).seconds for jobs in (1, 2))
    yield Row("the lab, games a second on 2 cores; on 1", two, one, least=lab.SPEED_UP_BUDGET)


def main() -> bool:
    parts = {
        "rooms": rooms_rows,
        "live": live_rows,
        "wear": wear_rows,
        "engine": engine_rows,
        "lab": lab_rows,
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("part", nargs="*", default=list(parts), help=", ".join(parts))
    parser.add_argument("--repeats", type=int, default=3)
    parser.add_argument("--seconds", type=int, default=10)
    given, met = parser.parse_args(), True
    if unknown := set(given.part) - parts.keys():
        parser.error(f"no such part: {', '.join(unknown)}")
    print(f"{'measure; yardstick':<58}{'ours':>10} {'theirs':>10} {'ratio':>6}  target")
    for part in given.part:
        for row in parts[part](given.repeats, given.seconds):
            print(row, flush=True)
            met &= row.met
    return met


if __name__ == "__main__":
    sys.exit(not main())
