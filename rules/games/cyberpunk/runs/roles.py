"""The roles that act in a run or in damage control.

The others are in `legwork` and `teams`, a corp's is in `money`, and a martial artist's in `in_play`.
"""

from collections.abc import Sequence

from rules.games.cyberpunk.card_types import GEAR
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.gear import log_psychosis
from rules.games.cyberpunk.in_play import has_role, is_psycho, standing, unused_runners
from rules.games.cyberpunk.runs.run import SIDES, Run, facing
from rules.kernel import Card, Event, Flow, Move, Option, say


def unused_with(game: Cyberpunk, seat: int, role: str) -> list[Card]:
    """Return a seat's unused runners that have a role."""
    return [card for card in unused_runners(game, seat) if has_role(game, card, role)]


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


# Cops


def offer_arrest(game: Cyberpunk, run: Run, side: str) -> Flow[None]:
    """C31: let a team's cops together arrest one enemy whose power is less than their total."""

    def cops() -> list[Card]:
        return [card for card in run.team(side) if has_role(game, card, "cop")]

    def power() -> int:
        return sum([game.value(card, "power") for card in cops()])

    def suspects() -> list[Card]:
        total = power()
        weaker = (card for card in run.team(facing(side)) if game.value(card, "power") < total)
        return [card for card in weaker if not game.has(card, "no_arrest")]

    if not suspects():
        return
    seat = run.seat_of(side)
    suspect = yield from game.choose(
        seat,
        "C31",
        say("ask.arrest", cards=cops(), power=power()),
        suspects,
        verb="arrest",
        decline=say("option.no_arrest"),
        barred=lambda: ((card, "C31") for card in run.team(facing(side))),
        about=cops(),
    )
    if suspect is not None:
        run.arresting += cops()
        arrest(game, seat, suspect, cops())


def arrest(game: Cyberpunk, seat: int, suspect: Card, cops: Sequence[Card]) -> None:
    """C31: return a runner to its owner's hand, and score the arrest, which each of the cops makes."""
    points = game.value(suspect, "cost") if game.options["arrest_points"] == "cost" else 1
    for cop in cops:
        game.emit(Event("arrests", seat, cop.id, amount=points))
    game.emit(Event("arrested", suspect.seat, suspect.id))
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
