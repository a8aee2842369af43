"""`tefuda serve`."""

import os
import sys
import threading
import webbrowser
from pathlib import Path
from typing import Annotated

import segno
import typer

from app.cli.console import output_that_never_waits
from app.cli.data_folder import DEFAULT_FOLDER, DataFolder
from app.cli.output import FOUND_WANTING, WRONG_CALL, refusals_exit
from app.words import problem
from rules.catalog import find_game
from rules.kernel.errors import Refusal


def _print_qr_code(url: str) -> None:
    """Half blocks make it small, but not every console has them."""
    has_blocks = "▀".encode(sys.stdout.encoding or "ascii", errors="ignore") != b""
    segno.make(url).terminal(sys.stdout, compact=has_blocks, border=2)


def _watched(text: str) -> tuple[str, Path]:
    game, _, path = text.partition("=")
    if not path:
        raise Refusal(problem("not_a_watch", text=text))
    return find_game(game).id, Path(os.path.expanduser(path))  # noqa: PTH111 (Path raises for an unknown user)


def serve(
    host: Annotated[
        str, typer.Option(help="The address to listen on. The default is every one.")
    ] = "0.0.0.0",
    port: Annotated[int, typer.Option(metavar="N", min=0, max=65535, help="0 picks a free port.")] = 8000,
    data: DataFolder = DEFAULT_FOLDER,
    open_page: Annotated[bool, typer.Option("--open", help="Open the host's page in a browser.")] = False,
    allow_host: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A name, besides this machine's own, by which it is reached."),
    ] = None,
    bot_pause: Annotated[
        float,
        typer.Option(
            metavar="N",
            min=0,
            max=60,
            help="Seconds that a bot waits before a move, so that people can follow.",
        ),
    ] = 0.7,
    watch: Annotated[
        list[str] | None,
        typer.Option(metavar="GAME=FILE", help="A sheet, each good save of which is a new version."),
    ] = None,
) -> None:
    """Serve the table on the LAN. TEFUDA_HOST_KEY sets the host key."""
    from app.web import server  # slow to import, and no other command needs it

    with refusals_exit(WRONG_CALL):
        watched = [_watched(each) for each in watch or ()]

    def announce(links: server.Links) -> None:
        _print_qr_code(links.lan or links.own)
        if links.lan:
            print(f"Friends on this network open  {links.lan}")
        else:
            print(f"Only this machine can open    {links.own}")
        print(f"Your own link, as the host    {links.host}")
        print(f"Matches are stored in         {data}")
        print("Press Ctrl+C to stop.", flush=True)
        if open_page:  # some browsers do not return until they are closed
            threading.Thread(target=webbrowser.open, args=[links.host], daemon=True).start()

    with output_that_never_waits(), refusals_exit(FOUND_WANTING):
        server.serve(
            host,
            port,
            data,
            os.environ.get("TEFUDA_HOST_KEY"),
            allow_host or [],
            bot_pause,
            watched,
            announce,
        )
