"""Building a Punknaught: C42 and C43."""

from rules.games.cyberpunk.blueprint import is_material
from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.kinds import is_chassis
from rules.games.cyberpunk.reconstruction.roles import unused_with
from rules.kernel import Card, Flow, Option, say


def under_construction(game: City, seat: int) -> list[Card]:
    lying = (card for card in game.cards("locations", seat) if not card.face_down)
    return [card for card in lying if is_chassis(card.face) and not game.is_punknaught(card)]


def advance_construction(game: City) -> None:
    """C42: at the start of every player's turn."""
    for card in game.cards_in("locations"):
        if "construction" in card.counters and not card.face_down:
            game.add_counters(card, "construction", -1, "C42", "construction")
            _tell_if_finished(game, card)


def _tell_if_finished(game: City, chassis: Card) -> None:
    if game.is_punknaught(chassis):
        game.note("C44", "finished", seat=chassis.seat)


def _materials(game: City, seat: int) -> list[Card]:
    holders = game.standing(seat, "runner") + game.standing(seat, "location")
    return [card for each in holders for card in game.gear(each, "equipment") if is_material(card.face)]


def work_options(game: City, seat: int) -> list[Option]:
    sites = under_construction(game, seat)
    if sites and unused_with(game, seat, "techie") and _materials(game, seat):
        return [Option("build", (chassis,)) for chassis in sites]
    return []


def work_on(game: City, seat: int, chassis: Card) -> Flow[None]:
    """C43."""
    parts: list[Card] = []
    while True:
        part = yield from game.choose(
            seat,
            "C43",
            say("ask.parts", card=chassis),
            lambda: [card for card in _materials(game, seat) if card not in parts],
            verb="weld",
            decline=say("option.done") if parts else None,
            about=[chassis, *parts],
        )
        if part is None:
            break
        parts.append(part)
    techie = yield from game.choose(
        seat,
        "C43",
        say("ask.builder"),
        lambda: unused_with(game, seat, "techie"),
        verb="rest",
        about=[chassis, *parts],
    )
    parts = [card for card in parts if card in _materials(game, seat)]
    if techie is None or not parts or chassis not in under_construction(game, seat):
        return
    above = game.host_of(chassis)
    if above is None or game.stands(above, "location"):  # a table tool can hang it on one of the parts
        game.rest(techie, "C43", "welds", cards=parts)
        for part in parts:
            game.move(part, chassis.zone, "C43", None, host=chassis, slot="part", rested=False)
        _tell_if_finished(game, chassis)
