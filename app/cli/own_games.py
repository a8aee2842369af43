"""`tefuda new-game`, `tefuda pack` and `tefuda check-game`."""

import os
import shlex
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.authoring.scaffold import write_game
from app.cli.output import FOUND_WANTING, WRONG_CALL, AsJson, print_json, refusals_exit, seed_option
from app.cli.workshop import write_file
from app.words import problem
from rules.catalog import TEMPLATES, game_archives, has_game, place_of
from rules.catalog.failures import InvalidRuleset
from rules.catalog.game_archives import GAME_FILE, SUFFIX, files_at
from rules.kernel.errors import Refusal

if TYPE_CHECKING:
    from app.authoring.findings import Finding


_TEFUDA = os.environ.get("_TEFUDA_CALLED_AS", "tefuda")  # in a clone, `tefuda` is not on the path


def _as_typed(folder: Path) -> str:
    """Windows' prompt takes a single quote for part of the name."""
    return subprocess.list2cmdline([folder]) if sys.platform == "win32" else shlex.quote(str(folder))


def new_game(
    id: Annotated[str, typer.Argument(metavar="ID", help="Small letters, digits and hyphens.")],
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A new or an empty folder.")],
    template: Annotated[
        str | None,
        typer.Option("--from", metavar="TEMPLATE", help=f"A game with no Python: {', '.join(TEMPLATES)}."),
    ] = None,
) -> None:
    """Write a small complete game, to change into your own."""
    with refusals_exit(WRONG_CALL):
        files = write_game(id, folder, template)
    where = _as_typed(folder)
    print("Wrote", *(f"  {file}" for file in files), sep="\n")
    print(f"\nPlay it:       {_TEFUDA} serve --rules {where}")
    print(f"Let bots play: {_TEFUDA} sim {id} --rules {where}")
    print(f"Check it:      {_TEFUDA} check-game {where}")
    if template:
        print(f"Pass it on:    {_TEFUDA} pack {where} {id}{SUFFIX}")


def pack(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder of a game with no Python.")],
    file: Annotated[Path, typer.Argument(metavar="FILE", help=f"The file to write, ending in {SUFFIX}.")],
) -> None:
    """Make one file of a game's rules, set-up, cards, decks and art."""
    from rules.catalog.game_files import read_game_files, write_game_files  # slow to import

    with refusals_exit(WRONG_CALL):
        if not folder.is_dir():
            raise Refusal(problem("no_game_folder", path=str(folder)))
        if not (folder / GAME_FILE).exists():
            raise Refusal(problem("not_a_written_game", path=str(folder)))
        if file.exists() and file.suffix != SUFFIX:
            raise Refusal(problem("not_overwritten", path=str(file)))
    with refusals_exit(FOUND_WANTING):
        try:
            game, _ = read_game_files(files_at(folder), folder)
        except InvalidRuleset as unfit:
            raise unfit.as_refusal() from None
    write_file(file, game_archives.pack(write_game_files(game)))
    print(f"Wrote {file}\n\nPlay it: {_TEFUDA} serve --rules {_as_typed(file)}")


def check_game(
    folder: Annotated[
        Path, typer.Argument(metavar="DIR", help="The game's folder or file, or a loaded game's id.")
    ],
    games: Annotated[
        int, typer.Option(metavar="N", min=1, max=100_000, help="How many random games to play.")
    ] = 16,
    seed: Annotated[int, seed_option("The first game's seed.", 0, 10**18)] = 0,
    replays: Annotated[
        Path | None, typer.Option(help="Where the replays of failures go. The default is DIR/failures.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Run the conformance suite on a game of your own, and explain what fails."""
    from app.authoring.checking import check_folder  # slow to import

    with refusals_exit(WRONG_CALL, as_json):
        replays = replays or (folder.parent if folder.is_file() else folder) / "failures"
        if not folder.exists() and has_game(str(folder)):
            folder = place_of(str(folder))
        if not folder.exists():
            raise Refusal(problem("no_game_folder", path=str(folder)))
    verdict = check_folder(folder, range(seed, seed + games), replays)
    if as_json:
        print_json(verdict)
    else:
        for each in verdict.problems:
            print(*_lines(each, folder), sep="\n", end="\n\n")
        name = ", ".join(verdict.games) or str(folder)
        played = f": {verdict.played:,} random {'game' if verdict.played == 1 else 'games'}"
        played += f", {verdict.finished:,} played to the end, {verdict.steps:,} steps"
        print(f"{name} {'passes' if verdict.ok else 'fails'}{played if verdict.played else ''}.")
        if any(each.replay for each in verdict.problems):
            print(f"To watch a replay, run `{_TEFUDA} serve` and import its file on the Replays page.")
    raise typer.Exit(0 if verdict.ok else FOUND_WANTING)


def _lines(found: "Finding", folder: Path) -> list[str]:
    first, *evidence = found.message.splitlines() or [""]
    lines = evidence
    if found.file is not None:
        lines.append(found.file if found.line is None else f"{found.file}:{found.line}")
    if found.code is not None:
        lines.append(f"    {found.code}")
    lines += textwrap.wrap(found.advice, 96)
    if found.seed is not None:
        when = "in the set-up" if found.step is None else f"step {found.step}"
        options = "".join(f", {id}={str(value).lower()}" for id, value in (found.options or {}).items())
        again = f"{_TEFUDA} check-game {_as_typed(folder)} --seed {found.seed} --games 1"
        lines += [f"Seed {found.seed}, {when}{options}. To see it again: {again}"]
    if found.replay is not None:
        lines.append(f"Replay: {found.replay}")
    return [f"{found.level.capitalize()}: {first}", *(f"  {line}" for line in lines)]
