"""Amaterasu's words in the effect language."""

from typing import cast

from rules import effects
from rules.effects import (
    Action,
    Adjective,
    Amount,
    CardAction,
    Context,
    Deed,
    Fact,
    Flag,
    Gauge,
    Happening,
    Instant,
    Noun,
    OneOpponent,
    Party,
    Pile,
    Players,
    Relative,
    Setting,
    Side,
    Stat,
    Timing,
    Whose,
)
from rules.games.amaterasu import possession, summoning
from rules.games.amaterasu.battle import Battles
from rules.games.amaterasu.chains import IN_BATTLE, REPEATABLE, SHARED
from rules.games.amaterasu.tribes import TribalVocabulary, Tribe, are_kin
from rules.kernel import Card, Flow, Option, say


def _game(ctx: Context) -> Battles:
    return cast("Battles", ctx.game)


class Summon(CardAction, frozen=True):
    """A3: it needs no right, and spends none."""

    en = "[summons|summon] {cards}"
    ja = "{cards}を召喚する"
    sample = "when summoned: summon a yokai in your hand"

    def fits(self, ctx: Context, card: Card) -> bool:
        game = _game(ctx)
        return not game.in_play(card) and card.owner in game.team_of(ctx.seat)

    def apply(self, ctx: Context, card: Card) -> None:
        _game(ctx).summon(card, "A3", "summoned_by_effect")


class Destroy(effects.Destroy, frozen=True):
    def run(self, ctx: Context) -> Flow[bool]:
        game = _game(ctx)
        cards = yield from self.cards.pick(ctx, game.in_play)
        proof = [card for card in cards if game.stands(card) and game.value(card, "effect_proof")]
        for card in proof:
            game.note("A3", "endures", card=card)
        yield from game.destroy_together(
            [(card, ctx.source) for card in cards if card not in proof], ctx.rule
        )
        if cards != [ctx.source]:
            ctx.that = cards
        return any(not game.in_play(card) for card in cards)


class ReturnToDeck(effects.ReturnToDeck, frozen=True):
    """A15. The deck is no more than a pile of cards set aside, and is not shuffled."""

    ja = "{cards}をデッキに戻す"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone != "deck"

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.send(card, "deck", ctx.rule, None)


class Bin(effects.Bin, frozen=True):
    ja = "{cards}を墓地に送る"


class Draw(effects.Draw, frozen=True):
    def possible(self, ctx: Context) -> bool:
        return bool(ctx.game.cards("deck", ctx.seat))


class Roll(effects.Roll, frozen=True):
    ja = "[ダイス~サイコロ]を1個振る"


class DealDamage(Action, frozen=True):
    """A12: any damage puts a player out, so it has no amount."""

    players: Players
    en = "[deals|deal] [damage~1 damage] to {players}"
    ja = "{players}にダメージを与える"
    sample = "activate (discard this): deal damage to an opponent"

    def possible(self, ctx: Context) -> bool:
        return bool(self.players.seats(ctx))

    def run(self, ctx: Context) -> Flow[bool]:
        seats = yield from self.players.pick(ctx)
        taken = [_game(ctx).hurt(seat, ctx.rule) for seat in seats]
        return any(taken)


class BringBack(Action, frozen=True):
    """A12."""

    en = "[brings|bring] back a player of your team"
    ja = "自分チームの退場した対戦者1人を復帰させる"

    def possible(self, ctx: Context) -> bool:
        return bool(_game(ctx).fallen(ctx.seat))

    def run(self, ctx: Context) -> Flow[bool]:
        game = _game(ctx)

        def options() -> list[Option]:
            return [
                Option("player", (), seat, say("option.bring_back", seat=seat))
                for seat in game.fallen(ctx.seat)
            ]

        prompt = say("ask.bring_back", card=game.origin(ctx))
        option = yield from game.ask(ctx.seat, "A12", prompt, options, public=True)
        if option is None or not isinstance(option.value, int):
            return False
        game.bring_back(option.value)
        return True


class RollMore(Instant, frozen=True):
    """A16: only the turn player has rights, and only until the battle phase."""

    count: Amount
    en = "[rolls|roll] {count} more summoning [die|dice]"
    ja = "召喚のダイスを追加で{count}個振る"

    def possible(self, ctx: Context) -> bool:
        state = ctx.game.state
        return ctx.seat == state.turn_seat and state.phase != "battle"

    def apply(self, ctx: Context) -> bool:
        return self.possible(ctx) and bool(
            summoning.roll_for_rights(_game(ctx), ctx.seat, self.count.of(ctx))
        )


class Negate(effects.Negate, frozen=True):
    """A27."""

    en = "[negates|negate] [that effect~the effect that this answers]"
    ja = "その発動を無効にする"
    sample = "when an enemy yokai activates an effect: may negate that effect"

    def possible(self, ctx: Context) -> bool:
        link = _game(ctx).answered(ctx)
        return link is not None and not link.negated

    def apply(self, ctx: Context) -> bool:
        link = _game(ctx).answered(ctx)
        return link is not None and ctx.game.chain.negate(link, ctx.rule)


