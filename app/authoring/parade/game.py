"""The rules. "R1" and the like cite the rulebook, and `say` names a sentence of words.toml."""

from msgspec import Struct

from rules.effects import ACTIVATE, ChainGame, casting, occasion
from rules.kernel import Automatic, Event, Flow, Move, OpenChoice, Option, Phase, Text, Turn, say


class Night(Struct):
    """What the rules remember besides the table. It is saved as `state.match_state`."""

    bowed_out: list[int] = []


class Parade(ChainGame):
    discard_pile = "backstage"
    effect_rule = "R3"
    concede_rule = "R6"

    def set_up(self) -> None:
        self.deal_decks("R1")
        for seat in self.seats:
            self.take_top(seat, self.options["opening_hand"], "R1")
        self.begin_turn(self.draw_lots("R1"), "R2")

    def join(self, seat: int, option: Option) -> None:
        card = option.cards[0]
        self.move(card, "parade", "R3", "joined")
        self.count_play(card)
        self.emit(Event("played", seat, card.id))

    def bow_out(self, seat: int, rule: str = "R2") -> None:
        self.state.match_state.bowed_out.append(seat)
        self.note(rule, "bowed_out", seat=seat)

    def bowed_out(self) -> list[int]:
        return [seat for seat in self.seats if seat in self.state.match_state.bowed_out]

    def end_turn(self, seat: int) -> Flow[None]:
        self.emit(Event("turn_end", seat))
        yield from self.settle()  # carries out the effects that wait
        if still_in := [each for each in self.others_first(seat) if each not in self.bowed_out()]:
            self.begin_turn(still_in[0], "R2")

    def cheer(self, seat: int) -> int:
        awake = [card for card in self.cards("parade", seat) if not card.rested]
        return sum(max(0, self.value(card, "cheer")) for card in awake)

    def end_night(self, last_seat: int) -> Flow[None]:
        loudest = max(map(self.cheer, self.seats))
        winners = [seat for seat in self.in_turn_order() if self.cheer(seat) == loudest]
        for seat in winners:
            self.add_counters(seat, "lanterns", 1, "R4", "won_night", cheer=loudest)
        if done := [seat for seat in winners if self.counter(seat, "lanterns") >= self.options["goal"]]:
            self.victory(done, "R6")
        self.state.match_state = Night()
        for seat in self.seats:
            for card in list(self.cards("parade", seat)):
                self.move(card, "backstage", "R5", None)
            yield from self.draw(seat, 3, "R5")
        self.begin_turn(winners[0], "R2")

    def scores(self, seat: int) -> dict[str, int]:
        return {"cheer": self.cheer(seat)}

    def panels(self) -> dict[str, Text]:
        return {"bowed_out": say("board.bowed_out", seats=self.bowed_out())} if self.bowed_out() else {}


JOIN: Move[Parade] = Move("join", "R3", Parade.join, zone="hand", types=("performer",))
MOVES = (ACTIVATE, JOIN, casting("play", "R3", "trick"))

TURN = Turn(
    Parade.set_up,
    Phase(
        "parade",
        Automatic(occasion("turn_start")),
        OpenChoice("R2", MOVES, prompt=lambda *_: say("ask.turn"), once=True, on_pass=Parade.bow_out),
        Automatic(Parade.end_turn),  # once everybody has bowed out, it leads on to the next phase
    ),
    Phase("judging", Automatic(Parade.end_night)),
    rule="R2",
)
