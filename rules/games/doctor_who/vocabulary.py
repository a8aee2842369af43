"""Doctor Who's words in the effect language."""

from collections.abc import Callable
from pathlib import Path

from rules.effects import (
    FIGHT,
    Adjective,
    Context,
    Deed,
    Duration,
    Encounter,
    Fact,
    Flag,
    Gauge,
    Happening,
    Noun,
    Pile,
    Relative,
    Setting,
    Stat,
    Timing,
    TrackedHappening,
    Vocabulary,
    phase_start,
    undergoing,
)
from rules.games.doctor_who import phrases, selectors, verbs
from rules.games.doctor_who.eras import ERAS, WHITE
from rules.games.doctor_who.selectors import game_of, seat_of
from rules.kernel import NO_CARD, Card


def _creature_with(trait: str, english: str, japanese: str) -> Noun:
    return Noun(
        trait,
        english,
        japanese,
        "creature",
        test=lambda _, card: card.face.has("traits", trait),
        counter="体",
    )


def _trait(trait: str, japanese: str) -> Adjective:
    return Adjective(trait, trait, japanese, lambda _, card: card.face.has("traits", trait))


def _era(era: str, english: str, japanese: str) -> Adjective:
    return Adjective(era, english, japanese, lambda _, card: card.face.word("era") == era)


def _phase(phase: str, english: str, japanese: str) -> Timing:
    return Timing(
        phase, f"in {english} phase", f"{japanese}フェイズ", lambda ctx: ctx.game.state.phase == phase
    )


def _within_reach(ctx: Context, card: Card | None) -> list[Card]:
    return [card] if card is not None and game_of(ctx).reaches(ctx.source, card.zone) else []


def _combatant(id: str, english: str, japanese: str) -> Relative:
    return Relative(
        id, english, japanese, lambda ctx: _within_reach(ctx, game_of(ctx).combatant(seat_of(ctx, id)))
    )


def _is_main(ctx: Context, card: Card) -> bool:
    return card is game_of(ctx).combatant(card.seat)


def _rival(ctx: Context) -> list[Card]:
    card = ctx.source
    return [*filter(None, [game_of(ctx).combatant(1 - card.seat)])] if card and _is_main(ctx, card) else []


def _helping(id: str, phase: str, japanese: str) -> Adjective:
    """Return the word for a creature at the moment at which its support is counted, in one phase."""
    return Adjective(
        id, id, japanese, lambda c, card: card is game_of(c).helper and c.game.state.phase == phase
    )


def _top_time(id: str, english: str, japanese: str) -> Relative:
    return Relative(f"time_{id}", english, japanese, lambda c: c.game.cards("time", seat_of(c, id))[-1:])


def _lay_in(era: str, japanese: str) -> Fact:
    """Return the fact that a card lies in a zone, or lay there when it left play this turn."""
    return Fact(
        f"in_{era}",
        f"this [was~is] in the {era}",
        f"このカードが{japanese}のゾーンに[いた~いる|あった|ある]",
        lambda ctx: game_of(ctx).zone_of(ctx.source) == era,
    )


def _time_left(id: str, english: str, japanese: str) -> Gauge:
    return Gauge(id, english, japanese, lambda ctx: len(ctx.game.cards("time", seat_of(ctx, id))))


def _in_combat(*stages: str) -> Callable[[Context], bool]:
    """Return a test for these stages of combat. For a resource or an episode, only its own zone counts."""
    return lambda ctx: (
        ctx.game.state.stage in stages and game_of(ctx).reaches(ctx.source, game_of(ctx).this_turn.zone)
    )


def _card_was_played(ctx: Context) -> bool:
    return game_of(ctx).this_turn.just_played != NO_CARD or any(ctx.game.state.zones["playing"])


def _answers_the_opponent(ctx: Context) -> bool:
    chain = ctx.game.state.chain
    return bool(chain) and chain[-1].seat != ctx.seat


