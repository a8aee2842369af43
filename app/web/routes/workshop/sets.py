"""The list of sets, one set's page, and its versions."""

import asyncio
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Query, Request, Response

from app.replays.set_names import VERSION_DIGITS
from app.rooms.lobbies.editing import one_line
from app.web.rendering.attachment import attachment
from app.web.rendering.card_text import CardText
from app.web.rendering.faces import face_renderer
from app.web.rendering.pages import page, wording
from app.web.routes.workshop.parts import (
    HOST_ONLY,
    SET,
    Pages,
    ThePages,
    ThePlayableSet,
    TheVersions,
    back_to,
    matching_cards,
    paged,
    url_of,
)
from app.web.site import Site, TheBrowser, TheLanguage, TheSite
from app.words import NotFound, problem
from app.workshop import editing
from app.workshop.art_export import art_paths
from app.workshop.exports import FORMATS
from app.workshop.guests import unused_columns
from app.workshop.parsed_sets import digest_of_set, parsed
from app.workshop.playable_sets import PlayableSet
from app.workshop.readers.columns import column_ids, effect_columns, has_effects
from app.workshop.table_setups import changed_lines, differences
from app.workshop.versions import compare, key_of
from rules.catalog import find_game, game_ids, has_game
from rules.effects.idle_lines import idle_lines
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import CardSet
from rules.kernel.errors import Refusal
from rules.kernel.match.card_names import name_problems, unknown_names
from rules.kernel.match.describing import display_data_of, title_of
from rules.kernel.words import say

router = APIRouter()

MAX_SET_NAME = 80
_GRID_ROWS, _CHANGES_SHOWN, _NAMES_SHOWN = 100, 60, 10

Typed = Annotated[str, Form()]


@router.get("/workshop")
async def workshop(request: Request, site: TheSite, visitor: TheBrowser, language: TheLanguage) -> Response:
    """Show every game's card sets."""
    ids = dict.fromkeys([*game_ids(), *filter(has_game, (row.game for row in site.sets.all().values()))])
    games = {id: (find_game(id), site.sets.all(id)) for id in ids}
    return page(request, "workshop/index.html", language, games=games, is_host=visitor.is_host)


@router.get("/workshop/{game}/reference")
async def reference(
    pages: ThePages, site: TheSite, set_id: Annotated[int, Query(alias="set")] = 0
) -> Response:
    """Show a game's reference for the effect language. A designer's game is one of its sets."""
    ruleset = (await site.sets.playable_set(pages.ruleset.id, set_id)).ruleset
    vocabulary = ruleset.vocabulary
    if not isinstance(vocabulary, Vocabulary):
        raise NotFound(problem("no_such_page"))
    return pages.show(
        "reference",
        w=wording(ruleset.words, pages.language),
        groups=await asyncio.to_thread(vocabulary.reference),
    )


@router.get(SET)
async def set_page(
    playable_set: ThePlayableSet, site: TheSite, pages: ThePages, q: str = "", page: int = 1
) -> Response:
    """Show a set's page."""
    return await show_set(playable_set, site, pages, q, page)


