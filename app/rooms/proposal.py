"""Something that one person wants and others must agree to. It is stored, and so outlasts a restart."""

import secrets

from msgspec import Struct, field

from app.rooms.visitor import Visitor
from rules.kernel.flow.inputs import Stop, Tool, Undo
from rules.kernel.match.match import Match


class Reclaim(Struct, frozen=True, tag_field="input", tag="reclaim"):
    """A request for a seat, from a device that has lost its link."""

    seat: int
    device: str


class Proposal(Struct, frozen=True):
    """Something that was asked for at `step`, and waits for consent.

    `waiting` are the other people's seats that have not agreed yet, and `consent.deciders` says which of
    them still have to. One that `persists` does not lapse when play goes on.
    """

    proposed: Undo | Tool | Stop | Reclaim = field(name="wish")
    by: Visitor
    waiting: set[int]
    step: int
    request: str | None = None
    persists: bool = field(default=False, name="patient")
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def outlasts_a_move(self) -> bool:
        """Whether it still stands after another move has been made."""
        return self.persists or isinstance(self.proposed, Stop | Reclaim)

    def has_lapsed(self, match: Match) -> bool:
        """Whether the match has ended, or moved past it."""
        return match.result is not None or (match.step != self.step and not self.outlasts_a_move)

    def is_from(self, visitor: Visitor) -> bool:
        """Whether this visitor made it."""
        return (visitor.device, visitor.token) == (self.by.device, self.by.token)
