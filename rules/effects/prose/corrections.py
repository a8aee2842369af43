"""Finding the smallest changes to a refused line after which it reads.

The search goes from wherever the parser stuck. It leaves out a few words there, puts in a small one, or
changes one for a word that could stand there, and goes on from the change that got furthest.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from rules.effects.prose.cells import LABEL
from rules.effects.prose.reader import Prose, ProseParser
from rules.effects.prose.resolving import Reading
from rules.effects.syntax.phrase import Phrase
from rules.kernel.errors import close_words

Attempt = Callable[[str], tuple[ProseParser, Reading | None]]

TERM = re.compile(r"[A-Za-z][A-Za-z'’-]*|[一-鿿々]+|[ァ-ヺー]+")
_WORD = re.compile(r"[A-Za-z0-9'’-]+|[一-鿿々]+|[ァ-ヺー]+|[ぁ-ゖ]+|\S")
_VERB = re.compile(r"([一-鿿]+)([ぁ-ゖ])")
_ESSENTIAL = re.compile(
    r"(?i)[0-9.。\"“”「」]|n['’]t|\b(?:no|not|cannot|if|unless|when|whenever)\b|ない|なら"
)
_SMALL_WORDS = (
    "a", "the", "your", "to", "of", "in", "is", "card",
    "に", "は", "する", "から", "1枚", "カード",
)  # fmt: skip
_SMALL = re.compile(r"(?i)an?|the|to|of|in|on|at|is|are|its?|that|[ぁ-ゖ]+|\W")
_CHARACTERS_READ = 6_000  # in all the attempts at one line
_MAX_COST = 4
_MAX_WORDS_DROPPED = 6  # in one place
_MAX_WORDS_BACK = 3
_FEW_CHOICES = 3


class _Edit(NamedTuple):
    """Puts `words` in place of a span. `cost` is a guess at how much meaning is lost."""

    start: int
    end: int
    words: str
    cost: float


class _Draft(NamedTuple):
    parser: ProseParser
    cost: float
    dropped: tuple[str, ...]

    @property
    def unread(self) -> int:
        return len(_WORD.findall(self.parser.text, self.parser.stuck))


def corrections_of(stuck: ProseParser, attempt: Attempt, prose: Prose) -> list[tuple[Phrase, str]]:
    """Return what a line could be with the least change, the nearest first, and the words that each lacks."""
    attempts = _CHARACTERS_READ // max(len(stuck.text), 60)
    most = min(_MAX_COST, 1 + len(_WORD.findall(stuck.text)) / 2)
    drafts, seen = [_Draft(stuck, 0, ())], set[str]()
    found: list[tuple[_Draft, Reading]] = []
    while drafts and not found:
        draft = min(drafts, key=lambda each: each.unread + 2 * each.cost)
        drafts.remove(draft)
        line = draft.parser.text
        for edit in sorted(_edits(draft.parser, prose), key=lambda each: each.cost):
            text, cost = _applied(edit, line), draft.cost + edit.cost
            if cost > most or len(seen) >= attempts or (found and cost > found[0][0].cost + 0.3):
                break
            if text in seen:
                continue
            seen.add(text)
            parser, reading = attempt(text)
            lost = line[edit.start : edit.end].strip() if edit.cost else ""
            result = _Draft(parser, cost, (*draft.dropped, lost))
            if reading and reading.phrases:
                found.append((result, reading))
            elif len(parser.text) - parser.stuck < len(line[max(edit.end, draft.parser.stuck) :].strip()):
                drafts.append(result)
    return [(each, " … ".join(filter(None, d.dropped))) for d, reading in found for each in reading.phrases]


def _applied(edit: _Edit, line: str) -> str:
    parts = (line[: edit.start].strip(), edit.words, line[edit.end :].strip())
    return (" " if re.search("[a-z]{2} ", line) else "").join(filter(None, parts))


def _edits(parser: ProseParser, prose: Prose) -> Iterator[_Edit]:
    text, at = parser.text, parser.stuck
    word, meant = typo_at(parser, prose)
    yield from (_Edit(at, at + len(word), each, 0) for each in meant)
    if label := LABEL.match(text):
        yield _Edit(0, label.end(), "", 0.4)
    yield from (_Edit(at, at, each, 0.6) for each in _SMALL_WORDS if each in parser.expected)
    if is_unknown(word, parser, prose):
        others = [each for each in parser.expected if TERM.match(each)]
        if len(others) > _FEW_CHOICES:
            others = [each for each in others if not word.isascii() and word[:2] in each][:_FEW_CHOICES]
        yield from (_Edit(at, at + len(word), each, 1.1) for each in others)
    before, after = list(_WORD.finditer(text, 0, at)), list(_WORD.finditer(text, at))
    ends = [at, *(each.end() for each in after[:_MAX_WORDS_DROPPED])]
    if parser.language == "ja":  # a compound, such as タイムゾーン, may end in a word of the language
        ends += [at + n for n in range(1, len(word) - 1) if prose.knows(word[n:], "ja")]
    for start in [at, *(each.start() for each in reversed(before[-_MAX_WORDS_BACK:]))]:
        for end in ends:
            words = _WORD.findall(text, start, end)
            if 0 < len(words) <= _MAX_WORDS_DROPPED and not _ESSENTIAL.search(text, start, end):
                yield _Edit(start, end, "", sum(_weight(each, parser, prose) for each in words))


def _weight(word: str, parser: ProseParser, prose: Prose) -> float:
    """Return the cost of leaving a word out. One that the game knows is likeliest to matter."""
    if _SMALL.fullmatch(word):
        return 0.5
    return 1.5 if prose.knows(word, parser.language) else 0.9


def is_unknown(word: str, parser: ProseParser, prose: Prose) -> bool:
    """Return whether it is a word that no wording of the game has."""
    return bool(TERM.fullmatch(word)) and not prose.knows(word, parser.language)


def typo_at(parser: ProseParser, prose: Prose) -> tuple[str, list[str]]:
    """Return the word at which a parser stuck, and the words that it may be a typo of."""
    rest, expected = parser.text[parser.stuck :], list(parser.expected)
    word = found[0] if (found := _WORD.match(rest)) else rest
    if parser.language == "ja":  # with no spaces, only what should stand there tells where it ends
        for meant in sorted((each for each in expected if len(each) > 2), key=len, reverse=True):
            for typed in (rest[: len(meant) + more] for more in (0, -1, 1)):
                is_known = all(prose.knows(each, "ja") for each in TERM.findall(typed))
                is_clipped = TERM.fullmatch(meant) and typed == word == meant[:-1]
                if _distance(typed, meant) == 1 and typed[0] == meant[0] and (is_clipped or not is_known):
                    return typed, [meant]
        if (verb := _VERB.match(rest)) and not prose.knows(verb[0], "ja"):  # 捨る lacks a kana of 捨てる
            whole = re.compile(f"{verb[1]}[ぁ-ゖ]{verb[2]}")
            if spellings := {each for known in prose.words("ja") for each in whole.findall(known)}:
                return verb[0], sorted(spellings)
    elif is_unknown(word, parser, prose):
        for known in (expected, sorted(prose.words("en"))):
            if close := [each for each in close_words(word, known, 0.6) if _is_typo(word, each)]:
                return word, close
    return word, []


def _distance(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA  # 3 MB, which play does not need

    return OSA.distance(one, other)


def _is_typo(typed: str, meant: str) -> bool:
    return _distance(typed.lower(), meant.lower()) <= (1 if len(typed) < 8 else 2)
