"""Extra effect phrases: taking control, putting into play, keeping sideways, and shuffling time."""

from rules import effects
from rules.effects import Against, CannotPlay, CardAction, Context, Instant, Rule, through_next_turn
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.game import is_a
from rules.games.doctor_who.selectors import game_of
from rules.games.doctor_who.verbs import zone_options
from rules.kernel import Card, Event, Flow, Option, say

CALLED_OFF = "called_off"  # in the turn memo, once an effect has ended the combat


def _has_place(ctx: Context, card: Card, zone: str) -> bool:
    """D10, D11: return whether the effect's player has a place for the card in a zone."""
    game, takes_a_place = game_of(ctx), is_a(card, "creature") or is_a(card, "resource")
    has_room = takes_a_place and game.has_room(ctx.seat, zone)
    return has_room and not game.exceeds_white_limit(ctx.seat, card, zone)


class TakeControl(effects.TakeControl, frozen=True):
    """Take control of a creature or a resource, if there is a place for it."""

    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and _has_place(ctx, card, card.zone)


class PutIntoPlay(effects.PutIntoPlay, frozen=True):
    """Put a card into a zone that D10 to D12 allow. It is not one of the turn's plays (D9)."""

    def _zones(self, ctx: Context, card: Card) -> list[str]:
        game = game_of(ctx)
        if game.is_in_play_already(card):
            return []
        reached = (zone for zone in ERAS if game.reaches(ctx.source, zone))
        return [zone for zone in reached if game.belongs_in(card, zone) and _has_place(ctx, card, zone)]

    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and bool(self._zones(ctx, card))

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        def options() -> list[Option]:
            return zone_options(self._zones(ctx, card) if self.fits(ctx, card) else [])

        ctx.game.reveal([card], ctx.rule, "shows", seat=ctx.seat)  # being asked where tells what it is
        prompt = say("ask.enter", card=card)
        if option := (yield from ctx.game.ask(ctx.seat, ctx.rule, prompt, options, public=True)):
            self.enter(ctx, card, str(option.value))


class KeepSideways(CardAction, frozen=True):
    """D6: keep a card from standing. This alone outlasts the turn (D28), as it acts in a later one."""

    en = "[keeps|keep] {cards} from standing in the next preparation"
    ja = "{cards}を次の準備フェイズにスタンドできなくする"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.modify(card, "no_stand", 1, through_next_turn(card.seat), ctx.rule, ctx.source)
        ctx.game.note(ctx.rule, "held_back", card=card)


class ShuffleTime(Instant, frozen=True):
    """Shuffle the player's time stack."""

    en = "[shuffles|shuffle] the time stack"
    ja = "タイムスタックをシャッフルする"

    def possible(self, ctx: Context) -> bool:
        return len(ctx.game.cards("time", ctx.seat)) > 1

    def apply(self, ctx: Context) -> bool:
        ctx.game.shuffle("time", ctx.seat, ctx.rule, "shuffled")
        return self.possible(ctx)


class ShieldPlayers(effects.ShieldPlayers, frozen=True):
    """D5: a hit is this game's damage."""

    en = "[prevents|prevent] the next {count} [hit|hits] [on~to] {players} {duration}"
    ja = "{duration}、{players}が次に受けるヒットを{count}回防ぐ"


class InsteadOfDamage(effects.InsteadOfDamage, frozen=True):
    en = "if {players} would take a hit, instead: {effect!m}"
    ja = "{players}がヒットを受ける場合、代わりに：{effect}"


class CannotBeBlockedBy(Against, frozen=True):
    """D21: some kind of creature cannot block this one. The attacker can still name it."""

    id = "unblockable_by"
    en = "cannot be blocked by {group!m}"
    ja = "は{group}にブロックされない"
    sample = "always: this cannot be blocked by monster creatures"


class EndFight(effects.EndFight, frozen=True):
    """D25: end the combat with no hit."""

    en = "[ends|end~negate|negates|stop|stops] [the~this|that] [combat~attack]"
    ja = "[その~この|][戦闘~攻撃]を[終了する~終了させる|無効にする]"

    def possible(self, ctx: Context) -> bool:
        return game_of(ctx).combatant(ctx.game.state.turn_seat) is not None

    def call_off(self, ctx: Context) -> None:
        game_of(ctx).part_combatants()
        ctx.game.state.turn_memo[CALLED_OFF] = 1


class Solve(CardAction, frozen=True):
    """D18: solve an episode, with no creatures."""

    en = "[solves|solve] {cards}"
    ja = "{cards}を解決する"
    sample = "when played: solve target episode on your side"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone in ERAS and is_a(card, "episode")

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.emit(Event("solved", card.seat, card.id))
        ctx.game.send(card, "discard", "D18", "solved", by_seat=card.seat)


class CannotChooseZone(Rule, frozen=True):
    """D7: a player cannot choose the zone in which the card lies, unless that leaves none."""

    en = "[you~] cannot choose this zone"
    ja = "このゾーンを選べない"


WORDS = (
    EndFight,
    InsteadOfDamage,
    Solve,
    CannotChooseZone,
    CannotBeBlockedBy,
    TakeControl,
    PutIntoPlay,
    KeepSideways,
    ShuffleTime,
    CannotPlay,
    ShieldPlayers,
)
