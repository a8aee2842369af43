"""Runs: C24 to C30."""

import pytest

from tests.rules.cyberpunk.cast import (
    attack,
    barred,
    cyber,
    cyberpunk,
    equipment,
    event,
    hire,
    location,
    operation,
    runner,
    vehicle,
    weapon,
)


def panel(game):
    return game.foe.view().panels["run"]


def names(members):
    return [member["card"]["name"] for member in members]


def test_c24_the_targets_are_your_operations_and_what_opponents_have_if_you_can_pay():
    game = cyberpunk("action", players=3)
    hire(game.me, runner("Thug"))
    shop = game.me.locations(location("Shop", 2))
    game.me.operations(operation("Job", dispatch=2))
    game.seats[1].operations(operation("Their Job"))
    game.foe.locations(location("Bar", dispatch=1), location("Fort", dispatch=3))
    assert game.me.options == [
        "solve Job 2",
        "attack Their Job 0",
        "raid 1",
        "attack Bar 1",
        "raid 2",
        "pass",
    ]
    assert barred(game.me, "Fort") == "C9"

    game.me.choose("Job")
    assert not game.me.can("go")
    game.me.choose("Thug", "go", "pay")

    assert shop.rested


@pytest.mark.parametrize(("options", "team"), [({}, "ABC"), ({"team_size": 2}, "AB")])
def test_c24_a_team_is_a_few_unused_runners_also_by_the_house_rule_team_size(options, team):
    game = cyberpunk("action", **options)
    game.me.runners(*(runner(name) for name in "ABCD"))
    game.me.runners(runner("Tired"), rested=True)
    game.me.choose("raid")
    assert not game.me.can("Tired")
    game.me.choose(*team)
    assert game.me.options == ["go"] and barred(game.me, "D") == "C24"


def test_c24_with_no_unused_runner_every_target_is_barred():
    game = cyberpunk("action")
    game.me.runners(runner("Tired"), rested=True)
    game.me.operations(operation("Job"))
    game.me.hand(event("Tip"))
    game.foe.locations(location("Bar"))
    assert barred(game.me, "Job") == barred(game.me, "Bar") == "C24"


def test_c28_the_log_says_when_damage_hurts_nobody():
    game = cyberpunk("action")
    hire(game.me, runner("Thug", defense=4))
    game.me.operations(operation("Job", e_sec=4))
    game.me.choose("Job", "Thug", "go")
    assert "C28 Nobody is dealt more than their defense." in game.log


def test_c25_the_owner_may_defend_with_a_team_of_unused_runners_at_no_cost():
    game = cyberpunk("action")
    hire(game.me, runner("Thug", defense=9))
    game.foe.runners(*(runner(name) for name in "ABCD"))
    game.foe.runners(runner("Tired"), rested=True)

    game.me.choose("raid", "Thug", "go")
    assert game.foe.options == ["defend A", "defend B", "defend C", "defend D", "pass"]
    game.foe.choose("A", "B", "C")
    assert game.foe.options == ["go"]
    game.foe.choose("go")

    assert "C25 Seat 1 defends with A, B and C." in game.log


@pytest.mark.parametrize(("options", "cost"), [({}, 2), ({"long_range_cost": 3}, 3)])
def test_c26_long_support_rests_a_runner_and_costs_money_also_by_the_house_rule_long_range_cost(
    options, cost
):
    game = cyberpunk("action", **options)
    hire(game.me, runner("Thug", short=2, long=9))
    sniper, spotter = game.me.runners(runner("Sniper", short=9, long=3), runner("Spotter", long=1))
    game.me.locations(location("Shop", cost), location("Stall", cost - 1))
    game.me.operations(operation("Job", m_sec=5, ops=4))

    game.me.choose("Job", "Thug", "go")
    assert game.me.options == ["support Sniper 3", "support Spotter 1", "pass"]
    game.me.choose("Sniper", "pay")

    assert game.me.ops == 4 and sniper.rested and not spotter.rested


