"""Adding uploaded pictures to a set: as its cards' art or whole faces, as icons, or as its back."""

import asyncio
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from app.words import problem
from app.workshop.art_export import exported_as
from app.workshop.readers.files import MAX_BYTES, opened_zip
from app.workshop.readers.pictures import CARD_SIDE, ICON_SIDE, read_picture
from app.workshop.sets import Sets
from app.workshop.versions import key_of
from rules.kernel.cards.faces import PICTURE, Row, emoji_of, plain
from rules.kernel.cards.set_art import MAX_ICON_NAME, set_art_in, with_set_art
from rules.kernel.errors import Problem, Refusal

Use = Literal["picture", "whole", "icon", "back"]

MAX_ICONS = 200
_EXTENSION = re.compile(r"\.[a-z][a-z0-9]{1,4}$")


class Upload(NamedTuple):
    """An uploaded file."""

    name: str
    data: bytes


@dataclass
class Added:
    """What came of an upload. `digests` is by a card's key or an icon's name, and `pictures` by digest."""

    digests: dict[str, str] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    unmatched: list[str] = field(default_factory=list)
    refused: list[Problem] = field(default_factory=list)

    def read(self, upload: Upload, side: int) -> str | None:
        """Keep a picture and return its digest, or note why it cannot be read."""
        try:
            data = read_picture(upload.name, upload.data, side)
        except Refusal as refusal:
            self.refused += refusal.problems
            return None
        digest = sha256(data).hexdigest()[:32]
        self.pictures[digest] = data
        return digest


