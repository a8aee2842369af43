"""A scene for each card of `third.tsv`. `this` makes the card's row."""

from tests.rules.amaterasu import cast as ama
from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk.cast import cyber, cyberpunk, equipment, hire, location, operation, runner
from tests.rules.doctor_who.cast import creature, doctor_who, episode, flash, give_episode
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
from tests.rules.negica.cast import character, negica, project, run_event
from tests.rules.trino.cast import attack, trino, unit

# NEGICA


@scene("Flyer Girl Mio")
def _(this):
    game = negica("strategy")
    own, other = (run_event(seat, project("Stall")) for seat in game.seats)
    game.me.hand(this())
    go(game, "character", "to_staff")
    assert (own.customers, other.customers) == (1, 0)


@scene("Hall Monitor Goro")
def _(this):
    game = negica("sabotage")
    game.me.staff(*TAG)
    run_event(game.foe, project("Stall"))
    goro = game.foe.staff(this(hp=4))
    go(game, "Boxer", "Fencer", "Stall", goro, "Boxer")
    assert (game.foe.infirmary, goro.hp) == ([], 4)


@scene("Drama Club Diva")
def _(this):
    game, actor = negica("strategy"), character("Actor")
    cards = [*game.me.staff(actor, this(), PAYER), game.foe.staff(actor)]
    assert [each.sabotage for each in cards] == [2, 1, 1, 1]


@scene("Crepe Stand")
def _(this):
    game = negica("report")
    run_event(game.me, this(), customers=9)
    assert go(game).me.hand == ["Extra"] * 2


@scene("Haunted Classroom")
def _(this):
    game = negica("sabotage")
    cards = game.me.staff(*TAG, character("Idler", hp=3))
    run_event(game.foe, this(), customers=5)
    game.me.choose("Boxer", "Fencer", "Haunted Classroom")
    assert [each.damage for each in cards] == [1, 1, 0]


@scene("Sudden Downpour")
def _(this):
    game = ordering(this())
    events = [run_event(seat, project("Stall"), customers=n) for seat, n in ((game.me, 1), (game.foe, 5))]
    go(game, "command", ("number", "1"), ("number", "2"))
    assert [each.customers for each in events] == [0, 3]


@scene("Called to the Faculty Office")
def _(this):
    game = ordering(this())
    run_event(game.foe, project("Stall"), helpers=[character("Aide")])
    assert (go(game, "command").me.hand, game.foe.hand) == (["Extra"], ["Aide"])


@scene("All-Nighter")
def _(this):
    game = ordering(this(), "sabotage")
    game.me.staff(character("Clerk", effect="activate: draw 1"))
    assert not game.me.can("command")
    game = ordering(this())
    game.me.hand(character("Spare"))
    stall = run_event(game.me, project("Stall"))
    cards = game.me.events(character("One"), character("Two"), host=stall, slot="helper", rested=True)
    go(game, "command", ("choose", "One"), ("choose", "Two"))
    assert not any(each.rested for each in cards) and "Spare" in game.me.infirmary


@scene("保健委員の小春")
def _(this):
    game = negica("strategy")
    game.me.hand(this())
    game.me.infirmary(character("Patient"), project("Flop"))
    assert go(game, "character").me.hand == ["Patient"]


@scene(
    "いたずら好きの翔太",
    "while this is an attacking card, when an enemy guarding character falls: your opponent discards 1",
)
def _(this):
    for partner, hand in (("いたずら好きの翔太", []), ("Fencer", ["Held"])):
        game = negica("sabotage")
        game.me.staff(*TAG, this())
        run_event(game.foe, project("Stall"), customers=9)
        game.foe.staff(character("Prefect"))
        game.foe.hand(character("Held"))
        go(game, ("attack", "Boxer"), partner, "Stall", "Prefect", ("absorb", "Stall"), ("absorb", "Boxer"))
        assert game.foe.hand == hand


@scene("漫才グランプリ")
def _(this):
    for helpers, customers in ((1, 1), (2, 2)):
        game = negica("report")
        show = run_event(game.me, this(), helpers=[PAYER] * helpers)
        assert go(game) and show.customers == customers


