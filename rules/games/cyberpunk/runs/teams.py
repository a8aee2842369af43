"""Who may go together, and choosing a team: C15, C21, C24, C25 and C40."""

from collections.abc import Callable, Iterator, Sequence

from rules.effects import Against, kinds_against
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import wield, wield_options
from rules.games.cyberpunk.in_play import (
    gear_on,
    has_role,
    is_psycho,
    is_punknaught,
    standing,
    unused_runners,
    working_weapons,
)
from rules.games.cyberpunk.money import incomes
from rules.games.cyberpunk.runs.run import SENDER, Run
from rules.games.cyberpunk.state import Team
from rules.kernel import Card, Flow, Option, pass_as, say


class RunOnlyWith(Against, frozen=True):
    """C24: a team that is sent to this card must have a runner of some kind."""

    id = "run_only_with"
    en = "can be run only by teams with [a~an] {group!1}"
    ja = "には{group}を含むチームしか派遣できない"
    sample = "always: this can be run only by teams with a netrunner"


def lacking(game: Cyberpunk, target: Card | None, team: Sequence[Card]) -> list[Callable[[Card], bool]]:
    """C24: return a test for each kind of runner that a target asks for, and that a team lacks."""
    kinds = kinds_against(game, target, RunOnlyWith.id) if target else []
    return kinds and [is_kind for is_kind in kinds if not any(map(is_kind, team))]


def team_of(game: Cyberpunk, runner: Card) -> Team | None:
    """C15: return the team in which a runner has been sent in this turn. One that changed sides has none."""
    for team in game.state.turn_state.teams:
        if runner.id in team.members and runner.seat == game.state.turn_seat:
            return team
    return None


def going_with(game: Cyberpunk, runner: Card) -> list[Card]:
    """C15: return who goes if a runner is sent: the survivors of its team, or else the runner alone."""
    team = team_of(game, runner)
    if team is None:
        return [runner]
    return [card for card in standing(game, runner.seat, "runner") if card.id in team.members]


def bars_from_going(game: Cyberpunk, runner: Card, holder: int) -> str | None:
    """C15, C21, C24: return the rule that keeps a runner's team from going to a target of `holder`'s."""
    if "no_send" in game.abilities.altered and any(game.has(c, "no_send") for c in going_with(game, runner)):
        return "C24"
    team = team_of(game, runner)
    if team is None:
        return None
    members = going_with(game, runner)
    if holder in team.attacked or any([card.rested for card in members]):
        return "C15"
    return "C21" if len(members) > 1 and any([is_psycho(game, card) for card in members]) else None


def _bars_from_joining(game: Cyberpunk, team: Sequence[Card], runner: Card) -> str | None:
    """C15, C21, C24, C40: return the rule that keeps a runner from joining a team, or None."""
    if not team:
        return None
    if team_of(game, runner) or team_of(game, team[0]):
        return "C15"
    if is_psycho(game, runner) or is_psycho(game, team[0]):
        return "C21"
    nomads = sum(has_role(game, card, "nomad") for card in (*team, runner))
    return "C24" if len(team) >= game.setting(runner.seat, "team_size") + nomads else None


def _bars(game: Cyberpunk, run: Run, side: str) -> dict[Card, str | None]:
    """Return each unused runner that is not yet in a side's team, with the rule that bars it, if any."""
    seat, team = run.seat_of(side), run.team(side)
    others = [card for card in unused_runners(game, seat) if card not in run.sent[side]]
    bars = {card: _bars_from_joining(game, team, card) for card in others}
    if side == SENDER:
        payers = incomes(game, seat)  # a corp that goes cannot pay the dispatch cost too
        spare = sum([worth for card, worth in payers.items() if card not in team]) - run.target_value(
            "dispatch"
        )
        for card in others:
            is_too_dear = sum([payers.get(each, 0) for each in going_with(game, card)]) > spare
            bars[card] = (
                bars[card] or bars_from_going(game, card, run.holder) or ("C9" if is_too_dear else None)
            )
        if needed := lacking(game, run.target, team):  # these are picked first, so that there is room
            for card in others:
                if len(lacking(game, run.target, [*team, *going_with(game, card)])) == len(needed):
                    bars[card] = bars[card] or "C24"
    elif "no_defend" in game.abilities.altered:
        bars |= {card: "C25" for card in others if game.has(card, "no_defend")}
    return bars


def pick_team(game: Cyberpunk, run: Run, side: str) -> Flow[list[Card]]:
    """C24, C25: ask for a side's runners one at a time, and for their weapons (C22). Return the team."""
    seat, sending = run.seat_of(side), side == SENDER
    rule, verb = ("C24", "send") if sending else ("C25", "defend")

    def joining(card: Card) -> Option:
        label = say("option.send_again", cards=going_with(game, card)) if team_of(game, card) else None
        return Option(verb, (card,), label=label)

    def options() -> list[Option]:
        if not run.has_target():
            return []
        found = [joining(card) for card, bar in _bars(game, run, side).items() if bar is None]
        if (team := run.team(side)) and not (sending and lacking(game, run.target, team)):
            return [*found, *wield_options(game, team), Option("go", label=say(f"option.go_{side}"))]
        return found if sending else [*found, pass_as(say("option.no_defence"))]

    def barred() -> Iterator[tuple[Card, str]]:
        yield from ((card, rule) for card in standing(game, seat, "runner") if card.rested)
        if run.has_target():
            yield from ((card, bar) for card, bar in _bars(game, run, side).items() if bar)

    while True:
        run.advance("team" if sending else "defence")
        prompt = say(f"ask.{verb}", seat=run.sender, target=run.name)
        option = yield from game.ask(
            seat, rule, prompt, options, barred=barred, about=run.sent[side], confirm=sending, public=True
        )
        if option is None or option.verb == "go":
            return run.team(side)
        if option.verb == "wield":
            wield(game, seat, option)
        else:
            run.sent[side] += going_with(game, option.card)


def set_out(game: Cyberpunk, seat: int, team: Sequence[Card]) -> None:
    """Hold a team to its weapons (C22), and log the rules that take effect by who goes with what."""
    if len(team) > game.setting(seat, "team_size"):
        game.note("C40", "big_team", count=len(team))
    for runner in team:
        game.keep_weapon(runner)
        if runner.face.has("roles", "martial_artist") and len(weapons := working_weapons(game, runner)) > 1:
            game.note("C41", "two_weapons", card=runner, cards=weapons)
        if any(is_punknaught(game, card) for card in gear_on(game, runner)):
            game.note("C45", "rolls_out", card=runner)
