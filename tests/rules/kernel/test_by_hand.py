"""Card text that players carry out themselves, and looking into a deck by hand."""

from random import Random

import pytest

from rules.catalog import find_game, ruled_game_ids
from rules.kernel import chance
from rules.kernel.flow.inputs import Tool
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, check_game
from tests.rules.kernel.looks import as_bytes, cards_in_view
from tests.rules.negica.cast import character, command, negica, project, use

TEXT = "Swap two {things}."


@pytest.fixture
def game():
    return negica("strategy")


def test_a_played_cards_text_is_read_to_all_and_waits_for_its_player_and_their_tools(game):
    game.me.hand(character("Poet", text=TEXT))
    game.me.choose("Poet")
    assert game.log[-1] == f"N10 Poet, to be carried out by hand: {TEXT}"
    game.me.tool("draw")
    assert (game.me.options, game.match.automatic_answer(), TEXT in game.me.view().question.prompt) == (
        ["done"],
        None,
        True,
    )
    resumed = Match.resume(game.terms, game.match.steps)
    assert [resumed.view(seat).by_hand for seat in (0, 1, None)] == [TEXT] * 3
    game.me.choose("done")
    assert (game.foe.view().by_hand, game.me.options) == (None, ["character Extra", "pass"])


def test_a_face_down_cards_text_waits_until_it_is_turned_up(game):
    game.me.hand(project("Riddle", text=TEXT))
    game.me.staff(character("Boss"))
    game.me.choose("Riddle")
    assert TEXT.encode() not in as_bytes(game.foe.view())
    game.pass_until("break", turn=5)
    game.me.choose("Riddle", "Boss")
    assert (game.foe.view().by_hand, game.match.question.rule) == (TEXT, "N9")


@pytest.mark.parametrize(("answers", "text"), [(("pass",), TEXT), (("No", "Rival"), None)])
def test_a_one_shots_text_is_carried_out_unless_negated_and_before_it_is_discarded(game, answers, text):
    spell = game.me.hand(command("Spell", effect="") | {"text": TEXT})
    game.me.staff(character("Clerk"))
    game.foe.staff(character("Rival"))
    game.foe.hand(command("No", "when played: negate the effect that this answers"))
    game.me.choose("Spell", "Clerk")
    game.foe.choose(*answers)
    assert (game.me.view().by_hand, spell.zone) == (text, "playing" if text else "infirmary")


@pytest.mark.parametrize(("zone", "waits"), [("hand", True), ("staff", True), ("infirmary", False)])
def test_nobody_passes_for_the_holder_of_a_card_with_text(game, zone, waits):
    game.foe.staff(character("Watcher"))
    game.foe.hand(character("Bluff"))
    getattr(game.foe, zone)(character("Poet", text=TEXT))
    game.me.choose("pass")
    assert game.foe.asked == waits


def with_text_on_every_card(id):
    ruleset = find_game(id)
    cards = ruleset.read_cards([{**row, "text": TEXT} for row in ruleset.starter_set.rows])
    return MatchConfig(ruleset, cards, bundled_terms(ruleset).setup)


@pytest.mark.parametrize("id", ruled_game_ids())
def test_every_game_asks_for_text_and_still_conforms(id):
    terms, asked = with_text_on_every_card(id), 0
    for seed in range(3):
        match, rng = Match.start(terms, chance.seed_from(seed), record=False, restorable=False), Random(seed)
        while match.result is None and match.step < 300:
            asked += match.question.prompt.key == "ask.by_hand"
            match.answer(rng.choice(match.options))
    assert asked
    check_game(terms, seed=1, meddle=True, max_steps=100)


def looking_at(game, seat=0):
    return [card.name for card in cards_in_view(game.seats[seat].view(), "deck", 0)]


def test_cards_looked_at_by_hand_can_be_moved_and_are_hidden_at_the_next_answer(game):
    game.me.deck(project("Wanted"), project("Top"))
    game.me.tool("look", amount=2)
    assert (looking_at(game), looking_at(game, 1)) == (["Wanted", "Top"], [])
    handle = cards_in_view(game.me.view(), "deck", 0)[0].id
    game.match.submit(Tool(0, "move", game.match.card_id(0, handle), zone="hand"))
    assert (game.me.hand, looking_at(game)) == (["Wanted"], ["Top"])
    game.me.choose("Wanted")
    assert looking_at(game) == []


def test_a_shuffle_ends_a_look(game):
    game.me.tool("look", amount=3)
    game.me.tool("shuffle")
    assert looking_at(game) == []


def test_neither_anothers_answer_nor_the_rooms_pass_ends_a_look(game):
    game.foe.staff(character("Watcher"))
    game.foe.hand(character("Bluff"))
    game.foe.tool("look", holder=0)
    game.me.choose("pass")
    assert (game.phase, looking_at(game, 1)) == ("sabotage", ["Extra"])


def test_a_look_does_not_cut_a_rules_search_short(game):
    use(game, "search for 2 cards")
    game.me.tool("look", amount=5)
    game.me.choose("Extra")
    assert len(looking_at(game)) == 10
