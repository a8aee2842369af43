"""What each kind of experiment finds in a game whose odds are known."""

import msgspec
import pytest

from app.lab import experiments
from app.lab.execution.running import run
from app.lab.execution.workers import Workers
from app.lab.pairing import lined_up
from app.lab.people import people_comparison, people_report
from app.lab.people import played as read_match
from app.lab.plans import Arm, Plan
from app.lab.reporting.exports import as_json, sheets_of
from app.lab.rule_summaries import rule_summaries
from app.lab.sweep_parameters import find_parameter, read_values
from app.lab.tally import Totals
from app.replays.files import read_file
from app.replays.sheets import as_csv
from rules.catalog import find_game, ruled_game_ids
from rules.kernel import Wording
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Concede, Tool, Undo
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback
from rules.kernel.table.config import Player, Setup
from tests.app.lab.toy import deck, odds, outcomes, plan, played, rows, said

B = Wording("B", "B")


def test_about_95_in_100_intervals_hold_the_true_value():
    rates = gaps = 0
    for seed in range(100):
        found = played(experiments.compare(plan("pages", "pages"), Arm(B, options={"bonus": 1}), 30, seed))
        rates += found.a.decks[0].rate.low <= odds(0) <= found.a.decks[0].rate.high
        gaps += found.difference.low <= odds(1) - odds(0) <= found.difference.high
    assert 89 <= rates <= 99 and 89 <= gaps <= 99


def test_a_set_compared_with_itself_differs_by_exactly_0():
    found = played(experiments.compare(plan("mixed", "knights", bots=("random",)), Arm(B, rows()), 50, 1))
    assert msgspec.structs.astuple(found.difference) == (0, 0, 0) and found.a == found.b
    assert "exactly 0" in said(found)


def test_an_unsure_comparison_says_how_many_more_games_it_needs():
    found = played(experiments.compare(plan("mixed", "knights"), Arm(B, rows(bard=3)), 20, 1))
    assert "too early to tell" in said(found) and f"about {found.decks[0].more_games} more" in said(found)


def test_a_comparison_tells_of_longer_games_and_of_a_deck_against_itself():
    found = played(experiments.compare(plan("pages"), Arm(B, options={"players": 3}), 40, 1))
    assert "from 2.0 turns to 3.0 turns" in said(found) and "Every side plays the same deck" in said(found)


def test_a_change_that_never_came_up_is_not_taken_for_no_change():
    found = played(experiments.compare(plan("mixed", "knights"), Arm(B, rows(ghost=9)), 20, 1))
    assert found.difference.low < found.difference.estimate == 0 < found.difference.high
    assert found.changes[0].en == "Ghost, power: 1 → 9 (in none of these decks)"
    assert "Put them in a deck" in said(found) and "more" not in said(found)


def test_a_card_made_too_strong_shows_and_pairing_narrows_the_interval():
    found = played(experiments.compare(plan("mixed", "knights"), Arm(B, rows(bard=20)), 300, 1))
    [shift] = found.decks
    assert found.difference.estimate == (found.b.wins[0] - found.a.wins[0]) / 300
    assert shift.lost == 0 and found.difference.low > 0 and "The change helps Mixed" in said(found)
    assert shift.difference.high - shift.difference.low < (shift.unpaired.high - shift.unpaired.low) / 1.5


def test_with_all_decks_a_comparison_tells_who_gains_and_who_loses():
    every = plan("mixed", "pages", "knights", seating="all")
    found = played(experiments.compare(every, Arm(B, rows(page=6)), 300, 1))
    assert [shift.verdict for shift in found.decks][1:] == ["higher", "lower"]
    assert [shift.after.games for shift in found.decks] == [200] * 3


def test_a_deck_list_that_differs_by_one_card_is_dealt_the_same_otherwise():
    other = deck("1 Ghost\n1 =Rock()\n1 Bard\n2 Giant\n2 Knight\n3 Squire\n2 Page")
    b = Arm(B, decks=(other, deck("mixed")))
    games = outcomes(experiments.compare(plan("mixed", "mixed"), b, 20, 1), record=True)
    hands = [
        [sorted(c.name for c in zone.cards) for zone in view.zones if zone.id == "hand"]
        for view in (Playback(read_file(game.replay)).view(0, None, all_open=True) for game in games)
    ]
    swapped = [[sorted(name.replace("Ghost", "Page") for name in hand) for hand in each] for each in hands]
    assert hands[::2] == swapped[1::2] != hands[1::2]


