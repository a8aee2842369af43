"""The six phases, and events: C11 to C17."""

import pytest

from tests.rules.cyberpunk.cast import (
    attack,
    barred,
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
    runner,
    vehicle,
    weapon,
)


def test_c11_the_phases_follow_in_order_and_your_cards_become_unused_after_the_draw():
    game = cyberpunk("draw")
    thug = hire(game.me, runner("Thug"), rested=True)
    mine = [thug, game.me.runners(cyber("Arm"), host=thug, rested=True)]
    mine.append(game.me.locations(location("Shop"), rested=True))
    theirs = hire(game.foe, runner("Guard"), rested=True)

    phases = [game.phase]
    assert all(piece.rested for piece in mine)
    game.me.choose(("draw_all", "runs"))
    assert not any(piece.rested for piece in mine) and theirs.rested
    for _ in range(4):
        phases.append(game.phase)
        game.me.choose("pass")

    assert phases == ["draw", "shopping", "legwork", "action", "damage_control"] and game.foe.asked


def test_c11_the_start_of_the_turn_comes_before_the_draw():
    game = cyberpunk("draw")
    game.me.locations(location("Shop", effect="at the start of your turn: gain 1 ops point"))
    assert (game.phase, game.me.ops, game.me.hand) == ("draw", 1, [])


def test_c11_a_new_location_pays_at_once():
    game = cyberpunk("shopping")
    game.me.hand(location("Shop", 3), runner("Thug", cost=3))
    game.me.choose("Shop", "Thug", "pay")
    assert game.me.runners == ["Thug"]


def test_c12_you_draw_three_each_from_the_deck_that_you_pick():
    game = cyberpunk("draw")
    game.me.choose(("draw", "gear"), ("draw", "runs"), ("draw", "gear"))
    assert game.me.hand == ["Spare", "Extra", "Spare"] and game.phase == "shopping"


def test_c12_all_that_are_left_to_draw_can_be_taken_from_one_deck_at_once():
    game = cyberpunk("draw")
    game.me.choose(("draw", "gear"), ("draw_all", "runs"))
    assert game.me.hand == ["Spare", "Extra", "Extra"] and game.phase == "shopping"


def test_house_rule_draws_per_turn():
    game = cyberpunk("draw", draws_per_turn=2)
    game.me.choose(("draw", "gear"), ("draw", "gear"))
    assert len(game.me.hand) == 2 and game.phase == "shopping"


@pytest.mark.parametrize(("options", "penalty"), [({}, 5), ({"empty_deck_penalty": 8}, 8)])
@pytest.mark.parametrize("left", [0, 1])
def test_c12_each_missed_draw_pays_every_opponent_also_by_the_house_rule_empty_deck_penalty(
    options, penalty, left
):
    game = cyberpunk("draw", deck=0, players=3, **options)
    game.me.gear_deck(*[equipment("Last", cost=9)] * left)
    game.pass_until("shopping")
    assert [seat.ops for seat in game.seats] == [0, *[penalty * (3 - left)] * 2] and game.result is None


@pytest.mark.parametrize(("options", "limit"), [({}, 8), ({"hand_limit": 7}, 7)])
def test_c13_you_discard_in_damage_control_before_a_win_also_by_the_house_rule_hand_limit(options, limit):
    game = cyberpunk("draw", draws_per_turn=0, **options)
    game.me.hand(weapon("Gun"), event("Rumor"), *[runner("Thug")] * limit)
    game.me.set(ops=100)
    game.pass_until("damage_control")
    game.me.choose("pass")
    assert len(game.me.hand) == limit + 2 and game.result is None and not game.me.can("event")

    game.me.choose("Gun", "Thug")

    assert (game.me.gear_trash, game.me.runs_trash, outcome(game)) == (["Gun"], ["Thug"], ((0,), "C5"))


def test_c14_cyber_goes_on_a_runner_or_in_the_stash_and_equipment_on_a_location_too():
    game = cyberpunk("shopping")
    hire(game.me, runner("Thug"))
    game.me.locations(location("Shop"))
    game.me.operations(operation("Job"))
    hire(game.foe, runner("Guard"))
    game.me.hand(cyber("Arm"), weapon("Gun"))

    game.me.choose("Arm")
    assert game.me.options == ["give Thug", "stash"]
    game.me.choose("Thug", "Gun")
    assert game.me.options == ["give Thug", "leave Shop", "stash"]
    game.me.choose("Shop")

    assert game.me.runners == ["Thug", "Arm"] and game.me.locations == ["Shop", "Gun"]


