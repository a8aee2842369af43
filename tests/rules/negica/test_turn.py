import pytest

from rules.testing import dealt
from tests.rules.negica.cast import character, command, negica, project, run_event, use


def test_n5_recruit_draws_one_card():
    game = negica("recruit").start()
    assert (game.me.hand, len(game.me.deck), game.foe.hand) == (["Extra"], 9, [])


@pytest.mark.parametrize(("options", "hand"), [({}, 8), ({"first_turn_draw": False}, 7)])
def test_n5_the_first_turn_draws_too_unless_the_house_rule_first_turn_draw_is_off(options, hand):
    game = dealt("negica", options=options)
    assert (game.turn, len(game.seats[game.game.state.first_seat].hand)) == (1, hand)


def test_house_rule_first_turn_draw_leaves_the_second_player_their_card():
    game = negica("end", turn=1, options={"first_turn_draw": False}).start()
    assert game.foe.hand == ["Extra"]


@pytest.mark.parametrize(("options", "limit"), [({}, 7), ({"hand_limit": 5}, 5)])
def test_n5_the_player_then_discards_down_to_the_house_rule_hand_limit(options, limit):
    game = negica("recruit", options=options)
    game.me.hand(*[character("Old")] * (limit + 1))
    game.me.choose(("discard", "Old"), ("discard", "Extra"))
    assert (len(game.me.hand), game.me.infirmary, game.phase) == (limit, ["Old", "Extra"], "strategy")


def test_n5_the_limit_binds_only_in_ones_own_recruit_phase():
    game = negica("strategy")
    game.me.hand(*[character("Old")] * 9)
    game.pass_until("strategy", turn=4)
    assert len(game.me.hand) == 9


def test_n6_a_leader_brings_one_customer_even_rested():
    game = negica("report")
    stall = game.me.events(project("Stall"))
    game.me.events(character("Boss"), host=stall, slot="leader", rested=True)
    game.start()
    assert stall.customers == 1


@pytest.mark.parametrize(
    ("columns", "rested", "customers"),
    [
        ({"attribute": "art"}, False, 2),
        ({"attribute": "magic", "attribute2": "art"}, False, 2),
        ({"attribute": "magic"}, False, 1),
        ({"attribute": "art"}, True, 1),
    ],
)
def test_n6_a_helper_brings_one_if_ready_and_of_the_events_attribute(columns, rested, customers):
    game = negica("report")
    stall = run_event(game.me, project("Stall"))
    game.me.events(character("Aide", **columns), host=stall, slot="helper", rested=rested)
    game.start()
    assert stall.customers == customers


def test_n6_face_down_events_and_the_opponents_gain_nothing():
    game = negica("report")
    plan, theirs = game.me.events(project("Plan"), face_down=True), run_event(game.foe, project("Stall"))
    game.start()
    assert (game.phase, plan.customers, theirs.customers) == ("break", 0, 0)


def test_n7_success_clears_the_event_frees_the_leader_and_wears_out_the_helpers():
    game = negica("report")
    run_event(game.me, project("Stall", difficulty=3), helpers=[character("Aide")], customers=2)
    game.start()
    assert (game.me.cleared, game.me.staff, game.me.infirmary) == (["Stall"], ["Leader"], ["Aide"])
    assert game.me.events == []


@pytest.mark.parametrize(("options", "cleared"), [({}, []), ({"success": "at_least"}, ["Stall"])])
def test_n7_exactly_the_difficulty_is_too_few_unless_the_house_rule_success_says_so(options, cleared):
    game = negica("report", options=options)
    run_event(game.me, project("Stall", difficulty=3), customers=2)
    assert game.start().me.cleared == cleared


def test_n7_ruling_customers_from_an_effect_wait_for_the_report():
    game = negica("strategy")
    stall = run_event(game.me, project("Stall", difficulty=1))
    use(game, "put 5 customers on all your events")
    game.pass_until("strategy", turn=4)
    assert (stall.customers, game.me.cleared) == (5, [])
    game.pass_until("strategy", turn=5)
    assert game.me.cleared == ["Stall"]


def test_n8_the_break_readies_ones_own_characters_unasked_and_after_the_report():
    game = negica("report")
    stall = game.me.events(project("Stall"))
    mine = [
        game.me.staff(character("Clerk"), rested=True),
        game.me.events(character("Boss"), host=stall, slot="leader", rested=True),
        game.me.events(character("Aide"), host=stall, slot="helper", rested=True),
    ]
    theirs = game.foe.staff(character("Rival"), rested=True)
    assert game.phase == "strategy"
    assert ([piece.rested for piece in mine], theirs.rested, stall.customers) == ([False] * 3, True, 1)


