"""The bots, by name."""

from random import Random
from typing import ClassVar

from app.words import problem
from rules.kernel.errors import Refusal, nearest
from rules.kernel.match import Match
from rules.kernel.questions import Option


class Bot:
    """Takes any option, each as likely as the next. One bot plays one seat, from a seed of its own."""

    takes_samples: ClassVar[bool] = False
    """Whether its match must be `restorable`."""

    def __init__(self, seed: bytes) -> None:
        self._rng = Random(int.from_bytes(seed))

    def choose(self, match: Match) -> Option:
        """One of `match.options`, for the seat that is asked."""
        return self._any(match.options)

    def _any(self, options: list[Option]) -> Option:
        # Of Random's methods, only `random` is promised to give the same numbers in every Python.
        return options[int(self._rng.random() * len(options))]


class QuickBot(Bot):
    """Takes the option that the game's coach rates best."""

    def choose(self, match: Match) -> Option:
        assert match.question is not None
        options = match.options
        rated = match.terms.ruleset.coach.rate(match.game, match.question, options)
        best = max(rated) - 1e-9
        return self._any([option for option, rating in zip(options, rated, strict=True) if rating >= best])


BOTS = {"random": Bot, "quick": QuickBot}


def find_bot(name: str) -> type[Bot]:
    if name not in BOTS:
        raise Refusal(problem("unknown_bot", name=name, known=list(BOTS), hint=nearest(name, BOTS)))
    return BOTS[name]
