"""What gear adds to its runner's numbers (C20 to C22), and parts to a Punknaught's (C45)."""

from rules.effects import ChainGame
from rules.games.cyberpunk.card_types import WHOLE_TEAM, is_chassis
from rules.games.cyberpunk.in_play import gear_on, is_idle, is_psycho, is_punknaught, stands
from rules.kernel import Bonus, Card, Values

_FIGHTING = ("short", "long", "defense")
_SUMMED = (*_FIGHTING, "empathy", "style", "movement", "carry")
_REASONS = {"empathy": "bonus.therapy", "style": "bonus.cyberpsycho"}


def _working_gear(game: ChainGame, runner: Card, key: str) -> list[Card]:
    """Return the gear that adds to one of a runner's values."""
    if key == "empathy":
        return gear_on(game, runner, "cyber")
    if key == "style":
        return gear_on(game, runner)
    if key not in _FIGHTING:
        return []
    switched_on = [card for card in gear_on(game, runner) if not (card.rested and card.face.type == "cyber")]
    return [card for card in switched_on if not is_idle(game, card)]


def _total(game: ChainGame, card: Card, key: str, own: int) -> int:
    """Return a card's value with what other cards add to it."""
    if not stands(card, "runner"):
        return own + _sum(_chassis_shares(game, card, key)) if is_chassis(card.face) else own
    total = own
    if game.face_up("runners", card.seat, "", card.id):
        for gear in _working_gear(game, card, key):
            total += game.value(gear, key)
    if key == "empathy" and "therapy" in card.counters:  # C37: therapy gives back only what was lost
        return total + max(0, min(card.counters["therapy"], card.face.numbers[key] - total))
    return 0 if key == "style" and is_psycho(game, card) else total


def _bonuses(game: ChainGame, card: Card) -> list[Bonus]:
    """Return what other cards and the rules add to each of a card's values, for a player to read."""
    found: list[Bonus] = []
    for key, printed in card.face.numbers.items():
        own = printed + game.continuous.change(card, key)
        shares = _chassis_shares(game, card, key) if is_chassis(card.face) and key in _SUMMED else []
        if stands(card, "runner"):
            shares = _shares_of(game, _working_gear(game, card, key), key)
        by_rule = Bonus(key, game.value(card, key) - own - _sum(shares), _REASONS.get(key, "bonus.floor"))
        found += [
            share for share in (*shares, by_rule) if share.amount and key != "carry"
        ]  # "team" is no sum
    return found


def _chassis_shares(game: ChainGame, chassis: Card, key: str) -> list[Bonus]:
    """C45: return what a chassis gains from its parts, and from being finished."""
    parts = gear_on(game, chassis, "equipment")
    if key == "style":
        return _shares_of(game, parts, key)
    if key == "empathy" or not is_punknaught(game, chassis):
        return []
    if key in _FIGHTING:
        return [*_shares_of(game, parts, key), Bonus(key, -len(parts) - 1, "bonus.parts")]
    wanted = 1 if key == "movement" else WHOLE_TEAM
    return [Bonus(key, wanted - chassis.face.numbers[key], "bonus.punknaught")]


def _shares_of(game: ChainGame, cards: list[Card], key: str) -> list[Bonus]:
    return [Bonus(key, game.value(card, key), card.face.key) for card in cards]


def _sum(shares: list[Bonus]) -> int:
    return sum([share.amount for share in shares])


VALUES = Values(
    floor=0,
    floors={**dict.fromkeys(_SUMMED), **{("runner", key): 0 for key in _FIGHTING}},
    totals=dict.fromkeys(_SUMMED, _total),
    bonuses=_bonuses,
)
