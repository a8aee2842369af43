"""Sums, comparisons, and the phrases that single cards out or give them new numbers."""

import pytest

from tests.rules.negica.cast import character, command, negica, project, run_event, use


def cast_of_three():
    game = negica("strategy", deck=30)
    rows = character("Weak", 1, 2, "magic"), character("Tough", 2, 7), character("Rival", 5, 2, "comedy")
    return game, game.foe.staff(*rows)


@pytest.mark.parametrize(
    ("quantity", "value"),
    [
        ("half the HP of all enemy staff", 5),
        ("twice the number of enemy staff", 6),
        ("4 times the number of enemy staff minus 2", 10),
        ("the HP of all enemy staff divided by 4 plus 1", 3),
        ("the number of enemy staff divided by 0", 0),
        ("2 minus the number of enemy staff", 0),
        ("the number of enemy magic staff or comedy staff", 2),
        ("the number of enemy staff other than magic characters", 2),
        ("the number of turns since all enemy staff arrived", 3),
    ],
)
def test_x_is_worked_out(quantity, value):
    game, _ = cast_of_three()
    use(game, f"draw X, where X is {quantity}")
    assert len(game.me.hand) == value


@pytest.mark.parametrize(
    ("condition", "holds"),
    [
        ("more than 3", False),
        ("more than the number of your staff", True),
        ("less than 3", False),
        ("less than 4", True),
        ("exactly 3", True),
        ("exactly 2", False),
        ("at least 3 times the number of your staff", True),
        ("at most twice the number of your staff", False),
        ("odd", True),
        ("even", False),
        ("odd and all enemy staff are not a leader", True),
        ("odd and all enemy staff are not a magic character", False),
    ],
)
def test_a_condition_compares(condition, holds):
    game, _ = cast_of_three()
    use(game, f"draw 1; if the number of enemy staff is {condition}, draw 1")
    assert len(game.me.hand) == 1 + holds


def test_only_the_cards_that_tie_for_lowest_or_highest_are_offered():
    game, _ = cast_of_three()
    use(game, "rest the enemy staff member with the lowest HP; discard the staff member with the highest HP")
    assert game.me.options == ["choose Weak", "choose Rival"]
    game.me.choose("Rival")
    assert game.me.options == ["choose Tough"]


def test_for_each_reads_x_anew_for_every_card():
    game, cards = cast_of_three()
    use(
        game, "for each enemy character, set the HP of that card to X this turn, where X is half the HP of it"
    )
    assert [each.hp for each in cards] == [1, 3, 1]


def test_a_number_is_set_even_from_below_its_floor():
    game, (weak, *_) = cast_of_three()
    use(game, "all enemy staff get -9 sabotage this turn; set the sabotage of all enemy staff to 3 this turn")
    assert weak.sabotage == 3
    game.pass_until(turn=4)
    assert weak.sabotage == 1


def test_numbers_swap_within_a_card_and_between_two():
    game, (weak, tough, rival) = cast_of_three()
    use(game, "swap the HP and sabotage of a staff member this turn; swap the HP of 2 staff this turn", rival)
    game.me.choose(weak, tough)
    assert (rival.hp, rival.sabotage, weak.hp, tough.hp) == (5, 2, 7, 2)


def test_a_random_card_is_revealed_and_the_rest_of_the_hand_is_not():
    shown = set()
    for seed in range(8):
        game = negica("strategy", seed=seed)
        game.foe.hand(character("Left"), character("Right"))
        use(game, "reveal a random card in your opponent's hand")
        [name] = [name for name in ("Left", "Right") if name in " ".join(game.log)]
        shown.add(name)
    assert shown == {"Left", "Right"}


def test_names_are_compared_and_an_owner_is_found():
    game, (weak, *_) = cast_of_three()
    clone = character("Clone", effect="always: all other cards with the same name as this get +1 HP")
    first, _ = game.foe.staff(clone, clone)
    steps = "rest all enemy staff with a different name from that card; that card's owner draws 1"
    use(game, f"look at an enemy staff member; {steps}", first)
    assert (first.hp, weak.hp, first.rested, weak.rested, len(game.foe.hand)) == (2, 2, False, True, 1)


def test_digging_takes_one_and_buries_the_rest_unseen():
    game = negica("strategy")
    game.me.deck(*map(character, ("Third", "Second", "First")))
    use(game, "take 1 of the top 3 cards of your deck, putting the rest on the bottom", "Second")
    assert game.me.hand == ["Second"] and list(game.me.deck)[:2] == ["Third", "First"]
    assert not any(name in str(game.foe.view()) for name in ("First", "Second", "Third"))


def test_the_top_cards_go_back_in_the_order_chosen():
    game = negica("strategy")
    game.me.deck(*map(character, ("Third", "Second", "First")))
    use(game, "reorder the top 3 cards of your deck", "Second", "Third", "First")
    assert list(game.me.deck)[-3:] == ["First", "Third", "Second"]
    assert "Second" not in str(game.foe.view())


@pytest.mark.parametrize(("answers", "drawn"), [(("pass",), 2), (("yes", "Toll"), 0)])
def test_an_opponent_may_pay_to_stop_what_follows(answers, drawn):
    game = negica("strategy")
    game.foe.hand(character("Toll"))
    use(game, "your opponent may discard 1; otherwise, draw 2")
    game.foe.choose(*answers)
    assert len(game.me.hand) == drawn


def test_declining_a_triggers_may_still_leads_to_its_otherwise():
    game = negica("strategy")
    game.me.hand(
        character("Debtor", effect="when played: may discard 1; otherwise, draw 2"), command("Spare")
    )
    game.me.choose("Debtor", "pass")
    assert len(game.me.hand) == 3


def test_an_event_remembers_the_helpers_that_it_succeeded_with():
    game = negica("report")
    finale = "when this succeeds: draw X, where X is the number of helpers that it succeeded with"
    run_event(game.me, project("Finale", effect=finale), helpers=[character("Aide")] * 2, customers=9)
    assert len(game.start().me.hand) == 2
