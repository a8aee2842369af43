"""`tefuda backup` and `tefuda restore`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.data_folder import DEFAULT_FOLDER, DataFolder
from app.cli.output import FOUND_WANTING, AsJson, print_json, refusals_exit

if TYPE_CHECKING:
    from app.store.backup import Contents


def _counted(contents: "Contents") -> str:
    return f"rooms: {contents.rooms:,}, card sets: {contents.card_sets:,}, pictures: {contents.pictures:,}"


def backup(
    file: Annotated[Path, typer.Argument(dir_okay=False, help="The zip file to write.")],
    data: DataFolder = DEFAULT_FOLDER,
    as_json: AsJson = False,
) -> None:
    """Copy every match, card set and picture into one file. The server may be running."""
    from app.store import backup as backups  # slow to import

    with refusals_exit(FOUND_WANTING, as_json):
        contents = backups.back_up(data, file)
    if as_json:
        print_json({"ok": True, "contents": contents})
    else:
        print(f"Backed up {data} to {file} ({_counted(contents)}).")


def restore(
    file: Annotated[Path, typer.Argument(exists=True, dir_okay=False, help="A backup.")],
    data: DataFolder = DEFAULT_FOLDER,
    as_json: AsJson = False,
) -> None:
    """Put a backup in place of the data, which is kept beside it. Stop the server first."""
    from app.store import backup as backups  # slow to import

    with refusals_exit(FOUND_WANTING, as_json):
        restored = backups.restore(file, data)
    if as_json:
        print_json({"ok": True, "contents": restored.contents, "kept": restored.kept and str(restored.kept)})
        return
    print(f"Restored {file} to {data} ({_counted(restored.contents)}).")
    if restored.kept:
        print(f"What was there is kept in {restored.kept}")
