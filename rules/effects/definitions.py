"""Reading the definitions of keywords, into the words that a vocabulary needs for them."""

import re
import unicodedata
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from itertools import islice
from typing import Any

from rules.effects.phrases.ability import ParsedAbility
from rules.effects.phrases.advanced.keywords import Definition, Has, Keyword, Keywords, Verb
from rules.effects.phrases.cards import This
from rules.effects.phrases.lines import Activate, Always, Line, WhenPlayed
from rules.effects.problems import refused
from rules.effects.reading import language_of
from rules.effects.syntax.phrase import Term
from rules.kernel.cards.faces import KeywordText, plain
from rules.kernel.errors import Problem, Refusal
from rules.kernel.words import Wording

MAX_KEYWORDS = 200
_MAX_DEPTH = 4  # of keywords that are steps of other keywords
_MAX_PHRASES = 2_000
_NUMBERED = re.compile(r"(?:(?<=[^A-Za-z])|\s)\s*[NX]$")
_NAME = re.compile(r"[^\W\d_](?:[\w '’・!?&-]{0,39})")
_USES_N = re.compile(r"(?<![A-Za-z])N(?![A-Za-z])")


def knowing(extended: Callable[..., Any], keywords: Sequence[KeywordText]) -> Any:
    """Return the vocabulary that `extended` makes from the words for these keywords.

    Raises `Refusal`. A problem's `row` is its keyword's place among `keywords`, from 0.
    """
    if len(keywords) > MAX_KEYWORDS:
        raise _at(MAX_KEYWORDS, "name", refused("too_many_keywords", limit=MAX_KEYWORDS))
    definitions = [_named(place, each) for place, each in enumerate(keywords)]
    terms: list[Term] = [Keyword(*_spelled(each), each) for each in definitions]
    for place, term in enumerate(terms):
        if any(term.id == earlier.id for earlier in terms[:place]):
            raise _at(place, "name", refused("repeated_keyword", name=definitions[place].name))
    vocabulary = extended(*terms)
    for _ in range(_MAX_DEPTH):
        before = terms.copy()
        for place, (term, definition) in enumerate(zip(terms, definitions, strict=True)):
            if isinstance(term, Keyword) and (effect := _as_steps(vocabulary, keywords[place].text, term)):
                terms[place] = Verb(*_spelled(definition), definition, effect)
        if terms == before:
            break
        vocabulary = extended(*terms)
    for term, keyword in zip(terms, keywords, strict=True):
        if isinstance(term, Keyword):
            term.definition.lines = partial(_lines, vocabulary, keyword.text)
    problems: list[Problem] = []
    for place, (term, definition) in enumerate(zip(terms, definitions, strict=True)):
        try:
            steps = [Line((), Activate(term.effect, None), None)] if isinstance(term, Verb) else []
            for line in steps or definition.lines({}):
                ParsedAbility(line, "effect", {}, has_n=definition.is_numbered)
        except Refusal as refusal:
            problems += _at(place, "effect", refusal).problems
    if problems:
        raise Refusal(*problems)
    return vocabulary


def _at(place: int, column: str, refusal: Refusal) -> Refusal:
    return Refusal(*(Problem(each.message, row=place, column=column) for each in refusal.problems))


def _named(place: int, keyword: KeywordText) -> Definition:
    """Return a keyword's definition. It takes a number if its name ends in N, or its text has an N."""
    typed = [
        " ".join(unicodedata.normalize("NFKC", each).split()) for each in (keyword.name.en, keyword.name.ja)
    ]
    typed = [each.strip("【】《》") for each in typed]
    names = [_NUMBERED.sub("", each).strip() for each in typed]
    for column, name in zip(("name", "name_ja"), names, strict=True):
        if not _NAME.fullmatch(name):
            raise _at(place, column, refused("keyword_name", name=name[:50]))
    uses_n = bool(_USES_N.search(unicodedata.normalize("NFKC", keyword.text)))
    return Definition(keyword.name, Wording(*names), names != typed or uses_n, keyword.reminder)


def _spelled(definition: Definition) -> tuple[str, str, str]:
    """Return a term's id and wordings. Either name is read in either language."""
    english, japanese = definition.name.en, definition.name.ja
    return plain(english), f"[{english}~{japanese}|{english}s]", f"[{japanese}~{english}]"


def _as_steps(vocabulary: Any, text: str, own: Term) -> Any:
    """Return the effect of a definition that is steps, or None. Where X is defined, it would be another's."""
    if len(text.strip().splitlines()) != 1:
        return None

    def read(typed: str) -> Any:
        """Return the line or None, without working out why it fails, which is slow and seldom wanted."""
        return vocabulary._line_or_none(typed, None) and vocabulary.parse(typed)

    whole = read(text)  # steps with no opening may read as a played line too
    if whole and not isinstance(whole.body, WhenPlayed):
        return None
    if not (line := read({"en": "activate: ", "ja": "起動："}[language_of(text)] + text.strip())):
        return None
    is_small = len(list(islice(line.walk(), _MAX_PHRASES))) < _MAX_PHRASES
    return line.body.effect if is_small and line.where is None and own not in line.walk() else None


def _lines(vocabulary: Any, text: str, japanese: Mapping[str, str]) -> list[Line]:
    """Return a definition's lines. One that lists other keywords gives them to its card."""
    lines = [vocabulary.parse(each, japanese) for each in text.splitlines() if each.strip("-— 　")]
    return [
        Line(line.prefixes, Always(This(), Has(line.body.each)), line.where)
        if isinstance(line.body, Keywords)
        else line
        for line in lines
    ]
