"""The nine ways to win, and the meters: C5 to C8."""

import pytest

from rules.games.cyberpunk.ruleset import RULESET
from rules.kernel.errors import Refusal
from tests.rules.cyberpunk.cast import (
    CHASSIS,
    PARTS,
    attack,
    cyber,
    cyberpunk,
    end_turn,
    equipment,
    event,
    hire,
    location,
    next_turn_of,
    operation,
    outcome,
    punknaught,
    runner,
    sponsor,
    vehicle,
    weapon,
)

BUSINESSES = ("bar", "entertainment", "food", "factory", "clinic", "net", "store")
TRASHIN = event("Trashin' the Corp Zone")


def backer(name):
    """A sponsor with a starter sponsor's victory, and neither its income nor its ability."""
    row = next(row for row in RULESET.starter_set.rows if row["name"] == name)
    return sponsor(name, victory=row["victory"])


def goals(seat, language="en"):
    [way] = seat.view(language).panels["seats"][seat.number]["victories"]
    return [(goal["text"], goal["met"], goal["now"], goal["missing"]) for goal in way["goals"]]


@pytest.mark.parametrize(("before", "wins"), [(90, True), (89, False)])
def test_c5_a_hundred_ops_points_win_at_the_end_of_your_turn(before, wins):
    game = cyberpunk("action")
    game.me.set(ops=before)
    game.me.operations(operation("Heist", ops=10))
    hire(game.me, runner("Thug"))

    game.me.choose("Heist", "Thug", "go")
    assert game.result is None
    end_turn(game)

    assert outcome(game) == (((0,), "C5") if wins else None)


def test_c5_nobody_wins_by_ops_at_the_end_of_anothers_turn():
    game = cyberpunk("damage_control")
    game.foe.set(ops=100)
    end_turn(game)
    assert game.result is None
    game.foe.choose(("draw_all", "runs"))
    end_turn(game)
    assert outcome(game) == ((1,), "C5")


@pytest.mark.parametrize(("parked", "wins"), [(10, True), (9, False)])
def test_c6_style_counts_all_gear_in_play_and_none_in_the_stash(parked, wins):
    game = cyberpunk("shopping")
    idol = runner("Idol", style=50)
    hire(game.me, idol, cyber("Eyes", style=20), weapon("Gun", short=2), weapon("Idle Knife", style=20))
    game.me.stash(equipment("Furs", style=50))
    game.me.locations(location("Garage"))
    game.me.hand(vehicle("Limo", style=parked))

    game.me.choose("Limo", "Garage")
    assert game.me.view().seats[0].scores["style"] == 90 + parked
    end_turn(game)

    assert outcome(game) == (((0,), "C6") if wins else None)


def test_case_7_style_lost_in_the_attack_does_not_win():
    game = cyberpunk("shopping")
    hire(game.me, runner("Idol", style=97))
    game.me.hand(runner("Fan", style=5))
    game.foe.locations(location("Bank", e_sec=1))

    game.me.choose("Fan")
    assert game.me.view().seats[0].scores["style"] == 102
    game.pass_until("action")
    attack(game, "Bank", "Fan")
    end_turn(game)

    assert game.me.runs_trash == ["Fan"] and game.result is None


@pytest.mark.parametrize(("option", "rule"), [("ops_to_win", "C5"), ("style_to_win", "C6")])
def test_house_rules_ops_to_win_and_style_to_win(option, rule):
    game = cyberpunk("damage_control", **{option: 7})
    game.me.set(ops=7)
    hire(game.me, runner("Idol", style=7))
    end_turn(game)
    assert outcome(game) == ((0,), rule)


def arasaka(defense=100):
    game = cyberpunk("action")
    game.foe.sponsor(backer("Arasaka"))
    hire(game.foe, runner("Wall", defense=defense), equipment("Suit", defense=20))
    game.foe.locations(location("Tower"))
    game.foe.operations(operation("Job"))
    hire(game.me, runner("Thug"))
    return game


@pytest.mark.parametrize(("defense", "wins"), [(100, True), (99, False)])
def test_c7_arasaka_wins_as_an_opponents_turn_ends(defense, wins):
    game = arasaka(defense)
    end_turn(game)
    assert outcome(game) == (((1,), "C7") if wins else None)


@pytest.mark.parametrize("target", ["Tower", "raid"])
def test_c7_arasaka_waits_a_round_after_losing_a_location_or_its_stash(target):
    game = arasaka()
    attack(game, target, "Thug")
    next_turn_of(game, game.me)
    assert game.result is None
    end_turn(game)
    assert outcome(game) == ((1,), "C7")


