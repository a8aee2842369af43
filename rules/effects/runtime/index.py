"""The index of abilities and modifiers, by the names under which rules look for them."""

from bisect import insort
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import Any, NamedTuple

from rules.effects.runtime.blame import continuous_at_fault, is_continuous
from rules.effects.runtime.use import Ability
from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.flow.checks import Check
from rules.kernel.table.observer import Observer
from rules.kernel.table.state import NO_CARD, Card, Event, Modifier
from rules.kernel.table.table import Table

Listener = tuple[Card | None, Ability, int]
"""An ability that could work now: its card, or None for an extra rule, then itself and its line."""

_EVERY_COPY = "every copy/"  # in `State.skipped`, before the key of a card whose continuous lines are off


class _OutOfPlay(NamedTuple):
    """What in a set works out of play: the `faces` with such a line, and by key those that lie `hidden`."""

    faces: frozenset[Face]
    hidden: dict[str, list[tuple[Face, int]]]


@lru_cache(maxsize=32)
def _out_of_play(cards: CardSet) -> _OutOfPlay:
    lines = [(face, *each) for face in cards.faces.values() for each in enumerate(face.abilities)]
    hidden: dict[str, list[tuple[Face, int]]] = {}
    for face, line, ability in lines:
        for key in ability.keys if ability.hidden else ():
            hidden.setdefault(key, []).append((face, line))
    return _OutOfPlay(frozenset(face for face, _, ability in lines if ability.zones), hidden)


def _order(listener: Listener) -> float:
    return inf if listener[0] is None else listener[0].id


