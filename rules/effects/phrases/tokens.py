"""Numbers and names."""

import re
from collections.abc import Collection, Mapping
from typing import ClassVar

from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import COUNTED, ONE, Token
from rules.kernel.cards.faces import plain
from rules.kernel.words import Language


class Amount(Token, frozen=True):
    """A number, or with None the X that the end of the line defines."""

    value: int | None
    pattern: ClassVar[re.Pattern[str]] = re.compile(r"[0-9]{1,4}(?![0-9])|[XxN]")
    hint = "2"

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Amount":
        return Parameter(None) if text == "N" else cls(int(text) if text.isdigit() else None)

    def write(self, language: Language, japanese: Mapping[str, str]) -> str:
        return "X" if self.value is None else str(self.value)

    def number(self) -> int:
        return ONE if self.value == 1 else COUNTED

    def of(self, ctx: Context) -> int:
        return ctx.ability.x(ctx) if self.value is None else self.value


class Parameter(Amount, frozen=True):
    """The N of a keyword's definition."""

    def write(self, language: Language, japanese: Mapping[str, str]) -> str:
        return "N"

    def of(self, ctx: Context) -> int:
        return ctx.ability.n(ctx)


class Signed(Token, frozen=True):
    """A number with a plus or a minus before it."""

    sign: int
    amount: Amount
    pattern: ClassVar[re.Pattern[str]] = re.compile(r"[-+−] ?(?:[0-9]{1,4}(?![0-9])|[XxN])")
    hint = "+1"

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Signed":
        return cls(1 if text[0] == "+" else -1, Amount.read(text[1:].strip(), english))

    def write(self, language: Language, japanese: Mapping[str, str]) -> str:
        return ("+" if self.sign > 0 else "−") + self.amount.write(language, japanese)

    def of(self, ctx: Context) -> int:
        return self.sign * self.amount.of(ctx)


class Name(Token, frozen=True):
    """Text in quotes. A card's name is kept in English, and written in the reader's language."""

    text: str
    pattern: ClassVar[re.Pattern[str]] = re.compile(r'["“][^"“”「」]+["”]|「[^"“”「」]+」')
    hint = '"Name"'

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Name":
        name = text.strip('"“”「」')
        return cls(english.get(plain(name), name))

    def write(self, language: Language, japanese: Mapping[str, str]) -> str:
        return f"「{japanese.get(self.text, self.text)}」" if language == "ja" else f"“{self.text}”"

    def depends_on(self, names: Collection[str]) -> bool:
        return plain(self.text) in names
