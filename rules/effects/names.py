"""What is worked out once from all the names of a set, and not for each line."""

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Generic, TypeVar

from rules.kernel.cards.faces import plain

T = TypeVar("T")
_SETS_KEPT = 4


class PerSet(Generic[T]):
    """A small cache of what is worked out from a set's names.

    Keeps what `make` gives for the last few maps of names. A map is known by its identity.
    """

    def __init__(self, make: Callable[[Mapping[str, str]], T]) -> None:
        self._make = make
        self._kept: tuple[tuple[Mapping[str, str], int, T], ...] = ()

    def __call__(self, names: Mapping[str, str]) -> T:
        for known, size, made in self._kept:
            if known is names and size == len(names):
                return made
        made = self._make(names)
        if names:
            self._kept = ((names, len(names), made), *self._kept[: _SETS_KEPT - 1])
        return made


_plain = lru_cache(maxsize=32_768)(plain)  # most names are the same in a set's next version
english_names = PerSet(
    lambda japanese: {_plain(name): en for en, ja in japanese.items() for name in (ja, en)}
)
