"""A scene for each card of `first.tsv`. `this` makes the card's row."""

from tests.rules.amaterasu import cast as ama
from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk import cast as cyb
from tests.rules.cyberpunk.cast import cyber, cyberpunk, equipment, hire, location, operation, runner
from tests.rules.doctor_who.cast import creature, doctor_who, episode, flash, give_episode, resource
from tests.rules.effects.model_written.cards import go, scene
from tests.rules.effects.model_written.tables import (
    PAYER,
    TAG,
    ally_of,
    fighting,
    job,
    last_roll,
    numbers,
    ordering,
    played,
    raid,
    summoning,
    winners,
)
from tests.rules.negica.cast import character, command, negica, project, run_event
from tests.rules.trino.cast import attack, trino, unit

# NEGICA


@scene("Flyer Girl Momoka")
def _(this):
    game = negica("strategy")
    own, other = (run_event(seat, project("Stall")) for seat in game.seats)
    game.me.hand(this())
    go(game, "character", "to_staff")
    assert (own.customers, other.customers) == (1, 0)


@scene("Hall Monitor Goro")
def _(this):
    game = negica("sabotage")
    game.me.staff(character("Boxer", 1, 1), character("Fencer", 1, 2))
    run_event(game.foe, project("Stall"))
    goro = game.foe.staff(this(hp=9))
    go(game, "Boxer", "Fencer", "Stall", goro)
    assert (game.me.infirmary, goro.sabotage) == (["Boxer", "Fencer"], 1)


@scene("Library Aide Shiori")
def _(this):
    game = negica("report")
    run_event(game.me, project("Led"), this(), customers=9)
    run_event(game.me, project("Helped"), helpers=[this()], customers=9)
    assert go(game).me.hand == ["Extra"] * 2


@scene("Haunted Classroom")
def _(this):
    game = negica("sabotage")
    cards = game.me.staff(*TAG, character("Idler", hp=3))
    run_event(game.foe, this(), customers=5)
    game.me.choose("Boxer", "Fencer", "Haunted Classroom")
    assert [each.damage for each in cards] == [1, 1, 0]


@scene("Yakisoba Stand", "always: this card's leader and this card's helpers get +1 HP")
def _(this):
    game = negica("strategy")
    stand = game.me.events(this())
    people = [game.me.events(PAYER, host=stand, slot=slot) for slot in ("leader", "helper")]
    assert [each.hp for each in (*people, game.me.staff(PAYER))] == [2, 2, 1]


@scene("Sudden Downpour")
def _(this):
    game = ordering(this())
    few, many = (
        run_event(game.me, project("Few"), customers=1),
        run_event(game.foe, project("Many"), customers=5),
    )
    go(game, "command", ("number", "1"), ("number", "2"))
    assert (few.customers, many.customers) == (0, 3)


@scene("Energy Drink")
def _(this):
    game = ordering(this())
    tired = game.me.staff(character("Tired"), rested=True)
    game.foe.staff(character("Enemy"), rested=True)
    go(game, "command")
    assert (tired.rested, tired.sabotage) == (False, 2)


@scene("Back from the Nurse")
def _(this):
    game = ordering(this())
    game.me.infirmary(character("Patient"), project("Flop"))
    game.foe.infirmary(character("Enemy"))
    assert go(game, "command").me.hand == ["Patient"]


@scene("落研のエース・笑太")
def _(this):
    game = ordering(command("Order", "when played: send all art characters to the infirmary", "comedy"))
    game.me.staff(this())
    enemy = game.foe.staff(PAYER)
    go(game, "command")
    assert enemy.rested


@scene("占いの館")
def _(this):
    game = negica("break")
    game.me.events(this(), face_down=True)
    game.me.staff(character("Seer"))
    game.me.deck(character("Third"), character("Second"), character("First"))
    go(game, "open", "Seer", "Second")
    assert game.me.hand == ["Second"] and sorted(list(game.me.deck)[:2]) == ["First", "Third"]


@scene("校内放送")
def _(this):
    game = ordering(this())
    own, other = (run_event(seat, project("Stall")) for seat in game.seats)
    go(game, "command")
    assert (own.customers, other.customers) == (2, 0)


@scene("生徒会の抜き打ち検査")
def _(this):
    for attribute, drawn in (("art", []), ("knowledge", ["Extra"])):
        game = ordering(this())
        game.me.staff(character("Clerk", attribute=attribute))
        game.foe.staff(character("Scholar", attribute="knowledge"))
        run_event(game.foe, project("Stall"), helpers=[character("Aide", hp=3)])
        assert (go(game, "command").me.hand, game.foe.infirmary) == (drawn, ["Aide"])


# TriNo.


@scene("Ember Courier")
def _(this):
    assert played(this()).me.counters == 3


