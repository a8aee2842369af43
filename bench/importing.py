"""How importing grows with a set: `python -m bench.importing`. It exits with 1 over the budget."""

import asyncio
import gc
import sys
import tempfile
import time
import tracemalloc
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

from app.store.card_sets import CardSetRow
from app.store.database import Database
from app.workshop.exports import FORMATS
from app.workshop.importing import import_file, preview
from app.workshop.readers.files import read_grids
from app.workshop.sets import Sets
from rules.catalog import find_game

GAME, SIZES, BUDGET = "negica", (1_000, 10_000), 12


def sheet_of(size: int, format: str) -> bytes:
    """The starter set over and over, under new names. Each effect is made different, so no cache helps."""
    ruleset, rows = find_game(GAME), []
    for number, row in enumerate(islice(cycle(ruleset.starter_set.rows), size)):
        effect = row["effect"] and f"while there are {number} or less cards in your deck, {row['effect']}"
        rows.append({**row, "id": "", "name": f"{row['name']} {number}", "name_ja": "", "effect": effect})
    return FORMATS[format](ruleset, rows)


async def take(sets: Sets, data: bytes) -> None:
    target = CardSetRow(game=GAME, name="bench")
    await import_file(sets, target, await preview(sets, target, read_grids(data)), "")


def measure(data: bytes, traced: bool) -> float:
    """CPU seconds from a file's bytes to a stored version, or if `traced` the peak heap in MB."""
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        sets = Sets(database)
        find_game(GAME).vocabulary._parse_once.cache_clear()  # type: ignore[attr-defined]
        gc.collect()
        if traced:
            tracemalloc.start()
        start = time.process_time()
        asyncio.run(take(sets, data))
        seconds, peak = time.process_time() - start, tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    return peak / 1e6 if traced else seconds


def main() -> int:
    gc.freeze()  # as the server does
    ratios = []
    for format, traced, unit in (("csv", False, "s"), ("xlsx", False, "s"), ("xlsx", True, "MB")):
        small, large = (measure(sheet_of(size, format), traced) for size in SIZES)
        ratios.append(large / small)
        print(f"{format}, {SIZES} cards: {small:.2f} and {large:.2f} {unit}, {ratios[-1]:.1f}×")
    return max(ratios) > BUDGET


if __name__ == "__main__":
    sys.exit(main())
