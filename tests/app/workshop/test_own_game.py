"""A designer's game, from the sheet to the library, through a running server."""

import json

import pytest

from tests.app.web.guest import Guest
from tests.serving import HOST_KEY

SHEET = "Name,Qty,Cost,Text\nImp,6,1,Bites <b>hard</b>.\nElf,6,X,Sings.\n"


class Designer(Guest):
    def __init__(self, server, name):
        super().__init__(server)
        self.server = server
        self.http.get(f"/host?key={HOST_KEY}")
        self.url = "/workshop/freeform/0"
        self.upload(SHEET, name)
        self.set = int(self.url.rpartition("/")[2])

    def upload(self, sheet, name="", **ticks):
        preview = self.http.post(f"{self.url}/upload", files={"file": ("cards.csv", sheet)})
        asked = self.page(preview.url.path).select("#questions :is([checked], [type=checkbox])")
        answers = {each["name"]: each.get("value", "on") for each in asked} | ticks
        self.url = self.http.post(preview.url.path, data={"import": "", "name": name, **answers}).url.path

    def form(self):
        fields = {}
        for each in self.page(f"{self.url}/table").select("form.design [name]"):
            if each.find_parent("template") or (
                each.get("type") == "checkbox" and not each.has_attr("checked")
            ):
                continue
            chosen = each.select_one("[selected]") or each.select_one("option") or each
            fields.setdefault(each["name"], []).append(chosen.get("value", each.text))
        return fields

    def set_up(self, form=None, zone=None, **changes):
        form = (form or self.form()) | changes
        for part, value in zip(("id", "name", "per", "sight", "pile", "sections"), zone or (), strict=False):
            form[f"zone_{part}"].append(value)
        return self.http.post(f"{self.url}/table", data=form)

    def deal(self, seats=2):
        return self.server.deal("freeform", seats, card_set=self.set)


MARKET = ("", "Market", "table", "all", "false", "")


@pytest.fixture
def designer(server, request):
    return Designer(server, request.node.name[-40:])


def hand(room, seat):
    return [card["id"] for zone in room.view(seat)["zones"] if zone["id"] == "hand" for card in zone["cards"]]


def zones(room):
    return {zone["id"] for zone in room.view()["zones"]}


def test_the_table_is_versioned_with_the_set_and_pinned_by_a_match(designer):
    before = designer.deal()
    assert designer.set_up(zone=MARKET, opening_hand="3", rules="Be *kind*. <script>").status_code == 200
    designer.upload("Name,Qty,Cost,Text,Speed\nElf,9,X,Sings.,2\n")
    after = designer.deal()
    assert (len(hand(before, 0)), len(hand(after, 0))) == (5, 3) and zones(after) - zones(before) == {"zone1"}
    pages = [
        designer.http.get(f"/games/freeform/how-to-play?room={room.code}").text for room in (before, after)
    ]
    assert "kind" not in pages[0] and "<em>kind</em>. &lt;script&gt;" in pages[1]
    assert "Zones" in designer.page(f"{designer.url}/compare?a=1&b=2").select_one("#table-changes").text
    designer.http.post(f"{designer.url}/restore", data={"number": 1})
    assert zones(designer.deal()) == zones(before)


def test_editing_or_removing_the_first_card_keeps_the_table(designer):
    designer.set_up(zone=MARKET)
    card = {"key": "Imp", "name": "Imp", "cost": "(2)"}
    assert "(2)" in designer.http.post(f"{designer.url}/card", data=card).text
    assert designer.http.post(f"{designer.url}/card", data={**card, "remove": ""}).status_code == 200
    assert "zone1" in zones(designer.deal())
    exported = designer.http.get(f"{designer.url}/export?format=csv").text
    assert "Imp" not in exported and "Market" in exported


def test_a_column_headed_like_a_field_of_the_editor_is_edited_and_the_card_tried_alone(designer):
    designer.upload("Name,Note,Version,Text,text_ja\nImp,old,7,Bites,かむ\n")
    page = designer.page(f"{designer.url}/card?key=Imp")
    form = {
        each["name"]: each.get("value", each.text.strip())
        for each in page.select(".editor :is(input, textarea)")
    }
    tried = designer.http.post(
        f"{designer.url}/card", data={**form, "cell:note": "new", "note": "why", "try": ""}
    )
    assert len(designer.page(tried.url.path).select(".free-side")) == 1
    assert "Imp,,,new,7,Bites,,かむ" in designer.http.get(f"{designer.url}/export?format=csv").text