def test_c14_a_runner_acts_in_the_turn_that_it_is_played():
    game = cyberpunk("shopping")
    game.me.hand(runner("Thug"), operation("Job", ops=3))
    game.me.choose("Thug", "Job", "pass", "pass", "Job", "Thug", "go")
    assert game.me.ops == 3


def test_c14_equipping_follows_playing_and_moves_each_card_once_a_turn():
    game = cyberpunk("shopping")
    hire(game.me, runner("Thug"), weapon("Gun"))
    punk = hire(game.me, runner("Punk"))
    game.me.locations(equipment("Kit"), host=game.me.locations(location("Shop")))
    game.me.stash(cyber("Arm"))
    game.me.hand(runner("Latecomer"))
    assert not game.me.can("move")

    game.me.choose("equip", "Arm", "Punk", "Gun", "Punk", "Kit", "stash")

    assert [card.face.name.en for card in game.game.attached(punk.card)] == ["Arm", "Gun"]
    assert game.me.stash == ["Kit"] and game.me.options == ["pass"]
    assert barred(game.me, "Gun") == barred(game.me, "Latecomer") == "C14"
    next_turn_of(game, game.me)
    game.me.choose("equip")
    assert game.me.can("move", "Gun")


@pytest.mark.parametrize(("options", "again"), [({}, True), ({"attacks_per_turn": 1}, False)])
def test_c15_every_team_may_attack_unless_the_house_rule_attacks_per_turn_limits_that(options, again):
    game = cyberpunk("action", **options)
    game.me.runners(*(runner(name) for name in "ABCD"))
    game.me.operations(operation("Job", ops=1), operation("Errand", ops=2))
    game.foe.locations(location("Shop", ops=4), location("Bar"))

    game.me.choose("Job", "A", "go")
    attack(game, "Shop", "B")
    game.me.choose("Errand", "C", "go")

    assert game.me.ops == 7
    assert game.me.can("attack") == game.me.can("raid") == again
    assert barred(game.me, "Bar") == (None if again else "C15")


def riders(**options):
    """A and B have raided the last seat's stash and ridden home. C has stayed."""
    game = cyberpunk("action", **options)
    hire(game.me, runner("A"), vehicle("Bus", carry="team"))
    game.me.runners(runner("B"), runner("C"))
    game.me.operations(operation("Job"))
    game.foe.locations(location("Bar"))
    game.me.hand(event("Nap", "when played: rest target friendly runner"))
    attack(game, "raid", "A", "B")
    game.me.choose("pass", "Bus")
    return game


def test_c15_a_team_attacks_each_opponent_once():
    game = riders(players=3)
    game.me.choose("Bar")
    assert game.me.options == ["send C"] and barred(game.me, "A") == "C15"

    game = riders(players=3)
    game.me.choose("Nap", "C")
    assert game.me.options == ["solve Job 0", "raid 1", "pass"] and barred(game.me, "Bar") == "C15"


@pytest.mark.parametrize(("first", "team"), [("B", ["A", "B"]), ("C", ["C"])])
def test_c15_a_team_goes_out_again_whole_and_takes_nobody_new(first, team):
    game = riders()
    game.me.choose("Job", first)
    assert game.me.options == ["go"]
    assert [each["card"]["name"] for each in game.me.view().panels["run"]["sender"]["team"]] == team


def test_c15_a_team_goes_out_again_only_if_all_its_survivors_are_unused():
    game = riders()
    game.me.choose("Nap", "B", "Job")
    assert game.me.options == ["send C"] and barred(game.me, "A") == "C15"


def test_c15_teams_last_for_one_turn():
    game = riders()
    next_turn_of(game, game.me, "action")
    game.me.choose("Bar", "A", "C")
    assert game.me.options == ["send B", "go"]


@pytest.mark.parametrize(("line", "waits"), [("in your shopping", False), ("in your legwork", True)])
def test_c15_legwork_with_no_role_to_use_waits_only_if_the_set_has_events_for_it(line, waits):
    game = cyberpunk("legwork")
    game.me.hand(runner("Thug"))
    game.foe.hand(event("Tip", f"{line}, when played: draw 1"))
    assert (game.match.automatic_answer() is None) == waits