@scene("差し入れの焼きそば")
def _(this):
    game = ordering(this())
    boxer = game.me.staff(TAG[0])
    go(game, "command", ("choose", boxer))
    assert (boxer.sabotage, boxer.hp) == (3, 5)


# TriNo.


@scene("Ember Pickpocket")
def _(this):
    game = trino("play")
    game.me.hand(this())
    game.foe.set(counters=5)
    assert (go(game, "play").me.counters, game.foe.counters) == (2, 3)


@scene("Tidal Archivist", "when this hits the player: discard the top 3 cards of your opponent's deck")
def _(this):
    game = trino("battle")
    game.me.field(this())
    attack(game, "attribute", "Tidal Archivist")
    assert (len(game.foe.discard), len(game.me.deck)) == (3, 10)


@scene("Mossback Tortoise")
def _(this):
    game = trino("battle")
    own, _ = game.me.field(this(), unit("Light", attribute="white"))
    game.foe.field(this())
    assert not game.me.can(own)
    attack(game, "attribute", "Light")
    assert go(game, "block").foe.field == ["Mossback Tortoise"]


@scene("Ivory Standard-Bearer")
def _(this):
    game, light = trino("play"), unit("Light", attribute="white")
    cards = [*game.me.field(light, this(attribute="white"), unit("Fire")), game.foe.field(light)]
    assert [numbers(each) for each in cards] == [(2, 2, 2), *[(1, 1, 1)] * 3]


@scene("Grave Moth")
def _(this):
    game = trino("play")
    game.me.field(this(attribute="black"))
    game.me.discard(unit("Night", attribute="black"), unit("Fire"))
    game.me.hand(unit("Axe", effect="when played: destroy all other cards"))
    assert go(game, "Axe").me.hand == ["Night"]


@scene("Law of the Hoard")
def _(this):
    for counters, won in ((49, None), (50, [0])):
        game = trino("battle")
        game.me.field(this())
        game.me.set(counters=counters)
        game.me.choose("pass")
        assert winners(game) == won


@scene("Edict of Wounds")
def _(this):
    for holder, damage, won in ((0, (25, 0), [1]), (0, (24, 25), [0]), (1, (25, 25), None)):
        game = trino("battle")
        game.seats[holder].field(this())
        for seat, amount in zip(game.seats, damage, strict=True):
            seat.set(damage=amount)
        assert winners(game) == won


@scene("Frostbind Sprite")
def _(this):
    game = played(this(), theirs=[unit("Small", (4, 9, 9)), unit("Big", (5, 1, 1))])
    assert [card.rested for card in game.game.cards("field", 1)] == [True, False]


@scene("紅蓮の突撃兵")
def _(this):
    game = trino("battle")
    soldier = game.me.field(this())
    attack(game, "attribute", "紅蓮の突撃兵")
    assert numbers(soldier) == (4, 1, 1)


@scene("掟破りの道化")
def _(this):
    law = unit("Law", rule="for all players: draw instead of searching")
    game = played(this(), theirs=[law, unit("Fire")], counters=6)
    assert (game.me.counters, game.foe.discard) == (1, ["Law"])


@scene("森の落とし物", "when this is discarded: draw 1")
def _(this):
    game = trino("discard")
    game.me.hand(this())
    assert go(game, "森の落とし物").me.hand == ["Extra"]


@scene("倹約の戒律", "for all players: cannot play more than 2 cards a turn")
def _(this):
    game = trino("play")
    game.foe.field(this())
    game.me.hand(*[unit("Fire")] * 3)
    game.me.choose("Fire", "Fire")
    assert game.phase == "play" and game.me.options == ["pass"]


# Amaterasu


@scene("Lantern Fox")
def _(this):
    game = duel("prebattle", teams="2v2")
    fox, *_ = game.me.field(this(), yokai("Red Fox"), yokai("Crow"))
    ally_of(game).field(yokai("Old Fox"))
    game.foe.field(yokai("Blue Fox"))
    assert fox.attack == 50


