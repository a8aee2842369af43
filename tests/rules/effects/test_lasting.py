"""Control, bans, protection, and what else outlasts the effect that began it."""

import pytest

from tests.rules.negica.cast import character, command, negica, project, run_event, use


@pytest.mark.parametrize(
    ("duration", "back_on"), [("this turn", 4), ("until your next turn", 5), ("for good", 9)]
)
def test_a_card_is_controlled_for_as_long_as_is_said(duration, back_on):
    game = negica("strategy")
    spy = game.foe.staff(character("Spy"))
    run_event(game.foe, project("Stall"), helpers=[character("Aide")])
    use(game, f"take control of all enemy characters {duration}")
    assert game.me.staff == ["Payer", "Spy"]
    for turn in (4, 5):
        game.pass_until(turn=turn)
        assert spy.seat == (turn >= back_on)


def test_a_card_borrowed_and_taken_back_stays_with_its_lender():
    game = negica("strategy")
    spy = game.foe.staff(character("Spy"))
    use(
        game,
        "take control of an enemy card this turn; your opponent takes control of it until your next turn",
        spy,
    )
    for turn in (4, 5, 6):
        game.pass_until(turn=turn)
        assert spy.seat == 1


def test_a_character_put_into_play_arrives_rested_and_is_not_played():
    game = negica("strategy")
    patient = game.me.infirmary(character("Patient", effect="when played: draw 1"))
    game.me.infirmary(project("Stall"))
    use(game, "put all cards in your infirmary into play")
    assert (game.me.staff, patient.rested, game.me.hand) == (["Payer", "Patient"], True, [])


def test_a_card_that_loses_its_effects_has_them_back_afterwards():
    game = negica("strategy")
    coach = game.foe.staff(character("Coach", effect="always: this gets +2 HP"))
    use(game, "all enemy staff lose their effects this turn")
    assert coach.hp == 1
    game.pass_until(turn=4)
    assert coach.hp == 3


def test_only_an_enemy_cannot_target_a_shrouded_card():
    game = negica("strategy")
    shrouded = character("Ghost", effect="always: this cannot be targeted by enemy effects")
    mine, theirs = game.me.staff(shrouded), game.foe.staff(shrouded)
    game.me.hand(command("Order", "when played: rest target staff member"))
    game.me.choose("Order")
    assert game.me.can(mine) and not game.me.can(theirs)


def test_a_card_withstands_effects_that_would_destroy_it():
    game = negica("strategy")
    game.foe.staff(character("Rock", effect="always: this cannot be sent to the infirmary by effects"))
    game.foe.staff(character("Reed"))
    use(game, "send all enemy staff to the infirmary")
    assert game.foe.staff == ["Rock"]


def test_a_mark_is_there_for_a_later_line_to_find():
    game = negica("strategy", rules=["at the end of your turn: discard all marked cards"])
    game.foe.staff(character("Doomed"), character("Spared"))
    use(game, "a staff member is marked this turn", "Doomed")
    game.pass_until(turn=4)
    assert game.foe.staff == ["Spared"]


def test_a_card_misses_one_break_and_no_more():
    game = negica("strategy")
    sleeper = game.foe.staff(character("Sleeper"), rested=True)
    use(game, "all enemy staff do not ready in the break through its player's next turn")
    game.pass_until(turn=5)
    assert sleeper.rested
    game.pass_until(turn=7)
    assert not sleeper.rested


def test_once_a_game_does_not_come_round_again():
    game = negica("strategy")
    game.me.staff(character("Sage", effect="once a game, activate: draw 1"))
    game.me.choose("activate")
    game.pass_until("strategy", turn=5)
    assert not game.me.can("activate")


def test_a_ban_keeps_just_those_cards_from_being_played():
    game = negica("strategy", rules=["for all players: cannot play magic characters or commands"])
    game.me.staff(character("Payer"))
    game.me.hand(character("Witch", attribute="magic"), character("Poet"), command("Order"))
    assert [game.me.can(name) for name in ("Witch", "Poet", "Order")] == [False, True, False]


@pytest.mark.parametrize(("floor", "limit"), [(2, 4), (5, 5), (9, 7)])
def test_a_setting_falls_no_lower_than_its_minimum(floor, limit):
    game = negica("strategy", rules=[f"for all players: hand limit -3, to a minimum of {floor}"])
    assert game.game.setting(0, "hand_limit") == limit
