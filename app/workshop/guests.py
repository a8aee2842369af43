"""Card sets as guests may read them: without the designer's private columns."""

import asyncio
import copy
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain
from weakref import WeakKeyDictionary

from app.store import public_columns as store
from app.store.database import Database
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import PlayableSet
from app.workshop.sets import Sets
from rules.catalog import read_set
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.match.private_columns import (
    only_columns,
    used_columns,
    with_translations,
)


class GuestSets:
    """Gives guests' copies of sets, and keeps which columns the host has made public."""

    def __init__(self, database: Database, sets: Sets) -> None:
        self._database, self._sets = database, sets
        # For each set in memory: what was public, and the guests' copy unless it would be the same.
        self._copies: WeakKeyDictionary[PlayableSet, tuple[frozenset[str], PlayableSet | None]] = (
            WeakKeyDictionary()
        )

    async def made_public(self, id: int) -> frozenset[str]:
        """Return the unused columns of a set that the host has made public."""
        return await self._database.read(lambda session: store.public_columns(session, id))

    async def make_public(self, game: str, id: int, columns: Iterable[str]) -> None:
        """Make these columns of a set public, and every other unused one private."""
        async with self._sets.lock:
            self._sets.find(game, id)
            await self._database.write(lambda session: store.set_public_columns(session, id, columns))

    async def playable_set(self, playable_set: PlayableSet) -> PlayableSet:
        """Return a set without its private columns. The copy is cached."""
        public = await self.made_public(playable_set.id)
        if playable_set not in self._copies or self._copies[playable_set][0] != public:
            columns = used_columns(playable_set.ruleset) | with_translations(
                public, playable_set.ruleset.table_setup
            )
            self._copies[playable_set] = public, await asyncio.to_thread(_copy_with, playable_set, columns)
        return self._copies[playable_set][1] or playable_set

    async def contents(self, playable_set: PlayableSet, number: int) -> SetContents:
        """Any version of a set. At a free table, a column must be on the faces both then and now.

        So taking a column off the faces, or deleting it, hides it in every version.
        """
        game = playable_set.ruleset.id
        contents = await self._sets.contents(game, playable_set.id, number)
        public = await self.made_public(playable_set.id)
        columns, table_setup = used_columns(playable_set.ruleset), contents.table_setup
        if table_setup:
            then = used_columns(playable_set.ruleset.for_cards(await parsed(game, contents)))
            columns = then if table_setup.rules_text else columns & then  # its rules need all of theirs
        return await asyncio.to_thread(
            only_columns, contents, columns | with_translations(public, table_setup)
        )


def _copy_with(playable_set: PlayableSet, columns: Collection[str]) -> PlayableSet | None:
    contents = only_columns(playable_set.contents, columns)
    if contents == playable_set.contents:
        return None
    if playable_set.ruleset.table_setup:  # its ruleset lists its columns
        cards = read_set(playable_set.ruleset.id, contents)
    else:  # the faces are the same, and reading effects is slow
        cards = copy.copy(playable_set.cards)
        cards.rows = contents.rows
    return replace(playable_set, ruleset=playable_set.ruleset.for_cards(cards), cards=cards)


def unused_columns(playable_set: PlayableSet) -> list[str]:
    """The columns with any cell that no rule reads and no face shows. The host can make each public."""
    table_setup, used = playable_set.ruleset.table_setup, used_columns(playable_set.ruleset)
    rows, unused = playable_set.cards.rows, []
    for id in dict.fromkeys(chain.from_iterable(rows)):
        cells = set() if id in used or id[:1] == "_" else {row.get(id, "") for row in rows} - {""}
        if any(only_columns(SetContents([{id: cell}]), used).rows == [{}] for cell in cells):
            unused.append(id)
    translations = {each for id in unused for each in with_translations([id], table_setup) - {id}}
    return [id for id in unused if id not in translations]