def test_c26_players_act_in_turn_from_the_sender_until_all_pass():
    game = cyberpunk("action", players=3)
    hire(game.me, runner("Thug"))
    for seat in game.seats:
        seat.locations(location("Radio", effect="during a run, activate: gain 1 ops point"))
    attack(game, "raid", "Thug")

    asked = []
    for answer in ("pass", "activate", "pass", "activate", "pass", "pass", "pass"):
        asked.append(game.match.question.seat)
        game.seats[asked[-1]].choose(answer)

    assert asked == [0, 1, 2, 0, 1, 2, 0] and panel(game) is None


@pytest.mark.parametrize(("side", "offense"), [("sender", (4, 1)), ("defence", (1, 4))])
def test_c26_a_third_player_names_a_side_once(side, offense):
    game = cyberpunk("action", players=3, long_range_cost=0)
    third = game.seats[1]
    hire(game.me, runner("Thug", short=1))
    third.runners(runner("A", long=1), runner("B", long=2), runner("C", long=9))
    hire(game.foe, runner("Guard", short=1))
    attack(game, "raid", "Thug", defenders=["Guard"])

    third.choose("A", side, "B")

    assert (panel(game)["sender"]["offense"], panel(game)["defence"]["offense"]) == offense
    assert names(panel(game)[side]["support"]) == ["A", "B"]


def test_c26_a_side_with_no_defenders_has_no_long_support():
    game = cyberpunk("action", long_range_cost=0)
    hire(game.me, runner("Thug"))
    hire(game.foe, runner("Sniper", long=9))
    attack(game, "raid", "Thug")
    assert panel(game) is None and game.me.runners == ["Thug"]


def test_c26_a_runner_in_a_team_rests_for_its_role_and_still_fights():
    game = cyberpunk("action")
    hire(game.me, runner("Thug"))
    hire(game.foe, runner("Anchor", roles="media", power=3, short=4))
    attack(game, "raid", "Thug", defenders=["Anchor"])
    game.foe.choose("broadcast", "Thug")
    assert game.me.runs_trash == ["Thug"]


@pytest.mark.parametrize(("taken", "offense"), [("Thug", 5), ("Sniper", 3)])
def test_c26_a_runner_that_changes_sides_drops_out_of_its_team_or_its_support(taken, offense):
    game = cyberpunk("action", long_range_cost=0)
    game.me.runners(runner("Thug", short=2), runner("Mate", short=1), runner("Sniper", long=4))
    game.foe.hand(event("Bribe", "when played: take control of target enemy runner for good"), event("Rumor"))
    attack(game, "raid", "Thug", "Mate")
    game.me.choose("support")
    game.foe.choose("Bribe", taken, "pass")
    assert (panel(game)["sender"]["offense"], panel(game)["defence"]["offense"]) == (offense, 0)


def test_c29_what_an_instead_effect_saves_is_not_counted_as_gone():
    game = cyberpunk("action")
    saved = "if this would be trashed, instead: gain 1 ops point"
    hire(game.me, runner("Thug", short=1, effect=saved))
    game.foe.locations(location("Bank", m_sec=1, e_sec=9, ops=50, effect=saved))
    attack(game, "Bank", "Thug")
    game.foe.choose("Thug")
    assert (game.me.runners, game.foe.locations, game.me.ops, game.foe.ops) == (["Thug"], ["Bank"], 1, 1)


def test_c27_both_sides_deal_their_offense_at_once_and_e_sec_adds_to_the_defenders():
    game = cyberpunk("action", long_range_cost=0)
    game.me.runners(runner("A", short=3, defense=3), runner("B", short=3, defense=4), runner("C", defense=9))
    game.foe.locations(location("Bank", m_sec=99, e_sec=4))
    game.foe.runners(runner("X", short=2, defense=2), runner("Y", short=1, defense=4), runner("Z", long=2))
    attack(game, "Bank", "A", "B", "C", defenders=["X", "Y"])
    game.foe.choose("support")

    assert game.me.options == ["hit X 3", "hit Y 5", "pass"]
    game.me.choose("X")
    assert game.foe.options == ["hit A 4", "hit B 5", "pass"] and barred(game.foe, "C") == "C28"
    game.foe.choose("A", "B")

    assert game.foe.runs_trash == ["X"] and game.me.runs_trash == ["A", "B"]


