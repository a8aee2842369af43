"""The lab beside the last release, on one NEGICA card: `python -m bench.lab_reuse [games]`.

Each figure is of a real command on every core, start-up included. The last release did not check its bots,
and the browser does so after it has answered, so that check is timed apart. It exits with 1 if a target is
missed, or if the figures are not those of playing every game.
"""

import csv
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.last_release import ROOT, checkout

CARD, COLUMN = "Poster Artist", "sabotage"
GAMES, IMPACT_SHARE = 600, 15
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


def timed(folder: Path, cache: Path, *arguments: object) -> tuple[float, object]:
    """Return how long a command took, and its figures."""
    command = [sys.executable, "-m", "app.cli", *map(str, arguments), "--json"]
    environment = {**os.environ, "PYTHONPATH": str(folder), "TEFUDA_CACHE": str(cache)}
    started = time.perf_counter()
    output = subprocess.check_output(command, cwd=folder, env=environment)
    figures = json.loads(output, object_hook=lambda each: each | {"seconds": 0})
    return time.perf_counter() - started, figures


def main(games: int) -> bool:
    compare = ("compare", "negica", "--all-decks", "--games", games, "--b-set")
    impact = ("impact", "negica", "--games", max(1, games // IMPACT_SHARE))
    with checkout() as release, TemporaryDirectory() as name:
        folder = Path(name)
        sheets = [changed_sheet(ROOT, folder / f"{by}.csv", by) for by in (1, 2)]
        old_compare, _ = timed(release, folder, *compare, changed_sheet(release, folder / "old.csv", 1))
        old_impact, _ = timed(release, folder, *impact)
        cold, _ = timed(ROOT, folder / "compare", *compare, sheets[0], "--check=0")
        warm, reused = timed(ROOT, folder / "compare", *compare, sheets[1], "--check=0")
        check, _ = timed(ROOT, folder / "compare", *compare, sheets[1])
        new_impact, _ = timed(ROOT, folder / "impact", *impact, "--check=0")
        _, every_game = timed(ROOT, folder / "unused", *compare, sheets[1], "--check=0", "--fresh")
    met = []
    for (what, target), old, new in zip(
        TARGETS.items(), (old_compare, old_compare, old_impact), (cold, warm, new_impact), strict=True
    ):
        print(f"{what}: {new:.1f} s, against {old:.1f} s: {old / new:.2f}× (target {target}×)")
        met.append(old / new >= target)
    print(f"checking the bots afterwards: {check:.1f} s")
    print("The figures are", "those of playing every game." if reused == every_game else "NOT the same.")
    return all(met) and reused == every_game


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else GAMES))