VOCABULARY = Vocabulary(
    *selectors.WORDS,
    *verbs.WORDS,
    *phrases.WORDS,
    Stat("energy", "energy", "気力"),
    Stat("substance", "substance", "体力"),
    Stat("support", "support", "支援"),
    Stat("solve", "solve number", "解決番号"),
    Pile("deck", "deck", "デッキ", hidden=True, deck=True),
    Pile("discard", "discard pile", "捨て札置き場"),
    Setting("creatures_per_turn", "creatures a turn", "1ターンに出せるクリーチャーの枚数"),
    Setting("resources_per_turn", "resources a turn", "1ターンに出せるリソースの枚数"),
    Setting("zone_limit", "zone limit", "ゾーンの配置上限"),
    Setting("white_limit", "white limit", "無色の配置上限"),
    Noun("creature", "[creature|creatures]", "クリーチャー", "creature", counter="体"),
    Noun("resource", "[resource|resources]", "リソース", "resource"),
    Noun("episode", "[episode|episodes]", "エピソード", "episode"),
    Noun("flash", "flash [card|cards]", "フラッシュ", "flash"),
    _creature_with("watcher", "[Watcher|Watchers]", "監視者"),
    _creature_with("doctor", "[Doctor|Doctors]", "ドクター"),
    _creature_with("assistant", "[Assistant|Assistants]", "アシスタント"),
    Noun("main", "main [combatant|combatants]", "主戦力", "creature", test=_is_main, counter="体"),
    _trait("unique", "ユニークの"),
    _trait("monster", "怪物の"),
    _trait("machine", "機械の"),
    *map(_era, ERAS, ERAS, ("過去の", "現在の", "未来の")),
    _era(WHITE, "white", "無色の"),
    Adjective("rested", "sideways", "サイド状態の", lambda _, card: card.rested),
    Adjective("ready", "standing", "スタンド状態の", lambda _, card: not card.rested),
    Adjective("working", "working", "発動中の", lambda ctx, card: game_of(ctx).is_working(card)),
    Adjective("attacking", "attacking", "攻撃中の", lambda c, card: card.id == game_of(c).this_turn.attacker),
    Adjective("defending", "defending", "防御中の", lambda c, card: card.id == game_of(c).this_turn.defender),
    _top_time("you", "[your~the solver's] top time card", "自分の一番上のタイムカード"),
    _top_time("enemy", "the opponent's top time card", "相手の一番上のタイムカード"),
    *map(_lay_in, ERAS, ("過去", "現在", "未来")),
    Duration(FIGHT, "for this combat", "この戦闘の間"),
    _combatant("you", "[your~the solver's] main combatant", "自分の主戦力"),
    _combatant("enemy", "the [enemy~opponent's] main combatant", "相手の主戦力"),
    Relative(
        "played",
        "the card just played",
        "直前に配置されたカード",
        lambda ctx: _within_reach(ctx, game_of(ctx).in_turn_zone(game_of(ctx).this_turn.just_played)),
    ),
    _time_left("you", "[your~the solver's] time left", "自分のタイムカードの残り枚数"),
    _time_left("enemy", "the opponent's time left", "相手のタイムカードの残り枚数"),
    Fact(
        "bonus",
        "this turn's zone is a bonus zone",
        "今回のゾーンがボーナスゾーン",
        lambda c: game_of(c).this_turn.is_bonus_zone,
    ),
    Happening("attacks", "[attacks|attack]", "が攻撃した", types=("creature",)),
    Happening("defends", "[defends|defend]", "が防御した", types=("creature",)),
    Happening("supports", "[supports|support] in a fight", "が戦闘で支援した"),
    Happening("wins", "[wins|win] a fight", "が戦闘に勝った", types=("creature",)),
    Happening("strikes", "[makes|make] a direct attack", "が直接攻撃をした", types=("creature",)),
    Happening("solves", "[helps|help] to solve an episode", "がエピソードの解決に加わった"),
    Happening("starts", "[starts|start] to work", "が発動した", types=("episode",)),
    Happening("solved", "[is|are] solved", "が解決された", types=("episode",)),
    Deed("zone_chosen", "[chooses|choose] this zone", "がこのゾーンを選んだ"),
    Deed("solved", "[solves|solve] an episode", "がエピソードを解決した"),
    Deed("hit", "[takes|take] a hit", "がヒットを受けた"),
    _phase("preparation", "a preparation", "準備"),
    _phase("episodes", "an episodes", "エピソード"),
    _phase("combat", "a combat", "戦闘"),
    _phase("bonus", "a bonus", "ボーナス"),
    _phase("normalise", "a normalise", "正常化"),
    Timing("in_combat", "during combat", "戦闘中", _in_combat("declared", "naming", "fight")),
    Timing("declared", "after combat is declared", "戦闘宣言の直後", _in_combat("declared")),
    Timing("fight", "in a fight", "主戦力どうしの戦闘中", _in_combat("fight")),
    Timing("played", "after a card is played", "カードがプレイされた直後", _card_was_played),
    Timing("answer", "in answer to the opponent", "相手の効果に応じて", _answers_the_opponent),
    Flag("no_attack", "cannot attack", "は攻撃できない"),
    Flag("no_block", "cannot block", "は[防御~ブロック]できない"),
    Flag("unblockable", "cannot be blocked", "はブロックされない"),
    Flag("swift", "may attack on arrival", "は場に出たターンにも攻撃できる"),
    Flag("battle_proof", "cannot be destroyed in combat", "は戦闘では破壊されない"),
    Flag("sheltered", "cannot be attacked", "は攻撃の対象に指名されない"),
    Flag("tireless", "[does|do] not turn sideways from attacking", "は攻撃してもサイド状態にならない"),
    Flag("far_support", "can support from any zone", "はどのゾーンからでも支援できる"),
    _helping("supporting", "combat", "支援中の"),
    _helping("solving", "episodes", "解決に参加している"),
    Relative("rival", "this card's opposing creature", "このカードの戦闘相手", _rival),
    Encounter("defends", "[defends|defend] against", "の攻撃を防御した"),
    Encounter("undergoes:defends", "[is|are] blocked by", "にブロックされた"),
    Encounter("supports", "[supports|support]", "を支援した"),
    Encounter("wins", "[wins|win] a fight against", "との戦闘に勝った"),
    undergoing("defends", "[is|are] blocked", "がブロックされた"),
    undergoing("supports", "[is|are] supported", "が支援を受けた"),
    undergoing("wins", "[loses|lose] a fight", "が戦闘に負けた"),
    TrackedHappening("rested", "[is|are] turned sideways", "がサイド状態になった"),
    TrackedHappening("ready", "[becomes|become] standing", "がスタンド状態になった"),
    *(
        phase_start(id, id, name)
        for id, name in (("episodes", "エピソード"), ("combat", "戦闘"), ("bonus", "ボーナス"))
    ),
    Flag("no_by_support", "cannot be solved by support", "は支援では解決できない"),
    Flag(
        "no_by_doctor",
        "cannot be solved by a Doctor and Assistants",
        "はドクターとアシスタントでは解決できない",
    ),
    Fact(
        "in_bonus",
        "this is in your bonus zone",
        "このカードが自分のボーナスゾーンにある",
        lambda c: game_of(c).zone_of(c.source) == game_of(c).top_era(seat_of(c, "you")),
    ),
    Flag("no_support", "cannot support", "は支援できない"),
    Flag("no_stand", "cannot stand in preparation", "は準備フェイズにスタンドしない"),
    # "Enemy" is in `selectors`, and no change outlasts the turn (D28).
    without=("enemy", "next_turn", "through", "source", ""),
    prose=Path(__file__).with_name("prose.toml"),
    used_once=["flash"],
)
