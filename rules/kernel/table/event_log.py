"""Collects the events of one input, and works out who may follow each card through them."""

from collections.abc import Callable, Container, Iterable, Sequence
from typing import Any, Protocol

from msgspec import Struct

from rules.kernel.layout import EVERYONE
from rules.kernel.table.config import TableConfig
from rules.kernel.table.events import EventCard, EventKind, Place, TableEvent
from rules.kernel.table.state import NO_CARD, Card, Event, State
from rules.kernel.words import Text

HandleOf = Callable[[int], tuple[str, int]]
"""Gives a card's handle in one snapshot and who sees it lie there, or ("", 0)."""

_ROLL_BLANKS = frozenset({"roll", "rolls", "dice"})


class _Table(Protocol):
    terms: TableConfig
    state: State
    by_id: dict[int, Card]
    resolving: tuple[int, int] | None

    def lies_in_sight(self, card: Card) -> int: ...


class _Sighting(Struct, gc=False):
    """A card at one event: who sees its face, and who sees it lie there just `before` and just `after`."""

    card: int
    face: str
    seen: int
    before: int
    after: int


def _place(table: _Table, zone: str, seat: int) -> Place | None:
    """Return a seat's pile of a zone, or None for the cards that have been removed from the match."""
    return Place(zone, table.terms.zone_holders[zone][seat]) if zone in table.terms.zones else None


