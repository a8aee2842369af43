"""Bots play one game. It depends only on the seed and its number, so on no order and no machine."""

import time
from collections import Counter
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, cast

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.lab.arms import ArmSetup, cards_of
from app.lab.differences import changed_faces, listed
from app.lab.execution.watching import MAX_WATCHED_FACES, Watch
from app.lab.outcomes import Held, Outcome, card_outcomes, open_zones, status_of
from app.lab.plans import Experiment
from rules.kernel.chance import seed_from
from rules.kernel.errors import RuleError
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option
from rules.kernel.match.match import Match

_MAX_FORCED_STEPS = 2_000  # in a row: nobody has any choice left, and nothing ends the game
_MAX_ERROR = 300
# After so many games in a row that read every face at once, watching is not worth its cost.
_FRUITLESS_WATCHES = 10


class Batch(Struct, frozen=True):
    """The outcomes of some consecutive games, and how long they took."""

    outcomes: list[Outcome]
    seconds: float


class _Arms:
    """An experiment as a worker keeps it between batches."""

    def __init__(self, packed: bytes) -> None:
        self.experiment = experiment = msgspec.msgpack.decode(packed, type=Experiment)
        cards = cards_of(experiment.plan)
        self.arm_setup = cache(lambda arm: ArmSetup(experiment.plan, experiment.arms[arm], cards))
        self._changed_faces = cache(lambda arm: changed_faces(self.arm_setup(0), self.arm_setup(arm)))
        self._watches_left = _FRUITLESS_WATCHES if len(cards.faces) <= MAX_WATCHED_FACES else 0

    def _changed_in(self, arm: int, number: int) -> frozenset[str] | None:
        """Return the faces in which a game differs from the first arm's, or None if it does in other ways."""
        before, after = self.arm_setup(0), self.arm_setup(arm)
        only_blanks = after.arm.blanks and after.arm.deck is None and after.arm.decks is None
        if (changed := self._changed_faces(arm)) is None or only_blanks:
            return changed
        same_decks = all(listed(before.decks[at]) == listed(after.decks[at]) for at in before.lineup(number))
        return changed if same_decks else None

    def outcome(self, place: int, record: bool, reuses: bool, baseline: Outcome | None) -> Outcome:
        """Return one game's outcome. `baseline` is that of the same deal in the first arm, if it is known.

        The two games are the same until the baseline read a changed face. If it never did, nothing is
        played. If it did, bots need not think about the choices before that.
        """
        experiment = self.experiment
        number, arm = experiment.deal_and_arm(place)
        arm_setup, in_detail = self.arm_setup(arm), arm < len(experiment.arm_names)
        opening, read_earlier = list[int](), dict[str, int]()
        is_usable = arm and baseline and baseline.read is not None and baseline.status != "error"
        if baseline and is_usable and (changed := self._changed_in(arm, number)) is not None:
            read = baseline.read or {}
            if changed.isdisjoint(read):
                return baseline if in_detail else replace(baseline, rules={}, cards=[], read=None, choices=[])
            opening = baseline.choices[: min(read[key] for key in changed if key in read)]
            read_earlier = {key: at for key, at in read.items() if at < len(opening)}
        config = arm_setup.config(number)
        watch = Watch(config) if reuses and in_detail and self._watches_left > 0 else None
        has_cards = in_detail or experiment.own_deals
        outcome = _play(arm_setup, experiment.seed, number, record, has_cards, opening, watch)
        if watch is None:
            return outcome
        # A rule can tell two cards apart without reading either, and a blank is another card.
        read = (
            {each.key: 0 for each in outcome.cards if each.drawn or each.played} | watch.read | read_earlier
        )
        is_fruitless = len(read) == len(config.cards.faces) and not any(read.values())
        self._watches_left = self._watches_left - 1 if is_fruitless else _FRUITLESS_WATCHES
        return replace(outcome, read=read, choices=watch.choices)


_arms_of = lru_cache(maxsize=1)(_Arms)


def play_batch(
    packed_experiment: bytes, start: int, stop: int, record: bool, packed_known: bytes | None = None
) -> bytes:
    """Play these games of an experiment, and return a packed `Batch`. It is a worker's whole task.

    Given the outcomes that are known, by place, it plays neither those nor any that follow from them.
    """
    arms, started, reuses = _arms_of(packed_experiment), time.perf_counter(), packed_known is not None
    outcomes = msgspec.msgpack.decode(packed_known, type=dict[int, Outcome]) if packed_known else {}
    for place in range(start, stop):
        if place not in outcomes:
            baseline = outcomes.get(place - place % len(arms.experiment.arms))
            outcomes[place] = arms.outcome(place, record, reuses, baseline)
    batch = Batch([outcomes[place] for place in range(start, stop)], time.perf_counter() - started)
    return msgspec.msgpack.encode(batch)


class _Narrowed:
    """A match as it looks to a bot that may take only some of the options."""

    def __init__(self, match: Match, options: list[Option]) -> None:
        self._match, self.options = match, options

    def __getattr__(self, name: str) -> Any:
        return getattr(self._match, name)


