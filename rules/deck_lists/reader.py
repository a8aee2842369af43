"""Reading a whole deck list.

A name that the set knows settles its line. Any other line is read as most of the list is written,
and where that is a guess, a `Doubt` gives each reading with the line that would say it plainly.
"""

import math
import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise, takewhile

from rules.deck_lists import headings
from rules.deck_lists.choices import as_card, as_cards, as_heading, as_skipped
from rules.deck_lists.headings import COMMENT, LEADERS, MAIN, METADATA, title_of, word
from rules.deck_lists.line_reader import MANY_COPIES, DeckLineReader, in_capitals
from rules.deck_lists.lines import (
    MAX_LINE,
    Shape,
    narrow,
    shapes,
    unquoted,
    without_bracket,
    without_code,
    without_numbered_word,
    without_printing,
)
from rules.deck_lists.results import Choice, Glossary, Line, ReadList
from rules.deck_lists.sections import give_sections, sideboard_doubt

_NUMBERING = re.compile(r"([0-9]+)[.)]\s")


def read_list(text: str, glossary: Glossary) -> ReadList:
    """Read a deck list into its lines, and the doubts about them."""
    return _Reader(text, glossary).read()


def _lines(text: str) -> Iterator[Line]:
    """The lines with single spaces, and without bullets or a numbering."""
    typed = text.lstrip("\ufeff").splitlines()
    numbers = [int(found[1][:6]) for each in typed if (found := _NUMBERING.match(each.strip()))]
    is_numbered = len(numbers) > 1 and all(
        n in (1, m + 1) for m, n in zip([0, *numbers], numbers, strict=False)
    )
    after_gap = True
    for row, each in enumerate(typed, start=1):
        line = "\t".join(
            filter(None, (" ".join(cell.split()) for cell in each.replace("\u200b", "").split("\t")))
        )
        if is_numbered and (number := _NUMBERING.match(line)):
            line = line[number.end() :]
        if line.strip(",;"):
            yield Line(row, line, after_gap)
        after_gap = not line.strip(",;")


def _rows_before_counts(lines: list[Line]) -> set[int]:
    """Return the rows that are followed by a card with a count, as a heading is."""
    return {line.row for line, after in pairwise(lines) if after.kind == "card" and after.form != "none"}


