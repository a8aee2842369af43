"""Tables from bots' games, drawn one after another into one page, and what keeps each from fitting it."""

from pathlib import Path
from random import Random
from typing import NamedTuple

from app.bots.players import QuickBot
from app.rooms.room_view import RoomView
from app.web.rendering.fields import with_attached
from app.web.rendering.room_page import board_of, fragment_of
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.flow.waiting import may_hold
from rules.kernel.match.match import Match
from rules.testing import bundled_terms

SMALL_PHONE, LANDSCAPE = (360, 640), (750, 342)
LINE_UPS = {
    "negica": ("negica", {}),
    "trino": ("trino", {}),
    "doctor-who": ("doctor-who", {}),
    "amaterasu": ("amaterasu", {}),
    "cyberpunk": ("cyberpunk", {"players": 2}),
    "amaterasu-2v2": ("amaterasu", {"teams": "2v2"}),
    "cyberpunk-4": ("cyberpunk", {"players": 4}),
    "duel": ("duel", {}),
    "blockers": ("blockers", {}),
    "deckbuilder-4": ("deckbuilder", {"players": 4}),
    "deduction-4": ("deduction", {"players": 4}),
    "shedding-5": ("shedding", {"players": 5}),
    "tricks": ("tricks", {}),
    "draft-4": ("draft", {"players": 4}),
}
MOST_STEPS = 1_500

_SHOW = """html => {
    document.getElementById("table").outerHTML = html;
    document.dispatchEvent(new Event("tefuda:step"));
}"""

_FAULTS = Path(__file__).with_name("table-faults.js").read_text(encoding="utf-8")


class Table(NamedTuple):
    """A position as the asked seat sees it: its HTML, and the handles of the cards in play."""

    html: str
    in_play: list[str]

    def show(self, page):
        page.evaluate(_SHOW, self.html)

    def faults(self, page):
        """Show it, and return what is wrong under `fit`, `text` and `targets`."""
        self.show(page)
        return page.evaluate(_FAULTS, self.in_play)


def room_for(server, game):
    """The link to a room in which nothing happens. Its page has the game's styles and scripts."""
    ruleset = find_game(game)
    return server.deal(
        game, len(ruleset.teams({each.id: each.default for each in ruleset.house_rules}))
    ).link()


def table_of(match, seat, language):
    view = match.view(seat, language)
    room = RoomView(
        code="ROOM", game=view.game, marks=[], held=[seat], away=[], spectators=0, is_host=False,
        tools=True, rematch=None, bots=[], view=view, display_data=match.display_data,
        offers_hold=may_hold(match.game, seat), names=[], people=[], stand_ins=[], invited=[], lost_seat=None,
    )  # fmt: skip
    board = board_of(room, language, since=view.step)
    zones = {zone.id for zone in board.layout.zones if zone.in_play and not zone.pile}
    cards = [card for zone in view.zones if zone.id in zones for card in with_attached(zone.cards)]
    return Table(str(fragment_of("table", board, room, None)), [card.id for card in cards])


def bots_tables(ruleset, seed, language="en", options=None, share=0.1):
    """Play one game between quick bots, and return that share of the tables at which a seat has a choice."""
    rng, bot = Random(seed), QuickBot(seed_from(seed))
    decks = ruleset.deck_ids if ruleset.has_own_decks else ()
    terms = bundled_terms(ruleset, rng.sample(decks, len(decks)), options)
    match, tables = Match.start(terms, seed_from(seed)), []
    while match.question and match.step < MOST_STEPS:
        automatic = match.automatic_answer()
        if automatic is None and rng.random() < share:
            tables.append(table_of(match, match.question.seat, language))
        match.answer(automatic or bot.choose(match))
    return tables
