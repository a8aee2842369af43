"""What a move costs. A cost is chosen first and paid afterwards, so backing out of a move pays nothing."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import Text

G = TypeVar("G", bound=Game)


class Cost(Generic[G]):
    """The base of a cost. `rule` is cited when it is paid, and on a card that cannot be paid for.

    In each method, `what` is the thing that is paid for. For a move, that is its card.
    """

    rule: str

    def is_affordable(self, game: G, seat: int, what: Any) -> bool:
        """Return whether the seat could pay now."""
        raise NotImplementedError

    def choose(self, game: G, seat: int, what: Any) -> Flow[list[Card] | None]:
        """Ask which cards pay, and change nothing. Return None if it cannot be paid after all."""
        yield from ()
        return []

    def pay(self, game: G, seat: int, what: Any, cards: list[Card]) -> bool:
        """Pay with the chosen cards. Return False, and change nothing, if they no longer cover it."""
        raise NotImplementedError


@dataclass(frozen=True)
class CounterCost(Cost[G]):
    """A cost that is paid from one of the seat's counters: `price` gives the amount for a card."""

    rule: str
    counter: str
    price: Callable[[G, int, Card], int]

    def is_affordable(self, game: G, seat: int, what: Card) -> bool:
        return self.price(game, seat, what) <= game.counter(seat, self.counter)

    def pay(self, game: G, seat: int, what: Card, cards: list[Card]) -> bool:
        if not self.is_affordable(game, seat, what):
            return False
        game.add_counters(seat, self.counter, -max(0, self.price(game, seat, what)), self.rule)
        return True


class RestingCost(Cost[G]):
    """A cost that is paid by resting cards, which the player picks one at a time.

    A subclass writes `payers`, `owed` and `prompt`. `verb` is that of the options.
    """

    verb = "pay"

    def payers(self, game: G, seat: int, what: Any) -> Sequence[Card]:
        """Return the cards that could be rested for it."""
        raise NotImplementedError

    def owed(self, game: G, seat: int, what: Any, cards: Sequence[Card]) -> int:
        """Return how much would be left to pay if these cards were rested."""
        raise NotImplementedError

    def prompt(self, game: G, seat: int, what: Any, cards: Sequence[Card]) -> Text:
        """Return the question for the next card, once these have been picked."""
        raise NotImplementedError

    def candidates(self, game: G, seat: int, what: Any, cards: Sequence[Card]) -> list[Card]:
        """Return the cards that could be picked after these: those that lower what is owed."""
        owed = self.owed(game, seat, what, cards)
        others = (card for card in self.payers(game, seat, what) if card not in cards)
        return [card for card in others if self.owed(game, seat, what, [*cards, card]) < owed]

    def barred(self, game: G, seat: int, what: Any, cards: Sequence[Card]) -> Iterable[tuple[Card, str]]:
        """Give the cards that a player might try to pick after these, each with the rule to show on it."""
        return ()

    def pick(self, game: G, seat: int, what: Any, cards: list[Card]) -> Flow[Sequence[Card]]:
        """Ask for one more of the `candidates`. Return no card if there is none."""
        card = yield from game.choose(
            seat,
            self.rule,
            self.prompt(game, seat, what, cards),
            lambda: self.candidates(game, seat, what, cards),
            verb=self.verb,
            barred=lambda: self.barred(game, seat, what, cards),
            about=[what, *cards],
        )
        return [] if card is None else [card]

    def rest(self, game: G, seat: int, what: Any, cards: list[Card]) -> None:
        """Rest the cards, and say so in the log's line `paid`."""
        for card in cards:
            game.rest(card, self.rule, None)
        game.note(self.rule, "paid", seat=seat, cards=cards)

    def is_affordable(self, game: G, seat: int, what: Any) -> bool:
        return self.owed(game, seat, what, self.payers(game, seat, what)) <= 0

    def choose(self, game: G, seat: int, what: Any) -> Flow[list[Card] | None]:
        cards: list[Card] = []
        while self.owed(game, seat, what, cards) > 0:
            more = yield from self.pick(game, seat, what, cards)
            if not more:
                return None
            cards += more
        return cards

    def pay(self, game: G, seat: int, what: Any, cards: list[Card]) -> bool:
        payers = self.payers(game, seat, what)
        cards = [card for card in cards if card in payers]  # a table tool may have moved some
        if self.owed(game, seat, what, cards) > 0:
            return False
        self.rest(game, seat, what, cards)
        return True
