"""The events that a step records: each change to the table, in order, with its cause and its audience.

They are stored, so a field or a kind may be added but never renamed. They are not `Event`, which is
what a game passes to `emit` to set off triggers.
"""

from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from rules.kernel.layout import EVERYONE

EventKind = Literal[
    "moved",
    "created",
    "removed",
    "owner_changed",
    "played",
    "rested",
    "readied",
    "turned_up",
    "turned_down",
    "revealed",
    "shuffled",
    "attacked",
    "blocked",
    "fought",
    "damaged",
    "counter_changed",
    "value_changed",
    "rolled",
]


class Place(Struct, frozen=True, gc=False):
    """One pile: a zone, and the seat or team that holds it. A zone of the whole table has the holder 0."""

    zone: str
    holder: int


class EventCard(Struct, frozen=True, gc=False, array_like=True):
    """A card in an event. Its face, and its handles before and after the step, each have an audience.

    A handle is only for those who kept the card in sight between the event and that end of the step.
    """

    face: str
    seen: int
    old_handle: str
    old_audience: int
    handle: str
    audience: int

    def as_seen_by(self, viewer: int) -> "EventCard":
        """Return the card with no trace of what this viewer may not know."""
        seen, old, new = self.seen & viewer, self.old_audience & viewer, self.audience & viewer
        return EventCard(
            self.face if seen else "",
            seen,
            self.old_handle if old else "",
            old,
            self.handle if new else "",
            new,
        )


class TableEvent(Struct, frozen=True, gc=False, omit_defaults=True):
    """One change. Only its `audience` learn that it happened. Its cause is `rule`, and the card `source`.

    `line` is the place, among the lines of its step, of the one that tells of it. docs/api.md lists the
    fields that each kind uses.
    """

    kind: EventKind
    rule: str | None = None
    audience: int = EVERYONE
    source: EventCard | None = None
    card: EventCard | None = None
    target: EventCard | None = None
    seat: int | None = None
    target_seat: int | None = None
    origin: Place | None = None
    place: Place | None = None
    key: str = ""
    amount: int = 0
    rolls: tuple[int, ...] = ()
    line: int | None = None


def events_seen_by(events: list[TableEvent], viewer: int) -> list[TableEvent]:
    """Return the events that a viewer may know of, with no trace of the cards that it may not."""
    return [
        replace(
            event,
            audience=viewer,
            source=event.source and event.source.as_seen_by(viewer),
            card=event.card and event.card.as_seen_by(viewer),
            target=event.target and event.target.as_seen_by(viewer),
        )
        for event in events
        if event.audience & viewer
    ]
