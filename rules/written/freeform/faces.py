"""Faces from any sheet: each cell as typed, in the place that the design gives its column."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rules.kernel import CardSet, Face, Wording
from rules.kernel.cards.face_columns import is_for_face, place_on_face
from rules.kernel.cards.faces import PICTURE, Row, emoji_of, unchanged_faces
from rules.kernel.cards.table_setup import ColumnSetup
from rules.kernel.errors import Problem, Refusal

_NOT_PRINTED = ("id", "name", "name_ja", "art", "count")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,6}")


@dataclass(frozen=True)
class TextCell:
    """A cell of running text. It stands where a ruled card has an ability."""

    column: str
    text: Wording

    # The index of abilities finds nothing in it, at a table whose rules text does the chores.
    zones = keys = frozenset[str]()
    alters = ()
    hidden = when_played = False


def columns_of(rows: Sequence[Row], chosen: Sequence[ColumnSetup]) -> tuple[ColumnSetup, ...]:
    """Return a sheet's columns: those that the designer has placed, then the rest by what they hold.

    A column headed like another with `_ja` after it is that one's Japanese.
    """
    placed = {each.id: each for each in chosen if each.id not in _NOT_PRINTED}
    unplaced = {id for id in set[str]().union(*rows) - {*placed, *_NOT_PRINTED} if not id.startswith("_")}
    unplaced -= {f"{id}_ja" for id in placed if any(row.get(id) for row in rows)}
    cells: dict[str, list[str]] = {}
    for row in rows if unplaced else ():
        for id, text in row.items():
            if text and id in unplaced:
                cells.setdefault(id, []).append(text)
    for id, texts in cells.items():
        if not (id.endswith("_ja") and id.removesuffix("_ja") in cells):
            place = place_on_face(id, texts) if is_for_face(id, texts, len(rows)) else "hidden"
            placed[id] = ColumnSetup(id, id, place)
    return tuple(placed.values())


def in_both(row: Row, id: str) -> Wording:
    """Return a cell's text in English and Japanese."""
    return Wording(row.get(id, ""), row.get(f"{id}_ja") or row.get(id, ""))


def faces_of(rows: Sequence[Row], columns: Sequence[ColumnSetup], earlier: CardSet | None) -> Iterator[Face]:
    """Return a face for each row.

    Raises `Refusal` for a row with no name, or with another row's key. `earlier` had the same columns.
    """
    keys = set[str]()
    problems: list[Problem] = []
    for number, (row, face) in enumerate(zip(rows, unchanged_faces(earlier, rows), strict=True), start=2):
        key = row.get("id") or row.get("name", "")
        if not row.get("name") or key in keys:
            refusal = Refusal.because("repeated_card" if row.get("name") else "empty_cell", name=key)
            problems.append(Problem(refusal.problems[0].message, row=number, column="name"))
        keys.add(key)
        yield face or _face(key, row, columns)
    if problems:
        raise Refusal(*problems)


def _face(key: str, row: Row, columns: Sequence[ColumnSetup]) -> Face:
    face = Face(key, in_both(row, "name"), row.get("type", ""))
    face.picture, face.emoji = row.get(PICTURE, ""), emoji_of(row)
    for column in sorted(columns, key=lambda each: each.place == "flavour"):
        cell = row.get(column.id)
        if not cell or column.place == "hidden":
            continue
        if column.place in ("text", "flavour"):
            face.abilities += (TextCell(column.id, in_both(row, column.id)),)
        else:
            face.words[column.id] = (cell,)
        if _WHOLE_NUMBER.fullmatch(cell):
            face.numbers[column.id] = int(cell)
    return face
