"""Which of these phrases a game has, given its other words."""

from collections.abc import Container, Iterator, Sequence

from rules.effects.phrases.advanced import (
    amounts,
    choices,
    creating,
    damage,
    events,
    keywords,
    logic,
    moments,
    placing,
    prices,
    protection,
    qualities,
    timing,
)
from rules.effects.phrases.entering import PutIntoPlay
from rules.effects.phrases.nouns import Pile, Stat
from rules.effects.phrases.player_verbs import Negate
from rules.effects.phrases.statics import CannotPlay
from rules.effects.runtime.costs import COST
from rules.effects.syntax.parser import Entry
from rules.effects.syntax.phrase import Phrase, Term

_ALWAYS = tuple(
    entry
    for module in (
        keywords,
        choices,
        qualities,
        logic,
        events,
        timing,
        creating,
        placing,
        amounts,
        protection,
        moments,
    )
    for entry in module.WORDS
)


def advanced_words(entries: Sequence[Entry], dropped: Container[object]) -> Iterator[Entry]:
    """Give the words to add after these, so that they never change how a line without them reads.

    `dropped` has the classes, and the ids of the terms, that the game does without. As with the common
    words, a game replaces a term by one of the same class and id, and a class by a subclass of its name.
    """
    terms = {(type(each), each.id) for each in entries if isinstance(each, Term)}
    classes = {each.__name__: each for each in entries if isinstance(each, type)}
    for each in _words(entries):
        if isinstance(each, Term):
            if each.id not in dropped and (type(each), each.id) not in terms:
                yield each
        elif each not in dropped and not issubclass(classes.get(each.__name__, object), each):
            yield each


def _words(entries: Sequence[Entry]) -> Iterator[Entry]:
    def has(kind: type[Phrase]) -> bool:
        return any(isinstance(each, type) and issubclass(each, kind) for each in entries)

    yield from _ALWAYS
    if any(isinstance(each, keywords.Keyword | keywords.Verb) for each in entries):
        yield from keywords.KEYWORD_WORDS
    if has(PutIntoPlay):
        yield from (*creating.ENTERING_WORDS, placing.ReturnToPlay)
    if has(CannotPlay):
        yield from (timing.Forbid, prices.ToPlay, protection.PlayLimit)
    if has(damage.TakesLess):
        yield damage.DamageAnd
    if Negate in entries:
        yield from protection.NEGATING_WORDS
    if any(isinstance(each, Stat) and each.id == COST for each in entries):
        yield from prices.COST_WORDS
    if sum(isinstance(each, Pile) and each.deck for each in entries) > 1:
        yield placing.DrawFrom
    derived = [*events.counter_events(entries), events.from_play([*entries, *events.WORDS])]
    yield from derived
    yield from events.past_tenses([*entries, *events.WORDS, *derived])
