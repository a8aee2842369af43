"""A game's columns, the headers that they go by, and the plain form of what their cells hold."""

import re
import unicodedata

from rules.kernel.faces import Column, plain
from rules.kernel.ruleset import Ruleset
from rules.kernel.words import LANGUAGES

# An export puts a quote before a cell that starts like this, and an import takes it off.
FORMULA = re.compile(r"'*\s*[-=+@＝＋－＠]")
_COMMON = {
    "id": ("card id", "番号", "カードid", "カード番号"),
    "name": ("card name", "title", "card title", "card", "nom", "カード名", "名前", "名称"),
    "name_ja": ("japanese name", "日本語名", "和名"),
    "type": ("card type", "kind", "種類", "種別", "タイプ", "カードの種類"),
    "effect": ("effects", "ability", "abilities", "効果", "能力", "特殊能力", "特殊効果"),
    "text": ("card text", "rules text", "description", "テキスト", "説明"),
    "art": ("image", "picture", "illustration", "画像", "イラスト"),
    "count": ("qty", "quantity", "card quantity", "card count", "copies", "枚数"),
}
_WHOLE = re.compile(r"([+-]?[0-9]{1,9})(?:[.,]0{1,2})?")
_YES, _NO = ("○", "◯", "✓", "はい", "y", "x"), ("×", "いいえ", "n")


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", plain(text))


def sheet_ids(ruleset: Ruleset) -> list[str]:
    """The columns that a header can be matched to. Where a set brings its own, those are not among them."""
    return [id for id in _COMMON if id != "effect"] if ruleset.design else column_ids(ruleset)


def column_ids(ruleset: Ruleset) -> list[str]:
    """In the order of an exported sheet."""
    return [
        "id",
        "name",
        "name_ja",
        "type",
        *(each.id for each in ruleset.columns),
        *(() if ruleset.design else ("effect",)),
        "text",
        "art",
        "count",
    ]


def effect_columns(ruleset: Ruleset) -> list[str]:
    own = [each.id for each in ruleset.columns if each.kind == "effect"]
    return [] if ruleset.design else [*own, "effect"]


class Spellings:
    """Headers and words go by their ids and by their terms in both languages, in any width and case."""

    def __init__(self, ruleset: Ruleset) -> None:
        self._ruleset = ruleset
        own = (*ruleset.columns, Column("type", "word", choices=ruleset.types))
        self._columns = {} if ruleset.design else {each.id: each for each in own}
        self._columns["count"] = Column("count", "number")
        ids = sheet_ids(ruleset)
        headers = {_squeezed(name): id for id, names in _COMMON.items() if id in ids for name in names}
        self._headers = headers | self._terms("column", list(self._columns)) | self._terms("", ids)
        self._words = {
            id: self._terms("type" if id == "type" else "word", [*each.choices, *each.named])
            for id, each in self._columns.items()
        }

    def _terms(self, kind: str, ids: list[str]) -> dict[str, str]:
        words = self._ruleset.words
        worded = [(id, words[f"{kind}.{id}"]) for id in reversed(ids) if f"{kind}.{id}" in words]
        terms = {_squeezed(wording[language]): id for id, wording in worded for language in LANGUAGES}
        return terms | {_squeezed(id): id for id in ids}

    def column(self, header: str) -> str | None:
        return self._headers.get(_squeezed(header)) if len(header) < 60 else None

    def card_type(self, name: str) -> str | None:
        """The type that a sheet's or a section's name stands for: "Characters"."""
        types, name = self._words.get("type", {}), _squeezed(name)
        return types.get(name) or types.get(name.removesuffix("s")) or types.get(name.removesuffix("カード"))

    def cell(self, id: str, typed: str) -> str:
        """What is not understood stays as typed, for the game's own check to name."""
        text = re.sub(f"^'(?={FORMULA.pattern})", "", typed.strip(" \t\n\u3000\u00a0\u200b\ufeff"))
        column = self._columns.get(id)
        if column is None and self._ruleset.design and id not in ("name", "name_ja") and len(text) < 16:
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
