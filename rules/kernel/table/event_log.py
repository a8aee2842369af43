"""Collects the events of one input, and works out who may follow each card through them."""

from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any, Protocol

from msgspec import Struct

from rules.kernel.layout import EVERYONE
from rules.kernel.table.config import TableConfig
from rules.kernel.table.events import EventCard, EventKind, Place, TableEvent
from rules.kernel.table.log import named_in
from rules.kernel.table.state import NO_CARD, Card, Event, State
from rules.kernel.words import Text

HandleOf = Callable[[int], tuple[str, int]]
"""Gives a card's handle in one snapshot and who sees it lie there, or ("", 0)."""

_ROLL_BLANKS = frozenset({"roll", "rolls", "dice"})
_LINES_SEARCHED = 12  # on each side of an event
_BLOCKS = frozenset({"blocks", "guards", "defends"})
_AFTER_THEIR_LINE = frozenset({"played", "turned_up", "turned_down", "revealed", "shuffled"})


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
        self._dealer: Card | None = None

    @contextmanager
    def dealt_by(self, card: Card) -> Iterator[None]:
        """Give the events of the block this card as their source."""
        self._dealer = card
        try:
            yield
        finally:
            self._dealer = None

    def _add(self, table: _Table, kind: EventKind, rule: str | None, **fields: Any) -> dict[str, Any]:
        source = self._dealer or (table.by_id.get(table.resolving[0]) if table.resolving and rule else None)
        if source is not None and source.seen == EVERYONE:
            fields["source"] = self._sight(table, source)
        fields.update(kind=kind, rule=rule, lines_before=len(self._lines))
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
        self._add(table, "rolled", None, seat=seat, amount=sides, rolls=tuple(rolls), audience=audience)

    def combat(self, table: _Table, what: str, rule: str | None, card: Card, target: Card | int) -> None:
        """Record an attack, a block, or a fight that the card has `won`, `lost` or `tied`."""
        kind: EventKind = "attacked" if what == "attacked" else "blocked" if what == "blocked" else "fought"
        self._add(
            table,
            kind,
            rule,
            seat=card.seat,
            card=self._sight(table, card),
            target=self._sight(table, target) if isinstance(target, Card) else None,
            target_seat=target.seat if isinstance(target, Card) else target,
            key=what if kind == "fought" else "",
            after_line=True,
        )

    def emitted(self, table: _Table, event: Event) -> None:
        """Record an attack or a block, if that is what a game has passed to `emit`.

        `attacks` tells it from the attacker's side, and is a new attack unless that card's has just been
        recorded. `attacked` tells it from the defender's, and is a new attack unless it follows any.
        """
        last = self._events[-1] if self._events and self._events[-1]["kind"] == "attacked" else None
        if event.name in _BLOCKS and event.card != NO_CARD and event.other != NO_CARD:
            rule = self._lines[-1][0] if self._lines else None
            self.combat(table, "blocked", rule, table.by_id[event.card], table.by_id[event.other])
        elif event.name == "attacks" and not (last and last["card"] and last["card"].card == event.card):
            self._attacked(table, event.seat, event.card, event.other, None)
        elif event.name == "attacked" and not last:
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
        lines = range(len(self._lines))
        at = max([each for each in lines if self._lines[each][1].key == "log.attacks"] or lines, default=None)
        self._add(
            table,
            "attacked",
            None if at is None else self._lines[at][0],
            line=at,
            seat=seat,
            card=card and self._sight(table, card),
            target=target and self._sight(table, target),
            target_seat=defender,
        )

    def finish(self, old_handle: HandleOf, new_handle: HandleOf, rules: Container[str]) -> list[TableEvent]:
        """Empty the log into events, with handles from before and after the step. Only `rules` are cited."""
        for fields in self._events:
            self._find_line(fields)
        cards = self._follow_cards(old_handle, new_handle)
        events = []
        for fields in self._events:
            if fields.get("audience") != 0 or fields["kind"] == "played":  # every play counts in statistics
                for name in fields.keys() & ("source", "card", "target"):
                    fields[name] = cards.get(id(fields[name]))
                if fields["rule"] not in rules:
                    fields["rule"] = None
                events.append(TableEvent(**fields))
        self._events, self._sightings = [], []
        return events

    def _find_line(self, fields: dict[str, Any]) -> None:
        """Give an event the line that tells of it, which is one nearby and under the same rule.

        One that names its card or gives its amount is best. Failing that it is the line just beside it.
        """
        lines, following = self._lines, fields.pop("lines_before")
        own = following - fields.pop("after_line", fields["kind"] in _AFTER_THEIR_LINE)
        if fields["kind"] == "rolled":
            if following < len(lines) and not _ROLL_BLANKS.isdisjoint(lines[following][1].args):
                fields.update(audience=EVERYONE, rule=lines[following][0], line=following)
            return
        card, amount, best = fields.get("card"), abs(fields.get("amount", 0)), (0, 0)
        found = None
        for at in range(max(0, following - _LINES_SEARCHED), min(len(lines), following + _LINES_SEARCHED)):
            rule, text = lines[at]
            is_beside, same_rule = at in (following - 1, following), rule == fields["rule"]
            names_it = same_rule and card and any(each.card == card.card for each in named_in(text))
            counts_it = is_beside and amount and text.args.get("count") == amount
            fit = 2 * bool(names_it) + 2 * bool(counts_it) + (is_beside and same_rule)
            if fit and (fit, -abs(at - own)) > best:
                found, best = at, (fit, -abs(at - own))
        fields.setdefault("line", found)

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
