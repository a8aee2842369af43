"""Works out how near each player is to winning, as one seat sees it, and what that makes things worth."""

from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cached_property, lru_cache
from typing import NamedTuple

from rules.effects import Context
from rules.games.trino.coach.summaries import (
    ADVANTAGE,
    RULE_CARD,
    Change,
    Goal,
    Summary,
    is_for_own_side,
    summarise,
    summary_of,
)
from rules.games.trino.corners import CORNERS, attribute_of
from rules.games.trino.game import Trino
from rules.kernel import Card, Face, TableConfig

WIN = 50.0
_WHOLE_GOAL = 15.0  # the worth of the whole way to a goal
_TURNS = 6  # that the whole way takes
_USUAL_SPANS = {"counters": 45, "hand": 15, "field": 10}
_OPPONENT_WEIGHT = 0.5  # the opponent's progress against one's own, while the race is level
_CAPTURE_CHANCE = 0.7  # the chance that a card is beaten and set aside, if the opponent's red text does that
_SPARE_COUNTERS = 6  # against attackers and boosts that are yet to come


class Plan(NamedTuple):
    """The red text by which a seat means to win, whether or not it is `in_play` yet."""

    red_text: Summary
    in_play: bool


@lru_cache(maxsize=64)
def _usual_red_texts(terms: TableConfig) -> list[Summary]:
    """Return for each deck list its commonest way to win."""
    found = []
    for player in terms.setup.players:
        faces = Counter[Face](face for face in player.deck.faces(terms.cards) if summary_of(face).goals)
        found.append(summary_of(faces.most_common(1)[0][0]) if faces else Summary())
    return found


def _raised_corners(game: Trino) -> list[set[str]]:
    """Return for each seat the corners that a continuous effect may be changing on its field."""
    raised: list[set[str]] = [set(), set()]
    for corner in CORNERS:
        for card, ability, _ in game.abilities.active.get("value:" + corner, ()):
            for seat in (card.seat,) if card is not None and is_for_own_side(ability) else (0, 1):
                raised[seat].add(corner)
    return raised


