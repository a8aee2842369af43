"""Continuous effects: which abilities are in force, and the values and rules that they change."""

from collections.abc import Sequence
from typing import Any

from rules.effects.runtime.index import AbilityIndex, Listener
from rules.effects.runtime.use import Use
from rules.kernel.table.state import NO_CARD, Card, Event
from rules.kernel.table.values import Bonus


class Continuous:
    """Works out what the abilities in force do to a game's values and rules. It changes nothing."""

    def __init__(self, game: Any, index: AbilityIndex) -> None:
        self._game, self._index, self._state = game, index, game.state
        self._valuing: set[str] = set()

    def is_skipped(self, card: Card | None, line: int) -> bool:
        """Return whether the players have set this effect aside after it failed."""
        skipped = self._state.skipped
        return bool(skipped) and skipped.get(f"{card.id if card else NO_CARD}/{line}", -1) >= self._state.turn

    def in_force(
        self,
        listeners: Sequence[Listener],
        matter: Card | Event | int,
        first: int,
        event: Event | None = None,
    ) -> list[Use]:
        """Return those that are switched on, are within their limits, and concern a card, event or seat.

        An extra rule belongs to every seat, and counts once: for the first seat, from `first` on, that fits.
        """
        game, found = self._game, []
        game._count_work(4 * len(listeners))
        muted, skipped = "silenced" in self._index.altered, self._state.skipped
        for card, ability, line in listeners:
            if card is None:
                seats = game.in_turn_order(first)
            elif ability.zones or (game.works(card, ability) and not (muted and game.has(card, "silenced"))):
                seats = (card.seat,)
            else:
                continue
            for seat in seats:
                ctx = Use(game, seat, card, ability, line, event)
                if (
                    ability.concerns(ctx, matter)
                    and (not ability.limits or ability.holds(ctx))
                    and not (skipped and self.is_skipped(card, line))
                ):
                    found.append(ctx)
                    break
        return found

    def _near(self, card: Card, key: str) -> list[Listener]:
        """Return the continuous effects on a value that could reach a card. Cached until either moves."""
        cache = self._index.boosts_near
        if card.id in cache and key in cache[card.id]:
            return cache[card.id][key]
        game, boosts, near = self._game, self._index.boosts.get(key, ()), []
        game._count_work(len(boosts) // 4)
        for listener in boosts:
            source, ability, line = listener
            if ability.is_about_itself:
                could_reach = source is card
            elif source is None or ability.zones or ability.group is None:
                could_reach = True
            else:
                could_reach = ability.group.may_describe(Use(game, source.seat, source, ability, line), card)
            if could_reach:
                near.append(listener)
        cache.setdefault(card.id, {})[key] = near
        return near

    def boosts_on(self, card: Card, key: str) -> list[tuple[Use, int]]:
        """Return each continuous effect on one of a card's values, with what it adds.

        While a value is worked out, an effect that reads that same value sees it without any such effect.
        """
        try:
            near = self._index.boosts_near[card.id][key]
        except KeyError:
            near = self._near(card, key)
        if not near or key in self._valuing:
            return []
        self._valuing.add(key)
        try:
            found = []
            for ctx in self.in_force(near, card, card.seat):
                found.append((ctx, ctx.ability.amount(ctx, key)))
            return found
        finally:
            self._valuing.discard(key)

    def change(self, card: Card, key: str) -> int:
        """Return how far modifiers and continuous effects take a value from its print."""
        index = self._index
        total = index.amounts[key].get(card.id, 0) if key in index.amounts else 0
        if key in index.boosts:
            for _, amount in self.boosts_on(card, key):
                total += amount
        return total

    def could_be_zero(self, key: str) -> list[Card]:
        """Return the cards in play whose printed value, with what effects do to it, could be 0 or less.

        A check that calls this, and watches `zero:<key>`, is skipped for as long as there is no such card.
        """
        index = self._index
        if key not in index.near_zero:
            index.near_zero[key] = self._find_near_zero(key)
        if found := index.near_zero[key]:
            index.due.update(index.watchers.get(f"zero:{key}", ()))
        return found

    def _find_near_zero(self, key: str) -> list[Card]:
        index = self._index
        amounts, found = index.amounts.get(key, {}), []
        may_fall = any([ability.most_lost(key) for _, ability, _ in index.boosts.get(key, ())])
        for card in self._game.cards_in(*self._game.play_zones):
            if key in card.face.numbers:
                least: float = card.face.numbers[key] + amounts.get(card.id, 0)
                for _, ability, _ in self._near(card, key) if may_fall else ():
                    least -= ability.most_lost(key)
                if least <= 0:
                    found.append(card)
        return found

    def bonuses(self, card: Card) -> list[Bonus]:
        """Return what each continuous effect adds to a card's printed numbers."""
        return [
            Bonus(key, amount, ctx.source.face.key if ctx.source else "")
            for key in card.face.numbers
            if key in self._index.boosts
            for ctx, amount in self.boosts_on(card, key)
            if amount
        ]

    def rules_for(self, seat: int, kind: str) -> list[tuple[Any, Use]]:
        """Return the rules of one class that bind a seat, each with a use in which "you" is that seat."""
        found = []
        listeners = self._index.active.get("rule:" + kind)
        for ctx in self.in_force(listeners, seat, seat) if listeners else ():
            ctx.seat = seat
            found.append((ctx.ability.rule, ctx))
        return found

    def could_end_the_game(self, kind: str) -> bool:
        """Return False if nobody meets the conditions of any `WinIf`, or `LoseIf`, whomever it binds."""
        for card, ability, line in self._index.active["rule:" + kind]:
            if card is None or self._state.skipped:
                return True
            if not (ability.zones or self._game.works(card, ability)):
                continue
            ctx = Use(self._game, card.seat, card, ability, line)
            if ability.limits and not ability.holds(ctx):
                continue
            for seat in ability.body.players.seats(ctx):
                ctx.seat = seat
                if ability.rule.conditions.hold(ctx):
                    return True
        return False
