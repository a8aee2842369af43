"""Effects that bring a card to a field. None gives a player a second card with red text (T9)."""

from typing import cast

from rules import effects
from rules.effects import CannotPlay, Context, Flag
from rules.games.trino.field import Field, has_red_text
from rules.kernel import Card


def _has_room(ctx: Context, card: Card) -> bool:
    standing = cast("Field", ctx.game).standing(ctx.seat)
    return not has_red_text(card) or not any(map(has_red_text, standing))


class TakeControl(effects.TakeControl, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and _has_room(ctx, card)


class PutIntoPlay(effects.PutIntoPlay, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and _has_room(ctx, card)

    def apply(self, ctx: Context, card: Card) -> None:
        self.enter(ctx, card, "field")


WORDS = (
    TakeControl,
    PutIntoPlay,
    CannotPlay,
    Flag("effect_proof", "cannot be destroyed by effects", "は効果では破棄されない"),
)
