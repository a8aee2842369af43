"""The roles: C31 to C41. A corp's is in `money`, and a martial artist's in `in_play`."""

from collections.abc import Iterator, Sequence

from rules.games.cyberpunk.card_types import GEAR
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import log_psychosis
from rules.games.cyberpunk.in_play import (
    gear_on,
    has_role,
    is_psycho,
    is_punknaught,
    standing,
    unused_runners,
    working_weapons,
)
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, SIDES, Run, facing
from rules.kernel import NO_CARD, Card, Event, Flow, Move, Option, say


def unused_with(game: Cyberpunk, seat: int, role: str) -> list[Card]:
    """Return a seat's unused runners that have a role."""
    return [card for card in unused_runners(game, seat) if has_role(game, card, role)]


def bars_from_team(game: Cyberpunk, seat: int, team: Sequence[Card], runner: Card) -> str | None:
    """C21, C24, C40: return the rule that keeps a runner from joining a team, or None."""
    if not team:
        return None
    if is_psycho(game, runner) or is_psycho(game, team[0]):
        return "C21"
    nomads = sum(has_role(game, card, "nomad") for card in (*team, runner))
    return "C24" if len(team) >= game.setting(seat, "team_size") + nomads else None


def log_team(game: Cyberpunk, seat: int, team: Sequence[Card]) -> None:
    """Count the rules that take effect just by who was sent and what they carry."""
    if len(team) > game.setting(seat, "team_size"):
        game.note("C40", "big_team", count=len(team))
    for runner in team:
        if runner.face.has("roles", "martial_artist") and len(weapons := working_weapons(game, runner)) > 1:
            game.note("C41", "two_weapons", card=runner, cards=weapons)
        if any(is_punknaught(game, card) for card in gear_on(game, runner)):
            game.note("C45", "rolls_out", card=runner)


# Solos


def assign_solos(game: Cyberpunk, run: Run) -> Flow[None]:
    """C39: have each solo in a team share its power between offense and defense."""
    for side in SIDES:
        for runner in run.team(side):
            yield from _assign(game, run, side, runner)


def _assign(game: Cyberpunk, run: Run, side: str, solo: Card) -> Flow[None]:
    def options() -> list[Option]:
        is_solo = run.is_on() and solo in run.team(side) and has_role(game, solo, "solo")
        power = game.value(solo, "power") if is_solo else 0
        return [
            Option("assign", (), short, say("option.assign", short=short, defense=power - short))
            for short in (range(power, -1, -1) if power else ())
        ]

    option = yield from game.ask(
        run.seat_of(side), "C39", say("ask.assign", card=solo), options, about=[solo]
    )
    if option is not None and isinstance(option.value, int):
        shares = {"short": option.value, "defense": game.value(solo, "power") - option.value}
        for key, amount in shares.items():
            if amount:
                game.modify(solo, key, amount, "run", "C39", solo)
        game.note("C39", "assigned", card=solo, **shares)


# Media and netrunners


def security_options(game: Cyberpunk, run: Run, seat: int, runner: Card) -> Iterator[Option]:
    """C34, C36: give the ways in which a runner could change the target's security."""
    side = run.side_of(seat)
    if side != SENDER and has_role(game, runner, "media") and (power := game.value(runner, "power")):
        yield Option("broadcast", (runner,), power)
    is_useful = has_role(game, runner, "netrunner") and (side != SENDER or run.security("e_sec"))
    if is_useful and (power := game.value(runner, "power")):
        verb = "netrun" if side is None else "hack" if side == SENDER else "harden"
        yield Option(verb, (runner,), power)


def shift_security(game: Cyberpunk, run: Run, runner: Card, side: str, key: str) -> None:
    """C34, C36: rest a runner to change a security by its power, in favour of a side."""
    change = game.value(runner, "power") * (1 if side == DEFENCE else -1)
    run.shifts[key] += change
    rule = "C34" if key == "m_sec" else "C36"
    game.rest(runner, rule, "security", value=say(f"column.{key}"), change=change, total=run.security(key))


# Cops


def make_arrests(game: Cyberpunk, run: Run) -> Flow[None]:
    """C31: let the cops of both teams arrest."""
    for side in SIDES:
        for cop in run.team(side):
            yield from _offer_arrest(game, run, side, cop)


def _offer_arrest(game: Cyberpunk, run: Run, side: str, cop: Card) -> Flow[None]:
    def suspects() -> list[Card]:
        if cop not in run.team(side) or not has_role(game, cop, "cop"):
            return []
        power = game.value(cop, "power")
        return [card for card in run.team(facing(side)) if game.value(card, "power") < power]

    if suspects():
        seat = run.seat_of(side)
        suspect = yield from game.choose(
            seat,
            "C31",
            say("ask.arrest", card=cop),
            suspects,
            verb="arrest",
            decline=say("option.no_arrest"),
            barred=lambda: ((card, "C31") for card in run.team(facing(side))),
            about=[cop],
        )
        if suspect is not None:
            run.arresting.append(cop)
            arrest(game, seat, suspect, cop)


def arrest(game: Cyberpunk, seat: int, suspect: Card, by: Card | None) -> None:
    """C31: return a runner to its owner's hand, and score the arrest."""
    points = game.value(suspect, "cost") if game.options["arrest_points"] == "cost" else 1
    game.emit(Event("arrests", seat, by.id if by else NO_CARD, amount=points))
    game.send(suspect, "hand", "C31", "arrested", by_seat=seat)
    game.add_counters(seat, "arrests", points, "C31", "scored")


# Medtechs and techies


def is_saved(game: Cyberpunk, card: Card) -> Flow[bool]:
    """C37, C38: offer to save gear, or a runner that damage would trash. Return whether it was."""
    role, rule = ("techie", "C38") if card.face.type in GEAR else ("medtech", "C37")
    seat = card.seat

    def rescuers() -> list[Card]:
        return unused_with(game, seat, role) if game.in_play(card) else []

    if card.face_down or not rescuers():
        return False
    prompt, decline = say(f"ask.{role}_saves", card=card), say("option.let_go", card=card)
    rescuer = yield from game.choose(seat, rule, prompt, rescuers, verb="rest", decline=decline, about=[card])
    if rescuer is not None:
        game.rest(rescuer, rule, "saves", saved=card)
    return rescuer is not None


def _patients(game: Cyberpunk, seat: int) -> list[Card]:
    runners = standing(game, seat, "runner")
    return [card for card in runners if game.value(card, "empathy") < card.face.numbers["empathy"]]


def _therapy_options(game: Cyberpunk, seat: int) -> list[Option]:
    patients = _patients(game, seat) if unused_with(game, seat, "medtech") else []
    return [Option("heal", (card,)) for card in patients]


def _give_therapy(game: Cyberpunk, seat: int, option: Option) -> Flow[None]:
    """C37: rest a medtech to give a runner 1 lost empathy back."""
    patient = option.card
    medtech = yield from game.choose(
        seat,
        "C37",
        say("ask.therapist", card=patient),
        lambda: unused_with(game, seat, "medtech") if patient in _patients(game, seat) else [],
        verb="rest",
        about=[patient],
    )
    if medtech is not None:
        was_psycho = is_psycho(game, patient)
        game.rest(medtech, "C37", None)
        game.add_counters(patient, "therapy", 1, "C37", "therapy", medtech=medtech)
        log_psychosis(game, patient, was_psycho)


HEAL = Move("heal", "C37", _give_therapy, options=_therapy_options)
