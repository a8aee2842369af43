"""The form that starts an experiment."""

import asyncio
from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.bots.players import BOTS
from app.lab import orders
from app.lab.knobs import card_knobs, rule_knobs
from app.lab.notebook import Heading
from app.lab.plans import MAX_GAMES, USUAL_GAMES, Kind
from app.lab.tables import game_with_bots
from app.web.games import TheGame
from app.web.rendering import page, wording
from app.web.site import Site, TheBrowser, TheLanguage, TheSite
from app.web.workshop.parts import HOST_ONLY, texts
from rules.kernel.cards.house_rules import read_options
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter(prefix="/lab/new/{game}/{kind}")


async def _form(
    request: Request,
    site: Site,
    game: str,
    kind: Kind,
    fields: orders.Fields,
    language: Language,
    is_host: bool,
    refusal: Refusal | None = None,
) -> Response:
    ruleset = game_with_bots(game)
    versions = orders.versions_asked(site.sets, game, kind, fields)
    a, b = await orders.stocks_asked(site.sets, game, kind, fields)
    options = read_options(ruleset.house_rules, {})
    with suppress(Refusal):  # sending the form says what is wrong
        options = orders.options_asked(ruleset, fields)
    card = a.cards.faces.get(fields.get("card", ""))
    return page(
        request, "lab/new.html", language, 422 if refusal else 200,
        game_id=game, ruleset=ruleset, w=wording(ruleset.words, language), kind=kind, fields=fields,
        versions=orders.versions_on_offer(site.sets, game, *versions), chosen=[*map(str, versions)], a=a, b=b,
        options=options, card=card, bots=list(BOTS), games=USUAL_GAMES[kind], max_games=MAX_GAMES,
        knobs=card_knobs(ruleset, a.cards, card) if card else rule_knobs(ruleset, options),
        is_host=is_host, refusal=refusal and refusal.read(language),
    )  # fmt: skip


@router.get("")
async def form(
    request: Request, ruleset: TheGame, kind: Kind, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    return await _form(request, site, ruleset.id, kind, request.query_params, language, visitor.is_host)


@router.post("", dependencies=HOST_ONLY)
async def start(
    request: Request, ruleset: TheGame, kind: Kind, site: TheSite, language: TheLanguage
) -> Response:
    game, fields = game_with_bots(ruleset.id).id, texts(await request.form())
    versions = orders.versions_asked(site.sets, game, kind, fields)
    a, b = await orders.stocks_asked(site.sets, game, kind, fields)
    query = urlencode(fields | {"cards": str(versions[0]), "b_cards": str(versions[1])})
    try:
        experiment = await asyncio.to_thread(orders.experiment_asked, kind, a, b, fields)
        about = (experiment.subject,) if experiment.subject else experiment.changes
        id = await site.lab.start(experiment, Heading(game, kind, ruleset.name, b.name, query, about))
    except Refusal as refusal:
        if "hx-request" in request.headers:  # the page keeps its own form
            raise
        return await _form(request, site, game, kind, fields, language, True, refusal)
    return RedirectResponse(f"/lab/{id}", 303)
