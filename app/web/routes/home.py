"""The home page, and the ways from it into a room."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from app.rooms.lobbies.seats import start_against_bots
from app.rooms.visitor import Visitor, same_secret
from app.web.addresses import guest_url
from app.web.middleware.origin_checks import cookie
from app.web.rendering.art import cover_url
from app.web.rendering.pages import page, wording
from app.web.site import HOST_COOKIE, NAME_COOKIE, Site, TheBrowser, TheLanguage, TheSite, remembered_name
from app.words import NotFound, WrongKey, problem
from rules.catalog import find_game, game_ids, has_game
from rules.kernel.cards.faces import read_number
from rules.kernel.words import Language

router = APIRouter(include_in_schema=False)


def remember_name(response: Response, name: str) -> Response:
    """Add a cookie with the player's name to a response, unless the name is blank."""
    if name.strip():
        response.headers.append("Set-Cookie", cookie(NAME_COOKIE, quote(name.strip(), safe="")))
    return response


async def _home(
    request: Request, site: Site, visitor: Visitor, language: Language, code: str = "", refusal: str = ""
) -> Response:
    rulesets = {id: find_game(id) for id in game_ids()}
    designed = {
        id: row
        for id, row in site.sets.all().items()
        if has_game(row.game) and find_game(row.game).table_setup
    }
    return page(
        request,
        "home.html",
        language,
        status=404 if refusal else 200,
        games={id: wording(ruleset.words, language) for id, ruleset in rulesets.items()},
        rulesets=rulesets,
        name_of=lambda id: find_game(id).name[language] if has_game(id) else id,
        cover=cover_url,
        designed={id: await site.sets.listing(row.game, id) for id, row in reversed(designed.items())},
        open_rooms=await site.rooms.listings(visitor, ["lobby", "playing"]),
        ended_rooms=await site.rooms.listings(visitor, ["ended"]),
        is_host=visitor.is_host,
        guest_url=guest_url(request, site.network),
        open_to_guests=site.network.open_to_guests,
        name=remembered_name(request.cookies),
        code=code,
        refusal=refusal,
    )


@router.get("/")
async def home(request: Request, site: TheSite, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Show the home page."""
    return await _home(request, site, visitor, language)


@router.get("/join")
async def join(
    request: Request, site: TheSite, visitor: TheBrowser, language: TheLanguage, code: str = ""
) -> Response:
    """Go to the room with a typed code, or show the home page with the reason why not."""
    try:
        room = await site.rooms.room(code)
    except NotFound as refusal:
        return await _home(request, site, visitor, language, code[:20], refusal.read(language))
    return RedirectResponse(f"/r/{room.code}", 303)


@router.post("/rooms")
async def make_room(
    request: Request,
    site: TheSite,
    visitor: TheBrowser,
    game: Annotated[str, Form()] = "",
    name: Annotated[str | None, Form()] = None,
    card_set: Annotated[int, Form()] = 0,
    solo: Annotated[str, Form()] = "",
) -> Response:
    """Make a room, and go to its lobby. With the game given as `solo`, deal at once against bots.

    `game` may have a slash and a set's number after it, since a button has only one value.
    """
    name = name or remembered_name(request.cookies)
    game, _, number = (solo or game).partition("/")
    if number:
        card_set = read_number(number, 0, 10**8)
    room = await site.rooms.make_room(visitor, game, name, card_set)
    if solo:
        await start_against_bots(room, visitor)
    return remember_name(RedirectResponse(f"/r/{room.code}", 303), name)


@router.post("/r/{code}/delete")
async def delete_room(code: str, site: TheSite, visitor: TheBrowser) -> Response:
    """Delete a room."""
    await site.rooms.delete(visitor, code)
    return Response(headers={"HX-Refresh": "true"})


@router.get("/host")
async def become_host(site: TheSite, key: str = "") -> Response:
    """Check the host key in the host's link, and keep it in a cookie."""
    if not same_secret(site.host_key, key):
        raise WrongKey(problem("wrong_host_key"))
    return RedirectResponse("/", 303, {"Set-Cookie": cookie(HOST_COOKIE, quote(key, safe=""))})