def test_c27_damage_that_the_team_cannot_soak_must_hit_someone_and_all_can_be_hit_at_once():
    game = cyberpunk("action")
    game.me.runners(runner("A", defense=1), runner("B", defense=1))
    game.foe.locations(location("Bank", e_sec=4))
    attack(game, "Bank", "A", "B")
    assert game.foe.options == ["hit_all", "hit A 2", "hit B 2"]
    game.foe.choose("hit_all")
    assert game.me.runs_trash == ["A", "B"]


def test_c27_the_next_player_spreads_the_e_sec_of_your_own_operation():
    game = cyberpunk("action", players=3)
    game.me.runners(runner("A"), runner("B"))
    game.me.operations(operation("Job", m_sec=1, e_sec=1))
    game.me.choose("Job", "A", "B", "go")
    game.seats[1].choose("B")
    assert game.me.runs_trash == ["B"]


@pytest.mark.parametrize(
    ("damage", "gear", "trashed"),
    [(4, weapon("Pistol"), []), (5, weapon("Pistol"), ["Pistol"]), (5, cyber("Arm"), ["Thug", "Arm"])],
)
def test_c28_case_3_damage_above_defense_takes_equipment_or_else_the_runner(damage, gear, trashed):
    game = cyberpunk("action")
    hire(game.me, runner("Thug", defense=4), gear)
    game.me.operations(operation("Job", m_sec=9, e_sec=damage))
    game.me.choose("Job", "Thug", "go")
    game.pass_until("damage_control")
    assert [*game.me.runs_trash, *game.me.gear_trash] == trashed


def test_c28_its_player_picks_one_piece_however_great_the_damage():
    game = cyberpunk("action")
    hire(game.me, runner("Thug"), weapon("Gun"), equipment("Coat"), cyber("Arm"))
    game.me.operations(operation("Job", e_sec=50))
    game.me.choose("Job", "Thug", "go")
    game.foe.choose("Thug")
    assert game.me.options == ["lose Gun", "lose Coat"]
    game.me.choose("Coat")
    assert game.me.runners == ["Thug", "Gun", "Arm"]


def test_c28_damage_never_adds_up():
    game = cyberpunk("shopping")
    hire(game.foe, runner("Guard", defense=4))
    game.me.hand(*[event("Shot", "when played: deal 4 damage to all enemy runners")] * 2)
    game.me.choose("Shot", "pass", "Shot")
    assert game.foe.runners == ["Guard"] and len(game.me.gear_trash) == 2


@pytest.mark.parametrize(("short", "ops"), [(6, 8), (5, 0)])
@pytest.mark.parametrize("target", [location("Bank", m_sec=6, ops=8), operation("Bank", m_sec=6, ops=8)])
def test_c29_offense_that_reaches_the_m_sec_trashes_the_target_for_its_ops(target, short, ops):
    game = cyberpunk("action")
    hire(game.me, runner("Thug", short=short))
    getattr(game.foe, target["type"] + "s")(target)
    attack(game, "Bank", "Thug")
    assert (game.me.ops, game.foe.ops, len(game.foe.runs_trash)) == (ops, 0, bool(ops))


def test_c29_long_support_alone_wins_nothing_without_a_survivor():
    game = cyberpunk("action", long_range_cost=0)
    game.me.runners(runner("Thug"), runner("Sniper", long=9))
    game.me.operations(operation("Job", m_sec=1, e_sec=1, ops=5))
    game.me.choose("Job", "Thug", "go", "support")
    game.foe.choose("Thug")
    assert game.me.ops == 0 and game.me.operations == ["Job"]


@pytest.mark.parametrize(("lost", "ops"), [("Decoy", 5), ("Muscle", 0)])
def test_c29_offense_is_counted_after_the_losses(lost, ops):
    game = cyberpunk("action")
    game.me.runners(runner("Muscle", short=6), runner("Decoy"))
    game.me.operations(operation("Job", m_sec=6, e_sec=1, ops=5))
    game.me.choose("Job", "Muscle", "Decoy", "go")
    game.foe.choose(lost)
    assert game.me.ops == ops


