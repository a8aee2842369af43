"""The buttons that keep what a search found."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse

from app.lab.adopting import adopt_change, adopt_deck
from app.lab.plans import Kind
from app.lab.service import ExperimentDetails
from app.rooms.lobbies import seats
from app.web.routes.lab.experiments import Id
from app.web.routes.workshop.parts import HOST_ONLY
from app.web.site import Site, TheBrowser, TheLanguage, TheSite, remembered_name
from app.words import WORDS, NotFound, problem
from rules.kernel.words import Reader, say

router = APIRouter(prefix="/lab/{id:int}", dependencies=HOST_ONLY)


async def _finished(site: Site, id: int, kind: Kind) -> ExperimentDetails:
    details = await site.lab.details(id)
    if (details.experiment.kind, details.entry.status) != (kind, "done"):
        raise NotFound(problem("lab_nothing_found"))
    return details


@router.post("/adopt/{arm:int}")
async def adopt(
    request: Request, id: Id, arm: int, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Make a change that `advise` found a new version. No set holds a house rule, so that makes a room."""
    entry, experiment, *_ = await _finished(site, id, "advise")
    if not 0 < arm < len(experiment.arms):
        raise NotFound(problem("lab_nothing_found"))
    plan, change, version = experiment.plan, experiment.arms[arm], entry.heading.version
    if change.options:
        room = await site.rooms.make_room(
            visitor, plan.game, remembered_name(request.cookies), version.card_set
        )
        await seats.edit_lobby(room, visitor, lambda edit: edit.set_options(plan.options | change.options))
        return RedirectResponse(f"/r/{room.code}", 303)
    card_set = await adopt_change(site.sets, version, plan, change, language)
    return RedirectResponse(f"/workshop/{plan.game}/{card_set}", 303)


@router.post("/save-deck")
async def save_deck(id: Id, site: TheSite, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Save the deck that `best-deck` found, and open it in the deck builder."""
    entry, experiment, *_ = await _finished(site, id, "best-deck")
    plan, version = experiment.plan, entry.heading.version
    name = Reader(WORDS, language).read(say("lab.saved_deck", number=id))
    deck = await adopt_deck(site.sets, version, plan, name, visitor.device or "")
    return RedirectResponse(f"/workshop/{plan.game}/{version.card_set}/deck?deck={deck}", 303)
