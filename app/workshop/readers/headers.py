"""Finding the header rows of a tab, and matching what stands under each header to a game's columns."""

import re
from collections.abc import Collection
from dataclasses import dataclass
from itertools import pairwise

from app.workshop.readers.choices import HEADER_ROW, LAYOUT, LEAVE_OUT, NONE, Choices
from app.workshop.readers.columns import Header, Spellings, sheet_ids
from app.workshop.readers.formats.grid import MAX_COLUMNS, Grid
from rules.kernel.cards.faces import plain
from rules.kernel.match.ruleset import Ruleset

HEADER_WITHIN = 30
NAMES = ("name", "name_ja")

_MAX_TABLES = 100
_NUMBER = re.compile(r"\s*[-+]?\d+([.,]\d+)?\s*")
_NAME_LIKE = re.compile(r".*[ _]name|.+(名|名称|名前)")


@dataclass
class Heading:
    """A column of a sheet. `key` names it among the choices, and `target` is where its cells go.

    `is_guess` says that it was taken for the names only because its header ends like "Unit name".
    """

    key: str
    header: str
    target: str
    sample: str
    index: int = 0
    left_out: bool = False
    made_up: bool = False
    is_guess: bool = False


@dataclass
class Table:
    """A header row, if there is one, and the rows beneath it. A tab may have several."""

    header: int | None
    body: range
    headings: list[Heading]

    @property
    def has_names(self) -> bool:
        """Whether one of its columns holds the cards' names."""
        return any(each.target in NAMES for each in self.headings)