class WhenPlayed(effects.WhenPlayed, frozen=True):
    en = "when [summoned~played]: {effect}"
    ja = "召喚時：{effect}"


class Team(Party, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        game = _game(ctx)
        return [seat for seat in game.team_of(ctx.seat) if seat not in game.state.out]


def _is_kindred(ctx: Context, card: Card) -> bool:
    return ctx.source is not None and are_kin(ctx.source.face, card.face)


def _attacker(ctx: Context) -> list[Card]:
    game = _game(ctx)
    return [game.attack.attacker] if game.attack and game.stands(game.attack.attacker) else []


def _destroyer(ctx: Context) -> list[Card]:
    game, event = _game(ctx), ctx.event
    card = game.by_id.get(event.other) if event is not None and event.name == "destroyed" else None
    return [card] if card is not None and card.zone in ("field", "graveyard") and not card.face_down else []


VOCABULARY = TribalVocabulary(
    Stat("attack", "attack", "攻撃力"),
    Pile("graveyard", "graveyard", "墓地"),
    Pile("deck", "deck", "デッキ", hidden=True, deck=True),
    Setting("technique", "technique", "技術"),
    Setting("attacks_per_yokai", "attacks a yokai", "妖怪1体あたりの攻撃回数"),
    Setting("games_to_win", "games to win", "勝利に必要なゲーム数"),
    Noun("yokai", "yokai", "妖怪", type="yokai"),
    Tribe,
    Adjective("kindred", "kindred", "同じ種族の", _is_kindred),
    Adjective("attacking", "attacking", "攻撃中の", lambda ctx, card: card in _attacker(ctx)),
    Relative("attacker", "the attacker", "攻撃側の妖怪", _attacker),
    Relative("destroyer", "its destroyer", "それを破壊した妖怪", _destroyer),
    Side("you", "[friendly|your|friendly~own]", "[自分の~自分]"),
    Side("ally", "ally", "[仲間の~仲間]"),
    Side("team", "[team|your team's|team]", "自分チームの"),
    Side("enemy", "enemy", "[相手の~相手]"),
    Party("enemy", "[all opponents~each opponent|your opponent]", "[相手全員~相手]", plural=True),
    Party("all", "[all players~each player|any player]", "[すべての対戦者~すべてのプレイヤー]", plural=True),
    Party("that", "that player", "[その対戦者~そのプレイヤー]"),
    Team("team", "your team", "自分チームの対戦者"),
    OneOpponent,
    Whose("enemy", "[an opponent's~your opponent's]", "相手の"),
    Whose("all", "any player's", "[いずれかの対戦者の~いずれかのプレイヤーの]"),
    Gauge(
        "technique", "your technique", "自分の技術", lambda ctx: summoning.dice_to_roll(_game(ctx), ctx.seat)
    ),
    Gauge(
        "games_won",
        "the number of games your team has taken",
        "自分チームが制したゲームの数",
        lambda ctx: ctx.game.counter(ctx.seat, "games_won"),
    ),
    Fact(
        "fallen",
        "a player of your team is out",
        "自分チームに退場した対戦者が存在する",
        lambda ctx: any(seat in ctx.game.state.out for seat in _game(ctx).team_of(ctx.seat)),
    ),
    Happening("played", "[is summoned~is played]", "が召喚された"),
    Happening("attacks", "[attacks|attack]", "が攻撃した"),
    Happening("attacked", "is attacked", "が攻撃された"),
    Happening("prevails", "[wins|win] a battle", "が戦闘に勝った"),
    Happening("activates", "[activates|activate] an effect", "が効果を発動した"),
    Happening("targeted", "is targeted", "が効果の対象になった"),
    Deed("struck", "[is|are] attacked", "が直接攻撃された"),
    Deed("doubles", "[rolls|roll] doubles", "がゾロ目を出した"),
    Deed("goes_out", "[goes|go] out", "が退場した"),
    REPEATABLE,
    SHARED,
    IN_BATTLE,
    Timing("attack", "during an attack", "攻撃中", lambda ctx: _game(ctx).attack is not None),
    Flag("no_attack", "cannot attack", "は攻撃できない"),
    Flag("direct", "can attack players past their yokai", "は相手の場に妖怪がいても直接攻撃できる"),
    Flag("battle_proof", "cannot be destroyed in battle", "は戦闘では破壊されない"),
    Flag("effect_proof", "cannot be destroyed by effects", "は効果では破壊されない"),
    Flag("stays", "[stays|stay] on the field", "は開始フェイズに手札に戻らない"),
    Summon,
    Destroy,
    ReturnToDeck,
    Bin,
    Draw,
    Roll,
    DealDamage,
    BringBack,
    RollMore,
    Negate,
    WhenPlayed,
    *possession.WORDS,
    without=(effects.Rest, effects.Ready, "rested", "ready"),
)
