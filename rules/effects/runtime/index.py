"""Keeping the abilities that could work, and the modifiers, under the names that rules ask for."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable
from functools import lru_cache
from math import inf
from typing import TYPE_CHECKING, NamedTuple

from rules.kernel.cards.faces import CardSet, Face
from rules.kernel.flow.game import Game
from rules.kernel.table.state import NO_CARD, Card, Modifier, State
from rules.kernel.match.config import MatchConfig

if TYPE_CHECKING:
    from rules.effects.phrases.ability import Ability

Listener = tuple[Card | None, "Ability", int]  # a card, or None for an extra rule, and its line


class _Strays(NamedTuple):
    """What in a set works out of play: the `faces` with such a line, and by key those that lie `hidden`."""

    faces: frozenset[Face]
    hidden: dict[str, list[tuple[Face, int]]]


@lru_cache(maxsize=32)
def _strays(cards: CardSet) -> _Strays:
    lines = [(face, *each) for face in cards.faces.values() for each in enumerate(face.abilities)]
    hidden: dict[str, list[tuple[Face, int]]] = {}
    for face, line, ability in lines:
        for key in ability.keys if ability.hidden else ():
            hidden.setdefault(key, []).append((face, line))
    return _Strays(frozenset(face for face, _, ability in lines if ability.zones), hidden)


def _order(listener: Listener) -> float:
    return inf if listener[0] is None else listener[0].id


class ListeningGame(Game):
    """Indexes that follow each change to the table. A restored game builds them afresh from its state.

    Most cards lie in a deck and most values are as printed, so hot paths look here before working out more.
    """

    _awake: dict[str, list[Listener]]
    """Under each key that has any, the listeners that lie where they could work. Extra rules come last."""

    _lurking: dict[str, list[tuple[Face, int]]]
    """The lines under a key that work from hiding, in the whole set: who holds one is a secret."""

    _altered: set[str]
    """The values that some modifier or listener may change."""

    def __init__(self, terms: MatchConfig, state: State) -> None:
        super().__init__(terms, state)
        self._awake, self._altered = {}, set()
        self._boosts: dict[str, list[Listener]] = {}  # those of `_awake` that change a value, by its name
        self._woken: dict[int, list[Listener]] = {}  # by card
        self._amounts: dict[str, dict[int, int]] = {}  # by key, and by card or for a seat `~seat`
        self._strays, self._lurking = _strays(terms.cards)
        for card in self.by_id.values() if self._strays else self.cards_in(*terms.in_play):
            if card.zone in terms.in_play or card.face in self._strays:
                self._add_listeners_of(card)
        for line, ability in enumerate(terms.extra_rules):
            self._add_listener((None, ability, line))
        self._sum_modifiers()

    def _faces_changed(self, cards: Iterable[Card]) -> None:
        """Each counts as moved, unless it lies unseen in a deck and does nothing there."""
        self._strays, self._lurking = _strays(self.terms.cards)
        in_play = self.terms.in_play
        for card in cards:
            if card.seen or card.zone in in_play or card.face in self._strays or card.id in self._woken:
                self._card_moved(card)

    def _modifiers_changed(self, added: Modifier | None = None) -> None:
        if added is None:
            self._sum_modifiers()
        else:
            self._add_modifier(added)

    def _card_moved(self, card: Card) -> None:
        if card.id in self._woken:
            for listener in self._woken.pop(card.id):
                self._drop_listener(listener)
        if card.zone in self.terms.in_play or card.face in self._strays:
            self._add_listeners_of(card)

    def _add_listeners_of(self, card: Card) -> None:
        for line, ability in enumerate(card.face.abilities):
            if card.zone in (ability.zones or self.terms.in_play):
                listener = card, ability, line
                self._woken.setdefault(card.id, []).append(listener)
                self._add_listener(listener)

    def _add_listener(self, listener: Listener) -> None:
        ability = listener[1]
        for key in ability.keys:
            if key in self._awake:
                insort(self._awake[key], listener, key=_order)
            else:
                self._awake[key] = [listener]
        for name, key in ability.alters:
            self._boosts[name] = self._awake[key]
            self._altered.add(name)

    def _drop_listener(self, listener: Listener) -> None:
        ability = listener[1]
        for key in ability.keys:
            self._awake[key].remove(listener)
            if not self._awake[key]:
                del self._awake[key]
        for name, key in ability.alters:
            if key not in self._awake:
                del self._boosts[name]
                if name not in self._amounts:
                    self._altered.remove(name)

    def _sum_modifiers(self) -> None:
        self._amounts, self._altered = {}, set(self._boosts)
        for modifier in self.state.modifiers:
            self._add_modifier(modifier)

    def _add_modifier(self, modifier: Modifier) -> None:
        amounts = self._amounts.setdefault(modifier.key, {})
        holder = ~modifier.seat if modifier.card == NO_CARD else modifier.card
        amounts[holder] = amounts.get(holder, 0) + modifier.amount
        self._altered.add(modifier.key)
