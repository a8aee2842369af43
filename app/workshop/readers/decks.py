"""A deck list as read for a person: its deck, what is wrong or doubtful, and one-tap corrections."""

import re
import weakref
import zlib
from collections import Counter
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from typing import Any, NamedTuple

from app.words import WORDS, problem
from app.workshop.readers.deck_files import deck_text, is_xml, without_xml
from app.workshop.readers.deck_tables import TableList, is_name_header, table_in
from app.workshop.readers.files import Grid, read_grids
from app.workshop.readers.formats.markdown import read_markdown
from rules.deck_lists.headings import LEFT_OUT
from rules.deck_lists.reader import read_list
from rules.deck_lists.results import Choice, Line
from rules.kernel.cards.deck_glossary import DeckGlossary, entries_of
from rules.kernel.cards.decks import MAX_CHARACTERS, Deck, Entry
from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import OutOfDate, Problem, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording, say, worded

MAX_LINES = 4_000
MAX_WARNINGS = 60
MAX_TABLES = 50
_NOT_READ = {
    "HTML": re.compile(r"<(!doctype html|html)", re.IGNORECASE),
    "JSON": re.compile(r'\{\s*"|\[\s*["{]'),
}
_LINK_OR_CODE = re.compile(
    r"\w+://\S+|(?=.*[a-z])(?=.*[A-Z]{2})[A-Za-z0-9+/_=-]{24,}|AAE[\w+/]{8,}=*|[A-Z2-7]{32,}"
)


class Correction(NamedTuple):
    """A change that is offered for a list, to make with one tap.

    `edits` has the new text of each line that it changes, by row. `id` fits no other list.
    """

    id: str
    label: Wording
    edits: dict[int, str]


@dataclass
class Listed:
    """What could be read of a list, whether or not all of it could.

    `shown` has each card under its heading as typed, and `total` counts those that are not set aside.
    `warnings` are guesses, and `notices` what was left out. `corrections` are by the row of an error or a
    warning, and apply to `lines`, where a table's row or a deck file's card is a line of a list.
    """

    deck: Deck
    errors: list[Problem]
    lines: list[str] = field(default_factory=list)
    shown: tuple[Entry, ...] = ()
    total: int = 0
    warnings: list[Problem] = field(default_factory=list)
    notices: list[Problem] = field(default_factory=list)
    corrections: dict[int, list[Correction]] = field(default_factory=dict)

    def corrected(self, id: str) -> str:
        """Return the list with one correction made. Raises `OutOfDate` for one of another list."""
        chosen = next((each for found in self.corrections.values() for each in found if each.id == id), None)
        if chosen is None:
            raise OutOfDate(problem("list_changed"))
        return "\n".join(chosen.edits.get(row, line) for row, line in enumerate(self.lines, start=1)) + "\n"


def read_deck_list(ruleset: Ruleset, cards: CardSet, text: str) -> Listed:
    """Read a typed list, a table or a deck file's text. Whether the deck is legal is not checked.

    A lobby asks at every view, so the latest results are kept and shared. Do not change one.
    """
    return _read(ruleset, weakref.ref(cards), text)


@lru_cache(maxsize=128)
def _read(ruleset: Ruleset, card_set: "weakref.ref[CardSet]", text: str) -> Listed:
    cards = card_set()
    assert cards is not None
    try:
        text = without_xml(text)
        if len(text) > MAX_CHARACTERS:
            raise Refusal.because("list_too_long", limit=MAX_CHARACTERS)
        if len(text.splitlines()) > MAX_LINES:
            raise Refusal(problem("deck_lines", limit=MAX_LINES))
        lines, tables = _with_tables_as_lines(text.lstrip("\ufeff"), cards)
        if not tables:
            _refuse_other_formats(text.strip())
    except Refusal as refusal:
        return Listed(Deck(ruleset.words["own_deck"], ()), list(refusal.problems), text.splitlines())
    glossary = ruleset.deck_glossary(cards)
    read = read_list("\n".join(lines), glossary)
    listed = Listed(*glossary.deck_of(read.lines, ruleset.words["own_deck"]), lines)
    _show_cards(listed, glossary, read.lines)
    by_row = {line.row: line for line in reversed(read.lines) if line.key is None}
    for error in listed.errors:
        if (line := by_row.get(error.row or 0)) and line.kind == "card":
            names = glossary.nearest_cards(line.name)
            _offer(listed, line.row, [(Wording(name, name), line.respelled(name)) for name in names])
    for table in tables:
        _check_table(listed, table)
    for row, typed, choices in read.doubts:
        reading = _label(choices[0])
        message = _say(f"read_as_{choices[0].reading}", line=typed, reading=reading)
        _warn(listed, row, message, [(_label(each), each.edits) for each in choices])
    listed.warnings.sort(key=lambda each: each.row or 0)
    return listed


def _say(key: str, **args: Any) -> Wording:
    return worded(say(f"deck_list.{key}", **args), WORDS)


def _label(choice: Choice) -> Wording:
    return _say(choice.reading, name=choice.name)


