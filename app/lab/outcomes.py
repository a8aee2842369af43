"""What one game comes to, be it bots' or people's."""

from collections.abc import Container, Iterable, Mapping, Sequence
from typing import Literal

from msgspec import Struct

from rules.kernel.layout import Layout

Held = tuple[int, str]  # a card's owner, and its key
Status = Literal["won", "drawn", "lost", "stalled", "error"]


class CardOutcome(Struct, frozen=True, array_like=True):
    """What became of one seat's copies of one card.

    `stuck`: one was in hand at the end, and none played. `laid_out`: the set-up put one on the table.
    `gained`: the seat took more of them from a shared deck or market than its rivals did, on average.
    """

    seat: int
    key: str
    drawn: int
    played: int
    stuck: bool
    laid_out: bool
    gained: bool = False


class Outcome(Struct, frozen=True):
    """The result of one game.

    `decks` and `teams` are by seat. `ending` is the rule that ended it, or the error. If the game was
    watched, `choices` has the place of each option taken, and `read` how many came before a face was read.
    """

    status: Status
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
    read: dict[str, int] | None = None
    choices: list[int] = []


def status_of(winners: Sequence[int], teams: Sequence[int]) -> Status:
    """Return the status of a game that has ended. Alone or all on one team, nobody winning is no draw."""
    if winners:
        return "won"
    return "drawn" if len(set(teams)) > 1 else "lost"


def open_zones(layout: Layout) -> set[str]:
    """Return the zones in which a card that starts there has no need to be drawn or played."""
    return {zone.id for zone in layout.zones if zone.in_play or zone.sight in ("all", "top")} - {"hand"}


def card_outcomes(
    dealt: Iterable[Held],
    draws: Mapping[Held, int],
    plays: Mapping[Held, int],
    in_hand: set[Held],
    laid_out: set[Held],
    gained: Container[Held] = (),
) -> list[CardOutcome]:
    """Return what became of each seat's copies of each card in one game."""
    return [
        CardOutcome(
            *held,
            draws.get(held, 0),
            plays.get(held, 0),
            held in in_hand and not plays.get(held),
            held in laid_out,
            held in gained,
        )
        for held in sorted({*dealt, *draws, *plays})
    ]
