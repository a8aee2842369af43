"""What a designer's sheet gives the rules to speak of: card types, numbers and words."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from rules.kernel.cards.faces import KEYWORD, Column, Row, plain
from rules.kernel.cards.table_setup import ColumnSetup
from rules.kernel.words import Wording
from rules.written.freeform.faces import in_both

MAX_WORDS = 60  # in a column whose words rules can name
EFFECT_COLUMNS = ("keywords", "keyword", "キーワード")  # read as the column `effect` is
HEALTH = ("health", "hp", "toughness", "life", "defense", "defence", "guard", "体力", "タフネス", "耐久力")

_NUMBER = re.compile(r"[-+−]?[0-9]{1,6}")
_SEPARATOR = re.compile(r"[,、/]")


class Word(NamedTuple):
    """A card type, or a word of a column. `id` is how a face holds it."""

    id: str
    name: Wording


class SheetColumn(NamedTuple):
    """A column that is on the faces. One that holds few words has them in `words`."""

    id: str
    kind: Any
    types: tuple[str, ...]
    name: Wording
    words: tuple[Word, ...]

    @property
    def column(self) -> Column:
        """It, as the reader of cards knows it."""
        return Column(self.id, self.kind, self.types)


class Sheet(NamedTuple):
    """A sheet's card types and its columns."""

    types: tuple[Word, ...]
    columns: tuple[SheetColumn, ...]


def sheet_of(rows: Sequence[Row], placed: Sequence[ColumnSetup], as_typed: bool = False) -> Sheet:
    """Return the names in a sheet. The faces of a free table hold their cells `as_typed`.

    A column holds numbers if most of its cells do, so that a slip in one cell is refused. One on the type
    line may mix numbers and words, and then holds words.
    """
    rows = [row for row in rows if row.get("type") != KEYWORD]
    columns = []
    for each in placed:
        if each.id in ("type", "text", "effect") or each.place == "hidden":
            continue
        filled = [row for row in rows if row.get(each.id, "").strip("-–—,、/ ")]
        name, words = Wording(each.label, each.label_ja or each.label), tuple[Word, ...]()
        if each.id in EFFECT_COLUMNS:
            column = Column(each.id, "effect")
        elif each.place in ("text", "flavour"):
            column = Column(each.id, "name")
        elif _holds_numbers([row[each.id] for row in filled], each.place == "kind"):
            types = tuple(dict.fromkeys(plain(row.get("type", "")) or "card" for row in filled))
            column = Column(each.id, "number", types)
        else:
            is_list = not as_typed and any(_SEPARATOR.search(row[each.id]) for row in filled)
            column, words = (
                Column(each.id, "words" if is_list else "word"),
                _words(filled, each.id, is_list, as_typed),
            )
        columns.append(
            SheetColumn(each.id, column.kind, column.types, name, words if len(words) <= MAX_WORDS else ())
        )
    typed = [row for row in rows if row.get("type", "").strip()]
    return Sheet(_words(typed, "type", False, as_typed), tuple(columns))


def _holds_numbers(cells: Sequence[str], may_mix: bool) -> bool:
    numbers = sum(bool(_NUMBER.fullmatch(plain(cell))) for cell in cells)
    return 0 < numbers == len(cells) if may_mix else 2 * numbers > len(cells) or not cells


def _words(rows: Sequence[Row], column: str, is_list: bool, as_typed: bool) -> tuple[Word, ...]:
    found: dict[str, Wording] = {}
    for cell in dict.fromkeys(in_both(row, column) for row in rows):
        english, japanese = (
            re.findall(r"[^\s,、/]+", each) if is_list else [each] for each in (cell.en, cell.ja)
        )
        for pair in zip(english, japanese if len(japanese) == len(english) else english, strict=True):
            id = pair[0] if as_typed else plain(pair[0])
            if id not in found or found[id].en == found[id].ja:
                found[id] = Wording(pair[0].strip(), pair[1].strip())
    return tuple(Word(*each) for each in found.items())
