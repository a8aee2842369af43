import pytest

from tests.rules.negica.cast import character, negica, project, run_event, use


@pytest.mark.parametrize(("options", "limit"), [({}, 3), ({"characters_per_turn": 1}, 1)])
def test_n10_characters_come_in_rested_up_to_the_house_rule_characters_per_turn(options, limit):
    game = negica("strategy", options=options)
    hand = game.me.hand(*[character("Clerk")] * 4)
    game.me.choose(*hand[:limit])
    assert [(piece.zone, piece.rested) for piece in hand[:limit]] == [("staff", True)] * limit
    assert game.me.options == ["pass"]
    assert "N10" in game.me.view().question.barred.values()
    game.pass_until("strategy", turn=5)
    assert game.me.can("character", "Clerk")


def test_n10_a_character_may_go_straight_to_a_helpers_place_of_a_face_up_event():
    game = negica("strategy")
    stall = run_event(game.me, project("Stall"))
    run_event(game.foe, project("Theirs"))
    game.me.events(project("Plan"), face_down=True)
    aide = game.me.hand(character("Aide", attribute="magic"))
    game.me.choose("Aide")
    assert game.me.options == ["to_staff", "join Stall"]
    game.me.choose("Stall")
    assert (aide.host, aide.slot, aide.rested) == (stall.id, "helper", True)


@pytest.mark.parametrize(("options", "places"), [({}, 2), ({"helpers_per_event": 3}, 3)])
def test_n10_ruling_an_events_places_are_the_house_rule_helpers_per_event(options, places):
    game = negica("strategy", options=options)
    run_event(game.me, project("Stall"), helpers=[character("Aide")] * (places - 1))
    game.me.staff(character("First"), character("Second"))
    late = game.me.hand(character("Late"))
    game.me.choose("First", "Stall")
    assert not game.me.can("Second")
    game.me.choose("Late")
    assert late.zone == "staff"


def test_n10_ruling_abilities_work_anywhere_in_play_and_activate_in_ones_own_two_phases():
    game = negica("break")
    reader = character("Reader", effect="activate: draw 1")
    run_event(game.me, project("Stall"), leader=reader)
    game.me.events(project("Plan"), face_down=True)
    game.me.infirmary(reader)
    offered = []
    for phase, turn in (("break", 3), ("strategy", 3), ("sabotage", 3), ("strategy", 4)):
        game.pass_until(phase, turn)
        offered.append(sum(option.verb == "activate" for option in game.match.options))
    assert offered == [0, 1, 1, 0]


def test_n10_ruling_abilities_resolve_the_turn_players_first_and_the_oldest_first():
    game = negica("strategy")
    effect = "when a character is played: roll a die"
    game.foe.staff(character("Theirs", effect=effect), arrived=0)
    game.me.staff(character("Young", effect=effect), arrived=2)
    game.me.staff(character("Old", effect=effect), arrived=1)
    game.me.hand(character("Clerk"))
    game.me.choose("Clerk")
    assert [line.split(":")[0] for line in game.log if "When" in line] == [
        "N10 Old",
        "N10 Young",
        "N10 Theirs",
    ]


def test_n11_one_project_a_turn_goes_face_down_unseen_by_the_opponent():
    game = negica("strategy")
    game.me.hand(project("Secret"), project("Second"))
    game.me.choose("Secret")

    def events(seat):
        zone = next(zone for zone in seat.view().zones if (zone.id, zone.seat) == ("events", 0))
        return [(card.name, card.face_down) for card in zone.cards]

    assert (events(game.me), events(game.foe)) == ([("Secret", True)], [(None, True)])
    assert "Secret" not in repr(game.foe.view())
    assert not game.me.can("Second")


def test_n11_ruling_a_projects_effect_works_only_while_it_is_a_face_up_event():
    game = negica("break")
    rally = project("Rally", effect="always: your characters get +1 HP")
    game.me.events(rally, face_down=True)
    game.me.cleared(rally)
    clerk = game.me.staff(character("Clerk"))
    assert clerk.hp == 1
    game.me.choose("Rally", "Clerk")
    assert clerk.hp == 2


def test_n11_ruling_a_project_may_say_that_it_works_elsewhere():
    game = negica("strategy")
    game.me.cleared(project("Legend", effect="from your cleared zone, always: your characters get +1 HP"))
    assert game.me.staff(character("Clerk")).hp == 2


def test_n12_ready_staff_and_helpers_change_places_and_are_then_rested():
    game = negica("strategy")
    stall = run_event(game.me, project("Stall"))
    aide = game.me.events(character("Aide"), host=stall, slot="helper")
    clerk = game.me.staff(character("Clerk"))
    game.me.choose("Clerk", "Stall", "Aide")
    assert (clerk.slot, clerk.rested, aide.zone, aide.slot, aide.rested) == (
        "helper",
        True,
        "staff",
        "",
        True,
    )
    assert game.me.options == ["pass"]


def test_n12_a_leader_never_moves():
    game = negica("strategy")
    run_event(game.me, project("Stall"))
    run_event(game.me, project("Show"))
    assert game.me.options == ["pass"]
    assert list(game.me.view().question.barred.values()) == ["N12", "N12"]


def test_n12_ruling_no_effect_moves_a_leader():
    game = negica("strategy")
    run_event(game.foe, project("Stall"), helpers=[character("Aide")])
    use(game, "return all enemy characters to hand")
    assert (game.foe.hand, game.foe.events) == (["Aide"], ["Stall", "Leader"])


@pytest.mark.parametrize(
    "effect",
    [
        "deal 9 damage to all enemy leaders",
        "send all enemy leaders to the infirmary",
        "discard all enemy leaders",
        "put all enemy leaders into your opponent's infirmary",
    ],
)
def test_n13_a_leader_takes_its_event_and_helpers_to_the_infirmary(effect):
    game = negica("strategy")
    run_event(game.foe, project("Stall"), helpers=[character("Aide"), character("Runner")])
    game.foe.events(project("Plan"), face_down=True)
    use(game, effect)
    assert (game.foe.infirmary, game.foe.events) == (["Stall", "Leader", "Aide", "Runner"], ["Plan"])


def test_n13_holds_for_a_leader_moved_by_hand():
    game = negica("strategy")
    boss = game.me.events(character("Boss"), host=game.me.events(project("Stall")), slot="leader")
    game.me.tool("move", boss, zone="infirmary")
    assert game.me.infirmary == ["Boss", "Stall"]


def test_n13_holds_for_an_event_turned_up_by_hand():
    game = negica("strategy")
    game.me.tool("flip", game.me.events(project("Stall"), face_down=True))
    assert game.me.infirmary == ["Stall"]


def test_n13_ruling_only_the_leader_counts_as_falling():
    game = negica("strategy")
    falls = "when this falls: draw 1"
    run_event(game.foe, project("Stall"), character("Boss", effect=falls), [character("Aide", effect=falls)])
    use(game, "send all enemy leaders to the infirmary")
    assert game.foe.hand == ["Extra"]


def test_n13_ruling_the_people_of_a_removed_event_go_back_to_the_staff_room():
    game = negica("strategy")
    run_event(game.foe, project("Stall"), helpers=[character("Aide")])
    use(game, "send all enemy events to the infirmary")
    assert (game.foe.infirmary, game.foe.staff) == (["Stall"], ["Leader", "Aide"])
