"""What a report comes to, in sentences that need no statistics."""

from collections.abc import Iterator

from app.lab.reporting.intervals import MARGIN, Interval, Rate, lengths_differ
from app.lab.reporting.reports import Comparison, Games, Impact, Report, Shift, Sweep, Verdict
from rules.kernel.words import Text, say

_FAIR = 0.1  # a deck within this of an even share is in balance
_NAMED = 3


def percent(share: float) -> str:
    """Write a rate as a whole percentage."""
    return f"{share:.0%}"


def points(gap: float, sign: str = "+") -> str:
    """A difference between two rates, in percentage points."""
    text = f"{100 * gap:{sign}.1f}"
    return "0" if float(text) == 0 else text.replace("-", "−")


def standing(rate: Rate, even: float) -> Verdict:
    """Judge a deck's win rate against an even share.

    `same` is surely near an even share. A rate is `higher` or `lower` if surely off it and not near.
    """
    if not rate.games:
        return "unsure"
    if abs(rate.estimate - even) > _FAIR and not rate.low <= even <= rate.high:
        return "higher" if rate.estimate > even else "lower"
    return "same" if even - _FAIR <= rate.low and rate.high <= even + _FAIR else "unsure"


def _rate(rate: Rate) -> dict[str, str]:
    return {"rate": percent(rate.estimate), "low": percent(rate.low), "high": percent(rate.high)}


def _gap(gap: Interval) -> dict[str, str]:
    return {"by": points(abs(gap.estimate), ""), "low": points(gap.low), "high": points(gap.high)}


def arms_of(report: Report) -> list[Games]:
    """Return the arms of a report that are reported card by card."""
    if isinstance(report, Comparison):
        return [report.a, report.b]
    return [report if isinstance(report, Games) else report.baseline]


def more_games(report: Report) -> int:
    """The more deals that would probably settle the nearest open question, or 0 if none is open."""
    if isinstance(report, Comparison):
        wanted = [shift.more_games for shift in report.decks]
    elif isinstance(report, Sweep):
        wanted = [point.shift.more_games for point in report.points if point.shift]
    else:
        wanted = [card.more_games for card in report.cards] if isinstance(report, Impact) else []
    return min(filter(None, wanted), default=0)


def findings(report: Report) -> list[Text]:
    """Return what a report shows, in sentences. The first answers the question that was asked."""
    if not all(arm.games for arm in arms_of(report)):
        return [say("lab.found.nothing_yet")]
    if isinstance(report, Comparison):
        return list(_of_comparison(report))
    if isinstance(report, Sweep):
        return list(_of_sweep(report))
    return list(_of_impact(report) if isinstance(report, Impact) else _of_games(report))


def _of_games(games: Games) -> Iterator[Text]:
    decks = sorted((deck for deck in games.decks if deck.rate.games), key=lambda deck: -deck.rate.estimate)
    if len(set(games.bots)) > 1:  # a win may then be the bot's doing, and not the deck's
        decks = []
    standings = [standing(deck.rate, games.even) for deck in decks]
    if not any(games.wins):
        yield say("lab.found.nobody_won")
        return
    if len(decks) > 1 and {"higher", "lower"}.isdisjoint(standings):
        ends = {"low": percent(decks[-1].rate.estimate), "high": percent(decks[0].rate.estimate)}
        yield say("lab.found.decks_unsure" if "unsure" in standings else "lab.found.decks_even", **ends)
    for deck, verdict in zip(decks, standings, strict=True):
        if len(decks) > 1 and verdict in ("higher", "lower"):
            yield say(f"lab.found.deck_{verdict}", deck=deck.name, **_rate(deck.rate))
    first, even = games.first_player, games.first_player_even
    if first.games:
        edge = "higher" if first.low > even else "lower" if first.high < even else "unsure"
        yield say(f"lab.found.first_{edge}", **_rate(first))
    if length := games.length:
        yield say("lab.found.length", median=length.median, shortest=length.shortest, longest=length.longest)


def _of_shift(shift: Shift) -> Text:
    rates = {"before": percent(shift.before.estimate), "after": percent(shift.after.estimate)}
    return say(f"lab.found.shift_{shift.verdict}", deck=shift.name, **rates, **_gap(shift.difference))


def _side_effects(a: Games, b: Games) -> Iterator[Text]:
    """What else has plainly changed. Nobody asked about these, so the bar is higher than 95%."""
    if a.length and b.length and lengths_differ(a.length.counts, b.length.counts):
        way = "longer" if b.length.mean > a.length.mean else "shorter"
        yield say(f"lab.found.{way}", before=f"{a.length.mean:.1f}", after=f"{b.length.mean:.1f}")
    before, after = a.first_player, b.first_player
    if before.high < after.low or after.high < before.low:
        yield say("lab.found.first_moved", before=percent(before.estimate), after=percent(after.estimate))


