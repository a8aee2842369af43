"""C26: the support step."""

from collections.abc import Sequence

from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.gear import wield, wield_options
from rules.games.cyberpunk.money import Bill, choose_payers, purse, settle_bill
from rules.games.cyberpunk.playing import barred_plays, event_options, play_event
from rules.games.cyberpunk.reconstruction.roles import security_options, shift_security
from rules.games.cyberpunk.reconstruction.run import DEFENCE, SENDER, SIDES, Run
from rules.kernel import PASS, Card, Flow, Option, say


def support_step(game: City, run: Run) -> Flow[None]:
    seats = game.in_turn_order(run.sender)
    at = passed = 0
    while passed < len(seats) and run.is_on():
        acted = yield from _take_turn(game, run, seats[at % len(seats)])
        at, passed = at + 1, 0 if acted else passed + 1


def _take_turn(game: City, run: Run, seat: int) -> Flow[bool]:
    def options() -> list[Option]:
        if not run.is_on():
            return []
        return [*_runner_options(game, run, seat), *game.activations(seat), *event_options(game, seat), PASS]

    option = yield from game.ask(
        seat,
        "C26",
        say("ask.support", seat=run.sender, target=run.name),
        options,
        barred=lambda: barred_plays(game, seat, open=False),
        window=True,
        urgent=seat == run.holder,
    )
    if option is None:
        return False
    card = option.cards[0]
    if option.verb == "event":
        yield from play_event(game, seat, option)
    elif option.verb == "activate":
        yield from game.activate(seat, option)
    elif option.verb == "wield":
        wield(game, card)
    elif option.verb == "support":
        yield from _give_support(game, run, seat, card)
    else:
        yield from _work_on_security(
            game, run, seat, card, "m_sec" if option.verb == "broadcast" else "e_sec"
        )
    return True


def _sides_to_fire_for(run: Run, seat: int) -> list[str]:
    """C27: with no defenders there is no fight for their side's support to join."""
    sides = SIDES if run.team(DEFENCE) else (SENDER,)
    return [side for side in sides if run.side_of(seat) in (None, side)]


def _runner_options(game: City, run: Run, seat: int) -> list[Option]:
    runners = game.standing(seat, "runner")
    unused = [card for card in runners if not card.rested]
    options = [option for card in unused for option in security_options(game, run, seat, card)]
    at_home = [card for card in unused if not run.takes_part(card)] if _sides_to_fire_for(run, seat) else []
    if at_home:
        payers = purse(game, seat)
        spare = sum(payers.values()) - game.setting(seat, "long_range_cost")
        for card in at_home:
            if payers.get(card, 0) <= spare and (long := game.value(card, "long")):
                options.append(Option("support", (card,), long))
    return [*options, *wield_options(game, (c for c in runners if c in at_home or run.takes_part(c)))]


def _name_side(game: City, run: Run, seat: int, sides: Sequence[str]) -> Flow[str | None]:
    if side := run.side_of(seat):
        return side
    options = [
        Option("side", (), side, say(f"option.side_{side}", seat=run.sender, target=run.name))
        for side in sides
    ]
    option = yield from game.ask(seat, "C26", say("ask.side"), lambda: options, confirm=True)
    return None if option is None else str(option.value)


def _join(game: City, run: Run, seat: int, side: str) -> None:
    if run.side_of(seat) is None:
        run.allies[seat] = side
        game.note("C26", f"helps_{side}", seat=seat, sender_seat=run.sender)


def _give_support(game: City, run: Run, seat: int, runner: Card) -> Flow[None]:
    side = yield from _name_side(game, run, seat, _sides_to_fire_for(run, seat))
    if side is None:
        return
    bill = Bill(seat, game.setting(seat, "long_range_cost"), say("long_support"), busy=[runner])
    payers = yield from choose_payers(game, bill)
    if payers is not None and runner in game.unused(seat, "runner") and settle_bill(game, bill, payers):
        _join(game, run, seat, side)
        run.backing[side].append(runner)
        game.rest(runner, "C26", "supports", count=game.value(runner, "long"))


def _work_on_security(game: City, run: Run, seat: int, runner: Card, key: str) -> Flow[None]:
    side = yield from _name_side(game, run, seat, (DEFENCE,) if key == "m_sec" else SIDES)
    if side is not None and runner in game.unused(seat, "runner") and run.is_on():
        _join(game, run, seat, side)
        shift_security(game, run, runner, side, key)
