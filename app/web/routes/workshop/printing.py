"""The page that prints cards."""

import asyncio
from collections import Counter
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Response
from pydantic import BaseModel, Field

from app.web.rendering.faces import face_renderer
from app.web.routes.games import designers_pages
from app.web.routes.workshop.parts import SET, ThePages, ThePlayableSet, TheVersions, paged, url_of
from app.workshop.paper import BLEED, CARD_SIZES, MAX_SIDE, MIN_SIDE, PAPERS, Paper, Size, lay_out
from app.workshop.parsed_sets import parsed
from app.workshop.playable_sets import PlayableSet, offers_for
from rules.kernel.cards.faces import CardSet
from rules.kernel.cards.set_art import set_art_in
from rules.kernel.errors import Refusal
from rules.kernel.words import Language

router = APIRouter()

_CARDS_AT_ONCE = 900  # more than this choke a browser's print dialog

_Side = Annotated[float, Field(ge=MIN_SIDE, le=MAX_SIDE)]


class PrintOptions(BaseModel):
    """What to print, and how.

    `what` is a deck's id, `since-N` for the cards changed since a version, or nothing for all.

    `copies` is the deck for which changed cards are printed. `width` and `height` are of a custom size.
    """

    what: str = ""
    copies: str = ""
    size: Literal["poker", "bridge", "mini", "tarot", "custom"] = "poker"
    width: _Side = CARD_SIZES["poker"].width
    height: _Side = CARD_SIZES["poker"].height
    shape: Literal["upright", "landscape"] = "upright"
    paper: Paper = "a4"
    backs: bool = False
    bleed: bool = False
    low_ink: bool = False
    rules: Literal["with", "without"] = "with"
    page: int = 1

    @property
    def since(self) -> int | None:
        """The version since which changed cards are printed, if that was asked for."""
        number = self.what.removeprefix("since-")
        return int(number[:9]) if number != self.what and number.isdecimal() else None

    @property
    def card(self) -> Size:
        """The size of one card."""
        if self.size == "custom":
            return Size(self.width, self.height)
        return CARD_SIZES[self.size].turned() if self.shape == "landscape" else CARD_SIZES[self.size]


def _changed(playable_set: PlayableSet, old: CardSet, deck_id: str, language: Language) -> Counter[str]:
    """Count the cards whose faces now look different: one of each, or all that a deck needs.

    A deck also needs the copies of an unchanged card that it has gained.
    """
    before = face_renderer(playable_set.ruleset, old, language)
    after = face_renderer(playable_set.ruleset, playable_set.cards, language)
    changed = [
        key for key in playable_set.cards.playable if key not in old.faces or before(key) != after(key)
    ]
    if not deck_id:
        return Counter(changed)
    needed = Counter(playable_set.offer(deck_id).deck.printings())
    earlier = offers_for(playable_set.ruleset.for_cards(old), old).get(deck_id)
    printed = Counter(earlier.deck.printings()) if earlier else needed.copy()
    for key in changed:
        del printed[key]
    return needed - printed


@router.get(SET + "/print")
async def print_cards(
    playable_set: ThePlayableSet,
    versions: TheVersions,
    pages: ThePages,
    options: Annotated[PrintOptions, Query()],
) -> Response:
    """Show cards laid out on sheets of paper, ready to print."""
    cards, keys = playable_set.cards, list(playable_set.cards.playable)
    if options.since is not None:
        old = await parsed(playable_set.ruleset.id, await versions(options.since), cards)
        changed = await asyncio.to_thread(_changed, playable_set, old, options.copies, pages.language)
        keys = list(changed.elements())
    elif options.what:
        deck = playable_set.offer(options.what).deck
        cards = playable_set.ruleset.cards_for(cards, [deck])
        keys = deck.printings()
    try:
        sheet, refusal = lay_out(PAPERS[options.paper], options.card, BLEED * options.bleed), None
    except Refusal as error:
        sheet, refusal = None, error
    on_a_sheet = len(sheet.fronts()) if sheet else 1
    has_rules = (
        playable_set.ruleset.table_setup
        and playable_set.ruleset.table_setup.rules_text
        and options.since is None
    )
    return pages.show(
        "print",
        422 if refusal else 200,
        playable_set=playable_set,
        url=url_of(playable_set),
        options=options,
        sizes=CARD_SIZES,
        sides=(MIN_SIDE, MAX_SIDE),
        sheet=sheet,
        refusal=refusal,
        rulebook=designers_pages(playable_set.ruleset, pages.language) if has_rules else None,
        on_a_sheet=on_a_sheet,
        cards=cards,
        back=set_art_in(playable_set.cards.rows).back,
        draw=face_renderer(playable_set.ruleset, cards, pages.language),
        listing=paged(keys, options.page, _CARDS_AT_ONCE // on_a_sheet * on_a_sheet),
    )
