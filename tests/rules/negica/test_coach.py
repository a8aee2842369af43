"""How bots play."""

from tests.rules.advice import advised, follow_advice, lead
from tests.rules.negica.cast import character, command, negica, project, run_event


def test_it_attacks_the_event_whose_leader_it_can_fell():
    game = negica("sabotage")
    game.me.staff(character("Boxer", 2, 2), character("Fencer", 2, 2))
    run_event(game.foe, project("Fort", level=3), character("Wall", hp=9))
    run_event(game.foe, project("Stall", level=2), character("Cook", hp=3))

    follow_advice(game)

    assert sorted(game.foe.infirmary) == ["Cook", "Stall"]


def test_it_does_not_attack_into_a_guard_that_would_fell_the_tag():
    game = negica("sabotage")
    game.me.staff(character("Boxer"), character("Fencer"))
    run_event(game.foe, project("Stall"))
    game.foe.staff(character("Prefect", sabotage=4, hp=5))

    assert advised(game) == ("pass",)


def test_it_gives_up_customers_to_save_a_leader():
    game = negica("sabotage")
    game.me.staff(character("Boxer", 2, 2), character("Fencer", 2, 2))
    stall = run_event(game.foe, project("Stall", level=2), character("Cook", hp=3), customers=2)
    game.me.choose("Boxer", "Fencer", "Stall")

    follow_advice(game)

    assert (stall.zone, game.foe.infirmary) == ("events", [])


def test_it_keeps_a_project_that_nobody_can_lead_and_a_command_that_would_do_nothing():
    game = negica("break", stage="opening")
    game.me.events(project("Play", attribute="magic"), face_down=True)
    game.me.staff(character("Painter"))
    game.me.hand(command("Cheer", "when played: target friendly character gets +2 sabotage this turn"))

    assert advised(game) == ("pass",)


def test_it_leaves_off_an_ability_that_could_be_used_for_ever():
    game = negica("strategy", deck=30)
    game.me.staff(character("Swot", effect="activate: draw 1\nactivate: this gets +1 sabotage for good"))

    follow_advice(game, limit=400)

    assert len(game.me.deck) > 0


def test_levels_and_staff_make_a_lead():
    game = negica("strategy")
    game.me.cleared(project("Play", level=8))
    game.me.staff(character("Boxer", 3, 3))

    assert lead(game, game.me) == -lead(game, game.foe) > 1
