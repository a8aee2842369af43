"""Flash cards and activated abilities, and the chance to answer a card that is played: D29."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.effects import ACTIVATE, answer_play, casting
from rules.games.doctor_who.game import DoctorWho
from rules.kernel import NO_CARD, Card, CardSet, Event, Face, Flow, Option

_PLAYED_UNDER = {"flash": "D29", "episode": "D14"}


def barred_in_hand(game: DoctorWho, seat: int) -> Iterator[tuple[Card, str]]:
    """Give each card in hand, with the rule that says when its type is played."""
    return ((card, _PLAYED_UNDER.get(card.face.type, "D9")) for card in game.cards("hand", seat))


def could_flash(game: DoctorWho, seat: int) -> bool:
    """Return whether the seat could now use any flash card of the set. That is a public fact."""
    supposed = (Card(NO_CARD, face, seat, seat, "deck", "hand") for face in _flash_cards(game.terms.cards))
    return any(game.casts(seat, card, "flash") for card in supposed)


@lru_cache(maxsize=32)
def _flash_cards(cards: CardSet) -> list[Face]:
    return [face for face in cards.faces.values() if face.type == "flash"]


def announce_play(game: DoctorWho, seat: int, card: Card) -> Flow[None]:
    """Let the opponent answer a card that has been put into play.

    It stays "the card just played" into the open choice that follows, which is the turn player's own chance.
    """
    game.count_play(card)
    game.this_turn.just_played = card.id
    game.emit(Event("played", seat, card.id))
    return answer_play(game, seat, card)


def forget_play(game: DoctorWho, seat: int) -> None:
    """End the chance to answer the card just played: the turn player does something other than flash."""
    game.this_turn.just_played = NO_CARD


def _activate(game: DoctorWho, seat: int, option: Option) -> Flow[None]:
    forget_play(game, seat)
    return game.activate(seat, option)


FLASH = casting("flash", "D29", "flash", "flashed", barred=barred_in_hand)
USE_ABILITY = replace(ACTIVATE, does=_activate)
