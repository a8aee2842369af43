"""Each game's rulebook and cards, and the pictures on them."""

import asyncio
import re
from functools import lru_cache
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode, urlsplit

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from app.web.rendering.art import MOTIFS, picture
from app.web.rendering.faces import face_renderer
from app.web.rendering.pages import page, render, wording
from app.web.site import TheLanguage, TheRoom, TheSite
from app.words import NotFound, problem
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import STARTER
from rules.catalog import FREE_TABLE, find_game
from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language

router = APIRouter(include_in_schema=False)

_RULE = re.compile(r"<li>(?:\s*<p>)?<strong>([A-Z]+\d+)</strong>(.*)")
_ONE_RULE = Markup('<ul class="rulebook"><li class="rule"><span class="rule-id">{}</span> {}</li></ul>')
_FROM_A_ROOM = re.compile(r"/r/(\w+)")
_RULING = re.compile(r"<em>(Ruling:|裁定：)</em>(.*?)(?=</p>|</li>|$)")


async def _game(game: str) -> Ruleset:
    try:
        return find_game(game)
    except Refusal as refusal:
        raise NotFound(*refusal.problems) from None


TheGame = Annotated[Ruleset, Depends(_game)]


def _html(markdown: str, *, typed: bool = False) -> str:
    """What a designer `typed` keeps its line breaks, and shows no picture, which would come from afar."""
    from markdown_it import MarkdownIt  # 1 MB, which is not needed until somebody reads the rules

    reader = MarkdownIt("js-default", {"breaks": typed}).disable(["image"] if typed else [])
    return str(reader.render(markdown))


@lru_cache(maxsize=64)
def rulebook_html(ruleset: Ruleset, language: Language) -> Markup:
    """Each rule gets an anchor, and each ruling, which runs to the end of its rule, a mark."""
    is_typed = bool(ruleset.table_setup and ruleset.table_setup.rules_text)
    html = _html(ruleset.rulebook(language), typed=is_typed)
    html = _RULING.sub(r'<span class="ruling"><em>\1</em>\2</span>', html)
    anchored = r'<li class="rule" id="\1"><a class="rule-id" href="#\1">\1</a>\2'
    return Markup(_RULE.sub(anchored, html))


_SetId = Annotated[int, Query(alias="set")]


class _Meant(NamedTuple):
    """The version of a game that a page is about, and its set."""

    ruleset: Ruleset
    cards: CardSet
    card_set: int


async def _meant(
    request: Request, game: TheGame, site: TheSite, room: str = "", card_set: _SetId = STARTER
) -> _Meant:
    """A room's cards and rules as they were dealt or as it is set to use them, or else a set's newest."""
    if room := room or _asked_for(request).get("room", ""):
        lobby = (await site.rooms.room(room)).lobby
        if lobby.game != game.id:
            raise NotFound(problem("no_such_page"))
        card_set = lobby.card_set
        if lobby.status != "lobby":
            cards = await parsed(game.id, (await site.library.so_far(lobby)).record.contents)
            return _Meant(game.for_cards(cards), cards, card_set)
    playable_set = await site.sets.playable_set(game.id, card_set)
    return _Meant(playable_set.ruleset, playable_set.cards, card_set)


TheMeant = Annotated[_Meant, Depends(_meant)]


async def _rules_meant(
    request: Request, game: TheGame, site: TheSite, room: str = "", card_set: _SetId = STARTER
) -> Ruleset:
    """Only a designer's game has rules that differ from set to set."""
    return (await _meant(request, game, site, room, card_set)).ruleset if game.table_setup else game


TheRules = Annotated[Ruleset, Depends(_rules_meant)]


def designers_pages(ruleset: Ruleset, language: Language) -> dict[str, Any]:
    """Return what `own_pages.html` shows of a designer's game."""
    assert ruleset.table_setup is not None
    setup = ruleset.table_setup
    return {
        "w": wording(ruleset.words, language),
        "game": ruleset.id,
        "manual": rulebook_html(ruleset, language),
        "summary": Markup(_html(setup.summary[language], typed=True)),
        "rules": Markup(_html(setup.rules[language], typed=True)),
    }


