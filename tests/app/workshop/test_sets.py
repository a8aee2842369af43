"""Sets, their versions and decks, through the workshop's pages."""

import io
import zipfile

import pytest
from bs4 import BeautifulSoup
from PIL import Image

from tests.app.web.guest import Guest
from tests.serving import HOST_KEY, Server

SHEET = "name,type,attribute,sabotage,hp,qty\nJuggler,character,art,{},2,25\nClown,character,art,1,3,25\n"


class Designer(Guest):
    def __init__(self, server):
        super().__init__(server)
        self.http.get(f"/host?key={HOST_KEY}")
        self.url = "/workshop/negica/0"

    def upload(self, text):
        return self.http.post(f"{self.url}/upload", files={"file": ("Circus.csv", text.encode())})

    def import_file(self, text, **fields):
        response = self.http.post(self.upload(text).url, data={"import": "", **fields})
        if "/import/" not in response.url.path:
            self.url = response.url.path
        return response

    def version(self):
        return int(self.page(self.url).select_one("h1 .chip").text.split()[-1])

    def form(self, key):
        page = self.page(f"{self.url}/card?key={key}")
        fields = {each["name"]: each.get("value", "") for each in page.select(".editor input")}
        return fields | {"type": "character", "attribute": "art"}

    def edit(self, form, **changes):
        return self.http.post(f"{self.url}/card", data=form | changes)

    def exported(self):
        return self.http.get(f"{self.url}/export?format=csv").text

    def room(self):
        self.code = self.http.post(
            "/rooms", data={"game": "negica", "card_set": self.url.split("/")[-1]}
        ).url.path[3:]
        self.do("seats/1/bot")


@pytest.fixture
def designer(server):
    made = Designer(server)
    made.import_file(SHEET.format(2))
    return made


def picture(size=(40, 30), format="PNG", **extra):
    data = io.BytesIO()
    Image.new("L", size, 99).save(data, format, **extra)
    return data.getvalue()


def test_only_the_host_changes_cards(server, designer):
    guest = Guest(server)
    for path in ("upload", "import/x", "card", "copy", "restore", "delete", "watch", "art"):
        assert (
            guest.http.post(f"{designer.url}/{path}", data={"name": "x", "number": 1}).status_code == 403
        ), path
    assert "Juggler" in guest.page(designer.url).text


def test_a_failed_or_idle_import_makes_no_version(designer):
    assert "is not a whole number" in designer.import_file(SHEET.format("X")).text
    designer.import_file(SHEET.format(2))
    assert designer.version() == 1


def test_versions_are_compared_card_by_card_and_can_be_gone_back_to(designer):
    first = designer.exported()
    designer.import_file(SHEET.format(5), note="Stronger")
    page = designer.page(f"{designer.url}/compare?a=1&b=2")
    assert [" ".join(each.text.split()) for each in page.select(".difference")] == ["sabotage 2 → 5"]
    assert (
        "Stronger" in page.text
        and len(designer.page(f"{designer.url}/print?what=since-1").select(".paper .card")) == 1
    )
    designer.http.post(f"{designer.url}/restore", data={"number": 1})
    assert (designer.version(), designer.exported()) == (3, first)


def test_two_people_saving_at_once_lose_nothing(designer):
    opened = designer.form("Juggler")
    designer.edit(opened, hp="7")
    designer.edit(opened, sabotage="4")
    assert ",4,7," in designer.exported()

    clash = designer.edit(opened, hp="9")

    form = BeautifulSoup(clash.text, "html.parser")
    assert clash.status_code == 409 and "to “7”" in form.text and ",4,7," in designer.exported()
    designer.edit(opened | {each["name"]: each.get("value", "") for each in form.select(".editor input")})
    assert ",4,9," in designer.exported()


def test_importing_again_asks_before_it_overwrites_an_edit_and_remembers_the_columns(server):
    designer, sheet = Designer(server), SHEET.replace("sabotage", "Punch")
    designer.import_file(sheet.format(2), **{"column:punch": "sabotage"})
    designer.edit(designer.form("Clown"), hp="8")
    refused = designer.import_file(sheet.format(3))
    assert refused.status_code == 409 and "edited in the browser: Clown" in refused.text
    designer.import_file(sheet.format(3), overwrite="on")
    assert designer.version() == 3 and ",3,2," in designer.exported()


def test_a_deck_follows_a_renamed_card_and_tells_of_a_removed_one(server, designer):
    guest = Guest(server)
    guest.http.post(f"{designer.url}/deck/save", data={"name": "Mine", "text": "30 Juggler\n20 Clown"})
    deck = guest.page(designer.url).find("a", string="Mine")["href"]
    renamed = SHEET.format(2).replace("Juggler", "Acrobat")
    assert "“Acrobat” is “Juggler”, renamed" in designer.upload(renamed).text

    designer.import_file(renamed, **{"rename:Acrobat": "Juggler"})
    designer.import_file(renamed.replace(",2,2,", ",3,2,"))

    assert guest.page(deck).select_one("#deck-text").text.split() == ["30", "Acrobat", "20", "Clown"]
    designer.edit(designer.form("Clown"), remove="")
    assert "“Clown” is not in this version" in guest.page(deck).text
    own = deck.rpartition("=")[2]
    assert Guest(server).http.post(f"{designer.url}/deck/delete", data={"own": own}).status_code == 403
    assert guest.http.post(f"{designer.url}/deck/delete", data={"own": own}).status_code == 200


