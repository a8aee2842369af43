"""The home page, and the ways from it into a room."""

from typing import Annotated
from urllib.parse import quote

from fastapi import APIRouter, Form, Request, Response
from fastapi.responses import RedirectResponse

from app.rooms.visitor import Visitor, same_secret
from app.web.addresses import guest_url
from app.web.middleware.origin_checks import cookie
from app.web.rendering.pages import page, wording
from app.web.site import HOST_COOKIE, NAME_COOKIE, Site, TheBrowser, TheLanguage, TheSite, remembered_name
from app.words import NotFound, WrongKey, problem
from rules.catalog import find_game, game_ids
from rules.kernel.cards.faces import read_number
from rules.kernel.words import Language

router = APIRouter(include_in_schema=False)


def remember_name(response: Response, name: str) -> Response:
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
        if row.game in rulesets and rulesets[row.game].table_setup
    }
    return page(
        request,
        "home.html",
        language,
        status=404 if refusal else 200,
        games={id: wording(ruleset.words, language) for id, ruleset in rulesets.items()},
        rulesets=rulesets,
        designed={id: await site.sets.playable_set(row.game, id) for id, row in reversed(designed.items())},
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
    return await _home(request, site, visitor, language)


@router.get("/join")
async def join(
    request: Request, site: TheSite, visitor: TheBrowser, language: TheLanguage, code: str = ""
) -> Response:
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
    game: Annotated[str, Form()],
    name: Annotated[str | None, Form()] = None,
    card_set: Annotated[int, Form()] = 0,
) -> Response:
    """`game` may have a slash and a set's number after it, since a button has only one value."""
    name, (game, _, number) = name or remembered_name(request.cookies), game.partition("/")
    room = await site.rooms.make_room(
        visitor, game, name, read_number(number, 0, 10**8) if number else card_set
    )
    return remember_name(RedirectResponse(f"/r/{room.code}", 303), name)


@router.post("/r/{code}/delete")
async def delete_room(code: str, site: TheSite, visitor: TheBrowser) -> Response:
    await site.rooms.delete(visitor, code)
    return Response(headers={"HX-Refresh": "true"})


@router.get("/host")
async def become_host(site: TheSite, key: str = "") -> Response:
    if not same_secret(site.host_key, key):
        raise WrongKey(problem("wrong_host_key"))
    return RedirectResponse("/", 303, {"Set-Cookie": cookie(HOST_COOKIE, quote(key, safe=""))})
