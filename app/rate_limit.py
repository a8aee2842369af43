"""How often one person may do a thing."""

import time
from collections import OrderedDict
from collections.abc import Hashable

_MAX_REMEMBERED = 10_000


class RateLimit:
    """A rate limit for each of many holders.

    Each holder may use `size` at once, and gets it all back, bit by bit, over `seconds`.
    """

    def __init__(self, size: int, seconds: float) -> None:
        self.size, self._per_second = size, size / seconds
        self._used: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def _in_use(self, holder: Hashable) -> float:
        used, at = self._used.get(holder, (0, 0))
        return max(0, used - (time.monotonic() - at) * self._per_second)

    def is_exhausted(self, holder: Hashable) -> bool:
        """Whether one more use would take a holder past the limit."""
        return self._in_use(holder) + 1 > self.size

    def use(self, holder: Hashable, amount: float = 1) -> None:
        """Count a use against a holder. An amount below zero is given back."""
        self._used[holder] = self._in_use(holder) + amount, time.monotonic()
        self._used.move_to_end(holder)
        if len(self._used) > _MAX_REMEMBERED:
            self._used.popitem(last=False)
