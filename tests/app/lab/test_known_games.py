"""No game is played whose result is known, and the figures are those of playing every game."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from app.lab import experiments
from app.lab.execution import playing
from app.lab.execution.known_games import KnownGames
from app.lab.plans import Arm, Plan
from rules.catalog import find_game, ruled_game_ids
from rules.kernel import Wording
from tests.app.lab.toy import plan, results_of, rows

B = Wording("B", "B")


@pytest.fixture
def games_played(tmp_path, monkeypatch):
    """Plays an experiment with the store, checks its totals against playing every game, and counts games."""
    monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path / "cache"))
    play, calls = playing._play, []
    monkeypatch.setattr(playing, "_play", lambda *given: calls.append(1) or play(*given))

    def count(experiment):
        every = results_of(experiment)
        calls.clear()
        with closing(KnownGames(experiment.plan.game)) as known:
            assert replace(results_of(experiment, known), seconds=0) == replace(every, seconds=0)
        return len(calls)

    return count


def test_an_arm_is_played_once_and_a_deal_only_if_the_change_can_touch_it(games_played):
    before = plan("mixed", "pages", "knights", seating="all")
    cold = games_played(experiments.compare(before, Arm(B, rows(bard=5)), 90, 1))
    assert 90 < cold < 115
    assert games_played(experiments.compare(before, Arm(B, rows(bard=5)), 90, 1)) == 0
    next_version = experiments.compare(replace(before, rows=rows(bard=5)), Arm(B, rows(bard=7)), 90, 1)
    assert games_played(next_version) == cold - 90
    assert games_played(experiments.compare(before, Arm(B, options={"bonus": 1}), 90, 1)) == 90
    assert games_played(experiments.matchups(before, 90, 2)) == 90


def test_a_card_that_nobody_sees_still_counts_if_a_rule_reads_it(games_played):
    unseen = plan("mixed", "knights", options={"bottom_card": True})
    seen_only = games_played(experiments.compare(plan("mixed", "knights"), Arm(B, rows(giant=0)), 80, 1))
    assert seen_only < games_played(experiments.compare(unseen, Arm(B, rows(giant=0)), 80, 1)) < 160


def test_a_blank_is_played_only_where_its_card_came_up(games_played):
    assert games_played(experiments.impact(plan("mixed", "knights"), 40, 1)) < 0.7 * 6 * 40


@pytest.mark.parametrize("game", ruled_game_ids())
def test_skipping_changes_no_figure_in_a_bundled_game(game, games_played):
    ruleset = find_game(game)
    decks = tuple(map(ruleset.deck, ruleset.deck_ids[:2]))
    short = Plan(game, tuple(ruleset.starter_set.rows), decks, max_decisions=40)
    some = list(dict.fromkeys(ruleset.played_keys(decks[0])))[-6:]
    experiment = experiments.impact(short, 2, 1, some)
    assert 2 <= games_played(experiment) <= experiment.size


def test_a_store_that_is_damaged_or_cannot_be_written_is_done_without(games_played, tmp_path, monkeypatch):
    experiment = experiments.matchups(plan("mixed"), 5, 1)
    assert [games_played(experiment), games_played(experiment)] == [5, 0]
    [file] = (tmp_path / "cache").glob("*.sqlite3")
    file.write_bytes(b"not a database" * 100)
    assert games_played(experiment) == 5
    monkeypatch.setenv("TEFUDA_CACHE", str(file))
    assert games_played(experiment) == 5
