"""The events of each step, and what each viewer gets of them."""

import gzip
from dataclasses import replace

import msgspec
import pytest

from rules.catalog import find_game, ruled_game_ids
from rules.games.negica.ruleset import RULESET
from rules.kernel import chance
from rules.kernel.layout import EVERYONE
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback, Record
from rules.kernel.match.replay_validation import InvalidRecord, check_record
from rules.kernel.table.event_log import EventLog
from rules.kernel.table.events import Place
from rules.kernel.views.view import EventCardView
from rules.kernel.views.viewer import EVENT_STEPS
from rules.testing import bundled_terms, check_game, dealt
from tests.rules.kernel.looks import as_bytes, handles, play_at_random, variant
from tests.rules.negica.cast import character, negica, project, use
from tests.serving import ROOT

UNKNOWN = EventCardView(None, None, None)


def last_events(game, seat):
    view = game.match.view(seat)
    return [event for event in view.events if event.step == view.step]


def kinds(events):
    return [event.kind for event in events]


def test_a_played_card_goes_from_its_old_id_to_its_new_one():
    game = negica("strategy")
    game.me.hand(character("Boxer"))
    [in_hand] = handles(game.me.view(), "hand", 0)
    game.me.choose("Boxer")
    [in_play] = handles(game.foe.view(), "staff", 0)

    moved, played = game.me.view().events
    assert (moved.kind, moved.origin, moved.place) == ("moved", Place("hand", 0), Place("staff", 0))
    assert (played.kind, played.seat, played.rule) == ("played", 0, moved.rule) and moved.rule
    assert moved.card == EventCardView(in_play, in_hand, "Boxer", "Boxer")
    assert game.foe.view().events[0].card == EventCardView(in_play, None, "Boxer", "Boxer")


def test_an_effects_events_name_its_card_and_a_drawn_card_only_to_its_player():
    game = negica("strategy")
    game.me.deck(character("Secret"))
    use(game, "draw 1")
    mine, theirs = (
        next(event for event in seat.view().events if event.origin == Place("deck", 0)) for seat in game.seats
    )
    assert (mine.card.name, theirs.card) == ("Secret", UNKNOWN)
    assert mine.source.name and theirs.source.name == mine.source.name
    assert b"Secret" not in as_bytes(game.foe.view()) + as_bytes(game.match.view(None))


@pytest.mark.parametrize(
    ("action", "fields", "expected"),
    [
        ("rest", {}, ("rested", "", 0)),
        ("ready", {}, ("readied", "", 0)),
        ("flip", {}, ("turned_down", "", 0)),
        ("reveal", {}, ("revealed", "", 0)),
        ("counter", {"name": "damage", "amount": 1}, ("damaged", "", 1)),
        ("counter", {"name": "customers", "amount": 2}, ("counter_changed", "customers", 2)),
        ("value", {"name": "hp", "amount": 3}, ("value_changed", "hp", 3)),
        ("shuffle", {}, ("shuffled", "", 0)),
        ("roll", {"amount": 20}, ("rolled", "", 20)),
        ("add", {"name": "Boxer", "zone": "staff"}, ("created", "", 0)),
    ],
)
def test_each_change_is_an_event(action, fields, expected):
    game = negica("strategy")
    game.me.tool(action, game.me.staff(character("Boxer", hp=5)), **fields)
    event = last_events(game, None)[0]
    assert (event.kind, event.key, event.amount) == expected and event.rule is None


def test_a_rule_creates_a_card_gives_it_away_and_removes_it():
    class Conjures(RULESET.game):
        def rest(self, card, *args, **more):
            [token] = self.create(0, "hand", "Boxer", "N10")
            self.move(token, "staff", "N10")
            self.change_owner(token, 1, "N10")
            self.remove(token, "N10")

    game = variant(Conjures)
    game.me.tool("rest", game.me.staff(character("Boxer")))
    events = last_events(game, 1)
    assert kinds(events) == ["created", "moved", "owner_changed", "removed"]
    assert {(event.rule, event.card) for event in events} == {
        ("N10", EventCardView(None, None, "Boxer", "Boxer"))
    }
    check_record(game.match.record())


def test_a_face_down_cards_value_changes_only_for_its_player():
    game = negica("strategy")
    game.me.tool("value", game.me.events(project("Secret"), face_down=True), name="level", amount=1)
    assert (kinds(last_events(game, 0)), last_events(game, 1)) == (["value_changed"], [])


def test_a_move_within_a_hand_is_no_event_for_others():
    game = negica("strategy")
    game.me.tool("move", game.me.hand(character("Secret")), zone="hand", bottom=True)
    assert (kinds(last_events(game, 0)), last_events(game, 1)) == (["moved"], [])


