"""Playing on from a step of a replay."""

from random import Random

import msgspec
import pytest

from app.replays.files import read_file
from app.rooms.fork_cards import replace_cards
from app.rooms.forking import ForkRequest, fork_match
from app.store.rooms import Pinned, StoredMatch
from app.workshop.versions import key_of
from rules.catalog import find_game, ruled_game_ids
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Refusal
from rules.kernel.match.record import Playback
from tests.app.replays.matches import conceded, file_of, from_elsewhere, import_file, played_to, seated, texts
from tests.app.web.guest import Guest
from tests.app.workshop.test_sets import SHEET, Designer


def forked(match, order):
    return fork_match(find_game(match.pinned.display_data.game), match.pinned.contents, match, order)


def stored(file):
    record = read_file(msgspec.json.encode(file))
    return record, StoredMatch(
        Pinned(record.setup, record.info, record.cards, record.display_data), record.steps, set()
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
        fork, exact = forked(match, ForkRequest(step, ["same", "same"]))
        seat = fork.question.seat
        assert exact and table_of(fork.view(seat)) == table_of(playback.view(step, seat)), step
        assert fork.undo_steps() == []
        if step % 5 == 0:
            dealt_again, _ = forked(match, ForkRequest(step, ["same", "same"], reshuffle=True))
            assert table_of(dealt_again.view(seat))[:4] == table_of(fork.view(seat))[:4]


def test_hidden_cards_are_kept_or_dealt_again(server):
    _, match = stored(file_of(conceded(server)))

    def others_hands(reshuffle):
        forks = [forked(match, ForkRequest(3, ["me", "me"], reshuffle))[0] for _ in range(6)]
        return {tuple(hand_of(fork, 1 - fork.question.seat)) for fork in forks}

    assert len(others_hands(False)) == 1 and len(others_hands(True)) > 1


def fork_in(guest, code, /, **form):
    guest.code = code
    response = guest.post("replay/fork", **{"step": 0, "sitter": ["me", "me"]} | form)
    assert response.status_code == 200, response.text
    guest.code = response.url.path[3:]


def ended_file(guest):
    guest.send(concede="match")
    return guest.http.get(f"/api/rooms/{guest.code}/replay").json()


@pytest.mark.parametrize("source", ["starter", "imported", "lab"])
def test_a_fork_takes_any_version_of_any_set(server, source):
    room, designer = conceded(server, 1), Designer(server)
    file = from_elsewhere(room) | {"marks": ["bots"] * (source == "lab")}
    code = room.code if source == "starter" else import_file(server, file).json()["code"]
    dealt = {key for key, *_ in file["setup"]["players"][0]["deck"]["entries"]}
    card = next(row for row in file["cards"] if row["type"] == "character" and key_of(row) in dealt)
    for hp in (77, 88):
        designer.import_file(f"id,name,type,attribute,sabotage,hp\n1,{card['name']},character,art,1,{hp}\n")
    number = designer.url.split("/")[-1]
    form = designer.page(f"/r/{code}/replay/fork")
    offered = {each["value"]: each.text for each in form.select("[name=cards] option")}
    assert offered[""] == "As it was (Starter set)" and offered[f"{number}:2"] == "Circus, version 2 (newest)"

    for cards, hp in (("", int(card["hp"])), (f"{number}:1", 77), (f"{number}:2", 88)):
        fork_in(designer, code, cards=cards)
        assert ("as they were" in designer.page().text) == bool(cards)
        played = ended_file(designer)
        assert played["props"]["faces"][key_of(card)]["numbers"]["hp"] == hp
        assert played["set_name"]["en"] == (f"Circus, version {cards[-1]}" if cards else "Starter set")


def test_a_fork_never_takes_other_cards_in_silence(server):
    designer = Designer(server)
    designer.import_file(SHEET.format(9))
    number = int(designer.url.split("/")[-1])
    room = conceded(server, 1, card_set=number)
    designer.code = room.code
    unrelated = designer.post("replay/fork", step=0, sitter=["me", "me"], cards="0:1")
    assert unrelated.status_code == 422 and "has none of this match" in unrelated.text

    designer.http.post(f"{designer.url}/delete")
    assert designer.post("replay/fork", step=0, sitter=["me", "me"], cards=f"{number}:1").status_code == 404
    fork_in(designer, room.code)
    assert (
        ended_file(designer)["cards"] == designer.http.get(f"/api/rooms/{room.code}/replay").json()["cards"]
    )


def test_ids_are_followed_only_where_they_mean_the_same_cards():
    def names(new, same_set):
        old = [{"id": "1", "name": "Dragon"}, {"id": "2", "name": "Imp"}]
        chosen = SetContents([{"id": id, "name": name} for id, name in new.items()])
        (rows, _), kept = replace_cards(SetContents(old), chosen, same_set)
        return {row["id"]: row["name"] for row in rows}, list(kept.values())

    assert names({"1": "Wyrm"}, True) == ({"1": "Wyrm", "2": "Imp"}, ["Imp"])
    assert names({"1": "Wyrm", "2": "Imp"}, False) == ({"1": "Wyrm", "2": "Imp"}, [])
    assert names({"1": "Angel", "2": "Dragon"}, False) == (
        {"1 (new)": "Angel", "1": "Dragon", "2": "Imp"},
        ["Imp"],
    )


@pytest.mark.parametrize("seed", [1, 2])
def test_a_fork_of_the_end_starts_at_a_real_choice_of_a_person(server, seed):
    room = server.deal(seed=seed, options={"win_levels": 1})
    last = room.play(Random(seed))["step"]
    _, match = stored(file_of(room))
    for seat, holders in enumerate((["me", "bot"], ["bot", "me"])):
        fork, _ = forked(match, ForkRequest(last, holders))
        assert fork.question.seat == seat and len(fork.options) > 1 and fork.game.state.turn > 1
    assert "the last real choice" in Guest(server).page(f"/r/{room.code}/replay/fork?step={last}").text


def test_whoever_takes_a_seat_in_a_fork_has_their_own_name(server):
    room, designer = conceded(server, 1), Guest(server)
    fork_in(designer, room.code, sitter=["me", "bot"], name="Chie")
    designer.send(flag="Too strong")
    file = ended_file(designer)
    designer.do("replay/questions", seat=0, fun="3")
    assert [seat["name"] for seat in file["billing"]["seats"]] == ["Chie", "Bot"]
    assert texts(designer.page(f"/r/{designer.code}/replay?tab=notes"), ".byline bdi") == ["Chie", "Chie"]
    for form, names in (
        ({"sitter": ["me", "same"], "name": "Ben"}, ["Ben 2", "Ben"]),
        ({"sitter": ["guest", "me"], "guest": ["Dan", ""], "name": "Chie"}, ["Dan", "Chie"]),
    ):
        fork_in(designer, room.code, **form)
        assert [seat["name"] for seat in ended_file(designer)["billing"]["seats"]] == names


def test_a_move_that_the_rules_no_longer_accept_ends_the_way_there_and_a_bad_checkpoint_is_refused(server):
    file = file_of(conceded(server))
    step = next(each for each in file["steps"][1:] if "checkpoint" not in each)
    step["input"]["verb"] = "abolished"
    fork, exact = forked(stored(file)[1], ForkRequest(step["number"], ["me", "me"]))
    assert not exact and fork.question
    file["steps"][0]["checkpoint"] = "AAAA"
    with pytest.raises(Refusal, match="cannot play on"):
        forked(stored(file)[1], ForkRequest(0, ["me", "me"]))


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
    guest = Guest(server, import_file(server, from_elsewhere(conceded(server))).json()["code"])
    guest.code = guest.post("replay/fork", step=5, sitter=["guest", "me"]).url.path.split("/")[-1]
    assert guest.hands() == ["hand-1"]


def test_a_rematch_of_an_imported_fork_keeps_its_decks_and_takes_no_other_set_unasked(server):
    file = from_elsewhere(conceded(server, 1))
    changed = [row | {"hp": "61"} if row["type"] == "character" else row for row in file["cards"]]
    guest = Guest(server)
    fork_in(guest, import_file(server, file).json()["code"])
    ended_file(guest)
    guest.code = guest.post("rematch").url.path[3:]
    decks = [[seat["deck"] for seat in each["billing"]["seats"]] for each in (ended_file(guest), file)]
    assert decks[0] == decks[1]

    file["billing"]["notes"] += " with other cards"
    fork_in(guest, import_file(server, file | {"cards": changed}).json()["code"])
    ended_file(guest)
    guest.code = guest.post("rematch").url.path[3:]
    assert guest.page().select("#lobby") and guest.post("start").status_code >= 400
