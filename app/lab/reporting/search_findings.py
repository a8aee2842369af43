"""What `advise` and `best-deck` found, in sentences."""

from collections.abc import Iterator

from app.lab.reporting.measures import FAIR, Change
from app.lab.reporting.numbers import bare, gap_blanks, percent, rate_blanks, shown, subject
from app.lab.reporting.search_reports import Advice, BestDeck
from rules.kernel.words import Text, say

_BROKEN = 2.5 * FAIR  # above an even share


def side_effect(moved: Change) -> Text:
    """Word a measure that has clearly moved."""
    ends = {"before": shown(moved.id, moved.a), "after": shown(moved.id, moved.b)}
    return say(f"lab.moved.{moved.id}_{moved.verdict}", deck=moved.deck, **ends)


def of_advice(report: Advice) -> Iterator[Text]:
    """Give the best change, or why there is none."""
    measure, level = report.measure, report.level
    is_for_even_decks = measure == "spread" and not report.target
    state = {
        "what": subject(measure, report.baseline.decks[0].name), "now": shown(measure, level.estimate),
        "low": bare(measure, level.low), "high": bare(measure, level.high),
        "target": say("lab.advice.no_gap") if is_for_even_decks else shown(measure, report.target),
    }  # fmt: skip
    if not report.off_target:
        yield say("lab.advice.nothing_wrong", **state)
        return
    if report.changes:
        best = report.changes[0]
        ends = {"before": shown(measure, best.a), "after": shown(measure, best.b)}
        yield say(f"lab.advice.{'fixes' if best.enough else 'helps'}", change=best.change, **ends, **state)
        yield from map(side_effect, best.side_effects)
    else:
        yield say("lab.advice.unconfirmed" if report.unconfirmed else "lab.advice.none", **state)
    yield say("lab.advice.tried", count=report.tried, games=f"{report.baseline.games:,}")


def of_best_deck(report: BestDeck) -> Iterator[Text]:
    """Say how strong the deck is, and what carries it."""
    if (lead := report.lead) is None:
        return
    verdict = "stronger" if lead.verdict == "higher" else "none"
    if verdict == "stronger" and report.rate.low > report.baseline.first_player_even + _BROKEN:
        verdict = "broken"
    rival = {"rival": lead.name, "rivals_rate": percent(lead.before.estimate)}
    yield say(f"lab.best.{verdict}", **rate_blanks(report.rate), **rival)
    for pair in (each for each in report.pairs if each.clear):
        yield say("lab.best.pair", one=pair.names[0], other=pair.names[1], **gap_blanks(pair.extra))
    if carriers := [card.name for card in report.cards if card.clear and card.cost.estimate > 0]:
        yield say("lab.best.cards", cards=carriers)
    if report.fastest_win:
        yield say("lab.best.fastest", count=report.fastest_win.turns)
    yield say("lab.best.tried", count=f"{report.tried:,}", games=f"{report.rate.games:,}")
