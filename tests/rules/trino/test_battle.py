"""Battle: T20 to T24."""

from itertools import product

import pytest

from tests.rules.trino.cast import attack, cited, law, trino, unit, won

HUNTS = "always: this may attack blue cards"
WINS = {
    *(("red", "blue"), ("blue", "green"), ("green", "red"), ("black", "white")),
    *product(["white"], ["red", "blue", "green"]),
    *product(["red", "blue", "green"], ["black"]),
}


def test_t20_attackers_rest_together_once_all_is_chosen():
    game = trino("battle")
    first, second, home = game.me.field(unit("A"), unit("B"), unit("Home"))
    game.me.field(unit("Tired"), rested=True)
    assert not game.me.can("Tired")
    game.me.choose("A", "B", "pass")
    assert not first.rested and game.me.view().undo == "back"
    game.me.choose("attribute")
    assert (first.rested, second.rested, home.rested) == (True, True, False)


def test_t20_one_button_attacks_with_every_card():
    game = trino("battle")
    game.me.field(unit("A"), unit("B"), unit("C"))
    game.me.choose("B", "attack_all", "attribute")
    assert game.foe.damage == 3


def test_t21_a_blocker_is_ready_blocks_once_a_battle_and_does_not_rest():
    game = trino("battle")
    game.me.field(unit("A"), unit("B"), unit("C"))
    wall = game.foe.field(unit("Wall"))
    game.foe.field(unit("Tired"), rested=True)
    attack(game, "attribute", "A", "B")
    assert not game.foe.can("Tired")
    game.foe.choose("Wall")
    assert game.foe.damage == 1 and not wall.rested
    attack(game, "attribute", "C")
    assert game.foe.can("block", "Wall")


def test_t21_the_defender_may_let_one_attacker_through_or_all():
    game = trino("battle")
    game.me.field(unit("A"), unit("B"), unit("C"))
    game.foe.field(unit("Wall"))
    game.me.choose("attack_all", "attribute")
    game.foe.choose("pass", "block_no_more")
    assert game.foe.damage == 3


def test_house_rule_rested_may_block():
    game = trino("battle", options={"rested_may_block": True})
    game.me.field(unit("A"))
    game.foe.field(unit("Tired"), rested=True)
    attack(game, "attribute", "A")
    game.foe.choose("Tired")
    assert game.foe.damage == 0


def test_t21_a_target_cannot_block_and_a_blocked_attacker_fights_only_its_blocker():
    game = trino("battle")
    game.me.field(unit("Hunter", effect=HUNTS))
    game.foe.field(unit("Prey", attribute="blue"), unit("Shield", attribute="black"))
    attack(game, "attribute", "Hunter")
    game.me.choose("Prey")
    assert game.foe.options == ["block Shield", "pass"]
    assert list(game.foe.view().question.barred.values()) == ["T21"]
    game.foe.choose("Shield")
    assert game.foe.field == ["Prey"]


def test_t21_attackers_fight_a_target_one_at_a_time_and_do_not_add_up():
    game = trino("battle")
    game.me.field(
        *[unit(name, (top, 0, 0), effect=HUNTS) for name, top in zip("ABCD", (3, 3, 5, 5), strict=True)]
    )
    game.foe.field(unit("Prey", (4, 4, 4), "blue"))
    game.me.choose("attack_all", "number", *["Prey"] * 4, "top_right")
    game.foe.choose("bottom_left")
    kinds = [line.kind for line in game.me.view().log][-5:]
    assert kinds == ["stand_off", "stand_off", "attacker_wins", "destroyed", "fight_off"]
    assert game.foe.damage == 0


@pytest.mark.parametrize(
    ("mine", "theirs"), list(product(["red", "blue", "green", "white", "black"], repeat=2))
)
def test_t22_the_loser_by_attribute_is_destroyed(mine, theirs):
    game = trino("battle")
    game.me.field(unit("Mine", attribute=mine))
    game.foe.field(unit("Theirs", attribute=theirs))
    attack(game, "attribute", "Mine")
    game.foe.choose("Theirs")
    assert (game.foe.field == [], game.me.field == []) == ((mine, theirs) in WINS, (theirs, mine) in WINS)


def test_t22_each_card_that_hits_deals_one():
    game = trino("battle")
    game.me.field(unit("A", (9, 9, 9)), unit("B", (0, 0, 0)))
    attack(game, "attribute", "A", "B")
    assert game.foe.damage == 2


