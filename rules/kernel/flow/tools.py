"""Table tools: changes made by hand, outside the rules, and logged for all."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from rules.kernel.errors import Refusal, nearest
from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Tool
from rules.kernel.table.state import NO_CARD, Card
from rules.kernel.table.table import MAX_TABLE
from rules.kernel.words import say

MAX_AMOUNT = 1_000


class Toolbox(NamedTuple):
    """A game's tools by their action, and for each use the seats whose secrets it could show."""

    tools: Mapping[str, Callable[[Any, Tool], None]]
    exposed: Callable[[Any, Tool], set[int]]


def toolbox_of(game: Game) -> Toolbox:
    """Return a game's own table tools, or else the usual ones."""
    return game.terms.ruleset.toolbox or _USUAL


def use_tool(game: Game, tool: Tool) -> None:
    """Carry out a table tool. Raises `Refusal` before anything has changed."""
    tools = toolbox_of(game).tools
    if tool.action not in tools:
        hint = nearest(tool.action, tools)
        raise Refusal.because("unknown_action", name=tool.action, known=list(tools), hint=hint)
    if abs(tool.amount) > MAX_AMOUNT:
        raise Refusal.because("not_a_number", value=tool.amount, low=-MAX_AMOUNT, high=MAX_AMOUNT)
    if _holder(tool) not in game.seats:
        raise Refusal.because("not_a_number", value=_holder(tool), low=0, high=len(game.seats) - 1)
    tools[tool.action](game, tool)


def needs_consent(game: Game, tool: Tool) -> bool:
    """Whether the tool ends the match, or could show cards that are another seat's secret."""
    return tool.action == "win" or bool(toolbox_of(game).exposed(game, tool) - {tool.seat})


def _exposed(game: Game, tool: Tool) -> set[int]:
    card = game.by_id.get(tool.card)
    if card is not None and tool.action in ("move", "attach", "flip", "reveal"):
        return {card.seat} if _holds_a_secret(game, card, tool.action in ("move", "attach")) else set()
    zone = game.terms.zones.get(tool.zone)
    turns_up_a_card = tool.action == "shuffle" and zone is not None and zone.sight == "top"
    shows_a_hand = tool.action == "reveal" and tool.zone == "hand"
    takes_cards = tool.action in ("draw", "look") or (tool.action == "shuffle" and tool.origin)
    return {_holder(tool)} if takes_cards or turns_up_a_card or shows_a_hand else set()


def _holds_a_secret(game: Game, card: Card, with_attached: bool) -> bool:
    if card.face_down or game.terms.zones[card.zone].sight != "all":
        return True
    return with_attached and any(_holds_a_secret(game, each, True) for each in game.attached(card))


def _holder(tool: Tool) -> int:
    return tool.seat if tool.holder is None else tool.holder


def _card(game: Game, id: int, in_play: bool = False) -> Card:
    if id not in game.by_id:
        raise Refusal.because("card_needed")
    if in_play and not game.in_play(game.by_id[id]):
        raise Refusal.because("not_in_play")
    return game.by_id[id]


def _one_of(value: str, choices: list[str]) -> str:
    if value not in choices:
        raise Refusal.because("not_a_choice", value=value, choices=choices, hint=nearest(value, choices))
    return value


def _zone(game: Game, tool: Tool, default: str = "") -> str:
    return _one_of(tool.zone or default, list(game.terms.zones))


def _count(tool: Tool) -> int:
    if tool.amount < 1:
        raise Refusal.because("not_a_number", value=tool.amount, low=1, high=MAX_AMOUNT)
    return tool.amount


def _move(game: Game, tool: Tool) -> None:
    card, zone = _card(game, tool.card), _zone(game, tool)
    face_down = tool.face_down and zone in game.terms.in_play
    game.move(
        card, zone, None, "tool.move",
        to_seat=tool.holder, bottom=tool.bottom, face_down=face_down, by_seat=tool.seat,
    )  # fmt: skip


def _attach(game: Game, tool: Tool) -> None:
    card, host = _card(game, tool.card), _card(game, tool.host, in_play=True)
    above: Card | None = host
    while above is not None:
        if above is card:
            raise Refusal.because("attached_to_itself")
        above = game.host_of(above)
    game.move(
        card, host.zone, None, "tool.attach",
        host=host, slot=tool.name[:40], face_down=tool.face_down, by_seat=tool.seat,
    )  # fmt: skip


def _draw(game: Game, tool: Tool) -> None:
    piles = [id for id in game.terms.zones if id not in game.terms.in_play and id != "hand"]
    deck = _one_of(tool.zone or "deck", piles)
    cards = game.take_top(_holder(tool), _count(tool), None, None, deck)
    game.note(None, "tool.draw", by_seat=tool.seat, seat=_holder(tool), count=len(cards))


def _look(game: Game, tool: Tool) -> None:
    zone = _zone(game, tool, "deck")
    cards = game.cards(zone, _holder(tool))[: -_count(tool) - 1 : -1]
    where = say(f"zone.{zone}")
    game.look(cards, tool.seat)
    game.note(None, "tool.look", by_seat=tool.seat, seat=_holder(tool), zone=where, count=len(cards))


