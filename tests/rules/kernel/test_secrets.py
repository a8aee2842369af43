"""Views, handles, the log, and who knows which card."""

from dataclasses import replace

import pytest

from rules.games.negica.ruleset import RULESET
from rules.kernel import Layout, Zone
from rules.testing import dealt, table
from tests.rules.kernel.looks import as_bytes, cards_in_view, handles, names_in_samples
from tests.rules.negica.cast import character, negica, project, run_event, use


@pytest.mark.parametrize("viewer", [0, 1, None])
def test_the_first_view_names_only_the_viewers_own_hand(viewer):
    game = dealt("negica", ["rush", "wreckers"], options={"first_turn_draw": False})
    own = set() if viewer is None else {card.face.key for card in game.game.cards("hand", viewer)}
    shown = as_bytes(game.match.view(viewer))
    assert {key for key in game.terms.cards.faces if f'"{key}"'.encode() in shown} == own
    assert game.game.state.seed.hex().encode() not in shown


def test_others_see_only_whose_question_it_is():
    game = negica("strategy")
    game.me.hand(character("Secret"))
    assert as_bytes(game.foe.view().question) == as_bytes(game.match.view(None).question) == b'{"seat":0}'


def test_a_zone_is_hidden_unless_its_layout_says_otherwise():
    zones = (*RULESET.layout.zones, Zone("vault"))
    game = table(replace(RULESET, layout=Layout(zones, RULESET.layout.phases)), "strategy")
    game.me.vault(character("Secret"))
    assert b"Secret" not in as_bytes(game.me.view())


def test_a_face_down_card_shows_no_name_number_or_badge_to_others():
    game = negica("strategy", rules=["always: all face-down events get +1 level"])
    game.me.events(project("Secret", level=7), face_down=True)
    for view in (game.foe.view(), game.match.view(None, "ja")):
        [card] = cards_in_view(view, "events", 0)
        assert (card.name, card.face, card.values, card.bonuses, card.type) == (None, None, {}, [], "project")
        assert b"Secret" not in as_bytes(view)


def test_a_card_put_face_down_by_hand_keeps_its_type_secret_too():
    game = negica("strategy")
    game.me.tool("move", game.me.hand(project("Secret")), zone="events", face_down=True)
    assert [card.type for card in cards_in_view(game.foe.view(), "events", 0)] == [None]


def test_a_face_down_attachment_stays_face_down_when_its_host_moves():
    game = negica("strategy")
    host, secret = game.me.staff(character("Host")), game.me.hand(character("Secret"))
    game.me.tool("attach", secret, host=host.id, face_down=True)
    game.me.tool("move", host, zone="staff", bottom=True)
    [attached] = cards_in_view(game.foe.view(), "staff", 0)[0].attached
    assert (attached.face_down, attached.name, attached.type) == (True, None, None)


def test_the_log_names_a_card_between_hidden_places_only_to_those_who_saw_it():
    game = negica("strategy")
    game.me.tool("move", game.me.hand(character("Secret")), zone="deck")
    assert game.me.view().log[-1].text == "By hand: Seat 0 moves Secret to Seat 0's deck."
    assert game.foe.view().log[-1].text == "By hand: Seat 0 moves a card to Seat 0's deck."


def test_an_old_line_does_not_name_a_card_that_is_shown_later():
    game = negica("strategy")
    plan = game.me.hand(project("Secret"))
    game.me.choose("Secret")
    game.me.tool("move", plan, zone="infirmary")
    assert game.log == [
        "N11 Seat 0 plays a card face down.",
        "None By hand: Seat 0 moves Secret to Seat 0's infirmary.",
    ]


def test_a_handle_lasts_while_a_card_stays_in_sight():
    game = negica("strategy")
    clerk = game.me.staff(character("Clerk"))
    before = handles(game.foe.view(), "staff", 0)
    game.me.tool("move", clerk, zone="infirmary")
    assert handles(game.foe.view(), "infirmary", 0) == before


def test_a_card_cannot_be_followed_through_a_hand_by_its_handle():
    game = negica("strategy")
    plan = game.me.infirmary(project("Plan"))
    before = handles(game.foe.view(), "infirmary", 0)
    game.me.tool("move", plan, zone="hand")
    game.me.choose("Plan")
    assert handles(game.foe.view(), "events", 0) != before


