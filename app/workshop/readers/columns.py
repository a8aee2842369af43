"""A game's columns, the headers that they go by, and the plain form of what their cells hold."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import product
from typing import NamedTuple

from rules.catalog.text_files import unquoted
from rules.kernel.cards.faces import KEYWORD, Column, Row, plain
from rules.kernel.cards.table_setup import ColumnSetup
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import LANGUAGES, Wording

# The headers of the columns that every game has. Where a sheet has two for one column, the earlier wins.
_COMMON = {
    "id": "card id, 番号, カードid, カード番号",
    "name": "card name, name en, english name, カード名, カード名称, 名前, 名称, title, card title, names,"
    " タイトル, nom, titre, kartenname, titel, nome, nombre, título, titolo, naam, nazwa, namn, navn,"
    " название, 卡名, 이름, card",
    "name_ja": "japanese name, name jp, name japanese, 日本語名, 和名",
    "type": "card type, kind, 種類, 種別, タイプ, カードの種類, カードタイプ, カード種別, typ, tipo",
    "effect": "effects, ability, abilities, 効果, 能力, 特殊能力, 特殊効果, カード効果",
    "text": "card text, rules text, description, テキスト, 説明",
    "art": "image, picture, illustration, artwork, 画像, イラスト",
    "count": "qty, quantity, card quantity, card count, copies, 枚数, number of copies, # of copies,"
    " num copies, number of cards, # of cards, copies in deck, copies per deck, # in deck, deck count,"
    " duplication, duplicates, dupes, anzahl, menge, stückzahl, quantité, qté, exemplaires,"
    " cantidad, copias, quantità, quantidade, aantal, antal, ilość, количество, 投入枚数, カード枚数,"
    " no. of copies, no. of cards, 封入数, 封入枚数, 個数, 数量, 张数, 수량",
}
# Headers that mean the same, for matching a sheet to a template's columns.
_ALIKE = (
    "cost, mana, mana cost, price, energy, コスト, マナ",
    "attack, atk, power, strength, 攻撃力, 攻撃, パワー",
    "health, hp, life, toughness, defense, defence, def, 体力, タフネス, 守備力, 防御力",
    "points, vp, victory points, score, 勝利点, 点数, 得点",
    "suit, colour, color, スート, マーク, 色",
    "rank, number, ランク, 数字",
)
_REMARK = re.compile(r"\s*[(\[][^)\]]*[)\]]$|^\w+\.(?=\w+$)")  # "HP (max)", and JSON's "stats.hp"
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?")
_YES, _NO = ("○", "◯", "✓", "はい", "y", "x"), ("×", "いいえ", "n")


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", plain(text))


def has_effects(ruleset: Ruleset) -> bool:
    """Return whether a game reads its cards' effects. At a free table they are only text."""
    return ruleset.table_setup is None or bool(ruleset.table_setup.rules_text)


def _own_columns(ruleset: Ruleset) -> Sequence[ColumnSetup]:
    """Return the designer's columns that rules text may name, to which a sheet's headers are matched."""
    columns = ruleset.table_setup.columns if ruleset.table_setup and has_effects(ruleset) else ()
    return [each for each in columns if each.id not in _COMMON]


def sheet_ids(ruleset: Ruleset) -> list[str]:
    """The columns that a header can be matched to. A free table's own are not among them."""
    if ruleset.table_setup is None:
        return column_ids(ruleset)
    common = (id for id in _COMMON if id != "effect" or has_effects(ruleset))
    return [*common, *(each.id for each in _own_columns(ruleset))]


def column_ids(ruleset: Ruleset) -> list[str]:
    """Return the ids of a game's columns, in the order of an exported sheet."""
    return [
        "id",
        "name",
        "name_ja",
        "type",
        *(each.id for each in ruleset.columns),
        *(("effect",) if has_effects(ruleset) else ()),
        "text",
        "art",
        "count",
    ]


def effect_columns(ruleset: Ruleset) -> list[str]:
    """Return the ids of the columns that hold effect lines."""
    own = [each.id for each in ruleset.columns if each.kind == "effect"]
    return [*own, "effect"] if has_effects(ruleset) else []


class Header(NamedTuple):
    """The column that a header stands for. The lower its `rank`, the surer that is."""

    column: str
    rank: int


