"""What is in play: runners and their gear, cyberpsychos, working weapons, vehicles and style.

A table tool can put any card anywhere. One that is face down or out of its place does nothing.
"""

from rules.effects import ChainGame
from rules.games.cyberpunk.card_types import GEAR, VEHICLES, ZONE_OF, has_any, is_chassis, is_weapon
from rules.games.cyberpunk.punknaught_parts import Needs, still_needed
from rules.kernel import NO_CARD, Card

_PER_STASHED_CARD = {"dispatch": 1, "m_sec": 5, "e_sec": 5, "ops": 3}


def stands(card: Card, type: str) -> bool:
    """Return whether a card is in play as a sponsor, a location, an operation or a runner."""
    return (
        card.zone == ZONE_OF[type] and card.host == NO_CARD and not card.face_down and card.face.type == type
    )


def standing(game: ChainGame, seat: int, type: str) -> list[Card]:
    """Return a seat's sponsors, locations, operations or runners in play. Do not change the list."""
    return game.face_up(ZONE_OF[type], seat, type)


def unused_runners(game: ChainGame, seat: int) -> list[Card]:
    """Return a seat's runners that are not used."""
    return [card for card in game.face_up("runners", seat, "runner") if not card.rested]


def targets_of(game: ChainGame, seat: int) -> list[Card]:
    """Return a seat's locations and operations in play."""
    return standing(game, seat, "location") + standing(game, seat, "operation")


def gear_on(game: ChainGame, holder: Card, type: str = "") -> list[Card]:
    """Return the gear that a card in play holds, or only that of one type. Do not change the list."""
    held = game.face_up(holder.zone, holder.seat, type, holder.id) if holder.zone in game.play_zones else []
    return held if type or not held else [card for card in held if card.face.type in GEAR]


def carrier_of(game: ChainGame, gear: Card) -> Card | None:
    """Return the runner that carries a piece of gear."""
    host = game.by_id.get(gear.host)
    return host if host is not None and stands(host, "runner") else None


def is_taken(game: ChainGame, card: Card) -> bool:
    """C4: return whether a card is legendary, and in play already."""
    if "legendary" not in card.face.words:
        return False
    return any([each.face is card.face and not each.face_down for each in game.cards_in(*game.play_zones)])


def stash_value(game: ChainGame, seat: int, key: str) -> int:
    """C19: return the dispatch cost, a security or the ops value of a seat's stash."""
    return _PER_STASHED_CARD[key] * len(game.cards("stash", seat))


def style_total(game: ChainGame, seat: int) -> int:
    """C6: return a seat's style. A runner's includes its gear's, and a chassis's its parts'."""
    left = [card for place in standing(game, seat, "location") for card in gear_on(game, place, "equipment")]
    return sum([game.value(card, "style") for card in standing(game, seat, "runner") + left])


# Runners


def is_psycho(game: ChainGame, runner: Card) -> bool:
    """C21: return whether a runner's empathy is so low that it is a cyberpsycho."""
    return stands(runner, "runner") and game.value(runner, "empathy") <= 1


def has_role(game: ChainGame, runner: Card, role: str) -> bool:
    """Return whether a runner has a role. A cyberpsycho has none (C21)."""
    return role in runner.face.words.get("roles", ()) and not is_psycho(game, runner)


def working_weapons(game: ChainGame, runner: Card) -> list[Card]:
    """C22, C41: return a runner's weapons that work. Until the player picks, those that hit hardest do."""
    carried = gear_on(game, runner, "equipment")
    weapons = [card for card in carried if is_weapon(card.face) and "stowed" not in card.marks]
    if len(weapons) < 2:
        return weapons
    weapons.sort(key=_preference, reverse=True)
    first, blades = weapons[0], [card for card in weapons if card.face.has("traits", "melee")][:2]
    if len(blades) == 2 and has_role(game, runner, "martial_artist"):
        hit_harder = sum(card.face.numbers["short"] for card in blades) > first.face.numbers["short"]
        if first in blades or (hit_harder and "picked" not in first.marks):
            return blades
    return [first]


def _preference(weapon: Card) -> tuple[int, int, int]:
    return weapon.marks.get("picked", 0), weapon.face.numbers["short"], weapon.face.numbers["long"]


def is_idle(game: ChainGame, gear: Card) -> bool:
    """Return whether a card is a weapon that a runner carries, and that does not work."""
    runner = carrier_of(game, gear) if is_weapon(gear.face) else None
    return runner is not None and gear not in working_weapons(game, runner)


# Vehicles


def missing_parts(game: ChainGame, chassis: Card) -> Needs:
    """C44: return what a chassis still needs."""
    return still_needed(part.face for part in gear_on(game, chassis, "equipment"))


def is_punknaught(game: ChainGame, card: Card) -> bool:
    """C44: return whether a card is a finished Punknaught."""
    built = is_chassis(card.face) and game.in_play(card) and "construction" not in card.counters
    return built and not card.face_down and not any(missing_parts(game, card))


def under_construction(game: ChainGame, seat: int) -> list[Card]:
    """Return a seat's chassis that are not finished."""
    lying = [card for card in game.cards("locations", seat) if not card.face_down and is_chassis(card.face)]
    return [card for card in lying if not is_punknaught(game, card)]


def is_part(game: ChainGame, card: Card) -> bool:
    """Return whether a card lies under a chassis."""
    host = game.by_id.get(card.host)
    return host is not None and not host.face_down and is_chassis(host.face)


def is_fixed(game: ChainGame, card: Card) -> bool:
    """Return whether a card stays where it is whatever an effect says, as a sponsor and a part do."""
    return card.zone == "sponsor" or is_part(game, card)


def is_vehicle(game: ChainGame, card: Card) -> bool:
    """Return whether a card is a vehicle, by its traits or its movement."""
    if is_chassis(card.face):
        return is_punknaught(game, card)
    return has_any(card.face, VEHICLES) or card.face.numbers.get("movement", 0) > 0
