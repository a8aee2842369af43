"""Card sets as guests may read them: without the designer's private columns."""

import asyncio
import copy
from collections.abc import Collection, Iterable
from dataclasses import replace
from itertools import chain
from weakref import WeakKeyDictionary

from app.store import public_columns as store
from app.store.card_sets import Rows
from app.store.database import Database
from app.workshop.sets import Sets
from app.workshop.stock import Stock
from rules.kernel.cards.table_setup import design_in
from rules.kernel.match.private_columns import designed_columns, only_columns, used_columns, with_translations


class GuestSets:
    """Gives guests' copies of sets, and keeps which columns the host has made public."""

    def __init__(self, database: Database, sets: Sets) -> None:
        self._database, self._sets = database, sets
        # For each set in memory: what was public, and the guests' copy unless it would be the same.
        self._copies: WeakKeyDictionary[Stock, tuple[frozenset[str], Stock | None]] = WeakKeyDictionary()

    async def made_public(self, id: int) -> frozenset[str]:
        return await self._database.read(lambda session: store.public_columns(session, id))

    async def make_public(self, game: str, id: int, columns: Iterable[str]) -> None:
        """Every other unused column of the set becomes private."""
        async with self._sets.lock:
            self._sets.find(game, id)
            await self._database.write(lambda session: store.set_public_columns(session, id, columns))

    async def stock(self, stock: Stock) -> Stock:
        public = await self.made_public(stock.id)
        if stock not in self._copies or self._copies[stock][0] != public:
            columns = used_columns(stock.ruleset) | with_translations(public, stock.ruleset.design)
            self._copies[stock] = public, await asyncio.to_thread(_copy_with, stock, columns)
        return self._copies[stock][1] or stock

    async def rows(self, stock: Stock, number: int) -> Rows:
        """Any version of a set. At a free table, a column must be on the faces both then and now.

        So taking a column off the faces, or deleting it, hides it in every version.
        """
        rows, public = (
            await self._sets.rows(stock.ruleset.id, stock.id, number),
            await self.made_public(stock.id),
        )
        columns, design = used_columns(stock.ruleset), design_in(rows)
        if design:
            columns &= designed_columns(design)
        return await asyncio.to_thread(only_columns, rows, columns | with_translations(public, design))


def _copy_with(stock: Stock, columns: Collection[str]) -> Stock | None:
    rows = only_columns(stock.cards.rows, columns)
    if rows == stock.cards.rows:
        return None
    if stock.ruleset.design:  # its ruleset lists its columns
        cards = stock.ruleset.read_cards(rows)
    else:  # the faces are the same, and reading effects is slow
        cards = copy.copy(stock.cards)
        cards.rows = rows
    return replace(stock, ruleset=stock.ruleset.for_cards(cards), cards=cards)


def unused_columns(stock: Stock) -> list[str]:
    """The columns with any cell that no rule reads and no face shows. The host can make each public."""
    design, used = stock.ruleset.design, used_columns(stock.ruleset)
    rows, unused = stock.cards.rows, []
    for id in dict.fromkeys(chain.from_iterable(rows)):
        cells = set() if id in used or id[:1] == "_" else {row.get(id, "") for row in rows} - {""}
        if any(only_columns([{id: cell}], used) == [{}] for cell in cells):
            unused.append(id)
    translations = {each for id in unused for each in with_translations([id], design) - {id}}
    return [id for id in unused if id not in translations]
