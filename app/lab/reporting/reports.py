"""Totals turned into figures. These are what `--json` prints, with each name in English."""

from itertools import accumulate
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from app.lab.plans import Experiment, ReportNames
from app.lab.reporting import intervals
from app.lab.reporting.intervals import ALPHA, MARGIN, Interval, Rate, wilson
from app.lab.tally import CardTally, Pairs, Score, Tally, Totals
from rules.kernel.words import Wording

Verdict = Literal["higher", "lower", "same", "unsure"]


class DeckReport(Struct, frozen=True):
    """One deck's win rate, overall and against each other deck.

    `against` has an entry for each deck of the report, and None for one that it never met.
    """

    name: Wording
    rate: Rate
    against: list[Rate | None]


class CardReport(Struct, frozen=True):
    """One card's figures.

    `drawn` and `played` count every copy. The rest count a game once for each seat that had the card.
    `example` is the number of a game in which it was played.
    """

    name: Wording
    key: str
    played: int
    drawn: int
    games: int
    played_in: int
    stuck_in: int
    laid_out_in: int
    when_drawn: Rate
    when_not_drawn: Rate
    example: int | None


class Length(Struct, frozen=True):
    """How many turns the games that ended took. `counts` are how many lasted each number of turns."""

    mean: float
    median: int
    shortest: int
    longest: int
    counts: dict[int, int]


class Games(Struct, frozen=True, kw_only=True):
    """One arm. A rate is of all games played, so a draw, a stall and an error are each not a win.

    `even` is the rate that every deck would have if all were equal. `first_player` is of the games
    that somebody won, and `first_player_even` what it would be if going first did not matter.
    `defeats` are games lost with no other side to win them. `examples` are games' numbers.
    With `from_logs`, some matches' rules were counted from their logs, which miss those that write no line.
    """

    game: str
    games: int
    seed: int | None
    bots: list[str]
    decisions: int
    seconds: float
    wins: list[int]
    draws: int
    defeats: int
    stalled: int
    errors: int
    first_player_wins: int
    first_player: Rate
    first_player_even: float
    even: float
    decks: list[DeckReport]
    length: Length | None
    endings: dict[str, int]
    rules: dict[str, int]
    unused_rules: list[str]
    cards: list[CardReport]
    never_played: list[Wording]
    never_drawn: list[Wording]
    ignored_text: list[Wording]
    examples: dict[str, int]
    failures: list[str]
    from_logs: bool = False


class Shift(Struct, frozen=True):
    """How a deck's win rate differs between two arms: `after` less `before`.

    `unpaired` is the interval that separate deals would have given. `gained` and `lost` are the deals
    that ended differently. `more_games` is how many more deals would probably settle an unsure one.
    """

    name: Wording
    before: Rate
    after: Rate
    difference: Interval
    unpaired: Interval
    verdict: Verdict
    gained: int | None = None
    lost: int | None = None
    more_games: int = 0


class Comparison(Struct, frozen=True):
    """The report on two arms, A and B.

    `difference` is the first deck's. `decks` has it alone, unless all decks played each other. The changed
    cards are `out_of_play` if they are in no deck, and no deal ended differently.
    """

    a: Games
    b: Games
    difference: Interval
    decks: list[Shift]
    changes: list[Wording]
    alike: bool = False
    out_of_play: bool = False


class Point(Struct, frozen=True):
    """One value of a sweep. `shift` is from the number as it stands, and None at that number."""

    value: int
    arm: int
    rate: Rate
    shift: Shift | None
    first_player: Rate
    turns: float | None
    stalled: int
    errors: int


class Sweep(Struct, frozen=True):
    """The report on a sweep, with a point for each value."""

    subject: Wording
    baseline: Games
    points: list[Point]


class Blank(Struct, frozen=True):
    """What blanking one card did to its deck.

    `cost` is the win rate that the deck loses without the card. Both it and `p` allow for the others.
    """

    name: Wording
    arm: int
    copies: int
    cost: Interval
    p: float
    clear: bool
    rate: Rate
    more_games: int
    stalled: int
    errors: int


