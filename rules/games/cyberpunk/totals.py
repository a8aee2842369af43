"""What lies on the table, and the sums: runners with their gear, Punknaughts, style and the stash."""

from rules.effects import Ability, ChainGame
from rules.games.cyberpunk.blueprint import Needs, still_needed
from rules.games.cyberpunk.kinds import GEAR, VEHICLES, WHOLE_TEAM, ZONE_OF, has_any, is_chassis, is_weapon
from rules.kernel import NO_CARD, Bonus, Card

FIGHTING = ("short", "long", "defense")
_SUMMED = frozenset((*FIGHTING, "empathy", "style", "movement", "carry"))
_REASONS = {"empathy": "bonus.therapy", "style": "bonus.cyberpsycho"}
_PER_STASHED_CARD = {"dispatch": 1, "m_sec": 5, "e_sec": 5, "ops": 3}


class Totals(ChainGame):
    """A table tool can put any card anywhere. One that is face down or out of its place does nothing."""

    def stands(self, card: Card, type: str) -> bool:
        """Whether it is in play as a sponsor, a location, an operation or a runner."""
        return (
            card.zone == ZONE_OF[type]
            and card.host == NO_CARD
            and not card.face_down
            and card.face.type == type
        )

    def standing(self, seat: int, type: str) -> list[Card]:
        pile = self.cards(ZONE_OF[type], seat)
        return [
            card for card in pile if card.host == NO_CARD and not card.face_down and card.face.type == type
        ]

    def unused(self, seat: int, type: str) -> list[Card]:
        return [card for card in self.standing(seat, type) if not card.rested]

    def gear(self, holder: Card, type: str = "") -> list[Card]:
        types = (type,) if type else GEAR
        held = self.attached(holder) if self.in_play(holder) else ()
        return [card for card in held if not card.face_down and card.face.type in types]

    def carrier(self, gear: Card) -> Card | None:
        host = self.host_of(gear)
        return host if host is not None and self.stands(host, "runner") else None

    def stash_value(self, seat: int, key: str) -> int:
        """C19."""
        return _PER_STASHED_CARD[key] * len(self.cards("stash", seat))

    # Runners

    def is_psycho(self, runner: Card) -> bool:
        """C21."""
        return self.stands(runner, "runner") and self.value(runner, "empathy") <= 1

    def has_role(self, runner: Card, role: str) -> bool:
        return role in runner.face.words.get("roles", ()) and not self.is_psycho(runner)

    def wielded(self, runner: Card) -> list[Card]:
        """C22, C41: the weapons that work. Until the player picks, they are those that hit hardest."""
        weapons = [card for card in self.gear(runner, "equipment") if is_weapon(card.face)]
        if len(weapons) < 2:
            return weapons
        weapons.sort(key=_preference, reverse=True)
        first, blades = weapons[0], [card for card in weapons if card.face.has("traits", "melee")][:2]
        if len(blades) == 2 and self.has_role(runner, "martial_artist"):
            harder = sum(card.face.numbers["short"] for card in blades) > first.face.numbers["short"]
            if first in blades or (harder and "picked" not in first.marks):
                return blades
        return [first]

    def is_idle(self, gear: Card) -> bool:
        """Whether it is a weapon that a runner carries, and does not work."""
        runner = self.carrier(gear) if is_weapon(gear.face) else None
        return runner is not None and len(self.gear(runner)) > 1 and gear not in self.wielded(runner)

    def works(self, card: Card, ability: Ability) -> bool:
        if card.zone not in self.terms.in_play or card.face_down:
            return False
        return card.face.type not in GEAR or (self.carrier(card) is not None and not self.is_idle(card))

    # Vehicles

    def needs(self, chassis: Card) -> Needs:
        return still_needed(part.face for part in self.gear(chassis, "equipment"))

    def is_punknaught(self, card: Card) -> bool:
        """C44: whether it is a finished one."""
        built = is_chassis(card.face) and self.in_play(card) and "construction" not in card.counters
        return built and not card.face_down and not any(self.needs(card))

    def is_part(self, card: Card) -> bool:
        host = self.by_id.get(card.host)
        return host is not None and not host.face_down and is_chassis(host.face)

    def stands_alone(self, card: Card) -> bool:
        return not self.is_part(card)

    def is_vehicle(self, card: Card) -> bool:
        if is_chassis(card.face):
            return self.is_punknaught(card)
        return has_any(card.face, VEHICLES) or card.face.numbers.get("movement", 0) > 0

    # Sums

    def style(self, seat: int) -> int:
        """C6. A runner's style includes its gear's, and a chassis's its parts'."""
        left = [card for place in self.standing(seat, "location") for card in self.gear(place, "equipment")]
        return sum(self.value(card, "style") for card in self.standing(seat, "runner") + left)

    def value(self, card: Card, key: str) -> int:
        total = card.face.numbers.get(key, 0)
        if key in self.abilities.altered:
            total += self.continuous.change(card, key)
        if key not in _SUMMED:
            return total if total > 0 else 0
        type = card.face.type
        if type == "runner":
            if not self.gear(card) and key != "style" and not card.counters and total >= 0:
                return total  # the commonest case: nothing to add
            stands = card.zone == "runners" and card.host == NO_CARD and not card.face_down
            return self._with_gear(card, key, total) if stands else total
        if type == "equipment" and is_chassis(card.face) and self.in_play(card):
            total += _sum(self._chassis_shares(card, key))
        return total

    def _working_gear(self, runner: Card, key: str) -> list[Card]:
        """The gear that adds to one of a runner's values."""
        if key == "empathy":
            return self.gear(runner, "cyber")
        if key == "style":
            return self.gear(runner)
        if key not in FIGHTING or not (gear := self.gear(runner)):
            return []
        working = [card for card in gear if not (card.rested and card.face.type == "cyber")]  # C20
        if len(self.gear(runner, "equipment")) > 1:
            wielded = self.wielded(runner)
            working = [card for card in working if card in wielded or not is_weapon(card.face)]  # C22
        return working

    def _with_gear(self, runner: Card, key: str, total: int) -> int:
        for card in self._working_gear(runner, key):
            total += self.value(card, key)
        if key == "empathy":  # C37: therapy gives back only what was lost
            therapy = runner.counters.get("therapy")
            return total + max(0, min(therapy, runner.face.numbers[key] - total)) if therapy else total
        if key == "style":
            return 0 if self.is_psycho(runner) else total
        return 0 if total < 0 and key in FIGHTING else total

    def bonuses(self, card: Card) -> list[Bonus]:
        found = super().bonuses(card)
        for key in card.face.numbers:
            own = super().value(card, key)
            shares = self._shares(card, key, own) if key in _SUMMED else [_floor(key, own)]
            found += [share for share in shares if share.amount and key != "carry"]  # "team" is no sum
        return found

    def _shares(self, card: Card, key: str, own: int) -> list[Bonus]:
        """What other cards and the rules add to the value that a card has on its `own`."""
        if not self.stands(card, "runner"):
            return self._chassis_shares(card, key) if is_chassis(card.face) and self.in_play(card) else []
        shares = self._from(self._working_gear(card, key), key)
        by_rule = self._with_gear(card, key, own) - own - _sum(shares)
        return [*shares, Bonus(key, by_rule, _REASONS.get(key, "bonus.floor"))]

    def _from(self, cards: list[Card], key: str) -> list[Bonus]:
        return [Bonus(key, self.value(card, key), card.face.key) for card in cards]

    def _chassis_shares(self, chassis: Card, key: str) -> list[Bonus]:
        """C45."""
        parts = self.gear(chassis, "equipment")
        if key == "style":
            return self._from(parts, key)
        if key == "empathy" or not self.is_punknaught(chassis):
            return []
        if key in FIGHTING:
            return [*self._from(parts, key), Bonus(key, -len(parts) - 1, "bonus.parts")]
        wanted = 1 if key == "movement" else WHOLE_TEAM
        return [Bonus(key, wanted - chassis.face.numbers[key], "bonus.punknaught")]


def _preference(weapon: Card) -> tuple[int, int, int]:
    return weapon.marks.get("picked", 0), weapon.face.numbers["short"], weapon.face.numbers["long"]


def _sum(shares: list[Bonus]) -> int:
    return sum([share.amount for share in shares])


def _floor(key: str, total: int) -> Bonus:
    return Bonus(key, max(0, -total), "bonus.floor")
