"""A live server under load, measured as `peers/boardgameio/load.js` measures its own."""

import asyncio
import math
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random

import psutil

from bench.players import Pair
from tests.serving import Server

_MOVES_INTO_A_MATCH = 60  # on average, before anything is timed: the peer's game is always at mid-game size


@contextmanager
def fresh_server(*flags: str) -> Iterator[Server]:
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "data"), *flags) as server:
        yield server


def quantile(times: Sequence[float], share: float) -> float:
    return sorted(times)[math.ceil(share * len(times)) - 1]


async def seat_pairs(server: Server, rooms: int) -> list[Pair]:
    pairs, rng = [Pair(server, seed) for seed in range(rooms)], Random(1)
    for pair in pairs:
        await pair.deal()

    async def warm_up(pair: Pair, moves: int) -> None:
        for _ in range(moves):
            await pair.move()

    await asyncio.gather(*(warm_up(pair, rng.randrange(2 * _MOVES_INTO_A_MATCH)) for pair in pairs))
    await asyncio.sleep(0.3)
    return pairs


async def play(pairs: Sequence[Pair], seconds: int, flat: bool) -> list[float]:
    """Each pair moves once a second at a random moment, or with `flat` as soon as both have the update."""
    times, rng, start = [], Random(2), time.perf_counter()

    async def keep_playing(pair: Pair) -> None:
        for second in range(10**6 if flat else seconds):
            if time.perf_counter() > start + seconds:
                return
            if not flat:
                await asyncio.sleep(start + second + rng.random() - time.perf_counter())
            times.append(await pair.move())

    await asyncio.gather(*map(keep_playing, pairs))
    return times


async def load(server: Server, rooms: int, seconds: int, flat: bool) -> dict[str, float]:
    pairs, process = await seat_pairs(server, rooms), psutil.Process(server.process.pid)
    start, cpu = time.perf_counter(), sum(process.cpu_times()[:2])
    times = await play(pairs, seconds, flat)
    figures = {
        "moves_per_s": len(times) / (time.perf_counter() - start),
        "p50_ms": quantile(times, 0.5),
        "p99_ms": quantile(times, 0.99),
        "server_cpu_ms_per_move": 1000 * (sum(process.cpu_times()[:2]) - cpu) / len(times),
        "server_rss_mb": process.memory_info().rss / 2**20,
    }
    await asyncio.gather(*(pair.leave() for pair in pairs))
    return figures


def measure(rooms: int, seconds: int, flat: bool) -> dict[str, float]:
    with fresh_server() as server:
        return asyncio.run(load(server, rooms, seconds, flat))


if __name__ == "__main__":
    print(measure(int(sys.argv[1]), int(sys.argv[2]), "--flat" in sys.argv))
