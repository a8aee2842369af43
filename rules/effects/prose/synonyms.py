"""A parser that takes other words for those of a wording.

A synonym does not change the text. It adds another way through it, so a wrong one leads nowhere, and
synonyms that stand side by side need no rule for their combination.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from rules.effects.syntax.parser import Entries, Parser, Readings, folded
from rules.effects.syntax.phrase import Part, Phrase, Spellings, Token
from rules.kernel.words import Language

_BETWEEN_WORDS = r"(?:(?<![a-z0-9])|(?![a-z0-9]))"
# What a wording has and a line may lack.
_OPTIONAL = {"en": frozenset(",:"), "ja": frozenset(",:のをが個点")}
_ALIKE = {",": ",:", ":": ":,"}
# Words that have another wherever a pattern says them, but in a look-behind or a class.
_SAME = {"攻撃": "(?:攻撃|アタック)", "自分": "(?:自分|あなた)", "opposing": "(?:opposing|enemy)"}
_LITERAL = re.compile(r"\(\?<[=!][^)]*\)|\[[^]]*\]|" + "|".join(_SAME))
_folded = cache(folded)
# The endings of verbs: the dictionary form, the form that leads on to another verb, and the form before も.
VERB_ENDINGS = (
    ("する", "し", "して"),
    ("す", "し", "して"),
    ("く", "き", "いて"),
    ("う", "い", "って"),
    ("ぶ", "び", "んで"),
    ("(?<=[えけせてねべめれ見得])る", "", "て"),
    ("る", "り", "って"),
)


def conjugated(words: str, patterns: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Give the synonyms of a Japanese verb in the forms for "and then", "may" and "whenever"."""
    leading, permitting = [], []
    for pattern in patterns if re.search("[一-鿿ァ-ヺ].*[るすくうぶ]$", words) else ():
        for ending, plain, te in VERB_ENDINGS:
            if found := re.search(ending + "$", pattern):
                stem = pattern[: found.start()]
                leading.append(f"{stem}(?:{te}(?:から)?、?|{plain}、)")
                permitting.append(f"{stem}(?:{te}も?(?:よい|良い|いい)|できる|られる)")
                break
    if words.endswith("た"):
        stems = (re.fullmatch("(.*)(した|された)", each) for each in patterns)
        whenever = [each[1] + {"した": "する", "された": "される"}[each[2]] for each in stems if each]
        if whenever:
            yield words + "とき", [f"{each}(?:たびに?|度に?|時|とき)" for each in whenever]
    if leading:
        yield from ((words + "、", leading), (words + "ことができる", permitting))


def first_characters(part: Part | None, language: Language) -> frozenset[str] | None:
    """Return the characters with which a line could begin to match a part, or None if any could."""
    if not isinstance(part, Spellings) or not all(part.accepted):
        return None
    firsts = frozenset(_folded(words[0])[0] for words in part.accepted)
    return None if firsts & _OPTIONAL[language] else firsts


def essentials(text: str, language: Language) -> frozenset[str]:
    """Return the English words, or the Japanese characters, that a line must have to match a folded text."""
    if language == "en":
        return frozenset(re.findall("[a-z]+", text))
    return frozenset(text) - _OPTIONAL[language] - {" "}


class Synonym(NamedTuple):
    """Whatever `pattern` matches in folded text may be read as `words`, which may refer to its groups."""

    pattern: re.Pattern[str]
    words: str

    @classmethod
    def of(cls, words: str, patterns: Sequence[str]) -> Iterator["Synonym"]:
        """Give one synonym for all the patterns, or one for each if the words refer to their groups."""
        for pattern in patterns if "\\" in words else ["|".join(patterns)]:
            either = _LITERAL.sub(lambda found: _SAME.get(found[0], found[0]), pattern)
            either = either.translate({ord("、"): ",", ord("。"): r"\."})
            yield cls(re.compile(f"{_BETWEEN_WORDS}(?:{either}){_BETWEEN_WORDS}"), folded(words))