class Evaluation:
    """One seat's judgement of the table as it now stands. Every worth is in cards.

    `left` is the share of the way to a win that each seat has yet to go, `turns` how long the game should
    still last, and `prices` the worth of one more of each seat's quantities.
    """

    def __init__(self, game: Trino, seat: int) -> None:
        self.game, self.seat, self.foe = game, seat, 1 - seat
        self.fields = [game.standing(0), game.standing(1)]
        self.hand = [card for card in game.cards("hand", seat) if card.known >> seat & 1]
        self._changed = {each.card for each in game.state.modifiers} | {
            card.host for card in game.cards_in("field")
        }
        self._raised = _raised_corners(game)
        self._hits: dict[Card, float] = {}
        self._taken_by_hits: dict[int, list[tuple[float, Card]]] = {}
        self._numbers: dict[Card, Mapping[str, int]] = {}
        self.plans = [self._plan(0), self._plan(1)]
        self._extra_rules = summarise(tuple(game.terms.extra_rules))
        self.goals = [self._goals(0), self._goals(1)]
        self.left = [
            min([self._share_left(each, goal) for goal in self.goals[each]], default=1) for each in (0, 1)
        ]
        self.turns = 0.5 + (_TURNS - 1) * min(self.left)
        self.prices = {(ADVANTAGE, seat): 1.0, (ADVANTAGE, self.foe): -1.0, ("counters", seat): 0.05}
        for each, weight in (
            (seat, 1),
            (self.foe, -_OPPONENT_WEIGHT - max(0, self.left[seat] - self.left[self.foe]) * 2),
        ):
            for goal in self.goals[each]:
                key = goal.quantity, each if goal.own else 1 - each
                price = weight * (1 if goal.rising else -1) * _WHOLE_GOAL / self._span(goal)
                self.prices[key] = self.prices.get(key, 0) + price
        self.prices[RULE_CARD, seat] = 2
        self.prices[RULE_CARD, self.foe] = -2 if self.left[self.foe] else -WIN / 2

    # Goals

    def _plan(self, seat: int) -> Plan:
        for card in self.fields[seat] + (self.hand if seat == self.seat else []):
            if (red_text := summary_of(card.face)).goals:
                return Plan(red_text, card.zone == "field")
        return Plan(_usual_red_texts(self.game.terms)[seat], False)

    def _goals(self, seat: int) -> tuple[Goal, ...]:
        goals, theirs = self.plans[seat].red_text.goals + self._extra_rules.goals, self.plans[1 - seat]
        # T11: a rule that binds both is a way to win only for one who is ahead in it.
        for goal in theirs.red_text.opponent_goals if theirs.in_play else ():
            if self.distance(seat, goal) < self.distance(1 - seat, goal):
                goals += (goal,)
        return tuple(dict.fromkeys(goals))

    def quantity(self, quantity: str, seat: int) -> int:
        """Return a seat's counter, or the size of its zone."""
        if quantity in ("counters", "damage"):
            return self.game.counter(seat, quantity)
        return len(self.fields[seat] if quantity == "field" else self.game.cards(quantity, seat))

    def distance(self, seat: int, goal: Goal) -> int:
        """Return by how much a seat is short of a goal."""
        held = self.quantity(goal.quantity, seat if goal.own else 1 - seat)
        return max(0, goal.limit - held if goal.rising else held - goal.limit)

    def _span(self, goal: Goal) -> float:
        """Return the whole distance to a goal, from the start of a game."""
        if goal.rising:
            return max(5, goal.limit)
        return max(5, _USUAL_SPANS.get(goal.quantity, 0.8 * self.game.options["deck_size"]) - goal.limit)

    def _share_left(self, seat: int, goal: Goal) -> float:
        distance: float = self.distance(seat, goal)
        if goal.quantity == "counters" and not goal.rising:
            # T7: they last as long as discards outweigh the hits.
            return max(0.15, min(1, 0.9 + (distance - 4 * self.counters_taken(seat)) / 90))
        return min(1, distance / self._span(goal))

    def _for_hits(self, seat: int) -> tuple[Change, ...]:
        return self.plans[seat].red_text.for_hits + self._extra_rules.for_hits

    def _counters_by_hitter(self, seat: int) -> list[tuple[float, Card]]:
        """Return the counters that each of a seat's cards would take by a hit."""
        if seat in self._taken_by_hits:
            return self._taken_by_hits[seat]
        losses = [each for each in self._for_hits(seat) if each.quantity == "counters" and not each.own]
        takes = self._taken_by_hits[seat] = []
        for card in self.fields[seat] if losses else ():
            if "no_attack" not in summary_of(card.face).qualities:
                taken = 0.0
                for each in losses:
                    taken -= each.amount * (self.numbers(card)[each.corner] if each.corner else 1)
                takes.append((taken, card))
        return takes

    def counters_taken(self, seat: int, hitting: list[Card] | None = None) -> float:
        """T12: return the counters that a seat's cards take if all hit, or only those `hitting`."""
        total = 0.0
        for taken, card in self._counters_by_hitter(seat):
            total += taken if hitting is None or card in hitting else 0
        return total

    @cached_property
    def shortfall(self) -> float:
        """T12: the counters that the seat lacks to be safe until its next discard phase."""
        limits = [goal.limit for goal in self.goals[self.foe] if goal[:3] == ("counters", False, False)]
        if not limits:
            return 0
        own = (card for card in self.fields[self.seat] if "no_block" not in summary_of(card.face).qualities)
        blockers, total = len(list(own)) // 2, 0.0
        for taken, card in sorted(self._counters_by_hitter(self.foe), key=lambda each: -each[0]):
            if blockers and "unblockable" not in summary_of(card.face).qualities:
                blockers -= 1
            else:
                total += taken
        return max(limits) + total + _SPARE_COUNTERS - self.game.counter(self.seat, "counters")

    # Prices

    def total(
        self, seat: int, changes: Iterable[Change], card: Card | None = None, ctx: Context | None = None
    ) -> float:
        """Return the worth of the changes that a card of `seat` makes. With `ctx`, of the possible ones."""
        total = 0.0
        for quantity, own, amount, corner, needs in changes:
            price = self.prices.get((quantity, seat if own else 1 - seat))
            if price and not (needs and ctx and not needs.possible(ctx)):
                total += price * amount * (self.numbers(card)[corner] if corner and card else 1)
        return total

    def numbers(self, card: Card) -> Mapping[str, int]:
        """Return a card's three numbers as they now stand."""
        found = self._numbers.get(card)
        if found is None:
            found = card.face.numbers
            corners = CORNERS if card.id in self._changed else self._raised[card.seat]
            if corners and card.zone == "field":
                found = found | {each: self.game.value(card, each) for each in corners}
            self._numbers[card] = found
        return found

    def hit(self, card: Card) -> float:
        """Return what one hit by this card is worth to its controller, apart from the damage."""
        if card not in self._hits:
            changes = summary_of(card.face).hits + self._for_hits(card.seat)
            self._hits[card] = (
                self.total(card.seat, changes, card) * (1 if card.seat == self.seat else -1) if changes else 0
            )
        return self._hits[card]

    def damage(self, seat: int) -> float:
        """Return what a seat gains by each point of damage that it deals."""
        return 0.002 + self.prices.get(("damage", 1 - seat), 0) * (1 if seat == self.seat else -1)

    def kill_reward(self, seat: int) -> float:
        """Return what a seat gains by each card that it beats, besides being rid of it."""
        changes = self.plans[seat].red_text.for_kills + self._extra_rules.for_kills
        return self.total(seat, changes) * (1 if seat == self.seat else -1)

    @cached_property
    def blocking(self) -> float:
        """What one more ready blocker saves the seat in a turn."""
        hits = [
            self.hit(card) + self.damage(self.foe) * 3
            for card in self.fields[self.foe]
            if not summary_of(card.face).qualities & {"no_attack", "unblockable"}
        ]
        hits.sort(reverse=True)
        return hits[min(len(hits) - 1, len(self.fields[self.seat]) // 2)] if hits else 0

    @cached_property
    def _kill_rewards(self) -> tuple[float, float]:
        return self.kill_reward(0), self.kill_reward(1)

    @cached_property
    def _colours(self) -> list[list[str]]:
        return [[attribute_of(card) for card in field] for field in self.fields]

    def lasting(self, card: Card) -> float:
        """Return what a card is worth to its controller for as long as it stays on the field."""
        seat, summary = card.seat, summary_of(card.face)
        sign, qualities, turns = 1 if seat == self.seat else -1, summary.qualities, self.turns
        numbers = self.numbers(card).values()
        worth = 0.2 + 0.02 * sum(numbers) + 0.3 * summary.other_lines * (not summary.is_red)
        if summary.each_turn:
            worth += max(0, sign * self.total(seat, summary.each_turn, card)) * turns * 0.8
        if summary.at_times:
            worth += sign * self.total(seat, summary.at_times, card) * 0.5
        if "no_attack" not in qualities:
            is_swift = self.game.options["attack_on_arrival"] or "swift" in qualities
            waits = card.zone != "field" and self.game.state.turn_seat == seat and not is_swift
            attack = (self.hit(card) + self.damage(seat) * max(numbers)) * (
                0.9 if "unblockable" in qualities else 0.55
            )
            if kill_reward := self._kill_rewards[seat]:
                possible = sum(map(self._colours[1 - seat].count, summary.may_attack))
                attack += kill_reward * (
                    0.1 * min(3, possible) + 0.03 * len(summary.may_attack) + 0.02 * max(numbers)
                )
            worth += attack * max(0, turns - waits)
        if seat == self.seat and "no_block" not in qualities:
            worth += 0.4 * self.blocking * turns * min(1, (sum(numbers) - max(numbers)) / 7)
        if summary.goals and card.zone == "field":
            worth += 3
        return worth

    def playing(self, card: Card) -> float:
        """Return what the seat gains by playing a card now."""
        game, seat, summary = self.game, self.seat, summary_of(card.face)
        worth = 0.0
        for line, changes in summary.played:
            ctx = Context(game, seat, card, card.face.abilities[line], line)
            if (
                ctx.ability.holds(ctx)
                and ctx.ability.effect
                and ctx.ability.effect.sentences[0].step.possible(ctx)
            ):
                worth += self.total(seat, changes, card, ctx) + WIN / 2 * self._finishes(changes)
            elif summary.is_spent:
                return -0.5
        if summary.stacks and self.fields[seat]:
            strength = self.total(seat, self._for_hits(seat), card) + 0.08 * self._kill_rewards[seat] * max(
                card.face.numbers.values()
            )
            worth += (
                0.06 * sum(card.face.numbers.values())
                + 0.7 * strength * self.turns
                - _CAPTURE_CHANCE * self._kill_rewards[self.foe]
            )
        elif not summary.is_spent:
            worth += (
                self.lasting(card)
                - _CAPTURE_CHANCE * self._kill_rewards[self.foe]
                + self.prices.get(("field", seat), 0)
            )
        worth -= self.prices.get(("hand", seat), 0)
        return self._playing_red_text(card, summary, worth) if summary.is_red else worth

    def _finishes(self, changes: tuple[Change, ...]) -> bool:
        """Return whether these changes would take the seat the last of the way to a goal."""
        for goal in self._within_reach:
            for each in changes:
                step = each.amount if goal.rising else -each.amount
                if each[:2] == goal[:2] and 0 < self.distance(self.seat, goal) <= step:
                    return True
        return False

    @cached_property
    def _within_reach(self) -> tuple[Goal, ...]:
        has_ending = self.plans[self.seat].in_play or any(summary_of(card.face).goals for card in self.hand)
        return self.goals[self.seat] if has_ending else self._extra_rules.goals

    def _playing_red_text(self, card: Card, red_text: Summary, body: float) -> float:
        """T9: return the worth of red text that takes the place of the last. `body` is the card's own."""
        seat, plan = self.seat, self.plans[self.seat]
        if any(not self.distance(self.foe, goal) for goal in red_text.opponent_goals):
            return -WIN
        is_passive = not (red_text.for_hits or red_text.for_kills)
        if is_passive and any(not self.distance(seat, goal) for goal in red_text.goals):
            return WIN
        if plan.in_play:
            left = min([self._share_left(seat, goal) for goal in red_text.goals], default=1)
            return 1 if is_passive and left < self.left[seat] - 0.25 else -2
        if not red_text.goals:
            in_hand = any(summary_of(card.face).goals for card in self.hand)
            has_red = any(summary_of(card.face).is_red for card in self.fields[seat])
            can_wait = not (plan.red_text.for_hits or plan.red_text.for_kills) and self.left[seat] > 0.5
            return body if (in_hand or can_wait) and not has_red else -0.2
        left = min([self._share_left(seat, goal) for goal in red_text.goals])
        on_plan = 1 if red_text.goals == plan.red_text.goals else 0.3
        if is_passive:
            return max(0.1, body) + on_plan * 6 * max(0, 0.6 - left)
        if red_text.for_hits:  # its corner may not be that of the plan, by which `body` was judged
            gains = 0.0
            for each in (*self.fields[seat], card):
                gains += self.total(seat, red_text.for_hits, each)
            return 0.5 + 1.5 * gains
        return max(0.1, body) + on_plan * (0.5 + 1.2 * len(self.fields[seat]))
