"""Builds the pushes that bring one socket's page up to date."""

from msgspec.structs import replace
from starlette.requests import HTTPConnection

from app.rooms.room_view import RoomView
from app.web.rendering.board import Board
from app.web.rendering.incremental.card_cache import CardCache
from app.web.rendering.incremental.html_changes import HtmlChanges, out_of_band
from app.web.rendering.incremental.macro_cache import MacroCache
from app.web.rendering.room_page import (
    board_of,
    fragment_of,
    room_fragments,
    room_link,
    table_fragments,
    whole_room,
)
from app.web.site import Site
from rules.kernel.views.view import LineView
from rules.kernel.words import Language

_LINES_ADDED = 200  # before the log is sent afresh, which drops the oldest


class Pushes:
    """Remembers what one page shows, and builds each push to it.

    The first push is the whole room. Later ones are the parts that changed, and new log lines. They are
    made from this viewer's views alone, so their size tells nothing that the page does not.
    """

    def __init__(self, connection: HTTPConnection, site: Site, language: Language) -> None:
        self._connection, self._site = connection, site
        self._language: Language = language
        self._cards, self._macros = CardCache(), MacroCache()
        self._sent: dict[str, HtmlChanges] = {}
        self._lobby: int | None = None
        self._last_line: LineView | None = None
        self._added = 0
        self._step: int | None = None
        self._seat: int | None = None
        self._surroundings: object = None

    def next(self, room: RoomView) -> str:
        """Return the HTML that brings the page up to this view, or "" if nothing has changed."""
        if room.view is None:
            return self._lobby_push(room)
        link, step = room_link(self._connection, self._site, room), room.view.step
        surroundings = replace(room, view=None, display_data=None), room.view.result, link
        # A device that passes from seat to seat must lose all that was drawn for the last one.
        if room.view.seat != self._seat:
            self._cards, self._macros, self._sent = CardCache(), MacroCache(), {}
        if self._sent and step == self._step and surroundings == self._surroundings:
            return ""
        board = board_of(room, self._language, self._cards, step if self._step is None else self._step)
        assert board is not None
        if self._sent:
            push = self._changes(board, room, link, surroundings != self._surroundings)
        else:
            push = self._whole(board, room, link)
        self._step, self._seat, self._surroundings = step, room.view.seat, surroundings
        return push

    def _lobby_push(self, room: RoomView) -> str:
        fragments = room_fragments(self._connection, self._site, room, self._language)
        before, self._lobby = self._lobby, hash(fragments["lobby"])
        if before is None:
            return whole_room(fragments, self._language)
        return "" if before == self._lobby else out_of_band(fragments["lobby"])

    def _whole(self, board: Board, room: RoomView, link: str | None) -> str:
        fragments = table_fragments(board, room, link)
        self._sent = {id: HtmlChanges() for id in fragments if id != "log"}
        for id, sent in self._sent.items():
            sent.since_last(fragments[id])
        self._new_lines(board.view.log)
        self._added = 0
        return whole_room(fragments, self._language)

    def _changes(self, board: Board, room: RoomView, link: str | None, surroundings_changed: bool) -> str:
        with self._macros.drawing(board):
            table = fragment_of("table", board, room, link)
        parts = [self._sent["table"].since_last(table, with_root=True)]
        if surroundings_changed:
            parts += [
                self._sent[id].since_last(fragment_of(id, board, room, link)) for id in ("menu", "talk")
            ]
        if new := self._new_lines(board.view.log):
            self._added += len(new)
            undone = any(each.undoes is not None for each in new)
            if undone or len(new) == len(board.view.log) or self._added > _LINES_ADDED:
                parts.append(out_of_band(fragment_of("log", board, room, link)))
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
