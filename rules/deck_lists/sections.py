"""Which section of a deck, such as the sideboard, each card of a list belongs to."""

import re
from itertools import pairwise

from rules.deck_lists.headings import ASIDE, COMMENT, LEADERS, MAIN, word
from rules.deck_lists.lines import (
    narrow,
)
from rules.deck_lists.results import Choice, Doubt, Glossary, Line

_USUAL_SIDEBOARD = 15


def give_sections(lines: list[Line], glossary: Glossary) -> None:
    """Give each card its section, from its tag or from the heading that it stands under."""
    heading = section = ""
    has_cards = False
    for line in _footers_first(lines) or lines:
        if line.kind == "heading":
            heading, section, has_cards = line.name, _section_under(glossary, line.name, section), False
        elif has_cards and word(heading) in LEADERS and (line.after_gap or COMMENT.match(line.text)):
            heading, section = "", "" if glossary.any_section else section
        if line.kind == "card":
            has_cards = True
            line.section = _section_under(glossary, line.tag, section) if line.tag else section
            line.heading = line.tag or heading
            line.aside = _is_aside(glossary, line.heading)


def _footers_first(lines: list[Line]) -> list[Line]:
    """If each heading stands under the cards that it counts, return the lines with it above them."""
    ordered: list[Line] = []
    block: list[Line] = []
    for line in (each for each in lines if each.kind in ("card", "heading")):
        if line.kind == "card":
            block.append(line)
        elif block and str(sum(each.count for each in block)) in re.findall(r"[0-9]+", narrow(line.text)):
            ordered += [line, *block]
            block = []
        else:
            return []
    return [] if block else ordered


def _is_aside(glossary: Glossary, title: str) -> bool:
    if glossary.any_section:
        return word(title) in ASIDE or word(title) == "extra"
    return word(title) in ASIDE and glossary.section(title) is None


def _section_under(glossary: Glossary, title: str, current: str) -> str:
    """A heading that is not the game's, such as "Creatures", leaves the section as it is."""
    own = glossary.section(title)
    if word(title) in MAIN and (own is None or glossary.any_section):
        return ""
    if own is not None:
        return own
    return ASIDE.get(word(title), title) if glossary.any_section else current


def sideboard_doubt(lines: list[Line]) -> Doubt | None:
    """Return a doubt if the last block may be a sideboard, which some programs mark by a gap alone."""
    cards = [each for each in lines if each.kind == "card"]
    starts = [line for before, line in pairwise(lines) if line.after_gap and before.kind == "card"]
    if len(starts) != 1 or starts[0].kind != "card" or any(each.section or each.aside for each in cards):
        return None
    first, total = starts[0], sum(each.count for each in cards)
    size = sum(each.count for each in cards if each.row >= first.row)
    if size > _USUAL_SIDEBOARD or 2 * size >= total:
        return None
    gap = first.row - 1
    choices = [Choice("deck", "", {gap: "Deck:"}), Choice("sideboard", "", {gap: "Sideboard:"})]
    return Doubt(first.row, first.text, choices)
