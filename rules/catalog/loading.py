"""Importing a ruleset that is not bundled. Whatever goes wrong comes back as a `LoadFailure`."""

import sys
from collections.abc import Callable, Mapping
from contextlib import redirect_stdout
from functools import cache
from importlib import import_module
from importlib.machinery import ModuleSpec
from importlib.metadata import EntryPoint
from importlib.util import find_spec, module_from_spec, spec_from_file_location
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from rules.catalog.failures import ID_LINE, InvalidRuleset, LoadFailure, failure_in, failure_of
from rules.catalog.game_archives import GAME_FILE, SUFFIX, files_at
from rules.catalog.vetting import check_files
from rules.kernel.match.ruleset import Ruleset


class Loaded(NamedTuple):
    """A ruleset that has loaded, the file that makes it, and any pictures that came with it by digest."""

    ruleset: Ruleset
    file: Path
    pictures: Mapping[str, bytes] = {}


def load_folder(folder: Path) -> list[Loaded | LoadFailure]:
    """Load a `.tefuda` file, the game in a folder, or else each game that lies just inside it."""
    try:
        folder = folder.expanduser().resolve()
        if folder.is_file():
            return load_written(folder)
        if not folder.is_dir():
            return [failure_in(folder, "no_folder")]
        files = [*folder.glob("ruleset.py")] or [*folder.glob(GAME_FILE)]
        inside = ("[!.]*/ruleset.py", f"[!.]*/{GAME_FILE}", f"[!.]*{SUFFIX}")
        files = files or sorted(file for pattern in inside for file in folder.glob(pattern))
    except (OSError, RuntimeError, ValueError):
        return [failure_in(folder, "no_folder")]
    if not files:
        return [failure_in(folder, "no_ruleset_file")]
    return [found for file in files for found in _load_file(file)]


@cache
def load_written(path: Path) -> list[Loaded | LoadFailure]:
    """Load a game with no Python, from its folder or its `.tefuda` file."""
    from rules.catalog.game_files import read_game_files  # only such a game needs the rules language

    try:
        game, ruleset = read_game_files(files_at(path), path)
    except InvalidRuleset as unfit:
        return list(unfit.failures)
    return [Loaded(ruleset, path / GAME_FILE, game.pictures)]


@cache
def _load_file(file: Path) -> list[Loaded | LoadFailure]:
    if file.suffix != ".py":
        return load_written(file.parent if file.name == GAME_FILE else file)

    def read() -> object:
        return getattr(import_module(f"{_package(file.parent)}.ruleset"), "RULESET", None)

    return _attempt(read, file)


@cache
def load_entry_point(entry: EntryPoint) -> list[Loaded | LoadFailure]:
    """Load the ruleset that an installed package offers."""
    file = Path(entry.value)
    try:
        top, *rest = entry.module.split(".")
        if (spec := find_spec(top)) and spec.origin:  # of the top package alone, which imports nothing
            file = Path(spec.origin).parent.joinpath(*rest).with_suffix(".py") if rest else Path(spec.origin)
    except (AttributeError, AssertionError, ValueError):
        pass  # `load` says what is wrong with it
    found = _attempt(entry.load, file)
    if isinstance(found[0], Loaded) and (id := found[0].ruleset.id) != entry.name:
        return [failure_in(file, "entry_name", near=ID_LINE, id=id, name=entry.name)]
    return found


def _attempt(read: Callable[[], object], file: Path) -> list[Loaded | LoadFailure]:
    try:
        with redirect_stdout(sys.stderr):  # a stray `print` must not end up in a command's JSON
            ruleset = read()
            if not isinstance(ruleset, Ruleset):
                return [failure_in(file, "no_ruleset", near=r"^RULESET\b")]
            check_files(ruleset, file)
    except InvalidRuleset as unfit:
        return list(unfit.failures)
    except KeyboardInterrupt:
        raise
    except BaseException as error:
        return [failure_of(error, file.parent if file.is_file() else file, file)]
    return [Loaded(ruleset, file)]


def _package(folder: Path) -> str:
    """Import a folder as a package: under its own name, unless that would hide another module."""
    name = folder.name
    spec = None if not name.isidentifier() or name in sys.modules else find_spec(name)
    if spec is not None and [*map(Path, spec.submodule_search_locations or ())] == [folder]:
        return name
    if not name.isidentifier() or name in sys.modules or spec is not None:
        name = f"_tefuda_ruleset_{crc32(bytes(folder)):x}"
    if (folder / "__init__.py").exists():
        spec = spec_from_file_location(name, folder / "__init__.py")
    else:
        spec = ModuleSpec(name, None, is_package=True)
    assert spec is not None
    spec.submodule_search_locations = [str(folder)]
    sys.modules[name] = module_from_spec(spec)
    if spec.origin is not None and spec.loader is not None:
        spec.loader.exec_module(sys.modules[name])
    return name
