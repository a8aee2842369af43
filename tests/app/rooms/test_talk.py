"""Chat, flags and rematches."""

from tests.app.web.guest import Guest
from tests.serving import Server


def table_for_two(server):
    aki = Guest(server).make_room()
    ben = Guest(server, aki.code)
    ben.do("seats/1/sit", name="Ben")
    aki.do("start")
    return aki, ben


def remarks(guest):
    return [" ".join(each.text.split()) for each in guest.page().select("#remarks p")]


def test_chat_stays_text_and_outlasts_a_restart(tmp_path):
    with Server(tmp_path / "data") as server:
        aki, ben = table_for_two(server)
        aki.send(chat="<script>こんにちは</script>")
        aki.send(chat="   ")
        Guest(server, aki.code).send(chat="Go on!")
        assert "1000 characters" in ben.send(chat="x" * 1001).text
        server.kill()
        server.start()
        assert remarks(ben) == ["Aki <script>こんにちは</script>", "A spectator Go on!"]


def test_a_flag_on_a_card_in_hand_keeps_its_secret_until_the_end(server):
    aki, ben = table_for_two(server)
    card = aki.page().select_one(".hand .card")
    name = card.select_one(".face-name").text
    assert ben.send(flag="Mine?", card=card["id"]).status_code == 409

    aki.send(flag="Too cheap", card=card["id"])

    assert remarks(aki) == [f"Aki ⚑ {name} Too cheap"]
    assert remarks(ben) == remarks(Guest(server, aki.code)) == ["Aki ⚑ raised a flag."]
    ben.send(concede="match")
    assert remarks(ben) == remarks(aki)


def test_decks_can_be_swapped_for_a_rematch_only_if_they_differ(server):
    for decks_differ in (True, False):
        aki = Guest(server)
        game = "negica" if decks_differ else "shedding"
        aki.code = aki.http.post("/rooms", data={"game": game}).url.path[3:]
        for seat in range(1, 2 if decks_differ else 3):
            aki.do(f"seats/{seat}/bot")
        aki.do("start")
        aki.send(stop="enough")
        assert aki.page().select("#rematch")
        assert bool(aki.page().select("[name=swap]")) == decks_differ


def test_a_rematch_is_one_click_and_is_dealt_once(server):
    aki, ben = table_for_two(server)
    assert aki.post("rematch").status_code == 409
    ben.send(concede="match")
    assert Guest(server, aki.code).post("rematch").status_code == 403

    urls = {str(guest.post("rematch", swap=guest is aki).url) for guest in (aki, ben)}

    [url] = urls
    aki.code = ben.code = url.rpartition("/")[2]
    view = server.http.get(f"/api/rooms/{aki.code}/view").json()
    assert [(seat["name"], seat["deck"]) for seat in view["seats"]] == [
        ("Aki", "Rooftop Wreckers"),
        ("Ben", "Opening Rush"),
    ]
    assert (aki.hands(), ben.hands(), view["result"]) == (["hand-0"], ["hand-1"], None)
