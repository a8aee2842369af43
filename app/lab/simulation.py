"""Bots play many games. Each game depends only on the seed and its number, so on no order and no machine."""

import multiprocessing
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, lru_cache
from pathlib import Path
from typing import TypeVar

import msgspec
from msgspec import Struct

from app.bots.players import find_bot
from app.words import problem
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.decks import Deck
from rules.kernel.errors import Refusal, RuleError
from rules.kernel.house_rules import Setting, read_options
from rules.kernel.match import Match
from rules.kernel.state import Result
from rules.kernel.terms import Player, Setup, Terms

T = TypeVar("T")

_BATCH = 10
_MAX_FORCED_STEPS = 2_000  # in a row: nobody has any choice left, and nothing ends the game


class Plan(Struct, frozen=True):
    """One deck or one bot serves every seat. With `in_turn`, the decks pair off in every way instead.

    `rows` are the card set's, or None for the starter set.
    """

    game: str
    decks: tuple[Deck, ...]
    in_turn: bool = False
    rows: tuple[dict[str, str], ...] | None = None
    bots: tuple[str, ...] = ("random",)
    games: int = 100
    seed: int = 1
    options: tuple[tuple[str, Setting], ...] = ()
    rules: tuple[str, ...] = ()
    max_decisions: int = 10_000
    replays: str | None = None


class _Outcome(Struct, frozen=True):
    number: int
    result: Result | None
    error: str | None
    first_seat: int
    decisions: int
    rules: dict[str | None, int]
    plays: dict[str, int]


class CardPlays(Struct, frozen=True):
    name: str
    played: int


class Report(Struct):
    game: str
    games: int
    seed: int
    wins: list[int]
    decisions: int = 0
    seconds: float = 0
    draws: int = 0
    stalled: int = 0
    errors: int = 0
    first_player_wins: int = 0
    endings: dict[str, int] = {}
    rules: dict[str, int] = {}
    cards: list[CardPlays] = []
    failures: list[str] = []


def simulate(plan: Plan, jobs: int = 1, progress: Callable[[], None] = lambda: None) -> Report:
    """Raises `Refusal` before any game starts if a name, a deck, a house rule or an extra rule is unfit."""
    started, tables = time.perf_counter(), _Tables(plan)
    ruleset, teams = tables.ruleset, tables.teams
    for name in _for_each_seat(plan.bots, teams, "bots"):
        find_bot(name)
    for number in range(min(plan.games, len(plan.decks) ** 2)):
        tables.terms(number)
    report = Report(plan.game, plan.games, plan.seed, [0] * (max(teams) + 1))
    endings, rules, plays = Counter[str | None](), Counter[str | None](), Counter[str]()
    for outcome in _outcomes(tables, jobs):
        _count(report, outcome, teams)
        endings.update([outcome.result.rule] if outcome.result else [])
        rules.update(outcome.rules)
        plays.update(outcome.plays)
        progress()
    report.endings = {rule: endings[rule] for rule in ruleset.rules if endings[rule]}
    report.rules = {rule: rules[rule] for rule in ruleset.rules if rules[rule]}
    report.cards = [CardPlays(face.name.en, plays[key]) for key, face in tables.cards.faces.items()]
    report.seconds = round(time.perf_counter() - started, 2)
    return report


def _count(report: Report, outcome: _Outcome, teams: tuple[int, ...]) -> None:
    report.decisions += outcome.decisions
    if outcome.error is not None:
        report.errors += 1
        report.failures = [*report.failures, f"game {outcome.number}: {outcome.error}"][:10]
    elif outcome.result is None:
        report.stalled += 1
    elif not outcome.result.winners:
        report.draws += 1
    else:
        report.wins[teams[outcome.result.winners[0]]] += 1
        report.first_player_wins += outcome.first_seat in outcome.result.winners


def _outcomes(tables: "_Tables", jobs: int) -> Iterator[_Outcome]:
    plan = tables.plan
    batches = [range(start, min(start + _BATCH, plan.games)) for start in range(0, plan.games, _BATCH)]
    if jobs == 1 or len(batches) == 1:
        yield from (_play(tables, number) for number in range(plan.games))
        return
    pool = ProcessPoolExecutor(min(jobs, len(batches)), multiprocessing.get_context("spawn"))
    try:
        for outcomes in pool.map(_play_batch, [msgspec.msgpack.encode(plan)] * len(batches), batches):
            yield from outcomes
    finally:
        pool.shutdown(cancel_futures=True)


def _for_each_seat(given: tuple[T, ...], teams: tuple[int, ...], what: str) -> tuple[T, ...]:
    """One for all, one for each seat, or one for each team."""
    if len(given) == 1:
        return given * len(teams)
    if len(given) == len(teams):
        return given
    if len(given) == max(teams) + 1:
        return tuple(given[team] for team in teams)
    raise Refusal(problem(f"count_of_{what}", given=len(given), seats=len(teams)))


class _Tables:
    """The terms of each game of a plan."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.ruleset = plan, find_game(plan.game)
        self.cards = self.ruleset.starter_set if plan.rows is None else self.ruleset.read_cards(plan.rows)
        self.teams = self.ruleset.teams(read_options(self.ruleset.house_rules, dict(plan.options)))
        self._terms = cache(self._checked_terms)

    def terms(self, number: int) -> Terms:
        count, seats = len(self.plan.decks), range(len(self.teams))
        if self.plan.in_turn:
            return self._terms(tuple((number + seat * (1 + number // count)) % count for seat in seats))
        return self._terms(_for_each_seat(tuple(range(count)), self.teams, "decks"))

    def _checked_terms(self, decks: tuple[int, ...]) -> Terms:
        plan = self.plan
        players = tuple(Player(f"Bot {seat + 1}", plan.decks[at]) for seat, at in enumerate(decks))
        return Terms(self.ruleset, self.cards, Setup(players, dict(plan.options), plan.rules)).check_decks()


@lru_cache(maxsize=1)
def _tables(packed_plan: bytes) -> _Tables:
    return _Tables(msgspec.msgpack.decode(packed_plan, type=Plan))


def _play_batch(packed_plan: bytes, numbers: range) -> list[_Outcome]:
    return [_play(_tables(packed_plan), number) for number in numbers]


def _play(tables: _Tables, number: int) -> _Outcome:
    plan, terms = tables.plan, tables.terms(number)
    names = _for_each_seat(plan.bots, terms.teams, "bots")
    bots = [find_bot(name)(seed_from("bot", plan.seed, number, seat)) for seat, name in enumerate(names)]
    seed, record = seed_from("sim", plan.seed, number), plan.replays is not None
    samples = any(bot.takes_samples for bot in bots)
    try:
        match = Match.start(terms, seed, record=record, strict=True, restorable=samples)
    except RuleError as failure:
        return _Outcome(number, None, str(failure), 0, 0, {}, {})
    decisions = forced = 0
    error = None
    try:
        while match.question and decisions < plan.max_decisions and forced < _MAX_FORCED_STEPS:
            options = match.options
            if len(options) == 1:
                forced += 1
                match.answer(options[0], auto=True)
            else:
                decisions, forced = decisions + 1, 0
                match.answer(bots[match.question.seat].choose(match))
    except RuleError as failure:
        error = str(failure)
    if plan.replays is not None:
        Path(plan.replays, f"{plan.game}-{plan.seed}-{number}.json").write_bytes(
            msgspec.json.encode(match.record())
        )
    game = match.game
    counts = dict(game.rule_counts), dict(game.play_counts)
    return _Outcome(number, match.result, error, game.state.first_seat, decisions, *counts)
