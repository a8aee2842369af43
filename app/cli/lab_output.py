"""Prints a report of the lab."""

from collections.abc import Sequence
from pathlib import Path

from app.cli.lab_run import writing
from app.cli.output import print_json
from app.lab.reporting import exports
from app.lab.reporting.findings import cautions, findings, more_games
from app.lab.reporting.games import Games
from app.lab.reporting.intervals import wilson
from app.lab.reporting.reports import Comparison, Impact, Report, Sweep, arms_of
from app.lab.reporting.search_reports import Advice, BestDeck
from app.lab.reporting.trust import Trust
from app.lab.rule_summaries import rule_summaries
from app.lab.tally import Score
from app.replays.sheets import Cell, Sheet, as_csv
from app.words import WORDS
from rules.kernel.words import Reader

_WORDED_RULES = 8
_WIDTH_IN_A_FILE = 160
_REPEATED = {Comparison: " before and again after", Sweep: " for each value", Impact: " for each card"}


def show(
    report: Report,
    wanted: Sequence[str],
    csv: Path | None,
    as_json: bool,
    trust: Trust | None = None,
    until_settled: bool = True,
) -> None:
    """Print a report as text or JSON, and write its tables to the `csv` folder if there is one.

    A terminal gets the `wanted` sheets. `sides` among them is the wins of each seat or team.
    """
    sheets = exports.sheets_of(report, "en", trust)
    if csv is not None:
        with writing(as_json):
            csv.mkdir(parents=True, exist_ok=True)
            for id, sheet in sheets.items():
                (csv / f"{id}.csv").write_bytes(as_csv(sheet))
    if as_json:
        print_json(exports.as_json(report, trust))
        return
    arms, read = arms_of(report), Reader(WORDS, "en").read
    _print_heading(report)
    print(*map(read, findings(report, trust)), sep="\n")
    about = rule_summaries(arms[0].game, "en", arms[0].endings)
    sheets["sides"] = _sides(arms[0])
    if endings := sheets.get("endings"):
        rows = [[f"{way} {text or about.get(str(way), '')}".rstrip(), *n] for way, *n, text in endings.rows]
        sheets["endings"] = Sheet(endings.title, endings.heads[:-1], rows)
    if len(arms[0].seats) <= 2:  # the first player's rate says it all
        sheets.pop("seats", None)
    for id in filter(sheets.__contains__, wanted):
        _print_sheet(sheets[id])
    print()
    if "cards" in wanted:
        print(WORDS["lab.correlation"].en)
    if isinstance(report, Games):
        if report.rules or report.unused_rules:
            rules = WORDS["lab.uncited_rules" if report.from_logs else "lab.unused_rules"].en
            print(f"{rules}: {', '.join(report.unused_rules) or 'none'}")
            for id, text in report.rule_texts.items() if len(report.unused_rules) <= _WORDED_RULES else ():
                if id in report.unused_rules:
                    print(f"  {id} {text.en}")
        for id, names in (("never_played", report.never_played), ("never_drawn", report.never_drawn)):
            print(f"{WORDS[f'lab.{id}'].en}: {', '.join(name.en for name in names) or 'none'}")
    print(*map(read, cautions(report, trust)), sep="\n")
    if trust and not trust.search_deals:
        print("To have `search` check it, add --check 40.")
    if not until_settled and more_games(report):
        print("To play on until it is sure, add --until-settled. Raising --games until then can mislead.")
    for failure in (failure for arm in arms for failure in arm.failures):
        print(f"Error in {failure}")


def _print_heading(report: Report) -> None:
    first = arms_of(report)[0]
    if isinstance(report, Advice | BestDeck):
        print(f"Bots searched {first.game} for {first.seconds} s")
    elif first.bots:
        games = f"{first.games:,} games of {first.game}{_REPEATED.get(type(report), '')}"
        print(f"Bots played {games}, seed {first.seed}, in {first.seconds} s")
    else:
        print(f"People played {sum(arm.games for arm in arms_of(report)):,} matches of {first.game}")
    for change in report.changes if isinstance(report, Comparison) else ():
        print(f"  B: {change.en}")
    if isinstance(report, Sweep):
        print(f"  Number: {report.subject.en}")
    print()


def _sides(games: Games) -> Sheet:
    """A side's bot is named if there is one for all, or one for each side."""
    bots = games.bots if len(games.bots) == len(games.wins) else ["+".join(dict.fromkeys(games.bots))]
    rows: list[list[Cell]] = []
    for side, wins in enumerate(games.wins):
        rate = wilson(Score(games.games, wins))
        shares = [round(100 * each, 1) for each in (rate.estimate, rate.low, rate.high)]
        rows.append([side, bots[side % len(bots)], wins, *shares])
    return Sheet("Sides", ["Side", "Bot", "Wins", "Win %", "Low", "High"], rows)


def _print_sheet(sheet: Sheet) -> None:
    # 2 MB, which `serve` would keep.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    if not sheet.rows:
        return
    table = Table(box=None, pad_edge=False)
    for head, sample in zip(sheet.heads, sheet.rows[0], strict=True):
        table.add_column(
            head, justify="left" if isinstance(sample, str) and sample else "right", overflow="fold"
        )
    for row in sheet.rows:
        table.add_row(*(Text(str(cell)) for cell in row))  # as text, since a name may look like markup
    console = Console()
    print(f"\n{sheet.title}", flush=True)
    (console if console.is_terminal else Console(width=_WIDTH_IN_A_FILE)).print(table)
