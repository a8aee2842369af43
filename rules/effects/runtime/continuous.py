"""Finding the abilities that are in force, and the values and rules that they change."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from rules.effects.runtime.context import Context
from rules.effects.runtime.index import Listener, ListeningGame
from rules.effects.phrases.statics import CannotPlay, Rule, SettingRule
from rules.kernel.flow.game import Bonus
from rules.kernel.table.state import NO_CARD, Card, Event, Modifier, State
from rules.kernel.match.config import MatchConfig

if TYPE_CHECKING:
    from rules.effects.phrases.ability import Ability

_CLEAR_OF_ANY_FLOOR = 10**12

R = TypeVar("R", bound=Rule)


class StandingGame(ListeningGame):
    def __init__(self, terms: MatchConfig, state: State) -> None:
        super().__init__(terms, state)
        self.play_zones = tuple([id for id in terms.zones if id in terms.in_play])
        self._valuing: set[str] = set()

    def works(self, card: Card, ability: Ability) -> bool:
        """Whether an ability that names no zone of its own is switched on. Out of play it never is."""
        return card.zone in self.terms.in_play and not card.face_down

    def stands_alone(self, card: Card) -> bool:
        """Whether effects see an attached card as a card of its own, and not as a part of its host."""
        return True

    def _is_skipped(self, card: Card | None, line: int) -> bool:
        """Whether the players set this effect aside after it failed."""
        skipped = self.state.skipped
        return bool(skipped) and skipped.get(f"{card.id if card else NO_CARD}/{line}", -1) >= self.state.turn

    def _in_force(
        self,
        listeners: Sequence[Listener],
        matter: Card | Event | int,
        first: int,
        event: Event | None = None,
    ) -> list[Context]:
        """Those that are switched on, within their limits, and that concern a card, an event or a seat.

        An extra rule belongs to every seat, and counts once: for the first seat, from `first` on, that fits.
        """
        found = []
        game: Any = self
        self._count_work(4 * len(listeners))
        muted, skipped = "silenced" in self._altered, self.state.skipped
        seats: Iterable[int]
        for card, ability, line in listeners:
            if card is None:
                seats = self.in_turn_order(first)
            elif ability.zones or (self.works(card, ability) and not (muted and self.has(card, "silenced"))):
                seats = (card.seat,)
            else:
                continue
            for seat in seats:
                ctx = Context(game, seat, card, ability, line, event)
                if (
                    ability.concerns(ctx, matter)
                    and (not ability.limits or ability.holds(ctx))
                    and not (skipped and self._is_skipped(card, line))
                ):
                    found.append(ctx)
                    break
        return found

    # Values

    def _boosts_near(self, card: Card, key: str) -> list[Listener]:
        """The continuous effects on a value, less some that plainly miss the card."""
        found = []
        self._count_work(len(self._boosts[key]) // 4)
        for listener in self._boosts[key]:
            source, ability, _ = listener
            is_anothers = ability.is_about_own_side and source is not None and source.seat != card.seat
            if source is card or not (ability.is_about_itself or is_anothers):
                found.append(listener)
        return found

    def _continuous(self, card: Card, key: str) -> list[tuple[Context, int]]:
        """While a value is worked out, effects that read that same value see it without any of their kind."""
        if key not in self._boosts or key in self._valuing or not (near := self._boosts_near(card, key)):
            return []
        self._valuing.add(key)
        amounts = []
        for ctx in self._in_force(near, card, card.seat):
            amounts.append((ctx, ctx.ability.amount(ctx, key)))
        self._valuing.discard(key)
        return amounts

    def _alteration(self, card: Card, key: str) -> int:
        """How far a value is from its print. It is 0 unless the key is among the `_altered`."""
        total = self._amounts[key].get(card.id, 0) if key in self._amounts else 0
        for source, ability, _ in self._boosts.get(key, ()):
            if source is card or not ability.is_about_itself:
                for _, amount in self._continuous(card, key):
                    total += amount
                break
        return total

    def value(self, card: Card, key: str) -> int:
        printed = card.face.numbers.get(key, 0)
        return printed + self._alteration(card, key) if key in self._altered else printed

    def has(self, card: Card, flag: str) -> bool:
        """Whether an effect gives a card in play this quality."""
        return flag in self._altered and card.zone in self.terms.in_play and self.value(card, flag) > 0

    def _lacking(self, flag: str, cards: list[Card]) -> list[Card]:
        """Those of the cards that no effect gives this quality. It may be the very list that was passed."""
        return [card for card in cards if not self.value(card, flag)] if flag in self._altered else cards

    def _unfloored(self, card: Card, key: str) -> int:
        """What `value` would be if the game let it fall without end."""
        if (value := self.value(card, key)) > 1:  # no game's floor is higher
            return value
        self._count_work(2 * len(self.state.modifiers))
        continuous = sum(amount for _, amount in self._continuous(card, key))
        self._valuing.add(key)  # continuous effects must not see the raised value
        self.state.modifiers.append(Modifier(card.id, card.seat, key, _CLEAR_OF_ANY_FLOOR, ""))
        self._modifiers_changed()
        raised = self.value(card, key)
        self.state.modifiers.pop()
        self._modifiers_changed()
        self._valuing.discard(key)
        return raised - _CLEAR_OF_ANY_FLOOR + continuous

    def bonuses(self, card: Card) -> list[Bonus]:
        found = super().bonuses(card) if self.state.modifiers else []
        for key in card.face.numbers if self._boosts else ():
            for ctx, amount in self._continuous(card, key) if key in self._boosts else ():
                if amount:
                    found.append(Bonus(key, amount, ctx.source.face.key if ctx.source else ""))
        return found

    # Rules

    def rules_for(self, seat: int, kind: type[R]) -> list[tuple[R, Context]]:
        """The rules of one kind that now bind a seat, each with a context in which "you" is that seat."""
        found = []
        listeners = self._awake.get("rule:" + kind.__name__)
        for ctx in self._in_force(listeners, seat, seat) if listeners else ():
            ctx.seat = seat
            found.append((ctx.ability.rule, ctx))
        return found

    def forbids(self, seat: int, card: Card) -> bool:
        """Whether an effect keeps the seat from playing the card."""
        if "rule:CannotPlay" not in self._awake:
            return False
        for ban, ctx in self.rules_for(seat, CannotPlay):
            if ban.group.describes(ctx, card):
                return True
        return False

    def setting(self, seat: int, key: str, usual: int | None = None) -> int:
        """A house rule, or the number `usual`, as effects have changed it for a seat. It stops at 0."""
        value: int = self.options[key] if usual is None else usual
        if "rule:SettingRule" in self._awake and "setting:" + key in self._awake:
            for rule, ctx in self.rules_for(seat, SettingRule):
                if rule.setting.id == key:
                    value = rule.applied(ctx, value)
        if key in self._amounts:
            value += self._amounts[key].get(~seat, 0)
        return value if value > 0 else 0
