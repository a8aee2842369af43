"""Whether the table waits, and whether an undo is free, tell nothing of a hidden card."""

import asyncio
import time
from datetime import UTC, datetime
from random import Random

import pytest

from app.bots.service import BotService
from app.rooms.moves import answer_automatically
from app.store.seating import Lobby, LobbySeat
from rules.catalog import find_game
from rules.kernel.chance import seed_from
from rules.kernel.flow.inputs import Answer, Redeal
from rules.kernel.match.match import Match
from rules.kernel.match.sample import redeal
from rules.testing import bundled_terms, table
from rules.testing.secrecy import meaning
from tests.app.web.guest import Guest

GAMES = ("negica", "trino", "amaterasu", "doctor-who", "cyberpunk")


def twins(game, rng):
    """Two matches at the same moment, in which only the cards of seat 1 that seat 0 has not seen differ."""
    match = Match.start(bundled_terms(find_game(game)), seed_from("twins", rng.random()), strict=True)
    for _ in range(rng.randrange(60)):
        if match.result is None:
            match.answer(rng.choice(match.options))
    while match.result is None and (match.question.seat != 0 or not match.game.state.turn):
        match.answer(rng.choice(match.options))
    faces = redeal(match.game, 0, rng, set()).faces
    others = {id: key for id, key in faces.items() if match.game.by_id[id].owner == 1}
    pair = [Match.resume(match.terms, match.steps, strict=True) for _ in range(2)]
    for twin, changed in zip(pair, ({}, others), strict=True):
        twin._feed(Redeal(changed, match.game.state.seed), None)
    return pair, others


@pytest.mark.parametrize("holds", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_other_hidden_cards_give_the_same_questions_waits_and_undos(game, holds):
    seats = [LobbySeat("", token="t", devices=["d"], ask_always=holds) for _ in range(2)]
    lobby, rng, waits = Lobby("A", game, datetime.now(UTC), "", seats, {}), Random(game), 0
    for _ in range(6):
        (one, other), changed = twins(game, rng)
        for _ in range(30):
            if one.result or any(one.game.by_id[id].known & 1 for id in changed):
                break
            assert one.view(0) == other.view(0) and one.undo_targets(0) == other.undo_targets(0)
            seat, options = one.question.seat, [meaning(each) for each in one.options]
            if seat == 1:  # it gives only answers that name no card, and that both hands allow
                options = [each for each in map(meaning, other.options) if each in options and not each[1]]
                waits += 1
            if not options:
                break
            answer = Answer(seat, *rng.choice(options))
            for match in (one, other):
                match.submit(answer)
                answer_automatically(match, lobby)
    assert waits > 5


def watched_from_seat_0(server, held, holds):
    """Each plays a student if they can, and else passes. Return what seat 0's page shows at each step."""
    decks = [f"25 Transfer Student\n25 {name}" for name in ("Boxer", held)]
    room = server.deal(seats=[{"deck_list": deck} for deck in decks])
    guests, seen, lit = [Guest(server, room.code) for _ in decks], [], False
    for seat, guest in enumerate(guests):
        guest.http.get(room.link(seat))
    guests[1].send(action="hold" if holds else "release")
    while (view := room.asked())["turn"] < 5:
        page = guests[0].page()
        seen.append((view["step"], page.select_one("#prompt").text, bool(page.select("#undo"))))
        lit |= bool(guests[1].page().select("#hold.useful"))
        options = view["question"]["options"]
        students = [each for each in options if "Transfer Student" in each["label"]]
        guests[view["seat"]].send(step=view["step"], option=(students or options[-1:])[0]["id"])
    return seen, lit


def test_a_command_in_hand_lights_hold_and_changes_nothing_on_the_others_page(server):
    steps = {}
    for holds in (False, True):
        with_command, lit = watched_from_seat_0(server, "Pop Quiz", holds)
        without, lit_without = watched_from_seat_0(server, "Boxer", holds)
        assert with_command == without and (lit, lit_without) == (True, False)
        steps[holds] = len(without)
    assert steps[True] > steps[False]


def test_a_seat_that_is_played_through_the_api_is_asked_when_it_can_only_pass(server):
    def can_only_pass(view):
        return view["question"]["window"] and [each["verb"] for each in view["question"]["options"]] == [
            "pass"
        ]

    room = server.deal(seats=[{"deck_list": "50 Boxer"}] * 2)
    for seat in (0, 1):
        Guest(server).http.get(room.link(seat))
    assert room.play(Random(1), lambda view: can_only_pass(view) or view["turn"] == 4)["turn"] < 4


def test_a_searching_bot_takes_its_time_even_with_no_choice():
    game = table("negica", phase="strategy")
    assert game.me.options == ["pass"]
    started = time.monotonic()
    assert asyncio.run(BotService(0).answer("search", game.match, 0, is_timed=True)) == 0
    assert time.monotonic() - started > 0.45
