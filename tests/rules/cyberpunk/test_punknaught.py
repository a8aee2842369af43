"""The Punknaught: C42 to C45."""

import pytest

from tests.rules.cyberpunk.cast import (
    CHASSIS,
    PARTS,
    barred,
    cyberpunk,
    equipment,
    event,
    hire,
    location,
    next_turn_of,
    operation,
    punknaught,
    runner,
    shown,
    vehicle,
    weapon,
)

CARS, TRUCKS, HOVERS, CANNON = PARTS[:2], PARTS[2:4], PARTS[4:6], PARTS[6:]
BIKE = vehicle("Bike", "bike")


def needs(game):
    return [need for site in game.foe.view().panels["seats"][0]["building"] for need in site["needs"]]


def yard(phase="shopping", parts=PARTS, **details):
    game = cyberpunk(phase)
    return game, punknaught(game.me.locations, game.me.locations(location("Yard")), parts, **details)


def test_c42_a_chassis_goes_only_onto_a_location_and_loses_a_counter_in_everyones_turn():
    game = cyberpunk("shopping", players=3)
    hire(game.me, runner("Punk"))
    frame = game.me.hand(CHASSIS)
    game.me.hand(location("Yard"))
    assert barred(game.me, "Frame") == "C42"

    game.me.choose("Yard", "Frame")
    assert game.me.options == ["leave Yard"]
    game.me.choose("Yard")
    counters = [frame.construction]
    for seat in (*game.seats[1:], game.me):
        next_turn_of(game, seat)
        counters.append(frame.construction)

    assert counters == [3, 2, 1, 0]


def test_c42_a_chassis_that_an_effect_stashed_comes_out_onto_a_location_with_its_counters():
    game = cyberpunk("shopping", stage="equip")
    hire(game.me, runner("Punk"))
    game.me.locations(location("Yard"))
    frame = game.me.stash(CHASSIS)
    game.me.choose("Frame")
    assert game.me.options == ["leave Yard"]
    game.me.choose("Yard")
    assert frame.construction == 3


def test_c42_a_chassis_is_known_by_its_trait_and_not_by_its_name():
    game = cyberpunk("shopping")
    hire(game.me, runner("Punk"))
    namesake = game.me.hand(equipment("Punknaught Chassis"))
    game.me.choose("Punknaught Chassis", "Punk")
    assert namesake.construction == 0 and needs(game) == []


def test_c43_a_techie_rests_to_move_parts_in_play_under_the_chassis():
    game, frame = yard("damage_control", parts=(), construction=2)
    welder = hire(game.me, runner("Welder", roles="techie"), CARS[0], weapon("Pistol"), *CANNON)
    game.me.locations(TRUCKS[0], host=game.me.locations(location("Garage")))
    game.me.stash(HOVERS[0])

    game.me.choose("Frame")
    assert game.me.options == ["weld Car", "weld Cannon", "weld Truck"]
    game.me.choose("Car", "Truck", "pass", "Welder")

    assert [card.face.name.en for card in game.game.attached(frame.card)] == ["Car", "Truck"]
    assert welder.rested and game.me.options == ["pass"]
    assert needs(game) == [
        "4 wheels of cars or bikes",
        "1 truck or land vehicle",
        "2 hovers, helicopters or air vehicles",
        "a heavy weapon",
        "2 more turns",
    ]


@pytest.mark.parametrize(("phase", "roles"), [("shopping", "techie"), ("damage_control", "solo")])
def test_c43_work_takes_a_techie_and_damage_control(phase, roles):
    game, _ = yard(phase, parts=())
    hire(game.me, runner("Punk", roles=roles), CARS[0])
    assert not game.me.can("build")


def test_c43_a_part_is_no_card_of_its_own_and_goes_down_with_the_location():
    game, _ = yard(parts=[vehicle("Car", style=3, effect="activate: gain 1 ops point")])
    game.me.hand(event("Recall", "when played: trash target vehicle"))
    game.me.hand(event("Fire", "when played: trash all locations"))
    assert game.me.options == ["event Fire 0", "pass"] and game.me.view().seats[0].scores["style"] == 3
    game.me.choose("Fire")
    assert game.me.gear_trash == ["Frame", "Car", "Fire"]


@pytest.mark.parametrize(
    ("parts", "missing"),
    [
        (PARTS, []),
        ([*[BIKE] * 4, *TRUCKS, *HOVERS, *CANNON], []),
        ([CARS[0], BIKE, *TRUCKS, *HOVERS, *CANNON], ["2 wheels of cars or bikes"]),
        ([*CARS, TRUCKS[0], vehicle("Dozer", "land_vehicle"), *HOVERS, *CANNON], []),
        ([*CARS, *TRUCKS, vehicle("Heli", "helicopter"), vehicle("Jet", "air_vehicle"), *CANNON], []),
        ([*CARS, *TRUCKS, HOVERS[0], *CANNON], ["1 hover, helicopter or air vehicle"]),
        ([*CARS, *TRUCKS, *HOVERS, weapon("Pistol")], ["a heavy weapon"]),
    ],
)
def test_c44_it_is_finished_with_all_its_parts(parts, missing):
    game, _ = yard(parts=parts)
    assert needs(game) == missing
    assert [badge.id for badge in shown(game.me, "Frame").badges] == ["punknaught"] * (not missing)


@pytest.mark.parametrize(("trucks", "missing"), [(1, 1), (2, 0)])
def test_c44_a_card_fills_one_need_whichever_helps(trucks, missing):
    game, _ = yard(parts=[vehicle("Tank", "truck, heavy_weapon"), *CARS, *TRUCKS[:trucks], *HOVERS])
    assert len(needs(game)) == missing


def test_c44_it_waits_for_its_last_counter():
    game, _ = yard(construction=1)
    hire(game.me, runner("Punk"))
    assert needs(game) == ["1 more turn"] and not game.me.can("equip")
    next_turn_of(game, game.foe)
    assert needs(game) == [] and "C44 Seat 0's Punknaught is finished." in game.log


def test_c45_case_6_it_is_one_vehicle_worth_its_cards_less_their_number():
    parts = [part | {"short": "2", "long": "1", "defense": "3", "style": "2"} for part in PARTS]
    game, frame = yard(parts=parts, chassis=CHASSIS | {"short": "6", "style": "1"})
    punk = hire(game.me, runner("Punk", long=4))
    hire(game.me, runner("Driver"), vehicle("Sedan"))
    assert (frame.short, frame.long, frame.defense, frame.style, frame.movement) == (12, -1, 13, 15, 1)

    game.me.choose("equip", "Frame")
    assert game.me.options == ["give Punk"]
    game.me.choose("Punk")

    assert (punk.short, punk.long, punk.defense, punk.style) == (12, 3, 13, 15)
    assert sum(each.amount for each in shown(game.me, "Frame").bonuses if each.column == "short") == 12 - 6


def test_c45_it_carries_the_whole_team_and_takes_a_hit_as_one_piece():
    game = cyberpunk("action")
    team = game.me.runners(*(runner(name) for name in "ABC"))
    punknaught(game.me.runners, team[0])
    game.me.operations(operation("Job"), operation("Trap", e_sec=1))

    game.me.choose("Job", "A", "B", "C", "go", "Frame")
    assert not any(member.rested for member in team) and "C45 A rolls out in a Punknaught." in game.log
    game.me.choose("Trap", "A", "go")
    game.foe.choose("A")
    game.me.choose("Frame")

    assert game.me.runners == ["A", "B", "C"] and len(game.me.gear_trash) == 8
