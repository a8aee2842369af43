"""Reading what one line of a deck list says by itself, whatever the other lines are like."""

import re
from collections.abc import Iterator

from rules.deck_lists import headings
from rules.deck_lists.choices import as_card
from rules.deck_lists.headings import ASIDE, COMMENT, MAIN, METADATA, TYPES, title_of, word
from rules.deck_lists.lines import (
    COUNTED,
    MAX_LINE,
    Shape,
    narrow,
    several_cards,
    shapes,
    shortenings,
)
from rules.deck_lists.results import Choice, Doubt, Glossary, Line

MANY_COPIES = 60

_BULLET = re.compile(r"[-*+–]\s|[・･•]\s?")
_HEARTHSTONE = re.compile(r"#\s*([0-9]+x) \([0-9]+\)(?= \S)")
_TAG = re.compile(r"(?:[\[,]|#!?)([^\[\]{},#]+)(\{noDeck\})?")
_MAX_SEARCHES = 60  # for a like name, each of which goes through the whole set


def in_capitals(text: str) -> bool:
    """Return whether text is in capitals and has no number, as a heading may be."""
    return text.isupper() and not re.search(r"\d", text)


class DeckLineReader:
    """Reads the lines of one list one by one, and collects the `doubts` about them."""

    def __init__(self, glossary: Glossary, first_line: Line | None) -> None:
        self._glossary, self._first_line = glossary, first_line
        self.doubts: list[Doubt] = []
        self._searches = 0

    def doubt(self, line: Line, *choices: Choice) -> None:
        """Note that a line can be read in these ways."""
        self.doubts.append(Doubt(line.row, line.text, list(choices)))

    def read_alone(self, line: Line) -> None:
        """Fill in a line's kind, and its card if the set knows it. Any other line stays unsettled."""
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
            stands_out = in_capitals(line.name) or (line.name and self.is_type(line.name))
            is_heading = self.is_section(line.name) or (self._glossary.any_section and stands_out)
            line.kind = "heading" if is_heading else "skipped"
        elif self._is_sure_heading(line, title):
            line.kind, line.name = "heading", title
        elif headings.is_no_card(line.text) or not title:
            line.kind = "skipped"
        elif title != line.text and self._is_marked_heading(line.text, title):
            line.kind, line.name = "heading", title

    def parted(self, line: Line) -> list[Line]:
        """Return a line for each card of a row such as "Imp x4, Elf x2"."""
        texts = several_cards(line.text) if line.kind in ("card", "unsettled") else []
        if texts and line.key and line.name not in texts[0]:
            return [line]  # the set has a card whose name only looks like several
        parts = tuple(f"{line.tag}: {text}" if line.tag else text for text in texts)
        lines = [
            Line(line.row, text, line.after_gap and not at, parts=parts, part=at)
            for at, text in enumerate(parts)
        ]
        for each in lines:
            self.read_alone(each)
        return lines or [line]

    def _is_marked_heading(self, text: str, title: str) -> bool:
        """Whether it is like "Lands:". But "Imp (4)" may have a count, and "■ Ipm" may be misspelt."""
        if any(each.form in (*COUNTED, "size", "noted") for each in shapes(text)):
            return False
        return text.endswith(":") or text.startswith("[") or not self.is_misspelt(title)

    def _is_sure_heading(self, line: Line, title: str) -> bool:
        """With no set, a bare "Hero" may be a card, and is left for its place to tell."""
        if word(title) in METADATA:
            return line is self._first_line
        is_plain = title == line.text and word(title) not in MAIN and word(title) not in ASIDE
        return self.is_section(title) and not (is_plain and self._glossary.any_name)

    def _take_prefixes(self, line: Line) -> None:
        """Take off a bullet, Hearthstone's "# 2x (1)", and a section as in "SB: 2 Imp" or "Leader: Imp"."""
        bullet = _BULLET.match(line.text)
        line.text = _HEARTHSTONE.sub(r"\1", line.text[bullet.end() :] if bullet else line.text, count=1)
        label, _, rest = narrow(line.text).partition(":")
        if re.search(r"[^\d\s枚]", rest) and not headings.is_no_card(rest.strip()):
            if word(label) in MAIN and shapes(rest.strip())[0].form in ("none", "last", "joined"):
                line.text = f"# {line.text}"  # the deck's name
            elif self.is_section(label) and not any(map(self._glossary.card, self._names_in(line.text))):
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
                        self.take_tag(line, line.text.partition(name)[2])
                        return True
        return False

    def _take_count_in_tail(self, line: Line, counted: list[Shape]) -> None:
        """What was cut off to find the name may have been the count, as in "Imp (4 copies)"."""
        for shape in counted:
            if shape.form in ("marked last", "size", "noted") and line.name in shortenings(shape.name):
                if shape.form == "marked last" or (shape.form == "size" and shape.count <= MANY_COPIES):
                    line.count, line.form = shape.count, shape.form
                else:
                    self.doubt(line, as_card(line, 1, line.name), as_card(line, shape.count, line.name))
                return

    def take_tag(self, line: Line, tail: str) -> bool:
        """Give a card its section from a tag such as "[Sideboard]", and return whether there was one."""
        if not re.search(r"[\[#]", tail):
            return False
        for tag, is_outside in _TAG.findall(tail):
            if self.is_section(tag.strip()) or is_outside:
                line.tag = tag.strip() if self.is_section(tag.strip()) else "Maybeboard"
                return True
        return False

    def is_section(self, title: str) -> bool:
        """Return whether a title names a section, such as the sideboard."""
        return headings.is_section(title) or self._glossary.section(title) is not None

    def is_type(self, title: str) -> bool:
        """Return whether a title names a type of card, as "Creatures" does."""
        names = (title, title.rstrip("sS"))
        return any(word(each) in TYPES or self._glossary.is_type(each) for each in names)

    def is_misspelt(self, name: str) -> bool:
        """Return whether a name is close to that of one of the set's cards."""
        if self._glossary.any_name:
            return False
        self._searches += 1
        return self._searches <= _MAX_SEARCHES and self._glossary.resembles_a_card(name)
