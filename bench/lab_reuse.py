"""The lab beside the last release, on one NEGICA card: `python -m bench.lab_reuse [games]`.

Each figure is of a real command on every core, start-up included. The last release did not check its bots,
and the browser does so after it has answered. So a target is judged on the time to the answer, and the time
with the check is given beside it. It exits with 1 if a target is missed, or if the figures are not those of
playing every game.
"""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bench.last_release import ROOT, checkout

CARD, COLUMN = "Poster Artist", "sabotage"
GAMES, IMPACT_SHARE = 600, 6
TARGETS = {"compare, cold": 2, "compare, A played before": 4, "impact": 2}


def changed_sheet(folder: Path, file: Path, by: int) -> Path:
    """Write a release's own starter set, with one number raised."""
    [source] = folder.glob("rules/**/negica/cards.csv")
    with source.open(encoding="utf-8-sig", newline="") as lines:
        rows = list(csv.DictReader(lines))
    [row] = (each for each in rows if each["name"] == CARD)
    row[COLUMN] = str(int(row[COLUMN]) + by)
    with file.open("w", encoding="utf-8", newline="") as lines:
        writer = csv.DictWriter(lines, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
    return file


class Run(NamedTuple):
    """What a command took by the clock and of the CPU, its workers included, and the figures that it gave."""

    seconds: float
    cpu: float
    figures: object


def timed(folder: Path, cache: Path, *arguments: object) -> Run:
    """Run a command of the Tefuda in a folder."""
    command = [sys.executable, "-m", "app.cli", *map(str, arguments), "--json"]
    environment = {**os.environ, "PYTHONPATH": str(folder), "TEFUDA_CACHE": str(cache)}
    started, before = time.perf_counter(), os.times()
    output = subprocess.check_output(command, cwd=folder, env=environment)
    seconds, after = time.perf_counter() - started, os.times()
    cpu = after.children_user + after.children_system - before.children_user - before.children_system
    return Run(seconds, cpu, json.loads(output, object_hook=lambda each: each | {"seconds": 0}))


def main(games: int) -> bool:
    compare = ("compare", "negica", "--all-decks", "--games", games, "--b-set")
    impact = ("impact", "negica", "--games", max(1, games // IMPACT_SHARE))
    with checkout() as release, TemporaryDirectory() as name:
        folder = Path(name)
        sheets = [changed_sheet(ROOT, folder / f"{by}.csv", by) for by in (1, 2)]
        timed(release, folder, "sim", "negica", "--games", 1)  # a new checkout has compiled nothing yet
        old_compare = timed(release, folder, *compare, changed_sheet(release, folder / "old.csv", 1))
        old_impact = timed(release, folder, *impact)
        # Run again, a command knows its games and has only its bots to check.
        cold, warm, new_impact = (
            (timed(ROOT, folder / cache, *call, "--check=0"), timed(ROOT, folder / cache, *call))
            for cache, call in (("a", (*compare, sheets[0])), ("a", (*compare, sheets[1])), ("b", impact))
        )
        every_game = timed(ROOT, folder / "unused", *compare, sheets[1], "--check=0", "--fresh")
    met, is_same = [], warm[0].figures == every_game.figures
    for (what, target), old, (new, check) in zip(
        TARGETS.items(), (old_compare, old_compare, old_impact), (cold, warm, new_impact), strict=True
    ):
        ratio, checked = old.seconds / new.seconds, new.seconds + check.seconds
        print(f"{what}: {new.seconds:.1f} s against {old.seconds:.1f} s, {ratio:.2f}× (target {target}×)")
        print(f"  CPU: {new.cpu:.1f} s against {old.cpu:.1f} s, {old.cpu / max(new.cpu, 0.01):.2f}×")
        print(f"  with the check of the bots: at most {checked:.1f} s, {old.seconds / checked:.2f}×")
        met.append(ratio >= target)
    print(f"compare, playing every game: {every_game.seconds:.1f} s, CPU {every_game.cpu:.1f} s")
    print("The figures are", "those of playing every game." if is_same else "NOT the same.")
    return all(met) and is_same


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else GAMES))
