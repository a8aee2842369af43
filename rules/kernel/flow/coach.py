"""What a game teaches the bots about itself."""

from __future__ import annotations

from collections.abc import Sequence
from typing import ClassVar, Generic, TypeVar

from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question

G = TypeVar("G", bound="Game")


class Coach(Generic[G]):
    """Subclass it to make a game's bots stronger. As it stands, it would rather act than pass.

    A coach keeps nothing between calls, changes nothing and knows no card by name. So that every
    machine plays the same games, it calls no `math` function whose last digit may differ.
    """

    foresight: ClassVar[int] = 2
    """How many turns' ends `search` plays past before it asks for the `lead`."""

    def rate(self, game: G, question: Question, options: list[Option]) -> Sequence[float]:
        """How good each option is for the seat that is asked. `quick` takes the best, and ties at random.

        It may read only what that seat knows, which the conformance suite checks. `search` looks
        closer at the best few, so a point should be worth about a card.
        """
        return [_usual_rating(question.seat, option) for option in options]

    def lead(self, game: G, seat: int) -> float | None:
        """How far the seat's team is ahead as a turn begins: 0 is level, and 1 about three wins in four.

        It is asked only of samples, so it may read every card. With None, `search` plays to the end.
        """
        return None

    def stakes(self, question: Question) -> float:
        """The share of its usual thought that `search` gives a question. At 0 it answers as `quick` does."""
        return 1


def _usual_rating(seat: int, option: Option) -> float:
    """Rate any move above a pass, and a known card with larger numbers a little higher."""
    if option.verb == "pass":
        return 0
    if option.cards and option.card.known >> seat & 1:
        return 1 + sum(option.card.face.numbers.values()) / 100
    return 1
