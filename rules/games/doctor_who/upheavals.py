"""Effects that change whose a creature is, bring one into play, hold one back, or stir a time stack."""

from rules import effects
from rules.effects import CannotPlay, CardAction, Context, Instant, through_next_turn
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.fronts import is_a, is_white
from rules.games.doctor_who.reach import fronts
from rules.kernel import Card, Flow, Option, say


def _has_place(ctx: Context, card: Card, zone: str) -> bool:
    """D10, D11."""
    game = fronts(ctx)
    if not (is_a(card, "creature") or is_a(card, "resource")) or not game.has_room(ctx.seat, zone):
        return False
    return not is_white(card) or game.whites(ctx.seat) < game.limit(ctx.seat, "white_limit", zone)


class TakeControl(effects.TakeControl, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and _has_place(ctx, card, card.zone)


class PutIntoPlay(effects.PutIntoPlay, frozen=True):
    """D10 to D12 hold, and D9's count does not."""

    def _zones(self, ctx: Context, card: Card) -> list[str]:
        game = fronts(ctx)
        rivals = game.cards_in(*ERAS) if card.face.has("traits", "unique") else ()
        if any(other.face is card.face and not other.face_down for other in rivals):
            return []
        reached = (zone for zone in ERAS if game.reaches(ctx.source, zone))
        return [zone for zone in reached if game.belongs_in(card, zone) and _has_place(ctx, card, zone)]

    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and bool(self._zones(ctx, card))

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        def options() -> list[Option]:
            zones = self._zones(ctx, card) if self.fits(ctx, card) else []
            return [Option("zone", (), zone, say("option.zone", zone=say(f"word.{zone}"))) for zone in zones]

        ctx.game.reveal([card], ctx.rule, "shows", seat=ctx.seat)  # being asked where tells what it is
        prompt = say("ask.enter", card=card)
        if option := (yield from ctx.game.ask(ctx.seat, ctx.rule, prompt, options, public=True)):
            self.enter(ctx, card, str(option.value))


class KeepSideways(CardAction, frozen=True):
    """D6. It alone outlasts the turn (D28), since it can take effect only in a later one."""

    en = "[keeps|keep] {cards} from standing in the next preparation"
    ja = "{cards}を次の準備フェイズにスタンドできなくする"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.modify(card, "no_stand", 1, through_next_turn(card.seat), ctx.rule, ctx.source)
        ctx.game.note(ctx.rule, "held_back", card=card)


class ShuffleTime(Instant, frozen=True):
    en = "[shuffles|shuffle] the time stack"
    ja = "タイムスタックをシャッフルする"

    def possible(self, ctx: Context) -> bool:
        return len(ctx.game.cards("time", ctx.seat)) > 1

    def apply(self, ctx: Context) -> bool:
        ctx.game.shuffle("time", ctx.seat, ctx.rule, "shuffled")
        return self.possible(ctx)


WORDS = (TakeControl, PutIntoPlay, KeepSideways, ShuffleTime, CannotPlay)
