"""The card editor."""

import asyncio
from collections.abc import Sequence
from typing import Annotated, NamedTuple
from urllib.parse import urlencode

from fastapi import APIRouter, Form, Query, Request, Response
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.rooms.lobbies.editing import one_line
from app.web.rendering.faces import face_renderer
from app.web.rendering.pages import render
from app.web.routes.games import TheGame
from app.web.routes.workshop.importing import MAX_NOTE
from app.web.routes.workshop.parts import (
    HOST_ONLY,
    SET,
    Pages,
    ThePages,
    ThePlayableSet,
    TheVersions,
    Versions,
    back_to,
    form_of,
    texts,
    url_of,
)
from app.web.routes.workshop.sets import MAX_SET_NAME
from app.web.site import TheBrowser, TheSite, remembered_name
from app.words import NotFound, problem
from app.workshop.editing import (
    UnknownNames,
    copy_set,
    naming_other_cards,
    save_card,
    translations,
    typed_row,
    with_new_card,
)
from app.workshop.identity import new_key
from app.workshop.playable_sets import STARTER, PlayableSet
from app.workshop.readers.columns import effect_columns, has_effects
from app.workshop.repairs import Repair, repairs
from app.workshop.versions import key_of, overlaid
from rules.catalog import read_set
from rules.effects.idle_lines import idle_lines
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import KEYWORD, Row, card_cells
from rules.kernel.cards.set_art import set_art_in, with_set_art, without_set_art
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import OutOfDate, Problem, Refusal
from rules.kernel.words import LANGUAGES

router = APIRouter()

_READ_WHOLE_UP_TO = 300
_MAX_COMPLETIONS = 60


class _FacePreview(NamedTuple):
    """The face in both languages, or what is wrong."""

    faces: Sequence[Markup] = ()
    problems: Sequence[Problem] = ()
    repairs: Sequence[Repair] = ()
    warnings: Sequence[Problem] = ()


def _vocabulary(playable_set: PlayableSet) -> Vocabulary:
    vocabulary = playable_set.ruleset.vocabulary_for(playable_set.cards.rows)
    if not isinstance(vocabulary, Vocabulary):
        raise NotFound(problem("no_such_page"))
    return vocabulary


async def _original(versions: Versions, playable_set: PlayableSet, version: str, key: str) -> Row:
    """The card as it was when its editor opened, or nothing for a new one."""
    if not key:
        return {}
    number = int(version) if version.isdecimal() and len(version) < 9 else playable_set.version
    row = next(
        (each for each in (await versions(number)).rows if key_of(each) == key),
        None,
    )
    if row is None:
        raise NotFound(problem("no_such_card"))
    return without_set_art(row)


def _other_printings(playable_set: PlayableSet, row: Row, key: str) -> list[str]:
    """Return the keys of the set's other printings of a card."""
    namesakes = (
        each for each in playable_set.cards.rows if each["name"] == row.get("name") and key_of(each) != key
    )
    return [key_of(each) for each in namesakes if card_cells(each) == card_cells(row)]


def _refused(playable_set: PlayableSet, row: Row, refusal: Refusal) -> _FacePreview:
    """Return a card's problems, with the repairs for those in its effect lines."""
    ruleset, cards = playable_set.ruleset, playable_set.cards
    vocabulary, wrong = ruleset.vocabulary_for(cards.rows), {each.column for each in refusal.problems}
    found = [
        repair
        for column in effect_columns(ruleset)
        if column in wrong and isinstance(vocabulary, Vocabulary) and row.get("type") != KEYWORD
        for repair in repairs(vocabulary, {"type": ruleset.types[0], **row}, column, cards.japanese)
    ]
    return _FacePreview(problems=refusal.problems, repairs=found)


def _face_preview(playable_set: PlayableSet, row: Row, key: str) -> _FacePreview:
    """Cards that it names are read too."""
    cells = " ".join(row.values())
    setup = playable_set.ruleset.table_setup  # its rules text may name any card or type
    whole = len(playable_set.cards.rows) <= _READ_WHOLE_UP_TO or bool(setup and setup.rules_text)
    # The card's other printings change with it, so they are left out.
    own = playable_set.cards[key].name.en if key in playable_set.cards.faces else None
    others = [
        each
        for each in playable_set.cards.rows
        if each["name"] != own and (whole or each["name"] in cells or each.get("type") == KEYWORD)
    ]
    if not key:
        row = {**row, "id": new_key(row["name"], playable_set.cards.faces)}
    rows = with_set_art(with_new_card(playable_set.ruleset, others, row), set_art_in(playable_set.cards.rows))
    try:
        cards = read_set(playable_set.ruleset.id, SetContents(rows, setup), playable_set.cards)
    except Refusal as refusal:
        return _refused(playable_set, row, naming_other_cards(refusal, rows, key_of(row)))
    idle = idle_lines(playable_set.ruleset, cards) if whole else []
    return _FacePreview(
        [face_renderer(playable_set.ruleset, cards, language)(key_of(row)) for language in LANGUAGES],
        warnings=[each.problem for each in idle if each.key == key_of(row)],
    )


def _preview_of_fields(playable_set: PlayableSet, fields: Row, original: Row, key: str) -> _FacePreview:
    """The number of copies is not on the face, so a wrong one leaves the face in sight."""
    try:
        return _face_preview(
            playable_set, {"name": "?", **typed_row(playable_set.ruleset, fields, original)}, key
        )
    except Refusal as refusal:
        if refusal.problems[0].column != "count":
            return _FacePreview(problems=refusal.problems)
        rest = _preview_of_fields(playable_set, {**fields, "count": "", "cell:count": ""}, original, key)
        return _FacePreview(rest.faces, [*refusal.problems, *rest.problems], rest.repairs)


