"""One use of one ability."""

from __future__ import annotations

from typing import TYPE_CHECKING, NamedTuple

from msgspec import Struct

from rules.kernel.table.state import Card, Event

if TYPE_CHECKING:
    from rules.effects.phrases.ability import Ability
    from rules.effects.runtime.game import EffectGame
    from rules.effects.phrases.steps import Step


class Topic(NamedTuple):
    """What an effect's question decides: one step, or with None whether to use the ability at all."""

    ctx: Context
    step: Step | None


class Context(Struct, eq=False):
    """`seat` is who "you" means, and `source` is "this": None for an extra rule."""

    game: EffectGame
    seat: int
    source: Card | None
    ability: Ability
    line: int
    event: Event | None = None
    picks: dict[int, list[Card]] = {}  # cards chosen ahead, by the `id()` of the phrase that asks
    that: list[Card] | None = None
    roll: int = 0
    player: int | None = None  # "that player", once an effect has chosen one
    outer: Context | None = None  # the effect's own player's, within an action that another takes
    did: bool = True  # what "if you do" goes by
    missed: bool = False  # and "otherwise"
    doing: Step | None = None  # the verb that cards are being chosen for

    @property
    def rule(self) -> str:
        """The rule that the log cites for this effect."""
        return self.game.rule_of(self.source, self.ability)

    def goes_on(self) -> bool:
        """Count one more step of the effect. False if it failed after a question, and was then skipped."""
        self.game._count_work(10)
        return not self.game._is_skipped(self.source, self.line)

    def picked(self, phrase: object) -> list[Card]:
        return self.picks.get(id(phrase), [])

    def as_seat(self, seat: int) -> Context:
        return Context(
            self.game, seat, self.source, self.ability, self.line, self.event,
            self.picks, self.that, self.roll, self.player,
        )  # fmt: skip

    def handed_to(self, seat: int) -> Context:
        """For an action that another player takes. X is defined outside it, and so keeps its meaning."""
        other = self.as_seat(seat)
        other.outer = self
        return other
