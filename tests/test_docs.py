"""The manual's links lead somewhere, and it covers what the product offers."""

import json
import re

import pytest
import typer

from app.cli.main import _app
from rules.kernel.tools import TOOLS
from tests.app.cli.test_commands import tefuda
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
    [example] = re.findall(r"```json\n(.*?)```", (ROOT / "docs" / "api.md").read_text("utf-8"), re.DOTALL)
    assert server.http.post("/api/rooms", json=json.loads(example)).status_code == 201


def test_the_workshops_commands_run(tmp_path):
    [block] = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "workshop.md").read_text("utf-8"), re.DOTALL)
    for line in block.splitlines():
        words = [tmp_path / word if "." in word else word for word in line.split()[1:]]
        assert tefuda(*words).returncode == 0, line