class Impact(Struct, frozen=True):
    """The report on blanking cards, the costliest first."""

    baseline: Games
    cards: list[Blank]


Report = Games | Comparison | Sweep | Impact


def _length(tally: Tally) -> Length | None:
    counts = dict(sorted(tally.lengths.items()))
    if not (ended := sum(counts.values())):
        return None
    so_far = zip(counts, accumulate(counts.values()), strict=True)
    median = next(turns for turns, count in so_far if 2 * count >= ended)
    mean = round(sum(turns * count for turns, count in counts.items()) / ended, 2)
    return Length(mean, median, min(counts), max(counts), counts)


def _card(key: str, name: Wording, tally: CardTally) -> CardReport:
    return CardReport(
        name, key, tally.plays, tally.draws, tally.drawn.games + tally.undrawn.games, tally.played_in,
        tally.stuck_in, tally.laid_out_in, wilson(tally.drawn), wilson(tally.undrawn),
        tally.example.number if tally.example else None,
    )  # fmt: skip


def _deck(tally: Tally, report_names: ReportNames, at: int) -> DeckReport:
    met = tally.meetings.get(at, {})
    against = [wilson(met[each]) if each in met else None for each in range(len(report_names.decks))]
    return DeckReport(report_names.decks[at], wilson(tally.decks.get(at, Score())), against)


def games_report(
    game: str,
    tally: Tally,
    report_names: ReportNames,
    bots: list[str],
    seed: int | None = None,
    seconds: float = 0,
) -> Games:
    """Turn one arm's tally into its report."""
    cards = [_card(key, name, tally.cards.get(key, CardTally())) for key, name in report_names.cards.items()]
    unplayed = [card for card in cards if card.games and not card.played and not card.laid_out_in]
    first_even = (
        tally.first_by_chance / 60 / tally.first.games if tally.first.games else 1 / report_names.sides
    )
    return Games(
        game=game,
        games=tally.games,
        seed=seed,
        bots=bots,
        decisions=tally.decisions,
        seconds=round(seconds, 2),
        wins=[tally.wins.get(side, 0) for side in range(report_names.sides)],
        draws=tally.draws,
        defeats=tally.defeats,
        stalled=tally.stalled,
        errors=tally.errors,
        first_player_wins=tally.first.wins,
        first_player=wilson(tally.first),
        first_player_even=first_even,
        even=first_even * sum(tally.wins.values()) / max(1, tally.games),
        decks=[_deck(tally, report_names, at) for at in range(len(report_names.decks))],
        length=_length(tally),
        endings={
            id: tally.endings[id]
            for id in [*report_names.rules, *sorted(tally.endings)]
            if id in tally.endings
        },
        rules={id: tally.rules[id] for id in report_names.rules if tally.rules.get(id)},
        unused_rules=[id for id in report_names.rules if not tally.rules.get(id)],
        cards=cards,
        never_played=[card.name for card in unplayed if card.drawn],
        never_drawn=[card.name for card in unplayed if not card.drawn],
        ignored_text=[report_names.cards[key] for key in report_names.by_hand],
        examples={name: tally.examples[name].number for name in sorted(tally.examples)},
        failures=[f"game {example.number}: {error}" for example, error in tally.failures],
    )


def _verdict(gap: Interval) -> Verdict:
    if gap.low > 0 or gap.high < 0:
        return "higher" if gap.low > 0 else "lower"
    return "same" if gap.low >= -MARGIN and gap.high <= MARGIN else "unsure"


def _shift(name: Wording, pairs: Pairs, among: int, alike: bool = False) -> Shift:
    before, after = Score(pairs.games, pairs.both + pairs.lost), Score(pairs.games, pairs.both + pairs.gained)
    # Arms that are alike play the very same games, so here alone nothing is left to chance.
    certain = alike and not pairs.gained and not pairs.lost
    gap = Interval(0.0, 0.0, 0.0) if certain else intervals.paired(pairs, among)
    verdict = _verdict(gap)
    return Shift(
        name, wilson(before), wilson(after), gap, intervals.unpaired(before, after), verdict,
        pairs.gained, pairs.lost, intervals.more_games(pairs, among) if verdict == "unsure" else 0,
    )  # fmt: skip