@scene("Whirlpool Kappa")
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    game.foe.field(yokai("Weak", 50), yokai("Strong", 51))
    assert go(game, "activate").foe.hand == ["Weak"]


@scene("Grudge Oni")
def _(this):
    game = duel("battle")
    game.me.field(yokai("Ogre", 50), yokai("Spare"))
    game.foe.field(this(), yokai("Other"))
    assert go(game, "Ogre", "Grudge Oni").me.graveyard == ["Ogre"]


@scene("Mirror Tengu")
def _(this):
    game = duel("prebattle")
    game.me.field(yokai("Ogre", 1, ama.DESTROYS))
    game.foe.field(this(), yokai("Ward"))
    go(game, "activate", ("choose", "Ward"), "Mirror Tengu")
    assert (game.foe.field, game.foe.graveyard) == (["Ward"], ["Mirror Tengu"])


@scene("Teakettle Tanuki")
def _(this):
    game = summoning(this())
    ama.character(game, game.me, *ama.six())
    go(game, "activate", ("choose", "Teakettle Tanuki"))
    assert game.me.options == [f"summon {ama.six()[last_roll(game) - 1]['name']}", "pass"]


@scene("Mossy Nurikabe", "always: all enemy yokai cannot attack your team's other yokai")
def _(this):
    game = duel("battle")
    game.me.field(yokai("Ogre", 50))
    game.foe.field(this(), yokai("Ward"))
    game.me.choose("Ogre")
    assert game.me.options == ["fight Mossy Nurikabe"]


@scene("Snow Woman of the Pass")
def _(this):
    game = summoning(this())
    cards = game.foe.field(yokai("Ogre", 50), yokai("Crow", 10))
    go(game, "activate", "Snow Woman of the Pass")
    assert [each.attack for each in cards] == [20, 1]


@scene("Moonlit Mermaid", "activate (return this to the deck): bring back a player of your team")
def _(this):
    game = duel("prebattle", teams="2v2")
    game.me.field(this())
    ama.put_out(ally_of(game))
    assert (ama.out(go(game, "activate")), game.me.deck) == ([], ["Moonlit Mermaid"])


@scene("火車の使い")
def _(this):
    game = summoning(this())
    game.foe.graveyard(yokai("Bones"))
    assert go(game, "activate", "火車の使い").foe.deck == ["Bones"]


@scene(
    "大食らいの鬼",
    "once a turn, activate (discard a friendly other yokai): "
    "this gets +X attack this turn, where X is the attack of the discarded card",
)
def _(this):
    game = duel("prebattle")
    oni, _ = game.me.field(this(), yokai("Meal", 35))
    assert go(game, "activate").me.graveyard == ["Meal"] and oni.attack == 45


@scene("古寺の猫又", "always: this cannot be destroyed by enemy effects and cannot attack players")
def _(this):
    game = duel("prebattle")
    game.me.field(this(), yokai("Ogre", 1, "activate: destroy all other yokai"))
    game.foe.field(this())
    assert (go(game, "activate").me.graveyard, game.foe.graveyard) == (["古寺の猫又"], [])
    game = duel("battle")
    game.me.field(this())
    assert game.me.options == ["pass"]


@scene("子連れ河童")
def _(this):
    game = duel("prebattle")
    game.me.field(this(), yokai("Ogre", 1, "activate: destroy all other yokai"))
    game.me.hand(yokai("川の河童"), yokai("Crow"))
    assert go(game, "activate", ("choose", "川の河童")).me.hand == ["Crow"]


# Doctor Who


@scene("Nell Harker, Cub Reporter", "while there is a friendly Doctor here, always: this gets +1 support")
def _(this):
    game = doctor_who("combat")
    near, _ = game.me.past(this(), creature("Ninth", traits="doctor"))
    assert (near.support, game.me.future(this()).support) == (1, 0)


