"""A bots' game as a replay file, which opens even if the game never ended."""

import msgspec
from msgspec.structs import asdict, replace

from app.replays.files import ReplayFile
from app.words import WORDS
from rules.kernel.inputs import Stop
from rules.kernel.log import Line
from rules.kernel.match import Match
from rules.kernel.props import billing_of, props_of
from rules.kernel.record import Step, record_of
from rules.kernel.scene import Changes, Moment, SeatShot, ZoneShot
from rules.kernel.state import Result
from rules.kernel.terms import Terms
from rules.kernel.words import Wording, say, worded


def replay_of(terms: Terms, match: Match | None, error: str | None) -> bytes:
    """There is no `match` if the deal itself failed."""
    steps = [_bare_table(terms)] if match is None else list(match.steps)
    if steps[-1].changes.moment.result is None:
        why = worded(say("lab.stopped_by_error" if error else "lab.stopped_as_stalled", error=error), WORDS)
        steps.append(stop_after(steps[-1], why))
    props = props_of(terms.ruleset, terms.cards) if match is None else match.props
    record = record_of(props, billing_of(terms), terms.setup, list(map(dict, terms.cards.rows)), steps)
    return msgspec.json.encode(ReplayFile(**asdict(record), marks=["bots"]))


def _bare_table(terms: Terms) -> Step:
    holders = {id: range(terms.holders(zone.per)) for id, zone in terms.zones.items()}
    zones = {f"{id}/{holder}": ZoneShot(0, []) for id in holders for holder in holders[id]}
    return Step(0, None, Changes(Moment(), zones=zones, seats=[SeatShot() for _ in terms.teams]))


def stop_after(last: Step, why: Wording) -> Step:
    """Written straight into the record, since after an error the table is unfit for any rule."""
    moment = replace(last.changes.moment, question=None, undo=None, result=Result((), None, why.en))
    line = Line(last.number + 1, None, say("log.stopped_match", reason=why))
    return Step(line.step, Stop(None, why.en), Changes(moment), [line])
