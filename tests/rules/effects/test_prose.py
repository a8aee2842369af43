"""Lines as players write them: what they mean, what is offered when they are refused, and how they print."""

import pytest

from rules.catalog import find_game
from rules.kernel.cards.faces import Face
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

# A cell, and under it the canonical lines that it means. One case for each general rule of the reader.
MEANINGS = {
    "negica": """
when played: draw a card
    when played: draw 1
【登場時】カード2枚ドローする
    when played: draw 2
場に出た時、2枚引く
    when this enters play: draw 2
Whenever another character you control dies, it gets +1/+1 until end of turn.
    when a friendly other character falls: that card gets +1 sabotage and +1 HP this turn
Whenever another character enters your staff room, draw two cards, then discard a card.
    when a friendly other character is played: draw 2; discard 1
Whenever Mio attacks or guards, draw a card.
    when this attacks: draw 1
    when this guards: draw 1
This character can't attack. It gets +2 sabotage while guarding.
    always: this cannot attack
    while this is a guarding card, always: this gets +2 sabotage
When this character becomes the leader of an event, put a customer on that event.
    when this becomes a leader: put 1 customer on this card's event
Look at your opponent's hand and choose a card. Discard it.
    when played: look at all cards in your opponent's hand; choose a card from among them; discard that card
When an event you control succeeds, you may return this character from your infirmary to your hand.
    from your infirmary, when a friendly event succeeds: may return this to hand
Deal 2 damage to each helper of target event.
    when played: choose target event; deal 2 damage to all helpers attached to that card
Discard your hand, then draw that many cards.
    when played: discard all cards in your hand; draw X, where X is the number of those cards
Play only after a character you control falls. Return it to your hand.
    right after a friendly character falls, when played: return that card to hand
Commands cost you 1 less.
    always: your commands cost 1 less
自分の他の【武】のキャラクターすべては、妨害力+1を得る。
    always: your other martial characters get +1 sabotage
""",
    "amaterasu": """
Once per turn: You can discard 1 card; this yokai gains 40 attack until the end of this turn.
    once a turn, activate (discard 1): this gets +40 attack this turn
1ターンに1度、相手妖怪1体を対象として発動できる。その妖怪を破壊する。
    once a turn, activate: destroy target enemy yokai
相手妖怪が攻撃した時、手札のこのカードを墓地に送って発動できる。その攻撃を無効にする。
    from your hand, when an enemy yokai attacks: may discard this; if you do, end the attack
このカードの攻撃力は、自分墓地の妖怪の数×15アップする。
    always: this gets +15 attack for each yokai in your graveyard
This yokai gains 10 attack for each enemy yokai.
    always: this gets +10 attack for each enemy yokai
Enemy yokai lose 10 attack and can't attack.
    always: all enemy yokai get -10 attack and cannot attack
""",
    "doctor-who": """
Whenever the solver chooses this zone, they take a hit.
    when the solver chooses this zone: the solver takes 1 hit
When this creature supports a Doctor, that Doctor gets +1 substance until end of turn.
    when this supports a Doctor: that card gets +1 substance this turn
""",
}


def cases():
    for game, text in MEANINGS.items():
        for block in text.strip().replace("\n    ", "\t").splitlines():
            typed, *lines = block.split("\t")
            yield pytest.param(game, typed, lines, id=typed[:60])


@pytest.mark.parametrize(("game", "typed", "lines"), cases())
def test_a_cell_means_what_its_canonical_lines_do(game, typed, lines):
    vocabulary = find_game(game).vocabulary
    type = {"negica": "character", "amaterasu": "yokai", "doctor-who": "creature"}[game]
    face = Face("", Wording("Flyer Girl Mio", "ミオ"), type)
    read = [vocabulary.parse(each) for each in vocabulary.lines_on(face, typed, {})]
    assert read == [vocabulary.parse(each) for each in lines]


