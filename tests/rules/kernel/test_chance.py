from collections import Counter

from rules.kernel import chance
from tests.rules.negica.cast import negica


def test_the_streams_are_pinned_since_stored_matches_rest_on_them():
    game = negica("strategy").game
    assert chance.seed_from("tefuda", 1).hex() == "a3a2c58a975686a42f94c4c5dd9a5405"
    assert chance.numbers(bytes(16), "0/dice", 0, 2) == (14560419374300667842, 15048966010035182320)
    assert [game.roll(0, "dice", 8) for _ in range(2)] == [[1, 4, 1, 1, 4, 1, 5, 1], [2, 1, 4, 6, 1, 6, 4, 5]]
    assert game.shuffled(list(range(10)), 1, "deck") == [6, 3, 5, 4, 8, 2, 0, 1, 7, 9]


def test_each_seat_and_purpose_has_a_stream_of_its_own():
    quiet, busy = negica("strategy").game, negica("strategy").game
    others = [busy.roll(1, "dice", 20), busy.roll(0, "coin", 20), busy.roll(None, "dice", 20)]
    mine = busy.roll(0, "dice", 20)
    assert mine == quiet.roll(0, "dice", 20)
    assert mine not in others


def test_a_shuffle_favours_no_order():
    game = negica("strategy").game
    orders = Counter(tuple(game.shuffled([1, 2, 3], 0, "deck")) for _ in range(6_000))
    assert len(orders) == 6
    assert all(900 < count < 1_100 for count in orders.values())
