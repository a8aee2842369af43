"""Uploaded deck lists and other programs' deck files, as the text of a list."""

import csv
import io
import re
from collections.abc import Iterator
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from app.words import problem
from app.workshop.readers.deck_tables import TableList, table_in
from app.workshop.readers.files import Grid, decode, is_workbook, read_grids, within_limit
from rules.deck_lists.headings import MAIN, is_section, left_out, word
from rules.deck_lists.lines import card_line
from rules.kernel.cards.decks import MAX_CHARACTERS
from rules.kernel.errors import Refusal

_MAX_UNPACKED_BYTES = 10_000_000  # less than for a sheet, since any guest may send one
_XML = re.compile(r"\s*<(\?xml|deck\b[^>]*>\s*<|cockatrice)", re.IGNORECASE)
_COUNT_ATTRIBUTES = ("number", "qty", "quantity", "count")


def deck_text(data: bytes) -> str:
    """Return an uploaded file as the text that its owner can go on editing."""
    if not is_workbook(within_limit(data)):
        return without_xml(decode(data))
    tabs = [grid for grid in read_grids(data, max_unpacked=_MAX_UNPACKED_BYTES) if any(map(any, grid.rows))]
    tables = {grid.name: table for grid in tabs if not grid.hidden and (table := table_in(grid))}
    if len(tabs) < 2 or not tables:
        return "".join(map(_tab_separated, tabs[:1]))
    return "\n".join(_tabs_as_sections(tabs, tables))


def _tabs_as_sections(tabs: list[Grid], tables: dict[str, TableList]) -> Iterator[str]:
    """A tab that no section is named after is left out if another is the deck, or has most of its cards."""
    has_deck, seen = any(word(name) in MAIN for name in tables), set[str]()
    for tab in tabs:
        lines = list(filter(None, tables[tab.name].lines.values())) if tab.name in tables else []
        cards = {each.partition(" ")[2] for each in lines}
        if cards and (is_section(tab.name) or (not has_deck and 2 * len(cards & seen) < len(cards))):
            yield from (f"{tab.name}:", *lines)
            seen |= cards
        else:
            yield left_out(tab.name)


def _tab_separated(grid: Grid) -> str:
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for at, row in enumerate(grid.rows):
        cells = [" ".join(cell.split()) for cell in row] if any(row) else []
        is_out = at in grid.hidden_rows or any(grid.is_struck(at, column) for column in range(len(row)))
        writer.writerow([left_out(" ".join(cells))] if cells and is_out else cells)
    return text.getvalue()


def is_xml(text: str) -> bool:
    """Return whether text starts like a deck file in XML."""
    return _XML.match(text.lstrip("\ufeff")) is not None


def without_xml(text: str) -> str:
    """Return a deck of Cockatrice, LackeyCCG, OCTGN or Magic Online as a list, and other text as it is."""
    if not is_xml(text):
        return text
    if len(text) > 10 * MAX_CHARACTERS:
        raise Refusal.because("list_too_long", limit=MAX_CHARACTERS)
    try:
        root = fromstring(text.lstrip("\ufeff").lstrip())
    except (ParseError, DefusedXmlException) as error:
        raise Refusal(problem("bad_deck_file", cause=str(error))) from None
    lines, section = [], "Deck"
    for parent in root.iter():
        for card in (each for each in parent if each.tag.lower() in ("card", "cards")):
            given = {key.lower(): value for key, value in card.attrib.items()}
            name = " ".join((given.get("name") or card.findtext("name") or card.text or "").split())
            count = next((given[key].strip() for key in _COUNT_ATTRIBUTES if key in given), "1")
            if not name and len(card):  # a group of cards
                continue
            if not (name and re.fullmatch(r"[0-9]{1,6}", count)):
                raise Refusal(problem("bad_deck_card", name=name or given.get("id", "?"), count=count[:20]))
            title = " ".join(parent.get("name", "").split()) if parent is not root else ""
            title = "Sideboard" if given.get("sideboard", "").lower() == "true" else title or "Deck"
            if title != section:
                lines.append(f"{title}:")
            lines.append(card_line(int(count), name))
            section = title
    if not lines and "deck" not in root.tag.lower():
        raise Refusal(problem("deck_format", format=f"XML (<{root.tag[:40]}>)"))
    return "\n".join(lines)