@pytest.mark.parametrize(
    ("text", "moved"), [("2 Giant\n2 Page\n3 Squire", 1), ("1 Bard\n2 Giant\n3 Squire\n3 Page", 0)]
)
def test_a_card_more_or_fewer_moves_at_most_one_other(text, moved):
    cards, model = find_game("toss").starter_set, deck("3 Page\n3 Squire\n2 Giant")
    faces = lined_up(deck(text), cards, model, cards).faces(cards)
    assert sorted(map(repr, faces)) == sorted(map(repr, deck(text).faces(cards)))
    assert sum(a is not b for a, b in zip(faces, model.faces(cards), strict=False)) == moved


def test_a_card_that_is_far_too_strong_tops_the_impact_ranking():
    found = played(experiments.impact(plan("mixed"), 200, 1))
    top = found.cards[0]
    assert (top.name.en, top.copies, top.clear) == ("Giant", 2, True) and top.cost.low > 0
    assert len(found.cards) == 5 and not found.cards[-1].clear  # a dud has nothing to take away
    assert "Giant matters most" in said(found)


@pytest.mark.parametrize("game", ruled_game_ids())
def test_every_card_of_every_game_can_be_blanked(game):
    ruleset = find_game(game)
    own = msgspec.structs.replace(
        plan("mixed", max_decisions=5), game=game, rows=tuple(ruleset.starter_set.rows),
        decks=(ruleset.deck(ruleset.deck_ids[0]),),
    )  # fmt: skip
    games = outcomes(experiments.impact(own, 1, 1))
    assert len(games) > 3 and [each.ending for each in games if each.status == "error"] == []


def parameter(card, id):
    return find_parameter(find_game("toss"), find_game("toss").starter_set, {}, card, id)


def test_a_sweep_follows_the_true_curve():
    found = played(experiments.sweep(plan("pages", "knights"), parameter("小姓", "power"), [3, 5, 9], 150, 1))
    assert [point.value for point in found.points] == [1, 3, 5, 9]
    assert [point.rate.estimate for point in found.points] == [
        pytest.approx(odds(point.value - 3), abs=0.11) for point in found.points
    ]
    assert "nearest to even at 3" in said(found)


def test_a_sweep_names_its_best_value_though_it_lies_between_the_ends():
    found = played(experiments.sweep(plan("pages", "knights"), parameter("Page", "power"), [3, 9], 40, 1))
    low, _, high = found.points
    peak, end = msgspec.structs.replace(high, value=3), msgspec.structs.replace(low, value=9)
    answer = as_json(msgspec.structs.replace(found, points=[low, peak, end]))["findings"][0]
    assert answer.startswith("This number matters") and answer.endswith("100% at 3.")


@pytest.mark.parametrize(
    ("language", "rule", "ending"),
    [("en", "A match is between", "The first team to take"), ("ja", "対戦は", "先に")],
)
def test_an_ending_is_told_by_the_sentence_on_winning(language, rule, ending):
    assert rule_summaries("amaterasu", language)["A9"].startswith(rule)
    assert rule_summaries("amaterasu", language, {"A9"})["A9"].startswith(ending)


def test_a_sweep_turns_a_number_in_an_effect_or_a_house_rule():
    in_effect = experiments.sweep(plan("12 Bard", "knights"), parameter("Bard", "effect"), [9], 20, 1)
    assert played(in_effect).points[-1].rate.wins == 20
    players = played(experiments.sweep(plan("pages"), parameter(None, "players"), [4], 200, 1))
    assert players.points[1].shift.verdict == "lower"
    assert read_values("5..3、１, 8 〜 9") == [1, 3, 4, 5, 8, 9]


