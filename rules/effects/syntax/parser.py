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

from rules.effects.syntax.phrase import Blank, Part, Phrase, Spellings, Term, Token, template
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
_MORE_PASSES = 3


def _count(memo: Mapping[tuple[type[Phrase], int], Readings]) -> int:
    return sum(map(len, memo.values()))


def parts_of(entry: Entry, language: Language) -> tuple[Part, ...]:
    """Return the wording of an entry as its fixed words and blanks."""
    if isinstance(entry, Term):
        return template(type(entry), entry.wording(language))
    return template(entry, (entry.ja or entry.en) if language == "ja" else entry.en)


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
        self._earlier: dict[tuple[type[Phrase], int], Readings] = {}
        self._by_entry: dict[tuple[type[Phrase], int], Readings] = {}
        self.stuck = 0
        self.expected: dict[str, None] = {}

    def read(self, kind: type[Phrase]) -> Phrase | None:
        """Return the whole text as a phrase of this kind, or None if it is not one.

        A Japanese phrase can begin with one of its own kind, of which a pass has only part of the readings.
        So a text that fails is read again with those of the pass before, for as long as that finds more.
        """
        readings = self._kind(kind, 0)
        for _ in range(_MORE_PASSES if self._language == "ja" else 0):
            if len(self.text) in readings or _count(self._memo) == _count(self._earlier):
                break
            self._earlier, self._memo, self._by_entry = self._memo, {}, {}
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

    def _run(self, words: tuple[str, ...], at: int) -> Sequence[int]:
        """Return where a run of fixed words ends, if it starts here."""
        for word in words:
            at = self._skip(at)
            wanted = _folded(word)
            if not self._folded.startswith(wanted, at) or self._splits_a_word(at + len(wanted)):
                self._miss(at, word)
                return ()
            at += len(wanted)
        return (at,)

    def _token(self, kind: type[Token], at: int) -> Readings:
        at = self._skip(at)
        match = kind.pattern.match(self.text, at)
        if match and not self._splits_a_word(match.end()):
            return {match.end(): kind.read(match[0], self._english)}
        self._miss(at, kind.hint)
        return {}

    def _kind(self, kind: type[Phrase], at: int) -> Readings:
        if (kind, at) in self._memo:
            return self._memo[kind, at]
        found = self._token(kind, at) if issubclass(kind, Token) else {**self._earlier.get((kind, at), {})}
        self._memo[kind, at] = found
        for entry in () if issubclass(kind, Token) else self._entries(kind):
            self._add_readings(entry, kind, at, found)
        return found

    def _add_readings(self, entry: Entry, kind: type[Phrase], at: int, found: Readings) -> None:
        """A verb is of several kinds, and is read only once for all of them."""
        if isinstance(entry, Term):
            readings = dict.fromkeys(self._parts(parts_of(entry, self._language), at), entry)
        elif (entry, at) in self._by_entry:
            readings = self._by_entry[entry, at]
        else:
            filled = self._parts(parts_of(entry, self._language), at)
            readings = self._by_entry[entry, at] = {
                end: entry(**each).settled() for end, each in filled.items()
            }
        for end, phrase in readings.items():
            if phrase is not None:
                found.setdefault(end, phrase)

    def _parts(self, parts: tuple[Part, ...], at: int) -> Readings:
        """Return what fills the blanks of a wording that starts here."""
        states: Readings = {at: {}}
        for part in parts:
            following: Readings = {}
            for start, fields in states.items():
                if isinstance(part, Spellings):
                    for words in part.accepted:
                        for end in self._run(words, start):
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
                for start in self._run(blank.separator, end):
                    runs += [(stop, (*phrases, more)) for stop, more in self._kind(blank.kind, start).items()]
        return found
