"""The shape of a table: its zones, who sees into them, and its counters."""

from typing import Literal

from msgspec import Struct

MAX_SEATS = 6
REMOVED = "_removed"  # the `zone` of a card that has left the match. No layout has it.

# An audience is a set of viewers, as bits: one for each seat, then one for all spectators.
SPECTATORS = 1 << MAX_SEATS
EVERYONE = (SPECTATORS << 1) - 1


def audience_of(seat: int | None) -> int:
    """Return the audience that is one seat, or with None the spectators."""
    return SPECTATORS if seat is None else 1 << seat


class Zone(Struct, frozen=True, omit_defaults=True):
    """A place for cards. Its last card is its top.

    `sight` says who sees the cards (`top`: everyone, but only the top card), and `open_if` names
    a house rule that opens them to all. Cards keep counters and modifiers only while `in_play`.
    A `pile` is drawn as one stack. There is one for each seat, for each team, or for the whole table.
    If it names `types`, the table tools put only cards of those types there, unless attached to another.
    """

    id: str
    sight: Literal["nobody", "owner", "team", "top", "all"] = "nobody"
    per: Literal["seat", "team", "table"] = "seat"
    in_play: bool = False
    pile: bool = False
    open_if: str = ""
    types: tuple[str, ...] = ()


class Counter(Struct, frozen=True, omit_defaults=True):
    """A public number that each seat, each team, the whole table or any card in play can have.

    It stops at 0, unless it is `signed` and not a card's.
    """

    id: str
    per: Literal["seat", "team", "table", "card"] = "seat"
    signed: bool = False


class Layout(Struct, frozen=True):
    """A game's zones, the phases of its turn in order, and its counters."""

    zones: tuple[Zone, ...]
    phases: tuple[str, ...]
    counters: tuple[Counter, ...] = ()
