"""Finding the rows of a table that have a name but only count other rows, such as subtotals."""

import re
from collections.abc import Callable, Iterable, Mapping
from itertools import takewhile

from app.workshop.readers.headers import NAMES
from rules.kernel.cards.faces import Row, plain

_TOTAL_WORD = re.compile(r"\b(sub)?totals?\b|\bdeck size\b|[合小総]計|総枚?数")


def _numbers(row: Row) -> dict[str, int]:
    """Return a row's whole numbers if it has a name and nothing else besides them."""
    rest = {id: text for id, text in row.items() if id not in NAMES}
    is_bare = len(rest) < len(row) and all(map(_is_whole, rest.values()))
    return {id: int(text) for id, text in rest.items()} if is_bare else {}


def _is_whole(text: str) -> bool:
    return text.isdecimal() and len(text) < 10


def _says_total(row: Row) -> bool:
    return any(_TOTAL_WORD.search(plain(row.get(id, ""))) for id in NAMES)


def _sum(rows: Iterable[Row], id: str) -> int:
    return sum(int(row[id]) for row in rows if _is_whole(row.get(id, "")))


def total_rows(rows: Mapping[int, Row], may_count: Callable[[str], bool]) -> dict[int, str]:
    """Return the rows that seem to count cards, each with the reason.

    A "subtotal" adds up the block above or below it. A "name_and_number" is named like a total, and has
    only a number, in a column that `may_count` copies.
    """
    filled = [row for row in rows.values() if row]
    first = filled[0].items() if filled else ()
    # A word that is filled down a whole column tells no row from another.
    same = {id for id, text in first if not _is_whole(text) and all(row.get(id) == text for row in filled)}
    rows = {at: {id: text for id, text in row.items() if id not in same} for at, row in rows.items()}
    bare = {at: numbers for at, row in rows.items() if "id" not in row and (numbers := _numbers(row))}
    found = {}
    for at, numbers in bare.items():
        if _adds_up(rows, at, numbers):
            found[at] = "subtotal"
        elif _says_total(rows[at]) and len(rows[at]) == 2 and may_count(next(iter(numbers))):
            found[at] = "name_and_number"
    return found


def _adds_up(rows: Mapping[int, Row], at: int, numbers: dict[str, int]) -> bool:
    """Small numbers often add up by chance, so the row must also differ from those that it adds up."""
    row, says_total = rows[at], _says_total(rows[at])

    def is_card(other: Row) -> bool:
        more = other.keys() - row.keys()
        return len(other) > 1 and not _says_total(other) and (says_total or len(more) > 1 or "type" in more)

    for side in (range(at - 1, -1, -1), range(at + 1, at + len(rows))):
        block = list(takewhile(is_card, (rows.get(each, {}) for each in side)))
        if len(block) + says_total > 1 and all(_sum(block, id) == each for id, each in numbers.items()):
            return True
    return False
