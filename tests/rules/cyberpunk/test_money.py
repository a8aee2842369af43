"""Paying: C9, C10, C32 and C33."""

from itertools import combinations
from random import Random

import pytest

from rules.games.cyberpunk.money import cheapest
from tests.rules.cyberpunk.cast import (
    barred,
    cyberpunk,
    event,
    hire,
    location,
    operation,
    runner,
    shown,
    sponsor,
    weapon,
)


def shopping(cost, *incomes):
    game = cyberpunk("shopping")
    places = [game.me.locations(location(f"Shop {income}", income)) for income in incomes]
    game.me.hand(runner("Thug", cost=cost))
    return game, places


def rested(places):
    return [place.income for place in places if place.rested]


def test_c9_the_cheapest_way_comes_first_as_one_option():
    game, places = shopping(7, 9, 3, 4, 5)
    game.me.choose("Thug")
    first = game.me.view().question.options[0]
    assert (first.label, first.cards) == ("Pay with Shop 3, Shop 4", [])

    game.me.choose("pay")

    assert rested(places) == [3, 4] and game.me.runners == ["Thug"]


def test_c9_any_other_way_can_be_picked_and_nothing_is_rested_until_it_is_enough():
    game, places = shopping(7, 9, 3, 4, 5)
    game.me.choose("Thug", "Shop 5")
    assert rested(places) == [] and game.me.view().undo == "back"
    assert game.me.view().question.options[0].label == "Pay with Shop 3, losing 1"

    game.me.choose("Shop 9")

    assert rested(places) == [9, 5]
    assert "C9 Seat 0 pays 7 with Shop 5 and Shop 9, and loses the other 7." in game.log


def test_c9_the_only_way_to_pay_needs_no_choice():
    game, _ = shopping(6, 3, 4)
    game.me.choose("Thug")
    assert game.match.automatic_answer() is not None


def test_c9_a_card_that_is_too_dear_is_barred():
    game, _ = shopping(8, 3, 4)
    assert not game.me.can("play") and barred(game.me, "Thug") == "C9"


def test_c9_no_way_loses_less_than_the_cheapest():
    rng = Random(1)
    for _ in range(40):
        incomes = [rng.randint(1, 9) for _ in range(6)]
        cost = rng.randint(1, sum(incomes))
        payers = {place.card: income for place, income in zip(shopping(0, *incomes)[1], incomes, strict=True)}
        ways = [way for size in range(7) for way in combinations(incomes, size) if sum(way) >= cost]
        way = [payers[card] for card in cheapest(payers, cost)]
        assert (sum(way), len(way)) == min((sum(each), len(each)) for each in ways)


def test_c9_a_payment_that_a_tool_spoils_takes_nothing():
    game, places = shopping(7, 3, 4, 5)
    game.me.choose("Thug", "Shop 3")
    game.me.tool("rest", places[2])
    game.me.tool("rest", places[0])
    assert rested(places) == [3, 5] and game.me.hand == ["Thug"]


def test_case_1_overpaid_money_cannot_pay_for_the_next_card():
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor("The Mob", faction="street"))
    game.me.locations(location("Stall", 3), location("Bar", 4))
    game.me.hand(runner("Punk", cost=7, faction="street"), runner("Kid", cost=2))
    assert game.me.can("play", "Punk", "5")

    game.me.choose("Punk", "pay")

    assert game.me.runners == ["Punk"] and not game.me.can("play")


@pytest.mark.parametrize(("options", "price"), [({}, "4"), ({"faction_discount": 5}, "1")])
def test_c10_your_faction_costs_less_down_to_nothing_also_by_the_house_rule_faction_discount(options, price):
    game = cyberpunk("shopping", **options)
    game.me.sponsor(sponsor(faction="corporate"))
    game.me.locations(location("Bar", 6, faction="street"))
    game.me.hand(
        runner("Suit", cost=6, faction="corporate"),
        runner("Intern", cost=1, faction="corporate"),
        runner("Cop", cost=6, faction="government"),
    )
    assert game.me.options == [f"play Suit {price}", "play Intern 0", "play Cop 6", "pass"]


@pytest.mark.parametrize("faction", ["", "none"])
def test_c10_having_no_faction_is_no_faction_in_common(faction):
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor(income=5, faction=faction))
    game.me.hand(runner("Drifter", cost=5, faction=faction))
    assert game.me.can("play", "5")


def test_c32_a_corp_rests_for_its_power_but_is_spared_when_a_location_would_do():
    game, [shop] = shopping(4, 4)
    suit = hire(game.me, runner("Suit", roles="corp", power=4))
    game.me.hand(runner("Kid", cost=3))

    game.me.choose("Thug", "pay")
    assert shop.rested and not suit.rested
    game.me.choose("Kid", "pay")

    assert suit.rested and "C32 Suit raises 4." in game.log


def test_c32_a_corp_cannot_both_go_and_pay_the_dispatch_cost():
    game = cyberpunk("action")
    game.me.runners(runner("Suit", roles="corp", power=2), runner("Thug"))
    game.me.operations(operation("Job", dispatch=2, ops=1))

    game.me.choose("Job")
    assert game.me.options == ["send Thug"] and barred(game.me, "Suit") == "C9"
    game.me.choose("Thug", "go", "pay")

    assert game.me.ops == 1


def test_c33_in_shopping_a_fixer_cuts_the_cost_of_an_operation_and_of_nothing_else():
    game, _ = shopping(5, 2)
    fixer = hire(game.me, runner("Dealer", roles="fixer", power=3))
    game.me.hand(operation("Job", cost=5), weapon("Gun", cost=5), event("Rumor", cost=5))
    assert game.me.options == ["play Job 5", "pass"]

    game.me.choose("Job", "pay")

    assert fixer.rested and game.me.operations == ["Job"]
    assert "C33 Dealer cuts the cost by 3." in game.log


def test_c10_a_card_in_hand_shows_its_holder_alone_what_it_costs_after_the_discount():
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor(income=9, faction="street"))
    game.me.hand(runner("Punk", cost=7, faction="street"), runner("Suit", cost=7, faction="corporate"))
    assert [badge.text for badge in shown(game.me, "Punk").badges] == ["Costs 5"]
    assert shown(game.me, "Suit").badges == []
    assert "Costs" not in repr(game.foe.view())
