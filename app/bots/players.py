"""The bots, by name."""

from random import Random
from typing import ClassVar

from app.bots.quick import at_random, best_rated
from app.bots.search import Effort, rank_options
from app.words import problem
from rules.kernel.errors import Refusal, nearest
from rules.kernel.flow.questions import Option
from rules.kernel.match.match import Match


class Bot:
    """The random bot, and the base of the others. One bot plays one seat, from a seed of its own."""

    takes_samples: ClassVar[bool] = False
    """Whether its match must be `restorable`. Such a bot is too slow to think on an event loop."""

    def __init__(self, seed: bytes) -> None:
        self._rng = Random(int.from_bytes(seed))

    def choose(self, match: Match) -> Option:
        """Return one of `match.options`, for the seat that is asked."""
        return at_random(match.options, self._rng)


class QuickBot(Bot):
    """Takes the option that the game's coach rates best."""

    def choose(self, match: Match) -> Option:
        assert match.question is not None
        return best_rated(match.game, match.question, match.options, self._rng)


class SearchBot(Bot):
    """Searches a tree of the coach's likeliest options on samples, and takes the one that does best."""

    takes_samples = True
    effort = Effort()

    def choose(self, match: Match) -> Option:
        return rank_options(match, self._rng, self.effort)[0].option


BOTS = {"random": Bot, "quick": QuickBot, "search": SearchBot}
USUAL_BOT = "quick"


def find_bot(name: str) -> type[Bot]:
    """Return the bot with this name. Raises `Refusal`."""
    if name not in BOTS:
        raise Refusal(problem("unknown_bot", name=name, known=list(BOTS), hint=nearest(name, BOTS)))
    return BOTS[name]
