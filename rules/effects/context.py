"""One use of one ability."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from rules.kernel.state import Card, Event

if TYPE_CHECKING:
    from rules.effects.ability import Ability
    from rules.effects.game import EffectGame
    from rules.effects.steps import Step


class Topic(NamedTuple):
    """What an effect's question decides: one step, or with None whether to use the ability at all."""

    ctx: Context
    step: Step | None


class Context:
    """`seat` is who "you" means, and `source` is "this": None for an extra rule."""

    that: list[Card] | None = None
    did, missed = True, False  # what "if you do" and "otherwise" go by
    doing: Step | None = None  # the verb that cards are being chosen for
    roll = 0
    player: int | None = None  # "that player", once an effect has chosen one
    outer: Context | None = None  # the effect's own player's, within an action that another takes

    def __init__(
        self,
        game: EffectGame,
        seat: int,
        source: Card | None,
        ability: Ability,
        line: int,
        event: Event | None = None,
    ) -> None:
        self.game = game
        self.seat = seat
        self.source = source
        self.ability = ability
        self.line = line
        self.event = event
        self.picks: dict[int, list[Card]] = {}  # cards chosen ahead, by the `id()` of the phrase that asks

    @property
    def rule(self) -> str:
        """The rule that the log cites for this effect."""
        return self.game.rule_of(self.source, self.ability)

    def picked(self, phrase: object) -> list[Card]:
        return self.picks.get(id(phrase), [])

    def as_seat(self, seat: int) -> Context:
        other = Context(self.game, seat, self.source, self.ability, self.line, self.event)
        other.picks, other.that, other.roll = self.picks, self.that, self.roll
        other.player = self.player
        return other

    def handed_to(self, seat: int) -> Context:
        """For an action that another player takes. X is defined outside it, and so keeps its meaning."""
        other = self.as_seat(seat)
        other.outer = self
        return other
