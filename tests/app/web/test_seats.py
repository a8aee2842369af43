"""Getting to a seat: in one tap, after losing it, and for a rematch; and what its player is told there."""

import time

import pytest
from websockets.sync.client import connect

from tests.app.web.guest import Guest


def pair(server, game="negica"):
    aki = Guest(server).make_room(game)
    ben = Guest(server, aki.code)
    ben.do("seats/1/sit", name="Ben")
    return aki, ben


@pytest.mark.parametrize("game", ["negica", "cyberpunk", "amaterasu"])
def test_one_button_on_the_home_page_deals_against_a_bot(server, game):
    guest = Guest(server)
    assert guest.page("/").select(f"button[name=solo][value^={game}]")
    guest.code = guest.http.post("/rooms", data={"solo": game}).url.path.split("/")[-1]
    assert guest.hands() == ["hand-0"]


def test_a_seat_lost_before_the_deal_is_found_from_the_home_page(server):
    aki, ben = pair(server)
    phone = Guest(server, aki.code)
    assert phone.page("/").select(f"a[href='/r/{aki.code}/seat']")
    [button] = [
        each for each in phone.page(f"/r/{aki.code}/seat").select("[name=seat]") if "Aki" in each.text
    ]
    phone.do("seat", seat=button["value"])
    assert ben.requests() == []  # Aki's old device is still there, so it alone decides
    [request] = aki.requests()
    assert aki.send(agree=request).status_code == 204
    assert phone.page().select("#seat-0.mine") and aki.page().select("#lost-seat")
    phone.do("tools", tools="false")  # the room is still Aki's to run


def test_a_request_for_a_seat_lapses_when_somebody_else_sits_there(server):
    aki, ben = pair(server)
    Guest(server, aki.code).do("seat", seat="1")
    assert len(ben.requests()) == 1
    ben.do("seats/1/vacate")
    aki.do("seats/1/sit")
    assert aki.requests() == []


def test_a_dead_link_offers_the_players_names(server):
    aki, _ = pair(server)
    page = Guest(server).page(f"/r/{aki.code}?seat=old")
    assert [each.text for each in page.select("[name=seat]")] == ["I am Aki", "I am Ben"]
    assert aki.page(f"/r/{aki.code}?seat=old").select("#seat-0.mine")


def test_a_borrower_is_told_of_a_loan_and_of_its_end(server):
    aki, ben = pair(server, "amaterasu")
    aki.do("seats/0/lend", card="white-fox", to="1")
    assert "Aki lends you White Fox" in ben.page().select_one(".loan").text
    aki.do("seats/0/vacate")
    [told] = ben.page().select(".loan")
    assert "Aki no longer lends you White Fox" in told.text and not aki.page().select(".loan")


def test_hints_are_allowed_in_mid_game_by_whoever_runs_the_room(server):
    aki, ben = pair(server)
    aki.do("start")
    assert ben.post("allow-hints").status_code == 403
    aki.do("allow-hints")
    assert "Aki has allowed hints" in ben.page().select_one("#remarks").text


def test_everyone_sees_that_a_bot_stands_in(server):
    aki, ben = pair(server)
    aki.do("start")
    ben.do("seats/1/stand-in", wanted="true")
    for viewer in (aki, Guest(server, aki.code)):
        assert viewer.page().select("#plate-1 .stands-in") and not viewer.page().select("#plate-0 .stands-in")


def test_a_rematch_invites_the_others_and_does_not_call_them_away(hasty_server):
    aki, ben = pair(hasty_server)
    aki.do("start")
    ben.send(concede="match")
    address, cookie = f"ws://127.0.0.1:{hasty_server.port}/r/{aki.code}/ws", ben.http.cookies.items()
    with connect(address, additional_headers={"Cookie": "; ".join(map("=".join, cookie))}) as old_page:
        old_page.recv()
        aki.code = aki.http.post(f"/r/{aki.code}/rematch").url.path.split("/")[-1]
        assert "Aki invites you to a rematch" in ben.page().select_one("#result").text
        time.sleep(0.4)  # longer than it takes to be away here
        assert [chip.text for chip in aki.page().select("#plate-1 .chip")] == ["invited"]
        ben.page(f"/r/{aki.code}")
        assert "invited" not in aki.page().select_one("#plate-1").text
