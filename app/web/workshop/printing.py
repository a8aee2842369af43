"""Cards on paper."""

from typing import Literal

from fastapi import APIRouter, Response

from app.web.board import drawer
from app.web.workshop.parts import SET, ThePages, TheStock, TheVersions, paged, url_of
from app.workshop.designs import differences
from app.workshop.versions import compare

router = APIRouter()

_CARDS_AT_ONCE = 9 * 100  # more pages than this choke a browser's print dialog


@router.get(SET + "/print")
async def print_cards(
    stock: TheStock, versions: TheVersions, pages: ThePages,
    what: str = "", paper: Literal["a4", "letter"] = "a4", page: int = 1,
) -> Response:  # fmt: skip
    """`what` is a deck's id, `since-N` for the cards changed since a version, or nothing for all."""
    cards, keys = stock.cards, list(stock.cards.faces)
    since = what.removeprefix("since-")
    if since != what and since.isdecimal():
        old = await versions(int(since[:9]))
        if "columns" not in differences(old, cards.rows):  # or else every face is laid out anew
            keys = [each.key for each in compare(old, cards.rows) if each.after and each.columns != ["count"]]
    elif what:
        cards = stock.ruleset.cards_for(cards, [stock.offer(what).deck])
        keys = [face.key for face in stock.offer(what).deck.faces(cards)]
    draw = drawer(stock.ruleset, cards, pages.language)
    return pages.show(
        "print",
        stock=stock,
        url=url_of(stock),
        what=what,
        paper=paper,
        draw=draw,
        listing=paged(keys, page, _CARDS_AT_ONCE),
    )
