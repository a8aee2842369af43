"""What cards are worth to one seat just now. It goes by printed numbers, which is quick and near enough."""

from functools import cached_property

from rules.effects import Context, Group
from rules.games.cyberpunk.card_types import GEAR, ZONE_OF, is_chassis, is_weapon
from rules.games.cyberpunk.coach.goals import Goals, goals_of
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import gear_on, standing
from rules.games.cyberpunk.punknaught_parts import Needs, is_material, still_needed
from rules.kernel import NO_CARD, Card, Event, Face

DECISIVE = 50.0
_WIN = 13.0  # a whole way to win, from start to finish
_POINTS = 1.8  # points, once scored, cannot be taken away
_NO_GOALS = Goals()


def _urgency(progress: float) -> float:
    """A way to win is worth more the further one has come on it."""
    return _WIN * (0.3 + 1.4 * min(1.0, progress))


class CardValues:
    """Prices cards and points for one seat, by how far it has come toward each way to win."""

    def __init__(self, game: Cyberpunk, seat: int) -> None:
        self.game, self.seat = game, seat
        self.sponsor = next(iter(standing(game, seat, "sponsor")), None)
        self.goals = goals_of(self.sponsor.face) if self.sponsor else _NO_GOALS
        self._worths: dict[Card, float] = {}
        self.table = [
            card for zone in ("runners", "locations") for card in game.cards(zone, seat) if not card.face_down
        ]

    # How far the seat has come

    @cached_property
    def income(self) -> int:
        own = self.sponsor.face.numbers["income"] if self.sponsor else 0
        return own + sum([card.face.numbers.get("income", 0) for card in self.table])

    @cached_property
    def style(self) -> float:
        points = sum([card.face.numbers.get("style", 0) for card in self.table])
        return points / int(self.game.options["style_to_win"])

    @property
    def strength(self) -> float:
        """What its runners and gear are worth in a fight."""
        total = 0.0
        for card in self.table:
            total += _strength(card.face) if "short" in card.face.numbers else 0
        return total

    @property
    def ops(self) -> float:
        return self.game.counter(self.seat, "ops") / int(self.game.options["ops_to_win"])

    @cached_property
    def _totals(self) -> dict[tuple[str, str], float]:
        return {
            (type, key): sum([c.face.numbers.get(key, 0) for c in self.table if _counts(c.face, type, key)])
            / goal
            for (type, key), goal in self.goals.totals.items()
        }

    @cached_property
    def _missing(self) -> list[tuple[Group, Context]]:
        """One entry for each card that the sponsor wants and the seat has not got."""
        found = []
        for group, count, line in self.goals.wanted:
            ctx, type = self._context(line), group.noun.type
            lying = self.game.cards(ZONE_OF[type], self.seat) if type in ZONE_OF else self.table
            for card in lying:
                count -= group.describes(ctx, card)
                if not count:
                    break
            found += [(group, ctx)] * count
        return found

    def _context(self, line: int) -> Context:
        assert self.sponsor is not None
        return Context(self.game, self.seat, self.sponsor, self.sponsor.face.abilities[line], line)

    @cached_property
    def chassis(self) -> Card | None:
        return next((card for card in self.table if is_chassis(card.face)), None)

    @cached_property
    def _parts(self) -> list[Face]:
        return [card.face for card in self.table if card.face.type == "equipment" and is_material(card.face)]

    @cached_property
    def needs(self) -> Needs:
        """What a Punknaught would lack if every part in play were welded on."""
        return still_needed(self._parts)

    @cached_property
    def sponsor_progress(self) -> float:
        """From 0 to 1: how near the sponsor's victory is."""
        goals, game = self.goals, self.game
        steps = [*self._totals.values()]
        steps += [game.counter(self.seat, id) / goal for id, goal in goals.counters.items()]
        if goals.wanted:
            steps.append(1 - len(self._missing) / sum([count for _, count, _ in goals.wanted]))
        if goals.punknaught:
            steps.append(1 - (_lack(self.needs) + (self.chassis is None)) / (_lack(Needs()) + 1))
        return max(0.0, min(1.0, *steps)) if steps else 0.0

    def is_winning_card(self, card: Card) -> bool:
        """Whether playing the card is the last step of the sponsor's victory."""
        for line in self.goals.winning_lines:
            ctx = self._context(line)
            if ctx.ability.body.answers(ctx, Event("played", self.seat, card.id)):
                return True
        return False

    # Prices

    def points(self, counter: str, count: int) -> float:
        """The worth of more ops or arrest points."""
        game = self.game
        goal = int(game.options["ops_to_win"]) if counter == "ops" else self.goals.counters.get(counter, 0)
        held = game.counter(self.seat, counter)
        if held >= goal:
            return 0
        return DECISIVE if held + count >= goal else count * _urgency(held / goal) * _POINTS / goal

    @cached_property
    def _style_price(self) -> float:
        return _urgency(self.style) / int(self.game.options["style_to_win"])

    def _toward_goals(self, face: Face) -> float:
        """What the card's style and numbers add toward a win."""
        total = face.numbers.get("style", 0) * self._style_price
        for (type, key), goal in self.goals.totals.items():
            if _counts(face, type, key):
                total += face.numbers.get(key, 0) * _urgency(self._totals[type, key]) / goal
        return total

    def worth(self, card: Card) -> float:
        """Return what a card is worth to the seat."""
        if card not in self._worths:
            self._worths[card] = self._worth(card)
        return self._worths[card]

    def _worth(self, card: Card) -> float:
        face, numbers = card.face, card.face.numbers
        if face.type == "event":
            return 2.5 if self.is_winning_card(card) and not self.has_another(card) else 0.7
        if face.type == "operation":
            return 0.4 + 0.05 * numbers["ops"]
        total = 0.15 * len(face.abilities) + self._toward_goals(face)
        if face.type == "runner":
            return total + 0.6 + _strength(face) + 0.06 * numbers["power"]
        if face.type in GEAR:
            return total + 0.1 + _strength(face)
        spare = self.income - (numbers["income"] if card.zone == "locations" else 0)
        return total + 0.2 + numbers["income"] * max(0.06, 0.7 - 0.02 * spare)

    def has_another(self, card: Card) -> bool:
        """Whether a copy lies before it in the hand, as far as all who know this card can tell."""
        hand = self.game.cards("hand", self.seat)
        earlier = hand[: hand.index(card)] if card in hand else hand
        return bool(card.known >> self.seat & 1) and any(
            each.face is card.face for each in earlier if not card.known & ~each.known
        )

    def want(self, card: Card) -> float:
        """What a card that is not yet in play adds, as one that the sponsor asks for."""
        face = card.face
        if self.goals.punknaught and face.type == "equipment":
            if is_chassis(face):
                return -1.0 if self.chassis else 1 + 2 * self.sponsor_progress
            if is_material(face) and still_needed([*self._parts, face]) != self.needs:
                return 0.5 + 2 * self.sponsor_progress
        if not self.goals.wanted:
            return 0
        filled = len([group for group, ctx in self._missing if group.describes(ctx, card)])
        if filled and filled == len(self._missing) and min(self._totals.values(), default=1) >= 1:
            return DECISIVE
        return filled * 3 / len(self.goals.wanted)

    # Gear

    def fit(self, gear: Card, runner: Card) -> float:
        """What a piece of gear would add on a runner, which has room for it."""
        face, numbers = gear.face, runner.face.numbers
        held = [card for card in gear_on(self.game, runner) if card is not gear]
        gain, strength = self.worth(gear), numbers["short"] + numbers["defense"]
        empathy = numbers["empathy"] + runner.counters.get("therapy", 0)
        for card in held:
            empathy += card.face.numbers.get("empathy", 0)
            strength += card.face.numbers.get("short", 0) + card.face.numbers.get("defense", 0)
        if face.type == "cyber":
            after = empathy + face.numbers["empathy"]
            for card in held:
                if card.face.type == "cyber" and card.face.word("slot") == face.word("slot"):
                    gain -= self.worth(card) + 0.1
                    after -= card.face.numbers["empathy"]
            if after <= 1:  # C21
                gain -= _strength(face) + face.numbers["style"] * self._style_price
                if empathy > 1:
                    gain -= 0.3 + 0.04 * strength + numbers["style"] * self._style_price
        else:
            if is_weapon(face) and (rivals := [card.face for card in held if is_weapon(card.face)]):
                is_second_blade = runner.face.has("roles", "martial_artist") and face.has("traits", "melee")
                if not is_second_blade or len(rivals) > 1:
                    gain -= min(_strength(face), max(_strength(rival) for rival in rivals))
            if not any(card.face.type == "equipment" for card in held):
                gain += 0.2  # C28: it takes a hit for its runner
        return gain + 0.008 * strength

    def best_fit(self, gear: Card) -> float:
        """Return what gear would add on the runner that it suits best, or on a location."""
        best = -1.0
        is_bulky = gear.face.type == "equipment" and not is_weapon(gear.face)
        loaded = {c.host for c in self.table if c.face.type == "equipment" and not is_weapon(c.face)}
        for card in self.table:
            if card.host != NO_CARD or card.id == gear.host:
                continue
            if card.face.type == "runner" and not (is_bulky and card.id in loaded):
                best = max(best, self.fit(gear, card))
            elif card.face.type == "location" and gear.face.type == "equipment":
                best = max(best, self.on_location(gear, card))
        return best

    def on_location(self, gear: Card, location: Card) -> float:
        """What equipment adds while it lies on a location. The best guarded is the best."""
        numbers = location.face.numbers
        security = 0.003 * min(50, numbers["m_sec"] + numbers["e_sec"])
        return gear.face.numbers["style"] * self._style_price - 0.25 + security


def _strength(face: Face) -> float:
    numbers = face.numbers
    return 0.1 * numbers["short"] + 0.03 * numbers["long"] + 0.09 * numbers["defense"]


def _counts(face: Face, type: str, key: str) -> bool:
    """Whether a card adds to a total. A runner's numbers include its gear's."""
    return type in ("", face.type) or (type == "runner" and face.type in GEAR)


def _lack(needs: Needs) -> float:
    return needs.wheels / 4 + needs.armor + needs.lift + needs.gun
