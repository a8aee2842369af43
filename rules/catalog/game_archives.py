"""Getting the files of a game with no Python out of a folder or a `.tefuda` zip, and into one.

A zip is only ever read into memory. No name in it is used as a path, and nothing in it is run.
"""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Mapping
from pathlib import Path

from rules.catalog.failures import InvalidRuleset, failure_in

GAME_FILE = "game.toml"
SUFFIX = ".tefuda"
MAX_BYTES = 200_000_000  # of the zip, and of all that it holds
MAX_FILES = 20_000

Files = Mapping[str, bytes]
"""A game's files by their paths from its folder, with forward slashes."""

_PART_OF_GAME = re.compile(r"game\.toml|rules\.txt|cards\.csv|decks/[^/.][^/]*\.txt|art(/[^/.][^/]*){1,4}")


def files_at(path: Path) -> Files:
    """Read a game's folder or its `.tefuda` file. Raises `InvalidRuleset`."""
    try:
        if not path.is_dir():
            with path.open("rb") as file:
                return unpack(file.read(MAX_BYTES + 1), path)
        found = [*path.iterdir(), *path.glob("decks/*"), *path.glob("art/**/*")]
        # A link could put any of the host's files into a game that is then passed on.
        inside = (each for each in found if each.is_file() and each.resolve().is_relative_to(path.resolve()))
        files = {each.relative_to(path).as_posix(): each for each in sorted(inside)}
        files = {name: each for name, each in files.items() if _PART_OF_GAME.fullmatch(name)}
        _check_size([each.stat().st_size for each in files.values()], path)
        return {name: each.read_bytes() for name, each in files.items()}
    except OSError as error:
        raise InvalidRuleset(failure_in(Path(error.filename or path), "no_file")) from None


def within_folder(names: Iterable[str]) -> dict[str, str]:
    """Of a folder's files, return those of the game by their paths from its `game.toml`."""
    paths = {name.replace("\\", "/"): name for name in names}
    tops = [path for path in paths if path.rpartition("/")[2] == GAME_FILE]
    top = min(tops, key=len, default="").removesuffix(GAME_FILE)
    own = {path.removeprefix(top): name for path, name in paths.items() if path.startswith(top)}
    return {path: name for path, name in own.items() if _PART_OF_GAME.fullmatch(path)}


def unpack(data: bytes, name: Path) -> Files:
    """Read a `.tefuda` file, or a zip of a game's folder. Raises `InvalidRuleset`."""
    _check_size([len(data)], name)
    try:
        archive = zipfile.ZipFile(io.BytesIO(data), metadata_encoding="utf-8")
        # `zipfile` holds a member to the size that it states, but only for these two methods.
        _check_size([each.file_size for each in archive.infolist()], name)
        if {each.compress_type for each in archive.infolist()} - {zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED}:
            raise NotImplementedError("only deflate is read")
        files = {}
        for path, member in within_folder(archive.namelist()).items():
            with archive.open(member) as packed:
                files[path] = packed.read(archive.getinfo(member).file_size + 1)
        return files
    except (zipfile.BadZipFile, zlib.error, ValueError, RuntimeError, EOFError, OverflowError) as error:
        raise InvalidRuleset(failure_in(name, "bad_archive", cause=str(error)[:200])) from None


def pack(files: Files) -> bytes:
    """Return a game's files as one `.tefuda` file. The same files always give the same bytes."""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, contents in files.items():
            member = zipfile.ZipInfo(path)
            member.external_attr = 0o644 << 16
            method = zipfile.ZIP_STORED if path.startswith("art/") else zipfile.ZIP_DEFLATED
            archive.writestr(member, contents, method)
    return data.getvalue()


def _check_size(sizes: list[int], path: Path) -> None:
    if sum(sizes) > MAX_BYTES or len(sizes) > MAX_FILES:
        raise InvalidRuleset(failure_in(path, "game_too_large", size=MAX_BYTES // 10**6, files=MAX_FILES))
