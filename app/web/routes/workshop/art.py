"""Uploading pictures to a set, and serving them."""

from typing import get_args

from fastapi import APIRouter, Request, Response
from starlette.datastructures import UploadFile

from app.web.middleware.origin_checks import MAX_UPLOAD_BYTES
from app.web.rendering.art import MOTIFS
from app.web.rendering.art import picture as generated_picture
from app.web.rendering.attachment import attachment
from app.web.routes.workshop.parts import HOST_ONLY, SET, ThePages, ThePlayableSet, back_to, form_of, url_of
from app.web.site import TheSite
from app.words import NotFound, problem
from app.workshop.art import Upload, Use, add_art, remove_set_art
from app.workshop.art_export import art_zip

router = APIRouter()

_SVG = '<svg xmlns="http://www.w3.org/2000/svg">{}</svg>'
_FOR_EVER = {"Cache-Control": "max-age=31536000, immutable"}


@router.post(SET + "/art", dependencies=HOST_ONLY, max_body_size=MAX_UPLOAD_BYTES)
async def upload_art(
    request: Request, playable_set: ThePlayableSet, site: TheSite, pages: ThePages
) -> Response:
    """Add uploaded pictures to a set. With `remove`, the digest of an icon or the back, take that away."""
    form = await form_of(request)
    if digest := form.get("remove"):
        await remove_set_art(site.sets, playable_set.ruleset.id, playable_set.id, str(digest))
        return back_to(url_of(playable_set))
    files = [each for each in form.getlist("files") if isinstance(each, UploadFile)]
    uploads = [Upload(each.filename or "", await each.read()) for each in files]
    use: Use = next((each for each in get_args(Use) if each == form.get("as")), "picture")
    added = await add_art(site.sets, playable_set.ruleset.id, playable_set.id, uploads, use)
    status = 422 if added.refused and not added.digests else 200
    return pages.show(
        "art_added", status, playable_set=playable_set, url=url_of(playable_set), added=added, use=use
    )


@router.get(SET + "/art")
async def download_art(playable_set: ThePlayableSet, site: TheSite) -> Response:
    """Download a set's uploaded pictures as a zip."""
    data = await art_zip(site.sets, playable_set.cards.rows)
    return attachment(
        data,
        f"{playable_set.ruleset.id}-{playable_set.id}-v{playable_set.version}-art.zip",
        "application/zip",
    )


async def _stored(site: TheSite, digest: str) -> bytes | None:
    if len(digest) > 64:
        raise NotFound(problem("no_such_page"))
    return await site.sets.picture(digest)


@router.get("/pictures/{digest}")
async def picture(digest: str, site: TheSite) -> Response:
    """Serve an uploaded picture. One that a replay file names and does not carry is empty."""
    if (data := await _stored(site, digest)) is None:
        return Response(_SVG.format(""), media_type="image/svg+xml")
    return Response(data, headers=_FOR_EVER, media_type="image/webp")


@router.get("/pictures/{digest}/ground")
async def ground(digest: str, site: TheSite, motif: str = "") -> Response:
    """Serve what lies behind an uploaded picture: white, so that nothing shows through it.

    If the picture is missing, serve a generated one, or with no `motif` nothing, so that the face shows.
    """
    if await _stored(site, digest) is not None:
        white = _SVG.format('<rect width="100%" height="100%" fill="#fff"/>')
        return Response(white, headers=_FOR_EVER, media_type="image/svg+xml")
    svg = generated_picture(motif, digest) if motif in MOTIFS else _SVG.format("")
    return Response(svg, media_type="image/svg+xml")
