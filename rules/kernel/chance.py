"""Randomness from one secret seed. Only hashes are used, so no Python release can change a game."""

import struct
from hashlib import shake_256
from typing import TypeVar

T = TypeVar("T")


def seed_from(*parts: int | str) -> bytes:
    """The 128-bit seed that these parts stand for."""
    return shake_256("/".join(map(str, parts)).encode()).digest(16)


def numbers(seed: bytes, stream: str, use: int, count: int) -> tuple[int, ...]:
    """`count` 64-bit numbers for one use of a stream. Other streams and other uses are independent."""
    return struct.unpack(f"<{count}Q", shake_256(seed + f"{stream}/{use}".encode()).digest(8 * count))


def ordered_by(items: list[T], keys: tuple[int, ...]) -> list[T]:
    """Shuffle by giving each place a random key, so that a changed card moves no other."""
    return [items[place] for place in sorted(range(len(items)), key=list(keys).__getitem__)]
