"""The printing and the flags that several commands share."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated, Any

import msgspec
import typer

from rules.kernel.errors import Refusal

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]

FOUND_WANTING, WRONG_CALL = 1, 2


def seed_option(help: str, lowest: int, highest: int) -> Any:
    """Make a `--seed` whose bounds are named only in its error, since they are too long for the help."""

    def check(seed: int) -> int:
        if not lowest <= seed <= highest:
            raise typer.BadParameter(f"{seed} is not between {lowest} and {highest}.")
        return seed

    return typer.Option(metavar="N", help=help, callback=check)


def print_json(value: object) -> None:
    """Print a value as JSON, in ASCII, which reads the same whatever the console's encoding."""
    print(json.dumps(msgspec.to_builtins(value)))


@contextmanager
def refusals_exit(status: int, as_json: bool = False) -> Iterator[None]:
    """Print a refusal that the block raises, and exit with this status."""
    try:
        yield
    except Refusal as refusal:
        typer.echo(str(refusal), err=True)
        if as_json:
            print_json({"ok": False, "detail": str(refusal)})
        raise typer.Exit(status) from None
