"""Reading card text as players write it, by a game's own phrases and the tables of other ways to say them."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from rules.effects.phrases.card_verbs import PutInDiscard
from rules.effects.phrases.cards import AllYours, This
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Body, When
from rules.effects.phrases.nouns import Pile
from rules.effects.phrases.statics import Boost
from rules.effects.phrases.steps import Effect
from rules.effects.phrases.tokens import Amount, Name, Signed
from rules.effects.prose import paraphrases, sentences, unresolved
from rules.effects.prose.paraphrases import DetailLast, Paraphrase, Row, from_hand, in_order, row
from rules.effects.prose.resolving import Reading, resolved
from rules.effects.prose.synonyms import Synonym, SynonymParser, conjugated, essentials, first_characters
from rules.effects.syntax.parser import Entry, Readings, folded, parts_of
from rules.effects.syntax.phrase import Blank, Part, Phrase, Spellings, Term, Token
from rules.kernel.words import LANGUAGES, Language

P = TypeVar("P", bound=Phrase)
Table = Mapping[str, Any]

_COMMON_TABLES = tuple(Path(__file__).with_name(f"{name}.toml") for name in ("english", "japanese"))
_DISCARDS = re.compile("discard|捨て(?!札)")
_IS_A_PRICE = re.compile("の?コストは.*(?:少なく|多く)なる")  # what playing it costs, and no bonus
_PLACEHOLDER = 0xE000  # the first of the characters that stand for phrases in a row's meaning
_NOTHING = 10_000  # deeper than any kind that is being read
_ROUNDS = 3  # of wordings that begin with their own kind


@cache
def _table(path: Path) -> Table:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))


def _languages_of(wording: str) -> tuple[Language, ...]:
    """Return a wording's language, or both if it is nothing but blanks with no space between them."""
    if re.fullmatch(r"(?:\{\w+\})+", wording):
        return LANGUAGES
    return ("ja",) if re.search("[、-鿿]", wording) else ("en",)


@cache
def _synonyms(path: Path, section: str, language: Language) -> tuple[Synonym, ...]:
    listed = _table(path).get(section, {}).get(language, {})
    pairs = [*listed.items(), *(each for pair in listed.items() for each in conjugated(*pair))]
    return tuple(each for words, patterns in pairs for each in Synonym.of(words, patterns))


class _Way(NamedTuple):
    """One wording of an entry. It can begin only with one of `firsts`, if those are known.

    For each of its fixed parts, `needs` has the words or characters that each spelling cannot do without.
    """

    entry: Entry
    parts: tuple[Part, ...]
    firsts: frozenset[str] | None
    is_recursive: bool
    needs: tuple[tuple[frozenset[str], ...], ...]


def _kind_of(entry: Entry) -> type[Phrase]:
    if isinstance(entry, Term):
        return type(entry)
    return entry.kind if issubclass(entry, Paraphrase) else entry


class _Grammar:
    """The wordings of some entries in one language. A reworded entry keeps its `common` wording too."""

    def __init__(self, entries: Sequence[Entry], common: Sequence[Entry], language: Language) -> None:
        self.language: Language = language
        self.ways = [way for entry in entries for way in self._ways(entry, common)]
        self.of_kind: dict[type, tuple[list[_Way], list[_Way]]] = defaultdict(lambda: ([], []))
        for way in self.ways:
            for kind in _kind_of(way.entry).__mro__:
                self.of_kind[kind][way.is_recursive].append(way)

    def _ways(self, entry: Entry, common: Sequence[Entry]) -> Iterator[_Way]:
        namesakes: list[Entry] = [entry]
        if isinstance(entry, Term):
            namesakes += [
                each for each in common if type(each) is type(entry) and getattr(each, "id", "") == entry.id
            ]
        elif not issubclass(entry, Paraphrase):
            namesakes += [
                each for each in entry.__mro__ if each.__name__ == entry.__name__ and each in common
            ]
        elif not getattr(entry, self.language):
            return
        for parts in dict.fromkeys(parts_of(each, self.language) for each in namesakes):
            first = parts[0] if parts else None
            is_recursive = isinstance(first, Blank) and issubclass(_kind_of(entry), first.kind)
            needs = tuple(
                tuple(essentials(folded(" ".join(words)), self.language) for words in part.accepted)
                for part in parts
                if isinstance(part, Spellings) and all(part.accepted)
            )
            yield _Way(entry, parts, first_characters(first, self.language), is_recursive, needs)


