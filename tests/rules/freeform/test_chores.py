"""A free table whose rules text has only set-up and turn lines."""

from msgspec.structs import replace

from rules.catalog import read_set
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.chance import seed_from
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.table.config import Player, Setup
from tests.rules.freeform.tables import FREE, ROWS, Sitting

TURN = """Turn
  Upkeep: draw 1
  Main: make any number of moves
  Income: gain 2 life
  Combat: make any number of moves
"""


class Chores(Sitting):
    def __init__(self, text):
        cards = read_set(
            "freeform", SetContents(ROWS, replace(FREE.table_setup, columns=(), rules_text=text))
        )
        ruleset = FREE.for_cards(cards)
        seats = tuple(Player(f"P{seat}", ruleset.deck(ruleset.deck_ids[0])) for seat in range(2))
        self.match = Match.start(
            MatchConfig(FREE, cards, Setup(seats, {})), seed_from("free", 1), strict=True
        )
        self.first = self.match.view(0).turn_seat

    def hands(self):
        return [len(self.lying("hand", seat)) for seat in (self.first, 1 - self.first)]

    def now(self):
        view = self.match.view(0)
        return view.turn, view.phase, view.seats[self.first].counters["life"]


def test_the_forms_opening_hand_is_dealt_unless_the_text_deals_one():
    assert Chores("Set-up\n  the second player draws 1").hands() == [5, 6]
    assert Chores("Set-up\n  each player draws 3").hands() == [3, 3]


def test_steps_run_by_themselves_and_cards_are_still_moved_by_hand():
    table = Chores(TURN)
    assert table.hands() == [6, 5] and table.now() == (1, "main", 20) and table.match.question is None
    table.use(table.first, "play", table.lying("hand", table.first)[:1])
    table.use(table.first, "next_turn")
    assert table.hands() == [5, 6] and table.now() == (2, "main", 22)


def test_going_on_to_a_phase_carries_out_the_steps_between():
    table = Chores(TURN)
    table.use(table.first, "next_phase", name="combat")
    assert table.now() == (1, "combat", 22)
    table.use(table.first, "next_phase", name="upkeep")
    assert table.now() == (1, "main", 22) and table.hands() == [6, 5]


def test_a_step_that_needs_a_choice_asks_for_it():
    table = Chores("Turn\n  Main: make any number of moves\n  End: discard 1")
    table.use(table.first, "next_turn")
    assert table.match.question.seat == table.first
    table.match.answer(table.match.options[0])
    assert table.hands() == [4, 5] and table.now()[:2] == (2, "main")
