"""What rude guests cost the players and the server's memory. Linux only, for its many loopback addresses.

python -m bench.crowds [SPECTATORS [MOVES]]     spectators, one that never reads, and racing tabs
python -m bench.crowds limits                   one guest goes past each limit at its real size
"""

import asyncio
import json
import resource
import socket
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from html import unescape
from pathlib import Path
from statistics import median

import psutil
from websockets.asyncio.client import connect

from bench.kills import stored_steps
from bench.players import Page, Pair
from tests.app.web.test_limits import ROOM, Device
from tests.serving import ApiRoom, ForkedServer, Server

_HANDSHAKE = (
    "GET /r/{}/ws{} HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
    "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\nSec-WebSocket-Version: 13\r\n\r\n"
)


def _megabytes(server: Server) -> int:
    return round(psutil.Process(server.process.pid).memory_info().rss / 2**20)


def never_reading(room: ApiRoom) -> socket.socket:
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1)
    line.connect(("127.0.0.1", room.server.port))
    line.sendall(_HANDSHAKE.format(room.code, "").encode())
    return line


async def _page(room: ApiRoom, query: str = "") -> Page:
    page = Page(await connect(f"ws://127.0.0.1:{room.server.port}/r/{room.code}/ws{query}", proxy=None))
    await page.past(-1)
    return page


async def _race(pair: Pair, tabs: list[Page]) -> None:
    """Two tabs of the seat that is asked send different answers at once. One is taken."""
    step, seat = pair.pages[0].step, 0 if pair.pages[0].options() else 1
    options = pair.pages[seat].options()
    for page, option in ((pair.pages[seat], options[0]), (tabs[seat], options[-1])):
        await page.socket.send(json.dumps({"step": step, "option": unescape(option)}))
    for page in (*pair.pages, *tabs):
        await page.past(step)


async def crowd(server: Server, spectators: int, moves: int) -> dict[str, object]:
    async def median_ms(watch: Callable[[ApiRoom], object]) -> tuple[Pair, object, float]:
        pair = Pair(server, seed=1)
        await pair.deal()
        watching = watch(pair.room)
        watching = await watching if asyncio.isfuture(watching) else watching
        return pair, watching, round(median([await pair.move() for _ in range(moves)]), 1)

    figures: dict[str, object] = {}
    _, _, figures["ms a move, alone"] = await median_ms(lambda room: None)
    _, line, figures["with one that never reads"] = await median_ms(never_reading)
    line.close()
    pair, pages, figures[f"with {spectators} spectators"] = await median_ms(
        lambda room: asyncio.gather(*(_page(room) for _ in range(spectators)))
    )
    for page in pages:
        await page.past(pair.pages[0].step - 1)
        await page.socket.close()

    await pair.deal()
    tabs, raced = [await _page(pair.room, f"?seat={token}") for token in pair.room.tokens], 0
    while raced < moves and any(page.options() for page in pair.pages):
        await _race(pair, tabs)
        raced += 1
    await asyncio.sleep(0.2)
    steps = stored_steps(server.data, pair.room.code)
    assert sum(not step.input.auto for step in steps[1:]) == raced
    return figures | {"races with one answer taken": raced, "MB": _megabytes(server)}


@contextmanager
def _guest(server: Server, name: str) -> Iterator[tuple[Device, Counter[str]]]:
    """While the guest holds all that they got, somebody else deals a match and is shown it."""
    with ExitStack() as stack:
        answers, before = Counter[str](), _megabytes(server)
        yield Device(server, stack), answers
        grown, other, start = _megabytes(server) - before, Device(server, stack), time.perf_counter()
        room = ApiRoom(server, other.http.post("/api/rooms", json=ROOM).json())
        assert "data-step" in other.page(room, 0)[1]
        waited = round(1000 * (time.perf_counter() - start))
        print(name, {**answers, "MB more": grown, "another guest's ms": waited}, flush=True)


def limits(server: Server) -> None:
    rooms = [server.deal() for _ in range(110)]
    with _guest(server, "sockets") as (guest, answers):
        for number in range(850):
            room, line = rooms[number % len(rooms)], guest.line()
            seat = f"?seat={room.tokens[0]}" if number < 550 else ""
            line.sendall(_HANDSHAKE.format(room.code, seat).encode())
            got = b""
            while b"data-step" not in got and b"already" not in got:
                got += line.recv(2**16) or b"already"
            answers["open" if b"data-step" in got else "refused"] += 1
            if b"data-step" not in got:
                line.close()
    with _guest(server, "bodies") as (guest, answers):
        for _ in range(200):
            line, status = guest.start_sending(1_000_000)
            answers[status.decode()] += 1
            if status == b"100":
                line.sendall(b" " * 999_999)
    with _guest(server, "messages") as (guest, answers):
        for _ in range(20):
            page, _ = guest.page(rooms[0], 0)
            for _ in range(20_000):
                page.protocol.send_text(b" ")
            with suppress(OSError):
                page.socket.sendall(b"".join(page.protocol.data_to_send()))
            answers["flooded"] += 1
    with _guest(server, "guesses") as (guest, answers):
        for number in range(1_000):
            answers[str(guest.http.get(f"/api/rooms/X{number}/view").status_code)] += 1
    with _guest(server, "rooms") as (guest, answers):
        for _ in range(1_100):
            answers[str(guest.http.post("/api/rooms", json=ROOM).status_code)] += 1
    print("MB at the end:", _megabytes(server))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, ForkedServer(Path(folder, "data")) as running:
        if sys.argv[1:] == ["limits"]:
            resource.setrlimit(resource.RLIMIT_NOFILE, (4_096, 4_096))
            resource.prlimit(running.process.pid, resource.RLIMIT_DATA, (2**30, 2**30))
            limits(running)
        else:
            sizes = [*map(int, sys.argv[1:]), *(50, 60)[len(sys.argv) - 1 :]]
            print(asyncio.run(crowd(running, *sizes)))
