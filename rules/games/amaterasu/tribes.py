"""Tribes: the words that names share, and how an effect names one. A2."""

import re
from collections.abc import Collection, Iterable, Mapping
from functools import cached_property, lru_cache, partial
from typing import ClassVar, NamedTuple, TypeVar

import msgspec

from rules.effects import Ability, Context, Line, PerSet, Phrase, Term, Token, Trait, Vocabulary
from rules.kernel import Card, CardSet, Face, Language, Wording, plain

P = TypeVar("P", bound=Phrase)
Names = Mapping[str, str]  # each card's Japanese name, by its `name`

MAX_TRIBES_SHOWN = 100
_REMEMBERED = 65536
_MAX_NAME = 40  # the characters of a Japanese name in which words are looked for
_RUN_SIZES = (1, 2, 3, 4)
_NO_WORDS = ("the", "of", "a")
_PARTING = re.compile(r"[\s・の]+")
_JAPANESE = re.compile(r"[ぁ-ヿ々㐀-鿿]")
_NO_WORD = re.compile("[ぁ-ゖ]")  # a lone hiragana, such as the も of もののけ
_LAST_WORD = re.compile(r"([々㐀-鿿]+)$|[ァ-ヺー]{2,}$")
_QUOTED = r'["“][^"“”「」]+["”]|「[^"“”「」]+」'
_CAPITALISED = re.compile(r"[A-Z][A-Za-z'-]*")
_OPENS_A_SENTENCE = re.compile(r"(?:^|[.:•])\s*$")
_NOUNS = ("yokai", "card", "cards")
# Text in quotes matches too, so that nothing inside it is taken for a bare word.
_CANDIDATE = re.compile(
    rf"{_QUOTED}|(?P<english>[A-Za-z][A-Za-z'-]*)|(?P<japanese>[ァ-ヺー々㐀-鿿]{{1,20}}(?=の?(?:妖怪|カード)))"
)


@lru_cache(maxsize=8192)
def _words_of(name: str) -> tuple[str, ...]:
    return tuple(word for word in _PARTING.split(plain(name)) if word and word not in _NO_WORDS)


class _Kinship(NamedTuple):
    """A card's own `words`, all the words that it `holds`, and the `endings` of a Japanese name."""

    words: frozenset[str]
    holds: frozenset[str]
    endings: frozenset[str]


@lru_cache(maxsize=8192)
def _kinship_of(name: str, tribes: tuple[str, ...]) -> _Kinship:
    words = frozenset(tribes or (word for word in _words_of(name) if not _NO_WORD.fullmatch(word)))
    text = plain(name)[-_MAX_NAME:]
    if tribes or not _JAPANESE.search(text):
        return _Kinship(words, words, frozenset())
    runs = {run for size in range(1, len(text) + 1) for run in _runs(text, size) if _JAPANESE.search(run)}
    endings = set()
    if last := _LAST_WORD.search(text):
        shortest = 1 if last[1] else 3  # one kanji is a word, but many katakana words end alike
        endings = {last[0], *(last[0][-size:] for size in range(shortest, len(last[0])))}
    return _Kinship(words, words | runs, frozenset(endings))


def _kinship(face: Face) -> _Kinship:
    return _kinship_of(face.name.en, face.words.get("tribes", ()))


def are_kin(one: Face, other: Face) -> bool:
    """Return whether two cards share a tribe."""
    first, second = _kinship(one), _kinship(other)
    return bool(first.words & second.holds or second.words & first.holds or first.endings & second.endings)


@lru_cache(maxsize=4)
def tribes_of(cards: CardSet) -> list[tuple[Wording, list[Face]]]:
    """Return each word that makes kin of two or more cards of a set, with those cards, largest first."""
    kinships = {face: _kinship(face) for face in cards.faces.values()}
    words = {word for each in kinships.values() for word in each.words}
    members: dict[str, list[Face]] = {}
    for face, each in kinships.items():
        for word in (each.holds & words) | each.endings:
            members.setdefault(word, []).append(face)
    longest = {tuple(members[word]): word for word in sorted(members, key=lambda word: (len(word), word))}
    found = sorted((faces for faces in longest if len(faces) > 1), key=len, reverse=True)
    return [(_wording(longest[faces], cards.japanese), list(faces)) for faces in found[:MAX_TRIBES_SHOWN]]


def _wording(word: str, names: Names) -> Wording:
    return Wording(
        word.title(), word if _JAPANESE.search(word) else _counterpart(word, names) or word.title()
    )


