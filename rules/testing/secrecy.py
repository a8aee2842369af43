"""Whatever gives away a hidden card differs between a match and its sample, and is caught here."""

from collections.abc import Callable
from random import Random

from rules.kernel.flow.inputs import Answer
from rules.kernel.flow.questions import Option
from rules.kernel.match.driver import Driver
from rules.kernel.match.match import Match
from rules.kernel.table.log import fixed, redacted
from rules.testing.faults import Fault, need

_PARTS = {"seats": "scores and counters", "zones": "cards, with their values and badges,"}


def check_sample(match: Match, seat: int, rng: Random) -> None:
    """A sample looks the same to its seat, now and after the same answer, and can be played on."""
    real, sample = match.view(seat), match.sample(seat, rng)
    sampled = sample.view(seat)
    for field in real.__struct_fields__:
        ours, theirs = getattr(real, field), getattr(sampled, field)
        if ours != theirs:
            _check_repeats(lambda: Match.resume(match.terms, match.steps, strict=True).view(seat), real)
            what = f"what seat {seat} is shown of the {_PARTS.get(field, field)} rests on a hidden card"
            raise Fault("leak", what, (ours, theirs))
    if _is_whole(match, sample) and (waits := _waits(match)) != (sample_waits := _waits(sample)):
        what = f"whether seat {seat} has to wait for another rests on a hidden card"
        raise Fault("leak", what, (waits, sample_waits))
    if (answer := _same_answer(match, sample, seat, rng)) is not None:
        ours, theirs = _sequel(match, answer, seat), _sequel(sample, answer, seat)
        if ours is not None and theirs is not None and ours != theirs:
            _check_repeats(lambda: _sequel(match, answer, seat), ours)
            what = f"what seat {seat} meets after seat {answer.seat}'s {answer.verb} rests on a hidden card"
            raise Fault("leak", what, (ours, theirs))
    for _ in range(3):
        if sample.question is not None:
            sample.answer(rng.choice(sample.options))


def _is_whole(match: Match, sample: Match) -> bool:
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
    return Answer(asked, "pass") if _is_whole(match, sample) and can_pass else None


def meaning(option: Option) -> tuple[str, tuple[int, ...], int | str | None]:
    return option.verb, tuple(card.id for card in option.cards), option.value


def _sequel(match: Match, answer: Answer, seat: int) -> list[object] | None:
    """What the seat would be told and asked next, or None if the answer rightly shows it something new."""
    run, eyes = Driver(match.terms, match.position, logging=True, strict=True), 1 << seat
    run.feed(answer)
    if run.game.trace.surprised & eyes:
        return None
    met: list[object] = [(rule, redacted(text, eyes)) for rule, text in run.game.trace.lines or ()]
    if run.question is not None:
        met.append(f"seat {run.question.seat} is asked")
        if run.question.seat == seat:
            met += [redacted(fixed(run.question.prompt), eyes), *map(meaning, run.options)]
    return met