class AbilityIndex(Observer):
    """Finds abilities without a search of the table. It follows each change, and must only be read.

    A key is `when:EVENT`, `would:EVENT`, `value:NAME`, `setting:NAME`, `rule:CLASS` or `activate`.
    """

    active: dict[str, list[Listener]]
    """Under each key that has any, the abilities that lie where they could work. Extra rules come last."""

    in_hidden_zones: dict[str, list[tuple[Face, int]]]
    """Under each key, the lines of the whole set that work from a hidden zone. Who holds one is a secret."""

    boosts: dict[str, list[Listener]]
    """Those of `active` that change a value, by the value's name."""

    amounts: dict[str, dict[int, int]]
    """The sum of the modifiers, by value, and then by a card's id, or for a seat by `~seat`."""

    altered: set[str]
    """The values that some modifier or ability may change. Every other is as printed."""

    boosts_near: dict[int, dict[str, list[Listener]]]
    """By a card's id and a value, those of `boosts` that could reach the card. `Continuous` fills it in."""

    near_zero: dict[str, list[Card]]
    """By value, the cards in play in which it could be 0 or less. `Continuous` fills it in."""

    watchers: dict[str, list[Check[Any]]]
    """The game's checks, by each zone, value and key that they watch."""

    due: set[Check[Any]]
    """The checks in whose zones a card has moved or turned over, or whose numbers an effect has touched."""

    tracks = False
    """Whether it must `notice` every event. If so, `set_lines` has the lines that are on no card."""

    set_lines: Any = None

    def __init__(self, table: Table) -> None:
        self._table, self._in_play = table, table.terms.in_play
        self.active, self.boosts, self.amounts, self.altered = {}, {}, {}, set()
        self.watchers, self.due = {}, set()
        self.boosts_near, self.near_zero = {}, {}
        self._by_card: dict[int, list[Listener]] = {}
        self._work_out_of_play, self.in_hidden_zones = _out_of_play(table.terms.cards)
        for card in table.by_id.values() if self._work_out_of_play else table.cards_in(*self._in_play):
            self.card_moved(card, card.zone)
        for line, ability in enumerate(table.terms.extra_rules):
            self._add((None, ability, line))
        self.modifiers_changed()

    def card_moved(self, card: Card, left: str) -> None:
        if left in self.watchers:
            self.due.update(self.watchers[left])
        if card.zone in self.watchers:
            self.due.update(self.watchers[card.zone])
        if card.id in self.boosts_near:
            del self.boosts_near[card.id]
        if self.near_zero and (left in self._in_play or card.zone in self._in_play):
            for name in self.near_zero.keys() & card.face.numbers.keys():
                self._forget_near_zero(name)
        if card.id in self._by_card:
            for listener in self._by_card.pop(card.id):
                self._drop(listener)
        if card.face.abilities and (card.zone in self._in_play or card.face in self._work_out_of_play):
            skipped = self._table.state.skipped
            is_set_aside = bool(skipped) and _EVERY_COPY + card.face.key in skipped
            for line, ability in enumerate(card.face.abilities):
                if card.zone in (ability.zones or self._in_play) and not (
                    is_set_aside and is_continuous(ability)
                ):
                    listener = card, ability, line
                    self._by_card.setdefault(card.id, []).append(listener)
                    self._add(listener)

    def notice(self, event: Event) -> None:
        """An event has been emitted."""

    def action_begins(self) -> None:
        """An action is about to be carried out. It is called only if the index `tracks`."""

    def fight_ended(self) -> None:
        """What lasts for a fight has expired."""

    def turn_goes_to(self, seat: int, rule: str) -> int:
        """Return whose turn begins, when by the rules it is this seat's."""
        return seat

    def turn_began(self) -> None:
        """A turn has begun."""

    def counter_changed(self, name: str) -> None:
        self.due.update(self.watchers.get(name, ()))

    def faces_changed(self, cards: Iterable[Card]) -> None:
        self._work_out_of_play, self.in_hidden_zones = _out_of_play(self._table.terms.cards)
        self.boosts_near.clear()
        for name in [*self.near_zero]:
            self._forget_near_zero(name)
        for card in cards:
            could_work = card.zone in self._in_play or card.face in self._work_out_of_play
            if could_work or card.seen or card.id in self._by_card:
                self.card_moved(card, card.zone)

    def modifiers_changed(self, added: Modifier | None = None) -> None:
        for name in [*self.near_zero] if added is None else [added.key] if added.amount < 0 else ():
            self._forget_near_zero(name)
        if added is None:
            self.amounts.clear()
            self.altered.intersection_update(self.boosts)
        for modifier in self._table.state.modifiers if added is None else (added,):
            amounts = self.amounts.setdefault(modifier.key, {})
            holder = ~modifier.seat if modifier.card == NO_CARD else modifier.card
            amounts[holder] = amounts.get(holder, 0) + modifier.amount
            self._alter(modifier.key)

    def effects_at_fault(self, error: Exception) -> list[tuple[int, int]]:
        return continuous_at_fault(self._table, error)

    def effect_skipped(self, card: Card, line: int, until: int) -> None:
        """Skipping one continuous line sets aside all those of every copy, since their work adds up."""
        if 0 <= line < len(card.face.abilities) and is_continuous(card.face.abilities[line]):
            self._table.state.skipped[_EVERY_COPY + card.face.key] = until
            self._index_again(card.face.key)

    def skips_may_end(self) -> None:
        state = self._table.state
        for key, until in list(state.skipped.items()):
            if key.startswith(_EVERY_COPY) and until < state.turn:
                del state.skipped[key]
                self._index_again(key.removeprefix(_EVERY_COPY))

    def _index_again(self, face: str) -> None:
        for card in self._table.by_id.values():
            if card.face.key == face:
                self.card_moved(card, card.zone)

    def _alter(self, name: str) -> None:
        self.altered.add(name)
        if name in self.watchers:
            self.due.update(self.watchers[name])

    def _forget_near_zero(self, name: str) -> None:
        if self.near_zero.pop(name, None) is not None:
            self.due.update(self.watchers.get(f"zero:{name}", ()))

    def _forget_reach(self, name: str) -> None:
        """Drop what was worked out from the continuous effects on one value."""
        self._forget_near_zero(name)
        for by_value in self.boosts_near.values():
            by_value.pop(name, None)

    def _add(self, listener: Listener) -> None:
        ability = listener[1]
        for key in ability.keys:
            if key in self.active:
                insort(self.active[key], listener, key=_order)
            else:
                self.active[key] = [listener]
                if key in self.watchers:
                    self.due.update(self.watchers[key])
        for name, key in ability.alters:
            self.boosts[name] = self.active[key]
            self._alter(name)
            self._forget_reach(name)

    def _drop(self, listener: Listener) -> None:
        ability = listener[1]
        for key in ability.keys:
            self.active[key].remove(listener)
            if not self.active[key]:
                del self.active[key]
        for name, key in ability.alters:
            self._forget_reach(name)
            if key not in self.active:
                del self.boosts[name]
                if name not in self.amounts:
                    self.altered.remove(name)
