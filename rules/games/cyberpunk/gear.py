"""Where gear can go, and putting it there: C18 to C22."""

from collections.abc import Iterable, Iterator

from rules.games.cyberpunk.card_types import GEAR, ZONE_OF, is_chassis, is_weapon
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import (
    gear_on,
    is_idle,
    is_psycho,
    is_punknaught,
    is_taken,
    standing,
    stands,
)
from rules.games.cyberpunk.punknaught_parts import CONSTRUCTION
from rules.kernel import NO_CARD, Card, Flow, Move, Option, say


def _has_room(game: Cyberpunk, runner: Card, gear: Card) -> bool:
    """C22: return whether a runner can take the gear. Cyber always fits, since it replaces its like."""
    if gear.face.type == "cyber" or is_weapon(gear.face):
        return True
    for each in gear_on(game, runner, "equipment"):
        if not is_weapon(each.face):
            return False
    return True


def _replaced(game: Cyberpunk, runner: Card, gear: Card) -> list[Card]:
    if gear.face.type != "cyber":
        return []
    return [
        each for each in gear_on(game, runner, "cyber") if each.face.word("slot") == gear.face.word("slot")
    ]


def places(game: Cyberpunk, seat: int, gear: Card) -> list[Option]:
    """Return an option on each runner and location that could take the card, and one for the stash."""
    found = []
    chassis = is_chassis(gear.face)
    if not chassis or is_punknaught(game, gear):
        for runner in standing(game, seat, "runner"):
            if runner.id != gear.host and _has_room(game, runner, gear):
                old = _replaced(game, runner, gear)
                label = say("option.replace", card=runner, cards=old) if old else None
                found.append(Option("give", (runner,), label=label))
    if gear.face.type == "equipment":
        found += [
            Option("leave", (each,)) for each in standing(game, seat, "location") if each.id != gear.host
        ]
    if gear.zone != "stash" and not chassis:
        found.append(Option("stash"))
    return found


def choose_place(game: Cyberpunk, seat: int, gear: Card) -> Flow[Option | None]:
    """Ask where a piece of gear is to go."""
    zone = gear.zone
    rule = "C42" if is_chassis(gear.face) else "C22"
    return (
        yield from game.ask(
            seat,
            "C14",
            say("ask.place", card=gear),
            lambda: places(game, seat, gear) if (gear.zone, gear.seat) == (zone, seat) else [],
            barred=lambda: ((each, rule) for each in standing(game, seat, "runner") if each.id != gear.host),
            about=[gear],
            confirm=True,
        )
    )


def is_open(game: Cyberpunk, seat: int, gear: Card, place: Option) -> bool:
    """Return whether a place that was chosen can still take the gear."""
    return any((each.verb, each.cards) == (place.verb, place.cards) for each in places(game, seat, gear))


def put(game: Cyberpunk, seat: int, gear: Card, place: Option, line: str) -> None:
    """Put gear in its chosen place. The log's `line` is "played" or "moved"."""
    if not place.cards:
        game.move(gear, "stash", "C18", f"{line}_to_stash", to_seat=seat)
        return
    holder = place.cards[0]
    enters, was_psycho = not game.in_play(gear), is_psycho(game, holder)
    old = _replaced(game, holder, gear)
    rule = "C14" if place.verb == "leave" else "C20" if gear.face.type == "cyber" else "C22"
    game.move(gear, holder.zone, rule, f"{line}_onto", host=holder, slot=gear.face.type)
    gear.marks.pop("picked", None)
    for each in old:
        game.send(each, game.discard_zone(each), "C20", "replaced")
    if enters and is_chassis(gear.face):
        game.add_counters(gear, "construction", CONSTRUCTION, "C42", "laid_down")
    log_psychosis(game, holder, was_psycho)


def log_psychosis(game: Cyberpunk, runner: Card, was_psycho: bool) -> None:
    """C21: say so in the log if a runner has become a cyberpsycho, or has recovered."""
    if is_psycho(game, runner) != was_psycho:
        game.note("C21", "recovered" if was_psycho else "psycho", card=runner)


# Equipping


def _within_reach(game: Cyberpunk, seat: int) -> list[Card]:
    found = [card for card in game.cards("stash", seat) if not card.face_down and card.face.type in GEAR]
    for type in ("runner", "location"):
        for card in game.cards(ZONE_OF[type], seat):
            is_held = card.host != NO_CARD and not card.face_down and card.face.type in GEAR
            if is_held and stands(game.by_id[card.host], type):
                found.append(card)
    return found


def _held_back(game: Cyberpunk, seat: int, gear: Card) -> str | None:
    """Return the rule that keeps a card from moving, or None."""
    if gear.id in game.state.turn_state.moved_gear:
        return "C14"
    if gear.zone == "stash":
        return "C4" if is_taken(game, gear) else None if places(game, seat, gear) else "C14"
    if gear.face.type == "cyber":
        return "C20"
    if is_chassis(gear.face) and not (is_punknaught(game, gear) and places(game, seat, gear)):
        return "C45"
    return None


def movable_gear(game: Cyberpunk, seat: int) -> Iterator[Card]:
    """C14: give the gear that a seat could move now."""
    return (card for card in _within_reach(game, seat) if _held_back(game, seat, card) is None)


def _move_gear(game: Cyberpunk, seat: int, option: Option) -> Flow[None]:
    gear = option.card
    place = yield from choose_place(game, seat, gear)
    if place is not None and gear in _within_reach(game, seat) and _held_back(game, seat, gear) is None:
        game.state.turn_state.moved_gear.append(gear.id)
        put(game, seat, gear, place, "moved")


MOVE_GEAR = Move("move", "C14", _move_gear, cards=_within_reach, bars=_held_back)


# The weapon that works


def wield_options(game: Cyberpunk, runners: Iterable[Card]) -> Iterator[Option]:
    """C22: give an option for each weapon to which one of these runners could switch.

    Each weapon is picked only once in the equip step or in a run, so that nobody swaps for ever.
    """
    picked = game.state.turn_state.picked_weapons
    for runner in runners:
        if len(carried := gear_on(game, runner, "equipment")) > 1:
            for card in carried:
                if is_idle(game, card) and card.id not in picked and "stowed" not in card.marks:
                    yield Option("wield", (card,))


def wield(game: Cyberpunk, seat: int, option: Option) -> None:
    """C22: make a weapon the one that works."""
    weapon, state = option.card, game.state
    state.match_state.weapon_picks += 1
    weapon.marks["picked"] = state.match_state.weapon_picks
    state.turn_state.picked_weapons.append(weapon.id)
    game.note("C22", "wields", card=weapon, host=game.host_of(weapon))


WIELD: Move[Cyberpunk] = Move(
    "wield", "C22", wield, options=lambda game, seat: wield_options(game, standing(game, seat, "runner"))
)
START_EQUIPPING: Move[Cyberpunk] = Move(
    "equip",
    "C14",
    lambda game, seat, option: game.enter(game.state.phase, "equip"),
    when=lambda game, seat: (
        any(movable_gear(game, seat)) or any(wield_options(game, standing(game, seat, "runner")))
    ),
)
