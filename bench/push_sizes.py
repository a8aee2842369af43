"""How large a push is, in each game: `python -m bench.push_sizes [MOVES]`.

Two people answer at random over real websockets, with Hold off. It exits with 1 if a median is too large.
"""

import asyncio
import sys
from statistics import median

from bench.live import fresh_server, quantile
from bench.players import Pair
from rules.catalog import ruled_game_ids
from tests.serving import Server

MOST_BYTES = 5_000


async def sizes_of(server: Server, game: str, moves: int) -> tuple[list[int], int]:
    """Return the size of each seat's push after each move, and that of a whole room after the last."""
    pair, sizes = Pair(server, 1, game, holds=False), []
    await pair.deal()
    for _ in range(moves):
        await pair.move()
        sizes += [len(page.html.encode()) for page in pair.pages]
    await pair.leave()
    return sizes, len(server.http.get(f"/r/{pair.room.code}/poll").content)


def main(moves: int) -> bool:
    medians = []
    print(f"{'bytes':<12}{'median':>8}{'p90':>8}{'whole':>8}  target: a median under {MOST_BYTES:,}")
    with fresh_server() as server:
        for game in ruled_game_ids():
            sizes, whole = asyncio.run(sizes_of(server, game, moves))
            medians.append(median(sizes))
            verdict = "met" if medians[-1] < MOST_BYTES else "MISSED"
            print(
                f"{game:<12}{medians[-1]:>8,.0f}{quantile(sizes, 0.9):>8,}{whole:>8,}  {verdict}", flush=True
            )
    return max(medians) < MOST_BYTES


if __name__ == "__main__":
    sys.exit(not main(int(sys.argv[1]) if sys.argv[1:] else 400))