class _Reader:
    """Settles the lines of one list that say too little by themselves, by how the others are written."""

    def __init__(self, text: str, glossary: Glossary) -> None:
        self._glossary = glossary
        self._lines = list(_lines(text))
        self._line_reader = DeckLineReader(glossary, self._lines[0] if self._lines else None)

    def read(self) -> ReadList:
        in_metadata = False
        for line in self._lines:
            self._line_reader.read_alone(line)
            if line.kind == "heading" or line.after_gap:
                in_metadata = line.kind == "heading" and word(line.name) in METADATA
            if in_metadata and line.form == "none" and line.key is None:
                line.kind = "skipped"
        self._lines = [each for line in self._lines for each in self._line_reader.parted(line)]
        self._read_counts()
        if self._glossary.any_section:
            self._read_sized_comments()
        if self._glossary.any_name:
            self._read_bare_names()
            self._read_tails()
        else:
            self._read_unknown_names()
        give_sections(self._lines, self._glossary)
        doubts = self._line_reader.doubts
        if doubt := sideboard_doubt(self._lines):
            doubts.append(doubt)
        return ReadList(self._lines, sorted(doubts, key=lambda each: each.row))

    def _of_kind(self, *kinds: str) -> list[Line]:
        return [each for each in self._lines if each.kind in kinds]

    def _read_counts(self) -> None:
        """Where a line could have its count in several places, take the one where most lines have it."""
        lines, total = self._of_kind("unsettled"), len(self._of_kind("card", "unsettled"))
        options = [[each for each in shapes(line.text) if each.form != "joined"] for line in lines]
        votes = Counter(line.form for line in self._of_kind("card"))
        votes.update(form for found in options for form in {each.form for each in found})
        numbered = [each.name for found in options for each in found if each.form == "last"]
        leading = votes["first"] + votes["marked first"]
        is_series = 2 * len(set(numbered)) <= len(numbered)  # "Room 1", "Room 2"

        def is_count(shape: Shape) -> bool:
            if shape.form in ("last", "size"):
                is_usual = self._glossary.any_name and 3 * votes[shape.form] >= 2 * total > 4 * leading
                return is_usual and not (shape.form == "last" and is_series)
            is_year = shape.form == "first" and 1900 < shape.count < 2100
            return shape.form not in ("none", "noted") and not is_year

        for line, found in zip(lines, options, strict=True):
            if best := max(filter(is_count, found), key=lambda each: votes[each.form], default=None):
                line.form, line.count, line.name = best
                line.kind = "card"
                self._read_sized_heading(line)
                is_odd = line.count > MANY_COPIES or 4 * votes[line.form] <= total
                has_rival = line.form == "first" and any(each.form == "marked last" for each in found)
                is_doubtful = has_rival or (is_odd and not line.form.startswith("marked"))
                if line.kind == "card" and self._glossary.any_name and is_doubtful:
                    read = as_card(line, line.count, without_printing(line.name))
                    self._line_reader.doubt(line, read, *(each for each in as_cards(line) if each != read))
            elif line.tag:
                line.kind, line.name = "card", line.text

    def _read_sized_heading(self, line: Line) -> None:
        """Make a heading of a line that counts the cards under it, as "Creatures (9)" and "24 Lands" do."""
        if line.form == "marked first" or line is self._lines[-1]:
            return
        title = title_of(line.name)

        def is_type(name: str) -> bool:
            return (name.endswith(("s", "S")) or not name.isascii()) and self._line_reader.is_type(name)

        is_term = is_type(title) or self._line_reader.is_section(title)
        if not (is_term or line.after_gap):
            return
        at = self._lines.index(line)
        block = takewhile(lambda each: not each.after_gap, self._lines[at + 1 :])
        counts = [shapes(each.text[:MAX_LINE])[0].count for each in block]
        adds_up = line.after_gap and sum(counts) == line.count and word(title) not in LEADERS
        is_deck = line.form != "first" and word(title) in MAIN
        if is_term and (adds_up or is_deck or title_of(line.text) != line.text):
            line.kind, line.name = "heading", title
        elif (
            adds_up
            and counts
            and (
                any(map(is_type, title.split()))
                or title != line.name
                or any(each.kind == "heading" and each.form == line.form for each in self._lines[:at])
            )
        ):
            heading = Choice("heading", title, line.edited(f"[{title}]"))
            self._line_reader.doubt(line, heading, as_card(line, line.count, line.name))
            line.kind, line.name = "heading", title

    def _read_sized_comments(self) -> None:
        """Make a heading of a comment that counts the cards under it, unless those are the whole list."""
        cards = len(self._of_kind("card"))
        for at, line in enumerate(self._lines):
            if line.kind == "skipped" and line.name and COMMENT.match(narrow(line.text)):
                block = list(takewhile(lambda each: each.kind == "card", self._lines[at + 1 :]))
                sizes = re.findall(r"[0-9]+", narrow(line.text).replace(narrow(line.name), "", 1))
                if 0 < len(block) < cards and sizes == [str(sum(each.count for each in block))]:
                    line.kind = "skipped" if headings.is_footer(line.text.lstrip("#/ ")) else "heading"

    def _read_unknown_names(self) -> None:
        """With a set, a line that names no card is a misspelt name unless it can only be a heading."""
        lines = self._of_kind("card", "heading", "unsettled")
        known = [each for each in lines if each.kind == "card" and each.key]
        leading = _rows_before_counts(lines)
        all_counted = bool(known) and all(each.form != "none" for each in known)
        for line in self._of_kind("unsettled"):
            title, shape = title_of(line.text), shapes(line.text)[0]
            is_title = line is lines[0] and len(lines) > 1
            has_size = title != line.text and not (shape.form == "size" and ":" in line.text and not is_title)
            stands_out = has_size or (shape.form == "none" and (all_counted or line.text.isupper()))
            if self._line_reader.is_type(title):
                line.kind, line.name = "heading", title
            elif re.match(r"(?i)total\b.*\d", line.text) and not self._line_reader.is_misspelt(shape.name):
                line.kind = "skipped"
            elif (is_title or stands_out) and not self._line_reader.is_misspelt(without_printing(shape.name)):
                line.kind, line.name = "heading", title
                if is_title and not (has_size or in_capitals(title)):
                    line.kind = "skipped"
                    self._line_reader.doubt(line, as_skipped(line))
                elif line.row not in leading or not (has_size or in_capitals(title)):
                    self._line_reader.doubt(line, as_heading(line))
            else:
                line.kind, (line.form, line.count, line.name) = "card", shape
        for line in self._of_kind("card"):
            if line.key is None and len(line.text) <= MAX_LINE:
                name = without_printing(line.name)
                self._line_reader.take_tag(line, line.name.partition(without_code(name))[2])
                line.name = unquoted(name) or unquoted(without_code(name)) or name

    def _read_bare_names(self) -> None:
        """With no set, a line without a count is one card, unless its place makes it a heading or a title."""
        lines = self._of_kind("card", "heading", "unsettled")
        counted = [each for each in lines if each.kind == "card" and each.form != "none"]
        bare = [each for each in lines if each.kind != "heading" and each.form == "none"]
        # Where even one copy has its count, a line without one is odd, and a last block of them is a note.
        counts_ones = any(each.count == 1 for each in counted)
        last = lines[lines.index(counted[-1]) + 1 :] if counted else []
        notes = takewhile(lambda each: each.kind == "unsettled", last if last and last[0].after_gap else [])
        noted = {each.row for each in notes}
        plain = [
            each
            for each in bare
            if title_of(each.text) == each.text and not each.tag and each.row not in noted
        ]
        leading = _rows_before_counts(lines)
        # Where each such line leads counted cards, and atop a block or even where one copy has its count.
        are_headings = len([each for each in plain if each.row in leading]) >= max(2, len(plain) - 1) and (
            all(each.after_gap for each in plain) or counts_ones
        )
        capitals = sum(in_capitals(each.text) for each in bare + counted)
        capitals_stand_out = 4 * capitals <= 3 * (len(bare) + len(counted))
        footers = (each.row for each in self._of_kind("skipped") if headings.is_footer(each.text))
        end = next((row for row in footers if counted and row > counted[-1].row), math.inf)
        for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
            if line.kind != "unsettled":
                continue
            title, leads = title_of(line.text), line.row in leading
            has_cards = after is not None and after.kind != "heading"
            may_head = has_cards and (line.after_gap or leads)
            is_capital = may_head and capitals_stand_out and in_capitals(title)
            stands_apart = after is not None and (after.row > line.row + 1 or not has_cards)
            follows_heading = before is not None and before.kind == "heading"
            line.name = title
            is_term = may_head and (self._line_reader.is_type(title) or self._line_reader.is_section(title))
            if (is_term and leads) or (is_capital and (is_term or (line.after_gap and not stands_apart))):
                line.kind = "heading"
            elif title != line.text and (has_cards or not re.search(r"[1-9]", line.text)):
                line.kind = "heading"
                may_count = re.search(r"(?<!\d)[1-4]\W?$", line.text) or shapes(line.text)[0].form == "noted"
                if may_count and not leads:  # perhaps a card and its count
                    self._line_reader.doubt(line, as_heading(line), *as_cards(line))
            elif (
                line.row > end
                or (counts_ones and line.row in noted)
                or (before is None and after and (stands_apart or headings.NAMES_A_DECK.search(title)))
            ):
                line.kind = "skipped"
                self._line_reader.doubt(line, as_skipped(line), *as_cards(line))
            elif is_term or is_capital or (are_headings and leads and not follows_heading):
                line.kind = "heading"
                self._line_reader.doubt(line, as_heading(line), *as_cards(line))
            else:
                line.kind, line.name, cards = "card", line.text, as_cards(line)
                is_odd = (
                    line.row in noted or len(counted) >= (1 if counts_ones else 2) * len(bare)
                ) and not follows_heading
                if is_odd or len(cards) > 1 or (line.after_gap and leads and len(counted) >= len(bare)):
                    self._line_reader.doubt(line, *cards, *[as_heading(line)] * has_cards, as_skipped(line))

    def _read_tails(self) -> None:
        """With no set, what may be a printing's code is dropped only if half of the cards have one."""
        cards = [each for each in self._of_kind("card") if each.key is None and len(each.text) <= MAX_LINE]
        coded: list[tuple[Line, str, str]] = []
        bracketed: list[tuple[Line, str, str]] = []
        numbered: list[tuple[Line, str, str]] = []
        printings = 0
        for line in cards:
            typed, name = line.name, without_printing(line.name)
            quoted = unquoted(typed) or unquoted(name) or unquoted(without_code(name))
            line.name = " ".join((quoted or name).split())
            printings += name != typed
            if (
                self._line_reader.take_tag(line, typed.partition(quoted or without_code(name))[2])
                and not quoted
            ):
                line.name = without_code(line.name)
            elif not quoted and (short := without_code(line.name)) != line.name:
                coded.append((line, line.name, short))
            elif not quoted and (short := without_bracket(line.name)) != line.name:
                bracketed.append((line, line.name, short))
            elif not quoted and name == typed and (short := without_numbered_word(line.name)) != line.name:
                numbered.append((line, line.name, short))
        if coded:
            are_codes = 2 * (len(coded) + printings) >= len(cards)
            self._doubt_tails(coded, drop=are_codes)
            if are_codes and numbered:  # "Energy 5" is a code too if every other card has one
                self._doubt_tails(numbered, drop=len(coded) + len(numbered) == len(cards))
        if 2 * len(bracketed) > max(2, len(cards)):
            # A set's name, as in "Imp (Core Set)", has a capital, is on most lines and tells no cards apart.
            are_sets = len(bracketed) > 2 and all(
                whole[len(short) :].strip(" (（")[:1].isupper() for _, whole, short in bracketed
            )
            shorts = {short for _, _, short in bracketed}
            self._doubt_tails(
                bracketed,
                drop=are_sets and 4 * len(shorts) >= 3 * len(cards) and len(shorts) == len(bracketed),
            )

    def _doubt_tails(self, tailed: list[tuple[Line, str, str]], drop: bool) -> None:
        """One doubt for all the lines that end alike, each given with its name in full and cut short."""
        kept = [as_card(line, line.count, whole) for line, whole, _ in tailed]
        dropped = [as_card(line, line.count, short) for line, _, short in tailed]
        choices = [
            found[0]._replace(edits={row: text for each in found for row, text in each.edits.items()})
            for found in ((dropped, kept) if drop else (kept, dropped))
        ]
        self._line_reader.doubt(tailed[0][0], *choices)
        for line, whole, short in tailed:
            line.name = short if drop else whole