class Spellings:
    """Recognises a game's headers and words, however a sheet spells them.

    Headers and words go by their ids and by their terms in both languages, in any width and case.
    """

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        own = (*ruleset.columns, Column("type", "word", choices=ruleset.types))
        self._columns = {} if ruleset.table_setup else {each.id: each for each in own}
        self._columns["count"] = Column("count", "number")
        self._headers: dict[str, Header] = {}
        for rank, (header, id) in enumerate(self._known_headers()):
            self._headers.setdefault(header, Header(id, rank))
        self._words = {
            id: self._terms("type" if id == "type" else "word", [*each.choices, *each.named])
            for id, each in self._columns.items()
        }
        self._keyword = self._terms("type", [KEYWORD]) if has_effects(ruleset) else {}

    def _known_headers(self) -> Iterator[tuple[str, str]]:
        """Yield each header with its column's id, the surest first."""
        ids = sheet_ids(self._ruleset)
        yield from self._terms("", ids).items()
        yield from self._terms("column", list(self._columns)).items()
        for each in _own_columns(self._ruleset):
            yield from ((_squeezed(label), each.id) for label in (each.label, each.label_ja) if label)
        for id in ids:
            own = self._ruleset.words.get(f"header.{id}", Wording("", ""))
            headers = re.split("[,、]", f"{own.en},{own.ja},{_COMMON.get(id, '')}")
            yield from ((_squeezed(header), id) for header in headers if header)
        for term, id in self._terms("column", list(self._columns)).items():
            if len(term) > 2:
                yield re.sub("[力値点]$", "", term), id  # 攻撃 for 攻撃力
        for each, alike in product(_own_columns(self._ruleset), _ALIKE):
            headers = list(map(_squeezed, alike.split(",")))
            if _squeezed(each.id) in headers:
                yield from ((header, each.id) for header in headers)
        for type in {} if self._ruleset.table_setup else self._terms("type", list(self._ruleset.types)):
            yield from ((type + suffix, "name") for suffix in ("name", "名"))

    def _terms(self, kind: str, ids: list[str]) -> dict[str, str]:
        words = self._ruleset.words
        worded = [(id, words[f"{kind}.{id}"]) for id in reversed(ids) if f"{kind}.{id}" in words]
        terms = {_squeezed(wording[language]): id for id, wording in worded for language in LANGUAGES}
        return terms | {_squeezed(id): id for id in ids}

    def header(self, text: str) -> Header | None:
        """Return the column that a header stands for and how surely, or None."""
        if len(text) >= 60:
            return None
        if found := self._headers.get(_squeezed(text)):
            return found
        found = self._headers.get(_squeezed(_REMARK.sub("", plain(text))))
        return found and Header(found.column, found.rank + len(self._headers))

    def column(self, header: str) -> str | None:
        """Return the id of the column that a header stands for, or None."""
        found = self.header(header)
        return found.column if found else None

    def is_number(self, id: str) -> bool:
        """Whether a rule reads the column as a number."""
        return id in self._columns and self._columns[id].kind == "number"

    def type_using(self, row: Row) -> str | None:
        """Return the only card type that has all of a row's columns, if there are several types."""
        used = [each.types for id, each in self._columns.items() if id in row and each.types]
        fitting = [type for type in self._ruleset.types if all(type in types for types in used)]
        return fitting[0] if len(fitting) == 1 < len(self._ruleset.types) and used else None

    def card_type(self, name: str) -> str | None:
        """The type that a sheet's or a section's name stands for: "Characters"."""
        types, name = self._words.get("type", {}), _squeezed(name)
        return types.get(name) or types.get(name.removesuffix("s")) or types.get(name.removesuffix("カード"))

    def cell(self, id: str, typed: str) -> str:
        """Return a cell in the form that the game reads.

        What is not understood stays as typed, for the game's own check to name.
        """
        text = unquoted(typed.strip(" \t\n\u3000\u00a0\u200b\ufeff"))
        if id == "type" and _squeezed(text) in self._keyword:
            return KEYWORD
        column = self._columns.get(id)
        if column is None and self._ruleset.table_setup and id not in ("name", "name_ja") and len(text) < 16:
            whole = _WHOLE.fullmatch(unicodedata.normalize("NFKC", text).replace("−", "-"))
            return whole[1] if whole else text
        if column is None or column.kind in ("effect", "name") or not text:
            return text
        narrow, words = unicodedata.normalize("NFKC", text).replace("−", "-"), self._words[id]
        if narrow in ("-", "ー", "—", "–", "―"):
            return ""
        if column.kind == "number":
            if id == "count":
                narrow = re.sub(r"^[xX×] ?(?=[0-9]+$)|(?<=[0-9]) ?[xX×枚]$", "", narrow)
            whole = re.fullmatch(r"([+-]?) ?([0-9]{1,9})(?:[.,]0{1,2}|\.0{4,})?", narrow)
            return str(int(whole[1] + whole[2])) if whole else words.get(_squeezed(text), text)
        if column.kind == "flag":
            return "yes" if plain(text) in _YES else "" if plain(text) in _NO else text
        if column.kind == "word" or _squeezed(text) in words:
            return words.get(_squeezed(text), text)
        parts = re.findall(r"[^\s,;、/・+]+", narrow)
        if len(parts) == 1 and all(letter in words for letter in parts[0]):
            parts = list(parts[0])  # 魔武
        ids = [words.get(_squeezed(part), part) for part in parts]
        return text if ids == text.replace(",", " ").split() else " ".join(ids)
