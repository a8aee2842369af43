"""What fixers, rockers and netrunners do in legwork: C33, C35 and C36."""

from collections.abc import Iterator
from typing import NamedTuple

from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import has_role, standing, targets_of
from rules.games.cyberpunk.state import is_legwork
from rules.kernel import Card, Flow, Move, Option, say


class Job(NamedTuple):
    """What a role does in legwork: under `rule`, it lowers a target's value `key`, `until` then."""

    rule: str
    key: str
    until: str


JOBS = {
    "fixer": Job("C33", "dispatch", "turn"),
    "rocker": Job("C35", "m_sec", "turn"),
    "netrunner": Job("C36", "e_sec", ""),
}


def changes(game: Cyberpunk, runner: Card, role: str) -> Iterator[Option]:
    """Give an option for each change that a runner's role could make to a card. Its value is the amount."""
    if runner.rested or not has_role(game, runner, role) or not (power := game.value(runner, "power")):
        return
    key = JOBS[role].key
    for holder in game.enemies(runner.seat) if role == "fixer" else game.in_turn_order(runner.seat):
        for target in standing(game, holder, "operation") if role == "fixer" else targets_of(game, holder):
            now, printed = game.value(target, key), target.face.numbers[key]
            if now:
                yield Option(f"lower_{key}", (target,), min(power, now))
            if role == "netrunner" and holder == runner.seat and now < printed:
                yield Option("raise_e_sec", (target,), min(power, printed - now))


def _role_options(game: Cyberpunk, seat: int) -> list[Option]:
    return [
        Option(role, (runner,))
        for runner in standing(game, seat, "runner")
        for role in runner.face.words.get("roles", ())
        if role in JOBS and any(changes(game, runner, role))
    ]


def _choose_change(game: Cyberpunk, seat: int, option: Option) -> Flow[Option | None]:
    runner, role = option.card, option.verb
    return game.ask(
        seat,
        JOBS[role].rule,
        say(f"ask.{role}_target", card=runner),
        lambda: [*changes(game, runner, role)] if runner in standing(game, seat, "runner") else [],
        about=[runner],
        public=True,
    )


def _make_change(game: Cyberpunk, seat: int, option: Option, change: Option) -> None:
    runner, target, (rule, key, until) = option.card, change.card, JOBS[option.verb]
    amount = int(change.value or 0) * (1 if change.verb == "raise_e_sec" else -1)
    game.modify(target, key, amount, until, rule, runner)
    value, total = say(f"column.{key}"), game.value(target, key)
    game.rest(runner, rule, "legwork", target=target, value=value, change=amount, total=total)


USE_ROLE: Move[Cyberpunk] = Move(
    "fixer",
    "C15",
    _make_change,
    when=lambda game, seat: is_legwork(game.state),
    options=_role_options,
    verbs=tuple(JOBS),
    choices=_choose_change,
)