def test_c16_effects_at_the_end_of_the_turn_come_before_the_check_for_a_win():
    game = cyberpunk("damage_control")
    game.me.set(ops=99)
    game.me.locations(location("Shop", effect="at the end of your turn: gain 1 ops point"))
    end_turn(game)
    assert outcome(game) == ((0,), "C5")


def test_c16_no_damage_outlasts_the_turn():
    game = cyberpunk("action")
    hire(game.me, runner("Thug", defense=4))
    game.me.operations(operation("Job", m_sec=9, e_sec=4))
    game.me.choose("Job", "Thug", "go")
    next_turn_of(game, game.me, "action")
    game.me.choose("Job", "Thug", "go")
    assert game.me.runners == ["Thug"]


def test_c17_an_event_is_paid_for_resolved_and_trashed():
    game = cyberpunk("action")
    shop = game.me.locations(location("Shop", 2))
    game.me.hand(event("Rumor", cost=2), event("Dear", cost=3))
    assert barred(game.me, "Dear") == "C9"
    game.me.choose("Rumor", "pay")
    assert (game.me.ops, game.me.gear_trash, shop.rested) == (1, ["Rumor"], True)


def test_c17_others_may_play_one_after_a_card_twice_in_an_attack_and_as_four_phases_end():
    game = cyberpunk("draw")
    game.me.hand(runner("Thug"))
    game.foe.hand(event("Rumor"))
    moves = iter([("draw_all", "runs"), "Thug", "pass", "pass", "raid", "Thug", "go", "pass", "pass"])
    chances = []
    while game.turn == 3:
        if game.me.asked:
            game.me.choose(next(moves))
        else:
            chances += [(game.phase, game.match.question.prompt.key)] * game.foe.can("event")
            game.foe.choose("pass")

    assert chances == [
        ("shopping", "ask.card_played"),
        ("shopping", "ask.phase_ends"),
        ("legwork", "ask.phase_ends"),
        ("action", "ask.team_sent"),
        ("action", "ask.support"),
        ("action", "ask.phase_ends"),
        ("damage_control", "ask.phase_ends"),
    ]
    assert not game.foe.can("event")


def test_c17_an_event_can_be_played_before_defenders_are_named():
    game = cyberpunk("action")
    hire(game.me, runner("Thug"))
    game.foe.runners(runner("Guard"), runner("Porter"))
    game.me.hand(event("Decoy", "when played: rest target enemy runner"))
    game.me.choose("raid", "Thug", "go", "Decoy", "Guard")
    assert game.foe.options == ["defend Porter", "pass"]


def test_c17_the_last_event_played_resolves_first():
    game = cyberpunk("shopping")
    hire(game.foe, runner("Guard", defense=2))
    game.me.hand(event("Shot", "when played: deal 3 damage to target enemy runner"))
    game.foe.hand(event("Duck", "when played: your runners get +1 defense this turn"))

    game.me.choose("Shot", "Guard")
    game.foe.choose("Duck")

    assert game.foe.runners == ["Guard"] and "C28 Guard is dealt 3, and is unhurt." in game.log


def test_c17_an_ability_is_not_answered():
    game = cyberpunk("shopping")
    game.me.locations(location("Shop", effect="activate (rest this): gain 1 ops point"))
    game.foe.hand(event("Rumor"))
    game.me.choose("activate")
    assert game.me.ops == 1


@pytest.mark.parametrize("phase", ["draw", "ready"])
def test_c17_only_an_event_that_says_so_is_played_in_the_draw_or_ready_phase(phase):
    game = cyberpunk("draw")
    game.foe.hand(event("Tap", f"in a {phase} phase, when played: gain 2 ops points"), event("Rumor"))
    game.me.choose(("draw_all", "runs"))
    assert game.phase == phase and game.foe.options == ["event Tap 0", "pass"]
    game.foe.choose("Tap")
    assert game.foe.ops == 2


@pytest.mark.parametrize("phase", ["shopping", "legwork"])
def test_in_your_shopping_and_in_your_legwork_each_mean_their_own_phase(phase):
    game = cyberpunk(phase)
    for each in ("shopping", "legwork"):
        game.me.hand(event(each, f"in your {each}, when played: gain 1 ops point"))
    assert game.me.options == [f"event {phase} 0", "pass"]
