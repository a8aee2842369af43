"""Black text: T16 to T19, and the other phrases that are TriNo.'s own."""

import pytest

from rules.catalog import find_game
from rules.games.trino.citations import rule_behind
from rules.kernel.errors import Refusal
from tests.rules.trino import cast
from tests.rules.trino.cast import ERRAND, PICKS, STACKS, attack, cited, trino, unit

VOCABULARY = find_game("trino").vocabulary


def numbers(piece):
    return piece.top_right, piece.bottom_right, piece.bottom_left


def test_t16_searching_destroys_the_card_once_a_turn_for_all_copies():
    game = trino("play")
    game.me.hand(*[unit("Runner", effect=ERRAND)] * 2)
    game.me.choose("Runner", "yes", "Extra", "Extra")
    assert game.me.discard == ["Runner"] and game.me.hand == ["Runner", "Extra", "Extra"]
    game.me.choose("Runner")
    assert game.me.field == ["Runner"] and not game.me.can("yes")


def test_t16_declining_keeps_the_card_and_the_turns_use():
    game = trino("play")
    game.me.hand(*[unit("Runner", effect=ERRAND)] * 2)
    game.me.choose("Runner", "pass", "Runner")
    assert game.me.field == ["Runner", "Runner"] and game.me.can("yes")


def test_t16_is_not_offered_with_an_empty_deck():
    game = trino("play", decks=(0, 0))
    game.me.hand(unit("Runner", effect=ERRAND))
    game.me.choose("Runner")
    assert game.phase == "battle" and game.me.field == ["Runner"]


def test_t17_only_cards_of_the_named_attributes_can_be_targets():
    game = trino("battle")
    game.me.field(unit("Hunter", effect="always: this may attack blue or black cards"))
    game.foe.field(unit("Blue", attribute="blue"), unit("Black", attribute="black"), unit("Red"), rested=True)
    attack(game, "attribute", "Hunter")
    assert game.me.options == ["target Blue", "target Black", "pass"]
    game.me.choose("Blue")
    assert game.foe.discard == ["Blue"] and game.foe.damage == 0


def test_t17_the_card_may_still_attack_the_player():
    game = trino("battle")
    game.me.field(unit("Hunter", effect="always: this may attack cards of any attribute"))
    game.foe.field(unit("White", attribute="white"), rested=True)
    attack(game, "attribute", "Hunter")
    game.me.choose("pass")
    assert game.foe.damage == 1


def test_t18_a_blocker_changes_the_kind_for_its_pair_alone_and_corners_are_picked_then():
    game = trino("battle")
    game.me.field(unit("A", (5, 1, 1)), unit("B", (5, 1, 1)))
    game.foe.field(unit("Judge", (1, 6, 1), "blue", effect=PICKS), unit("Plain", (9, 9, 9), "blue"))
    attack(game, "attribute", "A", "B")
    game.foe.choose("Judge", "Plain", "number")
    game.me.choose("top_right")
    game.foe.choose("bottom_right")
    assert game.foe.field == ["Judge"] and game.foe.discard == ["Plain"]


def test_t18_can_turn_a_number_battle_against_the_attacker():
    game = trino("battle")
    game.me.field(unit("Giant", (9, 9, 9)))
    game.foe.field(unit("Judge", attribute="green", effect=PICKS))
    attack(game, "number", "Giant")
    game.foe.choose("Judge")
    game.me.choose("top_right")
    game.foe.choose("bottom_left", "attribute")
    assert game.me.discard == ["Giant"] and game.foe.field == ["Judge"]


def test_t18_if_both_have_it_the_attacker_chooses():
    game = trino("battle")
    game.me.field(unit("Mine", effect=PICKS))
    game.foe.field(unit("Theirs", attribute="blue", effect=PICKS))
    attack(game, "attribute", "Mine")
    game.foe.choose("Theirs")
    game.me.choose("attribute")
    assert game.foe.discard == ["Theirs"]


def test_t18_is_not_asked_against_the_player():
    game = trino("battle")
    game.me.field(unit("Mine", effect=PICKS))
    attack(game, "attribute", "Mine")
    assert game.foe.damage == 1 and "T18" not in cited(game)


def test_t19_the_pile_adds_numbers_and_keeps_the_lower_cards_attribute_text_and_state():
    game = trino("play")
    base = game.me.field(unit("Base", (1, 2, 3), effect="when this attacks: gain 1 counter"))
    game.foe.field(unit("Blue", attribute="blue"))
    game.me.hand(unit("Hat", (4, 5, 6), "black", effect=f"{STACKS}\nalways: your cards cannot attack"))
    game.me.choose("Hat", "Base")
    assert numbers(base) == (5, 7, 9) and game.me.options == ["attack Base", "pass"]
    attack(game, "attribute", "Base")
    game.foe.choose("Blue")
    assert game.foe.discard == ["Blue"] and game.me.counters == 1


