"""Verbs that bring a card to one's side of the table. A game that lists one says where cards may go."""

from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.nouns import Duration
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import in_words
from rules.kernel.table.state import NO_CARD, Card


class TakeControl(CardAction, frozen=True):
    """The card stays in the same zone, as it was, and what is attached to it comes too."""

    duration: Duration
    en = "[takes|take] control of {cards} {duration}"
    ja = "{duration}、{cards}のコントロールを得る"

    def fits(self, ctx: Context, card: Card) -> bool:
        game = ctx.game
        loose = game.in_play(card) and card.host == NO_CARD and not card.face_down
        return loose and card.seat != ctx.seat and game.can_move(card)

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game._durations.lend(card, ctx.seat, self.duration.until(ctx, card), ctx.rule)
        ctx.game.note(ctx.rule, "controls", seat=ctx.seat, card=card, duration=in_words(self.duration))


class PutIntoPlay(CardAction, frozen=True):
    """Put a card into the game's first zone in play. It costs nothing, and sets off no "when played".

    To limit which cards fit, or to use another zone, a subclass overrides `fits`, or `apply` to call `enter`.
    """

    en = "[puts|put] {cards} into play"
    ja = "{cards}を場に出す"
    sample = "when played: put a card in your hand into play"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not ctx.game.in_play(card) and card.zone != "playing" and ctx.game.can_move(card)

    def apply(self, ctx: Context, card: Card) -> None:
        self.enter(ctx, card, ctx.game.play_zones[0])

    def enter(self, ctx: Context, card: Card, zone: str, rested: bool = False) -> None:
        ctx.game.move(card, zone, ctx.rule, "enters", to_seat=ctx.seat, rested=rested)
