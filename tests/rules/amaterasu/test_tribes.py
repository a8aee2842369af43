import pytest

from rules.games.amaterasu.ruleset import RULESET
from rules.kernel.errors import Refusal
from tests.rules.amaterasu.cast import duel, yokai

FOXES = "always: your other Fox yokai get +1 attack"
SET = [
    yokai("White Fox", name_ja="白狐"),
    yokai("Fox Bride", name_ja="狐の嫁"),
    yokai("Red Oni", name_ja="赤鬼"),
]


def boosted(leader, effect, *others):
    """The names of those among `others` whose attack the leader's effect raises."""
    game = duel("battle")
    game.me.field(yokai(leader, 1, effect))
    rows = [yokai(each) if isinstance(each, str) else each for each in others]
    return [row["name"] for row, piece in [(row, game.me.field(row)) for row in rows] if piece.attack > 1]


def kin(name, *others):
    return boosted(name, "always: your other kindred yokai get +1 attack", *others)


def ability(effect, cards=SET):
    return RULESET.read_cards([*cards, yokai("Leader", 1, effect)])["Leader"].abilities[0]


def test_case_6_tribes_in_english_and_japanese():
    assert kin("White Fox", "Fox Bride", "Foxglove Spirit") == ["Fox Bride"]
    assert boosted("Leader", FOXES, "White Fox", "Fox Bride", "Foxglove Spirit") == ["White Fox", "Fox Bride"]
    assert kin("九尾の狐", "狐の嫁", "白狐", "赤鬼") == ["狐の嫁", "白狐"]
    named = "常時：自分の他の「狐」妖怪すべての攻撃力を+1する"
    assert boosted("Leader", named, "九尾の狐", "狐の嫁", "白狐", "赤鬼") == ["九尾の狐", "狐の嫁", "白狐"]


@pytest.mark.parametrize(
    ("one", "other", "are_kin"),
    [
        ("赤鬼", "青鬼", True),
        ("相撲河童", "河童の大将", True),
        ("赤ゴブリン", "青ゴブリン", True),
        ("アイスウルフ", "ファイアウルフ", True),
        ("ゴブリン", "グレムリン", False),
        ("赤鬼", "赤舌", False),
        ("もののけ", "ももんじい", False),
        ("化け狸だよ", "子泣きよ", False),
    ],
)
def test_a2_japanese_names_share_a_word_that_one_holds_or_that_ends_both(one, other, are_kin):
    assert bool(kin(one, other)) == bool(kin(other, one)) == are_kin


def test_a2_the_tribes_column_overrides_the_name():
    others = yokai("Kitsune", tribes="Spirit, Fox"), yokai("Flying Fox", tribes="Bat"), "Fox Bride"
    assert kin("White Fox", *others) == boosted("Leader", FOXES, *others) == ["Kitsune", "Fox Bride"]


def test_a2_the_tribes_of_a_set_are_found_under_their_longest_words():
    names = "赤鬼", "青鬼", "烏天狗", "大天狗", "相撲河童", "河童の大将", "河童の子", "ぬりかべ"
    cards = RULESET.read_cards([*map(yokai, names), yokai("酒呑童子", tribes="鬼")])
    assert {name.ja: [face.key for face in faces] for name, faces in RULESET.card_groups(cards)} == {
        "鬼": ["赤鬼", "青鬼", "酒呑童子"],
        "河童": ["相撲河童", "河童の大将", "河童の子"],
        "天狗": ["烏天狗", "大天狗"],
    }


def test_a2_letter_case_does_not_matter():
    assert kin("White FOX", "fox bride") == ["fox bride"]
    assert boosted("Leader", FOXES, "old fox") == ["old fox"]


def test_a2_the_of_and_a_make_no_tribe():
    assert kin("The Ghost of a Cat", "A Tale of the Sea", "Cat King") == ["Cat King"]


def test_a2_a_middle_dot_and_a_wide_space_part_words():
    assert kin("キング・カッパ", "カッパ　ジュニア", "カッパ巻き", "カッター") == [
        "カッパ　ジュニア",
        "カッパ巻き",
    ]


def test_a2_tribes_go_by_name_but_a_named_word_also_by_name_ja():
    inari = yokai("Inari", name_ja="稲荷の狐")
    assert kin("狐の嫁", inari) == []
    assert boosted("Leader", 'always: your other "狐" yokai get +1 attack', inari) == ["Inari"]


def test_a_bare_tribe_word_reads_naturally_in_both_languages():
    text = ability(FOXES).text
    assert text.en == "Your other Fox yokai get +1 attack."
    assert text.ja == "【永続】自分の他の「狐」妖怪すべての攻撃力を+1する。"


@pytest.mark.parametrize(
    "spelling",
    [
        "always: your other fox yokai get +1 attack",
        'always: your other "Fox" yokai get +1 attack',
        "常時：自分の他の「狐」妖怪すべての攻撃力を+1する。",
        "常時：自分の他の「狐」の妖怪すべての攻撃力を+1する",
        "常時：自分の他の狐妖怪すべての攻撃力を+1する",
        "常時：自分の他の狐の妖怪すべての攻撃力を+1する",
    ],
)
def test_every_spelling_of_a_tribe_is_one_tree(spelling):
    assert ability(spelling).line == ability(FOXES).line


def test_a_word_is_not_translated_where_that_would_change_whom_it_reaches():
    cards = [*SET, yokai("Foxglove Spirit", name_ja="狐の手袋")]
    assert "「Fox」" in ability(FOXES, cards).text.ja


def test_a_tribe_that_the_set_lacks_can_be_named():
    assert ability(FOXES, []).text.ja == "【永続】自分の他の「Fox」妖怪すべての攻撃力を+1する。"


def test_a_set_written_only_in_japanese_has_bare_tribe_words_too():
    assert "「狐」妖怪" in ability("常時：自分の狐妖怪すべての攻撃力を+1する", [yokai("白狐")]).text.ja


def test_a_tribe_word_that_is_an_ordinary_word_keeps_its_quotes():
    text = ability('always: your "Enemy" yokai get +1 attack').text
    assert text.en == "Your “Enemy” yokai get +1 attack."


@pytest.mark.parametrize(
    ("line", "slip", "meant"),
    [
        ("always: your othr Fox yokai get +1 attack", "othr", "other"),
        ("always: your othr yokai get +1 attack", "othr", "other"),
        ("Always: Your Ohter Yokai get +1 attack", "Ohter", "other"),
        ("always: your other Fox yokia get +1 attack", "yokia", "yokai"),
        ("always: your other Fox yokai get +1 atack", "atack", "attack"),
        ("activate: destroy target enmy yokai", "enmy", "enemy"),
        ("activate: Destory target Fox yokai", "Destory", "destroy"),
        ("起動：対象の相毛の妖怪1枚を破壊する", "相毛", "相手"),
    ],
)
def test_a_slip_in_an_ordinary_word_is_still_an_error(line, slip, meant):
    with pytest.raises(Refusal) as refusal:
        ability(line)
    assert f"“{slip}" in str(refusal.value) and meant.lower() in str(refusal.value).lower()
