"""What effects can say about a fight, and about the moment at which a card is played, in each game."""

import pytest

from tests.rules.amaterasu import cast as ama
from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk.cast import cyberpunk, hire, location, operation, runner
from tests.rules.doctor_who import cast as who
from tests.rules.doctor_who.cast import creature, doctor_who, flash
from tests.rules.effects.arena import arena, cast, spell
from tests.rules.effects.arena import unit as plain
from tests.rules.effects.model_written.cards import go
from tests.rules.negica.cast import character, command, negica, project, run_event, use
from tests.rules.trino.cast import attack, trino, unit

PAYER = character("Payer", attribute="comedy")


def sabotage(first="", guard=False):
    game = negica("sabotage")
    tag = game.me.staff(character("Boxer", 2, 3, effect=first), character("Fencer", 2, 3))
    game.foe.staff(PAYER, *[character("Prefect", 0, 9)] * guard)
    return game, tag, run_event(game.foe, project("Stall"), customers=5)


def test_a_command_that_waits_for_an_attack_ends_it():
    game, tag, stall = sabotage()
    game.foe.hand(
        command("Halt", "right after a friendly event is attacked, when played: end the attack", "comedy")
    )
    go(game, "Boxer", "Fencer", "Stall", "Halt")
    assert stall.customers == 5 and all(each.rested for each in tag)
    assert "N15 Halt ends the attack." in game.log


def test_the_time_after_a_declaration_ends_with_its_fight():
    game, _, _ = sabotage()
    game.me.staff(PAYER)
    game.me.hand(command("Cheer", "right after a friendly character attacks, when played: draw 1", "comedy"))
    assert not game.me.can("Cheer")
    game.me.choose("Boxer", "Fencer", "Stall")
    assert game.me.can("Cheer")
    while game.game.attack:
        game.seats[game.match.question.seat].choose("pass" if game.match.question.rule != "N23" else "Stall")
    assert game.phase == "sabotage" and not game.me.can("Cheer")


def test_a_tireless_member_of_a_tag_stays_ready_and_attacks_once():
    game, (boxer, fencer), _ = sabotage(
        "always: this does not rest from attacking\n"
        "when this is guarded: this card's partner gets +1 HP this turn",
        guard=True,
    )
    game.me.staff(character("Third"), character("Fourth"))
    go(game, "Boxer", "Fencer", "Stall", "Prefect")
    assert (boxer.rested, fencer.rested, boxer.hp, fencer.hp) == (False, True, 3, 4)
    assert game.me.can("Third") and not game.me.can("Boxer")


def test_a_character_can_tag_with_anybody():
    game = negica("sabotage")
    free = character("Free", attribute="magic", effect="always: this can form a tag with any character")
    game.me.staff(free, character("Boxer", attribute="martial"), character("Clerk", attribute="social"))
    run_event(game.foe, project("Stall"))
    game.me.choose("Free")
    assert game.me.options == ["partner Boxer", "partner Clerk"]


def test_an_effect_opens_an_event_and_recalls_a_helper():
    game = negica("strategy")
    plan = game.me.events(project("Plan"), face_down=True)
    game.me.staff(character("Shy", effect="always: this cannot become a leader"), character("Boss"))
    events = [run_event(game.foe, project("Stall"), helpers=[character("Aide")] * count) for count in (1, 0)]
    steps = "put 1 customer on all events with a helper attached; return all helpers to the staff room"
    use(game, f"{steps}; turn all your face-down events face up")
    assert game.me.options == ["lead Boss"]
    game.me.choose("Boss")
    assert ([each.customers for each in events], game.foe.staff, plan.face_down) == ([1, 0], ["Aide"], False)


def test_a_trino_card_wins_against_the_wheel_and_grows_in_one_kind_of_battle():
    lines = "always: this wins attribute battles against white cards\n"
    lines += "during a number battle, always: this gets +5 top right"
    game = trino("battle")
    fire = game.me.field(unit("Fire", effect=lines))
    game.foe.field(unit("Light", attribute="white"))
    attack(game, "attribute", "Fire")
    assert fire.top_right == 1 and go(game, "block").foe.discard == ["Light"]
    game = trino("battle")
    game.me.field(unit("Fire", effect=lines))
    attack(game, "number", "Fire")
    assert go(game, "top_right").foe.damage == 6


