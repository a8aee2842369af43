"""Red text: T9 to T15, red cards that the starter set lacks, and a room's extra rules."""

import pytest

from tests.rules.trino.cast import (
    DECK_OUT,
    DUTY,
    ERRAND,
    FOG,
    STACKS,
    TOLL,
    TROPHIES,
    attack,
    cited,
    law,
    trino,
    unit,
    won,
)


def test_t9_a_second_red_card_destroys_your_first_and_gives_no_counters():
    game = trino("play")
    game.me.field(law(FOG, "Old"), unit("Plain"))
    game.foe.field(law(FOG, "Theirs"))
    game.me.hand(law(DUTY, "New"))
    game.me.choose("New")
    assert game.me.field == ["New", "Plain"] and game.me.discard == ["Old"] and game.me.counters == 0
    assert game.foe.field == ["Theirs"]


def test_t9_the_old_card_is_destroyed_and_nothing_saves_it():
    game = trino("play")
    text = "if this would be destroyed, instead: gain 5 counters\nwhen this is destroyed: gain 1 counter"
    game.me.field(law(FOG, "Old", effect=text))
    game.me.hand(law(DUTY, "New"))
    game.me.choose("New")
    assert game.me.field == ["New"] and game.me.counters == 1


def test_t10_the_panel_shows_each_red_rule_whose_it_is_and_whether_it_holds():
    game = trino("battle")
    game.me.field(law(DECK_OUT, "Mine"), unit("Plain", effect="always: this cannot block"))
    game.foe.field(law(DUTY, "Theirs"))
    game.foe.hand(law(FOG, "Secret"))

    def shown():
        rules = game.match.view(None).panels["rules"]
        return [
            (r["seat"], r["card"]["name"], line["rule"], line["holds"]) for r in rules for line in r["lines"]
        ]

    assert shown() == [(0, "Mine", "T11", True), (1, "Theirs", "T14", False)]
    game.pass_until(turn=4)
    assert shown() == [(0, "Mine", "T11", False), (1, "Theirs", "T14", True)]


def test_t10_both_losing_at_once_is_a_draw():
    game = trino("play", decks=(0, 0))
    game.me.hand(law(DECK_OUT))
    game.me.choose("Law")
    assert won(game) == ((), "T11")


def test_t10_a_loss_is_checked_between_the_steps_of_one_effect():
    game = trino("play", decks=(5, 1))
    game.me.field(law(DECK_OUT))
    text = "when played: discard the top 1 card of your opponent's deck; return that card to the deck"
    game.me.hand(unit("Tease", effect=text))
    game.me.choose("Tease")
    assert won(game) == ((0,), "T11")


def test_t11_can_catch_its_own_controller():
    game = trino("start", decks=(2, 5))
    game.me.field(law(DECK_OUT))
    game.me.choose("Extra", "Extra")
    assert won(game) == ((1,), "T11")


def test_case_4_the_opponent_loses_when_your_turn_begins_and_not_before():
    game = trino("end", decks=(10, 2))
    game.me.field(law(DECK_OUT))
    game.pass_until("battle", turn=4)
    assert game.foe.deck == [] and game.result is None
    game.foe.choose("pass")
    assert won(game) == ((0,), "T11") and game.turn == 5


def test_t12_each_card_that_hits_takes_its_own_corner_in_counters():
    game = trino("battle")
    game.me.field(law(TOLL, numbers=(2, 9, 9)), unit("A", (3, 9, 9)), unit("Blocked", (4, 9, 9)))
    game.foe.field(unit("Wall"))
    game.foe.set(counters=6)
    attack(game, "attribute", "Blocked", "A", "Law")
    game.foe.choose("Wall")
    assert game.foe.counters == 1 and game.result is None


@pytest.mark.parametrize("counters", [3, 2, 0])
def test_t12_losing_the_last_counter_or_having_none_loses(counters):
    game = trino("battle")
    game.me.field(law(TOLL), unit("A", (3, 1, 1)))
    game.foe.set(counters=counters)
    assert game.result is None
    attack(game, "attribute", "A")
    assert won(game) == ((0,), "T12")


