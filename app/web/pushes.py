"""What one socket must be sent to bring its page up to date."""

from starlette.requests import HTTPConnection

from app.rooms.snapshot import Snapshot
from app.web.keeping import Kept
from app.web.room_page import board_of, fragment_of, room_fragments, room_link, whole_room
from app.web.site import Site
from rules.kernel.view import LineView
from rules.kernel.words import Language

_LINES_ADDED = 200  # before the log is sent afresh, which drops the oldest


class Pushes:
    """The first push is the whole room. Later ones are the table, new log lines, and what else changed."""

    def __init__(self, connection: HTTPConnection, site: Site, language: Language) -> None:
        self._connection, self._site = connection, site
        self._language: Language = language
        self._kept = Kept()
        self._digests: dict[str, int] = {}
        self._last_line: LineView | None = None
        self._added = 0
        self._seat: object = None

    def next(self, room: Snapshot) -> str:
        """Or "" if nothing has changed."""
        # A device that passes from seat to seat must lose the log as the last seat read it.
        seat, self._seat = self._seat, room.view and room.view.seat
        goes_on = "table" in self._digests and seat == self._seat
        board = board_of(room, self._language, self._kept) if goes_on else None
        if board is None:
            return self._whole(room)
        link, log = room_link(self._connection, self._site, room), board.view.log
        fragments = {id: fragment_of(id, board, room, link) for id in ("table", "menu", "talk")}
        changed = [id for id, html in fragments.items() if self._digests[id] != hash(html)]
        self._digests.update((id, hash(html)) for id, html in fragments.items())
        parts = [_out_of_band(fragments[id]) for id in ("table", *(id for id in changed if id != "table"))]
        if new := self._new_lines(log):
            self._added += len(new)
            if (
                len(new) == len(log)
                or self._added > _LINES_ADDED
                or any(each.undoes is not None for each in new)
            ):
                parts.append(_out_of_band(fragment_of("log", board, room, link)))
                self._added = 0
            else:
                parts.append(fragment_of("log_lines", board, room, link, lines=new))
        return "".join(parts) if changed or new else ""

    def _new_lines(self, log: list[LineView]) -> list[LineView]:
        last, at = self._last_line, len(log)
        while at and (last is None or log[at - 1].step > last.step):
            at -= 1
        self._last_line = log[-1] if log else None
        return log[at:]

    def _whole(self, room: Snapshot) -> str:
        fragments = room_fragments(self._connection, self._site, room, self._language)
        before, self._digests = self._digests, {id: hash(html) for id, html in fragments.items()}
        self._new_lines(room.view.log if room.view else [])
        if before.keys() != fragments.keys():
            return whole_room(fragments, self._language)
        changed = (
            html for id, html in fragments.items() if id in ("table", "log") or before[id] != hash(html)
        )
        return "".join(map(_out_of_band, changed))


def _out_of_band(fragment: str) -> str:
    return str.replace(fragment, ' id="', ' hx-swap-oob="outerMorph" id="', 1)
