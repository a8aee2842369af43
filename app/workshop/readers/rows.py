"""Reading the rows of one tab: which are cards, and why each of the others is left out."""

import re
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from app.workshop.readers.choices import (
    AGREED,
    COUNT,
    HEADER_ROW,
    HIDDEN_ROWS,
    LAYOUT,
    NO,
    NONE,
    READ,
    YES,
    Choices,
)
from app.workshop.readers.columns import Spellings, column_ids, sheet_ids
from app.workshop.readers.findings import Answer, Finding, Level, Tab, answer, sentence
from app.workshop.readers.formats.grid import Grid
from app.workshop.readers.headers import HEADER_WITHIN, NAMES, HeaderFinder, Heading, Table
from app.workshop.readers.totals import total_rows
from rules.kernel.cards.faces import PRINTING_COLUMNS, plain
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Wording

MAX_COUNT = 1_000

_TOTAL = re.compile(
    r"(grand |sub ?)?totals?( cards)?:?( [\d(].*)?"
    r"|(deck size|sum|summe|gesamt|合計|小計|総計|計|総枚数)(枚数)?:?"
)
_STATISTIC = re.compile(
    r"(averages?|avg|mean|median|min(imum)?|max(imum)?|durchschnitt|(平均|中央|最大|最小)値?)[.:]?"
)
_DATA_TYPE = re.compile(r"str(ing)?|text|int(eger)?|number|float|bool(ean)?|enum", re.IGNORECASE)
_RULES_HEADER = re.compile(r"effect|abilit|rule|flavou?r|効果|能力")
_ERROR_VALUE = re.compile(
    r"#(REF!|N/A|NAME\?|VALUE!|DIV/0!|NUM!|NULL!|SPILL!|CALC!|ERROR!|BEZUG!|WERT!|NV|VALEUR!)|Err:\d{3}"
)
_USUAL_STAT = re.compile(
    r"co[uû]?s?t|kosten|mana|price|power|attack|def|health|life|level|damage|point|value|strength|toughness|speed"
    r"|range|rank|tier|\b(atk|hp|mp|vp|xp|lv|dmg)\b|コスト|パワー|レベル|[力点値]$|ダメージ"
)

Row = dict[str, str]


@dataclass
class CardRow:
    """A row that is a card. `key` names it among the choices, and `cells` goes by column id."""

    tab: "TabReader"
    table: Table
    index: int
    key: str
    cells: Row

    @property
    def number(self) -> int:
        """The number by which the author knows the row."""
        return self.tab.grid.row_number(self.index)

    def position(self, id: str | None) -> int | None:
        """Return the index of the sheet's column that gives this card a field, or None."""
        shared = [each.index for each in self.table.headings if each.target == id]
        return max(shared, key=lambda at: bool(self.tab.grid.text(self.index, at).strip()), default=None)

    def finding(self, level: Level, message: Wording, column: str | None = None, *answers: Answer) -> Finding:
        """Return a finding about this row.

        An error comes with its cell to type again, and with the offer to skip the row.
        """
        cell, typed = None, ""
        if level == "error":
            answers += (answer("skip_row", self.key, NO),)
            if (at := self.position(column)) is not None:
                cell, typed = (self.tab.index, self.index + 1, at), self.tab.grid.value(self.index, at)
        return Finding(level, message, self.tab.choices.tab, self.number, column, cell, typed, answers)

    def broken_cells(self) -> Iterator[tuple[str, Wording]]:
        """Yield the column and the reason for each error value, and each formula with no stored value."""
        from_formula = self.tab.grid.uncalculated
        for id, text in self.cells.items():
            if from_formula and (self.index, self.position(id)) in from_formula:
                yield id, sentence("uncalculated", cell=self._address(id))
            elif _ERROR_VALUE.fullmatch(text):
                yield id, sentence("error_value", cell=self._address(id), value=text)

    def _address(self, id: str) -> str:
        first, last = divmod(self.position(id) or 0, 26)
        return f"{chr(64 + first) if first else ''}{chr(65 + last)}{self.number}"


