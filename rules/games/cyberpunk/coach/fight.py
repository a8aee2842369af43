"""How one run would go: C27 to C31, and C39."""

from collections.abc import Sequence

from msgspec import Struct

from rules.games.cyberpunk.coach.card_values import CardValues
from rules.games.cyberpunk.in_play import gear_on, is_psycho
from rules.kernel import Card

WIPED_OUT = -999


class Fighter(Struct, eq=False):
    """A runner as a fight sees it.

    A hit costs its player `hit_cost`, and its team `offense_lost`, or all its offense if it is `unshielded`
    by equipment.
    """

    card: Card
    roles: tuple[str, ...]
    short: int
    long: int
    defense: int
    power: int
    unassigned: int  # a solo's power, until it is assigned
    hit_cost: float
    offense_lost: int
    unshielded: bool
    arrest_cost: float  # what its arrest costs its player
    alone: bool

    @property
    def offense(self) -> int:
        return self.short + self.unassigned


def fighter(values: CardValues, card: Card) -> Fighter:
    """Return a runner as a fight sees it."""
    game = values.game
    alone, power = is_psycho(game, card), game.value(card, "power")
    roles = () if alone else card.face.words.get("roles", ())
    own, kit = values.worth(card), 0.0
    cheapest: tuple[float, int] | None = None
    for gear in gear_on(game, card):
        worth = values.worth(gear)
        kit += worth
        if gear.face.type == "equipment" and (cheapest is None or worth < cheapest[0]):
            cheapest = worth, gear.face.numbers["short"]
    hit_cost, offense_lost = cheapest or (own + kit, 0)
    return Fighter(
        card,
        roles,
        game.value(card, "short"),
        game.value(card, "long"),
        game.value(card, "defense"),
        power,
        power if "solo" in roles else 0,
        hit_cost,
        offense_lost,
        cheapest is None,
        0.4 * own + kit,
        alone,
    )


class FightSide(Struct):
    """A team, with its long support, its unused medtechs, and what an arrest adds toward its win."""

    team: Sequence[Fighter]
    backing: int = 0
    medics: int = 0
    arrest_worth: float = 0


def fight_outcome(sender: FightSide, defence: FightSide, e_sec: int) -> tuple[float, int]:
    """Return the sender's gain in cards, and the survivors' offense without long support."""
    team, defenders, gain = sender.team, defence.team, 0.0
    busy: list[Fighter] = []
    if defenders:
        defenders, won = _arrests(team, defenders, busy, sender.arrest_worth)
        team, lost = _arrests(defenders, team, busy, defence.arrest_worth)
        gain = won - lost
    if not team:
        return gain, WIPED_OUT
    if defenders:
        dealt = sender.backing + sum([each.short + each.unassigned for each in team if each not in busy])
        gain += _wounds(defenders, dealt, defence.medics, busy)[0]
        e_sec += defence.backing + sum(
            [each.short + each.unassigned for each in defenders if each not in busy]
        )
    loss, offense = _wounds(team, e_sec, sender.medics, busy)
    return gain - loss, offense


def _arrests(
    team: Sequence[Fighter], suspects: Sequence[Fighter], busy: list[Fighter], arrest_worth: float
) -> tuple[Sequence[Fighter], float]:
    cops = [each for each in team if "cop" in each.roles]
    power = sum([each.power for each in cops])
    weaker = [each for each in suspects if each.power < power]
    if not weaker:
        return suspects, 0
    caught = max(weaker, key=lambda each: each.arrest_cost)
    busy += cops
    return [each for each in suspects if each is not caught], caught.arrest_cost + arrest_worth


def _wounds(team: Sequence[Fighter], damage: int, medics: int, busy: list[Fighter]) -> tuple[float, int]:
    """Return a team's loss and the offense left, if the dearest runners for their defense are hit first."""
    loss, offense, survivors = 0.0, 0, 0
    if len(team) > 1:
        team = sorted(team, key=_hit_order)
    for each in team:
        brings = 0 if each in busy else each.offense
        if damage <= each.defense + each.unassigned:
            brings -= max(0, damage - each.defense)
        else:
            damage -= each.defense + 1
            if not each.unshielded:
                loss += each.hit_cost
                brings -= each.offense_lost
            elif medics:
                medics -= 1
                loss += 0.1
            else:
                loss += each.hit_cost
                continue
        offense += max(0, brings)
        survivors += 1
    return loss, offense if survivors else WIPED_OUT


def _hit_order(each: Fighter) -> float:
    return -each.hit_cost / (max(0, each.defense) + 1)
