"""The tools that move cards, look at them, and put them in order."""

from collections.abc import Sequence

from rules.kernel import Card
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Tool
from rules.written.freeform.picking import (
    cards_of,
    count_of,
    holder_of,
    hosts_of,
    one_of,
    pile_of,
    without_attached,
    zone_of,
)
from rules.written.freeform.table import BOX, TOKEN, FreeTable

_MAX_STACK = 20


def _side_for(game: FreeTable, card: Card, zone: str, actor: int, asked: int | None) -> int:
    """Whose zone a card goes to. Unless asked otherwise, its owner's, or for a shared card its holder's."""
    stays = game.in_play(card) and zone in game.terms.in_play
    if asked is not None:
        side = asked
    elif len(sharers := game.sharers(card.zone, card.seat)) > 1 and actor in sharers:
        side = actor
    else:
        side = card.seat if stays or game.terms.zones[card.home].per != "seat" else card.owner
    # In a zone that several have in common, `card.seat` is who may look at the card face down.
    sharers = game.sharers(zone, side)
    return next(seat for seat in (card.seat if stays else actor, side) if seat in sharers)


def _move_cards(game: FreeTable, tool: Tool, cards: Sequence[Card], zone: str, asked: int | None) -> object:
    """Move the cards, and return how the log may name them."""
    saw, to_play = [card.seen for card in cards], zone in game.terms.in_play
    for card in cards:
        arrives, label = to_play and not game.in_play(card), game.label_of(card)
        game.move(
            card, zone, None, None,
            to_seat=_side_for(game, card, zone, tool.seat, asked),
            face_down=to_play and (tool.face_down or card.face_down), bottom=tool.bottom,
        )  # fmt: skip
        if card.face.key == TOKEN:  # its label is all the name that it has
            game.label(card, label)
        elif arrives:
            game.count_play(card)
    return game.named(cards, saw)


def _move_to(game: FreeTable, tool: Tool, zone: str) -> None:
    cards = without_attached(game, cards_of(game, tool))
    origins = {(card.zone, game.sharers(card.zone, card.seat)[0]) for card in cards}
    from_hand = origins == {("hand", tool.seat)}
    origin = game.where(*min(origins), tool.seat)
    named = _move_cards(game, tool, cards, zone, tool.holder)
    one_side = all(card.seat in game.sharers(zone, cards[0].seat) for card in cards)
    at_home = one_side and tool.seat in game.sharers(zone, cards[0].seat)
    if zone == BOX:
        line = "removed"
    elif from_hand and at_home and zone in ("play", "discard") and not tool.bottom:
        line = "discarded" if zone == "discard" else "played_down" if tool.face_down else "played"
    else:
        line = "moved_under" if tool.bottom else "moved" if len(origins) == 1 else "gathered"
    to = game.where(zone, cards[0].seat, tool.seat) if one_side else game.where_each(zone)
    game.note(None, f"free.{line}", seat=tool.seat, cards=named, origin=origin, to=to)


def move(game: FreeTable, tool: Tool) -> None:
    """Move cards to any zone."""
    _move_to(game, tool, zone_of(game, tool.zone))


def play(game: FreeTable, tool: Tool) -> None:
    """Put cards into play."""
    _move_to(game, tool, "play")


def discard(game: FreeTable, tool: Tool) -> None:
    """Put cards into the discard pile."""
    _move_to(game, tool, "discard")


def remove(game: FreeTable, tool: Tool) -> None:
    """Take cards off the table."""
    _move_to(game, tool, BOX)


def attach(game: FreeTable, tool: Tool) -> None:
    """Attach cards to a card in play."""
    cards, host = without_attached(game, cards_of(game, tool)), game.by_id.get(tool.host)
    if host is None or not game.in_play(host):
        raise Refusal.because("card_needed" if host is None else "not_in_play")
    above = [host, *hosts_of(game, host)]
    if any(card in above for card in cards):
        raise Refusal.because("attached_to_itself")
    if len(above) + max(_depth(game, card) for card in cards) > _MAX_STACK:
        raise Refusal.because("stacked_too_high", limit=_MAX_STACK)
    saw = [card.seen for card in cards]
    for card in cards:
        arrives = not game.in_play(card)
        game.move(card, host.zone, None, None, host=host, face_down=tool.face_down or card.face_down)
        if arrives and card.face.key != TOKEN:
            game.count_play(card)
    game.note(None, "free.attached", seat=tool.seat, cards=game.named(cards, saw), host=host)


def _depth(game: FreeTable, card: Card) -> int:
    return 1 + max((_depth(game, each) for each in game.attached(card)), default=0)


