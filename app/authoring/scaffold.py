"""Writes a new game: a copy of a template, or of the Python game in `parade/`, under another id."""

import shutil
from pathlib import Path
from string import Template

from msgspec.structs import replace

from app.words import problem
from rules.catalog import BUNDLED, template_folder
from rules.catalog.game_archives import files_at
from rules.catalog.vetting import GAME_ID
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

_HERE = Path(__file__).parent


def write_game(id: str, folder: Path, template: str | None = None) -> list[Path]:
    """Write a new game into a folder, and return its files.

    Raises `Refusal`, and then leaves the folder as it was.
    """
    if not GAME_ID.fullmatch(id) or id.endswith("-"):
        raise Refusal(problem("bad_game_id", id=id[:100]))
    if id in BUNDLED:
        raise Refusal(problem("bundled_game_id", id=id))
    files, made = _python_files(id) if template is None else _template_files(id, template), []
    try:
        # A clone's .git, say, is no reason to refuse.
        if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
            raise Refusal(problem("folder_in_use", path=str(folder)))
        made = [folder / top for top in {path.parts[0] for path in files}]
        for path, data in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_bytes(data)
    except OSError as error:
        for each in filter(Path.exists, made):
            if each.is_dir():
                shutil.rmtree(each)
            else:
                each.unlink()
        raise Refusal(problem("game_not_written", path=str(folder), cause=error.strerror)) from None
    return [folder / path for path in files]


def _title(id: str) -> str:
    return id.replace("-", " ").title()


def _template_files(id: str, template: str) -> dict[Path, bytes]:
    from rules.catalog.game_files import read_game_files, write_game_files  # slow to import

    folder = template_folder(template)
    game, _ = read_game_files(files_at(folder), folder)
    named = replace(game.table_setup, name=Wording(_title(id), _title(id)))
    return {
        Path(path): data for path, data in write_game_files(game._replace(id=id, table_setup=named)).items()
    }


def _python_files(id: str) -> dict[Path, bytes]:
    package, model = "tefuda_" + id.replace("-", "_"), _HERE / "parade"
    renames = {'id="parade"': f'id="{id}"', 'name = "Parade"': f'name = "{_title(id)}"'}
    files = {}
    for file in sorted(model.rglob("*.*")):
        if "__pycache__" not in file.parts:
            text = file.read_text("utf-8")
            for old, new in renames.items():
                text = text.replace(old, new)
            files[package / file.relative_to(model)] = text
    for path in (Path("tests/test_rules.py"), Path("pyproject.toml")):
        template = Template((_HERE / f"{path.name}.in").read_text("utf-8"))
        files[path] = template.substitute(id=id, package=package)
    return {path: text.encode() for path, text in files.items()}
