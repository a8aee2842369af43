"""What the lab's routes share."""

import json
import re
from typing import Any

from fastapi import Request, Response

from app.lab import exports
from app.lab.findings import cautions, findings, percent, points, standing
from app.lab.reports import Report
from app.replays.exports import as_csv
from app.web.lab import charts
from app.web.rendering import page
from app.words import WORDS, NotFound, problem
from rules.catalog import find_game, game_ids
from rules.kernel.words import Language, Reader

_RULE = re.compile(r"^- \*\*([A-Z]+\d+)\*\* *(.*)", re.MULTILINE)
_GIST = 90


def _gists(game: str, language: Language) -> dict[str, str]:
    """How each rule begins, so that an ending is more than an id."""
    rulebook = find_game(game).rulebook(language) if game in game_ids() else ""
    texts = {
        id: re.split(r"(?<=\.) |(?<=。)", re.sub(r"[*_`]", "", text))[0]
        for id, text in _RULE.findall(rulebook)
    }
    return {id: text if len(text) <= _GIST else f"{text[:_GIST]}…" for id, text in texts.items()}


def report_page(
    request: Request, template: str, language: Language, game: str, report: Report, **context: Any
) -> Response:
    read = Reader(WORDS, language).read
    return page(
        request, f"lab/{template}.html", language,
        game_id=game, report=report, findings=list(map(read, findings(report))),
        cautions=list(map(read, cautions(report))), sheets=exports.sheets_of(report, language),
        gists=_gists(game, language), charts=charts, percent=percent, points=points, standing=standing,
        **context,
    )  # fmt: skip


def download(report: Report, name: str, sheet: str, language: Language) -> Response:
    """One sheet as CSV, or with no sheet the whole report as JSON."""
    sheets = exports.sheets_of(report, language)
    if sheet and sheet not in sheets:
        raise NotFound(problem("no_such_page"))
    file = f"{name}-{sheet}.csv" if sheet else f"{name}.json"
    return Response(
        as_csv(sheets[sheet]) if sheet else json.dumps(exports.as_json(report)),
        headers={"Content-Disposition": f'attachment; filename="{file}"'},
        media_type="text/csv" if sheet else "application/json",
    )
