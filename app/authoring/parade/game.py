"""The rules. "R1" and the like cite the rulebook, and `say` names a sentence of words.toml."""

from rules.effects import ChainGame
from rules.kernel import Card, Event, Flow, Option, Text, pass_as, say


class Parade(ChainGame):
    discard_pile = "backstage"
    effect_rule = "R3"
    concede_rule = "R6"

    def play(self) -> Flow[None]:
        """One action. Tefuda calls this again and again, and saves the table in between."""
        if not self.state.phase:
            self.set_up()
        elif self.state.phase == "parade":
            yield from self.take_turn(self.state.turn_seat)
        else:
            yield from self.end_night()

    def set_up(self) -> None:
        self.deal_decks("R1")
        for seat in self.seats:
            self.take_top(seat, self.options["opening_hand"], "R1")
        self.begin_turn(self.draw_lots("R1"), "R2")

    def take_turn(self, seat: int) -> Flow[None]:
        self.emit(Event("turn_start", seat))
        yield from self.settle()  # carries out the effects that wait
        option = yield from self.ask(seat, "R2", say("ask.turn"), lambda: self.moves(seat))
        if option is None:
            self.bow_out(seat, "R2")
        elif option.verb == "join":
            self.join(seat, option.cards[0])
        elif option.verb == "activate":
            yield from self.activate(seat, option)
        elif link := (yield from self.aim_cast(seat, option)):
            yield from self.cast(link, "R3")
        self.emit(Event("turn_end", seat))
        yield from self.settle()
        if still_in := [each for each in self.others_first(seat) if each not in self.bowed_out()]:
            self.begin_turn(still_in[0], "R2")
        else:
            self.enter("judging")

    def moves(self, seat: int) -> list[Option]:
        options = self.activations(seat)
        for card in self.cards("hand", seat):
            if card.face.type == "trick":
                options += self.casts(seat, card, "play")
            elif not self.forbids(seat, card):
                options.append(Option("join", (card,)))
        return [*options, pass_as(say("option.bow_out"))]

    def join(self, seat: int, card: Card) -> None:
        self.move(card, "parade", "R3", "joined")
        self.count_play(card)
        self.emit(Event("played", seat, card.id))

    def bow_out(self, seat: int, rule: str) -> None:
        self.state.memo[f"bowed_out/{seat}"] = 1  # what must outlast an action goes in `state`
        self.note(rule, "bowed_out", seat=seat)

    def bowed_out(self) -> list[int]:
        return [seat for seat in self.seats if self.state.memo.get(f"bowed_out/{seat}")]

    def cheer(self, seat: int) -> int:
        awake = [card for card in self.cards("parade", seat) if not card.rested]
        return sum(max(0, self.value(card, "cheer")) for card in awake)

    def end_night(self) -> Flow[None]:
        loudest = max(map(self.cheer, self.seats))
        winners = [seat for seat in self.in_turn_order() if self.cheer(seat) == loudest]
        for seat in winners:
            self.add_counters(seat, "lanterns", 1, "R4", "won_night", cheer=loudest)
        if done := [seat for seat in winners if self.counter(seat, "lanterns") >= self.options["goal"]]:
            self.victory(done, "R6")
        for seat in self.seats:
            for card in list(self.cards("parade", seat)):
                self.move(card, "backstage", "R5", None)
            self.state.memo[f"bowed_out/{seat}"] = 0
            yield from self.draw(seat, 3, "R5")
        self.begin_turn(winners[0], "R2")

    def scores(self, seat: int) -> dict[str, int]:
        return {"cheer": self.cheer(seat)}

    def panels(self) -> dict[str, Text]:
        return {"bowed_out": say("board.bowed_out", seats=self.bowed_out())} if self.bowed_out() else {}