def _reveal(game: Game, tool: Tool) -> None:
    """Name one card in the log, or show a whole hand until each viewer next answers."""
    if tool.card != NO_CARD or tool.zone != "hand":
        game.reveal([_card(game, tool.card)], None, "tool.reveal", by_seat=tool.seat)
        return
    hand = list(game.cards(_zone(game, tool), _holder(tool)))
    if not hand:
        raise Refusal.because("card_needed")
    game.reveal(hand, None, "tool.reveal_hand", by_seat=tool.seat, seat=_holder(tool))
    for seat in game.seats:
        game.look(hand, seat)


def _shuffle(game: Game, tool: Tool) -> None:
    zone = _one_of(tool.zone or "deck", [id for id in game.terms.zones if id not in game.terms.in_play])
    if tool.origin:
        _put_under(game, tool, zone)
        return
    game.shuffle(zone, _holder(tool), None)
    game.note(None, "tool.shuffle", by_seat=tool.seat, seat=_holder(tool), zone=say(f"zone.{zone}"))


def _put_under(game: Game, tool: Tool, zone: str) -> None:
    """Put the top cards of the zone `origin` at the bottom of a zone, in a random order."""
    origin = _one_of(tool.origin, [id for id in game.terms.zones if id not in game.terms.in_play])
    seat = _holder(tool)
    cards = game.cards(origin, seat)[-_count(tool) :]
    for card in cards if origin != zone else ():
        game.move(card, zone, None, None, to_seat=seat, bottom=True)
    others = [card for card in game.cards(zone, seat) if card not in cards]
    game.arrange(zone, seat, game.shuffled(cards, seat, f"shuffle/{zone}") + others)
    places = {"origin": say(f"zone.{origin}"), "zone": say(f"zone.{zone}")}
    game.note(None, "tool.put_under", by_seat=tool.seat, seat=seat, count=len(cards), **places)


def _rest(game: Game, tool: Tool) -> None:
    game.rest(_card(game, tool.card, in_play=True), None, "tool.rest", by_seat=tool.seat)


def _ready(game: Game, tool: Tool) -> None:
    game.ready(_card(game, tool.card, in_play=True), None, "tool.ready", by_seat=tool.seat)


def _flip(game: Game, tool: Tool) -> None:
    card = _card(game, tool.card, in_play=True)
    game.flip(card, not card.face_down, None, None)
    game.note(None, "tool.flip", by_seat=tool.seat, card=card)


def _counter(game: Game, tool: Tool) -> None:
    on_card = tool.card != NO_CARD
    counters = [each.id for each in game.terms.ruleset.layout.counters if (each.per == "card") == on_card]
    holder = _card(game, tool.card, in_play=True) if on_card else _holder(tool)
    line = "tool.card_counter" if on_card else "tool.seat_counter"
    game.add_counters(holder, _one_of(tool.name, counters), tool.amount, None, line, by_seat=tool.seat)


def _value(game: Game, tool: Tool) -> None:
    card = _card(game, tool.card, in_play=True)
    key = _one_of(tool.name, [column.id for column in game.terms.ruleset.columns if column.kind == "number"])
    game.modify(card, key, tool.amount, "", None)
    game.note(
        None, "tool.value", by_seat=tool.seat, card=card, value=say(f"column.{key}"), change=tool.amount
    )


def _add(game: Game, tool: Tool) -> None:
    face, zone = game.terms.cards.named(tool.name), _zone(game, tool, "hand")
    if face is None:
        raise Refusal.because(
            "unknown_card", name=tool.name, hint=nearest(tool.name, game.terms.cards.names())
        )
    if len(game.by_id) >= MAX_TABLE:
        raise Refusal.because("too_many_cards", limit=MAX_TABLE)
    cards = game.deal(_holder(tool), zone, [face])
    game.reveal(cards, None, "tool.add", by_seat=tool.seat, seat=_holder(tool), zone=say(f"zone.{zone}"))


def _roll(game: Game, tool: Tool) -> None:
    sides = 6 if _count(tool) == 1 else tool.amount
    game.note(None, "tool.roll", by_seat=tool.seat, sides=sides, roll=game.roll(tool.seat, "tool", 1, sides))


def _win(game: Game, tool: Tool) -> None:
    game.note(None, "tool.win", by_seat=tool.seat)
    game.finish([_holder(tool)], None)


TOOLS: dict[str, Callable[[Game, Tool], None]] = {
    "move": _move,
    "attach": _attach,
    "draw": _draw,
    "look": _look,
    "reveal": _reveal,
    "shuffle": _shuffle,
    "rest": _rest,
    "ready": _ready,
    "flip": _flip,
    "counter": _counter,
    "value": _value,
    "add": _add,
    "roll": _roll,
    "win": _win,
}
_USUAL = Toolbox(TOOLS, _exposed)
