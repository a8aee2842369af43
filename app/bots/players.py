"""The bots, by name."""

from random import Random

from app.words import problem
from rules.kernel.errors import Refusal, nearest


class RandomBot:
    """Takes any option, each as likely as the next. It is told how many there are, and nothing else."""

    def __init__(self, seed: bytes) -> None:
        self._rng = Random(int.from_bytes(seed))

    def pick(self, options: int) -> int:
        # Of Random's methods, only `random` is promised to give the same numbers in every Python.
        return int(self._rng.random() * options)


BOTS = {"random": RandomBot}


def find_bot(name: str) -> type[RandomBot]:
    if name not in BOTS:
        raise Refusal(problem("unknown_bot", name=name, known=list(BOTS), hint=nearest(name, BOTS)))
    return BOTS[name]
