"""NEGICA's words in the effect language."""

from pathlib import Path

from rules.effects import (
    CARD_DAMAGE,
    COST_WORDS,
    DEALS_DAMAGE,
    FIGHT,
    WOULD_BE_DAMAGED,
    Adjective,
    CannotPlay,
    CardCounter,
    Category,
    Context,
    Duration,
    Fate,
    Flag,
    Gauge,
    Happening,
    Noun,
    Occasion,
    Pile,
    Relative,
    Setting,
    Stat,
    Timing,
    TrackedHappening,
    Vocabulary,
    phase_start,
)
from rules.games.negica.attributes import ATTRIBUTES, NEUTRAL, attributes_of, has_attribute
from rules.games.negica.phrases import (
    DealDamage,
    Destroy,
    EndFight,
    Heal,
    HealSome,
    Helped,
    MakeHelper,
    Open,
    PutIntoPlay,
    Ready,
    Recall,
    Rest,
    TakeControl,
    game_of,
)
from rules.kernel import Card


def _attribute(id: str, japanese: str) -> Adjective:
    def test(ctx: Context, card: Card) -> bool:
        return NEUTRAL in attributes_of(card) if id == NEUTRAL else has_attribute(card, id)

    return Adjective(id, id, f"{japanese}属性の", test)


def _own_event(ctx: Context) -> list[Card]:
    event = ctx.source and ctx.game.host_of(ctx.source)
    return [event] if event else []


def _own_people(ctx: Context, slot: str) -> list[Card]:
    return ctx.game.attached(ctx.source, slot) if ctx.source and ctx.source.zone == "events" else []


def _in_attack(ctx: Context, role: str) -> list[Card]:
    attack = game_of(ctx).attack
    if attack is None:
        return []
    if role == "event":
        return [attack.event] if ctx.game.in_play(attack.event) else []
    return attack.members() if role == "tag" else attack.guarding()


def _partner(ctx: Context) -> list[Card]:
    tag = _in_attack(ctx, "tag")
    return [card for card in tag if card is not ctx.source] if ctx.source in tag else []


