"""The phrases that Amaterasu adds to the effect language, or carries out in its own way."""

from typing import cast

from rules import effects
from rules.effects import Action, Amount, CardAction, Context, Instant, Players, PlayerTerm
from rules.games.amaterasu.chain import answered_link
from rules.games.amaterasu.characters import DIE_FACES
from rules.games.amaterasu.game import Amaterasu, Attack
from rules.games.amaterasu.summoning import roll_for_rights
from rules.games.amaterasu.teams import bring_back, can_come_back, deal_damage, team_of
from rules.games.amaterasu.tribes import are_kin
from rules.kernel import Card, Flow, Option, pass_as, say


def game_of(ctx: Context) -> Amaterasu:
    """Return the game of a phrase, with its own type."""
    return cast("Amaterasu", ctx.game)


class Summon(effects.PutIntoPlay, frozen=True):
    """A3: summon by an effect, which needs no right and spends none."""

    en = "[summons|summon] {cards}"
    ja = "{cards}を召喚する"
    sample = "when summoned: summon a yokai in your hand"

    def fits(self, ctx: Context, card: Card) -> bool:
        game = ctx.game
        is_own = card.owner in team_of(game, ctx.seat)
        return is_own and not game.in_play(card) and not game.forbids(ctx.seat, card)

    def apply(self, ctx: Context, card: Card) -> None:
        game_of(ctx).summon(card, "A3", "summoned_by_effect")


class Destroy(effects.Destroy, frozen=True):
    """Destroy cards at one moment, but for those that effects cannot destroy."""

    def run(self, ctx: Context) -> Flow[bool]:
        game = game_of(ctx)
        cards = yield from self.cards.pick(ctx, game.in_play)
        proof = [card for card in cards if game.on_field(card) and self.is_withstood(ctx, card)]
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
        is_taken = False
        for seat in (yield from self.players.pick(ctx)):
            is_taken |= yield from deal_damage(ctx.game, seat, ctx.rule)
        return is_taken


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


class GainRight(RollMore, frozen=True):
    """A16: gain the right that a die with this number would give, even if one has been used."""

    en = "[gains|gain] the right to summon number {count}"
    ja = "{count}番の召喚権を得る"
    sample = "when summoned: roll a die; gain the right to summon number X, where X is the roll"

    def apply(self, ctx: Context) -> bool:
        die, rights = self.count.of(ctx), ctx.game.state.turn_state.rights
        if is_new := self.possible(ctx) and 1 <= die <= DIE_FACES and die not in rights:
            rights.append(die)
            ctx.game.note("A16", "gains_right", seat=ctx.seat, die=die)
        return is_new


class Reroll(RollMore, frozen=True):
    """A16: roll again some dice whose right has not been used, and give up those rights."""

    en = "[rerolls|reroll] [up to~] {count} summoning [die|dice]"
    ja = "召喚のダイスを{count}個[まで~]振り直す"

    def _unused(self, ctx: Context) -> list[int]:
        turn = ctx.game.state.turn_state
        return sorted({die for die in turn.dice if die in turn.rights or turn.dice.count(die) > 1})

    def possible(self, ctx: Context) -> bool:
        return super().possible(ctx) and bool(self._unused(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        game, turn, dice = game_of(ctx), ctx.game.state.turn_state, list[int]()

        def options() -> list[Option]:
            each = (Option("reroll", (), die, say("option.reroll", die=die)) for die in self._unused(ctx))
            return [*each, pass_as(say("option.done" if dice else "option.none"))]

        while len(dice) < self.count.of(ctx) and self.possible(ctx):
            option = yield from game.ask(ctx.seat, "A16", say("ask.reroll", card=game.origin(ctx)), options)
            if option is None or not isinstance(die := option.value, int):
                break
            dice.append(die)
            turn.dice.remove(die)
            if die not in turn.dice:
                turn.rights.remove(die)
        game.note("A16", "rerolls" if dice else None, seat=ctx.seat, dice=dice)
        return bool(dice and roll_for_rights(game, ctx.seat, len(dice)))


class EndFight(effects.EndFight, frozen=True):
    works_on_arrival = True  # an effect can summon a yokai during an attack

    def possible(self, ctx: Context) -> bool:
        return game_of(ctx).attack is not None

    def call_off(self, ctx: Context) -> None:
        game_of(ctx).attack = None


class Redirect(CardAction, frozen=True):
    """Have the attack under way go to another of the attacker's enemies."""

    en = "[redirects|redirect] the attack to {cards}"
    ja = "攻撃対象を{cards}に変更する"
    sample = "when a friendly other yokai is attacked: may redirect the attack to this"

    def fits(self, ctx: Context, card: Card) -> bool:
        game, attack = game_of(ctx), game_of(ctx).attack
        if attack is None or card is attack.target or not game.on_field(card):
            return False
        return game.teams[card.seat] != game.teams[attack.attacker.seat]

    def apply(self, ctx: Context, card: Card) -> None:
        game = game_of(ctx)
        if game.attack is not None:
            game.attack = Attack(game.attack.attacker, card)
            game.note(ctx.rule, "redirected", card=card)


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


def fighters(ctx: Context) -> list[Card]:
    """Return the attacker and the yokai that it attacks, or none if it attacks no yokai."""
    game = game_of(ctx)
    cards = [card for card in game.attack or () if isinstance(card, Card) and game.on_field(card)]
    return cards if len(cards) == 2 else []


def rival(ctx: Context) -> list[Card]:
    """Return the yokai that the effect's own is fighting."""
    return [card for card in fighters(ctx) if card is not ctx.source] if ctx.source in fighters(ctx) else []


def destroyer(ctx: Context) -> list[Card]:
    """Return the card that destroyed a yokai, if it is still in sight."""
    game, event = game_of(ctx), ctx.event
    card = game.by_id.get(event.other) if event is not None and event.name.startswith("destroyed") else None
    return [card] if card is not None and card.zone in ("field", "graveyard") and not card.face_down else []