def test_n9_each_opened_event_takes_a_leader_with_its_attribute():
    game = negica("break")
    game.me.staff(
        character("Painter"),
        character("Witch", attribute="magic"),
        character("Juggler", attribute="comedy", attribute2="art"),
    )
    gallery, seance = game.me.events(project("Gallery"), project("Seance", attribute="magic"), face_down=True)
    game.me.choose("Gallery")
    assert game.me.options == ["lead Painter", "lead Juggler"]
    game.me.choose("Juggler", "Seance", "Witch")
    assert (gallery.face_down, seance.face_down, game.me.staff) == (False, False, ["Painter"])
    assert game.game.leader(gallery.card).face.key == "Juggler"


def test_n9_an_event_may_stay_face_down_and_opens_only_in_the_break():
    game = negica("break")
    game.me.staff(character("Painter"))
    gallery = game.me.events(project("Gallery"), face_down=True)
    game.me.choose("pass")
    assert (game.phase, gallery.face_down, game.me.can("Gallery")) == ("strategy", True, False)


def test_n9_an_event_opened_with_no_staff_to_lead_it_goes_to_the_infirmary():
    game = negica("break")
    game.me.staff(character("Witch", attribute="magic"))
    run_event(game.me, project("Stall"), helpers=[character("Painter")])
    game.me.events(project("Gallery"), face_down=True)
    game.me.choose(("open_in_vain", "Gallery"))
    assert game.me.infirmary == ["Gallery"]


def test_n14_damage_outlasts_its_phase_and_heals_on_both_sides_at_the_end():
    game = negica("strategy")
    hurt = [
        game.me.staff(character("Mine", hp=5), damage=2),
        game.foe.staff(character("Theirs", hp=5), damage=1),
    ]
    hurt.append(
        game.foe.events(
            character("Boss", hp=5), host=game.foe.events(project("Stall")), slot="leader", damage=3
        )
    )
    game.pass_until("sabotage")
    assert [piece.damage for piece in hurt] == [2, 1, 3]
    game.pass_until(turn=4)
    assert [piece.damage for piece in hurt] == [0, 0, 0]


@pytest.mark.parametrize(("damage", "fallen"), [(1, []), (2, ["Rival"])])
def test_n14_ruling_an_effects_damage_fells_when_it_reaches_the_hp_left(damage, fallen):
    game = negica("strategy")
    game.foe.staff(character("Rival", hp=3), damage=1)
    use(game, f"deal {damage} damage to all enemy staff")
    assert game.foe.infirmary == fallen


def test_n14_ruling_losing_hp_fells_nobody():
    game = negica("strategy")
    rival = game.foe.staff(character("Rival", hp=3), damage=1)
    use(game, "all enemy staff get -5 HP this turn")
    assert (rival.hp, rival.zone) == (0, "staff")


def test_the_phases_run_in_order_and_then_the_turn_passes():
    game = negica("recruit")
    game.foe.staff(character("Watcher"))
    game.foe.hand(command("Trick"))
    phases = []
    while game.turn == 3:
        phases.append(game.phase)
        (game.me if game.me.asked else game.foe).choose("pass")
    assert list(dict.fromkeys(phases)) == ["recruit", "report", "break", "strategy", "sabotage", "end"]
    assert game.game.state.turn_seat == 1


def test_case_1_an_events_customers_from_turn_to_turn():
    game = negica("strategy", turn=1)
    stall = game.me.hand(project("Stall", difficulty=3))
    game.me.hand(character("Boss"), character("Aide"))

    def my_turn(number, phase="strategy"):
        game.pass_until(phase, turn=2 * number - 1)

    game.me.choose("Stall", "Boss")
    my_turn(2, "break")
    game.me.choose("Stall", "Boss", "Aide", "Stall")
    assert stall.customers == 0
    my_turn(3)
    assert stall.customers == 1
    my_turn(4)
    assert (stall.customers, game.me.cleared) == (3, [])
    my_turn(5)
    assert game.me.cleared == ["Stall"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_n7_events_succeed_together_whichever_was_laid_first(order):
    game = negica("report")
    game.me.cleared(project("Done", level=3))
    easier = "while your cleared level is 5 or more, always: this gets -3 difficulty"
    events = [(project("Bonfire", 5, 9, effect=easier), 6), (project("Noodles", 2, 2), 2)]
    for at in order:
        run_event(game.me, events[at][0], customers=events[at][1])
    game.pass_until("strategy")
    assert game.me.cleared == ["Done", "Noodles"]


@pytest.mark.parametrize("order", [(0, 1), (1, 0)])
def test_n7_an_event_sees_those_that_succeed_with_it(order):
    game = negica("report")
    events = [project("Radio", 1, 0, effect="when a friendly event succeeds: draw 1"), project("Stall", 1, 0)]
    for at in order:
        run_event(game.me, events[at])
    game.pass_until("strategy")
    assert len(game.me.hand) == 2
