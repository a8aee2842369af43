"""Phrases made up from a vocabulary: an example of each verb, and random lines for tests."""

from collections.abc import Sequence
from random import Random

from rules.effects.syntax.parser import Entry
from rules.effects.syntax.phrase import Blank, Phrase, Term, Token, template
from rules.effects.vocabulary import Vocabulary

_TRIES = 8


def example(
    vocabulary: Vocabulary,
    entry: Entry,
    rng: Random | None = None,
    depth: int = 9,
    tokens: Sequence[str] = (),
) -> Phrase | None:
    """The plainest use of an entry, or with `rng` a random one. None if the game has no words to fill it.

    A random one takes its numbers and names from `tokens`, if any fit.
    """
    if isinstance(entry, Term):
        return entry
    if issubclass(entry, Token):
        fitting = [text for text in tokens if entry.pattern.fullmatch(text)]
        return entry.read(rng.choice(fitting) if rng and fitting else entry.hint, {})
    if depth == 0:
        return None
    for attempt in range(_TRIES):
        chance = rng or (Random(attempt) if attempt else None)
        fields: dict[str, object] = {}
        for blank in template(entry, entry.en):
            if isinstance(blank, Blank):
                count = int(not blank.optional)
                if rng is not None and rng.random() < 0.25:
                    count = count + 1 if blank.repeats else 1
                parts = [
                    part
                    for _ in range(count)
                    if (part := _any(vocabulary, blank.kind, chance, depth - 1, tokens))
                ]
                if not parts and not blank.optional:
                    return None
                fields[blank.name] = tuple(parts) if blank.repeats else next(iter(parts), None)
        if (phrase := entry(**fields).settled()) is not None:
            return phrase
    return None


def _any(
    vocabulary: Vocabulary, kind: type[Phrase], rng: Random | None, depth: int, tokens: Sequence[str]
) -> Phrase | None:
    entries = [kind] if issubclass(kind, Token) else list(vocabulary.of_kind(kind))
    if rng is not None:
        rng.shuffle(entries)
    return next(filter(None, (example(vocabulary, entry, rng, depth, tokens) for entry in entries)), None)
