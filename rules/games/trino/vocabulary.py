"""TriNo.'s words in the effect language. The Japanese keeps to the author's terms."""

from pathlib import Path
from typing import cast

from rules import effects
from rules.effects import (
    COST_WORDS,
    DEALS_DAMAGE,
    DESTROYED_IN_BATTLE,
    FIGHT,
    PLAYER_DAMAGE,
    Adjective,
    CannotPlay,
    Context,
    DealsMore,
    Deed,
    Duration,
    Encounter,
    Fate,
    Flag,
    Gauge,
    Happening,
    Negate,
    Noun,
    Pile,
    Relative,
    SeatCounter,
    Setting,
    Stat,
    Timing,
    TrackedHappening,
    Vocabulary,
    phase_start,
    undergoing,
)
from rules.games.trino import phrases
from rules.games.trino.battle_state import Beats
from rules.games.trino.conditions import CONDITIONS
from rules.games.trino.corners import ATTRIBUTES
from rules.games.trino.field import has_red_text
from rules.games.trino.game import Trino
from rules.kernel import Card


class Destroy(effects.Destroy, frozen=True):
    ja = "{cards}を[破棄する~破壊する]"


class Rest(effects.Rest, frozen=True):
    ja = "{cards}を寝かせる"


class Ready(effects.Ready, frozen=True):
    ja = "{cards}を起こす"


class ReturnToDeck(effects.ReturnToDeck, frozen=True):
    ja = "{cards}を[デッキ~山札]に戻して切り直す"


class Draw(effects.Draw, frozen=True):
    ja = "カードを{count}枚[ドローする~引く]"


class DrawInstead(effects.DrawInstead, frozen=True):
    ja = "カードを{usual}枚[ドローする~引く]代わりに{count}枚[ドローする~引く]"


class DrawInsteadOfSearching(effects.DrawInsteadOfSearching, frozen=True):
    ja = "サーチする代わりに[ドローする~カードを引く]"


class Gain(effects.Gain, frozen=True):
    ja = "{counter}を{count}[個~]得る"


class Lose(effects.Lose, frozen=True):
    ja = "{counter}を{count}[個~][失う~支払う]"


class EndFight(effects.EndFight, frozen=True):
    """End a battle. The fights that are still to come do not take place."""

    en = "[ends|end~negate|negates|stop|stops] [the~this|that] [battle~attack]"
    ja = "[その~この|][バトル~攻撃]を[終了する~終了させる|無効にする]"

    def possible(self, ctx: Context) -> bool:
        battle = cast("Trino", ctx.game).battle
        return battle is not None and not battle.is_called_off

    def call_off(self, ctx: Context) -> None:
        if battle := cast("Trino", ctx.game).battle:
            battle.is_called_off = True


def _rivals(ctx: Context, card: Card | None) -> list[Card]:
    """Return the card that a card is to fight, if any."""
    battle = cast("Trino", ctx.game).battle
    pairs = (
        ((fight.attacker, fight.opponent) for fight in battle.fights if battle.is_on(fight)) if battle else ()
    )
    return [other if card is one else one for one, other in pairs if other and card in (one, other)]


def _during(kind: str, english: str, japanese: str) -> Timing:
    def test(ctx: Context) -> bool:
        battle = cast("Trino", ctx.game).battle
        return battle is not None and battle.manner.kind == kind

    return Timing(kind, f"during {english} battle", f"{japanese}バトル中", test)


def _attacker(ctx: Context) -> list[Card]:
    """Return the attacker that a battle's event is about, unless it has left or changed sides."""
    battle, event = cast("Trino", ctx.game).battle, ctx.event
    if battle is None or event is None:
        return []
    attackers = (fight.attacker for fight in battle.fights if fight.attacker.id in (event.card, event.other))
    return [card for card in attackers if card.zone == "field" and card.seat == battle.seat][:1]


def _fights_as(ctx: Context, card: Card, role: str) -> bool:
    battle = cast("Trino", ctx.game).battle
    return battle is not None and any(getattr(fight, role) is card for fight in battle.fights)


