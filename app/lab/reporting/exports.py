"""A report as tables, for a terminal or a spreadsheet, and as JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from app.lab.reporting.findings import cautions, findings
from app.lab.reporting.intervals import Interval
from app.lab.reporting.reports import CardReport, Comparison, Games, Impact, Report, Sweep
from app.replays.sheets import Cell, Sheet
from app.words import WORDS
from rules.kernel.words import Language, Reader, Wording, say

_Row = Sequence[Cell | Wording]


def as_json(report: Report) -> dict[str, Any]:
    """Return a report as plain data, in English, with its findings."""

    def in_english(value: Any) -> Any:
        if isinstance(value, Wording):
            return value.en
        if isinstance(value, msgspec.Struct):
            return {name: in_english(each) for name, each in msgspec.structs.asdict(value).items()}
        return [in_english(each) for each in value] if isinstance(value, list) else value

    said = [Reader(WORDS, "en").read(text) for text in (*findings(report), *cautions(report))]
    return {**in_english(report), "findings": said}


def _percent(share: float) -> float:
    return round(100 * share, 1) + 0.0


def _span(interval: Interval) -> list[float]:
    return [_percent(each) for each in (interval.estimate, interval.low, interval.high)]


def _card_row(card: CardReport) -> _Row:
    def share(count: int, of: int) -> Cell:
        return _percent(count / of) if of else ""

    drawn, undrawn = card.when_drawn, card.when_not_drawn
    return [
        card.name, card.games, card.played, share(drawn.games, card.games), share(card.played_in, card.games),
        share(card.stuck_in, drawn.games), share(drawn.wins, drawn.games), share(undrawn.wins, undrawn.games),
    ]  # fmt: skip


def _of_games(games: Games) -> dict[str, tuple[str, list[_Row]]]:
    counts: dict[str | Wording, int] = {way or WORDS["lab.declared"]: n for way, n in games.endings.items()}
    for name in ("draws", "defeats", "stalled", "errors", "first_player_wins"):
        if games.defeats or name != "defeats":
            counts[WORDS[f"lab.{name}"]] = getattr(games, name)
    lengths = games.length.counts if games.length else {}
    return {
        "decks": (
            "deck games wins rate low high",
            [
                [deck.name, deck.rate.games, deck.rate.wins, *_span(deck.rate)]
                for deck in games.decks
                if deck.rate.games
            ],
        ),
        "meetings": (
            "deck against games wins rate low high",
            [
                [deck.name, rival.name, rate.games, rate.wins, *_span(rate)]
                for deck in games.decks
                for rival, rate in zip(games.decks, deck.against, strict=True)
                if rate
            ],
        ),
        "endings": (
            "ending games share",
            [[way, count, _percent(count / max(1, games.games))] for way, count in counts.items()],
        ),
        "lengths": ("turns games", [list(each) for each in lengths.items()]),
        "cards": (
            "card games plays drawn played stuck won_drawn won_undrawn",
            [_card_row(card) for card in games.cards if card.games],
        ),
        "rules": (
            "rule times",
            [list(each) for each in (games.rules | dict.fromkeys(games.unused_rules, 0)).items()],
        ),
    }


def _tables(report: Report) -> dict[str, tuple[str, list[_Row]]]:
    if isinstance(report, Comparison):
        shifts: list[_Row] = [
            [
                s.name,
                s.after.games,
                _percent(s.before.estimate),
                _percent(s.after.estimate),
                *_span(s.difference),
            ]
            for s in report.decks
        ]
        arms = {f"{arm}_{id}": table for arm in "ab" for id, table in _of_games(getattr(report, arm)).items()}
        return {"compare": ("deck games before after difference low high", shifts), **arms}
    if isinstance(report, Sweep):
        points: list[_Row] = [
            [
                p.value, p.rate.games, *_span(p.rate), _percent(p.first_player.estimate), p.turns or "",
                p.stalled, p.errors,
            ]
            for p in report.points
        ]  # fmt: skip
        heads = "value games rate low high first turns stalled errors"
        return {"sweep": (heads, points), **_of_games(report.baseline)}
    if isinstance(report, Impact):
        blanks: list[_Row] = [
            [card.name, card.copies, *_span(card.cost), card.p, WORDS["yes" if card.clear else "no"]]
            for card in report.cards
        ]
        return {"impact": ("card copies cost low high p clear", blanks), **_of_games(report.baseline)}
    return _of_games(report)


def sheets_of(report: Report, language: Language) -> dict[str, Sheet]:
    """Return a report's tables, by id.

    The first is the one that answers the report's question. Rates are in percent.
    """
    read = Reader(WORDS, language).read
    sheets = {}
    for id, (heads, rows) in _tables(report).items():
        arm, _, name = id.rpartition("_")
        sheets[id] = Sheet(
            (f"{arm.upper()}: " if arm else "") + read(say(f"lab.sheet.{name}")),
            [read(say(f"lab.head.{head}")) for head in heads.split()],
            [[cell[language] if isinstance(cell, Wording) else cell for cell in row] for row in rows],
        )
    said: list[list[Cell]] = [[read(text)] for text in (*findings(report), *cautions(report))]
    title = read(say("lab.sheet.findings"))
    return sheets | {"findings": Sheet(title, [title], said)}
