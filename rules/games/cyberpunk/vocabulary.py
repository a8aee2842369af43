"""Cyberpunk's words in the effect language."""

from collections.abc import Mapping
from pathlib import Path

from rules.effects import (
    Ability,
    Adjective,
    CardCounter,
    Context,
    Deed,
    Detail,
    Duration,
    Encounter,
    Fact,
    Fate,
    Flag,
    Gauge,
    Happening,
    Name,
    Noun,
    OneOpponent,
    Pile,
    Relative,
    SeatCounter,
    Setting,
    Stat,
    Term,
    Timing,
    TrackedHappening,
    Upcoming,
    Vocabulary,
    phase_start,
)
from rules.games.cyberpunk import phrases
from rules.games.cyberpunk.card_types import GEAR, VICTORY, faction_of, is_chassis, is_weapon
from rules.games.cyberpunk.in_play import (
    carrier_of,
    gear_on,
    has_role,
    is_psycho,
    is_punknaught,
    is_vehicle,
    style_total,
)
from rules.games.cyberpunk.money import Discount
from rules.games.cyberpunk.phrases import game_of
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, SIDES, facing
from rules.games.cyberpunk.runs.teams import RunOnlyWith
from rules.games.cyberpunk.state import is_legwork
from rules.games.cyberpunk.victory import Possession, YouHave, wins
from rules.kernel import Card, Problem, Refusal, Wording

_NEVER_WINS = Wording(
    "Each line of a victory must say “win the game” or “win if”.",
    "勝利条件の各行には「ゲームに勝利する」か「なら勝利する」が必要です。",
)


class _Language(Vocabulary):
    def read_ability(self, line: str, column: str, japanese: Mapping[str, str], /) -> Ability:
        ability = super().read_ability(line, column, japanese)
        if column == VICTORY and not wins(ability.line):
            raise Refusal(Problem(_NEVER_WINS))
        return ability


class Carrying(Detail, frozen=True):
    """Picks out runners by their gear."""

    noun: Noun
    en = "carrying [a~an] {noun!1}"
    ja = "{noun}を装備した"

    def fits(self, ctx: Context, card: Card) -> bool:
        type, test = self.noun.type, self.noun.test
        gear = gear_on(ctx.game, card)
        return any(type in ("", each.face.type) and (test is None or test(ctx, each)) for each in gear)


class WithTrait(Detail, frozen=True):
    """Picks out cards by a trait or a slot of a designer's own."""

    name: Name
    en = "with the trait {name}"
    ja = "{name}タイプの"

    def fits(self, ctx: Context, card: Card) -> bool:
        word = self.name.text.casefold()
        return card.face.has("traits", word) or card.face.has("slot", word)


class InTeam(Term, Detail, frozen=True):
    """Picks out the runners of a run who go with this card or its runner, or with `opposing` against."""

    def fits(self, ctx: Context, card: Card) -> bool:
        run, own = game_of(ctx).run, [ctx.source, *_carrier(ctx)]
        if run is None:
            return False
        card = ctx.game.by_id.get(card.host, card)  # gear goes with its runner
        side = next((each for each in SIDES if any(one in run.team(each) for one in own)), None)
        if self.id == "opposing":
            side = side or run.side_of(ctx.seat)
            return side is not None and card in run.team(facing(side))
        return side is not None and card in run.team(side)


def _is_sent(ctx: Context, card: Card, is_attack: bool) -> bool:
    run = game_of(ctx).run
    return run is not None and run.is_attack == is_attack and card in run.team(SENDER)


def _supports(ctx: Context, card: Card) -> bool:
    run = game_of(ctx).run
    return run is not None and any(card in run.supporters(side) for side in SIDES)


def _trait(type: str, trait: str, english: str, japanese: str) -> Noun:
    return Noun(trait, english, japanese, type, test=lambda _, card: card.face.has("traits", trait))


