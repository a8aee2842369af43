"""A bots' game as a replay file, which opens even if the game never ended."""

import msgspec
from msgspec.structs import asdict, replace

from app.replays.files import ReplayFile
from app.words import WORDS
from rules.kernel.flow.inputs import Stop
from rules.kernel.match.config import MatchConfig, contents_of
from rules.kernel.match.describing import display_data_of, match_info_of
from rules.kernel.match.match import Match
from rules.kernel.match.record import Step, record_of
from rules.kernel.table.log import Line
from rules.kernel.table.state import Result
from rules.kernel.views.snapshots import Changes, SeatSnapshot, StatusSnapshot, ZoneSnapshot
from rules.kernel.words import Wording, say, worded


def replay_of(config: MatchConfig, match: Match | None, error: str | None) -> bytes:
    """Return the replay file of a bots' game. There is no `match` if the deal itself failed."""
    steps = [_bare_table(config)] if match is None else list(match.steps)
    if steps[-1].changes.moment.result is None:
        why = worded(say("lab.stopped_by_error" if error else "lab.stopped_as_stalled", error=error), WORDS)
        steps.append(stop_after(steps[-1], why))
    display_data = display_data_of(config.ruleset, config.cards) if match is None else match.display_data
    record = record_of(
        display_data, match_info_of(config), config.setup, contents_of(config.ruleset, config.cards), steps
    )
    return msgspec.json.encode(ReplayFile(**asdict(record), marks=["bots"]))


def _bare_table(config: MatchConfig) -> Step:
    holders = {id: range(config.holders(zone.per)) for id, zone in config.zones.items()}
    zones = {f"{id}/{holder}": ZoneSnapshot(0, []) for id in holders for holder in holders[id]}
    return Step(0, None, Changes(StatusSnapshot(), zones=zones, seats=[SeatSnapshot() for _ in config.teams]))


def stop_after(last: Step, why: Wording) -> Step:
    """Make a step that stops the match, without running any rule.

    Written straight into the record, since after an error the table is unfit for any rule.
    """
    moment = replace(last.changes.moment, question=None, undo=None, result=Result((), None, why.en))
    line = Line(last.number + 1, None, say("log.stopped_match", reason=why))
    return Step(line.step, Stop(None, why.en), Changes(moment), [line])
