"""Playing on from a step of a replay."""

from random import Random

import msgspec
import pytest

from app.replays.files import read_file
from app.rooms.forking import ForkOrder, fork_match
from app.store.rooms import Pinned, StoredMatch
from app.workshop.stock import starter_stock
from rules.catalog import find_game, ruled_game_ids
from rules.kernel.errors import Refusal
from rules.kernel.record import Playback
from tests.app.replays.matches import conceded, file_of, from_elsewhere, played_to, seated, take_in, texts
from tests.app.web.guest import Guest


def stock(game):
    return starter_stock(find_game(game))


def stored(file):
    record = read_file(msgspec.json.encode(file))
    return record, StoredMatch(
        Pinned(record.setup, record.billing, record.cards, record.props), record.steps, set()
    )


def table_of(view):
    """Without handles, which are new in a fork."""

    def cards(found):
        return [(card.name, card.rested, card.values, card.counters, cards(card.attached)) for card in found]

    labels = [option.label for option in view.question.options or ()]
    return view.turn, view.phase, view.seats, [(z.count, cards(z.cards)) for z in view.zones], labels


def hand_of(match, seat):
    return [card.face.key for card in match.game.cards("hand", seat)]


@pytest.mark.parametrize("game", ruled_game_ids())
def test_a_fork_of_any_step_stands_as_that_step_stood(server, game):
    room = played_to(server, 2, game)
    room.act(0, "tool", "draw")
    room.act(0, "undo", "undo", to="move")
    room.act(1, "yes", "agree", proposal=room.view(1)["proposals"][0]["id"])
    room.play(Random(2), lambda view: view["turn"] >= 4)
    room.act(0, "end", "concede")
    record, match = stored(file_of(room))
    playback = Playback(record)
    for step in range(min(playback.last, 80)):
        fork, exact = fork_match(stock(game), match, ForkOrder(step, ["me", "bot"]))
        seat = fork.question.seat
        assert exact and table_of(fork.view(seat)) == table_of(playback.view(step, seat)), step
        assert fork.undo_steps() == []
        if step % 5 == 0:
            dealt_again, _ = fork_match(stock(game), match, ForkOrder(step, ["me", "bot"], reshuffle=True))
            assert table_of(dealt_again.view(seat))[:4] == table_of(fork.view(seat))[:4]


def test_hidden_cards_are_kept_or_dealt_again(server):
    _, match = stored(file_of(conceded(server)))

    def others_hands(reshuffle):
        forks = [
            fork_match(stock("negica"), match, ForkOrder(3, ["me", "me"], reshuffle))[0] for _ in range(6)
        ]
        return {tuple(hand_of(fork, 1 - fork.question.seat)) for fork in forks}

    assert len(others_hands(False)) == 1 and len(others_hands(True)) > 1


def test_the_cards_are_as_they_were_or_the_newest(server):
    file = file_of(conceded(server))
    file["cards"] = [row | {"hp": "77"} if row["type"] == "character" else row for row in file["cards"]]
    _, match = stored(file)
    for newest in (False, True):
        fork, _ = fork_match(stock("negica"), match, ForkOrder(0, ["me", "me"], newest=newest))
        assert any(card.face.numbers.get("hp") == 77 for card in fork.game.by_id.values()) != newest


def test_a_move_that_the_rules_no_longer_accept_ends_the_way_there_and_a_bad_checkpoint_is_refused(server):
    file = file_of(conceded(server))
    step = next(each for each in file["steps"][1:] if "checkpoint" not in each)
    step["input"]["verb"] = "abolished"
    fork, exact = fork_match(stock("negica"), stored(file)[1], ForkOrder(step["number"], ["me", "me"]))
    assert not exact and fork.question
    file["steps"][0]["checkpoint"] = "AAAA"
    with pytest.raises(Refusal, match="cannot play on"):
        fork_match(stock("negica"), stored(file)[1], ForkOrder(0, ["me", "me"]))


def test_a_fork_is_marked_for_all_seats_whom_it_was_told_to_and_leaves_the_original_alone(server):
    room = conceded(server)
    aki, ben, before = seated(room, 0), seated(room, 1), file_of(room)
    code = aki.post("replay/fork", step=room.view()["step"], sitter=["me", "same"]).url.path.split("/")[-1]
    aki.code = ben.code = code
    assert (aki.hands(), ben.hands()) == (["hand-0"], ["hand-1"])
    watched = Guest(server, code).page()
    assert "Forked from a replay" in watched.text and room.code in texts(watched, ".remark-notice")[0]
    aki.send(concede="match")
    assert file_of(room) == before
    assert "Forked from a replay" not in aki.post("rematch").text
    assert aki.post("replay/fork", step=0, sitter=["me"]).status_code == 422
    assert aki.post("replay/fork", step=9999, sitter=["me", "bot"]).status_code == 404


def test_an_imported_match_can_be_played_on_where_its_game_is_installed(server):
    guest = Guest(server, take_in(server, from_elsewhere(conceded(server))).json()["code"])
    guest.code = guest.post("replay/fork", step=5, sitter=["guest", "me"]).url.path.split("/")[-1]
    assert guest.hands() == ["hand-1"]
