"""The roles that act in a run or in damage control: C31, C34 and C37 to C40."""

import pytest

from tests.rules.cyberpunk.cast import (
    attack,
    barred,
    cyber,
    cyberpunk,
    event,
    hire,
    location,
    operation,
    runner,
    shown,
    weapon,
)


def securities(game):
    run = game.me.view().panels["run"]
    return run["m_sec"]["now"], run["e_sec"]["now"]


def stalled_run(**options):
    """The attacked player holds an event, so that the support step stays open."""
    game = cyberpunk("action", **options)
    game.foe.locations(location("Bank", m_sec=5, e_sec=5))
    game.foe.hand(event("Rumor"))
    return game


def bust():
    game = cyberpunk("action")
    hire(game.me, runner("Cop", roles="cop", power=3, short=5, defense=4))
    hire(game.foe, runner("Punk", power=2, short=9, cost=6), weapon("Gun"))
    hire(game.foe, runner("Boss", power=3, short=4))
    game.foe.locations(location("Bank", m_sec=1, ops=5))
    attack(game, "Bank", "Cop", defenders=["Punk", "Boss"])
    return game


def test_c31_a_cop_arrests_an_enemy_of_lower_power_before_damage_and_instead_of_its_offense():
    game = bust()
    assert game.me.options == ["arrest Punk", "pass"] and barred(game.me, "Boss") == "C31"

    game.me.choose("Punk")

    assert (game.foe.hand, game.foe.gear_trash, game.me.arrests) == (["Punk"], ["Gun"], 1)
    assert game.me.runners == ["Cop"] and game.foe.runners == ["Boss"] and game.me.ops == 0


def test_c31_a_teams_cops_add_their_power_to_arrest_one_runner_and_all_give_up_their_offense():
    game = cyberpunk("action")
    praise = "when this makes an arrest: gain 1 ops point"
    game.me.runners(*(runner(name, roles="cop", power=2, short=9, effect=praise) for name in "AB"))
    game.foe.runners(runner("Punk", power=1), runner("Boss", power=3), runner("Don", power=4))
    attack(game, "raid", "A", "B", defenders=["Punk", "Boss", "Don"])
    assert game.me.options == ["arrest Punk", "arrest Boss", "pass"]

    game.me.choose("Boss")

    assert (game.foe.runners, game.me.arrests, game.me.ops, game.game.run) == (["Punk", "Don"], 1, 2, None)


def test_c31_a_cop_may_fight_instead():
    game = bust()
    game.me.choose("pass")
    assert game.me.can("hit", "Boss") and game.me.arrests == 0


def test_c31_the_senders_cop_goes_first_and_only_a_cop_in_the_fight_arrests():
    game = cyberpunk("action")
    game.me.runners(runner("Chief", roles="cop", power=5), runner("Rookie", power=1))
    game.foe.runners(runner("Cop", roles="cop", power=3), runner("Desk Cop", roles="cop", power=9))
    attack(game, "raid", "Chief", "Rookie", defenders=["Cop"])
    game.me.choose("Cop")
    assert game.me.runners == ["Chief", "Rookie"] and game.me.asked


def test_c34_a_media_rests_to_add_its_power_to_m_sec_for_one_run():
    game = stalled_run()
    game.me.runners(runner("A", short=7, defense=5), runner("B"), runner("Own Media", roles="media", power=1))
    anchor = hire(game.foe, runner("Anchor", roles="media", power=3))

    attack(game, "Bank", "A")
    game.foe.choose("broadcast")
    assert securities(game) == (8, 5) and anchor.rested
    game.foe.choose("pass")
    game.me.choose("Bank")

    assert securities(game) == (5, 5)


def test_c34_a_third_players_media_works_for_the_targets_side():
    game = stalled_run(players=3)
    hire(game.me, runner("Thug"))
    hire(game.seats[1], runner("Anchor", roles="media", power=2))
    attack(game, "Bank", "Thug")
    game.seats[1].choose("Anchor", "defence")
    assert securities(game) == (7, 5)


@pytest.mark.parametrize(("answer", "trashed"), [("Doc", "Job"), ("pass", "Thug")])
def test_c37_a_medtech_rests_to_save_a_runner_from_damage(answer, trashed):
    game = cyberpunk("action")
    _, doc = game.me.runners(runner("Thug"), runner("Doc", roles="medtech"))
    game.me.operations(operation("Job", e_sec=9, ops=3))
    game.me.choose("Job", "Thug", "go")
    game.foe.choose("Thug")

    game.me.choose(answer)

    assert game.me.runs_trash == [trashed] and doc.rested == (answer == "Doc")