@scene("Tidewall Sentinel")
def _(this):
    game = trino("battle")
    wall, _ = game.me.field(this(), unit("Wood", attribute="green"))
    game.foe.field(this(attribute="red"))
    assert not game.me.can(wall)
    game = trino("battle")
    game.me.field(unit("Light", attribute="white"))
    game.foe.field(this())
    attack(game, "attribute", "Light")
    assert go(game, "block").foe.field == ["Tidewall Sentinel"]


@scene(
    "Page-Eating Moth", "when this deals damage to a player: discard the top 3 cards of your opponent's deck"
)
def _(this):
    game = trino("battle")
    game.me.field(this())
    attack(game, "attribute", "Page-Eating Moth")
    assert (len(game.foe.discard), len(game.foe.deck), len(game.me.deck)) == (3, 7, 10)


@scene("Grove Standard-Bearer")
def _(this):
    game, wood = trino("play"), unit("Wood", attribute="green")
    cards = [*game.me.field(wood, this(attribute="green"), unit("Fire")), game.foe.field(wood)]
    assert [numbers(each) for each in cards] == [(2, 2, 2), *[(1, 1, 1)] * 3]


@scene("Shroud Assassin")
def _(this):
    for counters, left in ((5, ["Big"]), (3, ["Big", "Small"])):
        game = played(this(), theirs=[unit("Small", (5, 9, 9)), unit("Big", (6, 1, 1))], counters=counters)
        assert (game.foe.field, game.me.counters) == (left, counters % 4)


@scene("Pale Pilgrim")
def _(this):
    game = trino("play")
    game.me.field(this())
    game.me.deck(unit("Light", attribute="white"))
    game.me.hand(unit("Axe", effect="when played: destroy all other cards"))
    assert go(game, "Axe", "Light").me.hand == ["Light"]


@scene("Law of the Miser")
def _(this):
    for counters, won in ((59, None), (60, [0])):
        game = trino("battle")
        game.me.field(this())
        game.me.set(counters=counters)
        assert not game.result
        game.me.choose("pass")
        assert winners(game) == won


@scene("Edict of Mortal Wounds")
def _(this):
    for damage, won in (((25, 0), [1]), ((24, 25), [0]), ((24, 24), None)):
        game = trino("battle")
        game.me.field(this())
        for seat, amount in zip(game.seats, damage, strict=True):
            seat.set(damage=amount)
        assert winners(game) == won


@scene("蒼の引き潮")
def _(this):
    assert played(this(), mine=[unit("Own")], theirs=[unit("Enemy")]).foe.hand == ["Enemy"]


@scene("紅蓮の突撃兵")
def _(this):
    game = trino("battle")
    soldier = game.me.field(this())
    attack(game, "attribute", "紅蓮の突撃兵")
    assert numbers(soldier) == (4, 1, 1)


@scene("黒衣の徴税人")
def _(this):
    game = trino("start")
    game.me.field(this())
    game.foe.set(counters=5)
    assert (game.start().me.counters, game.foe.counters) == (2, 4)


@scene("五色の聖骸布", "for you: win if there are 2 or more friendly cards of each attribute")
def _(this):
    for reds, won in ((0, None), (1, [0])):
        game = trino("battle")
        colours = ["blue", "green", "white", "black"] * 2 + ["red"] * reds
        game.me.field(this(), *(unit(each, attribute=each) for each in colours))
        game.foe.field(unit("Fire"))
        assert winners(game) == won


# Amaterasu


@scene("Lantern Fox")
def _(this):
    game = duel("prebattle")
    cards = [*game.me.field(this(), yokai("Red Fox"), yokai("Crow")), game.foe.field(yokai("Blue Fox"))]
    assert [each.attack for each in cards] == [10, 21, 1, 1]


@scene("Whirlpool Kappa")
def _(this):
    game = summoning(this())
    game.foe.field(yokai("Weak", 60), yokai("Strong", 61))
    assert go(game, "activate", "Whirlpool Kappa").foe.hand == ["Weak"]


@scene("Iron Club Oni")
def _(this):
    game = duel("prebattle")
    oni = game.me.field(this())
    game.me.hand(yokai("Spare"), yokai("Kept"))
    go(game, "activate", ("discard", "Spare"))
    assert (oni.attack, game.me.graveyard, game.me.can("activate")) == (50, ["Spare"], False)


@scene("Mirror Tengu")
def _(this):
    game = duel("prebattle")
    game.me.field(yokai("Ogre", 1, ama.DESTROYS))
    game.foe.field(this(), yokai("Ward"))
    go(game, "activate", ("choose", "Ward"), "Mirror Tengu")
    assert (game.foe.field, game.foe.graveyard) == (["Ward"], ["Mirror Tengu"])


