"""What an option is said to do, and whether it is said to be final, against what then really happens."""

import re
from random import Random

import pytest

from app.bots.players import BOTS
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.flow.waiting import may_hold
from rules.kernel.match.match import Match
from rules.kernel.match.preview import Previews
from rules.testing import bundled_terms

GAMES = ("negica", "trino", "doctor-who", "cyberpunk", "amaterasu")


def pass_what_passes_by_itself(match):
    while match.question and (answer := match.automatic_answer()):
        match.answer(answer, auto=True)


def without_owners(line):
    return re.sub(r"Seat \d's ", "", line)


def questions(game, count, player="quick"):
    """Give a bots' match at each question that waits, with the place of the option about to be taken."""
    seed = seed_from("previews", 1)
    match, bot = Match.start(bundled_terms(find_game(game)), seed, strict=True), BOTS[player](seed)
    for _ in range(count):
        pass_what_passes_by_itself(match)
        if match.result:
            return
        option, step = bot.choose(match), match.step
        yield match, match.options.index(option)
        if match.step == step:
            match.answer(option)


@pytest.mark.parametrize("game", GAMES)
def test_a_move_that_is_not_final_can_be_undone_and_does_what_was_said(game):
    kinds = set()
    for match, place in questions(game, 45):
        seat, step, preview = match.question.seat, match.step, Previews(match, "en").of(place)
        turn = match.game.state.turn
        match.answer(match.options[place])
        pass_what_passes_by_itself(match)
        view = match.view(seat)
        kinds.add(preview.is_final)
        if view.turn == turn and (view.result or view.question.seat == seat):
            assert preview.is_final == (view.undo is None)
        if not (preview.is_final or preview.if_unanswered):
            logged = [line.text for line in view.log if line.step > step][: len(preview.lines)]
            assert [*map(without_owners, preview.lines)] == [*map(without_owners, logged)]
    assert kinds == {True, False}


@pytest.mark.parametrize("game", GAMES)
def test_neither_a_preview_nor_hold_depends_on_hidden_cards(game):
    for match, place in questions(game, 20):
        seat = match.question.seat
        other = match.sample(seat, Random(7))
        assert Previews(other, "en").of(place) == Previews(match, "en").of(place)
        assert may_hold(other.game, 1 - seat) == may_hold(match.game, 1 - seat)


@pytest.mark.parametrize("game", GAMES)
def test_hold_is_offered_wherever_it_would_give_a_choice(game):
    seed = seed_from("hold", 1)
    match, bot = Match.start(bundled_terms(find_game(game)), seed, record=False), BOTS["random"](seed)
    offered = set()
    while not match.result and match.step < 400:
        offered.add(may_hold(match.game, match.question.seat))
        if len(match.options) > 1 and match.automatic_answer() and not match.automatic_answer(holds=True):
            assert may_hold(match.game, match.question.seat)
        match.answer(bot.choose(match))
    assert (True in offered) == (game != "trino")


@pytest.mark.parametrize(
    ("game", "verb", "said"),
    [
        ("amaterasu", "fight", r"(wins|loses|a draw,) \d+ to \d+"),
        ("doctor-who", "name", r"(wins|loses|a draw,) \d+/\d+ to \d+/\d+"),
        ("trino", "block", r"(wins|loses|a draw,) \w+ to \w+"),
        ("cyberpunk", "go", r"\d+ (meets|fails) M-Sec \d+"),
    ],
)
def test_an_option_that_starts_a_fight_says_how_it_would_go(game, verb, said):
    for match, _ in questions(game, 300, "random"):
        options = match.view(match.question.seat).question.options
        if any(each.verb == verb and re.search(f": {said}$", each.label) for each in options):
            return
    raise AssertionError(f"no option to {verb} said how it would go")


def test_a_line_that_only_says_which_option_is_taken_is_marked_as_a_repeat():
    previews = [Previews(match, "en").of(place) for match, place in questions("doctor-who", 12)]
    assert any(each.only_repeats and "chooses the" in each.lines[0] for each in previews)
    assert all(len(each.lines) == 1 for each in previews if each.only_repeats)
