"""Every tool of the free table, and whose secrets a use of one could show."""

from collections.abc import Iterator

from rules.kernel import Card, say
from rules.kernel.cards.table_setup import DIE
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Tool
from rules.kernel.flow.tools import TOOLS, Toolbox
from rules.kernel.table.table import MAX_TABLE
from rules.written.freeform import moving
from rules.written.freeform.picking import card_ids, cards_of, count_of, holder_of, one_of, zone_of
from rules.written.freeform.table import TOKEN, FreeTable

MAX_LABEL = 60
_MAX_ADDED = 50


def _rest(game: FreeTable, tool: Tool) -> None:
    cards = cards_of(game, tool, in_play=True)
    for card in cards:
        (game.rest if tool.action == "rest" else game.ready)(card, None, None)
    game.note(None, f"free.{tool.action}", seat=tool.seat, cards=game.named(cards))


def _ready_all(game: FreeTable, tool: Tool) -> None:
    """Those on a player's side, and those that they have put in a shared zone."""
    for card in game.cards_in(*game.terms.in_play):
        if card.rested and card.seat == holder_of(tool):
            game.ready(card, None, None)
    game.note(None, "free.ready_all", seat=holder_of(tool))


def _flip(game: FreeTable, tool: Tool) -> None:
    cards = cards_of(game, tool, in_play=True)
    saw = [card.seen for card in cards]
    for card in cards:
        game.flip(card, not card.face_down, None, None)
    game.note(None, "free.flipped", seat=tool.seat, cards=game.named(cards, saw))


def _counter(game: FreeTable, tool: Tool) -> None:
    on_cards = bool(card_ids(tool))
    counters = {each.id: each for each in game.table_setup.counters if (each.per == "card") == on_cards}
    counter = counters[one_of(tool.name or next(iter(counters), ""), counters)]
    args = {"by_seat": tool.seat, "counter": say(f"counter.{counter.id}"), "change": tool.amount}
    if on_cards:
        cards = cards_of(game, tool, in_play=True)
        for card in cards:
            game.add_counters(card, counter.id, tool.amount, None, None)
        line = "free.card_counter" if len(cards) == 1 else "free.cards_counter"
        game.note(None, line, cards=game.named(cards), total=cards[0].counters.get(counter.id, 0), **args)
        return
    seat = holder_of(tool)
    game.state.counters[counter.id][game.terms.holder(counter.per, seat)] += tool.amount  # below 0 too
    line = "free.table_counter" if counter.per == "table" else "free.seat_counter"
    if counter.per != "table" and seat == tool.seat:
        line = "free.own_counter"
    game.note(None, line, seat=seat, total=game.counter(seat, counter.id), **args)


def _value(game: FreeTable, tool: Tool) -> None:
    cards = cards_of(game, tool, in_play=True)
    key = one_of(tool.name, (each.id for each in game.terms.ruleset.columns if each.kind == "number"))
    for card in cards:
        earlier = [each for each in game.state.modifiers if (each.card, each.key) == (card.id, key)]
        game.state.modifiers = [each for each in game.state.modifiers if each not in earlier]
        if total := tool.amount + sum(each.amount for each in earlier):
            game.modify(card, key, total, "", None)
    named, value = game.named(cards), say(f"column.{key}")
    game.note(None, "free.value", seat=tool.seat, cards=named, value=value, change=tool.amount)


def _text(tool: Tool) -> str:
    if len(tool.name) > MAX_LABEL:
        raise Refusal.because("note_too_long", limit=MAX_LABEL)
    return " ".join(tool.name.split())


def _label(game: FreeTable, tool: Tool) -> None:
    """Only those who see a card's face read its label, so the log leaves the words out."""
    cards, text = cards_of(game, tool, in_play=True), _text(tool)
    for card in cards:
        game.label(card, text)
    game.note(None, "free.labelled", seat=tool.seat, cards=game.named(cards))


