import pytest

from tests.rules.negica.cast import character, command, negica, project, run_event


def raid(guard=None, helpers=(), leader_hp=9, customers=9, **options):
    """The tag of the worked cases, 3/2 and 2/2, and an event for it to attack."""
    game = negica("sabotage", options=options)
    game.tag = game.me.staff(character("Boxer", sabotage=3, hp=2), character("Fencer", sabotage=2, hp=2))
    game.stall = game.foe.events(project("Stall"), customers=customers)
    game.leader = game.foe.events(character("Leader", hp=leader_hp), host=game.stall, slot="leader")
    game.helpers = [game.foe.events(each, host=game.stall, slot="helper") for each in helpers]
    if guard:
        game.guard = game.foe.staff(character("Prefect", *guard))
    return game


def attack(game, *defence):
    game.me.choose("Boxer", "Fencer", "Stall")
    game.foe.choose(*defence)
    return game


def pair(one, other):
    game = negica("sabotage")
    game.me.staff(character("One", **one), character("Other", **other))
    game.stall = run_event(game.foe, project("Stall"), customers=9)
    return game


@pytest.mark.parametrize(
    ("one", "other", "can_tag"),
    [
        ({"attribute": "art"}, {"attribute": "art"}, True),
        ({"attribute": "art", "attribute2": "magic"}, {"attribute": "magic"}, True),
        ({"attribute": "art", "attribute2": "magic"}, {"attribute": "social", "attribute2": "magic"}, True),
        ({"attribute": "art"}, {"attribute": "magic"}, False),
        ({"attribute": "art", "affinity": "Other"}, {"attribute": "magic", "affinity": "One"}, True),
        ({"attribute": "art", "affinity": "Other"}, {"attribute": "magic"}, False),
        ({"attribute": "art", "affinity": "Other"}, {"attribute": "magic", "affinity": "Third"}, False),
    ],
)
def test_n18_a_tag_shares_an_attribute_or_has_mutual_affinity(one, other, can_tag):
    game = pair(one, other)
    assert (game.me.can("attack", "One"), game.me.can("attack", "Other")) == (can_tag, can_tag)


def test_n18_nobody_attacks_alone_or_with_a_leader_a_helper_or_rested_staff():
    game = negica("sabotage")
    game.me.staff(character("Boxer"))
    game.me.staff(character("Tired"), rested=True)
    run_event(game.me, project("Show"), helpers=[character("Aide")])
    run_event(game.foe, project("Stall"))
    assert game.me.options == ["pass"]


def test_n18_tags_attack_one_after_another():
    game = raid()
    game.me.staff(character("Third"), character("Fourth"))
    attack(game, "pass", "Stall")
    game.me.choose("Third", "Fourth", "Stall")
    game.foe.choose("pass", "Stall")
    assert (game.stall.customers, game.me.options) == (2, ["pass"])


@pytest.mark.parametrize(("affinity", "damage"), [("", 5), ("One", 6)])
def test_n19_a_tag_adds_up_its_sabotage_and_affinity_adds_one(affinity, damage):
    game = pair({"sabotage": 3, "affinity": "Other"}, {"sabotage": 2, "affinity": affinity})
    game.me.choose("One", "Other", "Stall")
    game.foe.choose("pass", "Stall")
    assert game.stall.customers == 9 - damage


def test_n19_ruling_a_tags_hp_is_what_is_left_after_damage():
    game = raid(guard=(3, 9))
    game.tag[0].card.counters["damage"] = 1
    assert attack(game, "Prefect").me.infirmary == ["Boxer", "Fencer"]


def test_n20_the_target_is_a_face_up_event_of_the_opponent():
    game = raid()
    run_event(game.me, project("Mine"))
    game.foe.events(project("Plan"), face_down=True)
    game.me.choose("Boxer", "Fencer")
    assert game.me.options == ["sabotage Stall"]


def test_n20_with_no_such_event_there_is_no_attack():
    game = negica("sabotage")
    game.me.staff(character("Boxer"), character("Fencer"))
    game.foe.events(project("Plan"), face_down=True)
    assert (game.me.options, set(game.me.view().question.barred.values())) == (["pass"], {"N20"})


def with_trick(seat, effect):
    seat.staff(character("Payer", attribute="magic"))
    seat.hand(command("Trick", f"during an attack, when played: {effect}", "magic"))


@pytest.mark.parametrize("before", [(), ("pass", "pass")])
def test_n20_ruling_the_attack_ends_if_a_member_leaves_and_the_other_is_rested(before):
    game = raid()
    with_trick(game.foe, "return target enemy staff member to hand")
    attack(game, *before, "Trick", "Boxer", "Payer")
    assert (game.stall.customers, game.me.hand, game.tag[1].rested, game.me.asked) == (
        9,
        ["Boxer"],
        True,
        True,
    )


