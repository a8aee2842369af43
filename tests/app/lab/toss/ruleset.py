"""A game whose odds are known: each player shows one card of three, and adds a die to its power."""

from pathlib import Path

from rules.effects import ChainGame, Stat, Vocabulary
from rules.kernel import Breach, Coach, Column, HouseRule, Layout, Ruleset, Zone, check_copies, say


class Toss(ChainGame):
    discard_pile = "field"
    effect_rule = "R2"
    concede_rule = "R4"

    def play(self):
        fault = self.options["fault"]
        if not self.state.phase:
            if fault == "deal":
                raise ValueError("no deal")
            self.deal_decks("R1")
            for seat in self.seats:
                self.take_top(seat, 3, "R1")
            self.begin_turn(self.draw_lots("R1"), "R2")
            return
        seat = self.state.turn_seat
        while fault == "stall":
            yield from self.agree(seat, "R2", say("ask.show"))
        cards = [card for card in self.cards("hand", seat) if card.face.type == "hero"]
        if cards:
            card = yield from self.choose(seat, "R2", say("ask.show"), lambda: cards)
            self.move(card, "field", "R2")
            self.count_play(card)
        if self.state.turn < len(self.seats):
            self.begin_turn(self.next_seat(seat), "R2")
            return
        dice = [self.roll(each, "toss")[0] for each in self.seats]
        if fault == "six" and dice[0] == 6:
            raise ValueError("a six")
        totals = [
            die + sum(self.value(card, "power") for card in self.cards("field", each))
            for each, die in enumerate(dice)
        ]
        totals[0] += self.options["bonus"]
        totals[self.state.first_seat] += self.options["head_start"]
        for each in self.seats:
            totals[each] += 20 * self.holds_partners(each)
            if self.options["bottom_card"]:
                totals[each] += self.cards("deck", each)[0].face.numbers.get("power", 0)
        self.victory([each for each in self.seats if totals[each] == max(totals)], "R3")

    def holds_partners(self, seat):
        faces = [card.face for card in self.cards("hand", seat) + self.cards("field", seat)]
        partners = [face.word("partner") for face in faces if face.word("partner")]
        return any(face.is_named(name) for name in partners for face in faces)


class HighestPower(Coach):
    """Shows the card with the highest printed power, whatever its effect."""

    def rate(self, game, question, options):
        return [each.card.face.numbers["power"] / 10 if each.cards else -1 for each in options]


def check_deck(deck, cards, options):
    if len(deck.faces(cards)) < options["min_deck"]:
        yield Breach("R1", say("breach.size"))
    yield from check_copies("R1", deck.faces(cards), options["max_copies"])


RULESET = Ruleset(
    id="toss",
    folder=Path(__file__).parent,
    game=Toss,
    layout=Layout(
        zones=(Zone("deck", pile=True), Zone("hand", "owner"), Zone("field", "all", in_play=True)),
        phases=("show",),
    ),
    types=("hero", "dud"),
    columns=(Column("power", "number", ("hero",), minimum=0), Column("partner", "name")),
    vocabulary=Vocabulary(Stat("power", "power", "力")),
    house_rules=(
        HouseRule("players", 2, "R1", low=2, high=4),
        HouseRule("min_deck", 6, "R1"),
        HouseRule("bonus", 0, "R3"),
        HouseRule("head_start", 0, "R3"),
        HouseRule("max_copies", 0, "R1"),
        HouseRule("bottom_card", False, "R3"),
        HouseRule("fault", "none", "R3", choices=("none", "deal", "six", "stall")),
    ),
    check_deck=check_deck,
    coach=HighestPower(),
    teams=lambda options: tuple(range(options["players"])),
)