class ProseParser(SynonymParser):
    """Reads one line with synonyms and paraphrases. `given` are phrases that stand in it as placeholders."""

    def __init__(
        self,
        prose: "Prose",
        grammar: _Grammar,
        text: str,
        english: Mapping[str, str],
        synonyms: Sequence[Synonym] = (),
        given: Sequence[Phrase] = (),
    ) -> None:
        super().__init__(text, grammar.language, lambda kind: (), english, synonyms)
        self._fill, self._grammar = prose.fill, grammar
        self._given = {chr(_PLACEHOLDER + at): phrase for at, phrase in enumerate(given)}
        self._read: dict[tuple[int, int], Readings] = {}
        self._present = essentials(self._folded, grammar.language)
        self._possible: dict[type[Phrase], list[list[_Way]]] = {}
        self._open: dict[tuple[type[Phrase], int], int] = {}  # the kinds being read, with their depths
        self._partial: dict[tuple[Any, int], int] = {}  # readings that lack those of an open kind
        self._lacks = _NOTHING  # the least depth of an open kind that was asked for

    def _kind(self, kind: type[Phrase], at: int) -> Readings:
        """Return the readings of a kind from one position, memoised.

        A card can begin a Japanese group, and a group a card, so a kind may be asked for within itself.
        What was read from its unfinished readings is kept only until they are finished.
        """
        key = kind, at
        if (found := self._memo.get(key)) is not None:
            self._lacks = min(self._lacks, self._open.get(key, _NOTHING), self._partial.get(key, _NOTHING))
            return found
        depth = self._open[key] = len(self._open)
        outer, self._lacks, known = self._lacks, _NOTHING, len(self._partial)
        found = self._all_of(kind, at)
        del self._open[key]
        if self._lacks < depth:
            self._partial[key] = self._lacks
        else:
            self._lacks = _NOTHING
            while len(self._partial) > known:
                stale, _ = self._partial.popitem()
                del (self._read if isinstance(stale[0], int) else self._memo)[stale]
        self._lacks = min(outer, self._lacks)
        return found

    def _ways_to(self, kind: type[Phrase]) -> Sequence[list[_Way]]:
        """Return the ways to try for a kind: unless misses are reported, those whose words the line has."""
        if self.stuck <= len(self.text):
            return self._grammar.of_kind[kind]
        if (ways := self._possible.get(kind)) is None:
            has = self._present.issuperset
            ways = self._possible[kind] = [
                [way for way in some if all(any(map(has, each)) for each in way.needs)]
                for some in self._grammar.of_kind[kind]
            ]
        return ways

    def _by_way(self, way: _Way, at: int) -> Readings:
        """Return the readings of one wording from one position, memoised, as a verb is of several kinds."""
        key = id(way), at
        if (readings := self._read.get(key)) is None:
            outer, self._lacks = self._lacks, _NOTHING
            readings = self._read[key] = self._readings(way, at, ())
            if self._lacks < _NOTHING:
                self._partial[key] = self._lacks
            self._lacks = min(outer, self._lacks)
        self._lacks = min(self._lacks, self._partial.get(key, _NOTHING))
        return readings

    def _all_of(self, kind: type[Phrase], at: int) -> Readings:
        ahead = self._ahead(at)
        found = self._memo[kind, at] = {}
        for character in ahead.keys() & self._given.keys() if self._given else ():
            if isinstance(self._given[character], kind):
                found[ahead[character][0] + 1] = self._given[character]
        if issubclass(kind, Token):
            found.update(self._token(kind, at))
            return found
        plain, recursive = self._ways_to(kind)
        may_skip = not self.stuck <= self._skip(at) <= len(self.text)  # as no miss here would be reported
        for way in plain:
            if may_skip and way.firsts is not None and way.firsts.isdisjoint(ahead):
                continue
            for end, phrase in self._by_way(way, at).items():
                found.setdefault(end, phrase)
        for _ in range(_ROUNDS if recursive else 0):
            before = len(found)
            for way in recursive:
                found.update(self._readings(way, at, found))
            if len(found) == before:
                break
        if kind in sentences.LONGEST_FIRST and len(found) > 1:
            found = self._memo[kind, at] = dict(sorted(found.items(), key=lambda each: -self.place(each[0])))
        return found

    def _readings(self, way: _Way, at: int, taken: Readings | tuple[()]) -> Readings:
        readings, entry = {}, way.entry
        for end, fields in self._parts(way.parts, at).items():
            if end not in taken:
                phrase = entry if isinstance(entry, Term) else self._meaning(entry(**fields), at, end)
                if phrase is not None:
                    readings[end] = phrase
        return readings

    def _meaning(self, phrase: Phrase, start: int, end: int) -> Phrase | None:
        meant: Phrase | None = phrase
        if isinstance(phrase, Paraphrase):
            meant = phrase.meaning(self.typed(start, end), self._fill)
        elif isinstance(phrase, Group):
            meant = in_order(phrase)
        elif isinstance(phrase, PutInDiscard) and _DISCARDS.search(self.typed(start, end)):
            meant = from_hand(phrase, self._fill)
        elif isinstance(phrase, When) and isinstance(phrase.cards, This) and phrase.happening.id == "played":
            meant = self._fill(Body, "when played: {effect}", effect=phrase.effect)
        if isinstance(meant, Boost) and _IS_A_PRICE.match(self.typed(start, end)):
            return None
        return None if meant is None else meant.settled()


