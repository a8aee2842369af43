"""Deck files of other programs, as a typed list."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from app.words import problem
from app.workshop.readers.files import Grid, decode, read_grids
from rules.kernel.decks import MAX_CHARACTERS
from rules.kernel.errors import Refusal
from rules.kernel.ruleset import Ruleset


def deck_text(data: bytes) -> str:
    """Text, a sheet of names and counts, or Cockatrice's .cod, LackeyCCG's .dek or OCTGN's .o8d."""
    if data.startswith(b"PK\x03\x04"):
        return "\n".join("\t".join(row) for grid in read_grids(data)[:1] for row in grid.rows)
    return typed_list(decode(data))


def is_deck_file(text: str) -> bool:
    return text.lstrip().startswith(("<?xml", "<deck", "<cockatrice"))


def grids_for(ruleset: Ruleset, data: bytes) -> list[Grid]:
    """An upload's cells. For a game that takes any cards, a deck file is a sheet of names and counts."""
    if ruleset.design is None or not is_deck_file(data[:200].decode("utf-8-sig", errors="ignore")):
        return read_grids(data)
    listed = ruleset.scan_deck(deck_text(data), ruleset.starter_set)
    if listed.errors:
        raise Refusal(*listed.errors)
    rows = [[each.key, str(each.count), each.section] for each in listed.deck.entries]
    return [Grid("", [["name", "count", "section"], *rows])]


def typed_list(text: str) -> str:
    if not is_deck_file(text):
        return text
    if len(text) > 10 * MAX_CHARACTERS:
        raise Refusal.because("list_too_long", limit=MAX_CHARACTERS)
    try:
        root = fromstring(text.lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise Refusal(problem("bad_deck_file", cause=str(error))) from None
    lines = []
    for section in root.iter():
        if cards := section.findall("card"):
            lines += [f"{section.get('name')}:"] if section.get("name") else []
            lines += map(_card_line, cards)
    return "\n".join(lines)


def _card_line(card: Element) -> str:
    name = card.get("name") or card.findtext("name") or card.text or ""
    return f"{card.get('number') or card.get('qty') or 1}x {' '.join(name.split())}"
