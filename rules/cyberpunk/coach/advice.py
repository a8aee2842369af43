"""Rating the options of Cyberpunk, and its effects."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from rules.cyberpunk.city import City
from rules.cyberpunk.coach import legwork, runs
from rules.cyberpunk.coach.clash import fighter
from rules.cyberpunk.coach.legwork import EUROBUCK
from rules.cyberpunk.coach.market import DECISIVE, Market
from rules.cyberpunk.coach.planning import Planner, Standoff
from rules.cyberpunk.kinds import GEAR
from rules.cyberpunk.reconstruction.run import DEFENCE, Run
from rules.cyberpunk.verbs import Arrest, DealDamage, Pay, ShiftSecurity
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
from rules.kernel import Card, Option, Question

_RUN_VERBS = ("solve", "attack", "raid")
_SUPPORT_VERBS = ("support", "broadcast", "hack", "harden", "netrun")


class CyberpunkCoach(EffectCoach[City]):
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

    def worth(self, game: City, card: Card) -> float:
        market = Market(game, card.seat)
        if not game.in_play(card):
            return legwork.keeping(market, card) if card.known >> card.seat & 1 else 1
        total = market.worth(card)
        for gear in game.gear(card):
            total += market.worth(gear)
        return total + 8 * market.sponsored * _is_key(market, card)

    def rate_play(self, game: City, question: Question, options: list[Option]) -> Sequence[float]:
        verb, run = options[0].verb, game.run
        if verb in ("pay", "ride", "rest", "side", "mix"):
            return [_by_rote(game, option) for option in options]
        if run is not None and run.has_target() and (found := _in_run(game, run, question, options)):
            return found
        if verb == "weld":
            return legwork.rate_welds(game, question, options)
        if verb == "player":
            return [_standing(Market(game, int(option.value or 0))) for option in options]
        market = Market(game, question.seat)
        if verb in ("draw", "search"):
            return legwork.rate_decks(market, options)
        if verb in ("give", "leave", "stash"):
            return legwork.rate_places(market, question, options)
        ratings = self._moves(market, options)
        if verb in _RUN_VERBS:
            targets = [_target(each) for each in options if each.verb in _RUN_VERBS]
            ratings[: len(targets)] = Planner(game, question.seat).rate(targets)
        return ratings

    def _moves(self, market: Market, options: list[Option]) -> list[float]:
        game, seat, run = market.game, market.seat, market.game.run
        standoff, ratings = None, []
        for option in options:
            if option.verb in _SUPPORT_VERBS and run is not None:
                standoff = standoff or Standoff(game, run)
                ratings.append(runs.rate_support(standoff, run, seat, option))
            else:
                ratings.append(self._rating(market, option))
        return ratings

    def _rating(self, market: Market, option: Option) -> float:
        verb = option.verb
        if not option.cards:
            return legwork.rate_equipping(market) if verb == "equip" else 0
        card = option.cards[0]
        if verb == "play":
            return legwork.rate_playing(market, card, int(option.value or 0))
        if verb in ("event", "activate") and isinstance(option.value, int):
            return self._use(market, card, option.value, verb)
        if verb == "move":
            return legwork.rate_moving(market, card)
        if verb == "discard":
            return -legwork.keeping(market, card)
        if verb == "lose":
            return -market.worth(card) * (0.5 if market.game.is_idle(card) else 1)
        if verb == "build":
            return legwork.rate_building(market, card)
        if verb == "heal":
            return _therapy(market.game, card, 1) - 0.05
        return -0.1

    def _use(self, market: Market, card: Card, line: int, verb: str) -> float:
        game, seat = market.game, market.seat
        gain = self.gain(game, seat, card, line)
        if verb == "activate":
            ability = card.face.abilities[line]
            # What can be used without end is at best as good as passing, so that a bot stops.
            return gain - 0.01 if ability.costs or ability.once else min(gain - 0.01, 0)
        if market.sponsor is not None and market.is_finale(card):
            for finale in market.aims.finales:
                gain += self.gain(game, seat, market.sponsor, finale)
        is_flush = len(game.cards("hand", seat)) > 5
        return gain - market.worth(card) * (0.4 if is_flush else 0.7) - EUROBUCK * card.face.numbers["cost"]

    def card_boon(self, game: City, ctx: Context, action: CardAction, card: Card, worth: float) -> float:
        if card.face_down or not card.seen:
            return super().card_boon(game, ctx, action, card, worth)
        if not game.in_play(card):
            is_stashed = isinstance(action, PutInto) and action.place.pile.id == "stash"
            return 0.8 * worth if is_stashed else super().card_boon(game, ctx, action, card, worth)
        if isinstance(action, DealDamage):
            if action.damage.of(ctx) <= game.value(card, "defense"):
                return 0
            hurt = fighter(Market(game, card.seat), card)
            return -hurt.sting + (_without(game, card) if hurt.bare else 0)
        if isinstance(action, Arrest):
            jailed = fighter(Market(game, card.seat), card).jailed
            return _without(game, card) - jailed - Market(game, ctx.seat).points("arrests", 1)
        if isinstance(action, Rest):
            return _resting(game, card)
        if isinstance(action, Ready):
            return _readying(game, card)
        if isinstance(action, Destroy) and card.face.type in GEAR:
            return _stripped(game, card) - worth
        if isinstance(action, AddCounters) and action.counter.id == "therapy":
            return _therapy(game, card, action.count.of(ctx))
        if isinstance(action, Grant) and action.duration.id == "run":
            amounts = {key: action.quality.amount(ctx, key) for key in action.quality.keys()}  # noqa: SIM118
            return _boosted(game, card, amounts)
        return super().card_boon(game, ctx, action, card, worth)

    def player_boon(self, game: City, ctx: Context, action: Action) -> float:
        run, seat = game.run, ctx.seat
        if isinstance(action, Pay):
            return -EUROBUCK * action.cost.of(ctx)
        if isinstance(action, ShiftSecurity):
            if run is None or not run.is_on():
                return 0
            change = Standoff(game, run).if_shifted(action.security.id, action.by.of(ctx))
            return change if seat == run.sender else -change if run.side_of(seat) == DEFENCE else 0
        if isinstance(action, Gain):
            return Market(game, seat).points(action.counter.id, action.count.of(ctx))
        if isinstance(action, Draw | Search):
            left = len(game.cards("runs_deck", seat)) + len(game.cards("gear_deck", seat))
            each = -0.3 if left < 8 else 0.8 if len(game.cards("hand", seat)) < 7 else 0.4
            if isinstance(action, Search) and left >= 8:
                market = Market(game, seat)
                each += 1.2 if market.aims.punknaught and market.sponsored < 1 else 0.4
            return each * action.count.of(ctx)
        return super().player_boon(game, ctx, action)

    def lead(self, game: City, seat: int) -> float:
        if seat in game.state.out:
            return -DECISIVE
        standings = {each: _standing(Market(game, each)) for each in game.in_turn_order()}
        lead = standings.pop(seat) - max(standings.values(), default=0)
        return lead * (1 + abs(lead))


def _standing(market: Market) -> float:
    ways = sorted((market.ops, market.style, market.sponsored))
    return ways[2] + 0.01 * market.income


def _target(option: Option) -> tuple[int, Card | None]:
    return (option.cards[0].seat, option.cards[0]) if option.cards else (int(option.value or 0), None)


def _by_rote(game: City, option: Option) -> float:
    """Pay the cheapest way, ride home, save what can be saved, and open with runners and locations."""
    if option.verb == "mix":
        return -0.3 * abs(int(option.value or 0) - 0.9 * int(game.options["opening_hand"]))
    if option.verb == "side":
        return option.value == DEFENCE
    if option.verb == "rest":
        return 1 - 0.01 * min(50, option.cards[0].face.numbers["short"])
    return {"pass": 0, "spend": 0.7}.get(option.verb, 1)


def _in_run(game: City, run: Run, question: Question, options: list[Option]) -> list[float] | None:
    match question.rule:
        case "C24":
            return runs.rate_team(game, run, options)
        case "C25":
            return runs.rate_defence(game, run, options)
        case "C27":
            return runs.rate_hits(game, options)
        case "C31":
            return runs.rate_arrest(game, run, question, options)
        case "C39":
            return runs.rate_assignment(game, run, question, options)
    return None


def _is_key(market: Market, card: Card) -> bool:
    return market.chassis is not None and card.id in (market.chassis.id, market.chassis.host)


# The good that these do to the card's controller


def _standoff(game: City, card: Card | None) -> tuple[Standoff, int] | None:
    """If the card fights in a run: the run, and 1 for the sender's team or -1 for the defence."""
    run = game.run
    if run is None or card is None or not run.takes_part(card) or not run.is_on():
        return None
    return Standoff(game, run), 1 if card.seat == run.sender else -1