@lru_cache(maxsize=65536)
def _is_in(word: str, name: str) -> bool:
    if not (sought := _words_of(word)):
        return False
    if _JAPANESE.search(name):
        return plain(word) in plain(name)
    return f" {' '.join(sought)} " in f" {' '.join(_words_of(name))} "


def _runs(text: str, size: int) -> set[str]:
    return {text[at : at + size] for at in range(len(text) - size + 1)}


@lru_cache(maxsize=16_384)
def _index_terms(*names: str) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """Return the English words and the short runs of Japanese in a card's names."""
    japanese = [plain(name) for name in names if _JAPANESE.search(name)]
    words = {word for name in names if not _JAPANESE.search(name) for word in _words_of(name)}
    return tuple(words), tuple({run for name in japanese for size in _RUN_SIZES for run in _runs(name, size)})


class _Index:
    """A set's names by their words and by short runs of Japanese, so that no line reads them all."""

    def __init__(self, names: Names) -> None:
        self._names = names
        self.reached = lru_cache(maxsize=_REMEMBERED)(self._reached)
        self.counterpart = lru_cache(maxsize=_REMEMBERED)(partial(_find_counterpart, names=names))
        self._by_word: dict[str, list[int]] = {}
        self._by_run: dict[str, list[int]] = {}
        self._order = list(names)
        for place, pair in enumerate(names.items()):
            words, runs = _index_terms(*pair)
            for word in words:
                self._by_word.setdefault(word, []).append(place)
            for run in runs:
                self._by_run.setdefault(run, []).append(place)

    def _reached(self, word: str) -> list[str]:
        runs = _runs(plain(word), min(len(plain(word)), max(_RUN_SIZES)))
        by_word = min((self._by_word.get(each, []) for each in _words_of(word)), key=len, default=[])
        by_run = min((self._by_run.get(each, []) for each in runs), key=len, default=[])
        found = (self._order[place] for place in sorted({*by_word, *by_run}))
        return [name for name in found if _is_in(word, name) or _is_in(word, self._names[name])]


_index = PerSet(_Index)


def _reached(word: str, names: Names) -> list[str]:
    return _index(names).reached(word) if names else []


def _counterpart(word: str, names: Names) -> str | None:
    """The word of the other language that reaches the very same cards of the set, if there is one."""
    return _index(names).counterpart(word) if names else None


def _find_counterpart(word: str, names: Names) -> str | None:
    reached = _reached(word, names)
    if not reached:
        return None
    if _JAPANESE.search(word):
        words = reversed(_PARTING.split(reached[0]))  # an English name ends in its noun
        candidates = [each for each in words if not _JAPANESE.search(each)]
    else:
        name = min((names[each] for each in reached), key=len)[:_MAX_NAME]
        runs = (
            name[at : at + size] for size in range(len(name), 0, -1) for at in range(len(name) - size + 1)
        )
        candidates = [run for run in runs if _JAPANESE.search(run) and not _PARTING.search(run)]
    shared = (each for each in candidates if all(_is_in(each, n) or _is_in(each, names[n]) for n in reached))
    return next((each for each in shared if _reached(each, names) == reached), None)


class TribeWord(Token, frozen=True):
    """One word in two spellings, which are the same unless the set's names pair them.

    English shows it `bare` if it would read back without quotes.
    """

    english: str
    japanese: str
    bare: bool = False
    pattern: ClassVar[re.Pattern[str]] = re.compile(_QUOTED)
    hint = '"Tribe"'

    @classmethod
    def read(cls, text: str, english: Names) -> "TribeWord":
        return cls(text[1:-1], text[1:-1], bare=text == cls.hint)

    def write(self, language: Language, japanese: Names) -> str:
        if language == "ja":
            return f"「{self.japanese}」"
        return self.english if self.bare else f"“{self.english}”"

    def depends_on(self, names: Collection[str]) -> bool:
        return any(_is_in(self.english, name) or _is_in(self.japanese, name) for name in names)


class Tribe(Trait, frozen=True):
    """The cards that have a word in their `tribes`, or with none stated, in their names."""

    word: TribeWord
    en = "{word}"
    ja = "{word}[~の]"

    def fits(self, ctx: Context, card: Card) -> bool:
        name, word = card.face.name, self.word
        if tribes := card.face.words.get("tribes"):
            return plain(word.english) in tribes or plain(word.japanese) in tribes
        return any(_is_in(each, name.en) or _is_in(each, name.ja) for each in (word.english, word.japanese))


