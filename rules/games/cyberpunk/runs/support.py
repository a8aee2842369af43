"""C26: the support step."""

from collections.abc import Sequence

from rules.effects import ACTIVATE
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import wield, wield_options
from rules.games.cyberpunk.in_play import standing, unused_runners
from rules.games.cyberpunk.money import PAYMENT, Bill, incomes
from rules.games.cyberpunk.playing import EVENT
from rules.games.cyberpunk.runs.roles import security_options, shift_security
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, SIDES, Run
from rules.kernel import PASS, Card, Flow, Moves, Option, offer_in_turn, say

_CARD_MOVES = Moves[Cyberpunk]((ACTIVATE, EVENT))


def support_step(game: Cyberpunk, run: Run) -> Flow[bool]:
    """C26: let the players, the sender first, use roles, gear and events in turn until all pass."""
    return offer_in_turn(
        game.in_turn_order(run.sender), lambda seat: _offer_support(game, run, seat) if run.is_on() else None
    )


def _offer_support(game: Cyberpunk, run: Run, seat: int) -> Flow[bool]:
    option = yield from game.ask(
        seat,
        "C26",
        say("ask.support", seat=run.sender, target=run.name),
        lambda: (
            [*_runner_options(game, run, seat), *_CARD_MOVES.options(game, seat), PASS] if run.is_on() else []
        ),
        barred=lambda: _CARD_MOVES.barred(game, seat),
        window=True,
        urgent=seat == run.holder,
    )
    if option is None:
        return False
    if option.verb in _CARD_MOVES.by_verb:
        yield from _CARD_MOVES.by_verb[option.verb].make(game, seat, option)
    elif option.verb == "wield":
        wield(game, seat, option)
    elif option.verb == "support":
        yield from _give_support(game, run, seat, option.card)
    else:
        key = "m_sec" if option.verb == "broadcast" else "e_sec"
        yield from _work_on_security(game, run, seat, option.card, key)
    return True


def _sides_to_fire_for(run: Run, seat: int) -> list[str]:
    """C27: with no defenders there is no fight for their side's support to join."""
    sides = SIDES if run.team(DEFENCE) else (SENDER,)
    return [side for side in sides if run.side_of(seat) in (None, side)]


def _runner_options(game: Cyberpunk, run: Run, seat: int) -> list[Option]:
    runners = standing(game, seat, "runner")
    unused = [card for card in runners if not card.rested]
    options = [option for card in unused for option in security_options(game, run, seat, card)]
    at_home = [card for card in unused if not run.takes_part(card)] if _sides_to_fire_for(run, seat) else []
    if at_home:
        payers = incomes(game, seat)
        spare = sum(payers.values()) - game.setting(seat, "long_range_cost")
        for card in at_home:
            if payers.get(card, 0) <= spare and (long := game.value(card, "long")):
                options.append(Option("support", (card,), long))
    involved = [card for card in runners if card in at_home or run.takes_part(card)]
    return [*options, *wield_options(game, involved)]


def _name_side(game: Cyberpunk, run: Run, seat: int, sides: Sequence[str]) -> Flow[str | None]:
    if side := run.side_of(seat):
        return side
    options = [
        Option("side", (), side, say(f"option.side_{side}", seat=run.sender, target=run.name))
        for side in sides
    ]
    option = yield from game.ask(seat, "C26", say("ask.side"), lambda: options, confirm=True)
    return None if option is None else str(option.value)


def _join(game: Cyberpunk, run: Run, seat: int, side: str) -> None:
    if run.side_of(seat) is None:
        run.allies[seat] = side
        game.note("C26", f"helps_{side}", seat=seat, sender_seat=run.sender)


def _give_support(game: Cyberpunk, run: Run, seat: int, runner: Card) -> Flow[None]:
    side = yield from _name_side(game, run, seat, _sides_to_fire_for(run, seat))
    if side is None:
        return
    bill = Bill(game.setting(seat, "long_range_cost"), say("long_support"), busy=[runner])
    payers = yield from PAYMENT.choose(game, seat, bill)
    if payers is not None and runner in unused_runners(game, seat) and PAYMENT.pay(game, seat, bill, payers):
        _join(game, run, seat, side)
        run.backing[side].append(runner)
        game.rest(runner, "C26", "supports", count=game.value(runner, "long"))


def _work_on_security(game: Cyberpunk, run: Run, seat: int, runner: Card, key: str) -> Flow[None]:
    side = yield from _name_side(game, run, seat, (DEFENCE,) if key == "m_sec" else SIDES)
    if side is not None and runner in unused_runners(game, seat) and run.is_on():
        _join(game, run, seat, side)
        shift_security(game, run, runner, side, key)
