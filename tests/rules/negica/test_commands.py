import pytest

from tests.rules.negica.cast import character, command, negica, project, run_event

NEGATE = "when played: negate the effect that this answers"


def armed(seat, *commands, staff=1):
    seat.staff(*[character("Payer", attribute="magic")] * staff)
    seat.hand(*(commands or [command("Trick", cost="magic")]))


@pytest.mark.parametrize("phase", ["break", "strategy", "sabotage"])
def test_n15_the_turn_player_may_use_a_command_at_any_open_choice(phase):
    game = negica(phase)
    game.me.events(project("Plan"), face_down=True)
    armed(game.me)
    game.me.choose("Trick", "Payer")
    assert (game.me.hand, game.phase, game.me.asked) == (["Extra"], phase, True)


@pytest.mark.parametrize("phase", ["recruit", "report", "break", "strategy", "sabotage", "end"])
def test_n15_the_opponent_may_use_one_before_any_phase_ends(phase):
    game = negica(phase)
    armed(game.foe)
    if game.me.asked:
        game.me.choose("pass")
    assert (game.phase, game.turn, game.foe.options) == (phase, 3, ["command Trick 0", "pass"])


@pytest.mark.parametrize("phase", ["recruit", "report", "end"])
def test_n15_the_turn_player_may_use_one_before_a_phase_with_no_open_choice_ends(phase):
    game = negica(phase)
    armed(game.me)
    assert (game.phase, game.me.options) == (phase, ["command Trick 0", "pass"])


@pytest.mark.parametrize("played", [character("New"), project("New")])
def test_n15_the_opponent_may_use_one_after_a_card_is_played(played):
    game = negica("strategy")
    game.me.hand(played)
    armed(game.foe)
    game.me.choose("New")
    game.foe.choose("Trick", "Payer")
    assert (game.foe.hand, game.phase, game.me.asked) == (["Extra"], "strategy", True)


def test_n15_both_may_use_one_after_an_attack_is_declared_and_after_the_guard_is_settled():
    game = negica("sabotage")
    game.me.staff(character("Boxer"), character("Fencer"))
    run_event(game.foe, project("Stall"))
    armed(game.me)
    armed(game.foe)
    game.me.choose("Boxer", "Fencer", "Stall")
    asked = []
    while (question := game.match.question).rule != "N23":
        asked.append((question.seat, question.rule))
        game.seats[question.seat].choose("pass")
    assert asked == [(1, "N15"), (0, "N15"), (1, "N21"), (1, "N15"), (0, "N15")]


def test_n15_commands_that_answer_each_other_resolve_last_first():
    game = negica("strategy")
    armed(game.me, command("Trick", cost="magic"), command("Overrule", NEGATE, "magic"), staff=2)
    armed(game.foe, command("Object", NEGATE, "magic"))
    game.me.choose("Trick", "Payer")
    game.foe.choose("Object", "Payer")
    assert [link.name for link in game.me.view().chain] == ["Trick", "Object"]
    game.me.choose("Overrule", "Payer")
    assert (game.me.hand, game.me.infirmary, game.foe.infirmary) == (
        ["Extra"],
        ["Trick", "Overrule"],
        ["Object"],
    )


def test_n15_a_command_may_say_when_it_can_be_used():
    game = negica("strategy")
    armed(game.foe, command("Trick", "on your turn, when played: draw 1", "magic"))
    game.me.choose("pass", "pass")
    assert (game.turn, game.foe.can("Trick")) == (4, True)


@pytest.mark.parametrize("effect", ["when played: rest target enemy helper", NEGATE])
def test_n15_ruling_a_command_that_could_do_nothing_cannot_be_used(effect):
    game = negica("strategy")
    armed(game.me, command("Trick", effect, "magic"))
    assert (game.me.options, list(game.me.view().question.barred.values()).count("N15")) == (["pass"], 1)


