from collections import Counter

import pytest

from rules.games.doctor_who.ruleset import RULESET
from rules.kernel.errors import Refusal
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup
from rules.testing import card, dealt
from tests.rules.doctor_who.cast import creature, episode

ERAS = ("past", "present", "future")
ROWS = [
    *(card("time", era, era=era) for era in (*ERAS, "any")),
    *(creature(f"{era} watcher", era=era, traits="watcher") for era in ERAS),
    *(creature(f"Extra {letter}") for letter in "abcdefghijklmnopqrstuvwxyz"),
    episode("Riddle", solve=5),
    episode("Trifle", solve=1),
    episode("Saga", solve=10),
]
CARDS = RULESET.read_cards(ROWS)


def deck(*lines, time=(2, 2, 2), watchers=ERAS, size=55):
    """The lines, the time cards and the Watchers, filled up to `size` with plain creatures."""
    lines = [*lines, *(f"{count} {era}" for era, count in zip(ERAS, time, strict=True))]
    lines += [f"1 {era} watcher" for era in watchers]
    missing = size - sum(int(line.split()[0]) for line in lines)
    lines += [f"1 Extra {chr(ord('b') + place % 25)}" for place in range(missing)]
    return RULESET.read_deck("\n".join(lines), CARDS)


def terms(first, second=None, cards=CARDS, **options):
    return MatchConfig(RULESET, cards, Setup((Player("A", first), Player("B", second or first)), options))


def problems(first, second=None, cards=CARDS, **options):
    """Those of the first deck, and of the two together."""
    try:
        terms(first, second, cards, **options).check_decks()
    except Refusal as refusal:
        return [problem for problem in refusal.problems if problem.seat != 1]
    return []


def broken(first, second=None, **options):
    return [problem.rule for problem in problems(first, second, **options)]


def test_d1_a_deck_has_55_cards_or_more_with_its_time_cards_and_watchers():
    assert broken(deck(size=55)) == broken(deck(size=70)) == []
    assert broken(deck(size=54)) == ["D1"]


def test_d1_four_copies_at_most_however_the_list_splits_them():
    assert broken(deck("4 Extra a")) == []
    assert broken(deck("3 Extra a", "2 Extra a")) == ["D1"]
    assert broken(deck("4 past watcher")) == ["D1"]


def test_d1_time_cards_have_no_copy_limit():
    assert broken(deck(time=(5, 5, 5))) == []


@pytest.mark.parametrize("time", [(3, 2, 1), (3, 3, 0), (0, 0, 0)])
def test_d2_each_era_has_as_many_time_cards_and_at_least_one(time):
    assert broken(deck(time=time)) == ["D2"]
    assert broken(deck(time=time), **problems(deck(time=time))[0].fix) == []


def test_d2_a_time_card_cannot_be_white():
    assert broken(deck("3 any")) == ["D2"]