@scene("Grudge Cat")
def _(this):
    game = duel("battle")
    game.me.field(yokai("Ogre", 50), yokai("Spare"))
    game.foe.field(this(), yokai("Other"))
    assert go(game, "Ogre", "Grudge Cat").me.graveyard == ["Ogre"]


@scene(
    "Teakettle Tanuki", "when summoned: roll a die; gain the right to summon number X, where X is the roll"
)
def _(this):
    game = summoning(this())
    ama.character(game, game.me, *ama.six())
    go(game, "activate", ("choose", "Teakettle Tanuki"))
    assert game.me.options == [f"summon {ama.six()[last_roll(game) - 1]['name']}", "pass"]


@scene("Mossy Nurikabe")
def _(this):
    game = duel("prebattle")
    game.me.field(yokai("Ogre", 50, "activate: destroy all enemy yokai with attack 10 or more"))
    game.foe.field(this(), yokai("Ward"))
    go(game, "activate").me.choose("pass", "Ogre")
    assert game.me.options == ["fight Mossy Nurikabe"]


@scene("Snowbound Bride", "once a turn, activate: halve the attack of target enemy yokai this turn")
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    ogre = game.foe.field(yokai("Ogre", 50))
    assert not go(game, "activate").me.can("activate") and ogre.attack == 25


@scene("送り火の狐")
def _(this):
    game = summoning(this())
    game.me.graveyard(yokai("白い狐"), yokai("Ogre"))
    go(game, "activate", ("choose", "送り火の狐"))
    assert game.me.field == ["Caller", "送り火の狐", "白い狐"]


@scene(
    "神隠しの天狗", "once a turn, activate: choose target enemy yokai; return that card and this to the deck"
)
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    game.foe.field(yokai("Ogre"))
    assert (go(game, "activate").me.deck, game.foe.deck) == (["神隠しの天狗"], ["Ogre"])


@scene("骨塚の鬼")
def _(this):
    game = duel("prebattle")
    game.me.graveyard(yokai("Bones"), yokai("Ash"))
    game.foe.graveyard(yokai("Dust"))
    assert game.me.field(this()).attack == 40


@scene("妙薬の河童")
def _(this):
    game = duel("prebattle", teams="2v2")
    game.me.field(this())
    ama.put_out(ally_of(game))
    assert (ama.out(go(game, "activate")), game.me.graveyard) == ([], ["妙薬の河童"])


# Doctor Who


@scene("Centurion Varro")
def _(this):
    game, aide = doctor_who("combat"), creature("Aide", era="any")
    cards = [*game.me.past(aide, this()), game.me.future(aide), game.foe.past(aide)]
    assert [each.energy for each in cards] == [2, 1, 1, 1]


@scene("Nell Ashby, Reporter")
def _(this):
    game = doctor_who("preparation")
    game.me.deck(creature("Ninth", traits="doctor"), creature("Top"))
    game.me.hand(this())
    assert go(game, ("zone", "past"), "Nell Ashby, Reporter", "Ninth").me.hand == ["Top", "Ninth"]


@scene("Chrome Scavenger")
def _(this):
    game = doctor_who("combat")
    game.me.past(this(energy=3, substance=3))
    game.foe.past(creature("Prey"))
    game.foe.hand(creature("Lost"))
    assert go(game, "attack", ("name", "Prey")).foe.discard == ["Prey", "Lost"]


@scene("Portable Force Screen")
def _(this):
    game = doctor_who("combat")
    screen, near = game.me.past(this(), creature("Near"))
    game.me.future(creature("Far", era="future"))
    go(game, "activate")
    assert (screen.rested, near.substance) == (True, 3)


@scene("The Frozen Hour")
def _(this):
    for zone in ("past", "future"):
        game = doctor_who("preparation")
        give_episode(game.me, "past", this(), working=True)
        game.me.hand(resource("Crate"), creature("Aide", era="any"))
        game.me.choose(("zone", zone))
        assert game.me.can("Aide") and game.me.can("Crate") == (zone == "future")


@scene("Plague of Whispers")
def _(this):
    game = doctor_who("normalise")
    give_episode(game.foe, "past", this(), working=True)
    for seat in game.seats:
        seat.hand(creature("Held"))
    assert (go(game).me.hand, game.foe.discard) == (["Held"], ["Held"])


@scene("Run for It!")
def _(this):
    game, hero = fighting(this())
    assert go(game, hero, "flash").me.hand == ["Hero"] and len(game.foe.time) == 6


@scene(
    "Temporal Feedback", "in answer to an enemy flash card, when played: negate the effect that this answers"
)
def _(this):
    game = doctor_who("combat")
    game.me.hand(flash("Spark"))
    game.foe.hand(this())
    go(game, "Spark", "Temporal Feedback")
    assert (game.me.hand, game.me.discard) == ([], ["Spark"])


