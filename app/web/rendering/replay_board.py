"""Drawing a recorded table, which the game's board of today may not know how to draw."""

import logging
from collections.abc import Callable
from typing import TypeVar

from msgspec.structs import replace

from app.web.rendering.board import Board
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.view import View
from rules.kernel.words import Language

T = TypeVar("T")

_log = logging.getLogger(__name__)
_NO_GAME = "plain"


def on_some_board(
    view: View, display_data: DisplayData, language: Language, piles: str, draw: Callable[[Board], T]
) -> T:
    """Call `draw` with the game's own board, or with the plain one if that fails.

    A record may be older or newer than its game's templates. Any sound one fits the plain board.
    """
    try:
        return draw(Board(view, display_data, language, piles, live=False))
    except Exception as error:
        _log.info("The board of %s cannot draw step %d of a replay: %r", view.game, view.step, error)
    return draw(
        Board(replace(view, game=_NO_GAME), replace(display_data, game=_NO_GAME), language, piles, live=False)
    )
