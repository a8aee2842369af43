"""What the common verbs mean here: two decks, two trashes, gear that goes with its holder, and leaving."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from rules.effects import Ability, Chain
from rules.games.cyberpunk.kinds import DECKS, section_of
from rules.games.cyberpunk.totals import Totals
from rules.kernel import NO_CARD, ActionOver, Card, Event, Flow, Link, Option, Text, say

if TYPE_CHECKING:
    from rules.games.cyberpunk.reconstruction.run import Run

VICTORY = "victory"
_RULE_OF_TYPE = {"sponsor": "C8", "event": "C17", "cyber": "C20", "equipment": "C22"}


class City(Totals):
    concede_rule = "C8"
    response_rule = "C17"

    run: Run | None = None

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        if source is None:
            return "C1"
        return "C7" if ability.column == VICTORY else _RULE_OF_TYPE.get(source.face.type, "C14")

    def is_taken(self, card: Card) -> bool:
        """C4: whether it is legendary, and in play already."""
        if "legendary" not in card.face.words:
            return False
        return any(each.face is card.face and not each.face_down for each in self.cards_in(*self.play_zones))

    # Two decks

    def _pick_deck(self, seat: int, rule: str, verb: str, prompt: Text, decks: list[str]) -> Flow[str | None]:
        def options() -> list[Option]:
            return [
                Option(verb, (), deck, say(f"option.{verb}", zone=say(f"zone.{deck}_deck")))
                for deck in decks
                if self.cards(f"{deck}_deck", seat)
            ]

        option = yield from self.ask(seat, rule, prompt, options, public=True)
        return None if option is None else f"{option.value}_deck"

    def draw(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        return (yield from self.draw_exactly(seat, self.draw_count(seat, count), rule))

    def draw_exactly(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        drawn: list[Card] = []
        for number in range(1, count + 1):
            prompt = say("ask.draw", number=number, count=count)
            deck = yield from self._pick_deck(seat, rule, "draw", prompt, [*DECKS])
            if deck is None:
                break
            drawn += self.take_top(seat, 1, rule, f"drew_{deck}", deck)
        return drawn

    def fetch(
        self, seat: int, count: int, rule: str, fits: Callable[[Card], bool] | None = None, deck: str = ""
    ) -> Flow[list[Card]]:
        """The decks on offer follow from the card set, which is public, and not from what they hold."""
        specimens = (Card(NO_CARD, face, seat, seat, "", "hand") for face in self.terms.cards.faces.values())
        homes = {section_of(card.face) for card in specimens if fits is None or fits(card)}
        decks = [each for each in DECKS if each in homes]
        chosen = deck or (yield from self._pick_deck(seat, rule, "search", say("ask.which_deck"), decks))
        return (yield from super().fetch(seat, count, rule, fits, chosen)) if chosen else []

    # Leaving play

    def discard_zone(self, card: Card) -> str:
        return "gear_trash" if card.face.type in DECKS["gear"] else "runs_trash"

    def is_fixed(self, card: Card) -> bool:
        """A sponsor, and a part under a chassis, stay where they are whatever an effect says."""
        return card.zone == "sponsor" or self.is_part(card)

    def can_move(self, card: Card) -> bool:
        return not self.is_fixed(card) and super().can_move(card)

    def send(
        self, card: Card, zone: str, rule: str, line: str | None, to_seat: int | None = None, **args: Any
    ) -> None:
        held = self._held_by(card) if self.in_play(card) else []
        for each in held:
            self.emit(Event("destroyed", each.seat, each.id, card.id))
        for each in reversed(held):
            self.move(each, self.discard_zone(each), "C23", None)
        super().send(card, zone, rule, line, to_seat, **args)
        if held:
            self.note("C23", "gear_lost", cards=held)

    def _held_by(self, holder: Card) -> list[Card]:
        return [card for each in self.attached(holder) for card in (each, *self._held_by(each))]

    def destroy(self, card: Card, rule: str, line: str = "destroyed", by: Card | None = None) -> Flow[bool]:
        seat, was_location = card.seat, self.stands(card, "location")
        destroyed = yield from super().destroy(card, rule, line, by)
        if destroyed and was_location:
            self.state.turn_memo[f"breached/{seat}"] = 1
        return destroyed

    def wreck_stash(self, seat: int, by_seat: int) -> None:
        """C19."""
        cards = list(self.cards("stash", seat))
        for card in cards:
            self.move(card, self.discard_zone(card), "C23", None)
        self.state.turn_memo[f"breached/{seat}"] = self.state.turn_memo[f"raided/{by_seat}"] = 1
        self.note("C19", "stash_wrecked", seat=seat)
        if cards:
            self.note("C23", "gear_lost", cards=cards)

    # C8: winning at once, and leaving

    def victory(self, seats: list[int], rule: str) -> None:
        for seat in self.in_turn_order():
            if seat in seats:
                self.finish([seat], rule)

    def concede(self, seat: int, what: str) -> None:
        self.note("C8", "conceded", seat=seat)
        self.defeat([seat], "C8")

    def defeat(self, seats: list[int], rule: str) -> None:
        """The rest play on. Only the turn player's leaving cuts the action short."""
        staying = [seat for seat in self.in_turn_order() if seat not in seats]
        if len(staying) < 2:
            self.finish(staying, rule)
        for seat in self.in_turn_order():
            if seat in seats:
                self._leave(seat)
        if self.state.turn_seat in seats:
            raise ActionOver

    def _leave(self, seat: int) -> None:
        state = self.state
        state.out.append(seat)
        state.pending = [link for link in state.pending if link.seat != seat]
        for link in state.chain:
            link.negated |= link.seat == seat
        for card in self.cards_in(*self.terms.zones):
            if seat in (card.seat, card.owner) and card.zone != "gone":
                for each in reversed([card, *(self._held_by(card) if self.in_play(card) else ())]):
                    self.move(each, "gone" if each.owner == seat else self.discard_zone(each), "C8", None)
        self.note("C8", "left", seat=seat)

    def ask(
        self, seat: int, rule: str, prompt: Text, options: Callable[[], list[Option]], **how: Any
    ) -> Flow[Option | None]:
        """Whoever has left has no options, and so a question that was open for them lapses."""
        out = self.state.out
        return super().ask(seat, rule, prompt, lambda: [] if seat in out else options(), **how)

    def tidy(self) -> None:
        super().tidy()
        self.run = None
        self.expire("run")


class EventChain(Chain[City]):
    def offer_answers(self, link: Link) -> Flow[None]:
        """C17: only a card that is played can be answered. What its playing sets off comes first (C7)."""
        if self.game.by_id[link.card].zone == "playing":
            yield from self.game.settle()
            yield from super().offer_answers(link)
