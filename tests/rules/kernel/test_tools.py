from dataclasses import replace

import pytest

from rules.games.negica.ruleset import RULESET
from rules.games.negica.turn import Negica
from rules.kernel import ActionOver, Counter, Layout, Zone
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Tool
from rules.kernel.flow.tools import TOOLS, needs_consent
from rules.testing import table
from tests.rules.kernel.looks import as_bytes, cards_in_view, variant
from tests.rules.negica.cast import character, command, negica, project, run_event, use


@pytest.fixture
def game():
    zones = (*RULESET.layout.zones, Zone("heap", "top"))
    layout = Layout(zones, RULESET.layout.phases, (*RULESET.layout.counters, Counter("coins")))
    game = table(replace(RULESET, layout=layout), "strategy")
    for seat in game.seats:
        seat.deck(character("Under"), character("Top"))
        seat.clerk, seat.held = seat.staff(character("Clerk")), seat.hand(character("Held"))
        seat.plan = seat.events(project("Plan"), face_down=True)
        seat.host = seat.staff(character("Host"))
        seat.staff(character("Hidden"), host=seat.host, face_down=True)
    return game.start()


def test_move_takes_a_card_to_any_seats_zone_or_its_bottom(game):
    game.me.tool("move", game.me.clerk, zone="staff", holder=1)
    assert (game.me.clerk.seat, game.me.clerk.owner) == (1, 0)
    game.me.tool("move", game.me.clerk, zone="deck", bottom=True)
    assert list(game.me.deck) == ["Clerk", "Under", "Top"]


def test_a_card_that_leaves_play_loses_its_counters_changes_and_attachments(game):
    host = game.me.host
    game.me.tool("counter", host, name="damage", amount=2)
    game.me.tool("value", host, name="hp", amount=3)
    game.me.tool("rest", host)
    assert (host.damage, host.hp, host.rested) == (2, 4, True)
    game.me.tool("move", host, zone="infirmary")
    assert (host.damage, host.hp, host.rested, game.me.infirmary) == (0, 1, False, ["Host", "Hidden"])


def test_attach_puts_a_card_under_its_host(game):
    game.me.tool("attach", game.me.held, host=game.foe.clerk.id, name="gear")
    [attached] = cards_in_view(game.me.view(), "staff", 1)[0].attached
    assert (attached.name, attached.slot, attached.owner) == ("Held", "gear", 0)


def test_draw_takes_as_many_as_there_are(game):
    game.me.tool("draw", amount=5)
    assert (game.me.hand, game.log) == (
        ["Held", "Top", "Under"],
        ["None By hand: Seat 0 draws 2 for Seat 0."],
    )


def test_look_shows_cards_to_one_seat_and_reveal_to_all(game):
    game.me.tool("look", holder=1, amount=2)
    game.me.tool("reveal", game.me.held)
    [looked_at] = (zone.cards for zone in game.me.view().zones if (zone.id, zone.seat) == ("deck", 1))
    assert [card.name for card in looked_at] == ["Under", "Top"]
    assert [line.text for line in game.foe.view().log] == [
        "By hand: Seat 0 looks at 2 cards of Seat 1's deck.",
        "By hand: Seat 0 reveals Held.",
    ]


def test_shuffle_reorders_a_pile(game):
    orders = set()
    for _ in range(10):
        game.me.tool("shuffle")
        orders.add(tuple(game.me.deck))
    assert orders == {("Top", "Under"), ("Under", "Top")}


def test_rest_ready_and_flip(game):
    clerk, states = game.me.clerk, []
    for action in ("rest", "flip", "ready", "flip"):
        game.me.tool(action, clerk)
        states.append((clerk.rested, clerk.face_down))
    assert states == [(True, False), (True, True), (False, True), (False, False)]


def test_a_seats_counter_stops_at_zero(game):
    game.me.tool("counter", name="coins", holder=1, amount=3)
    assert game.foe.coins == 3
    game.me.tool("counter", name="coins", holder=1, amount=-5)
    assert game.foe.coins == 0


def test_add_brings_a_card_of_the_set_and_tells_everyone(game):
    game.me.tool("add", name="clerk")
    assert (game.me.hand, game.log) == (
        ["Held", "Clerk"],
        ["None By hand: Seat 0 adds Clerk to Seat 0's hand."],
    )


def test_a_card_added_by_hand_can_be_returned_to_the_deck():
    game = negica("strategy", deck=0)
    game.me.infirmary(character("Homesick", effect="activate: return this to the deck"))
    game.me.tool("add", name="Homesick", zone="staff")
    game.me.choose("Homesick")
    assert game.me.deck == ["Homesick"]


@pytest.mark.parametrize(("amount", "sides"), [(1, 6), (2, 2)])
def test_roll_gives_every_side_of_its_die(game, amount, sides):
    for _ in range(40):
        game.me.tool("roll", amount=amount)
    assert set(game.log) == {f"None By hand: Seat 0 rolls {n + 1} on a die of {sides}." for n in range(sides)}


def test_win_ends_the_match_under_no_rule(game):
    game.me.tool("win", holder=1)
    assert (game.result.winners, game.result.rule) == ((1,), None)


