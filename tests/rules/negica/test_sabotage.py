from tests.rules.negica.cast import character, negica, project, run_event


def test_n22_damage_beyond_the_guard_pierces():
    game = negica("sabotage")
    game.me.staff(character("Boxer", sabotage=3, hp=2), character("Fencer", sabotage=2, hp=2))
    stall = run_event(game.foe, project("Stall"), customers=4)
    game.foe.staff(character("Prefect", sabotage=2, hp=3))

    game.me.choose("Boxer", "Fencer", "Stall")
    game.foe.choose("Prefect", "Stall")

    assert stall.customers == 2
    assert game.foe.infirmary == ["Prefect"]