def test_a_card_that_leaves_sight_and_returns_within_one_step_gets_a_new_handle():
    game = negica("strategy")
    game.me.infirmary(character("Ghost"))
    steps = "put all cards in your infirmary into your deck; discard the top 1 card of your deck"
    game.me.staff(character("Fast", effect=f"activate: {steps}"))
    before = handles(game.foe.view(), "infirmary", 0)
    game.me.choose("Fast")
    assert game.me.infirmary == ["Ghost"]
    assert handles(game.foe.view(), "infirmary", 0) != before


def test_a_card_cannot_be_followed_through_a_shuffle_by_its_handle():
    game = negica("strategy")
    game.me.hand(*map(character, "ABC"))
    before = handles(game.me.view(), "hand", 0)
    game.me.tool("shuffle", zone="hand")
    assert not set(before) & set(handles(game.me.view(), "hand", 0))


def test_a_card_cannot_be_followed_through_an_undo_by_its_handle():
    game = negica("strategy")
    game.me.hand(project("Plan"))
    game.me.choose("Plan")
    before = handles(game.foe.view(), "events", 0)
    game.match.submit(game.match.free_undo(0))
    game.me.choose("Plan")
    assert handles(game.foe.view(), "events", 0) != before


def known_to_foe():
    game = negica("strategy")
    game.me.deck(project("Other"))
    plan = game.me.infirmary(project("Plan"))
    second = game.me.hand(project("Second"))
    game.me.tool("move", plan, zone="hand")
    return game, plan, second


def test_a_card_seen_going_into_a_hand_stays_known():
    game, plan, second = known_to_foe()
    assert names_in_samples(game, game.foe, plan) == {"Plan"}
    assert len(names_in_samples(game, game.foe, second)) > 1


@pytest.mark.parametrize("played", ["Plan", "Second"])
def test_once_a_card_leaves_that_hand_unseen_nobody_else_knows_which_stayed(played):
    game, plan, second = known_to_foe()
    game.me.choose(played)
    assert "Other" in names_in_samples(game, game.foe, plan, 100) & names_in_samples(
        game, game.foe, second, 100
    )


def test_a_card_looked_at_in_a_deck_is_known_to_that_seat_until_the_shuffle():
    game = negica("strategy")
    top = game.me.deck(project("Top"))
    game.me.tool("look")
    assert names_in_samples(game, game.me, top) == {"Top"}
    assert names_in_samples(game, game.foe, top) != {"Top"}
    game.me.tool("shuffle")
    assert names_in_samples(game, game.me, top) != {"Top"}


def test_a_search_shows_the_deck_to_the_searcher_alone_in_no_telling_order():
    game = negica("strategy", deck=0)
    game.me.deck(*map(project, ("B", "C", "A")))
    use(game, "search for 1 card")
    assert [card.name for card in cards_in_view(game.me.view(), "deck", 0)] == ["A", "B", "C"]
    assert cards_in_view(game.foe.view(), "deck", 0) == []
    game.me.choose("C")
    assert cards_in_view(game.me.view(), "deck", 0) == []
    assert game.log[-1] == "N15 Seat 0 searches the deck and takes 1 card."


def test_a_pile_seen_by_its_top_shows_only_that_card():
    zones = tuple(Zone("cleared", "top") if zone.id == "cleared" else zone for zone in RULESET.layout.zones)
    game = table(replace(RULESET, layout=Layout(zones, RULESET.layout.phases)), "strategy")
    _, top = game.me.cleared(project("Under"), project("Top"))
    assert [card.name for card in cards_in_view(game.foe.view(), "cleared", 0)] == ["Top"]
    game.me.tool("move", top, zone="hand")
    assert [card.name for card in cards_in_view(game.foe.view(), "cleared", 0)] == ["Under"]


def test_a_bonus_names_its_public_source():
    game = negica("strategy")
    run_event(game.me, project("Rally", effect="always: your staff get +1 HP"))
    game.me.staff(character("Clerk"))
    [card] = cards_in_view(game.foe.view(), "staff", 0)
    assert (card.values["hp"], [(bonus.amount, bonus.source) for bonus in card.bonuses]) == (
        2,
        [(1, "Rally")],
    )
