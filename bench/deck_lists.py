"""What a misspelt deck list costs other tables: `python -m bench.deck_lists`. It exits with 1 over budget.

A lobby with a set of 5,000 cards is sent 30 misspelt names. Only work on the event loop holds up other
rooms, so that thread's CPU time is set against that of an ordinary move.
"""

import asyncio
import gc
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from random import Random

from app.rooms.lobbies.seats import edit_lobby
from app.rooms.registry import Rooms, SeatRequest
from app.rooms.room import Room
from app.rooms.room_view import view_room
from app.rooms.visitor import Visitor
from app.store.card_sets import CardSetRow
from app.store.database import Database
from app.workshop.sets import Sets
from rules.catalog import find_game

GAME, CARDS, MISSPELT, MOVES, BUDGET = "negica", 5_000, 30, 50, 20
PLAYER = Visitor(device="bench")


async def cost(work: Awaitable[object]) -> tuple[float, float]:
    """CPU milliseconds on the event loop, and on all threads."""
    loop, every = time.thread_time(), time.process_time()
    await work
    return 1e3 * (time.thread_time() - loop), 1e3 * (time.process_time() - every)


async def move(room: Room, rng: Random) -> None:
    async with room.locked():
        await room.advance(lambda match: match.answer(rng.choice(match.options)))
    await view_room(room, Visitor(token=room.lobby.seats[0].token), "en")


async def send(room: Room, text: str) -> None:
    await edit_lobby(room, PLAYER, lambda edit: edit.type_deck(0, text))
    await view_room(room, PLAYER, "en")


async def measure(database: Database) -> float:
    sets, rng = Sets(database), Random(1)
    rooms = Rooms(database, sets, 0)
    starter = islice(cycle(find_game(GAME).starter_set.rows), CARDS)
    rows = [{**row, "id": "", "name": f"{row['name']} {n}", "name_ja": ""} for n, row in enumerate(starter)]
    stored = await sets.save(CardSetRow(game=GAME, name="bench"), rows, "sheet", "")
    lobby = await rooms.make_room(PLAYER, GAME, "Player", stored.id or 0)
    table = await rooms.deal_at_once(Visitor(is_host=True), GAME, [SeatRequest()] * 2, {}, [], 1)
    gc.freeze()  # as the server does
    ordinary = statistics.median([(await cost(move(table, rng)))[0] for _ in range(MOVES)])
    text = "\n".join(f"2 {row['name'][:2]}{row['name'][3:]}" for row in rng.sample(rows, MISSPELT))
    costs = {
        "sent": await cost(send(lobby, text)),
        "viewed again": await cost(view_room(lobby, PLAYER, "en")),
    }
    await rooms.close()
    print(f"an ordinary move: {ordinary:.2f} ms")
    for name, (loop, every) in costs.items():
        print(f"{name}: {loop:.2f} ms on the event loop, {loop / ordinary:.1f}×; {every:.0f} ms in all")
    return max(loop for loop, _ in costs.values()) / ordinary


def main() -> int:
    with tempfile.TemporaryDirectory() as folder, closing(Database(Path(folder))) as database:
        return asyncio.run(measure(database)) > BUDGET


if __name__ == "__main__":
    sys.exit(main())