@pytest.mark.parametrize(("through", "owner_follows"), [("hand", True), ("deck", False)])
def test_a_card_cannot_be_followed_through_a_hidden_zone_within_one_step(through, owner_follows):
    class Hides(RULESET.game):
        def rest(self, card, *args, **more):
            self.move(card, through, None, None)
            self.move(card, "events", None, None, face_down=True)

    game = variant(Hides)
    boxer = game.me.staff(character("Boxer"))
    [before] = handles(game.foe.view(), "staff", 0)
    game.me.tool("rest", boxer)
    [after] = handles(game.foe.view(), "events", 0)

    left, came = last_events(game, 1)
    assert (left.card, came.card) == (
        EventCardView(None, before, "Boxer", "Boxer"),
        EventCardView(after, None, None),
    )
    assert (last_events(game, 0)[1].card.was == before) == owner_follows


@pytest.mark.parametrize("line", ["rolled", None])
def test_a_rules_roll_is_an_event_only_if_the_log_tells_it(line):
    class Rolls(RULESET.game):
        def rest(self, card, *args, **more):
            self.note("N10", line, seat=0, roll=self.roll(0, "role")[0])

    game = variant(Rolls)
    game.me.tool("rest", game.me.staff(character("Boxer")))
    assert [(event.kind, event.rule) for event in last_events(game, 1)] == [("rolled", "N10")] * bool(line)


@pytest.mark.parametrize("id", ruled_game_ids())
def test_every_game_tells_of_its_attacks_in_a_record_that_can_be_imported(id):
    terms = bundled_terms(find_game(id))
    for seed in range(8):
        match = play_at_random(Match.start(terms, chance.seed_from(seed), strict=True), seed, 400)
        events = (event for step in match.steps for event in step.events if event.kind == "attacked")
        # In Cyberpunk a team is also sent to its player's own operations.
        if attacks := [each for each in events if each.seat != each.target_seat]:
            break
    assert attacks and all(each.rule and {each.seat, each.target_seat} == {0, 1} for each in attacks)
    check_record(msgspec.json.decode(as_bytes(match.record()), type=Record))


def test_a_view_holds_the_events_of_the_last_steps_and_a_resumed_match_the_same():
    match = play_at_random(dealt("negica").match, 1, 40)
    view = match.view(0)
    assert view.events and min(event.step for event in view.events) > view.step - EVENT_STEPS > 0
    assert Match.resume(match.terms, match.steps).view(0).events == view.events


def test_an_unrecorded_match_collects_no_events():
    match = Match.start(bundled_terms(RULESET), chance.seed_from(1), record=False)
    assert play_at_random(match, 1, 20).game.trace.events is None and match.view(0).events == []


def test_a_replay_without_events_still_shows():
    file = gzip.decompress((ROOT / "tests/fixtures/0.1.0/negica.json.gz").read_bytes())
    playback = Playback(msgspec.json.decode(file, type=Record))
    view = playback.view(playback.last, 0)
    assert view.log and view.events == []


@pytest.mark.parametrize(
    "damage",
    [
        {"rule": "<b>"},
        {"seat": 5},
        {"amount": 10**13},
        {"place": {"zone": "nowhere", "holder": 0}},
        {"card": ["no such face", 1, "", 0, "", 0]},
        {"target": ["Boxer", 1, "", 0, '"><b>', 1]},
    ],
)
def test_a_record_with_a_damaged_event_is_refused(damage):
    game = negica("strategy")
    game.me.tool("rest", game.me.staff(character("Boxer")))
    file = msgspec.json.decode(as_bytes(game.match.record()))
    check_record(msgspec.json.decode(as_bytes(file), type=Record))
    event = file["steps"][1]["events"][0]
    if "target" in damage:
        damage["target"][0] = event["card"][0]
    event.update(damage)
    with pytest.raises(InvalidRecord):
        check_record(msgspec.json.decode(as_bytes(file), type=Record))


def test_conformance_catches_an_event_that_depends_on_a_hidden_card():
    class TellsTheTopCard(RULESET.game):
        def count_play(self, card):
            super().count_play(card)
            if self.cards("deck", card.seat)[-1].face.type == "character":
                self.ready(card, "N10", None)  # no change to the table, and no line

    with pytest.raises(AssertionError, match="rests on a hidden card"):
        for seed in range(4):
            check_game(bundled_terms(replace(RULESET, game=TellsTheTopCard)), seed)


def test_conformance_catches_an_event_that_names_a_hidden_card(monkeypatch):
    moved = EventLog.moved
    monkeypatch.setattr(EventLog, "moved", lambda *args: moved(*args[:-1], EVERYONE))
    with pytest.raises(AssertionError, match="an event names a hidden card"):
        check_game(bundled_terms(RULESET), 0)
