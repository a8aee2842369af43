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
from rules.deck_lists.headings import ASIDE, COMMENT, LEADERS, MAIN, METADATA, TYPES, title_of, word
from rules.deck_lists.lines import (
    COUNTED,
    MAX_LINE,
    Shape,
    card_line,
    narrow,
    several_cards,
    shapes,
    shortenings,
    unquoted,
    without_bracket,
    without_code,
    without_numbered_word,
    without_printing,
)
from rules.deck_lists.results import Choice, Doubt, Glossary, Line, ReadList

_BULLET = re.compile(r"[-*+–]\s|[・･•]\s?")
_NUMBERING = re.compile(r"([0-9]+)[.)]\s")
_HEARTHSTONE = re.compile(r"#\s*([0-9]+x) \([0-9]+\)(?= \S)")
_TAG = re.compile(r"(?:[\[,]|#!?)([^\[\]{},#]+)(\{noDeck\})?")
_USUAL_SIDEBOARD = 15
_MANY_COPIES = 60
_MAX_SEARCHES = 60  # for a like name, each of which goes through the whole set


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


def _as_card(line: Line, count: int, name: str) -> Choice:
    return Choice("card", f"{count} × {name}", line.edited(card_line(count, name, line.tag)))


def _as_cards(line: Line) -> list[Choice]:
    """Each card that a line could be, the whole line first."""
    found = (each for each in reversed(shapes(line.text)) if each.form != "joined")
    return [_as_card(line, each.count, without_printing(each.name)) for each in found]


def _as_heading(line: Line) -> Choice:
    return Choice("heading", title_of(line.text), line.edited(f"[{title_of(line.text)}]"))


def _as_skipped(line: Line) -> Choice:
    return Choice("skipped", line.text, line.edited(headings.left_out(line.text)))


def _in_capitals(text: str) -> bool:
    return text.isupper() and not re.search(r"\d", text)