class SynonymParser(Parser):
    """Reads one line, with synonyms and with or without its commas, colons and particles.

    The words of each synonym that matches are kept after the end of the line. A position may lie among
    them, and leads back into the line where they end.
    """

    def __init__(
        self,
        text: str,
        language: Language,
        entries: Entries,
        english: Mapping[str, str],
        synonyms: Iterable[Synonym],
    ) -> None:
        super().__init__(text, language, entries, english)
        self.language = language
        self._detours: dict[int, list[int]] = {}
        self._returns: dict[int, int] = {}
        line, added = self._folded, "\0"
        for pattern, words in synonyms:
            match = pattern.search(line)
            while match:
                start, said = len(line) + len(added), match.expand(words) if "\\" in words else words
                self._detours.setdefault(match.start(), []).append(start if said else match.end())
                self._returns[start + len(said)] = match.end()
                added += said + "\0"
                match = pattern.search(line, match.start() + 1)  # matches may overlap
        self._cased, self._folded = self.text + added, line + added
        self._next: dict[int, dict[str, list[int]]] = {}
        self._words: dict[tuple[str, int], Sequence[int]] = {}

    def read(self, kind: type[Phrase]) -> Phrase | None:
        readings = self._kind(kind, 0)
        for end in readings:
            self._miss(self._skip(end), None)
        whole = (
            phrase for end, phrase in readings.items() if len(self.text) in self._ahead(end).get("\0", ())
        )
        return readings.get(len(self.text)) or next(whole, None)

    def place(self, at: int) -> int:
        """Return the position in the line itself that some position has come to."""
        return at if at <= len(self.text) else self._returns[self._folded.index("\0", at)]

    def typed(self, start: int, end: int) -> str:
        """Return what was typed between two positions, folded."""
        return self._folded[self.place(start) : self.place(end)].strip()

    def _miss(self, at: int, wanted: str | None) -> None:
        if self.stuck <= at <= len(self.text):
            super()._miss(at, None if wanted and wanted[0] == "§" else wanted)

    def _ahead(self, at: int) -> dict[str, list[int]]:
        """Return the positions at which the text could go on from here, by the character at each."""
        if (ahead := self._next.get(at)) is None:
            ahead = self._next[at] = {}
            reached = [at]
            for place in reached:  # grows as it goes
                following = self._detours.get(place, [])
                if self._folded[place].isspace():
                    following = [self._returns.get(place + 1, place + 1), *following]
                else:
                    ahead.setdefault(self._folded[place], []).append(place)
                reached += [each for each in following if each not in reached]
        return ahead

    def _run(self, words: tuple[str, ...], at: int) -> Sequence[int]:
        ends: Sequence[int] = (at,)
        for word in words:
            if len(ends) == 1:
                ends = self._word(word, ends[0])
            else:
                ends = list(dict.fromkeys(end for start in ends for end in self._word(word, start)))
            if not ends:
                break
        return ends

    def _word(self, word: str, at: int) -> Sequence[int]:
        if (ends := self._words.get((word, at))) is None:
            wanted = _folded(word)
            ends, is_english = [at], self._language == "en"
            for piece in [wanted] if is_english else wanted:
                ends = [end for start in ends for end in self._piece(piece, start, is_english)]
                if not ends:
                    break
            if not ends or ends == [at]:
                self._miss(self._skip(at), word)
            ends = self._words[word, at] = ends if len(ends) < 2 else list(dict.fromkeys(ends))
        return ends

    def _piece(self, piece: str, at: int, is_english: bool) -> list[int]:
        """Return where an English word or a Japanese character ends."""
        ahead, ends = self._ahead(at), []
        for first in _ALIKE.get(piece, piece[0]):
            for start in ahead.get(first, ()):
                end = start + len(piece)
                if not is_english or (
                    self._folded.startswith(piece[1:], start + 1) and not self._splits_a_word(end)
                ):
                    ends.append(self._returns.get(end, end))
        return [*ends, at] if piece in _OPTIONAL[self._language] else ends

    def _token(self, kind: type[Token], at: int) -> Readings:
        found: Readings = {}
        for starts in self._ahead(at).values():
            for start in starts:
                match = kind.pattern.match(self._cased, start, self._cased.index("\0", start))
                if match and not self._splits_a_word(match.end()):
                    end = self._returns.get(match.end(), match.end())
                    found.setdefault(end, kind.read(match[0], self._english))
        if not found:
            self._miss(self._skip(at), kind.hint)
        return found
