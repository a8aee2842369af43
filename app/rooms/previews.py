"""What a seat's options would do, for a page that asks before its player taps."""

import asyncio
from itertools import islice

from app.rooms import moves
from app.rooms.room import Room
from app.rooms.visitor import Visitor
from rules.kernel.errors import RuleError
from rules.kernel.match.preview import Preview, Previews
from rules.kernel.words import Language

MAX_PREVIEWS = 80


async def previews(room: Room, visitor: Visitor, step: int, language: Language) -> dict[str, Preview]:
    """Preview the visitor's options that are made with a card, by id. There are none at another step."""
    async with room.locked():
        match = await room.match()
        seat = moves.acting_seat(match, visitor.seats(room.lobby))
        question = None if seat is None or step != match.step else match.view(seat, language).question
        if question is None or not question.options:
            return {}
        try:
            trials = Previews(match, language)
        except RuleError:
            return {}
    found = {}
    on_cards = ((place, option) for place, option in enumerate(question.options) if option.cards)
    for place, option in islice(on_cards, MAX_PREVIEWS):
        found[option.id] = trials.of(place)
        await asyncio.sleep(0)  # moves, here and in other rooms, go first
    return found
