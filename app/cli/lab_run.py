"""Runs an experiment from the command line, with its progress bar and the files that it leaves."""

import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

import typer

from app.bots.learning.policies import Policies
from app.bots.processes import cores
from app.cli.lab_flags import Flags
from app.cli.output import FOUND_WANTING, refusals_exit
from app.lab.execution.cluster import Cluster
from app.lab.execution.known_games import KnownGames
from app.lab.execution.running import play_again
from app.lab.execution.workers import Pool, Workers
from app.lab.plans import Experiment
from app.lab.reporting.reports import Report
from app.lab.reporting.trust import Trust
from app.lab.results import Results
from app.lab.stages import check_bots, play, run_to_end, stage_progress, teach_bots
from app.lab.tally import Totals
from app.words import WORDS, problem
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


def _jobs(experiment: Experiment, flags: Flags) -> int:
    size = stage_progress(experiment, Results.before(experiment)).size
    return 1 if flags.jobs is None and size < _POOL_FROM else min(flags.jobs or cores(), size)


def _workers(experiment: Experiment, flags: Flags) -> Workers:
    if flags.cluster is not None:
        return Cluster(flags.cluster, experiment.plan.game)
    return Workers() if (jobs := _jobs(experiment, flags)) == 1 else Pool(jobs)


def carry_out(experiment: Experiment, flags: Flags) -> tuple[Report, Trust | None]:
    """Play an experiment, write the files that the flags ask for, and return its report and trust."""
    # 2 MB, which `serve` would keep.
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    results, console = Results.before(experiment), Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with writing(flags.as_json), ExitStack() as stack:
        for folder in filter(None, (flags.replays, flags.examples, flags.csv)):
            folder.mkdir(parents=True, exist_ok=True)
        workers = stack.enter_context(closing(_workers(experiment, flags)))
        known = None if flags.fresh else stack.enter_context(closing(KnownGames(experiment.plan.game)))
        with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
            task = bar.add_task(WORDS["lab.stage.learning"].en, total=100)
            learning = teach_bots(experiment, Policies(), flags.jobs or cores())
            experiment = run_to_end(learning, lambda share: bar.update(task, completed=100 * share))
            bar.reset(task)
            for played in play(experiment, results, workers, known, record=flags.replays is not None):
                now, arms = stage_progress(experiment, results), len(experiment.arms)
                stage = WORDS[f"lab.stage.{now.stage}"].en
                bar.update(task, description=stage, completed=now.done / arms, total=now.size // arms)
                for place, outcome in played.items() if flags.replays is not None else ():
                    number, arm = results.reported(experiment).deal_and_arm(place)
                    file = Path(flags.replays or "", _name(results.reported(experiment), arm, number))
                    file.write_bytes(outcome.replay or b"")
            bar.reset(task, description=WORDS["lab.stage.checking"].en)
            for _ in check_bots(experiment, results, workers, known):
                now = stage_progress(experiment, results)
                bar.update(task, completed=now.done, total=now.size)
        _keep_examples(results.reported(experiment), results, workers, flags)
    return results.report(experiment), results.trust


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
        if experiment.kind == "best-deck" and (fastest := totals.tallies[0].fastest):
            wanted.append((0, fastest.number, "fastest-win"))
    elif not wanted or flags.replays is not None:
        return
    folder = flags.examples or Path(tempfile.mkdtemp(prefix="tefuda-errors-"))
    for arm, number, what in wanted:
        if again := play_again(experiment, arm, number, workers):
            (folder / _name(experiment, arm, number, what)).write_bytes(again.replay or b"")
    if flags.examples is None:
        typer.echo(f"Replays of games that raised an error are in {folder}", err=True)
