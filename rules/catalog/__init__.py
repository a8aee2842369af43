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
from rules.catalog.loading import Loaded, load_entry_point, load_folder, load_written
from rules.kernel.cards.faces import CardSet
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.match.config import contents_of
from rules.kernel.match.ruleset import Ruleset

FOLDERS_VARIABLE = "TEFUDA_RULES"
ENTRY_POINTS = "tefuda.rulesets"

FREE_TABLE = "freeform"  # the game that every designer's own is a set of
BUNDLED = ("negica", "trino", "amaterasu", "doctor-who", "cyberpunk", FREE_TABLE)
TEMPLATES = ("duel", "blockers", "deckbuilder", "deduction", "shedding", "tricks", "draft")


def game_ids() -> list[str]:
    """Return the id of every game, the host's own first. The templates are left out."""
    return [*added_games(), *_bundled_ids()]


def has_game(id: str) -> bool:
    """Return whether `find_game` knows this id."""
    return id in game_ids() or id in TEMPLATES


def ruled_game_ids() -> list[str]:
    """The games whose rules are enforced, and which so have questions and bots."""
    return [id for id in game_ids() if find_game(id).enforced]


def find_game(id: str) -> Ruleset:
    """Return the ruleset with this id. Raises `Refusal` if there is none."""
    if id in _bundled_ids():
        return _bundled(id)
    if id in added_games():
        return added_games()[id]
    if id not in TEMPLATES:
        known = [*game_ids(), *TEMPLATES]
        raise Refusal.because("unknown_game", name=id, known=known, hint=nearest(id, known))
    return find_template(id)


def find_template(id: str) -> Ruleset:
    """Return the game that a template is as it stands. Raises `Refusal` if there is none of this name."""
    found = load_written(template_folder(id))[0]
    if isinstance(found, LoadFailure):
        raise Refusal(Problem(found.located()))
    return found.ruleset


def find_templates() -> list[Ruleset]:
    """Return the games of all the templates."""
    return [find_template(id) for id in TEMPLATES if template_folder(id).is_dir()]


def template_folder(id: str) -> Path:
    """Return the folder that holds a template's files. Raises `Refusal` if there is none of this name."""
    if id not in TEMPLATES:
        raise Refusal.because("not_a_choice", value=id, choices=list(TEMPLATES), hint=nearest(id, TEMPLATES))
    return Path(__file__).parent.parent / "written" / "templates" / id


def place_of(id: str) -> Path:
    """Return the folder or the `.tefuda` file that a game was loaded from."""
    if id not in game_ids():
        return template_folder(id)
    return next((each.file.parent for each in _in_folders() if each.ruleset.id == id), find_game(id).folder)


def _in_folders() -> list[Loaded]:
    folders = filter(None, os.environ.get(FOLDERS_VARIABLE, "").split(os.pathsep))
    return [each for folder in folders for each in load_folder(Path(folder)) if isinstance(each, Loaded)]


def picture_in_files(digest: str) -> bytes | None:
    """Return the file of an added game's `art/` that has this digest, as it is."""
    return next((each.pictures[digest] for each in _in_folders() if digest in each.pictures), None)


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
    from rules.written import read_game  # only a designer's game needs it

    return read_game(contents.table_setup.check(), contents.rows, earlier, id=game)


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
    games: dict[str, Loaded] = {}
    failures = _register(load_folder(folder), games)
    return [each.ruleset for each in games.values()], failures


def _folder_of(bundled_id: str) -> Path:
    package = "written" if bundled_id == FREE_TABLE else "games"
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
    games: dict[str, Loaded] = {}
    failures: list[LoadFailure] = []
    for folder in filter(None, folders.split(os.pathsep)):
        failures += _register(load_folder(Path(folder)), games)
    in_folders = set(games)  # a folder is the copy being worked on, and so stands in for an installed one
    for entry in sorted(entry_points(group=ENTRY_POINTS), key=lambda each: (each.name, each.value)):
        if entry.name not in in_folders:
            failures += _register(load_entry_point(entry), games)
    return {id: each.ruleset for id, each in games.items()}, list(dict.fromkeys(failures))


def _register(attempts: Iterable[Loaded | LoadFailure], games: dict[str, Loaded]) -> list[LoadFailure]:
    failures = []
    for found in attempts:
        if isinstance(found, LoadFailure):
            failures.append(found)
        elif (id := found.ruleset.id) in BUNDLED:
            failures.append(failure_in(found.file, "bundled_id", near=ID_LINE, id=id))
        elif games.setdefault(id, found).ruleset is not found.ruleset:
            failures.append(failure_in(found.file, "taken_id", near=ID_LINE, id=id, by=games[id].file.parent))
    return failures
