"""C26: the support step."""

from collections.abc import Sequence

from rules.effects import ACTIVATE
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import wield, wield_options
from rules.games.cyberpunk.in_play import has_role, unused_runners
from rules.games.cyberpunk.money import PAYMENT, Bill, incomes
from rules.games.cyberpunk.playing import EVENT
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
        game.keep_weapon(game.by_id[option.card.host])
    elif option.verb == "support":
        yield from _give_support(game, run, seat, option.card)
    else:
        yield from _broadcast(game, run, seat, option.card)
    return True


def _sides_to_fire_for(run: Run, seat: int) -> list[str]:
    """C27: with no defenders there is no fight for their side's support to join."""
    sides = SIDES if run.team(DEFENCE) else (SENDER,)
    return [side for side in sides if run.side_of(seat) in (None, side)]


def _runner_options(game: Cyberpunk, run: Run, seat: int) -> list[Option]:
    unused = unused_runners(game, seat)
    media = [card for card in unused if has_role(game, card, "media")] if run.side_of(seat) != SENDER else []
    options = [Option("broadcast", (card,), power) for card in media if (power := game.value(card, "power"))]
    at_home = [card for card in unused if not run.takes_part(card)] if _sides_to_fire_for(run, seat) else []
    if at_home:
        payers = incomes(game, seat)
        spare = sum(payers.values()) - game.setting(seat, "long_range_cost")
        for card in at_home:
            if payers.get(card, 0) <= spare and (long := game.value(card, "long")):
                options.append(Option("support", (card,), long))
    return [*options, *wield_options(game, at_home)]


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
        run.backing[side][runner] = seat
        game.keep_weapon(runner)
        game.rest(runner, "C26", "supports", count=game.value(runner, "long"))


def _broadcast(game: Cyberpunk, run: Run, seat: int, media: Card) -> Flow[None]:
    """C34: rest a media to add its power to the M-Sec for this run."""
    side = yield from _name_side(game, run, seat, (DEFENCE,))
    if side is not None and media in unused_runners(game, seat) and run.is_on():
        _join(game, run, seat, side)
        power = game.value(media, "power")
        run.shifts["m_sec"] += power
        game.rest(
            media, "C34", "security", value=say("column.m_sec"), change=power, total=run.security("m_sec")
        )
