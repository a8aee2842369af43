"""From a designer's cells to a card set. No row is dropped in silence."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from app.words import WORDS
from app.workshop.readers.columns import Spellings, effect_columns, sheet_ids
from app.workshop.readers.files import Grid
from app.workshop.readers.set_up import read_set_up, without_set_up
from app.workshop.versions import key_of
from rules.kernel.design import DESIGN, Design
from rules.kernel.errors import Refusal
from rules.kernel.faces import CardSet, plain
from rules.kernel.ruleset import Ruleset
from rules.kernel.words import Wording, say, worded

MAX_CELL = 5_000
MAX_COUNT = 1_000
_HEADER_WITHIN = 30
_NAMESAKES = 200  # of one name, the cards among which a copy is looked for
_TOTAL = re.compile(r"(grand |sub ?)?totals?:?( .*\d.*)?|sum:?|合計:?|小計:?|総計:?|計:?")
_EFFECT_LIKE = re.compile(
    r"(when|at the|always|activate|for |once |on |while |if |during |from |in )[^.]*:"
    r"|.*(時|とき|起動.*|適用|代わりに|の前):"
)

Row = dict[str, str]
Place = tuple[int, int]  # a sheet's number from 0, and a row's from 1
Level = Literal["error", "warning", "notice"]


@dataclass(frozen=True)
class Finding:
    """`cell` is the sheet, row and column number of what could be typed again to mend it.

    `typed` is what that cell holds, or what a skipped row does.
    """

    level: Level
    message: Wording
    sheet: str = ""
    row: int | None = None
    column: str | None = None
    cell: tuple[int, int, int] | None = None
    typed: str = ""


@dataclass(frozen=True)
class Heading:
    """`key` names a sheet's column in a remembered matching, and `target` is where its cells go."""

    key: str
    header: str
    target: str
    sample: str


@dataclass
class Reading:
    """`cards` is None if there is an error. `design` is the table set-up that an exported sheet carries."""

    rows: list[Row] = field(default_factory=list)
    findings: list[Finding] = field(default_factory=list)
    headings: dict[str, Heading] = field(default_factory=dict)
    cards: CardSet | None = None
    design: Design | None = None

    @property
    def errors(self) -> list[Finding]:
        return [each for each in self.findings if each.level == "error"]


def read_sheet(ruleset: Ruleset, grids: Sequence[Grid], matching: Mapping[str, str] | None = None) -> Reading:
    """`matching` corrects the columns: from a `Heading.key` to a column's id, or to "" to keep it aside."""
    grids, set_up = without_set_up(grids)
    reading = _Reader(ruleset, grids, matching or {}).read()
    try:
        reading.design = read_set_up(set_up) if ruleset.design else None
    except Refusal as refusal:
        reading.findings += [Finding("error", each.message, column=DESIGN) for each in refusal.problems]
        reading.cards = None
    return reading