VOCABULARY = Vocabulary(
    Stat("sabotage", "sabotage", "妨害力"),
    Stat("hp", "HP", "HP"),
    Stat("level", "level", "レベル"),
    Stat("difficulty", "difficulty", "難易度"),
    CardCounter("customers", "[customer|customers]", "[お客さんカウンター~お客さん]"),
    Pile("infirmary", "infirmary", "保健室"),
    Pile("cleared", "cleared zone", "クリアゾーン"),
    Setting("characters_per_turn", "character limit", "キャラクターを出せる枚数"),
    Setting("projects_per_turn", "project limit", "プロジェクトを出せる枚数"),
    Setting("helpers_per_event", "helper limit", "ヘルプの定員"),
    Setting("hand_limit", "hand limit", "手札の上限"),
    Setting("win_levels", "level goal", "勝利に必要なレベル"),
    Noun("character", "[character|characters]", "キャラクター", type="character", counter="人"),
    Noun("project", "[project|projects]", "プロジェクト", type="project"),
    Noun("command", "[command|commands]", "コマンド", type="command"),
    Noun("staff", "[staff member|staff]", "スタッフ", zones=("staff",), counter="人"),
    Noun(
        "helper",
        "[helper|helpers]",
        "ヘルプ",
        zones=("events",),
        test=lambda _, c: c.slot == "helper",
        counter="人",
    ),
    Noun(
        "leader",
        "[leader|leaders]",
        "リーダー",
        zones=("events",),
        test=lambda _, c: c.slot == "leader",
        counter="人",
    ),
    Noun("event", "[event|events]", "イベント", type="project", zones=("events",)),
    Noun("plan", "face-down [event|events]", "裏向きのイベント", zones=("events",), face_down=True),
    *map(_attribute, ("magic", "martial", "art", "knowledge", "social", "comedy", NEUTRAL), "魔武芸知交笑無"),
    Adjective("rested", "rested", "行動済の", lambda _, card: card.rested),
    Adjective("ready", "ready", "未行動の", lambda _, card: not card.rested),
    Adjective("attacking", "attacking", "妨害工作中の", lambda ctx, card: card in _in_attack(ctx, "tag")),
    Adjective("guarding", "guarding", "ガード中の", lambda ctx, card: card in _in_attack(ctx, "guard")),
    Adjective("damaged", "damaged", "ダメージを受けている", lambda _, card: "damage" in card.counters),
    Relative("own_event", "this card's event", "このカードのイベント", _own_event),
    Relative("own_leader", "this card's leader", "このカードのリーダー", lambda c: _own_people(c, "leader")),
    Relative(
        "own_helpers", "this card's helpers", "このカードのヘルプ", lambda c: _own_people(c, "helper"), True
    ),
    Relative("tag", "both tag members", "タッグの2人", lambda ctx: _in_attack(ctx, "tag"), plural=True),
    Relative("guard", "the guard", "ガード", lambda ctx: _in_attack(ctx, "guard")),
    Relative("attacked", "the attacked event", "狙われたイベント", lambda ctx: _in_attack(ctx, "event")),
    Gauge(
        "levels",
        "your cleared level",
        "自分の成功したレベルの合計",
        lambda ctx: game_of(ctx).levels(ctx.seat),
    ),
    Gauge(
        "their_levels",
        "your opponent's cleared level",
        "相手の成功したレベルの合計",
        lambda ctx: game_of(ctx).levels(1 - ctx.seat),
    ),
    Helped(
        "helped",
        "the number of helpers that it succeeded with",
        "成功したときのヘルプの枚数",
        lambda ctx: ctx.event.amount if ctx.event and ctx.event.name == "succeeds" else 0,
    ),
    Happening("played", "is played", "がプレイされた", types=("character", "command")),
    Happening("attacks", "[attacks|attack]", "が妨害工作をした", types=("character",)),
    Happening("attacked", "is attacked", "が妨害工作を受けた", types=("project",)),
    Happening("guards", "[guards|guard]", "がガードした", types=("character",)),
    Happening("opens", "[opens|open]", "が表になった", types=("project",)),
    Happening("leads", "becomes a leader", "がリーダーになった", types=("character",)),
    Happening("helps", "becomes a helper", "がヘルプになった", types=("character",)),
    Happening("succeeds", "[succeeds|succeed]", "が成功した", types=("project",)),
    Happening("destroyed", "[falls|fall]", "が倒れた"),
    Fate("destroyed", "fall", "が倒れる"),
    Occasion("report", "[report phase~report]", "営業報告の前"),
    Timing("attack", "during an attack", "妨害工作中", lambda ctx: game_of(ctx).attack is not None),
    Timing(
        "strategy", "in a strategy phase", "作戦会議フェイズ", lambda ctx: ctx.game.state.phase == "strategy"
    ),
    Duration(FIGHT, "for this attack", "この妨害工作の間"),
    Flag("no_attack", "cannot attack", "は妨害工作できない"),
    Flag("no_guard", "cannot guard", "はガードできない"),
    Flag("unguardable", "cannot be guarded [~against]", "はガードされない"),
    Flag("sheltered", "cannot be attacked", "は妨害工作を受けない"),
    Flag("no_ready", "[does|do] not ready in the break", "は休憩時間に未行動にならない"),
    Flag("effect_proof", "cannot be sent to the infirmary by effects", "は効果では保健室に送られない"),
    CannotPlay,
    TakeControl,
    PutIntoPlay,
    DealDamage,
    Heal,
    Destroy,
    Rest,
    Ready,
    *CARD_DAMAGE,
    WOULD_BE_DAMAGED,
    DEALS_DAMAGE,
    *COST_WORDS,
    MakeHelper,
    *(HealSome, EndFight, Recall, Open),
    *(
        phase_start(id, id, name)
        for id, name in (("break", "休憩時間"), ("strategy", "作戦会議"), ("sabotage", "妨害工作"))
    ),
    Flag("no_lead", "cannot become a leader", "はリーダーになれない"),
    TrackedHappening("buried", "[is|are] put into the infirmary", "が保健室に置かれた"),
    Relative("partner", "this card's partner", "このカードの相方", _partner),
    TrackedHappening("guarded", "[is|are] guarded", "がガードされた", types=("character",)),
    TrackedHappening("rested", "[becomes|become] rested", "が行動済になった"),
    TrackedHappening("ready", "[becomes|become] ready", "が未行動になった"),
    Flag("tireless", "[does|do] not rest from attacking", "は妨害工作をしても行動済にならない"),
    Flag("any_partner", "can form a tag with any character", "はどのキャラクターともタッグを組める"),
    Category(
        "attribute",
        "[attribute|attributes]",
        "属性",
        tuple(each for each in ATTRIBUTES if each != NEUTRAL),
        has_attribute,
    ),
    prose=Path(__file__).with_name("prose.toml"),
    used_once=["command"],
)
