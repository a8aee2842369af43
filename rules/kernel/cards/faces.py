"""Card faces, and reading a set of them from the rows of a sheet."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import starmap
from operator import eq
from typing import Any, Literal, NamedTuple, Protocol, runtime_checkable

from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.words import Wording, say, worded

Row = Mapping[str, str]

# Reads one line of the effect language, given its column and the set's names in Japanese.
# What it returns has `text`, a `Wording`, and `column`, and may have `depends_on` as an `Ability` has.
ReadAbility = Callable[[str, str, Mapping[str, str]], Any]

EXTRA_RULE = "extra"  # stands for the column of a line that is on no card
KEYWORD = "keyword"  # the type of a row that defines a keyword, and is not a card
MAX_NUMBER = 999_999
_MAX_CHANGED_NAMES = 200  # past it, reading every card again is quicker than finding those that name one
PICTURE = "_picture"  # in a row: the digest of its art, then " whole" if that is all of its face
PRINTING_COLUMNS = ("art", "rarity", "レアリティ", "レア度")  # those in which printings of a card differ
_NO_KEYWORDS: Mapping[str, int] = {}
_NO_LETTERS = re.compile(r"(?:[0-9#*]\ufe0f?\u20e3|[^\w!-~]){1,40}")


@dataclass(frozen=True)
class Column:
    """A column of a game's sheet, for the card `types` named, or for all.

    `words` holds a list parted by commas or spaces, each one of `choices` if any are given.
    `named` gives words that may stand for a number. An empty `number` is 0 unless `required`.
    """

    id: str
    kind: Literal["number", "word", "words", "flag", "name", "effect"]
    types: tuple[str, ...] = ()
    choices: tuple[str, ...] = ()
    required: bool = False
    minimum: int = -MAX_NUMBER
    named: Mapping[str, int] = field(default_factory=dict)


class KeywordText(NamedTuple):
    """A keyword as its designer wrote it. A `name` that ends in N takes a number.

    `text` is its definition: lines of the effect language, or steps, or nothing.
    """

    name: Wording
    text: str = ""
    reminder: Wording = Wording("", "")


def keyword_rows(rows: Sequence[Row]) -> dict[int, KeywordText]:
    """Return the keywords that a sheet defines, by their places among its rows."""
    return {at: _keyword_text(row) for at, row in enumerate(rows) if row.get("type") == KEYWORD}


def _keyword_text(row: Row) -> KeywordText:
    """The reminder may have a line in each language. With only one, both read that."""
    lines = [line.strip() for line in row.get("text", "").splitlines() if line.strip()]
    japanese = [line for line in lines if re.search("[ぁ-ヿ㐀-鿿]", line)]
    english = " ".join(line for line in lines if line not in japanese)
    reminder = Wording(english or "".join(japanese), "".join(japanese) or english)
    return KeywordText(_named_face(row, KEYWORD).name, row.get("effect", "").strip(), reminder)


class Face:
    """What is printed on a card. `key` is its name in the set, and survives renaming.

    `keywords` has the number of each that it lists, or 1, by the `plain` form of its English name. Their
    lines are among its `abilities`. The face of a row that defines a keyword has a `definition`.
    """

    # A plain class, so that a checkpoint holds its key alone.
    __slots__ = (
        "abilities",
        "definition",
        "emoji",
        "key",
        "keywords",
        "name",
        "numbers",
        "picture",
        "plain_names",
        "text",
        "type",
        "words",
    )

    def __init__(self, key: str, name: Wording, type: str, text: str = "") -> None:
        self.key, self.name, self.type, self.text = key, name, type, text
        self.plain_names = (plain(name.en), plain(name.ja))
        self.numbers: dict[str, int] = {}
        self.words: dict[str, tuple[str, ...]] = {}
        self.abilities: tuple[Any, ...] = ()
        self.keywords: Mapping[str, int] = _NO_KEYWORDS
        self.definition: list[Wording] | None = None
        self.picture = self.emoji = ""

    def __repr__(self) -> str:
        return f"<{self.name.en}>"

    def printed_lines(self) -> list[tuple[str, Wording]]:
        """Return the column and text of each line that is shown on it. A keyword stands for its own lines."""
        if self.definition is not None:
            return [("effect", text) for text in self.definition]
        texts = ((each.column, getattr(each, "printed", each.text)) for each in self.abilities)
        return [(column, text) for column, text in texts if text is not None]

    def word(self, column: str) -> str:
        """The first word in a column, or "". A `flag` column that is set holds "yes"."""
        found = self.words.get(column)
        return found[0] if found else ""

    def has(self, column: str, word: str) -> bool:
        """Return whether a column holds this word."""
        return word in self.words.get(column, ())

    def is_named(self, name: str) -> bool:
        """Return whether the card has this name in either language."""
        return plain(name) in self.plain_names


@runtime_checkable
class CardLayout(Protocol):
    """What an effect language does with a whole card, as opposed to one line."""

    def lines_on(self, face: Face, cell: str, japanese: Mapping[str, str]) -> list[str]:
        """Return a line for each ability in an effect cell."""

    def lay_out(self, face: Face) -> None:
        """Settle how the abilities are printed, once all have been read."""


def plain(text: str) -> str:
    """The form in which names are compared: one width, one case, one apostrophe, single spaces."""
    return " ".join(
        unicodedata.normalize("NFKC", text).casefold().replace("’", "'").replace("‘", "'").split()
    )


def emoji_of(row: Row) -> str:
    """Return the `art` cell if it holds emoji and not a file's name, or else ""."""
    cell = row.get("art", "").strip()
    # An emoji that is newer than this Python is unassigned to it, and a keycap ends in an enclosing mark.
    is_emoji = _NO_LETTERS.fullmatch(cell) and {"So", "Cn", "Me"} & set(map(unicodedata.category, cell))
    return cell if is_emoji else ""