class TabReader:
    """Reads the cards of one tab, and collects its `findings`.

    `index` is the tab's place in its file. `on_face` is as for `HeaderFinder`.
    In a table that `is_deck`, a name and a count are all that a card needs.
    """

    def __init__(
        self,
        ruleset: Ruleset,
        spellings: Spellings,
        index: int,
        grid: Grid,
        choices: Choices,
        on_face: Collection[str],
        is_deck: bool = False,
    ) -> None:
        self.index, self.grid, self.choices = index, grid, choices
        self.findings: list[Finding] = []
        self._is_deck = is_deck
        self._ruleset, self._spellings, self._on_face = ruleset, spellings, on_face
        self._free, self._ids = ruleset.table_setup is not None, set(sheet_ids(ruleset))
        self._finder = HeaderFinder(ruleset, spellings, grid, choices, on_face)
        self.tables = self._finder.tables()

    def guess_names(self) -> None:
        """Find the tables again, taking a header such as "Unit name" for the names."""
        self.tables = self._finder.tables(guess_names=True)

    @property
    def is_wanted(self) -> bool:
        """Whether to read it: as was chosen, or else if it is in sight and has a name column."""
        chosen = self.choices.get(READ)
        return chosen == YES if chosen in (YES, NO) else self.tables[0].has_names and not self.grid.hidden

    def summary(self, is_read: bool) -> Tab:
        """Return how the tab was read, for the preview."""
        grid, header = self.grid, self.tables[0].header
        top = [(grid.row_number(at), _joined(cells)) for at, cells in enumerate(grid.rows[:HEADER_WITHIN])]
        headings = {each.key: each for table in self.tables for each in table.headings}
        return Tab(
            self.choices.tab,
            is_read,
            self.choices.key(READ),
            None if header is None else grid.row_number(header),
            self.choices.key(HEADER_ROW),
            [(number, text) for number, text in dict(reversed(top)).items() if text][::-1],
            list(headings.values()),
        )

    def _find(
        self, level: Level, key: str, at: int, *answers: Answer, column: str | None = None, **args: Any
    ) -> None:
        where = (self.choices.tab, self.grid.row_number(at), column)
        finding = Finding(level, sentence(key, **args), *where, typed=args.get("text", ""), answers=answers)
        self.findings.append(finding)

    def has_card_columns(self, others: Sequence["TabReader"] = ()) -> bool:
        """Whether a column besides the names is one that cards have, holds numbers, or is in another tab."""
        shared = {each.target for tab in others if tab is not self for each in tab.tables[0].headings}
        return any(
            each.target in self._ids | shared
            or each.sample[:1].isdecimal()
            or _USUAL_STAT.search(plain(each.header))
            or _RULES_HEADER.search(plain(each.header))
            for each in self.tables[0].headings
            if each.target not in NAMES
        )

    def is_glossary(self, tabs: Sequence["TabReader"]) -> bool:
        """Whether it only explains terms: it has a name and a text, beside tabs with more columns.

        Those all count copies, or else use at least half of its names.
        """
        table = self.tables[0]
        rest = [each for each in table.headings if each.target not in NAMES]
        if len(rest) != 1 or rest[0].sample.isdecimal() or self._spellings.card_type(self.grid.name):
            return False
        wider = [tab for tab in tabs if len(tab.tables[0].headings) > len(table.headings)]
        text = "\n".join(cell for tab in wider for row in tab.grid.rows for cell in row)
        names = [name for at in table.body[:HEADER_WITHIN] if (name := _name(self._cells(table, at)))]
        are_counted = all(any(each.target == "count" for each in tab.tables[0].headings) for tab in wider)
        return bool(wider) and (are_counted or 2 * sum(name in text for name in names) >= len(names))

    def list_as_left_out(self) -> None:
        """Add a finding that says why the tab is not read, with the offer to read it."""
        table, chosen = self.tables[0], self.choices.get(READ)
        if chosen == NO:
            reason = "chosen"
        elif self.grid.hidden:
            reason = "hidden"
        else:
            reason = "no_cards" if table.has_names else "no_names"
        may_be_cards = table.has_names or (len(table.headings) > 1 and len(table.body) > 0)
        level: Level = "warning" if may_be_cards and not chosen else "notice"
        read = answer("read_tab", self.choices.key(READ), YES)
        agree = [answer("agree", read.key, AGREED)] if level == "warning" else []
        self._find(level, f"tab_{reason}", table.header or 0, read, *agree, name=self.grid.name)

    def cards(self, name_is_type: bool) -> Iterator[CardRow]:
        """Yield the rows that are cards, and add a finding for each of the others.

        With `name_is_type`, the tab's name is the type of its cards at the free table.
        """
        first = self.tables[0]
        if not first.has_names:
            key = "no_name_column" if self.choices.tab and first.header is not None else "no_header"
            self._find("error", key, first.header or 0)
            return
        if self._has_cards_in_columns():
            in_rows = answer("in_rows", self.choices.key(LAYOUT), NONE)
            self._find("error", "in_columns", first.header or 0, in_rows)
            return
        type = self._spellings.card_type(self.grid.name)
        for at, cells in enumerate(self.grid.rows[: first.header or 0]):
            self._find(
                "notice",
                "skipped_above_header" if _joined(cells) else "skipped_blank",
                at,
                text=_joined(cells),
            )
            type = self._spellings.card_type("".join(cells)) or type
        for before, table in pairwise([first, *self.tables]):
            if table is not first and table.header == before.header:
                self._tell_of_table_beside(table)
            elif table.header is not None and table is not first:
                self._find("notice", "another_header", table.header)
            if self._free and name_is_type and all(each.target != "type" for each in table.headings):
                type = self.grid.name
            cards, type = self._read_table(table, type)
            self._check_headings(table, cards)
            yield from cards

    def _has_cards_in_columns(self) -> bool:
        """Whether most of the names are like headers, and no other header is."""
        table = self.tables[0]
        if self.choices.get(LAYOUT) or table.header is None or len(table.body) > HEADER_WITHIN:
            return False

        def is_header(text: str) -> bool:
            patterns = (_USUAL_STAT, _RULES_HEADER)
            return bool(self._spellings.column(text) or any(each.match(plain(text)) for each in patterns))

        names = [name for at in table.body if (name := _name(self._cells(table, at)))]
        headers = [each.header for each in table.headings if each.target not in NAMES]
        labels = [name for name in names if " " not in name and is_header(name)]
        return len(headers) > 1 and 2 * len(labels) > max(2, len(names)) and not any(map(is_header, headers))

    def _tell_of_table_beside(self, table: Table) -> None:
        key, is_settled = self.choices.key(LAYOUT), bool(self.choices.get(LAYOUT))
        answers = [answer("one_table", key, NONE)]
        if not is_settled:
            answers.append(answer("agree", key, AGREED))
        level: Level = "notice" if is_settled else "warning"
        self._find(level, "beside", table.header or 0, *answers, number=table.headings[0].index + 1)

    def _name_in(self, table: Table, at: int) -> tuple[int, int]:
        """Return the position of a row's name."""
        columns = [each.index for id in NAMES for each in table.headings if each.target == id]
        return at, next((each for each in columns if self.grid.text(at, each)), -1)

    def _is_struck_out(self, table: Table, at: int) -> bool:
        if not self.grid.struck:
            return False
        name = self._name_in(table, at)
        return name in self.grid.struck and self.grid.is_struck(*name)

    def _cells(self, table: Table, at: int) -> Row:
        """Return a row's cells by column id.

        A cell that is struck out is empty, unless the name is too: such a row may yet be taken in.
        """
        row = {}
        for each in table.headings:
            if (
                self.grid.struck
                and self.grid.is_struck(at, each.index)
                and not self._is_struck_out(table, at)
            ):
                continue
            is_number = self._spellings.is_number(each.target)
            text = self.grid.value(at, each.index) if is_number else self.grid.text(at, each.index)
            if text and not each.left_out and (text := self._spellings.cell(each.target, text)):
                row[each.target] = text
        return row

    def _tell_of_struck_text(self, table: Table, at: int) -> None:
        if not self.grid.struck or self._is_struck_out(table, at):
            return
        for each in table.headings:
            if (whole := self.grid.struck.get((at, each.index))) and not each.left_out:
                level: Level = "warning" if self.grid.is_struck(at, each.index) else "notice"
                self._find(level, "struck_text", at, column=each.target, whole=whole[:60])

    def _continues(self, card: CardRow, at: int, row: Row) -> bool:
        """Whether a row shares its merged name with a card, and only has more words for it."""
        if not self.grid.merged or self._name_in(card.table, at) not in self.grid.merged:
            return False
        differing = {id: text for id, text in row.items() if card.cells.get(id, text) != text}
        is_prose = len(_words(differing)) == len(differing) and differing.keys().isdisjoint(
            ("id", *PRINTING_COLUMNS)
        )
        return is_prose and _name(card.cells) == _name(row)

    def _read_table(self, table: Table, type: str | None) -> tuple[list[CardRow], str | None]:
        """Return a table's cards, and the type of its last section. `type` is that of its first."""
        rows = {at: self._cells(table, at) for at in table.body}
        is_last = table.header == self.tables[-1].header
        while is_last and rows and not rows[last := next(reversed(rows))]:
            del rows[last]
        names = Counter(plain(_name(row)) for row in rows.values())
        has_sections = self._has_sections(table)
        has_types = any(each.target == "type" for each in table.headings)
        totals = {} if self.is_export(table) else total_rows(rows, self._may_be_total)
        cards: list[CardRow] = []
        for at, row in rows.items():
            name, text = plain(_name(row)), _joined(self.grid.rows[at])
            # A row is remembered by its name, and so through edits and moves, unless another shares that.
            subject = f"Row:{name if name and names[name] == 1 else plain(' '.join(row.values()))[:300]}"
            key = self.choices.key(subject)
            section_type = self._spellings.card_type(text) if len(row) == 1 else None
            reason = self._why_skipped(
                table, at, row, self.choices.get(subject), has_sections or bool(section_type)
            )
            if reason is None and at in totals and self.choices.get(subject) != YES:
                reason, section_type = totals[at], self._spellings.card_type(name)
            adds_nothing_up = reason == "total" and row.keys() <= {"id", *NAMES} and self.is_export(table)
            if (
                reason in (None, "section")
                and cards
                and self._continues(cards[-1], at, row)
                and self.choices.get(subject) != YES
            ):
                above = cards[-1].cells
                for id, more in row.items():
                    if (at, cards[-1].position(id)) not in self.grid.merged and more != above.get(id):
                        above[id] = "\n".join(filter(None, [above.get(id), more]))
                self._tell_of_struck_text(table, at)
                self._find("notice", "merged_row", at, answer("take_row", key, YES), row=cards[-1].number)
                continue
            if reason is None or adds_nothing_up:
                self._tell_of_struck_text(table, at)
                usual = type or (None if has_types else self._spellings.type_using(row))
                cards.append(CardRow(self, table, at, key, {"type": usual, **row} if usual else row))
                continue
            type = section_type or type
            sure = reason in ("blank", "no_name") or (reason == "total" and len(_words(row)) < 2)
            doubtful = not (sure or section_type or self.choices.get(subject))
            answers = [answer("take_row", key, YES)] if name else []
            if reason == "hidden":
                answers.append(answer("take_hidden", self.choices.key(HIDDEN_ROWS), YES))
            if doubtful:
                answers.append(answer("agree", key, AGREED))
            self._find("warning" if doubtful else "notice", f"skipped_{reason}", at, *answers, text=text)
        return cards, type

    def _may_be_total(self, id: str) -> bool:
        """Whether a lone number in this column may count cards, and is not a card's only value."""
        return not self._is_deck and (id == "count" or not (id in self._ids or _USUAL_STAT.search(plain(id))))

    def _has_sections(self, table: Table) -> bool:
        """Whether a row with only a name heads a section. It is a card where cards have little else."""
        others = {each.target for each in table.headings if not each.left_out} - {"id", *NAMES}
        return not self.is_export(table) and len(others if self._free else others & self._ids - {"count"}) > 1

    def is_export(self, table: Table) -> bool:
        """Return whether a table has the first headers of a sheet that Tefuda exported."""
        return {plain(each.header) for each in table.headings} >= set(column_ids(self._ruleset)[:4])

    def _why_skipped(
        self, table: Table, at: int, row: Row, chosen: str | None, has_sections: bool
    ) -> str | None:
        name = _name(row)
        if not row:
            return "blank"
        if chosen == NO:
            return "chosen"
        if chosen == YES and name:
            return None
        if at in self.grid.hidden_rows and self.choices.get(HIDDEN_ROWS) != YES:
            return "hidden"
        if self._is_struck_out(table, at):
            return "struck"
        if not name and row.keys() <= {"id", "count", *([] if _words(row) else [table.headings[0].target])}:
            return "no_name"
        label = name or next(iter(_words(row)), None)
        if label is None or (_TOTAL.fullmatch(plain(label)) and row.get("type", label) == label):
            return "total"
        if not name:
            return "unnamed"
        if _STATISTIC.fullmatch(plain(name)) and len(_words(row)) < 2 and not self.is_export(table):
            return "statistic"
        if at == table.body.start and len(row) > 1 and all(map(_DATA_TYPE.fullmatch, row.values())):
            return "data_types"
        return "section" if len(row) == 1 and has_sections else None

    def _check_headings(self, table: Table, cards: Sequence[CardRow]) -> None:
        at = table.header or 0
        for each in table.headings:
            name = each.header or each.target
            if each.left_out and each.sample:
                chosen = each.key in self.choices.saved or each.index not in self.grid.hidden_columns
                key = "column_chosen" if chosen else "column_hidden"
                self._find("notice", key, at, answer("take_column", each.key, ""), name=name)
            elif each.is_guess:
                self._find("warning", "names_guessed", at, answer("agree", each.key, "name"), name=name)
            elif each.made_up and each.sample and table.header is not None:
                self._find("warning", "made_up_header", at, column=each.target, name=each.target)
        if not self.is_export(table):
            self._ask_for_count(table, cards)

    def _ask_for_count(self, table: Table, cards: Sequence[CardRow]) -> None:
        """Ask which column counts copies, if none is headed so or several are."""
        taken = next((each for each in table.headings if each.target == "count"), None)
        if taken.key in self.choices.saved if taken else self.choices.get(COUNT):
            return
        counts = [each for each in table.headings if self._may_count(each, cards)]
        if taken:
            counts = [taken, *(each for each in counts if self._is_headed_count(each.header))]
        names = [each.header or each.target for each in counts]
        answers = [
            answer("count", each.key, "count", name=name) for each, name in zip(counts, names, strict=True)
        ]
        at = table.header or 0
        if taken and len(counts) > 1:
            self._find("warning", "several_counts", at, *answers, name=names[0], names=names[1:])
        elif counts and not taken:
            none = answer("no_count", self.choices.key(COUNT), NONE)
            self._find("warning", "which_count", at, *answers, none, names=names)

    def _is_headed_count(self, header: str) -> bool:
        return "count" in map(self._spellings.column, (header, re.split(r"[\W\d_]", header)[0]))

    def _may_count(self, heading: Heading, cards: Sequence[CardRow]) -> bool:
        """Whether a column that nothing reads yet holds only what could be numbers of copies."""
        id = heading.target
        if heading.sample.startswith("+") or heading.made_up:
            return False
        if id in self._ids or id in self._on_face or heading.key in self.choices.saved:
            return False
        cells = [self._spellings.cell("count", card.cells[id]) for card in cards if id in card.cells]
        is_serial = len(cells) > 2 and cells == [str(number + 1) for number in range(len(cells))]
        is_other = (is_serial or _USUAL_STAT.search(plain(id))) and not self._is_headed_count(heading.header)
        return bool(cells) and all(map(is_count, cells)) and not is_other


def is_count(text: str) -> bool:
    """Return whether text is a valid number of copies."""
    return text.isdecimal() and len(text) < 10 and int(text) <= MAX_COUNT


def _name(row: Row) -> str:
    return row.get("name") or row.get("name_ja", "")


def _joined(cells: list[str]) -> str:
    return " ".join(" ".join(cells).split())[:60]


def _words(row: Row) -> list[str]:
    """Return the cells that hold more than a figure."""
    return [text for text in row.values() if not re.fullmatch(r"[-+]?\d[\d.,]* ?(%|枚|cards)?", text)]