@lru_cache(maxsize=1024)
def names_a_tribe(ability: Ability) -> bool:
    """Return whether an ability depends on tribes, and so on A2."""
    return any(
        isinstance(each, Tribe) or getattr(each, "id", "") == "kindred" for each in ability.line.walk()
    )


class TribalVocabulary(Vocabulary):
    """Lets a tribe's word stand before a noun without quotes.

    So that a slip in an ordinary word is still an error, a bare word must be in a name of the set,
    or else be capitalised and unlike every word of the language.
    """

    def with_quotes(self, text: str, japanese: Names) -> str:
        def quoted(found: re.Match[str]) -> str:
            word, rest = found[0], text[found.end() :]
            if found["japanese"]:
                return f'"{word}"' if self._is_tribe(word, japanese) else word
            if not found["english"]:
                return word
            if not self._leads_to_noun(rest):
                return self._as_noun(word, japanese)
            opens = _OPENS_A_SENTENCE.search(text, 0, found.start()) and not _reached(word, japanese)
            return word if (opens and self.knows(word)) or not self._is_tribe(word, japanese) else f'"{word}"'

        return _CANDIDATE.sub(quoted, text)

    def _as_noun(self, word: str, names: Names) -> str:
        """A tribe of the set needs no noun if it has a capital: "another Fox", "your Foxes"."""
        forms = (word, word.removesuffix("s"), word.removesuffix("es")) if word[0].isupper() else ()
        tribe = next((each for each in forms if len(each) > 1 and _reached(each, names)), None)
        return word if tribe is None or self.knows(word) else f'"{tribe}" yokai'

    def with_names(self, line: Line, japanese: Names) -> Line:
        return self._paired(line, japanese)

    def _leads_to_noun(self, rest: str) -> bool:
        """A misspelt noun counts, so that the error names it and not the tribe."""
        traits = [each.english for each in self.of_kind(Trait) if isinstance(each, Term)]
        for word in re.findall(rf"{_QUOTED}|[A-Za-z'-]+|\S", rest):
            if _is_close(word.lower(), _NOUNS):
                return True
            if not (word in traits or re.match(f"[A-Z]|{_QUOTED}", word)):
                break
        return False

    @cached_property
    def _ordinary_words(self) -> frozenset[str]:
        wordings = (
            f"{each.english} {each.japanese}" if isinstance(each, Term) else f"{each.en} {each.ja}"
            for each in self.entries
        )
        text = re.sub(r"\{[^}]*\}", " ", " ".join(wordings))
        return frozenset(re.findall(r"[a-z'-]+|[ァ-ヺー々㐀-鿿]+", text.lower()))

    def _is_tribe(self, word: str, names: Names) -> bool:
        if word.lower() in self._ordinary_words:
            return False
        if _reached(word, names):
            return True
        return bool(_CAPITALISED.fullmatch(word)) and not _is_close(word.lower(), self._ordinary_words)

    def _paired(self, phrase: P, names: Names) -> P:
        """The same tree, with each tribe's word in both languages."""
        if isinstance(phrase, TribeWord):
            word, other = phrase.english, _counterpart(phrase.english, names)
            if other is None or plain(_counterpart(other, names) or "") != plain(word):
                english = japanese = word
            elif _JAPANESE.search(word):
                english, japanese = other, _counterpart(other, names) or word
            else:
                english, japanese = _counterpart(other, names) or word, other
            bare = bool(re.fullmatch("[A-Z][a-z]*", english)) and self._is_tribe(english, names)
            return msgspec.structs.replace(phrase, english=english, japanese=japanese, bare=bare)
        fields: dict[str, object] = {}
        for name in phrase.__struct_fields__:
            part = getattr(phrase, name)
            if isinstance(part, Phrase):
                fields[name] = self._paired(part, names)
            elif isinstance(part, tuple):
                fields[name] = tuple(self._paired(p, names) if isinstance(p, Phrase) else p for p in part)
        return msgspec.structs.replace(phrase, **fields) if fields else phrase


def _is_close(word: str, ordinary: Iterable[str]) -> bool:
    """Whether it is an ordinary word, give or take one letter added, dropped, changed or misplaced."""
    shorter = _without_a_letter(word)
    return any(len(each) > 3 and not shorter.isdisjoint(_without_a_letter(each)) for each in ordinary)


def _without_a_letter(word: str) -> set[str]:
    return {word[:at] + word[at + 1 :] for at in range(len(word) + 1)}
