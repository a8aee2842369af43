"""Card art: matching files to cards, and encoding each afresh so that only its pixels are kept."""

import io
import re
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from typing import NamedTuple

from app.words import problem
from app.workshop.readers.files import MAX_BYTES, opened_zip
from app.workshop.versions import key_of
from rules.kernel.errors import Problem, Refusal
from rules.kernel.faces import Row, plain

MAX_PIXELS = 50_000_000
_KEPT_SIZE = (1_050, 1_050)  # a whole face at 300 dots an inch
_FORMATS = ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")


class Upload(NamedTuple):
    name: str
    data: bytes


def _stem(name: str) -> str:
    """ "art/Sumo_Captain.PNG" and "Sumo Captain" are one name."""
    base = re.sub(r"\.(png|jpe?g|webp|gif|bmp|tiff?)$", "", plain(re.split(r"[/\\]", name)[-1]))
    return re.sub(r"[\W_]+", "", base)


def _unpacked(uploads: Iterable[Upload]) -> Iterator[Upload]:
    for upload in uploads:
        if not upload.name.lower().endswith(".zip"):
            yield upload
            continue
        archive = opened_zip(upload.data)
        for member in archive.infolist():
            if member.file_size > MAX_BYTES:
                raise Refusal(problem("file_too_large", limit=MAX_BYTES // 1_000_000))
            try:
                yield Upload(member.filename, archive.read(member))
            except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
                raise Refusal(problem("bad_picture", name=member.filename, cause=str(error))) from None


def _encoded(upload: Upload) -> bytes:
    from PIL import Image, ImageOps, UnidentifiedImageError  # 2 MB, which play does not need

    try:
        with Image.open(io.BytesIO(upload.data), formats=_FORMATS) as image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except Image.DecompressionBombError:
        raise Refusal(problem("picture_too_large", name=upload.name, limit=MAX_PIXELS // 1_000_000)) from None
    except Exception as error:  # each format's reader has errors of its own
        cause = "" if isinstance(error, UnidentifiedImageError) else str(error)
        raise Refusal(problem("bad_picture", name=upload.name, cause=cause)) from None
    upright.thumbnail(_KEPT_SIZE)
    data = io.BytesIO()
    Image.frombytes("RGBA", upright.size, upright.tobytes()).save(data, "WEBP", quality=88)
    return data.getvalue()


@dataclass
class Matched:
    """A digest for each card's key, the pictures by digest, and what was left out."""

    digests: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)


def match_pictures(rows: Sequence[Row], uploads: Iterable[Upload]) -> Matched:
    wanted: dict[str, list[str]] = {}
    for row in rows:
        names = [row["art"]] if row.get("art") else [row.get(id, "") for id in ("name", "name_ja", "id")]
        for stem in set(map(_stem, names)) - {""}:
            wanted.setdefault(stem, []).append(key_of(row))
    matched = Matched()
    for upload in _unpacked(uploads):
        if not upload.data or re.search(r"(^|/)(\.|__MACOSX|Thumbs\.db)", upload.name):
            continue
        if _stem(upload.name) not in wanted:
            matched.unmatched.append(upload.name)
            continue
        try:
            data = _encoded(upload)
        except Refusal as refusal:
            matched.refused += refusal.problems
            continue
        digest = sha256(data).hexdigest()[:32]
        matched.pictures[digest] = data
        matched.digests |= dict.fromkeys(wanted[_stem(upload.name)], digest)
    return matched
