"""Sentences kept as data, so that each viewer reads them in their own language."""

from __future__ import annotations

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import Struct

Language = Literal["en", "ja"]
LANGUAGES: tuple[Language, ...] = ("en", "ja")


class Wording(Struct, frozen=True, gc=False, tag="w"):
    """One finished text in both languages."""

    en: str
    ja: str

    def __getitem__(self, language: Language) -> str:
        return self.ja if language == "ja" else self.en


class Named(Struct, frozen=True, gc=False, tag="c"):
    """A card in a sentence. Viewers outside `audience` read "a card"."""

    card: int
    face: str
    audience: int


class Panel(Struct, frozen=True, gc=False, tag="p"):
    """Named values that a game's board template lays out."""

    args: dict[str, Arg]


class Text(Struct, frozen=True, gc=False, tag="t", omit_defaults=True):
    """The key of a sentence in a `words.toml`, and what fills its blanks. Make one with `say`."""

    key: str
    args: dict[str, Arg] = {}


_One = bool | int | str | Wording | Named | Panel | Text | None
Arg = _One | list[_One | list[_One]]
Words = Mapping[str, Wording]


def say(key: str, /, **args: Any) -> Text:
    """A sentence to be worded later.

    An argument is a number, a string, a card, a `Wording`, another `Text`, or a list of these.
    One whose name ends in `seat` or `seats` holds seat numbers, and reads as the players' names.
    """
    return Text(key, args)


class NotAWord(ValueError):
    """An entry of a `words.toml` is not a pair of English and Japanese texts."""

    def __init__(self, key: str) -> None:
        super().__init__(f'{key} must be "English" or ["English", "日本語"]')
        self.key = key


def read_words(path: Path) -> dict[str, Wording]:
    """Read a file of `key = ["English", "日本語"]` lines. A table's name prefixes its keys.

    `key = "English"` reads the same in both languages.
    """

    def flatten(table: dict[str, Any], prefix: str) -> dict[str, Wording]:
        found = {}
        for key, entry in table.items():
            if isinstance(entry, dict):
                found.update(flatten(entry, f"{prefix}{key}."))
            else:
                texts = entry if isinstance(entry, list) else [entry]
                if len(texts) not in (1, 2) or not all(isinstance(text, str) for text in texts):
                    raise NotAWord(prefix + key)
                found[prefix + key] = Wording(texts[0], texts[-1])
        return found

    return flatten(tomllib.loads(path.read_text(encoding="utf-8-sig")), "")


KERNEL_WORDS = read_words(Path(__file__).with_name("words.toml"))

# `{n}` is a blank; `{n:+}` shows its sign and `{n:size}` drops it; `{n|card|cards}` picks a form by its size,
# and `{n?gains|loses}` by its sign. `{name:noun}` is a label as a noun in mid-sentence: it loses its
# capitals, and a plural agrees with the `:size` before it.
_BLANK = re.compile(r"\{(\w+)(?::(\+|size|noun)|([|?])([^|}]*)\|([^|}]*))?\}")
_PLURAL_ENDING = re.compile(r"ies$|(?<=\bl)ives$|(?:(?<=ss|ch|sh)|(?<=x))es$|(?<![sui])s$")
_CAPITALISED = re.compile(r"\b[A-Z][a-z]+\b")  # and so not "HP"
_SINGULAR_ENDINGS = {"ies": "y", "ives": "ife"}


class Reader:
    """Puts sentences into one viewer's language, naming only the cards that it may know."""

    def __init__(
        self,
        words: Words,
        language: Language,
        seats: Sequence[str] = (),
        name_of: Callable[[Named], str | None] = lambda card: None,
    ) -> None:
        self._words, self._language, self._seats, self._name_of = words, language, seats, name_of

    def read(self, text: Text) -> str:
        """Return a sentence with its blanks filled.

        A key that the words lack reads as itself, so that an old replay never fails to show.
        """
        wording = self._words.get(text.key)
        if wording is None:
            return text.key
        if not text.args:
            return wording[self._language]
        size, is_sentence = 0, text.key.startswith(("log.", "ask."))

        def fill(blank: re.Match[str]) -> str:
            nonlocal size
            name, form, chooser, first, second = blank.groups()
            if name not in text.args:
                return blank[0]
            arg = text.args[name]
            if chooser == "|":
                return first if (len(arg) if isinstance(arg, list) else arg) == 1 else second
            if isinstance(arg, int) and (chooser or form):
                size = abs(arg)
                return (
                    (first if arg >= 0 else second) if chooser else f"{arg:+}" if form == "+" else str(size)
                )
            if is_sentence and isinstance(arg, list) and len(arg) > 1:
                return self._listed(name, arg)
            words = self._arg(name, arg)
            if form != "noun":
                return words
            words = _CAPITALISED.sub(lambda word: word[0].lower(), words)
            if size == 1:
                return _PLURAL_ENDING.sub(lambda ending: _SINGULAR_ENDINGS.get(ending[0], ""), words)
            return words

        return _BLANK.sub(fill, wording[self._language])

    def _listed(self, name: str, args: Sequence[object]) -> str:
        """Return a list as a sentence has it. Cards that read alike are counted."""
        items = [self._arg(name, each) for each in args]
        if all(isinstance(each, Named) for each in args):
            items = [self._counted(card, count) for card, count in Counter(items).items()]
        if self._language == "ja":
            return "、".join(items)
        return " and ".join(filter(None, (", ".join(items[:-1]), items[-1])))

    def _counted(self, card: str, count: int) -> str:
        if count == 1:
            return card
        key = "unseen_cards" if card == self.read(Text("unseen_card")) else "copies_of_card"
        # An old record's own words lack these two.
        return Reader(KERNEL_WORDS, self._language).read(say(key, card=card, count=count))

    def _arg(self, name: str, arg: object) -> str:
        if isinstance(arg, list):
            return ("、" if self._language == "ja" else ", ").join(self._arg(name, each) for each in arg)
        if isinstance(arg, Text):
            return self.read(arg)
        if isinstance(arg, Wording):
            return arg[self._language]
        if isinstance(arg, Named):
            known = self._name_of(arg)
            return self.read(Text("unseen_card") if known is None else say("named_card", name=known))
        if isinstance(arg, int) and self._seats and name.endswith(("seat", "seats")):
            return self._seats[arg]
        return str(arg)


def worded(text: Text, words: Words = KERNEL_WORDS) -> Wording:
    """Finish a sentence that names no card on the table and no seat."""
    return Wording(*(Reader(words, language).read(text) for language in LANGUAGES))
