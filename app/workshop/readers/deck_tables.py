"""A deck list that is a table: the sheet reader finds its cards, and each becomes a line of a list."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache

from msgspec.structs import replace

from app.words import problem
from app.workshop.readers.choices import HEADER_ROW, NONE, Choices
from app.workshop.readers.columns import Spellings
from app.workshop.readers.formats.grid import Grid
from app.workshop.readers.rows import CardRow, TabReader, is_count
from rules.catalog import find_game
from rules.deck_lists.headings import is_section
from rules.deck_lists.lines import COUNTED, MAX_LINE, card_line, shapes, unquoted
from rules.kernel.errors import Problem

_ANY_COLUMNS = "freeform"  # the game that takes a sheet as it is
_MAX_READINGS = 4
_UNKNOWN_HEADER = "Unknown header"  # among the choices: the index of a first row that holds no count
_SECTION_COLUMNS = ("section", "board", "zone", "category", "categories", "区分", "セクション")


@dataclass
class TableList:
    """A table, read as the lines of a deck list.

    `lines` has the line that each row becomes, by the row's number.

    If it is not known which column counts copies, `readings` has the lines that each would give, under the
    column's header or number, or "" for one of each. The first of them is `lines`.

    If a column may hold subtitles, `other_names` has the lines that the opposite reading of it would give.
    """

    lines: dict[int, str]
    errors: list[Problem] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    readings: dict[str, dict[int, str]] = field(default_factory=dict)
    other_names: dict[int, str] = field(default_factory=dict)


@cache
def _spellings() -> Spellings:
    return Spellings(find_game(_ANY_COLUMNS))


def _tab(grid: Grid, choices: Mapping[str, str]) -> TabReader:
    return TabReader(find_game(_ANY_COLUMNS), _spellings(), 0, grid, Choices(choices), (), is_deck=True)


def _filled(row: list[str]) -> list[str]:
    return [" ".join(cell.split()) for cell in row if cell.strip()]


def _is_count(cell: str) -> bool:
    return is_count(_spellings().cell("count", cell))


def is_name_header(text: str) -> bool:
    """Return whether text is a header for a column of names."""
    return _spellings().column(text) == "name" and not re.search(r"\d", text)


def table_in(
    grid: Grid, is_known: Callable[[str], object] = lambda name: False, has_bars: bool = False
) -> TableList | None:
    """Read a grid as a deck list. `is_known` says whether the set has a name.

    `has_bars` says that bars part its cells, as they often part a name from its subtitle.

    Return None unless it has a header over its names, or a column of names and one of counts.
    """
    tab = _tab(grid, {})
    if all(each.target != "count" for each in tab.tables[0].headings):
        tab = _tab(grid, {"amount": "count"})  # which in a card sheet may as well be money or damage
    table = tab.tables[0]
    header = [] if table.header is None else _filled(grid.rows[table.header])
    if table.has_names and len(header) > 1 and not any(map(_is_count, header)):
        found = _read(tab, is_known)
        asked = [each for finding in tab.findings for each in finding.answers if each.value == "count"]
        headers = {each.key: each.header for each in table.headings}
        columns: dict[str, dict[str, str]] = (
            {} if any(each.target == "count" for each in table.headings) else {"": {}}
        )
        columns |= {headers.get(each.key, each.key): {each.key: "count"} for each in asked}
    elif columns := _guess_columns(grid):
        found = _read(_tab(grid, next(iter(columns.values()))), is_known, has_bars)
    else:
        return None
    if len(columns) > 1:
        for name, choices in list(columns.items())[:_MAX_READINGS]:
            found.readings[name] = _read(_tab(grid, choices), is_known).lines
    return found


def _guess_columns(grid: Grid) -> dict[str, dict[str, str]]:
    """With no known header: the sheet reader's choices for each column that may count copies."""
    rows = [row for row in grid.rows if any(row) and not row[0].startswith(("# ", "//"))]
    body = [row for row in rows if len(_filled(row)) > 1]
    header = body[0] if len(body) > 1 and not any(map(_is_count, body[0])) else None
    cards = body[1:] if header else body
    columns = [
        _filled([row[at] for row in cards if at < len(row)]) for at in range(max(map(len, cards), default=0))
    ]
    full = [at for at, cells in enumerate(columns) if 3 * len(cells) >= 2 * len(cards)]
    numbers = [at for at in full if _mostly([_is_count(cell) for cell in columns[at]])]
    words = [at for at in full if at not in numbers]
    if not (numbers and words) or 2 * len(body) < len(rows):
        return {}
    if _mostly([shapes(cell[:MAX_LINE])[0].form in COUNTED for cell in columns[words[0]]]):
        return {}  # a typed list with something after each name, as in "4 Imp|SET|1"
    # Beside a column of codes such as "AB01-001", the words are the names.
    name = min(words, key=lambda at: all(re.search(r"\d\D?$", cell) for cell in columns[at]))
    labelled = [
        at for at in numbers if header and _spellings().column("".join(header[at : at + 1])) == "count"
    ]
    serial = [str(number + 1) for number in range(max(3, len(cards)))]
    numbers = labelled or sorted(numbers, key=lambda at: (columns[at] == serial, abs(at - name)))
    skipped = {} if header is None else {_UNKNOWN_HEADER: str(grid.rows.index(header))}
    return {
        str(at + 1): {HEADER_ROW: NONE, f"#{name + 1}": "name", f"#{at + 1}": "count", **skipped}
        for at in numbers
    }


