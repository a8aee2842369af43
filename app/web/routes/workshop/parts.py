"""What the workshop's routes share."""

from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Annotated, Any, NamedTuple

from fastapi import Depends, HTTPException, Request, Response
from fastapi.responses import RedirectResponse
from starlette.datastructures import FormData

from app.web.middleware.origin_checks import MAX_UPLOAD_BYTES
from app.web.rendering.pages import page, wording
from app.web.routes.games import TheGame
from app.web.site import TheBrowser, TheLanguage, TheSite
from app.words import WORDS, problem
from app.workshop.playable_sets import PlayableSet
from app.workshop.sets import UnreadableRules
from app.workshop.versions import key_of
from rules.kernel.cards.faces import CardSet, Row, plain
from rules.kernel.cards.set_art import without_set_art
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import NotAllowed, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.words import Language

SET = "/workshop/{game}/{set_id:int}"


async def _playable_set(
    request: Request, ruleset: TheGame, set_id: int, site: TheSite, visitor: TheBrowser
) -> PlayableSet:
    """The newest version, with only the columns that whoever is asking may read.

    If its rules no longer read, each of its pages sends the host to the one on which they are mended.
    """
    try:
        playable_set = await site.sets.playable_set(ruleset.id, set_id)
    except UnreadableRules:
        if visitor.is_host and request.method == "GET":
            raise HTTPException(303, headers={"Location": f"/workshop/{ruleset.id}/{set_id}/table"}) from None
        raise
    return playable_set if visitor.is_host else await site.guest_sets.playable_set(playable_set)


async def _to_rewrite(
    request: Request, ruleset: TheGame, set_id: int, site: TheSite, visitor: TheBrowser
) -> tuple[PlayableSet, Refusal | None]:
    """The newest version, which the host gets even if its rules no longer read, and the mistake in them."""
    if visitor.is_host:
        return await site.sets.to_rewrite(ruleset.id, set_id)
    return await _playable_set(request, ruleset, set_id, site, visitor), None


async def _host(visitor: TheBrowser) -> None:
    if not visitor.is_host:
        raise NotAllowed(problem("hosts_only"))


ThePlayableSet = Annotated[PlayableSet, Depends(_playable_set)]
TheSetToRewrite = Annotated[tuple[PlayableSet, Refusal | None], Depends(_to_rewrite)]
HOST_ONLY = [Depends(_host)]

Versions = Callable[[int], Awaitable[SetContents]]


async def _versions(playable_set: ThePlayableSet, site: TheSite, visitor: TheBrowser) -> Versions:
    """Gives the contents of any version, with only the columns that whoever is asking may read."""
    if visitor.is_host:
        return partial(site.sets.contents, playable_set.ruleset.id, playable_set.id)
    return partial(site.guest_sets.contents, playable_set)


TheVersions = Annotated[Versions, Depends(_versions)]


def url_of(playable_set: PlayableSet) -> str:
    """Return the path of a set's page."""
    return f"/workshop/{playable_set.ruleset.id}/{playable_set.id}"


def back_to(url: str) -> Response:
    """Redirect to a page after a form."""
    return RedirectResponse(url, 303)


async def form_of(request: Request) -> FormData:
    """Read a form that may be large. Call it only once the route knows who is asking."""
    return await request.form(max_fields=2_000, max_part_size=MAX_UPLOAD_BYTES)


def texts(form: FormData) -> dict[str, str]:
    """Return a form's text fields, without its files."""
    return {name: value for name, value in form.items() if isinstance(value, str)}


def column_label(ruleset: Ruleset, language: Language) -> Callable[[str], str]:
    """Return a function from a column's id to its label."""

    def label(id: str) -> str:
        known = WORDS.get(f"field.{id}") or ruleset.words.get(f"column.{id}")
        return known[language] if known else id

    return label


def matching_cards(cards: CardSet, query: str) -> Sequence[Row]:
    """The cards that have every word of the query in some cell, or in their text in either language."""
    words = plain(query).split()

    def has_all(row: Row) -> bool:
        texts = [
            text for ability in cards[key_of(row)].abilities for text in (ability.text.en, ability.text.ja)
        ]
        everything = plain(" ".join([*without_set_art(row).values(), *texts]))
        return all(word in everything for word in words)

    return list(filter(has_all, cards.rows)) if words else cards.rows


class Listing(NamedTuple):
    """Page `number` of `pages`, which together hold all that was `found`."""

    shown: Sequence[Any]
    number: int
    pages: int
    found: int


def paged(items: Sequence[object], number: int, size: int) -> Listing:
    """Return one page of the items. A number out of range gives the nearest page."""
    pages = max(1, -(-len(items) // size))
    number = min(max(1, number), pages)
    return Listing(items[(number - 1) * size : number * size], number, pages, len(items))


class Pages:
    """Renders a page of one game's workshop."""

    def __init__(
        self, request: Request, ruleset: TheGame, visitor: TheBrowser, language: TheLanguage
    ) -> None:
        self._request, self.ruleset, self._is_host = request, ruleset, visitor.is_host
        self.language: Language = language

    def context(self, playable_set: PlayableSet | None = None) -> dict[str, Any]:
        """Return what every workshop template is given, in the words of a set if there is one."""
        ruleset = playable_set.ruleset if playable_set else self.ruleset
        return {
            "game": ruleset.id,
            "ruleset": ruleset,
            "w": wording(ruleset.words, self.language),
            "label": column_label(ruleset, self.language),
            "is_host": self._is_host,
            "whose_rules": f"?set={playable_set.id}" if playable_set else "",
        }

    def show(self, name: str, /, status: int = 200, **context: Any) -> Response:
        """Render the workshop's page of this name."""
        context = self.context(context.get("playable_set")) | context
        return page(self._request, f"workshop/{name}.html", self.language, status, **context)


ThePages = Annotated[Pages, Depends()]