def _without(game: City, runner: Card) -> float:
    found = _standoff(game, runner)
    return min(0, found[1] * found[0].if_gone(runner)) if found else 0


def _boosted(game: City, card: Card | None, amounts: Mapping[str, int]) -> float:
    run = game.run
    if run is not None and card is run.target and card is not None and run.is_on():
        standoff, change = Standoff(game, run), 0.0
        for key in ("m_sec", "e_sec"):
            change += standoff.if_shifted(key, amounts.get(key, 0))
        return -change if run.is_attack else change
    found = _standoff(game, card)
    changes = [amounts.get(key, 0) for key in ("short", "defense", "power")]
    return found[1] * found[0].if_changed(card, *changes) if found else 0


def _stripped(game: City, gear: Card) -> float:
    lost = {key: -gear.face.numbers[key] for key in ("short", "defense")}
    return _boosted(game, game.carrier(gear), lost) if any(lost.values()) else 0


def _resting(game: City, card: Card) -> float:
    if card.face.type == "cyber":  # C20
        return _stripped(game, card) - 0.02
    if card.face.type == "runner":
        return -0.3
    return -0.02 - EUROBUCK * card.face.numbers.get("income", 0)


def _readying(game: City, card: Card) -> float:
    """A runner that is unused again can take on one more operation, or defend."""
    if card.face.type != "runner" or game.state.turn_seat != card.seat or game.run is not None:
        return -_resting(game, card) / 3
    short, defense, best = game.value(card, "short"), game.value(card, "defense"), 0.0
    for operation in game.standing(card.seat, "operation"):
        numbers = operation.face.numbers
        if defense >= numbers["e_sec"] and 2 * short >= numbers["m_sec"]:
            best = max(best, 0.08 * numbers["ops"])
    return best + 0.02 * (short + defense)


def _therapy(game: City, runner: Card, count: int) -> float:
    if runner.face.type != "runner":
        return 0
    empathy = game.value(runner, "empathy")
    if empathy >= runner.face.numbers["empathy"]:
        return 0
    return 1 if empathy <= 1 < empathy + count else 0.1 * count if empathy < 6 else 0
