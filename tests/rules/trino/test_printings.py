"""T1: one card may be printed with several pictures, each with its own rarity."""

from rules.catalog import find_game
from tests.rules.trino.cast import trino

TRINO = find_game("trino")


def test_t1_a_deck_list_names_each_printing_and_each_is_dealt():
    cards, text = TRINO.starter_set, "58 Courier\n2 Courier #2\n"
    deck = TRINO.read_deck(text, cards)
    assert [face.word("rarity") for face in deck.faces(cards)] == ["common"] * 58 + ["rare"] * 2
    assert TRINO.write_deck(deck, cards, "en") == text
    assert TRINO.read_deck("58 飛脚\n2 飛脚 #2", cards).entries == deck.entries


def test_t1_printings_are_copies_of_one_card():
    game = trino("play")
    first, _ = game.me.hand("Courier", "Courier #2")
    game.me.choose(first, "yes", "Extra", "Extra")
    game.me.choose("Courier")
    assert game.me.field == ["Courier"] and game.me.can("play", "Extra")