@pytest.mark.parametrize(("verb", "zone"), [("destroy {}", "discard"), ("return {} to hand", "hand")])
def test_t19_the_pile_is_one_card_to_effects_and_leaves_as_one(verb, zone):
    game = trino("play")
    base = game.foe.field(unit("Base"))
    game.foe.field(unit("Hat"), host=base)
    game.me.hand(unit("Bolt", effect=f"when played: {verb.format('an enemy card')}"))
    game.me.choose("Bolt")
    assert game.me.options == ["choose Base"]
    game.me.choose("Base")
    assert getattr(game.foe, zone) == ["Base", "Hat"] and game.foe.field == []


def test_t19_a_bonus_to_every_card_counts_once_for_a_pile():
    game = trino("battle")
    base = game.me.field(unit("Base", effect="always: your cards get +2 top right"))
    game.me.field(unit("Hat"), host=base)
    assert numbers(base) == (4, 2, 2)


def test_t19_with_no_other_card_it_stands_by_itself():
    game = trino("play")
    game.me.hand(unit("Hat", effect=STACKS))
    game.me.choose("Hat")
    game.pass_until("battle", turn=5)
    assert game.me.can("attack", "Hat")


def test_t19_may_add_one_corner_only():
    game = trino("play")
    base = game.me.field(unit("Base"))
    text = "when played: stack this on a friendly card, adding its bottom left"
    game.me.hand(unit("Boot", (4, 5, 6), effect=text))
    game.me.choose("Boot", "Base")
    assert numbers(base) == (1, 1, 7)


def test_flags_decide_who_attacks_and_who_blocks():
    game = trino("battle")
    game.me.field(unit("Wall", effect="always: this cannot attack"))
    game.me.field(unit("Ghost", effect="always: this cannot be blocked"))
    game.me.field(unit("Swift", effect="always: this may attack on arrival"), arrived=3)
    game.foe.field(unit("Coward", effect="always: this cannot block"), unit("Guard"))
    assert game.me.options == ["attack Ghost", "attack Swift", "attack_all", "pass"]
    attack(game, "attribute", "Ghost", "Swift")
    assert game.foe.options == ["block Guard", "pass"]
    game.foe.choose("Guard")
    assert game.foe.damage == 1


def test_a_block_trigger_acts_on_the_attacker_before_the_fight_and_a_win_triggers():
    game = trino("battle")
    mine = game.me.field(unit("Mine", (2, 1, 1), effect="when this wins a fight: gain 4 counters"))
    game.foe.field(
        unit("Snare", attribute="blue", effect="when this blocks: the attacker gets -3 top right this turn")
    )
    attack(game, "attribute", "Mine")
    game.foe.choose("Snare")
    assert mine.top_right == 0 and game.me.counters == 4


def test_searching_and_discarding_for_counters_are_events():
    game = trino("start")
    text = (
        "when your opponent searches: deal 2 damage to that player\n"
        "when your opponent discards for counters: heal X damage, "
        "where X is the sum of the numbers of that card"
    )
    game.foe.field(unit("Spy", effect=text))
    game.foe.set(damage=5)
    game.me.choose("Extra", "Extra", "pass", "Extra")
    assert (game.me.damage, game.foe.damage) == (2, 2)


@pytest.mark.parametrize(
    ("column", "text", "rule"),
    [
        ("rule", cast.DECK_OUT, "T11"),
        ("rule", "for your opponent: lose if there are 5 or less cards in your deck", "T11"),
        ("rule", cast.TOLL.replace("top right", "bottom left"), "T12"),
        ("extra", cast.FOG, "T13"),
        ("rule", cast.DUTY, "T14"),
        *(("rule", line, "T15") for line in cast.TROPHIES.splitlines()),
        ("effect", ERRAND, "T16"),
        ("effect", "when played: your cards may attack white cards this turn", "T17"),
        ("effect", PICKS, "T18"),
        ("effect", STACKS, "T19"),
        ("rule", "a player with no cards in hand loses", "T10"),
        ("effect", "when this hits the player: your opponent loses 1 counter", "T6"),
    ],
)
def test_a_line_is_cited_by_what_it_does_in_either_language(column, text, rule):
    ability = VOCABULARY.read_ability(text, column, {})
    assert rule_behind(ability) == rule
    assert rule_behind(VOCABULARY.read_ability(ability.text.ja, column, {})) == rule


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("always: this may attack gren cards", "Did you mean: This card may attack green"),
        ("a player with 12 or more cards in hand", "stops short"),
        ("for you: win if any player has no counters", "does not fit|stops short"),
    ],
)
def test_a_line_that_means_nothing_is_refused(text, message):
    with pytest.raises(Refusal, match=message):
        VOCABULARY.read_ability(text, "rule", {})
