"""Predicts fights from the cards that lie face up. Every gain is measured in cards."""

from collections.abc import Collection, Iterable
from functools import cached_property, lru_cache

from msgspec import Struct

from rules.effects import Context, Grant
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.game import DoctorWho
from rules.kernel import Card, Face

DECISIVE = 50.0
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
    """Return what a creature is worth, from its print."""
    numbers = face.numbers
    body = numbers["energy"] + numbers["substance"]
    return 0.7 + 0.2 * body + 0.2 * numbers["support"] + 0.2 * len(face.abilities)


def hit_worth(game: DoctorWho, seat: int) -> float:
    """Return what a direct attack on a seat is worth."""
    left = len(game.cards("time", seat))
    return DECISIVE if left < 2 else 2.2 + 10 / left


@lru_cache(maxsize=4096)
def _has_combat_trigger(face: Face) -> bool:
    return any("when:attacks" in each.keys or "when:defends" in each.keys for each in face.abilities)


def _stats_after_triggers(game: DoctorWho, card: Card, key: str, stats: tuple[int, int]) -> tuple[int, int]:
    energy, substance = stats
    for line, ability in enumerate(card.face.abilities):
        if key in ability.keys and ability.is_about_itself and ability.effect:
            ctx, step = Context(game, card.seat, card, ability, line), ability.effect.sentences[0].step
            if isinstance(step, Grant) and step.cards.includes(ctx, card):
                keys = step.quality.keys()
                energy += step.quality.amount(ctx, "energy") if "energy" in keys else 0
                substance += step.quality.amount(ctx, "substance") if "substance" in keys else 0
    return energy, substance


def new_fighter(card: Card) -> Fighter:
    """Return a creature in hand as it would be once played."""
    numbers = card.face.numbers
    stats = numbers["energy"], numbers["substance"]
    return Fighter(card, stats, stats, numbers["support"], creature_worth(card.face))


def _side(game: DoctorWho, seat: int, zone: str, changed: Collection[str]) -> list[Fighter]:
    """Return a seat's creatures in a zone. Only the values in `changed` can differ from the print."""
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
        if _has_combat_trigger(face) and card is not game.combatant(seat):
            fighter.attack = _stats_after_triggers(game, card, "when:attacks", stats)
            fighter.defence = _stats_after_triggers(game, card, "when:defends", stats)
        found.append(fighter)
    return found


def fight_result(energy: int, substance: int, own: int, other: int, both_stats: bool) -> int:
    """D23, D25: return 1 for a win and -1 for a loss, given the lead in each stat and the support left."""
    low, high = (energy, substance) if energy < substance else (substance, energy)
    if both_stats:
        return 1 if low + own > other else -1 if high + own < other else 0
    # The other side piles its support on its better stat, and the winner must outdo it in both.
    if (1 - low + other if low <= other else 0) + (1 - high if high <= 0 else 0) <= own:
        return 1
    return -1 if (1 + high + own if high >= -own else 0) + (1 + low if low >= 0 else 0) <= other else 0


