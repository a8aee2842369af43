"""The reports of `advise` and `best-deck`. Each is of its search's last round alone, on fresh seeds."""

from collections import Counter

from msgspec import Struct

from app.lab.plans import Experiment, Measure
from app.lab.reporting import intervals, measures
from app.lab.reporting.games import Games
from app.lab.reporting.intervals import MIN_GAMES, Interval, Rate, Sums
from app.lab.reporting.measures import Change
from app.lab.reporting.shifts import Blank, Shift, blanks, shift
from app.lab.tally import Pairs, Tally, Totals
from rules.kernel.words import Wording

_BROKEN_SHARE = 0.05  # of games that stall or fail, beyond the baseline's
_SHORTER = 0.75  # with no target, the share of today's length that is aimed for


class Fix(Struct, frozen=True):
    """One change that was tried on fresh seeds. It took the measure from `a` to `b`, a change of `estimate`.

    It is `enough` if what is then left of the problem could be luck, or is too small to matter.
    """

    change: Wording
    estimate: float
    low: float
    high: float
    side_effects: list[Change]
    a: float
    b: float
    enough: bool
    arm: int

    @property
    def is_sure(self) -> bool:
        """Whether it clearly moves the measure, be it too far."""
        return not self.low <= 0 <= self.high

    @property
    def outcome(self) -> Interval:
        """Where the change leaves the measure, with the interval of the change."""
        return Interval(self.b, max(0.0, self.a + self.low), self.a + self.high)


class Advice(Struct, frozen=True):
    """What would bring a measure from its `level` to its `target`.

    `changes` are confirmed, the best first, and the `unconfirmed` ones looked good but could be luck.
    Nothing is `tried` unless the level is clearly `off_target`.
    """

    measure: Measure
    level: Interval
    target: float
    off_target: bool
    tried: int
    changes: list[Fix]
    unconfirmed: list[Fix]
    baseline: Games


class Copies(Struct, frozen=True):
    """One line of a deck list."""

    name: Wording
    count: int
    section: str


class Pair(Struct, frozen=True):
    """Two cards of a deck. `extra` is the win rate that they give together, beyond what each gives alone."""

    names: list[Wording]
    key: str
    extra: Interval
    clear: bool
    example: int | None


class FastestWin(Struct, frozen=True):
    """A game, by its number, and how many turns it took."""

    game: int
    turns: int


class BestDeck(Struct, frozen=True):
    """The strongest deck that a search found, among so many `tried`.

    `rate` is against the given decks. `lead` is over the strongest of those, in the same seat on the same
    deals. `cards` and `pairs` are those that the search suspected, each tested as a blank.
    """

    deck: list[Copies]
    rate: Rate
    lead: Shift | None
    cards: list[Blank]
    pairs: list[Pair]
    fastest_win: FastestWin | None
    tried: int
    baseline: Games


def target_of(experiment: Experiment, tally: Tally) -> float:
    """Return the value that `advise` aims for, given the games as they are."""
    measure, sides = experiment.measure, experiment.arm_names[0].sides
    if experiment.target is not None:
        return experiment.target
    if measure == "turns":
        return round(_SHORTER * Sums.of(tally.lengths).mean, 1)
    if measure == "spread":
        return 0.0
    return (measures.deck_even if measure == "deck" else measures.first_player_even)(tally, sides)


def is_off_target(experiment: Experiment, tally: Tally) -> bool:
    """Return whether a measure is surely not at its target, and far enough from it to matter."""
    level, target = measures.level(experiment.measure, tally), target_of(experiment, tally)
    is_far = abs(level.estimate - target) > measures.margin_of(experiment.measure, level.estimate)
    return tally.games >= MIN_GAMES and is_far and not level.low <= target <= level.high


def is_broken(tally: Tally, baseline: Tally) -> bool:
    """Return whether an arm leaves clearly more of its games unfinished than the baseline."""
    shares = [(each.stalled + each.errors) / max(1, each.games) for each in (tally, baseline)]
    return shares[0] > shares[1] + _BROKEN_SHARE


