"""Taking a sheet into a set: first what it would change, then the change."""

import asyncio
import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from app.store.card_sets import CardSetRow
from app.words import NotFound, problem
from app.workshop.designs import imported
from app.workshop.files import Grid
from app.workshop.sets import Sets
from app.workshop.sheets import Reading, read_sheet
from app.workshop.versions import Change, compare, inherit, likely_renames
from rules.catalog import find_game
from rules.kernel.design import design_in
from rules.kernel.errors import OutOfDate, Refusal
from rules.kernel.faces import PICTURE, Row

_MAX_STAGED = 4


@dataclass
class Preview:
    """`renames` are offered for confirming. `overwrites` names cards that would lose a browser edit.

    `from_starter` is how a new set differs from the starter set, if it is mostly that set.
    """

    reading: Reading
    rows: list[dict[str, str]] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    renames: list[tuple[Row, Row]] = field(default_factory=list)
    overwrites: list[str] = field(default_factory=list)
    from_starter: list[Change] = field(default_factory=list)


async def preview(sets: Sets, target: CardSetRow, grids: Sequence[Grid]) -> Preview:
    """`target` has the matching of columns to use, and no id if the set is new."""
    return await _preview(sets, target, await _read(target, grids), {})


async def _read(target: CardSetRow, grids: Sequence[Grid]) -> Reading:
    return await asyncio.to_thread(read_sheet, find_game(target.game), grids, target.matching)


async def _preview(sets: Sets, target: CardSetRow, reading: Reading, renames: Mapping[str, str]) -> Preview:
    ruleset = find_game(target.game)
    if reading.cards is None:
        return Preview(reading)
    headings = reading.headings.values()
    if target.id is None:
        # Cards named like the starter set's are those cards, so that its decks can be played.
        rows = imported(ruleset, inherit(ruleset.starter_set.rows, reading.rows, {}), [], headings)
        edits = compare(ruleset.starter_set.rows, rows)
        return Preview(
            reading, rows, compare([], rows), from_starter=edits if 2 * len(edits) < len(rows) else []
        )
    current = await sets.rows(target.game, target.id, target.newest)
    offered = likely_renames(compare(current, inherit(current, reading.rows, {})))
    rows = imported(ruleset, inherit(current, reading.rows, renames), current, headings)
    changes = compare(current, rows)
    return Preview(reading, rows, changes, offered, await _overwrites(sets, target, current, changes))


async def _overwrites(
    sets: Sets, target: CardSetRow, current: Sequence[Row], changes: list[Change]
) -> list[str]:
    history = await sets.history(target.id or 0)
    from_sheet = next((number for number, _, source, *_ in history if source == "sheet"), 1)
    edited = {
        each.key: each for each in compare(await sets.rows(target.game, target.id or 0, from_sheet), current)
    }

    def undoes(change: Change, edit: Change) -> bool:
        if not (edit.before and edit.after and change.after):
            return edit.columns != [PICTURE]
        return not set(edit.columns).isdisjoint(change.columns)

    return [each.name for each in changes if each.key in edited and undoes(each, edited[each.key])]


async def take_in(sets: Sets, target: CardSetRow, found: Preview, note: str, overwrite: bool) -> CardSetRow:
    """Call it with the lock held since `preview`. A sheet that changes nothing makes no version."""
    if found.reading.cards is None:
        raise Refusal(problem("sheet_has_errors"))
    if found.overwrites and not overwrite:
        raise OutOfDate(problem("would_overwrite", names=found.overwrites[:10]))
    design = design_in(found.rows)
    if not found.changes and (design is None or design.name.en == target.name):
        await sets.update(target)
        return target
    return await sets.save(target, found.rows, "sheet", note, cards=found.reading.cards)


@dataclass
class Staged:
    """An upload that waits in its preview."""

    target: CardSetRow
    grids: list[Grid]
    renames: dict[str, str] = field(default_factory=dict)
    note: str = ""
    _reading: asyncio.Task[Reading] | None = None  # kept until a cell or a column is changed

    async def preview(self, sets: Sets) -> Preview:
        self._reading = self._reading or asyncio.create_task(_read(self.target, self.grids))
        return await _preview(sets, self.target, await asyncio.shield(self._reading), self.renames)

    def match_columns(self, chosen: Mapping[str, str], has_header: bool) -> None:
        """`chosen` are as for `read_sheet`, and add to those chosen before."""
        matching = {key: id for key, id in (self.target.matching | dict(chosen)).items() if key != "#"}
        matching |= {} if has_header else {"#": "none"}
        if matching != self.target.matching:
            self.target.matching, self._reading = matching, None

    def retype(self, sheet: int, row: int, column: int, text: str) -> None:
        if sheet < len(self.grids) and 1 <= row <= len(self.grids[sheet].rows):
            cells = self.grids[sheet].rows[row - 1]
            cells += [""] * (column + 1 - len(cells))
            cells[column], self._reading = text, None

    def catch_up(self, sets: Sets) -> bool:
        """Return whether somebody has saved the set since this was last shown."""
        if self.target.id is None:
            return False
        now, seen = sets.find(self.target.game, self.target.id), self.target
        now.name, now.matching, self.target = seen.name, seen.matching, now
        return now.newest != seen.newest


class Staging:
    """The last few uploads. They are only in memory: the designer still has the file."""

    def __init__(self) -> None:
        self._staged: dict[str, Staged] = {}

    def add(self, staged: Staged) -> str:
        token = secrets.token_hex(8)
        self._staged = dict([*self._staged.items(), (token, staged)][-_MAX_STAGED:])
        return token

    def find(self, token: str, game: str) -> Staged:
        if token not in self._staged or self._staged[token].target.game != game:
            raise NotFound(problem("preview_gone"))
        return self._staged[token]

    def drop(self, token: str) -> None:
        self._staged.pop(token, None)