class _Reader:
    def __init__(self, ruleset: Ruleset, grids: Sequence[Grid], matching: Mapping[str, str]) -> None:
        self._ruleset, self._grids, self._matching = ruleset, grids, matching
        self._spellings, self._ids = Spellings(ruleset), set(sheet_ids(ruleset))
        self._reading = Reading()
        self._places: list[Place] = []
        self._targets: dict[int, list[str]] = {}
        self._named: dict[str, list[int]] = {}
        self._keys: set[str] = set()
        self._card_sheets = 0
        self._free = ruleset.design is not None  # any column is the game's, and any cell is fit

    def _find(
        self,
        level: Level,
        message: str | Wording,
        place: Place | None,
        column: str | None = None,
        **args: Any,
    ) -> None:
        if isinstance(message, str):
            message = worded(say(f"sheet.{message}", **args), WORDS)
        if place is None:
            self._reading.findings.append(Finding(level, message, column=column))
            return
        grid, targets = self._grids[place[0]], self._targets.get(place[0], [])
        cell, typed = None, args.get("text", "")
        if column in targets and level == "error":
            cell = (*place, targets.index(column))
            typed = "".join(grid.rows[place[1] - 1][cell[2] : cell[2] + 1])
        name = grid.name if len(self._grids) > 1 else ""
        self._reading.findings.append(Finding(level, message, name, place[1], column, cell, typed))

    def read(self) -> Reading:
        headers = {number: self._header_row(grid) for number, grid in enumerate(self._grids)}
        filled = [number for number, grid in enumerate(self._grids) if any(map(any, grid.rows))]
        if filled and all(row is None for row in headers.values()):
            headers[filled[0]] = -1  # the columns are offered by number, for the user to name
        self._card_sheets = sum(headers[number] is not None for number in filled)
        for number in filled:
            if (row := headers[number]) is None:
                self._find("notice", "no_cards_on_sheet", None, name=self._grids[number].name)
            else:
                self._read_grid(number, row)
        if not self._reading.rows and not self._reading.errors:
            self._find("error", "no_cards", None)
        self._move_prose()
        self._check()
        return self._reading

    def _target(self, header: str) -> str | None:
        chosen = self._matching.get(plain(header))
        return self._spellings.column(header) if chosen is None else chosen if chosen in self._ids else None

    def _header_row(self, grid: Grid) -> int | None:
        """Of the first rows that name a name column, the one that names the most columns."""
        if self._matching.get("#") == "none":
            return None
        known = [{self._target(cell) for cell in row} - {None} for row in grid.rows[:_HEADER_WITHIN]]
        named = [at for at, ids in enumerate(known) if ids & {"name", "name_ja"} or len(ids) > 2]
        if self._free and named:  # with few known headers, a lone "Cards" above them must not tie with them
            top = named[0] if sum(map(bool, grid.rows[named[0]])) > 1 else named[min(1, len(named) - 1)]
            return max([top, *named], key=lambda at: len(known[at]))
        return max(named, key=lambda at: len(known[at]), default=None)

    def _match_columns(self, number: int, header_row: int) -> list[str]:
        rows = self._grids[number].rows
        header, body = rows[header_row] if header_row >= 0 else [], rows[header_row + 1 :]
        targets: list[str] = []
        seen: set[str] = set()
        headers = {id for cell in header if self._target(id := plain(cell)) == id}
        for at in range(max(map(len, rows))):
            typed = " ".join("".join(header[at : at + 1]).split())
            sample = next((row[at] for row in body if at < len(row) and row[at].strip()), "")
            key = plain(typed) if typed and plain(typed) not in seen else f"#{at + 1}"
            seen.add(key)
            target = self._target(key)
            outranked = self._free and key != target and key not in self._matching and target in headers
            if target is None or target in targets or outranked:
                target = (plain(typed) if self._free else typed)[:60].lstrip("_")
                if key.startswith("#") or not target or target in self._ids or target in targets:
                    target = f"column {at + 1}"
                    if sample and header_row >= 0:
                        self._find("warning", "made_up_header", (number, header_row + 1), target, name=target)
            targets.append(target)
            if typed or sample:
                self._reading.headings.setdefault(key, Heading(key, typed, target, sample[:60]))
        return targets

    def _read_grid(self, number: int, header_row: int) -> None:
        grid = self._grids[number]
        targets = self._targets[number] = self._match_columns(number, header_row)
        if "name" not in targets and "name_ja" not in targets:
            self._find(
                "error", "no_header" if header_row < 0 else "no_name_column", (number, max(1, header_row + 1))
            )
            return
        usual_type = self._spellings.card_type(grid.name)
        if self._free and self._card_sheets > 1 and "type" not in targets:
            usual_type = grid.name
        last = max(at for at, cells in enumerate(grid.rows) if any(cells))
        others = set(targets) if self._free else self._ids.intersection(targets) - {"count"}
        several_columns = len(others - {"id", "name", "name_ja"}) > 1
        for at, cells in enumerate(grid.rows[: last + 1]):
            place = (number, at + 1)
            row = {
                id: text
                for id, cell in zip(targets, cells, strict=False)
                if (text := self._spellings.cell(id, cell))
            }
            if at == header_row:
                continue
            if reason := "above_header" if row and at < header_row else _no_card(row, several_columns):
                level: Level = (
                    "warning"
                    if reason == "section" and not self._spellings.card_type("".join(cells))
                    else "notice"
                )
                self._find(level, f"skipped_{reason}", place, text=" ".join(filter(None, cells))[:60])
                usual_type = self._spellings.card_type("".join(cells)) or usual_type
            elif header_row >= 0 and cells == grid.rows[header_row]:
                self._find("notice", "skipped_header", place)
            else:
                self._take({**({"type": usual_type} if usual_type else {}), **row}, place)

    def _take(self, row: Row, place: Place) -> None:
        if "name" not in row and "name_ja" in row:
            row["name"] = row.pop("name_ja")
        row["name"] = " ".join(row.get("name", "").split())
        for id, text in row.items():
            if len(text) > MAX_CELL:
                self._find("error", "long_cell", place, id, limit=MAX_CELL)
        if "count" in row and not (row["count"].isdecimal() and int(row["count"][:9]) <= MAX_COUNT):
            self._find("error", "bad_count", place, "count", value=row.pop("count"), limit=MAX_COUNT)
        rows = self._reading.rows
        namesakes = self._named.setdefault(plain(row["name"]), []) if row["name"] else []
        at = next((each for each in namesakes[:_NAMESAKES] if _face(rows[each]) == _face(row)), None)
        if at is not None:
            rows[at]["count"] = str(int(rows[at].get("count", 1)) + int(row.get("count", 1)))
            self._find("notice", "copy", place, row=self._places[at][1])
        elif namesakes and not self._free:
            self._find("error", "differs", place, "name", name=row["name"], row=self._places[namesakes[0]][1])
        else:
            if self._free and row["name"]:
                self._tell_apart(row, place, namesakes)
            namesakes.append(len(rows))
            rows.append(row)
            self._places.append(place)

    def _tell_apart(self, row: Row, place: Place, namesakes: list[int]) -> None:
        """A card with another's name or id is a card all the same, and gets a key of its own."""
        spelled = f"{row['name']} #{len(namesakes) + 1}" if namesakes else row["name"]
        if namesakes:
            first = self._places[namesakes[0]][1]
            self._find("notice", "namesake", place, name=row["name"], row=first, spelled=spelled)
        if (key := key_of(row)) in self._keys:
            if "id" in row:
                self._find("notice", "same_id", place, "id", id=key)
            row["id"] = spelled
            while row["id"] in self._keys:
                row["id"] += "+"
        self._keys.add(key_of(row))

    def _move_prose(self) -> None:
        """A column in which most cells do not even start like an effect was never meant as one."""
        for id in effect_columns(self._ruleset):
            filled = [row for row in self._reading.rows if id in row]
            prose = [row for row in filled if not _EFFECT_LIKE.match(plain(row[id]))]
            if 2 * len(prose) > len(filled):
                self._find("notice", "prose", None, id, name=id)
                for row in prose:
                    row["text"] = "\n".join(filter(None, [row.pop(id), row.get("text")]))

    def _check(self) -> None:
        reading = self._reading
        try:
            cards = self._ruleset.read_cards(reading.rows)
        except Refusal as refusal:
            for each in refusal.problems:
                self._find(
                    "error", each.message, self._places[each.row - 2] if each.row else None, each.column
                )
        else:
            reading.cards = None if reading.errors else cards
        reading.findings.sort(key=lambda each: (each.sheet, each.row or 0))


def _face(row: Row) -> Row:
    return {id: text for id, text in row.items() if id not in ("id", "count")}


def _no_card(row: Row, several_columns: bool) -> str | None:
    """Why a row is not a card, if it is not."""
    name = row.get("name") or row.get("name_ja")
    if not row:
        return "blank"
    if _TOTAL.fullmatch(plain(name or next(iter(row.values())))) and "type" not in list(row)[1:]:
        return "total"
    if not name and row.keys() <= {"id", "count"}:
        return "no_name"
    if not name and all(text.lstrip("-").replace(".", "").isdecimal() for text in row.values()):
        return "total"
    return "section" if len(row) == 1 and (several_columns or not name) else None
