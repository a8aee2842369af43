"""Searching for a live table or a replay, in other processes, so that no room waits for it."""

import asyncio
import logging
import secrets
import time
from collections.abc import Coroutine
from concurrent.futures import BrokenExecutor
from functools import lru_cache
from random import Random
from typing import Literal

import msgspec
from msgspec import Struct

from app.bots.learning.background import BackgroundLearning
from app.bots.learning.policies import Policies
from app.bots.players import Bot, QuickBot, coach_for, find_bot
from app.bots.portable import PortableConfig, config_of, portable_config
from app.bots.processes import Processes, cores
from app.bots.quick import is_going_round
from app.bots.search import Candidate, Effort, rank_options
from app.words import Unavailable, problem
from rules.kernel.flow.questions import Option
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.driver import Driver, Position, TableInput
from rules.kernel.match.match import Match

Verdict = Literal["best", "as_good", "worse", "much_worse", "untried"]

MAX_WAITING = 200
_THOROUGH = Effort(least_stakes=1, width=6)
_LONGEST_SEARCH = 20  # seconds for a search that nobody can time
_LEAST_SEARCH = 0.5  # seconds for any other
_BETWEEN_ROOMS = 0.01  # seconds in which people's moves get their turn

_log = logging.getLogger(__name__)


class Ranked(Struct, frozen=True):
    """The option at `place` among a question's, which stands for those at `copies`."""

    place: int
    copies: list[int]
    verdict: Verdict


class Ranking(Struct, frozen=True):
    """A question's options as a search ranked them.

    `chance` is the percentage that the best option wins, if it was played out. `options` are the verb,
    cards and value of each, as the rules now offer them.
    """

    best_first: list[Ranked]
    chance: int | None
    options: list[tuple[str, list[int], int | str | None]]


def answer_at_once(name: str, match: Match, policy: bytes) -> Option:
    """A bot's answer without any search. If its coach fails it takes any option, and so holds up nobody."""
    bot, seed = find_bot(name), secrets.token_bytes(16)
    try:
        return (QuickBot if bot.takes_samples else bot)(seed, policy).choose(match)
    except Exception:
        _log.exception("The coach of %s failed.", match.terms.ruleset.id)
        return Bot(seed).choose(match)


def _is_worth_a_search(match: Match) -> bool:
    try:
        return len(match.options) > 1 and not is_going_round(match.game) and Effort().stakes(match) > 0
    except Exception:
        _log.exception("The coach of %s failed.", match.terms.ruleset.id)
        return False


