"""Information-set Monte Carlo tree search, which compares the likeliest options at the root.

Each round deals one sample and plays every remaining option on that same sample, with the same dice, each
down a tree of its own. So luck cancels out of the differences.
"""

from dataclasses import dataclass, field
from itertools import islice
from math import fsum, sqrt  # correctly rounded on every machine, unlike `log` and `exp`
from random import Random
from typing import Any

from app.bots.learning.coach import LearntCoach
from app.bots.safety import loses_at_once
from app.bots.tree import Node, Playout, option_key, play_out
from rules.kernel.errors import RuleError
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Answer
from rules.kernel.flow.questions import Option, Question
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.driver import Driver, Position
from rules.kernel.match.match import Match

_COST_OF_A_DEAL = 5  # in moves


@dataclass(frozen=True)
class Effort:
    """How much searching one decision gets.

    `moves` bounds the moves that one decision plays out, and `rounds` its samples, at stakes of 1.
    """

    moves: int = 2_000
    rounds: int = 48
    least_stakes: float = 0
    width: int = 4
    max_rating_gap: float = 3.0  # how far below the coach's favourite an option may be rated
    rating_weight: float = 0.01  # what the coach's point is worth, on the scale of an outcome
    required_errors: float = 0.7  # standard errors by which an option must beat the favourite

    def stakes(self, match: Match) -> float:
        """Return how much the open question matters, which scales the search."""
        assert match.question is not None
        return max(self.least_stakes, match.terms.ruleset.coach.stakes(match.question))


@dataclass(eq=False)
class Candidate:
    """An option with the coach's `rating`, and the `outcomes` of its playouts, each from -1 to 1."""

    option: Option
    rating: float
    outcomes: list[float] = field(default_factory=list)
    copies: list[Option] = field(default_factory=list)  # all the options that it stands for
    tree: Node = field(default_factory=Node)

    def against(self, other: "Candidate") -> tuple[float, float]:
        """Return by how much it did better over the same samples, and the standard error of that."""
        total = squares = 0.0
        count = min(len(self.outcomes), len(other.outcomes))
        for own, others in zip(self.outcomes, other.outcomes, strict=False):
            total += own - others
            squares += (own - others) * (own - others)
        if count < 2:
            return total, abs(total)
        return total / count, sqrt(max(0.0, squares - total * total / count) / (count - 1) / count)


def rank_options(match: Match, rng: Random, effort: Effort, coach: Coach[Any]) -> list[Candidate]:
    """Search, and return every distinct option of the open question, the best first."""
    assert match.question is not None
    candidates = _candidates_of(coach, match.game, match.question, match.options, rng)
    likeliest = candidates[: effort.width]
    if isinstance(coach, LearntCoach):
        sound = (each for each in candidates if not loses_at_once(match, each.option, coach))
        likeliest = list(islice(sound, effort.width)) or likeliest
    favourite = likeliest[0]
    remaining = [each for each in likeliest if each.rating >= favourite.rating - effort.max_rating_gap]
    challengers, spent, stakes = remaining[1:], 0, effort.stakes(match)

    def edge(candidate: Candidate, errors: float) -> float:
        gain, error = candidate.against(favourite)
        return gain + errors * error + effort.rating_weight * (candidate.rating - favourite.rating)

    rounds = int(effort.rounds * stakes)
    warm_up_rounds = max(3, rounds // 8)  # before anyone is dropped for doing badly
    for done in range(1, rounds + 1):
        if not challengers or spent >= effort.moves * stakes:
            break
        spent += _run_round(coach, match, [favourite, *challengers], rng)
        if done == warm_up_rounds - 1:  # the same moves in another order come to the same thing
            challengers = [
                each
                for each in challengers
                if each.outcomes != favourite.outcomes or abs(each.outcomes[0]) == 1
            ]
        elif done >= warm_up_rounds:
            challengers = [each for each in challengers if edge(each, 0.5) > 0]
            if len(challengers) == 1 and done >= warm_up_rounds + 2 and edge(challengers[0], -2.5) > 0:
                break
    winners = [each for each in challengers if each.outcomes and edge(each, -effort.required_errors) > 0]
    best = max(winners, key=lambda each: edge(each, -effort.required_errors), default=favourite)
    tried = sorted((each for each in remaining if each is not best), key=lambda each: -edge(each, 0))
    return [best, *tried, *(each for each in candidates if each not in remaining)]


def _candidates_of(
    coach: Coach[Any], game: Game, question: Question, options: list[Option], rng: Random
) -> list[Candidate]:
    """The best rated first, ties by lot. Of options that differ only in which copy they take, one."""
    distinct: dict[object, Candidate] = {}
    ratings = coach.rate(game, question, options)
    for option, rating in zip(options, ratings, strict=True):
        key = option_key(game, question.seat, option), rating
        distinct.setdefault(key, Candidate(option, rating)).copies.append(option)
    return sorted(distinct.values(), key=lambda each: (-round(each.rating, 9), rng.random()))


def _run_round(coach: Coach[Any], match: Match, remaining: list[Candidate], rng: Random) -> int:
    """Return its cost in moves. Each tree learns how much better it did than the others."""
    assert match.question is not None
    seat = match.question.seat
    position, luck = match.sample(seat, rng).position, rng.random()
    playouts = [
        _play_out(coach, match.terms, position, seat, candidate, Random(luck)) for candidate in remaining
    ]
    total = fsum(playout.outcome for playout in playouts)
    for candidate, playout in zip(remaining, playouts, strict=True):
        candidate.outcomes.append(playout.outcome)
        playout.back_up(playout.outcome - (total - playout.outcome) / (len(remaining) - 1))
    return sum(playout.moves + _COST_OF_A_DEAL for playout in playouts)


def _play_out(
    coach: Coach[Any], config: MatchConfig, position: Position, seat: int, candidate: Candidate, rng: Random
) -> Playout:
    driver, first = Driver(config, position, logging=False, strict=True, restorable=False), candidate.option
    horizon = max(1, driver.game.state.turn) + coach.foresight
    try:
        driver.take(
            driver.find(Answer(seat, first.verb, tuple(card.id for card in first.cards), first.value))
        )
        return play_out(coach, driver, candidate.tree, seat, horizon, rng)
    except RuleError:  # a card that fails in thought must not fail the real game
        return Playout([])
