"""Comparing versions of a set, and carrying each card's identity from one to the next."""

from collections.abc import Mapping, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from app.words import problem
from rules.kernel.design import DESIGN
from rules.kernel.errors import OutOfDate
from rules.kernel.faces import PICTURE, Row, plain

_MAX_RENAME_PAIRS = 10_000


def key_of(row: Row) -> str:
    return row.get("id") or row.get("name", "")


def filled(row: Row) -> dict[str, str]:
    return {id: text for id, text in row.items() if text}


class Change(NamedTuple):
    """`before` is None for a new card, and `after` for one that has gone."""

    key: str
    before: Row | None
    after: Row | None
    columns: list[str]

    @property
    def name(self) -> str:
        return (self.after or self.before or {})["name"]


def compare(old: Sequence[Row], new: Sequence[Row]) -> list[Change]:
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
        id for id in {**one, **other} if id not in ("id", DESIGN) and one.get(id, "") != other.get(id, "")
    ]


def inherit(old: Sequence[Row], new: Sequence[Row], renames: Mapping[str, str]) -> list[dict[str, str]]:
    """A card whose `id` is new or missing is the old card of its name, or the one that it was renamed from.

    `renames` gives the old key of a new name. A card keeps its picture, which no sheet carries.
    """
    by_key = {key_of(row): row for row in old}
    by_name = {
        plain(row[id]): key_of(row) for row in reversed(old) for id in ("name_ja", "name") if row.get(id)
    }
    claimed = {row["id"] for row in new if row.get("id") in by_key}
    rows: list[dict[str, str]] = []
    for row in map(dict, new):
        key = renames.get(row["name"]) or by_name.get(plain(row["name"]))
        if row.get("id") not in by_key and key in by_key and key not in claimed and key is not None:
            claimed.add(key)
            if key != key_of(row):
                row["id"] = key
        elif "id" not in row and row["name"] in claimed:  # it takes the name that a renamed card once had
            row["id"] = f"{row['name']} ({len(old) + len(rows)})"
        if picture := by_key.get(key_of(row), {}).get(PICTURE):
            row[PICTURE] = picture
        rows.append(row)
    return rows


def likely_renames(changes: Sequence[Change]) -> list[tuple[Row, Row]]:
    """Pairs of a card that has gone and a new one much like it, for the designer to confirm."""
    gone = [each.before for each in changes if each.before and not each.after]
    new = [each.after for each in changes if each.after and not each.before]
    if len(gone) * len(new) > _MAX_RENAME_PAIRS:
        return []

    def likeness(one: Row, other: Row) -> float:
        ids = (filled(one).keys() | filled(other).keys()) - {"id", "name", "name_ja", PICTURE, DESIGN}
        same = sum(one.get(id) == other.get(id) for id in ids) / max(1, len(ids))
        return same + SequenceMatcher(None, one["name"][:60], other["name"][:60]).ratio() / 2

    pairs: list[tuple[Row, Row]] = []
    for score, at, to in sorted(
        ((likeness(a, b), i, j) for i, a in enumerate(gone) for j, b in enumerate(new)), reverse=True
    ):
        if score >= 0.9 and not any(gone[at] is one or new[to] is other for one, other in pairs):
            pairs.append((gone[at], new[to]))
    return pairs


def overlaid(base: Row, mine: Row, theirs: Row) -> dict[str, str]:
    """One card, edited by two people from `base`. Where both changed a cell, mine stands."""
    return filled({**theirs, **{id: mine.get(id, "") for id in _differing(base, mine)}})


def merged(base: Row, mine: Row, theirs: Row) -> dict[str, str]:
    """As `overlaid`, but raises `OutOfDate` if the two changed one cell differently."""
    for id in _differing(base, mine):
        if theirs.get(id, "") not in (base.get(id, ""), mine.get(id, "")):
            raise OutOfDate(problem("edited_meanwhile", column=id, value=theirs.get(id, "")))
    return overlaid(base, mine, theirs)
