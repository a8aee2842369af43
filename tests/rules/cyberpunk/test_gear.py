"""The stash, cyber and equipment: C18 to C23, and C41."""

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
    shown,
    vehicle,
    weapon,
)


def sources(seat, name, column):
    return [(each.source, each.amount) for each in shown(seat, name).bonuses if each.column == column]


def test_c18_the_stash_is_face_up_and_not_in_play():
    game = cyberpunk("shopping")
    hire(game.me, runner("Thug"))
    game.me.hand(equipment("Furs", style=9, effect="activate: gain 1 ops point"))
    game.foe.hand(event("Recall", "when played: trash target gear card"))

    game.me.choose("Furs", "stash")

    assert shown(game.foe, "Furs") and game.me.view().seats[0].scores["style"] == 0
    assert game.me.options == ["equip", "pass"]


@pytest.mark.parametrize(("short", "falls"), [(15, True), (14, False)])
def test_c19_case_2_a_stash_of_three(short, falls):
    game = cyberpunk("action")
    shop = game.me.locations(location("Shop", 3))
    hire(game.me, runner("Thug", short=short, defense=15))
    game.foe.stash(weapon("Gun"), cyber("Arm"), equipment("Kit"))
    assert game.me.view().panels["seats"][1]["stash"] == {"dispatch": 3, "m_sec": 15, "e_sec": 15, "ops": 9}

    game.me.choose("raid", "Thug", "go", "pay")
    game.foe.choose("pass")

    assert shop.rested and "C27 The team takes 15 damage." in game.log
    assert (game.me.ops, len(game.foe.stash), len(game.foe.gear_trash)) == ((9, 0, 3) if falls else (0, 3, 0))


def test_c19_an_empty_stash_can_be_attacked_again_and_again():
    game = cyberpunk("action", attacks_per_turn=2)
    game.me.runners(runner("Thug"), runner("Punk"))
    attack(game, "raid", "Thug")
    attack(game, "raid", "Punk")
    assert sum(line.startswith("C19") for line in game.log) == 2 and game.me.ops == 0


def test_c20_cyber_replaces_what_is_in_its_slot_and_never_comes_off():
    game = cyberpunk("shopping")
    thug = hire(
        game.me, runner("Thug"), cyber("Old Arm", short=1), cyber("Eye", "eyes", short=2), weapon("Gun")
    )
    game.me.hand(cyber("New Arm", short=4))

    game.me.choose("New Arm", "Thug", "equip")

    assert game.me.gear_trash == ["Old Arm"] and thug.short == 6
    assert game.me.options == ["move Gun", "pass"] and barred(game.me, "Eye") == "C20"


def test_c20_rested_cyber_gives_no_offense_or_defense_and_keeps_the_rest():
    game = cyberpunk("shopping")
    ability = "activate (rest this): gain 1 ops point"
    arm = cyber("Arm", short=1, long=2, defense=3, style=4, empathy=-2, effect=ability)
    thug = hire(game.me, runner("Thug"), arm)
    assert (thug.short, thug.long, thug.defense) == (1, 2, 3)
    game.me.choose("activate")
    assert (thug.short, thug.long, thug.defense, thug.style, thug.empathy) == (0, 0, 0, 4, 4)


@pytest.mark.parametrize(("second", "is_psycho"), [(-3, True), (-2, False)])
def test_c21_case_4_empathy_of_one_makes_a_cyberpsycho_with_no_roles_or_style(second, is_psycho):
    game = cyberpunk("shopping")
    suit = runner("Suit", empathy=6, roles="corp", power=5, style=3)
    hire(game.me, suit, cyber("Arm", empathy=-2, style=1), weapon("Gun", style=2))
    game.me.hand(cyber("Eye", "eyes", empathy=second))

    game.me.choose("Eye", "Suit")

    scores = game.me.view().seats[0].scores
    assert (scores["style"], scores["money"]) == ((0, 0) if is_psycho else (6, 5))
    assert [badge.id for badge in shown(game.me, "Suit").badges] == ["cyberpsycho"] * is_psycho
    assert ("C21 Suit becomes a cyberpsycho." in game.log) == is_psycho


@pytest.mark.parametrize(("first", "second"), [("Psycho", "Thug"), ("Thug", "Psycho")])
def test_c21_a_cyberpsycho_is_a_team_of_one(first, second):
    game = cyberpunk("action")
    game.me.runners(runner("Psycho", empathy=1), runner("Thug"))
    game.me.choose("raid", first)
    assert game.me.options == ["go"] and barred(game.me, second) == "C21"


def test_c22_a_runner_carries_any_weapons_and_one_other_piece():
    game = cyberpunk("shopping")
    hire(game.me, runner("Thug"), weapon("Gun"), weapon("Knife", "melee"), equipment("Coat"))
    game.me.hand(weapon("Cannon", "heavy_weapon"), vehicle("Car"))

    game.me.choose("Cannon", "Thug", "Car")

    assert game.me.options == ["stash"] and barred(game.me, "Thug") == "C22"


def test_c22_one_weapon_works_and_the_player_picks_it():
    game = cyberpunk("shopping")
    rifle = weapon("Rifle", short=1, long=6, effect="activate (rest this): gain 1 ops point")
    thug = hire(game.me, runner("Thug"), rifle, weapon("Gun", short=3, long=1))
    assert (thug.short, thug.long) == (3, 1) and not game.me.can("activate")

    game.me.choose("equip", "wield", "activate")

    assert (thug.short, thug.long, game.me.ops) == (1, 6, 1)
    assert [badge.id for badge in shown(game.me, "Gun").badges] == ["idle"]


