"""A run from its start to the way home: C15, C24, C25, C29 and C30."""

from collections.abc import Iterator

from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.money import Bill, pay_bill, purse
from rules.games.cyberpunk.reconstruction.fight import fight
from rules.games.cyberpunk.reconstruction.roles import assign_solos, bars_from_team, tell_of_team
from rules.games.cyberpunk.reconstruction.run import DEFENCE, SENDER, Run
from rules.games.cyberpunk.reconstruction.support import support_step
from rules.kernel import NO_CARD, Card, Event, Flow, Option, pass_as, say


def _may_attack(game: City, seat: int) -> bool:
    return game.state.turn_memo.get("attacks", 0) < game.setting(seat, "attacks_per_turn")


def _targets_of(game: City, holder: int) -> list[Card]:
    return game.standing(holder, "location") + game.standing(holder, "operation")


def run_options(game: City, seat: int) -> list[Option]:
    runners = game.unused(seat, "runner")
    if not runners:
        return []
    payers = purse(game, seat)
    money = sum(payers.values()) - min(payers.get(card, 0) for card in runners)  # one of them has to go

    def on(verb: str, targets: list[Card]) -> list[Option]:
        costs = ((card, game.value(card, "dispatch")) for card in targets)
        return [Option(verb, (card,), cost) for card, cost in costs if cost <= money]

    options = on("solve", game.standing(seat, "operation"))
    for enemy in game.enemies(seat) if _may_attack(game, seat) else ():
        options += on("attack", _targets_of(game, enemy))
        if (cost := game.stash_value(enemy, "dispatch")) <= money:
            label = say("option.raid" if cost else "option.raid_empty", seat=enemy, cost=cost)
            options.append(Option("raid", (), enemy, label))
    return options


def barred_targets(game: City, seat: int) -> Iterator[tuple[Card, str]]:
    lack = "C9" if game.unused(seat, "runner") else "C24"
    yield from ((card, lack) for card in game.standing(seat, "operation"))
    rule = lack if _may_attack(game, seat) else "C15"
    yield from ((card, rule) for enemy in game.enemies(seat) for card in _targets_of(game, enemy))


def make_run(game: City, seat: int, option: Option) -> Flow[None]:
    target = option.cards[0] if option.cards else None
    run = game.run = Run(game, seat, target.seat if target else int(option.value or 0), target)
    if (yield from _send_team(game, run)):
        yield from game.settle()
        if run.is_attack and run.is_on():
            yield from _defend(game, run)
        run.advance("support")
        yield from assign_solos(game, run)
        yield from support_step(game, run)
        run.advance("fight")
        if run.is_on():
            yield from fight(game, run)
        yield from _conclude(game, run)
        run.advance("home")
        yield from _come_home(game, run)
    run.advance("over")
    game.run = None
    game.expire("run")


def _pick_team(game: City, run: Run, side: str) -> Flow[list[Card]]:
    seat, sending = run.seat_of(side), side == SENDER
    rule, verb = ("C24", "send") if sending else ("C25", "defend")

    def bars() -> dict[Card, str | None]:
        """A corp that goes cannot pay the dispatch cost too."""
        team, payers = run.team(side), purse(game, seat) if sending else {}
        spare = sum(worth for card, worth in payers.items() if card not in team)
        spare -= run.target_value("dispatch") if sending else 0
        return {
            card: "C9" if payers.get(card, 0) > spare else bars_from_team(game, seat, team, card)
            for card in game.unused(seat, "runner")
            if card not in run.sent[side]
        }

    def options() -> list[Option]:
        if not run.has_target():
            return []
        found = [Option(verb, (card,)) for card, bar in bars().items() if bar is None]
        if run.team(side):
            return [*found, Option("go", label=say(f"option.go_{side}"))]
        return found if sending else [*found, pass_as(say("option.no_defence"))]

    def barred() -> Iterator[tuple[Card, str]]:
        yield from ((card, rule) for card in game.standing(seat, "runner") if card.rested)
        yield from ((card, bar) for card, bar in bars().items() if bar and run.has_target())

    while True:
        run.advance("team" if sending else "defence")
        prompt = say(f"ask.{verb}", seat=run.sender, target=run.name)
        option = yield from game.ask(
            seat, rule, prompt, options, barred=barred, about=run.sent[side], confirm=sending, public=True
        )
        if option is None or option.verb == "go":
            return run.team(side)
        run.sent[side] += option.cards


