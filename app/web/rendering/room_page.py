"""A room's page as fragments. The first load and every push are made by the same function."""

import msgspec
from markupsafe import Markup
from starlette.requests import HTTPConnection

from app.bots.players import BOTS
from app.rooms.room_view import RoomView
from app.web.addresses import guest_url
from app.web.rendering.board import Board
from app.web.rendering.faces import face_renderer
from app.web.rendering.incremental.card_cache import CardCache
from app.web.rendering.pages import render, wording
from app.web.site import Site, remembered_name
from rules.kernel.words import Language


def board_of(
    room_view: RoomView, language: Language, card_cache: CardCache | None = None, since: int | None = None
) -> Board | None:
    """Return the board for a room's view, or None before the deal."""
    if room_view.view is None or room_view.display_data is None:
        return None
    return Board(
        room_view.view,
        room_view.display_data,
        language,
        f"/r/{room_view.code}/pile?",
        live=True,
        away=room_view.away,
        stand_ins=room_view.stand_ins,
        invited=room_view.invited,
        card_cache=card_cache,
        since=since,
    )


def room_link(connection: HTTPConnection, site: Site, room: RoomView) -> str | None:
    """Return the address at which guests can join a room, or None if there is no network."""
    base = guest_url(connection, site.network)
    return base and f"{base}/r/{room.code}"


def fragment_of(id: str, board: Board, room: RoomView, link: str | None, **more: object) -> Markup:
    """Render one fragment of a table's page, such as `table` or `log`."""
    return render(
        f"table/{id}.html", board.language, b=board, view=board.view, w=board.w, room=room, link=link, **more
    )


def table_fragments(board: Board, room: RoomView, link: str | None) -> dict[str, Markup]:
    """Render each fragment of a table's page, by the id of its outermost element."""
    return {id: fragment_of(id, board, room, link) for id in ("table", "log", "menu", "talk")}


def room_fragments(
    connection: HTTPConnection, site: Site, room: RoomView, language: Language, since: int | None = None
) -> dict[str, Markup]:
    """Each fragment, by the id of its outermost element."""
    link = room_link(connection, site, room)
    if board := board_of(room, language, since=since):
        return table_fragments(board, room, link)
    assert room.lobby is not None
    ruleset, cards = room.lobby.playable_set.ruleset, room.lobby.playable_set.cards
    lobby = render(
        "lobby/lobby.html",
        language,
        room=room,
        lobby=room.lobby,
        w=wording(ruleset.words, language),
        card_name=lambda key: cards[key].name[language],
        card_face=face_renderer(ruleset, cards, language),
        uncited=lambda problem: msgspec.structs.replace(problem, rule=None),
        bots=list(BOTS),
        link=link,
        open_to_guests=site.network.open_to_guests,
        name=remembered_name(connection.cookies),
    )
    return {"lobby": lobby}


def whole_room(fragments: dict[str, Markup], language: Language) -> Markup:
    """Return a push that replaces all of a room's page with these fragments."""
    return render("room_contents.html", language, fragments=fragments, pushed=True)


def notice(text: str, language: Language) -> Markup:
    """Return the fragment that shows a message on a page. An empty one clears it."""
    return render("notice.html", language, text=text)