def _role(role: str, english: str, japanese: str) -> Noun:
    forms = f"[{english}|{english}s]"
    return Noun(
        role, forms, japanese, "runner", test=lambda ctx, card: has_role(ctx.game, card, role), counter="人"
    )


def _faction(id: str, japanese: str) -> Adjective:
    return Adjective(id, id, japanese, lambda _, card: faction_of(card.face) == id)


def _in_team(ctx: Context, card: Card, *sides: str) -> bool:
    run = game_of(ctx).run
    return run is not None and any(card in run.team(side) for side in sides)


def _carrier(ctx: Context) -> list[Card]:
    runner = ctx.source and carrier_of(ctx.game, ctx.source)
    return [runner] if runner else []


def _target(ctx: Context) -> list[Card]:
    run = game_of(ctx).run
    return [run.target] if run is not None and run.target is not None and run.has_target() else []


def _sending(ctx: Context) -> bool:
    run = game_of(ctx).run
    return run is not None and run.sender == ctx.seat


def _attacked(ctx: Context) -> bool:
    run = game_of(ctx).run
    return run is not None and run.is_attack and run.holder == ctx.seat


def _own_shopping(ctx: Context) -> bool:
    return ctx.game.state.phase == "shopping" and ctx.game.state.turn_seat == ctx.seat


def _own_legwork(ctx: Context) -> bool:
    return is_legwork(ctx.game.state) and ctx.game.state.turn_seat == ctx.seat


def _phase(id: str, english: str, japanese: str) -> Timing:
    return Timing(id, f"in {english} phase", f"{japanese}フェイズ", lambda ctx: ctx.game.state.phase == id)