def test_c7_arasaka_can_afford_to_lose_an_operation():
    game = arasaka()
    attack(game, "Job", "Thug")
    end_turn(game)
    assert outcome(game) == ((1,), "C7")


@pytest.mark.parametrize(("place", "wins"), [("Patient", True), ("stash", False)])
def test_c7_biotechnica_wins_with_fifty_empathy_of_cyber_in_play(place, wins):
    game = cyberpunk("shopping")
    game.me.sponsor(backer("Biotechnica"))
    hire(game.me, runner("Patient"), cyber("Spine", "torso", empathy=-45))
    game.me.hand(cyber("Claws", empathy=-5))
    assert goals(game.me) == [("Your cyber parts' total empathy", False, -45, 5)]

    game.me.choose("Claws", place)
    end_turn(game)

    assert outcome(game) == (((0,), "C7") if wins else None)


@pytest.mark.parametrize(
    ("target", "short", "wins"), [("raid", 110, True), ("raid", 109, False), ("Shop", 110, False)]
)
def test_c7_militech_wins_in_the_turn_that_it_destroys_a_stash(target, short, wins):
    game = cyberpunk("action")
    game.me.sponsor(backer("Militech"))
    hire(game.me, runner("Tank", short=short), weapon("Gun", short=10), weapon("Idle Gun", short=9))
    game.foe.locations(location("Shop"))

    attack(game, target, "Tank")
    game.pass_until(turn=4)

    assert outcome(game) == (((0,), "C7") if wins else None)


@pytest.mark.parametrize(
    ("last", "income", "wins"), [("store", 8, True), ("store", 7, False), ("", 8, False)]
)
def test_c7_the_mob_wins_with_every_business_and_fifty_income(last, income, wins):
    game = cyberpunk("shopping")
    game.me.sponsor(backer("The Mob") | {"income": "9"})
    game.me.locations(*(location(trait, 7, traits=trait) for trait in BUSINESSES[:-1]))
    game.foe.locations(location("Their Store", 9, traits="store"))
    game.me.hand(location("Corner", income, traits=last))
    assert [text for text, met, *_ in goals(game.me) if not met] == [
        "Your locations' total income",
        "A store",
    ]

    game.me.choose("Corner")
    end_turn(game)

    assert outcome(game) == (((0,), "C7") if wins else None)


@pytest.mark.parametrize(("place", "wins"), [("Open Road", True), ("stash", False)])
def test_c7_the_nomads_win_with_a_vehicle_and_the_open_road(place, wins):
    game = cyberpunk("shopping")
    game.me.sponsor(backer("The Nomads"))
    game.me.hand(location("Open Road"), vehicle("Bike", "bike"))

    game.me.choose("Open Road", "Bike", place)
    end_turn(game)

    assert outcome(game) == (((0,), "C7") if wins else None)


def test_c7_the_starter_open_road_can_be_wrecked_before_the_turn_ends():
    game = cyberpunk("damage_control")
    game.me.sponsor("The Nomads")
    game.me.locations("Dirt Bike", host=game.me.locations("Open Road"))
    game.foe.sponsor("Arasaka")
    game.foe.hand("Road Closed")

    game.me.choose("pass")
    game.foe.choose("Road Closed", "Open Road", "pay")

    assert game.result is None and game.me.runs_trash == ["Open Road"]


def test_c7_the_gang_builds_a_punknaught_and_wins_before_its_event_can_be_answered():
    game = cyberpunk("shopping", deck=12)
    game.me.sponsor(backer("Your Friendly Local Gang"))
    hire(game.me, runner("Welder", roles="techie"))
    game.me.locations(*PARTS, host=game.me.locations(location("Yard")))
    game.me.hand(CHASSIS, TRASHIN)
    game.foe.hand(event("No", "when played: negate the effect that this answers"))

    game.me.choose("Frame", "Yard")
    game.pass_until("damage_control")
    game.me.choose("Frame", "Car", "Car", "Truck", "Truck", "Hover", "Hover", "Cannon", "pass", "Welder")
    next_turn_of(game, game.me)
    next_turn_of(game, game.me)
    game.me.choose("equip", "Frame", "Welder", "Trashin' the Corp Zone")

    assert outcome(game) == ((0,), "C7")


