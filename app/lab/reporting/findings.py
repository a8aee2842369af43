"""What a report comes to, in sentences that need no statistics."""

from collections.abc import Iterator, Sequence

from app.lab.reporting import trust as trusting
from app.lab.reporting.games import Games
from app.lab.reporting.intervals import MARGIN, MIN_GAMES, round_up
from app.lab.reporting.measures import FAIR, Change
from app.lab.reporting.numbers import amount, gap_blanks, percent, points, rate_blanks, shown, signed, subject
from app.lab.reporting.reports import Comparison, Impact, Point, Report, Sweep, arms_of
from app.lab.reporting.search_findings import of_advice, of_best_deck, side_effect
from app.lab.reporting.search_reports import Advice, BestDeck
from app.lab.reporting.shifts import Blank, Shift
from app.lab.reporting.trust import Trust
from rules.kernel.words import Text, say

_NAMED = 3
_UNFINISHED = 0.05  # a value with a larger share of stalls and errors is not recommended


def _more_for(change: Change | None, games: int) -> int:
    """Return the deals that would narrow an interval to about the change that was seen."""
    if change is None or change.verdict != "unsure":
        return 0
    ratio = (change.high - change.low) / max(1.4 * abs(change.estimate), 1e-9)
    return round_up(int(games * min(4.0, max(0.5, ratio * ratio - 1))) + 1)


def more_games(report: Report) -> int:
    """Return how many more deals would probably settle the nearest open question, or 0 if none is open."""
    if isinstance(report, Comparison):
        wanted = [shift.more_games for shift in report.decks]
        if report.measure.id != "deck" and not report.out_of_play:
            wanted = [_more_for(report.measure, report.b.games)]
    elif isinstance(report, Sweep):
        wanted = [point.shift.more_games for point in report.points if point.shift]
        if report.measure != "deck":
            wanted = [_more_for(point.change, report.baseline.games) for point in report.points]
    else:
        wanted = [card.more_games for card in report.cards] if isinstance(report, Impact) else []
    return min(filter(None, wanted), default=0)


def findings(report: Report, trust: Trust | None = None) -> list[Text]:
    """Return what a report shows, in sentences.

    The first answers the question that was asked, unless the stronger bot disagrees with that answer.
    """
    return [*(trusting.warnings(trust) if trust else ()), *_of_report(report)]


def _of_report(report: Report) -> Iterator[Text]:
    if isinstance(report, Comparison) and (report.alike or report.unfelt):
        yield say("lab.found.alike" if report.alike else "lab.found.unfelt")
    elif not all(arm.games for arm in arms_of(report)):
        yield say("lab.found.nothing_yet")
    elif isinstance(report, Comparison):
        yield from _of_comparison(report)
    elif isinstance(report, Sweep):
        yield from _of_sweep(report)
    elif isinstance(report, Advice):
        yield from of_advice(report)
    elif isinstance(report, BestDeck):
        yield from of_best_deck(report)
    else:
        yield from _of_impact(report) if isinstance(report, Impact) else _of_games(report)


def _of_games(games: Games) -> Iterator[Text]:
    decks = sorted((deck for deck in games.decks if deck.rate.games), key=lambda deck: -deck.rate.estimate)
    if len(set(games.bots)) > 1:  # a win may then be the bot's doing, and not the deck's
        decks = []
    standings = [deck.verdict for deck in decks]
    if not any(games.wins):
        yield say("lab.found.nobody_won")
        return
    if games.games < MIN_GAMES:
        yield say("lab.found.too_few", count=games.games)
    elif len(decks) > 1 and {"higher", "lower"}.isdisjoint(standings):
        ends = {"low": percent(decks[-1].rate.estimate), "high": percent(decks[0].rate.estimate)}
        yield say("lab.found.decks_unsure" if "unsure" in standings else "lab.found.decks_even", **ends)
    for deck, verdict in zip(decks, standings, strict=True):
        if len(decks) > 1 and verdict in ("higher", "lower"):
            yield say(f"lab.found.deck_{verdict}", deck=deck.name, **rate_blanks(deck.rate))
    first, even = games.first_player, games.first_player_even
    for number, (rate, verdict) in enumerate(zip(games.seats, games.seat_verdicts, strict=True), start=1):
        if len(games.wins) == len(games.seats) > 2 and number > 1 and verdict in ("higher", "lower"):
            yield say(f"lab.found.seat_{verdict}", number=number, even=percent(even), **rate_blanks(rate))
    if first.games >= MIN_GAMES:
        edge = "unsure"
        if not first.low <= even <= first.high:
            edge = "higher" if first.low > even else "lower"
        yield say(f"lab.found.first_{edge}", **rate_blanks(first))
    if len(games.seats) > 2 and first.games >= MIN_GAMES:
        yield say("lab.found.seats", rates=[percent(each.estimate) for each in games.seats])
    if length := games.length:
        key = "lab.found.length" if length.shortest < length.longest else "lab.found.one_length"
        yield say(key, median=length.median, shortest=length.shortest, longest=length.longest)