def test_matchups_count_each_deck_against_each_other():
    found = played(experiments.matchups(plan("mixed", "pages", "knights", seating="all"), 600, 1))
    _, pages, knights = found.decks
    assert [deck.rate.games for deck in found.decks] == [400] * 3 and pages.against[1] is None
    assert knights.against[1].estimate == pytest.approx(odds(2), abs=0.1)
    assert sum(found.wins) + found.draws == 600 == found.endings["R3"] and found.draws > 0
    assert found.first_player.low < 0.5 < found.first_player.high and found.length.median == 2
    assert "Pages is weak" in said(found)


def test_cards_are_counted_as_drawn_played_and_stuck():
    found = played(experiments.matchups(plan("mixed", "knights"), 200, 1))
    cards = {card.key: card for card in found.cards}
    giant, rock = cards["giant"], cards["rock"]
    assert sum(card.drawn for card in found.cards) == 1200 and sum(card.played for card in found.cards) == 400
    assert giant.played_in == giant.when_drawn.games == giant.when_drawn.wins and giant.stuck_in == 0
    assert rock.stuck_in == rock.drawn > 0 and (rock.games, cards["ghost"].games) == (200, 0)
    assert found.never_played == found.ignored_text == [rock.name] and found.unused_rules == ["R4"]
    assert "bots' games (quick)" in said(found) and "hand-played text of =Rock()" in said(found)
    assert '"\'=Rock()"' in as_csv(sheets_of(found, "en")["cards"]).decode()


def test_a_record_gives_the_figures_that_its_game_gave():
    experiment = experiments.matchups(plan("mixed", "knights"), 30, 1)
    matches = [read_match("", read_file(each.replay)) for each in outcomes(experiment, record=True)]
    people, bots = people_report("toss", matches), played(experiment)
    for name in ("wins", "draws", "decisions", "first_player", "length", "endings", "examples", "rules"):
        assert getattr(people, name) == getattr(bots, name), name
    assert {c.key: c for c in people.cards} == {c.key: c for c in bots.cards if c.games}


@pytest.mark.parametrize("game", ["negica", "trino", "amaterasu"])
def test_a_record_has_the_rules_and_draws_that_no_line_or_scene_shows(game):
    ruleset = find_game(game)
    decks = tuple(map(ruleset.deck, ruleset.deck_ids[:2]))
    short = Plan(game, tuple(ruleset.starter_set.rows), decks, bots=("random",), max_decisions=150)
    [outcome] = outcomes(experiments.matchups(short, 1, 1), record=True)
    read = read_match("", read_file(outcome.replay))
    assert read.outcome.rules == outcome.rules and not read.from_log
    assert [each for each in read.outcome.cards if each.drawn] == [
        each for each in outcome.cards if each.drawn
    ]


@pytest.mark.parametrize("game", ["doctor-who", "cyberpunk"])
def test_a_card_that_starts_on_the_table_is_not_idle(game):
    ruleset = find_game(game)
    decks = tuple(map(ruleset.deck, ruleset.deck_ids[:2]))
    short = Plan(game, tuple(ruleset.starter_set.rows), decks, bots=("random",), max_decisions=3)
    experiment = experiments.matchups(short, 1, 1)
    [outcome] = outcomes(experiment, record=True)
    for found in (played(experiment), people_report(game, [read_match("", read_file(outcome.replay))])):
        laid_out = [card for card in found.cards if card.laid_out_in]
        types = {ruleset.starter_set[card.key].type for card in laid_out}
        assert types == ({"sponsor"} if game == "cyberpunk" else {"time", "creature"})
        assert found.never_drawn and not {card.name for card in laid_out} & {
            *found.never_drawn,
            *found.never_played,
        }


def test_a_mirror_match_gives_no_deck_a_rate():
    def conceded(*decks):
        toss, players = find_game("toss"), tuple(Player("Aki", deck(each)) for each in decks)
        match = Match.start(MatchConfig(toss, toss.starter_set, Setup(players)), bytes(16))
        match.submit(Concede(1))
        return read_match("", match.record())

    mirrors = people_report("toss", [conceded("pages", "pages")] * 2)
    mixed = people_report("toss", [conceded("pages", "pages"), conceded("knights", "pages")])
    assert (mirrors.games, mirrors.first_player.games, sheets_of(mirrors, "en")["decks"].rows) == (2, 2, [])
    assert [(each.rate.games, each.rate.wins) for each in mixed.decks] == [(1, 1), (1, 0)]
    assert people_comparison(mirrors, mixed).decks == people_comparison(mixed, mirrors).decks == []