class Prose:
    """The ways in which the phrases of one vocabulary are said. `tables` are the game's own.

    Guesses are ways that may not be what the writer meant. They are used only to make suggestions.
    """

    def __init__(self, entries: Sequence[Entry], common: Sequence[Entry], tables: Sequence[Path]) -> None:
        self._entries = [
            *unresolved.FIRST,
            *(each for each in entries if each not in (AllYours, Effect)),
            *unresolved.LAST,
        ]
        self._common, self._tables = common, (*tables, *_COMMON_TABLES)
        self._grammar = cache(self._make_grammar)
        self.words = cache(self._words)
        self._synonyms = cache(self._usable_synonyms)

    def _usable_synonyms(self, section: str, language: Language) -> list[Synonym]:
        """Leave out any that would take the name of one of the game's zones for that of another."""
        wordings = (
            e.japanese if language == "ja" else e.english for e in self._entries if isinstance(e, Pile)
        )
        zones = [{folded(name) for name in re.findall(r"[^\[\]|~]+", each)} for each in wordings]

        def confuses(synonym: Synonym) -> bool:
            others = [names for names in zones if synonym.words not in names]
            return len(others) < len(zones) and any(
                synonym.pattern.fullmatch(name) for names in others for name in names
            )

        found = (each for path in self._tables for each in _synonyms(path, section, language))
        return [each for each in found if not confuses(each)]

    @cached_property
    def _kinds(self) -> dict[str, type[Phrase]]:
        """Each kind of phrase by its name. A game's rewording gives way to the class that it rewords."""
        kinds: dict[str, type[Phrase]] = {}
        for entry in (*self._entries, Effect, Amount, Signed, Name):
            for kind in _kind_of(entry).__mro__:
                if issubclass(kind, Phrase) and issubclass(kinds.get(kind.__name__, kind), kind):
                    kinds[kind.__name__] = kind
        return kinds

    def rows(self, section: str) -> list[type[Row]]:
        """Return the rows of one section of every table, but for those with a kind that the game lacks."""
        found = (
            row(kind, means, way, language, self._kinds)
            for path in self._tables
            for kind, meanings in _table(path).get(section, {}).items()
            for means, ways in meanings.items()
            for way in ways
            for language in _languages_of(way)
        )
        return [each for each in found if each is not None]

    def reverse(self, original: type[Row]) -> type[Row]:
        """Return a row whose English wording is the canonical one for which another stands."""
        return row(original.kind.__name__, original.means, original.means, "en", self._kinds) or original

    def _make_grammar(self, language: Language, *sections: str) -> _Grammar:
        """With no sections, the grammar in which rows say what they mean."""
        rows = [each for section in sections for each in self.rows(section)]
        others = [*paraphrases.WORDS, *sentences.WORDS, paraphrases.BareEffect]
        entries = [
            *self._entries,
            *rows,
            *(others if sections else (Effect, *paraphrases.GROUPS, DetailLast)),
        ]
        return _Grammar(entries, self._common, language)

    def fill(self, kind: type[P], wording: str, /, **fields: Phrase) -> P | None:
        """Return the phrase that an English wording makes with these phrases in its blanks, or None."""
        blanks = {
            name: phrase.write("en", {}) if type(phrase) is Amount else chr(_PLACEHOLDER + at)
            for at, (name, phrase) in enumerate(fields.items())
        }
        parser = ProseParser(
            self, self._grammar("en"), wording.format(**blanks), {}, given=[*fields.values()]
        )
        parser.stuck = len(parser.text) + 1
        phrase = parser.read(kind)
        return phrase if isinstance(phrase, kind) else None

    def parser(
        self, text: str, language: Language, english: Mapping[str, str], guesses: bool = False
    ) -> ProseParser:
        """Return a parser for a line, which has read nothing yet."""
        kinds = ("synonyms", "guessed_synonyms") if guesses else ("synonyms",)
        synonyms = [each for kind in kinds for each in self._synonyms(kind, language)]
        guessed = ("guessed_paraphrases",) if guesses else ()
        grammar = self._grammar(language, "printed", "paraphrases", *guessed)
        return ProseParser(self, grammar, text, english, synonyms)

    def read(self, parser: ProseParser, kind: type[Phrase], reports: bool = False) -> Reading | None:
        """Return what a parser's line could mean, or None. Its `stuck` is kept only if it `reports`."""
        if not reports:
            parser.stuck = len(parser.text) + 1
        phrase = parser.read(kind)
        return None if phrase is None else resolved(phrase, parser.language, self.fill)

    def knows(self, word: str, language: Language) -> bool:
        """Return whether some wording or synonym has this word."""
        known, word = self.words(language), folded(word)
        if language == "ja":
            return any(word in each for each in known)
        return not known.isdisjoint((word, word.removesuffix("s"), word + "s"))

    def _words(self, language: Language) -> frozenset[str]:
        """Return every word that is known in some place, folded."""
        parts = (part for way in self._grammar(language, "printed", "paraphrases").ways for part in way.parts)
        said = [
            word for part in parts if isinstance(part, Spellings) for run in part.accepted for word in run
        ]
        patterns = [
            each.pattern.pattern for path in self._tables for each in _synonyms(path, "synonyms", language)
        ]
        words = re.findall(r"[a-z][a-z'-]+\??|[^ -~§]+", re.sub(r"\\.|\[.*?\]", " ", " ".join(patterns)))
        optional = [word[:-2] for word in words if word.endswith("?")]  # "minions?"
        return frozenset([*map(folded, said), *(word.rstrip("?") for word in words), *optional])
