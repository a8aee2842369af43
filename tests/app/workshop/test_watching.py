"""A watched file: which saves are taken, which wait, and what stays with each card."""

import asyncio
import time
from contextlib import closing

import pytest
from bs4 import BeautifulSoup

from app.store.database import Database
from app.workshop import watching
from app.workshop.exports import as_csv
from app.workshop.sets import Sets
from rules.catalog import find_game
from rules.kernel.errors import Refusal
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import SHEET, Designer, picture
from tests.serving import Server

NAMES = ["Dragon", "Elf", "Fairy", "Giant", "Hydra", "Imp", "Jinn", "Kraken"]
CARDS = {name: f"character,art,{at},{at + 1},when played: draw {at + 1}" for at, name in enumerate(NAMES)}
ANGEL = {"Angel": "character,comedy,9,9,"}


def sheet(cards, ids=False):
    lines = [f"{f'{at},' * ids}{name},{cells}" for at, (name, cells) in enumerate(cards.items(), 1)]
    return "\n".join([f"{'id,' * ids}name,type,attribute,sabotage,hp,effect", *lines])


def without(*names):
    return {name: cells for name, cells in CARDS.items() if name not in names}


def eventually(wanted):
    for _ in range(600):
        if wanted():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")


class Watcher(Designer):
    """A designer whose set is watched, with a deck of 20 Dragon and a picture on that card."""

    def __init__(self, server, file, text):
        super().__init__(server)
        self.file = file
        file.write_text(text)
        self.url = self.http.post(f"{self.url}/watch", data={"path": str(file)}).url.path
        self.http.post(f"{self.url}/deck/save", data={"name": "Mine", "text": "20 Dragon"})
        self.http.post(f"{self.url}/art", files={"files": ("Dragon.png", picture())})

    def held(self):
        return self.page("/replays").select_one("#held-saves a")

    def save(self, text):
        """Return the link to the save's questions, or None if it was taken."""
        version = self.version()
        self.file.write_text(text)
        eventually(lambda: self.version() > version or self.held())
        return self.held()

    def answer(self, link, **answers):
        """Import from the preview, with what it proposes but for `answers`."""
        preview = self.http.get(link["href"])
        proposed = BeautifulSoup(preview.text, "html.parser").select("#questions input[checked]")
        fields = {each["name"]: each["value"] for each in proposed}
        return self.http.post(preview.url, data={"import": "", **fields, **answers})

    def deck(self):
        page = self.page(self.page(self.url).find("a", string="Mine")["href"])
        return page.select_one("#deck-text").text.strip()

    def pictured(self):
        faces = self.page(f"{self.url}/print").select(".paper .face")
        return [each.select_one(".face-name").text for each in faces if each.select("[src^='/pictures']")]


@pytest.fixture
def watch(server, tmp_path):
    made = []
    yield lambda text: made.append(Watcher(server, tmp_path / "cards.csv", text)) or made[0]
    made[0].http.post(f"{made[0].url}/delete")


def test_renumbered_ids_wait_and_decks_and_pictures_stay_with_their_cards(server, watch):
    designer = watch(sheet(CARDS, ids=True))
    link = designer.save(sheet(ANGEL | CARDS, ids=True))
    assert "The id and the name of 8 cards disagree" in link.text and designer.version() == 2
    assert not Guest(server).page("/").select("#held-saves")
    assert Guest(server).http.get("/held-saves").status_code == 403

    designer.answer(link)

    assert (designer.deck(), designer.pictured(), designer.held()) == ("20 Dragon", ["Dragon"], None)
    assert not designer.save(sheet(ANGEL | CARDS, ids=True).replace("Dragon", "Wyrm"))
    assert (designer.deck(), designer.pictured()) == ("20 Wyrm", ["Wyrm"])


def test_two_cards_may_swap_names_if_the_designer_says_so(watch):
    designer = watch(sheet(CARDS, ids=True))
    swapped = sheet(CARDS, ids=True).replace("1,Dragon", "1,Elf").replace("2,Elf", "2,Dragon")
    designer.answer(designer.save(swapped), follow="ids")
    assert (designer.deck(), designer.pictured()) == ("20 Elf", ["Elf"])


def test_an_id_given_to_another_card_does_not_put_it_in_decks(watch):
    designer = watch(sheet(CARDS, ids=True))
    designer.answer(designer.save(sheet(ANGEL | without("Dragon"), ids=True)))
    assert "Angel" in designer.exported() and (designer.deck(), designer.pictured()) == ("", [])


def test_a_rename_without_an_id_waits_though_a_number_changed_too(watch):
    designer = watch(sheet(CARDS))
    link = designer.save(sheet(CARDS).replace("Dragon,character,art,0,1", "Wyrm,character,art,5,5"))
    assert "Was it renamed?" in link.text and designer.deck() == "20 Dragon"
    designer.answer(link)
    assert (designer.deck(), designer.pictured()) == ("20 Wyrm", ["Wyrm"])


@pytest.mark.parametrize("ids", [False, True])
def test_a_card_that_is_cut_and_pasted_back_has_its_picture_and_decks(watch, ids):
    whole = sheet(CARDS, ids)
    designer = watch(whole)
    assert not designer.save("\n".join(line for line in whole.split("\n") if "Dragon" not in line))
    assert not designer.save(whole)
    assert (designer.deck(), designer.pictured()) == ("20 Dragon", ["Dragon"])
    designer.http.post(f"{designer.url}/restore", data={"number": 1})
    assert designer.pictured() == ["Dragon"]


