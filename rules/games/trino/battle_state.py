"""The battle under way, and how each of its fights would end."""

from dataclasses import dataclass, field

from rules.effects import Against, ChainGame, kinds_against
from rules.games.trino.corners import beats
from rules.games.trino.field import stands
from rules.kernel import Card


@dataclass
class Manner:
    """How cards fight: by `attribute` or by `number`, and then with which corners, once picked."""

    kind: str
    attack: str = ""
    defence: str = ""


@dataclass
class Fight:
    """One attacker's part in a battle. It has a `manner` of its own only through T18."""

    attacker: Card
    target: Card | None = None
    blocker: Card | None = None
    manner: Manner | None = None

    @property
    def opponent(self) -> Card | None:
        """T21: the card that the attacker fights, or None for the player."""
        return self.blocker or self.target


@dataclass
class Battle:
    """A battle that `seat` has started. `fights` holds those that are still to come."""

    seat: int
    manner: Manner
    fights: list[Fight] = field(default_factory=list)
    is_called_off: bool = False  # by an effect

    @property
    def defender(self) -> int:
        return 1 - self.seat

    def is_on(self, fight: Fight) -> bool:
        """T21: return whether a fight takes place. It is off once either card has gone or changed sides."""
        attacker, opponent = fight.attacker, fight.blocker or fight.target
        if not stands(attacker) or attacker.seat != self.seat or self.is_called_off:
            return False
        return opponent is None or (stands(opponent) and opponent.seat != self.seat)


class Beats(Against, frozen=True):
    """T22: this card wins an attribute battle against some kind of card, whatever their attributes."""

    id = "beats"
    en = "[wins|win] attribute battles against {group!m}"
    ja = "は{group}との属性バトルに勝つ"
    sample = "always: this wins attribute battles against white cards"


def loser_of(game: ChainGame, attacker: Card, opponent: Card, manner: Manner) -> Card | None:
    """T22, T23: return the card that loses a fight, if any. By number, both corners must have been picked."""
    if manner.kind == "number":
        exceeded = game.value(attacker, manner.attack) > game.value(opponent, manner.defence)
        return opponent if exceeded else None
    for one, other in ((attacker, opponent), (opponent, attacker)):
        for is_beaten in kinds_against(game, one, Beats.id):
            if is_beaten(other):
                return other
    return opponent if beats(attacker, opponent) else attacker if beats(opponent, attacker) else None


def damage_of(game: ChainGame, attacker: Card, manner: Manner) -> int:
    """T22, T23: return the damage that a card deals if it reaches the player."""
    return game.value(attacker, manner.attack) if manner.kind == "number" else 1
