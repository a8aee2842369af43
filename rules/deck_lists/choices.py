"""The ways to read a doubtful line, each with the edit that would say it plainly."""

from rules.deck_lists import headings
from rules.deck_lists.headings import title_of
from rules.deck_lists.lines import (
    card_line,
    shapes,
    without_printing,
)
from rules.deck_lists.results import Choice, Line


def as_card(line: Line, count: int, name: str) -> Choice:
    """Return the choice to read a line as so many copies of a card."""
    return Choice("card", f"{count} × {name}", line.edited(card_line(count, name, line.tag)))


def as_cards(line: Line) -> list[Choice]:
    """Return a choice for each card that a line could be, the whole line first."""
    found = (each for each in reversed(shapes(line.text)) if each.form != "joined")
    return [as_card(line, each.count, without_printing(each.name)) for each in found]


def as_heading(line: Line) -> Choice:
    """Return the choice to read a line as a heading."""
    return Choice("heading", title_of(line.text), line.edited(f"[{title_of(line.text)}]"))


def as_skipped(line: Line) -> Choice:
    """Return the choice to leave a line out."""
    return Choice("skipped", line.text, line.edited(headings.left_out(line.text)))
