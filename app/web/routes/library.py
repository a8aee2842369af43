"""The library of ended matches, the morning after, each card's page, and importing a file."""

import asyncio
from datetime import date
from typing import Annotated, Any, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response, UploadFile
from fastapi.responses import RedirectResponse
from pydantic import BaseModel, Field

from app.replays.exports import outcome_of, scope_of, sheets_of, totals_of
from app.replays.files import MAX_FILE_BYTES, ReplayFile, read_file
from app.replays.playtest_report import (
    MAX_MATCHES,
    PlaytestReport,
    Span,
    card_history_of,
    evening_beside,
    latest_evening,
    peoples_terms,
    playtest_report_of,
)
from app.replays.set_names import name_of_version
from app.replays.sheets import as_csv, as_markdown
from app.store import replay_index
from app.store.replay_index import Search
from app.web.rendering.attachment import attachment
from app.web.rendering.faces import face_renderer
from app.web.rendering.pages import page, wording
from app.web.site import Site, TheBrowser, TheLanguage, TheSite
from app.words import WORDS, NotFound, problem
from app.workshop.playable_sets import STARTER
from rules.catalog import has_game
from rules.kernel.match.describing import title_of
from rules.kernel.words import Wording

router = APIRouter(prefix="/replays", include_in_schema=False)
uploads = APIRouter(max_body_size=MAX_FILE_BYTES)

PAGE_SIZE = 20
_FACETS = ("game", "version", "deck", "card", "ending")

Short = Annotated[str, Query(max_length=300)]
_Evening = Annotated[date, Field(ge=date(1999, 1, 1), le=date(2300, 1, 1))]
Offers = dict[str, dict[str, Wording]]


def _by_kind(terms: dict[str, Wording]) -> Offers:
    """Each kind of term's values, which but for a game's own start with the game and a slash."""
    offers: Offers = {kind: {} for kind in _FACETS}
    for term, name in terms.items():
        kind, _, value = term.partition("/")
        offers[kind][value] = name
    return offers


def _here(request: Request) -> str:
    return f"{request.url.path}?{request.url.query}"


@router.get("")
async def library(
    request: Request,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    player: Short = "",
    noted: bool = False,
    number: Annotated[int, Query(alias="page", ge=1, le=1_000_000)] = 1,
) -> Response:
    """Show one page of the ended matches that fit the filters."""
    chosen = {kind: request.query_params.get(kind, "") for kind in _FACETS}
    search = Search([f"{kind}/{value}" for kind, value in chosen.items() if value], player.strip(), noted)
    found, terms = await site.library.read_index(
        lambda s: (
            replay_index.find(s, search, PAGE_SIZE + 1, (number - 1) * PAGE_SIZE),
            replay_index.terms_on_offer(s),
        )
    )
    return page(
        request, "replays/library.html", language,
        matches=found[:PAGE_SIZE], more=len(found) > PAGE_SIZE, number=number, offers=_by_kind(terms),
        chosen=chosen, player=player, noted=noted, outcome=outcome_of, is_host=visitor.is_host,
        here=_here(request), turn_to=lambda to: f"?{request.url.include_query_params(page=to).query}",
    )  # fmt: skip


async def _span(
    site: TheSite,
    evening: Annotated[_Evening | Literal[""], Query()] = "",
    version: Short = "",
    bots: bool = False,
) -> Span:
    if evening or version:
        return Span(evening or None, version, bots)
    return Span(await site.library.read_index(latest_evening), "", bots)


TheSpan = Annotated[Span, Depends(_span)]


async def _report(site: TheSite, span: TheSpan) -> PlaytestReport:
    return await site.library.read_index(lambda session: playtest_report_of(session, span))


TheReport = Annotated[PlaytestReport, Depends(_report)]


async def _title(site: TheSite, span: TheSpan, language: TheLanguage) -> str:
    t = wording(WORDS, language)
    if not span.version:
        return t("morning.of_evening", date=str(span.evening))
    game, _, version = span.version.rpartition("/")
    name = await site.library.read_index(lambda session: name_of_version(session, game, version))
    cards = name[language] if name else t("morning.of_version", version=version)
    return t("morning.of_both", date=str(span.evening), cards=cards) if span.evening else cards


