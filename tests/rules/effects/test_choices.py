"""Modes, players as targets, chosen numbers and words, and steps within steps."""

import pytest

from rules.kernel import Refusal
from tests.rules.effects.arena import ARENA, arena, cast, spell, unit


@pytest.fixture
def game():
    return arena()


def test_only_the_chosen_mode_is_aimed_and_carried_out(game):
    game.foe.field(unit("A"), unit("B"))
    cast(
        game, "choose one — • destroy target unit • gain 2 life; draw 1 • deal 3 damage to target player", "1"
    )
    assert (game.me.life, len(game.me.hand), len(game.foe.field), game.foe.life) == (12, 1, 2, 10)


def test_two_modes_run_in_their_order_and_one_with_no_target_is_not_offered(game):
    cast(game, "choose two — • destroy target unit • draw 1 • discard 1 • gain 1 life")
    assert game.me.options == ["mode 1", "mode 2", "mode 3"]
    game.me.choose("2", "1", "Extra")
    assert (game.me.discard, game.me.life) == (["Extra", "Spell"], 10)


def test_one_or_more_modes_may_stop_after_the_first(game):
    cast(game, "choose one or both — • gain 1 life • gain 1 mana", "1", "pass")
    assert (game.me.life, game.me.mana) == (10, 6)


def test_a_target_player_is_one_player_throughout_the_line(game):
    cast(game, "target player draws 2; that player loses 1 life; deal 1 damage to target player", "1")
    assert (len(game.foe.hand), game.foe.life, game.me.life) == (2, 8, 10)
    assert game.log.count("D3 It targets Seat 1.") == 1


def test_a_target_opponent_s_hand_is_seen_by_the_chooser_alone(game):
    game.foe.hand(unit("Secret"), spell("Trick"))
    cast(game, "discard a spell in target opponent's hand", "1", "Trick")
    assert game.foe.hand == ["Secret"] and "Secret" not in " ".join(game.log)


@pytest.mark.parametrize(("answer", "life", "damage"), [("Wall", 10, 2), (("player", "1"), 8, 0)])
def test_any_target_is_a_card_or_a_player(game, answer, life, damage):
    wall = game.foe.field(unit("Wall"), unit("Ghost", "always: this cannot be targeted by enemy effects"))[0]
    cast(game, "deal 2 damage to any target")
    assert game.me.options == ["choose Wall", "player 0", "player 1"]
    game.me.choose(answer)
    assert (game.foe.life, wall.damage) == (life, damage)


def test_an_undefined_x_is_what_the_player_pays(game):
    game.me.field(unit("Gun", "activate (pay X mana): deal X damage to your opponent"))
    game.me.choose("Gun")
    assert game.me.options == [f"number {x}" for x in range(6)]
    game.me.choose("4")
    assert (game.me.mana, game.foe.life) == (1, 6)


def test_a_chosen_number_and_a_chosen_player_serve_the_later_steps(game):
    cast(game, "choose a number from 1 to 3; choose a player; that player draws X; gain X life", "2", "1")
    assert (len(game.foe.hand), game.me.life) == (2, 12)


def test_a_card_in_play_keeps_its_chosen_word(game):
    red, blue = game.me.field(unit("Red", suit="red"), unit("Blue", suit="blue"))
    game.me.hand(
        unit("Banner", "when played: choose a suit\nalways: your units of the chosen suit get +2 power")
    )
    game.me.choose("Banner", "blue")
    assert (red.power, blue.power) == (1, 3)


@pytest.mark.parametrize(("category", "word"), [("card name", "Trick"), ("card type", "spell")])
def test_a_name_or_a_type_can_be_chosen(game, category, word):
    game.foe.hand(unit("Secret"), spell("Trick"))
    cast(
        game, f"choose a {category}; discard all cards of the chosen {category} in your opponent's hand", word
    )
    assert game.foe.hand == ["Secret"]


def test_a_chosen_card_decides_a_step_that_takes_the_place_of_another(game):
    big = game.foe.field(unit("Big", health=9), unit("Small"))[0]
    steps = "deal 1 damage to it; if it is a unit with health 5 or more, deal 4 damage to it instead"
    cast(game, f"choose target unit; {steps}", "Big")
    assert big.damage == 4


@pytest.mark.parametrize(
    ("cards", "answers", "drawn"), [("any number of", "A B pass", 2), ("up to 1", "A", 1)]
)
def test_so_many_cards_as_the_player_likes(game, cards, answers, drawn):
    game.me.field(unit("A"), unit("B"), unit("C"))
    cast(
        game,
        f"destroy {cards} friendly units; draw X, where X is the number of those cards",
        *answers.split(),
    )
    assert (len(game.me.field), len(game.me.hand)) == (3 - drawn, drawn)


