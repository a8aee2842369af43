"""How a bot expects the turn player's battle phase to go. It reads only the yokai on the fields."""

from rules.games.amaterasu.characters import DIE_FACES
from rules.games.amaterasu.game import Amaterasu
from rules.games.amaterasu.teams import under_truce
from rules.kernel import Card

STRIKE = 6.0  # what putting a player out is worth, in cards
_SHIELD_LIMIT = 130  # an attack beyond this is hardly safer


class Forecast:
    """How strong the turn player's team is. Change `attack`, by yokai, to see what would follow."""

    def __init__(self, game: Amaterasu) -> None:
        self.game, self.seat = game, game.state.turn_seat
        self.attack = {
            card: game.value(card, "attack") for card in game.cards_in("field") if game.on_field(card)
        }
        self.idle = {card for card in self.attack if card.seat != self.seat or game.value(card, "no_attack")}
        in_time = game.state.stage != "over" and game.has_battle()
        enemies = game.enemies(self.seat) if in_time else ()
        self._open = {game.teams[seat] for seat in enemies if not under_truce(game, seat)}

    def attackers(self) -> list[Card]:
        """Return the turn player's yokai that can attack."""
        return [card for card in self.attack if card not in self.idle]

    def strength(self) -> float:
        """Return the worth of a way through to an enemy player, and of the yokai left to defend."""
        teams, own = self.game.teams, self.game.teams[self.seat]
        fields: dict[int, list[int]] = {team: [] for team in self._open}
        attackers, shield = [], []
        for card, attack in self.attack.items():
            if teams[card.seat] == own:
                shield.append(attack)
                if card not in self.idle:
                    attackers.append(attack)
            elif teams[card.seat] in fields:
                fields[teams[card.seat]].append(attack)
        attackers.sort()
        total = min(_SHIELD_LIMIT, max(shield, default=0)) / 50 + 0.1 * len(shield)
        for field in fields.values():
            if _clears(attackers, sorted(field)):
                total += STRIKE / len(fields)
        return total


def chance_of_game(game: Amaterasu, seat: int) -> float:
    """Return the chance that the seat's team takes this game, as a turn begins. It reads every hand."""
    mover, teams, forecast = game.state.turn_seat, game.teams, Forecast(game)
    for card in game.summonable():
        forecast.attack[card] = card.face.numbers["attack"]
    playing = game.in_turn_order()
    allies = sum(teams[each] == teams[mover] for each in playing)
    enemies = game.enemies(mover)
    if game.state.phase == "start" and game.state.stage != "rolled":
        edge = 0.0
    elif forecast.strength() > STRIKE - 1:
        edge = 0.8 if len(enemies) == 1 else 0.6
    else:
        shield = max(
            (n for card, n in forecast.attack.items() if teams[card.seat] == teams[mover]), default=0
        )
        edge = 0.3 - 0.95 * _chance_to_exceed(game, enemies[0], shield) if enemies else 0
    edge += 0.25 * (allies - len(enemies))
    chance = 0.5 + max(-0.9, min(0.9, edge)) / 2
    return (
        chance
        if teams[seat] == teams[mover]
        else (1 - chance) / max(1, len({teams[each] for each in enemies}))
    )


def _chance_to_exceed(game: Amaterasu, seat: int, shield: int) -> float:
    """A16: return the chance that the seat's next dice bring a yokai with a greater attack."""
    own = (card for card in game.cards_in("hand", "field", "graveyard") if card.owner == seat)
    strong = min(DIE_FACES, sum(card.face.numbers["attack"] > shield for card in own))
    misses = 1.0
    for _ in range(game.dice_to_roll(seat)):
        misses *= 1 - strong / DIE_FACES
    return 1 - misses


def _clears(attackers: list[int], field: list[int]) -> bool:
    """Return whether an attacker is left once the field is empty. Equals destroy each other (A20)."""
    for attack, defence in zip(reversed(attackers), reversed(field), strict=False):
        if attack != defence:
            return attack > defence
    return len(attackers) > len(field)