def test_a_pasted_deck_file_keeps_its_unknown_cards_when_one_is_added(designer):
    text = '<deck><zone name="main"><card number="2" name="Clown"/><card name="Nobody"/></zone></deck>'
    page = designer.http.post(f"{designer.url}/deck", data={"text": text, "add": "Clown"})
    listed = BeautifulSoup(page.text, "html.parser").select_one("#deck-text").text
    assert "3 Clown" in listed and "1x Nobody" in listed


def test_a_preview_follows_a_cell_that_is_mended_in_it(server):
    designer = Designer(server)
    assert "/import/" not in designer.import_file(SHEET.format("many"), **{"cell:0:2:3": "7"}).url.path
    assert ",7," in designer.exported()


def test_a_room_may_allow_an_illegal_deck_and_marks_it(designer):
    designer.room()
    designer.do("seats/0/list", text="12 Juggler")
    assert designer.post("start").status_code == 422
    designer.do("any-deck", allowed=True)
    designer.do("start")
    assert "With an illegal deck" in designer.page().select_one("#status").text


def test_a_match_keeps_its_cards_when_its_set_is_deleted(tmp_path):
    with Server(tmp_path / "data") as server:
        designer = Designer(server)
        designer.import_file(SHEET.format(2))
        designer.room()
        designer.do("start")
        designer.http.post(f"{designer.url}/delete")
        server.kill()
        server.start()
        assert {each.text for each in designer.page().select(".hand .face-name")} <= {"Juggler", "Clown"}
        assert designer.hands() == ["hand-0"]


def test_a_replay_names_its_version_and_forks_with_a_later_one_though_a_card_has_gone(designer):
    designer.room()
    designer.do("start")
    designer.send(concede="match")
    designer.edit(designer.form("Juggler"), hp="7")
    designer.edit(designer.form("Clown"), remove="")
    assert "Circus, version 1" in designer.page("/replays").text

    order = {"step": 0, "sitter": ["me", "bot"], "cards": f"{designer.url.split('/')[-1]}:3"}
    fork = BeautifulSoup(designer.post("replay/fork", **order).text, "html.parser")

    hand = {
        (card.select_one(".face-name").text, card.select_one(".stat-hp").text)
        for card in fork.select(".hand .card")
    }
    assert hand and hand <= {("Juggler", "7"), ("Clown", "3")}


def test_try_this_card_deals_it_into_hand_against_a_bot(designer):
    table = BeautifulSoup(
        designer.edit(designer.form(""), name="Tamer", sabotage="1", hp="1", **{"try": ""}).text,
        "html.parser",
    )
    assert "Tamer" in table.select_one("#hand-0").text and "Bot" in table.select_one("#side-1").text


def test_art_is_matched_by_name_re_encoded_and_kept_through_an_import(designer):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as zipped:
        zipped.writestr("art/JUGGLER.jpg", picture((3000, 2000), "JPEG", comment="secret") + b"<script>")
        zipped.writestr("art/lion.png", picture())
        zipped.writestr("art/Clown.png", b"broken")
    response = designer.http.post(f"{designer.url}/art", files={"files": ("art.zip", archive.getvalue())})
    assert all(told in response.text for told in ("1 card has new art", "art/lion.png", "Clown.png cannot"))
    designer.http.post(f"{designer.url}/art", data={"as": "whole"}, files={"files": ("clown.png", picture())})
    designer.import_file(SHEET.format(4))

    juggler, clown = designer.page(f"{designer.url}/print").select(".paper .face")
    served = designer.http.get(juggler.select(".face-art img")[1]["src"]).content
    assert (
        Image.open(io.BytesIO(served)).size == (1050, 700)
        and b"secret" not in served
        and b"<script>" not in served
    )
    assert clown.select_one(".whole-face") and not juggler.select_one(".whole-face")


def test_a_picture_that_is_huge_or_none_is_refused(designer):
    for data, cause in [
        (picture((8000, 7000)), "50 million pixels"),
        (b"<svg/>", "cannot be read as a picture"),
    ]:
        response = designer.http.post(f"{designer.url}/art", files={"files": ("Clown.png", data)})
        assert response.status_code == 422 and cause in response.text
    assert designer.version() == 1


def test_the_first_import_of_an_edited_starter_set_shows_the_edit(server):
    designer = Designer(server)
    sheet = designer.exported().replace(",Barker,", ",Caller,")
    page = BeautifulSoup(designer.upload(sheet).text, "html.parser")
    assert (
        "1 card differs" in page.select_one("#changes h2").text
        and "Caller" in page.select_one(".change").text
    )
    assert 'id="changes"' not in designer.upload(SHEET.format(2)).text