@pytest.mark.parametrize(("corner", "left"), [("bottom_right", ["Blocker"]), ("bottom_left", [])])
def test_case_2_an_attack_of_5_meets_9_5_and_2(corner, left):
    game = trino("battle")
    game.me.field(unit("Attacker", (5, 0, 0)))
    game.foe.field(unit("Blocker", (9, 5, 2)))
    attack(game, "number", "Attacker")
    game.foe.choose("Blocker")
    game.me.choose("top_right")
    assert game.foe.options == ["corner bottom_right", "corner bottom_left"]
    game.foe.choose(corner)
    assert game.foe.field == left and game.me.field == ["Attacker"]


def test_t23_each_picks_once_for_the_whole_battle_and_hits_deal_the_attack():
    game = trino("battle")
    game.me.field(unit("A", (9, 9, 3)), unit("B", (9, 9, 3)), unit("C", (9, 9, 4)))
    game.foe.field(unit("Low", (2, 9, 9)), unit("High", (9, 0, 0), "white"))
    game.me.choose("attack_all", "number")
    game.foe.choose("Low", "High")
    game.me.choose("bottom_left")
    game.foe.choose("top_right")
    assert game.foe.field == ["High"] and game.foe.damage == 4 and game.me.discard == []


def test_the_battle_panel_shows_pairs_corners_and_what_would_follow():
    game = trino("battle")
    game.me.field(unit("A", (5, 1, 1)), unit("B", (3, 1, 1)))
    game.foe.field(unit("Wall", (9, 5, 2), "blue"))
    game.me.choose("attack_all", "number")
    game.foe.choose("Wall")
    game.me.choose("top_right")
    blocked, free = game.match.view(None).panels["battle"]["fights"]
    assert blocked["attacker"]["corner"] == "top_right" and blocked["opponent"]["attribute"] == "blue"
    assert blocked["opponent"]["numbers"] == {"top_right": 9, "bottom_right": 5, "bottom_left": 2}
    assert (blocked["loser"], free["opponent"], free["damage"]) == (None, None, 3)
    game.foe.choose("bottom_left")
    assert game.match.view(None).panels["battle"] is None


def test_a_blocker_taken_away_by_hand_ends_its_fight_and_leaves_no_trace():
    game = trino("battle")
    game.me.field(unit("A", (5, 1, 1)))
    wall = game.foe.field(unit("Wall"))
    attack(game, "number", "A")
    game.foe.choose("Wall")
    game.foe.tool("move", wall, zone="hand")
    assert game.me.options == ["pass"] and game.foe.hand == ["Wall"] and game.foe.damage == 0


def test_t24_damage_is_only_tallied():
    game = trino("battle")
    game.me.field(unit("Giant", (500, 1, 1)))
    game.foe.set(counters=4)
    attack(game, "number", "Giant")
    game.me.choose("top_right")
    assert (game.foe.damage, game.foe.counters, game.result) == (500, 4, None)
    assert cited(game)[-1] == "T24"


def test_t24_red_text_gives_damage_a_meaning():
    game = trino("battle")
    game.me.field(law("a player with 20 or more damage loses"))
    game.foe.set(damage=19)
    attack(game, "attribute", "Law")
    assert won(game) == ((0,), "T10")


@pytest.mark.parametrize(
    ("mine", "theirs"),
    [
        ("when an enemy card blocks: take control of that card this turn", ""),
        ("", "when this blocks: take control of the attacker this turn"),
    ],
)
def test_t21_a_fight_is_off_once_either_card_changes_sides(mine, theirs):
    game = trino("battle")
    game.me.field(unit("Red", effect=mine))
    game.foe.field(unit("Blue", attribute="blue", effect=theirs))
    attack(game, "attribute", "Red")
    game.foe.choose("Blue")
    assert sorted([*game.me.field, *game.foe.field]) == ["Blue", "Red"] and game.foe.damage == 0
    assert "comes to nothing" in game.log[-1]


def test_t21_a_blocker_that_changes_sides_does_not_become_the_attacker():
    game = trino("battle")
    game.me.field(
        unit(
            "Red", effect="when an enemy card blocks: take control of that card this turn; ready the attacker"
        )
    )
    game.foe.field(unit("Blue", attribute="blue"))
    attack(game, "attribute", "Red")
    game.foe.choose("Blue")
    assert game.me.can("attack", "Red")