def advice_report(experiment: Experiment, totals: Totals, baseline: Games) -> Advice:
    """Judge the changes that a search proposed. They come smallest first."""
    measure, first, among = experiment.measure, totals.tallies[0], max(1, len(experiment.arms) - 1)
    level, target = measures.level(measure, first), target_of(experiment, first)
    is_above = level.estimate > target
    gap = level.low - target if is_above else target - level.high
    confirmed, unconfirmed = list[Fix](), list[Fix]()
    for at, (arm, tally) in enumerate(zip(experiment.arms[1:], totals.tallies[1:], strict=True), start=1):
        moved, after = measures.change(experiment, totals, measure, at, among), measures.level(measure, tally)
        overshoot = target - after.low if is_above else after.high - target
        helps = moved.verdict == ("lower" if is_above else "higher") and overshoot < max(0.0, gap)
        margin = measures.margin_of(measure, moved.a)
        enough = after.low <= target <= after.high or abs(moved.b - target) <= margin
        fix = Fix(
            arm.label, moved.estimate, moved.low, moved.high,
            measures.side_effects(experiment, totals, at, among), moved.a, moved.b, enough, at,
        )  # fmt: skip
        if not is_broken(tally, first):
            (confirmed if helps else unconfirmed).append(fix)
    confirmed.sort(key=lambda fix: (0, len(fix.side_effects)) if fix.enough else (1, abs(fix.b - target)))
    off_target = bool(experiment.tried) or is_off_target(experiment, first)
    return Advice(measure, level, target, off_target, experiment.tried, confirmed, unconfirmed, baseline)


def _pair(experiment: Experiment, totals: Totals, at: int, among: int) -> Pair:
    """Compare, deal by deal, the deck with both cards, with each blanked, and with both blanked."""
    arms, keys = experiment.arms, experiment.arms[at].blanks
    one, other = (next(n for n, arm in enumerate(arms) if arm.blanks == [key]) for key in keys)
    deals = zip(*map(totals.logged, (0, one, other, at)), strict=False)
    sums = Sums.of(Counter(both.won - a.won - b.won + neither.won for both, a, b, neither in deals))
    extra = intervals.mean(sums, among)
    wins = [
        (each.turns, n) for n, each in enumerate(totals.logged(0)) if each.won and {*keys} <= {*each.cards}
    ]
    clear = sums.games >= MIN_GAMES and extra.low > 0
    return Pair([arms[one].label, arms[other].label], keys[0], extra, clear, min(wins)[1] if wins else None)


def best_deck_report(experiment: Experiment, totals: Totals, baseline: Games) -> BestDeck:
    """Report on the deck that a search found: the first arm plays it, and the second its strongest rival."""
    if not experiment.tried:
        return BestDeck([], baseline.decks[0].rate, None, [], [], None, 0, baseline)
    names, fastest = experiment.arm_names[0].cards, totals.tallies[0].fastest
    singles, doubles = ([n for n, arm in enumerate(experiment.arms) if len(arm.blanks) == k] for k in (1, 2))
    rival = totals.pairs[1].get(0, Pairs())
    ahead = Pairs(rival.games, rival.both, gained=rival.lost, lost=rival.gained)
    pairs = [_pair(experiment, totals, at, len(singles) + len(doubles)) for at in doubles]
    return BestDeck(
        [Copies(names[each.key], each.count, each.section) for each in experiment.plan.decks[0].entries],
        baseline.decks[0].rate,
        shift(experiment.arms[1].label, ahead, 1, anytime=False),
        blanks(experiment, totals, singles, len(doubles)),
        sorted(pairs, key=lambda pair: -pair.extra.estimate),
        FastestWin(fastest.number, fastest.turns) if fastest else None,
        experiment.tried,
        baseline,
    )
