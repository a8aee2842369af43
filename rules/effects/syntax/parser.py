"""Reads a line by the same wordings that write it.

Japanese has no spaces to split on, so this works on characters, keeps every reading of a kind of
phrase from each position, and remembers them. Where two readings cover the same text, the phrase
listed first in the vocabulary wins. A wording may not begin with a blank of its own kind.
"""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from rules.effects.syntax.phrase import Blank, Phrase, Spellings, Term, Token, template
from rules.kernel.words import Language

Entry = type[Phrase] | Term
Entries = Callable[[type[Phrase]], Sequence[Entry]]
Readings = dict[int, Any]  # by where each reading ends

_FOLD = str.maketrans("、。’“”−ABCDEFGHIJKLMNOPQRSTUVWXYZ", ',.\'""-abcdefghijklmnopqrstuvwxyz')
_LETTER = re.compile(r"[a-z0-9]")


def folded(text: str) -> str:
    """Return text as it is compared: one width, lower case, and ASCII punctuation."""
    return unicodedata.normalize("NFKC", text).translate(_FOLD)


_folded = cache(folded)  # for the vocabulary's own words, which are few


class Parser:
    """Reads one line in one language.

    After a failed `read`, `stuck` is how far it got and `expected` what could have come there.
    """

    def __init__(
        self,
        text: str,
        language: Language,
        entries: Entries,
        english: Mapping[str, str],
    ) -> None:
        self.text = unicodedata.normalize("NFKC", text).strip().rstrip(".。").rstrip()
        self._folded = self.text.translate(_FOLD)
        self._language: Language = language
        self._entries, self._english = entries, english
        self._memo: dict[tuple[type[Phrase], int], Readings] = {}
        self.stuck = 0
        self.expected: dict[str, None] = {}

    def read(self, kind: type[Phrase]) -> Phrase | None:
        """Return the whole text as a phrase of this kind, or None if it is not one."""
        readings = self._kind(kind, 0)
        for end in readings:
            self._miss(self._skip(end), None)
        return readings.get(len(self.text))

    def _miss(self, at: int, wanted: str | None) -> None:
        if at > self.stuck:
            self.stuck, self.expected = at, {}
        if at == self.stuck and wanted is not None:
            self.expected[wanted] = None

    def _skip(self, at: int) -> int:
        while self._folded[at : at + 1].isspace():
            at += 1
        return at

    def _splits_a_word(self, end: int) -> bool:
        text = self._folded
        return self._language == "en" and bool(_LETTER.match(text, end) and _LETTER.match(text, end - 1))

    def _run(self, words: tuple[str, ...], at: int) -> int | None:
        for word in words:
            at = self._skip(at)
            wanted = _folded(word)
            if not self._folded.startswith(wanted, at) or self._splits_a_word(at + len(wanted)):
                self._miss(at, word)
                return None
            at += len(wanted)
        return at

    def _kind(self, kind: type[Phrase], at: int) -> Readings:
        if (kind, at) in self._memo:
            return self._memo[kind, at]
        found = self._memo[kind, at] = {}
        if issubclass(kind, Token):
            at = self._skip(at)
            match = kind.pattern.match(self.text, at)
            if match and not self._splits_a_word(match.end()):
                found[match.end()] = kind.read(match[0], self._english)
            else:
                self._miss(at, kind.hint)
            return found
        for entry in self._entries(kind):
            for end, fields in self._wording(entry, at).items():
                if end not in found:
                    phrase = entry if isinstance(entry, Term) else entry(**fields).settled()
                    if phrase is not None:
                        found[end] = phrase
        return found

    def _wording(self, entry: Entry, at: int) -> Readings:
        if isinstance(entry, Term):
            parts = template(type(entry), entry.wording(self._language))
        else:
            parts = template(entry, (entry.ja or entry.en) if self._language == "ja" else entry.en)
        states: Readings = {at: {}}
        for part in parts:
            following: Readings = {}
            for start, fields in states.items():
                if isinstance(part, Spellings):
                    for words in part.accepted:
                        if (end := self._run(words, start)) is not None:
                            following.setdefault(end, fields)
                else:
                    for end, value in self._blank(part, start).items():
                        following.setdefault(end, {**fields, part.name: value})
            if not following:
                return following
            states = following
        return states

    def _blank(self, blank: Blank, at: int) -> Readings:
        if not blank.repeats:
            readings = self._kind(blank.kind, at)
            return {at: None, **readings} if blank.optional else readings
        found: Readings = {at: ()} if blank.optional else {}
        runs: list[tuple[int, tuple[Phrase, ...]]] = [
            (end, (phrase,)) for end, phrase in self._kind(blank.kind, at).items()
        ]
        for end, phrases in runs:  # grows as it goes, shortest runs first
            if end not in found:
                found[end] = phrases
                if (start := self._run(blank.separator, end)) is not None:
                    runs += [(stop, (*phrases, more)) for stop, more in self._kind(blank.kind, start).items()]
        return found
