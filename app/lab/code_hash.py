"""Tells whether two installations would play the same games."""

from hashlib import sha256
from pathlib import Path

import app.bots
import rules.effects
import rules.kernel
from rules.catalog import find_game


def code_hash(game: str) -> str:
    """A digest of the code of the game, the kernel, the effect language, the bots and the lab.

    It is of the files as they now are, which is what a new worker would load.
    """
    packages = (rules.kernel.__file__, rules.effects.__file__, app.bots.__file__, __file__)
    digest = sha256()
    for folder in (find_game(game).folder, *(Path(each).parent for each in packages)):
        for file in sorted([*folder.glob("*.py"), *folder.glob("[!.]*/*.py")], key=Path.as_posix):
            digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()[:16]