def _with_tables_as_lines(text: str, cards: CardSet) -> tuple[list[str], list[TableList]]:
    """Return the list's lines, with a line in the place of each row of a table, and those tables."""
    lines = text.splitlines()
    if any(cards.named(line) for line in lines if re.search(r"[,;|]\s*\d", line)):
        return lines, []  # "Troops, 2" is a name
    try:
        grids = read_grids(text.encode("utf-8-sig", errors="replace"))
    except Refusal:  # such as a quotation mark that never closes, which a typed name may have
        grids = []
    if text.lstrip().startswith("{") and [(grid.name, len(grid.rows)) for grid in grids] == [("", 2)]:
        grids = [grid for grid in grids if grid.rows[0] == ["name", "count"]]  # else it is a whole deck
    found = [
        (grid, table) for grid in grids[:MAX_TABLES] if (table := table_in(grid, cards.named, "|" in text))
    ]
    if not found:
        has_header = lines and is_name_header(lines[0]) and not cards.named(lines[0])
        return ["", *lines[1:]] if has_header else lines, []
    if read_markdown(text):  # what stands between its tables is read too
        rows = {row: line for _, table in found for row, line in table.lines.items()}
        return [rows.get(row, line) for row, line in enumerate(lines, start=1)], [table for _, table in found]
    if len(found) == 1:
        return list(found[0][1].lines.values()), [found[0][1]]
    lines = [line for grid, table in found for line in (f"{grid.name}:", *table.lines.values())]
    return lines, [TableList({}, table.errors, table.warnings) for _, table in found]


def _refuse_other_formats(text: str) -> None:
    if name := next((name for name, start in _NOT_READ.items() if start.match(text)), None):
        raise Refusal(problem("deck_format", format=name))
    if _LINK_OR_CODE.fullmatch(text):
        raise Refusal(problem("deck_link"))


def _show_cards(listed: Listed, glossary: DeckGlossary, lines: list[Line]) -> None:
    shown, aside = Counter[tuple[str, str]](), dict[str, int]()
    for line, key in glossary.keyed(lines):
        if key:
            own = None if glossary.any_section else glossary.section(line.heading)
            shown[key, own or line.heading or next(iter(glossary.sections), "")] += line.count
            listed.total += 0 if line.aside else line.count
        if line.aside and not glossary.any_section:
            aside.setdefault(line.heading, line.row)
        elif line.aside and not key and len(listed.warnings) < MAX_WARNINGS:
            message = _say("left_out", problem=glossary.unknown(line).message)
            listed.warnings.append(Problem(message, row=line.row))
    listed.shown = entries_of(shown)
    listed.notices = [Problem(_say("set_aside", name=name), row=row) for name, row in aside.items()]
    omitted = ((line.row, found[1]) for line in lines if (found := LEFT_OUT.fullmatch(line.text)))
    listed.notices += [
        Problem(_say("omitted", name=name), row=row) for row, name in islice(omitted, MAX_WARNINGS)
    ]


def _check_table(listed: Listed, table: TableList) -> None:
    rows = {each.row for each in table.errors}
    listed.errors = table.errors[:MAX_WARNINGS] + [each for each in listed.errors if each.row not in rows]
    listed.warnings += table.warnings[:MAX_WARNINGS]
    if table.readings:
        labels = [_say("count_column", name=name) if name else _say("no_count") for name in table.readings]
        choices = list(zip(labels, table.readings.values(), strict=True))
        row = next((row for row, line in table.lines.items() if line), 1)
        _warn(listed, row, _say("read_table", reading=labels[0]), choices)
    if table.other_names:
        row = min(table.other_names)
        readings = ({each: table.lines[each] for each in table.other_names}, table.other_names)
        choices = [(_say("card", name=each[row]), each) for each in readings]
        _warn(listed, row, _say("read_subtitles", reading=choices[0][0]), choices)


def _warn(listed: Listed, row: int, message: Wording, choices: list[tuple[Wording, dict[int, str]]]) -> None:
    """A line has one question at a time."""
    if row not in listed.corrections and len(listed.warnings) < MAX_WARNINGS:
        listed.warnings.append(Problem(message, row=row))
        _offer(listed, row, choices)


def _offer(listed: Listed, row: int, choices: list[tuple[Wording, dict[int, str]]]) -> None:
    digest = zlib.crc32("\n".join(listed.lines).encode(errors="replace"))
    listed.corrections[row] = [Correction(f"{digest:x}-{row}-{at}", *each) for at, each in enumerate(choices)]


def grids_for(ruleset: Ruleset, data: bytes, pasted: bool = False) -> list[Grid]:
    """An upload's cells. For a game that takes any cards, a deck file is a sheet of names and counts."""
    if ruleset.table_setup is None or not is_xml(data[:200].decode("utf-8-sig", errors="ignore")):
        return read_grids(data, pasted)
    listed = read_deck_list(ruleset, ruleset.starter_set, deck_text(data))
    if listed.errors:
        raise Refusal(*listed.errors)
    rows = [[each.key, str(each.count), each.section] for each in listed.deck.entries]
    return [Grid("", [["name", "count", "section"], *rows])]
