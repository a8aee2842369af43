"""Versions store only what changed, read back whole, and are shared by whoever uses the same rows."""

import asyncio
from contextlib import closing

from app.replays.set_names import find_version, version_of
from app.store import card_sets as store
from app.store.database import Database
from app.workshop.editing import copy_set, save_card
from app.workshop.parsed_sets import parsed
from app.workshop.sets import Sets
from rules.catalog import find_game
from rules.kernel.cards.faces import PICTURE
from rules.kernel.cards.table_setup import SetContents

NEGICA = find_game("negica")
MIME = {"name": "Mime Artist", "type": "character", "attribute": "art", "sabotage": "1", "hp": "1"}


def with_a_set(tmp_path, steps):
    async def run(database):
        sets = Sets(database)
        await steps(database, sets, await copy_set(sets, "negica", 0, "Mine"))

    with closing(Database(tmp_path)) as database:
        asyncio.run(run(database))


def test_every_version_reads_back_as_saved_and_an_edit_stores_little(tmp_path, monkeypatch):
    async def steps(database, sets, id):
        saved = [await sets.rows("negica", id, 1)]
        for number in range(7):
            first = saved[-1][0]
            edit = [(first, {**first, "text": "New."}), ({}, MIME | {"name": f"M{number}"}), (first, None)]
            await save_card(sets, NEGICA, id, *edit[number % 3], "", any_names=True)
            saved.append(await sets.rows("negica", id, number + 2))

        restarted = Sets(database)
        for number, rows in enumerate(saved, start=1):
            assert version_of(await restarted.contents("negica", id, number)) == version_of(SetContents(rows))
            assert (
                await database.read(
                    lambda s, rows=rows: find_version(s, "negica", version_of(SetContents(rows))).number
                )
                == number
            )
        sizes = await database.read(lambda s: [len(s.get(store.VersionRow, (id, n)).data) for n in (1, 2, 6)])
        assert sizes[0] > 5 * sizes[1] < sizes[2]

    monkeypatch.setattr(store, "_WHOLE_EVERY", 5)
    with_a_set(tmp_path, steps)


def test_a_card_made_in_the_browser_has_an_id_and_made_again_is_the_same_card(tmp_path):
    async def steps(_, sets, id):
        async def last():
            return (await sets.playable_set("negica", id)).cards.rows[-1]

        await save_card(sets, NEGICA, id, {}, MIME, "")
        await save_card(sets, NEGICA, id, await last(), {**await last(), PICTURE: "abc"}, "")
        await save_card(sets, NEGICA, id, await last(), None, "")
        await save_card(sets, NEGICA, id, {}, MIME | {"name": "Mime, Artist"}, "")
        assert (await last())["id"] == "mime-artist-2"
        await save_card(sets, NEGICA, id, {}, MIME, "")
        assert await last() == {"id": "mime-artist", **MIME, PICTURE: "abc"}

    with_a_set(tmp_path, steps)


def test_rooms_that_come_back_together_share_one_set():
    async def together():
        return await asyncio.gather(*(parsed("negica", SetContents([dict(MIME)])) for _ in range(5)))

    first, *others = asyncio.run(together())
    assert all(each is first for each in [*others, *asyncio.run(together())])
