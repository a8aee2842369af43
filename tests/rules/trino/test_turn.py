"""The set-up and the turn: T1 to T8."""

import pytest

from rules.catalog import find_game
from rules.kernel.errors import Refusal
from rules.testing import bundled_terms, dealt
from tests.rules.trino.cast import attack, cited, trino, unit, won

TRINO = find_game("trino")


def copies(count):
    return TRINO.read_deck(
        f"{count} {next(iter(TRINO.starter_set.faces.values())).name.en}", TRINO.starter_set
    )


def test_t1_a_deck_may_be_sixty_copies_of_one_card():
    assert len(dealt("trino", [copies(60)]).foe.deck) == 60


@pytest.mark.parametrize("size", [59, 61])
def test_t1_a_deck_of_another_size_is_refused(size):
    with pytest.raises(Refusal, match=rf"has {size} cards.*\(T1\)"):
        bundled_terms(TRINO, [copies(size)])


def test_t1_rarity_has_no_part_in_play():
    game = trino("battle")
    game.me.field(unit("Foil", rarity="rare"))
    game.foe.field(unit("Plain", rarity="common"))
    attack(game, "attribute", "Foil")
    game.foe.choose("Plain")
    assert game.me.field == ["Foil"] and game.foe.field == ["Plain"]


def test_house_rule_deck_size():
    assert len(dealt("trino", [copies(20)], options={"deck_size": 20}).me.deck) == 20


def test_t2_players_start_with_ten_counters_and_no_hand_and_either_may_go_first():
    firsts = set()
    for seed in range(8):
        game = dealt("trino", seed=seed)
        first = game.game.state.first_seat
        firsts.add(first)
        assert (game.seats[first].counters, game.seats[1 - first].counters) == (11, 10)
        assert game.me.hand == [] and game.foe.hand == []
    assert firsts == {0, 1}


def test_house_rules_starting_counters_and_opening_hand():
    game = dealt("trino", options={"starting_counters": 3, "opening_hand": 5})
    assert sorted([game.me.counters, game.foe.counters]) == [3, 4]
    assert (len(game.me.hand), len(game.foe.hand), len(game.me.deck)) == (5, 5, 55)


def test_t3_conceding_loses():
    game = trino("battle")
    game.me.concede()
    assert won(game) == ((1,), "T3")


def test_case_3_without_red_text_nothing_ends_the_game():
    game = trino("battle", decks=(0, 0))
    game.me.set(damage=999)
    game.foe.set(damage=999)
    game.pass_until(turn=40)
    assert game.result is None and game.turn == 40
    assert "T3" in cited(game)


def test_t4_the_turn_player_gains_a_counter_and_readies():
    game = trino("start")
    mine, theirs = game.me.field(unit("Mine"), rested=True), game.foe.field(unit("Theirs"), rested=True)
    game.start()
    assert (game.me.counters, game.foe.counters) == (1, 0)
    assert not mine.rested and theirs.rested


def test_t5_any_two_cards_are_searched_for_unseen_and_copies_are_offered_once():
    game = trino("start", decks=(0, 0))
    game.me.deck(unit("Gem"), unit("Key"), *[unit("Rock")] * 20)
    assert sorted(game.me.options) == ["take Gem", "take Key", "take Rock"]
    game.me.choose("Gem", "Key")
    assert game.me.hand == ["Gem", "Key"] and game.phase == "play"
    assert "Gem" not in repr(game.foe.view())


def test_t5_the_deck_is_shuffled_and_hidden_after_a_search():
    game = trino("start", decks=(0, 0))
    game.me.deck(*[unit(f"Card {letter}") for letter in "abcdefghijkl"])
    game.me.choose("Card a", "Card b")
    assert list(game.me.deck) != sorted(game.me.deck)
    assert "Card c" not in repr(game.me.view())


def test_t5_a_short_deck_gives_what_is_left():
    game = trino("start", decks=(1, 0))
    game.me.choose("Extra")
    assert game.me.hand == ["Extra"] and game.phase == "play"


@pytest.mark.parametrize("count", [0, 3])
def test_house_rule_searches_per_turn(count):
    game = trino("start", options={"searches_per_turn": count})
    game.me.choose(*["Extra"] * count)
    assert game.phase != "start" and len(game.me.hand) == count


def test_house_rule_reveal_searches():
    game = trino("start", options={"reveal_searches": True})
    game.me.choose("Extra", "Extra")
    assert "T5 Revealed: Extra ×2." in game.log


def test_t6_the_right_to_play_changes_hands_until_two_passes_in_a_row():
    game = trino("play")
    game.me.hand(unit("A"), unit("B"), unit("C"))
    game.foe.hand(unit("X"), unit("Y"))
    game.me.choose("A")
    game.foe.choose("pass")
    game.me.choose("pass")
    assert game.phase == "discard" and game.me.field == ["A"] and game.me.counters == 0


def test_t6_a_player_who_passed_may_play_after_the_other_has():
    game = trino("play")
    game.me.hand(unit("A"))
    game.foe.hand(unit("X"), unit("Y"))
    game.me.choose("pass")
    game.foe.choose("X")
    game.me.choose("A")
    game.foe.choose("Y")
    assert game.me.field == ["A"] and game.foe.field == ["X", "Y"] and game.phase == "battle"


def test_t6_activating_takes_the_place_of_a_play():
    game = trino("play")
    game.me.field(unit("Well", effect="activate (pay 2 counters): draw 1"))
    game.foe.hand(unit("X"))
    game.me.set(counters=3)
    game.me.choose("activate")
    assert game.me.hand == ["Extra"] and game.me.counters == 1
    game.foe.choose("pass")
    assert game.me.options == ["play Extra", "pass"]


def test_case_1_discarding_3_1_and_4_gives_eight_counters():
    game = trino("discard")
    game.me.hand(unit("Pie", (3, 1, 4)))
    game.me.choose("Pie")
    assert game.me.counters == 8 and game.me.discard == ["Pie"]


def test_t7_only_the_turn_player_discards_and_as_many_as_they_like():
    game = trino("discard")
    game.me.hand(unit("A"), unit("B", (2, 2, 2)), unit("C"))
    game.foe.hand(unit("X"))
    game.me.choose("A", "B", "pass")
    assert game.me.counters == 9 and game.me.hand == ["C"] and game.phase == "battle"


def test_t8_battles_go_on_while_there_are_ready_cards_and_the_end_is_declared():
    game = trino("battle")
    game.me.field(unit("A"), unit("B", (4, 1, 1)))
    attack(game, "attribute", "A")
    attack(game, "number", "B")
    game.me.choose("top_right")
    assert game.foe.damage == 5
    assert game.me.options == ["pass"] and game.match.automatic_answer() is None
    game.me.choose("pass")
    assert game.turn == 4 and game.foe.asked


def test_house_rule_no_attack_on_arrival():
    game = trino("play", options={"attack_on_arrival": False})
    game.me.hand(unit("Mine"))
    game.foe.hand(unit("Theirs"))
    game.me.choose("Mine")
    game.foe.choose("Theirs")
    assert game.me.options == ["pass"]
    assert list(game.me.view().question.barred.values()) == ["T8"]
    game.pass_until("battle", turn=4)
    assert game.foe.can("attack", "Theirs")


def test_t8_a_card_may_attack_on_the_turn_it_arrives():
    game = trino("play")
    game.me.hand(unit("Mine"))
    game.me.choose("Mine")
    assert game.me.can("attack", "Mine")
