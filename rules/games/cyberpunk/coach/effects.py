"""What Cyberpunk's effects are worth."""

from collections.abc import Mapping
from typing import ClassVar

from rules.effects import (
    Action,
    AddCounters,
    CardAction,
    Context,
    Destroy,
    Draw,
    EffectCoach,
    Gain,
    Grant,
    PutInto,
    Ready,
    Rest,
    Search,
)
from rules.games.cyberpunk.card_types import GEAR
from rules.games.cyberpunk.coach.forecast import RunForecast
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.coach.shopping import EUROBUCK, worth_in_hand
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import carrier_of, gear_on, standing
from rules.games.cyberpunk.phrases import Arrest, DealDamage, Pay, ShiftSecurity
from rules.games.cyberpunk.runs.run import DEFENCE
from rules.kernel import Card


class EffectValues(EffectCoach[Cyberpunk]):
    """Prices effects for one question, and so works out each seat's cards and the run only once."""

    prices: ClassVar[Mapping[str, float]] = {
        "short": 0.1,
        "long": 0.03,
        "defense": 0.09,
        "power": 0.06,
        "empathy": 0.05,
        "style": 0.1,
        "income": 0.25,
        "cost": -EUROBUCK,
        "dispatch": EUROBUCK,
        "m_sec": 0.03,
        "e_sec": 0.04,
        "ops": 0.15,
        "arrests": 0.15,
        "construction": -0.3,
        "no_ready": -0.6,
        "ops_to_win": -0.15,
        "style_to_win": -0.1,
        "long_range_cost": -0.05,
        "attacks_per_turn": 1.0,
        "draws_per_turn": 0.8,
    }

    def __init__(self, game: Cyberpunk) -> None:
        self.game, self.planner = game, Planner(game)
        self._forecast: RunForecast | None = None

    def forecast(self) -> RunForecast:
        self._forecast = self._forecast or RunForecast(self.planner)
        return self._forecast

    def worth(self, game: Cyberpunk, card: Card) -> float:
        values = self.planner.values(card.seat)
        if not game.in_play(card):
            return worth_in_hand(values, card) if card.known >> card.seat & 1 else 1
        total = values.worth(card)
        for gear in gear_on(game, card):
            total += values.worth(gear)
        is_key = values.chassis is not None and card.id in (values.chassis.id, values.chassis.host)
        return total + 8 * values.sponsor_progress if is_key else total

    def card_boon(self, game: Cyberpunk, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        if card.face_down or not card.seen:
            return super().card_boon(game, ctx, action, card, worth)
        if not game.in_play(card):
            is_stashed = isinstance(action, PutInto) and action.place.pile.id == "stash"
            return 0.8 * worth if is_stashed else super().card_boon(game, ctx, action, card, worth)
        if isinstance(action, Rest):
            return self._resting(card)
        if isinstance(action, Grant) and action.duration.id == "run":
            amounts = {key: action.quality.amount(ctx, key) for key in action.quality.keys()}  # noqa: SIM118
            return self._boosted(card, amounts)
        if isinstance(action, DealDamage):
            if action.damage.of(ctx) <= game.value(card, "defense"):
                return 0
            hurt = self.planner.runners(card.seat).fighter(card)
            return -hurt.hit_cost + (self._without(card) if hurt.unshielded else 0)
        if isinstance(action, Arrest):
            arrest_cost = self.planner.runners(card.seat).fighter(card).arrest_cost
            return self._without(card) - arrest_cost - self.planner.values(ctx.seat).points("arrests", 1)
        if isinstance(action, Ready):
            return self._readying(card)
        if isinstance(action, Destroy) and card.face.type in GEAR:
            return self._stripped(card) - worth
        if isinstance(action, AddCounters) and action.counter.id == "therapy":
            return self.therapy(card, action.count.of(ctx))
        return super().card_boon(game, ctx, action, card, worth)

    def player_boon(self, game: Cyberpunk, ctx: Context, action: Action) -> float:
        run, seat = game.run, ctx.seat
        if isinstance(action, Pay):
            return -EUROBUCK * action.cost.of(ctx)
        if isinstance(action, ShiftSecurity):
            if run is None or not run.is_on():
                return 0
            change = self.forecast().if_shifted(action.security.id, action.by.of(ctx))
            return change if seat == run.sender else -change if run.side_of(seat) == DEFENCE else 0
        if isinstance(action, Gain):
            return self.planner.values(seat).points(action.counter.id, action.count.of(ctx))
        if isinstance(action, Draw | Search):
            left = len(game.cards("runs_deck", seat)) + len(game.cards("gear_deck", seat))
            each = -0.3 if left < 8 else 0.8 if len(game.cards("hand", seat)) < 7 else 0.4
            if isinstance(action, Search) and left >= 8:
                values = self.planner.values(seat)
                each += 1.2 if values.goals.punknaught and values.sponsor_progress < 1 else 0.4
            return each * action.count.of(ctx)
        return super().player_boon(game, ctx, action)

    # The good that these do to the card's controller

    def _stake(self, card: Card | None) -> int:
        """1 for a runner on the sender's side of a run, -1 on the other side, and otherwise 0."""
        run = self.game.run
        if run is None or card is None or not run.takes_part(card) or not run.is_on():
            return 0
        return 1 if card.seat == run.sender else -1

    def _without(self, runner: Card) -> float:
        stake = self._stake(runner)
        return min(0, stake * self.forecast().if_gone(runner)) if stake else 0

    def _boosted(self, card: Card | None, amounts: Mapping[str, int]) -> float:
        run = self.game.run
        if run is not None and card is not None and card is run.target and run.is_on():
            change = 0.0
            for key in ("m_sec", "e_sec"):
                change += self.forecast().if_shifted(key, amounts.get(key, 0))
            return -change if run.is_attack else change
        stake, changes = self._stake(card), [amounts.get(key, 0) for key in ("short", "defense", "power")]
        return stake * self.forecast().if_changed(card, *changes) if stake else 0

    def _stripped(self, gear: Card) -> float:
        lost = {key: -gear.face.numbers[key] for key in ("short", "defense")}
        return self._boosted(carrier_of(self.game, gear), lost) if any(lost.values()) else 0

    def _resting(self, card: Card) -> float:
        if card.face.type == "cyber":  # C20
            return self._stripped(card) - 0.02
        if card.face.type == "runner":
            return -0.3
        return -0.02 - EUROBUCK * card.face.numbers.get("income", 0)

    def _readying(self, card: Card) -> float:
        """A runner that is unused again can take on one more operation, or defend."""
        game = self.game
        if card.face.type != "runner" or game.state.turn_seat != card.seat or game.run is not None:
            return -self._resting(card) / 3
        short, defense, best = game.value(card, "short"), game.value(card, "defense"), 0.0
        for operation in standing(game, card.seat, "operation"):
            numbers = operation.face.numbers
            if defense >= numbers["e_sec"] and 2 * short >= numbers["m_sec"]:
                best = max(best, 0.08 * numbers["ops"])
        return best + 0.02 * (short + defense)

    def therapy(self, runner: Card, count: int) -> float:
        """Return what giving a runner so much empathy back is worth."""
        if runner.face.type != "runner":
            return 0
        empathy = self.game.value(runner, "empathy")
        if empathy >= runner.face.numbers["empathy"]:
            return 0
        return 1 if empathy <= 1 < empathy + count else 0.1 * count if empathy < 6 else 0
