"""`tefuda replay`."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from app.cli.output import FOUND_WANTING, WRONG_CALL, AsJson, print_json, refusals_exit

replay = typer.Typer(
    help="Work with replay files.", epilog="Example: tefuda replay check match.json", no_args_is_help=True
)


@replay.command(epilog="Example: tefuda replay check negica-K7M3P.json --json")
def check(file: Annotated[Path, typer.Argument(help="A replay file.")], as_json: AsJson = False) -> None:
    """Check that every step of a replay file can be shown. No rule is run."""
    from app.replays.files import load_file, read_file  # slow to import
    from app.workshop.parsed_sets import name_warnings

    with refusals_exit(WRONG_CALL, as_json):
        data = load_file(file)
    with refusals_exit(FOUND_WANTING, as_json):
        record = read_file(data)
    for each in asyncio.run(name_warnings(record.game, record.contents)):
        typer.echo(f"warning: {each.message.en}", err=True)
    result, steps = record.result, len(record.steps) - 1
    if as_json:
        print_json({"ok": True, "game": record.game, "steps": steps, "result": result})
        return
    if result is None:
        outcome = "unfinished"
    elif result.winners:
        outcome = "won by " + ", ".join(repr(record.info.seats[seat].name) for seat in result.winners)
    elif result.stopped is not None:
        outcome = "stopped"
    else:
        outcome = "drawn" if len({seat.team for seat in record.info.seats}) > 1 else "lost"
    print(f"A sound replay of {record.game}: {steps:,} steps, {outcome}.")
