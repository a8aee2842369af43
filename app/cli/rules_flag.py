"""`--rules DIR`, which every command takes, before or after its name."""

from pathlib import Path
from typing import Annotated, Any

import typer

from rules.catalog import FOLDERS_VARIABLE, add_folders, added_games, load_failures
from rules.catalog.failures import LoadFailure

_HELP = (
    f"A game of your own: its folder, or a .tefuda file. Give it once for each, or set {FOLDERS_VARIABLE}."
)


def with_rules_flag(app: typer.Typer) -> Any:
    """The app's command, with the flag on it and on all the commands within it."""
    command = typer.main.get_command(app)
    _add_flag(command)
    return command


def _add_flag(command: Any) -> None:
    inner = getattr(command, "commands", {})
    for each in inner.values():
        _add_flag(each)

    def take(folders: list[Path] | None) -> None:
        add_folders(folders or ())
        if not inner:  # by the last command, every folder has been named
            for failure in _failures():
                typer.echo(f"A ruleset did not load. {failure.read('en')}", err=True)

    flag = typer.Option(metavar="DIR", help=_HELP, callback=take, expose_value=False)

    def holder(rules: Annotated[list[Path] | None, flag] = None) -> None: ...

    donor = typer.Typer(add_completion=False)
    donor.command()(holder)
    command.params += typer.main.get_command(donor).params


def _failures() -> list[LoadFailure]:
    if not any(any(game.folder.glob("*.html")) for game in added_games().values()):
        return load_failures()
    from app.web.rendering.game_assets import all_failures  # slow to import

    return all_failures()
