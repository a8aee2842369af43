"""Reading a tool's fields. Each raises `Refusal`, so a tool reads them all before it changes anything."""

from collections.abc import Iterable, Iterator

from rules.kernel import NO_CARD, Card
from rules.kernel.errors import OutOfDate, Refusal, nearest
from rules.kernel.flow.inputs import Tool
from rules.kernel.flow.tools import MAX_AMOUNT
from rules.written.freeform.table import BOX, FreeTable


def holder_of(tool: Tool) -> int:
    """Return the seat whose zone or counter a tool is used on."""
    return tool.seat if tool.holder is None else tool.holder


def card_ids(tool: Tool) -> list[int]:
    """Return the private id of each card that a tool names, once."""
    return [id for id in dict.fromkeys((tool.card, *tool.cards)) if id != NO_CARD]


def cards_of(game: FreeTable, tool: Tool, in_play: bool = False) -> list[Card]:
    """Return the cards that a tool names, of which there must be one at least."""
    ids = card_ids(tool)
    if not ids or not all(id in game.by_id for id in ids):
        raise Refusal.because("card_needed")
    cards = [game.by_id[id] for id in ids]
    if in_play and not all(map(game.in_play, cards)):
        raise Refusal.because("not_in_play")
    return cards


def hosts_of(game: FreeTable, card: Card) -> Iterator[Card]:
    """Give the card to which this one is attached, then that card's host, and so on."""
    while (host := game.host_of(card)) is not None:
        yield host
        card = host


def without_attached(game: FreeTable, cards: list[Card]) -> list[Card]:
    """Return the cards without those that are attached to one of the others, and so will follow it."""
    ids = {card.id for card in cards}
    return [card for card in cards if not any(host.id in ids for host in hosts_of(game, card))]


def one_of(value: str, choices: Iterable[str]) -> str:
    """Return a value that must be among the choices."""
    known = list(choices)
    if value not in known:
        raise Refusal.because("not_a_choice", value=value, choices=known, hint=nearest(value, known))
    return value


def zone_of(game: FreeTable, id: str) -> str:
    """Return the id of a zone that must be on the table."""
    return one_of(id, (each for each in game.terms.zones if each != BOX))


def count_of(tool: Tool) -> int:
    """Return a tool's amount, which must be 1 or more."""
    if tool.amount < 1:
        raise Refusal.because("not_a_number", value=tool.amount, low=1, high=MAX_AMOUNT)
    return tool.amount


def pile_of(game: FreeTable, zone: str, seat: int) -> list[Card]:
    """Return a zone's unattached cards, top first. There must be one at least."""
    pile = [card for card in reversed(game.cards(zone_of(game, zone), seat)) if card.host == NO_CARD]
    if not pile:
        raise OutOfDate.because("zone_empty")
    return pile
