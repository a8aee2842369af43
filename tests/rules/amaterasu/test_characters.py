import pytest

from rules.games.amaterasu.ruleset import RULESET
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup
from tests.rules.amaterasu.cast import six, yokai

CARDS = RULESET.read_cards([*six(), yokai("Gem"), yokai("Pearl"), yokai("Stray")])
FIVE = "One\nTwo\nThree\nFour\nFive\n"
STARTING = FIVE + "Six\n"
FINDER = STARTING + "Found:\nGem\nPearl\n"
BORROWER = STARTING + f"Borrowed:\nGem\nDeck:\n{FIVE}Gem\n"


def terms(*lists, **options):
    lists = (*lists, STARTING) if len(lists) == 1 else lists
    players = tuple(Player(f"Seat {n}", RULESET.read_deck(text, CARDS)) for n, text in enumerate(lists))
    return MatchConfig(RULESET, CARDS, Setup(players, options)).check_decks()


def breaches(*lists, **options):
    with pytest.raises(Refusal) as refusal:
        terms(*lists, **options)
    return [(problem.rule, problem.message.en) for problem in refusal.value.problems]


def view(*lists, seat=0, **options):
    return Match.start(terms(*lists, **options), seed_from(1), strict=True).view(seat)


def numbered(view):
    [hand] = [zone for zone in view.zones if zone.id == "hand" and zone.seat == view.seat]
    return {int(card.badges[0].text): card.name for card in hand.cards}


@pytest.mark.parametrize("text", [FIVE, STARTING + "Gem\n", ""])
def test_a4_a_deck_has_six_cards(text):
    [(rule, message)] = breaches(text)
    assert rule == "A4" and "must have 6" in message


@pytest.mark.parametrize("text", [FIVE + "One\n", "2 One\nTwo\nThree\nFour\nFive\n"])
def test_a4_a_deck_holds_no_name_twice(text):
    assert breaches(text) == [("A4", "The deck has One 2 times, and may have it once.")]


def test_a4_a_second_copy_may_be_owned_but_not_played():
    assert terms(STARTING + "Found:\nOne\n")
    assert [rule for rule, _ in breaches(STARTING + f"Found:\nOne\nDeck:\n{FIVE}One\n")] == ["A4"]


def test_a4_cards_take_the_faces_of_the_die_in_the_order_of_the_list():
    seen = numbered(view("Six\nFive\nFour\nOne\nTwo\nThree\n"))
    assert seen == {1: "Six", 2: "Five", 3: "Four", 4: "One", 5: "Two", 6: "Three"}


def test_a5_a_found_card_can_be_swapped_in():
    seen = numbered(view(FINDER + f"Deck:\nGem\n{FIVE}"))
    assert seen == {1: "Gem", 2: "One", 3: "Two", 4: "Three", 5: "Four", 6: "Five"}


def test_a5_found_cards_stay_home_unless_swapped_in():
    assert sorted(numbered(view(FINDER)).values()) == sorted(STARTING.split())


def test_a5_a_card_that_is_not_owned_is_refused():
    assert breaches(FINDER + f"Deck:\n{FIVE}Stray\n") == [
        ("A5", "The character neither owns nor has borrowed Stray.")
    ]


def test_a5_the_starting_deck_must_be_whole_even_after_a_swap():
    assert [rule for rule, _ in breaches(FIVE + f"Found:\nGem\nDeck:\n{FIVE}Gem\n")] == ["A5"]


def test_a5_technique_is_2_unless_the_list_says_otherwise():
    seats = view(STARTING, "技術：5\n" + STARTING).seats
    assert [seat.counters["technique"] for seat in seats] == [2, 5]


@pytest.mark.parametrize("technique", [0, 7])
def test_a5_technique_is_from_1_to_6(technique):
    assert [rule for rule, _ in breaches(f"Technique: {technique}\n{STARTING}")] == ["A5"]


def test_house_rule_technique_is_the_same_for_everyone():
    seen = view(STARTING, "Technique: 5\n" + STARTING, technique=4)
    assert [seat.counters["technique"] for seat in seen.seats] == [4, 4]
    assert len(seen.panels["dice"]) == 4


def test_a6_a_found_card_can_be_lent():
    seen = view(FINDER + "Lent:\nGem\n", BORROWER, seat=1)
    assert numbered(seen)[6] == "Gem"
    assert [line.text for line in seen.log if line.rule == "A6"] == ["Seat 1 has borrowed 1 card."]


def test_a6_a_starting_card_cannot_be_lent():
    assert breaches(FINDER + "Lent:\nOne\n", STARTING + "Borrowed:\nOne\n") == [
        ("A6", "One is a starting card, and cannot be lent.")
    ]


def test_a6_a_found_copy_of_a_starting_card_can_be_lent():
    assert terms(STARTING + "Found:\nOne\nLent:\nOne\n", STARTING + "Borrowed:\nOne\n")


def test_a6_a_card_that_was_never_found_cannot_be_lent():
    assert breaches(STARTING + "Lent:\nGem\n", BORROWER) == [
        ("A6", "The character lends more copies of Gem than it has found.")
    ]


def test_a6_one_card_cannot_be_lent_twice():
    found = breaches(FINDER + "Lent:\nGem\nGem\n", BORROWER, BORROWER, teams="2v1")
    assert found == [("A6", "The character lends more copies of Gem than it has found.")]


def test_a6_one_loan_does_not_serve_two_borrowers():
    found = breaches(FINDER + "Lent:\nGem\n", BORROWER, BORROWER, teams="2v1")
    assert found == [("A6", "Gem is borrowed, but no other seat lends it.")]


def test_a6_the_lender_cannot_play_the_card():
    assert breaches(FINDER + f"Lent:\nGem\nDeck:\n{FIVE}Gem\n", BORROWER) == [
        ("A6", "Gem is lent out, so its owner cannot play it.")
    ]


@pytest.mark.parametrize("borrower", [BORROWER, BORROWER + "Found:\nGem\nLent:\nGem\n"])
def test_a6_a_borrowed_card_needs_another_seat_to_lend_it(borrower):
    assert breaches(FINDER, borrower) == [("A6", "Gem is borrowed, but no other seat lends it.")]


def test_a6_a_lent_card_needs_a_borrower():
    assert breaches(FINDER + "Lent:\nGem\n") == [("A6", "Gem is lent, but no other seat borrows it.")]


def test_a_character_reads_back_from_its_list_in_both_languages():
    for id in RULESET.deck_ids:
        deck = RULESET.deck(id)
        for language in ("en", "ja"):
            text = RULESET.write_deck(deck, RULESET.starter_set, language)
            assert RULESET.read_deck(text, RULESET.starter_set, deck.name) == deck
