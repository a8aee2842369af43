"""Tells whether two installations would play the same games."""

from hashlib import sha256
from pathlib import Path

import app.bots
import rules.effects
import rules.kernel
import rules.written
from rules.catalog import find_game


def code_hash(game: str) -> str:
    """A digest of the code of the game, the engine, the bots and the lab, and of the game's own data files.

    It is of the files as they now are, which is what a new worker would load.
    """
    packages = (rules.kernel, rules.effects, rules.written, app.bots)
    folders = [*(Path(each.__path__[0]) for each in packages), Path(__file__).parent]
    own = find_game(game).folder
    data = (each for each in own.glob("[!.]*") if each.is_file() and each.suffix in (".toml", ".txt"))
    # A game's folder may hold anything further down, such as a virtual environment.
    own_code = [*own.glob("*.py"), *own.glob("[!.]*/*.py")]
    digest = sha256()
    for files in (data, own_code, *(each.rglob("*.py") for each in folders)):
        for file in sorted(files, key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
