"""The tree of an information-set Monte Carlo search, below the option that it is about.

A node stands for the choices made so far, whatever the hidden cards were, so one tree serves every
sample. An option is weighed by how often it was on offer, since another sample may lack it.
"""

from dataclasses import dataclass, field
from math import isqrt, sqrt  # correctly rounded on every machine, unlike `log` and `exp`
from random import Random
from typing import Any

from app.bots.quick import best_rated, by_rating
from rules.kernel.flow.coach import Coach
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.match.driver import Driver

_LONGEST_PLAYOUT = 1_000
_VISITS_TO_WIDEN = 8  # a node tries its second option after this many, and its third after four times that
_MAX_RATING_GAP = 1.5  # how far below the coach's favourite an option may be rated
_RATING_WEIGHT = 0.05  # what the coach's point is worth, on the scale of an outcome
_EXPLORATION = 0.03
_PRIOR_VISITS = 3  # a child counts this many visits as good as its parent's, beside its own


@dataclass
class Node:
    """One node of a search tree. `gain` is for the seat that searches, summed over the `visits`."""

    visits: int = 0
    offers: int = 0
    gain: float = 0
    children: dict[object, "Node"] = field(default_factory=dict)

    def select(
        self, coach: Coach[Any], game: Game, question: Question, options: list[Option], side: int, rng: Random
    ) -> tuple[Option, "Node"]:
        """The option to try next, and its node. `side` is 1 for the searcher's team, and else -1."""
        ratings = coach.rate(game, question, options)
        favourite, best = by_rating(options, ratings, rng), max(ratings)
        likely = {(question.seat, option_key(game, question.seat, favourite)): (favourite, best)}
        width = 1 + isqrt(self.visits // _VISITS_TO_WIDEN)
        for option, rating in sorted(zip(options, ratings, strict=True), key=lambda pair: -round(pair[1], 9)):
            if len(likely) == width or rating < best - _MAX_RATING_GAP:
                break
            likely.setdefault((question.seat, option_key(game, question.seat, option)), (option, rating))
        for key in likely:
            self.children.setdefault(key, Node()).offers += 1

        def score(key: object) -> float:
            child = self.children[key]
            gain = (child.gain + _PRIOR_VISITS * self.gain / self.visits) / (child.visits + _PRIOR_VISITS)
            return side * gain + _EXPLORATION * sqrt(child.offers) / (1 + child.visits)

        chosen = max(likely, key=lambda key: score(key) + _RATING_WEIGHT * round(likely[key][1], 9))
        return likely[chosen][0], self.children[chosen]


@dataclass
class Playout:
    """One simulated game: the nodes that it went through, its moves, and its outcome from -1 to 1."""

    path: list[Node]
    moves: int = 0
    outcome: float = 0

    def back_up(self, gain: float) -> None:
        """Add the playout's gain to every node that it went through."""
        for node in self.path:
            node.visits += 1
            node.gain += gain


def option_key(game: Game, seat: int, option: Option) -> object:
    """Return a key that options share if, to this seat, they differ only in which copy they take."""
    cards = tuple(
        (card.face.key, card.zone, card.seat, card.rested, card.host, *card.counters.items())
        if card.known >> seat & 1 and not game.attached(card)
        else card.id
        for card in option.cards
    )
    return option.verb, option.value, cards


def play_out(coach: Coach[Any], driver: Driver, root: Node, seat: int, horizon: int, rng: Random) -> Playout:
    """Simulate a game from the driver's position.

    It goes down the tree to a new node, and on as `quick` plays, until the turn `horizon` begins.
    """
    game, playout = driver.game, Playout([root])
    while (question := driver.question) is not None and playout.moves < _LONGEST_PLAYOUT:
        if game.state.turn >= horizon:
            if (lead := coach.lead(game, seat)) is not None:
                playout.outcome = lead / (1 + abs(lead))
                return playout
            horizon += _LONGEST_PLAYOUT
        options, node = driver.options, playout.path[-1]
        playout.moves += 1
        if len(options) == 1:
            driver.take(options[0])
        elif node.visits:
            side = 1 if game.teams[question.seat] == game.teams[seat] else -1
            option, child = node.select(coach, game, question, options, side, rng)
            playout.path.append(child)
            driver.take(option)
        else:
            driver.take(best_rated(coach, game, question, options, rng))
    if (result := game.state.result) is not None and result.winners:
        playout.outcome = 1 if seat in result.winners else -1
    return playout