def _add(game: FreeTable, tool: Tool) -> None:
    """A card of the set, or under any other name a token. What only a list names is its seat's secret."""
    cards, zone, seat = game.terms.cards, zone_of(game, tool.zone or "play"), holder_of(tool)
    face = cards.named(tool.name)
    if face is None or face.key not in list(cards.faces)[: len(cards.rows)]:
        face = cards[TOKEN]
    text = _text(tool) if face.key == TOKEN else ""
    if count_of(tool) > _MAX_ADDED:
        raise Refusal.because("not_a_number", value=tool.amount, low=1, high=_MAX_ADDED)
    if len(game.by_id) + tool.amount > MAX_TABLE:
        raise Refusal.because("too_many_cards", limit=MAX_TABLE)
    added = game.deal(seat, zone, [face] * tool.amount)
    for card in added:
        game.label(card, text)
    name, to = say("named_card", name=text or face.name), game.where(zone, seat, tool.seat)
    game.reveal(added, None, "free.added", seat=tool.seat, name=name, count=tool.amount, zone=to)


def _roll(game: FreeTable, tool: Tool) -> None:
    """`name` is as in "2d6". Without it, one die of `amount` sides."""
    dice = tool.name or f"d{6 if tool.amount == 1 else tool.amount}"
    if not (found := DIE.fullmatch(dice)):
        raise Refusal.because("about", name="roll", message=say("design.bad_die", die=dice[:20]))
    rolls = game.roll(tool.seat, "tool", int(found[1] or 1), int(found[2]))
    if dice == "d2":
        game.note(None, "free.heads" if rolls == [1] else "free.tails", seat=tool.seat)
    else:
        line = "free.rolled" if len(rolls) == 1 else "free.rolled_sum"
        game.note(None, line, seat=tool.seat, dice=dice, rolls=rolls, total=sum(rolls))


def _next_phase(game: FreeTable, tool: Tool) -> None:
    """To the phase `name`, or the next. After the last comes the next turn."""
    if tool.name:
        game.go_to(one_of(tool.name, game.terms.ruleset.layout.phases))
    else:
        game.end_phase()


def _next_turn(game: FreeTable, tool: Tool) -> None:
    """To the next seat's turn, or with `holder` to that seat's."""
    game.end_turn(tool.holder)


def _act_as(game: FreeTable, tool: Tool) -> None:
    """A device that holds several seats shows this one, until the turn ends."""
    memo = game.state.turn_memo
    memo[f"acting/{tool.seat}"] = max(memo.values(), default=0) + 1


def _exposed(game: FreeTable, tool: Tool) -> set[int]:
    """F4: return the seats whose secrets a use of a tool could show."""
    if tool.action in ("move", "play", "discard", "remove", "attach", "flip", "reveal", "arrange"):
        cards = [game.by_id[id] for id in card_ids(tool) if id in game.by_id]
        if tool.action == "arrange":
            cards = [card for card in cards if not game.in_play(card)]
        return {seat for card in cards for seat in _secret_holders(game, card, tool.seat)}
    zone = game.terms.zones.get((tool.origin if tool.action == "take" else tool.zone) or "deck")
    holder = holder_of(tool)
    if zone is None or tool.action not in ("draw", "take", "look", "shuffle"):
        return set()
    if zone.in_play:
        return {
            seat for card in game.cards(zone.id, holder) for seat in _secret_holders(game, card, tool.seat)
        }
    harmless = zone.sight == "all" or (tool.action == "shuffle" and zone.sight != "top")
    return set() if harmless or tool.seat in game.sharers(zone.id, holder) else {holder}


def _secret_holders(game: FreeTable, card: Card, actor: int) -> Iterator[int]:
    """Who has a secret that `actor` does not see in this card, on it, or right under it."""
    covers = game.terms.zones[card.zone].sight == "top" and actor not in game.sharers(card.zone, card.seat)
    if covers or not card.seen >> actor & 1:
        yield card.seat
    if game.in_play(card):
        for each in game.attached(card):
            yield from _secret_holders(game, each, actor)


TOOLBOX = Toolbox(
    {
        "draw": moving.draw,
        "play": moving.play,
        "discard": moving.discard,
        "move": moving.move,
        "take": moving.take,
        "attach": moving.attach,
        "remove": moving.remove,
        "mulligan": moving.mulligan,
        "shuffle": moving.shuffle,
        "look": moving.look,
        "stop_looking": moving.stop_looking,
        "arrange": moving.arrange,
        "reveal": moving.reveal,
        "rest": _rest,
        "ready": _rest,
        "ready_all": _ready_all,
        "flip": _flip,
        "counter": _counter,
        "value": _value,
        "label": _label,
        "add": _add,
        "roll": _roll,
        "next_phase": _next_phase,
        "next_turn": _next_turn,
        "act_as": _act_as,
        "win": TOOLS["win"],
    },
    _exposed,
)
