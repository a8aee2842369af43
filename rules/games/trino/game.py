"""The table of TriNo., and what the common verbs mean on it."""

from collections.abc import Callable
from typing import Any

from rules.effects import Ability, ChainGame
from rules.games.trino.battle_state import Battle
from rules.games.trino.citations import rule_behind
from rules.games.trino.corners import mark_attributes
from rules.games.trino.display import badges_of, battle_panel, red_rules
from rules.games.trino.field import stands
from rules.kernel import NO_CARD, Card, Event, Flow, Text


class Trino(ChainGame):
    """A match of TriNo. Nobody ever responds: the right to play changes hands once an effect is over (T6)."""

    concede_rule = "T3"
    response_rule = "T6"
    discard_pile = "discard"

    battle: Battle | None = None

    def tidy(self) -> None:
        super().tidy()
        self.battle = None

    def expire(self, until: str) -> bool:
        if has_ended := super().expire(until):
            mark_attributes(self)
        return has_ended

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        return rule_behind(ability)

    def standing(self, seat: int) -> list[Card]:
        """Return the cards that stand on a seat's field. The list must not be changed."""
        return self.face_up("field", seat)

    def stands_alone(self, card: Card) -> bool:
        return card.host == NO_CARD

    def works(self, card: Card, ability: Ability) -> bool:
        return stands(card)

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        """T19: a pile leaves as one, even for the other player's side (T15)."""
        open_to_all = self.terms.zones[zone].sight == "all"
        for upper in _pile_on(self, card) if card.zone == "field" else ():
            self.move(upper, zone, rule, None, to_seat=to_seat if open_to_all else None)
        super().send(card, zone, rule, "set_aside" if zone == "aside" and line else line, to_seat, **args)

    def fetch(
        self, seat: int, count: int, rule: str, fits: Callable[[Card], bool] | None = None, deck: str = "deck"
    ) -> Flow[list[Card]]:
        """T5: search the deck. A house rule shows the cards."""
        cards = yield from super().fetch(seat, count, rule, fits, deck)
        if cards and fits is None and self.options["reveal_searches"]:
            self.reveal(cards, "T5")
        self.emit(Event("searches", seat, amount=len(cards)))
        return cards

    def badges(self, card: Card) -> list[Text]:
        return badges_of(self, self.battle, card)

    def panels(self) -> dict[str, Any]:
        return {"rules": red_rules(self), "battle": self.battle and battle_panel(self, self.battle)}


def _pile_on(game: Trino, card: Card) -> list[Card]:
    return [each for upper in game.attached(card) for each in (*_pile_on(game, upper), upper)]
