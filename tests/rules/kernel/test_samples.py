from random import Random

import pytest

from rules.games.negica.ruleset import RULESET
from rules.kernel import RuleError, chance
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, dealt
from tests.rules.kernel.looks import as_bytes, names_in_samples, play_at_random
from tests.rules.negica.cast import character, command, negica, project


def lying(match):
    return [(card.zone, card.seat, card.face.key) for card in match.game.cards_in(*match.terms.zones)]


def test_a_sample_depends_on_what_the_seat_knows_and_not_on_where_the_cards_lie():
    def sample(in_hand, in_deck, face_down, seed):
        game = negica("strategy", seed=seed)
        game.foe.hand(project(in_hand))
        game.foe.deck(project(in_deck))
        game.foe.events(project(face_down), face_down=True)
        return game.match.sample(0, Random(1))

    one, other = sample("A", "B", "C", seed=1), sample("C", "A", "B", seed=2)
    assert lying(one) == lying(other)
    assert one.game.state.seed == other.game.state.seed


def test_a_sample_keeps_each_owners_cards_and_a_publicly_known_type():
    game = negica("strategy")
    game.me.deck(project("Mine"))
    game.foe.deck(project("Other"))
    plan = game.foe.events(project("Plan"), face_down=True)
    assert names_in_samples(game, game.me, plan) == {"Plan", "Other"}


def test_a_sample_deals_the_seats_own_deck_again_but_not_its_hand():
    game = negica("strategy", deck=2)
    top, held = game.me.deck(project("Top")), game.me.hand(project("Held"))
    assert (names_in_samples(game, game.me, top), names_in_samples(game, game.me, held)) == (
        {"Top", "Extra"},
        {"Held"},
    )


def test_a_sample_has_chance_of_its_own_and_leaves_the_match_alone():
    match = dealt("negica").match
    before = match.terms.encode(match.game.state)
    samples = [match.sample(0, Random(number)) for number in range(2)]
    assert len({tuple(each.game.roll(0, "test", 20)) for each in samples}) == 2
    assert match.game.state.seed not in {each.game.state.seed for each in samples}
    play_at_random(samples[0], 0, 50)
    assert match.terms.encode(match.game.state) == before


def choosing_a_payer():
    game = negica("strategy")
    trick = game.me.hand(command("Trick"))
    clerk = game.me.staff(character("Clerk"))
    game.me.choose("Trick")
    return game, trick, clerk


def test_anothers_half_made_choice_is_taken_back_since_it_rests_on_a_hidden_card():
    game, trick, _ = choosing_a_payer()
    sample = game.match.sample(1, Random(0))
    assert (sample.question.rule, as_bytes(sample.view(1))) == ("N10", as_bytes(game.foe.view()))
    assert "Extra" in names_in_samples(game, game.foe, trick)


def test_ones_own_half_made_choice_stands():
    game, _, _ = choosing_a_payer()
    assert as_bytes(game.match.sample(0, Random(0)).view(0)) == as_bytes(game.me.view())


def test_a_half_made_choice_with_a_tool_after_it_still_plays_on_in_a_sample():
    game, _, clerk = choosing_a_payer()
    game.foe.tool("counter", clerk, name="damage")
    sample = game.match.sample(1, Random(0))
    sample.answer(sample.options[0])
    assert [card.face.key for card in sample.game.cards("infirmary", 0)] == ["Trick"]


def test_a_trigger_whose_card_has_been_shuffled_away_resolves_in_a_sample_and_shows_no_place():
    game = negica("strategy")
    effect = "when played: return this to the deck; may roll a die\nwhen played: draw 1"
    ghost = game.me.hand(character("Ghost", effect=effect))
    game.me.choose("Ghost")
    for number in range(5):
        sample = game.match.sample(1, Random(number))
        sample.answer(sample.options[0])
        assert len(sample.game.cards("hand", 0)) == 1
    game.me.choose("pass")
    assert "N10 Ghost: When played, draw a card." in game.log
    assert names_in_samples(game, game.foe, ghost) != {"Ghost"}


def test_an_unrecorded_match_can_be_sampled_unless_it_keeps_no_checkpoints():
    terms, seed = bundled_terms(RULESET), chance.seed_from(1)
    match = play_at_random(Match.start(terms, seed, record=False), 1, 40)
    assert match.sample(0, Random(0)).game.state.turn == match.game.state.turn
    with pytest.raises(RuleError, match="cannot be sampled"):
        Match.start(terms, seed, record=False, restorable=False).sample(0, Random(0))
