"""Pages name, and lead to, the set and the deck that were really used."""

from tests.app.replays.matches import conceded
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import SHEET, Designer


def own_set(server, name, sabotage):
    host = Designer(server)
    host.import_file(SHEET.format(sabotage), name=name)
    host.set = int(host.url.rpartition("/")[2])
    return host


def deal(server, host):
    return server.deal("negica", [{"deck": "sheet"}] * 2, card_set=host.set)


def test_saving_anothers_deck_says_that_it_is_a_copy_and_no_two_share_a_name(server):
    url, aki, ben = own_set(server, "Decks", 1).url, Guest(server), Guest(server)
    aki.http.post(f"{url}/deck/save", data={"name": "Mine", "text": "4 Clown"})
    builder = ben.page(ben.page(url).find("a", string="Mine")["href"])
    assert builder.select("#saves-a-copy") and builder.select_one("#deck [name=name]")["value"] == "Mine 2"
    refused = ben.http.post(f"{url}/deck/save", data={"name": "mine", "text": "3 Clown"})
    assert refused.status_code == 422 and "already a deck named" in refused.text
    assert ben.http.post(f"{url}/deck/save", data={"name": "Mine 2", "text": "3 Clown"}).is_success


def test_a_match_on_a_deleted_set_does_not_take_the_name_of_one_with_the_same_cards(server):
    gone, _ = own_set(server, "Gone", 7), own_set(server, "Twin", 7)
    before, after = deal(server, gone), deal(server, gone)
    before.act(0, "end", "concede")
    gone.http.post(f"{gone.url}/delete")
    after.act(0, "end", "concede")
    files = [server.http.get(f"/api/rooms/{room.code}/replay").json() for room in (before, after)]
    assert "Gone, version 1" in str(files[0]["set_name"]) and "A deleted set" in str(files[1]["set_name"])


def test_a_rooms_cards_link_shows_the_cards_that_it_plays_with(server):
    def names(code):
        link = host.page(f"/r/{code}").select_one(".masthead a[href*='/cards']")["href"]
        return {each.text for each in host.page(link).select(".gallery .face-name")}

    host = own_set(server, "Linked", 3)
    room = deal(server, host)
    host.room()
    host.import_file(SHEET.format(3) + "Mime,character,art,1,1,1\n")
    assert (names(room.code), names(host.code)) == ({"Juggler", "Clown"}, {"Juggler", "Clown", "Mime"})


def test_a_step_past_the_end_leads_on_to_the_replay(server):
    path, guest = f"/r/{conceded(server, 1).code}/replay", Guest(server)
    assert 'href="?"' in guest.http.get(f"{path}?step=999").text and guest.page(f"{path}?").select(
        "#scrubber"
    )