def test_an_episode_is_not_solved_by_support():
    for effect, can_solve in (("", True), ("always: this cannot be solved by support", False)):
        game = doctor_who("episodes")
        game.me.past(creature("Aide", support=3, effect="activate: draw 1"))
        who.give_episode(game.me, "past", who.episode("Riddle", 3, effect), working=True)
        assert game.me.can("Riddle") == can_solve


def test_some_damage_is_healed():
    game = negica("strategy")
    hurt = game.me.staff(character("Hurt", hp=5), damage=3)
    use(game, "heal 2 damage from all your characters")
    assert hurt.damage == 1


def test_a_command_answers_one_kind_of_card():
    game = negica("strategy")
    game.me.staff(PAYER, character("Clerk", effect="activate: draw 1"))
    game.me.hand(command("Order", cost="comedy"))
    game.foe.staff(PAYER)
    game.foe.hand(
        command(
            "No", "in answer to an enemy command, when played: negate the effect that this answers", "comedy"
        )
    )
    game.me.choose("activate")
    assert game.me.asked  # the other player had no answer
    game.me.choose("pass")
    assert go(game, "Order", "No").me.hand == ["Extra"]


@pytest.mark.parametrize(("blocker", "counters"), [("red", 1), ("green", 11)])
def test_a_trino_card_tells_what_blocks_it(blocker, counters):
    game = trino("battle")
    lines = "when this is blocked: gain 1 counter\nwhen this is blocked by a green card: gain 10 counters"
    game.me.field(unit("Fire", effect=lines))
    game.foe.field(unit("Wall", attribute=blocker))
    attack(game, "attribute", "Fire")
    game.foe.choose("Wall")
    assert game.me.counters == counters


def test_a_trino_card_blocks_while_rested_and_ends_the_battle():
    game = trino("battle")
    game.me.field(unit("Fire"), unit("Flame"))
    lines = "always: this can block while rested\nwhen this blocks: end the battle"
    game.foe.field(unit("Wood", attribute="green", effect=lines), rested=True)
    attack(game, "attribute", "attack_all")
    game.foe.choose("Wood")
    assert (game.foe.field, game.foe.damage) == (["Wood"], 0)


def test_a_trino_card_deals_more_and_stays_ready():
    game = trino("battle")
    fire = game.me.field(
        unit("Fire", effect="always: this does not rest from attacking and deals 2 more damage")
    )
    attack(game, "attribute", "Fire")
    assert (game.foe.damage, fire.rested, game.me.options) == (3, False, ["pass"])


def test_a_trino_card_keeps_the_card_that_it_fights_rested():
    game = trino("battle")
    fire = game.me.field(unit("Fire"))
    freeze = "this card's opposing card does not ready in the start phase through its player's next turn"
    game.foe.field(unit("Ice", effect=f"when this blocks: {freeze}"))
    attack(game, "attribute", "Fire")
    game.foe.choose("Ice")
    while game.turn < 5 or game.phase != "battle":
        game.match.answer(next((e for e in game.match.options if e.verb == "pass"), game.match.options[0]))
    assert fire.rested


@pytest.mark.parametrize(
    ("steps", "fallen"), [("end the attack", []), ("redirect the attack to this", ["Ogre"])]
)
def test_a_yokai_saves_another(steps, fallen):
    game = duel("battle")
    game.me.field(yokai("Ogre", 50))
    game.foe.field(yokai("Wall", 90, f"when a friendly other yokai is attacked: {steps}"), yokai("Ward"))
    game.me.choose("Ogre", "Ward")
    assert (game.me.graveyard, game.foe.graveyard) == (fallen, [])


