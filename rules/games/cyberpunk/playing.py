"""Playing a card from the hand: C4, C14 and C17."""

from collections.abc import Iterator
from functools import lru_cache

from rules.effects import Ability, Timing
from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.gear import choose_place, is_open, put
from rules.games.cyberpunk.kinds import GEAR, ZONE_OF, is_chassis
from rules.games.cyberpunk.money import Bill, choose_payers, funds, prices, settle_bill, shares_faction
from rules.kernel import Card, CardSet, Event, Flow, Option, say

QUIET_PHASES = ("draw", "cleanup")


def _bill(game: City, seat: int, card: Card) -> Bill:
    return Bill(seat, prices(game, seat, [card])[card], card, for_gear=card.face.type in GEAR)


def _settle(game: City, bill: Bill, card: Card, payers: list[Card] | None) -> bool:
    if payers is None or card not in game.cards("hand", bill.seat) or not settle_bill(game, bill, payers):
        return False
    if shares_faction(game, bill.seat, card):
        game.note("C10")
    if "legendary" in card.face.words:
        game.note("C4")
    return True


# Cards that stay


def _stays(card: Card) -> bool:
    return card.face.type not in ("event", "sponsor")


def _forbidden(game: City, seat: int, card: Card) -> str | None:
    if game.is_taken(card):
        return "C4"
    if game.forbids(seat, card):
        return "C14"
    return "C42" if is_chassis(card.face) and not game.standing(seat, "location") else None


def play_options(game: City, seat: int) -> list[Option]:
    options = []
    money: dict[bool, int] = {}
    for card, cost in prices(game, seat, [*filter(_stays, game.cards("hand", seat))]).items():
        for_gear = card.face.type in GEAR
        if for_gear not in money:
            money[for_gear] = funds(game, seat, for_gear)
        if cost <= money[for_gear] and not _forbidden(game, seat, card):
            options.append(Option("play", (card,), cost))
    return options


def barred_plays(game: City, seat: int, open: bool) -> Iterator[tuple[Card, str]]:
    """`open` is whether this is the time to play cards that stay."""
    money = funds(game, seat)
    for card, cost in prices(game, seat, game.cards("hand", seat)).items():
        if card.face.type == "event":
            yield card, "C9" if cost > money else "C17"
        elif _stays(card):
            yield card, (_forbidden(game, seat, card) or "C9") if open else "C14"


def play_card(game: City, seat: int, card: Card) -> Flow[None]:
    place = None
    if card.face.type in GEAR and (place := (yield from choose_place(game, seat, card))) is None:
        return
    bill = _bill(game, seat, card)
    payers = yield from choose_payers(game, bill)
    if _forbidden(game, seat, card) or (place is not None and not is_open(game, seat, card, place)):
        return
    if not _settle(game, bill, card, payers):
        return
    if place is None:
        game.move(card, ZONE_OF[card.face.type], "C14", "played", to_seat=seat)
    else:
        put(game, seat, card, place, "played")
    game.count_play(card)
    game.emit(Event("played", seat, card.id))
    yield from game.settle()
    # C17. The turn player's own chance is the open choice that follows.
    prompt = say("ask.card_played", seat=seat, card=card)
    yield from game.window(game.others_first(seat), prompt, passed=1, about=[card])


# Events


def _names_phase(ability: Ability, phase: str) -> bool:
    return any(isinstance(limit, Timing) and limit.id == phase for limit in ability.limits)


@lru_cache(maxsize=64)
def has_events_for(cards: CardSet, phase: str) -> bool:
    """Whether any event of the set, which is public, says that it is played in a quiet phase."""
    events = (face for face in cards.faces.values() if face.type == "event")
    return any(_names_phase(ability, phase) for face in events for ability in face.abilities)


def event_options(game: City, seat: int) -> list[Option]:
    options = []
    for card in game.cards("hand", seat):
        if card.face.type == "event":
            options += game.casts(seat, card, "event")
    return _affordable(game, seat, options) if options else options


def _affordable(game: City, seat: int, options: list[Option]) -> list[Option]:
    costs = prices(game, seat, [option.cards[0] for option in options])
    money, phase = funds(game, seat), game.state.phase
    options = [option for option in options if costs[option.cards[0]] <= money]
    if phase not in QUIET_PHASES:
        return options
    return [
        option
        for option in options
        for line, ability in enumerate(option.cards[0].face.abilities)
        if line == option.value and _names_phase(ability, phase)
    ]


def play_event(game: City, seat: int, option: Option) -> Flow[None]:
    card = option.cards[0]
    link = yield from game.aim_cast(seat, option)
    if link is None:
        return
    bill = _bill(game, seat, card)
    if _settle(game, bill, card, (yield from choose_payers(game, bill))):
        yield from game.cast(link, "C17", "event")
