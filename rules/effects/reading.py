"""Reading a line however it is put, and saying what is wrong with one that cannot be read."""

import re
from collections.abc import Callable, Mapping, Sequence

from rules.effects.phrases.lines import Line
from rules.effects.problems import about, refused
from rules.effects.prose import corrections
from rules.effects.prose.reader import Prose, ProseParser
from rules.effects.prose.resolving import Reading
from rules.effects.syntax.parser import Entries, Parser
from rules.effects.syntax.phrase import Phrase
from rules.kernel.errors import Refusal, did_you_mean, nearest
from rules.kernel.words import Language, Text

_QUOTED = re.compile(r'["“「][^"”」]*["”」]')
_JAPANESE = re.compile("[ぁ-ヿ㐀-鿿]")
_CLAUSE_END = re.compile("[;.。]")


def _varied(words: Sequence[str]) -> list[str]:
    """Return one form of each word, so that a short list is not all "block", "blocked" and "unblocked"."""
    stems: dict[str, str] = {}
    for word in words:
        stems.setdefault(re.sub("^(?:non-?|un(?=.*ed$))|(?<=...)(?:ing|e[ds]?|s)$", "", word), word)
    return list(stems.values())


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
        self._entries, self._prose, self._kind = entries, prose, kind
        self._english, self._show = english, show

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
        language, (parser, reading) = language_of(text), self._guess(text)
        if reading:
            return refused(reading.doubt or "unclear_wording", hint=self._hint(reading.phrases, language))
        plain = Parser(text, language, self._entries, self._english)
        plain.read(self._kind)
        expected = list((plain if plain.stuck == parser.stuck else parser).expected)
        shown = expected if parser.stuck == 0 and len(expected) < 40 else _varied(expected)[:12]
        if parser.stuck == len(parser.text):
            return Refusal.because("line_unfinished", line=parser.text, expected=shown)
        word, close = corrections.typo_at(parser, self._prose)
        if close:
            rest = parser.text[parser.stuck + len(word) :]
            again, reading = self._attempt(parser.text[: parser.stuck] + close[0] + rest)
            if reading and reading.phrases:
                return Refusal.because("unknown_word", word=word, hint=self._hint(reading.phrases, language))
            if len(again.text) - again.stuck < len(rest.strip()) or not rest:  # else "halve" is no "have"
                return Refusal.because("unknown_word", word=word, hint=nearest(word, close, 0))
        if corrections.is_unknown(word, parser, self._prose):
            return refused("cannot_do" if self._kind is Line else "cannot_do_in_rule", word=word)
        if re.match("[こそ][ぁ-ゖ]", parser.text[parser.stuck - 1 : parser.stuck + 1]):  # taken for この
            word = parser.text[parser.stuck - 1] + word
        before = _CLAUSE_END.split(parser.text[: parser.stuck].rstrip(" ;.。"))[-1].strip()
        if before and self._kind is not Line:  # a rule is long, and may have the word several times
            return about(word, "unexpected_after", before=before, expected=shown or ["."])
        return Refusal.because("unexpected_word", word=word, expected=shown or ["."])

    def _hint(self, phrases: Sequence[Phrase], language: Language) -> Text:
        return did_you_mean([self._show(each, language).rstrip(".。") for each in phrases[:1]])

    def near(self, text: str) -> list[tuple[Phrase, str]]:
        """Return what the writer of a refused text may have meant, each with any words that it leaves out."""
        parser, reading = self._guess(text)
        if reading:
            return [(phrase, "") for phrase in reading.phrases]
        return corrections.corrections_of(parser, self._attempt, self._prose)

    def _parser(self, text: str, guesses: bool = False) -> ProseParser:
        return self._prose.parser(text, language_of(text), self._english, guesses)

    def _attempt(self, text: str) -> tuple[ProseParser, Reading | None]:
        """Read a corrected text, which may now be canonical."""
        parser, reading = self._guess(text)
        if reading is None and parser.stuck == len(parser.text) and (phrase := self.canonical(text)):
            return parser, Reading((phrase,))
        return parser, reading

    def _guess(self, text: str) -> tuple[ProseParser, Reading | None]:
        """Read a text with guesses too. The parser says how far it got."""
        parser = self._parser(text, guesses=True)
        reading = self._prose.read(parser, self._kind, reports=True)
        unguessed = reading and self._prose.read(self._parser(text), self._kind)
        return parser, unguessed if unguessed and unguessed.phrases else reading
