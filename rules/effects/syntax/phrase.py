"""Phrases: the nodes of an effect's tree. Each has one wording a language, for reading and for writing.

A wording is a template:

- `{field}` is a blank for that field, filled by any phrase of the field's type. An optional
  field may be left out, and a tuple repeats; `{field:, }` repeats at least once, with a separator.
- `[gets|get]` agrees in number with the last blank before it, or else with what the enclosing
  phrase set. A third form, if given, follows a count: `[friendly|your|friendly]`. Spellings after
  a `~` are accepted but never written: `[card|cards~]`.
- `{field!1}` makes that blank singular, and `{field!m}` plural.
"""

import re
import types
import typing
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from string import Formatter
from typing import ClassVar, NamedTuple

from msgspec import Struct

from rules.kernel.words import Language, Wording

ONE, MANY, COUNTED = 0, 1, 2


class Phrase(Struct, frozen=True):
    """One node of an effect's tree.

    A subclass without wordings is a kind of phrase, which blanks can ask for.

    `sample` is an English line for the reference, where a line made up around the phrase would read badly.
    """

    en: ClassVar[str] = ""
    ja: ClassVar[str] = ""
    sample: ClassVar[str] = ""

    def wording(self, language: Language) -> str:
        """Return the template by which the phrase is read and written."""
        return (self.ja or self.en) if language == "ja" else self.en

    def number(self) -> int | None:
        """`ONE`, `MANY` or `COUNTED`, if the words that follow agree with this phrase."""
        return None

    def settled(self) -> "Phrase | None":
        """The phrase that this one stands for once it has been read, or None if it makes no sense."""
        return self

    def parts(self) -> Iterator["Phrase"]:
        """Give the phrases that fill this one's blanks."""
        for name in self.__struct_fields__:
            value = getattr(self, name)
            for each in value if isinstance(value, tuple) else (value,):
                if isinstance(each, Phrase):
                    yield each

    def walk(self) -> Iterator["Phrase"]:
        """Give this phrase and every phrase within it."""
        yield self
        for part in self.parts():
            yield from part.walk()


class Term(Phrase, frozen=True):
    """A word with no blanks. A vocabulary lists instances of these, and classes of other phrases."""

    id: str
    english: str
    japanese: str

    def wording(self, language: Language) -> str:
        return (self.japanese or self.english) if language == "ja" else self.english


class Token(Phrase, frozen=True):
    """A number or a name: whatever `pattern` matches. `hint` stands for it in errors and examples."""

    pattern: ClassVar[re.Pattern[str]]
    hint: ClassVar[str]

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Token":
        """Make the token from the text that `pattern` matched.

        `english` gives the English name of each card that is quoted, by the `plain` form quoted.
        """
        raise NotImplementedError

    def write(self, language: Language, japanese: Mapping[str, str]) -> str:
        """Return the token as text. `japanese` gives each card's Japanese name, by its English one."""
        raise NotImplementedError

    def depends_on(self, names: Collection[str]) -> bool:
        """Whether it could read differently once cards with these `plain` names join or leave the set."""
        return True


class Blank(NamedTuple):
    """A place in a wording for the field `name`, filled by phrases of one `kind`."""

    name: str
    kind: type[Phrase]
    optional: bool
    repeats: bool
    separator: tuple[str, ...]
    number: int | None


class Spellings(NamedTuple):
    """Fixed words in a wording. `written` by number, and all that are `accepted`, each as a run of words."""

    written: tuple[tuple[str, ...], ...]
    accepted: tuple[tuple[str, ...], ...]


Part = Blank | Spellings


def _words(text: str) -> tuple[str, ...]:
    return tuple(re.findall(r"[,;:()、。：（）【】]|[^\s,;:()、。：（）【】]+", text))


@cache
def template(owner: type[Phrase], wording: str) -> tuple[Part, ...]:
    """Return a wording as its fixed words and blanks, in order."""
    hints = typing.get_type_hints(owner)
    parts: list[Part] = []
    for literal, name, separator, number in Formatter().parse(wording):
        for forms, plain in re.findall(r"\[([^\]]*)\]|([^\[]+)", literal):
            written, tilde, also = (forms or plain).partition("~")
            shown = tuple(_words(form) for form in written.split("|"))
            accepted = (*shown, *(_words(form) for form in also.split("|") if tilde))
            if any(accepted):
                parts.append(Spellings(shown, tuple(dict.fromkeys(accepted))))
        if name:
            hint, origin = hints[name], typing.get_origin(hints[name])
            kind = typing.get_args(hint)[0] if origin else hint
            optional = origin in (types.UnionType, typing.Union) or (origin is tuple and not separator)
            forced = {"1": ONE, "m": MANY}.get(number or "")
            parts.append(Blank(name, kind, optional, origin is tuple, _words(separator or ""), forced))
    return tuple(parts)


def write(phrase: Phrase, language: Language, japanese: Mapping[str, str] | None = None) -> str:
    """The phrase in words. `japanese` gives the Japanese name of each card, by its English one."""
    return joined(list(_write(phrase, language, japanese or {}, MANY)), language)


def joined(words: Sequence[str], language: Language) -> str:
    """Return words as text, with English spaces and articles."""
    if language == "ja":
        return "".join(words)
    text = ""
    for word, following in zip(words, [*words[1:], " "], strict=True):
        if text and word[0] not in ",;:.)'”" and text[-1] not in "(“":
            text += " "
        text += "an" if word == "a" and following[0].lower() in "aeio" else word
    return text


def in_words(phrase: Phrase, japanese: Mapping[str, str] | None = None, number: int = MANY) -> Wording:
    """Return a phrase written in both languages. Its verb agrees with a subject of this `number`."""
    english = joined(list(_write(phrase, "en", japanese or {}, number)), "en")
    return Wording(english, write(phrase, "ja", japanese))


def _write(phrase: Phrase, language: Language, japanese: Mapping[str, str], number: int) -> Iterable[str]:
    if isinstance(phrase, Token):
        return [phrase.write(language, japanese)]
    wording = phrase.wording(language)
    return spelled(phrase, wording, number, lambda _, part, agreed: _write(part, language, japanese, agreed))


def spelled(
    phrase: Phrase, wording: str, number: int, blank: Callable[[str, Phrase, int], Iterable[str]]
) -> Iterator[str]:
    """Give the words of a wording. `blank` gives those of each part, from its blank's name and its number."""
    for part in template(type(phrase), wording):
        if isinstance(part, Spellings):
            yield from part.written[min(number, len(part.written) - 1)]
            continue
        value = getattr(phrase, part.name)
        for place, each in enumerate(value if part.repeats else [] if value is None else [value]):
            if place:
                yield from part.separator
            yield from blank(part.name, each, number if part.number is None else part.number)
            if (own := each.number()) is not None:
                number = own
