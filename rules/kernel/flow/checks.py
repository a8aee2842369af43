"""Rules that apply by themselves whenever the table has changed, such as the ways to win."""

from collections.abc import Callable, Collection
from dataclasses import KW_ONLY, dataclass
from typing import Generic, Literal, TypeVar

from rules.kernel.flow.game import Game

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, eq=False)
class Check(Generic[G]):
    """A rule that is applied after every change. It may not ask.

    If it depends only on the cards in some zones, and on some values or settings, name those in `watches`.
    It is then skipped until a card moves or turns over there, or an effect may have changed such a number.
    One that watches `zero:hp` runs only while `continuous.could_be_zero("hp")`, which it calls, has a card.
    It may watch a seat's counter too. One that comes `last` is applied after cards that win or lose the game.
    """

    apply: Callable[[G], None]
    _: KW_ONLY
    watches: Collection[str] = ()
    last: bool = False


def ending(
    rule: str,
    outcome: Literal["win", "first_wins", "lose"],
    is_met: Callable[[G, int], object],
    announce: Callable[[G, list[int]], None] | None = None,
    *,
    watches: Collection[str] = (),
) -> Check[G]:
    """Return a check by which the seats that meet a condition win or lose, under `rule`.

    With `first_wins`, only the first of them in turn order does. `announce` writes the log's line.
    """

    def apply(game: G) -> None:
        seats = [seat for seat in game.in_turn_order() if is_met(game, seat)]
        if not seats:
            return
        if outcome == "first_wins":
            del seats[1:]
        if announce is not None:
            announce(game, seats)
        (game.defeat if outcome == "lose" else game.victory)(seats, rule)

    return Check(apply, watches=watches)