VOCABULARY = _Language(
    Stat("cost", "cost", "コスト"),
    Stat("income", "income", "生産力"),
    Stat("dispatch", "dispatch cost", "派遣コスト"),
    Stat("m_sec", "M-Sec", "物理セキュリティ"),
    Stat("e_sec", "E-Sec", "電子セキュリティ"),
    Stat("ops", "ops value", "戦果値"),
    Stat("short", "[short offense~short]", "短距離攻撃力"),
    Stat("long", "[long offense~long]", "長距離攻撃力"),
    Stat("defense", "[defense~defence]", "防御力"),
    Stat("power", "power", "パワー"),
    Stat("empathy", "empathy", "感情値"),
    Stat("style", "style", "スタイル"),
    Stat("movement", "movement", "移動力"),
    Stat("carry", "carry", "輸送力"),
    SeatCounter("ops", "ops [point|points]", "戦果"),
    SeatCounter("arrests", "arrest [point|points]", "逮捕ポイント"),
    CardCounter("construction", "construction [counter|counters]", "建設トークン"),
    CardCounter("therapy", "therapy [counter|counters]", "治療トークン"),
    Pile("runs_deck", "runs deck", "実行デッキ", hidden=True, deck=True),
    Pile("gear_deck", "gear deck", "機械デッキ", hidden=True, deck=True),
    Pile("runs_trash", "runs trash", "実行デッキの捨て札"),
    Pile("gear_trash", "gear trash", "機械デッキの捨て札"),
    Pile("stash", "stash", "隠れ家"),
    Setting("ops_to_win", "ops points to win", "勝利に必要な戦果"),
    Setting("style_to_win", "style to win", "勝利に必要なスタイル"),
    Setting("hand_limit", "hand limit", "手札の上限"),
    Setting("faction_discount", "faction discount", "派閥による割引"),
    Setting("draws_per_turn", "draws a turn", "1ターンに引く枚数"),
    Setting("team_size", "team size", "チームの人数"),
    Setting("attacks_per_turn", "attacks a turn", "1ターンの攻撃回数"),
    Setting("long_range_cost", "long support cost", "後方支援のコスト"),
    Noun("sponsor", "[sponsor|sponsors]", "スポンサー", "sponsor"),
    Noun("location", "[location|locations]", "ロケーション", "location"),
    Noun("operation", "[operation|operations]", "オペレーション", "operation"),
    Noun("runner", "[runner|runners]", "ランナー", "runner", counter="人"),
    Noun("cyber", "[cyber part|cyber parts~cyber]", "サイバーパーツ", "cyber"),
    Noun("event", "[event|events]", "イベント", "event"),
    Noun("equipment", "equipment [card|cards~]", "装備品", "equipment"),
    Noun("gear", "gear [card|cards~]", "ギア", test=lambda _, card: card.face.type in GEAR),
    Noun("weapon", "[weapon|weapons]", "武器", test=lambda _, card: is_weapon(card.face)),
    Noun("chassis", "chassis", "シャーシ", test=lambda _, card: is_chassis(card.face)),
    _trait("equipment", "melee", "melee [weapon|weapons]", "近接武器"),
    _trait("equipment", "heavy_weapon", "heavy [weapon|weapons]", "重火器"),
    Noun("vehicle", "[vehicle|vehicles]", "ビークル", test=lambda ctx, card: is_vehicle(ctx.game, card)),
    Noun(
        "punknaught",
        "[Punknaught|Punknaughts]",
        "パンクノート",
        test=lambda ctx, card: is_punknaught(ctx.game, card),
    ),
    Noun(
        "psycho",
        "[cyberpsycho|cyberpsychos]",
        "サイバーサイコ",
        test=lambda ctx, card: is_psycho(ctx.game, card),
    ),
    _trait("location", "bar", "[bar|bars]", "酒場"),
    _trait("location", "entertainment", "entertainment [venue|venues]", "娯楽施設"),
    _trait("location", "food", "food [shop|shops]", "食料店"),
    _trait("location", "factory", "[factory|factories]", "工場"),
    _trait("location", "clinic", "[clinic|clinics]", "医院"),
    _trait("location", "net", "net [hub|hubs]", "ネット施設"),
    _trait("location", "store", "[store|stores]", "一般店"),
    _role("cop", "cop", "警官"),
    _role("corp", "corp", "企業家"),
    _role("fixer", "fixer", "フィクサー"),
    _role("media", "media", "マスコミ"),
    _role("rocker", "rocker", "ロッカー"),
    _role("netrunner", "netrunner", "ネットランナー"),
    _role("medtech", "medtech", "医療技師"),
    _role("techie", "techie", "技術者"),
    _role("solo", "solo", "一匹狼"),
    _role("nomad", "nomad", "ノマド"),
    _role("martial_artist", "martial artist", "武闘家"),
    _faction("corporate", "企業派閥の"),
    _faction("street", "民衆派閥の"),
    _faction("government", "政府派閥の"),
    Adjective("legendary", "legendary", "レジェンダリーの", lambda _, card: "legendary" in card.face.words),
    Adjective("rested", "[used~rested]", "使用済みの", lambda _, card: card.rested),
    Adjective("ready", "[unused~ready]", "未使用の", lambda _, card: not card.rested),
    Adjective("sent", "sent", "派遣中の", lambda ctx, card: _in_team(ctx, card, SENDER)),
    Adjective("defending", "defending", "防衛中の", lambda ctx, card: _in_team(ctx, card, DEFENCE)),
    Adjective("fighting", "fighting", "交戦中の", lambda ctx, card: _in_team(ctx, card, SENDER, DEFENCE)),
    Adjective("attacking", "attacking", "攻撃中の", lambda ctx, card: _is_sent(ctx, card, True)),
    Adjective("solving", "solving", "解決に向かっている", lambda ctx, card: _is_sent(ctx, card, False)),
    Adjective("supporting", "supporting", "後方支援中の", _supports),
    InTeam("own", "[in~on] this card's team", "このカードと同じチームの"),
    InTeam("opposing", "[in~on] the opposing team", "敵対するチームの"),
    Carrying,
    WithTrait,
    Relative("carrier", "this card's runner", "このカードの装備者", _carrier),
    Relative("target", "the run's target", "派遣先", _target),
    Gauge("style", "your style total", "自分のスタイルポイント", lambda ctx: style_total(ctx.game, ctx.seat)),
    Fact(
        "unbreached",
        "you lost no location or stash this turn",
        "このターンに自分のロケーションも隠れ家も破壊されていない",
        lambda ctx: ctx.seat not in game_of(ctx).state.turn_state.breached,
    ),
    Fact(
        "raided",
        "you destroyed an opponent's stash this turn",
        "このターンに相手の隠れ家を破壊した",
        lambda ctx: ctx.seat in game_of(ctx).state.turn_state.raiders,
    ),
    Possession,
    YouHave,
    Happening("sent", "[is|are] sent", "が派遣された", types=("runner",)),
    Happening("defends", "[defends|defend]", "が防衛に出た", types=("runner",)),
    Happening("attacked", "[is|are] attacked", "が攻撃された"),
    Happening("solved", "[is|are] solved", "が解決された", types=("operation",)),
    Happening("arrests", "[makes|make] an arrest", "が逮捕を行った", types=("runner",)),
    Happening("destroyed", "[is|are] [trashed~destroyed]", "が破壊された"),
    Fate("destroyed", "be [trashed~destroyed]", "が破壊される"),
    Deed("attacked", "[is|are] attacked", "が攻撃を受けた"),
    Deed("wrecks", "[wins|win] an attack", "が攻撃に成功した"),
    Duration("run", "for this run", "この派遣の間"),
    Upcoming("run", "[this~the] run", "この派遣", ends_with="run_ends"),
    RunOnlyWith,
    *(
        phase_start(id, id, name)
        for id, name in (("shopping", "買い物"), ("legwork", "下準備"), ("action", "アクション"))
    ),
    phase_start("damage_control", "damage control", "ダメージコントロール"),
    TrackedHappening("buried", "[is|are] put into the trash", "が捨て札に置かれた"),
    TrackedHappening(
        "solves", "[helps|help] to solve an operation", "がオペレーションの解決に加わった", ("runner",)
    ),
    TrackedHappening("survives", "[survives|survive] a run", "が派遣から生還した", ("runner",)),
    TrackedHappening("rested", "[becomes|become] used", "が使用済みになった"),
    TrackedHappening("ready", "[becomes|become] unused", "が未使用になった"),
    Happening("arrested", "[is|are] arrested", "が逮捕された", types=("runner",)),
    Encounter("sent", "[is|are] sent against", "に派遣された"),
    Flag("sheltered", "cannot be attacked", "は攻撃されない"),
    Flag("tireless", "[comes|come] home unused", "は未使用のまま帰還する"),
    Timing("run", "during a run", "派遣中", lambda ctx: game_of(ctx).run is not None),
    Timing("own_run", "during your run", "自分の派遣中", _sending),
    Timing("attacked", "during an attack on you", "攻撃されている間", _attacked),
    Timing("own_shopping", "in your shopping", "自分の買い物フェイズ", _own_shopping),
    Timing("own_legwork", "in your legwork", "自分の下準備フェイズ", _own_legwork),
    _phase("draw", "a draw", "ドロー"),
    _phase("ready", "a ready", "レディ"),
    _phase("shopping", "a shopping", "買い物"),
    Timing("legwork", "in a legwork phase", "下準備フェイズ", lambda ctx: is_legwork(ctx.game.state)),
    _phase("action", "an action", "アクション"),
    # Stored lines may name release 0.1.0's cleanup phase. They are read, and written, as damage control.
    _phase("damage_control", "a [damage control~cleanup]", "[ダメージコントロール~整理]"),
    OneOpponent,
    Discount,
    *phrases.WORDS,
    without=["deck"],
    prose=Path(__file__).with_name("prose.toml"),
    used_once=["event"],
)
