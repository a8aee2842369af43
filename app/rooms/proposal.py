"""Something that one person wants and others must agree to. It is not stored: after a restart, ask again."""

import secrets
from dataclasses import dataclass, field

from msgspec import Struct

from app.rooms.visitor import Visitor
from rules.kernel.inputs import Stop, Tool, Undo


class Reclaim(Struct, frozen=True):
    """A seat, for a device that has lost its link."""

    seat: int
    device: str


@dataclass(eq=False)
class Proposal:
    """`waiting` are the seats yet to agree. For a `Reclaim` one is enough, or the host if `host_decides`."""

    wish: Undo | Tool | Stop | Reclaim
    by: Visitor
    waiting: set[int]
    request: str | None = None
    host_decides: bool = False
    patient: bool = False
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def outlasts_a_move(self) -> bool:
        return self.patient or isinstance(self.wish, Stop | Reclaim)

    def is_from(self, visitor: Visitor) -> bool:
        return (visitor.device, visitor.token) == (self.by.device, self.by.token)

    def is_put_to(self, visitor: Visitor, held: list[int]) -> bool:
        has_a_say = not self.waiting.isdisjoint(held) or (self.host_decides and visitor.is_host)
        return has_a_say and not self.is_from(visitor)
