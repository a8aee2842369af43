"""How many tables from bots' games fit a phone: `python -m bench.fit`. It needs Chromium, as the tests do.

A table fits if the page does not scroll, and the cards in play, the standings, the question and the hand are
all in sight. Apart from that, it counts the tables with text under 10 px or a target under 32 px.
"""

import argparse
import tempfile
from collections import Counter
from pathlib import Path

from playwright.sync_api import sync_playwright

from rules.catalog import find_game
from tests.browser.player import PHONE, Player, launch
from tests.browser.tables import LANDSCAPE, LINE_UPS, SMALL_PHONE, bots_tables, room_for
from tests.serving import Server

SIZES = {"phone": PHONE, "small": SMALL_PHONE, "landscape": LANDSCAPE}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--line-up", action="append", choices=LINE_UPS)
    parser.add_argument("--size", action="append", choices=SIZES)
    parser.add_argument("--tables", type=int, default=100, help="of each line-up, half in each language")
    parser.add_argument("--why", action="store_true", help="print a fault of each table that has one")
    given = parser.parse_args()
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data) / "d") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        for name in given.line_up or LINE_UPS:
            counts = _measure(server, browser, name, given)
            for size in given.size or SIZES:
                fit, text, targets = (counts[size, kind] for kind in ("fit", "text", "targets"))
                fitting = f"{given.tables - fit} of {given.tables} fit"
                print(f"{name:<14} {size:<10} {fitting}; small text {text}, small targets {targets}")


def _measure(server, browser, name: str, given: argparse.Namespace) -> Counter:
    game, options = LINE_UPS[name]
    counts: Counter = Counter()
    for seed, language in ((0, "en"), (1_000, "ja")):
        tables, wanted = [], (given.tables + (language == "en")) // 2
        while len(tables) < wanted:
            seed += 1
            tables += bots_tables(find_game(game), seed, language, options)
        page = Player(browser, room_for(server, game), language=language, touch=True).connected().page
        for size in given.size or SIZES:
            page.set_viewport_size(dict(zip(("width", "height"), SIZES[size], strict=True)))
            for table in tables[:wanted]:
                for kind, faults in table.faults(page).items():
                    counts[size, kind] += bool(faults)
                    if faults and given.why:
                        print(f"  {size} {language} {kind}: {faults[0]}")
        page.context.close()
    return counts


if __name__ == "__main__":
    main()
