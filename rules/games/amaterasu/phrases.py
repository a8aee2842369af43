"""The phrases that Amaterasu adds to the effect language, or carries out in its own way."""

from typing import cast

from rules import effects
from rules.effects import Action, Amount, Context, Instant, Players, PlayerTerm
from rules.games.amaterasu.chain import answered_link
from rules.games.amaterasu.game import Amaterasu
from rules.games.amaterasu.summoning import roll_for_rights
from rules.games.amaterasu.teams import bring_back, can_come_back, deal_damage, team_of
from rules.games.amaterasu.tribes import are_kin
from rules.kernel import Card, Flow, Option, say


def game_of(ctx: Context) -> Amaterasu:
    """Return the game of a phrase, with its own type."""
    return cast("Amaterasu", ctx.game)


class Summon(effects.PutIntoPlay, frozen=True):
    """A3: summon by an effect, which needs no right and spends none."""

    en = "[summons|summon] {cards}"
    ja = "{cards}を召喚する"
    sample = "when summoned: summon a yokai in your hand"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not ctx.game.in_play(card) and card.owner in team_of(ctx.game, ctx.seat)

    def apply(self, ctx: Context, card: Card) -> None:
        game_of(ctx).summon(card, "A3", "summoned_by_effect")


class Destroy(effects.Destroy, frozen=True):
    """Destroy cards at one moment, but for those that effects cannot destroy."""

    def run(self, ctx: Context) -> Flow[bool]:
        game = game_of(ctx)
        cards = yield from self.cards.pick(ctx, game.in_play)
        proof = [card for card in cards if game.on_field(card) and game.has(card, "effect_proof")]
        for card in proof:
            game.note("A3", "endures", card=card)
        victims = [(card, ctx.source) for card in cards if card not in proof]
        destroyed = yield from game.destroy_together(victims, ctx.rule)
        if cards != [ctx.source]:
            ctx.that = cards
        return bool(destroyed)


class ReturnToDeck(effects.ReturnToDeck, frozen=True):
    """A15: put cards back in the deck, which is only a pile of cards set aside, and is not shuffled."""

    ja = "{cards}をデッキに戻す"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone != "deck"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.send(card, "deck", ctx.rule, None)


class PutInDiscard(effects.PutInDiscard, frozen=True):
    ja = "{cards}を墓地に送る"


class Draw(effects.Draw, frozen=True):
    def possible(self, ctx: Context) -> bool:
        return bool(ctx.game.cards("deck", ctx.seat))


class Roll(effects.Roll, frozen=True):
    ja = "[ダイス~サイコロ]を1個振る"


class DealDamage(Action, frozen=True):
    """A12: damage players. Any damage puts a player out, so it has no amount."""

    players: Players
    en = "[deals|deal] [damage~1 damage] to {players}"
    ja = "{players}にダメージを与える"
    sample = "activate (discard this): deal damage to an opponent"

    def possible(self, ctx: Context) -> bool:
        return bool(self.players.seats(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        seats = yield from self.players.pick(ctx)
        taken = [deal_damage(ctx.game, seat, ctx.rule) for seat in seats]
        return any(taken)


class BringBack(Action, frozen=True):
    """A12: bring back a team-mate who is out."""

    en = "[brings|bring] back a player of your team"
    ja = "自分チームの退場した対戦者1人を復帰させる"

    def possible(self, ctx: Context) -> bool:
        return bool(can_come_back(ctx.game, ctx.seat))

    def run(self, ctx: Context) -> Flow[bool]:
        game = game_of(ctx)

        def options() -> list[Option]:
            return [
                Option("player", (), seat, say("option.bring_back", seat=seat))
                for seat in can_come_back(game, ctx.seat)
            ]

        prompt = say("ask.bring_back", card=game.origin(ctx))
        option = yield from game.ask(ctx.seat, "A12", prompt, options, public=True)
        if option is None or not isinstance(option.value, int):
            return False
        bring_back(game, option.value)
        return True


class RollMore(Instant, frozen=True):
    """A16: roll for more rights. Only the turn player has any, and only until the battle phase."""

    count: Amount
    en = "[rolls|roll] {count} more summoning [die|dice]"
    ja = "召喚のダイスを追加で{count}個振る"

    def possible(self, ctx: Context) -> bool:
        state = ctx.game.state
        return ctx.seat == state.turn_seat and state.phase != "battle"

    def apply(self, ctx: Context) -> bool:
        return self.possible(ctx) and bool(roll_for_rights(game_of(ctx), ctx.seat, self.count.of(ctx)))


class Negate(effects.Negate, frozen=True):
    """A27: negate the effect that this one answers."""

    answers = ("activates", "targeted")
    en = "[negates|negate] [that effect~the effect that this answers]"
    ja = "その発動を無効にする"
    sample = "when an enemy yokai activates an effect: may negate that effect"

    def possible(self, ctx: Context) -> bool:
        link = answered_link(ctx)
        return link is not None and not link.negated

    def apply(self, ctx: Context) -> bool:
        link = answered_link(ctx)
        return link is not None and ctx.game.chain.negate(link, ctx.rule)


class WhenPlayed(effects.WhenPlayed, frozen=True):
    en = "when [summoned~played]: {effect}"
    ja = "召喚時：{effect}"


class Team(PlayerTerm, frozen=True):
    """The players of a team who are in."""

    def seats(self, ctx: Context) -> list[int]:
        return [seat for seat in team_of(ctx.game, ctx.seat) if seat not in ctx.game.state.out]


def is_kindred(ctx: Context, card: Card) -> bool:
    """A2: return whether a card shares a tribe with the effect's own."""
    return ctx.source is not None and are_kin(ctx.source.face, card.face)


def attacker(ctx: Context) -> list[Card]:
    """Return the yokai that is attacking, if any."""
    game = game_of(ctx)
    return [game.attack.attacker] if game.attack and game.on_field(game.attack.attacker) else []


def destroyer(ctx: Context) -> list[Card]:
    """Return the card that destroyed a yokai, if it is still in sight."""
    game, event = game_of(ctx), ctx.event
    card = game.by_id.get(event.other) if event is not None and event.name.startswith("destroyed") else None
    return [card] if card is not None and card.zone in ("field", "graveyard") and not card.face_down else []
