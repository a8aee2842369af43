"""The table of Cyberpunk: two decks, two trashes, gear that goes with its holder, and players who leave."""

from collections.abc import Callable
from typing import Any

from rules.effects import Ability, Chain, ChainGame, Relative
from rules.games.cyberpunk import display
from rules.games.cyberpunk.card_types import DECKS, GEAR, VICTORY, is_weapon, section_of
from rules.games.cyberpunk.in_play import carrier_of, gear_on, is_fixed, is_idle, is_part, stands
from rules.games.cyberpunk.runs.run import Run
from rules.games.cyberpunk.state import MatchState, TurnState
from rules.kernel import NO_CARD, ActionOver, Card, Event, Flow, Link, Option, State, Text, say

_RULE_OF_TYPE = {"sponsor": "C8", "event": "C17", "cyber": "C20", "equipment": "C22"}


class Cyberpunk(ChainGame):
    """Says what the engine's common verbs mean in this game. `run` is the run under way."""

    concede_rule = "C8"
    response_rule = "C17"
    badged_zones = ("hand",)

    state: State[MatchState, TurnState]
    run: Run | None = None

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        if source is None:
            return "C1"
        return "C7" if ability.column == VICTORY else _RULE_OF_TYPE.get(source.face.type, "C14")

    def works(self, card: Card, ability: Ability) -> bool:
        """C22: gear works only on a runner, and of its weapons only the one in use.

        A line that speaks of "the attached card" works on a location too.
        """
        if card.zone not in self.terms.in_play or card.face_down:
            return False
        if card.face.type not in GEAR:
            return True
        if card.zone == "locations":
            return any(isinstance(each, Relative) and each.id == "host" for each in ability.line.walk())
        return carrier_of(self, card) is not None and not is_idle(self, card)

    def stands_alone(self, card: Card) -> bool:
        return not is_part(self, card)

    def may_respond(self, seat: int) -> bool:
        return bool(self.cards("hand", seat))

    # What the board shows

    def scores(self, seat: int) -> dict[str, int]:
        return display.scores(self, seat)

    def badges(self, card: Card) -> list[Text]:
        return display.badges(self, card, self.run)

    def panels(self) -> dict[str, Any]:
        return display.panels(self, self.run)

    # Two decks

    def _pick_deck(
        self, seat: int, rule: str, verb: str, prompt: Text, decks: list[str], count: int = 1
    ) -> Flow[Option | None]:
        """Ask for a deck that has cards. With a `count` above 1, so many may be drawn from it at once."""

        def options() -> list[Option]:
            sizes = {deck: len(self.cards(f"{deck}_deck", seat)) for deck in decks}
            ways = [(verb, deck) for deck in decks if sizes[deck]]
            if len(ways) > 1:  # a lone deck is taken without asking
                ways += [("draw_all", deck) for deck in decks if 1 < count <= sizes[deck]]
            return [
                Option(way, (), deck, say(f"option.{way}", deck=say(f"board.{deck}"), count=count))
                for way, deck in ways
            ]

        return self.ask(seat, rule, prompt, options, public=True)

    def draw(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        return (yield from self.draw_exactly(seat, self.draw_count(seat, count), rule))

    def draw_exactly(self, seat: int, count: int, rule: str) -> Flow[list[Card]]:
        """Draw so many cards, each from the deck that the seat picks, whatever effects say of drawing."""
        drawn: list[Card] = []
        while (left := count - len(drawn)) > 0:
            prompt = say("ask.draw", number=len(drawn) + 1, count=count)
            option = yield from self._pick_deck(seat, rule, "draw", prompt, [*DECKS], left)
            if option is None:
                break
            deck = f"{option.value}_deck"
            drawn += self.take_top(seat, left if option.verb == "draw_all" else 1, rule, f"drew_{deck}", deck)
        return drawn

    def fetch(
        self, seat: int, count: int, rule: str, fits: Callable[[Card], bool] | None = None, deck: str = ""
    ) -> Flow[list[Card]]:
        """Search the deck that the seat picks.

        The decks on offer follow from the card set, which is public, and not from what they hold.
        """
        one_of_each = (
            Card(NO_CARD, face, seat, seat, "", "hand") for face in self.terms.cards.faces.values()
        )
        homes = {section_of(card.face) for card in one_of_each if fits is None or fits(card)}
        decks = [each for each in DECKS if each in homes]
        if not deck and (
            option := (yield from self._pick_deck(seat, rule, "search", say("ask.which_deck"), decks))
        ):
            deck = f"{option.value}_deck"
        return (yield from super().fetch(seat, count, rule, fits, deck)) if deck else []

    # Leaving play

    def discard_zone(self, card: Card) -> str:
        return "gear_trash" if card.face.type in DECKS["gear"] else "runs_trash"

    def can_move(self, card: Card) -> bool:
        return not is_fixed(self, card) and super().can_move(card)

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
        seat, was_location = card.seat, stands(card, "location")
        destroyed = yield from super().destroy(card, rule, line, by)
        if destroyed and was_location:
            self.state.turn_state.breached.append(seat)
        return destroyed

    def wreck_stash(self, seat: int, by_seat: int) -> None:
        """C19: destroy a seat's stash, and trash its cards."""
        cards = list(self.cards("stash", seat))
        for card in cards:
            self.move(card, self.discard_zone(card), "C23", None)
        self.state.turn_state.breached.append(seat)
        self.state.turn_state.raiders.append(by_seat)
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
        """Take seats out of the match. Only the turn player's leaving ends the action."""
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
        """Ask as usual. A seat that has left has no options, so its open question lapses."""
        out = self.state.out
        return super().ask(seat, rule, prompt, lambda: [] if seat in out else options(), **how)

    def tidy(self) -> None:
        super().tidy()
        self.end_run()

    # Runs

    def keep_weapon(self, runner: Card) -> None:
        """C22: hold a runner to its working weapon, by stowing the others until the run ends."""
        for card in [card for card in gear_on(self, runner, "equipment") if is_idle(self, card)]:
            card.marks["stowed"] = 1

    def end_run(self) -> None:
        """End whatever lasts for a run."""
        self.run = None
        self.expire("run")
        for card in self.cards_in(*self.play_zones):
            card.marks.pop("stowed", None)


class EventChain(Chain[Cyberpunk]):
    """The chain, on which only events can be answered."""

    def declare(self, link: Link, line: str | None) -> None:
        """C22: once a weapon's ability is used in a run, its runner keeps to that weapon."""
        game, card = self.game, self.game.by_id.get(link.card)
        if game.run and card and is_weapon(card.face) and (runner := carrier_of(game, card)):
            game.keep_weapon(runner)
        super().declare(link, line)

    def offer_answers(self, link: Link) -> Flow[None]:
        """C17: let a played card be answered, once what its playing set off has resolved (C7)."""
        if self.game.by_id[link.card].zone == "playing":
            yield from self.game.settle()
            yield from super().offer_answers(link)
