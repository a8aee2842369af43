import pytest

from rules.catalog import find_game
from rules.kernel.errors import Refusal
from rules.testing import bundled_terms, dealt
from tests.rules.negica.cast import character, command, negica, project, run_event

NEGICA = find_game("negica")


def deck(text):
    return NEGICA.read_deck(text, NEGICA.starter_set)


def test_n1_each_player_has_50_cards_and_opens_with_7():
    game = dealt("negica", options={"first_turn_draw": False})
    assert [(len(seat.hand), len(seat.deck)) for seat in game.seats] == [(7, 43), (7, 43)]


@pytest.mark.parametrize("size", [49, 51])
def test_n1_a_deck_of_another_size_is_refused(size):
    with pytest.raises(Refusal, match=rf"has {size} cards, and must have 50\. \(N1\)"):
        bundled_terms(NEGICA, [deck(f"{size} Boxer")])


def test_n1_ruling_copies_have_no_limit():
    assert set(dealt("negica", [deck("50 Boxer")]).me.hand) == {"Boxer"}


def test_n1_ruling_the_first_player_is_drawn_by_lot():
    assert {dealt("negica", seed=seed).game.state.first_seat for seed in range(8)} == {0, 1}


def test_n1_ruling_an_extra_rule_holds_for_both_players_all_match():
    game = negica("end", rules=["for all players: draw 2 instead of 1"])
    game.pass_until("strategy", turn=5)
    assert (len(game.me.hand), len(game.foe.hand)) == (2, 2)


def test_house_rules_deck_size_and_opening_hand():
    options = {"deck_size": 20, "opening_hand": 4, "first_turn_draw": False}
    game = dealt("negica", [deck("20 Boxer")], options=options)
    assert [(len(seat.hand), len(seat.deck)) for seat in game.seats] == [(4, 16), (4, 16)]


def test_house_rule_max_copies_counts_a_card_over_all_its_lines():
    options = {"max_copies": 25}
    assert bundled_terms(NEGICA, [deck("25 Boxer\n25 Fencer")], options).options["max_copies"] == 25
    with pytest.raises(Refusal, match="26 copies of Boxer, and may have 25"):
        bundled_terms(NEGICA, [deck("13 Boxer\n24 Fencer\nボクシング部員×13")], options)


@pytest.mark.parametrize(("own", "wanted"), [("neutral", "magic"), ("magic", "neutral")])
class TestNeutral:
    def test_n2_matches_both_ways_in_leading(self, own, wanted):
        game = negica("break")
        game.me.staff(character("Joker", attribute=own))
        game.me.events(project("Show", attribute=wanted), face_down=True)
        game.me.choose("Show", "Joker")
        assert game.me.events == ["Show", "Joker"]

    def test_n2_matches_both_ways_in_helping(self, own, wanted):
        game = negica("report")
        show = run_event(
            game.me, project("Show", attribute=wanted), helpers=[character("Joker", attribute=own)]
        )
        game.start()
        assert show.customers == 2

    def test_n2_matches_both_ways_in_paying(self, own, wanted):
        game = negica("strategy")
        game.me.staff(character("Joker", attribute=own))
        game.me.hand(command("Trick", cost=wanted))
        assert game.me.can("command", "Trick")

    def test_n2_ruling_matches_both_ways_in_a_tag(self, own, wanted):
        game = negica("sabotage")
        game.me.staff(character("Joker", attribute=own), character("Partner", attribute=wanted))
        run_event(game.foe, project("Stall"))
        game.me.choose("Joker")
        assert game.me.options == ["partner Partner"]


def test_n2_ruling_neutral_answers_to_an_attribute_in_an_effect():
    game = negica("strategy", rules=["always: all magic characters get +1 HP"])
    staff = game.me.staff(*(character(each, attribute=each) for each in ("magic", "neutral", "art")))
    assert [piece.hp for piece in staff] == [2, 2, 1]


def clear_up_to(levels, **options):
    game = negica("report", options=options)
    game.me.cleared(project("Earlier", level=levels - 2))
    run_event(game.me, project("Finale", level=2, difficulty=0))
    return game


@pytest.mark.parametrize("levels", [10, 11])
def test_n3_ten_levels_or_more_win(levels):
    result = clear_up_to(levels).result
    assert (result.winners, result.rule) == ((0,), "N3")


def test_n3_nine_levels_do_not_win():
    assert clear_up_to(9).result is None


def test_house_rule_win_levels():
    assert clear_up_to(10, win_levels=11).result is None
    assert clear_up_to(11, win_levels=11).result.winners == (0,)


def test_n4_a_player_who_cannot_draw_in_their_recruit_phase_loses():
    result = negica("recruit", deck=0).result
    assert (result.winners, result.rule) == ((1,), "N4")


def test_n4_neither_the_last_card_nor_an_effects_failed_draw_loses():
    game = negica("recruit", deck=1)
    game.me.hand(character("Reader", effect="when played: draw 3"))
    game.me.choose("Reader")
    assert (game.result, len(game.me.deck), game.me.hand) == (None, 0, ["Extra"])


def test_n4_a_player_may_concede_while_the_other_is_asked():
    game = negica("strategy")
    game.foe.concede()
    assert (game.result.winners, game.result.rule) == ((0,), "N4")
