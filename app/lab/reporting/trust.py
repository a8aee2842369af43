"""What a sample of other bots' games says about the bots of a report."""

from collections.abc import Iterator

from msgspec import Struct

from app.lab.plans import Measure
from app.lab.reporting.intervals import MIN_GAMES, Interval, Rate
from app.lab.reporting.measures import FAIR
from app.lab.reporting.numbers import amount, percent, subject
from rules.kernel.words import Text, Wording, say


class Disagreement(Struct, frozen=True):
    """A figure on which `search` and `quick` clearly differ: a measure, or `of_change` a change in it."""

    measure: Measure
    deck: Wording | None
    quick: Interval
    search: Interval
    of_change: bool


class Trust(Struct, frozen=True):
    """One `quick`'s rate among `random` bots, and one `search`'s among `quick` ones, beside an `even` share.

    `search_deals` is how many deals `search` played on every side, to see whether it finds the same.
    """

    even: float
    quick_against_random: Rate | None
    search_against_quick: Rate | None
    search_deals: int
    disagreements: list[Disagreement]

    @property
    def is_poor(self) -> bool:
        """Whether `quick` is surely worse than chance, or `search` is surely far better than it."""
        random, search = self.quick_against_random, self.search_against_quick
        blind = random is not None and random.high < self.even - FAIR
        return blind or (search is not None and search.low > self.even + 2 * FAIR)


def warnings(trust: Trust) -> Iterator[Text]:
    """Give the sentences that must come before a report's verdict."""
    for each in trust.disagreements[:1]:
        quick, search = (
            amount(each.measure, figure.estimate) if each.of_change else percent(figure.estimate)
            for figure in (each.quick, each.search)
        )
        yield say(
            "lab.trust.disagrees_on_change" if each.of_change else "lab.trust.disagrees",
            what=subject(each.measure, each.deck), quick=quick, search=search, games=trust.search_deals,
        )  # fmt: skip


def sentences(trust: Trust) -> Iterator[Text]:
    """Give the sentences on how well the bots play."""
    random, search = trust.quick_against_random, trust.search_against_quick
    if random and search:
        verdict = "fair" if random.low > trust.even else "unclear"
        if search.games < MIN_GAMES // 2 and verdict == "fair":
            verdict = "untried"
        yield say(
            "lab.trust.sample", verdict=say(f"lab.trust.{'poor' if trust.is_poor else verdict}"),
            wins=random.wins, games=random.games, losses=search.wins, searched=search.games,
            even=percent(trust.even),
        )  # fmt: skip
    if not trust.search_deals:
        yield say("lab.trust.no_opinion")
    elif not trust.disagreements:
        yield say("lab.trust.agrees", games=trust.search_deals)
