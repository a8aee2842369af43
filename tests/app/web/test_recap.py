"""The recap, the end of a match and the animation's cues, as a page gets them."""

from random import Random

import pytest

from app.web.rendering.recap import ending_of, recap_of
from rules.kernel.flow.inputs import Concede, Undo
from tests.app.replays.matches import seated
from tests.app.web.test_pushes import parsed, table_html
from tests.rules.kernel.test_narration import playback_of
from tests.rules.negica.cast import character, negica, project, run_event


def texts(elements):
    return [" ".join(each.get_text().split()) for each in elements]


def sabotaged():
    """Seat 0 has attacked a stall, and beaten its guard."""
    game = negica("sabotage")
    game.me.staff(character("Boxer", sabotage=3, hp=2), character("Fencer", sabotage=2, hp=2))
    run_event(game.foe, project("Stall"), customers=4)
    game.foe.staff(character("Prefect", sabotage=0, hp=3))
    game.me.choose("Boxer", "Fencer", "Stall")
    game.foe.choose("Prefect")
    return game


def test_the_recap_starts_at_the_seats_last_answer_and_puts_the_weightiest_first():
    game = sabotaged()
    me, foe = (seat.name for seat in game.me.view().seats)
    recap = parsed(table_html(game.match, 0)).select_one("[data-recap]")
    assert texts(recap.select("summary span")) == [
        "2 damage pierces.",
        f"{foe}'s Prefect goes to the infirmary.",
        f"{foe}'s Prefect takes 5 damage.",
    ]
    assert texts(recap.select("#recap-lines p"))[0] == f"{me}'s Boxer and Fencer attack {foe}'s Stall."
    assert recap_of(game.foe.view()).lines[0].kind == "guards"


def test_the_recap_leaves_out_what_was_taken_back():
    game = negica("strategy")
    game.me.hand(character("Boxer"))
    game.me.choose("Boxer")
    game.match.submit(Undo(0, 0))
    assert [line.kind.partition("_")[0] for line in recap_of(game.foe.view()).lines] == ["undone"]


def test_the_cues_show_an_attack_from_its_arrow_to_its_result():
    game = sabotaged()
    cues = parsed(parsed(table_html(game.match, 0, since=0)).select_one("#cues template").decode_contents())
    parts = [each["class"][1] for each in cues.select(".cue-arrow, .cue-mark, .cue-card")]
    assert parts == ["attacked", "attacked", "blocked", "hurt", "gone", "won", "lost"]
    shown = {card["data-handle"] for card in parsed(table_html(game.match, 0)).select("[data-handle]")}
    assert all({arrow["data-on"], arrow["data-to"]} <= shown for arrow in cues.select(".attacked"))
    assert texts(cues.select(".hurt")) == ["\N{MINUS SIGN}5"]


def test_a_played_card_is_shown_large_to_all_but_its_player():
    game = negica("strategy")
    game.me.hand(character("Boxer"))
    game.me.choose("Boxer")
    assert ["cue-card played" in table_html(game.match, seat, since=0) for seat in (0, 1)] == [False, True]


@pytest.mark.parametrize(
    ("game", "kinds"),
    [
        ("negica", ["succeeds", "enough_levels"]),
        ("doctor-who", ["hit", "out_of_time"]),
        ("amaterasu", ["takes_game"]),
    ],
)
def test_the_end_says_what_won_it(game, kinds):
    playback = playback_of(game)
    ending = ending_of(playback.view(playback.last, 0))
    assert [line.kind for line in ending] == kinds
    told = ending[0].narration
    names = [face.name.en for face in playback.record.props.faces.values()]
    assert told.changes and any(name in told.cause + told.text for name in names)


def test_a_concession_is_put_down_to_no_card():
    game = sabotaged()
    game.match.submit(Concede(1, "match"))
    [ending] = texts(parsed(table_html(game.match, 0)).select("[data-result] .ending"))
    assert ending.startswith(f"{game.me.view().seats[1].name} concedes.")


def test_a_page_that_is_loaded_again_has_the_same_recap(server):
    room = server.deal()
    view = room.play(Random(1), lambda view: view["turn"] >= 3)
    since = max(at for at, line in enumerate(view["log"]) if line["narration"].get("answered"))
    page = seated(room, view["seat"]).page()
    assert len(page.select("[data-recap] p")) == len(view["log"]) - since > 1