def test_the_designer_places_each_column(designer):
    def faces():
        return designer.page(f"{designer.url}/print").select(".face")

    assert faces()[1].select_one(".corner").text.strip() == "X" and "Bites hard." in faces()[0].text
    designer.set_up(column_place=["stat", "hidden"], column_label=["Mana", "Text"])
    assert faces()[1].select_one(".face-stats").text.strip() == "ManaX" and "hard" not in faces()[0].text


def test_an_unfit_table_is_refused_with_every_reason_and_stays_in_its_form(designer):
    refused = designer.set_up(zone=("", "Vault", "table", "owner", "true", ""), dice="d1", players="9")
    assert refused.status_code == 422 and 'value="Vault"' in refused.text
    assert all(cause in refused.text for cause in ("“Vault” is shared", "“d1” is no die", "not 9"))
    assert designer.form()["version"] == ["1"]


def test_a_table_changed_meanwhile_is_not_overwritten_in_silence(designer):
    stale = designer.form()
    designer.set_up(dice="d20")
    assert "Meanwhile" in designer.set_up(stale, opening_hand="1").text
    assert Guest(designer.server).http.post(f"{designer.url}/table", data=stale).status_code == 403


def test_two_games_stand_side_by_side_at_home_and_in_the_library(server):
    designers = [Designer(server, name) for name in ("Moon Duel", "Sun Duel")]
    for each in designers:
        room = each.deal()
        room.act(0, "play", "play", cards=hand(room, 0))
        room.act(1, "end", "concede")
    guest = Guest(server)
    assert [each.text.split(" no")[0] for each in guest.page("/").select(".games h3")[:2]] == [
        "Sun Duel",
        "Moon Duel",
    ]
    games = {each.text: each["value"] for each in guest.page("/replays").select("[name=game] option")}
    assert games["Moon Duel"] != games["Sun Duel"]
    card_history = guest.page(f"/replays/cards/{games['Moon Duel']}?key=Imp")
    assert card_history.select_one(".face") and "Sun Duel" not in card_history.text
    link = guest.page(designers[0].url).select_one("[href^='/replays/morning']")["href"]
    assert "Moon Duel" in guest.page(link).text


def test_a_replay_file_carries_the_table_and_forks_without_its_set(designer, server):
    designer.set_up(zone=MARKET)
    room = designer.deal()
    room.act(0, "sell", "move", cards=hand(room, 0)[:2], zone="zone1")
    room.act(1, "end", "concede")
    file = room.request("GET", "replay").content
    designer.http.post(f"{designer.url}/delete")
    code = designer.http.post("/api/replays", content=file).json()["code"]
    assert len(designer.page(f"/r/{code}/replay?step=1").select("#zone-zone1-0 .card")) == 2
    assert "forks_without_its_set" in designer.page(f"/games/freeform/rules?room={code}").h1.text
    assert "No bots" in designer.http.get(f"/r/{code}/replay/fork?step=1").text
    fork = {"step": 1, "sitter": ["me", "bot"], "reshuffle": True}
    assert "Bots cannot play" in designer.http.post(f"/r/{code}/replay/fork", data=fork).text
    forked = designer.http.post(f"/r/{code}/replay/fork", data={**fork, "sitter": ["me", "guest"]})
    page = designer.page(forked.url.path)
    assert page.select_one("#bar") and len(page.select("#zone-zone1-0 .card")) == 2


def test_a_fork_takes_another_version_but_shows_a_guest_no_column_that_has_left_it(designer, server):
    designer.upload("Name,Qty,Cost\nImp,6,7\nElf,6,7\n")
    room = designer.deal()
    room.act(1, "end", "concede")
    order = {"step": 0, "sitter": ["me", "guest"], "cards": f"{designer.set}:1"}
    for visitor, sees_text in ((designer, True), (Guest(server), False)):
        fork = visitor.http.post(f"/r/{room.code}/replay/fork", data=order)
        assert fork.status_code == 200 and ("Bites" in fork.text or "Sings" in fork.text) == sees_text


