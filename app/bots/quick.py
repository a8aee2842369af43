"""Choosing without a search: at random, or as a coach rates the options."""

from collections.abc import Sequence
from random import Random
from typing import Any
from weakref import WeakKeyDictionary

from app.bots.learning.coach import LearntCoach
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question

_TIE = 1e-9
_FREE_REPEATS, _MOST_REPEATS = 4, 50

_made = WeakKeyDictionary[Game, tuple[int, dict[object, int]]]()
"""For each game that a learnt coach plays, a turn and how often each move has been made in it."""


def at_random(options: Sequence[Option], rng: Random) -> Option:
    """Return any option, each as likely as the next."""
    # Of Random's methods, only `random` is promised to give the same numbers in every Python.
    return options[int(rng.random() * len(options))]


def best_rated(
    coach: Coach[Any], game: Game, question: Question, options: list[Option], rng: Random
) -> Option:
    """Return the option that a coach rates best, and count it as made."""
    best = by_rating(options, ratings_of(coach, game, question, options), rng)
    if isinstance(coach, LearntCoach):
        count_move(game, question, best)
    return best


def ratings_of(coach: Coach[Any], game: Game, question: Question, options: list[Option]) -> Sequence[float]:
    """Return a coach's ratings.

    A learnt coach cannot see that two moves undo each other, so it tires of a move that it keeps making.
    """
    ratings = coach.rate(game, question, options)
    if not isinstance(coach, LearntCoach) or not is_going_round(game):
        return ratings
    made = _made_this_turn(game)
    return [
        rating - max(0, made.get(_move(question, option), 0) - _FREE_REPEATS)
        for option, rating in zip(options, ratings, strict=True)
    ]


def count_move(game: Game, question: Question, option: Option) -> None:
    """Note that a learnt coach has chosen an option."""
    if option.verb != "pass":
        made, move = _made_this_turn(game), _move(question, option)
        made[move] = made.get(move, 0) + 1


def is_going_round(game: Game) -> bool:
    """Return whether a learnt coach has made one move again and again in this turn."""
    return _repeats(game) > _FREE_REPEATS


def is_stuck(game: Game) -> bool:
    """Return whether a learnt coach has made one move so often in this turn that it can do no good."""
    return _repeats(game) > _MOST_REPEATS


def _repeats(game: Game) -> int:
    return max(_made_this_turn(game).values(), default=0) if game in _made else 0


def _made_this_turn(game: Game) -> dict[object, int]:
    turn, made = _made.get(game, (None, {}))
    if turn != game.state.turn:
        _, made = _made[game] = game.state.turn, {}
    return made


def _move(question: Question, option: Option) -> object:
    """The same target is a new move for each card that is aimed at it."""
    return question.seat, option.verb, option.value, *[card.id for card in (*option.cards, *question.about)]


def by_rating(options: Sequence[Option], ratings: Sequence[float], rng: Random) -> Option:
    """Return the option with the highest rating, breaking ties at random."""
    best = max(ratings) - _TIE
    return at_random([option for option, rating in zip(options, ratings, strict=True) if rating >= best], rng)
