"""A report as tables, for a terminal or a spreadsheet, and as JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from app.lab.reporting.findings import cautions, findings
from app.lab.reporting.games import CardReport, Games
from app.lab.reporting.intervals import Interval
from app.lab.reporting.measures import Change
from app.lab.reporting.reports import Comparison, Impact, Point, Report, Sweep
from app.lab.reporting.search_findings import side_effect
from app.lab.reporting.search_reports import Advice, BestDeck
from app.lab.reporting.shifts import Blank
from app.lab.reporting.trust import Trust
from app.replays.sheets import Cell, Sheet
from app.words import WORDS
from rules.kernel.words import Language, Reader, Wording, say, worded

_Row = Sequence[Cell | Wording]
_Tables = dict[str, tuple[str, list[_Row]]]


def as_json(report: Report, trust: Trust | None = None) -> dict[str, Any]:
    """Return a report as plain data, in English, with its findings."""

    def in_english(value: Any) -> Any:
        if isinstance(value, Wording):
            return value.en
        if isinstance(value, msgspec.Struct):
            value = msgspec.structs.asdict(value)
        if isinstance(value, dict):
            return {name: in_english(each) for name, each in value.items()}
        return [in_english(each) for each in value] if isinstance(value, list) else value

    said = [Reader(WORDS, "en").read(text) for text in (*findings(report, trust), *cautions(report, trust))]
    return {**in_english(report), "trust": in_english(trust), "findings": said}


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


def _of_shared_cards(games: Games) -> _Tables:
    seats: list[_Row] = [[at, rate.games, rate.wins, *_span(rate)] for at, rate in enumerate(games.seats, 1)]
    gained = [(card.name, card.when_gained) for card in games.cards if card.when_gained.games]
    gains: list[_Row] = [[name, rate.games, rate.wins, *_span(rate)] for name, rate in gained]
    tables = {"seats": ("place games wins rate low high", seats)}
    return tables | ({"gained": ("card gained wins rate low high", gains)} if games.shared_cards else {})


def _of_games(games: Games) -> _Tables:
    counts: dict[str | Wording, int] = {way or WORDS["lab.declared"]: n for way, n in games.endings.items()}
    for name in ("shared_wins", "draws", "defeats", "stalled", "errors", "first_player_wins"):
        if getattr(games, name) or name not in ("shared_wins", "defeats"):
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
            "ending games share wording",
            [
                [way, count, _percent(count / max(1, games.games)), games.rule_texts.get(str(way), "")]
                for way, count in counts.items()
            ],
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
        **_of_shared_cards(games),
    }


def _in_units(measure: str, *values: float) -> list[float]:
    return [round(each, 2) + 0.0 if measure == "turns" else _percent(each) for each in values]


def _measure_row(change: Change) -> _Row:
    figures = _in_units(change.id, change.a, change.b, change.estimate, change.low, change.high)
    return [change.deck or WORDS[f"lab.measure.{change.id}"], *figures]


def _point_row(point: Point, measure: str) -> _Row:
    level, change = point.level, point.change
    moved: _Row = ["", "", "", WORDS["lab.now"]]
    if change:
        verdict = WORDS[f"lab.{'verdict' if measure == 'deck' else 'way'}.{change.verdict}"]
        moved = [*_in_units(measure, change.estimate, change.low, change.high), verdict]
    return [
        point.value, point.rate.games, *_span(point.rate), _percent(point.first_player.estimate),
        point.turns or "", point.stalled, point.errors,
        *(_in_units(measure, level.estimate) if measure == "spread" else ()), *moved,
    ]  # fmt: skip


def _blank_rows(cards: list[Blank]) -> tuple[str, list[_Row]]:
    return "card copies cost low high p clear", [
        [card.name, card.copies, *_span(card.cost), card.p, WORDS["yes" if card.clear else "no"]]
        for card in cards
    ]


def _in_sentences(changes: list[Change]) -> Wording:
    said = [worded(side_effect(each), WORDS) for each in changes]
    return Wording(" ".join(each.en for each in said), "".join(each.ja for each in said))


def _of_advice(report: Advice) -> _Tables:
    rows: list[_Row] = [
        [
            fix.change, *_in_units(report.measure, fix.a, fix.b, fix.estimate, fix.low, fix.high),
            WORDS["yes" if fix in report.changes else "no"],
            _in_sentences(fix.side_effects),
        ]
        for fix in (*report.changes, *report.unconfirmed)
    ]  # fmt: skip
    return {"advice": ("change a b difference low high confirmed side_effects", rows)}


def _of_best_deck(report: BestDeck) -> _Tables:
    pairs: list[_Row] = [
        [*pair.names, *_span(pair.extra), WORDS["yes" if pair.clear else "no"]] for pair in report.pairs
    ]
    return {
        "list": ("card copies section", [[each.name, each.count, each.section] for each in report.deck]),
        "impact": _blank_rows(report.cards),
        "pairs": ("card card extra low high clear", pairs),
    }


def _tables(report: Report) -> _Tables:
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
        moved = list(map(_measure_row, (report.measure, *report.side_effects)))
        return {
            "compare": ("deck games before after difference low high", shifts),
            "measures": ("measure a b difference low high", moved),
            **arms,
        }
    if isinstance(report, Sweep):
        spread = "spread" if report.measure == "spread" else ""
        heads = f"value games rate low high first turns stalled errors {spread} from_now low high verdict"
        points = [_point_row(point, report.measure) for point in report.points]
        return {"sweep": (heads, points), **_of_games(report.baseline)}
    if isinstance(report, Impact):
        return {"impact": _blank_rows(report.cards), **_of_games(report.baseline)}
    if isinstance(report, Advice):
        return _of_advice(report) | _of_games(report.baseline)
    if isinstance(report, BestDeck):
        return _of_best_deck(report) | _of_games(report.baseline)
    return _of_games(report)


def sheets_of(report: Report, language: Language, trust: Trust | None = None) -> dict[str, Sheet]:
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
    said: list[list[Cell]] = [[read(text)] for text in (*findings(report, trust), *cautions(report, trust))]
    title = read(say("lab.sheet.findings"))
    return sheets | {"findings": Sheet(title, [title], said)}
