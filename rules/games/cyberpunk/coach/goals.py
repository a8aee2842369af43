"""What a sponsor's victory asks for, read from its lines."""

from dataclasses import dataclass, field
from functools import lru_cache

from rules.effects import Condition, Fact, Group, Noun, Reaches, ReachesSigned, SeatCounter, Stat, ThereAre
from rules.games.cyberpunk.card_types import VICTORY
from rules.games.cyberpunk.victory import YouHave, conditions_of
from rules.kernel import Face


@dataclass
class Goals:
    """What a sponsor's victory asks for."""

    totals: dict[tuple[str, str], int] = field(default_factory=dict)  # by card type and number column
    counters: dict[str, int] = field(default_factory=dict)
    wanted: list[tuple[Group, int, int]] = field(default_factory=list)  # how many, and under which line
    facts: set[str] = field(default_factory=set)
    winning_lines: list[int] = field(default_factory=list)  # the lines that win when some card is played
    punknaught: bool = False


@lru_cache(maxsize=256)
def goals_of(sponsor: Face) -> Goals:
    """Read a sponsor's goals from its lines."""
    goals = Goals()
    for line, ability in enumerate(sponsor.abilities):
        if ability.column == VICTORY:
            if "when:played" in ability.keys:
                goals.winning_lines.append(line)
            for condition in conditions_of(ability):
                _read(goals, condition, line)
    return goals


def _read(goals: Goals, condition: Condition, line: int) -> None:
    parts = list(condition.walk())
    nouns = [each for each in parts if isinstance(each, Noun)]
    if any(noun.id == "punknaught" for noun in nouns):
        goals.punknaught = True
    elif isinstance(condition, Fact):
        goals.facts.add(condition.id)
    elif isinstance(condition, YouHave):
        goals.wanted.append((condition.each[0].group, 1, line))
    elif isinstance(condition, ThereAre):
        if condition.bound.id == "more" and condition.limit.value and condition.group.within is None:
            goals.wanted.append((condition.group, condition.limit.value, line))
    elif isinstance(condition, Reaches | ReachesSigned):
        limit = condition.limit.value if isinstance(condition, Reaches) else condition.limit.amount.value
        goal = (limit or 0) * (1 if isinstance(condition, Reaches) else condition.limit.sign)
        if not goal or (goal > 0) != (condition.bound.id == "more"):
            return  # an upper limit, which no card brings nearer
        for part in parts:
            if isinstance(part, SeatCounter):
                goals.counters[part.id] = goal
            elif isinstance(part, Stat) and nouns:
                goals.totals[nouns[0].type, part.id] = goal
