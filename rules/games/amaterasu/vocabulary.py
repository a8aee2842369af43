"""Amaterasu's words in the effect language."""

from pathlib import Path

from rules import effects
from rules.effects import (
    DEALS_DAMAGE,
    DESTROYED_IN_BATTLE,
    FIGHT,
    PLAYER_DAMAGE,
    Adjective,
    CannotPlay,
    ChooseOpponent,
    Deed,
    Duration,
    Encounter,
    Fact,
    Flag,
    Gauge,
    Happening,
    Noun,
    OneOpponent,
    Pile,
    PlayerTerm,
    Relative,
    Setting,
    Side,
    Stat,
    TakeControl,
    Timing,
    TrackedHappening,
    Whose,
    phase_start,
    undergoing,
)
from rules.games.amaterasu import phrases
from rules.games.amaterasu.activation import IN_BATTLE, REPEATABLE, SHARED
from rules.games.amaterasu.battle import CannotAttack, CannotBeAttackedBy
from rules.games.amaterasu.teams import team_of
from rules.games.amaterasu.tribes import TribalVocabulary, Tribe


class Always(effects.Always, frozen=True):
    ja = "[永続~常時]：{cards}{quality}"


class LoseTheGame(effects.LoseTheGame, frozen=True):
    ja = "[退場する~ゲームに敗北する]"


VOCABULARY = TribalVocabulary(
    Stat("attack", "attack", "攻撃力"),
    Pile("graveyard", "graveyard", "墓地"),
    Pile("deck", "deck", "デッキ", hidden=True, deck=True),
    Setting("technique", "technique", "技術"),
    Setting("attacks_per_yokai", "attacks a yokai", "妖怪1体あたりの攻撃回数"),
    Setting("games_to_win", "games to win", "勝利に必要なゲーム数"),
    Noun("yokai", "yokai", "妖怪", type="yokai", counter="体"),
    Tribe,
    Adjective("kindred", "kindred", "同じ種族の", phrases.is_kindred),
    Adjective("attacking", "attacking", "攻撃中の", lambda ctx, card: card in phrases.attacker(ctx)),
    Relative("attacker", "the attacker", "攻撃側の妖怪", phrases.attacker),
    Relative("destroyer", "its destroyer", "それを破壊した妖怪", phrases.destroyer),
    Side("you", "[friendly|your|friendly~own]", "[自分の~自分]"),
    Side("ally", "ally", "[仲間の~仲間]"),
    Side("team", "[team|your team's|team]", "自分チームの"),
    Side("enemy", "enemy", "[相手の~相手]"),
    PlayerTerm("enemy", "[all opponents~each opponent|your opponent]", "[相手全員~相手]", plural=True),
    PlayerTerm(
        "all", "[all players~each player|any player]", "[すべての対戦者~すべてのプレイヤー]", plural=True
    ),
    PlayerTerm("that", "that player", "[その対戦者~そのプレイヤー]"),
    phrases.Team("team", "your team", "自分チームの対戦者"),
    OneOpponent,
    Whose("enemy", "[an opponent's~your opponent's]", "相手の"),
    Whose("all", "any player's", "[いずれかの対戦者の~いずれかのプレイヤーの]"),
    Gauge(
        "technique", "your technique", "自分の技術", lambda ctx: phrases.game_of(ctx).dice_to_roll(ctx.seat)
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
        lambda ctx: any(seat in ctx.game.state.out for seat in team_of(ctx.game, ctx.seat)),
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
    Timing("attack", "during an attack", "攻撃中", lambda ctx: phrases.game_of(ctx).attack is not None),
    Flag("no_attack", "cannot attack", "は攻撃できない"),
    Flag("direct", "can attack players past their yokai", "は相手の場に妖怪がいても直接攻撃できる"),
    Flag("battle_proof", "cannot be destroyed in battle", "は戦闘では破壊されない"),
    Flag("effect_proof", "cannot be destroyed by effects", "は効果では破壊されない"),
    Flag("stays", "[stays|stay] on the field", "は開始フェイズに手札に戻らない"),
    phrases.Summon,
    phrases.Destroy,
    phrases.ReturnToDeck,
    phrases.PutInDiscard,
    phrases.Draw,
    phrases.Roll,
    phrases.DealDamage,
    phrases.BringBack,
    phrases.RollMore,
    phrases.Negate,
    phrases.WhenPlayed,
    Always,
    LoseTheGame,
    TakeControl,
    ChooseOpponent,
    Flag("sheltered", "cannot be attacked", "は攻撃されない"),
    Whose("that", "that player's", "[その対戦者の~そのプレイヤーの]"),
    Fact(
        "held_back",
        "this did not attack this turn",
        "このカードがこのターンに攻撃していない",
        lambda ctx: ctx.source is not None and ctx.source.id not in ctx.game.state.turn_state.attacks,
    ),
    Duration(FIGHT, "for this attack", "この攻撃の間"),
    *(phrases.GainRight, phrases.Reroll, phrases.EndFight, phrases.Redirect),
    *(CannotPlay, CannotAttack, CannotBeAttackedBy),
    Flag("no_strike", "cannot attack players", "は直接攻撃できない"),
    Adjective("defending", "defending", "攻撃を受けている", lambda c, card: card in phrases.fighters(c)[1:]),
    Adjective("battling", "battling", "戦闘中の", lambda ctx, card: card in phrases.fighters(ctx)),
    Relative("rival", "this card's opposing yokai", "このカードの戦闘相手", phrases.rival),
    Encounter("attacks", "[attacks|attack]", "を攻撃した"),
    Encounter("attacked", "[is|are] attacked by", "に攻撃された"),
    Encounter("prevails", "[wins|win] a battle against", "との戦闘に勝った"),
    undergoing("struck", "[attacks|attack] a player", "が直接攻撃した"),
    Timing(
        "prebattle", "in the prebattle phase", "戦闘前フェイズ", lambda c: c.game.state.phase == "prebattle"
    ),
    *(phase_start("prebattle", "prebattle", "戦闘前"), phase_start("battle", "battle", "戦闘")),
    TrackedHappening("buried", "[is|are] sent to the graveyard", "が墓地に送られた"),
    *PLAYER_DAMAGE,
    effects.InsteadOfDamage,
    DEALS_DAMAGE,
    DESTROYED_IN_BATTLE,
    without=(effects.Rest, effects.Ready, "rested", "ready"),
    prose=Path(__file__).with_name("prose.toml"),
)
