"""Building a Punknaught: C42 and C43."""

from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import gear_on, is_punknaught, standing, stands, under_construction
from rules.games.cyberpunk.punknaught_parts import is_material
from rules.games.cyberpunk.runs.roles import unused_with
from rules.kernel import Card, Flow, Move, Option, say


def advance_construction(game: Cyberpunk) -> None:
    """C42: take a construction counter off each chassis, as every player's turn starts."""
    for card in game.cards_in("locations"):
        if "construction" in card.counters and not card.face_down:
            game.add_counters(card, "construction", -1, "C42", "construction")
            _log_if_finished(game, card)


def _log_if_finished(game: Cyberpunk, chassis: Card) -> None:
    if is_punknaught(game, chassis):
        game.note("C44", "finished", seat=chassis.seat)


def _materials(game: Cyberpunk, seat: int) -> list[Card]:
    holders = standing(game, seat, "runner") + standing(game, seat, "location")
    return [card for each in holders for card in gear_on(game, each, "equipment") if is_material(card.face)]


def _build_options(game: Cyberpunk, seat: int) -> list[Option]:
    sites = under_construction(game, seat)
    if sites and unused_with(game, seat, "techie") and _materials(game, seat):
        return [Option("build", (chassis,)) for chassis in sites]
    return []


def _build(game: Cyberpunk, seat: int, option: Option) -> Flow[None]:
    """C43: rest a techie to move parts under the chassis."""
    chassis = option.card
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
    if above is None or stands(above, "location"):  # a table tool can hang it on one of the parts
        game.rest(techie, "C43", "welds", cards=parts)
        for part in parts:
            game.move(part, chassis.zone, "C43", None, host=chassis, slot="part", rested=False)
        _log_if_finished(game, chassis)


BUILD = Move("build", "C43", _build, options=_build_options)
