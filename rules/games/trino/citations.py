"""Finds which of the author's examples, T11 to T19, a line of text is a case of, from its phrases."""

from functools import lru_cache

from rules.effects import (
    Ability,
    Destroy,
    DrawInsteadOfSearching,
    Lose,
    LoseIf,
    LoseTheGame,
    Phrase,
    Search,
    Term,
    WinIf,
)
from rules.games.trino.phrases import PICKS_BATTLE, MayAttack, PlayCost, Stack

# A line is a case of a rule if it has all of these parts: kinds of phrase, and ids of terms.
_SHAPES: tuple[tuple[str, tuple[type[Phrase] | str, ...]], ...] = (
    ("T11", (LoseIf, "deck")),
    ("T12", ("hits", Lose, LoseTheGame)),
    ("T13", (DrawInsteadOfSearching,)),
    ("T14", (PlayCost,)),
    ("T15", ("beaten", "aside")),
    ("T15", (WinIf, "aside")),
    ("T16", (Search, Destroy)),
    ("T17", (MayAttack,)),
    ("T18", (PICKS_BATTLE.id,)),
    ("T19", (Stack,)),
)


@lru_cache(maxsize=1024)
def rule_behind(ability: Ability) -> str:
    """Return the rule to cite for a line. Other black text is T6; other red text, or an extra rule, T10."""
    phrases = list(ability.line.walk())
    terms = {phrase.id for phrase in phrases if isinstance(phrase, Term)}

    def has(part: type[Phrase] | str) -> bool:
        return part in terms if isinstance(part, str) else any(isinstance(each, part) for each in phrases)

    general = "T6" if ability.column == "effect" else "T10"
    return next((rule for rule, parts in _SHAPES if all(map(has, parts))), general)