def _without(match: Match, seat: int, key: str) -> Match:
    """Keep the side that went first from picking a card in its hand or a shared zone, if it has a choice."""
    game, zones = match.game, {"hand", *match.terms.shared_zones}
    if game.teams[seat] != game.teams[game.state.first_seat]:
        return match
    allowed = [
        option
        for option in match.options
        if not any(c.face.key == key and c.zone in zones and c.known >> seat & 1 for c in option.cards[:1])
    ]
    return cast(Match, _Narrowed(match, allowed)) if allowed else match


def _play(
    arm_setup: ArmSetup,
    seed: int,
    number: int,
    record: bool,
    in_detail: bool,
    opening: Sequence[int],
    watch: Watch | None,
) -> Outcome:
    """Play one game. `opening` are the first choices that its bots would make, if those are known."""
    config = watch.config if watch else arm_setup.config(number)
    bots = [
        bot(seed_from("bot", seed, number, seat), arm_setup.policy) for seat, bot in enumerate(arm_setup.bots)
    ]
    samples, forbidden = any(bot.needs_samples(config) for bot in bots), arm_setup.arm.forbid
    match, error, laid_out, at_start = None, None, set[Held](), Counter[Held]()
    decisions = forced = 0
    try:
        match = Match.start(
            config, seed_from("sim", seed, number), record=record, strict=True, restorable=samples
        )
        zones = open_zones(config.ruleset.layout)
        laid_out = {(card.owner, card.face.key) for card in match.game.cards_in(*zones)}
        at_start = _held(match.game)
        while match.question and decisions < arm_setup.plan.max_decisions and forced < _MAX_FORCED_STEPS:
            options, seat = match.options, match.question.seat
            if len(options) == 1:
                forced += 1
                match.answer(options[0], auto=True)
                continue
            if watch:
                watch.note_reads()
            if decisions < len(opening) and not samples:
                option = options[opening[decisions]]
                bots[seat].skip_choice()
            else:
                option = bots[seat].choose(_without(match, seat, forbidden) if forbidden else match)
            if watch:
                watch.choices.append(options.index(option))
            decisions, forced = decisions + 1, 0
            match.answer(option)
    except Exception as failure:  # a game's coach is its author's code too, and runs outside the match
        kind = "" if isinstance(failure, RuleError) else f"{type(failure).__name__}: "
        error = f"{kind}{failure}"[:_MAX_ERROR]
    if watch:
        watch.note_reads()
    sides = arm_setup.sides(number, match.game.state.first_seat if match else 0)
    outcome = Outcome("stalled", sides, config.teams, decisions=decisions)
    if error is not None:
        outcome = replace(outcome, status="error", ending=error)
    elif match is not None and (result := match.result):
        status = status_of(result.winners, config.teams)
        outcome = replace(outcome, status=status, winners=result.winners, ending=result.rule or "")
    if match is not None:
        outcome = _with_table(outcome, match, laid_out, at_start, in_detail)
    if record:
        # Imported late, since it brings the database along, which slows a worker's start.
        from app.lab.execution.recording import replay_of

        outcome = replace(outcome, replay=replay_of(config, match, error))
    return outcome


def _held(game: Game) -> Counter[Held]:
    """Count the cards in the seats' own zones, in a game whose seats share their cards."""
    if game.terms.ruleset.deck_lists == "each_seat":
        return Counter()
    own = (card for card in game.by_id.values() if card.zone not in game.terms.shared_zones)
    return Counter((card.owner, card.face.key) for card in own)


def _gained(game: Game, at_start: Counter[Held]) -> set[Held]:
    """Return the shared cards of which a seat got more than it started with, and than the average rival.

    In a draft every seat sees most cards and keeps some of each, so having one at all would tell nothing.
    """
    if game.terms.ruleset.deck_lists == "each_seat":
        return set()
    got = _held(game)
    if "deck" in game.terms.shared_zones:  # a hand is no starting deck, and what is played may not stay
        got, at_start = got | Counter(game.seat_plays), Counter()

    def is_more(seat: int, key: str) -> bool:
        rivals = [got[each, key] for each in game.seats if game.teams[each] != game.teams[seat]]
        return got[seat, key] > max(at_start[seat, key], sum(rivals) / max(1, len(rivals)))

    return {held for held in got if is_more(*held)}


def _with_table(
    outcome: Outcome, match: Match, laid_out: set[Held], at_start: Counter[Held], in_detail: bool
) -> Outcome:
    game = match.game
    outcome = replace(outcome, first_seat=game.state.first_seat, turns=game.state.turn)
    if not in_detail:
        return outcome
    dealt = {(card.owner, card.face.key) for card in game.by_id.values()}
    if not match.terms.ruleset.has_own_decks:  # any seat might have had any card
        dealt = {(seat, key) for seat in game.seats for _, key in dealt}
    in_hand = {(card.owner, card.face.key) for card in game.by_id.values() if card.zone == "hand"}
    return replace(
        outcome,
        rules={rule: count for rule, count in game.rule_counts.items() if rule},
        cards=card_outcomes(
            dealt, game.draw_counts, game.seat_plays, in_hand, laid_out, _gained(game, at_start)
        ),
    )