def test_t12_does_nothing_for_the_opponents_attacks():
    game = trino("battle")
    game.foe.field(law(TOLL), rested=True)
    game.me.field(unit("A"))
    attack(game, "attribute", "A")
    assert game.result is None and "T12" not in cited(game)


@pytest.mark.parametrize("holder", [0, 1])
def test_t13_everyone_draws_instead_of_searching_in_every_turn(holder):
    game = trino("start")
    game.seats[holder].field(law(FOG))
    game.me.deck(unit("Second"), unit("Top"))
    assert game.phase == "play" and game.me.hand == ["Top", "Second"]
    assert "T13" in cited(game)


def test_t13_turns_a_cards_search_into_a_draw_too():
    game = trino("play")
    game.foe.field(law(FOG))
    game.me.deck(unit("Second"), unit("Top"))
    game.me.hand(unit("Runner", effect=ERRAND))
    game.me.choose("Runner", "yes")
    assert game.me.hand == ["Top", "Second"] and game.me.discard == ["Runner"]
    assert "T13" in cited(game)


def test_t14_both_pay_on_the_controllers_turn_and_a_card_too_dear_is_barred():
    game = trino("play")
    game.me.field(law(DUTY))
    game.me.hand(unit("Fair", (3, 9, 9)), unit("Dear", (4, 0, 0)))
    game.foe.hand(unit("Cheap", (2, 9, 9)))
    game.me.set(counters=3)
    game.foe.set(counters=5)
    assert game.me.options == ["play Fair", "pass"]
    assert list(game.me.view().question.barred.values()) == ["T14"]
    game.me.choose("Fair")
    game.foe.choose("Cheap")
    assert (game.me.counters, game.foe.counters) == (0, 3)
    assert game.me.options == ["pass"] and game.match.automatic_answer() is None


def test_t14_does_not_hold_on_the_other_turn():
    game = trino("play")
    game.foe.field(law(DUTY))
    game.me.hand(unit("Dear", (9, 9, 9)))
    game.me.choose("Dear")
    assert game.me.field == ["Dear"]


def test_t14_costs_add_up_and_the_card_that_replaces_the_rule_pays():
    game = trino("play", rules=["for all players: playing a rule card costs 2 counters"])
    game.me.field(law(DUTY))
    game.me.hand(law(FOG, "New", numbers=(3, 0, 0)))
    game.me.set(counters=6)
    game.me.choose("New")
    assert game.me.counters == 1


@pytest.mark.parametrize(("kept", "result"), [(8, None), (9, ((0,), "T15"))])
def test_t15_beaten_cards_go_aside_and_ten_win(kept, result):
    game = trino("battle")
    game.me.field(law(TROPHIES), unit("Hunter"))
    game.me.aside(*[unit("Trophy")] * kept, owner=1)
    game.foe.field(unit("Prey", attribute="blue", effect="when this is destroyed: gain 1 counter"))
    attack(game, "attribute", "Hunter")
    game.foe.choose("Prey")
    assert "Prey" in game.me.aside and game.foe.discard == [] and game.foe.counters == 0
    assert won(game) == result


def test_t15_takes_a_whole_pile():
    game = trino("battle")
    game.me.field(law(TROPHIES), unit("Hunter"))
    prey = game.foe.field(unit("Prey", attribute="blue"))
    game.foe.field(unit("Armour", effect=STACKS), host=prey)
    attack(game, "attribute", "Hunter")
    game.foe.choose("Prey")
    assert game.me.aside == ["Prey", "Armour"] and game.foe.aside == []


def test_t15_takes_no_card_of_your_own_none_on_their_turn_and_none_outside_battle():
    game = trino("play")
    game.me.field(law(TROPHIES), unit("Rash", attribute="blue"))
    game.foe.field(law(TROPHIES, "Their Law"), unit("Bystander"))
    game.me.hand(unit("Bolt", effect="when played: destroy an enemy card"))
    game.me.choose("Bolt", "Bystander")
    attack(game, "attribute", "Rash")
    game.foe.choose("Their Law")
    assert game.me.discard == ["Rash"] and game.foe.discard == ["Bystander"]
    assert game.me.aside == [] and game.foe.aside == []


