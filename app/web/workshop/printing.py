"""Cards on paper."""

from typing import Literal

from fastapi import APIRouter, Response

from app.web.board import drawer
from app.web.site import TheSite
from app.web.workshop.parts import SET, ThePages, TheStock, paged, url_of
from app.workshop.versions import compare

router = APIRouter()

_CARDS_AT_ONCE = 9 * 100  # more pages than this choke a browser's print dialog


@router.get(SET + "/print")
async def print_cards(
    stock: TheStock, site: TheSite, pages: ThePages,
    what: str = "", paper: Literal["a4", "letter"] = "a4", page: int = 1,
) -> Response:  # fmt: skip
    """`what` is a deck's id, `since-N` for the cards changed since a version, or nothing for all."""
    keys = list(stock.cards.faces)
    since = what.removeprefix("since-")
    if since != what and since.isdecimal():
        old = await site.sets.rows(stock.ruleset.id, stock.id, int(since[:9]))
        keys = [
            each.key for each in compare(old, stock.cards.rows) if each.after and each.columns != ["count"]
        ]
    elif what:
        keys = [face.key for face in stock.offer(what).deck.faces(stock.cards)]
    draw = drawer(stock.ruleset, stock.cards, pages.language)
    return pages.show(
        "print",
        stock=stock,
        url=url_of(stock),
        what=what,
        paper=paper,
        draw=draw,
        **paged(keys, page, _CARDS_AT_ONCE),
    )
