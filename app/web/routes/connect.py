"""The Connect page: how a friend's phone gets here."""

from fastapi import APIRouter, Request, Response

from app.web.rendering.pages import page
from app.web.site import TheBrowser, TheLanguage, TheSite

router = APIRouter(include_in_schema=False)


@router.get("/connect")
async def connect(
    request: Request, site: TheSite, visitor: TheBrowser, language: TheLanguage, address: str | None = None
) -> Response:
    """Show the address and QR code for guests. One that the host picks goes into rooms' QR codes too."""
    network = site.network
    adapters = network.adapters()
    picked = next((each for each in adapters if each.address == address), None)
    if picked is not None and visitor.is_host:
        network.preferred = picked.address
    shown = picked or next(iter(adapters), None)
    return page(
        request,
        "connect.html",
        language,
        network=network,
        shown=shown,
        others=[each for each in adapters if each != shown],
        here=f"/connect?address={shown.address}" if shown else "/connect",
    )
