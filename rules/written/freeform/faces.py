"""Faces from any sheet: each cell as typed, in the place that the design gives its column."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from rules.kernel import CardSet, Face, Wording
from rules.kernel.cards.faces import PICTURE, Row, emoji_of, unchanged_faces
from rules.kernel.cards.table_setup import ColumnDesign, Place
from rules.kernel.errors import Problem, Refusal

_NOT_PRINTED = ("id", "name", "name_ja", "art", "count")
_WHOLE_NUMBER = re.compile(r"-?[0-9]{1,6}")
_COST = re.compile(r"cost|co[uû]t|mana|price|コスト")
_FLAVOUR = re.compile(r"flavou?r|snark|quote|lore|ambiance|^info|フレーバー")
_BEHIND_THE_SCENES = re.compile(
    r"icon|image|^section$|^deck$|(?<![a-z])(notes?|comments?|to-?do|private|internal)(?![a-z])|備考|メモ(?!リ)"
)
_FILE_NAME = re.compile(r".*\.(png|jpe?g|gif|svg|webp)", re.IGNORECASE)


class Passage(NamedTuple):
    """A cell of running text. It stands where a ruled card has an ability."""

    column: str
    text: Wording


def columns_of(rows: Sequence[Row], chosen: Sequence[ColumnDesign]) -> tuple[ColumnDesign, ...]:
    """Those that the designer has placed, then the rest, each placed by what it holds.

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
            placed[id] = ColumnDesign(id, id, _likely_place(id, texts, len(rows)))
    return tuple(placed.values())


def _likely_place(id: str, cells: list[str], cards: int) -> Place:
    lengths = sorted(len(cell.encode()) for cell in cells)
    usual = lengths[len(lengths) * 9 // 10]
    if id in ("type", "text"):
        return "kind" if id == "type" else "text"
    jottings = re.fullmatch(r"column \d+", id) and 2 * len(cells) < cards  # under no header
    if jottings or _BEHIND_THE_SCENES.search(id) or all(map(_FILE_NAME.fullmatch, cells)):
        return "hidden"
    if _FLAVOUR.search(id):
        return "flavour"
    if usual <= 5 and not all(cell.isalpha() and len(cell) > 1 for cell in cells):
        return "corner" if _COST.search(id) else "stat"
    return "kind" if usual <= 21 else "text"


def in_both(row: Row, id: str) -> Wording:
    return Wording(row.get(id, ""), row.get(f"{id}_ja") or row.get(id, ""))


def faces_of(rows: Sequence[Row], columns: Sequence[ColumnDesign], earlier: CardSet | None) -> Iterator[Face]:
    """Raises `Refusal` for a row with no name, or with another row's key. `earlier` had the same columns."""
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


def _face(key: str, row: Row, columns: Sequence[ColumnDesign]) -> Face:
    face = Face(key, in_both(row, "name"), row.get("type", ""))
    face.picture, face.emoji = row.get(PICTURE, ""), emoji_of(row)
    for column in sorted(columns, key=lambda each: each.place == "flavour"):
        cell = row.get(column.id)
        if not cell or column.place == "hidden":
            continue
        if column.place in ("text", "flavour"):
            face.abilities += (Passage(column.id, in_both(row, column.id)),)
        else:
            face.words[column.id] = (cell,)
        if _WHOLE_NUMBER.fullmatch(cell):
            face.numbers[column.id] = int(cell)
    return face


def spellings_of(faces: Sequence[Face]) -> dict[str, str]:
    """For each card that has an earlier card's name, how a deck list names it: "Scout #2"."""
    seen, spelled = dict[str, int](), {}
    for face in faces:
        name = face.plain_names[0]
        place = seen[name] = seen.get(name, 0) + 1
        if place > 1:
            spelled[face.key] = f"{face.name.en} #{place}"
    return spelled
