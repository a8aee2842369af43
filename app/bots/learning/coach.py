"""The coach that a learnt policy makes."""

import zlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec import Struct

from app.bots.learning.cards import printed
from app.bots.learning.options import Described, describe, kind_of_move
from app.bots.learning.subjects import Origin, rules_digest, settings_digest
from app.bots.learning.table import standing
from app.bots.learning.weights import Features, Weights, dot, softmax
from rules.effects.coach import EffectCoach
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.ruleset import Ruleset


class Policy(Struct):
    """What has been learnt of a game: weights for the features of `options`, and of a seat's `standing`.

    `safe` are the kinds of move that never lost at once, and `faces` identify the cards that it met.
    """

    options: Weights = {}
    standing: Features = {}
    safe: list[str] = []
    faces: list[int] = []
    origin: Origin = Origin()


def pack(policy: Policy) -> bytes:
    """Return a policy as it is kept and sent: compressed JSON."""
    return zlib.compress(msgspec.json.encode(policy), 9)


@lru_cache(maxsize=32)
def unpack(packed: bytes) -> Policy:
    """Read a policy, which must then not be changed. No bytes are a policy that knows nothing."""
    return msgspec.json.decode(zlib.decompress(packed), type=Policy) if packed else Policy()


def has_coach(ruleset: Ruleset) -> bool:
    """Return whether somebody has written a coach for the game. If not, its bots learn it."""
    return type(ruleset.coach) not in (Coach, EffectCoach)


def standings(game: Game) -> list[Features]:
    """Return each team's features. A lone team plays against the game, which has none."""
    teams: list[Features] = [{} for _ in range(max(1, *game.teams) + 1)]
    for seat, team in enumerate(game.teams):
        own = standing(game, seat)
        for name, value in teams[team].items():
            own[name] = own.get(name, 0) + value
        teams[team] = own
    return teams


class LearntCoach(Coach[Any]):
    """Rates options and positions by a policy. With an empty one, it goes by the priors."""

    def __init__(self, policy: Policy, config: MatchConfig | None = None) -> None:
        """Only at a `config` with the rules that were learnt is any move known to be safe."""
        origin, self.policy = policy.origin, policy
        rules = config and (rules_digest(config.ruleset), settings_digest(config))
        self._safe = set(policy.safe) if rules == (origin.rules, origin.settings) else set()
        self._faces = set(policy.faces)

    def is_safe(self, game: Game, question: Question, option: Option) -> bool:
        """Return whether such a move never lost at once in learning, with no new card in it or in play."""
        if kind_of_move(game, question, option) not in self._safe:
            return False
        for card in (*option.cards, *question.about, *game.cards_in(*game.terms.in_play)):
            is_known = card.known >> question.seat & 1
            if is_known and printed(card.face, game.terms.ruleset).identity not in self._faces:
                return False
        return True

    def rate(self, game: Game, question: Question, options: list[Option]) -> Sequence[float]:
        return self.ratings(describe(game, question, options))

    def ratings(self, options: list[Described]) -> list[float]:
        """Rate options that have been described."""
        weights, found = self.policy.options, []
        sums: dict[tuple[str, int], float] = {}  # options share the table's features, and copies their own
        for rating, terms in options:
            for group, features, factor in terms:
                key = group, id(features)
                if key not in sums:
                    sums[key] = dot(weights.get(group), features)
                rating += factor * sums[key]
            found.append(rating)
        return found

    def chances(self, teams: list[Features]) -> list[float]:
        """Return each team's chance to win, from their `standings`."""
        return softmax([dot(self.policy.standing, each) for each in teams])

    def lead(self, game: Game, seat: int) -> float | None:
        if not self.policy.standing:
            return None
        ahead = 2 * self.chances(standings(game))[game.teams[seat]] - 1
        return ahead / (1.001 - abs(ahead))
