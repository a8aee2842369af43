"""Plays the games on a Dask cluster, whose scheduler gives a lost worker's batches to another."""

import logging
import re
import time
from functools import cache
from typing import Any

from app.lab.code_hash import code_hash
from app.lab.execution.playing import play_batch
from app.lab.execution.workers import Pending, Task, Workers
from app.words import Unavailable, problem
from rules.kernel.errors import Refusal

# Given no address, or an in-process one, Dask would start a cluster of its own.
_ADDRESS = re.compile(r"((tcp|tls)://)?([A-Za-z0-9._-]+|\[[0-9A-Fa-f:.]+\]):\d{1,5}")
_CONNECT_SECONDS = 10
_WORKERLESS_SECONDS = 60
_RECOUNT_SECONDS = 2

_loaded_code_hash = cache(code_hash)


def check_address(address: str) -> None:
    """Raise `Refusal` unless this is a scheduler's address, with its port."""
    if not _ADDRESS.fullmatch(address) or not 0 < int(address.rpartition(":")[2]) < 65536:
        raise Refusal(problem("lab_not_an_address", address=address))


def _work(game: str, wanted: str, task: Task) -> bytes:
    if _loaded_code_hash(game) != wanted:
        raise Unavailable(problem("lab_other_edition"))
    return play_batch(*task)


class Cluster(Workers):
    """Workers on a Dask cluster.

    Raises `Refusal` if Dask is not installed, the scheduler does not answer, or it has no workers.
    """

    def __init__(self, address: str, game: str) -> None:
        check_address(address)
        try:
            import distributed
        except ImportError:
            raise Unavailable(problem("lab_no_dask")) from None
        # They log tracebacks for what is either recovered from, or refused in words here.
        for name in ("distributed", "distributed.client", "tornado", "tornado.application"):
            logging.getLogger(name).setLevel(logging.CRITICAL)
        self._address, self._game = address, game
        self._threads, self._counted, self._last_had_workers = 0, 0.0, time.monotonic()
        dask: Any = distributed
        try:
            self._client = dask.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
        except Exception as error:
            raise self._failed(error) from None

    def _failed(self, error: BaseException) -> Unavailable:
        cause = f"{type(error).__name__}: {error}"[:300]
        return Unavailable(problem("lab_cluster_failed", address=self._address, cause=cause))

    def count(self) -> int:
        if (now := time.monotonic()) - self._counted > _RECOUNT_SECONDS:
            try:
                self._threads, self._counted = sum(self._client.nthreads().values()), now
            except Exception as error:
                raise self._failed(error) from None
            if self._threads:
                self._last_had_workers = now
            elif now - self._last_had_workers > _WORKERLESS_SECONDS:
                raise Unavailable(problem("lab_no_workers", address=self._address))
        return max(1, self._threads)

    def submit(self, task: Task) -> Pending:
        try:
            future = self._client.submit(_work, self._game, _loaded_code_hash(self._game), task, pure=False)
        except Exception as error:
            raise self._failed(error) from None

        def result(seconds: float) -> bytes | None:
            try:
                batch: bytes = future.result(seconds)
            except TimeoutError:
                self.count()
                return None
            except Refusal:
                raise
            except Exception as error:
                raise self._failed(error) from None
            return batch

        return result

    def close(self) -> None:
        self._client.close()
