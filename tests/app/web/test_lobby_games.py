"""What some games add to the lobby: teams, swaps and loans, and a fix on offer."""

import json

import pytest

from rules.catalog import find_game
from tests.app.web.guest import Guest


@pytest.fixture
def party(server):
    """A game master who also plays the two NPCs of team B, and a friend on team A."""
    master = Guest(server).make_room("amaterasu")
    master.do("options", teams="2v2")
    friend = Guest(server, master.code)
    friend.do("seats/3/sit", name="Ben")
    friend.do("seats/3/move/1")
    for seat in (2, 3):
        master.do(f"seats/{seat}/sit", name="NPC")
    return master, friend


def keys(seat, section):
    amaterasu = find_game("amaterasu")
    return [
        entry.key for entry in amaterasu.deck(amaterasu.deck_ids[seat]).entries if entry.section == section
    ]


def in_use(guest, seat):
    return [each["value"] for each in guest.page().select(f"#seat-{seat}-swap option[selected]")]


def test_a8_a_game_master_runs_npc_seats_from_one_page(party):
    master, friend = party
    master.do("start")
    view = master.http.get(f"/api/rooms/{master.code}/view").json()
    seats = [(seat["name"], seat["team"]) for seat in view["seats"]]
    assert seats == [("Aki", 0), ("Ben", 0), ("NPC", 1), ("NPC 2", 1)]
    answered = set()
    for _ in range(30):
        guest = master if master.page().select("[data-option]") else friend
        table = guest.page().select_one("#table")
        answered.add((guest is master, table["data-seat"]))
        option = table.select("[data-option=pass]") or table.select("[data-option]")
        guest.send(step=table["data-step"], option=option[0]["data-option"])
    assert answered == {(True, "0"), (False, "1"), (True, "2"), (True, "3")}


def test_a6_a_lent_card_is_swapped_in_and_leaves_when_it_is_taken_back(party):
    master, friend = party
    lent, before = keys(0, "found")[0], in_use(friend, 1)
    master.do("seats/0/lend", card=lent, to=1)
    friend.do("seats/1/swap", place=5, card=lent)
    assert in_use(friend, 1) == [*before[:5], lent] and friend.problems() == []

    master.do("seats/0/lend", card=lent, to="")
    assert in_use(friend, 1) == before

    master.do("seats/0/lend", card=lent, to=1)
    friend.do("seats/1/swap", place=0, card=lent)
    master.do("start")
    name = find_game("amaterasu").starter_set[lent].name.en
    assert name in friend.page().select_one("#table").text


def test_a6_an_illegal_loan_stays_in_the_form_with_its_rule(party):
    master, _ = party
    found = keys(0, "found")[0]
    master.do("seats/0/swap", place=0, card=found)
    master.do("seats/0/lend", card=found, to=1)
    [reason] = master.problems()
    assert reason.endswith("A6") and master.page().select_one("#seat-0-loan-0 [selected]")["value"] == "1"
    assert master.post("start").status_code == 422


def test_a9_a_team_layout_that_does_not_exist_or_seat_everyone_is_refused(party):
    master, _ = party
    assert "(A9)" in master.post("options", teams="4v4").text
    assert "3 seats for 4 players" in master.post("options", teams="2v1").text
    assert len(master.page().select(".chair")) == 4


def test_d2_the_lobby_offers_to_even_out_the_time_cards(server):
    doctor_who = find_game("doctor-who")
    cards, deck = doctor_who.starter_set, doctor_who.deck(doctor_who.deck_ids[0])
    eras = {face.word("era"): face.name.en for face in deck.faces(cards) if face.type == "time"}
    guest = Guest(server).make_room("doctor-who")
    guest.do("seats/1/bot")
    guest.do("seats/0/list", text=doctor_who.write_deck(deck, cards, "en") + "\n".join(eras.values()))
    assert guest.post("start").status_code == 422

    guest.do("options", **json.loads(guest.page().select_one(".problem button")["hx-vals"]))

    guest.do("start")