@router.get("/games/{game}/rules")
async def rulebook(request: Request, ruleset: TheRules, language: TheLanguage) -> Response:
    """Show a game's rulebook, or the rules that a designer typed for their own."""
    if ruleset.table_setup:
        context = designers_pages(ruleset, language)
        return page(request, "own_rules.html", language, whose_rules=_whose(request), **context)
    return page(
        request,
        "rulebook.html",
        language,
        game=ruleset.id,
        whose_rules=_whose(request),
        w=wording(ruleset.words, language),
        rulebook=rulebook_html(ruleset, language),
        house_rules=ruleset.house_rules,
    )


@router.get("/games/{game}/how-to-play")
async def how_to_play(ruleset: TheRules, language: TheLanguage) -> Response:
    """A fragment: the rulebook's first section, and what the game's terms mean."""
    if ruleset.table_setup:
        return HTMLResponse(render("own_pages.html", language, **designers_pages(ruleset, language)))
    whole, *sections = rulebook_html(ruleset, language).split(Markup("<h2>"))
    section = Markup("<h2>") + sections[0] if sections else whole
    terms = [key.removeprefix("help.") for key in ruleset.words if key.startswith("help.")]
    w = wording(ruleset.words, language)
    return HTMLResponse(
        render("how_to_play.html", language, game=ruleset.id, section=section, terms=terms, w=w)
    )


@router.get("/games/{game}/rules/{rule}")
async def one_rule(rule: str, ruleset: TheRules, language: TheLanguage) -> Response:
    """A fragment, for reading a rule without leaving the table."""
    if ruleset.table_setup and (text := ruleset.words.get(f"rule.{rule}")):  # it may be one clause of a line
        return HTMLResponse(_ONE_RULE.format(rule, text[language]))
    found = re.search(
        rf'<li class="rule" id="{re.escape(rule)}">.*?</li>', rulebook_html(ruleset, language), re.DOTALL
    )
    if found is None:
        raise NotFound(problem("no_such_page"))
    return HTMLResponse(f'<ul class="rulebook">{found[0]}</ul>')


def _asked_for(request: Request) -> dict[str, str]:
    """The room or the set that a page is about.

    Every designer's game has the same id, so a rule that a table cites is looked up for that table.
    """
    query = {name: value for name, value in request.query_params.items() if name in ("room", "set")}
    came_from = _FROM_A_ROOM.match(urlsplit(request.headers.get("referer", "")).path)
    is_shared_id = request.path_params["game"] == FREE_TABLE
    return {"room": came_from[1]} if came_from and is_shared_id and not query else query


def _whose(request: Request) -> str:
    """The query that keeps the masthead's links on the same room or set."""
    return f"?{urlencode(query)}" if (query := _asked_for(request)) else ""


@router.get("/games/{game}/cards")
async def cards(
    request: Request, game: TheGame, found: TheMeant, language: TheLanguage, deck: str | None = None
) -> Response:
    """Show the cards of a set, or of one bundled deck."""
    ruleset, meant, card_set = found
    if game.table_setup and card_set > STARTER:
        return RedirectResponse(f"/workshop/{game.id}/{card_set}", 303)
    is_starter = list(meant.rows) == list(game.starter_set.rows)
    if not is_starter:
        deck = None  # the bundled decks are of the starter set
    entries = [(key, 0) for key in meant.faces]
    if deck is not None:
        entries = [(each.key, each.count) for each in game.deck(deck).entries]
    draw = face_renderer(ruleset, meant, language)
    return page(
        request,
        "cards.html",
        language,
        game=ruleset.id,
        whose_rules=_whose(request),
        w=wording(ruleset.words, language),
        decks=game.deck_ids if is_starter else (),
        deck=deck,
        cards=await asyncio.to_thread(lambda: [(draw(key), count) for key, count in entries]),
    )


@router.get("/r/{code}/card-names")
async def card_names(room: TheRoom, language: TheLanguage) -> list[str]:
    """List the card names of a match's set, which is public, without those only in a player's list."""
    async with room.locked():
        cards = (await room.match()).terms.cards
    return [
        cards.spellings.get(key) or cards[key].name[language]
        for key in list(cards.faces)[: len(cards.rows)]
        if key in cards.playable
    ]


@router.get("/art/{motif}/{seed}.svg")
async def art(motif: str, seed: str) -> Response:
    """Serve a generated picture."""
    if motif not in MOTIFS:
        raise NotFound(problem("no_such_page"))
    return Response(
        picture(motif, seed), headers={"Cache-Control": "max-age=604800"}, media_type="image/svg+xml"
    )
