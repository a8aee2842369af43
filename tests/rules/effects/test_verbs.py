"""What the common verbs do, on NEGICA's table."""

from dataclasses import replace

import pytest

from rules.effects import OneOpponent, SeatCounter, Vocabulary
from rules.games.negica.ruleset import RULESET
from rules.kernel import Counter, Layout
from rules.testing import table
from tests.rules.negica.cast import character, command, negica, project, run_event, use


@pytest.fixture
def game():
    return negica("strategy")


def test_draw_takes_from_the_top(game):
    game.me.deck(character("Second"), character("Top"))
    use(game, "draw 2")
    assert game.me.hand == ["Top", "Second"]


def test_discard_lets_the_holder_choose_as_many_as_there_are(game):
    game.foe.hand(character("A"), character("B"))
    use(game, "your opponent discards 3")
    game.foe.choose("B", "A")
    assert (game.foe.infirmary, game.me.asked) == (["A", "B"], True)


def test_discard_at_random_asks_nothing_and_can_take_any_card():
    def discarded(seed):
        game = negica("strategy", seed=seed)
        game.foe.hand(character("A"), character("B"))
        use(game, "your opponent discards 1 at random")
        return tuple(game.foe.infirmary)

    assert {discarded(seed) for seed in range(10)} == {("A",), ("B",)}


def test_a_search_for_a_kind_offers_copies_once_shows_its_find_and_may_stop_short(game):
    game.me.deck(project("Small"), project("Small"), project("Big", level=5))
    use(game, "search for 2 projects with level 2 or less")
    assert game.me.options == ["take Small", "pass"]
    game.me.choose("Small", "pass")
    assert (game.me.hand, game.log[-1]) == (["Small"], "N15 Seat 0 searches the deck and takes Small.")


def test_a_rule_turns_searching_into_drawing():
    game = negica("strategy", rules=["for all players: draw instead of searching"])
    use(game, "search for 2 projects")
    assert game.me.hand == ["Extra", "Extra"]


def test_a_rule_replaces_only_a_draw_of_its_own_size_for_its_own_players(game):
    game.me.staff(character("Bookworm", effect="for you: draw 3 instead of 1"))
    use(game, "all players draw 1; draw 2")
    assert (len(game.me.hand), len(game.foe.hand)) == (5, 1)


def test_gaining_losing_and_paying_a_seats_counter():
    vocabulary = Vocabulary(
        *RULESET.vocabulary.entries, SeatCounter("coins", "[coin|coins]", "コイン"), OneOpponent
    )
    layout = Layout(RULESET.layout.zones, RULESET.layout.phases, (Counter("coins"),))
    game = table(replace(RULESET, vocabulary=vocabulary, layout=layout), "strategy")
    game.me.staff(
        character(
            "Thief",
            effect="activate (pay 2 coins): an opponent gains X coins, where X is the amount of your coins",
        )
    )
    game.me.set(coins=3)
    game.me.choose("Thief", "1")
    assert (game.me.coins, game.foe.coins, game.me.can("activate")) == (1, 1, False)


def test_a_roll_can_be_counted(game):
    use(game, "roll a die; draw X, where X is the roll")
    assert f"N15 Seat 0 rolls a {len(game.me.hand)}." in game.log


@pytest.mark.parametrize(
    ("effect", "winners"),
    [("win the game", (0,)), ("lose the game", (1,)), ("your opponent loses the game", (0,))],
)
def test_winning_and_losing(game, effect, winners):
    use(game, effect)
    assert game.result.winners == winners


@pytest.mark.parametrize(
    ("rule", "effect", "winners"),
    [
        ("you win if there are 2 or more cards in your hand", "your opponent draws 2", (1,)),
        ("you lose if there are 2 or more cards in your hand", "draw 2; discard 2", (1,)),
        ("you lose if there is a rested card", "draw 1", ()),
    ],
)
def test_a_rule_to_win_or_lose_is_checked_after_every_step(rule, effect, winners):
    game = negica("strategy", rules=[f"for all players: {rule}"])
    use(game, effect)
    assert game.result.winners == winners


def test_rest_and_ready_offer_only_cards_that_they_would_change(game):
    awake, asleep = game.foe.staff(character("Awake")), game.foe.staff(character("Asleep"), rested=True)
    use(game, "rest an enemy character")
    assert game.me.options == ["choose Awake"]
    game.me.choose("Awake")
    assert (awake.rested, asleep.rested) == (True, True)


@pytest.mark.parametrize(
    ("effect", "zone", "seat"),
    [
        ("return all enemy staff to hand", "hand", 1),
        ("return all enemy staff to the deck", "deck", 1),
        ("discard all enemy staff", "infirmary", 1),
        ("put all enemy staff into your infirmary", "infirmary", 0),
        ("put all enemy staff into your hand", "hand", 1),
        ("put all enemy staff into any player's cleared zone", "cleared", 1),
    ],
)
def test_moving_a_card_is_no_fall_and_a_hidden_place_is_always_its_owners(game, effect, zone, seat):
    rival = game.foe.staff(character("Rival", effect="when this falls: win the game"))
    use(game, effect)
    assert (rival.zone, rival.seat, game.result) == (zone, seat, None)


def test_looking_names_cards_to_the_looker_alone(game):
    game.foe.events(project("Secret"), face_down=True)
    use(game, "look at all enemy face-down events")
    assert (game.me.view().log[-1].text, game.log[-1]) == (
        "Seat 0 looks at Secret.",
        "N15 Seat 0 looks at a card.",
    )


