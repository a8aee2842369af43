"""Finds the policy for a table: a shipped one, one that was kept, or one that is learnt now.

A policy travels as bytes, of which none stand for nothing learnt. What is kept is only a cache: it is
found by everything that learning depends on, so it is what learning again would give.
"""

import logging
import os
import threading
import time
import zlib
from collections.abc import Generator, Sequence
from contextlib import closing, nullcontext, suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

import msgspec
import platformdirs

import app.bots
import rules.kernel
from app.bots.learning import training
from app.bots.learning.coach import has_coach, pack, unpack
from app.bots.learning.shipped import SUFFIX, nearest_template, origin_of, shipped
from app.bots.learning.subjects import Origin, Subject, digest, moves_of, subject_of
from app.bots.processes import Priority, Processes
from rules.kernel.match.config import MatchConfig

MAX_KEPT = 200

_POLL_SECONDS = 0.25
_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    """Return the folder for whatever can be worked out again."""
    return Path(os.environ.get("TEFUDA_CACHE") or platformdirs.user_cache_path("tefuda", appauthor=False))


def has_new_moves(learnt_at: MatchConfig, other: MatchConfig) -> bool:
    """Return whether a table has moves that a bot which learnt at another has never seen."""
    return not set(moves_of(other.ruleset)) <= set(moves_of(learnt_at.ruleset))


class Policies:
    """The policies that this machine has learnt, kept in `folder`. Several threads may share it."""

    def __init__(self, folder: Path | None = None) -> None:
        self._folder = folder or cache_folder() / "bots"
        self._under_way: dict[Path, float] = {}
        self._lock = threading.Lock()

    def learn(
        self, configs: Sequence[MatchConfig], jobs: int, priority: Priority = "usual"
    ) -> Generator[float, None, bytes]:
        """Return the policy for tables that differ only in their decks, or b"" if the game has a coach.

        If it must be learnt, this yields the share that is done, and stops when it is closed. With one job
        at the usual priority it learns in this process. Raises `Unavailable` if a worker dies.
        """
        if has_coach(configs[0].ruleset):
            return b""
        subject = subject_of(configs)
        template = nearest_template(subject.origin.names)
        start, origin = shipped(template), origin_of(template) if template else Origin()
        if origin.covers(subject.origin):
            return start
        rounds = training.ROUNDS_FOR_NEW_CARDS if origin.rules == subject.origin.rules else training.ROUNDS
        path = self._path(configs[0], subject, start, rounds)
        if packed := _read(path):
            return packed
        yield 0
        while (done := self._claim(path)) is not None:
            yield done
            time.sleep(_POLL_SECONDS)
        try:
            if not (packed := _read(path)):
                packed = yield from self._learn(path, subject, start, rounds, jobs, priority)
                self._keep(path, packed)
            return packed
        finally:
            del self._under_way[path]

    def latest(self, config: MatchConfig) -> bytes:
        """Return the policy that was last used for any version of a table's game, or else b""."""
        with suppress(OSError):
            for path in self._newest_first(f"{_family(config)}-*"):
                return _read(path)
        return b""

    def _claim(self, path: Path) -> float | None:
        """Take on the learning of a policy, or else return how far another thread has got with it."""
        with self._lock:
            done = self._under_way.get(path)
            if done is None:
                self._under_way[path] = 0
            return done

    def _learn(
        self, path: Path, subject: Subject, start: bytes, rounds: int, jobs: int, priority: Priority
    ) -> Generator[float, None, bytes]:
        is_alone = jobs == 1 and priority == "usual"
        with nullcontext() if is_alone else closing(Processes(min(jobs, training.BATCHES), priority)) as pool:
            learning = training.learn(subject, unpack(start), pool, rounds)
            while True:
                try:
                    done = self._under_way[path] = next(learning)
                except StopIteration as end:
                    return pack(end.value)
                yield done

    def _path(self, config: MatchConfig, subject: Subject, start: bytes, rounds: int) -> Path:
        key = digest(
            subject.origin,
            list(config.cards.faces),  # a search lays cards out by key
            sha256(start).hexdigest(),
            rounds,
            training.effort(),
            _code_digest(config.ruleset.folder),
        )
        return self._folder / f"{_family(config)}-{key}{SUFFIX}"

    def _newest_first(self, pattern: str) -> list[Path]:
        return sorted(self._folder.glob(pattern + SUFFIX), key=lambda path: -path.stat().st_mtime)

    def _keep(self, path: Path, packed: bytes) -> None:
        try:
            self._folder.mkdir(parents=True, exist_ok=True)
            unfinished = path.with_suffix(f".{os.getpid()}")
            unfinished.write_bytes(packed)
            unfinished.replace(path)
            for old in self._newest_first("*")[MAX_KEPT:]:
                old.unlink()
        except OSError as error:
            _log.warning("What a bot has learnt could not be kept: %s", error)


def _family(config: MatchConfig) -> str:
    setup = config.ruleset.table_setup
    return digest(config.ruleset.id, setup and setup.id)[:8]


def _read(path: Path) -> bytes:
    """Return a kept policy and mark it as used, or b"" if it is missing or damaged."""
    try:
        unpack(packed := path.read_bytes())
    except (OSError, zlib.error, msgspec.DecodeError):
        return b""
    with suppress(OSError):
        path.touch()
    return packed


@cache
def _code_digest(game_folder: Path) -> str:
    """Return a digest of the code that learning runs. It is read once, as the code itself is."""
    engine = Path(rules.kernel.__file__).parent.parent
    folders = [engine / "kernel", engine / "effects", engine / "written", Path(app.bots.__file__).parent]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    found = sha256()
    for file in sorted({*files, *game_folder.glob("*.py"), *game_folder.glob("[!.]*/*.py")}):
        found.update(file.read_bytes())
    return found.hexdigest()