def _of_shift(shift: Shift) -> Text:
    rates = {"before": percent(shift.before.estimate), "after": percent(shift.after.estimate)}
    return say(f"lab.found.shift_{shift.verdict}", deck=shift.name, **rates, **gap_blanks(shift.difference))


def _of_measure(change: Change) -> Text:
    blanks = {
        "before": shown(change.id, change.a), "after": shown(change.id, change.b),
        "low": signed(change.id, change.low), "high": amount(change.id, change.high),
    }  # fmt: skip
    if change.moved:
        return say("lab.found.measure_moved", moved=side_effect(change), **blanks)
    return say(f"lab.found.measure_{change.verdict}", what=subject(change.id), **blanks)


def _of_decks(report: Comparison, moved: list[Shift]) -> Iterator[Text]:
    if not report.decks:
        yield say("lab.found.no_shared_deck")
    elif moved or len(report.decks) == 1:
        yield from map(_of_shift, moved or report.decks)
    elif all(shift.verdict == "same" for shift in report.decks):
        yield say("lab.found.none_moved", margin=points(MARGIN, ""))
    else:
        yield say("lab.found.none_sure")
    if len(report.decks) > 1 and moved and all(each.id != "spread" for each in report.side_effects):
        before, after = (
            points(max(rates) - min(rates), "")
            for rates in zip(*((s.before.estimate, s.after.estimate) for s in report.decks), strict=True)
        )
        yield say("lab.found.spread", before=before, after=after)


def _for_better_or_worse(report: Comparison, change: Change) -> Iterator[Text]:
    """Say whether going first has come to matter less, which its rate alone does not tell."""
    if change.id == "first_player" and change.moved:
        even = report.b.first_player_even
        is_nearer = abs(change.b - even) < abs(change.a - report.a.first_player_even)
        yield say("lab.found.nearer_even" if is_nearer else "lab.found.further_from_even", even=percent(even))


def _of_comparison(report: Comparison) -> Iterator[Text]:
    if report.out_of_play:
        yield say("lab.found.out_of_play")
        return
    moved = [shift for shift in report.decks if shift.verdict in ("higher", "lower")]
    moved.sort(key=lambda shift: -abs(shift.difference.estimate))
    asks_decks, others = report.measure.id == "deck", list[Text]()
    for each in report.side_effects:
        others += [side_effect(each), *_for_better_or_worse(report, each)]
    answer = list(_of_decks(report, moved)) if asks_decks else [_of_measure(report.measure)]
    answer += _for_better_or_worse(report, report.measure)
    has_moved = bool(moved) if asks_decks else report.measure.moved
    # What is sure comes before what is not.
    is_open = not has_moved and more_games(report)
    yield from [*others, *answer] if is_open else [*answer, *others]
    if asks_decks and report.decks and all(shift.gained == shift.lost == 0 for shift in report.decks):
        yield say("lab.found.no_deal_differed")
    if more := more_games(report):
        key = "lab.found.more_for_the_rest" if has_moved or others else "lab.found.more_games"
        yield say(key, count=f"{more:,}")


def _fairest(report: Sweep) -> Iterator[Text]:
    """Name the value that is nearest to even, for every deck and not only for the one that is charted."""
    games = report.baseline

    def off(point: Point) -> float:
        return point.level.estimate / 2 if report.measure == "spread" else point.off_even

    sound = [each for each in report.points if each.stalled + each.errors <= _UNFINISHED * games.games]
    if sound and report.measure != "turns":
        best = min(sound, key=off)
        blanks = {"what": subject(report.measure, games.decks[0].name), "value": best.value}
        key = "lab.found.sweep_fairest" if off(best) <= FAIR else "lab.found.sweep_none_fair"
        yield say(key, level=shown(report.measure, best.level.estimate), **blanks)


