"""The lab's front page, and each experiment's report."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Path, Query, Request, Response
from fastapi.responses import RedirectResponse

from app.lab.plans import MAX_GAMES, SEARCHES
from app.lab.reporting.findings import more_games
from app.lab.reporting.settling import is_answered
from app.replays.files import ReplayFile
from app.web.rendering.pages import page
from app.web.routes.lab.parts import download, report_page
from app.web.routes.workshop.parts import HOST_ONLY
from app.web.site import TheBrowser, TheLanguage, TheRoom, TheSite
from rules.catalog import find_game, game_ids

router = APIRouter(prefix="/lab")

Id = Annotated[int, Path(ge=1, lt=2**63)]

_PAGE_SIZE = 20


@router.get("")
async def front(
    request: Request,
    site: TheSite,
    visitor: TheBrowser,
    language: TheLanguage,
    game: str = "",
    card_set: Annotated[int, Query(alias="set", ge=0, lt=2**63)] = 0,
    number: Annotated[int, Query(alias="page", ge=1, le=1_000_000)] = 1,
) -> Response:
    """Show the lab's front page, which lists the experiments."""
    entries = await site.lab.entries(_PAGE_SIZE + 1, (number - 1) * _PAGE_SIZE)
    games = {id: find_game(id) for id in game_ids()}
    likely = (game, *(entry.heading.game for entry in entries), *games)
    game = next(each for each in likely if each in games)
    own_games = {
        id: row for id, row in site.sets.all().items() if row.game in games and not games[row.game].enforced
    }
    if not request.query_params and entries and not games[game].enforced:
        card_set = entries[0].heading.version.card_set
    own = await site.sets.playable_set(game, card_set) if card_set in site.sets.all(game) else None
    return page(
        request, "lab/front.html", language,
        games=games, game_id=game, own_games=own_games, own=own, ruleset=own.ruleset if own else games[game],
        entries=entries[:_PAGE_SIZE],
        number=number, more=len(entries) > _PAGE_SIZE, is_host=visitor.is_host,
    )  # fmt: skip


@router.get("/{id:int}")
async def report(
    request: Request, id: Id, site: TheSite, visitor: TheBrowser, language: TheLanguage
) -> Response:
    """Show an experiment's report."""
    details = await site.lab.details(id)
    entry, results, is_search = details.entry, details.results, details.experiment.kind in SEARCHES
    games = results.done // len(details.experiment.arms)
    more = 0 if is_search else min(more_games(details.report) or games, MAX_GAMES - games)
    return report_page(
        request, "experiment", language, entry.heading.game, details.report, results.trust,
        entry=entry, experiment=details.experiment, failures=results.failures(), games=games, more=more,
        is_shown=entry.status == "done" or (games > 0 and not is_search),
        settled=is_answered(details.experiment, details.report), is_host=visitor.is_host,
    )  # fmt: skip


@router.get("/{id:int}/export")
async def export(id: Id, site: TheSite, language: TheLanguage, sheet: str = "") -> Response:
    """Download an experiment's report."""
    details = await site.lab.details(id)
    return download(details.report, f"experiment-{id}", sheet, language, details.results.trust)


@router.post("/{id:int}/cancel", dependencies=HOST_ONLY)
async def cancel(id: Id, site: TheSite) -> Response:
    """Stop an experiment."""
    await site.lab.cancel(id)
    return RedirectResponse(f"/lab/{id}", 303)


@router.post("/{id:int}/go-on", dependencies=HOST_ONLY)
async def go_on(id: Id, site: TheSite, games: Annotated[int, Form(ge=0, le=MAX_GAMES)] = 0) -> Response:
    """Carry an experiment on, perhaps with more games."""
    await site.lab.go_on(id, games)
    return RedirectResponse(f"/lab/{id}", 303)


@router.post("/{id:int}/delete", dependencies=HOST_ONLY)
async def delete(id: Id, site: TheSite) -> Response:
    """Delete an experiment."""
    await site.lab.delete(id)
    return RedirectResponse("/lab", 303)


@router.post("/{id:int}/watch/{arm:int}/{number:int}")
async def watch(
    id: Id, arm: int, number: int, site: TheSite, card: Annotated[str, Form()] = "", end: bool = False
) -> Response:
    """Make a replay of one of an experiment's games, and go to it."""

    async def import_file(file: ReplayFile) -> str:
        return (await site.rooms.import_file(file)).code

    code = await site.lab.room_for(id, arm, number, import_file)
    return RedirectResponse(f"/lab/moment/{code}?{urlencode({'card': card, 'end': end})}", 303)


@router.get("/moment/{code}")
async def moment(room: TheRoom, site: TheSite, card: str = "", end: bool = False) -> Response:
    """The replay where the card is first played, or at its end, or else at its start."""
    replay = await site.library.replay(room.lobby)
    plays = (step.number for step in replay.record.steps if card in step.played)
    step = next((each for each in plays if each not in replay.undone), replay.last if end else 0)
    return RedirectResponse(f"/r/{room.code}/replay?step={step}{'&tab=log' if end else ''}", 303)