def test_c37_a_medtech_that_falls_in_the_same_blow_still_saves_one():
    game = cyberpunk("action")
    game.me.runners(runner("Doc", roles="medtech"), runner("Thug"))
    game.me.operations(operation("Job", e_sec=9))
    game.me.choose("Job", "Doc", "Thug", "go")
    game.foe.choose("hit_all")
    game.me.choose("pass", "Doc")
    assert game.me.runners == ["Thug"]


def test_c37_a_medtech_cannot_stop_an_effect_that_trashes():
    game = cyberpunk("shopping")
    hire(game.foe, runner("Doc", roles="medtech"))
    game.me.hand(event("Hit", "when played: trash all enemy runners"))
    game.me.choose("Hit")
    assert game.foe.runs_trash == ["Doc"]


def test_c37_in_damage_control_a_medtech_gives_back_one_lost_empathy():
    game = cyberpunk("damage_control")
    psycho = hire(game.me, runner("Psycho", 6, style=4), cyber("Arm", empathy=-5))
    doc = hire(game.me, runner("Doc", roles="medtech"))
    assert game.me.options == ["heal Psycho", "pass"]

    game.me.choose("Psycho", "Doc")

    assert (psycho.therapy, psycho.empathy, psycho.style, doc.rested) == (1, 2, 4, True)
    assert "C21 Psycho is no longer a cyberpsycho." in game.log
    assert ("therapy (C37)", 1) in [(each.source, each.amount) for each in shown(game.me, "Psycho").bonuses]


def test_c37_therapy_never_takes_empathy_above_what_is_printed():
    game = cyberpunk("shopping")
    patient = hire(game.me, runner("Patient", 6), cyber("Old Arm", empathy=-4), therapy=3)
    game.me.hand(cyber("New Arm", empathy=-1))
    game.me.choose("New Arm", "Patient")
    assert patient.empathy == 6


@pytest.mark.parametrize("effect", ["trash all enemy weapons", "deal 1 damage to all enemy solos"])
def test_c38_a_techie_rests_to_save_gear_from_damage_or_an_effect(effect):
    game = cyberpunk("shopping")
    hire(game.foe, runner("Guard", roles="solo"), weapon("Gun"))
    welder = hire(game.foe, runner("Welder", roles="techie"))
    game.me.hand(event("Sabotage", f"when played: {effect}"))

    game.me.choose("Sabotage")
    game.foe.choose(*["Gun"] * game.foe.can("lose"), "Welder")

    assert game.foe.runners == ["Guard", "Gun", "Welder"] and welder.rested


def test_c38_a_techie_saves_neither_a_cost_nor_gear_that_goes_with_its_holder():
    game = cyberpunk("shopping")
    hire(game.me, runner("Thug"), weapon("Bomb", effect="activate (trash this): trash all enemy solos"))
    hire(game.foe, runner("Guard", roles="solo"), weapon("Gun"))
    for seat in game.seats:
        hire(seat, runner("Welder", roles="techie"))
    game.me.choose("activate")
    assert game.me.gear_trash == ["Bomb"] and game.foe.gear_trash == ["Gun"]


def test_c39_a_solo_shares_its_power_between_offense_and_defense_for_the_run():
    game = stalled_run()
    solo = hire(game.me, runner("Gunman", roles="solo", power=3, short=3, defense=4))
    hire(game.me, runner("At Home", roles="solo", power=3))
    guard = hire(game.foe, runner("Guard", roles="solo", power=1, defense=4))
    attack(game, "Bank", "Gunman", defenders=["Guard"])
    assert game.me.options == ["assign 3", "assign 2", "assign 1", "assign 0"]

    game.me.choose("2")
    game.foe.choose("0")
    assert (solo.short, solo.defense, guard.defense) == (5, 5, 5)
    game.foe.choose("pass")

    assert game.foe.runs_trash == ["Bank"] and (solo.short, solo.defense) == (3, 4)


@pytest.mark.parametrize("order", [("Nomad", "A", "B", "C"), ("A", "B", "C", "Nomad")])
def test_c40_each_nomad_makes_its_team_one_larger(order):
    game = cyberpunk("action")
    game.me.runners(*(runner(name) for name in "ABCD"), *(runner(n, roles="nomad") for n in ("Nomad", "Kin")))
    game.me.choose("raid", *order)
    assert game.me.options == ["send Kin", "go"]
    game.me.choose("Kin", "go")
    assert "C40 With nomads, the team is 5 strong." in game.log