def test_bots_are_refused_in_plain_words(server):
    refused = server.http.post("/api/rooms", json={"game": "freeform", "seats": [{}, {"bot": "random"}]})
    assert refused.status_code == 422 and "Bots cannot play" in refused.json()["detail"]
    guest = Guest(server).make_room("freeform")
    assert "No bots" in guest.page().text and not guest.page().select("[hx-post$=bot]")
    assert "Bots cannot play" in guest.post("seats/1/bot").text


def test_two_players_at_once_block_each_other_only_over_one_card_or_one_turn(designer):
    designer.set_up(zone=MARKET)
    room = designer.deal(3)
    [card, *rest], theirs = hand(room, 0), hand(room, 1)
    assert room.act(1, "ask", "look", zone="hand", seat=2).json()["proposals"]
    assert room.act(0, "a", "move", card=card, zone="zone1").status_code == 200
    assert room.act(1, "b", "play", cards=theirs).status_code == 200
    assert room.act(0, "c", "discard", cards=rest).status_code == 200
    grabs = [room.act(seat, "grab", "move", card=card, source="zone1", zone="play") for seat in (1, 2)]
    ends = [room.act(seat, "end", "next_turn", turn=1) for seat in (0, 1)]
    assert [each.status_code for each in (*grabs, *ends)] == [200, 409, 200, 409]
    [proposal] = room.view(2)["proposals"]
    assert hand(room, 1) == []
    room.act(2, "yes", "agree", proposal=proposal["id"])
    assert len(hand(room, 1)) == 1


def test_a_list_with_no_set_stays_its_players_secret_and_survives_a_restart(server):
    seats = [{"deck_list": "9 Hidden Dragon\nSideboard\n1 Spare Key"}, {"deck_list": "9 Paper Tiger"}]
    room = server.deal("freeform", seats)
    rival = Guest(server, room.code)
    seen = rival.http.get(room.link(1)).text + json.dumps(room.view(1))
    seen += "".join(
        rival.http.get(f"/r/{room.code}/{path}").text
        for path in ("card-names", "replay?tab=log", "replay?tab=notes", "sheet/tools")
    )
    assert "Paper Tiger" in seen and "Hidden Dragon" not in seen and "Spare Key" not in seen
    guesses = [rival.post("replay/notes", text="?", card=name) for name in ("Hidden Dragon", "Nonesuch")]
    assert [each.status_code for each in guesses] == [422, 422]
    assert room.act(0, "swap", "act_as", seat=1).status_code == 403
    view = room.view(0)
    server.kill()
    server.start()
    assert room.view(0) == view


def test_the_lab_counts_the_matches_of_each_designers_game_apart(designer, server):
    other = Designer(server, "Another game")
    for each in (designer, designer, other):
        each.deal().act(1, "end", "concede")
    links = [each.page(each.url).select_one("a[href^='/lab/people']")["href"] for each in (designer, other)]
    assert "2 matches count" in designer.page(links[0]).text
    page = other.page(links[1])
    assert "1 match counts" in page.text and page.select_one(".pills [aria-current]").text == "Another game"
    assert "0 matches count" not in designer.page("/lab/people/freeform").text


def test_to_concede_alone_is_a_defeat_and_no_draw(designer):
    room = designer.deal(1)
    room.act(0, "end", "concede")
    assert room.view()["log"][-1]["text"] == "The match is lost."
    assert "A defeat" in designer.page(f"/r/{room.code}").select_one("#result").text
    assert "A defeat" in designer.page("/replays").text
    page = designer.page(designer.page(designer.url).select_one("a[href^='/lab/people']")["href"])
    found = designer.http.get(page.select_one("#downloads a")["href"]).json()
    assert (found["defeats"], found["draws"], found["unused_rules"]) == (1, 0, [])
    assert "Defeats" in page.select_one(".endings").text and "Rules" not in page.select_one(".idle").text


def test_a_coin_may_be_called_by_its_name(designer):
    designer.set_up(dice="2d6, Coin、コイン")
    assert designer.form()["dice"] == ["2d6, d2"]


def test_the_library_calls_the_starter_set_by_its_name(designer, server):
    room = server.deal("freeform")
    room.act(1, "end", "concede")
    assert "Starter set" in [each.text for each in designer.page("/replays").select("[name=version] option")]
