"""One batch of learning: a policy plays itself, and the games say how its weights should change.

The method is natural actor-critic. The critic predicts who wins from the table as each turn begins. A
choice is credited with how that prediction moved over the next few turns, which is far less noisy than
who won in the end. A regression of those credits on the choices' features is the natural policy gradient.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from math import fsum, sqrt
from random import Random

from msgspec import Struct

from app.bots.learning.cards import printed
from app.bots.learning.coach import LearntCoach, Policy, standings
from app.bots.learning.options import Described, describe, kind_of_move
from app.bots.learning.weights import Example, Features, Term, Weights, add_to, fit, softmax
from app.bots.safety import has_lost, is_follow_up
from rules.kernel.chance import seed_from
from rules.kernel.errors import RuleError
from rules.kernel.flow.game import Game
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match

_WORK_OF_A_DEAL, _WORK_OF_A_DECISION = 20, 3  # a step is 1, and so is an option that is rated
_MAX_WORK_OF_A_GAME = 12_000
_MAX_GAMES = 80
_LONGEST_SEGMENT = 30  # decisions, after which the table is judged even if no turn has begun
_SURE = 0.98  # a choice that is this likely teaches nothing
_UNLIKELY = 0.02
_ACTOR_RATE, _CRITIC_RATE = 0.004, 0.004
_ACTOR_FADING, _CRITIC_FADING = 0.6, 0.3  # the share of a later result that is lost in a round of turns


class Update(Struct):
    """What one batch found: the changes to make, how often each kind of move was made, and which lost."""

    options: Weights
    standing: Features
    made: dict[str, int]
    lost: list[str]
    faces: list[int]


@dataclass
class _Segment:
    """The play from one judging of the table to the next. `choices` are each a team and a gradient."""

    teams: list[Features]
    chances: list[float]
    turn: int
    choices: list[tuple[int, list[Term]]] = field(default_factory=list)
    decisions: int = 0


def play_batch(policy: Policy, config: Callable[[int], MatchConfig], batch: int, work: int) -> Update:
    """Play whole games until so much work is done. `config` gives a game's configuration by a number."""
    player = _SelfPlay(LearntCoach(policy), Random(batch))
    games = 0
    while player.work < work and games < _MAX_GAMES:
        player.play(config(int(player.rng.random() * 1_000_000)), seed_from("learn", batch, games))
        games += 1
    credits = [credit for _, credit in player.choices]
    spread = sqrt(fsum([each * each for each in credits]) / max(1, len(credits))) or 1
    choices = player.shuffled([(terms, credit / spread) for terms, credit in player.choices])
    standing = fit(player.shuffled(player.tables), _CRITIC_RATE).get("", {})
    return Update(fit(choices, _ACTOR_RATE), standing, player.made, list(player.lost), sorted(player.faces))


class _SelfPlay:
    def __init__(self, coach: LearntCoach, rng: Random) -> None:
        self.coach, self.rng, self.work = coach, rng, 0
        self.choices: list[Example] = []
        self.tables: list[Example] = []
        self.made = Counter[str]()
        self.lost: dict[str, None] = {}
        self.faces: set[int] = set()

    def shuffled(self, examples: list[Example]) -> list[Example]:
        return sorted(examples, key=lambda _: self.rng.random())

    def play(self, config: MatchConfig, seed: bytes) -> None:
        self.work += _WORK_OF_A_DEAL
        try:
            match = Match.start(config, seed, record=False, restorable=False)
            segments = self._play_out(match)
        except RuleError:  # the lab reports a rule that fails, and the other games still teach
            return
        self.faces.update(printed(card.face, config.ruleset).identity for card in match.game.by_id.values())
        self._credit(match.game, segments)

    def _play_out(self, match: Match) -> list[_Segment]:
        game, limit = match.game, self.work + _MAX_WORK_OF_A_GAME
        segments = [self._judge(game)]
        mover, move = 0, list[str]()  # the kinds of the choices that make up the last move
        while (question := match.question) is not None and self.work < limit:
            options, segment = match.options, segments[-1]
            if segment.decisions and (
                game.state.turn != segment.turn or segment.decisions > _LONGEST_SEGMENT
            ):
                segments.append(segment := self._judge(game))
            option = options[0]
            self.work += 1
            if len(options) > 1:
                self.work += _WORK_OF_A_DECISION + len(options)
                segment.decisions += 1
                described = describe(game, question, options)
                chances = softmax(self.coach.ratings(described))
                taken = _draw(chances, self.rng)
                if max(chances) < _SURE:
                    segment.choices.append((game.teams[question.seat], _gradient(described, chances, taken)))
                option = options[taken]
                kind = kind_of_move(game, question, option)
                self.made[kind] += 1
                if question.seat == mover and is_follow_up(question) and not question.window:
                    move.append(kind)
                elif not (question.window and option.verb == "pass"):
                    mover, move = question.seat, [kind]
                else:
                    self.lost[kind] = None  # passing up a response can always lose
            match.answer(option)
            if has_lost(game, mover):
                self.lost.update(dict.fromkeys(move))
        return segments

    def _judge(self, game: Game) -> _Segment:
        teams = standings(game)
        self.work += 2 * len(teams)
        return _Segment(teams, self.coach.chances(teams), game.state.turn)

    def _credit(self, game: Game, segments: list[_Segment]) -> None:
        count = len(segments[0].teams)
        for_actor = for_critic = _shares(game, count)
        for segment in reversed(segments):
            chances = segment.chances
            for team, gradient in segment.choices:
                self.choices.append((gradient, for_actor[team] - chances[team]))
            mean: Features = {}
            for features in segment.teams:
                add_to(mean, features, 1 / count)
            for team in range(count if count > 2 else 1):
                ahead = dict(segment.teams[team])
                add_to(ahead, mean, -1)
                ahead = {name: count * value for name, value in ahead.items() if abs(value) > 1e-9}
                self.tables.append(([("", ahead, 1)], count * count * (for_critic[team] - chances[team])))
            for_actor = _blend(for_actor, chances, _ACTOR_FADING / count)
            for_critic = _blend(for_critic, chances, _CRITIC_FADING / count)


def _shares(game: Game, count: int) -> list[float]:
    """Return each team's share of the win. A draw or a stall is shared by all."""
    result = game.state.result
    winners = {game.teams[seat] for seat in result.winners} if result else set()
    if not winners and not any(game.teams):
        winners = {1}
    return [(team in winners) / len(winners) if winners else 1 / count for team in range(count)]


def _blend(later: list[float], now: list[float], share: float) -> list[float]:
    return [each + share * (own - each) for each, own in zip(later, now, strict=True)]


def _draw(chances: list[float], rng: Random) -> int:
    left = rng.random()
    for place, chance in enumerate(chances):
        left -= chance
        if left < 0:
            return place
    return chances.index(max(chances))


def _gradient(described: list[Described], chances: list[float], taken: int) -> list[Term]:
    """Return the features of the option that was taken, less those that were to be expected."""
    terms: dict[tuple[str, int], Term] = {}
    for place, ((_, own), chance) in enumerate(zip(described, chances, strict=True)):
        for group, features, factor in own:
            key = group, id(features)
            before = terms[key][2] if key in terms else 0
            terms[key] = group, features, before + factor * ((place == taken) - chance)
    return [term for term in terms.values() if term[1] and abs(term[2]) > _UNLIKELY]
