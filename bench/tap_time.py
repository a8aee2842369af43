"""How long a tap takes to show on a slow phone: `python -m bench.tap_time [GAME...] [--taps N]`.

Chromium runs at 390x664 with its processor slowed four times and animation on. A tap is timed from its answer
until the frame with the new table is done, and so includes the server. The floor is the same wait after
changing one word on that table. It exits with 1 if a game's median tap is more than 2.5 times its floor.
"""

import argparse
import json
import sys
from random import Random
from statistics import median

from playwright.sync_api import Browser, Page, sync_playwright
from websockets.sync.client import connect

from bench.live import fresh_server
from rules.catalog import ruled_game_ids
from tests.browser.player import launch
from tests.serving import ApiRoom, Server

MOST_RATIO, SLOWDOWN = 2.5, 4
_MOVES_BEFORE = {"amaterasu": 10, "trino": 30}  # or else 80: about the middle of a random game
_SHOWN = """const shown = (start, done) =>
    requestAnimationFrame(() => requestAnimationFrame(() => done(performance.now() - start)));"""
_FLOOR = f"""() => new Promise(done => {{ {_SHOWN}
    const start = performance.now(), word = document.querySelector("#prompt strong, #status b").lastChild;
    word.data = word.data.endsWith("!") ? word.data.slice(0, -1) : word.data + "!";
    shown(start, done);
}})"""
_TAP = f"""option => new Promise(done => {{ {_SHOWN}
    const start = performance.now();
    document.addEventListener("tefuda:step", () => shown(start, done), {{ once: true }});
    const control = document.querySelector(`#table [data-option="${{option}}"]`);
    control.form.requestSubmit(control);
}})"""


def _until_asked(room: ApiRoom, rng: Random, moves: int = 0) -> dict:
    """Answer at random, so many times and then until seat 0 is asked or the match is over.

    The answers go as a page's do, since an answer through the API would switch Hold on.
    """
    for made in range(moves + 1_000):
        view = room.asked()
        if view["result"] or (made >= moves and view["seat"] == 0):
            break
        address = f"ws://127.0.0.1:{room.server.port}/r/{room.code}/ws?seat={room.tokens[view['seat']]}"
        with connect(address, proxy=None) as socket:
            socket.recv(30)
            option = rng.choice(view["question"]["options"])["id"]
            socket.send(json.dumps({"step": view["step"], "option": option}))
            socket.recv(30)
    return view


def _open(server: Server, page: Page, game: str, rng: Random) -> ApiRoom:
    room = server.deal(game, 2, rng.randrange(10**9))
    for seat in (0, 1):
        server.http.get(room.link(seat))  # a seat holds until a browser has taken it up
    _until_asked(room, rng, _MOVES_BEFORE.get(game, 80))
    page.goto(room.link(0))
    page.wait_for_selector("#connection[data-state=open]")
    return room


def measure(server: Server, browser: Browser, game: str, count: int) -> tuple[float, float]:
    """Return the median tap and the median floor, in milliseconds."""
    context = browser.new_context(viewport={"width": 390, "height": 664}, has_touch=True, is_mobile=True)
    page, rng, taps, floors = context.new_page(), Random(1), [], []
    room = _open(server, page, game, rng)
    context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWDOWN})
    for _ in range(10 * count):
        view = _until_asked(room, rng)
        if view["result"]:
            room = _open(server, page, game, rng)
            continue
        page.wait_for_selector(f'#table[data-step="{view["step"]}"]')
        page.dispatch_event("#status", "pointerdown", {"pointerType": "touch"})  # skips the animation
        page.wait_for_timeout(300)
        floors.append(page.evaluate(_FLOOR))
        page.wait_for_timeout(rng.randrange(30, 50))  # so that a tap falls anywhere within a frame
        taps.append(page.evaluate(_TAP, rng.choice(view["question"]["options"])["id"]))
        if len(taps) == count:
            break
    context.close()
    return median(taps), median(floors)


def main() -> bool:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("game", nargs="*", default=ruled_game_ids())
    parser.add_argument("--taps", type=int, default=15)
    given, ratios = parser.parse_args(), []
    print(f"{'ms':<12}{'tap':>8}{'floor':>8}{'ratio':>8}  target: at most {MOST_RATIO}")
    with fresh_server() as server, sync_playwright() as playwright:
        browser = launch(playwright)
        for game in given.game:
            tap, floor = measure(server, browser, game, given.taps)
            ratios.append(tap / floor)
            verdict = "met" if ratios[-1] <= MOST_RATIO else "MISSED"
            print(f"{game:<12}{tap:>8.0f}{floor:>8.0f}{ratios[-1]:>8.2f}  {verdict}", flush=True)
    return max(ratios) <= MOST_RATIO


if __name__ == "__main__":
    sys.exit(not main())
