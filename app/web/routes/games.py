"""Each game's rulebook and cards, and the pictures on them."""

import asyncio
import re
from functools import cache
from typing import Annotated, Any, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, Query, Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from markupsafe import Markup

from app.web.rendering.art import MOTIFS, picture
from app.web.rendering.board import drawer
from app.web.rendering.pages import page, render, wording
from app.web.site import TheLanguage, TheRoom, TheSite
from app.words import NotFound, problem
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import STARTER
from rules.catalog import find_game
from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import KERNEL_WORDS, Language, Words

router = APIRouter(include_in_schema=False)

_RULE = re.compile(r"<li>(?:\s*<p>)?<strong>([A-Z]+\d+)</strong>(.*)")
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


@cache
def _rulebook(ruleset: Ruleset, language: Language) -> Markup:
    """Each rule gets an anchor, and each ruling, which runs to the end of its rule, a mark."""
    html = _html(ruleset.rulebook(language))
    html = _RULING.sub(r'<span class="ruling"><em>\1</em>\2</span>', html)
    anchored = r'<li class="rule" id="\1"><a class="rule-id" href="#\1">\1</a>\2'
    return Markup(_RULE.sub(anchored, html))


class _Designed(NamedTuple):
    """A designer's game: its words, as a match pinned them or else as they now are, and its set."""

    words: Words
    card_set: int


async def _designed(
    ruleset: TheGame, site: TheSite, room: str = "", card_set: Annotated[int, Query(alias="set")] = STARTER
) -> _Designed | None:
    if ruleset.table_setup is None:
        return None
    if not room:
        return _Designed((await site.sets.playable_set(ruleset.id, card_set)).ruleset.words, card_set)
    found = await site.rooms.room(room)
    card_set = found.lobby.card_set
    if found.lobby.status == "lobby":
        return _Designed((await site.sets.playable_set(found.lobby.game, card_set)).ruleset.words, card_set)
    if found.lobby.status == "ended":
        return _Designed((await site.library.replay(found.lobby)).record.props.words, card_set)
    async with found.locked():
        return _Designed((await found.match()).props.words, card_set)


TheDesigned = Annotated[_Designed | None, Depends(_designed)]


def _designers_pages(designed: _Designed, ruleset: Ruleset, language: Language) -> dict[str, Any]:
    pages = {
        part: designed.words.get(f"game.{part}", KERNEL_WORDS["nothing"]) for part in ("summary", "rules")
    }
    return {
        "w": wording(designed.words, language),
        "game": ruleset.id,
        "manual": _rulebook(ruleset, language),
        **{part: Markup(_html(text[language], typed=True)) for part, text in pages.items()},
    }


@router.get("/games/{game}/rules")
async def rulebook(
    request: Request, ruleset: TheGame, designed: TheDesigned, language: TheLanguage
) -> Response:
    """Show a game's rulebook, or the rules that a designer typed for a free table."""
    if designed:
        context = _designers_pages(designed, ruleset, language)
        return page(request, "own_rules.html", language, whose_rules=f"?set={designed.card_set}", **context)
    return page(
        request,
        "rulebook.html",
        language,
        game=ruleset.id,
        whose_rules=_whose(request),
        w=wording(ruleset.words, language),
        rulebook=_rulebook(ruleset, language),
        house_rules=ruleset.house_rules,
    )


@router.get("/games/{game}/how-to-play")
async def how_to_play(ruleset: TheGame, designed: TheDesigned, language: TheLanguage) -> Response:
    """A fragment: the rulebook's first section, and what the game's terms mean."""
    if designed:
        return HTMLResponse(
            render("own_pages.html", language, **_designers_pages(designed, ruleset, language))
        )
    whole, *sections = _rulebook(ruleset, language).split(Markup("<h2>"))
    section = Markup("<h2>") + sections[0] if sections else whole
    terms = [key.removeprefix("help.") for key in ruleset.words if key.startswith("help.")]
    w = wording(ruleset.words, language)
    return HTMLResponse(
        render("how_to_play.html", language, game=ruleset.id, section=section, terms=terms, w=w)
    )


@router.get("/games/{game}/rules/{rule}")
async def one_rule(rule: str, ruleset: TheGame, language: TheLanguage) -> Response:
    """A fragment, for reading a rule without leaving the table."""
    found = re.search(
        rf'<li class="rule" id="{re.escape(rule)}">.*?</li>', _rulebook(ruleset, language), re.DOTALL
    )
    if found is None:
        raise NotFound(problem("no_such_page"))
    return HTMLResponse(f'<ul class="rulebook">{found[0]}</ul>')


async def _cards_meant(
    ruleset: TheGame, site: TheSite, room: str = "", card_set: Annotated[int, Query(alias="set")] = STARTER
) -> CardSet:
    """A ruled game's cards: those that a room was dealt or is set to use, or else a set's newest."""
    if ruleset.table_setup:
        return ruleset.starter_set
    if room:
        found = await site.rooms.room(room)
        if found.lobby.game != ruleset.id:
            raise NotFound(problem("no_such_page"))
        if found.lobby.status != "lobby":
            return await parsed(ruleset.id, (await site.library.so_far(found.lobby)).record.contents)
        card_set = found.lobby.card_set
    return (await site.sets.playable_set(ruleset.id, card_set)).cards


def _whose(request: Request) -> str:
    """The query that keeps the masthead's links on the same room or set."""
    kept = {name: value for name, value in request.query_params.items() if name in ("room", "set")}
    return f"?{urlencode(kept)}" if kept else ""


@router.get("/games/{game}/cards")
async def cards(
    request: Request, ruleset: TheGame, designed: TheDesigned, language: TheLanguage,
    meant: Annotated[CardSet, Depends(_cards_meant)], deck: str | None = None,
) -> Response:  # fmt: skip
    """Show the cards of a set, or of one bundled deck."""
    if designed and designed.card_set != STARTER:
        return RedirectResponse(f"/workshop/{ruleset.id}/{designed.card_set}", 303)
    is_starter = list(meant.rows) == list(ruleset.starter_set.rows)
    if not is_starter:
        deck = None  # the bundled decks are of the starter set
    entries = [(key, 0) for key in meant.faces]
    if deck is not None:
        entries = [(each.key, each.count) for each in ruleset.deck(deck).entries]
    draw = drawer(ruleset, meant, language)
    return page(
        request,
        "cards.html",
        language,
        game=ruleset.id,
        whose_rules=_whose(request),
        w=wording(ruleset.words, language),
        decks=ruleset.deck_ids if is_starter else (),
        deck=deck,
        cards=await asyncio.to_thread(lambda: [(draw(key), count) for key, count in entries]),
    )


@router.get("/r/{code}/card-names")
async def card_names(room: TheRoom, language: TheLanguage) -> list[str]:
    """List the card names of a match's set, which is public, without those only in a player's list."""
    async with room.locked():
        cards = (await room.match()).terms.cards
    return [
        cards.spellings.get(key) or cards[key].name[language] for key in list(cards.faces)[: len(cards.rows)]
    ]


@router.get("/art/{motif}/{seed}.svg")
async def art(motif: str, seed: str) -> Response:
    """Serve a generated picture."""
    if motif not in MOTIFS:
        raise NotFound(problem("no_such_page"))
    return Response(
        picture(motif, seed), headers={"Cache-Control": "max-age=604800"}, media_type="image/svg+xml"
    )
