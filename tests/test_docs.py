"""The manual's links lead somewhere, and it covers what the product offers."""

import json
import re
import shlex
import shutil

import pytest
import typer

from app.cli.main import _app
from app.store.database import Database
from rules.catalog import template_folder
from rules.kernel.flow.tools import TOOLS
from tests.app.cli.test_commands import tefuda
from tests.app.lab.test_lab_commands import call
from tests.app.workshop.test_making_a_game import Maker, soup
from tests.serving import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
MANUAL = "".join(page.read_text("utf-8") for page in PAGES)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for path, anchor in re.findall(r"\]\(([^)#:]*)#?([^):]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w-]", "", each.lower().replace(" ", "-")) for each in headings]
    assert page.name == "README.md" or f"(docs/{page.name})" in PAGES[0].read_text("utf-8")


def test_every_route_flag_and_tool_is_in_the_manual(server):
    commands = typer.main.get_command(_app).commands
    flags = [
        flag
        for name in ("serve", "sim", "check-game")
        for each in commands[name].params
        for flag in each.opts
    ]
    routes = list(server.http.get("/openapi.json").json()["paths"])
    wanted = [*routes, *(flag for flag in flags if flag.startswith("--")), *(f"`{tool}`" for tool in TOOLS)]
    assert [each for each in wanted if each not in MANUAL] == []


def test_the_apis_example_makes_a_room(server):
    section = (ROOT / "docs" / "api.md").read_text("utf-8").split("## Making a room")[1].split("\n## ")[0]
    [example] = re.findall(r"```json\n(.*?)```", section, re.DOTALL)
    assert server.http.post("/api/rooms", json=json.loads(example)).status_code == 201


@pytest.mark.parametrize(("page", "language"), [("walk-through.md", "en"), ("walk-through.ja.md", "ja")])
def test_the_walk_throughs_sheet_is_imported_whole_with_no_question(server, page, language):
    [sheet] = re.findall(r"```csv\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    maker = Maker(server, "duel", language)
    preview = maker.http.post(f"{maker.url}/upload", files={"file": ("cards.csv", sheet)})
    assert not soup(preview).select("#errors, #doubts, #questions")
    assert maker.http.post(preview.url.path, data={"import": ""}).url.path == maker.url
    listed = maker.page(maker.url).text
    assert all(row.partition(",")[0] in listed for row in sheet.splitlines()[1:])
    assert server.deal("freeform", 2, card_set=maker.set).asked()["question"]["options"]


def commands_of(page):
    """The words after `tefuda` of each command in a page's shell blocks."""
    blocks = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)
    lines = [shlex.split(line, comments=True) for block in blocks for line in block.splitlines()]
    commands = [words[1:] for words in lines if words[0] == "tefuda"]
    assert commands
    return commands


def test_the_workshops_commands_run(tmp_path):
    for command in commands_of("workshop.md"):
        words = [tmp_path / word if "." in word else word for word in command]
        assert tefuda(*words, cold=True).returncode == 0, command


def test_the_commands_for_a_game_as_files_run(tmp_path):
    for command in commands_of("making-a-game.md"):
        words = [tmp_path / word if word.startswith("./") else word for word in command]
        assert tefuda(*words, cold=True).returncode == 0, command


def test_the_backups_commands_run(tmp_path):
    Database(tmp_path / "data").close()
    for name, file in commands_of("hosting.md"):
        done = tefuda(name, tmp_path / file, cold=True, TEFUDA_DATA=str(tmp_path / "data"))
        assert done.returncode == 0, name


@pytest.mark.parametrize("page", ["lab.md", "balance.md"])
def test_the_labs_commands_run(page, tmp_path, monkeypatch):
    """With few games, cut short. The one that needs a cluster is tested with the lab."""
    monkeypatch.chdir(tmp_path)
    shutil.copytree(template_folder("duel"), "my-duel")
    brief = ("--games", 1, "--jobs", 1, "--max-decisions", 2, "--bots", "random")
    for command in commands_of(page):
        assert "--cluster" in command or call(*command, *brief).exit_code == 0, command
