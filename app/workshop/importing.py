"""Taking a sheet into a set: first what it would change, then the change."""

import asyncio
import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from app.store.card_sets import CardSetRow
from app.words import NotFound, problem
from app.workshop.face_columns import FaceColumn, with_chosen_faces
from app.workshop.identity import inherit
from app.workshop.questions import Answers, Question, identify, losses, misspellings, overwrites
from app.workshop.readers.choices import with_answers
from app.workshop.readers.columns import has_effects
from app.workshop.readers.files import Grid
from app.workshop.readers.sheets import Reading, read_sheet
from app.workshop.sets import Sets
from app.workshop.table_setups import imported
from app.workshop.versions import SHEET_ID, Change, compare
from rules.catalog import find_game
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.errors import OutOfDate, Refusal
from rules.kernel.match.ruleset import Ruleset

_MAX_STAGED = 4

_ChooseFaces = Callable[[SetContents, TableSetup | None], tuple[SetContents, list[FaceColumn]]]


@dataclass
class Preview:
    """What a sheet would make of a set, given the answers so far to its `questions`.

    `from_starter` is how a new set differs from the starter set, if it is mostly that set. `columns` are
    those that a free table's faces could show. It `is_afresh` if it replaces a template's own cards.
    """

    reading: Reading
    contents: SetContents = field(default_factory=lambda: SetContents([]))
    changes: list[Change] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)
    from_starter: list[Change] = field(default_factory=list)
    columns: list[FaceColumn] = field(default_factory=list)
    is_afresh: bool = False


async def preview(sets: Sets, target: CardSetRow, grids: Sequence[Grid]) -> Preview:
    """Work out what a sheet would make of a set.

    `target` has the choices to read the sheet by, and no id if the set is new.
    """
    return await Staged(target, list(grids)).preview(sets)


def _as_new_set(ruleset: Ruleset, reading: Reading, base: TableSetup | None, choose: _ChooseFaces) -> Preview:
    # Cards named like the starter set's are those cards, so that its decks can be played.
    rows = inherit(ruleset.starter_set.rows, reading.rows)
    contents, columns = choose(imported(ruleset, rows, base, reading.headings.values()), base)
    edits = compare(ruleset.starter_set.rows, rows)
    asked = list(misspellings(ruleset.for_cards(reading.cards or ruleset.starter_set), reading, None))
    return Preview(
        reading, contents, compare([], rows), asked, edits if 2 * len(edits) < len(rows) else [], columns
    )


async def _as_next_version(
    sets: Sets,
    target: CardSetRow,
    reading: Reading,
    base: TableSetup | None,
    answers: Answers,
    choose: _ChooseFaces,
) -> Preview:
    playable_set = await sets.playable_set(target.game, target.id or 0)
    newest, ruleset = playable_set.cards, playable_set.ruleset.for_cards(reading.cards or playable_set.cards)
    former, last_imported = await sets.former_cards(target), await sets.last_imported(target)
    # A template's cards are there to be replaced, so nothing is asked about losing them.
    sources = {source for _, _, source, *_ in await sets.history(playable_set.id)}
    is_untouched = "template" in sources and sources <= {"template", "table", "rules"} and not reading.kept
    read = [*reading.rows, *reading.kept]

    def compared() -> Preview:
        rows, questions = identify(newest.rows, former, read, answers)
        if is_untouched:
            rows, questions = inherit(newest.rows, read), []
        contents, columns = choose(imported(ruleset, rows, base, reading.headings.values()), base)
        changes = compare(newest.rows, rows)
        questions += () if is_untouched else losses(newest.rows, changes, reading)
        questions += misspellings(ruleset, reading, newest)
        questions += overwrites(compare(last_imported, newest.rows), changes)
        return Preview(reading, contents, changes, questions, columns=columns, is_afresh=is_untouched)

    return await asyncio.to_thread(compared)


async def import_file(sets: Sets, target: CardSetRow, found: Preview, note: str) -> CardSetRow:
    """Store a previewed sheet, with the lock held since. A sheet that changes nothing makes no version."""
    if found.reading.cards is None:
        raise Refusal(problem("sheet_has_errors"))
    new, table_setup = found.contents
    current, earlier = (
        await sets.contents(target.game, target.id, target.newest) if target.id else SetContents([])
    )
    same_ids = [row.get(SHEET_ID) for row in current] == [row.get(SHEET_ID) for row in new]
    same_table_setup = table_setup is None or (table_setup.name.en == target.name and table_setup == earlier)
    if not found.changes and same_ids and same_table_setup:
        await sets.update(target)
        return target
    # A version stores only the rows that are not the very ones of the version before.
    same = {tuple(row.items()): row for row in current}
    rows = [same.get(tuple(row.items()), row) for row in new]
    return await sets.save(target, rows, "sheet", note, cards=found.reading.cards, table_setup=table_setup)


