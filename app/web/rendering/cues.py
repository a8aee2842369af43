"""Turns a view's latest lines and events into the cues that `static/animation.js` plays in turn."""

from collections.abc import Callable, Container
from itertools import groupby
from operator import attrgetter
from typing import Literal, TypeVar

from msgspec import Struct

from app.web.rendering.recap import with_rules_quoted
from rules.kernel.views.view import EventCardView, EventView, LineView, View
from rules.kernel.views.viewer import EVENT_STEPS

T = TypeVar("T", LineView, EventView)

MAX_CUES = 40  # the latest of them are kept
MAX_MARKS = 12  # arrows, and numbers, in one cue


class Spot(Struct, frozen=True):
    """Where to draw: on a card, by the handles that it has and had, or else on a seat's plate."""

    handles: str
    seat: int | None


class Mark(Struct, frozen=True):
    """A number or a sign that rises from a card or a plate."""

    spot: Spot
    look: Literal["hurt", "up", "down", "gone"]
    text: str


class Cue(Struct):
    """One line of the log and its events. `cards` are the faces to show large, each with its part in it."""

    step: int
    line: LineView | None
    cards: list[tuple[str, str]] = []
    arrows: list[tuple[str, Spot, Spot]] = []
    marks: list[Mark] = []


def cues_of(view: View, since: int | None, in_play: Container[str], word: Callable[[str], str]) -> list[Cue]:
    """Return the cues of the steps after `since`, or of all that the view has events for.

    `in_play` are the ids of the zones in play, and `word` gives a game's word by its key.
    """
    since = max(-1 if since is None else since, view.step - EVENT_STEPS, 0)
    lines = _by_step([line for line in view.log if line.step > since])
    events = _by_step([event for event in view.events if event.step > since])
    cues = []
    for step in sorted(lines.keys() | events.keys()):
        told = [Cue(step, with_rules_quoted([line])[0]) for line in lines.get(step, ())] or [Cue(step, None)]
        # Where the log begins within this step, the events of the lines that it has lost are left out.
        places = [event.line for event in events.get(step, ()) if event.line is not None]
        is_cut = bool(view.log) and step == view.log[0].step and max(places, default=0) >= len(told)
        at = 0
        for event in () if is_cut else events.get(step, ()):
            at = at if event.line is None else event.line
            if 0 <= at < len(told):
                _add(told[at], event, view.seat, in_play, word)
        for cue in told:
            for change in cue.line.narration.changes if cue.line else ():
                spot = Spot("", change.seats[0])
                cue.marks = [mark for mark in cue.marks if mark.spot != spot]
                cue.marks.insert(0, _number(spot, change.by, change.name))
            del cue.marks[MAX_MARKS:], cue.arrows[MAX_MARKS:]
        cues += [cue for cue in told if cue.line or cue.marks or cue.arrows or cue.cards]
    return cues[-MAX_CUES:]


def _add(
    cue: Cue, event: EventView, viewer: int | None, in_play: Container[str], word: Callable[[str], str]
) -> None:
    card, target, spot = event.card, event.target, _spot(event.card, event.seat)
    if event.kind == "played" and card and card.key and event.seat != viewer and not cue.cards:
        cue.cards.append((card.key, "played"))
    elif event.kind == "moved" and event.origin and event.place and card:
        if event.origin.zone in in_play and event.place.zone not in in_play and card.was:
            cue.marks.append(Mark(Spot(card.was, None), "gone", ""))
    elif event.kind in ("attacked", "blocked"):
        cue.arrows.append((event.kind, spot, _spot(target, event.target_seat)))
    elif event.kind == "fought":
        rival = {"won": "lost", "lost": "won"}.get(event.key, "tied")
        sides = ((card, event.key if rival != "tied" else rival), (target, rival))
        cue.cards = [(each.key, part) for each, part in sides if each and each.key]
    elif event.kind == "damaged":
        cue.marks.append(Mark(spot, "hurt", f"\N{MINUS SIGN}{event.amount}"))
    elif event.kind in ("counter_changed", "value_changed"):
        key = f"{'counter' if event.kind == 'counter_changed' else 'column'}.{event.key}"
        cue.marks.append(_number(spot, event.amount, word(key)))
    elif event.kind == "rolled":
        cue.marks.append(Mark(spot, "up", " ".join(f"\N{GAME DIE}{roll}" for roll in event.rolls[:6])))


def _number(spot: Spot, by: int, name: str) -> Mark:
    return Mark(spot, "up" if by > 0 else "down", f"{by:+} {name}".replace("-", "\N{MINUS SIGN}", by < 0))


def _spot(card: EventCardView | None, seat: int | None) -> Spot:
    return Spot(" ".join(dict.fromkeys(filter(None, (card.id, card.was)))) if card else "", seat)


def _by_step(items: list[T]) -> dict[int, list[T]]:
    return {step: list(group) for step, group in groupby(items, attrgetter("step"))}