TheTitle = Annotated[str, Depends(_title)]


@router.get("/morning")
async def morning_page(
    request: Request,
    site: TheSite,
    span: TheSpan,
    report: TheReport,
    title: TheTitle,
    visitor: TheBrowser,
    language: TheLanguage,
) -> Response:
    """Show the morning-after report for an evening or a version of a set."""
    earlier, later, terms = await site.library.read_index(
        lambda s: (evening_beside(s, span, False), evening_beside(s, span, True), peoples_terms(s))
    )

    def query(evening: date | None) -> str:
        fields = {"evening": evening, "version": span.version, "bots": int(span.with_bots)}
        return urlencode({name: value for name, value in fields.items() if value})

    return page(
        request, "replays/morning.html", language,
        report=report, span=span, title=title, query=query, offers=_by_kind(terms), outcome=outcome_of,
        totals=totals_of(report, language), scope=scope_of(report, span.with_bots, language),
        earlier=earlier, later=later, is_host=visitor.is_host, device=visitor.device, here=_here(request),
    )  # fmt: skip


def _address(request: Request) -> str:
    return str(request.base_url).rstrip("/")


@router.get("/morning.md")
async def morning_markdown(
    request: Request, span: TheSpan, report: TheReport, title: TheTitle, language: TheLanguage
) -> Response:
    """Download the morning-after report as Markdown."""
    sheets = sheets_of(report, language, _address(request))
    totals, scope = totals_of(report, language), scope_of(report, span.with_bots, language)
    return attachment(as_markdown(title, totals, scope, [*sheets.values()]), "playtest.md", "text/markdown")


@router.get("/morning.csv")
async def morning_csv(
    request: Request,
    report: TheReport,
    language: TheLanguage,
    sheet: Literal["results", "rates", "notes", "answers", "cards"] = "notes",
) -> Response:
    """Download one table of the morning-after report as CSV."""
    content = as_csv(sheets_of(report, language, _address(request))[sheet])
    return attachment(content, f"playtest-{sheet}.csv", "text/csv")


@router.get("/cards/{game}")
async def card_page(
    request: Request, game: str, key: Short, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Show the matches in which a card was used, and the notes on it."""
    card_history = await site.library.read_index(lambda session: card_history_of(session, game, key))
    face, names = None, [use.name[language] for _, use in card_history.uses]
    game_id = game.partition(".")[0]  # a designer's own game has its edition after the dot
    installed: dict[str, Any] = {"game": game_id} if has_game(game_id) else {}
    for id in [*reversed(site.sets.all(game_id)), STARTER] if installed else ():
        playable_set = await site.sets.playable_set(game_id, id)
        if key in playable_set.cards.faces and title_of(playable_set.ruleset) == game:
            face = face_renderer(playable_set.ruleset, playable_set.cards, language)(key)
            names.insert(0, playable_set.cards[key].name[language])
            break
    if not names and not card_history.notes:
        raise NotFound(problem("no_such_page"))
    return page(
        request, "replays/card.html", language,
        **installed, card_history=card_history, face=face, name=next(iter(names), key),
        limit=MAX_MATCHES, device=visitor.device, here=_here(request),
    )  # fmt: skip


async def _import(site: Site, data: bytes) -> tuple[str, bool]:
    async def add(file: ReplayFile) -> str:
        return (await site.rooms.import_file(file)).code

    return await site.library.import_file(await asyncio.to_thread(read_file, data), add)


@uploads.post("/replays/import", include_in_schema=False)
async def import_from_form(file: UploadFile, site: TheSite) -> Response:
    """Import an uploaded replay file, and go to its replay."""
    code, _ = await _import(site, await file.read())
    return RedirectResponse(f"/r/{code}/replay", 303)


class Imported(BaseModel):
    """The code under which an imported match is kept."""

    code: str


@uploads.post(
    "/api/replays",
    status_code=201,
    responses={200: {"model": Imported, "description": "The match was here already."}},
)
async def import_replay(request: Request, response: Response, site: TheSite) -> Imported:
    """Take in the replay file that is the body. Its game and its cards need not be installed."""
    code, is_new = await _import(site, await request.body())
    response.status_code = 201 if is_new else 200
    return Imported(code=code)