class _Reader:
    def __init__(self, text: str, glossary: Glossary) -> None:
        self._glossary = glossary
        self._lines = list(_lines(text))
        self._doubts: list[Doubt] = []
        self._searches = 0

    def read(self) -> ReadList:
        in_metadata = False
        for line in self._lines:
            self._read_alone(line)
            if line.kind == "heading" or line.after_gap:
                in_metadata = line.kind == "heading" and word(line.name) in METADATA
            if in_metadata and line.form == "none" and line.key is None:
                line.kind = "skipped"
        self._lines = [each for line in self._lines for each in self._parted(line)]
        self._read_counts()
        if self._glossary.any_section:
            self._read_sized_comments()
        if self._glossary.any_name:
            self._read_bare_names()
            self._read_tails()
        else:
            self._read_unknown_names()
        self._give_sections()
        self._doubt_last_block()
        return ReadList(self._lines, sorted(self._doubts, key=lambda each: each.row))

    def _doubt(self, line: Line, *choices: Choice) -> None:
        self._doubts.append(Doubt(line.row, line.text, list(choices)))

    def _of_kind(self, *kinds: str) -> list[Line]:
        return [each for each in self._lines if each.kind in kinds]

    # What a line says by itself

    def _read_alone(self, line: Line) -> None:
        if len(line.text) > MAX_LINE:
            line.kind = "skipped" if COMMENT.match(line.text) or headings.is_no_card(line.text) else "card"
            line.name = line.text
            return
        if not self._glossary.card(line.text):
            self._take_prefixes(line)
        label, _, value = narrow(line.text).partition(":")
        title = title_of(line.text)
        if self._find_card(line):
            line.kind = "card"
        elif value and (number := self._glossary.number(label)):
            line.kind, line.key, line.name = "number", number, value.strip()
        elif comment := COMMENT.match(narrow(line.text)):
            line.name = title_of(re.sub(r"^[0-9]+ ", "", line.text[comment.end() :]))
            stands_out = _in_capitals(line.name) or (line.name and self._is_type(line.name))
            is_heading = self._is_section(line.name) or (self._glossary.any_section and stands_out)
            line.kind = "heading" if is_heading else "skipped"
        elif self._is_sure_heading(line, title):
            line.kind, line.name = "heading", title
        elif headings.is_no_card(line.text) or not title:
            line.kind = "skipped"
        elif title != line.text and self._is_marked_heading(line.text, title):
            line.kind, line.name = "heading", title

    def _parted(self, line: Line) -> list[Line]:
        """A line for each card of a row such as "Imp x4, Elf x2"."""
        texts = several_cards(line.text) if line.kind in ("card", "unsettled") else []
        if texts and line.key and line.name not in texts[0]:
            return [line]  # the set has a card whose name only looks like several
        parts = tuple(f"{line.tag}: {text}" if line.tag else text for text in texts)
        lines = [
            Line(line.row, text, line.after_gap and not at, parts=parts, part=at)
            for at, text in enumerate(parts)
        ]
        for each in lines:
            self._read_alone(each)
        return lines or [line]

    def _is_marked_heading(self, text: str, title: str) -> bool:
        """Whether it is like "Lands:". But "Imp (4)" may have a count, and "■ Ipm" may be misspelt."""
        if any(each.form in (*COUNTED, "size", "noted") for each in shapes(text)):
            return False
        return text.endswith(":") or text.startswith("[") or not self._is_misspelt(title)

    def _is_sure_heading(self, line: Line, title: str) -> bool:
        """With no set, a bare "Hero" may be a card, and is left for its place to tell."""
        if word(title) in METADATA:
            return line is self._lines[0]
        is_plain = title == line.text and word(title) not in MAIN and word(title) not in ASIDE
        return self._is_section(title) and not (is_plain and self._glossary.any_name)

    def _take_prefixes(self, line: Line) -> None:
        """Take off a bullet, Hearthstone's "# 2x (1)", and a section as in "SB: 2 Imp" or "Leader: Imp"."""
        bullet = _BULLET.match(line.text)
        line.text = _HEARTHSTONE.sub(r"\1", line.text[bullet.end() :] if bullet else line.text, count=1)
        label, _, rest = narrow(line.text).partition(":")
        if re.search(r"[^\d\s枚]", rest) and not headings.is_no_card(rest.strip()):
            if word(label) in MAIN and shapes(rest.strip())[0].form in ("none", "last", "joined"):
                line.text = f"# {line.text}"  # the deck's name
            elif self._is_section(label) and not any(map(self._glossary.card, self._names_in(line.text))):
                line.tag, line.text = label, line.text[len(label) + 1 :].strip()

    def _names_in(self, text: str) -> Iterator[str]:
        return (name for shape in shapes(text) for name in shortenings(shape.name))

    def _find_card(self, line: Line) -> bool:
        """The longest name that the set knows wins, so that "7 Samurai" can be one card."""
        for text in shortenings(line.text):
            *counted, whole = shapes(text)
            for shape in (whole, *counted):
                for name in shortenings(shape.name):
                    if key := self._glossary.card(name):
                        line.key, line.name, line.count, line.form = key, name, shape.count, shape.form
                        if shape is whole:
                            self._take_count_in_tail(line, counted)
                        self._take_tag(line, line.text.partition(name)[2])
                        return True
        return False

    def _take_count_in_tail(self, line: Line, counted: list[Shape]) -> None:
        """What was cut off to find the name may have been the count, as in "Imp (4 copies)"."""
        for shape in counted:
            if shape.form in ("marked last", "size", "noted") and line.name in shortenings(shape.name):
                if shape.form == "marked last" or (shape.form == "size" and shape.count <= _MANY_COPIES):
                    line.count, line.form = shape.count, shape.form
                else:
                    self._doubt(line, _as_card(line, 1, line.name), _as_card(line, shape.count, line.name))
                return

    def _take_tag(self, line: Line, tail: str) -> bool:
        """A tag such as "[Sideboard]" gives the card's section."""
        if not re.search(r"[\[#]", tail):
            return False
        for tag, is_outside in _TAG.findall(tail):
            if self._is_section(tag.strip()) or is_outside:
                line.tag = tag.strip() if self._is_section(tag.strip()) else "Maybeboard"
                return True
        return False

    def _is_section(self, title: str) -> bool:
        return headings.is_section(title) or self._glossary.section(title) is not None

    def _is_type(self, title: str) -> bool:
        names = (title, title.rstrip("sS"))
        return any(word(each) in TYPES or self._glossary.is_type(each) for each in names)

    def _is_misspelt(self, name: str) -> bool:
        if self._glossary.any_name:
            return False
        self._searches += 1
        return self._searches <= _MAX_SEARCHES and self._glossary.resembles_a_card(name)

    # What a line says, given how the others are written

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
            return shape.form not in ("none", "noted") and not (
                shape.form == "first" and 1900 < shape.count < 2100
            )

        for line, found in zip(lines, options, strict=True):
            if best := max(filter(is_count, found), key=lambda each: votes[each.form], default=None):
                line.form, line.count, line.name = best
                line.kind = "card"
                self._read_sized_heading(line)
                is_odd = line.count > _MANY_COPIES or 4 * votes[line.form] <= total
                has_rival = line.form == "first" and any(each.form == "marked last" for each in found)
                is_doubtful = has_rival or (is_odd and not line.form.startswith("marked"))
                if line.kind == "card" and self._glossary.any_name and is_doubtful:
                    read = _as_card(line, line.count, without_printing(line.name))
                    self._doubt(line, read, *(each for each in _as_cards(line) if each != read))
            elif line.tag:
                line.kind, line.name = "card", line.text

    def _read_sized_heading(self, line: Line) -> None:
        """Make a heading of a line that counts the cards under it, as "Creatures (9)" and "24 Lands" do."""
        if line.form == "marked first" or line is self._lines[-1]:
            return
        title = title_of(line.name)

        def is_type(name: str) -> bool:
            return (name.endswith(("s", "S")) or not name.isascii()) and self._is_type(name)

        is_term = is_type(title) or self._is_section(title)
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
            self._doubt(line, heading, _as_card(line, line.count, line.name))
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
        leading = {
            line.row for line, after in pairwise(lines) if after.kind == "card" and after.form != "none"
        }
        all_counted = bool(known) and all(each.form != "none" for each in known)
        for line in self._of_kind("unsettled"):
            title, shape = title_of(line.text), shapes(line.text)[0]
            is_title = line is lines[0] and len(lines) > 1
            has_size = title != line.text and not (shape.form == "size" and ":" in line.text and not is_title)
            stands_out = has_size or (shape.form == "none" and (all_counted or line.text.isupper()))
            if self._is_type(title):
                line.kind, line.name = "heading", title
            elif re.match(r"(?i)total\b.*\d", line.text) and not self._is_misspelt(shape.name):
                line.kind = "skipped"
            elif (is_title or stands_out) and not self._is_misspelt(without_printing(shape.name)):
                line.kind, line.name = "heading", title
                if is_title and not (has_size or _in_capitals(title)):
                    line.kind = "skipped"
                    self._doubt(line, _as_skipped(line))
                elif line.row not in leading or not (has_size or _in_capitals(title)):
                    self._doubt(line, _as_heading(line))
            else:
                line.kind, (line.form, line.count, line.name) = "card", shape
        for line in self._of_kind("card"):
            if line.key is None and len(line.text) <= MAX_LINE:
                name = without_printing(line.name)
                self._take_tag(line, line.name.partition(without_code(name))[2])
                line.name = unquoted(name) or unquoted(without_code(name)) or name

    def _read_bare_names(self) -> None:
        """With no set, a line without a count is one card, unless its place makes it a heading or a title."""
        lines = self._of_kind("card", "heading", "unsettled")
        counted = [each for each in lines if each.kind == "card" and each.form != "none"]
        bare = [each for each in lines if each.kind != "heading" and each.form == "none"]
        # Where even one copy has its count, a line without one is odd, and a last block of them is a note.
        counts_ones = any(each.count == 1 for each in counted)
        last = lines[lines.index(counted[-1]) + 1 :] if counted else []
        notes = (
            list(takewhile(lambda each: each.kind == "unsettled", last)) if last and last[0].after_gap else []
        )
        noted = {each.row for each in notes}
        plain = [
            each
            for each in bare
            if title_of(each.text) == each.text and not each.tag and each.row not in noted
        ]
        leading = {
            line.row for line, after in pairwise(lines) if after.kind == "card" and after.form != "none"
        }
        # Where each such line leads counted cards, and atop a block or even where one copy has its count.
        are_headings = len([each for each in plain if each.row in leading]) >= max(2, len(plain) - 1) and (
            all(each.after_gap for each in plain) or counts_ones
        )
        capitals_stand_out = 4 * sum(_in_capitals(each.text) for each in bare + counted) <= 3 * len(
            bare + counted
        )
        footers = (each.row for each in self._of_kind("skipped") if headings.is_footer(each.text))
        end = next((row for row in footers if counted and row > counted[-1].row), math.inf)
        for before, line, after in zip([None, *lines], lines, [*lines[1:], None], strict=False):
            if line.kind != "unsettled":
                continue
            title, leads = title_of(line.text), line.row in leading
            has_cards = after is not None and after.kind != "heading"
            may_head = has_cards and (line.after_gap or leads)
            in_capitals = may_head and capitals_stand_out and _in_capitals(title)
            stands_apart = after is not None and (after.row > line.row + 1 or not has_cards)
            follows_heading = before is not None and before.kind == "heading"
            line.name = title
            is_term = may_head and (self._is_type(title) or self._is_section(title))
            if (is_term and leads) or (in_capitals and (is_term or (line.after_gap and not stands_apart))):
                line.kind = "heading"
            elif title != line.text and (has_cards or not re.search(r"[1-9]", line.text)):
                line.kind = "heading"
                may_count = re.search(r"(?<!\d)[1-4]\W?$", line.text) or shapes(line.text)[0].form == "noted"
                if may_count and not leads:  # perhaps a card and its count
                    self._doubt(line, _as_heading(line), *_as_cards(line))
            elif (
                line.row > end
                or (counts_ones and line.row in noted)
                or (before is None and after and (stands_apart or headings.NAMES_A_DECK.search(title)))
            ):
                line.kind = "skipped"
                self._doubt(line, _as_skipped(line), *_as_cards(line))
            elif is_term or in_capitals or (are_headings and leads and not follows_heading):
                line.kind = "heading"
                self._doubt(line, _as_heading(line), *_as_cards(line))
            else:
                line.kind, line.name, cards = "card", line.text, _as_cards(line)
                is_odd = (
                    line.row in noted or len(counted) >= (1 if counts_ones else 2) * len(bare)
                ) and not follows_heading
                if is_odd or len(cards) > 1 or (line.after_gap and leads and len(counted) >= len(bare)):
                    self._doubt(line, *cards, *[_as_heading(line)] * has_cards, _as_skipped(line))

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
            if self._take_tag(line, typed.partition(quoted or without_code(name))[2]) and not quoted:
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
        kept = [_as_card(line, line.count, whole) for line, whole, _ in tailed]
        dropped = [_as_card(line, line.count, short) for line, _, short in tailed]
        choices = [
            found[0]._replace(edits={row: text for each in found for row, text in each.edits.items()})
            for found in ((dropped, kept) if drop else (kept, dropped))
        ]
        self._doubt(tailed[0][0], *choices)
        for line, whole, short in tailed:
            line.name = short if drop else whole

    # Sections

    def _give_sections(self) -> None:
        heading = section = ""
        has_cards = False
        for line in self._footers_first() or self._lines:
            if line.kind == "heading":
                heading, section, has_cards = line.name, self._section_under(line.name, section), False
            elif has_cards and word(heading) in LEADERS and (line.after_gap or COMMENT.match(line.text)):
                heading, section = "", "" if self._glossary.any_section else section
            if line.kind == "card":
                has_cards = True
                line.section = self._section_under(line.tag, section) if line.tag else section
                line.heading = line.tag or heading
                line.aside = self._is_aside(line.heading)

    def _footers_first(self) -> list[Line]:
        """If each heading stands under the cards that it counts, return the lines with it above them."""
        ordered: list[Line] = []
        block: list[Line] = []
        for line in self._of_kind("card", "heading"):
            if line.kind == "card":
                block.append(line)
            elif block and str(sum(each.count for each in block)) in re.findall(r"[0-9]+", narrow(line.text)):
                ordered += [line, *block]
                block = []
            else:
                return []
        return [] if block else ordered

    def _is_aside(self, title: str) -> bool:
        if self._glossary.any_section:
            return word(title) in ASIDE or word(title) == "extra"
        return word(title) in ASIDE and self._glossary.section(title) is None

    def _section_under(self, title: str, current: str) -> str:
        """A heading that is not the game's, such as "Creatures", leaves the section as it is."""
        own = self._glossary.section(title)
        if word(title) in MAIN and (own is None or self._glossary.any_section):
            return ""
        if own is not None:
            return own
        return ASIDE.get(word(title), title) if self._glossary.any_section else current

    def _doubt_last_block(self) -> None:
        """Some programs part the sideboard from the deck by a blank line alone."""
        cards = self._of_kind("card")
        starts = [line for before, line in pairwise(self._lines) if line.after_gap and before.kind == "card"]
        if len(starts) != 1 or starts[0].kind != "card" or any(each.section or each.aside for each in cards):
            return
        first, total = starts[0], sum(each.count for each in cards)
        size = sum(each.count for each in cards if each.row >= first.row)
        if size <= _USUAL_SIDEBOARD and 2 * size < total:
            self._doubt(
                first,
                Choice("deck", "", {first.row - 1: "Deck:"}),
                Choice("sideboard", "", {first.row - 1: "Sideboard:"}),
            )