class EventLog:
    """The events of one input so far. The table calls one method just after each change."""

    def __init__(self, lines: Sequence[tuple[str | None, Text]]) -> None:
        self._lines = lines
        self._events: list[dict[str, Any]] = []  # the fields of each, with a sighting for each card
        self._sightings: list[_Sighting] = []
        self._rolls: list[tuple[dict[str, Any], int]] = []  # each with the place of the log's next line

    def _add(self, table: _Table, kind: EventKind, rule: str | None, **fields: Any) -> dict[str, Any]:
        source = table.by_id.get(table.resolving[0]) if table.resolving and rule else None
        if source is not None and source.seen == EVERYONE:
            fields["source"] = self._sight(table, source)
        fields.update(kind=kind, rule=rule)
        self._events.append(fields)
        return fields

    def _sight(self, table: _Table, card: Card, also_seen_by: int = 0) -> _Sighting:
        in_sight = table.lies_in_sight(card)
        self._sightings.append(
            _Sighting(card.id, card.face.key, card.seen | also_seen_by, in_sight, in_sight)
        )
        return self._sightings[-1]

    def changed(
        self,
        table: _Table,
        kind: EventKind,
        holder: Card | int,
        rule: str | None,
        saw: int = 0,
        **fields: Any,
    ) -> None:
        """Record a change to a seat, or to a card for all who see it lie there. `saw` saw its face before."""
        if isinstance(holder, Card):
            card = self._sight(table, holder, saw)
            self._add(table, kind, rule, **{"card": card, "audience": card.after, **fields})
        else:
            self._add(table, kind, rule, seat=holder, **fields)

    def moved(
        self, table: _Table, card: Card, rule: str | None, zone: str, seat: int, was_in_sight: int, saw: int
    ) -> None:
        """Record a move from a seat's `zone`. One within a pile is only for those who see the card there."""
        sighting, host = self._sight(table, card, saw), table.by_id.get(card.host)
        sighting.before = was_in_sight
        origin, place = _place(table, zone, seat), _place(table, card.zone, card.seat)
        audience = was_in_sight | sighting.after if origin == place else EVERYONE
        target = host and self._sight(table, host)
        kind: EventKind = "moved" if place else "removed"
        self._add(
            table, kind, rule, audience=audience, card=sighting, target=target, origin=origin, place=place
        )

    def played(self, table: _Table, card: Card, rule: str | None) -> None:
        """Record a play, for those who see the card's face. To others a face-down card has only moved."""
        self.changed(table, "played", card, rule, seat=card.seat, audience=card.seen)

    def revealed(self, table: _Table, cards: Iterable[Card], rule: str | None, to: int) -> None:
        """Record that cards have been named to an audience, for that audience."""
        for card in cards:
            place = _place(table, card.zone, card.seat)
            self.changed(table, "revealed", card, rule, to, place=place, audience=to)

    def value_changed(self, table: _Table, holder: Card | int, rule: str | None, key: str, by: int) -> None:
        """Record a modifier of one of a card's printed numbers, for those who see its face."""
        if isinstance(holder, Card) and key in holder.face.numbers and by:
            self.changed(table, "value_changed", holder, rule, key=key, amount=by, audience=holder.seen)

    def created(self, table: _Table, cards: Iterable[Card], rule: str | None, named_to: int = 0) -> None:
        """Record cards that have come to the table. Those of the set-up are no event."""
        if table.state.turn == 0:
            return
        for card in cards:
            place = _place(table, card.zone, card.seat)
            self.changed(table, "created", card, rule, named_to, place=place, audience=EVERYONE)

    def shuffled(self, table: _Table, zone: str, seat: int, rule: str | None) -> None:
        """Record that a pile has been shuffled."""
        self._add(table, "shuffled", rule, place=_place(table, zone, seat))

    def lose_sight_of(self, cards: Iterable[Card]) -> None:
        """Let nobody follow these cards past this point."""
        self._sightings += [_Sighting(card.id, "", 0, 0, 0) for card in cards]

    def counter_changed(
        self, table: _Table, holder: Card | int, rule: str | None, name: str, by: int
    ) -> None:
        """Record a change to a counter. A rise in the counter `damage` is damage."""
        if name == "damage" and by > 0:
            self.changed(table, "damaged", holder, rule, amount=by)
        else:
            self.changed(table, "counter_changed", holder, rule, key=name, amount=by)

    def rolled(self, table: _Table, seat: int | None, purpose: str, sides: int, rolls: Sequence[int]) -> None:
        """Record a roll. Rules may roll in secret, so theirs is kept only if the log's next line tells it."""
        audience = EVERYONE if purpose == "tool" else 0
        event = self._add(
            table, "rolled", None, seat=seat, amount=sides, rolls=tuple(rolls), audience=audience
        )
        self._rolls.append((event, len(self._lines)))

    def emitted(self, table: _Table, event: Event) -> None:
        """Record an attack, if that is what a game has passed to `emit`.

        `attacks` tells it from the attacker's side. `attacked` tells it from the defender's, and is a
        new attack unless it follows an `attacks`.
        """
        if event.name == "attacks":
            self._attacked(table, event.seat, event.card, event.other, None)
        elif event.name == "attacked" and not (self._events and self._events[-1]["kind"] == "attacked"):
            seat = table.by_id[event.other].seat if event.other != NO_CARD else table.state.turn_seat
            self._attacked(table, seat, event.other, event.card, event.seat)

    def _attacked(self, table: _Table, seat: int, card_id: int, target_id: int, defender: int | None) -> None:
        card, target, teams = table.by_id.get(card_id), table.by_id.get(target_id), table.terms.teams
        if defender is None and target is not None:
            defender = target.seat
        elif defender is None:
            enemies = [each for each, team in enumerate(teams) if team != teams[seat]]
            defender = enemies[0] if len(enemies) == 1 else None
        # `emit` is given no rule, but the log has just cited one.
        declarations = [line for line in self._lines if line[1].key == "log.attacks"] or self._lines
        self._add(
            table,
            "attacked",
            declarations[-1][0] if declarations else None,
            seat=seat,
            card=card and self._sight(table, card),
            target=target and self._sight(table, target),
            target_seat=defender,
        )

    def finish(self, old_handle: HandleOf, new_handle: HandleOf, rules: Container[str]) -> list[TableEvent]:
        """Empty the log into events, with handles from before and after the step. Only `rules` are cited."""
        for event, at in self._rolls:
            if at < len(self._lines) and not _ROLL_BLANKS.isdisjoint(self._lines[at][1].args):
                event.update(audience=EVERYONE, rule=self._lines[at][0])
        cards = self._follow_cards(old_handle, new_handle)
        events = []
        for fields in self._events:
            if fields.get("audience") != 0 or fields["kind"] == "played":  # every play counts in statistics
                for name in fields.keys() & ("source", "card", "target"):
                    fields[name] = cards.get(id(fields[name]))
                if fields["rule"] not in rules:
                    fields["rule"] = None
                events.append(TableEvent(**fields))
        self._events, self._sightings, self._rolls = [], [], []
        return events

    def _follow_cards(self, old_handle: HandleOf, new_handle: HandleOf) -> dict[int, EventCard]:
        """Return a card for each sighting, by its `id`. Whoever loses sight of a card loses its handle."""
        sightings = self._sightings
        since_start = _unbroken([(each.card, each.before, each.after) for each in sightings])
        until_end = _unbroken([(each.card, each.after, each.before) for each in reversed(sightings)])
        cards = {}
        for each, followed, follows in zip(sightings, since_start, reversed(until_end), strict=True):
            if each.face:
                (old, was_listed), (new, is_listed) = old_handle(each.card), new_handle(each.card)
                followed, follows = followed & was_listed, follows & is_listed
                cards[id(each)] = EventCard(
                    each.face, each.seen, old if followed else "", followed, new if follows else "", follows
                )
        return cards


def _unbroken(sightings: list[tuple[int, int, int]]) -> list[int]:
    """Return who has had each card in sight all the way up to its sighting.

    A sighting is a card, who sees it on the near side of the event, and who sees it on the far side.
    """
    following: dict[int, int] = {}
    found = []
    for card, near, far in sightings:
        found.append(following.get(card, EVERYONE) & near)
        following[card] = found[-1] & far
    return found
