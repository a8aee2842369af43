"""All that is kept of an experiment's games, and the report that it comes to."""

from msgspec import field

from app.lab.plans import Experiment
from app.lab.reporting.reports import Report, report
from app.lab.reporting.trust import Trust
from app.lab.tally import Totals


class Results(Totals):
    """An experiment's totals, with the rounds that come before and after them.

    A search keeps its `rounds` until it has made its `final` experiment, and the totals are then of that.
    `searched` counts the games of those rounds. `checks` are the rounds that check the bots.
    """

    rounds: list[Totals] = field(default_factory=list)
    final: Experiment | None = None
    searched: int = 0
    checks: list[Totals] = field(default_factory=list)
    trust: Trust | None = None

    def reported(self, experiment: Experiment) -> Experiment:
        """Return the experiment whose games the totals count."""
        return self.final or experiment

    def report(self, experiment: Experiment) -> Report:
        """Report on the games that have been played so far."""
        return report(self.reported(experiment), self)

    def begin_final(self, final: Experiment) -> None:
        """End a search's rounds, and make ready to count its last experiment."""
        empty = Totals.before(final)
        self.final, self.tallies, self.pairs, self.log = final, empty.tallies, empty.pairs, empty.log
        self.searched, self.seconds = sum(r.done for r in self.rounds), sum(r.seconds for r in self.rounds)
        self.rounds = []
