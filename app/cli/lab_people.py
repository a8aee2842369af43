"""`tefuda people`."""

from pathlib import Path
from typing import Annotated

import typer

from app.cli.lab_flags import CsvFolder
from app.cli.lab_output import show
from app.cli.output import FOUND_WANTING, AsJson, refusals_exit


def people(
    files: Annotated[
        list[Path], typer.Argument(exists=True, dir_okay=False, help="Replay files of one game.")
    ],
    csv: CsvFolder = None,
    as_json: AsJson = False,
) -> None:
    """Report on people's matches, as `matchups` and `card-stats` do on bots' games."""
    from app.lab.people import report_on_files  # it brings the database along, which slows every start

    def left_out(path: Path) -> None:
        why = "it is unfinished, stopped, forked, a card trial or for teaching, or had a bot in it"
        typer.echo(f"Left out {path}: {why}.", err=True)

    with refusals_exit(FOUND_WANTING, as_json):
        report = report_on_files(files, left_out)
    show(report, ("decks", "meetings", "endings", "cards"), csv, as_json)
