"""What one game comes to, be it bots' or people's."""

from collections.abc import Iterable, Mapping
from typing import Literal

from msgspec import Struct

Held = tuple[int, str]  # a card's owner, and its key


class CardOutcome(Struct, frozen=True, array_like=True):
    """What became of one seat's copies of one card. `stuck`: one was in hand at the end, and none played."""

    seat: int
    key: str
    drawn: int
    played: int
    stuck: bool


class Outcome(Struct, frozen=True):
    """`decks` and `teams` are by seat. `ending` is the rule that ended it, or the error."""

    status: Literal["won", "drawn", "stalled", "error"]
    decks: tuple[int, ...]
    teams: tuple[int, ...]
    winners: tuple[int, ...] = ()
    ending: str = ""
    first_seat: int | None = None
    turns: int = 0
    decisions: int = 0
    rules: dict[str, int] = {}
    cards: list[CardOutcome] = []
    replay: bytes | None = None

    def deck_results(self) -> dict[int, bool]:
        """Whether each deck won. One that sits twice counts once, at its first seat, to keep games apart."""
        results: dict[int, bool] = {}
        for seat, deck in enumerate(self.decks):
            results.setdefault(deck, seat in self.winners)
        return results


def card_outcomes(
    dealt: Iterable[Held], draws: Mapping[Held, int], plays: Mapping[Held, int], in_hand: set[Held]
) -> list[CardOutcome]:
    return [
        CardOutcome(*held, draws.get(held, 0), plays.get(held, 0), held in in_hand and not plays.get(held))
        for held in sorted({*dealt, *draws, *plays})
    ]
