"""What the card editor offers for an effect line that cannot be read."""

from collections.abc import Mapping
from typing import NamedTuple

from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import Face, Row
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

_MAX_LINES = 5  # of one cell that get offers


class Offer(NamedTuple):
    """A line to replace the one typed, less any word that it `drops`. Accepting it sets `cells`."""

    line: str
    drops: str
    cells: dict[str, str]


class Repair(NamedTuple):
    """The offers for one `line` of a `column`. `by_hand` are the cells if it is kept as hand-played text."""

    column: str
    line: str
    offers: list[Offer]
    by_hand: dict[str, str]


def repairs(vocabulary: Vocabulary, row: Row, column: str, japanese: Mapping[str, str]) -> list[Repair]:
    """Return a repair for each line of a cell that is refused."""
    name = Wording(row.get("name", ""), row.get("name_ja", ""))
    lines = vocabulary.lines_on(Face("", name, row.get("type", "")), row.get(column, ""), japanese)

    def refuses(line: str) -> bool:
        try:
            vocabulary.read_ability(line, column, japanese)
        except Refusal:
            return True
        return False

    def cell_with(place: int, *others: str) -> str:
        return "\n".join([*lines[:place], *others, *lines[place + 1 :]])

    found = []
    for at in [at for at, line in enumerate(lines) if refuses(line)][:_MAX_LINES]:
        offers = [
            Offer(line, drops, {column: cell_with(at, line)})
            for line, drops in vocabulary.suggestions(lines[at], japanese)
            if not any(map(refuses, line.splitlines()))
        ]
        text = f"{row.get('text', '')}\n{lines[at]}".strip()
        found.append(Repair(column, lines[at], offers, {column: cell_with(at), "text": text}))
    return found
