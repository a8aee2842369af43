"""The recap, the end of a match and the animation's cues, as a page gets them."""

from functools import cache
from random import Random

import pytest

from app.web.rendering.recap import ending_of, recap_of, with_rules_quoted
from rules.catalog import find_game
from rules.kernel.flow.inputs import Concede, Undo
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback
from rules.testing import bundled_terms
from tests.app.replays.matches import seated
from tests.app.web.test_pushes import parsed, table_html
from tests.rules.doctor_who.test_combat import fight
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
        f"{me}'s Boxer and Fencer attack {foe}'s Stall. 2 damage pierces.",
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
    names = [face.name.en for face in playback.record.display_data.faces.values()]
    assert told.changes and any(name in told.cause + told.text for name in names)


@cache
def played(template):
    """A template's match, played to its end by passing only when there is nothing else to do."""
    match, rng = Match.start(bundled_terms(find_game(template)), bytes(16)), Random(1)
    while match.question:
        moves = [each for each in match.options if each.verb != "pass"]
        match.answer(match.automatic_answer() or rng.choice(moves or match.options))
    return match


def every_line(template, seat=0):
    playback = Playback(played(template).record())
    views = (playback.view(step, seat) for step in range(1, playback.last + 1))
    return [line for view in views for line in view.log if line.step == view.step]


@pytest.mark.parametrize("template", ["duel", "blockers", "deckbuilder", "deduction", "draft"])
def test_each_score_in_a_written_game_names_a_card_or_quotes_its_rule(template):
    names = [face.name.en for face in played(template).display_data.faces.values()]
    scores = [line.narration for line in with_rules_quoted(every_line(template)) if line.narration.changes]
    assert scores
    for told in scores:
        assert told.text == told.rule_text != "" or any(name in told.cause + told.text for name in names)


@pytest.mark.parametrize(
    ("template", "language", "verdict"),
    [
        ("blockers", "en", "A player with 0 life or less loses."),
        ("deckbuilder", "en", "The player with the most fame wins."),
        ("shedding", "en", "A player with no cards in their hand wins."),
        ("draft", "ja", "勝"),
    ],
)
def test_the_end_of_a_written_game_has_the_deciding_score_and_the_rule(template, language, verdict):
    view = played(template).view(0, language)
    score, rule = ending_of(view)
    last, winner = score.narration.changes, view.result.winners[0]
    assert verdict in rule.text
    assert (
        last[0].total == 0
        if template in ("blockers", "shedding")
        else any(winner in each.seats for each in last)
    )


def test_the_scores_that_one_rule_gives_at_once_are_one_line_of_the_recap():
    lines = with_rules_quoted(every_line("draft"))
    snacks = next(line for line in lines if "snacks" in line.narration.rule_text)
    assert len({each.seats for each in snacks.narration.changes}) > 1


def test_a_purchase_outweighs_the_line_that_puts_the_card_away():
    lines = every_line("deckbuilder")
    buy = next(line for line in lines if " buys " in line.text)
    put = next(line for line in lines if line.step == buy.step and line.kind == "put")
    assert buy.narration.weight > put.narration.weight


def test_a_quoted_rule_has_the_number_that_the_room_chose():
    ruleset = find_game("draft")
    [prize] = [each.id for each in ruleset.house_rules if "drums" in each.id]
    match = Match.start(bundled_terms(ruleset, options={prize: 9}), bytes(16))
    while match.view(0).turn < 8:
        match.answer(match.automatic_answer() or match.options[0])
    for language, rule in (("en", "the most drums gains 9 points."), ("ja", "得点を9得る。")):
        assert any(line.narration.rule_text.endswith(rule) for line in match.view(0, language).log)


def test_a_trick_is_told_with_its_taker_and_no_card_is_theirs_before_that():
    match = Match.start(bundled_terms(find_game("tricks")), bytes(16))
    while match.view(0).turn < 4:
        match.answer(match.automatic_answer() or match.options[0])
    plays = [line.narration.text or line.text for line in match.view(0).log if " plays " in line.text]
    assert len(plays) == 12 and not any("'s " in each for each in plays)
    view = match.view(0)
    why = [line.text for line in view.log if line.kind == "who_played"]
    taken = [line.text for line in view.log if line.kind == "takes_with"]
    name, _, card = taken[-1].partition(" takes the trick with ")
    assert (
        len(taken) == 3 and name == view.seats[view.turn_seat].name and f"{name} plays {card}" in plays[-4:]
    )
    assert why[-1].startswith(f"{card[:-1]} is the card of the same suit as the first card in the trick")


def test_the_recap_marks_the_cards_of_a_finished_trick_as_earlier():
    match, seen = Match.start(bundled_terms(find_game("tricks")), bytes(16)), set()
    while match.view(0).turn < 5:
        match.answer(match.automatic_answer() or match.options[0])
        recap = recap_of(match.view(0))
        if recap.headlines and recap.headlines[0].kind == "takes_with":
            before = [line.text for line in recap.lines[: recap.lines.index(recap.headlines[0])]]
            shown = texts(parsed(table_html(match, 0)).select("#recap-headlines > span"))
            for line, said in zip(recap.headlines, shown, strict=True):
                assert line.kind != "who_played"
                if " plays " in said:
                    assert said.startswith("Earlier: ") == (line.text in before)
                    seen.add(line.text in before)
    assert seen == {True, False}


def test_being_put_out_is_a_headline_that_names_the_card():
    outs = [line for line in every_line("deduction") if line.kind == "out_of_round"]
    assert outs and all(line.narration.weight >= 80 and line.narration.text.endswith(")") for line in outs)


@pytest.mark.parametrize("template", ["deduction", "draft"])
def test_narration_and_events_name_only_cards_that_the_viewer_has_been_shown(template):
    playback = Playback(played(template).record())
    names = [face.name.en for face in playback.record.display_data.faces.values()]
    for step in range(1, min(playback.last, 25)):
        view = playback.view(step, None)
        in_sight = [card.name for zone in view.zones for card in zone.cards]
        known = " ".join([*filter(None, in_sight), *(line.text for line in view.log)])
        told = repr([view.events, [line.narration for line in view.log]])
        assert [name for name in names if name in told and name not in known] == []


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


def test_the_result_of_a_fight_is_news_to_the_player_whose_answer_led_to_it():
    game, _, _ = fight((3, 3), (1, 1))
    game.me.choose("Knight")
    for _ in range(8):
        if any(line.kind == "beats" for line in game.me.view().log):
            break
        game.match.answer(game.match.options[0])
    assert [recap_of(seat.view()).headlines[0].kind for seat in game.seats] == ["beats", "beats"]
