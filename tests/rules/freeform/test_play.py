from collections import Counter

import pytest

from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Concede
from rules.kernel.flow.tools import needs_consent
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup
from tests.rules.freeform.tables import Sitting, terms_for


@pytest.fixture
def at():
    return Sitting()


def test_f1_sections_start_in_their_zones_and_a_shared_one_is_filled_once(at):
    counts = {zone: len(at.lying(zone, 1)) for zone in ("deck", "hand", "play", "prizes", "supply")}
    assert counts == {"deck": 9, "hand": 5, "play": 1, "prizes": 2, "supply": 7}
    view = at.match.view(0)
    assert view.question is None and view.result is None
    assert view.seats[1].counters == {"life": 20, "round": 1, "fame": 3}


def test_f1_a_shared_zone_loses_no_players_cards():
    terms = terms_for(text="Card 0\nSupply:\n2 Card 1\n3 Card 2")
    other = terms.ruleset.read_deck("Card 0\nSupply:\n3 Card 1\nCard 2\nCard 3", terms.cards)
    setup = Setup((terms.setup.players[0], Player("P1", other)), terms.setup.options)
    match = Match.start(MatchConfig(terms.ruleset, terms.cards, setup), seed_from("free", 1), strict=True)
    supply = Counter(card.face.key for card in match.game.cards("supply", 0))
    assert supply == {"Card 1": 3, "Card 2": 3, "Card 3": 1}


def test_f2_teams_take_turns_about_and_the_last_phase_leads_to_the_next_turn():
    at, teams = Sitting(4, team_size=2), []
    for _ in range(16):
        teams.append(at.match.game.state.turn_seat // 2)
        at.use(0, "next_phase")
    assert teams[::4] in ([0, 1, 0, 1], [1, 0, 1, 0]) and at.match.game.state.turn == 5


def test_a_tool_on_several_cards_is_one_step_and_one_undo(at):
    hand = at.lying("hand")
    at.use(0, "play", hand[:3])
    assert at.match.step == 1 and len(at.match.steps[1].played) == 3
    assert at.last_line(None) == "P0 plays {}, {} and {}.".format(*(card.face.name.en for card in hand[:3]))
    at.match.submit(at.match.free_undo(0))
    assert [card.id for card in at.lying("hand")] == [card.id for card in hand]


def test_a_tool_that_fails_on_one_card_changes_none(at):
    with pytest.raises(Refusal, match="not in play"):
        at.use(0, "rest", [*at.lying("play"), *at.lying("hand")])
    assert not at.lying("play")[0].rested and at.match.step == 0


def test_a_draw_or_a_look_cannot_be_undone_unasked(at):
    for action in ("draw", "look", "mulligan"):
        at.use(0, action)
        with pytest.raises(Refusal):
            at.match.free_undo(0)


def test_a_deck_is_searched_and_reordered_by_its_player_alone(at):
    at.use(0, "look", amount=3)
    top = at.lying("deck")[-3:]
    assert [card.name for card in at.sees(0, "deck")] == [card.face.name.en for card in top]
    at.use(0, "arrange", top[::-1])
    assert at.lying("deck")[-3:] == top[::-1] and at.sees(1, "deck") == []
    handles = {card.id for card in at.sees(0, "deck")}
    at.use(0, "move", top[:1], zone="hand")
    assert at.last_line(1) == "P0 moves a card from their deck to their hand."
    at.use(0, "shuffle")
    assert at.sees(0, "deck") == []
    at.use(0, "look", amount=99)
    assert len(at.sees(0, "deck")) == 8 and handles.isdisjoint(card.id for card in at.sees(0, "deck"))


def test_one_players_turn_or_concession_does_not_end_anothers_search():
    at = Sitting(3)
    at.use(0, "look", amount=99)
    at.use(1, "next_turn")
    at.match.submit(Concede(2))
    assert len(at.sees(0, "deck")) == 9 and at.match.result is None
    at.match.submit(Concede(1))
    assert at.match.result.winners == (0,)


def test_a_mulligan_swaps_the_hand_or_part_of_it(at):
    kept = at.lying("hand")[2:]
    at.use(0, "mulligan", at.lying("hand")[:2])
    assert at.lying("hand")[:3] == kept and len(at.lying("hand")) == 5
    at.use(0, "mulligan", name="fewer")
    assert (len(at.lying("hand")), len(at.lying("deck"))) == (4, 10)


def test_a_face_down_card_stays_secret_on_its_way_to_a_shared_zone_and_so_does_its_label(at):
    card = at.lying("hand")[0]
    at.use(0, "play", [card], face_down=True)
    at.use(0, "label", [card], name="bluff")
    at.use(0, "move", [card], zone="market")
    [mine], [theirs] = at.sees(0, "market"), at.sees(1, "market")
    assert mine.name and mine.badges[0].text == "bluff"
    assert theirs.name is None and "bluff" not in repr(at.match.view(1))
    assert needs_consent(at.match.game, at.tool(1, "flip", [card]))


def test_f4_what_is_revealed_is_in_sight_until_the_turn_ends(at):
    at.use(0, "reveal", at.lying("hand")[:2])
    assert len(at.sees(1, "hand")) == 2
    at.use(0, "next_turn")
    assert at.sees(1, "hand") == []


def test_a_card_from_a_shared_pile_is_discarded_on_its_holders_side(at):
    at.use(1, "draw", zone="supply")
    card = at.lying("hand", 1)[-1]
    at.use(1, "discard", [card])
    assert at.lying("discard", 1) == [card]


def test_a_borrowed_card_is_discarded_on_its_owners_side_with_what_it_carries(at):
    [leader], gear = at.lying("play"), at.lying("hand")[0]
    at.use(0, "attach", [gear], host=leader.id)
    at.use(1, "move", [leader], zone="play", holder=1)
    at.use(1, "discard", [gear, leader])
    assert at.lying("discard", 0) == [leader, gear]


def test_counters_are_own_team_or_shared_and_go_below_nothing():
    at = Sitting(4, team_size=2)
    for name, amount in (("life", -25), ("fame", 2), ("round", 1)):
        at.use(1, "counter", name=name, amount=amount)
    counters = [tuple(seat.counters.values()) for seat in at.match.view(None).seats]
    assert counters == [(20, 2, 5), (-5, 2, 5), (20, 2, 3), (20, 2, 3)]


def test_ready_all_leaves_the_other_side_alone(at):
    both = [*at.lying("play", 0), *at.lying("play", 1)]
    at.use(0, "rest", both)
    at.use(0, "ready_all")
    assert [card.rested for card in both] == [False, True]


def test_adding_a_card_does_not_tell_what_is_in_a_list():
    at = Sitting(text="9 Secret Weapon")
    for name in ("Secret Weapon", "No Such Thing", "card 3"):
        at.use(1, "add", name=name)
    added = [(card.name, [badge.text for badge in card.badges]) for card in at.sees(1, "play", 1)]
    assert added == [("Token", ["Secret Weapon"]), ("Token", ["No Such Thing"]), ("Card 3", [])]


def test_dice_are_rolled_as_written(at):
    at.use(0, "roll", name="3d2")
    assert 3 <= at.match.steps[-1].lines[0].text.args["total"] <= 6
    with pytest.raises(Refusal, match="no die"):
        at.use(0, "roll", name="99d6")