class CardSet:
    """The faces of one version of a set. `rows` is all that is needed to read it again.

    `spellings` has, by key, how a deck list names a card whose own name is another's too. In a game with
    rules, such a face is a later printing of that card. Unless the set `plays_printings`, the first printing
    is played in its place.
    """

    def __init__(
        self,
        rows: Sequence[Row],
        faces: Iterable[Face],
        spellings: Mapping[str, str] | None = None,
        plays_printings: bool = True,
    ) -> None:
        self.rows, self.spellings, self.plays_printings = rows, spellings or {}, plays_printings
        self.faces = {face.key: face for face in faces}

    @cached_property
    def playable(self) -> dict[str, Face]:
        """The `faces` that are cards, and not keywords."""
        return {key: face for key, face in self.faces.items() if face.definition is None}

    @cached_property
    def _by_name(self) -> dict[str, Face]:
        faces = [face for key, face in self.playable.items() if key not in self.spellings]
        by_name = {face.plain_names[1]: face for face in faces} | {
            face.plain_names[0]: face for face in faces
        }
        for key, spelled in self.spellings.items():
            face = by_name[plain(spelled)] = self.faces[key]
            by_name.setdefault(plain(face.name.ja + spelled.removeprefix(face.name.en)), face)
        return by_name

    @cached_property
    def japanese(self) -> Mapping[str, str]:
        """Each card's Japanese name, by its `name`."""
        return {face.name.en: face.name.ja for face in self.faces.values() if face.name.en}

    def __getitem__(self, key: str) -> Face:
        return self.faces[key]

    def named(self, name: str) -> Face | None:
        """Return the face with this name in either language."""
        return self._by_name.get(plain(name))

    def names(self) -> list[str]:
        """Return every card's name in both languages."""
        return [name for face in self.playable.values() for name in (face.name.en, face.name.ja)]

    def first_printing(self, face: Face) -> Face:
        """Return the first face of the set that has this one's name."""
        return self._by_name.get(face.plain_names[0], face)

    def played(self, key: str) -> Face:
        """Return the face with which a deck's card comes to the table."""
        face = self.faces[key]
        return self.first_printing(face) if key in self.spellings and not self.plays_printings else face


def spellings_of(faces: Sequence[Face]) -> dict[str, str]:
    """Return, for each face that has an earlier one's name, how a deck list names it: "Scout #2"."""
    names = {face.plain_names[0] for face in faces}
    seen, spelled = dict[str, int](), {}
    for face in faces if len(names) < len(faces) else ():
        name = face.plain_names[0]
        place = seen.get(name, 0) + 1
        while place > 1 and f"{name} #{place}" in names:
            place += 1
        seen[name] = place
        if place > 1:
            spelled[face.key] = f"{face.name.en} #{place}"
    return spelled


def is_shared_by_printings(column: str) -> bool:
    """Return whether all printings of a card have the same cell in this column."""
    return not column.startswith("_") and plain(column) not in ("id", "count", *PRINTING_COLUMNS)


def card_cells(row: Row) -> dict[str, str]:
    """Return the cells that say which card a row is. Rows that agree in them are printings of one card."""
    return {id: text for id, text in row.items() if text and is_shared_by_printings(id)}


