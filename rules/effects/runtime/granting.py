"""The index of a game in which cards and players can gain lines that are not printed on them."""

from typing import Any

from rules.effects.runtime.index import AbilityIndex, Listener
from rules.effects.runtime.keywords import GAINED
from rules.effects.runtime.set_lines import HELD, SetLines
from rules.kernel.table.state import Card, Modifier


class GrantingIndex(AbilityIndex):
    """While anything gives a keyword or a quoted ability, its lines are listed for every card in play.

    Each such line asks for itself whether its card has it. A line that a player holds is listed likewise,
    as an extra rule is.
    """

    def __init__(self, game: Any, lines: SetLines) -> None:
        self.set_lines = lines
        self._ids = {GAINED + id: id for id, numbers in lines.lines_of.items() if numbers}
        self._given: list[str] = []
        self._held: list[Listener] = []
        self._is_following = True  # not until all cards are in
        super().__init__(game)
        self._is_following = False
        self._follow()

    def card_moved(self, card: Card, left: str) -> None:
        super().card_moved(card, left)
        if self._given and card.zone in self._in_play:
            for id in self._given:
                if id not in card.face.keywords and not id.startswith(HELD):
                    for line in self.set_lines.lines_of[id]:
                        if not self.set_lines[line].zones:
                            listener = card, self.set_lines[line], line
                            self._by_card.setdefault(card.id, []).append(listener)
                            self._add(listener)
        if self._ids:
            self._follow()

    def modifiers_changed(self, added: Modifier | None = None) -> None:
        super().modifiers_changed(added)
        if self._ids:
            self._follow()

    def _follow(self) -> None:
        """List the lines of all that is being given, which may give more in their turn."""
        if self._is_following or not (self._given or self.altered):
            return
        self._is_following = True
        for _ in range(len(self._ids) + 1):
            given = sorted([self._ids[key] for key in self.altered if key in self._ids])
            if given == self._given:
                break
            self._given = given
            for listener in self._held:
                self._drop(listener)
            held = (line for id in given if id.startswith(HELD) for line in self.set_lines.lines_of[id])
            self._held = [(None, self.set_lines[line], line) for line in held]
            for listener in self._held:
                self._add(listener)
            for card in self._table.cards_in(*self._in_play):
                self.card_moved(card, card.zone)
        self._is_following = False