@pytest.mark.parametrize(
    ("action", "piece", "fields", "message"),
    [
        ("drow", None, {}, "Did you mean: draw"),
        ("move", None, {"zone": "hand"}, "needs a card"),
        ("move", "clerk", {"zone": "hnad"}, "Did you mean: hand"),
        ("move", "clerk", {"zone": "hand", "holder": 2}, "from 0 to 1"),
        ("move", "clerk", {"zone": "hand", "holder": -1}, "from 0 to 1"),
        ("attach", "clerk", {"host": "clerk"}, "to itself"),
        ("attach", "clerk", {"host": "held"}, "not in play"),
        ("draw", None, {"amount": 0}, "from 1 to 1000"),
        ("draw", None, {"zone": "staff"}, "not one of"),
        ("look", None, {"amount": -1}, "from 1 to 1000"),
        ("reveal", None, {}, "needs a card"),
        ("shuffle", None, {"zone": "events"}, "not one of"),
        ("rest", "held", {}, "not in play"),
        ("ready", "held", {}, "not in play"),
        ("flip", "held", {}, "not in play"),
        ("counter", "clerk", {"name": "coins"}, "not one of: customers, damage"),
        ("counter", None, {"name": "damage"}, "not one of: coins"),
        ("counter", None, {"name": "coins", "amount": 10**30}, "-1000 to 1000"),
        ("value", "clerk", {"name": "attribute"}, "not one of"),
        ("add", None, {"name": "Clark"}, "Did you mean: Clerk"),
        ("roll", None, {"amount": 0}, "from 1 to 1000"),
    ],
)
def test_a_bad_tool_is_refused_and_changes_nothing(game, action, piece, fields, message):
    if "host" in fields:
        fields = {"host": getattr(game.me, fields["host"]).id}
    before = game.terms.encode(game.game.state), as_bytes(game.me.view())
    with pytest.raises(Refusal, match=message):
        game.me.tool(action, piece and getattr(game.me, piece), **fields)
    assert (game.terms.encode(game.game.state), as_bytes(game.me.view())) == before


def test_a_card_cannot_be_attached_to_its_own_attachment(game):
    game.me.tool("attach", game.me.clerk, host=game.me.host.id)
    with pytest.raises(Refusal, match="to itself"):
        game.me.tool("attach", game.me.host, host=game.me.clerk.id)


@pytest.mark.parametrize(
    ("piece", "exposing"),
    [
        ("clerk", set()),
        ("held", {"move", "attach", "flip", "reveal"}),
        ("plan", {"move", "attach", "flip", "reveal"}),
        ("host", {"move", "attach"}),
    ],
)
def test_a_tool_needs_consent_to_expose_anothers_card_or_to_end_the_match(game, piece, exposing):
    def needing(seat):
        card = getattr(seat, piece).id
        return {each for each in TOOLS if needs_consent(game.game, Tool(0, each, card, holder=seat.number))}

    assert needing(game.me) == {"win"}
    assert needing(game.foe) == {"win", "draw", "look"} | exposing


def test_shuffling_anothers_pile_needs_consent_if_that_turns_up_a_card(game):
    assert needs_consent(game.game, Tool(0, "shuffle", zone="heap", holder=1))


def test_an_open_questions_options_follow_the_table(game):
    game.me.tool("draw")
    game.me.tool("move", game.me.held, zone="infirmary")
    assert game.me.options == ["character Top", "pass"]


def test_a_flow_whose_card_has_gone_ends_quietly_and_costs_nothing():
    game = negica("strategy")
    trick, clerk = game.me.hand(command("Trick")), game.me.staff(character("Clerk"))
    game.me.choose("Trick")
    game.foe.tool("move", trick, zone="deck")
    game.me.choose("Clerk")
    assert (clerk.rested, game.me.hand, game.me.options) == (False, [], ["pass"])


def test_a_question_left_with_no_option_is_dropped():
    game = negica("sabotage")
    _, fencer = game.me.staff(character("Boxer"), character("Fencer"))
    run_event(game.foe, project("Stall"))
    game.me.choose("Boxer")
    game.me.tool("rest", fencer)
    assert game.me.options == ["pass"]


def test_values_are_read_again_after_a_question():
    game = negica("sabotage")
    boxer, _ = game.me.staff(character("Boxer"), character("Fencer"))
    stall = run_event(game.foe, project("Stall"), customers=9)
    game.me.choose("Boxer", "Fencer", "Stall")
    game.me.tool("value", boxer, name="sabotage", amount=3)
    game.foe.choose("pass", "Stall")
    assert stall.customers == 4


def test_a_tool_under_a_triggers_question_neither_repeats_nor_loses_a_trigger():
    game = negica("end")
    game.me.staff(*(character(name, effect="at the end of your turn: may draw 1") for name in "AB"))
    game.me.tool("roll")
    game.me.choose("yes", "yes")
    assert (game.me.hand, game.turn) == (["Extra", "Extra"], 4)


def test_a_tool_keeps_the_question_of_a_trigger_left_over_from_the_last_action():
    game = negica("break")
    game.me.events(project("Stall", effect="when this opens: may draw 1"), face_down=True)
    game.me.staff(character("Boss"))
    game.me.choose("Stall", "Boss")
    game.me.tool("roll")
    game.me.choose("yes")
    assert game.me.hand == ["Extra"]


def test_the_rules_look_at_the_table_after_each_of_several_tools():
    game = negica("strategy")
    leaders = [
        game.me.events(character("Boss"), host=game.me.events(project(name)), slot="leader") for name in "AB"
    ]
    for leader in leaders:
        game.me.tool("move", leader, zone="hand")
    assert game.me.infirmary == ["A", "B"]


def test_an_action_dropped_in_mid_search_hides_the_deck_and_clears_the_chain():
    class PlaysOn(Negica):
        def concede(self, seat, what):
            raise ActionOver

    game = variant(PlaysOn)
    use(game, "search for 1 card")
    game.foe.concede()
    assert (cards_in_view(game.me.view(), "deck", 0), game.me.infirmary) == ([], ["Order"])