def with_changed_card(rows: Sequence[Row], before: Row, after: Row) -> list[Row]:
    """Return the rows with one of them replaced, and with the same change made to its other printings."""
    old, new, name = card_cells(before), card_cells(after), before.get("name")

    def changed(row: Row) -> Row:
        if row is before:
            return after
        if old == new or card_cells(row) != old:
            return row
        own = {id: text for id, text in row.items() if not is_shared_by_printings(id)}
        return {**own, "id": row.get("id") or row["name"], **new}

    return [changed(row) if row.get("name") == name else row for row in rows]


def unchanged_faces(earlier: CardSet | None, rows: Sequence[Row]) -> list[Face | None]:
    """Return, for each row, its face in an `earlier` version of the set if it has the same cells there."""
    if earlier is None:
        return [None] * len(rows)
    same = dict(zip(map(id, earlier.rows), earlier.faces.values(), strict=False))
    faces = list(map(same.get, map(id, rows)))  # after an edit, all rows but one are the very same
    before = dict(zip(earlier.faces, earlier.rows, strict=False))
    for at in [at for at, face in enumerate(faces) if face is None]:
        key = rows[at].get("id") or rows[at].get("name", "")
        if before.get(key) == rows[at]:
            faces[at] = earlier[key]
    return faces


def read_cards(
    rows: Sequence[Row],
    types: Sequence[str],
    columns: Sequence[Column],
    read_ability: ReadAbility,
    earlier: CardSet | None = None,
    plays_printings: bool = False,
    definitions: Mapping[int, list[Wording]] | None = None,
    layout: CardLayout | None = None,
) -> CardSet:
    """Read a set. Raises `Refusal` with every problem at its row and column. The header is row 1.

    Cards that are as they were in an `earlier` set of the same game are not read again.
    `definitions` has the text of each row that defines a keyword, by its place.
    """
    kept = unchanged_faces(earlier, rows)
    faces = [face or _named_face(row, types[0]) for face, row in zip(kept, rows, strict=True)]
    cards = CardSet(rows, faces, plays_printings=plays_printings)
    problems, changed = list[Problem](), set[str]()
    if earlier and _have_same_names(list(earlier.faces.values()), faces):
        cards.japanese = earlier.japanese  # so what a vocabulary has worked out from it is kept too
        cards.spellings = earlier.spellings
        if cards.spellings:
            problems = _name_problems(faces, rows, columns)
    else:
        cards.spellings = spellings_of(faces)
        problems = _name_problems(faces, rows, columns)
        changed = _names_not_in_both(earlier.faces.values(), faces) if earlier else changed
    if len(changed) > _MAX_CHANGED_NAMES:
        kept = [None] * len(rows)
    japanese = cards.japanese
    every_column = [Column("type", "word", choices=tuple(types), required=len(types) > 1), *columns]
    for at, face in enumerate(kept):
        if face is None or (changed and _depends_on(face, changed)):
            face = cards.faces[faces[at].key] = _named_face(rows[at], types[0])
            if definitions and at in definitions:
                face.type, face.definition = KEYWORD, definitions[at]
                continue
            for column in every_column:
                try:
                    cell = rows[at].get(column.id, "").strip()
                    if cell and layout and column.kind == "effect":
                        cell = "\n".join(layout.lines_on(face, cell, japanese))
                    _read_cell(face, column, cell, japanese, read_ability)
                except Refusal as refusal:
                    problems += [
                        Problem(each.message, row=at + 2, column=column.id) for each in refusal.problems
                    ]
                    if column.id == "type":  # what the other cells must hold depends on it
                        break
            if layout:
                layout.lay_out(face)
    if problems:
        raise Refusal(*sorted(problems, key=lambda each: each.row or 0))
    return cards


def _named_face(row: Row, type: str) -> Face:
    name = row.get("name", "").strip()
    names = Wording(name, row.get("name_ja", "").strip() or name)
    face = Face(row.get("id", "").strip() or name, names, type, text=row.get("text", "").strip())
    face.picture, face.emoji = row.get(PICTURE, ""), emoji_of(row)
    return face


def _have_same_names(one: Sequence[Face], other: Sequence[Face]) -> bool:
    pairs = zip(one, other, strict=True)
    return len(one) == len(other) and all((a.key, a.name) == (b.key, b.name) for a, b in pairs if a is not b)


