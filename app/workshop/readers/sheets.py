"""From a designer's cells to a card set. No row is dropped in silence."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace

from app.workshop.identity import left_out, new_key
from app.workshop.readers.choices import KEEP, NO, READ, YES, Choices
from app.workshop.readers.columns import Spellings, effect_columns, has_effects, sheet_ids
from app.workshop.readers.findings import Finding, Level, Reading, Source, answer, sentence
from app.workshop.readers.formats.grid import Grid
from app.workshop.readers.game_fit import (
    BY_HAND,
    RULES_TEXT,
    UNTYPED,
    fit_deck_rules,
    fit_named_cards,
    is_replacement,
    missing_columns,
    missing_types,
    with_own_labels,
    with_own_types,
)
from app.workshop.readers.hand_played import unread_effects
from app.workshop.readers.headers import Heading
from app.workshop.readers.rows import MAX_COUNT, CardRow, TabReader, is_count
from app.workshop.readers.set_up import SET_UP_HEADER, read_set_up, without_set_up
from app.workshop.versions import key_of
from rules.catalog import read_set
from rules.catalog.game_files import MAX_CELL
from rules.effects.idle_lines import idle_lines
from rules.kernel.cards.faces import KEYWORD, CardSet, Row, card_cells, keyword_rows, plain
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.card_names import name_problems, unknown_names
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording
from rules.written.freeform.ruleset import read_free_table

__all__ = ["MAX_CELL", "MAX_COUNT", "Finding", "Heading", "Reading", "read_sheet"]

_NAMES_TOLD = 12
_EFFECT_LIKE = re.compile(
    r"(when|at the|always|activate|for |once |on |while |if |during |from |in )[^.]*:"
    r"|.*(時|とき|起動.*|適用|代わりに|の前):"
)


def read_sheet(
    ruleset: Ruleset,
    grids: Sequence[Grid],
    choices: Mapping[str, str] | None = None,
    table_setup: TableSetup | None = None,
    current: Sequence[Row] = (),
) -> Reading:
    """Read every tab that holds cards.

    `choices` is what was settled in the preview. `table_setup` is that of the set to be updated,
    and says which of a designer's own columns are on the face. With rules text, `ruleset` is the one of
    that set, so that its columns and card types are known. `current` are the cards that the set has now.
    """
    grids, set_up = without_set_up(grids)
    try:
        exported = read_set_up(set_up) if ruleset.table_setup else None
    except Refusal as refusal:
        return Reading(
            findings=[Finding("error", each.message, column=SET_UP_HEADER) for each in refusal.problems]
        )
    table_setup = table_setup or (ruleset.table_setup if has_effects(ruleset) else exported)
    if table_setup and table_setup.rules_text and not has_effects(ruleset):  # the sheet brings its own rules
        ruleset = read_free_table(table_setup, [], id=ruleset.id).ruleset
    reading = _SetReader(ruleset, table_setup).read(grids, choices or {}, current)
    reading.table_setup = exported
    if grids and grids[0].encoding:
        _tell_encoding(reading, grids, sheet_ids(ruleset))
    return reading


def _tell_encoding(reading: Reading, grids: Sequence[Grid], ids: Sequence[str]) -> None:
    """An encoding is a guess, so show some of its letters. If no header is known, it may be the cause."""
    cells = [cell for grid in grids for row in grid.rows for cell in row if cell]
    telling = [cell for cell in cells if not cell.isascii()]
    sample = " ".join(", ".join(cell[:20] for cell in (telling or cells)[:3]).split())
    reading.encoding = sentence("encoding", name=grids[0].encoding, sample=sample)
    is_legible = any(each.target in ids and not each.header.isascii() for each in reading.headings.values())
    if telling and not is_legible and [each.message for each in reading.errors] == [sentence("no_header")]:
        message = sentence("no_header_as", encoding=reading.encoding)
        reading.findings = [
            replace(each, message=message) if each.level == "error" else each for each in reading.findings
        ]
    else:
        reading.findings.insert(0, Finding("notice", reading.encoding))


class _SetReader:
    """Gathers the cards of all tabs into one set, and has the game check them."""

    def __init__(self, ruleset: Ruleset, table_setup: TableSetup | None) -> None:
        self._ruleset, self._free = ruleset, ruleset.table_setup is not None
        self._on_face = _on_face(table_setup)
        self._written = table_setup if table_setup and table_setup.rules_text else None
        self._findings: list[Finding] = []
        self._cards: list[CardRow] = []
        self._kept: list[dict[str, str]] = []
        self._named: dict[str, list[CardRow]] = {}
        self._by_values: dict[frozenset[tuple[str, str]], list[CardRow]] = {}  # the printings of each card
        self._keys: set[str] = set()
        self._missing: set[tuple[int, int | None, str]] = set()

    def read(self, grids: Sequence[Grid], saved: Mapping[str, str], current: Sequence[Row]) -> Reading:
        """Read the tabs under the saved choices."""
        spellings = Spellings(self._ruleset)
        shown = {id for id, is_shown in self._on_face.items() if is_shown}
        filled = [(index, grid) for index, grid in enumerate(grids) if any(map(any, grid.rows))]
        tabs = [
            TabReader(
                self._ruleset,
                spellings,
                index,
                grid,
                Choices(saved, grid.name if len(filled) > 1 else ""),
                shown,
            )
            for index, grid in filled
        ]
        wanted = _tabs_to_read(tabs)
        for tab in tabs:
            if tab in wanted:
                self._add_tab(tab, list(tab.cards(name_is_type=len(wanted) > 1)))
            else:
                tab.list_as_left_out()
            self._findings += tab.findings
        reading = Reading([card.cells for card in self._cards], self._findings)
        if not self._cards and not reading.errors:
            self._findings.append(Finding("error", sentence("no_cards")))
        reading.about_others = self._keep_or_replace(current, saved)
        reading.kept = self._kept
        if self._written:
            headings = [each for tab in wanted for each in tab.summary(True).headings]
            self._written = self._fit(self._written, headings, saved)
        else:
            self._move_prose()
        self._count_single_rows()
        cards = self._check()
        if self._written and cards and is_replacement(self._ruleset, reading.rows):
            whole = self._written
            self._written, doubts = fit_deck_rules(whole, self._ruleset, cards, saved)
            self._findings += doubts
            cards = cards if self._written == whole else self._read()
        reading.cards, reading.fitted = None if reading.errors else cards, self._written
        reading.sources = [Source(card.tab.choices.tab, card.number, card.key) for card in self._cards]
        reading.tabs = [tab.summary(tab in wanted) for tab in tabs]
        sizes = Counter(source.sheet for source in reading.sources)
        for each in reading.tabs:
            each.cards = sizes[each.name]
        order = {each.name: at for at, each in enumerate(reading.tabs)}
        reading.findings.sort(key=lambda each: (order.get(each.sheet, -1), each.row or 0))
        return reading

    def _keep_or_replace(self, current: Sequence[Row], saved: Mapping[str, str]) -> Finding | None:
        """Keep the set's other cards if the designer chose that. Offer it if the sheet is mostly new."""
        rows = [card.cells for card in self._cards]
        if not rows or not (others := left_out(current, rows)):
            return None
        told = {"count": len(others), "names": _some_names(others)}
        if saved.get(KEEP) == YES:
            self._kept = [dict(each) for each in others]
            taken = set(map(key_of, others))
            for row in (row for row in rows if key_of(row) in taken):  # two sheets may both count from 1
                row["id"] = new_key(row["name"], taken | self._keys)
                self._keys.add(row["id"])
            return Finding("notice", sentence("keeps", **told), answers=(answer("take_out", KEEP, NO),))
        if 2 * (len(current) - len(others)) >= len(rows):
            return None
        return Finding("notice", sentence("takes_out", **told), answers=(answer("keep_cards", KEEP, YES),))

    def _add_tab(self, tab: TabReader, cards: list[CardRow]) -> None:
        for card in cards:
            row = card.cells
            row["name"] = " ".join((row.get("name") or row.pop("name_ja")).split())
        repeats = [
            (card, self._named[name][0])
            for card in cards
            if (name := plain(card.cells["name"])) in self._named
        ]
        if 2 * len(repeats) >= len(cards) > 0 and not tab.choices.get(READ):
            self._ask_about_old_tab(*repeats[0])
        for card in cards:
            self._add(card)

    def _ask_about_old_tab(self, card: CardRow, earlier: CardRow) -> None:
        tabs = (card.tab, earlier.tab)
        answers = [answer("leave_tab", tab.choices.key(READ), NO, name=tab.grid.name) for tab in tabs]
        both = answer("both_tabs", card.tab.choices.key(READ), YES)
        message = sentence("old_tab", name=card.tab.grid.name, other=earlier.tab.grid.name)
        self._findings.append(card.finding("warning", message, None, *answers, both))

    def _find(self, card: CardRow, level: Level, key: str, column: str | None = None, **args: object) -> None:
        self._findings.append(card.finding(level, sentence(key, **args), column))

    def _add(self, card: CardRow) -> None:
        row = card.cells
        for id, text in row.items():
            if len(text) > MAX_CELL:
                self._find(card, "error", "long_cell", id, limit=MAX_CELL)
        if "count" in row and not is_count(row["count"]):
            self._find(card, "error", "bad_count", "count", value=row.pop("count"), limit=MAX_COUNT)
        printings = self._by_values.setdefault(frozenset(card_cells(row).items()), [])
        namesakes = self._named.setdefault(plain(row["name"]), [])
        if first := next((each for each in printings if _is_copy(card, each)), None):
            self._add_copies(card, first)
        elif namesakes and not printings and not self._free:
            self._find(card, "error", "differs", "name", name=row["name"], row=_place(namesakes[0], card))
        else:
            if self._free or printings:
                self._tell_apart(card, namesakes, printings)
            self._keys.add(key_of(row))
            namesakes.append(card)
            printings.append(card)
            self._cards.append(card)

    def _add_copies(self, card: CardRow, first: CardRow) -> None:
        row, kept = card.cells, first.cells
        self._find(card, "notice", "copy", row=_place(first, card))
        kept["count"] = str(int(kept.get("count", 1)) + int(row.get("count", 1)))
        if not is_count(kept["count"]):
            self._find(card, "error", "bad_count", "count", value=kept.pop("count"), limit=MAX_COUNT)

    def _count_single_rows(self) -> None:
        """Where repeated rows are all that counts copies, a ruled game's deck has one of each other card."""
        counted = any(each.target == "count" for card in self._cards for each in card.table.headings)
        if not self._free and not counted and any("count" in card.cells for card in self._cards):
            for card in self._cards:
                card.cells.setdefault("count", "1")

    def _tell_apart(self, card: CardRow, namesakes: list[CardRow], printings: list[CardRow]) -> None:
        """Give a key of its own to a later printing, or at the free table to a card with another's name."""
        row = card.cells
        spelled = f"{row['name']} #{len(namesakes) + 1}" if namesakes else row["name"]
        if namesakes and not (printings and card.tab.is_export(card.table)):
            kind, first = ("printing", printings[0]) if printings else ("namesake", namesakes[0])
            self._find(card, "notice", kind, name=row["name"], row=_place(first, card), spelled=spelled)
        if (key := key_of(row)) in self._keys:
            if "id" in row:
                self._find(card, "notice", "same_id", "id", id=key)
            row["id"] = spelled
            while row["id"] in self._keys:
                row["id"] += "+"

    def _move_prose(self) -> None:
        """A column in which most cells do not even start like an effect was never meant as one."""
        defined = keyword_rows([card.cells for card in self._cards]).values()
        keywords = tuple(
            re.sub(r" ?[nx]$", "", plain(name)) for each in defined for name in (each.name.en, each.name.ja)
        )
        for id in effect_columns(self._ruleset):
            filled = [
                card.cells for card in self._cards if id in card.cells and id not in dict(card.broken_cells())
            ]
            prose = [row for row in filled if not _is_like_an_effect(row, id, keywords)]
            if 2 * len(prose) > len(filled):
                self._findings.append(Finding("notice", sentence("prose", name=id), column=id))
                for row in prose:
                    row["text"] = "\n".join(filter(None, [row.pop(id), row.get("text")]))

    def _read(self) -> CardSet:
        rows = [*(card.cells for card in self._cards), *self._kept]
        if self._written is None:
            return self._ruleset.read_cards(rows)
        return read_set(self._ruleset.id, SetContents(rows, self._written))

    def _fit(self, table_setup: TableSetup, headings: list[Heading], saved: Mapping[str, str]) -> TableSetup:
        """Fit the cards and a game's rules text to each other, and ask about whatever the rules lack."""
        rows, ruleset = [card.cells for card in self._cards], self._ruleset
        for row in rows if saved.get(UNTYPED) else ():
            row.setdefault("type", saved[UNTYPED])
        if is_replacement(ruleset, rows) and not self._kept:
            table_setup, doubts = fit_named_cards(table_setup, ruleset, rows, saved)
            self._findings += doubts
            table_setup = with_own_labels(table_setup, ruleset, rows, headings)
        self._written = table_setup = with_own_types(table_setup, ruleset, [*rows, *self._kept], saved)
        if rows:
            self._findings += missing_columns(table_setup, headings, sheet_ids(ruleset), saved)
        # A sheet with no column of effects has them in its text, as far as that can be read.
        has_text_only = all(each.target != "effect" for each in headings)
        for row in (row for row in rows if has_text_only and "text" in row):
            row["effect"] = row.pop("text")
        try:
            self._read()
        except Refusal as refusal:
            if rows and any(each.line for each in refusal.problems):
                self._findings += missing_types(table_setup, ruleset, [*rows, *self._kept], saved)
            unread = [rows[at] for at in unread_effects(refusal) if at < len(rows)]
            is_prose = has_text_only or 2 * len(unread) > sum("effect" in row for row in rows) > 2
            if unread and (is_prose or saved.get(BY_HAND)):
                told = sentence("by_hand", count=len(unread), names=_some_names(unread))
                self._findings.append(Finding("warning", told))
                for row in unread:
                    row["text"] = "\n".join(filter(None, [row.pop("effect", ""), row.get("text")]))
        return table_setup

    def _check(self) -> CardSet | None:
        """Have the game check every cell. A broken cell is reported as that, and not as a bad number too."""
        cards, problems = None, list[Problem]()
        try:
            cards = self._read()
        except Refusal as refusal:
            problems += refusal.problems
        on_face = _on_face(self._ruleset.for_cards(cards).table_setup if cards else None) | self._on_face
        ids, broken = set(sheet_ids(self._ruleset)), set()
        for number, card in enumerate(self._cards, start=2):
            for id, message in card.broken_cells():
                broken.add((number, id))
                self._findings.append(
                    card.finding("error" if id in ids or on_face.get(id) else "warning", message, id)
                )
        lacks_types = any(each.column == RULES_TEXT for each in self._findings)
        for each in problems:
            if each.line is not None:
                if not lacks_types:  # or else most mistakes in the rules only follow from that
                    self._findings.append(Finding("error", each.located(), column=RULES_TEXT))
            elif not each.row:
                self._findings.append(Finding("error", each.message, column=each.column))
            elif each.row - 2 >= len(self._cards):
                name = self._kept[each.row - 2 - len(self._cards)]["name"]
                self._findings.append(Finding("error", sentence("in_kept", name=name, message=each.message)))
            elif (each.row, each.column) not in broken:
                self._add_problem(self._cards[each.row - 2], each)
        if not cards:
            return cards
        ruleset = self._ruleset.for_cards(cards)
        idle = (each.problem for each in idle_lines(ruleset, cards))
        for each in (*name_problems(ruleset, cards, unknown_names(ruleset, cards)), *idle):
            if (at := (each.row or 2) - 2) < len(self._cards):
                self._findings.append(self._cards[at].finding("warning", each.message, each.column))
        return cards

    def _add_problem(self, card: CardRow, problem: Problem) -> None:
        """A column that a card needs and its table lacks is one error, at the header."""
        id, tab = problem.column, card.tab
        if id is None or id in card.cells or card.position(id) is not None:
            by_hand = [answer("by_hand", BY_HAND, YES)] if self._written and id == "effect" else []
            self._findings.append(card.finding("error", problem.message, id, *by_hand))
        elif (place := (tab.index, card.table.header, id)) not in self._missing:
            self._missing.add(place)
            name = self._ruleset.words.get(f"column.{id}", Wording(id, id))
            message = sentence("missing_column", name=name, card=card.cells["name"])
            row = tab.grid.row_number(card.table.header or 0)
            self._findings.append(Finding("error", message, tab.choices.tab, row, id))


