"""The outcomes of games that have been played before, kept on disk so that none is played twice."""

import sqlite3
import zlib
from collections.abc import Mapping
from contextlib import suppress
from hashlib import sha256

import msgspec

from app.bots.learning.policies import cache_folder
from app.lab.arms import ArmSetup, cards_of, rows_of_arm
from app.lab.code_hash import code_hash
from app.lab.differences import listed
from app.lab.outcomes import Outcome
from app.lab.plans import Experiment
from app.workshop.versions import filled

KEPT_DEALS = 10_000  # of one arm
MAX_KEPT_GAMES = 100_000

_FILE = "played-games.sqlite3"
_SCHEMA = """
    pragma journal_mode = wal;
    pragma synchronous = normal;
    create table if not exists game (arm blob, deal integer, outcome blob, unique (arm, deal));
"""
_FAILURES = (sqlite3.Error, OSError, zlib.error, msgspec.MsgspecError)


class KnownGames:
    """The store of played games, for one thread. If it cannot be read or written, the games are played."""

    def __init__(self, game: str) -> None:
        self._code = code_hash(game)
        self._database: sqlite3.Connection | None = None
        with suppress(*_FAILURES):
            cache_folder().mkdir(parents=True, exist_ok=True)
            self._database = sqlite3.connect(cache_folder() / _FILE)
            self._database.executescript(_SCHEMA)

    def keys(self, experiment: Experiment) -> list[bytes]:
        """Return, for each arm, a digest of all that its outcomes depend on."""
        plan, cards, keys = experiment.plan, cards_of(experiment.plan), []
        for at, arm in enumerate(experiment.arms):
            setup = ArmSetup(plan, arm, cards)
            facts = (
                self._code, plan.game, plan.seating, plan.max_decisions, experiment.seed,
                list(map(filled, rows_of_arm(plan.rows, arm))), list(map(listed, setup.decks)),
                setup.ruleset.table_setup, setup.options, setup.rules, arm.bots or plan.bots, setup.policy,
                arm.forbid, arm.bare, at < len(experiment.arm_names), experiment.own_deals,
            )  # fmt: skip
            keys.append(sha256(msgspec.msgpack.encode(facts, order="sorted")).digest()[:16])
        return keys

    def find(self, games: Mapping[int, tuple[bytes, int]]) -> dict[int, Outcome]:
        """Return the known outcomes of these games, each given by its place as an arm's key and a deal."""
        found = {}
        with suppress(*_FAILURES):
            for place, game in games.items():
                query = "select outcome from game where arm = ? and deal = ?"
                if self._database and (row := self._database.execute(query, game).fetchone()):
                    found[place] = msgspec.msgpack.decode(zlib.decompress(row[0]), type=Outcome)
        return found

    def keep(self, outcomes: Mapping[tuple[bytes, int], Outcome]) -> None:
        """Store outcomes, and drop the oldest past the limit. An error may not recur, so it is not kept."""
        rows = [
            (*game, zlib.compress(msgspec.msgpack.encode(outcome), 1))
            for game, outcome in outcomes.items()
            if outcome.status != "error"
        ]
        if self._database and rows:
            with suppress(*_FAILURES), self._database as database:
                database.executemany("insert or replace into game values (?, ?, ?)", rows)
                newest = "select max(rowid) from game"
                database.execute(f"delete from game where rowid <= ({newest}) - ?", [MAX_KEPT_GAMES])

    def close(self) -> None:
        """Close the file."""
        if self._database:
            self._database.close()