@pytest.mark.parametrize(
    ("typed", "offered", "dropped"),
    [
        ("When played, drow two cards.", "When played, draw 2 cards.", ""),
        ("When played, quietly draw a card.", "When played, draw a card.", "quietly"),
        ("プレイ時、こっそりカードを1枚引く。", "【プレイ時】カードを1枚引く。", "こっそり"),
        ("プレイ時、手札を1枚捨る。", "【プレイ時】手札を1枚捨てる。", ""),
        ("Senior. When played, draw a card.", "When played, draw a card.", "Senior."),
        ("When this attacks, it gets +2 HP.", "When this card attacks, it gets +2 HP this turn.", ""),
        ("When this falls, they discard a card.", "When this card falls, your opponent discards a card.", ""),
    ],
)
def test_a_line_in_doubt_is_refused_and_a_whole_line_is_offered(typed, offered, dropped):
    vocabulary = find_game("negica").vocabulary
    with pytest.raises(Refusal):
        vocabulary.parse(typed)
    assert vocabulary.suggestions(typed)[0] == (offered, dropped)


@pytest.mark.parametrize("typed", ["When played, juggle three balls.", "When played, drab the sky blue."])
def test_what_the_language_cannot_do_is_not_taken_for_a_slip(typed):
    vocabulary = find_game("negica").vocabulary
    with pytest.raises(Refusal, match=r"nothing like .* text column"):
        vocabulary.parse(typed)
    assert vocabulary.suggestions(typed) == []


@pytest.mark.parametrize(
    ("game", "line", "english", "japanese"),
    [
        (
            "cyberpunk",
            "for you: you win if the defense of all your runners is 120 or more",
            "You win if your runners' total defense is 120 or more.",
            "自分のランナーの防御力の合計が120以上なら勝利する。",
        ),
        (
            "negica",
            "when played: your opponent discards a card in your hand; draw 1",
            "When played, your opponent discards a card. Draw a card.",
            "【プレイ時】相手は手札を1枚捨てる。自分はカードを1枚引く。",
        ),
        (
            "trino",
            "on your turn, for all players: you lose if you have no cards in the deck",
            "During your turn, a player with no deck loses.",
            "【自分のターン】デッキが0枚のプレイヤーは敗北する。",
        ),
        (
            "doctor-who",
            "for you: creatures a turn +1",
            "You may play one more creature each turn.",
            "自分は毎ターン、クリーチャーをさらに1体出せる。",
        ),
        (
            "negica",
            "when a friendly other helper falls: put 1 customer on all your events",
            "When another friendly helper falls, put a customer on each of your events.",
            "自分の他のヘルプが倒れたとき、自分のイベントそれぞれにお客さんカウンターを1個置く。",
        ),
        (
            "cyberpunk",
            "when played: arrest target enemy runner with power 2 or less",
            "When played, arrest target enemy runner with power 2 or less.",
            "【プレイ時】パワー2以下の相手ランナー1人を選び、逮捕する。",
        ),
        (
            "doctor-who",
            "always: all creatures cannot attack",
            "All creatures cannot attack.",
            "クリーチャーは攻撃できない。",
        ),
        (
            "trino",
            "when played: may lose 8 counters",
            "When played, you may pay 8 counters.",
            "【プレイ時】カウンターを8個支払ってもよい。",
        ),
        (
            "amaterasu",
            "while there are 2 or more enemy yokai, always: this gets +20 attack",
            "While there are 2 or more enemy yokai, this card gets +20 attack.",
            "【永続】相手の妖怪が2体以上いるなら、このカードの攻撃力を+20する。",
        ),
        (
            "negica",
            "when a friendly command is played: may this gets +1 HP for good",
            "When you play a command, you may have this card get +1 HP permanently.",
            "自分がコマンドをプレイしたとき、以後、このカードのHPを+1してもよい。",
        ),
    ],
)
def test_a_line_is_printed_as_a_card_would_have_it(game, line, english, japanese):
    vocabulary = find_game(game).vocabulary
    assert vocabulary.card_text(vocabulary.parse(line), {}) == Wording(english, japanese)
