from rules.testing import table
from tests.rules.negica.cast import character, project


def test_the_index_of_face_up_cards_follows_each_change_to_a_zone():
    setting = table("negica", "strategy")
    game, stall = setting.game, setting.me.events(project("Stall")).card
    aide = setting.me.staff(character("Aide")).card
    assert (game.face_up("events", 0), game.face_up("staff", 0, "project")) == ([stall], [])

    game.move(aide, "events", None, host=stall)
    assert (game.face_up("events", 0), game.face_up("staff", 0)) == ([stall], [])
    assert game.face_up("events", 0, "character", stall.id) == [aide]

    [copy] = game.deal(0, "events", [stall.face])
    assert game.face_up("events", 0, "project") == [stall, copy]
    game.arrange("events", 0, [copy, aide, stall])
    assert game.face_up("events", 0, "project") == [copy, stall]
    game.flip(copy, True, None)
    assert game.face_up("events", 0, "project") == [stall]
