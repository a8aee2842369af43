"""The scores and goals that the table shows, worked out from the lines that end the game."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from rules.effects.phrases.groups import OR_MORE, Group
from rules.effects.phrases.nouns import CARD
from rules.effects.syntax.phrase import in_words
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.words import Wording
from rules.written.phrases.lines import (
    EndsFor,
    EndsWhen,
    EndsWithRound,
    Ranking,
    TieBreak,
)
from rules.written.phrases.names import Area
from rules.written.phrases.players import Holding, OfCards, OfCounter, Quota, Standing
from rules.written.play.declaring import Declaration
from rules.written.play.game import RuleAbility
from rules.written.text.problems import WORDS
from rules.written.text.rule_lines import RuleLine
from rules.written.text.secrecy import peeks


def declare_scores(setup: TableSetup, declared: Declaration) -> Iterator[tuple[str, Wording]]:
    """Have the table show, as scores, each public number that decides the game, and give their words."""
    names, scores = {each.id: each.name for each in setup.counters}, declared.table.scores
    for line in declared.lines:
        if not isinstance(line.tree, Ranking | EndsFor) or isinstance(line.tree, TieBreak):
            continue
        standing = line.tree.most if isinstance(line.tree, Ranking) else line.tree.players.standing
        rule, holding = _ability_of(declared, line), standing.holding
        if isinstance(holding, OfCounter):
            id, name = holding.counter.id, names[holding.counter.id]
        elif any(peeks(holding)):
            continue
        else:
            id, name = f"score{len(scores) + 1}", _name_of(setup, holding)
            scores[id] = partial(_held, rule, standing)
            yield f"score.{id}", name
        yield f"race.{id}", name
        if isinstance(standing, Quota) and standing.bound == OR_MORE:
            scores[f"{id}_goal"] = partial(_goal, rule, standing)
            yield f"score.{id}_goal", WORDS["score.goal"]
    for line in declared.lines:
        if isinstance(line.tree, EndsWithRound | EndsWhen) and not _is_about_a_round(line.tree):
            for part in line.tree.walk():
                if isinstance(part, Quota) and part.bound == OR_MORE and isinstance(part.holding, OfCounter):
                    id = f"{part.holding.counter.id}_goal"
                    scores.setdefault(id, partial(_goal, _ability_of(declared, line), part))
                    yield f"score.{id}", WORDS["score.goal"]


def _is_about_a_round(line: EndsWithRound | EndsWhen) -> bool:
    return isinstance(line, EndsWhen) and line.period.id == "round"


def _name_of(setup: TableSetup, holding: Holding) -> Wording:
    """Return a score's name. A count of all the cards in a hand goes by the hand's name."""
    if isinstance(holding, OfCards) and holding.group == Group(None, (), CARD, (), holding.group.within):
        areas = [part.id for part in holding.walk() if isinstance(part, Area)]
        if areas == ["hand"]:
            return next(zone.name for zone in setup.zones if zone.id == "hand")
    return in_words(holding)


def _ability_of(declared: Declaration, line: RuleLine) -> RuleAbility:
    return next(each for each in declared.abilities if each.id == line.id)


def _held(rule: RuleAbility, standing: Standing, game: Any, seat: int) -> int:
    return standing.holding.of(rule.use(game, seat))


def _goal(rule: RuleAbility, quota: Quota, game: Any, seat: int) -> int:
    return quota.limit.of(rule.use(game, seat))
