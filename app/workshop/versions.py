"""Comparing versions of a set, and merging two edits of one card."""

from collections.abc import Sequence
from typing import NamedTuple

from app.words import problem
from rules.kernel.cards.faces import Row
from rules.kernel.cards.set_art import SET_ART
from rules.kernel.errors import OutOfDate

SHEET_ID = "_sheet_id"  # in a row: the id that its sheet gives it, where that is not its key


def key_of(row: Row) -> str:
    """Return a card's key: its id, or else its name."""
    return row.get("id") or row.get("name", "")


def filled(row: Row) -> dict[str, str]:
    """Return a row without its empty cells."""
    return {id: text for id, text in row.items() if text}


class Change(NamedTuple):
    """How one card differs between two versions.

    `before` is None for a new card, and `after` for one that has gone.
    """

    key: str
    before: Row | None
    after: Row | None
    columns: list[str]

    @property
    def name(self) -> str:
        """The card's latest name."""
        return (self.after or self.before or {})["name"]


def compare(old: Sequence[Row], new: Sequence[Row]) -> list[Change]:
    """Return the cards that were added, changed or removed between two versions."""
    before = {key_of(row): row for row in old}
    changes = []
    for row in new:
        was = before.pop(key_of(row), None)
        columns = _differing(was, row) if was else []
        if columns or was is None:
            changes.append(Change(key_of(row), was, row, columns))
    return changes + [Change(key, row, None, []) for key, row in before.items()]


def _differing(one: Row, other: Row) -> list[str]:
    return [
        id
        for id in {**one, **other}
        if id not in ("id", SHEET_ID, SET_ART) and one.get(id, "") != other.get(id, "")
    ]


def overlaid(base: Row, mine: Row, theirs: Row) -> dict[str, str]:
    """Combine two people's edits of one card from `base`. Where both changed a cell, mine stands."""
    return filled({**theirs, **{id: mine.get(id, "") for id in _differing(base, mine)}})


def merged(base: Row, mine: Row, theirs: Row) -> dict[str, str]:
    """As `overlaid`, but raises `OutOfDate` if the two changed one cell differently."""
    for id in _differing(base, mine):
        if theirs.get(id, "") not in (base.get(id, ""), mine.get(id, "")):
            raise OutOfDate(problem("edited_meanwhile", column=id, value=theirs.get(id, "")))
    return overlaid(base, mine, theirs)
