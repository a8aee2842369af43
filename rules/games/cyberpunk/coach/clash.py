"""How one run would go: C27 to C31, and C39."""

from collections.abc import Sequence

from msgspec import Struct

from rules.games.cyberpunk.coach.market import Market
from rules.kernel import Card

WIPED_OUT = -999


class Fighter(Struct, eq=False):
    """A runner. A hit costs its player `sting`, and its team `maimed` offense, or all if it is `bare`."""

    card: Card
    roles: tuple[str, ...]
    short: int
    long: int
    guard: int
    power: int
    flex: int  # a solo's power, until it is assigned
    sway: int  # a rocker's
    sting: float
    maimed: int
    bare: bool
    jailed: float  # what its arrest costs its player
    alone: bool

    @property
    def punch(self) -> int:
        return self.short + self.flex + self.sway


def fighter(market: Market, card: Card) -> Fighter:
    game = market.game
    alone, power = game.is_psycho(card), game.value(card, "power")
    roles = () if alone else card.face.words.get("roles", ())
    own, kit = market.worth(card), 0.0
    cheapest: tuple[float, int] | None = None
    for gear in game.gear(card):
        worth = market.worth(gear)
        kit += worth
        if gear.face.type == "equipment" and (cheapest is None or worth < cheapest[0]):
            cheapest = worth, gear.face.numbers["short"]
    sting, maimed = cheapest or (own + kit, 0)
    return Fighter(
        card,
        roles,
        game.value(card, "short"),
        game.value(card, "long"),
        game.value(card, "defense"),
        power,
        power if "solo" in roles else 0,
        power if "rocker" in roles else 0,
        sting,
        maimed,
        cheapest is None,
        0.4 * own + kit,
        alone,
    )


class Side(Struct):
    """A team, with its long support, its unused medtechs, and what an arrest adds toward its win."""

    team: Sequence[Fighter]
    backing: int = 0
    medics: int = 0
    bounty: float = 0


def clash(sender: Side, defence: Side, e_sec: int) -> tuple[float, int]:
    """The sender's gain in cards, and what the survivors bring against M-Sec, short of long support."""
    team, guards, gain = sender.team, defence.team, 0.0
    busy: list[Fighter] = []
    if guards:
        guards, won = _arrests(team, guards, busy, sender.bounty)
        team, lost = _arrests(guards, team, busy, defence.bounty)
        gain = won - lost
    if not team:
        return gain, WIPED_OUT
    if guards:
        dealt = sender.backing + sum([each.short + each.flex for each in team if each not in busy])
        gain += _wounds(guards, dealt, defence.medics, busy)[0]
        e_sec += defence.backing + sum([each.short + each.flex for each in guards if each not in busy])
    loss, offense = _wounds(team, e_sec, sender.medics, busy)
    return gain - loss, offense


def _arrests(
    team: Sequence[Fighter], suspects: Sequence[Fighter], busy: list[Fighter], bounty: float
) -> tuple[Sequence[Fighter], float]:
    gain = 0.0
    for cop in team:
        if "cop" in cop.roles and (weaker := [each for each in suspects if each.power < cop.power]):
            caught = max(weaker, key=lambda each: each.jailed)
            suspects = [each for each in suspects if each is not caught]
            gain += caught.jailed + bounty
            busy.append(cop)
    return suspects, gain


def _wounds(team: Sequence[Fighter], damage: int, medics: int, busy: list[Fighter]) -> tuple[float, int]:
    """The other side hits first whoever is dearest for the damage that it takes."""
    loss, offense, survivors = 0.0, 0, 0
    if len(team) > 1:
        team = sorted(team, key=_allure)
    for each in team:
        punch = each.sway if each in busy else each.short + each.flex + each.sway
        if damage <= each.guard + each.flex:
            punch -= max(0, damage - each.guard)
        else:
            damage -= each.guard + 1
            if not each.bare:
                loss += each.sting
                punch -= each.maimed
            elif medics:
                medics -= 1
                loss += 0.1
            else:
                loss += each.sting
                continue
        offense += max(0, punch)
        survivors += 1
    return loss, offense if survivors else WIPED_OUT


def _allure(each: Fighter) -> float:
    return -each.sting / (max(0, each.guard) + 1)