class Forecast:
    """The three zones as the turn player finds them. Its fighters may be changed, to ask "what if"."""

    def __init__(self, game: DoctorWho) -> None:
        self.game, self.seat = game, game.state.turn_seat
        self.both_stats = game.options["support"] == "both_stats"
        self.hit, self.hit_on_self = hit_worth(game, 1 - self.seat), hit_worth(game, self.seat)
        self._sides: dict[str, tuple[list[Fighter], list[Fighter]]] = {}
        self._fights: dict[int, Fight | None] = {}
        self._threats: dict[tuple[object, ...], float] = {}

    def sides(self, zone: str) -> tuple[list[Fighter], list[Fighter]]:
        """Return the turn player's creatures in a zone, and then the opponent's."""
        if zone not in self._sides:
            game, seat = self.game, self.seat
            changed = game.abilities.altered
            self._sides[zone] = _side(game, seat, zone, changed), _side(game, 1 - seat, zone, changed)
        return self._sides[zone]

    def find(self, card: Card) -> Fighter | None:
        """Return the fighter for a creature in play."""
        lying = self.sides(card.zone)[card.seat != self.seat] if card.zone in ERAS else ()
        return next((each for each in lying if each.card is card), None)

    def duel(self, attacker: Fighter, own_support: int, defender: Fighter, enemy_support: int) -> float:
        """Return the attacker's gain from a fight. Each side's support includes that of its fighter."""
        (energy, substance), (other_energy, other_substance) = attacker.attack, defender.defence
        result = fight_result(
            energy - other_energy,
            substance - other_substance,
            own_support - attacker.support,
            enemy_support - defender.support,
            self.both_stats,
        )
        return defender.worth if result > 0 else -attacker.worth if result else 0

    def _best_attack(self, attacker: Fighter, own_support: int, standing: list[Fighter], hit: float) -> float:
        """D21: return the most that an attacker gains. Naming a defender is never worse than a block."""
        best, enemy_support = hit, 0
        for each in standing:
            enemy_support += each.support
            if each.blocks:
                best = -DECISIVE
        for each in standing:
            if each.worth > best and (gain := self.duel(attacker, own_support, each, enemy_support)) > best:
                best = gain
        return best

    def attack(self, attacker: Fighter, zone: str) -> float:
        """Return the most that the turn player gains by attacking with a creature."""
        own, other = self.sides(zone)
        return self._best_attack(attacker, support(own), [each for each in other if each.stands], self.hit)

    def threat(self, zone: str) -> float:
        """Return the gain of the opponent's best attack in a zone next turn, when all of theirs stand."""
        own, other = self.sides(zone)
        standing = [each for each in own if each.stands]
        worst = self._threats.get(key := (zone, *standing))
        if worst is None:
            worst, own_support = 0.0, sum([each.support for each in other])
            for each in other:
                if each.attacks:
                    worst = max(worst, self._best_attack(each, own_support, standing, self.hit_on_self))
            self._threats[key] = worst
        return worst

    def threat_elsewhere(self, zone: str) -> float:
        """Return the worst threat in the other two zones."""
        return max([self.threat(each) for each in ERAS if each != zone])

    def after_attack(self, attacker: Fighter | None, zone: str, elsewhere: float) -> float:
        """Return the gain by an attack, or by none, less what the opponent can then do."""
        if attacker is None:
            return -_danger(self.threat(zone), elsewhere)
        gain = self.attack(attacker, zone)
        if gain >= DECISIVE:
            return 2 * gain
        attacker.stands = False
        danger = _danger(self.threat(zone), elsewhere)
        attacker.stands = True
        return gain - danger - 0.05

    def best_combat(self, zone: str, elsewhere: float) -> float:
        """Return the most that the turn player can gain from this turn's combat in a zone."""
        best = self.after_attack(None, zone, elsewhere)
        for each in self.sides(zone)[0]:
            if each.stands and each.attacks and not each.is_new:
                best = max(best, self.after_attack(each, zone, elsewhere))
        return best

    def fight(self, seat: int) -> "Fight | None":
        """Return the fight under way as a seat sees it, if there is one."""
        if seat not in self._fights:
            self._fights[seat] = _fight_of(self.game, seat)
        return self._fights[seat]

    @cached_property
    def current_gain(self) -> float:
        """The gain for the rest of the turn if nothing changes."""
        return self.with_turned([])

    def with_turned(self, fighters: Iterable[Fighter]) -> float:
        """Return the gain for the rest of the turn if each of these creatures stood, or turned sideways."""
        game, fighters = self.game, list(fighters)
        zone, declared = game.this_turn.zone or ERAS[0], game.combatant(self.seat)
        for each in fighters:
            each.stands = not each.stands
        if declared is not None and (attacker := self.find(declared)):
            gain = self.attack(attacker, zone)
        elif game.state.phase in ("bonus", "normalise") or game.state.stage == "over":
            gain = self.after_attack(None, zone, self.threat_elsewhere(zone))
        else:
            gain = self.best_combat(zone, self.threat_elsewhere(zone))
        for each in fighters:
            each.stands = not each.stands
        return gain


def support(fighters: list[Fighter]) -> int:
    """Return the support that these creatures have left to give."""
    return sum([each.support for each in fighters if each.stands])


def _danger(one: float, other: float) -> float:
    """Weigh two threats together. The opponent attacks in one zone a turn, so the lesser counts less."""
    return _CAUTION * (max(one, other) + 0.3 * min(one, other))


class Fight:
    """The fight under way, from one seat's side."""

    def __init__(self, game: DoctorWho, own: Card, enemy: Card) -> None:
        self.energy = game.value(own, "energy") - game.value(enemy, "energy")
        self.substance = game.value(own, "substance") - game.value(enemy, "substance")
        self.own_support, self.enemy_support = (
            sum([game.support_of(c) for c in game.standing(main.seat, main.zone) if c is not main])
            for main in (own, enemy)
        )
        self._both_stats = game.options["support"] == "both_stats"
        self._stakes = (0.0, creature_worth(enemy.face), -creature_worth(own.face))

    def now(self) -> float:
        """Return the gain if both sides pass."""
        return self._stakes[fight_result(self.energy, self.substance, 0, 0, False)]

    def end(self, energy: int = 0, substance: int = 0, spent: int = 0) -> float:
        """Return the gain once all support is given, after a change that uses `spent` of one's own."""
        leads = self.energy + energy, self.substance + substance
        return self._stakes[
            fight_result(*leads, self.own_support - spent, self.enemy_support, self._both_stats)
        ]


def _fight_of(game: DoctorWho, seat: int) -> Fight | None:
    own, enemy = game.combatant(seat), game.combatant(1 - seat)
    is_on = own and enemy and own.face.type == enemy.face.type == "creature"
    return Fight(game, own, enemy) if own and enemy and is_on else None
