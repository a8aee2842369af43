"""What the lab's routes share."""

import json
from typing import Any

from fastapi import Request, Response

from app.lab.reporting import exports, numbers
from app.lab.reporting.findings import cautions, findings
from app.lab.reporting.measures import standing
from app.lab.reporting.reports import Report, arms_of
from app.lab.reporting.search_findings import side_effect
from app.lab.reporting.trust import Trust
from app.lab.rule_summaries import rule_summaries
from app.replays.sheets import as_csv
from app.web.rendering.attachment import attachment
from app.web.rendering.pages import page
from app.web.routes.lab import charts
from app.words import WORDS, NotFound, problem
from rules.kernel.words import Language, Reader


def report_page(
    request: Request,
    template: str,
    language: Language,
    game: str,
    report: Report,
    trust: Trust | None = None,
    **context: Any,
) -> Response:
    """Render a report of the lab, with its findings, tables and charts."""
    read = Reader(WORDS, language).read
    endings = {rule for arm in arms_of(report) for rule in arm.endings}
    return page(
        request, f"lab/{template}.html", language,
        game_id=game, report=report, findings=list(map(read, findings(report, trust))),
        cautions=list(map(read, cautions(report, trust))), sheets=exports.sheets_of(report, language),
        rule_summaries=rule_summaries(game, language, endings), charts=charts, standing=standing, trust=trust,
        percent=numbers.percent, points=numbers.points, numbers=numbers, side_effect=side_effect, read=read,
        **context,
    )  # fmt: skip


def download(
    report: Report, name: str, sheet: str, language: Language, trust: Trust | None = None
) -> Response:
    """One sheet as CSV, or with no sheet the whole report as JSON."""
    sheets = exports.sheets_of(report, language, trust)
    if sheet and sheet not in sheets:
        raise NotFound(problem("no_such_page"))
    if sheet:
        return attachment(as_csv(sheets[sheet]), f"{name}-{sheet}.csv", "text/csv")
    return attachment(json.dumps(exports.as_json(report, trust)), f"{name}.json", "application/json")