def _mostly(truths: Sequence[bool]) -> bool:
    return 3 * sum(truths) >= 2 * len(truths) > 0


def _subtitled(cards: Sequence[CardRow], is_known: Callable[[str], object]) -> dict[int, str]:
    """Return whole names by row, if the cells after the names have no header and read like subtitles.

    Types and sets repeat from card to card, codes have digits or only capitals, and notes start small.
    """
    pairs = {
        card.number: (card.cells["name"], text)
        for card in cards
        if card.table.header is None
        and (text := card.cells.get(f"column {(card.position('name') or 0) + 2}"))
    }
    texts = [text for _, text in set(pairs.values())]
    odd = {each for each in texts if each[0].islower() or each.isupper() or each[-1].isdecimal()}
    if 3 * len(set(texts) - odd) < 2 * len(texts) or any(map(is_section, texts)):
        return {}
    spelled = {row: [mark.join(pair) for mark in (" | ", ", ", " - ", " ")] for row, pair in pairs.items()}
    return {
        row: whole or names[0]
        for row, names in spelled.items()
        if (whole := next(filter(is_known, names), None)) or not is_known(pairs[row][0])
    }


def _read(tab: TabReader, is_known: Callable[[str], object], has_bars: bool = False) -> TableList:
    grid, header = tab.grid, tab.tables[0].header
    found = TableList({grid.row_number(at): "" for at in range(len(grid.rows))})
    cards = list(tab.cards(name_is_type=False))
    subtitled = _subtitled(cards, is_known)
    # A column that every card fills is more often a type or a set, unless it tells namesakes apart.
    names = [card.cells.get("name") for card in cards if len(card.cells) > 1]
    are_subtitles = (
        len(subtitled) < len(names) or len(set(names)) < len(names) or any(map(is_known, subtitled.values()))
    )
    for card in cards:
        count, name = card.cells.get("count", "1"), card.cells.get("name") or card.cells["name_ja"]
        section = next((card.cells[id] for id in _SECTION_COLUMNS if id in card.cells), "")
        name, earlier = unquoted(name) or name, found.lines[card.number]
        if is_count(count):
            if whole := subtitled.get(card.number):
                name, other = (whole, name) if are_subtitles else (name, whole)
                if (are_subtitles or has_bars) and not is_known(name):
                    found.other_names[card.number] = card_line(int(count), " ".join(other.split()))
            found.lines[card.number] = card_line(
                int(count), " ".join(name.split()), " ".join(section.split())
            )
        elif str(card.index) == tab.choices.get(_UNKNOWN_HEADER):
            found.warnings.append(replace(problem("deck_header", name=name, count=count), row=card.number))
        else:
            found.lines[card.number] = " ".join(_filled(grid.rows[card.index]))
            found.errors.append(replace(problem("deck_count", value=count[:20]), row=card.number))
        if earlier:  # from a table beside this one
            found.lines[card.number] = f"{earlier}, {found.lines[card.number]}"
        found.errors += [Problem(why, row=card.number) for id, why in card.broken_cells() if id == "name"]
    # A row with one cell may be a heading or a comment, which the list reader can tell.
    counts = any(each.target == "count" for each in tab.tables[0].headings)
    for at, row in enumerate(grid.rows):
        is_lone = len(_filled(row)) == 1 and not _is_count(_filled(row)[0]) and at not in grid.hidden_rows
        is_comment = row and row[0].startswith(("# ", "//"))
        if (header is None or at > header) and (
            is_comment or (is_lone and (counts or not found.lines[grid.row_number(at)]))
        ):
            found.lines[grid.row_number(at)] = " ".join(_filled(row))
    skipped = (each for each in tab.findings if each.level == "warning" and each.typed and each.row)
    found.warnings += [
        Problem(each.message, row=each.row) for each in skipped if not found.lines[each.row or 0]
    ]
    return found
