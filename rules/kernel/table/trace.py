"""What a table notices while one input is carried out."""

from rules.kernel.table.event_log import EventLog
from rules.kernel.words import Text


class Trace:
    """The log lines, events and news of one input. It is no part of the state.

    Without `logging` there are no `lines` and no `events`, and the table does no work for either.
    """

    __slots__ = ("changes", "events", "lines", "lost", "saw", "surprised")

    def __init__(self, logging: bool) -> None:
        self.lines: list[tuple[str | None, Text]] | None = [] if logging else None
        self.events = None if self.lines is None else EventLog(self.lines)
        self.lost: set[int] = set()  # cards that somebody lost from sight
        self.surprised = 0  # viewers who met a card or a roll that they could not foresee
        self.saw = 0  # those of them who were shown it
        self.changes = 0