def test_c7_the_gang_needs_a_runner_in_the_punknaught():
    game = cyberpunk("shopping")
    game.me.sponsor(backer("Your Friendly Local Gang"))
    hire(game.me, runner("Punk"), vehicle("Car"))
    punknaught(game.me.locations, game.me.locations(location("Yard")))
    game.me.hand(TRASHIN)
    assert goals(game.me) == [("A runner carrying a Punknaught", False, None, None)]

    game.me.choose("Trashin' the Corp Zone")

    assert game.result is None


@pytest.mark.parametrize(("before", "options"), [(49, {}), (43, {"arrest_points": "cost"})])
def test_c7_the_ncpd_wins_at_its_fiftieth_arrest_point_also_by_the_house_rule_arrest_points(before, options):
    game = cyberpunk("action", **options)
    game.foe.sponsor(backer("N.C.P.D."))
    game.foe.set(arrests=before)
    hire(game.foe, runner("Cop", roles="cop", power=3))
    hire(game.me, runner("Thug", cost=7))

    attack(game, "raid", "Thug", defenders=["Cop"])
    game.foe.choose("Thug")

    assert game.foe.arrests == 50 and outcome(game) == ((1,), "C7")


@pytest.mark.parametrize(
    "victory",
    [
        "at the end of your turn: if there are 2 or more friendly rockers and your style total is 30 or more"
        " and you have a bar, a net hub, win the game",
        "自分のターンの終了時：自分のロッカーが2枚以上、かつ自分のスタイルポイントが30以上、"
        "かつ自分の場に酒場、ネット施設が存在するなら、ゲームに勝利する",
    ],
)
def test_c7_an_eighth_sponsor_from_a_sheet_has_a_meter_and_wins(victory):
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor("Pirate TV", victory=victory))
    hire(game.me, runner("Singer", roles="rocker", style=12))
    game.me.locations(location("Club", traits="bar"))
    game.me.hand(runner("Drummer", roles="rocker", style=18), location("Relay", traits="net"))

    [way] = game.foe.view().panels["seats"][0]["victories"]
    assert way["moment"] == "At the end of your turn"
    assert [goal["percent"] for goal in way["goals"]] == [50, 40, 100, 0]
    assert goals(game.me) == [
        ("Your rockers", False, 1, 1),
        ("Your style total", False, 12, 18),
        ("A bar", True, None, None),
        ("A net hub", False, None, None),
    ]
    assert goals(game.me, "ja")[3][0] == "ネット施設"
    game.me.choose("Drummer", "Relay")
    assert all(met for _, met, *_ in goals(game.me))
    end_turn(game)

    assert outcome(game) == ((0,), "C7")


def test_a_meter_shows_only_the_conditions_of_the_win():
    game = cyberpunk("shopping")
    victory = (
        "while there is no enemy cop, at the start of your turn:"
        " if you have a bar, draw 1; if the number of cards in your stash is 3 or more, win the game"
    )
    game.me.sponsor(sponsor("Fence", victory=victory))
    assert goals(game.me) == [
        ("There are no enemy cops", True, None, None),
        ("The number of cards in your stash", False, 0, 3),
    ]


def test_a_victory_that_cannot_win_is_refused_at_its_cell():
    with pytest.raises(Refusal, match=r"Row 2, column victory: .*win the game"):
        RULESET.read_cards([sponsor("Dud", victory="at the end of your turn: draw 1")])


def test_c8_a_sponsor_has_an_ability_and_no_effect_removes_it():
    game = cyberpunk("shopping")
    game.me.sponsor(sponsor(effect="activate (rest this): gain 3 ops points"))
    game.me.hand(event("Purge", "when played: trash all cards; return all cards to hand"))
    game.me.runners(runner("Thug"))

    game.me.choose("Purge", "activate")

    assert game.me.ops == 3 and game.me.sponsor == ["Patron"] and game.me.runs_trash == ["Thug"]
    assert any(line.startswith("C8") for line in game.log)


@pytest.mark.parametrize(("ops", "winner"), [(100, ((0,), "C5")), (0, ((2,), "C7"))])
def test_c8_of_those_who_win_at_once_the_turn_player_comes_first_and_then_turn_order(ops, winner):
    game = cyberpunk("damage_control", players=3)
    game.game.state.order = [0, 2, 1]
    game.me.set(ops=ops)
    for seat in game.seats[1:]:
        seat.sponsor(backer("Arasaka"))
        hire(seat, runner("Wall", defense=120))
    end_turn(game)
    assert outcome(game) == winner