@scene("時計塔の修理工", "while this is a solving creature, always: this gets +2 support")
def _(this):
    game = doctor_who("episodes")
    mender = game.me.past(this(support=1))
    give_episode(game.me, "past", episode("Riddle", 3))
    assert go(game, "Riddle", mender).foe.discard == ["Riddle"] and mender.support == 1


@scene("時空観測所")
def _(this):
    for zone, drawn in (("past", ["Extra"]), ("future", [])):
        game = doctor_who("normalise")
        game.me.past(this())
        getattr(game.me, zone)(creature("Aide", traits="assistant", era="any"))
        assert go(game).me.hand == drawn


@scene("灰色の霧の街")
def _(this):
    game, aide = doctor_who("combat"), creature("Aide", 3, 3, era="any")
    give_episode(game.me, "past", this(), working=True)
    cards = game.me.past(aide), game.me.future(aide), game.foe.past(aide)
    assert [(each.energy, each.substance) for each in cards] == [(2, 2), (3, 3), (3, 3)]


@scene("決死の反撃")
def _(this):
    game, hero = fighting(this())
    go(game, hero, "flash")
    assert (hero.energy, hero.substance) == (7, 3)


# Cyberpunk


@scene("Mags Okafor", "when this helps to solve an operation: gain 2 ops points")
def _(this):
    for team, ops in ((["Merc"], 0), (["Merc", "Mags Okafor"], 2)):
        game, _ = job()
        game.me.runners(this())
        game.me.choose("Job", *team, "go")
        assert go(game).me.ops == ops


@scene("Static Jack")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    assert go(game, "play").me.hand == ["Spare"]


@scene("Neon Noodle Bar")
def _(this):
    game, stand = cyberpunk("shopping"), location("Stand", traits="food")
    bar, *_ = game.me.locations(this(traits="food", income=1), stand, stand, location("Bank"))
    game.foe.locations(stand)
    assert bar.income == 3


@scene("Payroll Heist")
def _(this):
    game, _ = job(this())
    cards = game.me.locations(location("One"), location("Two"), location("Three"), rested=True)
    go(game, "solve", "Merc", "go", "One", "Two")
    assert [each.rested for each in cards] == [False, False, True]


@scene("Reflex Overdrive")
def _(this):
    game, merc = job(operation("Job", m_sec=4, ops=3))
    part = game.me.runners(this(), host=merc)
    go(game, "Job", "Merc", "go", "activate")
    assert (game.me.ops, merc.short, part.rested) == (3, 1, True)


@scene("Pocket EMP Charge")
def _(this):
    game = cyberpunk("shopping")
    hire(game.me, runner("Merc"), this())
    bank = game.foe.locations(location("Bank", e_sec=5))
    assert (go(game, "activate").me.gear_trash, bank.e_sec) == (["Pocket EMP Charge"], 1)


@scene("Repo Men")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    hire(game.foe, runner("Merc"), equipment("Cheap", cost=4), equipment("Dear", cost=5), cyber("Arm"))
    assert go(game, "Repo Men").foe.gear_trash == ["Cheap"]


@scene(
    "Ambush in the Alley",
    "right after a friendly location is attacked, when played: "
    "all defending runners get +2 short offense and +2 defense for this run",
)
def _(this):
    game, _ = raid(location("Bank", m_sec=9))
    guard = game.foe.runners(runner("Guard"))
    for seat in game.seats:
        seat.hand(this())
    assert not game.me.can("Ambush in the Alley")
    cyb.attack(game, "Bank", "Merc", defenders=["Guard"])
    go(game, "Ambush in the Alley")
    assert (game.me.runners, game.foe.runners, guard.short) == ([], ["Guard"], 0)


@scene("闇医者クロサキ")
def _(this):
    game = cyberpunk("shopping")
    game.me.runners(this())
    game.me.hand(cyber("Arm", cost=1), equipment("Rope", cost=1))
    assert game.me.can("Arm") and not game.me.can("Rope")


@scene("地下データ金庫")
def _(this):
    game, _ = raid(this())
    assert go(game, "attack", "Merc", "go").foe.hand == ["Extra"] * 2


@scene("クローム仕立てのコート")
def _(this):
    game = cyberpunk("shopping")
    cards = [hire(game.me, runner(role, roles=role), this()) for role in ("rocker", "solo")]
    assert [(each.style, each.power) for each in cards] == [(3, 1), (0, 0)]


@scene("偽の緊急招集")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    cards = game.foe.runners(runner("One"), runner("Two"), runner("Three"))
    go(game, "偽の緊急招集", "One", "Two")
    assert [each.rested for each in cards] == [True, True, False]
