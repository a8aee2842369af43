"""Totals turned into figures. These are what `--json` prints, with each name in English."""

from msgspec import Struct
from msgspec.structs import replace

from app.lab.plans import Experiment
from app.lab.reporting import intervals, measures
from app.lab.reporting.games import Games, games_report
from app.lab.reporting.intervals import Interval, Rate, Sums, wilson
from app.lab.reporting.measures import Change
from app.lab.reporting.search_reports import Advice, BestDeck, advice_report, best_deck_report
from app.lab.reporting.shifts import Blank, Shift, blanks, shift
from app.lab.tally import Pairs, Score, Tally, Totals
from rules.kernel.words import Wording


class Comparison(Struct, frozen=True):
    """The report on two arms, A and B.

    `measure` is what was asked, and `side_effects` what else clearly moved. `difference` is the first
    deck's. `decks` has it alone, unless all decks played each other. The changed cards are `out_of_play`
    if they are in no deck, and `unfelt` if only their names or hand-played text changed; in both cases
    every deal ended as before. `change_examples` has, for each of `changes`, a game of B that shows it.
    """

    a: Games
    b: Games
    difference: Interval
    decks: list[Shift]
    changes: list[Wording]
    measure: Change
    side_effects: list[Change]
    alike: bool = False
    out_of_play: bool = False
    unfelt: bool = False
    change_examples: list[int | None] = []


class Point(Struct, frozen=True):
    """One value of a sweep.

    `level` is the measure that was asked for. Its `change`, and the first deck's `shift`, are from the
    number as it stands, and None at that number. `off_even` is how far the most lopsided deck is from even,
    or the first player if that is the measure.
    """

    value: int
    arm: int
    rate: Rate
    shift: Shift | None
    first_player: Rate
    turns: float | None
    stalled: int
    errors: int
    level: Interval
    change: Change | None
    side_effects: list[Change]
    off_even: float


class Sweep(Struct, frozen=True):
    """The report on a sweep, with a point for each value."""

    subject: Wording
    baseline: Games
    points: list[Point]
    measure: str


class Impact(Struct, frozen=True):
    """The report on blanking cards, or with shared cards on forbidding them, the costliest first."""

    baseline: Games
    cards: list[Blank]


Report = Games | Comparison | Sweep | Impact | Advice | BestDeck


def arms_of(found: Report) -> list[Games]:
    """Return the arms of a report that are reported card by card."""
    if isinstance(found, Comparison):
        return [found.a, found.b]
    return [found if isinstance(found, Games) else found.baseline]


def report(experiment: Experiment, totals: Totals) -> Report:
    """Report on the games of an experiment that have been played so far."""
    plan, kind = experiment.plan, experiment.kind
    first, *later = (
        games_report(
            plan.game, tally, names, list(plan.bots), experiment.seed, totals.seconds, experiment.anytime
        )
        for tally, names in zip(totals.tallies, experiment.arm_names, strict=False)
    )
    if kind == "compare":
        return _comparison(experiment, totals, first, *later)
    if kind == "sweep":
        return _sweep(experiment, totals, first)
    if kind == "impact":
        return Impact(first, blanks(experiment, totals, range(1, len(experiment.arms))))
    if kind == "advise":
        return advice_report(experiment, totals, first)
    return best_deck_report(experiment, totals, first) if kind == "best-deck" else first


def _comparison(experiment: Experiment, totals: Totals, a: Games, b: Games) -> Comparison:
    shown = a.decks if experiment.plan.seating == "all" else a.decks[:1]
    differed = any(each.gained or each.lost for each in totals.pairs[1].values())
    as_before = not differed and (a.games != b.games or a.decisions == b.decisions)
    alike, unfelt = experiment.alike and as_before, experiment.unfelt and as_before
    shifts, out_of_play = [], experiment.decks_alike and not experiment.alike and not differed
    for at, deck in enumerate(shown):
        pairs = totals.pairs[1].get(at, Pairs())
        moved = shift(deck.name, pairs, len(shown), experiment.anytime, alike or unfelt)
        # A deck sits out some deals, so it takes more of them to give it the games that it needs.
        more = intervals.round_up(moved.more_games * b.games // max(1, pairs.games))
        shifts.append(replace(moved, more_games=0 if out_of_play else more))
    asked = experiment.measure
    measure = measures.change(experiment, totals, asked, 1, len(shown) if asked == "deck" else 1)
    if alike or unfelt:
        measure = replace(measure, b=measure.a, estimate=0.0, low=0.0, high=0.0, verdict="same")
    played = {card.key: card.example for card in b.cards}
    examples = [
        totals.turned[key].number if key in totals.turned else played.get(key)
        for key in experiment.changed_cards
    ]
    return Comparison(
        a, b, shifts[0].difference, shifts, list(experiment.changes), measure,
        measures.side_effects(experiment, totals, 1), alike, out_of_play, unfelt, examples,
    )  # fmt: skip


def _off_even(experiment: Experiment, tally: Tally, baseline: Games) -> float:
    """Return how far an arm is from its own even share, which a sweep of the players' number moves."""
    if experiment.measure == "first_player":
        return abs(wilson(tally.first).estimate - measures.first_player_even(tally, len(baseline.wins)))
    rates = (wilson(each).estimate for deck, each in tally.decks.items() if deck < len(baseline.decks))
    return max((abs(rate - measures.deck_even(tally, len(baseline.wins))) for rate in rates), default=0.0)


def _sweep(experiment: Experiment, totals: Totals, baseline: Games) -> Sweep:
    points, others, anytime = [], len(experiment.arms) - 1, experiment.anytime
    for at, (arm, tally) in enumerate(zip(experiment.arms, totals.tallies, strict=True)):
        point = Point(
            value=arm.value or 0,
            arm=at,
            rate=wilson(tally.decks.get(0, Score()), anytime=anytime),
            shift=shift(baseline.decks[0].name, totals.pairs[at].get(0, Pairs()), others, anytime)
            if at
            else None,
            first_player=wilson(tally.first, anytime=anytime),
            turns=round(Sums.of(tally.lengths).mean, 2) if tally.lengths else None,
            stalled=tally.stalled,
            errors=tally.errors,
            level=measures.level(experiment.measure, tally, anytime=anytime),
            change=measures.change(experiment, totals, experiment.measure, at, others) if at else None,
            side_effects=measures.side_effects(experiment, totals, at, others) if at else [],
            off_even=_off_even(experiment, tally, baseline),
        )
        points.append(point)
    assert experiment.subject is not None
    return Sweep(
        experiment.subject, baseline, sorted(points, key=lambda each: each.value), experiment.measure
    )
