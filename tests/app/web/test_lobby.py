"""The lobby's forms."""

import pytest

from tests.app.web.guest import Guest
from tests.serving import HOST_KEY


@pytest.fixture
def aki(server):
    return Guest(server).make_room()


@pytest.fixture
def ben(server, aki):
    guest = Guest(server, aki.code)
    guest.do("seats/1/sit", name="Ben")
    return guest


def view_of(guest):
    return guest.http.get(f"/api/rooms/{guest.code}/view").json()


def test_a_match_starts_with_the_decks_and_house_rules_that_were_picked(aki, ben):
    ben.do("seats/1/deck", deck="duets")
    aki.do("options", win_levels="１１", guard_rests="True")
    ben.do("start")
    view = view_of(aki)
    assert [(seat["name"], seat["deck"]) for seat in view["seats"]] == [
        ("Aki", "Opening Rush"),
        ("Ben", "Double Acts"),
    ]
    assert (view["options"]["win_levels"], view["options"]["guard_rests"], view["marks"]) == (11, True, [])
    assert aki.post("options", win_levels=1).status_code == 409


def test_a_room_does_not_start_with_a_free_seat_until_a_bot_takes_it(aki):
    assert "needs a player or a bot" in aki.post("start").text
    aki.do("seats/1/bot")
    aki.do("start")
    assert [seat["name"] for seat in view_of(aki)["seats"]] == ["Aki", "Bot"]


def test_each_change_is_for_those_whose_it_is(server, aki, ben):
    stranger = Guest(server, aki.code)
    attempts = [
        (409, stranger.post("seats/1/sit", name="Eve")),
        (409, stranger.post("seats/7/sit", name="Eve")),
        (403, stranger.post("start")),
        (403, stranger.post("seats/1/vacate")),
        (403, ben.post("seats/0/deck", deck="duets")),
        (403, ben.post("seats/0/name", name="Loser")),
        (403, ben.post("options", win_levels=1)),
        (403, ben.post("rules", rules="for you: hand limit +1")),
        (403, aki.post("delete")),
        (422, aki.post("options", win_levels=0)),
        (422, aki.post("seats/0/deck", deck="nope")),
        (422, aki.post("seats/0/swap", place=0, card="boxer")),
    ]
    assert [response.status_code for _, response in attempts] == [status for status, _ in attempts]
    assert [each.text for each in aki.page().select(".chair bdi")] == ["Aki", "Ben"]


def test_the_maker_can_stand_up_free_a_seat_and_still_run_the_room(aki, ben):
    aki.do("seats/0/vacate")
    aki.do("seats/1/vacate")
    aki.do("seats/0/bot")
    aki.do("seats/1/bot")
    aki.do("start")
    assert [seat["name"] for seat in view_of(ben)["seats"]] == ["Bot", "Bot 2"]
    assert not aki.page().select("#hand-0, #hand-1")


def test_an_illegal_list_stays_in_the_form_with_every_reason_and_only_its_owner_reads_them(aki, ben):
    typed = "\n4 Boxr\nFencer ×３\n2 <b>Ghost</b>"
    ben.do("seats/1/list", text=typed)
    assert ben.page().select_one("#seat-1-text").text == "\n" + typed
    assert ben.problems() == [
        "Line 2: No card is named “Boxr”. Did you mean: Boxer?",
        "Line 4: No card is named “<b>Ghost</b>”.",
        "The deck has 3 cards, and must have 50. N1",
    ]
    assert aki.problems() == ["This deck is not legal yet."] and "Boxr" not in aki.page().text
    assert aki.page().select_one("#start").has_attr("disabled") and aki.post("start").status_code == 422

    ben.do("seats/1/list", text="49 ボクシング部員")
    assert ben.problems() == ["The deck has 49 cards, and must have 50. N1"]
    ben.do("seats/1/list", text="49 ボクシング部員\nBoxer")
    aki.do("start")


def test_a_refused_start_does_not_tell_of_anothers_cards(aki, ben):
    aki.do("options", max_copies=4)
    ben.do("seats/1/list", text="50 Planetarium")
    response = aki.post("start")
    assert response.status_code == 422 and "Planetarium" not in response.text


def test_an_extra_rule_is_checked_shown_and_stored(aki, ben):
    aki.do("rules", rules="for all players: drow 2 instead of 1", notes="Loser buys tea")
    assert aki.page().select_one("#rules").text.strip() == "for all players: drow 2 instead of 1"
    hint = "Did you mean: All players draw 2 cards instead of 1?"
    assert f"Line 1: The word “drow” does not fit here. {hint}" in aki.problems()[0]
    assert aki.post("start").status_code == 422

    aki.do(
        "rules", rules="すべてのプレイヤーに適用：カードを１枚引く代わりに２枚引く", notes="Loser buys tea"
    )
    shown = ["All players draw 2 cards instead of 1.", "Loser buys tea"]
    assert [each.text for each in ben.page().select(".extra-rule")] == shown
    aki.do("start")
    assert all(line in ben.page().select_one("#rules-in-force").text for line in shown)


def test_a_name_stays_text_everywhere(server):
    name = '<img src=x> "{{ 7*7 }}" & {card}'
    guest = Guest(server).make_room(name=name)
    guest.do("seats/1/bot")
    pages = [guest.page(), guest.page("/")]
    guest.do("start")
    for page in [*pages, guest.page()]:
        assert name in page.text and not page.select("img[src=x]")


def test_one_device_can_hold_both_seats_and_sees_the_one_that_is_asked(aki):
    aki.do("seats/1/sit")
    assert "On one device with P2" in aki.page().text
    aki.do("start")
    asked = view_of(aki)["question"]["seat"]
    assert [each["id"] for each in aki.page().select(".hand")] == [f"hand-{asked}"]


def test_a_seats_link_moves_it_to_another_device_and_a_wrong_one_does_not(server, aki, ben):
    aki.do("start")
    link = ben.page().select_one("#menu-seat a")["href"]
    phone = Guest(server, aki.code)
    assert phone.http.get(link + "x").status_code == 403 and not phone.page().select(".hand")
    phone.http.get(link)
    assert [each["id"] for each in phone.page().select(".hand")] == ["hand-1"]


def test_the_home_page_lists_open_rooms_and_the_host_can_delete_one(server, aki):
    host = Guest(server, aki.code)
    assert f"/r/{aki.code}" in [link["href"] for link in host.page("/").select("#open-rooms a")]
    assert host.http.get("/host?key=guess").status_code == 403
    host.http.get(f"/host?key={HOST_KEY}")
    host.do("delete")
    response = aki.http.get(f"/join?code={aki.code.lower()}")
    assert response.status_code == 404 and f"no room with the code “{aki.code}”" in response.text