def test_any_step_stands_within_another(game):
    game.foe.hand(unit("Held"))
    game.foe.field(unit("A"), unit("B"))
    steps = "either draw 1 or your opponent discards 1; for each enemy unit, may (lose 1 life; draw 1)"
    cast(game, f"{steps}; your opponent either loses 2 life or draws 1", "1")
    game.foe.choose("Held")
    game.me.choose("yes", "pass")
    game.foe.choose("0")
    assert (game.foe.discard, game.me.life, len(game.me.hand), game.foe.life) == (["Held"], 9, 1, 8)


@pytest.mark.parametrize(("answer", "drawn", "mana"), [("yes", 0, 3), ("pass", 2, 5)])
def test_unless_lets_another_player_pay(game, answer, drawn, mana):
    cast(game, "draw 2 unless your opponent pays 2 mana")
    game.foe.choose(answer)
    assert (len(game.me.hand), game.foe.mana) == (drawn, mana)


def test_conditions_may_be_denied_or_joined_by_or(game):
    cast(
        game,
        "unless you have 11 or more life, gain 1 mana; if there is a unit or you have 6 or more mana, draw 1",
    )
    assert (game.me.mana, len(game.me.hand)) == (6, 1)


def test_an_amount_for_each_is_counted_from_the_line_s_own_side(game):
    lord = game.me.field(
        unit("Lord", "always: this gets +2 power for each friendly other unit and is marked"), charge=3
    )
    game.me.field(unit("A"), unit("B"))
    steps = "your opponent loses 1 life for each friendly unit; draw 1 for each charge on all marked units"
    cast(game, f"{steps}; double the power of all marked units this turn")
    assert (game.foe.life, len(game.me.hand), lord.power) == (7, 3, 10)


def test_top_cards_are_sorted_in_secret(game):
    game.me.deck(unit("Third"), spell("Second"), unit("First"))
    look = "look at the top 3 cards of your deck"
    cast(game, f"{look}; put any number of them on the bottom", "First", "pass")
    assert [*game.me.deck][-2:] + [*game.me.deck][:1] == ["Third", "Second", "First"]
    assert not any("First" in each.text for each in game.foe.view().log)
    assert all(not zone.cards for zone in game.me.view().zones if zone.id == "deck")


def test_a_card_of_a_kind_from_among_them_is_shown_and_the_rest_are_not(game):
    game.me.deck(unit("Third"), spell("Second"), unit("First"))
    steps = "put a spell from among them into your hand; put 1 of them on top; discard the rest"
    cast(game, f"look at the top 3 cards of your deck; {steps}", "Second", "Third")
    assert (game.me.hand, [*game.me.deck][-1], game.me.discard) == (["Second"], "Third", ["First", "Spell"])
    assert "D3 Seat 0 reveals Second." in game.log and "Third" not in " ".join(game.log)


def test_shuffling_loses_track_of_the_top_card(game):
    top = game.me.deck(unit("Top"))
    cast(game, "reveal the top 1 card of your deck; shuffle your deck")
    assert top.known == 0


def test_a_player_cannot_be_the_target_of_a_line_that_always_holds():
    with pytest.raises(Refusal, match="only in the steps"):
        ARENA.read_cards([unit("Bad", "for target player: draw 2 instead of 1")])


@pytest.mark.parametrize(
    ("steps", "best"),
    [
        ("deal 3 damage to any target", "choose Theirs"),
        ("deal 10 damage to any target", "player 1"),
        ("target player draws 2", "player 0"),
        ("choose one — • lose 2 life • take an extra turn • draw 1", "mode 1"),
        ('choose one — • create 2 "Mine" tokens • skip your next turn', "mode 0"),
        ("pay X mana; draw X", "number 5"),
        ("choose a unit; destroy that card", "choose Theirs"),
        ("choose a suit; destroy all units of the chosen suit", "word blue"),
        ("set target unit aside", "choose Theirs"),
        ("prevent the next 2 damage to target unit this turn", "choose Mine"),
    ],
)
def test_the_coach_makes_the_plainly_better_choice(game, steps, best):
    game.me.field(unit("Mine", suit="red"))
    game.foe.field(unit("Theirs", suit="blue"))
    cast(game, steps)
    ratings = ARENA.coach.rate(game.game, game.match.question, game.match.options)
    assert [
        option for option, rating in zip(game.me.options, ratings, strict=True) if rating == max(ratings)
    ] == [best]