def test_a_card_put_into_play_by_hand_is_played_unless_that_was_undone():
    toss, players = find_game("toss"), (Player("Aki", deck("12 Giant")), Player("Ben", deck("pages")))
    match = Match.start(MatchConfig(toss, toss.starter_set, Setup(players)), bytes(16))
    match.submit(Tool(1, "move", match.game.cards("hand", 1)[0].id, zone="field"))
    match.submit(Undo(1, 0))
    match.submit(Tool(0, "move", match.game.cards("hand", 0)[0].id, zone="field"))
    match.submit(Concede(1))
    cards = read_match("", match.record()).outcome.cards
    assert [(c.key, c.drawn, c.played, c.stuck) for c in cards] == [
        ("giant", 3, 1, False),
        ("page", 3, 0, True),
    ]


@pytest.mark.parametrize(
    ("fault", "count", "why"),
    [("six", "errors", "a six"), ("deal", "errors", "no deal"), ("stall", "stalled", "stalled")],
)
def test_a_game_that_raises_or_stalls_is_no_draw_and_leaves_a_replay(fault, count, why):
    experiment = experiments.matchups(
        plan("knights", "12 Giant", options={"fault": fault}, max_decisions=9), 30, 1
    )
    found = played(experiment)
    assert found.draws == 0 < getattr(found, count) == 30 - sum(found.wins)
    files = [read_file(each.replay) for each in outcomes(experiment, record=True) if each.status != "won"]
    assert len(files) == getattr(found, count) and all(why in file.result.stopped for file in files)
    assert files[0].marks == ["bots"]


def test_a_run_that_is_stored_and_taken_up_again_ends_the_same():
    experiment = experiments.impact(plan("mixed"), 15, 1)
    totals = Totals.before(experiment)
    while totals.done < experiment.size:
        next(run(experiment, totals, Workers()))
        totals = msgspec.msgpack.decode(msgspec.msgpack.encode(totals), type=Totals)
    whole = Totals.before(experiment)
    list(run(experiment, whole, Workers()))
    assert (totals.tallies, totals.pairs) == (whole.tallies, whole.pairs)


def test_a_run_of_any_length_has_few_batches_in_flight():
    class Counting(Workers):
        ahead = 0

        def submit(self, task):
            self.ahead = max(self.ahead, task[2] - totals.done)
            return super().submit(task)

    experiment, workers = experiments.matchups(plan("mixed"), 10_000_000, 1), Counting()
    totals = Totals.before(experiment)
    for _ in run(experiment, totals, workers):
        if totals.done > 1000:
            break
    assert workers.ahead <= 800 and len(msgspec.msgpack.encode(totals)) < 1200


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: experiments.matchups(plan("mixed", "pages", "2 Page", seating="all"), 1, 1), "too small"),
        (lambda: experiments.matchups(plan("mixed", bots=("genius",)), 1, 1), "no bot “genius”"),
        (lambda: experiments.compare(plan("mixed"), Arm(B, options={"luck": 1}), 1, 1), "“luck”"),
        (
            lambda: experiments.sweep(plan("mixed"), parameter(None, "min_deck"), [6, 13], 1, 1),
            "With 13: Mixed",
        ),
        (lambda: experiments.sweep(plan("mixed"), parameter("Page", "power"), [-1], 1, 1), "With -1"),
        (lambda: experiments.sweep(plan("mixed"), parameter("Page", "power"), [1], 1, 1), "other than 1"),
        (
            lambda: experiments.sweep(plan("mixed"), parameter("Ghost", "power"), [], 1, 1),
            "none of these decks",
        ),
        (lambda: experiments.impact(plan("pages"), 1, 1, ["giant"]), "Giant is not in Pages"),
        (lambda: parameter("Gaint", "power"), "Did you mean: Giant"),
        (lambda: parameter("Giant", "powr"), "Did you mean: power"),
        (lambda: read_values("1..999999"), "at most 25"),
        (lambda: read_values("1.5"), "1.5"),
    ],
)
def test_what_is_unfit_is_refused_before_any_game(make, cause):
    with pytest.raises(Refusal, match=cause):
        make()
