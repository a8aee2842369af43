"""A duel, a deck-builder and a shared-deck game, each written on the public interface alone."""

from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

from rules.catalog.loading import load_folder
from rules.kernel import Refusal, RuleError
from rules.testing import bundled_terms, card, check_game, dealt, table

GAMES = {each.ruleset.id: each.ruleset for each in load_folder(Path(__file__).parent)}
DUEL, BUILDER, SHEDDING = GAMES["duel"], GAMES["builder"], GAMES["shedding"]


@pytest.mark.parametrize("game", GAMES)
def test_it_conforms(game):
    assert check_game(bundled_terms(GAMES[game]), seed=0).result is not None
    check_game(bundled_terms(GAMES[game]), seed=1, meddle=True, max_steps=60)


def duel(**more):
    game = table(DUEL, phase="main", **more)
    game.me.set(life=8, mana=9)
    game.foe.set(life=8)
    return game


def test_a_token_is_created_and_its_last_effect_names_it_after_it_is_removed():
    game = duel(known=["Wisp"])
    game.me.deck("Guard")
    game.me.hand("Witch", card("spell", "Ritual", cost=0, effect="when played: destroy all friendly cards"))

    game.me.choose("Witch")
    assert game.me.field == ["Witch", "Wisp"] and "D3 Seat 0 gets Wisp in their field." in game.log
    game.me.choose("Ritual")

    assert sorted(game.me.discard) == ["Ritual", "Witch"] and game.me.hand == ["Guard"]
    after = game.log[game.log.index("D5 Wisp is removed from the game.") + 1 :]
    assert any("Wisp" in line for line in after)


def test_nothing_brings_a_removed_card_back():
    game = duel()
    wisp = game.me.discard("Wisp")
    game.start().game.move(wisp.card, "hand", "D3")
    assert game.me.hand == [] and game.me.discard == []


def test_creating_a_card_that_the_set_lacks_names_it():
    game = duel()
    game.me.hand("Witch")
    with pytest.raises(RuleError, match="no card named 'Wisp'"):
        game.me.choose("Witch")


def test_a_card_that_changes_owner_goes_to_its_new_owners_discard_pile():
    game = duel()
    game.foe.field("Giant")
    game.me.hand("Bribe", card("spell", "Ritual", cost=0, effect="when played: destroy all friendly cards"))

    game.me.choose("Bribe", "Giant")
    game.me.choose("Ritual")

    assert "Giant" in game.me.discard and game.foe.discard == []


def test_a_card_that_changes_owner_unseen_stays_a_secret_in_samples():
    game = duel()
    stolen = game.foe.deck("Guard", "Giant", "Witch")[-1]
    game.game.change_owner(stolen.card, 0, "D3")
    game.game.move(stolen.card, "deck", "D3")
    samples = (game.match.sample(0, Random(seed)).game for seed in range(20))
    assert len({sample.cards("deck", 0)[0].face.key for sample in samples}) == 3


def test_put_into_play_needs_no_subclass():
    game = duel()
    game.me.hand("Gate", "Witch")

    game.me.choose("Gate")
    game.me.choose("Witch")

    assert game.me.field == ["Witch"] and game.me.mana == 7


def test_a_game_with_no_deck_lists_deals_the_set_by_its_counts():
    game = dealt(BUILDER).game
    supply = sorted(each.face.key for each in game.cards_in("stock", "market"))
    assert supply == ["Crown"] * 4 + ["Forge"] * 3 + ["Library"] + ["Statue"] * 5
    assert [len(game.cards("hand", seat)) for seat in game.seats] == [3, 3]


def test_a_bought_card_joins_its_buyers_deck_in_samples_too():
    game = table(BUILDER, phase="main")
    game.foe.market("Statue", home="stock")
    game.foe.stock("Crown", "Crown", "Crown", home="stock")
    game.me.deck("Penny")
    game.me.set(coins=2)

    game.me.choose("Statue")
    game.me.choose("pass")

    for seed in range(8):
        sample = game.match.sample(1, Random(seed)).game
        assert sorted(each.face.key for each in sample.cards("hand", 0)) == ["Penny", "Statue"]


def test_a_card_drawn_from_a_shared_deck_is_played_by_and_discarded_to_whoever_drew_it():
    game = next(each for seed in range(9) if (each := dealt(SHEDDING, seed=seed)).game.state.turn_seat == 2)
    assert len(game.game.by_id) == 20
    name = next(iter(game.foe.hand))

    game.match.answer(game.match.options[0])

    assert game.foe.discard == [name] and any(line.startswith(f"S2 Seat 2 plays {name}") for line in game.log)
    assert game.game.seat_plays == {(2, name): 1}
    assert sum(count for (seat, _), count in game.game.draw_counts.items() if seat == 2) == 3


def test_a_sample_deals_other_hands_again_from_the_whole_shared_deck():
    match = dealt(SHEDDING).match
    samples = (match.sample(0, Random(seed)).game for seed in range(20))
    assert len({each.face.key for sample in samples for each in sample.cards("hand", 1)}) == 5


def test_seats_that_share_a_deck_cannot_bring_different_ones():
    with pytest.raises(Refusal, match="share one deck"):
        bundled_terms(SHEDDING, ["full", "gentle"])
    assert bundled_terms(replace(SHEDDING, deck_lists="each_seat"), ["full", "gentle"])
