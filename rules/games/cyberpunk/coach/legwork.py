"""Rating what to draw, play and equip."""

from rules.games.cyberpunk.blueprint import still_needed
from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.coach.market import DECISIVE, Market
from rules.games.cyberpunk.coach.planning import Planner
from rules.games.cyberpunk.gear import equip_options
from rules.games.cyberpunk.kinds import GEAR, is_chassis, is_weapon
from rules.games.cyberpunk.money import cheapest, purse
from rules.kernel import Card, Option, Question

EUROBUCK = 0.03  # what is not spent is lost, so money is cheap
_FARE = 4  # enough to dispatch most runs


def rate_decks(market: Market, options: list[Option]) -> list[float]:
    """C12: runners and money come first, and then whatever the hand is short of."""
    game, seat, aims = market.game, market.seat, market.aims
    hand = [card.face for card in game.cards("hand", seat) if card.known >> seat & 1]
    types = [face.type for face in hand]
    runners = len(game.standing(seat, "runner")) + types.count("runner")
    gear = len([card for card in market.table if card.face.type in GEAR])
    income = market.income + sum([face.numbers.get("income", 0) for face in hand])
    sought = {type for type, _ in aims.totals} | {group.noun.type for group, _, _ in aims.wanted}
    wish = {
        "runs": 0.3 * max(0, 4 - runners) + 0.04 * max(0, 22 - income) + 0.5 * ("location" in sought),
        "gear": 0.1 * runners - 0.5 - 0.05 * gear + 0.4 * (aims.punknaught or "cyber" in sought),
    }
    wish["runs"] -= 0.15 * (types.count("runner") + types.count("location"))
    wish["gear"] -= 0.15 * (types.count("cyber") + types.count("equipment"))
    return [1 + wish.get(str(option.value), 0) for option in options]


def keeping(market: Market, card: Card) -> float:
    """What a card is worth in hand."""
    if card.face.type == "sponsor" or market.game.is_taken(card):
        return 0.1
    out_of_reach = max(0, card.face.numbers["cost"] - market.income - 4)
    want = 0 if market.has_another(card) else market.want(card)
    return market.worth(card) + (min(want, 5) + 1 if want > 0 else want - 0.1 * out_of_reach)


def rate_playing(market: Market, card: Card, cost: int) -> float:
    """C14."""
    face, game, want = card.face, market.game, market.want(card)
    if want >= DECISIVE:
        return want
    if is_chassis(face):  # it invites an attack, so it waits for most of its parts
        return want if market.aims.punknaught and market.sponsored > 0.5 else -0.5
    gain = want + (market.best_fit(card) if face.type in GEAR else market.worth(card))
    if face.type == "location":
        if face.numbers["m_sec"] < 10 and face.numbers["ops"] > face.numbers["income"] * 2:
            gain -= 0.2 * face.numbers["ops"]  # a gift to whoever attacks it
        elif face.numbers["income"] and game.state.turn > 2 * len(game.seats):
            gain += 0.3  # C11: it pays at once
    return gain * 8 / (8 + cost) if gain > 0 else gain


def rate_opening(planner: Planner, operation: Card, cost: int) -> float:
    """An operation can be wrecked for its points, so it stays in hand until a team can solve it at once."""
    seat, numbers = planner.sender, operation.face.numbers
    crew, waiting = planner.crew(seat), len(planner.game.standing(seat, "operation"))
    if len(crew.unused) <= 2 * waiting or crew.money < cost + numbers["dispatch"] + 2 * waiting:
        return -0.3
    gain = planner.plan(seat, operation, planner.prize(seat, operation), cost)[0]
    return max(-0.5, (gain - 0.2) * 0.6)


def keep_fare(planner: Planner, options: list[Option], ratings: list[float]) -> None:
    """Mark down the plays that would leave too little to dispatch the best run in sight."""
    game, seat = planner.game, planner.sender
    costs = {
        at: int(each.value or 0) if each.verb == "play" else each.cards[0].face.numbers["cost"]
        for at, each in enumerate(options)
        if 0 < ratings[at] < DECISIVE / 2 and each.verb in ("play", "event")
    }
    if not costs or not game.unused(seat, "runner"):
        return
    payers = purse(game, seat)
    money, left = sum(payers.values()), {}
    for at, cost in costs.items():
        if money - cost < 2 * _FARE:
            paid = sum([payers[card] for card in cheapest(payers, cost)]) if cost <= money else money
            left[at] = money - paid + options[at].cards[0].face.numbers.get("income", 0)
    if left.get(max(costs, key=ratings.__getitem__), _FARE) >= _FARE:
        return
    targets: list[tuple[int, Card | None]] = [(seat, card) for card in game.standing(seat, "operation")]
    for enemy in game.enemies(seat):
        targets += [(enemy, c) for type in ("location", "operation") for c in game.standing(enemy, type)]
    targets = [each for each in targets if planner.number(*each, "dispatch") <= money]
    if targets:
        gains = planner.rate(targets)
        best = max(gains)
        fare = planner.number(*targets[gains.index(best)], "dispatch")
        for at, spare in left.items():
            if spare < fare and best > 0:
                ratings[at] -= 0.6 * best


def rate_places(market: Market, question: Question, options: list[Option]) -> list[float]:
    gear, ratings = question.about[0], []
    for option in options:
        if option.verb == "give":
            ratings.append(market.fit(gear, option.cards[0]))
        else:
            ratings.append(market.shelved(gear, option.cards[0]) if option.cards else -1)
    return ratings


def rate_moving(market: Market, gear: Card) -> float:
    """Only gear that does nothing where it lies is moved, or what stands in a Punknaught's way."""
    game = market.game
    if is_chassis(gear.face):
        return 5 if gear.zone == "locations" and _has_free_hands(market) else -1
    host = game.host_of(gear)
    if host is None:
        return market.best_fit(gear) + market.want(gear)
    if host.face.type != "runner":
        return market.best_fit(gear) - market.shelved(gear, host) - 0.2
    if is_weapon(gear.face):
        return market.best_fit(gear) - market.fit(gear, host) - 0.2 if game.is_idle(gear) else -0.3
    chassis = market.chassis
    is_waiting = chassis and chassis.zone == "locations" and game.is_punknaught(chassis)
    return 2 if is_waiting and not _has_free_hands(market) else -0.3


def _has_free_hands(market: Market) -> bool:
    laden = {card.host for card in market.table if card.face.type == "equipment" and not is_weapon(card.face)}
    return any(runner.id not in laden for runner in market.game.standing(market.seat, "runner"))


def rate_equipping(market: Market) -> float:
    """Nothing can be played after it, so it comes last."""
    moves = (each for each in equip_options(market.game, market.seat) if each.verb == "move")
    return 0.01 if any(rate_moving(market, each.cards[0]) > 0 for each in moves) else -0.1


def rate_building(market: Market, chassis: Card) -> float:
    """C43: parts fight better on runners, so they are welded only when that finishes the work."""
    return 3 if not any(market.needs) and any(market.game.needs(chassis)) else -0.5


def rate_welds(game: City, question: Question, options: list[Option]) -> list[float]:
    chassis, *chosen = question.about
    parts = [card.face for card in (*game.gear(chassis, "equipment"), *chosen)]
    needs = still_needed(parts)
    return [
        0 if not each.cards else 1 if still_needed([*parts, each.cards[0].face]) != needs else -1
        for each in options
    ]