class BotService:
    """Makes bots' moves and rankings for all the server's rooms.

    `pause` is the least time that a bot takes over a move while somebody watches.
    """

    def __init__(self, pause: float) -> None:
        self.pause = pause
        self.policies = Policies()
        self.learning = BackgroundLearning(self.policies)
        self._processes: Processes | None = None
        self._waiting = 0
        self._last_room, self._next_turn = "", 0.0

    async def give_way(self, room: str) -> None:
        """Wait for this room's turn to make a bot's move.

        Bots' moves are made on the event loop, so the bots of several rooms take turns, with a gap.
        """
        now = time.monotonic()
        turn = now if room == self._last_room else max(now, self._next_turn)
        self._last_room, self._next_turn = room, max(self._next_turn, turn + _BETWEEN_ROOMS)
        await asyncio.sleep(turn - now)

    def answer(self, name: str, match: Match, pause: float, is_timed: bool) -> Coroutine[None, None, int]:
        """Return the place of the option that a bot takes, no sooner than after `pause` seconds.

        The match is read at once, and may then move on. If anybody could time the bot, a search gets
        the same time at every question, since a quick answer would show that it had no choice.
        """
        started, policy = time.monotonic(), self.learning.policy(match.terms)
        place = match.options.index(answer_at_once(name, match, policy))
        takes_samples = find_bot(name).takes_samples
        if takes_samples and is_timed:
            pause = max(pause, _LEAST_SEARCH)
        searches = takes_samples and _is_worth_a_search(match)
        portable, position = portable_config(match.terms) if searches else None, match.position

        async def think() -> int:
            timeout = started + pause - time.monotonic() if is_timed else _LONGEST_SEARCH
            found = None if portable is None else await self._search(portable, position, policy, timeout)
            await asyncio.sleep(started + pause - time.monotonic())
            return place if found is None else found

        return think()

    async def _search(
        self, portable: PortableConfig, position: Position, policy: bytes, seconds: float
    ) -> int | None:
        try:
            ranking = self.rank(portable, position, secrets.token_bytes(16), policy, Effort())
            return (await asyncio.wait_for(ranking, seconds)).best_first[0].place
        except Unavailable as error:
            _log.warning("A bot did without its search: %r", error)
        except TimeoutError:
            _log.info("A bot's search ran out of time.")
        return None

    async def rank(
        self,
        portable: PortableConfig,
        position: Position,
        seed: bytes,
        policy: bytes = b"",
        effort: Effort = _THOROUGH,
    ) -> Ranking:
        """Rank the asked seat's options in a worker. By default the search is thorough at every question.

        Raises `Unavailable` with the cause.
        """
        if self._waiting >= MAX_WAITING:
            raise Unavailable(problem("bots_busy", limit=MAX_WAITING))
        processes = self._processes = self._processes or Processes(cores(), "low")
        packed = msgspec.msgpack.encode(portable), msgspec.msgpack.encode(position)
        self._waiting += 1
        try:
            # Submitting may start a process, which would hold up the event loop.
            future = await asyncio.to_thread(lambda: processes.submit(_rank, *packed, seed, policy, effort))
            found = await asyncio.wrap_future(future)
        except BrokenExecutor as error:
            if self._processes is processes:
                await self._stop_searching()
            found = str(error)
        finally:
            self._waiting -= 1
        if isinstance(found, str):
            raise Unavailable(problem("bot_failed", cause=found))
        return found

    async def close(self) -> None:
        """Stop all learning and searching."""
        await self.learning.close()
        await self._stop_searching()

    async def _stop_searching(self) -> None:
        """The next search starts new processes."""
        processes, self._processes = self._processes, None
        if processes is not None:
            await asyncio.to_thread(processes.close)


@lru_cache(maxsize=16)
def _config(packed: bytes) -> MatchConfig:
    return config_of(msgspec.msgpack.decode(packed, type=PortableConfig))


def _rank(portable: bytes, position: bytes, seed: bytes, policy: bytes, effort: Effort) -> Ranking | str:
    try:
        at = Position(*msgspec.msgpack.decode(position, type=tuple[bytes, tuple[TableInput, ...]]))
        match = Match(Driver(_config(portable), at, logging=False, strict=True), 0)
        coach = coach_for(match.terms, policy or Policies().latest(match.terms))
        candidates = rank_options(match, Random(int.from_bytes(seed)), effort, coach)
    except Exception as error:  # a coach is its author's code, and a position may be from older rules
        return f"{type(error).__name__}: {error}"[:300]
    best, options = candidates[0], match.options
    ranked = [
        Ranked(options.index(each.option), [*map(options.index, each.copies)], _verdict(each, best))
        for each in candidates
    ]
    chance = 5 * round(10 * (1 + sum(best.outcomes) / len(best.outcomes))) if best.outcomes else None
    return Ranking(
        ranked, chance, [(each.verb, [card.id for card in each.cards], each.value) for each in options]
    )


def _verdict(candidate: Candidate, best: Candidate) -> Verdict:
    if candidate is best:
        return "best"
    if not candidate.outcomes:
        return "untried"
    loss, error = best.against(candidate)
    if loss - error > 0.15:
        return "much_worse"
    return "worse" if loss - error > 0.02 else "as_good"
