"""Bots play one game. It depends only on the seed and its number, so on no order and no machine."""

import time
from functools import cache, lru_cache

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from app.lab.arms import ArmSetup, game_with_bots
from app.lab.outcomes import Held, Outcome, card_outcomes, open_zones, status_of
from app.lab.plans import Experiment
from rules.kernel.chance import seed_from
from rules.kernel.errors import RuleError
from rules.kernel.match.match import Match

_MAX_FORCED_STEPS = 2_000  # in a row: nobody has any choice left, and nothing ends the game
_MAX_ERROR = 300


class Batch(Struct, frozen=True):
    """The outcomes of some consecutive games, and how long they took."""

    outcomes: list[Outcome]
    seconds: float


class _Arms:
    def __init__(self, packed: bytes) -> None:
        self.experiment = experiment = msgspec.msgpack.decode(packed, type=Experiment)
        cards = game_with_bots(experiment.plan.game).read_cards(experiment.plan.rows)
        self.arm_setup = cache(lambda arm: ArmSetup(experiment.plan, experiment.arms[arm], cards))


_arms_of = lru_cache(maxsize=1)(_Arms)


def play_batch(packed_experiment: bytes, start: int, stop: int, record: bool) -> bytes:
    """Play these games of an experiment, and return a packed `Batch`. It is a worker's whole task."""
    arms = _arms_of(packed_experiment)
    experiment, outcomes, started = arms.experiment, [], time.perf_counter()
    for place in range(start, stop):
        number, arm = divmod(place, len(experiment.arms))
        outcomes.append(
            _play(arms.arm_setup(arm), experiment.seed, number, record, arm < len(experiment.arm_names))
        )
    return msgspec.msgpack.encode(Batch(outcomes, time.perf_counter() - started))


def _play(arm_setup: ArmSetup, seed: int, number: int, record: bool, in_detail: bool) -> Outcome:
    config = arm_setup.config(number)
    bots = [bot(seed_from("bot", seed, number, seat)) for seat, bot in enumerate(arm_setup.bots)]
    samples = any(bot.takes_samples for bot in bots)
    match, error, laid_out = None, None, set[Held]()
    decisions = forced = 0
    try:
        match = Match.start(
            config, seed_from("sim", seed, number), record=record, strict=True, restorable=samples
        )
        zones = open_zones(config.ruleset.layout)
        laid_out = {(card.owner, card.face.key) for card in match.game.cards_in(*zones)}
        while match.question and decisions < arm_setup.plan.max_decisions and forced < _MAX_FORCED_STEPS:
            options = match.options
            if len(options) == 1:
                forced += 1
                match.answer(options[0], auto=True)
            else:
                decisions, forced = decisions + 1, 0
                match.answer(bots[match.question.seat].choose(match))
    except Exception as failure:  # a game's coach is its author's code too, and runs outside the match
        kind = "" if isinstance(failure, RuleError) else f"{type(failure).__name__}: "
        error = f"{kind}{failure}"[:_MAX_ERROR]
    sides = arm_setup.sides(number, match.game.state.first_seat if match else 0)
    outcome = Outcome("stalled", sides, config.teams, decisions=decisions)
    if error is not None:
        outcome = replace(outcome, status="error", ending=error)
    elif match is not None and (result := match.result):
        status = status_of(result.winners, config.teams)
        outcome = replace(outcome, status=status, winners=result.winners, ending=result.rule or "")
    if match is not None:
        outcome = _with_table(outcome, match, laid_out, in_detail)
    if record:
        from app.lab.execution.recording import (
            replay_of,  # it brings the database along, which slows a worker's start
        )

        outcome = replace(outcome, replay=replay_of(config, match, error))
    return outcome


def _with_table(outcome: Outcome, match: Match, laid_out: set[Held], in_detail: bool) -> Outcome:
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
        cards=card_outcomes(dealt, game.draw_counts, game.seat_plays, in_hand, laid_out),
    )
