"""What a one-cell edit costs in a small set and a large one: `python -m bench.editing`.

It is the server's processor time for the editor's save and the page after it, and the bytes that the version
stores. It exits with 1 if the large set costs more than three times as much.
"""

import sqlite3
import sys
import tempfile
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path

import psutil

from app.store.database import FILE
from app.workshop.exports import as_csv
from rules.catalog import find_game
from tests.serving import HOST_KEY, Server

GAMES, SIZES, BUDGET, EDITS = ("negica", "amaterasu", "freeform"), (100, 5_000), 3, 20


def rows_of(game: str, size: int) -> list[dict[str, str]]:
    """The starter set, and then copies of it under new names."""
    starter = [
        {id: text for id, text in row.items() if id[0] != "_"} for row in find_game(game).starter_set.rows
    ]
    copies = (
        {**row, "id": f"copy-{number}", "name": f"{row['name']} {number}", "name_ja": ""}
        for number, row in enumerate(cycle(starter))
    )
    return [*starter, *islice(copies, size - len(starter))]


def import_set(server: Server, game: str, rows: list[dict[str, str]]) -> str:
    """Return the new set's address."""
    sheet = as_csv(find_game(game), rows)
    preview = server.http.post(f"/workshop/{game}/0/upload", files={"file": ("bench.csv", sheet)})
    imported = server.http.post(preview.headers["location"], data={"import": ""})
    assert imported.status_code == 303, imported.text
    return imported.headers["location"]


def stored_bytes(server: Server) -> int:
    with closing(sqlite3.connect(f"file:{server.data / FILE}?mode=ro", uri=True)) as database:
        return int(database.execute("SELECT sum(length(data)) FROM set_version").fetchone()[0])


def measure(server: Server, url: str, card: dict[str, str], column: str) -> tuple[float, float]:
    """Return the milliseconds and bytes of one edit."""

    def edit(number: int) -> None:
        card[column] = f"Edited {number}"
        saved = server.http.post(f"{url}/card", data={**card, "key": card["id"]}, follow_redirects=True)
        assert saved.history and saved.status_code == 200, saved.text

    process = psutil.Process(server.process.pid)
    edit(EDITS)  # templates are compiled at their first use
    size, start = stored_bytes(server), sum(process.cpu_times()[:2])
    for number in range(EDITS):
        edit(number)
    return (sum(process.cpu_times()[:2]) - start) * 1000 / EDITS, (stored_bytes(server) - size) / EDITS


def main() -> int:
    ratios = []
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder) / "data") as server:
        server.http.get(f"/host?key={HOST_KEY}")
        for game in sys.argv[1:] or GAMES:
            sheets = [rows_of(game, size) for size in SIZES]
            urls = [import_set(server, game, rows) for rows in sheets]
            for column in ("text", "name"):
                small, large = (
                    measure(server, url, rows[-1], column) for url, rows in zip(urls, sheets, strict=True)
                )
                ratios += [large[0] / small[0], large[1] / small[1]]
                print(
                    f"{game}, {column}, {SIZES} cards: {small[0]:.0f} and {large[0]:.0f} ms, "
                    f"{ratios[-2]:.1f}×; {small[1]:.0f} and {large[1]:.0f} bytes"
                )
    return max(ratios) > BUDGET


if __name__ == "__main__":
    sys.exit(main())