def _send_team(game: City, run: Run) -> Flow[bool]:
    seat, memo = run.sender, game.state.turn_memo
    team = yield from _pick_team(game, run, SENDER)
    if not run.is_on():
        return False
    bill = Bill(seat, run.target_value("dispatch"), say("dispatch_to", target=run.name), busy=team)
    if not (yield from pay_bill(game, bill)):
        return False
    memo["runs"] = memo.get("runs", 0) + 1
    memo["attacks"] = memo.get("attacks", 0) + run.is_attack
    game.note("C15")
    game.note("C24", "attacks" if run.is_attack else "sets_out", seat=seat, cards=team, target=run.name)
    tell_of_team(game, seat, run.team(SENDER))
    target = run.target.id if run.target else NO_CARD
    for runner in run.team(SENDER):
        game.emit(Event("sent", seat, runner.id, target))
    if run.is_attack:
        game.emit(Event("attacked", run.holder, target))
    return True


def _defend(game: City, run: Run) -> Flow[None]:
    team = yield from _pick_team(game, run, DEFENCE)
    if team:
        game.note("C25", "defends", seat=run.holder, cards=team)
        tell_of_team(game, run.holder, team)
        for runner in team:
            game.emit(Event("defends", run.holder, runner.id))
        yield from game.settle()


def _conclude(game: City, run: Run) -> Flow[None]:
    """C29."""
    if not run.is_on():
        game.note("C29", "nobody_left" if run.has_target() else "target_gone")
        return
    for rocker in run.rockers():
        game.note("C35", "rocks", card=rocker, count=game.value(rocker, "power"))
    seat, target, points = run.sender, run.target, run.target_value("ops")
    sums = {"offense": run.offense(SENDER), "security": run.security("m_sec"), "target": run.name}
    if run.shortfall():
        game.note("C29", "falls_short", **sums)
        return
    game.note("C29", "breaks_through", **sums)
    if target is None:
        game.wreck_stash(run.holder, seat)
    elif not run.is_attack:
        game.emit(Event("solved", seat, target.id, amount=points))
        game.send(target, game.discard_zone(target), "C29", "solved")
    elif not (yield from game.destroy(target, "C29", "wrecked")):
        return
    game.add_counters(seat, "ops", points, "C29", "scored")
    if run.is_attack:
        game.emit(Event("wrecks", seat, amount=points))
        for runner in run.team(SENDER):  # "that player" is the one attacked
            game.emit(Event("prevails", run.holder, runner.id, amount=points))


def _come_home(game: City, run: Run) -> Flow[None]:
    """C30."""
    vehicles = yield from _pick_vehicles(game, run)
    for vehicle in vehicles:
        game.rest(vehicle, "C30", None)
    if vehicles:
        game.note("C30", "rides", seat=run.sender, cards=vehicles)
    walkers = run.team(DEFENCE) if vehicles else run.team(SENDER) + run.team(DEFENCE)
    for runner in walkers:
        game.rest(runner, "C30", None)
    if walkers:
        game.note("C30", "walks", cards=walkers)


def _pick_vehicles(game: City, run: Run) -> Flow[list[Card]]:
    chosen: list[Card] = []

    def usable() -> dict[Card, int]:
        carried = (card for runner in run.team(SENDER) for card in game.gear(runner, "equipment"))
        vehicles = (card for card in carried if not card.rested and game.is_vehicle(card))
        seats = {card: game.value(card, "carry") for card in vehicles if game.value(card, "movement") > 0}
        return {card: count for card, count in seats.items() if count > 0}

    def options() -> list[Option]:
        team, seats = run.team(SENDER), usable()
        if all(runner.rested for runner in team) or sum(seats.values()) < len(team):
            return []
        found = [Option("ride", (card,)) for card in seats if card not in chosen]
        return found if chosen else [*found, pass_as(say("option.walk"))]

    while (standing := len(run.team(SENDER)) - sum(usable().get(card, 0) for card in chosen)) > 0:
        option = yield from game.ask(
            run.sender, "C30", say("ask.ride", count=standing), options, about=chosen, public=True
        )
        if option is None:
            return []
        chosen += option.cards
    return [card for card in chosen if card in usable()]
