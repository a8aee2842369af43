"""The roles that act in legwork: C33, C35 and C36."""

import pytest

from tests.rules.cyberpunk.cast import (
    attack,
    cyber,
    cyberpunk,
    end_turn,
    event,
    hire,
    location,
    next_turn_of,
    operation,
    runner,
    weapon,
)


def legwork(role, power=3, phase="legwork"):
    """Return a table with a Pro of this role, and the opponent's location and operation."""
    game = cyberpunk(phase)
    hire(game.me, runner("Pro", roles=role, power=power))
    game.me.operations(operation("Job", dispatch=4, m_sec=2, e_sec=2))
    game.foe.stash(weapon("Gun"))
    numbers = {"dispatch": 5, "m_sec": 5, "e_sec": 5}
    return (
        game,
        game.foe.locations(location("Bank", **numbers)),
        game.foe.operations(operation("Heist", **numbers)),
    )


@pytest.mark.parametrize(("power", "left"), [(3, 2), (9, 0)])
def test_c33_a_fixer_cuts_the_dispatch_cost_of_an_opponents_operation_for_the_turn(power, left):
    game, _, heist = legwork("fixer", power)
    game.me.choose("Pro")
    assert game.me.options == [f"lower_dispatch Heist {5 - left}"]
    game.me.choose("Heist")
    assert heist.dispatch == left and game.me.options == ["pass"]
    end_turn(game)
    assert heist.dispatch == 5


def test_c35_a_rocker_lowers_the_m_sec_of_any_location_or_operation_for_the_turn():
    game, bank, _ = legwork("rocker")
    game.me.choose("Pro")
    assert game.me.options == ["lower_m_sec Job 2", "lower_m_sec Bank 3", "lower_m_sec Heist 3"]
    game.me.choose("Bank")
    assert bank.m_sec == 2 and "C35 Pro works on Bank, and lowers its M-Sec by 3, to 2." in game.log
    end_turn(game)
    assert bank.m_sec == 5


@pytest.mark.parametrize(("power", "left"), [(3, 2), (9, 0)])
def test_c36_a_netrunner_lowers_e_sec_and_the_change_stays(power, left):
    game, bank, _ = legwork("netrunner", power)
    game.me.choose("Pro")
    assert [each.split()[1] for each in game.me.options] == ["Job", "Bank", "Heist"]  # and no stash
    game.me.choose("Bank")
    next_turn_of(game, game.me)
    assert bank.e_sec == left


def test_c36_a_netrunner_raises_only_your_own_e_sec_and_not_above_what_is_printed():
    game, bank, _ = legwork("netrunner")
    hire(game.me, runner("Kid", roles="netrunner", power=1))
    hire(game.foe, runner("Sysop", roles="netrunner", power=9))
    game.me.choose("Pro", "Bank", "Kid")
    assert not game.me.can("raise_e_sec")
    game.me.choose("Job")
    next_turn_of(game, game.foe, "legwork")

    game.foe.choose("Sysop")
    assert [each for each in game.foe.options if "raise" in each] == ["raise_e_sec Bank 3"]
    game.foe.choose("raise_e_sec")

    assert bank.e_sec == 5


def test_c36_the_change_goes_when_the_card_leaves_play():
    game, bank, _ = legwork("netrunner")
    game.me.hand(event("Evict", "when played: return all enemy locations to hand"))
    game.me.choose("Pro", "Bank", "Evict")
    assert (bank.zone, bank.e_sec) == ("hand", 5)


@pytest.mark.parametrize("role", ["rocker", "netrunner"])
def test_c35_c36_they_do_nothing_in_shopping_or_in_a_run(role):
    game, _, _ = legwork(role, phase="shopping")
    game.foe.locations(location("Bar", m_sec=1, e_sec=1))
    game.foe.hand(event("Rumor"))
    assert game.me.options == ["pass"]
    game.pass_until("action")
    attack(game, "Bar", "Pro")
    run = game.me.view().panels["run"]
    assert game.foe.asked and (run["m_sec"]["now"], run["e_sec"]["now"]) == (1, 1)


def test_c21_a_cyberpsycho_does_no_legwork():
    game = cyberpunk("legwork")
    hire(game.me, runner("Pro", roles="rocker", power=3), cyber("Arm", empathy=-5))
    game.foe.locations(location("Bank", m_sec=5))
    assert game.me.options == ["pass"]
