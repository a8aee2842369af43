"""Writes a new game: a copy of the one in `parade/`, under another id."""

import shutil
from pathlib import Path
from string import Template

from app.words import problem
from rules.catalog import BUNDLED
from rules.catalog.vetting import GAME_ID
from rules.kernel.errors import Refusal

_HERE = Path(__file__).parent


def write_game(id: str, folder: Path) -> list[Path]:
    """Write a new game into a folder, and return its files.

    Raises `Refusal`, and then leaves the folder as it was.
    """
    if not GAME_ID.fullmatch(id) or id.endswith("-"):
        raise Refusal(problem("bad_game_id", id=id[:100]))
    if id in BUNDLED:
        raise Refusal(problem("bundled_game_id", id=id))
    files, made = _files(id), []
    try:
        # A clone's .git, say, is no reason to refuse.
        if folder.exists() and any(not each.name.startswith(".") for each in folder.iterdir()):
            raise Refusal(problem("folder_in_use", path=str(folder)))
        made = [folder / top for top in {path.parts[0] for path in files}]
        for path, text in files.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            (folder / path).write_text(text, encoding="utf-8")
    except OSError as error:
        for each in filter(Path.exists, made):
            if each.is_dir():
                shutil.rmtree(each)
            else:
                each.unlink()
        raise Refusal(problem("game_not_written", path=str(folder), cause=error.strerror)) from None
    return [folder / path for path in files]


def _files(id: str) -> dict[Path, str]:
    package, model = "tefuda_" + id.replace("-", "_"), _HERE / "parade"
    renames = {'id="parade"': f'id="{id}"', 'name = "Parade"': f'name = "{id.replace("-", " ").title()}"'}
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
    return files
