"""Deck files of other programs, as a typed list."""

from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from app.words import problem
from app.workshop.files import decode, read_grids
from rules.kernel.decks import MAX_CHARACTERS
from rules.kernel.errors import Refusal


def deck_text(data: bytes) -> str:
    """Text, a sheet of names and counts, or Cockatrice's .cod, LackeyCCG's .dek or OCTGN's .o8d."""
    if data.startswith(b"PK\x03\x04"):
        return "\n".join("\t".join(row) for grid in read_grids(data)[:1] for row in grid.rows)
    return typed_list(decode(data))


def typed_list(text: str) -> str:
    if not text.lstrip().startswith(("<?xml", "<deck", "<cockatrice")):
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
