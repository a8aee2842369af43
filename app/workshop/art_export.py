"""A set's uploaded pictures as a zip, in which each file's path says what the picture is for."""

import asyncio
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import unquote

from app.workshop.sets import Sets
from rules.catalog.game_files import art_files
from rules.kernel.cards.faces import Row

_FOLDER = "tefuda-art"
_PATH = re.compile(rf"(?:.*/)?{_FOLDER}/(picture|whole|icon|back)/([^/]+)\.webp")


def exported_as(path: str) -> tuple[str, str] | None:
    """For a file of such a zip, return its use, and its card's key or its icon's name."""
    found = _PATH.fullmatch(path)
    return (found[1], unquote(found[2])) if found else None


def art_paths(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Return the path and the digest of each uploaded picture."""
    return ((f"{_FOLDER}/{path}", digest) for path, digest in art_files(rows))


def _zipped(files: Mapping[str, bytes | None]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        for path, picture in files.items():
            if picture:
                archive.writestr(path, picture)
    return data.getvalue()


async def art_zip(sets: Sets, rows: Sequence[Row]) -> bytes:
    """Return the uploaded pictures of these rows as a zip."""
    files = {path: await sets.picture(digest) for path, digest in art_paths(rows)}
    return await asyncio.to_thread(_zipped, files)