VOCABULARY = Vocabulary(
    Stat("top_right", "top right", "右上の数値"),
    Stat("bottom_right", "bottom right", "右下の数値"),
    Stat("bottom_left", "bottom left", "左下の数値"),
    SeatCounter("counters", "[counter|counters]", "カウンター"),
    Pile("deck", "deck", "[デッキ~山札]", hidden=True, deck=True),
    Pile("discard", "discard pile", "捨て札"),
    Pile("aside", "[aside pile~aside]", "脇"),
    Setting(
        "searches_per_turn", "[cards searched for each turn~searches a turn]", "ターン開始時にサーチする枚数"
    ),
    Setting(
        "counters_per_turn", "[counters gained each turn~counters a turn]", "ターン開始時に得るカウンターの数"
    ),
    Noun("rule", "rule [card|cards]", "赤字カード", test=lambda _, card: has_red_text(card)),
    *(phrases.Colour(id, id, f"{kanji}の") for id, kanji in zip(ATTRIBUTES, "赤青緑白黒", strict=True)),
    Adjective("rested", "rested", "寝ている", lambda _, card: card.rested),
    Adjective("ready", "ready", "起きている", lambda _, card: not card.rested),
    Adjective("attacking", "attacking", "攻撃中の", lambda ctx, card: _fights_as(ctx, card, "attacker")),
    Adjective("blocking", "blocking", "防御中の", lambda ctx, card: _fights_as(ctx, card, "blocker")),
    Duration(FIGHT, "for this battle", "このバトルの間"),
    Relative("attacker", "the attacker", "攻撃カード", _attacker),
    Gauge("damage", "your damage", "自分が受けたダメージ", lambda ctx: ctx.game.counter(ctx.seat, "damage")),
    Gauge(
        "their_damage",
        "your opponent's damage",
        "相手が受けたダメージ",
        lambda ctx: ctx.game.counter(1 - ctx.seat, "damage"),
    ),
    Happening("attacks", "[attacks|attack]", "が攻撃した"),
    Happening("blocks", "[blocks|block]", "が防御した"),
    Happening("hits", "[hits|hit] the player", "が攻撃に成功した"),
    Happening("wins", "[wins|win] a fight", "がバトルに勝った"),
    Happening("destroyed", "[is|are] destroyed", "が破棄された"),
    Fate("destroyed", "be destroyed", "が破棄される"),
    Fate("beaten", "be destroyed in battle", "がバトルで破棄される"),
    Deed("searches", "[searches|search]", "がサーチした"),
    Deed("cashes", "[discards|discard] for counters", "がディスカードした"),
    Flag("no_attack", "cannot attack", "は攻撃できない"),
    Flag("no_block", "cannot block", "は防御できない"),
    Flag("unblockable", "cannot be blocked", "は防御されない"),
    Flag("swift", "may attack on arrival", "は場に出たターンにも攻撃できる"),
    phrases.PICKS_BATTLE,
    phrases.MayAttackColours,
    phrases.MayAttackAny,
    phrases.CannotBeBlockedBy,
    *phrases.BATTLE_PROOF,
    phrases.OneCorner,
    phrases.AllCorners,
    phrases.Worth,
    phrases.CostByCorner,
    phrases.FlatCost,
    phrases.Stack,
    phrases.DealDamage,
    phrases.Heal,
    phrases.Search,
    *CONDITIONS,
    phrases.TakeControl,
    phrases.PutIntoPlay,
    CannotPlay,
    Flag("effect_proof", "cannot be destroyed by effects", "は効果では破棄されない"),
    Destroy,
    Rest,
    Ready,
    ReturnToDeck,
    Draw,
    DrawInstead,
    DrawInsteadOfSearching,
    Gain,
    Lose,
    *PLAYER_DAMAGE,
    effects.InsteadOfDamage,
    DESTROYED_IN_BATTLE,
    DEALS_DAMAGE,
    *(DealsMore, EndFight, Beats),
    *(_during("attribute", "an attribute", "属性"), _during("number", "a number", "数値")),
    *(
        phase_start(id, id, name)
        for id, name in (("play", "プレイ"), ("discard", "ディスカード"), ("battle", "バトル"))
    ),
    Adjective("battling", "battling", "バトル中の", lambda ctx, card: bool(_rivals(ctx, card))),
    Relative("rival", "this card's opposing card", "このカードのバトル相手", lambda c: _rivals(c, c.source)),
    Encounter("attacks", "[attacks|attack]", "を攻撃した"),
    Encounter("blocks", "[blocks|block]", "を[防御~ブロック]した"),
    Encounter("wins", "[wins|win] a fight against", "とのバトルに勝った"),
    Encounter("undergoes:blocks", "[is|are] blocked by", "に[防御~ブロック]された"),
    undergoing("attacks", "[is|are] attacked", "が攻撃された"),
    undergoing("blocks", "[is|are] blocked", "が[防御~ブロック]された"),
    undergoing("wins", "[loses|lose] a fight", "がバトルに負けた"),
    TrackedHappening("rested", "[becomes|become] rested", "が寝た"),
    TrackedHappening("ready", "[becomes|become] ready", "が起きた"),
    Flag("tireless", "[does|do] not rest from attacking", "は攻撃しても寝ない"),
    Flag("no_ready", "[does|do] not ready in the start phase", "は開始フェイズに起きない"),
    Flag("blocks_rested", "can block while rested", "は寝ていても防御できる"),
    Flag("sheltered", "cannot be attacked", "は攻撃されない"),
    *COST_WORDS,
    *phrases.ATTRIBUTE_WORDS,
    without=(Negate, effects.HasCounters),
    prose=Path(__file__).with_name("prose.toml"),
)
