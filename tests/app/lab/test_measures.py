"""Each measure, what else moved, and what a report says of its rules and its bots."""

from random import Random

import pytest
from msgspec.structs import replace

from app.lab import experiments
from app.lab.plans import Arm, Plan
from app.lab.reporting import intervals, measures
from app.lab.reporting.exports import as_json, sheets_of
from app.lab.sweep_parameters import find_parameter
from app.lab.tally import Pairs
from rules.catalog import find_game
from rules.kernel import Wording
from tests.app.lab.toy import TOSS, odds, plan, played, results_of, rows, said

B = Wording("B", "B")
EVERY_DECK = ("mixed", "pages", "knights")


def first_sentence(report, trust=None):
    return as_json(report, trust)["findings"][0]


def with_cells(key, **cells):
    return tuple(row | cells if row["id"] == key else row for row in rows())


def test_the_first_players_advantage_is_judged_if_asked_and_told_first_if_not():
    before, b = plan("pages", "pages", options={"head_start": 3}), Arm(B, options={"head_start": 1})
    asked = played(experiments.compare(before, b, 300, 1, measure="first_player"))
    true = [odds(lead) / (odds(lead) + odds(-lead)) for lead in (3, 1)]
    assert asked.measure.low < true[1] - true[0] < asked.measure.high < 0
    assert (asked.measure.a, asked.measure.b) == (
        asked.a.first_player.estimate,
        asked.b.first_player.estimate,
    )
    unasked = played(experiments.compare(before, b, 300, 1))
    assert unasked.decks[0].verdict == "unsure"
    assert all(first_sentence(each).startswith("The first player wins less") for each in (asked, unasked))


def test_the_spread_is_the_best_deck_less_the_worst_and_the_decks_that_moved_are_named():
    b = Arm(B, rows(page=3, giant=3))
    found = played(experiments.compare(plan(*EVERY_DECK, seating="all"), b, 450, 1, measure="spread"))
    rates = [[deck.rate.estimate for deck in arm.decks] for arm in (found.a, found.b)]
    assert [found.measure.a, found.measure.b] == [max(each) - min(each) for each in rates]
    assert found.measure.high < 0 and "closer together" in first_sentence(found)
    assert "Pages wins more" in said(found)


@pytest.mark.parametrize(("anytime", "least", "most"), [(False, 0.12, 1), (True, 0, 0.05)])
def test_only_anytime_intervals_can_be_looked_at_again_and_again(anytime, least, most):
    rng, false = Random(1), 0
    for _ in range(150):
        pairs = Pairs()
        for _ in range(20):
            draws = rng.choices((1, -1, 0), (1, 1, 8), k=100)
            pairs = Pairs(pairs.games + 100, 0, pairs.gained + draws.count(1), pairs.lost + draws.count(-1))
            if measures.deck_change(pairs, None, anytime=anytime).moved:
                false += 1
                break
    assert least <= false / 150 <= most


def test_an_anytime_p_value_agrees_with_its_interval():
    for gained in range(20, 50):
        pairs = Pairs(600, 0, gained, 10)
        assert (intervals.anytime_chance(pairs) < 0.05) == (intervals.paired(pairs, anytime=True).low > 0)


@pytest.mark.parametrize("cells", [{"name": "Titan"}, {"name_ja": "タイタン"}, {"text": "Roar."}])
def test_bots_cannot_feel_a_name_or_hand_played_text(cells):
    experiment = experiments.compare(plan("mixed", "knights"), Arm(B, with_cells("giant", **cells)), 5000, 1)
    at_once, found = results_of(replace(experiment, games=0)).report(experiment), played(experiment)
    assert "cannot feel" in first_sentence(at_once) and "cannot feel" in first_sentence(found)
    assert found.b.games == 30 and "more games" not in said(found).lower()


def test_a_new_name_is_felt_if_another_card_asked_for_the_old_one():
    partnered = with_cells("page", partner="Giant")
    renamed = tuple(row | {"name": "Titan"} if row["id"] == "giant" else row for row in partnered)
    before = replace(plan("mixed", "knights"), rows=partnered)
    assert not experiments.compare(before, Arm(B, renamed), 1, 1).unfelt
    both = tuple(row | {"partner": "Titan"} if row["id"] == "page" else row for row in renamed)
    assert experiments.compare(before, Arm(B, both), 1, 1).unfelt