async def _show(
    pages: Pages,
    playable_set: PlayableSet,
    row: Row,
    key: str,
    note: str = "",
    refusal: Refusal | None = None,
) -> Response:
    """Show the editor. A problem with a cell is shown at its field, and any other above the form."""
    if refusal and refusal.problems[0].column == "count":
        proof = await asyncio.to_thread(_preview_of_fields, playable_set, row, {}, key)
    elif refusal and any(each.column for each in refusal.problems):
        proof = await asyncio.to_thread(_refused, playable_set, row, refusal)
    elif row.get("name"):
        proof = await asyncio.to_thread(_face_preview, playable_set, row, key)
    else:
        proof = _FacePreview()
    reference = []
    if has_effects(playable_set.ruleset):
        reference = await asyncio.to_thread(_vocabulary(playable_set).reference)
    return pages.show(
        "card",
        409 if refusal else 200,
        playable_set=playable_set,
        url=url_of(playable_set),
        key=key,
        row=row,
        printings=_other_printings(playable_set, row, key),
        note=note,
        refusal=None if proof.problems else refusal,
        doubts_names=isinstance(refusal, UnknownNames),
        translations=translations(playable_set.ruleset, row),
        effect_columns=effect_columns(playable_set.ruleset),
        reference=reference,
        **proof._asdict(),
    )


@router.get(SET + "/card")
async def edit_card(
    playable_set: ThePlayableSet,
    versions: TheVersions,
    pages: ThePages,
    key: str = "",
    printing_of: str = "",
    type: str = "",
) -> Response:
    """Show the card editor. With `printing_of`, start a new printing of the card that has this key."""
    row = await _original(versions, playable_set, "", key or printing_of)
    if type == KEYWORD and not row:
        row = {"type": KEYWORD}
    return await _show(pages, playable_set, row if key else card_cells(row), key)


@router.post(SET + "/card", dependencies=HOST_ONLY)
async def save(
    request: Request,
    playable_set: ThePlayableSet,
    versions: TheVersions,
    site: TheSite,
    visitor: TheBrowser,
    pages: ThePages,
) -> Response:
    """Save or remove a card, as a new version of its set. A starter set is copied first.

    After a refusal the form is set against the newest version, so that saving again goes through.
    """
    fields, ruleset = texts(await form_of(request)), playable_set.ruleset
    key, note = fields.get("key", ""), one_line(fields.get("note", ""), MAX_NOTE)
    original = await _original(versions, playable_set, fields.get("version", ""), key)
    row: Row = {name.removeprefix("cell:"): text for name, text in fields.items()}
    try:
        row = typed_row(ruleset, fields, original)
        saved = None if "remove" in fields else row
        if playable_set.id == STARTER and (name := one_line(fields.get("copy_as", ""), MAX_SET_NAME)):
            id = await copy_set(site.sets, ruleset.id, STARTER, name)
            playable_set = await site.sets.playable_set(ruleset.id, id)
        await save_card(site.sets, ruleset, playable_set.id, original, saved, note, "any_names" in fields)
    except Refusal as refusal:
        playable_set = await site.sets.playable_set(ruleset.id, playable_set.id)
        newest = next((each for each in playable_set.cards.rows if key_of(each) == key), None)
        if isinstance(refusal, OutOfDate) and newest:
            row = overlaid(original, row, newest)
        return await _show(pages, playable_set, row, key if newest else "", note, refusal)
    if "try" in fields:
        playable_set = await site.sets.playable_set(ruleset.id, playable_set.id)
        return await try_card(
            request, playable_set, site, visitor, playable_set.cards.spellings.get(key, row["name"])
        )
    return back_to(url_of(playable_set))


@router.post(SET + "/try")
async def try_card(
    request: Request,
    playable_set: ThePlayableSet,
    site: TheSite,
    visitor: TheBrowser,
    name: Annotated[str, Form()],
) -> Response:
    """Deal a table with the card in hand. Its address names the card, for a link back to the editor."""
    room = await site.rooms.try_card(
        visitor, playable_set.ruleset.id, playable_set.id, name, remembered_name(request.cookies)
    )
    face = playable_set.cards.named(name)
    query = urlencode({"set": playable_set.id, "tried": face.key if face else ""})
    return back_to(f"/r/{room.code}?{query}")


@router.post(SET + "/proof")
async def proof(
    request: Request, playable_set: ThePlayableSet, versions: TheVersions, pages: ThePages
) -> Response:
    """Preview the face of the card that is being typed."""
    fields = texts(await request.form())
    key = fields.get("key", "")
    try:
        original = await _original(versions, playable_set, fields.get("version", ""), key)
        found = await asyncio.to_thread(_preview_of_fields, playable_set, fields, original, key)
    except Refusal as refusal:
        found = _FacePreview(problems=refusal.problems)
    return HTMLResponse(
        render("workshop/proof.html", pages.language, **pages.context(playable_set), **found._asdict())
    )


@router.get("/workshop/{game}/complete")
async def complete(
    ruleset: TheGame,
    site: TheSite,
    pages: ThePages,
    line: str = "",
    set_id: Annotated[int, Query(ge=0, lt=2**31)] = 0,
) -> dict[str, object]:
    """List the words that could come next in an effect line of a set, the likeliest first."""
    playable_set = await site.sets.playable_set(ruleset.id, set_id)
    vocabulary = playable_set.ruleset.vocabulary_for(playable_set.cards.rows)
    if not isinstance(vocabulary, Vocabulary):
        raise NotFound(problem("no_such_page"))
    start, words = await asyncio.to_thread(vocabulary.completions, line, language=pages.language)
    return {"start": start, "words": words[:_MAX_COMPLETIONS]}
