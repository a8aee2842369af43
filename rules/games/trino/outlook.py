"""How the race stands as one seat sees it, and so what everything is worth to that seat, in cards."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.effects import Context
from rules.games.trino.corners import CORNERS, attribute_of
from rules.games.trino.field import Field
from rules.games.trino.reading import ADVANTAGE, LAW, Goal, Reading, Yield, is_for_own_side, read, reading_of
from rules.kernel import Card, Face, TableConfig

WIN = 50.0
_RACE = 15.0  # the worth of the whole way to a goal
_TURNS = 6  # that the whole way takes
_USUAL_SPANS = {"counters": 45, "hand": 15, "field": 10}
_FEAR = 0.5  # the opponent's progress against one's own, while the race is level
_CAUGHT = 0.7  # the chance that a card becomes a trophy, if the opponent takes them
_SPARE_COUNTERS = 6  # against attackers and boosts that are yet to come


class Plan(NamedTuple):
    """The red text by which a seat means to win, whether or not it is `enacted` yet."""

    law: Reading
    enacted: bool


@lru_cache(maxsize=64)
def _usual_laws(terms: TableConfig) -> list[Reading]:
    """For each deck list, its commonest way to win."""
    laws = []
    for player in terms.setup.players:
        faces = Counter[Face](face for face in player.deck.faces(terms.cards) if reading_of(face).goals)
        laws.append(reading_of(faces.most_common(1)[0][0]) if faces else Reading())
    return laws


def _raised_corners(game: Field) -> list[set[str]]:
    """For each seat, the corners that a continuous effect may be changing on its field."""
    raised: list[set[str]] = [set(), set()]
    for corner in CORNERS:
        for card, ability, _ in game.abilities.active.get("value:" + corner, ()):
            for seat in (card.seat,) if card is not None and is_for_own_side(ability) else (0, 1):
                raised[seat].add(corner)
    return raised


class Outlook:
    def __init__(self, game: Field, seat: int) -> None:
        self.game, self.seat, self.foe = game, seat, 1 - seat
        self.fields = [game.standing(0), game.standing(1)]
        self.hand = [card for card in game.cards("hand", seat) if card.known >> seat & 1]
        self._changed = {each.card for each in game.state.modifiers} | {
            card.host for card in game.cards_in("field")
        }
        self._raised = _raised_corners(game)
        self._hits: dict[Card, float] = {}
        self._drained: dict[int, list[tuple[float, Card]]] = {}
        self._numbers: dict[Card, Mapping[str, int]] = {}
        self.plans = [self._plan(0), self._plan(1)]
        self._house = read(tuple(game.terms.extra_rules))
        self.goals = [self._goals(0), self._goals(1)]
        self.left = [
            min([self._share_left(each, goal) for goal in self.goals[each]], default=1) for each in (0, 1)
        ]
        self.turns = 0.5 + (_TURNS - 1) * min(self.left)
        self.prices = {(ADVANTAGE, seat): 1.0, (ADVANTAGE, self.foe): -1.0, ("counters", seat): 0.05}
        for each, weight in (
            (seat, 1),
            (self.foe, -_FEAR - max(0, self.left[seat] - self.left[self.foe]) * 2),
        ):
            for goal in self.goals[each]:
                key = goal.stock, each if goal.own else 1 - each
                price = weight * (1 if goal.rising else -1) * _RACE / self._span(goal)
                self.prices[key] = self.prices.get(key, 0) + price
        self.prices[LAW, seat] = 2
        self.prices[LAW, self.foe] = -2 if self.left[self.foe] else -WIN / 2

    # The race

    def _plan(self, seat: int) -> Plan:
        for card in self.fields[seat] + (self.hand if seat == self.seat else []):
            if (law := reading_of(card.face)).goals:
                return Plan(law, card.zone == "field")
        return Plan(_usual_laws(self.game.terms)[seat], False)

    def _goals(self, seat: int) -> tuple[Goal, ...]:
        goals, theirs = self.plans[seat].law.goals + self._house.goals, self.plans[1 - seat]
        # T11: a rule that binds both is a way to win only for one who is ahead in it.
        for goal in theirs.law.perils if theirs.enacted else ():
            if self.distance(seat, goal) < self.distance(1 - seat, goal):
                goals += (goal,)
        return tuple(dict.fromkeys(goals))

    def stock(self, stock: str, seat: int) -> int:
        if stock in ("counters", "damage"):
            return self.game.counter(seat, stock)
        return len(self.fields[seat] if stock == "field" else self.game.cards(stock, seat))

    def distance(self, seat: int, goal: Goal) -> int:
        held = self.stock(goal.stock, seat if goal.own else 1 - seat)
        return max(0, goal.limit - held if goal.rising else held - goal.limit)

    def _span(self, goal: Goal) -> float:
        if goal.rising:
            return max(5, goal.limit)
        return max(5, _USUAL_SPANS.get(goal.stock, 0.8 * self.game.options["deck_size"]) - goal.limit)

    def _share_left(self, seat: int, goal: Goal) -> float:
        distance: float = self.distance(seat, goal)
        if (
            goal.stock == "counters" and not goal.rising
        ):  # T7: they last as long as discards outweigh the hits
            return max(0.15, min(1, 0.9 + (distance - 4 * self.drain(seat)) / 90))
        return min(1, distance / self._span(goal))

    def _for_hits(self, seat: int) -> tuple[Yield, ...]:
        return self.plans[seat].law.for_hits + self._house.for_hits

    def _drains(self, seat: int) -> list[tuple[float, Card]]:
        """The counters that each of a seat's cards would take by a hit."""
        if seat in self._drained:
            return self._drained[seat]
        tolls = [each for each in self._for_hits(seat) if each.stock == "counters" and not each.own]
        drains = self._drained[seat] = []
        for card in self.fields[seat] if tolls else ():
            if "no_attack" not in reading_of(card.face).qualities:
                drain = 0.0
                for each in tolls:
                    drain -= each.amount * (self.numbers(card)[each.corner] if each.corner else 1)
                drains.append((drain, card))
        return drains

    def drain(self, seat: int, hitting: list[Card] | None = None) -> float:
        total = 0.0
        for drain, card in self._drains(seat):
            total += drain if hitting is None or card in hitting else 0
        return total

    @cached_property
    def shortfall(self) -> float:
        """T12: the counters that the seat lacks to be safe until its next discard phase."""
        limits = [goal.limit for goal in self.goals[self.foe] if goal[:3] == ("counters", False, False)]
        if not limits:
            return 0
        own = (card for card in self.fields[self.seat] if "no_block" not in reading_of(card.face).qualities)
        blockers, total = len(list(own)) // 2, 0.0
        for drain, card in sorted(self._drains(self.foe), key=lambda each: -each[0]):
            if blockers and "unblockable" not in reading_of(card.face).qualities:
                blockers -= 1
            else:
                total += drain
        return max(limits) + total + _SPARE_COUNTERS - self.game.counter(self.seat, "counters")

    # Prices

    def total(
        self, seat: int, yields: Iterable[Yield], card: Card | None = None, ctx: Context | None = None
    ) -> float:
        """The worth of what a card of `seat` yields. With `ctx`, only of what is possible now."""
        total = 0.0
        for stock, own, amount, corner, needs in yields:
            price = self.prices.get((stock, seat if own else 1 - seat))
            if price and not (needs and ctx and not needs.possible(ctx)):
                total += price * amount * (self.numbers(card)[corner] if corner and card else 1)
        return total

    def numbers(self, card: Card) -> Mapping[str, int]:
        found = self._numbers.get(card)
        if found is None:
            found = card.face.numbers
            corners = CORNERS if card.id in self._changed else self._raised[card.seat]
            if corners and card.zone == "field":
                found = found | {each: self.game.value(card, each) for each in corners}
            self._numbers[card] = found
        return found

    def hit(self, card: Card) -> float:
        """What one hit by this card is worth to its controller, apart from the damage."""
        if card not in self._hits:
            yields = reading_of(card.face).hits + self._for_hits(card.seat)
            self._hits[card] = (
                self.total(card.seat, yields, card) * (1 if card.seat == self.seat else -1) if yields else 0
            )
        return self._hits[card]

    def damage(self, seat: int) -> float:
        """What a seat gains by each point of damage that it deals."""
        return 0.002 + self.prices.get(("damage", 1 - seat), 0) * (1 if seat == self.seat else -1)

    def trophy(self, seat: int) -> float:
        """What a seat gains by each card that it beats, besides being rid of it."""
        yields = self.plans[seat].law.for_kills + self._house.for_kills
        return self.total(seat, yields) * (1 if seat == self.seat else -1)

    @cached_property
    def blocking(self) -> float:
        """What one more ready blocker saves the seat in a turn."""
        hits = [
            self.hit(card) + self.damage(self.foe) * 3
            for card in self.fields[self.foe]
            if not reading_of(card.face).qualities & {"no_attack", "unblockable"}
        ]
        hits.sort(reverse=True)
        return hits[min(len(hits) - 1, len(self.fields[self.seat]) // 2)] if hits else 0

    @cached_property
    def _trophies(self) -> tuple[float, float]:
        return self.trophy(0), self.trophy(1)

    @cached_property
    def _colours(self) -> list[list[str]]:
        return [[attribute_of(card) for card in field] for field in self.fields]

    def lasting(self, card: Card) -> float:
        """What a card is worth to its controller for as long as it stays on the field."""
        seat, reading = card.seat, reading_of(card.face)
        sign, qualities, turns = 1 if seat == self.seat else -1, reading.qualities, self.turns
        numbers = self.numbers(card).values()
        worth = 0.2 + 0.02 * sum(numbers) + 0.3 * reading.other_lines * (not reading.is_red)
        if reading.each_turn:
            worth += max(0, sign * self.total(seat, reading.each_turn, card)) * turns * 0.8
        if reading.at_times:
            worth += sign * self.total(seat, reading.at_times, card) * 0.5
        if "no_attack" not in qualities:
            waits = card.zone != "field" and self.game.state.turn_seat == seat and "swift" not in qualities
            attack = (self.hit(card) + self.damage(seat) * max(numbers)) * (
                0.9 if "unblockable" in qualities else 0.55
            )
            if trophy := self._trophies[seat]:
                prey = sum(map(self._colours[1 - seat].count, reading.hunts))
                attack += trophy * (0.1 * min(3, prey) + 0.03 * len(reading.hunts) + 0.02 * max(numbers))
            worth += attack * max(0, turns - waits)
        if seat == self.seat and "no_block" not in qualities:
            worth += 0.4 * self.blocking * turns * min(1, (sum(numbers) - max(numbers)) / 7)
        if reading.goals and card.zone == "field":
            worth += 3
        return worth

    def playing(self, card: Card) -> float:
        """What the seat gains by playing a card now."""
        game, seat, reading = self.game, self.seat, reading_of(card.face)
        worth = 0.0
        for line, yields in reading.played:
            ctx = Context(game, seat, card, card.face.abilities[line], line)
            if (
                ctx.ability.holds(ctx)
                and ctx.ability.effect
                and ctx.ability.effect.sentences[0].step.possible(ctx)
            ):
                worth += self.total(seat, yields, card, ctx) + WIN / 2 * self._finishes(yields)
            elif reading.is_spent:
                return -0.5
        if reading.stacks and self.fields[seat]:
            strength = self.total(seat, self._for_hits(seat), card) + 0.08 * self._trophies[seat] * max(
                card.face.numbers.values()
            )
            worth += (
                0.06 * sum(card.face.numbers.values())
                + 0.7 * strength * self.turns
                - _CAUGHT * self._trophies[self.foe]
            )
        elif not reading.is_spent:
            worth += (
                self.lasting(card) - _CAUGHT * self._trophies[self.foe] + self.prices.get(("field", seat), 0)
            )
        worth -= self.prices.get(("hand", seat), 0)
        return self._enacting(card, reading, worth) if reading.is_red else worth

    def _finishes(self, yields: tuple[Yield, ...]) -> bool:
        """Whether this would take the seat the last of the way to a goal whose red text it has."""
        for goal in self._within_reach:
            for each in yields:
                step = each.amount if goal.rising else -each.amount
                if each[:2] == goal[:2] and 0 < self.distance(self.seat, goal) <= step:
                    return True
        return False

    @cached_property
    def _within_reach(self) -> tuple[Goal, ...]:
        has_law = self.plans[self.seat].enacted or any(reading_of(card.face).goals for card in self.hand)
        return self.goals[self.seat] if has_law else self._house.goals

    def _enacting(self, card: Card, law: Reading, body: float) -> float:
        """T9: a rule card takes the place of the last."""
        seat, plan = self.seat, self.plans[self.seat]
        if any(not self.distance(self.foe, goal) for goal in law.perils):
            return -WIN
        is_passive = not (law.for_hits or law.for_kills)
        if is_passive and any(not self.distance(seat, goal) for goal in law.goals):
            return WIN
        if plan.enacted:
            left = min([self._share_left(seat, goal) for goal in law.goals], default=1)
            return 1 if is_passive and left < self.left[seat] - 0.25 else -2
        if not law.goals:
            in_hand = any(reading_of(card.face).goals for card in self.hand)
            has_red = any(reading_of(card.face).is_red for card in self.fields[seat])
            can_wait = not (plan.law.for_hits or plan.law.for_kills) and self.left[seat] > 0.5
            return body if (in_hand or can_wait) and not has_red else -0.2
        left = min([self._share_left(seat, goal) for goal in law.goals])
        on_plan = 1 if law.goals == plan.law.goals else 0.3
        if is_passive:
            return max(0.1, body) + on_plan * 6 * max(0, 0.6 - left)
        if law.for_hits:  # its corner may not be that of the plan, by which `body` was judged
            takings = 0.0
            for each in (*self.fields[seat], card):
                takings += self.total(seat, law.for_hits, each)
            return 0.5 + 1.5 * takings
        return max(0.1, body) + on_plan * (0.5 + 1.2 * len(self.fields[seat]))
