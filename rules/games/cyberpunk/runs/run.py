"""A run as it stands: its target, the two sides, and the sums that decide it."""

from dataclasses import dataclass, field

from rules.effects import ChainGame
from rules.games.cyberpunk.in_play import stands, stash_value
from rules.kernel import Card, Text, say

SENDER, DEFENCE = "sender", "defence"
SIDES = (SENDER, DEFENCE)


def facing(side: str) -> str:
    """Return the other side of a run."""
    return DEFENCE if side == SENDER else SENDER


def to_hurt(game: ChainGame, runner: Card) -> int:
    """C28: return the least damage that does anything to a runner."""
    return game.value(runner, "defense") + 1


@dataclass
class Run:
    """A run under way. Every sum is read afresh from the table.

    `target` belongs to `holder`, and is None for their stash.
    """

    game: ChainGame
    sender: int
    holder: int
    target: Card | None
    step: str = "team"
    sent: dict[str, list[Card]] = field(default_factory=lambda: {SENDER: [], DEFENCE: []})
    # Each runner that has given long support, with the seat that it gave it for.
    backing: dict[str, dict[Card, int]] = field(default_factory=lambda: {SENDER: {}, DEFENCE: {}})
    allies: dict[int, str] = field(default_factory=dict)  # the side that each third player has named
    shifts: dict[str, int] = field(default_factory=lambda: {"m_sec": 0, "e_sec": 0})
    arresting: list[Card] = field(default_factory=list)
    is_called_off: bool = False  # by an effect

    def advance(self, step: str) -> None:
        """Go on to a step. Everyone watches a run form, so this counts as a change to the table."""
        self.step = step
        self.game.enter(self.game.state.phase)

    @property
    def is_attack(self) -> bool:
        return self.holder != self.sender

    @property
    def name(self) -> Card | Text:
        return self.target or say("stash_of", seat=self.holder)

    def has_target(self) -> bool:
        """Return whether the target is still where it was."""
        game, target = self.game, self.target
        if target is None:
            return self.holder not in game.state.out
        lies_there = stands(target, "location") or stands(target, "operation")
        return lies_there and target.seat == self.holder

    def is_on(self) -> bool:
        """Return whether there is still a target, and a team to go for it."""
        return self.has_target() and bool(self.team(SENDER)) and not self.is_called_off

    def seat_of(self, side: str) -> int:
        """C27: return who decides for a side. Against your own operation, that is the next player."""
        if side == SENDER:
            return self.sender
        return self.holder if self.is_attack else self.game.next_seat(self.sender)

    def side_of(self, seat: int) -> str | None:
        """Return a seat's side, or None for a third player who has named none."""
        if seat == self.sender:
            return SENDER
        return DEFENCE if seat == self.holder or len(self.game.seats) == 2 else self.allies.get(seat)

    def team(self, side: str) -> list[Card]:
        """Return the runners sent for a side that are still in play there."""
        seat = self.sender if side == SENDER else self.holder
        return [card for card in self.sent[side] if card.seat == seat and stands(card, "runner")]

    def supporters(self, side: str) -> list[Card]:
        """Return the runners that give a side long support, and are still with the player who sent them."""
        return [
            card for card, seat in self.backing[side].items() if card.seat == seat and stands(card, "runner")
        ]

    def takes_part(self, card: Card) -> bool:
        """Return whether a runner was sent or gave support, on either side."""
        for side in SIDES:
            if card in self.sent[side] or card in self.backing[side]:
                return True
        return False

    def target_value(self, key: str) -> int:
        """Return a number of the target, be it a card or a stash."""
        game = self.game
        return stash_value(game, self.holder, key) if self.target is None else game.value(self.target, key)

    def security(self, key: str) -> int:
        """Return a security of the target, as media (C34) and effects have changed it for this run."""
        return max(0, self.target_value(key) + self.shifts[key])

    def offense(self, side: str) -> int:
        """C27: return a side's short offense plus long support. A cop that arrests adds none (C31)."""
        value = self.game.value
        close = sum(value(card, "short") for card in self.team(side) if card not in self.arresting)
        return close + sum(value(card, "long") for card in self.supporters(side))

    def damage_to(self, side: str) -> int:
        """C27: return the damage that a side's team takes."""
        dealt = self.offense(facing(side)) if self.team(DEFENCE) else 0
        return dealt + self.security("e_sec") if side == SENDER else dealt

    def shortfall(self) -> int:
        """C29: return how far the sender's offense is below the target's M-Sec."""
        return max(0, self.security("m_sec") - self.offense(SENDER))