def test_c29_a_run_is_called_off_when_its_target_is_gone():
    game = cyberpunk("action")
    thug = hire(game.me, runner("Thug"))
    game.foe.locations(location("Bank", e_sec=9, ops=5))
    game.foe.hand(event("Close Up", "when played: return the run's target to hand"))
    attack(game, "Bank", "Thug")
    game.foe.choose("Close Up")
    assert game.me.ops == 0 and thug.rested and game.foe.hand == ["Bank"]


def convoy(*vehicles, **state):
    game = cyberpunk("action")
    team = game.me.runners(*(runner(name) for name in "ABC"))
    cars = [game.me.runners(each, host=driver, **state) for each, driver in zip(vehicles, team, strict=False)]
    game.me.operations(operation("Job"), operation("Errand"))
    game.me.choose("Job", "A", "B", "C", "go")
    return game, team, cars


def test_c30_case_5_a_team_with_too_few_seats_walks_home_used():
    _, team, [car] = convoy(vehicle("Car", carry=2))
    assert all(member.rested for member in team) and not car.rested


def test_c30_case_5_with_a_second_vehicle_both_rest_and_all_can_run_again():
    game, _, cars = convoy(vehicle("Car", carry=2), vehicle("Bike", "bike", carry=1))
    game.me.choose("Car", "Bike")
    assert all(car.rested for car in cars)
    game.me.choose("Errand", "A", "go")
    assert game.me.runs_trash == ["Job", "Errand"]


@pytest.mark.parametrize(("answer", "walks"), [("Bus", False), ("pass", True)])
def test_c30_one_vehicle_can_carry_the_team_and_riding_is_a_choice(answer, walks):
    game, team, [bus] = convoy(vehicle("Bus", carry="team"))
    game.me.choose(answer)
    assert [member.rested for member in team] == [walks] * 3 and bus.rested != walks


@pytest.mark.parametrize(("movement", "rested"), [(0, False), (1, True)])
def test_c30_a_vehicle_needs_movement_and_must_be_unused(movement, rested):
    _, team, _ = convoy(vehicle("Bus", movement=movement, carry="team"), rested=rested)
    assert all(member.rested for member in team)


def test_c30_a_used_rider_stays_used_and_defenders_cannot_ride():
    game = cyberpunk("action")
    driver = hire(game.me, runner("Driver"), vehicle("Car", carry=2))
    hacker = hire(game.me, runner("Hacker", effect="during a run, activate (rest this): gain 1 ops point"))
    guard = hire(game.foe, runner("Guard"), vehicle("Cruiser"))
    attack(game, "raid", "Driver", "Hacker", defenders=["Guard"])
    game.me.choose("activate", "Car")
    assert (driver.rested, hacker.rested, guard.rested) == (False, True, True)


def test_everyone_sees_a_run_laid_out_as_it_forms():
    game = cyberpunk("action")
    game.me.runners(runner("A", short=4, defense=5), runner("B", short=4, defense=3))
    game.foe.locations(location("Bank", m_sec=8, e_sec=3, ops=6))
    game.foe.runners(runner("Guard", short=1, defense=9))

    game.me.choose("Bank")
    assert (panel(game)["title"], panel(game)["outcome"]) == ("Seat 0 attacks Bank", "no_team")
    game.me.choose("A")
    assert panel(game)["forecast"] == "Fails by 4 offense, as things stand."
    game.me.choose("B")
    assert (panel(game)["m_sec"], panel(game)["outcome"]) == ({"base": 8, "now": 8}, "succeeds")
    game.me.choose("go")
    game.foe.choose("Guard")

    run = panel(game)
    assert names(run["defence"]["team"]) == ["Guard"] and run["outcome"] == "at_risk"
    assert [member["at_risk"] for member in run["sender"]["team"]] == [False, True]
    assert (run["sender"]["damage"], run["defence"]["damage"]) == (4, 8)
