"""The bots, by name."""

from random import Random
from typing import Any, ClassVar

from app.bots.learning.coach import LearntCoach, has_coach, unpack
from app.bots.learning.shipped import nearest_template, shipped
from app.bots.learning.subjects import names_of
from app.bots.quick import at_random, by_rating, count_move, is_going_round, is_stuck, ratings_of
from app.bots.safety import loses_at_once
from app.bots.search import Effort, rank_options
from app.bots.tree import option_key
from app.words import problem
from rules.kernel.errors import Refusal, nearest
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.questions import Option
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match


def coach_for(config: MatchConfig, policy: bytes) -> Coach[Any]:
    """Return the game's own coach, or else that of a policy, or else that of the most alike template."""
    if has_coach(config.ruleset):
        return config.ruleset.coach
    return LearntCoach(unpack(policy or shipped(nearest_template(names_of(config.ruleset)))), config)


class Bot:
    """The random bot, and the base of the others.

    One bot plays one seat of one match, from a seed of its own. `policy` is what it has learnt of the game.
    """

    takes_samples: ClassVar[bool] = False
    """Whether it searches samples in every game, and so is too slow to think on an event loop."""

    def __init__(self, seed: bytes, policy: bytes = b"") -> None:
        self._rng, self._policy = Random(int.from_bytes(seed)), policy

    @classmethod
    def needs_samples(cls, config: MatchConfig) -> bool:
        """Return whether its match must be `restorable`."""
        return cls.takes_samples

    def choose(self, match: Match) -> Option:
        """Return one of `match.options`, for the seat that is asked."""
        return at_random(match.options, self._rng)

    def skip_choice(self) -> None:
        """Go on as if it had chosen. Unless it `needs_samples`, all that a choice does to it is one draw."""
        self._rng.random()


class QuickBot(Bot):
    """Takes the option that is rated best. With no written coach, it first checks that it does not lose."""

    _coach: Coach[Any] | None = None

    @classmethod
    def needs_samples(cls, config: MatchConfig) -> bool:
        return cls.takes_samples or not has_coach(config.ruleset)

    def choose(self, match: Match) -> Option:
        game, question, options = match.game, match.question, match.options
        assert question is not None
        coach = self._coach = self._coach or coach_for(match.terms, self._policy)
        ratings = ratings_of(coach, game, question, options)
        best = by_rating(options, ratings, self._rng)
        if isinstance(coach, LearntCoach):
            if not is_stuck(game):  # or else it would repeat a move for ever, to put off losing
                best = (
                    self._sound_option(match, coach, best, dict(zip(options, ratings, strict=True))) or best
                )
            count_move(game, question, best)
        return best

    def _sound_option(
        self, match: Match, coach: LearntCoach, best: Option, ratings: dict[Option, float]
    ) -> Option | None:
        """Return the best rated option that does not lose at once, if there is one."""
        game, question = match.game, match.question
        assert question is not None
        while not coach.is_safe(game, question, best) and loses_at_once(match, best, coach):
            losing = option_key(game, question.seat, best)
            options = [each for each in ratings if option_key(game, question.seat, each) != losing]
            if not options:
                return None
            ratings = {each: ratings[each] for each in options}
            best = by_rating(options, list(ratings.values()), self._rng)
        return best


class SearchBot(QuickBot):
    """Searches a tree of the likeliest options on samples, and takes the one that does best."""

    takes_samples = True
    effort = Effort()

    def choose(self, match: Match) -> Option:
        coach = self._coach = self._coach or coach_for(match.terms, self._policy)
        if is_going_round(match.game):
            return super().choose(match)
        best = rank_options(match, self._rng, self.effort, coach)[0].option
        if isinstance(coach, LearntCoach):
            assert match.question is not None
            count_move(match.game, match.question, best)
        return best


BOTS = {"random": Bot, "quick": QuickBot, "search": SearchBot}
USUAL_BOT = "quick"


def find_bot(name: str) -> type[Bot]:
    """Return the bot with this name. Raises `Refusal`."""
    if name not in BOTS:
        raise Refusal(problem("unknown_bot", name=name, known=list(BOTS), hint=nearest(name, BOTS)))
    return BOTS[name]