@scene("Chrome Marauder")
def _(this):
    game = doctor_who("combat")
    game.me.past(this(energy=3, substance=3))
    game.foe.past(creature("Prey"))
    game.foe.hand(creature("Lost"))
    assert go(game, "attack", ("name", "Prey")).foe.discard == ["Prey", "Lost"]


@scene("Abbey Chronicler")
def _(this):
    game = doctor_who("preparation")
    game.me.deck(*map(creature, ("Third", "Second", "First", "Drawn")))
    game.me.hand(this())
    assert go(game, ("zone", "past"), "Abbey Chronicler", "Second").me.hand == ["Drawn", "Second"]
    assert sorted(list(game.me.deck)[:2]) == ["First", "Third"]


@scene("Portable Force Screen")
def _(this):
    game, aide = doctor_who("combat"), creature("Aide", era="any")
    game.me.past(this())
    cards = game.me.past(aide), game.me.future(aide), game.foe.past(aide)
    assert [(each.energy, each.substance) for each in cards] == [(1, 2), (1, 1), (1, 1)]


@scene(
    "Time Corridor",
    "activate (turn this sideways): move a friendly white creature in another zone to this zone",
)
def _(this):
    game = doctor_who("combat")
    game.me.past(this())
    game.me.future(creature("Free", era="any"), creature("Bound", era="future"))
    assert go(game, "activate").me.past == ["Time Corridor", "Free"]


@scene("The Sleeping Village")
def _(this):
    game = doctor_who("combat")
    give_episode(game.me, "past", this(), working=True)
    game.me.past(creature("Hero"), creature("Aide", support=2))
    game.foe.past(creature("Prey"), creature("Friend", support=2))
    game.me.choose("Hero", "Prey")
    assert game.foe.can("support")  # seat 0 had nothing to give, and so was not asked


@scene("Run for It!")
def _(this):
    game, hero = fighting(this())
    assert go(game, hero, "flash").me.hand == ["Hero"] and len(game.foe.time) == 6


@scene("Crossed Wires")
def _(this):
    game = doctor_who("combat")
    game.me.hand(flash("Spark"))
    game.foe.hand(this())
    go(game, "Spark", "Crossed Wires")
    assert (game.me.hand, game.me.discard) == ([], ["Spark"])


@scene("遺跡の石像兵")
def _(this):
    game = doctor_who("combat")
    game.me.past(this())
    game.foe.past(this())
    assert go(game, "attack", "name").me.discard == ["遺跡の石像兵"]
    assert any("(2/3)" in line for line in game.log)


@scene("移動研究室", "when an episode on your side is solved: draw 1")
def _(this):
    for zone, drawn in (("past", ["Extra"]), ("future", [])):
        game = doctor_who("episodes")
        _, aide = game.me.past(this(), creature("Aide", support=3))
        give_episode(game.me, zone, episode("Riddle"))
        assert go(game, "Riddle", aide).me.hand == drawn


@scene("霧の中の失踪事件")
def _(this):
    game, aide = doctor_who("normalise"), creature("Aide", era="any")
    give_episode(game.me, "past", this(), working=True)
    game.me.past(creature("Near"))
    game.me.future(aide)
    game.foe.past(aide)
    assert (go(game).me.hand, game.foe.hand) == (["Near"], [])


@scene(
    "時の嵐",
    "on your turn, in a preparation phase, when played: "
    "all creatures here get -1 energy and -1 substance this turn",
)
def _(this):
    game, aide = doctor_who("preparation"), creature("Aide", 3, 3, era="any")
    cards = game.me.past(aide), game.foe.past(aide), game.foe.future(aide)
    game.me.hand(this())
    go(game, ("zone", "past"), "flash")
    assert [(each.energy, each.substance) for each in cards] == [(2, 2), (2, 2), (3, 3)]


# Cyberpunk


@scene(
    "Dex Halloran",
    "while this is an attacking runner and the run's target is a corporate location, "
    "always: this gets +2 short offense",
)
def _(this):
    for faction, left in (("corporate", []), ("street", ["Bank"])):
        game, _ = raid(location("Bank", m_sec=2, faction=faction))
        game.me.runners(this())
        assert go(game, "Bank", "Dex Halloran", "go").foe.locations == left


