"""Builds the pushes that bring one socket's page up to date."""

from msgspec.structs import replace
from starlette.requests import HTTPConnection

from app.rooms.room_view import RoomView
from app.web.rendering.board import Board
from app.web.rendering.fragment_cache import FragmentCache
from app.web.rendering.room_page import board_of, fragment_of, room_fragments, room_link, whole_room
from app.web.site import Site
from rules.kernel.views.view import LineView
from rules.kernel.words import Language

_LINES_ADDED = 200  # before the log is sent afresh, which drops the oldest


class Pushes:
    """Remembers what one page shows, and builds each push to it.

    The first push is the whole room. Later ones are the table, new log lines, and what else changed.
    """

    def __init__(self, connection: HTTPConnection, site: Site, language: Language) -> None:
        self._connection, self._site = connection, site
        self._language: Language = language
        self._fragment_cache = FragmentCache()
        self._digests: dict[str, int] = {}
        self._last_line: LineView | None = None
        self._added = 0
        self._step = -1
        self._seat: object = None
        self._surroundings: object = None
        self._undo_targets: list[str] = []

    def next(self, room: RoomView) -> str:
        """Return the HTML that brings the page up to this view, or "" if nothing has changed."""
        link = room_link(self._connection, self._site, room)
        # All that the menu and the talk are drawn from, but for the targets of an undo.
        result = room.view.result if room.view else None
        surroundings = replace(room, view=None, props=None, undo_targets=[]), result, link
        step, seat = (room.view.step, room.view.seat) if room.view else (-1, None)
        # A device that passes from seat to seat must lose all that was drawn for the last one.
        if seat != self._seat:
            self._fragment_cache = FragmentCache()
        board = board_of(room, self._language, self._fragment_cache)
        if board is None or seat != self._seat or "table" not in self._digests:
            push = self._whole(room)
        elif step == self._step and surroundings == self._surroundings:
            push = ""
        else:
            push = self._changes(board, room, link, surroundings != self._surroundings)
        self._step, self._seat = step, seat
        self._surroundings, self._undo_targets = surroundings, room.undo_targets
        return push

    def _changes(self, board: Board, room: RoomView, link: str | None, surroundings_changed: bool) -> str:
        parts = [_out_of_band(fragment_of("table", board, room, link))]
        if surroundings_changed:
            for id in ("menu", "talk"):
                html = fragment_of(id, board, room, link)
                if hash(html) != self._digests[id]:
                    self._digests[id] = hash(html)
                    parts.append(_out_of_band(html))
        if room.undo_targets != self._undo_targets and board.view.result is None:
            parts.append(_out_of_band(fragment_of("undo", board, room, link)))
        if new := self._new_lines(board.view.log):
            self._added += len(new)
            undone = any(each.undoes is not None for each in new)
            if undone or len(new) == len(board.view.log) or self._added > _LINES_ADDED:
                parts.append(_out_of_band(fragment_of("log", board, room, link)))
                self._added = 0
            else:
                parts.append(fragment_of("log_lines", board, room, link, lines=new))
        return "".join(parts)

    def _new_lines(self, log: list[LineView]) -> list[LineView]:
        last, at = self._last_line, len(log)
        while at and (last is None or log[at - 1].step > last.step):
            at -= 1
        self._last_line = log[-1] if log else None
        return log[at:]

    def _whole(self, room: RoomView) -> str:
        fragments = room_fragments(self._connection, self._site, room, self._language)
        before, self._digests = self._digests, {id: hash(html) for id, html in fragments.items()}
        self._new_lines(room.view.log if room.view else [])
        if before.keys() != fragments.keys():
            return whole_room(fragments, self._language)
        changed = (html for id, html in fragments.items() if id != "lobby" or before[id] != hash(html))
        return "".join(map(_out_of_band, changed))


def _out_of_band(fragment: str) -> str:
    return str.replace(fragment, ' id="', ' hx-swap-oob="outerMorph" id="', 1)