@pytest.mark.parametrize(
    "text",
    [
        "a player with 12 or more cards in hand loses",
        "手札が12枚以上のプレイヤーは敗北する",
        "for all players: lose if you have 12 or more cards in hand",
        "for all players: lose if there are 12 or more cards in your hand",
    ],
)
@pytest.mark.parametrize(("held", "result"), [(9, None), (10, ((1,), "T10"))])
def test_a_new_red_card_a_player_with_12_or_more_cards_in_hand_loses(text, held, result):
    game = trino("start")
    game.foe.field(law(text))
    game.me.hand(*[unit("Held")] * held)
    game.me.choose("Extra", "Extra")
    assert won(game) == result


def test_a_new_red_card_wins_by_hoarding_counters():
    game = trino("discard")
    game.me.field(law("on your turn, for you: win if you have 30 or more counters"))
    game.me.hand(unit("Gold", (9, 9, 9)), unit("Coin"))
    game.me.choose("Gold")
    assert game.result is None
    game.me.choose("Coin")
    assert won(game) == ((0,), "T10")


def test_a_new_red_card_wins_by_a_full_field_where_a_pile_is_one_card():
    game = trino("play")
    base = game.me.field(law("a player with 3 or more cards on the field wins"))
    game.me.field(unit("Hat"), host=base)
    game.me.hand(unit("A"), unit("B"))
    game.me.choose("A")
    assert game.result is None
    game.me.choose("B")
    assert won(game) == ((0,), "T10")


def test_a_new_red_card_taxes_only_the_opponents_blue_cards_by_all_three_numbers():
    game = trino("play")
    game.foe.field(law("for your opponent: playing a blue card costs its three numbers in counters"))
    game.me.hand(unit("Blue", (1, 2, 3), "blue"), unit("Red", (9, 9, 9)))
    game.foe.hand(unit("Own Blue", (9, 9, 9), "blue"))
    game.me.set(counters=7)
    game.me.choose("Blue")
    game.foe.choose("Own Blue")
    game.me.choose("Red")
    assert game.me.counters == 1 and "T14" in cited(game)


def test_a_new_red_card_makes_hits_eat_the_deck():
    game = trino("battle")
    text = (
        "when a card hits the player: discard the top X cards of your opponent's deck, where X is that amount"
    )
    game.me.field(law(text, numbers=(1, 4, 1)))
    attack(game, "number", "Law")
    game.me.choose("bottom_right")
    assert len(game.foe.discard) == 4


def test_a_new_red_card_holds_only_on_the_opponents_turn():
    game = trino("battle")
    game.me.field(law("on your opponent's turn, a player with no counters loses"))
    game.foe.set(counters=1)
    assert game.result is None
    game.me.choose("pass")
    assert won(game) == ((1,), "T10")


def test_an_extra_rule_draws_instead_of_searching():
    game = trino("start", rules=[FOG])
    assert game.phase == "play" and len(game.me.hand) == 2 and "T13" in cited(game)


@pytest.mark.parametrize(
    "rule",
    [
        "for all players: draw 2 instead of 1",
        "すべてのプレイヤーに適用：カードを1枚引く代わりに2枚引く",
        "すべてのプレイヤーに適用：カードを1枚ドローする代わりに2枚ドローする",
    ],
)
def test_an_extra_rule_draws_2_instead_of_1(rule):
    game = trino("play", rules=[rule])
    game.me.hand(unit("Seer", effect="when played: draw 1"))
    game.me.choose("Seer")
    assert game.me.hand == ["Extra", "Extra"]


def test_extra_rules_change_the_start_of_the_turn_together():
    rules = [FOG, "for all players: draw 3 instead of 2", "for all players: counters a turn +4"]
    game = trino("start", rules=rules).start()
    assert len(game.me.hand) == 3 and game.me.counters == 5


def test_an_extra_rule_ends_a_game_with_no_red_card():
    game = trino("start", decks=(2, 9), rules=["a player with no cards in the deck loses"])
    game.me.choose("Extra", "Extra")
    assert won(game) == ((1,), "T11")