def _unpacked(upload: Upload) -> Iterator[Upload]:
    if not upload.name.lower().endswith(".zip"):
        yield upload
        return
    archive = opened_zip(upload.data)
    for member in archive.infolist():
        if member.file_size > MAX_BYTES:
            raise Refusal(problem("file_too_large", limit=MAX_BYTES // 1_000_000))
        try:
            yield Upload(member.filename, archive.read(member))
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError) as error:
            raise Refusal(problem("bad_picture", name=member.filename, cause=str(error))) from None


def _files(uploads: Iterable[Upload]) -> Iterator[Upload]:
    """Yield each file, loose or in a zip, but for folders and what file managers leave in them."""
    for file in (file for upload in uploads for file in _unpacked(upload)):
        if file.data and not re.search(r"(^|/)(\.[^./]|__MACOSX|Thumbs\.db|desktop\.ini)", file.name):
            yield file


def _name_forms(name: str) -> list[str]:
    """Return a name as it is, without spacing, and without punctuation, which file names often lack.

    Symbols always count, so "Strike+" is never "Strike".
    """
    joined = re.sub(r"[\s_-]+", "", name)
    bare = "".join(each for each in joined if unicodedata.category(each)[0] != "P" and each not in "<>|")
    return [name, joined, bare]


def _path_forms(path: str) -> list[str]:
    """Return the forms in which a file's path is compared, the most exact first."""
    *folders, file = re.split(r"[/\\]", plain(path))
    return ["/".join([*folders[-1:], file]), file, *_name_forms(_EXTENSION.sub("", file))]


def _wanted(rows: Sequence[Row]) -> dict[tuple[int, str], dict[str, str]]:
    """Return, by the rank and text of a form, the keys of the cards that have it and their own spelling."""
    wanted: dict[tuple[int, str], dict[str, str]] = {}
    for row in rows:
        if row.get("art") and not emoji_of(row):
            names = {plain(row["art"]): _path_forms(row["art"])}
        else:
            own = (plain(row.get(id, "")) for id in ("id", "name_ja", "name"))
            names = {name: ["", "", *_name_forms(name)] for name in own}
        for name, forms in names.items():
            for form in enumerate(forms):
                if form[1]:
                    wanted.setdefault(form, {})[key_of(row)] = name
    return wanted


def _match_cards(rows: Sequence[Row], uploads: Iterable[Upload]) -> Added:
    """Give each file to the cards that it names most exactly, and each card its most exact file."""
    wanted, added = _wanted(rows), Added()
    chosen: dict[str, tuple[int, str]] = {}
    readable: list[str] = []
    for file in _files(uploads):
        form = next((form for form in enumerate(_path_forms(file.name)) if form in wanted), None)
        if form is None:
            added.unmatched.append(file.name)
            continue
        rank, names = form[0], sorted(set(wanted[form].values()))
        if len(names) > 1 and rank > 0:
            added.refused.append(problem("picture_fits_several", name=file.name, cards=names[:5]))
        elif digest := added.read(file, CARD_SIDE):
            readable.append(file.name)
            for key in wanted[form]:
                if key not in chosen or rank < chosen[key][0]:
                    chosen[key], added.digests[key] = (rank, file.name), digest
    used = {name for _, name in chosen.values()}
    added.refused += [problem("picture_not_used", name=name) for name in readable if name not in used]
    return added


def _read_icons(uploads: Iterable[Upload], present: Iterable[str]) -> Added:
    added, names = Added(), set(present)
    for file in _files(uploads):
        name = _path_forms(file.name)[2].strip("{} ")
        if not re.fullmatch(rf"[^{{}}]{{1,{MAX_ICON_NAME}}}", name):
            added.refused.append(problem("icon_name", name=file.name, limit=MAX_ICON_NAME))
        elif name not in names and len(names) >= MAX_ICONS:
            raise Refusal(problem("too_many_icons", limit=MAX_ICONS))
        elif digest := added.read(file, ICON_SIDE):
            added.digests[name] = digest
            names.add(name)
    return added


def _read_back(uploads: Iterable[Upload]) -> Added:
    added, files = Added(), _files(uploads)
    file = next(files, None)
    if file is None or next(files, None):
        raise Refusal(problem("one_back"))
    if digest := added.read(file, CARD_SIDE):
        added.digests[file.name] = digest
    return added


def _with_exported(rows: Sequence[Row], uploads: Iterable[Upload]) -> tuple[list[Row], Added]:
    """Put back the files of `art_zip`, each to the use that it had."""
    art, added, keys = set_art_in(rows), Added(), set(map(key_of, rows))
    cells: dict[str, dict[str, str]] = {}
    icons: list[Upload] = []
    for file in _files(uploads):
        use, name = exported_as(file.name) or ("", "")
        if use == "icon":
            icons.append(Upload(f"{name}.webp", file.data))
        elif use != "back" and name not in keys:
            added.unmatched.append(file.name)
        elif digest := added.read(file, CARD_SIDE):
            added.digests[file.name] = digest
            if use == "back":
                art = replace(art, back=digest)
            else:
                cells[name] = {PICTURE: digest + " whole" * (use == "whole")}
    read = _read_icons(icons, art.icons)
    art = replace(art, icons=art.icons | read.digests)
    added.digests |= read.digests
    added.pictures |= read.pictures
    added.refused += read.refused
    return with_set_art([{**row, **cells.get(key_of(row), {})} for row in rows], art), added


def _with_uploads(rows: Sequence[Row], uploads: Sequence[Upload], use: Use) -> tuple[list[Row], Added]:
    if any(exported_as(file.name) for file in islice(_files(uploads), 1)):
        return _with_exported(rows, uploads)
    art = set_art_in(rows)
    if use == "icon":
        added = _read_icons(uploads, art.icons)
        return with_set_art(rows, replace(art, icons=art.icons | added.digests)), added
    if use == "back":
        added = _read_back(uploads)
        return with_set_art(rows, replace(art, back=next(iter(added.pictures), ""))), added
    added = _match_cards(rows, uploads)
    cells = {key: {PICTURE: digest + " whole" * (use == "whole")} for key, digest in added.digests.items()}
    return [{**row, **cells.get(key_of(row), {})} for row in rows], added


async def add_art(sets: Sets, game: str, id: int, uploads: Sequence[Upload], use: Use) -> Added:
    """Save a new version with the pictures, unless none of them can be used."""
    async with sets.lock:
        target = sets.find(game, id)
        rows, added = await asyncio.to_thread(
            _with_uploads, await sets.rows(game, id, target.newest), uploads, use
        )
        if added.digests:
            used = {digest: added.pictures[digest] for digest in added.digests.values()}
            await sets.save(target, rows, "art", "", used)
        return added


async def remove_set_art(sets: Sets, game: str, id: int, digest: str) -> None:
    """Save a new version without the icon or the back that shows this picture."""
    async with sets.lock:
        target = sets.find(game, id)
        rows = await sets.rows(game, id, target.newest)
        art = set_art_in(rows)
        icons = {name: each for name, each in art.icons.items() if each != digest}
        if (left := replace(art, icons=icons, back="" if art.back == digest else art.back)) != art:
            await sets.save(target, with_set_art(rows, left), "art", "")
