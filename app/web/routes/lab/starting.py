"""The form that starts an experiment."""

import asyncio
from contextlib import suppress
from urllib.parse import urlencode

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.bots.players import BOTS
from app.lab import forms
from app.lab.plans import MAX_GAMES, UNSETTLED_CAPS, USUAL_GAMES, Kind
from app.lab.stored_experiments import Heading
from app.lab.sweep_parameters import card_parameters, rule_parameters
from app.web.rendering.pages import page, wording
from app.web.routes.games import TheGame
from app.web.routes.workshop.parts import HOST_ONLY, texts
from app.web.site import Site, TheBrowser, TheLanguage, TheSite
from app.words import WORDS
from rules.kernel.cards.house_rules import read_options
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter(prefix="/lab/new/{game}/{kind}")


async def _form(
    request: Request,
    site: Site,
    game: str,
    kind: Kind,
    fields: forms.Fields,
    language: Language,
    is_host: bool,
    refusal: Refusal | None = None,
) -> Response:
    versions = forms.versions_asked(site.sets, game, kind, fields)
    a, b = await forms.playable_sets_asked(site.sets, game, kind, fields)
    ruleset = a.ruleset
    options, measure = read_options(ruleset.house_rules, {}), forms.measure_asked(ruleset, kind, {})
    with suppress(Refusal):  # sending the form says what is wrong
        measure = forms.measure_asked(ruleset, kind, fields)
        options = forms.options_asked(ruleset, fields)
    card = a.cards.faces.get(fields.get("card", ""))
    return page(
        request, "lab/new.html", language, 422 if refusal else 200,
        game_id=game, ruleset=ruleset, w=wording(ruleset.words, language), kind=kind, fields=fields,
        versions=forms.versions_on_offer(site.sets, game, *versions), chosen=[*map(str, versions)], a=a, b=b,
        options=options, card=card, bots=list(BOTS), games=USUAL_GAMES[kind], max_games=MAX_GAMES,
        cap=UNSETTLED_CAPS.get(kind), measure=measure, measures=forms.measures_on_offer(ruleset),
        parameters=card_parameters(ruleset, a.cards, card) if card else rule_parameters(ruleset, options),
        is_host=is_host, refusal=refusal and refusal.read(language),
    )  # fmt: skip


@router.get("")
async def form(
    request: Request, ruleset: TheGame, kind: Kind, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Show the form for one kind of experiment."""
    return await _form(request, site, ruleset.id, kind, request.query_params, language, visitor.is_host)


@router.post("", dependencies=HOST_ONLY)
async def start(
    request: Request, ruleset: TheGame, kind: Kind, site: TheSite, language: TheLanguage
) -> Response:
    """Start the experiment that the form describes, and go to its report."""
    game, fields = ruleset.id, texts(await request.form())
    versions = forms.versions_asked(site.sets, game, kind, fields)
    a, b = await forms.playable_sets_asked(site.sets, game, kind, fields)
    query = urlencode(fields | {"cards": str(versions[0]), "b_cards": str(versions[1])})
    try:
        experiment = await asyncio.to_thread(forms.experiment_asked, kind, a, b, fields)
        about = (experiment.subject,) if experiment.subject else experiment.changes
        about = about if kind != "advise" else (WORDS[f"lab.measure.{experiment.measure}"],)
        id = await site.lab.start(
            experiment, Heading(game, kind, b.ruleset.name, b.name, query, about, b.ruleset.has_own_decks)
        )
    except Refusal as refusal:
        if "hx-request" in request.headers:  # the page keeps its own form
            raise
        return await _form(request, site, game, kind, fields, language, True, refusal)
    return RedirectResponse(f"/lab/{id}", 303)