def test_a_yokai_attacks_only_some_and_is_stronger_against_them():
    game = duel("battle")
    lines = (
        "always: this cannot attack Fox yokai\nwhile this is a battling yokai, always: this gets +20 attack"
    )
    ogre = game.me.field(yokai("Ogre", 50, lines))
    game.foe.field(
        yokai("Red Fox"),
        yokai("Crow", 60),
        yokai("Mist", 1, "always: this cannot be attacked by yokai with attack 50 or more"),
    )
    game.me.choose("Ogre")
    assert game.me.options == ["fight Crow"]
    game.me.choose("Crow")
    assert (game.foe.graveyard, ogre.attack) == (["Crow"], 50)


def test_a_quality_that_a_step_gives_means_that_players_enemies():
    game = duel("battle")
    game.me.field(yokai("Ogre", 50))
    game.foe.field(yokai("Ward", 1, "when this is attacked: the attacker cannot attack your yokai this turn"))
    game.me.choose("Ogre", "Ward")
    assert game.foe.field == ["Ward"]


def test_a_right_is_gained_a_die_rerolled_and_a_summons_banned():
    lines = ("activate: gain the right to summon number 5", "activate: reroll 1 summoning die")
    game = ama.rolling(1, 1, cards=[yokai("Seer", 1, "\n".join(lines)), *ama.six()[1:]])
    game.me.choose("Seer", ("activate", "0"))
    assert game.me.can("summon", "Five")
    game.me.choose(("activate", "1"), "reroll")
    assert len(ama.dice(game)) == 2 and "A16 Seat 0 rerolls 1." in game.log
    game = duel("start")
    ama.character(game, game.me, *ama.six(), technique=6)
    game.foe.field(yokai("Seal", 1, "for your opponent: cannot play yokai with attack 10 or more"))
    assert game.me.options == ["pass"]


def combat(hero="", prey=""):
    game = doctor_who("combat")
    return (
        game,
        game.me.past(creature("Hero", 5, 5, effect=hero)),
        game.foe.past(creature("Prey", effect=prey)),
    )


def test_a_flash_card_acts_on_the_creature_that_has_just_attacked():
    game, _, _ = combat()
    game.foe.hand(
        flash("Trap", "right after an enemy creature attacks, when played: return that card to hand")
    )
    assert go(game, "Hero", "Trap").me.hand == ["Hero"]


def test_a_combat_is_ended_with_no_hit():
    game, hero, _ = combat(prey="when this defends: end the combat")
    go(game, "Hero", "Prey")
    assert hero.rested and game.foe.past == ["Prey"] and not any("has left" in line for line in game.log)


def test_a_creature_is_supported_from_afar_and_the_loser_draws():
    game, hero, _ = combat(
        "always: this does not turn sideways from attacking", "when this loses a fight: draw 1"
    )
    lines = "always: this can support from any zone\n"
    lines += "while this is a supporting creature, always: this gets +2 support"
    aide = game.me.future(creature("Aide", support=1, era="future", effect=lines))
    assert aide.support == 1
    go(game, "Hero", "Prey", "Aide", *[("add", "energy")] * (game.game.options["support"] == "one_stat"))
    assert any("Hero (8/" in line for line in game.log) and game.foe.hand == ["Extra"] and not hero.rested


def test_an_episode_closes_its_zone_until_an_effect_solves_it():
    game = doctor_who("preparation")
    who.give_episode(
        game.me, "past", who.episode("Lock", 9, "for the solver: cannot choose this zone"), working=True
    )
    game.me.hand(flash("Key", "when played: solve target episode"))
    assert game.me.options == ["zone present", "zone future"]
    assert go(game, "present", "Key").foe.discard == ["Lock"]


def test_damage_to_a_player_is_replaced_in_each_game_that_has_it():
    game = doctor_who("combat")
    game.me.past(creature("Hero"))
    game.foe.past(who.resource("Shield", "if you would take a hit, instead: discard this"))
    assert (len(go(game, "Hero").foe.time), game.foe.discard) == (6, ["Shield"])
    game = duel("prebattle")
    game.me.field(yokai("Fire", 1, ama.BURNS))
    game.foe.field(yokai("Doll", 1, "if you would take damage, instead: return this to the deck"))
    assert (ama.out(go(game, "activate")), game.foe.deck) == ([], ["Doll"])
    game = trino("battle")
    game.me.field(unit("Fire"))
    game.foe.field(unit("Toll", effect="if you would take damage, instead: gain 5 counters"), rested=True)
    attack(game, "attribute", "Fire")
    assert (game.foe.damage, game.foe.counters) == (0, 5)