def armed(name="Thug"):
    """A runner with three weapons, whose abilities give 1, 2 and 4 ops points."""
    lines = (f"during a run, activate (rest this): gain {points} ops points" for points in (1, 2, 4))
    guns = zip(("Gun", "Rifle", "Baton"), (3, 2, 1), lines, strict=True)
    return runner(name, defense=9), *(weapon(gun, short=short, effect=line) for gun, short, line in guns)


def test_c22_a_runner_keeps_to_the_weapon_picked_with_its_team_for_the_whole_run():
    game = cyberpunk("action")
    thug = hire(game.me, *armed())
    game.me.operations(operation("Job", m_sec=3))
    game.me.choose("Job", "Thug", "Rifle", "go")
    assert game.me.options == ["activate Rifle 0", "pass"]

    game.me.choose("activate")

    assert (game.me.ops, game.me.operations, thug.short) == (2, ["Job"], 2)


def test_c22_a_defender_picks_its_weapon_as_it_is_named():
    game = cyberpunk("action")
    hire(game.me, runner("Thug"))
    hire(game.foe, *armed("Guard"))
    attack(game, "raid", "Thug", defenders=["Guard", "Baton"])
    assert game.foe.options == ["activate Baton 0", "pass"]


@pytest.mark.parametrize(("first", "left"), [("activate", []), ("Baton", ["activate Baton 0"])])
def test_c22_a_runner_at_home_keeps_to_the_weapon_that_it_first_uses_or_picks(first, left):
    game = cyberpunk("action")
    game.me.runners(runner("Scout"))
    hire(game.me, *armed())
    game.me.hand(event("Rumor"))
    game.me.operations(operation("Job"))
    game.me.choose("Job", "Scout", "go", first)
    assert game.me.options == [*left, "event Rumor 0", "pass"]


def test_c22_no_other_weapon_takes_the_place_of_a_lost_one_until_the_run_ends():
    game = cyberpunk("action")
    rocket = weapon("Rocket", short=5, effect="during a run, activate (trash this): gain 1 ops point")
    thug = hire(game.me, *armed(), rocket)
    game.me.operations(operation("Job", m_sec=3, ops=50))
    game.me.choose("Job", "Thug", "go", "activate")
    assert (game.game.run, game.me.ops, thug.short) == (None, 1, 3)


def test_c22_offense_and_defense_stop_at_zero_and_a_closer_look_explains_each_number():
    game = cyberpunk("shopping")
    thug = runner("Thug", short=2, defense=1, style=1)
    piece = hire(
        game.me, thug, weapon("Cannon", short=5, defense=-3, style=2), cyber("Arm", short=1, empathy=-2)
    )
    game.me.locations(location("Gym", effect="always: your runners get +4 short offense"))

    assert (piece.short, piece.defense, piece.style, piece.empathy) == (12, 0, 3, 4)
    assert sources(game.me, "Thug", "short") == [("Gym", 4), ("Cannon", 5), ("Arm", 1)]
    assert sources(game.me, "Thug", "defense") == [("Cannon", -3), ("it stops at 0 (C22)", 2)]
    assert sources(game.me, "Thug", "empathy") == [("Arm", -2)]


def test_c22_equipment_left_on_a_location_has_no_ability():
    game = cyberpunk("shopping")
    kit = equipment("Kit", effect="activate (rest this): gain 1 ops point")
    game.me.locations(kit, host=game.me.locations(location("Shop")))
    assert not game.me.can("activate")


def test_c23_gear_goes_to_its_own_trash_with_its_runner_or_location():
    game = cyberpunk("action")
    hire(game.me, runner("Thug"))
    hire(game.foe, runner("Guard"), cyber("Arm"), weapon("Gun"))
    game.foe.locations(vehicle("Car"), host=game.foe.locations(location("Garage")))
    game.me.hand(event("Hit", "when played: trash target enemy runner"))

    game.me.choose("Hit", "Guard")
    attack(game, "Garage", "Thug")

    assert game.foe.runs_trash == ["Guard", "Garage"] and game.foe.gear_trash == ["Arm", "Gun", "Car"]


@pytest.mark.parametrize(
    ("roles", "empathy", "short"), [("solo, martial_artist", 6, 7), ("solo", 6, 5), ("martial_artist", 1, 5)]
)
def test_c41_a_martial_artist_works_two_melee_weapons(roles, empathy, short):
    game = cyberpunk("shopping")
    blades = [weapon(f"Blade {n}", "melee", short=n) for n in (4, 3, 2)]
    monk = hire(game.me, runner("Monk", empathy, roles=roles), weapon("Gun", short=5), *blades)
    assert monk.short == short


def test_c41_the_two_are_the_players_pick_and_a_gun_works_alone():
    game = cyberpunk("shopping", stage="equip")
    blades = [weapon(f"Blade {n}", "melee", short=n) for n in (4, 3, 2)]
    monk = hire(game.me, runner("Monk", roles="solo, martial_artist"), weapon("Gun", short=5), *blades)
    game.me.choose(("wield", "Blade 2"))
    assert monk.short == 6
    game.me.choose(("wield", "Gun"))
    assert monk.short == 5