async def show_set(
    playable_set: PlayableSet,
    site: Site,
    pages: Pages,
    q: str = "",
    page: int = 1,
    refused: tuple[str, Refusal] | None = None,
) -> Response:
    """Render a set's page. `refused` is a path that cannot be watched, and the reason."""
    ruleset = playable_set.ruleset
    listing = paged(await asyncio.to_thread(matching_cards, playable_set.cards, q), page, _GRID_ROWS)
    # Marking up text needs each column and no more, so that a large set is not laid out for it.
    one_of_each_type = CardSet(
        playable_set.cards.rows, {face.type: face for face in playable_set.cards.faces.values()}.values()
    )
    # Its matches are filed under all of its columns, the private ones too.
    whole = await site.sets.playable_set(ruleset.id, playable_set.id)
    unused = await asyncio.to_thread(unused_columns, playable_set)
    unknown = unknown_names(ruleset, playable_set.cards)
    hidden = ("id", "name", "name_ja", "art", *effect_columns(ruleset), "text", *unused)
    if ruleset.table_setup:
        hidden += tuple(each.id for each in ruleset.table_setup.columns if each.place in ("text", "flavour"))
    return pages.show(
        "set",
        422 if refused else 200,
        refused_path=refused,
        playable_set=playable_set,
        url=url_of(playable_set),
        row=site.sets.all().get(playable_set.id),
        unknown=unknown,
        idle=await asyncio.to_thread(idle_lines, ruleset, playable_set.cards),
        has_keywords=has_effects(ruleset),
        name_problems=await asyncio.to_thread(
            name_problems, ruleset, playable_set.cards, unknown[:_NAMES_SHOWN]
        ),
        rules_refused=site.rules_watch.refusals.get(playable_set.id),
        last_save=site.sets.last_saves.get(playable_set.id),
        digest=digest_of_set(whole.ruleset, whole.cards)[:VERSION_DIGITS],
        title=title_of(ruleset),
        history=await site.sets.history(playable_set.id),
        columns=[id for id in column_ids(ruleset) if id not in hidden],
        unused=unused,
        has_art=any(art_paths(playable_set.cards.rows)),
        made_public=await site.guest_sets.made_public(playable_set.id),
        marked_up=CardText(display_data_of(ruleset, one_of_each_type), pages.language).html,
        q=q,
        listing=listing._replace(shown=[(key_of(row), row) for row in listing.shown]),
    )


@router.get(SET + "/compare")
async def compare_versions(
    playable_set: ThePlayableSet,
    versions: TheVersions,
    site: TheSite,
    pages: ThePages,
    a: int,
    b: int,
    page: int = 1,
) -> Response:
    """Show what changed from version `a` to version `b`."""
    ruleset = playable_set.ruleset
    old, new = await versions(a), await versions(b)
    before, after = [
        face_renderer(ruleset, await parsed(ruleset.id, contents, playable_set.cards), pages.language)
        for contents in (old, new)
    ]
    notes = [each for each in await site.sets.history(playable_set.id) if min(a, b) < each[0] <= max(a, b)]
    changes = paged(compare(old.rows, new.rows), page, _CHANGES_SHOWN)
    return pages.show(
        "compare",
        playable_set=playable_set,
        url=url_of(playable_set),
        a=a,
        b=b,
        before=before,
        after=after,
        history=notes,
        rule_changes=changed_lines(old.table_setup, new.table_setup),
        table_changes=[
            say(f"design.{part}")
            for part in differences(old.table_setup, new.table_setup)
            if part not in ("id", "rules_text")
        ],
        listing=changes,
    )


@router.get(SET + "/export")
async def export(playable_set: ThePlayableSet, format: Literal["csv", "xlsx"] = "xlsx") -> Response:
    """Download a set as a sheet."""
    data = await asyncio.to_thread(FORMATS[format], playable_set.ruleset, playable_set.cards.rows)
    return attachment(
        data,
        f"{playable_set.ruleset.id}-{playable_set.id}-v{playable_set.version}.{format}",
        "application/octet-stream",
    )


@router.post(SET + "/copy", dependencies=HOST_ONLY)
async def copy(playable_set: ThePlayableSet, site: TheSite, name: Typed) -> Response:
    """Copy a set under a new name, and go to the copy."""
    game = playable_set.ruleset.id
    id = await editing.copy_set(site.sets, game, playable_set.id, one_line(name, MAX_SET_NAME))
    await site.guest_sets.make_public(game, id, await site.guest_sets.made_public(playable_set.id))
    return back_to(f"/workshop/{game}/{id}")


@router.post(SET + "/restore", dependencies=HOST_ONLY)
async def restore(playable_set: ThePlayableSet, site: TheSite, number: Annotated[int, Form()]) -> Response:
    """Make an old version the newest again."""
    await editing.restore(site.sets, playable_set.ruleset.id, playable_set.id, number)
    return back_to(url_of(playable_set))


@router.post(SET + "/delete", dependencies=HOST_ONLY)
async def delete(playable_set: ThePlayableSet, site: TheSite) -> Response:
    """Delete a set."""
    await site.library.catch_up()  # so that its ended matches are listed under its name
    await site.sets.delete(playable_set.ruleset.id, playable_set.id)
    site.rooms.redraw_lobbies(playable_set.id)
    return Response(headers={"HX-Redirect": "/workshop"})
