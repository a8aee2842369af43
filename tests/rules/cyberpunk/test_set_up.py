"""Decks and set-up: C1 to C4."""

import pytest

from rules.games.cyberpunk.ruleset import RULESET
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MatchConfig, deck_problems
from rules.kernel.table.config import Player, Setup
from rules.testing import dealt
from rules.testing.kit import TestTable
from tests.rules.cyberpunk.cast import (
    barred,
    cyberpunk,
    equipment,
    event,
    hire,
    runner,
    sponsor,
    weapon,
)

CARDS = RULESET.read_cards(
    [
        sponsor("Patron"),
        sponsor("Rival"),
        runner("Thug"),
        runner("Punk"),
        runner("Legend", legendary="yes"),
        equipment("Rags", style=0),
        equipment("Coat", style=1),
        equipment("Furs", style=5),
        event("Rumor"),
    ]
)


def reasons(text, min_deck=4):
    problems = deck_problems(RULESET, CARDS, [RULESET.read_deck(text, CARDS)], {"min_deck": min_deck})
    assert {problem.rule for problem in problems} <= {"C1"}
    return [problem.message.en for problem in problems]


def deal(*gear_decks, seed=0, **options):
    lists = (f"Patron\nRuns:\n4 Thug\nGear:\n{gear}" for gear in gear_decks)
    players = tuple(Player(f"Seat {n}", RULESET.read_deck(text, CARDS)) for n, text in enumerate(lists))
    terms = MatchConfig(RULESET, CARDS, Setup(players, {"players": len(players), **options}))
    return TestTable(terms, bytes([seed] * 16), "", "", 0, strict=True).start()


def order_after_dealing(*gear_decks, seed=0):
    game = deal(*gear_decks, seed=seed)
    for seat in game.seats:
        seat.choose("4")
    return game, game.game.state.order


@pytest.mark.parametrize(
    "text",
    [
        "Sponsor:\nPatron\nRuns deck:\n3 Thug\nLegend\nGear deck:\n4 Coat",
        "スポンサー：\nPatron\n実行デッキ：\n4 Thug\n機械デッキ：\n2 Coat\n2 Rumor",
        "4 Coat\nPatron\n4 Thug",
    ],
)
def test_c1_a_sponsor_and_two_decks_are_legal_with_or_without_headings(text):
    assert reasons(text) == []


def test_c1_a_bad_list_is_refused_with_every_reason_at_once():
    assert reasons("Patron\nRival\nRuns:\n5 Thug\n2 Legend\nCoat\nGear:\n3 Rumor\nPunk") == [
        "Coat is listed under “Runs deck”, and belongs under “Gear deck”.",
        "Punk is listed under “Gear deck”, and belongs under “Runs deck”.",
        "The list may have only one sponsor, and has: Patron, Rival.",
        "The gear deck has 3 cards, and needs 4 or more.",
        "The list has 5 copies of Thug, and may have 4.",
        "The list has 2 copies of Legend, which is legendary, and may have 1.",
    ]


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("Runs:\n4 Thug\nGear:\n4 Coat", "no sponsor"),
        ("2 Patron\nRuns:\n4 Thug\nGear:\n4 Coat", "only one sponsor"),
        ("Runs:\nPatron\n4 Thug\nGear:\n4 Coat", "belongs under “Sponsor”"),
        ("Patron\nRuns:\n3 Thug\nGear:\n4 Coat", "runs deck has 3"),
        ("Patron\nRuns:\n3 Thug\n2 Thug\nGear:\n4 Coat", "5 copies"),
    ],
)
def test_c1_each_fault_is_found_on_its_own(text, reason):
    [found] = reasons(text)
    assert reason in found


def test_house_rule_min_deck():
    with pytest.raises(Refusal, match="has 42 cards, and needs 43"):
        dealt("cyberpunk", options={"min_deck": 43})


@pytest.mark.parametrize("players", [2, 3, 4])
def test_house_rule_players_seats_everyone_as_a_team_of_their_own(players):
    assert dealt("cyberpunk", options={"players": players}).terms.teams == tuple(range(players))


@pytest.mark.parametrize("players", [1, 5])
def test_other_numbers_of_players_are_refused(players):
    with pytest.raises(Refusal, match="players"):
        deal(*["4 Coat"] * players)


def test_c2_the_sponsor_starts_in_play_and_the_hand_is_any_mix():
    game = deal("4 Coat", "4 Furs")
    assert game.me.sponsor == ["Patron"]
    assert game.me.options == ["mix 4", "mix 3", "mix 2", "mix 1", "mix 0"]

    game.me.choose("1")
    game.foe.choose("3")

    assert game.me.hand == ["Thug", "Coat", "Coat", "Coat"]
    assert game.foe.hand == ["Thug", "Thug", "Thug", "Furs"]
    assert (game.turn, game.phase) == (1, "draw")


def test_house_rule_opening_hand():
    game = deal("4 Coat", "4 Coat", opening_hand=6)
    assert game.me.options == ["mix 4", "mix 3", "mix 2"]
    game.me.choose("2")
    assert len(game.me.hand) == 6


def test_c3_turns_go_from_the_highest_style_down_with_an_event_at_half_a_point():
    game, order = order_after_dealing("4 Rags", "4 Coat", "4 Rumor", "4 Furs")
    assert order == [3, 1, 2, 0]
    assert game.seats[3].asked
    assert [len(seat.gear_deck) for seat in game.seats] == [4] * 4
    assert not any(card.known for card in game.game.cards_in("gear_deck"))


def test_c3_only_those_who_tie_reveal_again():
    for seed in range(6):
        game, order = order_after_dealing("3 Coat\nFurs", "4 Coat", "4 Rags", seed=seed)
        assert order == [0, 1, 2]
        assert sum("Seat 2 reveals" in line for line in game.log) == 1


def test_c3_a_tie_that_never_breaks_is_drawn_by_lot():
    assert {order_after_dealing("4 Coat", "4 Coat", seed=seed)[1][0] for seed in range(8)} == {0, 1}


def test_c4_a_legendary_card_waits_while_anyone_has_it_in_play():
    game = cyberpunk("shopping")
    legend = runner("Legend", legendary="yes")
    game.me.hand(legend)
    theirs = game.foe.runners(legend)
    assert not game.me.can("play") and barred(game.me, "Legend") == "C4"

    game.foe.tool("move", theirs, zone="runs_trash")
    game.me.choose("Legend")

    assert game.me.runners == ["Legend"]


def test_c4_nor_does_it_leave_a_stash_where_it_blocks_nobody():
    game = cyberpunk("shopping")
    relic = weapon("Relic", legendary="yes")
    hire(game.me, runner("Thug"))
    stashed = game.me.stash(relic)
    game.me.hand(relic)

    game.me.choose(("play", "Relic"), "Thug", "equip")

    assert game.me.runners == ["Thug", "Relic"] and not game.me.can("move", stashed)
