"""The host's choice of which unused columns guests may read."""

from fastapi import APIRouter, Request, Response

from app.web.routes.workshop.parts import HOST_ONLY, SET, ThePlayableSet, back_to, form_of, url_of
from app.web.site import TheSite
from app.workshop.guests import unused_columns

router = APIRouter()


@router.post(SET + "/public", dependencies=HOST_ONLY)
async def make_public(request: Request, playable_set: ThePlayableSet, site: TheSite) -> Response:
    """Make the ticked columns public, and the other unused ones private."""
    ticked = (await form_of(request)).getlist("column")
    # A public column that has since been deleted is still in the old versions, and so still on offer.
    offered = {*unused_columns(playable_set), *await site.guest_sets.made_public(playable_set.id)}
    columns = [id for id in offered if id in ticked]
    await site.guest_sets.make_public(playable_set.ruleset.id, playable_set.id, columns)
    return back_to(f"{url_of(playable_set)}#private-columns")