def test_a_loss_waits_until_it_is_confirmed_or_ignored(watch):
    designer = watch(sheet(CARDS))
    no_effects = "\n".join(line.rpartition(",")[0] for line in sheet(CARDS).split("\n"))
    for text, told in [
        (no_effects, "effect column would be emptied on 8 cards"),
        (sheet(CARDS | {"Elf": ""}), "Only the name of “Elf”"),
    ]:
        assert designer.save(text) and told in designer.page(designer.url).text
        designer.http.post(f"{designer.url}/ignore")
        assert not designer.held()
    link = designer.save(sheet(without("Jinn", "Kraken")))
    refused = designer.answer(link)
    assert refused.status_code == 409 and "2 of 8 cards would be removed" in refused.text
    assert designer.version() == 2
    designer.answer(link, loss="on")
    assert designer.version() == 3 and not designer.held()


def test_a_file_cut_short_or_many_blanked_cells_wait_but_one_cards_loss_does_not(tmp_path):
    async def is_taken(sets, text):
        (file := tmp_path / "cards.csv").write_bytes(text)
        try:
            staged = await watching.stage(sets.find("negica", 1), watching.read_save(file))
        except Refusal:  # it was cut inside a character or a quotation
            return False
        found = await staged.preview(sets)
        return not (found.reading.errors or found.questions)

    def written(rows):
        return as_csv(find_game("negica"), rows)

    def blanked(at, column="effect"):
        return [row | {column: ""} if number in at else row for number, row in enumerate(rows)]

    async def run(sets):
        (file := tmp_path / "cards.csv").write_bytes(whole)
        await watching.watch_from_start(sets, "negica", file)
        start, end = len(written(rows[:-1])), len(whole.rstrip(b",\r\n"))
        for length in [*range(start, end, 9), end - 1]:
            assert not await is_taken(sets, whole[:length]), whole[start:length]
        assert not await is_taken(sets, written(blanked(range(len(rows) - 25, len(rows)))))
        assert not await is_taken(sets, written(blanked(with_effects[:5])))
        assert await is_taken(sets, whole[:end])
        assert await is_taken(sets, written(blanked(with_effects[5:6])))
        assert await is_taken(sets, written(rows[:20] + rows[21:]))

    rows = list(find_game("negica").starter_set.rows)
    whole, with_effects = written(rows), [at for at, row in enumerate(rows) if row["effect"]]
    with closing(Database(tmp_path / "data")) as database:
        asyncio.run(run(Sets(database)))


def test_a_save_like_the_last_is_taken_after_an_import(watch):
    designer = watch(sheet(CARDS))
    designer.import_file(sheet(ANGEL | CARDS))
    assert not designer.save(sheet(CARDS)) and "Angel" not in designer.exported()


def test_a_refused_path_stays_in_its_form_beside_the_reason(server):
    designer = Designer(server)
    response = designer.http.post(f"{designer.url}/watch", data={"path": "~nobody-here/cards.csv"})
    form = BeautifulSoup(response.text, "html.parser").select_one("details[open] form[action$='/watch']")
    assert response.status_code == 422 and form.input["value"] == "~nobody-here/cards.csv"
    assert "Cannot read" in form.select_one(".problem").text


def test_a_save_that_met_a_full_disk_is_tried_again(tmp_path, monkeypatch, caplog):
    def limit_pages(database, pages):
        database.write_now(
            lambda session: session.connection().exec_driver_sql(f"PRAGMA max_page_count={pages}").all()
        )

    async def run(database):
        sets = Sets(database)
        await watching.watch_from_start(sets, "negica", file)
        poller = watching.FileWatch(sets)
        limit_pages(database, 1)
        file.write_text(sheet({f"Card {7**at}": ANGEL["Angel"] for at in range(200)} | CARDS))
        for _ in range(3):
            await poller.look()
        assert sets.all()[1].newest == 1 and caplog.text.count("disk is full") == 1
        limit_pages(database, 100_000)
        await poller.look()
        assert sets.all()[1].newest == 2 and not sets.held_saves()

    monkeypatch.setattr(watching, "_RETRY_SECONDS", 0)
    file = tmp_path / "cards.csv"
    file.write_text(sheet(CARDS))
    with closing(Database(tmp_path / "data")) as database:
        asyncio.run(run(database))


def test_each_good_save_is_a_version_and_across_a_restart(tmp_path):
    def save_as_excel_does(text):
        (tmp_path / "~tmp").write_text(text)
        file.rename(tmp_path / "~old")
        (tmp_path / "~tmp").rename(file)

    file = tmp_path / "カード 表.csv"
    file.write_text(SHEET.format(1))
    with Server(tmp_path / "data", "--watch", f"negica={file}") as server:
        designer = Designer(server)
        designer.url = "/workshop/negica/1"
        save_as_excel_does(SHEET.format(2))
        eventually(lambda: designer.version() == 2)

        save_as_excel_does(SHEET.format("X"))
        eventually(lambda: "Row 2 · sabotage “X” is not" in designer.page(designer.url).text)
        assert designer.version() == 2

        server.kill()
        save_as_excel_does(SHEET.format(3))
        server.start()
        eventually(lambda: designer.version() == 3)
        assert ",3,2," in designer.exported() and "not taken in" not in designer.page(designer.url).text