def test_a_changed_card_has_a_game_in_which_it_changed_the_winner():
    experiment = experiments.compare(plan("mixed", "knights"), Arm(B, rows(bard=20)), 60, 1)
    results = results_of(experiment)
    [example] = results.report(experiment).change_examples
    assert results.example(1, example) == results.turned["bard"]


def test_a_report_names_its_house_rules_and_extra_rules_and_words_its_endings_by_them():
    negica, line = (
        find_game("negica"),
        "for all players: you lose if there are 42 or fewer cards in your deck",
    )
    own = Plan("negica", tuple(negica.starter_set.rows), (negica.deck("rush"),), bots=("random",))
    found = played(experiments.matchups(replace(own, options={"win_levels": 4}, rules=(line,)), 1, 1))
    [ending] = found.endings
    assert (
        "there are 42" in found.rule_texts[ending].en
        and "there are 42" in said(found)
        and ": 4." in said(found)
    )
    names = experiments.matchups(replace(own, options={"win_levels": 4}), 1, 1).arm_names[0]
    assert "add up to 4 or more" in names.ending_texts["N3"].en and "10" not in names.ending_texts["N3"].ja


def sweep(card, values, *decks, **flags):
    power = find_parameter(find_game("toss"), find_game("toss").starter_set, {}, card, "power")
    return played(experiments.sweep(plan(*decks, seating="field"), power, values, 150, 1, **flags))


def test_a_value_that_breaks_another_deck_is_not_called_even():
    found = sweep("Page", [20], "knights", "pages", "12 Squire")
    assert abs(found.points[1].rate.estimate - 0.4) < 0.15 and "nearest to even at 20" not in said(found)


def test_a_sweeps_table_has_the_change_from_now_and_its_verdict():
    found = sweep("Page", [5], "pages", "knights")
    sheet = sheets_of(found, "en")["sweep"]
    now, other = (dict(zip(sheet.heads, row, strict=True)) for row in sheet.rows)
    assert (now["Verdict"], other["Verdict"]) == ("now", "Stronger")
    assert other["Change from now"] == round(100 * found.points[1].shift.difference.estimate, 1)


def test_a_report_says_first_that_search_disagrees():
    decoys = with_cells("page", power="12", effect="always: this gets -12 power")
    misplayed = replace(plan("4 Page\n8 Giant", "knights"), rows=decoys)
    experiment = replace(experiments.matchups(misplayed, 100, 1), check_games=24)
    results = results_of(experiment)
    [disagreement] = results.trust.disagreements
    assert disagreement.quick.estimate < 0.5 < 0.9 < disagreement.search.estimate
    assert first_sentence(results.report(experiment), results.trust).startswith("Do not rely on this")


def test_a_report_gives_its_bots_record_against_the_others():
    experiment = replace(experiments.matchups(plan("mixed", "knights"), 100, 1), check_games=12)
    results = results_of(experiment)
    trust, found = results.trust, results.report(experiment)
    assert trust.disagreements == [] and trust.search_against_quick.games == 12
    assert f"quick won {trust.quick_against_random.wins} of 12 games against random" in said(found, trust)


def test_shared_cards_are_reported_by_seat_and_by_card_gained_and_can_be_forbidden(monkeypatch):
    monkeypatch.setenv("TEFUDA_RULES", str(TOSS.parents[2] / "rules" / "small_games"))
    builder = find_game("builder")
    market = Plan("builder", tuple(builder.starter_set.rows), (builder.deck("set"),), bots=("random",))
    experiment = experiments.impact(market, 20, 1, ["Statue"])
    found = played(experiment)
    gains = {card.name.en: card.when_gained.games for card in found.baseline.cards}
    assert len(found.baseline.seats) == 2 and gains["Penny"] == 0 < gains["Statue"] < 40
    assert found.cards[0].rate.wins == 0 < found.baseline.decks[0].rate.wins  # only a Statue gives fame
    assert {"seats", "gained"} <= sheets_of(found, "en").keys()
