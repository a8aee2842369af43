"""A run from its start to the way home: C15, C24, C25, C29 and C30."""

from collections.abc import Iterator

from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import gear_on, is_vehicle, standing, stash_value, unused_runners
from rules.games.cyberpunk.money import PAYMENT, Bill, incomes
from rules.games.cyberpunk.runs.fight import fight
from rules.games.cyberpunk.runs.roles import assign_solos, bars_from_team, log_team
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, Run
from rules.games.cyberpunk.runs.support import support_step
from rules.kernel import NO_CARD, Card, Event, Flow, Move, Option, pass_as, say


def _may_attack(game: Cyberpunk, seat: int) -> bool:
    return game.state.turn_state.attacks < game.setting(seat, "attacks_per_turn")


def _targets_of(game: Cyberpunk, holder: int) -> list[Card]:
    return standing(game, holder, "location") + standing(game, holder, "operation")


def _run_options(game: Cyberpunk, seat: int) -> list[Option]:
    runners = unused_runners(game, seat)
    if not runners:
        return []
    payers = incomes(game, seat)
    money = sum(payers.values()) - min(payers.get(card, 0) for card in runners)  # one of them has to go

    def on(verb: str, targets: list[Card]) -> list[Option]:
        costs = ((card, game.value(card, "dispatch")) for card in targets)
        return [Option(verb, (card,), cost) for card, cost in costs if cost <= money]

    options = on("solve", standing(game, seat, "operation"))
    for enemy in game.enemies(seat) if _may_attack(game, seat) else ():
        options += on("attack", _targets_of(game, enemy))
        if (cost := stash_value(game, enemy, "dispatch")) <= money:
            label = say("option.raid" if cost else "option.raid_empty", seat=enemy, cost=cost)
            options.append(Option("raid", (), enemy, label))
    return options


def _barred_targets(game: Cyberpunk, seat: int) -> Iterator[tuple[Card, str]]:
    lack = "C9" if unused_runners(game, seat) else "C24"
    yield from ((card, lack) for card in standing(game, seat, "operation"))
    rule = lack if _may_attack(game, seat) else "C15"
    yield from ((card, rule) for enemy in game.enemies(seat) for card in _targets_of(game, enemy))


def _make_run(game: Cyberpunk, seat: int, option: Option) -> Flow[None]:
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


RUN = Move("solve", "C24", _make_run, options=_run_options, verbs=("attack", "raid"), barred=_barred_targets)


def _pick_team(game: Cyberpunk, run: Run, side: str) -> Flow[list[Card]]:
    seat, sending = run.seat_of(side), side == SENDER
    rule, verb = ("C24", "send") if sending else ("C25", "defend")

    def bars() -> dict[Card, str | None]:
        """A corp that goes cannot pay the dispatch cost too."""
        team, payers = run.team(side), incomes(game, seat) if sending else {}
        spare = sum(worth for card, worth in payers.items() if card not in team)
        spare -= run.target_value("dispatch") if sending else 0
        return {
            card: "C9" if payers.get(card, 0) > spare else bars_from_team(game, seat, team, card)
            for card in unused_runners(game, seat)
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
        yield from ((card, rule) for card in standing(game, seat, "runner") if card.rested)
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


def _send_team(game: Cyberpunk, run: Run) -> Flow[bool]:
    seat, turn = run.sender, game.state.turn_state
    team = yield from _pick_team(game, run, SENDER)
    if not run.is_on():
        return False
    bill = Bill(run.target_value("dispatch"), say("dispatch_to", target=run.name), busy=team)
    payers = yield from PAYMENT.choose(game, seat, bill)
    if payers is None or not PAYMENT.pay(game, seat, bill, payers):
        return False
    turn.runs += 1
    turn.attacks += run.is_attack
    game.note("C15")
    game.note("C24", "attacks" if run.is_attack else "sets_out", seat=seat, cards=team, target=run.name)
    log_team(game, seat, run.team(SENDER))
    target = run.target.id if run.target else NO_CARD
    for runner in run.team(SENDER):
        game.emit(Event("sent", seat, runner.id, target))
    if run.is_attack:
        game.emit(Event("attacked", run.holder, target))
    return True


def _defend(game: Cyberpunk, run: Run) -> Flow[None]:
    team = yield from _pick_team(game, run, DEFENCE)
    if team:
        game.note("C25", "defends", seat=run.holder, cards=team)
        log_team(game, run.holder, team)
        for runner in team:
            game.emit(Event("defends", run.holder, runner.id))
        yield from game.settle()


def _conclude(game: Cyberpunk, run: Run) -> Flow[None]:
    """C29: if the team breaks through, trash the target and score its ops points."""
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


def _come_home(game: Cyberpunk, run: Run) -> Flow[None]:
    """C30: the runners come home used, unless they ride."""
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


def _pick_vehicles(game: Cyberpunk, run: Run) -> Flow[list[Card]]:
    chosen: list[Card] = []

    def usable() -> dict[Card, int]:
        carried = (card for runner in run.team(SENDER) for card in gear_on(game, runner, "equipment"))
        vehicles = (card for card in carried if not card.rested and is_vehicle(game, card))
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
