"""The cells of one table, whatever format they came from, and the limits on their number."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from app.words import problem
from rules.kernel.errors import Refusal

MAX_ROWS = 50_000
MAX_COLUMNS = 200
MAX_CELLS = 3_000_000

Position = tuple[int, int]  # a row and a column, each from 0


@dataclass
class Grid:
    """One tab of a workbook, or one table of a text file. `rows` holds each cell as its author sees it.

    `stored` has the numbers that a format shows otherwise, such as 0.25 for `25%`. `uncalculated` has the
    formulas that were saved with no value. A row that only a filter hides is not among `hidden_rows`.
    `row_numbers` has what the author calls each row, if that is not 1, 2, 3. `struck` has the whole text
    of each cell in which some is struck out, and `merged` the cells that are merged with the one above.
    `encoding` names that of a text file, unless it is UTF-8.
    """

    name: str
    rows: list[list[str]] = field(default_factory=list)
    stored: dict[Position, str] = field(default_factory=dict)
    uncalculated: set[Position] = field(default_factory=set)
    hidden: bool = False
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    row_numbers: list[int] = field(default_factory=list)
    struck: dict[Position, str] = field(default_factory=dict)
    merged: set[Position] = field(default_factory=set)
    encoding: str = ""

    def row_number(self, row: int) -> int:
        """Return the number by which the author knows a row."""
        return self.row_numbers[row] if self.row_numbers else row + 1

    def text(self, row: int, column: int) -> str:
        """Return a cell's text, or "" past the end of its row."""
        cells = self.rows[row]
        return cells[column] if column < len(cells) else ""

    def value(self, row: int, column: int) -> str:
        """Return a cell's text, or its number where a format shows that otherwise."""
        return self.stored.get((row, column)) or self.text(row, column)

    def put(self, row: int, column: int, text: str, number: float | None = None) -> None:
        """Set a cell to `text`, which is how `number` is shown if one is given."""
        if row >= MAX_ROWS or column >= MAX_COLUMNS:
            raise too_many_cells()
        self.rows += [[] for _ in range(row + 1 - len(self.rows))]
        cells = self.rows[row]
        cells += [""] * (column + 1 - len(cells))
        cells[column] = text.replace("\r\n", "\n")
        self.uncalculated.discard((row, column))
        self.stored.pop((row, column), None)
        self.struck.pop((row, column), None)
        if number is not None and (exact := f"{number:.15g}") != text:
            self.stored[row, column] = exact

    def strike(self, row: int, column: int, kept: str) -> None:
        """Leave only `kept` of a cell's text. One that is all struck out keeps it, for messages."""
        if (whole := self.text(row, column)) != kept.replace("\r\n", "\n"):
            if kept.strip():
                self.put(row, column, kept.strip())
            self.struck[row, column] = whole

    def is_struck(self, row: int, column: int) -> bool:
        """Whether all of a cell is struck out."""
        return self.struck.get((row, column)) == self.text(row, column)

    def fill_merged(self, merges: Iterable[tuple[int, range]]) -> None:
        """Give the value of cells merged down a column to each of their rows, unless that row is blank."""
        filled = 0
        for column, rows in merges:
            below = range(rows.start + 1, min(rows.stop, len(self.rows)))
            if (filled := filled + len(below)) > MAX_CELLS:
                raise too_many_cells()
            top = (rows.start, column)
            for row in below:
                if self.rows[row]:
                    self.put(
                        row, column, self.text(*top), float(self.stored[top]) if top in self.stored else None
                    )
                    self.merged.add((row, column))
                    if top in self.struck:
                        self.struck[row, column] = self.struck[top]
                    if top in self.uncalculated:
                        self.uncalculated.add((row, column))


def too_many_cells() -> Refusal:
    """Return the refusal for a table that is too large."""
    return Refusal(problem("too_many_cells", rows=MAX_ROWS, columns=MAX_COLUMNS, cells=MAX_CELLS))


def check_size(rows: int, columns: int, cells: int) -> None:
    """Raise `Refusal` if any of these counts is over its limit."""
    if rows > MAX_ROWS or columns > MAX_COLUMNS or cells > MAX_CELLS:
        raise too_many_cells()


def check_total(grids: list[Grid]) -> None:
    """Raise `Refusal` if a file's tables are together over the limits."""
    widths = [len(row) for grid in grids for row in grid.rows]
    check_size(len(widths), max(widths, default=0), sum(widths))