def test_counters_are_put_on_and_removed_down_to_none(game):
    mine, theirs = run_event(game.me, project("Mine")), run_event(game.foe, project("Theirs"), customers=1)
    use(game, "remove 3 customers from all events; put 2 customers on all your events")
    assert (mine.customers, theirs.customers) == (2, 0)


@pytest.mark.parametrize(
    ("duration", "hp"),
    [("this turn", [3, 1, 1]), ("until your next turn", [3, 3, 1]), ("for good", [3, 3, 3])],
)
def test_a_change_lasts_as_long_as_it_says(game, duration, hp):
    clerk, seen = game.me.staff(character("Clerk")), []
    use(game, f"all art staff get +2 HP {duration}; get hand limit +2 {duration}")
    for turn in (3, 4, 5):
        game.pass_until("strategy", turn)
        seen.append((clerk.hp, game.game.setting(0, "hand_limit") - 6, game.game.setting(1, "hand_limit")))
    assert seen == [(each, each, 7) for each in hp]


def test_a_negated_effect_does_nothing_and_cannot_be_negated_again(game):
    game.foe.staff(character("Clerk"), character("Clerk"))
    game.foe.hand(*[command("No", "when played: negate the effect that this answers")] * 2)
    use(game, "draw 1")
    game.foe.choose("No", "Clerk", "pass")
    assert (game.me.hand, game.me.infirmary, game.foe.hand, game.me.asked) == ([], ["Order"], ["No"], True)


@pytest.mark.parametrize(("answers", "drawn"), [(("yes", "Held"), 2), (("pass",), 1)])
def test_may_then_if_you_do_and_otherwise(game, answers, drawn):
    game.me.hand(character("Held"))
    use(game, "may discard 1; if you do, draw 2; otherwise, draw 1", *answers)
    assert len(game.me.deck) == 10 - drawn


@pytest.mark.parametrize(("condition", "drawn"), [("there is a character", 0), ("there is a leader", 1)])
def test_otherwise_after_an_if_goes_by_the_condition(game, condition, drawn):
    use(game, f"if {condition}, rest all enemy staff; otherwise, draw 1")
    assert len(game.me.hand) == drawn


def test_a_change_of_nothing_is_not_spoken_of(game):
    use(game, "your staff get +X HP this turn; get hand limit +X this turn, where X is the number of events")
    assert game.log[-1] == "N15 Seat 0 uses Order."


def test_a_player_is_not_asked_to_answer_their_own_card_as_if_it_were_anothers(game):
    game.me.staff(character("Clerk"))
    game.me.hand(command("Trick"))
    use(game, "draw 1")
    assert game.me.view().question.prompt == "Add anything before your Order resolves?"


def test_may_is_not_asked_when_it_cannot_be_done_in_full(game):
    game.me.hand(character("Held"))
    use(game, "roll a die; may discard 2; if you do, win the game")
    assert (game.me.options, game.result) == (["character Held", "pass"], None)


def test_either_offers_the_halves_that_could_do_something(game):
    use(game, "either draw 1 or draw 3; either heal all characters or roll a die")
    assert [option.label for option in game.me.view("ja").question.options] == [
        "カードを1枚引く",
        "カードを3枚引く",
    ]
    game.me.choose("1")
    assert (len(game.me.hand), game.me.options) == (3, ["mode 1"])


def test_that_card_is_the_last_one_acted_on(game):
    one, other = game.foe.staff(character("One"), character("Other"))
    use(game, "rest an enemy character; that card gets +2 HP this turn", "Other")
    assert (one.hp, other.hp) == (1, 3)


def test_that_card_cannot_be_fished_out_of_a_shuffled_deck(game):
    rival = game.foe.staff(character("Rival"))
    use(game, "return all enemy staff to the deck; discard that card")
    assert rival.zone == "deck"


def test_a_target_is_named_before_the_answers_and_must_still_fit(game):
    rival, _ = game.foe.staff(character("Rival"), character("Other"))
    game.foe.hand(command("Trick"))
    use(game, "return target enemy ready staff member to hand", "Rival")
    assert game.log[-1] == "N15 It targets Rival."
    game.foe.choose("Trick", "Rival")
    assert (rival.zone, game.foe.staff) == ("staff", ["Rival", "Other"])


@pytest.mark.parametrize(("answers", "rested"), [(("A", "pass"), [True, False]), (("A", "B"), [True, True])])
def test_up_to_some_targets_may_stop_short_and_stops_by_itself_when_none_is_left(game, answers, rested):
    rivals = game.foe.staff(character("A"), character("B"))
    use(game, "rest up to 3 target enemy staff", *answers)
    assert [piece.rested for piece in rivals] == rested


def test_a_choice_in_a_hidden_place_is_asked_even_if_nothing_fits_and_hides_it_again(game):
    game.foe.hand(character("Held"))
    use(game, "discard a command in your opponent's hand")
    assert (game.me.options, "Held" in repr(game.me.view())) == (["pass"], True)
    game.me.choose("pass")
    assert "Held" not in repr(game.me.view())


def test_a_face_down_card_answers_to_no_description_of_its_face(game):
    plan = game.foe.events(project("Secret"), face_down=True)
    kinds = ("projects", "cards", "art face-down events", "face-down events with level 1 or more")
    use(
        game,
        "; ".join([*(f"discard all enemy {kind}" for kind in kinds), "draw X"])
        + ", where X is the level of all face-down events",
    )
    assert (plan.zone, game.me.hand) == ("events", [])


def test_x_is_bounded_so_that_a_value_cannot_outgrow_a_checkpoint(game):
    giant = game.me.staff(
        character("Giant", effect="activate: this gets +X HP for good, where X is the HP of this")
    )
    game.me.choose(*["Giant"] * 70)
    assert 10**6 < giant.hp < 10**8
