"""A run from its start to the way home: C15, C24, C25, C29 and C30."""

from collections.abc import Iterator

from rules.effects import FIGHT
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import (
    gear_on,
    is_vehicle,
    standing,
    stash_value,
    targets_of,
    unused_runners,
)
from rules.games.cyberpunk.money import PAYMENT, Bill, incomes
from rules.games.cyberpunk.runs.fight import fight
from rules.games.cyberpunk.runs.roles import assign_solos
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, Run
from rules.games.cyberpunk.runs.support import support_step
from rules.games.cyberpunk.runs.teams import bars_from_going, going_with, lacking, pick_team, set_out, team_of
from rules.games.cyberpunk.state import Team, is_old_turn
from rules.kernel import NO_CARD, Card, Event, Flow, Move, Option, pass_as, record_combat, say


def _may_attack(game: Cyberpunk, seat: int) -> bool:
    return game.state.turn_state.attacks < game.setting(seat, "attacks_per_turn")


def _dispatch_money(game: Cyberpunk, seat: int, payers: dict[Card, int], holder: int) -> int:
    """Return the most that a seat could pay for a run on a target of `holder`'s, or -1 if nobody can go."""
    able = [card for card in unused_runners(game, seat) if not bars_from_going(game, card, holder)]
    taken_along = [sum([payers.get(each, 0) for each in going_with(game, card)]) for card in able]
    return sum(payers.values()) - min(taken_along) if able else -1


def _has_a_team(game: Cyberpunk, seat: int, target: Card) -> bool:
    """C24: return whether a seat has each kind of runner that a target asks for."""
    if not lacking(game, target, ()):
        return True
    able = [card for card in unused_runners(game, seat) if not bars_from_going(game, card, target.seat)]
    return not lacking(game, target, able)


def _run_options(game: Cyberpunk, seat: int) -> list[Option]:
    if not unused_runners(game, seat):
        return []
    payers, options = incomes(game, seat), []
    for holder in [seat, *game.enemies(seat)] if _may_attack(game, seat) else [seat]:
        money, is_own = _dispatch_money(game, seat, payers, holder), holder == seat
        for card in standing(game, seat, "operation") if is_own else targets_of(game, holder):
            is_open = is_own or not game.has(card, "sheltered")
            if (cost := game.value(card, "dispatch")) <= money and is_open and _has_a_team(game, seat, card):
                options.append(Option("solve" if is_own else "attack", (card,), cost))
        if not is_own and (cost := stash_value(game, holder, "dispatch")) <= money:
            label = say("option.raid" if cost else "option.raid_empty", seat=holder, cost=cost)
            options.append(Option("raid", (), holder, label))
    return options


def _barred_targets(game: Cyberpunk, seat: int) -> Iterator[tuple[Card, str]]:
    unused = unused_runners(game, seat)
    for holder in game.in_turn_order(seat):
        can_go = any(not bars_from_going(game, card, holder) for card in unused)
        rule = "C9" if can_go else "C15" if unused else "C24"
        if holder == seat:
            yield from ((card, rule) for card in standing(game, seat, "operation"))
        else:
            yield from (
                (card, rule if _may_attack(game, seat) else "C15") for card in targets_of(game, holder)
            )


def _make_run(game: Cyberpunk, seat: int, option: Option) -> Flow[None]:
    target = option.cards[0] if option.cards else None
    run = game.run = Run(game, seat, target.seat if target else int(option.value or 0), target)
    game.state.turn_state.picked_weapons.clear()
    if (yield from _send_team(game, run)):
        yield from game.settle()
        if run.is_attack and run.is_on() and not is_old_turn(game.state):
            run.advance("sent")  # C17
            yield from game.window(game.in_turn_order(seat), say("ask.team_sent", seat=seat, target=run.name))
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
        game.emit(Event("run_ends", seat))
        if game.abilities.tracks:
            _tell(game, "survives", run.team(SENDER) + run.team(DEFENCE))
            game.expire(FIGHT)
    run.advance("over")
    game.end_run()


def _tell(game: Cyberpunk, event: str, runners: list[Card]) -> None:
    for runner in runners:
        game.emit(Event(event, runner.seat, runner.id))


RUN = Move("solve", "C24", _make_run, options=_run_options, verbs=("attack", "raid"), barred=_barred_targets)


def _send_team(game: Cyberpunk, run: Run) -> Flow[bool]:
    seat, turn = run.sender, game.state.turn_state
    team = yield from pick_team(game, run, SENDER)
    if not run.is_on() or lacking(game, run.target, team):
        return False
    bill = Bill(run.target_value("dispatch"), say("dispatch_to", target=run.name), busy=team)
    payers = yield from PAYMENT.choose(game, seat, bill)
    if payers is None or not PAYMENT.pay(game, seat, bill, payers):
        return False
    if (formed := team_of(game, team[0])) is None:
        turn.teams.append(formed := Team([card.id for card in team]))
    if run.is_attack:
        turn.attacks += 1
        formed.attacked.append(run.holder)
    game.note("C15")
    game.note("C24", "attacks" if run.is_attack else "sets_out", seat=seat, cards=team, target=run.name)
    for runner in run.team(SENDER):
        record_combat(game, "attacked", "C24", runner, run.target or run.holder)
    set_out(game, seat, run.team(SENDER))
    target = run.target.id if run.target else NO_CARD
    for runner in run.team(SENDER):
        game.emit(Event("sent", seat, runner.id, target))
    if run.is_attack:
        game.emit(Event("attacked", run.holder, target))
    return True


def _defend(game: Cyberpunk, run: Run) -> Flow[None]:
    team = yield from pick_team(game, run, DEFENCE)
    if team:
        game.note("C25", "defends", seat=run.holder, cards=team)
        for runner in team:
            record_combat(game, "blocked", "C25", runner, next(iter(run.team(SENDER)), run.sender))
        set_out(game, run.holder, team)
        for runner in team:
            game.emit(Event("defends", run.holder, runner.id))
        yield from game.settle()


def _conclude(game: Cyberpunk, run: Run) -> Flow[None]:
    """C29: if the team breaks through, trash the target and score its ops points."""
    if not run.is_on():
        game.note("C29", None if run.is_called_off else "nobody_left" if run.has_target() else "target_gone")
        return
    seat, target, points = run.sender, run.target, run.target_value("ops")
    sums = {"offense": run.offense(SENDER), "security": run.security("m_sec"), "target": run.name}
    fails = run.shortfall() > 0
    game.note("C29", "falls_short" if fails else "breaks_through", **sums)
    record_combat(game, "lost" if fails else "won", "C29", run.team(SENDER)[0], target or run.holder)
    if fails:
        return
    if target is None:
        game.wreck_stash(run.holder, seat)
    elif not run.is_attack:
        game.emit(Event("solved", seat, target.id, amount=points))
        _tell(game, "solves", run.team(SENDER) if game.abilities.tracks else [])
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
    walkers = [runner for runner in walkers if not game.has(runner, "tireless")]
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
