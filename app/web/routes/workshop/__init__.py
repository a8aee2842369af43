"""The workshop's pages: sets, importing, the card editor, decks and printing."""

from fastapi import APIRouter

from app.web.routes.workshop import (
    art,
    decks,
    editor,
    importing,
    own_games,
    printing,
    private_columns,
    rules_editor,
    sets,
    table,
    watching,
)

router = APIRouter(include_in_schema=False)
for _part in (
    importing,
    watching,
    editor,
    decks,
    printing,
    art,
    private_columns,
    own_games,
    rules_editor,
    table,
    sets,
):
    router.include_router(_part.router)
