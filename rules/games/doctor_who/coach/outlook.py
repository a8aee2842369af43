"""How fights would go, by what lies face up in the zones. Everything is counted in cards."""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from rules.effects import Context, Grant
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.fronts import Fronts
from rules.kernel import Card, Face

DECISIVE = 50.0
_VALUES = ("energy", "substance", "support", "no_support", "no_attack", "no_block")
_CAUTION = 0.55  # how much the opponent's best attack next turn counts against one's own now


class Fighter(Struct, eq=False):
    """A creature. `attack` and `defence` are its energy and substance once its own triggers have fired."""

    card: Card
    attack: tuple[int, int]
    defence: tuple[int, int]
    support: int
    worth: float
    stands: bool = True
    is_new: bool = True
    attacks: bool = True
    blocks: bool = True


@lru_cache(maxsize=4096)
def creature_worth(face: Face) -> float:
    numbers = face.numbers
    body = numbers["energy"] + numbers["substance"]
    return 0.7 + 0.2 * body + 0.2 * numbers["support"] + 0.2 * len(face.abilities)


def hit_worth(game: Fronts, seat: int) -> float:
    """What a direct attack on a seat is worth."""
    left = len(game.cards("time", seat))
    return DECISIVE if left < 2 else 2.2 + 10 / left


@lru_cache(maxsize=4096)
def _is_spurred(face: Face) -> bool:
    return any("when:attacks" in each.keys or "when:defends" in each.keys for each in face.abilities)


def _spurred(game: Fronts, card: Card, key: str, stats: tuple[int, int]) -> tuple[int, int]:
    energy, substance = stats
    for line, ability in enumerate(card.face.abilities):
        if key in ability.keys and ability.is_about_itself and ability.effect:
            ctx, step = Context(game, card.seat, card, ability, line), ability.effect.sentences[0].step
            if isinstance(step, Grant) and step.cards.includes(ctx, card):
                keys = step.quality.keys()
                energy += step.quality.amount(ctx, "energy") if "energy" in keys else 0
                substance += step.quality.amount(ctx, "substance") if "substance" in keys else 0
    return energy, substance


def recruit(card: Card) -> Fighter:
    """A creature in hand, as it would arrive."""
    numbers = card.face.numbers
    stats = numbers["energy"], numbers["substance"]
    return Fighter(card, stats, stats, numbers["support"], creature_worth(card.face))


def _side(game: Fronts, seat: int, zone: str, changed: Collection[str]) -> list[Fighter]:
    """Only the values that are `changed` by something need working out."""
    found, value, turn = [], game.value, game.state.turn
    for card in game.cards(zone, seat):
        face = card.face
        if card.face_down or face.type != "creature":
            continue
        numbers = face.numbers
        stats = (
            value(card, "energy") if "energy" in changed else numbers["energy"],
            value(card, "substance") if "substance" in changed else numbers["substance"],
        )
        fighter = Fighter(
            card,
            stats,
            stats,
            game.support_of(card) if "support" in changed or "no_support" in changed else numbers["support"],
            creature_worth(face),
            not card.rested,
            card.arrived >= turn,
            not ("no_attack" in changed and value(card, "no_attack")),
            not ("no_block" in changed and value(card, "no_block")),
        )
        if _is_spurred(face) and card is not game.combatant(seat):
            fighter.attack = _spurred(game, card, "when:attacks", stats)
            fighter.defence = _spurred(game, card, "when:defends", stats)
        found.append(fighter)
    return found


def verdict(energy: int, substance: int, own: int, other: int, both_stats: bool) -> int:
    """D23, D25: 1 for a win and -1 for a loss, from a lead in each stat and each side's support to come."""
    low, high = (energy, substance) if energy < substance else (substance, energy)
    if both_stats:
        return 1 if low + own > other else -1 if high + own < other else 0
    # The other side piles its support on its better stat, and the winner must outdo it in both.
    if (1 - low + other if low <= other else 0) + (1 - high if high <= 0 else 0) <= own:
        return 1
    return -1 if (1 + high + own if high >= -own else 0) + (1 + low if low >= 0 else 0) <= other else 0


