"""What the lines of a whole match ask of the runtime, beyond each card's own abilities."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any

from rules.effects.runtime.use import Ability
from rules.kernel.cards.faces import CardSet
from rules.kernel.table.config import TableConfig

FIRST_CARRIED = 10_000  # the number of the first line that is on no card. A card's own count from 0.
HELD, LATER = "held:", "later:"  # begin the id of a line that a player holds, and of a delayed one


class SetLines:
    """The lines that cards and players can gain, and the events that some line asks about afterwards.

    A carried line has a number of its own from `FIRST_CARRIED` on, by which a `Link` stands for it.
    """

    def __init__(self, abilities: Iterable[Ability]) -> None:
        self.carried: list[Ability] = []
        self.lines_of: dict[str, list[int]] = {}  # by the id of a keyword, or of a quoted or delayed line
        self.keywords: dict[str, Any] = {}  # the definitions, by id
        self.remembered: dict[str, dict[str, tuple[Any, Ability]]] = {}  # by event, and by the phrase's key
        waiting = list(abilities)
        self.any_line = waiting[0]  # for asking which rule to cite, where no line is the cause
        for ability in waiting:  # grows as it goes
            self.keywords.update(ability.definitions)
            for key, phrase in ability.remembers.items():
                self.remembered.setdefault(phrase.event_name(), {}).setdefault(key, (phrase, ability))
            for id, lines in ability.carried(self.lines_of):
                first = FIRST_CARRIED + len(self.carried)
                self.lines_of[id] = list(range(first, first + len(lines)))
                self.carried += lines
                waiting += lines

    def __getitem__(self, line: int) -> Ability:
        return self.carried[line - FIRST_CARRIED]


def set_lines_of(terms: TableConfig) -> SetLines | None:
    """Return what a match's lines ask for, or None if they ask for nothing. Most sets do not."""
    found = _tracked_in(terms.cards)
    if terms.extra_rules or terms.ruleset.own_lines:
        found += _tracked((*terms.ruleset.own_lines, *terms.extra_rules))
    return _set_lines(found) if found else None


def _tracked(abilities: Iterable[Any]) -> tuple[Ability, ...]:
    return tuple([each for each in abilities if getattr(each, "is_tracked", False)])


@lru_cache(maxsize=32)
def _tracked_in(cards: CardSet) -> tuple[Ability, ...]:
    return _tracked(ability for face in cards.faces.values() for ability in face.abilities)


_set_lines = lru_cache(maxsize=32)(SetLines)
