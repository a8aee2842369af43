"""Where gear can go, and putting it there: C18 to C22."""

from collections.abc import Iterable, Iterator

from rules.games.cyberpunk.blueprint import CONSTRUCTION
from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.kinds import GEAR, ZONE_OF, is_chassis, is_weapon
from rules.kernel import NO_CARD, Card, Flow, Option, say


def _has_room(game: City, runner: Card, gear: Card) -> bool:
    """C22. Cyber always fits, since it replaces what is in its slot."""
    if gear.face.type == "cyber" or is_weapon(gear.face):
        return True
    for each in game.gear(runner, "equipment"):
        if not is_weapon(each.face):
            return False
    return True


def _replaced(game: City, runner: Card, gear: Card) -> list[Card]:
    if gear.face.type != "cyber":
        return []
    return [each for each in game.gear(runner, "cyber") if each.face.word("slot") == gear.face.word("slot")]


def places(game: City, seat: int, gear: Card) -> list[Option]:
    """An option on each runner and location that could take the card, and one for the stash."""
    found = []
    chassis = is_chassis(gear.face)
    if not chassis or game.is_punknaught(gear):
        for runner in game.standing(seat, "runner"):
            if runner.id != gear.host and _has_room(game, runner, gear):
                old = _replaced(game, runner, gear)
                label = say("option.replace", card=runner, cards=old) if old else None
                found.append(Option("give", (runner,), label=label))
    if gear.face.type == "equipment":
        found += [
            Option("leave", (each,)) for each in game.standing(seat, "location") if each.id != gear.host
        ]
    if gear.zone != "stash" and not chassis:
        found.append(Option("stash"))
    return found


def choose_place(game: City, seat: int, gear: Card) -> Flow[Option | None]:
    zone = gear.zone
    rule = "C42" if is_chassis(gear.face) else "C22"
    return (
        yield from game.ask(
            seat,
            "C14",
            say("ask.place", card=gear),
            lambda: places(game, seat, gear) if (gear.zone, gear.seat) == (zone, seat) else [],
            barred=lambda: ((each, rule) for each in game.standing(seat, "runner") if each.id != gear.host),
            about=[gear],
            confirm=True,
        )
    )


def is_open(game: City, seat: int, gear: Card, place: Option) -> bool:
    return any((each.verb, each.cards) == (place.verb, place.cards) for each in places(game, seat, gear))


def put(game: City, seat: int, gear: Card, place: Option, line: str) -> None:
    """`line` is "played" or "moved"."""
    if not place.cards:
        game.move(gear, "stash", "C18", f"{line}_to_stash", to_seat=seat)
        return
    holder = place.cards[0]
    enters, was_psycho = not game.in_play(gear), game.is_psycho(holder)
    old = _replaced(game, holder, gear)
    rule = "C14" if place.verb == "leave" else "C20" if gear.face.type == "cyber" else "C22"
    game.move(gear, holder.zone, rule, f"{line}_onto", host=holder, slot=gear.face.type)
    gear.marks.pop("picked", None)
    for each in old:
        game.send(each, game.discard_zone(each), "C20", "replaced")
    if enters and is_chassis(gear.face):
        game.add_counters(gear, "construction", CONSTRUCTION, "C42", "laid_down")
    tell_of_psychosis(game, holder, was_psycho)


def tell_of_psychosis(game: City, runner: Card, was_psycho: bool) -> None:
    if game.is_psycho(runner) != was_psycho:
        game.note("C21", "recovered" if was_psycho else "psycho", card=runner)


# Equipping


def _within_reach(game: City, seat: int) -> list[Card]:
    found = [card for card in game.cards("stash", seat) if not card.face_down and card.face.type in GEAR]
    for type in ("runner", "location"):
        for card in game.cards(ZONE_OF[type], seat):
            is_held = card.host != NO_CARD and not card.face_down and card.face.type in GEAR
            if is_held and game.stands(game.by_id[card.host], type):
                found.append(card)
    return found


def _held_back(game: City, seat: int, gear: Card) -> str | None:
    """The rule that keeps a card from moving."""
    if f"moved/{gear.id}" in game.state.turn_memo:
        return "C14"
    if gear.zone == "stash":
        return "C4" if game.is_taken(gear) else None if places(game, seat, gear) else "C14"
    if gear.face.type == "cyber":
        return "C20"
    if is_chassis(gear.face) and not (game.is_punknaught(gear) and places(game, seat, gear)):
        return "C45"
    return None


def equip_options(game: City, seat: int) -> Iterator[Option]:
    for card in _within_reach(game, seat):
        if _held_back(game, seat, card) is None:
            yield Option("move", (card,))
    yield from wield_options(game, game.standing(seat, "runner"))


def barred_moves(game: City, seat: int) -> Iterator[tuple[Card, str]]:
    return ((card, rule) for card in _within_reach(game, seat) if (rule := _held_back(game, seat, card)))


def move_gear(game: City, seat: int, gear: Card) -> Flow[None]:
    place = yield from choose_place(game, seat, gear)
    if place is not None and gear in _within_reach(game, seat) and _held_back(game, seat, gear) is None:
        game.state.turn_memo[f"moved/{gear.id}"] = 1
        put(game, seat, gear, place, "moved")


# The weapon that works


def _wielding(game: City, weapon: Card) -> str:
    """A weapon is picked once in the equip step and once in each run, so that nobody swaps for ever."""
    return f"wielded/{weapon.id}/{game.state.turn_memo.get('runs', 0)}"


def wield_options(game: City, runners: Iterable[Card]) -> Iterator[Option]:
    for runner in runners:
        carried = game.gear(runner, "equipment")
        for card in carried if len(carried) > 1 else ():
            if game.is_idle(card) and _wielding(game, card) not in game.state.turn_memo:
                yield Option("wield", (card,))


def wield(game: City, weapon: Card) -> None:
    memo = game.state.memo
    weapon.marks["picked"] = memo["picks"] = memo.get("picks", 0) + 1
    game.state.turn_memo[_wielding(game, weapon)] = 1
    game.note("C22", "wields", card=weapon, host=game.host_of(weapon))
