"""The `tefuda` command."""

import io
import sys

import typer

from app.cli.backup import backup, restore
from app.cli.games import games
from app.cli.own_games import check_game, new_game, pack
from app.cli.replay import replay
from app.cli.rules_flag import with_rules_flag
from app.cli.serve import serve
from app.cli.sim import add_lab_commands
from app.cli.workshop import cards, deck

_app = typer.Typer(
    help="A playtesting table for card games.",
    epilog="Example: tefuda serve",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,  # the help that Rich draws puts <bool> after every switch
)
_app.command(epilog="Example: tefuda serve --port 8080 --data ./playtests")(serve)
_app.command(epilog="Example: tefuda games --json")(games)
add_lab_commands(_app)
_app.command(epilog="Example: tefuda new-game my-game ./my-game --from duel")(new_game)
_app.command(epilog="Example: tefuda pack ./my-game my-game.tefuda")(pack)
_app.command(epilog="Example: tefuda check-game ./my-game")(check_game)
_app.command(epilog="Example: tefuda backup playtests.zip")(backup)
_app.command(epilog="Example: tefuda restore playtests.zip")(restore)
_app.add_typer(replay, name="replay")
_app.add_typer(cards, name="cards")
_app.add_typer(deck, name="deck")


def main() -> None:
    """Run the command that the arguments name."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # an old console lacks letters that cards' names have
    command = with_rules_flag(_app)
    for each in command.commands.values():
        each.short_help = each.help.partition("\n\n")[0]  # or the list of commands cuts it at the line's end
    command(prog_name="tefuda")
