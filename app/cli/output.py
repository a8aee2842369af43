"""Printing that every command shares."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import msgspec
import typer

from rules.kernel.errors import Refusal

AsJson = Annotated[bool, typer.Option("--json", help="Print one JSON value and nothing else.")]

FOUND_WANTING, WRONG_CALL = 1, 2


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