def unpaired_shift(name: Wording, before: Score, after: Score) -> Shift:
    """Compare two win rates that come from separate games."""
    gap = intervals.unpaired(before, after)
    return Shift(name, wilson(before), wilson(after), gap, gap, _verdict(gap))


def report(experiment: Experiment, totals: Totals) -> Report:
    """Report on the games of an experiment that have been played so far."""
    plan = experiment.plan
    detailed = [
        games_report(plan.game, tally, report_names, list(plan.bots), experiment.seed, totals.seconds)
        for tally, report_names in zip(totals.tallies, experiment.arm_names, strict=False)
    ]
    if experiment.kind == "compare":
        return _comparison(experiment, totals, *detailed)
    if experiment.kind == "sweep":
        return _sweep(experiment, totals, detailed[0])
    return _impact(experiment, totals, detailed[0]) if experiment.kind == "impact" else detailed[0]


def _comparison(experiment: Experiment, totals: Totals, a: Games, b: Games) -> Comparison:
    shown = a.decks if experiment.plan.seating == "all" else a.decks[:1]
    differed = any(each.gained or each.lost for each in totals.pairs[1].values())
    shifts, out_of_play = [], experiment.decks_alike and not experiment.alike and not differed
    for at, deck in enumerate(shown):
        pairs = totals.pairs[1].get(at, Pairs())
        shift = _shift(deck.name, pairs, len(shown), experiment.alike)
        # A deck sits out some deals, so it takes more of them to give it the games that it needs.
        more = intervals.round_up(shift.more_games * b.games // max(1, pairs.games))
        shifts.append(replace(shift, more_games=0 if out_of_play else more))
    return Comparison(
        a, b, shifts[0].difference, shifts, list(experiment.changes), experiment.alike, out_of_play
    )


def _sweep(experiment: Experiment, totals: Totals, baseline: Games) -> Sweep:
    points, name = [], baseline.decks[0].name
    for at, (arm, tally) in enumerate(zip(experiment.arms, totals.tallies, strict=True)):
        shift = _shift(name, totals.pairs[at].get(0, Pairs()), len(experiment.arms) - 1) if at else None
        length = _length(tally)
        point = Point(
            arm.value or 0, at, wilson(tally.decks.get(0, Score())), shift, wilson(tally.first),
            length.mean if length else None, tally.stalled, tally.errors,
        )  # fmt: skip
        points.append(point)
    assert experiment.subject is not None
    return Sweep(experiment.subject, baseline, sorted(points, key=lambda point: point.value))


def _impact(experiment: Experiment, totals: Totals, baseline: Games) -> Impact:
    every = [pairs.get(0, Pairs()) for pairs in totals.pairs[1:]]
    chances, blanks = intervals.holm([intervals.mcnemar(pairs) for pairs in every]), []
    for at, (pairs, p) in enumerate(zip(every, chances, strict=True), start=1):
        arm, tally = experiment.arms[at], totals.tallies[at]
        shift = _shift(arm.label, pairs, len(every))
        gap = shift.difference
        copies = sum(each.count for each in experiment.plan.decks[0].entries if each.key == arm.blank)
        cost = Interval(0 - gap.estimate, 0 - gap.high, 0 - gap.low)  # a minus sign alone would make -0.0
        blank = Blank(
            arm.label, at, copies, cost, p, p < ALPHA, shift.after,
            0 if p < ALPHA or shift.verdict == "same" else intervals.more_games(pairs, len(every)),
            tally.stalled, tally.errors,
        )  # fmt: skip
        blanks.append(blank)
    return Impact(baseline, sorted(blanks, key=lambda blank: -blank.cost.estimate))
