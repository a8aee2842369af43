"""Who is in, what stands on the field, and how a game and the match are taken. A7 to A13."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import groupby
from typing import Any, NoReturn

from rules.effects import Ability, Activate, ChainGame
from rules.games.amaterasu.characters import DIE_FACES, played_faces, technique_of
from rules.kernel import (
    NO_CARD,
    ActionOver,
    Card,
    CardSet,
    Event,
    Flow,
    Option,
    State,
    TableConfig,
    Text,
    say,
)

MAX_DRAWS_IN_A_ROW = 5

# How much a seat has conceded, under `conceded/<seat>` in the memo.
_GAME, _MATCH = 1, 2


@lru_cache(maxsize=32)
def _dice(terms: TableConfig, cards: CardSet) -> list[dict[str, int]]:
    decks = (played_faces(player.deck, cards) for player in terms.setup.players)
    return [{face.key: die for die, face in enumerate(deck[:DIE_FACES], start=1)} for deck in decks]


class Duel(ChainGame):
    """A seat is out while it has `damage` or has conceded, so the table tools can put one out too."""

    concede_rule = "A13"
    response_rule = "A26"
    discard_pile = "graveyard"

    def __init__(self, terms: TableConfig, state: State) -> None:
        super().__init__(terms, state)
        self._dice = _dice(terms, terms.cards)

    # Cards

    def value(self, card: Card, key: str) -> int:
        total = card.face.numbers.get(key, 0)
        if key in self.abilities.altered:
            total += self.continuous.change(card, key)
        return 1 if total < 1 and key == "attack" else total  # A1

    def is_floored(self, card: Card) -> bool:
        return super().value(card, "attack") < 1

    def stands(self, card: Card) -> bool:
        """Whether it is a yokai on a field. A card that a tool has turned over or attached is not."""
        return card.zone == "field" and not card.face_down and card.host == NO_CARD

    def yokai(self, seat: int) -> list[Card]:
        """Those of the seat's whole team."""
        return [card for card in self.cards("field", seat) if not card.face_down and card.host == NO_CARD]

    def die_of(self, card: Card) -> int | None:
        """A4. A card that a tool has brought in may have no number."""
        return self._dice[card.owner].get(card.face.key)

    def dice_of(self, seat: int) -> dict[str, int]:
        """A4: the numbers of a seat's own cards, by key."""
        return self._dice[seat]

    def rule_of(self, source: Card | None, ability: Ability) -> str:
        if source is None:
            return "A28"
        if isinstance(ability.body, Activate):
            return "A23"
        return "A24" if any([key.startswith("when:") for key in ability.keys]) else "A25"

    def can_move(self, card: Card) -> bool:
        return True

    def summon(self, card: Card, rule: str, line: str) -> None:
        self.move(card, "field", rule, line)
        self.note("A7")
        self.count_play(card)
        self.emit(Event("played", card.seat, card.id))

    def destroy_together(self, victims: Sequence[tuple[Card, Card | None]], rule: str) -> Flow[None]:
        """Each victim comes with what destroys it. All are still there to see each other go."""
        events = []
        for card, by in victims:
            event = Event("destroyed", card.seat, card.id, NO_CARD if by is None else by.id)
            if self.in_play(card) and not (yield from self.replaced(event)):
                events.append(event)
        events = [event for event in events if self.in_play(self.by_id[event.card])]
        for event in events:
            self.emit(event)
        for event in events:
            self.send(self.by_id[event.card], "graveyard", rule, "destroyed")

    # Players

    def team_of(self, seat: int) -> list[int]:
        return [other for other in self.seats if self.teams[other] == self.teams[seat]]

    def conceded(self, seat: int) -> int:
        return self.state.memo.get(f"conceded/{seat}", 0)

    def chooser(self, seat: int) -> int | None:
        """A12: who makes a seat's choices. None if its whole team has conceded."""
        if seat not in self.state.out:
            return seat
        at = self.state.order.index(seat)
        order = self.state.order[at:] + self.state.order[:at]
        team = [
            other for other in order if self.teams[other] == self.teams[seat] and not self.conceded(other)
        ]
        return min(team, key=lambda other: other in self.state.out, default=None)

    def ask(
        self, seat: int, rule: str, prompt: Text, options: Callable[[], list[Option]], **how: Any
    ) -> Flow[Option | None]:
        if len(self.seats) == 2:
            return super().ask(seat, rule, prompt, options, **how)
        return self._ask_team(seat, rule, prompt, options, **how)

    def _ask_team(
        self, seat: int, rule: str, prompt: Text, options: Callable[[], list[Option]], **how: Any
    ) -> Flow[Option | None]:
        """If the one who is asked concedes meanwhile, the question passes on to a team-mate."""
        while (chooser := self.chooser(seat)) is not None:

            def while_theirs(asked: int = chooser) -> list[Option]:
                return options() if self.chooser(seat) == asked else []

            worded = prompt if chooser == seat else say("ask.for_mate", seat=seat, prompt=prompt)
            option = yield from super().ask(chooser, rule, worded, while_theirs, **how)
            if self.chooser(seat) == chooser:
                return option
        return None

    def show(self, cards: Iterable[Card], seat: int) -> None:
        """A7, A12: a team shares what one of it is shown, since a team-mate may have to choose."""
        cards = list(cards)
        for mate in self.team_of(seat):
            super().show(cards, mate)

    def under_truce(self, seat: int) -> bool:
        return f"truce/{self.teams[seat]}" in self.state.memo

    def hurt(self, seat: int, rule: str) -> bool:
        """Deal damage, and return whether it was taken."""
        if seat in self.state.out:
            return False
        if self.under_truce(seat):
            self.note("A18", "spared", seat=seat)
            return False
        self.add_counters(seat, "damage", 1, rule, "hurt")
        self._put_out(seat)
        return True

    def _put_out(self, seat: int) -> None:
        self.emit(Event("goes_out", seat))
        self.state.out.append(seat)
        self.note("A12", "out", seat=seat)

    def fallen(self, seat: int) -> list[int]:
        """The players of a seat's team whom an effect can bring back."""
        return [mate for mate in self.team_of(seat) if mate in self.state.out and not self.conceded(mate)]

    def bring_back(self, seat: int) -> None:
        self.add_counters(seat, "damage", -self.counter(seat, "damage"), "A12", None)
        self.state.out.remove(seat)
        self.note("A12", "back", seat=seat)

    # The match

    def goal(self, seat: int) -> int:
        """A9: the games that the seat's team needs."""
        chooser = self.chooser(seat)
        return max(1, self.setting(seat if chooser is None else chooser, "games_to_win"))

    def set_up(self) -> None:
        for seat, player in enumerate(self.terms.setup.players):
            faces = played_faces(player.deck, self.terms.cards)
            self.deal(seat, "deck", faces)
            self.note("A4")
            technique = self.options["technique"] or technique_of(player.deck)
            self.add_counters(seat, "technique", technique, "A5", "technique")
            if loans := len(player.deck.faces(self.terms.cards, "borrowed")):
                self.note("A6", "borrows", seat=seat, count=loans)
        self.note("A8", "match_begins", count=self.goal(0))
        if self.terms.extra_rules or self.terms.setup.notes:
            self.note("A28", "scenario")
        self._begin_game()

    def _begin_game(self) -> None:
        state, memo = self.state, self.state.memo
        memo["game"] = memo.get("game", 0) + 1
        self.note("A11", "game_begins", number=memo["game"])
        for card in self.cards_in("deck", "field", "graveyard", "hand"):
            if card.zone != "hand" or card.seat != card.owner:
                self.move(card, "hand", "A11", None)
        self.hide(self.cards_in("hand"))  # an effect may have been looking through one
        self.durations.end_all()
        state.out = [seat for seat in self.seats if self.conceded(seat) == _MATCH]
        playing = [seat for seat in self.seats if seat not in state.out]
        for seat in self.seats:
            self.add_counters(seat, "damage", -self.counter(seat, "damage"), "A11", None)
            memo.pop(f"order/{seat}", None)
        for seat in playing:
            memo.pop(f"conceded/{seat}", None)
            if self.options["opening_truce"]:
                memo[f"truce/{self.teams[seat]}"] = 1
        order = self._roll_for_order(playing)
        self.note("A10", "order", seats=order)
        state.order = order + state.out
        self.begin_turn(order[0], "A10")
        state.turn_memo["opening"] = 1

    def _roll_for_order(self, seats: list[int], line: str = "rolls_for_order") -> list[int]:
        """A10."""
        if len(seats) < 2:
            return seats
        totals = {}
        for seat in seats:
            first, second = self.roll(seat, "order", 2)
            totals[seat] = first + second
            self.state.memo.setdefault(f"order/{seat}", totals[seat])
            self.note("A10", line, seat=seat, first=first, second=second, total=totals[seat])
        ranks = groupby(sorted(seats, key=lambda seat: -totals[seat]), totals.get)
        return [seat for _, tied in ranks for seat in self._roll_for_order(list(tied), "rolls_again")]

    def check(self) -> None:
        hurt, out = self.state.counters["damage"], self.state.out
        for seat, damage in enumerate(hurt) if out or any(hurt) else ():
            if damage and seat not in out:
                self._put_out(seat)
            elif not damage and seat in out and not self.conceded(seat):
                self.bring_back(seat)
        super().check()
        if self.state.out:
            self._judge()

    def _judge(self) -> None:
        """A13."""
        left = self.in_turn_order()
        if len({self.teams[seat] for seat in left}) < 2:
            self._end_game(left[0] if left else None)

    def victory(self, seats: list[int], rule: str) -> None:
        self.note("A3")
        self._end_game(seats[0] if len({self.teams[seat] for seat in seats}) == 1 else None)

    def defeat(self, seats: list[int], rule: str) -> None:
        """To lose the game by an effect is to be put out, truce or no truce."""
        for seat in seats:
            if seat not in self.state.out:
                self.add_counters(seat, "damage", 1, "A3", None)
                self._put_out(seat)

    def _end_game(self, winner: int | None) -> NoReturn:
        memo = self.state.memo
        memo["last_taken"] = -1 if winner is None else self.teams[winner]
        memo["draws"] = memo.get("draws", 0) + 1 if winner is None else 0
        if winner is None:
            self.note("A13", "nobody_takes")
            if memo["draws"] >= MAX_DRAWS_IN_A_ROW:
                self._end_match([], "A13")
        else:
            self.add_counters(winner, "games_won", 1, "A13", "takes_game", seats=self.team_of(winner))
            if self.counter(winner, "games_won") >= self.goal(winner):
                self._end_match([winner], "A9")
        self.tidy()
        self._begin_game()
        raise ActionOver

    def _end_match(self, winners: list[int], rule: str) -> NoReturn:
        self.tidy()
        self.finish(winners, rule)

    def concede(self, seat: int, what: str) -> None:
        """A13. Team-mates play on, and so does whatever is under way."""
        extent = _MATCH if what == "match" else _GAME
        if extent <= self.conceded(seat):
            return
        self.state.memo[f"conceded/{seat}"] = extent
        self.note("A13", f"concedes_{what}", seat=seat)
        if seat not in self.state.out:
            self.state.out.append(seat)
        staying = [other for other in self.seats if self.conceded(other) != _MATCH]
        if len({self.teams[other] for other in staying}) < 2:
            self._end_match(staying, "A13")
        self._judge()