@pytest.mark.parametrize(
    ("mine", "theirs", "even"), [(2, 3, 6), (1, 4, 6), (3, 4, 9), (1, 2, 6), (21, 22, 60)]
)
def test_d2_decks_whose_time_cards_differ_are_refused_with_a_fix_that_works(mine, theirs, even):
    decks = deck(time=(mine,) * 3), deck(time=(theirs,) * 3)
    [problem] = problems(*decks)
    assert (problem.rule, problem.seat, problem.fix) == ("D2", None, {"time_cards": even})

    game = Match.start(terms(*decks, **problem.fix).check_decks(), bytes(16)).game
    for seat in game.seats:
        assert Counter(each.face.key for each in game.cards("time", seat)) == dict.fromkeys(ERAS, even // 3)
    assert [each.zone for each in game.by_id.values() if each.face.type == "time"] == ["time"] * 2 * even


def test_d3_a_deck_needs_a_watcher_of_each_era():
    [problem] = problems(deck(watchers=("past", "past", "future")))
    assert (problem.rule, problem.message.en) == ("D3", "The deck has no Watcher of the present.")


def test_d3_solve_numbers_total_25_or_less():
    assert broken(deck("2 Saga", "1 Riddle")) == []
    assert broken(deck("2 Saga", "1 Riddle", "1 Trifle")) == ["D3"]


def test_every_reason_is_given_at_once():
    bad = deck("5 Saga", time=(1, 2, 2), watchers=("past",), size=20)
    assert broken(bad, deck()) == ["D1", "D1", "D2", "D3", "D3", "D3", "D2"]


def test_house_rule_time_cards_counts_toward_the_size_of_a_deck_without_any():
    assert broken(deck(time=(0, 0, 0), size=49), time_cards=6) == []
    assert broken(deck(time=(0, 0, 0), size=48), time_cards=6) == ["D1"]


@pytest.mark.parametrize("value", [4, -3, "many"])
def test_house_rule_time_cards_is_a_multiple_of_3(value):
    with pytest.raises(Refusal, match="time_cards"):
        terms(deck(), time_cards=value)


def test_house_rule_time_cards_needs_a_set_that_has_them():
    cards = RULESET.read_cards(ROWS[1:])
    assert [each.rule for each in problems(deck(time=(0, 2, 2)), cards=cards, time_cards=6)] == ["D2"]


def test_house_rule_min_deck():
    assert broken(deck(size=30), min_deck=30) == []


def test_house_rule_max_copies():
    assert broken(deck("3 Extra a"), max_copies=2) == ["D1"]


def test_house_rule_max_solve_total():
    assert broken(deck("3 Saga"), max_solve_total=30) == []


def test_d4_the_set_up():
    game = dealt("doctor-who", [])
    first = game.game.state.turn_seat
    for seat in game.seats:
        assert (len(seat.time), len(seat.hand)) == (6, 7)
        assert len(seat.deck) == len(game.terms.setup.players[seat.number].deck.faces(game.terms.cards)) - 16
        for era in ERAS:
            [watcher] = game.game.cards(era, seat.number)
            assert watcher.face.numbers == {"energy": 1, "substance": 1, "support": 0}
            assert watcher.face.has("traits", "watcher") and watcher.face.word("era") == era
            assert watcher.rested == (seat.number != first)  # the first player's have stood already


def test_d4_only_the_top_time_card_is_known_and_the_stack_is_its_home():
    game = dealt("doctor-who")
    *below, top = game.game.cards("time", 0)
    [zone] = [zone for zone in game.me.view().zones if (zone.id, zone.seat) == ("time", 0)]
    assert (zone.count, [each.name for each in zone.cards]) == (6, [top.face.name.en])
    assert {(each.known, each.home) for each in below} == {(0, "time")}


def test_d4_the_stacks_and_the_first_player_are_left_to_chance():
    games = [dealt("doctor-who", seed=seed) for seed in range(12)]
    assert {game.game.state.first_seat for game in games} == {0, 1}
    assert len({list(game.me.time)[-1] for game in games}) == 3


def test_house_rule_opening_hand():
    assert len(dealt("doctor-who", options={"opening_hand": 4}).me.hand) == 4


def test_the_starter_set_has_60_cards_seven_doctors_and_three_legal_decks():
    faces = RULESET.starter_set.faces.values()
    assert len(faces) >= 60 and {face.type for face in faces} == set(RULESET.types)
    assert sum(face.has("traits", "doctor") and face.has("traits", "unique") for face in faces) == 7
    decks = [RULESET.deck(id) for id in RULESET.deck_ids]
    assert [problems(each, decks[0], RULESET.starter_set) for each in decks] == [[], [], []]


def test_the_game_is_marked_unofficial_where_it_is_introduced():
    for language, mark in (("en", "Unofficial and unaffiliated"), ("ja", "非公式")):
        assert mark in RULESET.words["game.about"][language]
        assert mark in RULESET.rulebook(language).splitlines()[0]
