"""A set's uploaded pictures as a zip, in which each file's path says what the picture is for."""

import asyncio
import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from urllib.parse import quote, unquote

from app.workshop.sets import Sets
from app.workshop.versions import key_of
from rules.kernel.cards.faces import PICTURE, Row
from rules.kernel.cards.set_art import set_art_in

_FOLDER = "tefuda-art"
_PATH = re.compile(rf"(?:.*/)?{_FOLDER}/(picture|whole|icon|back)/([^/]+)\.webp")
_UNFIT_IN_A_NAME = re.compile(r'[\x00-\x1f/\\:*?"<>|%]|^\.')


def _path(use: str, name: str) -> str:
    escaped = _UNFIT_IN_A_NAME.sub(lambda found: quote(found[0], safe="").replace(".", "%2E"), name)
    return f"{_FOLDER}/{use}/{escaped}.webp"


def exported_as(path: str) -> tuple[str, str] | None:
    """For a file of such a zip, return its use, and its card's key or its icon's name."""
    found = _PATH.fullmatch(path)
    return (found[1], unquote(found[2])) if found else None


def art_paths(rows: Sequence[Row]) -> Iterator[tuple[str, str]]:
    """Yield the path and the digest of each uploaded picture."""
    for row in rows:
        digest, _, whole = row.get(PICTURE, "").partition(" ")
        if digest:
            yield _path(whole or "picture", key_of(row)), digest
    art = set_art_in(rows)
    yield from ((_path("icon", name), digest) for name, digest in art.icons.items())
    if art.back:
        yield _path("back", "back"), art.back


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