def _some_names(rows: Sequence[Row]) -> str:
    return ", ".join([row["name"] for row in rows[:_NAMES_TOLD]] + ["…"] * (len(rows) > _NAMES_TOLD))


def _is_like_an_effect(row: Row, id: str, keywords: tuple[str, ...]) -> bool:
    text = plain(row[id])
    return (
        bool(_EFFECT_LIKE.match(text))
        or row.get("type") == KEYWORD
        or text.lstrip("【《").startswith(keywords)
    )


def _is_copy(card: CardRow, printing: CardRow) -> bool:
    """Return whether a row repeats a printing of its card.

    In an export their ids tell them apart too, since it may lack what they differ in: uploaded pictures.
    """
    ignored = ("count",) if card.tab.is_export(card.table) and "id" in card.cells else ("id", "count")
    one, other = card.cells, printing.cells
    return all(one.get(id) == other.get(id) for id in one.keys() | other.keys() if id not in ignored)


def _tabs_to_read(tabs: list[TabReader]) -> list[TabReader]:
    """If no tab has a known name column, one is guessed, or else the first tab is offered for matching."""
    if wanted := [tab for tab in tabs if tab.is_wanted]:
        if not any(tab.has_card_columns() for tab in wanted):
            return wanted
        # Beside tabs of cards, one whose columns are nothing like theirs lists something else.
        return [
            tab
            for tab in wanted
            if tab.choices.get(READ) == YES
            or len(tab.tables[0].headings) < 2
            or (tab.has_card_columns(wanted) and not tab.is_glossary(wanted))
        ]
    for tab in tabs:
        tab.guess_names()
    undecided = [tab for tab in tabs if not tab.grid.hidden and not tab.choices.get(READ)]
    return [tab for tab in tabs if tab.is_wanted] or undecided[:1]


def _on_face(table_setup: TableSetup | None) -> dict[str, bool]:
    return {each.id: each.place != "hidden" for each in table_setup.columns} if table_setup else {}


def _place(card: CardRow, seen_from: CardRow) -> int | Wording:
    """Return a row's number, with its tab where a message is about another tab."""
    return (
        card.number
        if card.tab is seen_from.tab
        else sentence("row_of", row=card.number, name=card.tab.grid.name)
    )
