"""The statistics, against published figures and against exact coverage."""

from math import comb

import pytest

from app.lab.reporting.intervals import holm, mcnemar, more_games, paired, unpaired, wilson
from app.lab.tally import Pairs, Score


def ends(interval):
    return pytest.approx((interval.low, interval.high), abs=1e-4)


def test_wilson_and_newcombe_give_their_textbook_values():
    assert ends(wilson(Score(263, 81))) == (0.2553, 0.3662)
    assert ends(wilson(Score(20, 0))) == (0, 0.1611)
    assert ends(unpaired(Score(80, 48), Score(70, 56))) == (0.0524, 0.3339)


def test_a_paired_interval_keeps_its_width_when_no_deal_ends_differently():
    assert ends(paired(Pairs(100, 50))) == (-3.8415 / 103.8415, 3.8415 / 103.8415)
    assert paired(Pairs(100, 50, gained=2)).low < 0 < paired(Pairs(100, 50, gained=6)).low
    assert (paired(Pairs(10, 0, gained=10)).high, paired(Pairs(10, 0, lost=10)).low) == (1, -1)


@pytest.mark.parametrize(("gain", "loss"), [(0.01, 0), (0.02, 0.02), (0.05, 0.01), (0.2, 0.1)])
def test_a_paired_interval_holds_the_truth_however_few_deals_differ(gain, loss):
    n, held = 60, 0
    for gained in range(30):
        for lost in range(25):
            interval = paired(Pairs(n, 0, gained, lost))
            chance = comb(n, gained) * comb(n - gained, lost) * gain**gained * loss**lost
            held += (
                (interval.low <= gain - loss <= interval.high)
                * chance
                * (1 - gain - loss) ** (n - gained - lost)
            )
    assert held > 0.94


def test_many_comparisons_need_more_evidence():
    pairs = Pairs(200, 80, gained=12, lost=3)
    assert paired(pairs, among=20).low < 0 < paired(pairs).low
    assert mcnemar(pairs) == pytest.approx(0.03516, abs=1e-5)
    assert mcnemar(Pairs(9000, 0, 1051, 950)) == pytest.approx(mcnemar(Pairs(9000, 0, 1050, 950)), abs=0.002)
    assert holm([0.01, 0.04, 0.03, 0.005]) == [0.03, 0.06, 0.06, 0.02]


def test_the_games_that_are_asked_for_would_settle_the_difference_seen():
    pairs = Pairs(100, 40, gained=12, lost=7)
    times = 1 + more_games(pairs) // 100
    assert paired(pairs).low < 0 < paired(Pairs(100 * times, 40 * times, 12 * times, 7 * times)).low
    assert times < 10