@scene("Mama Solder", "when this enters play: may return an equipment card in your gear trash to hand")
def _(this):
    game = cyberpunk("shopping")
    game.me.gear_trash(cyber("Arm"), equipment("Rope"))
    game.me.hand(this())
    assert go(game, "play").me.hand == ["Rope"]


@scene("The Short Circuit", "always: your rockers or fixers cost 1 less")
def _(this):
    game = cyberpunk("shopping")
    game.me.locations(this())
    game.me.hand(*(runner(role, roles=role, cost=1) for role in ("rocker", "fixer", "solo")))
    assert [game.me.can(role) for role in ("rocker", "fixer", "solo")] == [True, True, False]


@scene("Payroll Heist")
def _(this):
    game = cyberpunk("action", players=3)
    game.me.operations(this(ops=1))
    game.me.runners(runner("Merc"))
    for seat in game.seats:
        seat.set(ops=5)
    assert [seat.ops for seat in go(game, "solve", "Merc", "go").seats] == [6, 2, 2]


@scene("Adrenal Pump")
def _(this):
    game, merc = job(operation("Job", m_sec=4, ops=3))
    part = game.me.runners(this(), host=merc)
    go(game, "Job", "Merc", "go", "activate")
    assert (game.me.ops, merc.short, part.rested) == (3, 1, True)


@scene("Sentry Turret", "while the attached card is a location, always: the attached card gets +4 M-Sec")
def _(this):
    game = cyberpunk("shopping")
    bank, shop = game.me.locations(location("Bank", m_sec=1), location("Shop", m_sec=1))
    game.me.locations(this(), host=bank)
    assert (bank.m_sec, shop.m_sec) == (5, 1)


@scene("EMP Burst")
def _(this):
    for name in ("Rope", "Arm"):
        game = cyberpunk("shopping")
        game.me.hand(this())
        hire(game.foe, runner("Merc"), equipment("Rope", cost=4), cyber("Arm"), cyber("Eye", "eyes", cost=5))
        game.me.choose("EMP Burst")
        assert sorted(game.me.options) == ["choose Arm", "choose Rope"]
        assert go(game, name).foe.gear_trash == [name]


@scene("Double Shift", "on your turn, in an action phase, when played: ready up to 2 friendly used runners")
def _(this):
    game = cyberpunk("action")
    game.me.hand(this())
    cards = game.me.runners(runner("One"), runner("Two"), runner("Three"), rested=True)
    go(game, "Double Shift", "One", "Two")
    assert [each.rested for each in cards] == [False, False, True]


@scene(
    "ゴースト・リン",
    "while this is an attacking runner, when an enemy location is trashed: gain 2 ops points",
)
def _(this):
    for name, ops in (("ゴースト・リン", 2), ("Merc", 0)):
        game, _ = raid()
        game.me.runners(this())
        assert go(game, "Bank", name, "go").me.ops == ops


@scene("路地裏の闇医院", "activate (rest this): a friendly runner gets +2 defense this turn")
def _(this):
    game = cyberpunk("shopping")
    clinic, merc = game.me.locations(this()), game.me.runners(runner("Merc"))
    go(game, "activate")
    assert (clinic.rested, merc.defense) == (True, 2)


@scene(
    "クロームの長ドス",
    "while this card's runner is a martial artist, "
    "always: this card's runner gets +2 short offense and +1 style",
)
def _(this):
    game = cyberpunk("shopping")
    cards = [hire(game.me, runner(role, roles=role), this()) for role in ("martial_artist", "solo")]
    assert [(each.short, each.style) for each in cards] == [(2, 1), (0, 0)]


@scene("闇市の掘り出し物", "when played: search for 1 cyber part")
def _(this):
    game = cyberpunk("shopping")
    game.me.gear_deck(cyber("Arm"), home="gear_deck")
    game.me.hand(this())
    assert go(game, "闇市の掘り出し物", "Arm").me.hand == ["Arm"]