class HeaderFinder:
    """Finds the tables of one tab. `on_face` has the designer's own columns that the set's faces show."""

    def __init__(
        self, ruleset: Ruleset, spellings: Spellings, grid: Grid, choices: Choices, on_face: Collection[str]
    ) -> None:
        self._spellings, self._grid, self._choices, self._on_face = spellings, grid, choices, on_face
        self._ids, self._free = set(sheet_ids(ruleset)), ruleset.table_setup is not None

    def tables(self, guess_names: bool = False) -> list[Table]:
        """Return the tab's tables, with their columns matched.

        With `guess_names`, a header such as "Unit name" gives the names where no known one does.
        """
        first, end = self._first_header(), len(self._grid.rows)
        if first is None:
            return [self._table(None, range(end), range(MAX_COLUMNS), guess_names)]
        later = [at for at in range(first + 1, end) if self._is_later_header(at, first)][:_MAX_TABLES]
        return [
            self._table(at, range(at + 1, stop), columns, guess_names)
            for at, stop in pairwise([first, *later, end])
            for columns in self._side_by_side(at)
        ]

    def _side_by_side(self, header: int) -> list[range]:
        """Return the columns of each table under a header row. Each has the same header over its names."""
        cells = list(map(plain, self._grid.rows[header]))
        name = next((cell for cell in cells if "name" in self._known([cell])), None)
        first, starts = next(filter(None, cells), ""), [0]
        for at in range(1, len(cells)) if self._choices.get(LAYOUT) != NONE else ():
            may_start = cells[at] and (cells[at] == first or not cells[at - 1])
            sides = (cells[starts[-1] : at], cells[at:])
            if may_start and all(name in side and len(set(side) - {""}) > 1 for side in sides):
                starts.append(at)
        return [range(*each) for each in pairwise([*starts, MAX_COLUMNS])]

    def _match(self, subject: str) -> Header | None:
        chosen = self._choices.get(subject)
        if chosen is None:
            return None if re.fullmatch(r"#\d+", subject) else self._spellings.header(subject)
        return Header(chosen, -self._choices.recency(subject)) if chosen in self._ids else None

    def _known(self, cells: list[str]) -> set[str]:
        return {found.column for cell in cells if cell.strip() and (found := self._match(plain(cell)))}

    def _first_header(self) -> int | None:
        chosen, rows = self._choices.get(HEADER_ROW) or "", self._grid.rows[:HEADER_WITHIN]
        if chosen == NONE or not rows:
            return None
        if numbered := [at for at in range(len(rows)) if str(self._grid.row_number(at)) == chosen]:
            return numbered[0]
        known, filled = list(map(self._known, rows)), list(map(_filled, rows))
        named = [at for at, ids in enumerate(known) if ids.intersection(NAMES) or len(ids) > 2]
        if named:
            # A title such as "Card", or a row of group labels, knows fewer headers or fills fewer cells.
            return max(named, key=lambda at: (len(known[at]), not _has_numbers(rows[at]), filled[at]))
        # No header is known. The first full row is still one, unless it holds what only a card would.
        first = next(at for at, count in enumerate(filled) if 3 * count >= 2 * max(filled))
        names = (cell for at, cell in enumerate(rows[first], 1) if self._choices.get(f"#{at}") in NAMES)
        return None if _has_numbers(rows[first]) or any(names) else first

    def _is_later_header(self, at: int, first: int) -> bool:
        """A card may be named like a header, so it takes two signs besides that."""
        cells, header = self._grid.rows[at], self._grid.rows[first]
        if cells == header:
            return True
        if _filled(cells) < 2 or _has_numbers(cells):
            return False
        after_gap = _filled(self._grid.rows[at - 1]) < 2
        known = self._known([cell for cell in cells if len(cell) < 30])
        if not known.intersection(NAMES):
            return False
        same_name = "name" in self._known([cell for cell in cells if cell in header])
        mostly_known = len(known) > 1 and 3 * len(known) >= 2 * _filled(cells)
        return after_gap + same_name + mostly_known + (len(known) > 3) >= 2

    def _table(self, header: int | None, body: range, columns: range, guess_names: bool) -> Table:
        grid = self._grid
        width = max((len(grid.rows[at]) for at in (*body, header) if at is not None), default=0)
        headings: dict[str, Heading] = {}
        # Of two columns under one header, the one in sight is meant.
        for index in sorted(
            range(columns.start, min(columns.stop, width)), key=grid.hidden_columns.__contains__
        ):
            typed = "" if header is None else " ".join(grid.text(header, index).split())
            sample = next((text for at in body if (text := grid.text(at, index).strip())), "")
            subject = plain(typed)
            if subject in headings or re.fullmatch(r"(#\d*)?", subject):
                subject = f"#{index + 1}"
            if typed or sample:
                headings[subject] = Heading(self._choices.key(subject), typed, "", sample[:60], index)
        self._match_known(headings, body)
        table = Table(header, body, sorted(headings.values(), key=lambda each: each.index))
        if guess_names and not table.has_names:
            unanswered = (each for subject, each in headings.items() if self._choices.get(subject) is None)
            if guess := next((each for each in unanswered if _NAME_LIKE.fullmatch(plain(each.header))), None):
                guess.target, guess.is_guess = "name", True
        self._name_the_rest(headings)
        return table

    def _match_known(self, headings: dict[str, Heading], body: range) -> None:
        """The surest header gets a column. In a ruled game others share it, if no row fills two of them."""
        matches = [(found, each) for subject, each in headings.items() if (found := self._match(subject))]
        filled: dict[str, set[int]] = {}
        for found, heading in sorted(matches, key=lambda each: each[0].rank):
            rows = {at for at in body if self._grid.text(at, heading.index).strip()}
            if found.column not in filled or (not self._free and rows.isdisjoint(filled[found.column])):
                heading.target = found.column
                filled.setdefault(found.column, set()).update(rows)

    def _name_the_rest(self, headings: dict[str, Heading]) -> None:
        taken = set(self._ids)
        for subject, heading in headings.items():
            if heading.target:
                continue
            heading.target = (plain(heading.header) if self._free else heading.header)[:60].lstrip("_")
            if not heading.target or heading.target in taken or plain(heading.header) not in (subject, "#"):
                heading.target, heading.made_up = f"column {heading.index + 1}", True
            taken.add(heading.target)
            unseen = heading.index in self._grid.hidden_columns and heading.target not in self._on_face
            chosen = self._choices.get(subject)
            heading.left_out = unseen if chosen is None else chosen == LEAVE_OUT


def _filled(cells: list[str]) -> int:
    return sum(1 for cell in cells if cell.strip())


def _has_numbers(cells: list[str]) -> bool:
    return any(map(_NUMBER.fullmatch, cells))
