"""The effect language of one game: the common phrases, and its own."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from copy import copy
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import TypeVar, cast

from rules.effects.definitions import knowing
from rules.effects.editor.completion import Completer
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
from rules.effects.phrases.advanced.selection import advanced_words
from rules.effects.phrases.lines import Line
from rules.effects.problems import WORDS
from rules.effects.prose import cells
from rules.effects.prose.card_text import CardText
from rules.effects.prose.reader import Prose
from rules.effects.reading import LineReader, language_of
from rules.effects.runtime.use import Ability
from rules.effects.syntax.parser import Entry
from rules.effects.syntax.phrase import Phrase, Term, write
from rules.kernel.cards.faces import Face, KeywordText, plain
from rules.kernel.errors import Refusal
from rules.kernel.words import LANGUAGES, Language, Wording, Words

MAX_LINE = 500
_LINES_KEPT = 20_000
_MAX_SUGGESTIONS = 3

P = TypeVar("P", bound=Phrase)
_Names = tuple[tuple[str, str], ...]  # the English name of each card that a line quotes

# "Discard 2 cards" is from the hand, so the player's verbs are tried before those on any cards.
_MODULES = (
    *(nouns, players, groups, cards, conditions, arithmetic, statics),
    *(player_verbs, card_verbs, value_verbs, deck_verbs, steps, selectors, lines),
)
_COMMON: tuple[Entry, ...] = tuple(entry for module in _MODULES for entry in module.WORDS)
_BETWEEN_QUOTES = re.compile(r'["“「]([^"“”「」]+)(?=["”」])')


class Vocabulary:
    """A game's `own` terms and phrase classes come first, and so win where a line has two readings.

    An own term with the class and id of a common one replaces it, and so does an own subclass
    of a common phrase with the same name: that is how a game says "trash" for "destroy".
    `without` drops common entries that mean nothing in the game: classes, or terms by their id.
    `prose` is a TOML file of the other ways in which this game's players say things. `used_once` are the
    types of card that are played for their effect alone, and so are printed without "when played".
    """

    def __init__(
        self,
        *own: Entry,
        without: Iterable[type[Phrase] | str] = (),
        prose: Path | None = None,
        used_once: Iterable[str] = (),
    ) -> None:
        self._table, self.used_once = prose, frozenset(used_once)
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
        entries = [*replacing.values(), *common]
        self.entries: tuple[Entry, ...] = (*entries, *advanced_words(entries, dropped))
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
        return [self.card_text(each, {}) for each in parts]

    def _extended(self, *more: Entry) -> "Vocabulary":
        other = copy(self)
        for name in [
            name for name in vars(other) if isinstance(getattr(type(self), name, 0), cached_property)
        ]:
            delattr(other, name)
        Vocabulary.__init__(
            other, *self._own, *more, without=self._without, prose=self._table, used_once=self.used_once
        )
        return other

    def _of_kind(self, kind: type[Phrase]) -> tuple[Entry, ...]:
        return tuple(e for e in self.entries if issubclass(type(e) if isinstance(e, Term) else e, kind))

    @cached_property
    def words(self) -> Words:
        return WORDS

    @cached_property
    def _prose(self) -> Prose:
        return Prose(self.entries, _COMMON, [self._table] if self._table else [])

    @cached_property
    def card_text(self) -> CardText:
        """What prints a line as a card shows it: `card_text(line, japanese)`."""
        return CardText(self.of_kind, self._prose)

    def parse(self, text: str, japanese: Mapping[str, str] | None = None) -> Line:
        """Read a line in either language. Raises `Refusal`, with the nearest line if there is one."""
        return self.read(text, Line, japanese)

    def read(self, text: str, kind: type[P], japanese: Mapping[str, str] | None = None) -> P:
        """Read a phrase of any kind, in its canonical wording or as players say it. Raises `Refusal`."""
        text, names = self._prepared(text, japanese)
        phrase = self._parse_once(text, kind, names)
        if phrase is None:
            raise self._reader(kind, names, japanese).refusal(text)
        return cast("P", self._named(phrase, japanese))

    def lines_on(self, face: Face, cell: str, japanese: Mapping[str, str]) -> list[str]:
        """Return a line for each ability in a card's effect cell."""
        read = partial(self._line_or_none, japanese=japanese)
        lines = (cells.about(line, face, self.of_kind(nouns.Noun), read) for line in cells.lines_in(cell))
        if face.type in self.used_once:
            lines = (each for line in list(lines) for each in cells.ways_to_play(line, read))
        return [each for line in lines for each in cells.abilities_in(line, read)]

    def lay_out(self, face: Face) -> None:
        """Tell the abilities of a card what only the whole card shows about how they are printed."""
        if face.type in self.used_once:
            ways = [each for each in face.abilities if isinstance(each, ParsedAbility) and each.when_played]
            for place, ability in enumerate(ways):
                ability.is_used_once = True
                if len(ways) > 1:
                    ability.bullet = cells.NEXT_MODE if place else cells.FIRST_MODE

    def _line_or_none(self, text: str, japanese: Mapping[str, str] | None) -> Line | None:
        try:
            text, names = self._prepared(text, japanese)
            return cast("Line | None", self._parse_once(text, Line, names))
        except Refusal:
            return None

    def suggestions(
        self, text: str, japanese: Mapping[str, str] | None = None, kind: type[Phrase] = Line
    ) -> list[tuple[str, str]]:
        """For a text that is refused: the nearest whole texts that are not, each with the words it drops."""
        try:
            prepared, names = self._prepared(text, japanese)
            self._parse_once(prepared, kind, names)
        except Refusal:  # too long or too tangled
            return []
        near = self._reader(kind, names, japanese).near(prepared)
        shown = {self._shown(phrase, language_of(text), japanese): dropped for phrase, dropped in near}
        read = partial(self._line_or_none, japanese=japanese)
        if kind is Line and (parts := cells.parts_that_read(text, read, is_sure=False)) and len(parts) > 1:
            shown = {"\n".join(parts): "", **shown}
        return list(shown.items())[:_MAX_SUGGESTIONS]

    def _prepared(self, text: str, japanese: Mapping[str, str] | None) -> tuple[str, _Names]:
        """Of a set, only the cards that a line quotes bear on its tree, so other sets share the result."""
        if len(text) > MAX_LINE:
            raise Refusal.because("line_too_long", limit=MAX_LINE)
        text = self.with_quotes(text, japanese or {})
        quoted = [plain(each) for each in _BETWEEN_QUOTES.findall(unicodedata.normalize("NFKC", text))]
        english = english_names(japanese) if quoted and japanese else {}
        return text, tuple((name, english[name]) for name in quoted if name in english)

    def _reader(
        self, kind: type[Phrase], names: _Names, japanese: Mapping[str, str] | None = None
    ) -> LineReader:
        return LineReader(
            self.of_kind, self._prose, kind, dict(names), partial(self._shown, japanese=japanese)
        )

    def _parse(self, text: str, kind: type[Phrase], names: _Names) -> Phrase | None:
        return self._reader(kind, names).certain(text)

    def _named(self, phrase: Phrase, japanese: Mapping[str, str] | None) -> Phrase:
        return self.with_names(phrase, japanese or {}) if isinstance(phrase, Line) else phrase

    def _shown(self, phrase: Phrase, language: Language, japanese: Mapping[str, str] | None) -> str:
        if not isinstance(phrase, Line):
            return write(phrase, language, japanese)
        return self.card_text.sentences(self._named(phrase, japanese), language, japanese or {})

    def knows(self, word: str) -> bool:
        """Return whether a word is one of the language's own, in any wording or synonym."""
        return self._prose.knows(word, language_of(word))

    def with_quotes(self, text: str, japanese: Mapping[str, str]) -> str:
        """A line with quotes around its bare names, in a game that lets some of them go without."""
        return text

    def with_names(self, line: Line, japanese: Mapping[str, str]) -> Line:
        """A made-up tree as `parse` would give it, in a game whose words depend on the names of the set."""
        return line

    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> Ability:
        return ParsedAbility(self.parse(line, japanese), column, japanese, self.card_text)

    def reference(self) -> list[tuple[Wording, list[Wording]]]:
        """Titled groups of whole lines: an example of every phrase and term that the game can use."""
        return [(title, list(examples)) for title, examples in self._reference]

    @cached_property
    def _reference(self) -> list[tuple[Wording, list[Wording]]]:
        return reference(self.entries, self.of_kind, self.card_text)

    def completions(
        self, text: str, kind: type[Phrase] = Line, language: Language | None = None
    ) -> tuple[int, list[str]]:
        """For a text typed so far: the words that could come next, each to replace `text[offset:]`.

        The likeliest come first. An empty text is completed in `language`, or with None in both.
        """
        if len(text) > MAX_LINE:
            return len(text), []
        languages = [language_of(text)] if text.strip() else [language] if language else LANGUAGES
        try:
            found = [self._completer(text, each, kind) for each in languages]
        except RecursionError:
            return len(text), []
        words = [word for _, some in found for word in some]
        return found[0][0] if words else len(text), words

    @cached_property
    def _completer(self) -> Completer:
        return Completer(self.of_kind, self._prose)


def _identity(entry: Entry) -> tuple[object, str]:
    return (type(entry), entry.id) if isinstance(entry, Term) else (None, entry.__name__)
