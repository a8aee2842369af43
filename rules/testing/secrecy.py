"""Finds leaks of hidden cards, mostly by comparing what a seat is told in a match and in its sample."""

from collections.abc import Callable, Iterable, Iterator
from random import Random

from rules.kernel.flow.inputs import Answer
from rules.kernel.flow.questions import Option
from rules.kernel.layout import audience_of
from rules.kernel.match.driver import Driver
from rules.kernel.match.match import Match
from rules.kernel.table.events import TableEvent, events_seen_by
from rules.kernel.table.log import name_cards, redacted
from rules.kernel.views.view import CardView, View
from rules.kernel.words import Language
from rules.testing.faults import Fault, need

_PARTS = {"seats": "scores and counters", "zones": "cards, with their values and badges,"}


def check_sample(match: Match, seat: int, rng: Random) -> None:
    """Check that a sample looks the same to its seat, now and after one answer, and can be played on."""
    real, sample = match.view(seat), match.sample(seat, rng)
    sampled = sample.view(seat)
    for field in real.__struct_fields__:
        ours, theirs = getattr(real, field), getattr(sampled, field)
        if ours != theirs:
            _check_repeats(lambda: Match.resume(match.terms, match.steps, strict=True).view(seat), real)
            what = f"what seat {seat} is shown of the {_PARTS.get(field, field)} rests on a hidden card"
            raise Fault("leak", what, (ours, theirs))
    if _is_at_same_question(match, sample) and (waits := _waits(match)) != (sample_waits := _waits(sample)):
        what = f"whether seat {seat} has to wait for another rests on a hidden card"
        raise Fault("leak", what, (waits, sample_waits))
    if (answer := _same_answer(match, sample, seat, rng)) is not None:
        ours, theirs = _what_follows(match, answer, seat), _what_follows(sample, answer, seat)
        if ours is not None and theirs is not None and ours != theirs:
            _check_repeats(lambda: _what_follows(match, answer, seat), ours)
            what = f"what seat {seat} meets after seat {answer.seat}'s {answer.verb} rests on a hidden card"
            raise Fault("leak", what, (ours, theirs))
    for _ in range(3):
        if sample.question is not None:
            sample.answer(rng.choice(sample.options))


def _is_at_same_question(match: Match, sample: Match) -> bool:
    """Whether the sample stands at the same question, with no half-made choice taken back."""
    return sample.position.moves[:-1] == match.position.moves


def _waits(match: Match) -> dict[str, bool]:
    return {f"holds={holds}": match.automatic_answer(holds) is None for holds in (False, True)}


def _check_repeats(again: Callable[[], object], first: object) -> None:
    """A sample is also restored, so it differs too where the rules keep state or chance of their own."""
    need(all(again() == first for _ in range(8)), "restoring", "a restored match went another way")


def _same_answer(match: Match, sample: Match, seat: int, rng: Random) -> Answer | None:
    """One that both can take: any of the seat's own, or another's pass where no choice was half made."""
    if match.question is None:
        return None
    asked = match.question.seat
    if asked == seat:
        return Answer(seat, *meaning(rng.choice(match.options)))
    can_pass = all(("pass", (), None) in map(meaning, each.options) for each in (match, sample))
    return Answer(asked, "pass") if _is_at_same_question(match, sample) and can_pass else None


def meaning(option: Option) -> tuple[str, tuple[int, ...], int | str | None]:
    """Return an option's verb, card ids and value, by which an answer names it."""
    return option.verb, tuple(card.id for card in option.cards), option.value


def _what_follows(match: Match, answer: Answer, seat: int) -> list[object] | None:
    """What the seat would be told and asked next, or None if the answer rightly shows it something new."""
    driver, viewer = Driver(match.terms, match.position, logging=True, strict=True), 1 << seat
    driver.feed(answer)
    if driver.game.trace.surprised & viewer:
        return None
    met: list[object] = [(rule, redacted(text, viewer)) for rule, text in driver.game.trace.lines or ()]
    met += _events_for(driver, viewer)
    if driver.question is not None:
        met.append(f"seat {driver.question.seat} is asked")
        if driver.question.seat == seat:
            met += [redacted(name_cards(driver.question.prompt), viewer), *map(meaning, driver.options)]
    return met


def _events_for(driver: Driver, viewer: int) -> list[TableEvent]:
    """Return the last input's events as a viewer gets them, with private ids in place of handles."""

    def handle_of(id: int) -> tuple[str, int]:
        return str(id), viewer

    log = driver.game.trace.events
    return events_seen_by(log.finish(handle_of, handle_of, driver.terms.ruleset.rules), viewer) if log else []


class EventCheck:
    """Checks at each step that events tell a viewer only of cards that it has another way to know."""

    def __init__(self) -> None:
        self._views: dict[int | None, View] = {}  # of the step before, by seat
        self._knew: list[tuple[str, int]] = []  # each card's face, and who knew it

    def check(self, match: Match, views: Iterable[View], language: Language) -> None:
        """Raise `Fault` if an event of the last step gives away a name or a handle."""
        knows = [(card.face.key, card.known) for card in match.game.by_id.values()]
        step, faces = match.steps[-1], match.terms.cards.faces
        for view in views:
            viewer, earlier = audience_of(view.seat), self._views.get(view.seat)
            self._views[view.seat] = view
            events = [event for event in view.events if event.step == step.number]
            cards = [card for each in events for card in (each.source, each.card, each.target) if card]
            if not cards:
                continue
            who = "a spectator" if view.seat is None else f"seat {view.seat}"
            in_view = {card.id for card in cards} <= {None, *_handles(view)}
            was_in_view = {card.was for card in cards} <= {None, *_handles(earlier)}
            need(in_view and was_in_view, "leak", f"an event gives {who} the id of a card out of sight")
            if not match.game.trace.saw & viewer:  # what it was shown may since have been shuffled away
                names = {faces[key].name[language] for key, known in self._knew + knows if known & viewer}
                all_known = {card.name for card in cards} <= {None, *names}
                need(all_known, "leak", f"an event names a hidden card to {who}")
        self._knew = knows


def _handles(view: View | None) -> Iterator[str]:
    cards: list[CardView] = [card for zone in view.zones for card in zone.cards] if view else []
    while cards:
        card = cards.pop()
        cards += card.attached
        yield card.id
