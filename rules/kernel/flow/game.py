"""The base of every game: a table, turns, and the ways to ask a question."""

from __future__ import annotations  # or those of inner functions are worked out at every question

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, ClassVar, NoReturn

from rules.kernel.cards.faces import Face
from rules.kernel.cards.markup import without_markup
from rules.kernel.flow.priority import offer_in_turn
from rules.kernel.flow.questions import DONE, PASS, Flow, MatchOver, Option, Question, pass_as
from rules.kernel.table.state import Card, Link, Result
from rules.kernel.table.table import Rule, Table
from rules.kernel.table.values import Bonus
from rules.kernel.words import Text, Wording, say


class Game(Table):
    """A table with turns, questions and responses. Its ruleset declares a `turn`, or it overrides `play`.

    Only `state` outlives an action. An attribute that a flow sets on the game, such as the attack
    under way, must be back at its default when the action ends, and in `tidy`.
    """

    concede_rule: ClassVar[str]
    response_rule: ClassVar[str] = ""

    badged_zones: ClassVar[tuple[str, ...]] = ()
    """Zones out of play whose cards have `badges` too."""

    by_hand = ""
    """The text that a player is carrying out by hand."""

    # What a game provides

    def act(self) -> Flow[None]:
        """Carry out one action. The driver calls this again and again, and saves the table in between."""
        return self.play()

    def play(self) -> Flow[None]:
        """Carry out one action of the game itself. While `state.phase` is "", that is the set-up."""
        if (turn := self.terms.ruleset.turn) is None:
            raise NotImplementedError("a game needs a `play` of its own, or its ruleset a `turn`")
        flow: Flow[None] = turn.play(self)
        return flow

    def settle(self) -> Flow[None]:
        """Resolve whatever waits. Without effects, nothing does."""
        return DONE

    def forbids(self, seat: int, card: Card) -> bool:
        """Return whether something keeps the seat from playing the card. Without effects, nothing does."""
        return False

    def victory(self, seats: list[int], rule: str) -> None:
        """End the match for seats that meet a condition to win at the same moment, given in turn order."""
        self.finish(seats if len({self.teams[seat] for seat in seats}) == 1 else [], rule)

    def defeat(self, seats: list[int], rule: str) -> None:
        """End the match for seats that meet a condition to lose at the same moment."""
        self.finish([seat for seat in self.in_turn_order() if seat not in seats], rule)

    def concede(self, seat: int, what: str) -> None:
        """A player gives up, perhaps in mid-action. If play goes on without them, raise `ActionOver`."""
        self.note(self.concede_rule, "conceded", seat=seat)
        self.finish(self.enemies(seat), self.concede_rule)

    def tidy(self) -> None:
        """Clear away what an action left half done when `ActionOver` ended it."""
        self.state.chain.clear()
        self.by_hand = ""
        for id, zone in self.terms.zones.items():
            if zone.sight != "nobody":
                continue
            for seat in self.seats:
                pile = self.cards(id, seat)
                is_being_searched = pile and all(card.shown & ~card.looked for card in pile)
                if is_being_searched:
                    self.shuffle(id, seat, None)

    def value(self, card: Card, key: str) -> int:
        """A number column as it now stands. Any other key starts from 0."""
        total = card.face.numbers.get(key, 0)
        for modifier in self.state.modifiers:
            if modifier.card == card.id and modifier.key == key:
                total += modifier.amount
        return total

    # What a game shows. These run only for a match that somebody watches, and change nothing.

    def bonuses(self, card: Card) -> list[Bonus]:
        """Return each reason why a card's numbers are not as printed."""
        self._count_work(len(self.state.modifiers) // 16)
        return [Bonus(m.key, m.amount, m.source) for m in self.state.modifiers if m.card == card.id]

    def badges(self, card: Card) -> list[Text]:
        """Short labels on a card in play, for all who see its face."""
        return []

    def scores(self, seat: int) -> dict[str, int]:
        """Public numbers that are worked out from the table, named by the words `score.<id>`."""
        return {}

    def panels(self) -> dict[str, Any]:
        """Public facts for the board template: dicts and lists of numbers, strings, texts and cards."""
        return {}

    def link_text(self, link: Link) -> Wording:
        """Return the text of an effect that waits on the chain."""
        raise NotImplementedError

    # Seats and turns

    def in_turn_order(self, first: int | None = None) -> list[int]:
        """The seats that are not out, from `first` or the turn player on."""
        state = self.state
        at = state.order.index(state.turn_seat if first is None else first)
        seats = state.order[at:] + state.order[:at] if at else state.order.copy()
        return [seat for seat in seats if seat not in state.out] if state.out else seats

    def enemies(self, seat: int) -> list[int]:
        """Return the seats of other teams that are not out, in turn order."""
        found, teams = [], self.teams
        for other in self.in_turn_order(seat):
            if teams[other] != teams[seat]:
                found.append(other)
        return found

    def next_seat(self, seat: int) -> int:
        """Return the next seat in turn order that is not out."""
        for other in self.in_turn_order(seat):
            if other != seat:
                return other
        return seat

    def others_first(self, seat: int) -> list[int]:
        """Return who may answer what a seat did: everyone after it in turn order, and then itself."""
        seats = self.in_turn_order(seat)
        return [*(seats if seat in self.state.out else seats[1:]), seat]

    def deal_decks(self, rule: str, zone: str = "deck") -> None:
        """Bring each seat's whole deck to the table, and shuffle it. A shared deck is dealt only once."""
        holders = self.terms.zone_holders[zone]
        for seat, player in enumerate(self.terms.setup.players):
            if self.terms.ruleset.deck_lists == "each_seat" or holders.index(holders[seat]) == seat:
                self.deal(seat, zone, player.deck.faces(self.terms.cards))
                self.shuffle(zone, seat, rule)

    def listed_cards(self, seat: int = 0, section: str | None = None) -> list[Face]:
        """Return one face for each copy in a seat's deck list, or in one section of it, ready to `deal`.

        In a game with no deck lists, these are the cards of the set, as its column `count` has them.
        """
        return self.terms.setup.players[seat].deck.faces(self.terms.cards, section)

    def draw_lots(self, rule: str) -> int:
        """Pick the first player."""
        seat = self.roll(None, "first", sides=len(self.seats))[0] - 1
        self.note(rule, "goes_first", seat=seat)
        return seat

    def begin_turn(self, seat: int, rule: str) -> None:
        """End what lasted for the old turn or until this seat's next one, and enter the first phase."""
        state = self.state
        if state.turn == 0:
            state.first_seat = seat
        state.turn += 1
        state.turn_seat = seat
        if state.skipped:
            self._observer.skips_may_end()
        state.turn_memo.clear()
        state.moves_made.clear()
        state.turn_state = self.terms.ruleset.turn_state()
        if state.modifiers:
            self.expire("turn")
            self.expire(f"turn/{seat}")
        self.enter(self.terms.ruleset.layout.phases[0])
        self.note(rule, "turn", seat=seat, turn=state.turn)

    def enter(self, phase: str, stage: str = "") -> None:
        """Go to a phase.

        `stage` is a game's own bookmark within a phase, so that the next action knows where to go on.
        """
        self.state.phase, self.state.stage = phase, stage
        self.trace.changes += 1

    def finish(self, winners: Iterable[int], rule: Rule) -> NoReturn:
        """End the match, for the whole team of each winner. No winners is a draw."""
        teams = {self.teams[seat] for seat in winners}
        seats = tuple(seat for seat in self.seats if self.teams[seat] in teams)
        self.state.result = Result(seats, rule)
        self.note(rule, "won" if seats else "drawn", seats=seats)
        raise MatchOver

    def stop(self, reason: str) -> NoReturn:
        """End the match with no winner and no draw."""
        self.state.result = Result((), None, reason)
        self.note(None, "stopped_match", reason=reason)
        raise MatchOver

    # Responses. A game that has them sets `response_rule` and writes `may_respond`. It lists the moves in
    # its declared turn, or else writes `responses`, `respond` and `barred_responses` too.

    def may_respond(self, seat: int) -> bool:
        """Return whether *public* facts leave it open that the seat has a response."""
        return False

    def responses(self, seat: int) -> list[Option]:
        """Return the options with which the seat can respond now."""
        turn = self.terms.ruleset.turn
        return turn.responses.options(self, seat) if turn else []

    def respond(self, seat: int, option: Option) -> Flow[None]:
        """Carry out one of `responses`."""
        flow: Flow[None] = self.terms.ruleset.turn.responses.by_verb[option.verb].make(self, seat, option)
        return flow

    def barred_responses(self, seat: int) -> Iterable[tuple[Card, str]]:
        """Give the cards that the seat might try to respond with, each with the rule that could bar it."""
        turn = self.terms.ruleset.turn
        return turn.responses.barred(self, seat) if turn else ()

    def _has_response(self, seat: int) -> bool:
        """Whether the seat has a card to respond with, be it now or only at another moment."""
        if not self.may_respond(seat):
            return False
        only_waits = any(rule == self.response_rule for _, rule in self.barred_responses(seat))
        return only_waits or bool(self.responses(seat))

    def window(
        self,
        seats: Sequence[int],
        prompt: Text,
        *,
        own_prompt: Text | None = None,
        passed: int = 0,
        urgent: bool = False,
        about: Sequence[Card] = (),
    ) -> Flow[bool]:
        """Offer the seats a response, round and round until all pass in a row. Return whether any responded.

        The last `passed` seats count as having just passed, and so are asked only if another responds.
        The very last, whose move is being answered, reads `own_prompt` if there is one.
        """

        def offer(seat: int) -> Flow[Option | None] | None:
            if seat in self.state.out or not self.may_respond(seat):
                return None
            is_last = seat == seats[-1]
            return self.ask(
                seat,
                self.response_rule,
                own_prompt if is_last and own_prompt else prompt,
                lambda: [*self.responses(seat), PASS],
                barred=lambda: self.barred_responses(seat),
                about=about,
                window=True,
                urgent=urgent and not is_last,
            )

        return offer_in_turn(seats, offer, passed=passed, then=self.respond)

    # Text that players carry out by hand

    def _carry_out_by_hand(self, card: Card, rule: str) -> Flow[None]:
        """Read a card's text to all, and wait while its player uses the table tools."""
        self.by_hand = text = without_markup(card.face.text)
        self.note(rule, "by_hand", seat=card.seat, card=card, text=text)
        prompt, done = say("ask.by_hand", card=card, text=text), [Option("done")]
        yield from self.ask(card.seat, rule, prompt, lambda: done, about=[card], confirm=True)
        self.by_hand = ""
        self.note(rule)

    # Asking

    def ask(
        self,
        seat: int,
        rule: str,
        prompt: Text,
        options: Callable[[], list[Option]],
        *,
        barred: Callable[[], Iterable[tuple[Card, str]]] | None = None,
        about: Sequence[Card] = (),
        window: bool = False,
        urgent: bool = False,
        confirm: bool = False,
        topic: object = None,
        public: bool = False,
        auto_pass: bool = False,
    ) -> Flow[Option | None]:
        """Ask one seat. Return the option taken, or None for a pass or when there is no option.

        `options` is run again whenever a table tool changes the table, and whether it is empty
        must follow from public facts. `barred` gives cards that a rule keeps from being options,
        with that rule, and `about` cards to point at. `topic` tells the game's coach what is being
        decided.

        A `window` is a chance to respond. It passes by itself, unless it is `urgent` because something
        is aimed at this seat, or the seat holds, or a card in plain sight can answer. `auto_pass` makes
        another question pass in the same way: it suits a phase in which only responses are played from
        the hand. Say that the options are `public` if no hidden card bears on them: a lone one is then
        taken without asking, unless `confirm`.
        """
        option = yield Question(
            seat, rule, prompt, options, barred, about, window, urgent, confirm, topic, public, auto_pass
        )
        return None if option is None or option.verb == "pass" else option

    def choose(
        self,
        seat: int,
        rule: str,
        prompt: Text,
        cards: Callable[[], Iterable[Card]],
        *,
        verb: str = "choose",
        decline: Text | None = None,
        barred: Callable[[], Iterable[tuple[Card, str]]] | None = None,
        about: Sequence[Card] = (),
        confirm: bool = False,
        topic: object = None,
        public: bool = False,
    ) -> Flow[Card | None]:
        """Ask for one card, as `ask` does. `decline` is the label of choosing none, if that is allowed.

        If a card must be chosen and the only one lies in plain sight, it is taken without asking.
        """

        def options() -> list[Option]:
            found = [Option(verb, (card,)) for card in cards()]
            return found if decline is None else [*found, pass_as(decline)]

        public = public or decline is None
        option = yield from self.ask(
            seat,
            rule,
            prompt,
            options,
            barred=barred,
            about=about,
            confirm=confirm,
            topic=topic,
            public=public,
        )
        return None if option is None else option.cards[0]

    def agree(
        self, seat: int, rule: str, prompt: Text, about: Sequence[Card] = (), *, topic: object = None
    ) -> Flow[bool]:
        """Ask a seat for a yes or a no."""
        options = [Option("yes"), pass_as(say("option.no"))]
        return (
            yield from self.ask(seat, rule, prompt, lambda: options, about=about, topic=topic)
        ) is not None

    def search(
        self,
        seat: int,
        rule: str,
        count: int,
        *,
        fits: Callable[[Card], bool] | None = None,
        deck: str = "deck",
        holder: int | None = None,
    ) -> Flow[list[Card]]:
        """Let a seat look through a deck and pick up to `count` cards, copies being offered once.

        With `fits` the seat may stop short, so that failing to find shows nothing. The caller
        moves the cards, and then shuffles the deck, which hides it again.
        """
        holder = seat if holder is None else holder
        pile = self.cards(deck, holder)
        self.arrange(deck, holder, sorted(pile, key=attrgetter("face.key")))
        self.show(pile, seat)
        picked: list[Card] = []

        def options() -> list[Option]:
            copies: dict[Face, list[Any]] = defaultdict(list)
            viewer, taken = 1 << seat, set(picked)
            for card in pile:
                if card.seen & viewer and card not in taken and (fits is None or fits(card)):
                    copies[card.face].append(card)
            found = [
                Option("take", (same[0],), None, Text("option.take", {"card": same[0], "count": len(same)}))
                for same in copies.values()
            ]
            return found if fits is None else [*found, PASS]

        while len(picked) < min(count, len(pile)):
            prompt = say("ask.search", number=len(picked) + 1, count=count)
            option = yield from self.ask(seat, rule, prompt, options, about=picked)
            if option is None:
                break
            picked.append(option.cards[0])
        return [card for card in picked if card in pile]
