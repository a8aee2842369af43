"""The uploaded pictures that a replay file carries.

A picture is known by the digest of its bytes and by nothing else, so one from a file can never
take the place of another.
"""

import io
from collections.abc import Mapping, Sequence
from hashlib import sha256

import msgspec
from msgspec.structs import replace
from sqlmodel import Session, col, select

from app.store.card_sets import PictureRow
from app.words import problem
from rules.kernel.cards.faces import PICTURE, Row
from rules.kernel.errors import Refusal
from rules.kernel.match.record import Record
from rules.kernel.views.display_data import DisplayData

MAX_SIDE = 2_100
MAX_PIXELS = 300_000_000  # of all the pictures in a file
MAX_PICTURES = 10_000
_ATTEMPTS = 8


def digest_of(picture: bytes) -> str:
    """Return the digest by which a picture is known."""
    return sha256(picture).hexdigest()[:32]


def dealt_pictures(session: Session, record: Record) -> dict[str, bytes]:
    """Return by digest the pictures of the cards that were in a deck or on the table, and the icons."""
    keys = {entry.key for player in record.setup.players for entry in player.deck.entries}
    keys.update(
        card_snapshot.face
        for step in record.steps
        for card_snapshot in step.changes.cards.values()
        if card_snapshot
    )
    faces = {key: face for key, face in record.display_data.faces.items() if key in keys}
    digests = sorted(replace(record.display_data, faces=faces).pictures())
    query = select(PictureRow).where(col(PictureRow.digest).in_(digests[:MAX_PICTURES]))
    return {row.digest: row.data for row in session.exec(query.order_by(col(PictureRow.digest)))}


def fitted(record: Record, pictures: Mapping[str, bytes], limit: int) -> tuple[DisplayData, list[bytes]]:
    """Reduce the pictures until they and the record fit `limit` bytes of JSON. Faces name the result."""
    if not pictures:
        return record.display_data, []
    room = (limit - len(msgspec.json.encode(record))) * 3 // 4 - 8 * len(pictures)  # they are base64
    reduced, scale = dict(pictures), 1.0
    art = pictures.keys() - record.display_data.icons.values()  # icons are small already
    for _ in range(_ATTEMPTS if room > 0 else 0):
        excess = max(sum(map(len, reduced.values())) / room, sum(map(_pixels, reduced.values())) / MAX_PIXELS)
        if excess <= 1:
            return _renamed(record.display_data, reduced), list(reduced.values())
        scale *= 0.9 / excess**0.5
        reduced |= {digest: _scaled(pictures[digest], scale) for digest in art}
    return record.display_data, []  # the match alone fills the file


def _renamed(display_data: DisplayData, pictures: Mapping[str, bytes]) -> DisplayData:
    digests = {old: digest_of(data) for old, data in pictures.items()}
    faces = {
        key: replace(face, picture=face.picture.replace(old, digests[old]))
        for key, face in display_data.faces.items()
        if (old := face.picture.partition(" ")[0]) in digests
    }
    return replace(display_data, faces=display_data.faces | faces)


def _pixels(picture: bytes) -> int:
    from PIL import Image  # 2 MB, which play does not need

    with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
        return image.width * image.height


def _scaled(picture: bytes, scale: float) -> bytes:
    from PIL import Image

    data = io.BytesIO()
    with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
        image.thumbnail((max(1, int(image.width * scale)), max(1, int(image.height * scale))))
        image.save(data, "WEBP", quality=80, method=2)
    return data.getvalue()


def check_pictures(pictures: Sequence[bytes]) -> None:
    """Check a file's pictures. Raises `Refusal` unless each is a sound, still WebP within the limits."""
    pixels = 0
    for number, picture in enumerate(pictures, start=1):
        from PIL import Image

        try:
            with Image.open(io.BytesIO(picture), formats=["WEBP"]) as image:
                pixels += image.width * image.height
                fits = max(image.size) <= MAX_SIDE and pixels <= MAX_PIXELS
                if fits := fits and not getattr(image, "is_animated", False):
                    image.load()
        except Image.DecompressionBombError:
            fits = False
        except (OSError, EOFError, ValueError):
            raise Refusal(problem("file_bad_picture", number=number)) from None
        if not fits:
            limits = {"side": MAX_SIDE, "total": MAX_PIXELS // 1_000_000}
            raise Refusal(problem("file_picture_too_large", number=number, **limits))


def store_pictures(session: Session, display_data: DisplayData, pictures: Sequence[bytes]) -> None:
    """Keep those of a checked file's pictures that a face shows."""
    shown = display_data.pictures()
    for digest, data in {digest_of(each): each for each in pictures}.items():
        if digest in shown and session.get(PictureRow, digest) is None:
            session.add(PictureRow(digest=digest, data=data))


def rows_as_shown(rows: Sequence[Row], display_data: DisplayData) -> list[Row]:
    """A match's rows, naming the pictures that its faces show, which a file may have reduced."""

    def shown(row: Row) -> Row:
        face = display_data.faces.get(row.get("id") or row.get("name", ""))
        return {**row, PICTURE: face.picture} if face and face.picture else row

    return list(map(shown, rows))
