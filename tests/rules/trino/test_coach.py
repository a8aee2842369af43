"""How bots play."""

from tests.rules.advice import advised, follow_advice, lead
from tests.rules.trino.cast import DECK_OUT, TOLL, TROPHIES, law, trino, unit, won

MILLS = "when played: discard the top 3 cards of your opponent's deck"


def test_it_searches_for_the_card_that_wins():
    game = trino("start", decks=(10, 3), stage="search", options={"searches_per_turn": 1})
    game.me.field(law(DECK_OUT))
    game.me.deck(unit("Giant", (9, 9, 9)), unit("Worm", effect=MILLS))

    follow_advice(game)

    assert won(game) == ((0,), "T11")


def test_it_does_not_bring_a_rule_by_which_it_would_lose():
    game = trino("play", decks=(0, 10))
    game.me.hand(law(DECK_OUT))

    assert advised(game) == ("pass",)


def test_it_discards_for_counters_when_a_toll_would_take_its_last():
    game = trino("play")
    game.me.set(counters=3)
    game.me.hand(unit("Purse", (4, 4, 4)))
    game.foe.field(law(TOLL), unit("Bandit", (5, 1, 1)))

    follow_advice(game)

    assert game.me.discard == ["Purse"]


def test_it_hunts_by_attribute_what_it_cannot_beat_by_number():
    game = trino("battle")
    game.me.field(law(TROPHIES), unit("Fox", effect="always: this may attack blue cards"))
    game.foe.field(unit("Whale", (9, 9, 9), "blue"))

    follow_advice(game)

    assert game.me.aside == ["Whale"]


def test_it_does_not_lose_a_blocker_to_stop_a_harmless_hit():
    game = trino("battle")
    game.me.field(unit("Giant", (9, 9, 9)))
    game.foe.field(unit("Mouse"))
    game.me.choose("Giant", "number")

    assert advised(game) == ("pass",)


def test_it_leaves_off_an_ability_that_could_be_used_for_ever():
    game = trino("play")
    game.me.field(unit("Mint", effect="activate: gain 5 counters"))

    follow_advice(game, limit=200)

    assert game.game.counter(0, "counters") > 0


def test_being_near_a_goal_makes_a_lead():
    game = trino("play", decks=(40, 2))
    game.me.field(law(DECK_OUT))

    assert lead(game, game.me) == -lead(game, game.foe) > 1