def _of_sweep(report: Sweep) -> Iterator[Text]:
    measure, (first, *_, last) = report.measure, report.points
    verdicts = {point.change.verdict for point in report.points if point.change}
    if verdicts != {"same"}:  # the best value may lie between the ends
        least, *_, most = sorted(report.points, key=lambda point: point.level.estimate)
        first, last = sorted((least, most), key=lambda point: point.value)
    ends = {
        "what": subject(measure, report.baseline.decks[0].name), "first": first.value, "last": last.value,
        "before": shown(measure, first.level.estimate), "after": shown(measure, last.level.estimate),
    }  # fmt: skip
    has_moved = not verdicts <= {"same", "unsure"}
    if has_moved:
        yield say("lab.found.sweep_moved", **ends)
        yield from _fairest(report)
    else:
        yield say("lab.found.sweep_flat" if verdicts == {"same"} else "lab.found.sweep_unsure", **ends)
    largest: dict[object, tuple[int, Change]] = {}
    every = [(point.value, moved) for point in report.points for moved in point.side_effects]
    for value, moved in sorted(every, key=lambda each: abs(each[1].estimate)):
        largest[moved.id] = value, moved
    for value, moved in largest.values():
        yield say("lab.found.at_value", value=value, moved=side_effect(moved))
    if not has_moved and (more := more_games(report)):
        yield say("lab.found.more_games", count=f"{more:,}")


def _of_impact(report: Impact) -> Iterator[Text]:
    deck, way = report.baseline.decks[0], "forbid" if report.baseline.shared_cards else "impact"
    needed = [card for card in report.cards if card.clear and card.cost.estimate > 0]
    harmful = [card.name for card in report.cards if card.clear and card.cost.estimate < 0]
    if needed:
        yield say(f"lab.found.{way}_top", card=needed[0].name, deck=deck.name, **gap_blanks(needed[0].cost))
        if needed[1:]:
            yield say("lab.found.impact_next", cards=[card.name for card in needed[1 : 1 + _NAMED]])
    else:
        yield say(f"lab.found.{way}_none", deck=deck.name)
    if harmful:
        yield say(f"lab.found.{way}_harmful", cards=harmful)
    yield say(f"lab.found.{way}_baseline", deck=deck.name, **rate_blanks(deck.rate))
    if more := more_games(report):
        yield say("lab.found.more_for_the_rest" if needed else "lab.found.more_games", count=f"{more:,}")


def cautions(report: Report, trust: Trust | None = None) -> list[Text]:
    """Return sentences on who played, under which rules, and on what the figures leave out."""
    arms = arms_of(report)
    others: Sequence[Point | Blank] = ()
    if isinstance(report, Sweep):
        others = report.points
    elif isinstance(report, Impact):
        others = report.cards
    later, first = [each for each in others if each.arm], arms[0]
    said = [say("lab.found.bots", bots=first.bots) if first.bots else say("lab.found.people")]
    if trust:
        said += trusting.sentences(trust)
    elif set(first.bots) in ({"random"}, {"quick"}):
        said.append(say("lab.trust.random" if "random" in first.bots else "lab.trust.unchecked"))
    if first.house_rules:
        said.append(say("lab.found.house_rules", rules=first.house_rules))
    if first.extra_rules:
        said.append(say("lab.found.extra_rules", rules=first.extra_rules))
    measure = report.measure.id if isinstance(report, Comparison) else getattr(report, "measure", "")
    is_mirror = len({deck.name for arm in arms for deck in arm.decks}) == 1 and not first.shared_cards
    if measure == "deck" and is_mirror:
        said.append(say("lab.found.mirror"))
    if ignored := list(dict.fromkeys(name for arm in arms for name in arm.ignored_text)):
        said.append(say("lab.found.ignored_text", cards=ignored))
    if stalled := sum(arm.stalled for arm in arms) + sum(each.stalled for each in later):
        said.append(say("lab.found.stalled", count=stalled))
    if errors := sum(arm.errors for arm in arms) + sum(each.errors for each in later):
        said.append(say("lab.found.errors", count=errors))
    return said
