"""The workshop's pages: sets, importing, the card editor, decks and printing."""

from fastapi import APIRouter

from app.web.workshop import decks, editor, importing, printing, sets

router = APIRouter(include_in_schema=False)
for _part in (importing, editor, decks, printing, sets):
    router.include_router(_part.router)
