"""Choosing without a search: at random, or as the game's coach rates the options."""

from collections.abc import Sequence
from random import Random

from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question

_TIE = 1e-9


def at_random(options: Sequence[Option], rng: Random) -> Option:
    """Return any option, each as likely as the next."""
    # Of Random's methods, only `random` is promised to give the same numbers in every Python.
    return options[int(rng.random() * len(options))]


def best_rated(game: Game, question: Question, options: list[Option], rng: Random) -> Option:
    """Return the option that the game's coach rates best."""
    return by_rating(options, game.terms.ruleset.coach.rate(game, question, options), rng)


def by_rating(options: Sequence[Option], ratings: Sequence[float], rng: Random) -> Option:
    """Return the option with the highest rating, breaking ties at random."""
    best = max(ratings) - _TIE
    return at_random([option for option, rating in zip(options, ratings, strict=True) if rating >= best], rng)
