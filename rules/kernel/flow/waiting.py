"""Decides whether the table waits for the seat that is asked, or answers for it.

Everybody can see whether the table waits. So that rests on public facts and on whether the seat
holds, and never on its hidden cards.
"""

from functools import lru_cache

from rules.kernel.cards.faces import CardSet
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.layout import EVERYONE


def automatic_answer(game: Game, question: Question, options: list[Option], holds: bool) -> Option | None:
    """Return the answer that is taken without asking, or None if the table waits.

    A seat that `holds` is asked at every chance to respond that public facts allow.
    """
    if question.confirm:
        return None
    may_skip = question.auto_pass or (question.window and not question.urgent)
    if may_skip and not holds and not any(map(_uses_open_cards, options)):
        return next((option for option in options if option.verb == "pass"), None)
    if len(options) != 1:
        return None
    [only] = options
    if only.verb == "pass" and _has_public_text(game, question.seat):
        return None
    is_evident = question.public and all(card.seen == EVERYONE for card in only.cards)
    return only if is_evident or not _has_secrets(game, question.seat) else None


def may_hold(game: Game, seat: int) -> bool:
    """Whether public facts leave it open that holding would let the seat do something."""
    if seat in game.state.out or game.state.result is not None:
        return False
    try:
        if game.may_respond(seat):
            return True
    except Exception:  # a ruleset may have written it only for the moments when it offers responses
        return True
    has_hand = "hand" in game.terms.zones and bool(game.cards("hand", seat))
    if has_hand and _has_triggers_in_hand(game.terms.cards):
        return True
    turn = game.terms.ruleset.turn
    if turn is None:  # its own loop may skip any question
        return has_hand or _has_public_text(game, seat)
    skips = any(getattr(part, "auto_pass", False) for phase in turn.phases for part in phase.parts)
    return skips and (_has_public_text(game, seat) or (has_hand and not turn.responses.each))


@lru_cache(maxsize=32)
def _has_triggers_in_hand(cards: CardSet) -> bool:
    return any(
        getattr(ability, "hidden", False) for face in cards.faces.values() for ability in face.abilities
    )


def has_use_for_hold(game: Game, seat: int) -> bool:
    """Whether the seat has a card that it may want to use at a chance that would pass by itself."""
    try:
        return has_text(game, seat) or game._has_response(seat)
    except Exception:  # a ruleset may have written `responses` only for the moments when it offers them
        return False


def has_text(game: Game, seat: int) -> bool:
    """Whether the seat has a card, in hand or in play, whose text is carried out by hand."""
    zones = (id for id in game.terms.zones if id == "hand" or id in game.terms.in_play)
    return any(card.face.text and card.seat == seat for id in zones for card in game.cards(id, seat))


def _uses_open_cards(option: Option) -> bool:
    return bool(option.cards) and all(card.seen == EVERYONE for card in option.cards)


def _has_secrets(game: Game, seat: int) -> bool:
    """Whether the seat sees a card that somebody else does not."""
    return any(card.seen >> seat & 1 and card.seen != EVERYONE for card in game.by_id.values())


def _has_public_text(game: Game, seat: int) -> bool:
    """Like `has_text`, but of the cards in play that everybody sees, so that waiting may depend on it."""
    in_play = game.cards_in(*game.terms.in_play)
    return any(card.face.text and card.seat == seat and card.seen == EVERYONE for card in in_play)
