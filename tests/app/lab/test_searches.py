"""`advise` and `best-deck` find what was planted in a game whose odds are known, and nothing else."""

import dataclasses

import msgspec
import pytest
from msgspec.structs import replace

from app.lab import arms, stages
from app.lab.execution.workers import Workers
from app.lab.plans import Plan
from app.lab.results import Results
from app.lab.searches.advice import advise
from app.lab.searches.best_deck import best_deck
from rules.catalog import find_game, ruled_game_ids
from rules.kernel.cards.decks import Deck, Entry
from rules.kernel.cards.house_rules import read_options
from rules.kernel.errors import Refusal
from rules.kernel.match.config import deck_problems
from rules.kernel.words import Wording
from tests.app.lab.toy import plan, played, results_of, said


def army(**planted):
    """Twenty heroes of power 2, of whom twelve are in three decks, and some with other cells."""
    rows = tuple(
        {"id": f"h{at}", "name": f"Hero {at}", "type": "hero", "power": "2", **planted.get(f"h{at}", {})}
        for at in range(20)
    )
    decks = tuple(
        Deck(Wording(name, name), tuple(Entry(f"h{4 * at + each}", 3) for each in range(4)))
        for at, name in enumerate(("Red", "Green", "Blue"))
    )
    return Plan("toss", rows, decks, "all", options={"max_copies": 4, "min_deck": 12})


def copies(found):
    return {each.name.en: each.count for each in found.deck}


def test_best_deck_finds_a_card_that_is_in_no_deck():
    found = played(best_deck(army(h17={"power": "9"}), 100, 1))
    assert copies(found)["Hero 17"] == 4 and sum(copies(found).values()) == 12
    assert found.rate.low > 0.7 and [card.name.en for card in found.cards if card.clear] == ["Hero 17"]
    assert "carried by Hero 17" in said(found) and not any(pair.clear for pair in found.pairs)


def test_best_deck_finds_two_cards_that_are_broken_only_together():
    experiment = best_deck(army(h14={"partner": "Hero 18"}), 200, 1)
    results = results_of(experiment)
    found = results.report(experiment)
    [pair] = (each for each in found.pairs if each.clear)
    assert copies(found)["Hero 14"] == copies(found)["Hero 18"] == 4
    assert "Hero 14 and Hero 18 are a combination" in said(found) and found.lead.verdict == "higher"
    assert results.example(0, pair.example) and results.example(0, found.fastest_win.game)


def test_best_deck_finds_nothing_where_all_cards_are_equal():
    found = played(best_deck(army(), 40, 1))
    assert said(found).startswith("No deck was found") and not any(card.clear for card in found.cards)


@pytest.mark.parametrize("game", ruled_game_ids())
def test_the_decks_that_it_tries_are_legal_and_new_in_every_game(game):
    ruleset = find_game(game)
    given = tuple(map(ruleset.deck, ruleset.deck_ids))
    experiment = best_deck(Plan(game, tuple(ruleset.starter_set.rows), given, max_decisions=1), 2, 1)
    results = Results.before(experiment)
    rounds = stages.best_deck.search(experiment)
    tried = [arm.deck for arm in rounds.send(results.before(next(rounds))).arms]
    options = read_options(ruleset.house_rules, {})
    assert all(not deck_problems(ruleset, ruleset.starter_set, [deck, given[0]], options) for deck in tried)
    known = [sorted(deck.printings()) for deck in given]
    assert sum(sorted(deck.printings()) not in known for deck in tried) >= 3


def test_advise_finds_a_planted_wrong_number():
    found = played(advise(army(h5={"power": "9"}), "spread", 300, 1))
    best = found.changes[0]
    assert best.change.en.startswith("Hero 5, power: 9 → ") and int(best.change.en[-1]) <= 4
    assert best.high < 0 and best.enough and "Green wins less" in said(found)


def test_advise_finds_a_house_rule():
    found = played(advise(plan("pages", options={"head_start": 3}), "first_player", 200, 1))
    [fix] = (each for each in found.changes if each.change.en.startswith("Head start"))
    assert fix.change.en == "Head start: 3 → 0" and fix.enough and abs(fix.b - 0.5) < 0.1


@pytest.mark.parametrize("measure", ["deck", "spread", "first_player"])
def test_advise_finds_nothing_in_a_game_that_is_fair_by_symmetry(measure):
    found = played(advise(army(), measure, 300, 1))
    assert (found.changes, found.tried) == ([], 0) and said(found).startswith("There is nothing to fix")
    assert ("the aim is an even match between the decks" in said(found)) == (measure == "spread")


def test_advise_says_so_if_no_change_helps():
    found = played(advise(plan("pages"), "turns", 40, 1))
    assert found.tried and not found.changes and said(found).startswith("No one change was found")


@pytest.mark.parametrize(
    "make", [lambda: advise(army(h5={"power": "9"}), "spread", 40, 1), lambda: best_deck(army(), 8, 1)]
)
def test_a_search_that_is_stored_and_taken_up_again_ends_the_same(make):
    experiment = make()
    results = Results.before(experiment)
    for batches in (5, 25, 10**6):
        for _ in zip(range(batches), stages.play(experiment, results, Workers()), strict=False):
            pass
        results = msgspec.msgpack.decode(msgspec.msgpack.encode(results), type=Results)
    assert replace(results, seconds=0) == replace(results_of(experiment), seconds=0)


def test_a_game_with_nothing_to_vary_is_refused(monkeypatch):
    bare = dataclasses.replace(
        find_game("toss"), house_rules=(), check_deck=lambda *_: (), teams=lambda _: (0, 1)
    )
    monkeypatch.setattr(arms, "find_game", lambda _: bare)
    with pytest.raises(Refusal, match="nothing to vary"):
        advise(plan("12 =Rock()"), "turns", 10, 1)


def test_deck_rules_that_allow_no_other_deck_are_refused():
    only = replace(army(), rows=army().rows[:4], decks=army().decks[:1], options={"max_copies": 3})
    with pytest.raises(Refusal, match="no other deck"):
        best_deck(only, 10, 1)
