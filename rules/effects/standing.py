"""Finding the abilities that are in force, and the values and rules that they change."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, TypeVar, cast

from rules.effects.context import Context
from rules.effects.lines import Always, For
from rules.effects.statics import CannotPlay, Rule, SettingRule
from rules.kernel.faces import Face
from rules.kernel.game import Bonus, Game
from rules.kernel.state import NO_CARD, Card, Modifier, State
from rules.kernel.terms import Terms

if TYPE_CHECKING:
    from rules.effects.ability import Ability
    from rules.effects.game import EffectGame

_CLEAR_OF_ANY_FLOOR = 10**12

R = TypeVar("R", bound=Rule)
Listener = tuple[Card | None, "Ability", int]  # a card, or None for an extra rule, and its line


@lru_cache(maxsize=2_000)
def _keyed(abilities: tuple[Ability, ...]) -> list[tuple[str, Ability, int]]:
    return [(key, ability, line) for line, ability in enumerate(abilities) for key in ability.keys]


class _Awake(dict[str, list[Listener]]):
    """The few listeners under each key that lie where they could work. Most cards lie in a deck."""

    def __init__(self, cards: dict[int, Card], terms: Terms) -> None:
        self._cards, self._terms = cards, terms
        self._everywhere: dict[str, list[Listener]] | None = None

    def forget(self) -> None:
        self._everywhere = None
        self.clear()

    def everywhere(self, key: str) -> list[Listener]:
        if self._everywhere is None:
            found: defaultdict[str, list[Listener]] = defaultdict(list)
            for id in sorted(self._cards):
                card = self._cards[id]
                for each, ability, line in _keyed(card.face.abilities):
                    found[each].append((card, ability, line))
            for each, ability, line in _keyed(self._terms.extra_rules):
                found[each].append((None, ability, line))
            self._everywhere = found
        return self._everywhere.get(key, [])

    def __missing__(self, key: str) -> list[Listener]:
        in_play, found = self._terms.in_play, self.everywhere(key)
        self[key] = found = found and [
            each for each in found if each[0] is None or each[0].zone in (each[1].zones or in_play)
        ]
        return found


class StandingGame(Game):
    awake: Callable[[str], list[Listener]]
    """The listeners under a key that lie where they could work. Rules ask this more than anything else."""

    def __init__(self, terms: Terms, state: State) -> None:
        super().__init__(terms, state)
        self._awake = _Awake(self.by_id, terms)
        self.awake = self._awake.__getitem__
        self._lurking: dict[str, list[tuple[Face, int]]] = {}
        self._valuing: set[str] = set()

    def works(self, card: Card, ability: Ability) -> bool:
        """Whether an ability that names no zone of its own is switched on. Out of play it never is."""
        return card.zone in self.terms.in_play and not card.face_down

    def stands_alone(self, card: Card) -> bool:
        """Whether effects see an attached card as a card of its own, and not as a part of its host."""
        return True

    @cached_property
    def play_zones(self) -> tuple[str, ...]:
        return tuple(id for id in self.terms.zones if id in self.terms.in_play)

    def faces_changed(self) -> None:
        self._awake.forget()

    def card_moved(self, card: Card) -> None:
        for ability in card.face.abilities:
            for key in ability.keys:
                self._awake.pop(key, None)

    def listeners(self, key: str) -> list[Listener]:
        """Every ability of the match under a key, in force or not. The extra rules come last."""
        return self._awake.everywhere(key)

    def lurking(self, key: str) -> list[tuple[Face, int]]:
        """The lines under a key that work from hiding, in the whole set: who holds one is a secret."""
        if key not in self._lurking:
            self._lurking[key] = [
                (face, line)
                for face in self.terms.cards.faces.values()
                for line, ability in enumerate(face.abilities)
                if ability.hidden and key in ability.keys
            ]
        return self._lurking[key]

    def is_skipped(self, card: Card | None, line: int) -> bool:
        """Whether the players set this effect aside after it failed."""
        skipped = self.state.skipped
        return bool(skipped) and skipped.get(f"{card.id if card else NO_CARD}/{line}", -1) >= self.state.turn

    def in_force(self, key: str, fits: Callable[[Context], bool], first: int | None = None) -> list[Context]:
        """The abilities under a key that are switched on, within their limits, and that `fits` accepts.

        An extra rule belongs to every seat, and counts once: for the first seat, from `first` on, that fits.
        """
        return self.in_force_among(self.awake(key), fits, first)

    def in_force_among(
        self, awake: Iterable[Listener], fits: Callable[[Context], bool], first: int | None = None
    ) -> list[Context]:
        found = []
        game = cast("EffectGame", self)
        muted, skipped = self._is_given("silenced"), self.state.skipped
        for card, ability, line in awake:
            if card is None:
                seats = self.in_turn_order(first)
            elif ability.zones or (self.works(card, ability) and not (muted and self.has(card, "silenced"))):
                seats = [card.seat]
            else:
                continue
            for seat in seats:
                ctx = Context(game, seat, card, ability, line)
                if fits(ctx) and ability.holds(ctx) and not (skipped and self.is_skipped(card, line)):
                    found.append(ctx)
                    break
        return found

    def _continuous(self, card: Card, key: str) -> list[tuple[Context, int]]:
        """While a value is worked out, effects that read that same value see it without any of their kind."""
        awake = [
            each for each in self.awake("value:" + key) if each[0] is card or not each[1].is_about_itself
        ]
        if not awake or key in self._valuing:
            return []
        self._valuing.add(key)
        giving = self.in_force_among(awake, lambda ctx: _always(ctx).cards.includes(ctx, card), card.seat)
        amounts = [(ctx, _always(ctx).quality.amount(ctx, key)) for ctx in giving] if giving else []
        self._valuing.discard(key)
        return amounts

    def value(self, card: Card, key: str) -> int:
        total = card.face.numbers.get(key, 0)
        for modifier in self.state.modifiers:
            if modifier.card == card.id and modifier.key == key:
                total += modifier.amount
        for source, ability, _ in self.awake("value:" + key):
            if source is card or not ability.is_about_itself:
                for _, amount in self._continuous(card, key):
                    total += amount
                break
        return total

    def _is_given(self, flag: str) -> bool:
        for modifier in self.state.modifiers:
            if modifier.key == flag:
                return True
        return bool(self.awake("value:" + flag))

    def has(self, card: Card, flag: str) -> bool:
        """Whether an effect gives a card in play this quality."""
        return self._is_given(flag) and self.in_play(card) and self.value(card, flag) > 0

    def unfloored(self, card: Card, key: str) -> int:
        """What `value` would be if the game let it fall without end."""
        if (value := self.value(card, key)) > 1:  # no game's floor is higher
            return value
        continuous = sum(amount for _, amount in self._continuous(card, key))
        self._valuing.add(key)  # continuous effects must not see the raised value
        self.state.modifiers.append(Modifier(card.id, card.seat, key, _CLEAR_OF_ANY_FLOOR, ""))
        raised = self.value(card, key)
        self.state.modifiers.pop()
        self._valuing.discard(key)
        return raised - _CLEAR_OF_ANY_FLOOR + continuous

    def bonuses(self, card: Card) -> list[Bonus]:
        found = super().bonuses(card) if self.state.modifiers else []
        for key in card.face.numbers:
            for ctx, amount in self._continuous(card, key) if self.awake("value:" + key) else ():
                if amount:
                    found.append(Bonus(key, amount, ctx.source.face.key if ctx.source else ""))
        return found

    def rules_for(self, seat: int, kind: type[R]) -> list[tuple[R, Context]]:
        """The rules of one kind that now bind a seat, each with a context in which "you" is that seat."""
        key = "rule:" + kind.__name__
        if not self.awake(key):
            return []
        binding = self.in_force(key, lambda ctx: seat in _for(ctx).players.seats(ctx), seat)
        return [(cast("R", _for(ctx).rule), ctx.as_seat(seat)) for ctx in binding]

    def forbids(self, seat: int, card: Card) -> bool:
        """Whether an effect keeps the seat from playing the card."""
        bans = self.rules_for(seat, CannotPlay)
        return bool(bans) and any(ban.group.describes(ctx, card) for ban, ctx in bans)

    def setting(self, seat: int, key: str, usual: int | None = None) -> int:
        """A house rule, or the number `usual`, as effects have changed it for a seat. It stops at 0."""
        value: int = self.options[key] if usual is None else usual
        if self.awake("setting:" + key):
            for rule, ctx in self.rules_for(seat, SettingRule):
                if rule.setting.id == key:
                    value = rule.applied(ctx, value)
        for modifier in self.state.modifiers:
            if modifier.card == NO_CARD and modifier.seat == seat and modifier.key == key:
                value += modifier.amount
        return value if value > 0 else 0


def _always(ctx: Context) -> Always:
    return ctx.ability.body  # type: ignore[return-value]


def _for(ctx: Context) -> For:
    return ctx.ability.body  # type: ignore[return-value]
