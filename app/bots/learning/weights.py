"""Linear models over named features, in arithmetic that gives the same bits on every machine.

That rules out `exp` and `log`, whose last digit differs between C libraries, and `sum` of floats, which
changed in Python 3.12. Nothing here iterates over a set.
"""

from collections.abc import Sequence
from itertools import repeat
from math import fsum
from operator import mul

Features = dict[str, float]
Weights = dict[str, Features]
"""Each group of features has weights of its own."""

Term = tuple[str, Features, float]
"""A group, its features, and a factor for them all."""

Example = tuple[list[Term], float]

_ZEROS = repeat(0.0)


def dot(weights: Features | None, features: Features) -> float:
    """Return the weighted sum of some features."""
    return fsum(map(mul, map(weights.get, features, _ZEROS), features.values())) if weights else 0.0


def add_to(total: Features, features: Features, factor: float = 1) -> None:
    """Add a multiple of some features to a total."""
    for name, value in features.items():
        total[name] = total.get(name, 0) + factor * value


def softmax(scores: Sequence[float]) -> list[float]:
    """Turn scores into chances, so that one point more is about e times as likely."""
    best, odds = max(scores), []
    for score in scores:
        power = max(0.0, 1 + (score - best) / 32)
        for _ in range(5):
            power *= power
        odds.append(power)
    total = fsum(odds)
    return [each / total for each in odds]


def fit(examples: list[Example], rate: float) -> Weights:
    """Return weights that predict the examples' targets, by one pass of least mean squares.

    Starting from 0 and stopping after one pass keeps the weight of a rare feature small. Each feature is
    measured in its own usual size, so that a game may count in ones or in thousands.
    """
    scales, weights = _inverse_squares(examples), Weights()
    scaled: dict[int, tuple[list[float], float]] = {}  # by `id`, since a card's features recur
    for done, (terms, target) in enumerate(examples):
        error, length = target, 0.0
        for group, features, factor in terms:
            if id(features) not in scaled:
                steps = list(map(mul, map(scales.__getitem__, features), features.values()))
                scaled[id(features)] = steps, fsum(map(mul, steps, features.values()))
            error -= factor * dot(weights.get(group), features)
            length += factor * factor * scaled[id(features)][1]
        step = 2 * rate * (1 - done / len(examples))
        error *= step / (1 + step * length)  # an implicit step, which never overshoots
        for group, features, factor in terms:
            own, change = weights.setdefault(group, {}), error * factor
            for name, value in zip(features, scaled[id(features)][0], strict=True):
                own[name] = own.get(name, 0.0) + change * value
    return weights


def _inverse_squares(examples: list[Example]) -> Features:
    """Return for each feature 1 over the square of its usual size: half its largest, and at least 1."""
    largest: Features = {}
    for features in {id(each): each for terms, _ in examples for _, each, _ in terms}.values():
        for name, value in features.items():
            if abs(value) > largest.get(name, -1):
                largest[name] = abs(value)
    return {name: 1 / max(1, size * size / 4) for name, size in largest.items()}
