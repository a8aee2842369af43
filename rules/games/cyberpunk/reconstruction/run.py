"""A run as it stands: its target, the two sides, and the sums that decide it."""

from dataclasses import dataclass, field

from rules.games.cyberpunk.city import City
from rules.kernel import Card, Text, say

SENDER, DEFENCE = "sender", "defence"
SIDES = (SENDER, DEFENCE)


def facing(side: str) -> str:
    return DEFENCE if side == SENDER else SENDER


@dataclass
class Run:
    """`target` belongs to `holder`, and is None for their stash. Every sum is read afresh from the table."""

    game: City
    sender: int
    holder: int
    target: Card | None
    step: str = "team"
    sent: dict[str, list[Card]] = field(default_factory=lambda: {SENDER: [], DEFENCE: []})
    backing: dict[str, list[Card]] = field(default_factory=lambda: {SENDER: [], DEFENCE: []})
    allies: dict[int, str] = field(default_factory=dict)  # the side that each third player has named
    shifts: dict[str, int] = field(default_factory=lambda: {"m_sec": 0, "e_sec": 0})
    arresting: list[Card] = field(default_factory=list)

    def advance(self, step: str) -> None:
        """Everyone watches a run form, so each change to it counts as a change to the table."""
        self.step = step
        self.game.enter(self.game.state.phase)

    @property
    def is_attack(self) -> bool:
        return self.holder != self.sender

    @property
    def name(self) -> Card | Text:
        return self.target or say("stash_of", seat=self.holder)

    def has_target(self) -> bool:
        game, target = self.game, self.target
        if target is None:
            return self.holder not in game.state.out
        lies_there = game.stands(target, "location") or game.stands(target, "operation")
        return lies_there and target.seat == self.holder

    def is_on(self) -> bool:
        return self.has_target() and bool(self.team(SENDER))

    def seat_of(self, side: str) -> int:
        """C27: against your own operation, the next player stands in for an owner."""
        if side == SENDER:
            return self.sender
        return self.holder if self.is_attack else self.game.next_seat(self.sender)

    def side_of(self, seat: int) -> str | None:
        if seat == self.sender:
            return SENDER
        return DEFENCE if seat == self.holder or len(self.game.seats) == 2 else self.allies.get(seat)

    def team(self, side: str) -> list[Card]:
        seat = self.sender if side == SENDER else self.holder
        found, standing = [], self.game.standing(seat, "runner")
        for card in self.sent[side]:
            if card in standing:
                found.append(card)
        return found

    def supporters(self, side: str) -> list[Card]:
        return [card for card in self.backing[side] if self.game.stands(card, "runner")]

    def takes_part(self, card: Card) -> bool:
        for side in SIDES:
            if card in self.sent[side] or card in self.backing[side]:
                return True
        return False

    def target_value(self, key: str) -> int:
        game = self.game
        return game.stash_value(self.holder, key) if self.target is None else game.value(self.target, key)

    def rockers(self) -> list[Card]:
        return [card for card in self.team(SENDER) if self.game.has_role(card, "rocker")]

    def security(self, key: str) -> int:
        """C34 to C36."""
        total = self.target_value(key) + self.shifts[key]
        if key == "m_sec":
            total -= sum(self.game.value(card, "power") for card in self.rockers())
        return max(0, total)

    def offense(self, side: str) -> int:
        """C27: short offense plus long support. C31: a cop that arrests adds none."""
        value = self.game.value
        close = sum(value(card, "short") for card in self.team(side) if card not in self.arresting)
        return close + sum(value(card, "long") for card in self.supporters(side))

    def damage_to(self, side: str) -> int:
        """C27."""
        dealt = self.offense(facing(side)) if self.team(DEFENCE) else 0
        return dealt + self.security("e_sec") if side == SENDER else dealt

    def shortfall(self) -> int:
        """C29."""
        return max(0, self.security("m_sec") - self.offense(SENDER))
