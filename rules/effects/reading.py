"""Reading a line however it is put, and saying what is wrong with one that cannot be read."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from rules.effects.problems import refused
from rules.effects.prose.reader import Prose, ProseParser
from rules.effects.syntax.parser import Entries, Parser
from rules.effects.syntax.phrase import Phrase
from rules.kernel.errors import Refusal, close_words, did_you_mean, nearest
from rules.kernel.words import Language, Text

_QUOTED = re.compile(r'["“「][^"”」]*["”」]')
_JAPANESE = re.compile("[ぁ-ヿ㐀-鿿]")
_WORD = re.compile(r"[A-Za-z0-9'-]+|[一-鿿々]+|[ァ-ヿ]+|[^\s、。:,;]{1,8}|.", re.DOTALL)
_TERM = re.compile(r"[A-Za-z][A-Za-z'-]*|[一-鿿々]+|[ァ-ヿ]+")
_MAX_SLIPS = 3


def language_of(text: str) -> Language:
    """Return the language that a line is in. Quoted names may be in either."""
    return "ja" if _JAPANESE.search(_QUOTED.sub("", text) or text) else "en"


class LineReader:
    """Reads one line as a phrase of some `kind`: by the canonical wordings if it can, and else as prose.

    `english` gives the English name of each card that the line quotes. `show` words a suggestion.
    """

    def __init__(
        self,
        entries: Entries,
        prose: Prose,
        kind: type[Phrase],
        english: Mapping[str, str],
        show: Callable[[Phrase, Language], str],
    ) -> None:
        self._entries, self._prose, self._kind, self._english, self._show = (
            entries,
            prose,
            kind,
            english,
            show,
        )

    def canonical(self, text: str) -> Phrase | None:
        """Return the phrase whose canonical wording is this text, or None."""
        languages: tuple[Language, ...] = ("en",) if _QUOTED.sub("", text).isascii() else ("ja", "en")
        parsers = (Parser(text, language, self._entries, self._english) for language in languages)
        return next(filter(None, (parser.read(self._kind) for parser in parsers)), None)

    def certain(self, text: str) -> Phrase | None:
        """Return what the text means, or None if it means nothing or there is a doubt.

        Raises `Refusal` if its phrases lie too deep within each other.
        """
        try:
            if (phrase := self.canonical(text)) is not None:
                return phrase
            reading = self._prose.read(self._parser(text), self._kind)
        except RecursionError:
            raise refused("line_tangled") from None
        return reading.phrases[0] if reading and not reading.doubt else None

    def refusal(self, text: str) -> Refusal:
        """Return what is wrong with a text that has no `certain` meaning."""
        language, parser = language_of(text), self._parser(text, guesses=True)
        if reading := self._prose.read(parser, self._kind, reports=True):
            hint = self._hint(reading.phrases, language)
            return refused(reading.doubt or "unclear_wording", hint=hint)
        plain = Parser(text, language, self._entries, self._english)
        plain.read(self._kind)
        expected = list((plain if plain.stuck == parser.stuck else parser).expected)
        shown = expected if parser.stuck == 0 and len(expected) < 40 else expected[:12]
        if parser.stuck == len(parser.text):
            return Refusal.because("line_unfinished", line=parser.text, expected=shown)
        word, close = self._slip(parser)
        if close:
            mended = self._meanings(self._mended(parser, word, close[0]), guesses=False)
            hint = self._hint(mended, language) if mended else nearest(word, close, 0)
            return Refusal.because("unknown_word", word=word, hint=hint)
        if self._is_unknown(word, language):
            return refused("cannot_do", word=word)
        return Refusal.because("unexpected_word", word=word, expected=shown or ["."])

    def _hint(self, phrases: Sequence[Phrase], language: Language) -> Text:
        return did_you_mean([self._show(each, language).rstrip(".。") for each in phrases[:1]])

    def near(self, text: str) -> Iterator[tuple[Phrase, str]]:
        """Give what the writer of a refused text may have meant, each with any word that it leaves out."""
        for _ in range(_MAX_SLIPS + 1):
            parser = self._parser(text, guesses=True)
            if reading := self._prose.read(parser, self._kind, reports=True):
                yield from ((phrase, "") for phrase in reading.phrases)
                return
            word, close = self._slip(parser)
            if not close:
                break
            texts = [self._mended(parser, word, each) for each in close]
            if found := [phrase for each in texts for phrase in self._meanings(each)]:
                yield from ((phrase, "") for phrase in found)
                return
            text = texts[0]
        if self._is_unknown(word, parser.language):
            yield from ((phrase, word) for phrase in self._meanings(self._mended(parser, word, "")))

    def _parser(self, text: str, guesses: bool = False) -> ProseParser:
        return self._prose.parser(text, language_of(text), self._english, guesses)

    def _meanings(self, text: str, guesses: bool = True) -> tuple[Phrase, ...]:
        if (phrase := self.canonical(text)) is not None:
            return (phrase,)
        reading = self._prose.read(self._parser(text, guesses), self._kind)
        return reading.phrases if reading else ()

    @staticmethod
    def _mended(parser: Parser, word: str, other: str) -> str:
        return parser.text[: parser.stuck] + other + parser.text[parser.stuck + len(word) :]

    def _is_unknown(self, word: str, language: Language) -> bool:
        """Whether it is a word that no wording of the game has."""
        return bool(_TERM.fullmatch(word)) and not self._prose.knows(word, language)

    def _slip(self, parser: ProseParser) -> tuple[str, list[str]]:
        """Return the word at which a parser stuck, and the words that it may be a slip for."""
        rest, expected = parser.text[parser.stuck :], list(parser.expected)
        word = found[0] if (found := _WORD.match(rest)) else rest
        if parser.language == "ja":  # with no spaces, only what should stand there tells where it ends
            for meant in sorted((each for each in expected if len(each) > 2), key=len, reverse=True):
                for typed in (rest[: len(meant) + more] for more in (0, -1, 1)):
                    is_known = all(self._prose.knows(each, "ja") for each in _TERM.findall(typed))
                    is_clipped = _TERM.fullmatch(meant) and typed == word == meant[:-1]
                    if _distance(typed, meant) == 1 and typed[0] == meant[0] and (is_clipped or not is_known):
                        return typed, [meant]
            return word, []
        if not self._is_unknown(word, "en"):
            return word, []
        for known in (expected, sorted(self._prose.words("en"))):
            close = [each for each in close_words(word, known, 0.6) if _is_slip(word.lower(), each.lower())]
            if close:
                return word, close
        return word, []


def _distance(one: str, other: str) -> int:
    from rapidfuzz.distance import OSA  # 3 MB, which play does not need

    return OSA.distance(one, other)


def _is_slip(typed: str, meant: str) -> bool:
    return _distance(typed, meant) <= (1 if len(typed) < 8 else 2)
