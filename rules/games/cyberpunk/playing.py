"""Playing a card from the hand: C4, C14 and C17."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from rules.effects import Ability, Timing, answer_play, casting
from rules.games.cyberpunk.card_types import GEAR, ZONE_OF, is_chassis
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import choose_place, is_open, put
from rules.games.cyberpunk.in_play import is_taken, standing
from rules.games.cyberpunk.money import CARD_PRICE, funds, prices
from rules.kernel import Card, CardSet, Event, Flow, Move, Option

QUIET_PHASES = ("draw", "ready")


# Cards that stay


def _stays(card: Card) -> bool:
    return card.face.type not in ("event", "sponsor")


def _forbidden(game: Cyberpunk, seat: int, card: Card) -> str | None:
    if is_taken(game, card):
        return "C4"
    if game.forbids(seat, card):
        return "C14"
    return "C42" if is_chassis(card.face) and not standing(game, seat, "location") else None


def _play_options(game: Cyberpunk, seat: int) -> list[Option]:
    options = []
    money: dict[bool, int] = {}
    for card, cost in prices(game, seat, [*filter(_stays, game.cards("hand", seat))]).items():
        for_operation = card.face.type == "operation"
        if for_operation not in money:
            money[for_operation] = funds(game, seat, for_operation)
        if cost <= money[for_operation] and not _forbidden(game, seat, card):
            options.append(Option("play", (card,), cost))
    return options


def _barred_plays(game: Cyberpunk, seat: int) -> Iterator[tuple[Card, str]]:
    return ((card, _forbidden(game, seat, card) or "C9") for card in game.cards("hand", seat) if _stays(card))


def _play(game: Cyberpunk, seat: int, option: Option) -> Flow[None]:
    card, place = option.card, None
    if card.face.type in GEAR and (place := (yield from choose_place(game, seat, card))) is None:
        return
    payers = yield from CARD_PRICE.choose(game, seat, card)
    is_off = _forbidden(game, seat, card) or (place is not None and not is_open(game, seat, card, place))
    if payers is None or is_off or not CARD_PRICE.pay(game, seat, card, payers):
        return
    if place is None:
        game.move(card, ZONE_OF[card.face.type], "C14", "played", to_seat=seat)
    else:
        put(game, seat, card, place, "played")
    game.count_play(card)
    game.emit(Event("played", seat, card.id))
    yield from answer_play(game, seat, card)


PLAY = Move("play", "C14", _play, options=_play_options, barred=_barred_plays)


# Events


def _names_phase(ability: Ability, phase: str) -> bool:
    return any(isinstance(limit, Timing) and limit.id in (phase, f"own_{phase}") for limit in ability.limits)


@lru_cache(maxsize=64)
def has_events_for(cards: CardSet, phase: str) -> bool:
    """Return whether any event of the set, which is public, says that it is played in this phase."""
    events = (face for face in cards.faces.values() if face.type == "event")
    return any(_names_phase(ability, phase) for face in events for ability in face.abilities)


def _event_options(game: Cyberpunk, seat: int) -> list[Option]:
    options: list[Option] = []
    for card in game.cards("hand", seat):
        if card.face.type == "event":
            options += game.casts(seat, card, "event")
    if not options:
        return options
    costs, money = prices(game, seat, [option.card for option in options]), funds(game, seat)
    return [option for option in options if costs[option.card] <= money and _suits_phase(game, option)]


def _suits_phase(game: Cyberpunk, option: Option) -> bool:
    """C17: in a quiet phase, only a line that names the phase can be played."""
    phase, lines = game.state.phase, enumerate(option.card.face.abilities)
    return phase not in QUIET_PHASES or any(
        line == option.value and _names_phase(each, phase) for line, each in lines
    )


def _barred_events(game: Cyberpunk, seat: int) -> Iterator[tuple[Card, str]]:
    events, money = (
        [card for card in game.cards("hand", seat) if card.face.type == "event"],
        funds(game, seat),
    )
    return ((card, "C9" if cost > money else "C17") for card, cost in prices(game, seat, events).items())


def _barred_in_hand(game: Cyberpunk, seat: int) -> list[tuple[Card, str]]:
    return [
        *_barred_events(game, seat),
        *[(card, "C14") for card in game.cards("hand", seat) if _stays(card)],
    ]


EVENT = casting(
    "event", "C17", "event", "event", zone="", options=_event_options, barred=_barred_in_hand, cost=CARD_PRICE
)
EVENT_BESIDE_PLAY = replace(EVENT, barred=_barred_events)
"""For a choice that has `PLAY` too, which knows better why a card that stays is barred."""