def test_n20_ruling_the_attack_ends_if_the_event_leaves():
    game = raid()
    with_trick(game.foe, "return the attacked event to hand")
    attack(game, "Trick", "Payer")
    assert ([piece.rested for piece in game.tag], game.leader.damage, game.me.asked) == (
        [True, True],
        0,
        True,
    )


def test_n20_ruling_the_attack_is_unguarded_if_the_guard_leaves():
    game = raid(guard=(9, 9))
    with_trick(game.me, "return the guard to hand")
    attack(game, "Prefect")
    game.me.choose("Trick", "Payer")
    game.foe.choose("Stall")
    assert (game.stall.customers, game.me.infirmary) == (4, ["Trick"])


def test_n21_one_ready_staff_member_may_guard():
    game = raid(guard=(1, 1), helpers=[character("Aide")])
    game.foe.staff(character("Tired"), rested=True)
    assert attack(game).foe.options == ["guard Prefect", "pass"]


def test_n21_ruling_a_guard_stays_ready_and_its_damage_piles_up():
    game = raid(guard=(0, 6))
    game.me.staff(character("Third"), character("Fourth"))
    attack(game, "Prefect")
    assert (game.guard.damage, game.guard.rested) == (5, False)
    game.me.choose("Third", "Fourth", "Stall")
    game.foe.choose("Prefect", "Stall")
    assert (game.foe.infirmary, game.stall.customers) == (["Prefect"], 8)


def test_house_rule_guard_rests():
    assert attack(raid(guard=(0, 6), guard_rests=True), "Prefect").guard.rested


def test_n21_a_guard_that_falls_strikes_at_the_same_time_with_its_bonuses():
    game = raid()
    game.foe.staff(character("Prefect", 1, 1, effect="when this guards: this gets +3 sabotage this turn"))
    assert attack(game, "Prefect").me.infirmary == ["Boxer", "Fencer"]


def test_n22_damage_beyond_the_guard_pierces():
    game = attack(raid(guard=(2, 3), customers=4), "Prefect", "Stall")
    assert (game.stall.customers, game.foe.infirmary) == (2, ["Prefect"])


@pytest.mark.parametrize(
    ("guard", "my_fallen", "their_fallen"),
    [
        ((3, 6), [], []),
        ((4, 6), ["Boxer", "Fencer"], []),
        ((4, 1), ["Boxer", "Fencer"], ["Prefect"]),
        ((3, 5), [], ["Prefect"]),
    ],
)
def test_n22_nothing_pierces_otherwise(guard, my_fallen, their_fallen):
    game = attack(raid(guard), "Prefect")
    assert (game.me.infirmary, game.foe.infirmary) == (my_fallen, their_fallen)
    assert (game.stall.customers, game.me.asked) == (9, True)


def test_n22_ruling_no_damage_fells_nobody():
    game = negica("sabotage")
    game.me.staff(character("Boxer", sabotage=0), character("Fencer", sabotage=0), damage=1)
    run_event(game.foe, project("Stall"))
    game.foe.staff(character("Prefect", sabotage=0), damage=1)
    attack(game, "Prefect")
    assert (game.me.infirmary, game.foe.infirmary) == ([], [])


def test_n23_the_defender_assigns_within_the_attacked_event_again_while_any_is_left():
    game = raid(helpers=[character("Aide")], customers=1)
    run_event(game.foe, project("Show"), character("Host"), [character("Usher")], customers=3)
    assert attack(game, "pass").foe.options == ["absorb Aide", "absorb Stall", "absorb Leader"]
    game.foe.choose("Stall")
    assert game.foe.options == ["absorb Aide", "absorb Leader"]


def test_n24_helpers_fall_one_by_one_and_the_last_keeps_its_damage():
    game = attack(
        raid(helpers=[character("Aide", hp=3), character("Runner", hp=3)]), "pass", "Aide", "Runner"
    )
    assert (game.foe.infirmary, game.helpers[1].damage) == (["Aide"], 2)
    assert (game.stall.customers, game.me.asked) == (9, True)


def test_n24_ruling_exactly_its_hp_fells_a_helper():
    game = attack(raid(helpers=[character("Aide", hp=5)]), "pass", "Aide")
    assert (game.foe.infirmary, game.me.asked) == (["Aide"], True)


def test_n25_the_event_loses_a_customer_a_point_and_the_excess_is_left_over():
    game = attack(raid(customers=2), "pass", "Stall", "Leader")
    assert (game.stall.customers, game.leader.damage) == (0, 3)


def test_n25_ruling_an_event_with_no_customers_is_attacked_but_absorbs_nothing():
    game = attack(raid(customers=0), "pass")
    assert game.foe.options == ["absorb Leader"]
    assert list(game.foe.view().question.barred.values()) == ["N25"]