class Outlook:
    """The three zones as the turn player finds them. Its fighters may be changed, to ask "what if"."""

    def __init__(self, game: Fronts) -> None:
        self.game, self.seat = game, game.state.turn_seat
        self.both_stats = game.options["support"] == "both_stats"
        self.hit, self.wound = hit_worth(game, 1 - self.seat), hit_worth(game, self.seat)
        self._sides: dict[str, tuple[list[Fighter], list[Fighter]]] = {}
        self._fights: dict[int, Fight | None] = {}
        self._threats: dict[tuple[object, ...], float] = {}

    def sides(self, zone: str) -> tuple[list[Fighter], list[Fighter]]:
        """The turn player's, then the opponent's."""
        if zone not in self._sides:
            game, seat = self.game, self.seat
            changed = {key for key in _VALUES if game.may_change(key, zone)}
            self._sides[zone] = _side(game, seat, zone, changed), _side(game, 1 - seat, zone, changed)
        return self._sides[zone]

    def find(self, card: Card) -> Fighter | None:
        lying = self.sides(card.zone)[card.seat != self.seat] if card.zone in ERAS else ()
        return next((each for each in lying if each.card is card), None)

    def duel(self, attacker: Fighter, backing: int, defender: Fighter, cover: int) -> float:
        """The attacker's gain. `backing` and `cover` are all of each side's support, these two's included."""
        (energy, substance), (other_energy, other_substance) = attacker.attack, defender.defence
        result = verdict(
            energy - other_energy,
            substance - other_substance,
            backing - attacker.support,
            cover - defender.support,
            self.both_stats,
        )
        return defender.worth if result > 0 else -attacker.worth if result else 0

    def _raid(self, attacker: Fighter, backing: int, standing: list[Fighter], hit: float) -> float:
        """D21: to name a defender is never worse than to leave the choice to one who can block."""
        best, cover = hit, 0
        for each in standing:
            cover += each.support
            if each.blocks:
                best = -DECISIVE
        for each in standing:
            if each.worth > best and (gain := self.duel(attacker, backing, each, cover)) > best:
                best = gain
        return best

    def attack(self, attacker: Fighter, zone: str) -> float:
        own, other = self.sides(zone)
        return self._raid(attacker, support(own), [each for each in other if each.stands], self.hit)

    def threat(self, zone: str) -> float:
        """The opponent's best attack there next turn, when all their creatures stand again."""
        own, other = self.sides(zone)
        standing = [each for each in own if each.stands]
        worst = self._threats.get(key := (zone, *standing))
        if worst is None:
            worst, backing = 0.0, sum([each.support for each in other])
            for each in other:
                if each.attacks:
                    worst = max(worst, self._raid(each, backing, standing, self.wound))
            self._threats[key] = worst
        return worst

    def threat_elsewhere(self, zone: str) -> float:
        return max([self.threat(each) for each in ERAS if each != zone])

    def after_attack(self, attacker: Fighter | None, zone: str, elsewhere: float) -> float:
        """The gain by an attack, or by none, less what the opponent can then do."""
        if attacker is None:
            return -_danger(self.threat(zone), elsewhere)
        gain = self.attack(attacker, zone)
        if gain >= DECISIVE:
            return 2 * gain
        attacker.stands = False
        danger = _danger(self.threat(zone), elsewhere)
        attacker.stands = True
        return gain - danger - 0.05

    def prospect(self, zone: str, elsewhere: float) -> float:
        """The best that the turn player can make of the combat to come in a zone."""
        best = self.after_attack(None, zone, elsewhere)
        for each in self.sides(zone)[0]:
            if each.stands and each.attacks and not each.is_new:
                best = max(best, self.after_attack(each, zone, elsewhere))
        return best

    def fight(self, seat: int) -> "Fight | None":
        if seat not in self._fights:
            self._fights[seat] = _fight_of(self.game, seat)
        return self._fights[seat]

    @cached_property
    def as_it_stands(self) -> float:
        return self.with_turned([])

    def with_turned(self, fighters: Iterable[Fighter]) -> float:
        """The prospect for the rest of this turn, were these standing creatures sideways and the reverse."""
        game, fighters = self.game, list(fighters)
        zone, declared = game.turn_zone or ERAS[0], game.combatant(self.seat)
        for each in fighters:
            each.stands = not each.stands
        if declared is not None and (attacker := self.find(declared)):
            gain = self.attack(attacker, zone)
        elif game.state.phase in ("bonus", "normalise") or game.state.stage == "over":
            gain = self.after_attack(None, zone, self.threat_elsewhere(zone))
        else:
            gain = self.prospect(zone, self.threat_elsewhere(zone))
        for each in fighters:
            each.stands = not each.stands
        return gain


def support(fighters: list[Fighter]) -> int:
    return sum([each.support for each in fighters if each.stands])


def _danger(one: float, other: float) -> float:
    """The opponent attacks in one zone a turn, so a second weak zone counts for less."""
    return _CAUTION * (max(one, other) + 0.3 * min(one, other))


class Fight:
    """The fight under way, from one seat's side."""

    def __init__(self, game: Fronts, own: Card, enemy: Card) -> None:
        self.energy = game.value(own, "energy") - game.value(enemy, "energy")
        self.substance = game.value(own, "substance") - game.value(enemy, "substance")
        self.backing, self.cover = (
            sum([game.support_of(c) for c in game.standing(main.seat, main.zone) if c is not main])
            for main in (own, enemy)
        )
        self._both_stats = game.options["support"] == "both_stats"
        self._stakes = (0.0, creature_worth(enemy.face), -creature_worth(own.face))

    def now(self) -> float:
        """The gain if both sides pass."""
        return self._stakes[verdict(self.energy, self.substance, 0, 0, False)]

    def end(self, energy: int = 0, substance: int = 0, spent: int = 0) -> float:
        """The gain once both have given all their support, after a change that takes `spent` of one's own."""
        leads = self.energy + energy, self.substance + substance
        return self._stakes[verdict(*leads, self.backing - spent, self.cover, self._both_stats)]


def _fight_of(game: Fronts, seat: int) -> Fight | None:
    own, enemy = game.combatant(seat), game.combatant(1 - seat)
    is_on = own and enemy and own.face.type == enemy.face.type == "creature"
    return Fight(game, own, enemy) if own and enemy and is_on else None
