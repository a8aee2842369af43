"""Which keywords a card has now."""

from typing import Any

from rules.kernel.table.state import Card

# Each stands before a keyword's id, in the key of a modifier or of a continuous effect.
GAINED, LOST = "gained:", "lost:"


def keyword_count(game: Any, card: Card, id: str) -> int:
    """Return a card's number for a keyword, 0 if it lacks it. One that takes no number counts from 1.

    `id` is the `plain` form of the keyword's English name. A step that removes a keyword undoes only what
    was given before it, and an "always" line that removes one has the last word.
    """
    if card.face_down:
        return 0
    count, altered = card.face.keywords.get(id, 0), game._altered
    if not altered or card.zone not in game.terms.in_play:
        return count
    if game.has(card, "silenced"):
        return 0
    gained, lost = GAINED + id, LOST + id
    if lost not in altered:
        return count + game._continuous.change(card, gained) if gained in altered else count
    if game._continuous.boosts_on(card, lost):
        return 0
    count += sum(amount for _, amount in game._continuous.boosts_on(card, gained))
    game._count_work(len(game.state.modifiers) // 4)
    for each in game.state.modifiers:
        if each.card == card.id and each.key in (gained, lost):
            count = 0 if each.key == lost else count + each.amount
    return count
