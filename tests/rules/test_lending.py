"""Any game can let its players swap and lend cards, under section names of its own."""

from dataclasses import replace

from rules.catalog import find_game
from rules.kernel import Deck, Entry, Lending, Wording

LENDING = Lending(usual="main", spare="side", chosen="tonight", lent="out", borrowed="in")
DECK = Deck(Wording("List", "List"), (Entry("a", 1, "main"), Entry("b", 1, "main"), Entry("c", 1, "side")))


def test_a_list_plays_its_usual_cards_until_others_are_chosen():
    assert (LENDING.played(DECK), LENDING.lendable(DECK)) == (["a", "b"], ["c"])

    deck = LENDING.arranged(DECK, chosen=["x", "a"], lent=["c"], borrowed=["x"])

    assert LENDING.played(deck) == ["x", "a"]
    assert LENDING.choices(deck) == {"main": ["a", "b"], "side": ["c"], "in": ["x"]}
    assert Entry("c", 1, "out") in deck.entries


def test_a_usual_card_replaces_one_that_is_given_back_unless_a_copy_is_left():
    assert LENDING.replacement(LENDING.arranged(DECK, ["x", "a"], [], []), "x") == "b"
    assert LENDING.replacement(LENDING.arranged(DECK, ["c", "a"], [], []), "c") == "c"


def test_lending_may_be_a_switch():
    game = find_game("amaterasu")
    deck = game.deck("miko-travelled")

    assert replace(game, lending=True).lending_rules == game.lending_rules
    assert len(game.played_keys(deck)) == 6 < len(replace(game, lending=False).played_keys(deck))
