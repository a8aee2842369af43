"""What the lab's routes share."""

import json
from typing import Any

from fastapi import Request, Response

from app.lab.reporting import exports
from app.lab.reporting.findings import arms_of, cautions, findings, percent, points, standing
from app.lab.reporting.reports import Report
from app.lab.reporting.rule_summaries import rule_summaries
from app.replays.sheets import as_csv
from app.web.rendering.attachment import attachment
from app.web.rendering.pages import page
from app.web.routes.lab import charts
from app.words import WORDS, NotFound, problem
from rules.kernel.words import Language, Reader


def report_page(
    request: Request, template: str, language: Language, game: str, report: Report, **context: Any
) -> Response:
    """Render a report of the lab, with its findings, tables and charts."""
    read = Reader(WORDS, language).read
    endings = {rule for arm in arms_of(report) for rule in arm.endings}
    return page(
        request, f"lab/{template}.html", language,
        game_id=game, report=report, findings=list(map(read, findings(report))),
        cautions=list(map(read, cautions(report))), sheets=exports.sheets_of(report, language),
        rule_summaries=rule_summaries(game, language, endings), charts=charts, percent=percent, points=points,
        standing=standing, **context,
    )  # fmt: skip


def download(report: Report, name: str, sheet: str, language: Language) -> Response:
    """One sheet as CSV, or with no sheet the whole report as JSON."""
    sheets = exports.sheets_of(report, language)
    if sheet and sheet not in sheets:
        raise NotFound(problem("no_such_page"))
    if sheet:
        return attachment(as_csv(sheets[sheet]), f"{name}-{sheet}.csv", "text/csv")
    return attachment(json.dumps(exports.as_json(report)), f"{name}.json", "application/json")
