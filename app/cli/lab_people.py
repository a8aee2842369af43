"""`tefuda people`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.lab_flags import CsvFolder
from app.cli.lab_output import show
from app.cli.output import FOUND_WANTING, AsJson, refusals_exit
from app.lab.people import Played, people_report, played
from app.replays.files import MAX_FILE_BYTES, ReplayFile, read_file
from app.words import problem
from rules.kernel.errors import Refusal


def _read(path: Path) -> ReplayFile:
    with path.open("rb") as file:
        try:
            return read_file(file.read(MAX_FILE_BYTES + 1))
        except Refusal as refusal:
            raise Refusal.because("about", name=str(path), message=refusal.problems[0].message) from None


def people(
    files: Annotated[
        list[Path], typer.Argument(exists=True, dir_okay=False, help="Replay files of one game.")
    ],
    csv: CsvFolder = None,
    as_json: AsJson = False,
) -> None:
    """Report on people's matches, as `matchups` and `card-stats` do on bots' games."""
    matches: list[Played] = []
    games = set()
    with refusals_exit(FOUND_WANTING, as_json):
        for path in dict.fromkeys(files):
            file = _read(path)
            if (
                file.result is None
                or file.result.stopped
                or file.teaching
                or {"bots", "with_bot", "forked"} & {*file.marks}
            ):
                typer.echo(
                    f"Left out {path}: it is unfinished, forked, for teaching, or had a bot in it.", err=True
                )
            else:
                games.add(file.game)
                matches.append(played(str(path), file))
        if len(games) != 1:
            raise Refusal(problem("lab_two_games" if games else "lab_no_matches", games=sorted(games)))
    show(people_report(games.pop(), matches), ("decks", "meetings", "endings", "cards"), csv, as_json)