def draw(game: FreeTable, tool: Tool) -> None:
    """Take cards from the top of a pile into the hand."""
    holder, deck = holder_of(tool), tool.zone or "deck"
    cards = pile_of(game, deck, holder)[: count_of(tool)]
    _move_cards(game, tool, cards, "hand", holder)
    line = "drew" if deck == "deck" and holder == tool.seat else "drew_from"
    origin = game.where(deck, holder, holder)
    game.note(None, f"free.{line}", by_seat=tool.seat, seat=holder, count=len(cards), origin=origin)


def take(game: FreeTable, tool: Tool) -> None:
    """Move cards that need not be in sight: from the top, or with the `name` "random", at random."""
    holder, origin, zone = holder_of(tool), tool.origin or "deck", zone_of(game, tool.zone)
    pile, count = pile_of(game, origin, holder), count_of(tool)
    # A spread has no top, and its owner's way of sorting it is their own affair.
    at_random = one_of(tool.name or "top", ("top", "random")) == "random" or origin == "hand"
    cards = (game.shuffled(pile, tool.seat, "take") if at_random else pile)[:count]
    side = holder if tool.to_seat is None else tool.to_seat
    named = _move_cards(game, tool, cards, zone, side)
    line = "free.took_at_random" if at_random else "free.moved_under" if tool.bottom else "free.moved"
    origin_name, to = game.where(origin, holder, tool.seat), game.where(zone, side, tool.seat)
    game.note(None, line, seat=tool.seat, cards=named, origin=origin_name, to=to)


def mulligan(game: FreeTable, tool: Tool) -> None:
    """Trade the whole hand, or some of it, for as many new cards. With the `name` "fewer", for one less."""
    fewer = one_of(tool.name or "same", ("same", "fewer")) == "fewer"
    hand = pile_of(game, "hand", tool.seat)
    cards = cards_of(game, tool) if tool.cards else hand
    if not all(card in hand for card in cards):
        raise Refusal.because("one_zone_only")
    _move_cards(game, tool, cards, "deck", tool.seat)
    game.shuffle("deck", tool.seat, None)
    drawn = game.cards("deck", tool.seat)[::-1][: len(cards) - fewer]
    _move_cards(game, tool, drawn, "hand", tool.seat)
    game.note(None, "free.mulligan", seat=tool.seat, count=len(cards), drawn=len(drawn))


def shuffle(game: FreeTable, tool: Tool) -> None:
    """Shuffle a zone that is out of play."""
    zone = _out_of_play(game, tool)
    game.shuffle(zone, holder_of(tool), None)
    game.note(None, "free.shuffled", seat=tool.seat, zone=game.where(zone, holder_of(tool), tool.seat))


def look(game: FreeTable, tool: Tool) -> None:
    """Look at the top cards of a zone that is out of play."""
    holder = holder_of(tool)
    zone = _out_of_play(game, tool)
    pile = pile_of(game, zone, holder)
    cards = pile[: count_of(tool)]
    game.look(cards, tool.seat)
    line = "free.searched" if len(cards) == len(pile) else "free.looked"
    game.note(None, line, seat=tool.seat, count=len(cards), zone=game.where(zone, holder, tool.seat))


def stop_looking(game: FreeTable, tool: Tool) -> None:
    """Stop looking at one zone, or with no `zone` at any."""
    pile = game.cards(zone_of(game, tool.zone), holder_of(tool)) if tool.zone else game.by_id.values()
    game.look_away(pile, tool.seat)


def reveal(game: FreeTable, tool: Tool) -> None:
    """Show cards to all, or to the seat `holder`, until they close them or the turn ends."""
    cards = cards_of(game, tool)
    line = "free.revealed" if tool.holder is None else "free.showed"
    game.reveal(cards, None, line, to=tool.holder, seat=tool.seat, to_seat=holder_of(tool))
    for seat in game.seats if tool.holder is None else [tool.holder]:
        game.look([card for card in cards if not game.in_play(card)], seat)


def arrange(game: FreeTable, tool: Tool) -> None:
    """Let cards change places among themselves, so as to lie in the order given, the last on top."""
    cards = cards_of(game, tool)
    zone, holder = cards[0].zone, cards[0].seat
    if any(game.cards(card.zone, card.seat) is not game.cards(zone, holder) for card in cards):
        raise Refusal.because("one_zone_only")
    game.reorder(cards)
    line = "free.arranged" if game.terms.zones[zone].pile else None
    game.note(None, line, seat=tool.seat, zone=game.where(zone, holder, tool.seat))


def _out_of_play(game: FreeTable, tool: Tool) -> str:
    zones = (id for id in game.terms.zones if id not in game.terms.in_play and id != BOX)
    return one_of(tool.zone or "deck", zones)
