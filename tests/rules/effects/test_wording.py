"""Reading and writing lines. The nouns are NEGICA's, with a few words that it has no use for."""

import unicodedata
from random import Random

import pytest

from rules.effects import Deed, Destroy, Draw, OneOpponent, Pile, SeatCounter, Vocabulary
from rules.effects.phrases.ability import canonical_text
from rules.effects.syntax.phrase import Term, write
from rules.games.negica.ruleset import RULESET
from rules.games.negica.vocabulary import VOCABULARY as NEGICA
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording
from rules.testing import bundled_terms
from tests.rules.negica.cast import character

VOCABULARY = Vocabulary(
    Deed("draws", "[draws|draw]", "がカードを引いた"),
    *NEGICA.entries,
    SeatCounter("coins", "[coin|coins]", "コイン"),
    OneOpponent,
)
SCENES_ONLY = ("MakeHelper", "Recall", "Open", "HealSome", "EndFight")  # the tests of fights play these
NAMES = {"Objection!": "異議あり！"}


def read(line):
    return VOCABULARY.read_ability(line, "effect", NAMES)


STEPS = """
draw 1 card
    カードを1枚引く
discard 2 cards
    手札を2枚捨てる
discard 1 card at random
    手札をランダムに1枚捨てる
search for 2 art projects
    芸属性のプロジェクトを2枚サーチする
gain 1 coin; lose 2 coins
    コインを1得る。コインを2失う
get hand limit −1 until your next turn
    次の自分のターンまで、手札の上限を−1する
roll a die; if the roll is 4 or more, win the game
    サイコロを1個振る。出た目が4以上なら、ゲームに勝利する
negate the effect that this answers
    直前の効果を無効にする
your opponent loses the game
    相手はゲームに敗北する
an opponent draws 1 card
    相手1人はカードを1枚引く
all players draw 2 cards
    すべてのプレイヤーはカードを2枚引く
send an event to the infirmary
    イベント1枚を保健室に送る
rest 2 enemy ready staff
    相手の未行動のスタッフ2枚を行動済にする
ready all your other helpers
    自分の他のヘルプすべてを未行動にする
return up to 2 target helpers to hand
    対象のヘルプ2枚までを手札に戻す
return that card to the deck
    そのカードを山札に戻して切り直す
discard the top 1 card of your opponent's deck
    相手の山札の上から1枚を捨てる
put a card named “Objection!” in your hand into your deck
    自分の手札にある「異議あり！」という名前のカード1枚を自分の山札に置く
look at all cards in any player's hand
    いずれかのプレイヤーの手札にあるカードすべてを見る
put 1 customer on this
    このカードにお客さんカウンターを1個置く
remove 2 customers from an event with 3 or more customers
    お客さんカウンターが3個以上のイベント1枚からお客さんカウンターを2個取り除く
a leader with HP 2 or less gets +1 sabotage and −1 HP for good
    以後、HPが2以下のリーダー1枚の妨害力を+1、HPを−1する
either draw 1 card or heal this
    カードを1枚引くか、このカードのダメージを回復する
you may discard 1 card; if you do, draw 1 card; otherwise, lose the game
    手札を1枚捨てることができる。そうした場合、カードを1枚引く。そうでない場合、ゲームに敗北する
if there is a helper and there is no leader, roll a die
    ヘルプが存在する、かつリーダーが存在しないなら、サイコロを1個振る
if there are 3 or less cards in your hand, roll a die
    自分の手札にあるカードが3枚以下なら、サイコロを1個振る
if this is a rested leader, roll a die
    このカードが行動済のリーダーなら、サイコロを1個振る
draw X cards, where X is the number of enemy events
    カードをX枚引く。Xは相手のイベントの枚数に等しい
draw X cards, where X is the number of customers on this
    カードをX枚引く。Xはこのカードのお客さんカウンターの数に等しい
draw X cards, where X is the HP of this
    カードをX枚引く。XはこのカードのHPに等しい
draw X cards, where X is the amount of your coins
    カードをX枚引く。Xは自分のコインに等しい
draw X cards, where X is 3 minus half the number of cards in your hand (rounded down)
    カードをX枚引く。Xは3から自分の手札にあるカードの枚数の半分（切り捨て）を引いた数に等しい
draw X cards, where X is 2 times the roll plus the HP of this divided by 3 (rounded down)
    カードをX枚引く。Xは出た目の2倍にこのカードのHPを3で割った数（切り捨て）を足した数に等しい
if the roll is more than the number of turns since this arrived and the roll is odd, roll a die
    出た目がこのカードが場に出てから経過したターン数より大きい、かつ出た目が奇数なら、サイコロを1個振る
if this is not a leader or art helper, reveal a random card in your hand
    このカードがリーダーまたは芸属性のヘルプでないなら、自分の手札にあるカードのうちランダムな1枚を公開する
take control of the enemy character other than leaders with the lowest HP this turn
    このターン、リーダー以外の相手のキャラクターのうちHPが最も低い1枚のコントロールを得る
for each helper, set the HP of that card to 1 for good
    ヘルプそれぞれについて、以後、そのカードのHPを1にする
swap the HP and sabotage of this this turn
    このターン、このカードのHPと妨害力を入れ替える
swap the HP of 2 helpers this turn
    このターン、ヘルプ2枚のHPを互いに入れ替える
take 1 of the top 3 cards of your deck, putting the rest on the bottom
    自分の山札の上から3枚を見て、1枚を手札に加え、残りを一番下に置く
reorder the top 3 cards of your deck
    自分の山札の上から3枚を見て、好きな順に戻す
your opponent may discard 1 card; otherwise, take 2 coins from your opponent
    相手は手札を1枚捨てることができる。そうでない場合、相手からコインを2奪う
put a character in your hand into play
    自分の手札にあるキャラクター1枚をスタッフルームに出す
"""
LINES = """
When an enemy character falls: draw 1 card
    相手のキャラクター1枚が倒れたとき：カードを1枚引く
When your opponent draws: that player loses 1 coin
    相手がカードを引いたとき：そのプレイヤーはコインを1失う
At the start of your opponent's turn: roll a die
    相手のターンの開始時：サイコロを1個振る
If this would fall, instead: rest this
    このカードが倒れる場合、代わりに：このカードを行動済にする
Activate (rest this, lose 1 coin): roll a die
    起動（このカードを行動済にする、コインを1失う）：サイコロを1個振る
Once a turn, on your turn, activate: roll a die
    【1ターンに1回】【自分のターン】起動：サイコロを1個振る
From your infirmary, always: all enemy staff cannot guard
    【保健室から】常時：相手のスタッフすべてはガードできない
While there is a leader, for you: hand limit is 9
    【リーダーが存在するなら】自分に適用：手札の上限は9になる
For your opponent: draw 1 card instead of 2
    相手に適用：カードを2枚引く代わりに1枚引く
For all players: you lose if there is no friendly card
    すべてのプレイヤーに適用：自分のカードが存在しないなら敗北する
For your opponent: you cannot play commands
    相手に適用：コマンドをプレイできない
For you: hand limit −3, to a minimum of 5
    自分に適用：手札の上限を−3する（最低5）
For you: you win if there are 5 or more friendly events
    自分に適用：自分のイベントが5枚以上なら勝利する
"""


