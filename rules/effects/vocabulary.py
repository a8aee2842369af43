"""The effect language of one game: the common phrases, and its own."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache
from pathlib import Path

from rules.effects.definitions import knowing
from rules.effects.editor.completion import completions
from rules.effects.editor.reference import reference
from rules.effects.names import english_names
from rules.effects.phrases import (
    arithmetic,
    card_verbs,
    cards,
    conditions,
    deck_verbs,
    groups,
    lines,
    nouns,
    player_verbs,
    players,
    selectors,
    statics,
    steps,
    value_verbs,
)
from rules.effects.phrases.ability import ParsedAbility
from rules.effects.phrases.advanced import keywords
from rules.effects.phrases.lines import Line
from rules.effects.runtime.use import Ability
from rules.effects.syntax.parser import Entry, Parser
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.cards.faces import KeywordText, plain
from rules.kernel.errors import Refusal, nearest
from rules.kernel.words import LANGUAGES, Language, Wording, Words, read_words

MAX_LINE = 500
_LINES_KEPT = 20_000

# "Discard 2 cards" is from the hand, so the player's verbs are tried before those on any cards.
_MODULES = (
    *(nouns, players, groups, cards, conditions, arithmetic, statics),
    *(player_verbs, card_verbs, value_verbs, deck_verbs, steps, selectors, lines),
    *(keywords,),
)
_COMMON: tuple[Entry, ...] = tuple(entry for module in _MODULES for entry in module.WORDS)
_OPENINGS = {"en": ("always: ", "for all players: "), "ja": ("常時：", "すべてのプレイヤーに適用：")}
_QUOTED = re.compile(r'["“「][^"”」]*["”」]')
_BETWEEN_QUOTES = re.compile(r'["“「]([^"“”「」]+)(?=["”」])')


class Vocabulary:
    """A game's `own` terms and phrase classes come first, and so win where a line has two readings.

    An own term with the class and id of a common one replaces it, and so does an own subclass
    of a common phrase with the same name: that is how a game says "trash" for "destroy".
    `without` drops common entries that mean nothing in the game: classes, or terms by their id.
    """

    def __init__(self, *own: Entry, without: Iterable[type[Phrase] | str] = ()) -> None:
        dropped = set(without)
        self._own, self._without = own, dropped
        replacing = {_identity(entry): entry for entry in own}
        kept = [entry for entry in _COMMON if (entry.id if isinstance(entry, Term) else entry) not in dropped]
        common: list[Entry] = []
        for entry in kept:
            namesake = replacing.get(_identity(entry))
            if namesake is None:
                common.append(entry)
            elif not isinstance(entry, type) or (isinstance(namesake, type) and issubclass(namesake, entry)):
                common.append(replacing.pop(_identity(entry)))  # a rewording keeps its place in the order
        self.entries: tuple[Entry, ...] = (*replacing.values(), *common)
        self.of_kind = cache(self._of_kind)
        self._parse_once = lru_cache(maxsize=_LINES_KEPT)(self._parse)
        self._knowing = lru_cache(maxsize=16)(lambda defined: knowing(self._extended, defined))

    def with_keywords(self, defined: Iterable[KeywordText]) -> "Vocabulary":
        """Return the vocabulary that knows these keywords too. The same ones give the same vocabulary.

        Raises `Refusal`. A problem's `row` is its keyword's place among them, from 0.
        """
        defined = tuple(defined)
        return self._knowing(defined) if defined else self

    def definition_of(self, name: Wording) -> list[Wording]:
        """Return the text of each line of a keyword that it knows, given the name as it was defined."""
        term = next(
            e
            for e in self.entries
            if isinstance(e, keywords.Keyword | keywords.Verb) and e.definition.typed == name
        )
        parts = [term.effect] if isinstance(term, keywords.Verb) else term.definition.lines({})
        return [keywords.as_sentence(each, {}) for each in parts]

    def _extended(self, *more: Entry) -> "Vocabulary":
        other = copy(self)
        for name in [
            name for name in vars(other) if isinstance(getattr(type(self), name, 0), cached_property)
        ]:
            delattr(other, name)
        Vocabulary.__init__(other, *self._own, *more, without=self._without)
        return other

    def _of_kind(self, kind: type[Phrase]) -> tuple[Entry, ...]:
        return tuple(e for e in self.entries if issubclass(type(e) if isinstance(e, Term) else e, kind))

    @cached_property
    def words(self) -> Words:
        return read_words(Path(__file__).with_name("words.toml"))

    def parse(self, text: str, japanese: Mapping[str, str] | None = None) -> Line:
        """Read a line in either language. Raises `Refusal`, naming the word and the nearest valid one."""
        if len(text) > MAX_LINE:
            raise Refusal.because("line_too_long", limit=MAX_LINE)
        quoted = [plain(each) for each in _BETWEEN_QUOTES.findall(unicodedata.normalize("NFKC", text))]
        english = english_names(japanese) if quoted and japanese else {}
        return self._parse_once(text, tuple((name, english[name]) for name in quoted if name in english))

    def _parse(self, text: str, quoted_cards: tuple[tuple[str, str], ...]) -> Line:
        """Of a set, only the cards that a line quotes bear on its tree, so other sets share the result."""
        english, languages = dict(quoted_cards), _languages(text)
        parsers = [Parser(text, language, self.of_kind, english) for language in languages]
        for parser in parsers:
            if isinstance(line := parser.read(Line), Line):
                return line
        for opening in _OPENINGS[languages[0]]:
            if Parser(opening + text, languages[0], self.of_kind, english).read(Line):
                raise Refusal.because("no_opening", line=opening + text.strip())
        raise _refusal(max(parsers, key=lambda parser: parser.stuck))

    def with_names(self, line: Line, japanese: Mapping[str, str]) -> Line:
        """A made-up tree as `parse` would give it, in a game whose words depend on the names of the set."""
        return line

    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> Ability:
        return ParsedAbility(self.parse(line, japanese), column, japanese)

    def reference(self) -> list[tuple[Wording, list[Wording]]]:
        """Titled groups of whole lines: an example of every phrase and term that the game can use."""
        return [(title, list(examples)) for title, examples in self._reference]

    @cached_property
    def _reference(self) -> list[tuple[Wording, list[Wording]]]:
        return reference(self.entries, self.of_kind)

    def completions(self, text: str) -> tuple[int, list[str]]:
        """For a line typed so far: the words that could come next, each to replace `text[offset:]`."""
        if len(text) > MAX_LINE:
            return len(text), []
        if not text.strip():
            return len(text), [
                word for each in LANGUAGES for word in completions(text, each, self.of_kind)[1]
            ]
        found = (completions(text, language, self.of_kind) for language in _languages(text))
        return next((each for each in found if each[1]), (len(text), []))


def _languages(text: str) -> tuple[Language, ...]:
    return ("en",) if _QUOTED.sub("", text).isascii() else ("ja", "en")


def _identity(entry: Entry) -> tuple[object, str]:
    return (type(entry), entry.id) if isinstance(entry, Term) else (None, entry.__name__)


def _refusal(parser: Parser) -> Refusal:
    rest, expected = parser.text[parser.stuck :], list(parser.expected)
    shown = expected if parser.stuck == 0 else expected[:12]  # every way to begin a line
    if not rest:
        return Refusal.because("line_unfinished", line=parser.text, expected=shown)
    found = re.match(r"[A-Za-z0-9'-]+|[^\s、。:,;]{1,8}|.", rest, re.DOTALL)
    word = found[0] if found else rest
    if not word.isascii():  # with no spaces, the word's end is known only from what should stand there
        close = (rest[: len(each)] for each in expected if nearest(rest[: len(each)], [each]).args)
        word = next(close, word)
    hint = nearest(word, expected)
    if hint.args:
        return Refusal.because("unknown_word", word=word, hint=hint)
    return Refusal.because("unexpected_word", word=word, expected=shown or ["."])