@dataclass
class Staged:
    """A sheet that waits in its preview. `fingerprint` tells which save of a watched file it is.

    A `template` gives the set its rules and set-up. `rules_text` is as it was mended in the preview.
    """

    target: CardSetRow
    grids: list[Grid]
    answers: Answers = field(default_factory=dict)
    note: str = ""
    fingerprint: str = ""
    template: Ruleset | None = None
    rules_text: str | None = None
    _read_for: tuple[TableSetup | None, int] | None = None  # the set-up and the set's version
    _reading: asyncio.Task[Reading] | None = None  # kept until a cell or a choice is changed

    async def preview(self, sets: Sets) -> Preview:
        """Work out what the sheet would make of its set, given the choices and answers so far."""
        (ruleset, base), target = await self.game(sets), self.target
        if self._reading is None or self._read_for != (base, target.newest):
            current = (await sets.contents(target.game, target.id, target.newest)).rows if target.id else []
            read = asyncio.to_thread(read_sheet, ruleset, self.grids, target.matching, base, current)
            self._reading, self._read_for = asyncio.create_task(read), (base, target.newest)
        reading = await asyncio.shield(self._reading)
        if reading.table_setup and self.target.id is None and not self.answers:  # until the host types a name
            self.target.name = reading.table_setup.name.en
        if reading.cards is None:
            return Preview(reading)
        base = reading.fitted or base or reading.table_setup
        choose = partial(with_chosen_faces, answers=self.answers, is_watched=bool(self.fingerprint))
        if self.target.id is None:
            return await asyncio.to_thread(_as_new_set, ruleset, reading, base, choose)
        return await _as_next_version(sets, self.target, reading, base, self.answers, choose)

    async def game(self, sets: Sets) -> tuple[Ruleset, TableSetup | None]:
        """Return the ruleset that the sheet is read by, and the set-up that its cards would be played at."""
        ruleset, base = find_game(self.target.game), None
        if self.template is not None:
            ruleset, base = self.template, self.template.table_setup
        elif ruleset.table_setup and self.target.id is not None:
            own = (await sets.playable_set(self.target.game, self.target.id)).ruleset
            ruleset, base = own if has_effects(own) else ruleset, own.table_setup
        elif has_effects(ruleset):
            base = ruleset.table_setup
        if base and self.rules_text is not None:
            base = replace(base, rules_text=self.rules_text)
        return ruleset, base

    async def import_file(self, sets: Sets, found: Preview) -> CardSetRow:
        """Import it, with the lock held since `preview`. That settles a held save, unless one came later."""
        if not all(each.is_answered(self.answers) for each in found.questions):
            raise OutOfDate(problem("answer_first"))
        last = sets.last_saves.get(self.target.id or 0)
        settled = self.fingerprint or (last.fingerprint if last else "")
        if last is None or last.held_for:
            self.target.watched_digest = settled or self.target.watched_digest
        saved = await import_file(sets, self.target, found, self.note)
        if last and last.fingerprint == settled:
            sets.last_saves.pop(saved.id or 0, None)
        return saved

    def choose(self, chosen: Mapping[str, str]) -> None:
        """Add to the choices of how to read the sheet, which the set keeps once it is imported."""
        if chosen:
            self.target.matching, self._reading = with_answers(self.target.matching, chosen), None

    def retype(self, sheet: int, row: int, column: int, text: str) -> None:
        """Mend a cell, given as in `Finding.cell`."""
        grid = self.grids[sheet] if sheet < len(self.grids) else Grid("")
        if 1 <= row <= len(grid.rows) and text != grid.value(row - 1, column):
            grid.put(row - 1, column, text)
            self._reading = None

    def catch_up(self, sets: Sets) -> bool:
        """Move on to the set's newest version, and return whether it was saved since this was shown."""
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
        """Keep an upload, dropping the oldest if need be, and return its token."""
        token = secrets.token_hex(8)
        self._staged = dict([*self._staged.items(), (token, staged)][-_MAX_STAGED:])
        return token

    def find(self, token: str, game: str) -> Staged:
        """Return the upload with this token. Raises `NotFound` if it has been dropped."""
        if token not in self._staged or self._staged[token].target.game != game:
            raise NotFound(problem("preview_gone"))
        return self._staged[token]

    def drop(self, token: str) -> None:
        """Forget an upload."""
        self._staged.pop(token, None)
