"""Finds the games: those bundled, those in folders that the host names, and those of installed packages.

An id is only ever looked up among these. No id, from a request or from a file, says what to import.
"""

import os
from collections.abc import Iterable
from functools import cache
from importlib import import_module
from importlib.metadata import entry_points
from pathlib import Path

from rules.catalog.failures import ID_LINE, LoadFailure, failure_in
from rules.catalog.loading import Loaded, load_entry_point, load_folder
from rules.kernel.cards.faces import CardSet
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Refusal, nearest
from rules.kernel.match.config import contents_of
from rules.kernel.match.ruleset import Ruleset

FOLDERS_VARIABLE = "TEFUDA_RULES"
ENTRY_POINTS = "tefuda.rulesets"

BUNDLED = ("negica", "trino", "amaterasu", "doctor-who", "cyberpunk", "freeform")


def game_ids() -> list[str]:
    """Return the id of every game, the host's own first."""
    return [*added_games(), *_bundled_ids()]


def ruled_game_ids() -> list[str]:
    """The games whose rules are enforced, and which so have questions and bots."""
    return [id for id in game_ids() if find_game(id).enforced]


def find_game(id: str) -> Ruleset:
    """Return the ruleset with this id. Raises `Refusal` if there is none."""
    if id in _bundled_ids():
        return _bundled(id)
    if id not in added_games():
        raise Refusal.because("unknown_game", name=id, known=game_ids(), hint=nearest(id, game_ids()))
    return added_games()[id]


def read_set(game: str, contents: SetContents, earlier: CardSet | None = None) -> CardSet:
    """Read one version of a set. Raises `Refusal` if a card or the set-up is unfit.

    Its ruleset is `find_game(game).for_cards(...)` of it, which for a designer's game is the set's own.
    Cards that are as they were in an `earlier` set are not read again.
    """
    ruleset = find_game(game)
    if contents == contents_of(ruleset, ruleset.starter_set):  # most matches pin it
        return ruleset.starter_set
    if ruleset.table_setup is None or contents.table_setup is None:
        return ruleset.read_cards(contents.rows, earlier)
    from rules.written.freeform.ruleset import read_free_table  # only a designer's game needs it

    return read_free_table(contents.table_setup.check(), contents.rows, earlier, id=game)


def add_folders(folders: Iterable[Path]) -> None:
    """Look for games in these folders too.

    They are kept in the environment, so that every process that this one starts finds them too.
    """
    paths = map(os.path.expanduser, folders)  # a Path's own raises for an unknown user
    named = [os.environ.get(FOLDERS_VARIABLE, ""), *(str(Path(each).absolute()) for each in paths)]
    os.environ[FOLDERS_VARIABLE] = os.pathsep.join(filter(None, named))


def added_games() -> dict[str, Ruleset]:
    """The games that are not bundled."""
    return _added(os.environ.get(FOLDERS_VARIABLE, ""))[0]


def load_failures() -> list[LoadFailure]:
    """Return why each added game that did not load failed."""
    return _added(os.environ.get(FOLDERS_VARIABLE, ""))[1]


def games_in(folder: Path) -> tuple[list[Ruleset], list[LoadFailure]]:
    """Add a folder, and return the games in it and why any did not load. A bundled game's folder will do."""
    for id in _bundled_ids():
        if folder.resolve() == _folder_of(id).resolve():
            return [_bundled(id)], []
    # First, so that it is this folder's game that keeps an id which another has too.
    os.environ[FOLDERS_VARIABLE] = os.pathsep.join([str(folder), os.environ.get(FOLDERS_VARIABLE, "")])
    games: dict[str, Ruleset] = {}
    failures = _register(load_folder(folder), games)
    return list(games.values()), failures


def _folder_of(bundled_id: str) -> Path:
    package = "written" if bundled_id == "freeform" else "games"
    return Path(__file__).parent.parent / package / bundled_id.replace("-", "_")


@cache
def _bundled_ids() -> list[str]:
    return [id for id in BUNDLED if (_folder_of(id) / "ruleset.py").exists()]


@cache
def _bundled(id: str) -> Ruleset:
    ruleset: Ruleset = import_module(".".join([*_folder_of(id).parts[-3:], "ruleset"])).RULESET
    return ruleset


@cache
def _added(folders: str) -> tuple[dict[str, Ruleset], list[LoadFailure]]:
    games: dict[str, Ruleset] = {}
    failures: list[LoadFailure] = []
    for folder in filter(None, folders.split(os.pathsep)):
        failures += _register(load_folder(Path(folder)), games)
    in_folders = set(games)  # a folder is the copy being worked on, and so stands in for an installed one
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: (each.name, each.value)):
        if entry.name not in in_folders:
            failures += _register(load_entry_point(entry), games)
    return games, list(dict.fromkeys(failures))


def _register(attempts: Iterable[Loaded | LoadFailure], games: dict[str, Ruleset]) -> list[LoadFailure]:
    failures = []
    for found in attempts:
        if isinstance(found, LoadFailure):
            failures.append(found)
        elif (id := found.ruleset.id) in BUNDLED:
            failures.append(failure_in(found.file, "bundled_id", near=ID_LINE, id=id))
        elif games.setdefault(id, found.ruleset) is not found.ruleset:
            failures.append(failure_in(found.file, "taken_id", near=ID_LINE, id=id, by=games[id].folder))
    return failures
