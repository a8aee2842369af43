"""How long heavy work in one room stalls another: `python -m bench.freezes [CARDS]`.

Two people play as fast as they can while each job runs. Their slowest move is set against their median
move on an idle server. It exits with 1 over the budget.
"""

import asyncio
import re
import statistics
import sys
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial

from bench.importing import GAME, sheet_of
from bench.live import fresh_server
from bench.players import Pair
from rules.catalog import find_game
from tests.app.web.guest import Guest
from tests.serving import HOST_KEY, ApiRoom, Server

BUDGET = 20
_IDLE_MOVES, _ROOMS, _MISSPELT, _CHARACTERS = 300, 5, 30, 30
_LOOP = "for each character, all characters get +1 HP for good"
_HEAVY_SHEET = f"""name,type,attribute,sabotage,hp,effect
Clerk,character,art,1,1,
Heavy,character,art,1,1,"at the end of any player's turn: {"; ".join([_LOOP] * 8)}"
"""
_LARGE, _HEAVY = 1, 2  # the sets' numbers

Job = Callable[[], object]


def _host(server: Server) -> Guest:
    host = Guest(server)
    host.http.timeout = 600
    host.http.get(f"/host?key={HOST_KEY}")
    return host


def _import(host: Guest, sheet: bytes, card_set: int = 0) -> None:
    preview = host.http.post(f"/workshop/{GAME}/{card_set}/upload", files={"file": ("cards.csv", sheet)})
    stored = host.http.post(preview.url, data={"import": "1", "any_names": "on"})
    assert re.fullmatch(rf"/workshop/{GAME}/\d+", stored.url.path), stored.status_code


def _deal(server: Server) -> ApiRoom:
    """A bundled deck, under the names that the large set gives its cards."""
    ruleset = find_game(GAME)
    numbers = {key: number for number, key in enumerate(ruleset.starter_set.faces)}
    entries = ruleset.deck(ruleset.deck_ids[0]).entries
    lines = [f"{each.count} {ruleset.starter_set[each.key].name.en} {numbers[each.key]}" for each in entries]
    return server.deal(GAME, [{"deck_list": "\n".join(lines)}] * 2, card_set=_LARGE)


def _misspell(host: Guest) -> None:
    host.code = host.http.post("/rooms", data={"game": GAME, "card_set": _LARGE}).url.path.split("/")[-1]
    host.do("seats/0/list", text="\n".join(f"1 Barkr {number}x" for number in range(_MISSPELT)))
    for _ in range(3):
        assert "Barkr" in host.http.get(f"/r/{host.code}").text


def _edit_a_cell(host: Guest) -> None:
    card = {"name": "Barker 1", "type": "character", "attribute": "social", "sabotage": 2, "hp": 9}
    saved = host.http.post(f"/workshop/{GAME}/{_LARGE}/card", data={"key": "Barker 1", **card})
    assert saved.url.path == f"/workshop/{GAME}/{_LARGE}", saved.status_code


def _crowded_room(host: Guest) -> Guest:
    """One browser holds both seats, so that no tool waits for consent."""
    host.code = host.http.post("/rooms", data={"game": GAME, "card_set": _HEAVY}).url.path.split("/")[-1]
    host.do("any-deck", allowed="true")
    host.do("seats/1/sit")
    for seat in (0, 1):
        host.do(f"seats/{seat}/list", text="40 Clerk")
    host.do("start")
    while 'data-option="pass"' not in host.http.get(f"/r/{host.code}").text:
        _answer(host)
    for name in ["Heavy"] + ["Clerk"] * (_CHARACTERS - 1):
        assert host.send(tool="add", name=name, zone="staff").is_success
    return host


def _answer(guest: Guest) -> str:
    """Pass if that is allowed, and return the page as it was."""
    page = guest.http.get(f"/r/{guest.code}/poll").text
    [step, *_], options = re.findall(r'data-step="(\d+)"', page), re.findall(r'data-option="([^"]+)"', page)
    assert guest.send(step=step, option="pass" if "pass" in options else options[0]).is_success
    return page


def _end_the_turn(guest: Guest) -> None:
    assert any("skip_effect" in _answer(guest) for _ in range(20)), "the heavy card was not refused"


def _resume(rooms: list[ApiRoom]) -> None:
    with ThreadPoolExecutor(len(rooms)) as pool:
        list(pool.map(ApiRoom.view, rooms))


async def _moves_during(server: Server, job: Job | None) -> list[float]:
    pair = Pair(server, seed=1)
    times = [await pair.move() for _ in range(_IDLE_MOVES if job is None else 30)]
    if job is not None:
        running, times = asyncio.create_task(asyncio.to_thread(job)), []
        while not running.done():
            times.append(await pair.move())
        await running
    await pair.leave()
    return times


def main(cards: int) -> int:
    with fresh_server() as server:
        ordinary = statistics.median(asyncio.run(_moves_during(server, None)))
        print(f"an ordinary move: {ordinary:.1f} ms")
        ratios = []

        def measure(name: str, job: Job) -> None:
            start = time.perf_counter()
            slowest = max(asyncio.run(_moves_during(server, job)))
            ratios.append(slowest / ordinary)
            seconds = time.perf_counter() - start
            print(f"{name} ({seconds:.1f} s): the slowest move took {slowest:.0f} ms, {ratios[-1]:.1f}×")

        host, sheet = _host(server), sheet_of(cards, "csv")
        _import(host, sheet)
        _import(host, _HEAVY_SHEET.encode())
        measure("nothing else", partial(time.sleep, 1))
        measure(f"{_MISSPELT} misspelt names", partial(_misspell, host))
        edited = sheet.replace(b"there are 1 or less", b"there are 2 or less", 1)
        measure("a one-cell edit in the sheet", partial(_import, host, edited, _LARGE))
        measure("a one-cell edit in the browser", partial(_edit_a_cell, host))
        measure("the heavy card", partial(_end_the_turn, _crowded_room(host)))
        rooms = [_deal(server) for _ in range(_ROOMS)]
        server.kill()
        server.start()
        measure(f"{_ROOMS} rooms resuming", partial(_resume, rooms))
    return max(ratios) > BUDGET


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]) if sys.argv[1:] else 5_000))
