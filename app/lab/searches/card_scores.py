"""Which cards, and which pairs of cards, go with winning in games of many different decks."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from math import fsum, sqrt

from app.lab.tally import Logged

_PASSES = 6
_PRIOR_GAMES = 12  # a card or a pair starts as if it had made no difference in so many games
_PAIRS_KEPT = 12

PairKeys = tuple[str, str]


class CardScores:
    """A ridge regression of winning on the cards that a deck met in each game.

    `cards` has each card's coefficient. `pairs` has those that won most surely beyond their two cards'
    coefficients, the surest first, each with the win rate that it adds.
    """

    def __init__(self, games: Sequence[Logged]) -> None:
        self.cards: dict[str, float] = defaultdict(float)
        residuals, met = [float(game.won) for game in games], defaultdict[str, list[int]](list)
        for at, game in enumerate(games):
            for key in game.cards:
                met[key].append(at)
        for _ in range(_PASSES):
            mean = fsum(residuals) / max(1, len(games))
            residuals = [each - mean for each in residuals]
            for key, places in met.items():
                total = fsum(residuals[at] for at in places) - _PRIOR_GAMES * self.cards[key]
                step = total / (len(places) + _PRIOR_GAMES)
                self.cards[key] += step
                for at in places:
                    residuals[at] -= step
        together = defaultdict[PairKeys, list[float]](list)
        for game, residual in zip(games, residuals, strict=True):
            for pair in combinations(game.cards, 2):
                together[pair].append(residual)
        sums = {pair: (fsum(each), len(each) + _PRIOR_GAMES) for pair, each in together.items()}
        surest = sorted(sums, key=lambda pair: -sums[pair][0] / sqrt(sums[pair][1]))[:_PAIRS_KEPT]
        self.pairs = {pair: sums[pair][0] / sums[pair][1] for pair in surest if sums[pair][0] > 0}

    def worth(self, key: str, deck: set[str]) -> float:
        """Return a card's score in a deck with these cards, with that of its best pair there."""
        paired = (extra for pair, extra in self.pairs.items() if key in pair and {*pair} <= deck)
        return self.cards[key] + max(paired, default=0.0)
