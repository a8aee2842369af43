"""The lab's reports on people's matches."""

from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Query, Request, Response
from sqlmodel import Session

from app.lab.people import people_comparison, people_report
from app.lab.reporting.reports import Report
from app.replays.playtest_report import MAX_MATCHES, peoples_terms
from app.web.routes.games import TheGame
from app.web.routes.lab.parts import download, report_page
from app.web.site import TheLanguage, TheSite
from rules.kernel.words import Wording

router = APIRouter(prefix="/lab/people/{game}")

Short = Annotated[str, Query(max_length=100)]


class _Found(NamedTuple):
    """A report on people's matches, with the choices that its page offers.

    `codes` are each arm's matches, by number. `titles` are the designers' games that a ruleset holds.
    """

    report: Report
    codes: list[list[str]]
    versions: dict[str, Wording]
    titles: dict[str, Wording]
    title: str


def _under(terms: dict[str, Wording], prefix: str) -> dict[str, Wording]:
    return {term.removeprefix(prefix): name for term, name in terms.items() if term.startswith(prefix)}


async def _find(
    ruleset: TheGame,
    site: TheSite,
    title: Short = "",
    version: Short = "",
    before: Short = "",
    bots: bool = False,
) -> _Found:
    game = ruleset.id

    def read(session: Session) -> _Found:
        terms = peoples_terms(session)
        titles = {id: name for id, name in _under(terms, "game/").items() if id.partition(".")[0] == game}
        chosen = title if title.partition(".")[0] == game else next(iter(titles), game)
        prefix = f"version/{chosen}/"
        arms = [
            site.people.matches(session, [prefix + each if each else f"game/{chosen}"], bots)
            for each in ([before, version] if before and version else [version])
        ]
        reports = [people_report(game, matches) for matches in arms]
        return _Found(
            people_comparison(*reports) if len(reports) > 1 else reports[0],
            [[match.name for match in matches] for matches in arms],
            _under(terms, prefix),
            titles,
            chosen,
        )

    return await site.library.read_index(read)


TheFound = Annotated[_Found, Depends(_find)]


@router.get("")
async def people(request: Request, ruleset: TheGame, found: TheFound, language: TheLanguage) -> Response:
    """Show the report on people's matches of a game."""
    return report_page(
        request, "people", language, ruleset.id, found.report,
        ruleset=ruleset, codes=found.codes, versions=found.versions, asked=request.query_params,
        titles=found.titles, title=found.title, limit=MAX_MATCHES,
    )  # fmt: skip


@router.get("/export")
async def export(ruleset: TheGame, found: TheFound, language: TheLanguage, sheet: str = "") -> Response:
    """Download the report on people's matches of a game."""
    return download(found.report, f"people-{ruleset.id}", sheet, language)
