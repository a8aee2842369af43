"""The work of one move is bounded, so that no card can hold up the server."""

import pytest

from rules.kernel import RuleError
from rules.kernel.match.match import Match
from rules.kernel.table import table
from tests.rules.kernel.looks import as_bytes
from tests.rules.negica.cast import character, negica

LOOP = "for each character, all characters get +1 HP for good"
COUNTED = "always: all characters get +X {}, where X is the total {} of all characters"


def crowd(effect, size=20, strict=False):
    game = negica("strategy", strict=strict)
    game.me.staff(*[character("Clerk")] * size)
    game.me.hand(character("Heavy", effect=effect), character("Light"))
    return game


def when_played(*steps):
    return "when played: " + "; ".join(steps)


def hit_points(game):
    return {game.game.value(card, "hp") for card in game.game.cards("staff", 0)}


def resumes_alike(game):
    return as_bytes(Match.resume(game.terms, game.match.steps).view(0)) == as_bytes(game.match.view(0))


def test_one_loop_over_a_crowded_table_is_within_the_limit():
    game = crowd(when_played(LOOP), 24)
    game.me.choose("Heavy")
    assert hit_points(game) == {26}


@pytest.mark.parametrize(
    "effect",
    [
        when_played(*[LOOP] * 8),
        "\n".join([when_played(LOOP)] * 60),
        when_played(*["for each character, reveal all cards in your deck"] * 8)
        + "\n"
        + when_played(*["for each character, reveal all characters"] * 8),
        when_played(
            *["for each character, all characters get +X HP this turn"] * 2
        ) + ", where X is the number of characters with HP 9999 or more",
    ],
    ids=["loops", "lines", "log", "counting"],
)  # fmt: skip
def test_an_effect_that_does_too_much_is_taken_back_and_play_goes_on(effect):
    game = crowd(effect, 40)
    game.me.choose("Heavy")
    assert (game.me.hand, hit_points(game)) == (["Heavy", "Light"], {1})
    assert "did too much at once" in game.log[-1]
    assert game.me.can("skip_effect") and resumes_alike(game)
    game.me.choose("Light")
    assert game.me.hand == ["Heavy"]


def test_too_much_work_is_an_error_when_strict():
    with pytest.raises(RuleError, match="units of work"):
        crowd(when_played(*[LOOP] * 8), strict=True).me.choose("Heavy")


def test_a_table_whose_values_take_too_long_to_work_out_is_refused():
    game = crowd("\n".join([COUNTED.format("HP", "sabotage"), COUNTED.format("sabotage", "HP")]), 40)
    game.me.choose("Heavy")
    assert game.me.hand == ["Heavy", "Light"] and "taken back" in game.log[-1]
    game.me.choose("skip_effect", "Heavy")
    assert game.me.hand == ["Light"]


def test_copies_of_a_heavy_continuous_card_are_named_and_skipped_together_and_turns_go_on():
    def move():
        options = game.match.options
        plays = (each for each in options if each.verb == "character" and each.cards[0].face.key == "Sumo")
        game.match.answer(next(plays, options[-1]))

    game, skips = negica("strategy", deck=30, strict=False), []
    line = "always: all characters get +X HP, where X is the number of characters"
    sumo = character("Sumo", effect="\n".join([line] * 8))
    game.me.staff(character("Coach", effect="always: all characters get +1 sabotage"), *[sumo] * 7)
    game.me.hand(*[sumo] * 6)
    for _ in range(100):
        move()
        if skip := next((each for each in game.match.options if each.verb == "skip_effect"), None):
            assert "The effect of Sumo failed" in game.log[-1]
            game.match.answer(skip)
            skips.append(game.game.state.turn)
            move()
            assert not any(each.verb == "skip_effect" for each in game.match.options)
            assert hit_points(game) == {1} and resumes_alike(game)
            assert {game.game.value(card, "sabotage") for card in game.game.cards("staff", 0)} == {2}
        if len(skips) == 3:
            break
    assert len(set(skips)) == 3 and len(game.game.cards("staff", 0)) == 14
    assert not any("A rule failed" in line for line in game.log)


def test_an_effect_that_fails_after_its_question_can_be_skipped():
    game = crowd(when_played("rest a character", *[LOOP] * 8))
    game.me.choose("Heavy")
    game.match.answer(game.match.options[0])
    game.me.choose("skip_effect")
    game.match.answer(game.match.options[0])
    assert hit_points(game) == {1} and game.me.can("Light")


def test_questions_with_one_answer_do_not_renew_the_limit():
    game = crowd(when_played(*['for each character, a character named "Heavy" gets +1 HP for good'] * 6))
    game.match.answer(next(each for each in game.match.options if each.cards[0].face.key == "Heavy"))
    for _ in range(200):
        if len(game.match.options) == 1:
            game.match.answer(game.match.options[0], auto=True)
    assert game.me.can("skip_effect") and max(hit_points(game)) < 100


def test_boosts_over_many_moves_add_up_without_piling_up():
    game = crowd("activate: all characters get +1 HP for good")
    game.me.choose("Heavy")
    for _ in range(120):
        game.me.choose("activate")
    assert hit_points(game) == {121} and resumes_alike(game)
    assert len(as_bytes(game.match.view(0).zones)) < 50_000


def test_a_table_holds_only_so_many_unlike_changes(monkeypatch):
    monkeypatch.setattr(table, "MAX_MODIFIERS", 120)
    game = crowd(when_played("all characters get +1 HP and +1 sabotage for good"), 70)
    game.me.choose("Heavy")
    assert hit_points(game) == {1} and game.me.can("skip_effect")
