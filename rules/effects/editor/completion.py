"""The words that could come next in a line that is being typed."""

import re
import unicodedata

from rules.effects.phrases.lines import Line
from rules.effects.syntax.parser import Entries, Parser, folded
from rules.kernel.words import Language

_LAST_WORD = re.compile(r"[A-Za-z][A-Za-z'’-]*\Z")


class _CompletionParser(Parser):
    """`open` holds each word that the text stops within or just before, with where it starts."""

    def __init__(self, text: str, language: Language, entries: Entries) -> None:
        super().__init__(text, language, entries, {})
        self.text, self._folded = text, folded(text)  # a closing full stop is no end here
        self.open: dict[tuple[int, str], None] = {}
        self.read(Line)

    def _miss(self, at: int, wanted: str | None) -> None:
        if wanted is not None and folded(wanted).startswith(self._folded[at:]):
            self.open[at, wanted] = None


def completions(text: str, language: Language, entries: Entries) -> tuple[int, list[str]]:
    """Return where the word being typed starts, and the words that could stand there."""
    normal = unicodedata.normalize("NFKC", text)
    start, words = (_japanese if language == "ja" else _english)(normal, entries)
    ends = range(len(text), -1, -1)
    offset = next((end for end in ends if len(unicodedata.normalize("NFKC", text[:end])) <= start), 0)
    return offset, list(dict.fromkeys(words))


def _english(text: str, entries: Entries) -> tuple[int, list[str]]:
    last = _LAST_WORD.search(text)
    start = last.start() if last else len(text)
    words = [word for at, word in _CompletionParser(text[:start], "en", entries).open if at == start]
    if text[start - 1 : start].isalnum():  # a word would run into the number before it
        words = [word for word in words if not word[0].isalnum()]
    return start, [word for word in words if folded(word).startswith(folded(text[start:]))]


def _japanese(text: str, entries: Entries) -> tuple[int, list[str]]:
    """With no spaces, the last word may start in several places. All are given from the earliest."""
    found = _CompletionParser(text, "ja", entries).open
    start = min((at for at, _ in found), default=len(text))
    return start, [text[start:at] + word for at, word in sorted(found, key=lambda each: each[0])]
