"""Finding names in effects, and in columns that name a card, which no card of the set has."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import Problem, nearest
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Text, say, worded

_MAX_HINTS = 10  # each is a search through every name of the set
_HINTS_KEPT = 200


class UnknownName(NamedTuple):
    """`place` counts the set's cards from 0."""

    place: int
    key: str
    column: str
    name: str


_found: WeakKeyDictionary[CardSet, list[UnknownName]] = WeakKeyDictionary()
_hints: WeakKeyDictionary[CardSet, dict[str, Text]] = WeakKeyDictionary()


def unknown_names(ruleset: Ruleset, cards: CardSet, earlier: CardSet | None = None) -> list[UnknownName]:
    """Return each use of a name that no card has, but for names that `earlier` lacked and used too."""
    if cards not in _found:
        _found[cards] = list(dict.fromkeys(_unknown_names(ruleset, cards)))
    old = {each.name for each in unknown_names(ruleset, earlier)} if earlier and _found[cards] else ()
    return [each for each in _found[cards] if each.name not in old]


def _unknown_names(ruleset: Ruleset, cards: CardSet) -> Iterator[UnknownName]:
    if not ruleset.enforced:
        return
    naming = [column.id for column in ruleset.columns if column.kind == "name"]
    for place, face in enumerate(cards.faces.values()):
        for column in naming:
            if column in face.words and not cards.named(face.word(column)):
                yield UnknownName(place, face.key, column, face.word(column))
        for ability in face.abilities:
            for name in getattr(ability, "named", ()):
                if not cards.named(name):
                    yield UnknownName(place, face.key, ability.column, name)


def name_problems(ruleset: Ruleset, cards: CardSet, unknown: Iterable[UnknownName]) -> list[Problem]:
    """Return each unknown name at its cell, with the nearest names. The header is row 1."""
    problems = []
    for number, (place, key, column, name) in enumerate(unknown):
        hint = _hint(cards, name) if number < _MAX_HINTS else say("nothing")
        text = say("problem.no_card_named", card=cards[key].name, name=name, hint=hint)
        problems.append(Problem(worded(text, ruleset.words), row=place + 2, column=column))
    return problems


def extra_rule_problems(ruleset: Ruleset, cards: CardSet, rules: Iterable[object]) -> list[Problem]:
    """Return the first name in a room's extra rules that no card has."""
    names = (name for rule in rules for name in getattr(rule, "named", ()) if not cards.named(name))
    texts = (say("problem.no_card_for_rule", name=name, hint=_hint(cards, name)) for name in names)
    return [Problem(worded(text, ruleset.words)) for text in islice(texts, 1)]


def _hint(cards: CardSet, name: str) -> Text:
    hints = _hints.setdefault(cards, {})
    if name not in hints:
        if len(hints) > _HINTS_KEPT:
            hints.clear()
        hints[name] = nearest(name, cards.names())
    return hints.get(name, say("nothing"))
