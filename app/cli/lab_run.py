"""Runs an experiment from the command line, with its progress bar and the files that it leaves."""

import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import typer

from app.bots.processes import cores
from app.cli.lab_flags import Flags
from app.cli.output import FOUND_WANTING, refusals_exit
from app.lab.execution.cluster import Cluster
from app.lab.execution.running import play_again, run
from app.lab.execution.workers import Pool, Workers
from app.lab.plans import Experiment
from app.lab.reporting.reports import Report, report
from app.lab.tally import Totals
from app.words import problem
from rules.kernel.errors import Refusal

_POOL_FROM = 11  # fewer games than this are over before a pool has started


@contextmanager
def writing(as_json: bool) -> Iterator[None]:
    """Exit with the cause in words if the block fails to write a file."""
    with refusals_exit(FOUND_WANTING, as_json):
        try:
            yield
        except OSError as error:
            raise Refusal(problem("cannot_write", path=str(error.filename), cause=error.strerror)) from None


def _workers(experiment: Experiment, flags: Flags) -> Workers:
    if flags.cluster is not None:
        return Cluster(flags.cluster, experiment.plan.game)
    jobs = min(flags.jobs or cores(), experiment.size)
    is_small = flags.jobs is None and experiment.size < _POOL_FROM
    return Workers() if jobs == 1 or is_small else Pool(jobs)


def carry_out(experiment: Experiment, flags: Flags) -> Report:
    """Play all of an experiment's games, write the files that the flags ask for, and return its report."""
    # 2 MB, which `serve` would keep.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    totals, console = Totals.before(experiment), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with writing(flags.as_json):
        for folder in filter(None, (flags.replays, flags.examples, flags.csv)):
            folder.mkdir(parents=True, exist_ok=True)
        with closing(_workers(experiment, flags)) as workers:
            with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
                task = bar.add_task("Playing", total=experiment.games)
                for played in run(experiment, totals, workers, record=flags.replays is not None):
                    bar.update(task, completed=totals.done / len(experiment.arms))
                    for place, outcome in played.items():
                        if flags.replays is not None:
                            number, arm = divmod(place, len(experiment.arms))
                            (flags.replays / _name(experiment, arm, number)).write_bytes(
                                outcome.replay or b""
                            )
            _keep_examples(experiment, totals, workers, flags)
    return report(experiment, totals)


def _name(experiment: Experiment, arm: int, number: int, what: str = "") -> str:
    side = ""
    if len(experiment.arms) > 1:
        side = "ab"[arm] if experiment.kind == "compare" else f"arm{arm}"
    parts = (experiment.plan.game, str(experiment.seed), str(number), side, what.replace("/", "-"))
    return "-".join(filter(None, parts)) + ".json"


def _keep_examples(experiment: Experiment, totals: Totals, workers: Workers, flags: Flags) -> None:
    """A game that raised is kept even if no folder was named."""
    wanted = [(arm, each.number, "error") for arm, each, _ in totals.failures()]
    if flags.examples is not None:
        for arm, tally in enumerate(totals.tallies[: len(experiment.arm_names)]):
            wanted += [(arm, each.number, what) for what, each in tally.examples.items()]
    elif not wanted or flags.replays is not None:
        return
    folder = flags.examples or Path(tempfile.mkdtemp(prefix="tefuda-errors-"))
    for arm, number, what in wanted:
        if again := play_again(experiment, arm, number, workers):
            (folder / _name(experiment, arm, number, what)).write_bytes(again.replay or b"")
    if flags.examples is None:
        typer.echo(f"Replays of games that raised an error are in {folder}", err=True)
