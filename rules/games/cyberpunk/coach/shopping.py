"""Rating what to draw, play and equip."""

from rules.games.cyberpunk.card_types import GEAR, is_chassis, is_weapon
from rules.games.cyberpunk.coach.card_values import DECISIVE, CardValues
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import movable_gear
from rules.games.cyberpunk.in_play import (
    gear_on,
    is_idle,
    is_punknaught,
    is_taken,
    missing_parts,
    standing,
    unused_runners,
)
from rules.games.cyberpunk.money import cheapest, incomes
from rules.games.cyberpunk.punknaught_parts import still_needed
from rules.kernel import Card, Option, Question

EUROBUCK = 0.03  # what is not spent is lost, so money is cheap
_USUAL_DISPATCH = 4  # enough to dispatch most runs


def rate_decks(values: CardValues, options: list[Option]) -> list[float]:
    """C12: rate the decks to draw from. Runners and money come first, then what the hand lacks."""
    game, seat, goals = values.game, values.seat, values.goals
    hand = [card.face for card in game.cards("hand", seat) if card.known >> seat & 1]
    types = [face.type for face in hand]
    runners = len(standing(game, seat, "runner")) + types.count("runner")
    gear = len([card for card in values.table if card.face.type in GEAR])
    income = values.income + sum([face.numbers.get("income", 0) for face in hand])
    sought = {type for type, _ in goals.totals} | {group.noun.type for group, _, _ in goals.wanted}
    wish = {
        "runs": 0.3 * max(0, 4 - runners) + 0.04 * max(0, 22 - income) + 0.5 * ("location" in sought),
        "gear": 0.1 * runners - 0.5 - 0.05 * gear + 0.4 * (goals.punknaught or "cyber" in sought),
    }
    wish["runs"] -= 0.15 * (types.count("runner") + types.count("location"))
    wish["gear"] -= 0.15 * (types.count("cyber") + types.count("equipment"))
    is_clear = abs(wish["runs"] - wish["gear"]) > 0.2  # a card or two more would not change the choice
    at_once = 0.01 if is_clear else -0.01
    return [1 + wish.get(str(option.value), 0) + at_once * (option.verb == "draw_all") for option in options]


def worth_in_hand(values: CardValues, card: Card) -> float:
    """Return what a card is worth in hand."""
    if card.face.type == "sponsor" or is_taken(values.game, card):
        return 0.1
    out_of_reach = max(0, card.face.numbers["cost"] - values.income - 4)
    want = 0 if values.has_another(card) else values.want(card)
    return values.worth(card) + (min(want, 5) + 1 if want > 0 else want - 0.1 * out_of_reach)


def rate_playing(values: CardValues, card: Card, cost: int) -> float:
    """C14: rate playing a card that stays in play."""
    face, game, want = card.face, values.game, values.want(card)
    if want >= DECISIVE:
        return want
    if is_chassis(face):  # it invites an attack, so it waits for most of its parts
        return want if values.goals.punknaught and values.sponsor_progress > 0.5 else -0.5
    gain = want + (values.best_fit(card) if face.type in GEAR else values.worth(card))
    if face.type == "location":
        if face.numbers["m_sec"] < 10 and face.numbers["ops"] > face.numbers["income"] * 2:
            gain -= 0.2 * face.numbers["ops"]  # a gift to whoever attacks it
        elif face.numbers["income"] and game.state.turn > 2 * len(game.seats):
            gain += 0.3  # C11: it pays at once
    return gain * 8 / (8 + cost) if gain > 0 else gain


def rate_operation(planner: Planner, operation: Card, cost: int) -> float:
    """Rate playing an operation. It can be wrecked, so it waits until a team can solve it at once."""
    seat, numbers = planner.sender, operation.face.numbers
    runners, waiting = planner.runners(seat), len(standing(planner.game, seat, "operation"))
    if len(runners.unused) <= 2 * waiting or runners.money < cost + numbers["dispatch"] + 2 * waiting:
        return -0.3
    gain = planner.plan(seat, operation, planner.prize(seat, operation), cost)[0]
    return max(-0.5, (gain - 0.2) * 0.6)