def pairs(text):
    lines = [line.strip() for line in text.strip().splitlines()]
    return list(zip(lines[::2], lines[1::2], strict=True))


PAIRS = [(f"When played: {english}", f"プレイ時：{japanese}") for english, japanese in pairs(STEPS)] + pairs(
    LINES
)


@pytest.mark.parametrize(("english", "japanese"), PAIRS, ids=dict(PAIRS))
def test_a_line_is_one_tree_and_one_text_in_both_languages(english, japanese):
    assert read(english).line == read(japanese).line
    assert canonical_text(read(english).line, NAMES) == Wording(f"{english}.", f"{japanese}。")


@pytest.mark.parametrize(
    ("typed", "text"),
    [
        ("when played: draw 1", "When played: draw 1 card."),
        (
            "when this attacks: may discard 1; if you do, this gets +2 sabotage this turn",
            "When this attacks: you may discard 1 card; if you do, this gets +2 sabotage this turn.",
        ),
        (
            "activate (rest this): deal 2 damage to target enemy helper",
            "Activate (rest this): deal 2 damage to target enemy helper.",
        ),
        (
            "always: your other magic staff get +1 sabotage",
            "Always: all your other magic staff get +1 sabotage.",
        ),
        ("for all players: draw instead of searching", "For all players: draw instead of searching."),
        ("  WHENEVER this card falls :you  draw 2 card. ", "When this falls: draw 2 cards."),
        ("ｗｈｅｎ　ｐｌａｙｅｄ：　ｄｒａｗ　１２", "When played: draw 12 cards."),
        ("プレイ時:　カードを２枚引く｡", "When played: draw 2 cards."),
        ("常時：このｶｰﾄﾞのｈｐを－１する", "Always: this gets −1 HP."),
        ("always: this card’s event gets - 1 level", "Always: this card's event gets −1 level."),
        (
            'when played: search for 1 card named "objection！"',
            "When played: search for 1 card named “Objection!”.",
        ),
    ],
)
def test_a_line_may_be_typed_loosely_and_is_written_one_way(typed, text):
    assert canonical_text(read(typed).line, NAMES).en == text


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("when played: drow 1", "The word “drow” does not fit here. Did you mean: When played, draw a card"),
        ("when played: rest target enemy helpr", "“helpr” does not fit here. Did you mean: .* enemy helper"),
        ("プレイ時：対象の相手のキャラクタ1枚を手札に戻す", "Did you mean: .*キャラクター1人"),
        ("when played: search for", "stops short. It could go on with: 2"),
        ("when played: draw 1 __import__", "does not fit here. These would: "),
        ("手札の上限を+1する", "Did you mean: 自分.*手札の上限"),
        ("zzz", "nothing like “zzz”.*text column"),
        ("when played: draw 12345", "“12345” does not fit"),
        ("when played: draw X", "X needs a plain definition"),
        (
            "when played: draw X, where X is the number of cards with HP X or more",
            "X needs a plain definition",
        ),
        ("when played: rest target card in your hand", "does not fit|stops short"),
        (
            "always: this gets +X HP, where X is the number of commands in your hand",
            "does not fit|stops short",
        ),
        ("while there is a project in your deck, always: this gets +1 HP", "does not fit"),
        ("from your deck, activate: draw 1", "does not fit"),
        ("from your hand, always: your staff get +1 HP", "From a hidden place"),
        ("from your hand, when a card falls: draw 1", "From a hidden place"),
        ("activate (discard a card in your opponent's hand): draw 1", "for free"),
        ("activate (discard a card in your deck): draw 1", "for free"),
        ("when played: your opponent rests target friendly helper", "chooses its targets"),
        ("when played: otherwise, draw 1", "cannot begin"),
        ("when played: draw 1" + " " * 500, "500 characters at most"),
    ],
)
def test_a_bad_line_is_refused_with_its_word_and_the_nearest(line, message):
    with pytest.raises(Refusal, match=message):
        read(line)