def _names_not_in_both(one: Iterable[Face], other: Iterable[Face]) -> set[str]:
    """Return, in `plain` form, both names of each card that only one of two sets has under those names."""
    first, second = set(one), set(other)
    names = {face.name for face in first - second} ^ {face.name for face in second - first}
    return {plain(each) for name in names for each in (name.en, name.ja)}


def _depends_on(face: Face, names: set[str]) -> bool:
    for ability in face.abilities:
        if not hasattr(ability, "depends_on") or ability.depends_on(names):
            return True
    return False


def _name_problems(faces: Sequence[Face], rows: Sequence[Row], columns: Sequence[Column]) -> list[Problem]:
    """A deck list names a card in either language, so no name may mean two cards. Printings share one."""
    names = [face.plain_names for face in faces]
    distinct, expected = set[str]().union(*names), 2 * len(faces) - sum(starmap(eq, names))
    if len(distinct) == expected and "" not in distinct and len({face.key for face in faces}) == len(faces):
        return []
    played = ["name", "name_ja", "type", "text", *filter(is_shared_by_printings, (c.id for c in columns))]
    problems, keys, taken, firsts = [], set(), set[str](), dict[str, Row]()
    for number, (face, row) in enumerate(zip(faces, rows, strict=True), start=2):
        english, japanese = face.plain_names
        first = firsts.setdefault(english, row)
        is_printing = first is not row and all(first.get(id, "") == row.get(id, "") for id in played)
        if not face.name.en:
            problems.append(Problem(worded(say("problem.empty_cell")), row=number, column="name"))
        elif face.key in keys or (not is_printing and (english in taken or japanese in taken)):
            column = "name" if english in taken else "id" if face.key in keys else "name_ja"
            cell = {"name": face.name.en, "id": face.key, "name_ja": face.name.ja}[column]
            problems.append(
                Problem(worded(say("problem.repeated_card", name=cell)), row=number, column=column)
            )
        taken.update(face.plain_names)
        keys.add(face.key)
    return problems


def _read_cell(
    face: Face, column: Column, cell: str, japanese: Mapping[str, str], read_ability: ReadAbility
) -> None:
    if column.types and face.type not in column.types:
        if cell not in ("", "-"):
            raise Refusal.because("column_unused", type=face.type)
    elif not cell.strip("-,、/ "):
        if column.required:
            raise Refusal.because("empty_cell")
        if column.kind == "number":
            face.numbers[column.id] = 0
    elif column.kind == "effect":
        problems: list[Problem] = []
        for line in filter(str.strip, cell.splitlines()):
            try:
                _add_ability(face, read_ability(line, column.id, japanese))
            except Refusal as refusal:
                problems += refusal.problems
        if problems:
            raise Refusal(*problems)
    elif column.kind == "number":
        face.numbers[column.id] = _read_number(column, cell)
    elif column.kind == "name":
        face.words[column.id] = (cell,)
    elif column.kind == "flag":
        if read_flag(cell):
            face.words[column.id] = ("yes",)
    else:
        words = re.findall(r"[^\s,、/]+", plain(cell)) if column.kind == "words" else [plain(cell)]
        for word in words:
            if column.choices and word not in column.choices:
                hint = nearest(word, column.choices)
                raise Refusal.because("not_a_choice", value=word, choices=list(column.choices), hint=hint)
        if column.id == "type":
            face.type = words[0]
        else:
            face.words[column.id] = tuple(words)


def _add_ability(face: Face, ability: Any) -> None:
    face.abilities += (ability,)
    for id, count, implied in getattr(ability, "listed", ()):
        face.abilities += () if id in face.keywords else implied
        face.keywords = {**face.keywords, id: face.keywords.get(id, 0) + count}


def _read_number(column: Column, cell: str) -> int:
    if plain(cell) in column.named:
        return column.named[plain(cell)]
    return read_number(cell, column.minimum, MAX_NUMBER)


def read_number(text: str, low: int, high: int) -> int:
    """Read a whole number from `low` to `high`. Raises `Refusal`."""
    digits = plain(text).replace("−", "-")
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", digits) or not low <= int(digits) <= high:
        raise Refusal.because("not_a_number", value=text, low=low, high=high)
    return int(digits)


def read_flag(text: str) -> bool:
    """Read a yes or a no in any usual spelling. Raises `Refusal`."""
    if plain(text) in ("true", "yes", "on", "1"):
        return True
    if plain(text) in ("false", "no", "off", "0"):
        return False
    raise Refusal.because("not_a_choice", value=text, choices=["true", "false"], hint=say("nothing"))