@pytest.mark.parametrize("hp", [1, 5])
def test_n26_a_leader_falls_at_its_hp_with_its_event_and_the_attack_ends(hp):
    game = attack(raid(leader_hp=hp), "pass", "Leader")
    assert (game.foe.infirmary, game.me.asked) == (["Leader", "Stall"], True)


def test_n26_a_leader_that_stands_keeps_the_damage_and_the_attack_ends():
    game = attack(raid(leader_hp=6), "pass", "Leader")
    assert (game.leader.damage, game.stall.customers, game.me.asked) == (5, 9, True)


def test_n27_a_tag_disbands_rested_and_one_member_bears_all_the_guards_damage():
    game = attack(raid(guard=(3, 9)), "Prefect")
    assert game.me.options == ["absorb Boxer", "absorb Fencer"]
    game.me.choose("Fencer")
    assert (game.me.infirmary, game.tag[0].rested, game.tag[0].damage) == (["Fencer"], True, 0)


def test_house_rule_tag_member_falls():
    game = attack(raid(guard=(2, 9), tag_member_falls="at_least"), "Prefect")
    game.me.choose("Fencer")
    assert game.me.infirmary == ["Fencer"]


@pytest.mark.parametrize("member", [0, 1])
def test_case_2_two_pierces_and_either_member_can_take_the_guards_two(member):
    game = attack(raid(guard=(2, 3)), "Prefect", "Stall")
    game.me.choose(game.tag[member])
    assert (game.foe.infirmary, game.stall.customers) == (["Prefect"], 7)
    assert (game.me.staff, game.tag[member].damage) == (["Boxer", "Fencer"], 2)


def test_case_3_all_three_fall_and_nothing_pierces():
    game = attack(raid(guard=(4, 5)), "Prefect")
    assert (game.me.infirmary, game.foe.infirmary, game.stall.customers) == (
        ["Boxer", "Fencer"],
        ["Prefect"],
        9,
    )


def six_unguarded(*takers):
    game = raid(helpers=[character("Aide", hp=3)], leader_hp=2, customers=2)
    game.me.staff(character("Wrestler", sabotage=3))
    game.me.choose("Boxer", "Wrestler", "Stall")
    game.foe.choose("pass", *takers)
    return game


def test_case_4_helper_then_event_then_leader_leaves_the_leader_standing():
    game = six_unguarded("Aide", "Stall", "Leader")
    assert (game.foe.infirmary, game.stall.customers, game.leader.damage) == (["Aide"], 0, 1)


def test_case_4_leader_first_sends_all_three_to_the_infirmary():
    assert six_unguarded("Leader").foe.infirmary == ["Leader", "Stall", "Aide"]


SAVED = "if this would fall, instead: draw 1"


def test_n20_a_guard_that_changes_sides_leaves_the_attack_unguarded():
    game = raid(guard=(4, 5))
    game.me.staff(
        character("Agent", effect="when an enemy character guards: take control of the guard this turn")
    )
    attack(game, "Prefect", "Stall")
    assert game.stall.customers == 4 and game.me.infirmary == [] and game.foe.infirmary == []


def test_n20_an_attack_ends_when_a_tag_member_changes_sides():
    game = raid()
    steal = "when played: take control of target attacking character this turn"
    game.foe.staff(character("Payer"))
    game.foe.hand(command("Bribe", steal))
    game.me.choose("Boxer", "Fencer", "Stall")
    game.foe.choose("Bribe", "Boxer", ("pay", "Payer"))
    assert game.stall.customers == 9 and game.me.asked and game.game.attack is None
    assert [each.card.rested for each in game.tag] == [False, True]


def test_n22_nothing_pierces_a_guard_that_an_effect_saves():
    game = raid()
    game.foe.staff(character("Prefect", 0, 1, effect=SAVED))
    attack(game, "Prefect")
    assert game.foe.staff == ["Prefect"] and game.stall.customers == 9 and game.game.attack is None


def test_n22_a_tag_that_effects_save_has_not_fallen_and_its_damage_pierces():
    game = raid(guard=(4, 3))
    game.me.staff(character("Nurse", effect="if a friendly character would fall, instead: draw 1"))
    attack(game, "Prefect", "Stall")
    assert game.me.infirmary == [] and game.foe.infirmary == ["Prefect"] and game.stall.customers == 7


def test_n24_the_attack_ends_at_a_helper_that_an_effect_saves():
    game = raid(helpers=[character("Aide", effect=SAVED)])
    attack(game, "pass", "Aide")
    assert game.foe.infirmary == [] and game.stall.customers == 9 and game.game.attack is None