def test_an_error_names_its_row_and_column_in_both_languages_for_every_bad_line():
    rows = [character("Good"), character("Bad", effect="when played: draw 1\nwhen played: drow 1\nalwys: x")]
    with pytest.raises(Refusal) as refused:
        RULESET.read_cards(rows)
    first, second = refused.value.problems
    assert first.read("en").startswith(
        "Row 3, column effect: The word “drow” does not fit here. Did you mean: "
    )
    assert second.read("ja").startswith("3行目のeffect列：「alwys」はここでは使えません。")


@pytest.mark.parametrize("line", ["always: this gets +1 HP", "when played: draw 1", "activate: draw 1"])
def test_an_extra_rule_cannot_speak_of_its_card(line):
    with pytest.raises(Refusal, match="Line 2: An extra rule belongs to no card"):
        bundled_terms(RULESET, rules=["", line])


def test_a_game_can_reword_and_drop_common_phrases():
    class Destroy_(Destroy, frozen=True):
        en = "[trashes|trash] {cards}"

    Destroy_.__name__ = "Destroy"
    vocabulary = Vocabulary(
        Destroy_, Pile("deck", "library", "書庫", hidden=True, deck=True), without=[Draw, "rested"]
    )
    assert write(vocabulary.parse("when played: trash the top 1 card of your library"), "ja") == (
        "プレイ時：自分の書庫の上から1枚を破壊する"
    )
    for step in ("draw 1", "trash a rested card"):
        with pytest.raises(Refusal):
            vocabulary.parse(f"when played: {step}")


def test_every_phrase_has_a_wording_in_each_language_and_appears_in_these_tests():
    classes = {entry for entry in VOCABULARY.entries if not isinstance(entry, Term)}
    assert all(each.en and each.ja for each in classes)
    classes = {
        each for each in classes if ".advanced." not in each.__module__ and each.__name__ not in SCENES_ONLY
    }  # those have tests of their own
    lines = [english for english, _ in PAIRS] + [
        "for you: hand limit +1",
        "for you: draw instead of searching",
        "when played: may (discard 1; draw 1)",
    ]
    used = {type(phrase) for line in lines for phrase in read(line).line.walk()}
    assert {each.__name__ for each in classes - used} == {
        "AllYours",
        "Twice",
        "IfInstead",
        "DealDamage",
        "ReachesSigned",
        "Target",
    }


def test_a_mangled_line_is_read_or_refused_and_never_crashes():
    rng, refused = Random(0), 0
    texts = [text for pair in PAIRS for text in pair]
    for _ in range(120):
        text, other = rng.choice(texts), rng.choice([*texts, '{0}[|]“"「\x00\u202e\ud800ﷺİ²٣\n'])
        at, start = rng.randrange(len(text)), rng.randrange(len(other))
        try:
            read(text[:at] + other[start : start + rng.randrange(12)] + text[at + rng.randrange(4) :])
        except Refusal as refusal:
            refused += all(refusal.read(language) for language in ("en", "ja"))
    assert 60 < refused < 120


@pytest.mark.parametrize(
    ("start", "repeated"),
    [
        ("when played: ", "draw 1; "),
        ("when played: rest a ", "other art "),
        ("when played: rest a card ", "with HP 1 or less "),
        ("when played: ", "if there is a card and "),
        ("always: this gets ", "+1 HP and "),
        ("", "once a turn, "),
        ("プレイ時：", "自分の他の"),
        ("プレイ時：", "このカードのHPが1以上の"),
        ("プレイ時：", "このカードを捨てる。"),
        ("", '"'),
        ("", "("),
        ("", unicodedata.lookup("ARABIC LIGATURE SALLALLAHOU ALAYHE WASALLAM")),
    ],
)
def test_the_longest_and_most_tangled_lines_are_refused(start, repeated):
    with pytest.raises(Refusal):
        read((start + repeated * 500)[:499] + "?")