def test_n15_the_chance_is_offered_whether_or_not_the_hand_holds_a_command():
    def steps(held):
        game = negica("strategy")
        armed(game.foe, held)
        game.pass_until("strategy", turn=4)
        return game.match.step

    assert steps(command("Trick", cost="magic")) == steps(character("Bluff"))


def test_n16_ready_staff_are_rested_until_every_attribute_is_covered():
    game = negica("strategy")
    witch, painter, sculptor = game.me.staff(
        character("Witch", attribute="social", attribute2="magic"),
        character("Painter"),
        character("Sculptor"),
    )
    game.me.hand(command("Trick", cost="magic art"))
    game.me.choose("Trick", "Painter")
    assert game.me.options == ["pay Witch"]
    game.me.choose("Witch")
    assert (witch.rested, painter.rested, sculptor.rested) == (True, True, False)
    assert (game.me.hand, game.me.infirmary) == (["Extra"], ["Trick"])


def test_n16_a_first_payer_with_two_attributes_covers_whichever_the_second_cannot():
    game = negica("strategy")
    game.me.staff(
        character("Both", attribute="magic", attribute2="art"), character("Witch", attribute="magic")
    )
    game.me.hand(command("Trick", cost="magic art"))
    game.me.choose("Trick", "Both", "Witch")
    assert game.me.hand == ["Extra"]


def test_n16_leaders_helpers_and_rested_staff_cannot_pay():
    game = negica("sabotage")
    run_event(game.me, project("Stall"), helpers=[character("Aide")])
    game.me.staff(character("Tired"), rested=True)
    game.me.hand(command("Trick"))
    assert game.me.options == ["pass"]
    assert "N16" in game.me.view().question.barred.values()


@pytest.mark.parametrize("one_pays_two", [False, True])
def test_n16_ruling_one_staff_member_covers_one_requirement_but_for_the_house_rule_one_pays_two(one_pays_two):
    game = negica("strategy", options={"one_pays_two": one_pays_two})
    game.me.staff(character("Both", attribute="magic", attribute2="art"))
    game.me.hand(command("Trick", cost="magic art"), command("Double", cost="art art"))
    assert (game.me.can("command", "Trick"), game.me.can("command", "Double")) == (one_pays_two, False)


def test_house_rule_one_pays_two_rests_a_single_payer():
    game = negica("strategy", options={"one_pays_two": True})
    game.me.staff(character("Both", attribute="magic", attribute2="art"), character("Painter"))
    game.me.hand(command("Trick", cost="magic art"))
    game.me.choose("Trick", "Both")
    assert game.me.hand == ["Extra"]


def test_n16_ruling_a_tag_and_a_guard_cannot_pay_during_their_attack():
    game = negica("sabotage")
    game.me.staff(character("Boxer"), character("Fencer"))
    game.me.hand(command("Cheer"))
    run_event(game.foe, project("Stall"))
    game.foe.staff(character("Prefect", sabotage=0, hp=9))
    game.foe.hand(command("Trick"))
    game.me.choose("Boxer", "Fencer", "Stall")
    game.foe.choose("pass", "Prefect")
    assert game.log[-1] == "N22 The guard stops the attack."
    game.me.choose("pass")
    assert game.foe.can("command", "Trick")


def test_n17_a_command_that_cannot_be_paid_is_wasted_and_marked_so():
    game = negica("strategy")
    painter = game.me.staff(character("Painter"))
    game.me.hand(command("Trick", cost="art magic"))
    assert game.me.view().question.options[0].label == "Waste Trick: its cost cannot be paid"
    game.me.choose("Trick")
    assert (game.me.infirmary, game.me.hand, painter.rested) == (["Trick"], [], False)


@pytest.mark.parametrize("phase", ["break", "sabotage"])
def test_n17_ruling_it_is_offered_only_in_ones_own_strategy_phase(phase):
    game = negica(phase)
    game.me.events(project("Plan"), face_down=True)
    game.me.hand(command("Trick"))
    assert game.me.asked and not game.me.can("Trick")
