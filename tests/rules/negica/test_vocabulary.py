"""NEGICA's own words in the effect language."""

import pytest

from tests.rules.negica.cast import character, command, negica, project, run_event, use


def festival(effect=""):
    """Each seat has an event with a leader and a helper, a staff member, and a face-down event."""
    game = negica("strategy")
    for seat, whose in zip(game.seats, ("My", "Their"), strict=True):
        people = [character(f"{whose} {role}", effect=effect) for role in ("leader", "helper", "clerk")]
        run_event(seat, project(f"{whose} event", effect=effect), people[0], people[1:2])
        seat.staff(people[2])
        seat.events(project(f"{whose} plan"), face_down=True)
    return game


@pytest.mark.parametrize(
    ("words", "names"),
    [
        ("enemy character", ["Their clerk", "Their leader", "Their helper"]),
        ("enemy staff member", ["Their clerk"]),
        ("helper", ["My helper", "Their helper"]),
        ("friendly leader", ["My leader"]),
        ("event", ["My event", "Their event"]),
        ("enemy project", ["Their event"]),
        ("face-down event", ["My plan", "Their plan"]),
        ("comedy character", ["Payer"]),
    ],
)
def test_a_noun_names_its_cards(words, names):
    game = festival()
    game.me.staff(character("Payer", attribute="comedy"))
    game.me.hand(command("Order", f"when played: look at target {words}", "comedy"))
    game.me.choose("Order")
    assert game.me.options == [f"choose {name}" for name in names]


@pytest.mark.parametrize(
    ("words", "boosted"),
    [("this card's leader gets", ["My leader"]), ("this card's helpers get", ["My helper"])],
)
def test_an_event_reaches_its_own_people(words, boosted):
    game = festival(f"on your turn, always: {words} +1 HP").game
    people = [card for card in game.cards_in("staff", "events") if card.face.type == "character"]
    assert [card.face.key for card in people if game.value(card, "hp") == 2] == boosted


def test_a_character_reaches_its_own_event():
    game = festival("always: this card's event gets -1 difficulty").game
    assert [game.value(card, "difficulty") for card in game.open_events(0)] == [7]


def test_heal_removes_all_damage():
    game = negica("strategy")
    hurt = game.me.staff(character("Hurt", hp=5), damage=3)
    use(game, "heal target character", "Hurt")
    assert hurt.damage == 0


def test_damage_reaches_only_characters():
    game = festival()
    use(game, "deal 9 damage to all enemy events; deal 9 damage to all enemy face-down events; draw 1")
    assert (game.foe.infirmary, game.me.hand) == ([], ["Extra"])


def test_cleared_levels_can_be_counted_for_either_player():
    game = negica("strategy")
    game.me.cleared(project("Small", level=2))
    game.foe.cleared(project("Big", level=5))
    mine, theirs = game.me.staff(
        character("Mine", effect="always: this gets +X HP, where X is your cleared level"),
        character("Theirs", effect="always: this gets +X HP, where X is your opponent's cleared level"),
    )
    assert (mine.hp, theirs.hp) == (3, 6)


def test_an_effect_on_cleared_events_counts_towards_the_win():
    game = negica("strategy", rules=["always: all cards in your cleared zone get +1 level"])
    game.me.cleared(project("Small", level=4), project("Small", level=4))
    assert game.result.winners == (0,)


def test_a_whole_event_and_a_whole_attack_set_off_their_happenings():
    happenings = [
        "opens",
        "becomes a leader",
        "becomes a helper",
        "attacks",
        "is attacked",
        "guards",
        "falls",
    ]
    lines = [f"when a card {each}: roll a die" for each in (*happenings, "succeeds")]
    game = negica("break", rules=[*lines, "at the report of your turn: roll a die"])
    game.me.events(project("Stall", difficulty=0), face_down=True)
    game.me.staff(*map(character, ("Boss", "Aide", "Boxer", "Fencer")))
    run_event(game.foe, project("Show"))
    game.foe.staff(character("Prefect", sabotage=0, hp=2))
    game.me.choose("Stall", "Boss", "Aide", "Stall", "pass", "Boxer", "Fencer", "Show")
    game.foe.choose("Prefect")
    game.pass_until("strategy", turn=5)
    fired = [line.split(": ")[1].split(",")[0] for line in game.log if line.startswith("N1 an extra rule")]
    assert fired == [
        *(f"When a card {each}" for each in (*happenings[:4], *happenings[3:])),
        *["Before your report phase"] * 2,
        "When a card succeeds",
    ]


def test_an_effect_can_take_the_place_of_a_fall():
    game = negica("strategy")
    game.foe.staff(character("Ninja", effect="if this would fall, instead: return this to hand"))
    use(game, "deal 1 damage to all enemy staff")
    assert (game.foe.hand, game.foe.infirmary) == (["Ninja"], [])


@pytest.mark.parametrize(
    ("words", "boosted"),
    [
        ("both tag members get", ["Boxer", "Fencer"]),
        ("all attacking staff get", ["Boxer", "Fencer"]),
        ("the guard gets", ["Prefect"]),
    ],
)
def test_the_parts_of_an_attack_can_be_named_while_it_lasts(words, boosted):
    game = negica("sabotage", rules=[f"always: {words} +10 HP"])
    staff = [
        *game.me.staff(*map(character, ("Boxer", "Fencer", "Idler"))),
        game.foe.staff(character("Prefect")),
    ]
    game.foe.staff(character("Payer", attribute="magic"))
    game.foe.hand(command("Trick", cost="magic"))
    run_event(game.foe, project("Stall"))
    assert [piece.hp for piece in staff] == [1] * 4
    game.me.choose("Boxer", "Fencer", "Stall")
    game.foe.choose("pass", "Prefect")
    assert [piece.face.key for piece in staff if piece.hp == 11] == boosted


def test_cannot_attack_and_cannot_guard_bar_a_card_and_show_as_badges():
    game = negica("sabotage")
    game.me.staff(
        character("Boxer"), character("Fencer"), character("Shy", effect="always: this cannot attack")
    )
    run_event(game.foe, project("Stall"))
    game.foe.staff(character("Coward", effect="always: this cannot guard"))
    badges = [badge.text for zone in game.me.view().zones for card in zone.cards for badge in card.badges]
    assert (badges, game.me.can("Shy")) == (["Cannot attack", "Cannot guard"], False)
    game.me.choose("Boxer", "Fencer", "Stall")
    assert game.foe.options == ["pass"]


@pytest.mark.parametrize(("timing", "usable"), [("in a strategy phase", True), ("during an attack", False)])
def test_a_timing_limits_a_command(timing, usable):
    game = festival()
    game.me.hand(command("Trick", f"{timing}, when played: draw 1"))
    assert game.me.can("Trick") == usable


def test_settings_change_how_much_may_be_played():
    rules = ["for you: project limit +1", "for you: character limit is 0", "for you: helper limit -1"]
    game = negica("strategy", rules=rules)
    run_event(game.me, project("Stall"), helpers=[character("Aide")])
    game.me.staff(character("Clerk"))
    game.me.hand(project("First"), project("Second"), character("New"))
    game.me.choose("First", "Second")
    assert game.me.options == ["recall Aide", "pass"]


def test_a_setting_changes_the_levels_to_win():
    game = negica("strategy")
    game.me.cleared(project("Small", level=8))
    use(game, "get level goal -2 this turn")
    assert game.result.winners == (0,)