def keep_dispatch_money(planner: Planner, options: list[Option], ratings: list[float]) -> None:
    """Mark down the plays that would leave too little to dispatch the best run in sight."""
    game, seat = planner.game, planner.sender
    costs = {
        at: int(each.value or 0) if each.verb == "play" else each.cards[0].face.numbers["cost"]
        for at, each in enumerate(options)
        if 0 < ratings[at] < DECISIVE / 2 and each.verb in ("play", "event")
    }
    if not costs or not unused_runners(game, seat):
        return
    payers = incomes(game, seat)
    money, left = sum(payers.values()), {}
    for at, cost in costs.items():
        if money - cost < 2 * _USUAL_DISPATCH:
            paid = sum([payers[card] for card in cheapest(payers, cost)]) if cost <= money else money
            left[at] = money - paid + options[at].cards[0].face.numbers.get("income", 0)
    if left.get(max(costs, key=ratings.__getitem__), _USUAL_DISPATCH) >= _USUAL_DISPATCH:
        return
    targets: list[tuple[int, Card | None]] = [(seat, card) for card in standing(game, seat, "operation")]
    for enemy in game.enemies(seat):
        targets += [(enemy, c) for type in ("location", "operation") for c in standing(game, enemy, type)]
    targets = [each for each in targets if planner.number(*each, "dispatch") <= money]
    if targets:
        gains = planner.rate(targets)
        best = max(gains)
        dispatch = planner.number(*targets[gains.index(best)], "dispatch")
        for at, spare in left.items():
            if spare < dispatch and best > 0:
                ratings[at] -= 0.6 * best


def rate_places(values: CardValues, question: Question, options: list[Option]) -> list[float]:
    """Rate the places to which gear could go."""
    gear, ratings = question.about[0], []
    for option in options:
        if option.verb == "give":
            ratings.append(values.fit(gear, option.cards[0]))
        else:
            ratings.append(values.on_location(gear, option.cards[0]) if option.cards else -1)
    return ratings


def rate_moving(values: CardValues, gear: Card) -> float:
    """Rate moving gear. Only what does nothing where it lies, or is in a Punknaught's way, moves."""
    game = values.game
    if is_chassis(gear.face):
        return 5 if gear.zone == "locations" and _has_free_hands(values) else -1
    host = game.host_of(gear)
    if host is None:
        return values.best_fit(gear) + values.want(gear)
    if host.face.type != "runner":
        return values.best_fit(gear) - values.on_location(gear, host) - 0.2
    if is_weapon(gear.face):
        return values.best_fit(gear) - values.fit(gear, host) - 0.2 if is_idle(game, gear) else -0.3
    chassis = values.chassis
    is_waiting = chassis and chassis.zone == "locations" and is_punknaught(game, chassis)
    return 2 if is_waiting and not _has_free_hands(values) else -0.3


def _has_free_hands(values: CardValues) -> bool:
    loaded = {
        card.host for card in values.table if card.face.type == "equipment" and not is_weapon(card.face)
    }
    return any(runner.id not in loaded for runner in standing(values.game, values.seat, "runner"))


def rate_equipping(values: CardValues) -> float:
    """Rate starting to equip. Nothing can be played after it, so it comes last."""
    gear = movable_gear(values.game, values.seat)
    return 0.01 if any(rate_moving(values, card) > 0 for card in gear) else -0.1


def rate_building(values: CardValues, chassis: Card) -> float:
    """C43: rate working on a chassis. Parts fight better on runners, so they wait until all are there."""
    return 3 if not any(values.needs) and any(missing_parts(values.game, chassis)) else -0.5


def rate_welds(game: Cyberpunk, question: Question, options: list[Option]) -> list[float]:
    """C43: rate the parts to move under a chassis, by whether each is still needed."""
    chassis, *chosen = question.about
    parts = [card.face for card in (*gear_on(game, chassis, "equipment"), *chosen)]
    needs = still_needed(parts)
    return [
        0 if not each.cards else 1 if still_needed([*parts, each.cards[0].face]) != needs else -1
        for each in options
    ]
