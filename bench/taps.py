"""A phone's taps against a desktop's clicks in whole games: `python -m bench.taps`. It needs Chromium.

It exits with 1 if a game takes more than 1.5 times as many taps as clicks.
"""

import argparse
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.player import PHONE, Player, launch
from tests.browser.presses import play_as_bot
from tests.browser.tables import LINE_UPS
from tests.serving import Server

MOST_RATIO = 1.5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--line-up", action="append", choices=LINE_UPS)
    parser.add_argument("--seed", type=int, default=1)
    given, ratios = parser.parse_args(), []
    with (
        tempfile.TemporaryDirectory() as data,
        Server(Path(data) / "d") as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        desktop, phone = Player(browser, server.url), Player(browser, server.url, PHONE, touch=True)
        for name in given.line_up or LINE_UPS:
            clicked = play_as_bot(server, desktop, name, False, given.seed)
            tapped = play_as_bot(server, phone, name, True, given.seed)
            assert clicked.options == tapped.options
            ratios.append(tapped.presses / clicked.presses)
            turns = max(1, tapped.turns)
            a_turn = f"{tapped.presses / turns:.1f} taps and {clicked.presses / turns:.1f} clicks a turn"
            print(f"{name:<14} {len(tapped.options)} answers in {turns} turns: {a_turn}, {ratios[-1]:.2f}")
    sys.exit(max(ratios) > MOST_RATIO)


if __name__ == "__main__":
    main()