def _of_comparison(report: Comparison) -> Iterator[Text]:
    if report.alike or report.out_of_play:
        yield say("lab.found.alike" if report.alike else "lab.found.out_of_play")
        return
    moved = [shift for shift in report.decks if shift.verdict in ("higher", "lower")]
    moved.sort(key=lambda shift: -abs(shift.difference.estimate))
    if not report.decks:
        yield say("lab.found.no_shared_deck")
    elif moved or len(report.decks) == 1:
        yield from map(_of_shift, moved or report.decks)
    elif all(shift.verdict == "same" for shift in report.decks):
        yield say("lab.found.none_moved", margin=points(MARGIN, ""))
    else:
        yield say("lab.found.none_sure")
    if len(report.decks) > 1 and moved:
        before, after = (
            points(max(rates) - min(rates), "")
            for rates in zip(*((s.before.estimate, s.after.estimate) for s in report.decks), strict=True)
        )
        yield say("lab.found.spread", before=before, after=after)
    yield from _side_effects(report.a, report.b)
    if report.decks and all(shift.gained == shift.lost == 0 for shift in report.decks):
        yield say("lab.found.no_deal_differed")
    if more := more_games(report):
        yield say("lab.found.more_for_the_rest" if moved else "lab.found.more_games", count=f"{more:,}")


def _of_sweep(report: Sweep) -> Iterator[Text]:
    deck, (first, *_, last) = report.baseline.decks[0].name, report.points
    verdicts = {point.shift.verdict for point in report.points if point.shift}
    if verdicts != {"same"}:  # the best value may lie between the ends
        worst, *_, best = sorted(report.points, key=lambda point: point.rate.estimate)
        first, last = sorted((worst, best), key=lambda point: point.value)
    ends = {
        "first": first.value, "last": last.value,
        "before": percent(first.rate.estimate), "after": percent(last.rate.estimate),
    }  # fmt: skip
    if verdicts <= {"same", "unsure"}:
        yield say(
            "lab.found.sweep_flat" if verdicts == {"same"} else "lab.found.sweep_unsure", deck=deck, **ends
        )
        if more := more_games(report):
            yield say("lab.found.more_games", count=f"{more:,}")
        return
    yield say("lab.found.sweep_moved", deck=deck, **ends)
    fairest = min(report.points, key=lambda point: abs(point.rate.estimate - report.baseline.even))
    yield say("lab.found.sweep_fairest", value=fairest.value, **_rate(fairest.rate))


def _of_impact(report: Impact) -> Iterator[Text]:
    deck = report.baseline.decks[0]
    needed = [card for card in report.cards if card.clear and card.cost.estimate > 0]
    harmful = [card.name for card in report.cards if card.clear and card.cost.estimate < 0]
    if needed:
        yield say("lab.found.impact_top", card=needed[0].name, deck=deck.name, **_gap(needed[0].cost))
        if needed[1:]:
            yield say("lab.found.impact_next", cards=[card.name for card in needed[1 : 1 + _NAMED]])
    else:
        yield say("lab.found.impact_none", deck=deck.name)
    if harmful:
        yield say("lab.found.impact_harmful", cards=harmful)
    yield say("lab.found.impact_baseline", deck=deck.name, **_rate(deck.rate))
    if more := more_games(report):
        yield say("lab.found.more_for_the_rest" if needed else "lab.found.more_games", count=f"{more:,}")


def cautions(report: Report) -> list[Text]:
    """Return sentences on who played, and on what the figures leave out."""
    arms = arms_of(report)
    others = (
        report.points if isinstance(report, Sweep) else report.cards if isinstance(report, Impact) else []
    )
    later = [each for each in others if each.arm]
    said = [say("lab.found.bots", bots=arms[0].bots) if arms[0].bots else say("lab.found.people")]
    if isinstance(report, Comparison | Sweep) and len({d.name for arm in arms for d in arm.decks}) == 1:
        said.append(say("lab.found.mirror"))
    if ignored := list(dict.fromkeys(name for arm in arms for name in arm.ignored_text)):
        said.append(say("lab.found.ignored_text", cards=ignored))
    if stalled := sum(arm.stalled for arm in arms) + sum(each.stalled for each in later):
        said.append(say("lab.found.stalled", count=stalled))
    if errors := sum(arm.errors for arm in arms) + sum(each.errors for each in later):
        said.append(say("lab.found.errors", count=errors))
    return said
