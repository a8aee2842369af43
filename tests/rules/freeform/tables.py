"""Free tables to test at."""

from msgspec.structs import replace

from rules.catalog import find_game, read_set
from rules.kernel import Wording
from rules.kernel.cards.table_setup import CounterSetup, SetContents, ZoneSetup
from rules.kernel.chance import seed_from
from rules.kernel.flow.inputs import Tool
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup

FREE = find_game("freeform")
ROWS = [{"name": f"Card {n}", "type": "ab"[n % 2], "power": str(n)} for n in range(24)]
LIST = (
    "\n".join([*(f"Card {n}" for n in range(14)), "Supply:", *(f"Card {n}" for n in range(14, 21))])
    + "\nPrizes:\nCard 21\nCard 22\nLeader:\nCard 23"
)


def named(text):
    return Wording(text, text)


def every_kind():
    """A design with each kind of zone and counter."""
    zones = (
        ZoneSetup("supply", named("Supply"), "table", "nobody", pile=True),
        ZoneSetup("market", named("Market"), "table"),
        ZoneSetup("prizes", named("Prizes"), sight="nobody"),
        ZoneSetup("plots", named("Plots"), sight="owner"),
        ZoneSetup("camp", named("Camp"), "team", "team"),
        ZoneSetup("stash", named("Stash"), "team", "team", pile=True),
        ZoneSetup("tower", named("Tower"), sight="top", pile=True),
    )
    counters = (
        CounterSetup("round", named("Round"), "table", 1),
        CounterSetup("fame", named("Fame"), "team", 3),
    )
    usual = FREE.table_setup
    return replace(usual, zones=usual.zones + zones, counters=usual.counters + counters, columns=())


def terms_for(players=2, text=LIST, **options):
    cards = read_set("freeform", SetContents(ROWS, every_kind()))
    deck = FREE.for_cards(cards).read_deck(text, cards)
    seats = tuple(Player(f"P{seat}", deck) for seat in range(players))
    return MatchConfig(FREE, cards, Setup(seats, {"players": players, **options}))


class Sitting:
    def __init__(self, players=2, **options):
        self.match = Match.start(terms_for(players, **options), seed_from("free", 1), strict=True)

    def lying(self, zone, seat=0):
        return list(self.match.game.cards(zone, seat))

    def tool(self, seat, action, cards=(), **fields):
        return Tool(seat, action, cards=tuple(card.id for card in cards), **fields)

    def use(self, seat, action, cards=(), **fields):
        self.match.submit(self.tool(seat, action, cards, **fields))

    def sees(self, viewer, zone, seat=0):
        zones = (each for each in self.match.view(viewer).zones if each.id == zone)
        return next(each for each in zones if each.seat == seat or each.team is None).cards

    def last_line(self, viewer, language="en"):
        return self.match.view(viewer, language).log[-1].text
