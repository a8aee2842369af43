"""People at their pages: real websockets, and random answers read off the HTML that is pushed."""

import asyncio
import json
import re
import time
from html import unescape
from random import Random

from websockets.asyncio.client import ClientConnection, connect

from tests.serving import ApiRoom, Server

_STEP, _OPTION = re.compile(r'data-step="(\d+)"'), re.compile(r'data-option="([^"]+)"')
_PATIENCE = 120


class Page:
    def __init__(self, socket: ClientConnection) -> None:
        self.socket, self.html, self.step, self.arrived = socket, "", -1, 0.0
        self._news = asyncio.Event()
        self._reader = asyncio.create_task(self._read())

    async def _read(self) -> None:
        try:
            async for message in self.socket:
                now = time.perf_counter()
                if found := _STEP.search(str(message)):
                    self.html = str(message)
                    if int(found[1]) > self.step:
                        self.step, self.arrived = int(found[1]), now
                        self._news.set()
        finally:
            self._news.set()

    async def past(self, step: int) -> None:
        while self.step <= step:
            if self._reader.done():
                raise ConnectionError("the socket closed") from self._reader.exception()
            self._news.clear()
            await self._news.wait()

    def options(self) -> list[str]:
        return _OPTION.findall(self.html)


class Pair:
    """Two people who play one match after another."""

    room: ApiRoom

    def __init__(
        self, server: Server, seed: int, game: str = "negica", holds: bool = True, **fields: object
    ) -> None:
        self._server, self._rng, self._game, self._fields = server, Random(seed), game, fields
        self._holds = holds
        self.pages: list[Page] = []

    async def deal(self) -> None:
        await self.leave()
        seed = self._rng.randrange(10**9)
        self.room = await asyncio.to_thread(self._server.deal, self._game, 2, seed, **self._fields)
        address = f"ws://127.0.0.1:{self._server.port}/r/{self.room.code}/ws?seat="
        for seat, token in enumerate(self.room.tokens):
            if not self._holds:  # a seat holds until a browser has taken it up
                await asyncio.to_thread(self._server.http.get, self.room.link(seat))
            socket = await connect(address + token, proxy=None, ping_interval=None, open_timeout=_PATIENCE)
            self.pages.append(Page(socket))
            await self.pages[-1].past(-1)

    async def leave(self) -> None:
        for page in self.pages:
            await page.socket.close()
        self.pages = []

    async def move(self) -> float:
        """Milliseconds from sending an answer until the other seat has its update."""
        while not any(choices := [page.options() for page in self.pages]):
            await self.deal()
        seat = 0 if choices[0] else 1
        mover, other = self.pages[seat], self.pages[1 - seat]
        step, option = mover.step, unescape(self._rng.choice(choices[seat]))
        sent = time.perf_counter()
        await mover.socket.send(json.dumps({"step": step, "option": option}))
        async with asyncio.timeout(_PATIENCE):
            await other.past(step)
            await mover.past(step)
        return 1000 * (other.arrived - sent)