def test_runners_know_their_team_and_what_became_of_the_run():
    game = cyberpunk("action")
    lines = (
        "always: all other runners in this card's team get +2 short offense",
        "when this helps to solve an operation: gain 10 ops points",
        "when this survives a run: gain 20 ops points",
        "always: this comes home unused",
    )
    boss, thug, idler = game.me.runners(
        runner("Boss", effect="\n".join(lines)), runner("Thug"), runner("Idler")
    )
    game.me.operations(operation("Job", m_sec=2, ops=1))
    go(game, "Job", "Boss", "Thug", "go")
    assert (game.me.ops, boss.rested, thug.rested, idler.short) == (31, False, True, 0)


def test_a_location_is_safe_or_ends_the_run():
    game = cyberpunk("action")
    thug = hire(game.me, runner("Thug", short=9))
    game.foe.locations(location("Vault", effect="always: this cannot be attacked"))
    game.foe.locations(location("Bank", ops=5, effect="when this is attacked: end the run"))
    assert not game.me.can("Vault")
    go(game, "Bank", "Thug", "go")
    assert (game.me.ops, game.foe.locations, thug.rested) == (0, ["Vault", "Bank"], True)


# In any game


@pytest.mark.parametrize(
    ("steps", "life"),
    [
        ("gain 1 life for every 2 friendly units", 11),
        ("gain 2 life for every 2 mana you have", 14),
        ("gain 1 life for every 2 of the power of that card", 10),
        ("choose a unit with power 7 or more; gain 1 life for every 2 of the power of that card", 13),
        ("if there are 1 or more friendly units of each suit, gain 1 life", 11),
        ("if there are 2 or more friendly units of each suit, gain 1 life; otherwise, lose 1 life", 9),
        ("gain X life, where X is the highest power among your units", 17),
        (
            "choose a unit with power 7 or more; double the power of that card this turn; "
            "gain X life, where X is the printed power of that card",
            17,
        ),
        ("discard 1; gain X life, where X is the power of the discarded card", 14),
    ],
)
def test_amounts(steps, life):
    game = arena()
    game.me.field(plain("A", suit="sun"), plain("B", suit="sun"), plain("C", power=7, suit="moon"))
    game.me.hand(plain("Held", power=4))
    cast(game, steps)
    assert go(game).me.life == life


def test_what_a_cost_discards_is_known_to_the_effect():
    game = arena()
    game.me.field(
        plain("Altar", "activate (discard 1): gain X life, where X is the power of the discarded card")
    )
    game.me.hand(plain("Held", power=4))
    assert go(game, "activate").me.life == 14


def test_two_cards_are_named_together():
    game = arena()
    game.me.field(plain("Ferry", "activate: choose an enemy unit; return that card and this to hand"))
    game.foe.field(plain("Foe"))
    go(game, "activate")
    assert (game.me.hand, game.foe.hand) == (["Ferry"], ["Foe"])


def test_a_trigger_that_a_player_gains_twice_fires_twice_and_ends():
    game = arena()
    game.me.hand(*[spell("Vow", "you gain “when a friendly unit becomes rested: gain 1 life” this turn")] * 2)
    game.me.field(plain("Monk", "activate (rest this): roll a die\nat the start of your turn: ready this"))
    game.foe.field(plain("Other"))
    game.me.choose("Vow", "Vow", "activate")
    assert (game.me.life, game.foe.life) == (12, 10)
    assert any("earlier effect" in line for line in game.log)
    game.pass_until(turn=5)
    game.me.choose("activate")
    assert game.me.life == 12


def test_drawing_and_activating_are_banned():
    game = arena()
    game.me.field(plain("Monk", "activate: draw 1"))
    cast(game, "you cannot draw this turn; draw 1; your units cannot use activated abilities this turn")
    assert game.me.hand == [] and game.me.options == ["pass"]
