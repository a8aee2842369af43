"""A scene for each card of `second.tsv`. `this` makes the card's row."""

from tests.rules.amaterasu import cast as ama
from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk import cast as cyb
from tests.rules.cyberpunk.cast import cyber, cyberpunk, equipment, hire, location, runner
from tests.rules.doctor_who import cast as who
from tests.rules.doctor_who.cast import creature, doctor_who, episode, flash, give_episode, resource
from tests.rules.effects.model_written.cards import go, scene
from tests.rules.effects.model_written.tables import (
    PAYER,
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


@scene("Flyer Girl Minori")
def _(this):
    game = negica("strategy")
    own, other = (run_event(seat, project("Stall")) for seat in game.seats)
    game.me.hand(this())
    go(game, "character", "to_staff")
    assert (own.customers, other.customers) == (1, 0)


@scene("Kendo Captain Daigo")
def _(this):
    game = negica("sabotage")
    game.me.staff(character("Boxer", 1, 1), character("Fencer", 1, 2))
    run_event(game.foe, project("Stall"))
    daigo = game.foe.staff(this(hp=9))
    go(game, "Boxer", "Fencer", "Stall", daigo)
    assert (game.me.infirmary, daigo.sabotage) == (["Boxer", "Fencer"], 1)


@scene("Nurse's Aide Hinata")
def _(this):
    game = negica("strategy")
    aide = game.me.staff(this())
    game.me.infirmary(character("Patient"), project("Flop"))
    assert go(game, "activate").me.hand == ["Patient"] and aide.rested


@scene("Crepe Stand")
def _(this):
    game = negica("report")
    run_event(game.me, this(), customers=9)
    assert go(game).me.hand == ["Extra"] * 2


@scene("Karate Demonstration")
def _(this):
    game = negica("strategy")
    show = game.me.events(this())
    people = [game.me.events(PAYER, host=show, slot=slot) for slot in ("leader", "helper")]
    assert [each.hp for each in (*people, game.me.staff(PAYER))] == [2, 2, 1]


@scene("Sudden Downpour")
def _(this):
    game = ordering(this())
    seats = (game.me, game.foe, game.foe)
    events = [
        run_event(seat, project("Stall"), customers=n) for seat, n in zip(seats, (5, 1, 5), strict=True)
    ]
    go(game, "command", ("number", "1"), ("number", "2"))
    assert [each.customers for each in events] == [5, 0, 3]


@scene("Stray Fastball")
def _(this):
    for is_rested, damage in ((False, 2), (True, 4)):
        game = ordering(this())
        stall = run_event(game.foe, project("Stall"))
        aide = game.foe.events(character("Aide", hp=9), host=stall, slot="helper", rested=is_rested)
        go(game, "command")
        assert aide.damage == damage


@scene("Student Council Veto")
def _(this):
    game = ordering(command("Order", "when played: draw 3", "comedy"))
    game.foe.staff(PAYER)
    game.foe.hand(this())
    go(game, "Order", "Student Council Veto")
    assert (game.me.hand, game.me.infirmary, game.foe.hand) == (["Extra"], ["Order"], [])


@scene(
    "図書委員 しおり",
    "when this enters play: look at the top 3 cards of your deck; "
    "put up to 1 project from among them into your hand; put the rest on the bottom",
)
def _(this):
    game = negica("strategy")
    game.me.deck(project("Plan"), character("Second"), character("First"))
    game.me.hand(this())
    assert go(game, "character", "Plan").me.hand == ["Plan"]
    assert sorted(list(game.me.deck)[:2]) == ["First", "Second"]


@scene("お化け屋敷")
def _(this):
    game = negica("break")
    game.me.events(this(), face_down=True)
    game.me.staff(character("Boss"), PAYER)
    enemy = game.foe.staff(character("Enemy"))
    go(game, "open", "Boss")
    assert enemy.rested


@scene("差し入れのおにぎり")
def _(this):
    game = ordering(this())
    cards = game.me.staff(*map(character, ("One", "Two", "Three")), rested=True)
    go(game, "command", "One", "Two")
    assert [(each.rested, each.sabotage) for each in cards] == [(False, 2), (False, 2), (True, 1)]


@scene("校内放送")
def _(this):
    game = ordering(this())
    own, other = (run_event(seat, project("Stall")) for seat in game.seats)
    go(game, "command")
    assert (own.customers, other.customers) == (2, 0)


# TriNo.


@scene("Ember Courier")
def _(this):
    assert played(this()).me.counters == 3


@scene("Tidal Archivist")
def _(this):
    game = trino("battle")
    game.me.field(this())
    attack(game, "attribute", "Tidal Archivist")
    assert (len(game.foe.discard), len(game.foe.deck), len(game.me.deck)) == (2, 8, 10)


@scene("Grove Elder")
def _(this):
    game, wood = trino("play"), unit("Wood", attribute="green")
    cards = [*game.me.field(wood, this(attribute="green"), unit("Fire")), game.foe.field(wood)]
    assert [numbers(each) for each in cards] == [(2, 2, 2), *[(1, 1, 1)] * 3]


@scene("Midnight Prowler")
def _(this):
    game = trino("battle")
    game.me.field(this())
    game.foe.field(unit("Light", attribute="white"), unit("Fire"))
    attack(game, "attribute", "Midnight Prowler")
    assert game.foe.options == ["block Fire", "pass"]


@scene("Law of the Hoard")
def _(this):
    for counters, won in ((49, None), (50, [0])):
        game = trino("battle")
        game.me.field(this())
        game.me.set(counters=counters)
        game.me.choose("pass")
        assert winners(game) == won


@scene("Dawn Arbiter")
def _(this):
    law = unit("Law", rule="for all players: draw instead of searching")
    game = played(this(), mine=[law], theirs=[law, unit("Fire")])
    assert (game.me.discard, game.foe.discard) == ([], ["Law"])


@scene("Cinder Martyr")
def _(this):
    game = trino("battle")
    game.me.field(this())
    game.foe.field(unit("Light", attribute="white"))
    game.foe.set(counters=5)
    attack(game, "attribute", "Cinder Martyr")
    assert go(game, "block").foe.counters == 3


@scene("Mist Ferryman")
def _(this):
    game = trino("play")
    ferry = game.me.field(this())
    game.me.set(counters=5)
    game.foe.field(unit("Small", (3, 9, 9)), unit("Big", (4, 1, 1)))
    go(game, "activate")
    assert (game.foe.hand, game.me.counters, ferry.rested) == (["Small"], 1, True)


@scene("若葉の斥候")
def _(this):
    wood = unit("Wood", attribute="green")
    assert played(this(attribute="green"), mine=[wood]).me.hand == ["Kept", "Extra"]
    assert played(this(attribute="green"), theirs=[wood]).me.hand == ["Kept"]


@scene("白銀の門番")
def _(this):
    game = trino("battle")
    own, _ = game.me.field(this(), unit("Fire", (4, 1, 1)))
    gate = game.foe.field(this())
    assert not game.me.can(own) and gate.bottom_right == 1
    attack(game, "number", "Fire")
    assert go(game, "block", "top_right", "bottom_right").foe.field == ["白銀の門番"]


@scene("決闘の掟", "on your turn, for your opponent: lose if you have 20 or more damage")
def _(this):
    for damage, won in (((20, 19), None), ((0, 20), [0])):
        game = trino("battle")
        game.me.field(this())
        for seat, amount in zip(game.seats, damage, strict=True):
            seat.set(damage=amount)
        assert winners(game) == won


@scene("黒衣の徴税人", "when this hits the player: your opponent discards 1")
def _(this):
    game = trino("battle")
    game.me.field(this())
    game.foe.hand(unit("Lost"), unit("Kept"))
    attack(game, "attribute", "黒衣の徴税人")
    game.foe.choose("Lost")
    assert game.foe.discard == ["Lost"]


# Amaterasu


@scene("Lantern Fox")
def _(this):
    game = summoning(this(), yokai("White Fox"), yokai("Ogre"))
    assert go(game, "activate", ("choose", "Lantern Fox"), ("choose", "White Fox")).me.hand == ["Ogre"]


@scene("Kappa Ferryman")
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    ogre = game.foe.field(yokai("Ogre", 50))
    assert not go(game, "activate").me.can("activate") and ogre.attack == 20


@scene("Oni Drummer")
def _(this):
    game = duel("prebattle", teams="2v2")
    drummer, *_ = game.me.field(this(), yokai("Red Oni"), yokai("Crow"))
    ally_of(game).field(yokai("Old Oni"))
    game.foe.field(yokai("Blue Oni"))
    assert drummer.attack == 50


@scene("Old Nurikabe")
def _(this):
    game = duel("prebattle")
    wall, _ = game.me.field(this(), yokai("Ogre", 50, "activate: destroy all other yokai"))
    game.foe.field(yokai("Crow"))
    go(game, "activate").me.choose("pass")
    assert (game.me.graveyard, game.foe.graveyard, game.me.can(wall)) == ([], ["Crow"], False)


@scene("Mirror Tengu")
def _(this):
    game = duel("prebattle")
    game.me.field(yokai("Ogre", 1, ama.DESTROYS))
    game.foe.field(this(), yokai("Ward"))
    go(game, "activate", ("choose", "Ward"), "Mirror Tengu")
    assert (game.foe.field, game.foe.hand) == (["Ward"], ["Mirror Tengu"])


@scene("Grudge Cat")
def _(this):
    game = duel("battle")
    game.me.field(yokai("Ogre", 50), yokai("Spare"))
    game.foe.field(this(), yokai("Other"))
    assert go(game, "Ogre", "Grudge Cat").me.deck == ["Ogre"]


@scene("Gambling Tanuki")
def _(this):
    seen = {}
    for seed in range(25):
        game = duel("prebattle", seed=seed)
        game.me.field(this())
        game.foe.field(yokai("Ogre"))
        go(game, "activate")
        seen[last_roll(game)] = len(game.me.graveyard), len(game.foe.graveyard)
    assert seen == {1: (1, 0), 2: (0, 0), 3: (0, 0), 4: (0, 0), 5: (0, 1), 6: (0, 1)}


@scene("Mermaid of Wakasa")
def _(this):
    game = duel("prebattle", teams="2v2")
    game.me.field(this())
    ama.put_out(ally_of(game))
    assert (ama.out(go(game, "activate")), game.me.graveyard) == ([], ["Mermaid of Wakasa"])


@scene("峠の雪女")
def _(this):
    game = duel("prebattle")
    assert [game.me.field(this()).attack, game.foe.field(yokai("Ogre", 50)).attack] == [10, 40]


@scene("鎌鼬の長兄")
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    game.foe.field(yokai("Weak", 50), yokai("Strong", 51))
    assert go(game, "activate").foe.field == ["Strong"]


@scene(
    "蔵の座敷童子",
    "when summoned: may (roll a die; gain the right to summon number X), where X is the roll",
)
def _(this):
    game = summoning(this())
    ama.character(game, game.me, *ama.six())
    go(game, "activate", ("choose", "蔵の座敷童子"))
    assert game.me.options == [f"summon {ama.six()[last_roll(game) - 1]['name']}", "pass"]


@scene(
    "送り提灯", 'when this is destroyed: may summon a friendly yokai not named "送り提灯" in your graveyard'
)
def _(this):
    game = duel("prebattle")
    game.me.field(this(), yokai("Ogre", 1, "activate: destroy all other yokai"))
    game.me.graveyard(yokai("Bones"))
    assert go(game, "activate").me.field == ["Ogre", "Bones"]


# Doctor Who


@scene("Nell Harrow, Cartographer")
def _(this):
    game = doctor_who("preparation")
    game.me.deck(creature("Ninth", traits="doctor"), creature("Top"))
    game.me.hand(this())
    assert go(game, ("zone", "past"), "Nell Harrow, Cartographer", "Ninth").me.hand == ["Top", "Ninth"]


@scene("Brass Legionary")
def _(this):
    for time, size in ((who.STACK, 1), (who.STACK[2:], 2)):
        legionary = doctor_who("combat", my_time=time).me.past(this())
        assert (legionary.energy, legionary.substance) == (size, size)


@scene("Hourglass Leech")
def _(this):
    game = doctor_who("combat")
    game.me.past(this())
    game.foe.hand(creature("Lost"))
    assert "Lost" in go(game, "attack").foe.discard and len(game.foe.time) == 5


@scene("Portable Force Wall")
def _(this):
    game, aide = doctor_who("combat"), creature("Aide", era="any")
    game.me.past(this())
    cards = game.me.past(aide), game.me.future(aide), game.foe.past(aide)
    assert [each.substance for each in cards] == [2, 1, 1]


@scene("Chronal Scanner")
def _(this):
    game = doctor_who("combat")
    scanner = game.me.past(this())
    game.me.hand(creature("Old"))
    assert go(game, "activate", ("discard", "Old")).me.hand == ["Extra"] and scanner.rested


@scene("The Frozen Hour")
def _(this):
    game = doctor_who("episodes")
    give_episode(game.me, "past", this(solve=2), working=True)
    game.me.past(creature("Hero"), creature("Aide", support=2))
    game.foe.past(creature("Prey"), creature("Friend", support=2))
    assert game.me.can("solve")
    game.me.choose("pass", "Hero", "Prey")
    assert game.foe.can("support")  # seat 0 had nothing to give, and so was not asked


@scene("Run for It!")
def _(this):
    game, hero = fighting(this())
    assert go(game, hero, "flash").me.hand == ["Hero"] and len(game.foe.time) == 6


@scene("Flash of Insight")
def _(this):
    game = doctor_who("episodes")
    give_episode(game.me, "past", episode("Easy", 4))
    give_episode(game.me, "future", episode("Hard", 5))
    give_episode(game.foe, "present", episode("Theirs", 1))
    game.me.hand(this())
    game.me.choose("pass", "flash", "Easy")
    assert game.foe.discard == ["Easy"]


@scene(
    "見習い技師ポピー",
    "when this is put into the discard pile from play: may return a resource in your discard pile to hand",
)
def _(this):
    game = doctor_who("combat")
    game.me.past(this())
    game.me.discard(resource("Crate"))
    game.me.hand(flash("Zap", "when played: destroy all creatures"))
    assert go(game, "Zap").me.hand == ["Crate"]


@scene("時の灯台")
def _(this):
    game, aide = doctor_who("normalise"), creature("Aide", era="any")
    game.me.past(this())
    cards = [zone(aide, rested=True) for zone in (game.me.past, game.me.future)]
    go(game)
    assert [each.rested for each in cards] == [False, True]


@scene("霧の都の失踪事件")
def _(this):
    game = doctor_who("normalise")
    give_episode(game.foe, "past", this(), working=True)
    for seat in game.seats:
        seat.hand(creature("Held"))
    assert (go(game).me.hand, game.foe.discard) == (["Held"], ["Held"])


@scene("時間酔い")
def _(this):
    game, hero = fighting(this())
    game.me.choose(hero, "Prey", "flash")
    assert "D25 Hero (5/1) and Prey (-2/2) draw." in game.log


# Cyberpunk


@scene(
    'Dex "Deadbolt" Okafor',
    "while this is a defending runner, always: this gets +2 short offense and +2 defense",
)
def _(this):
    game, _ = raid(location("Bank", m_sec=9), short=2)
    dex = game.foe.runners(this())
    cyb.attack(game, "Bank", "Merc", defenders=[dex])
    go(game)
    assert (game.me.runners, dex.zone, dex.short) == ([], "runners", 0)


@scene("Glitch Marlowe", "when this helps to solve an operation: gain 3 ops points")
def _(this):
    for team, ops in ((["Merc"], 0), (["Merc", "Glitch Marlowe"], 3)):
        game, _ = job()
        game.me.runners(this())
        game.me.choose("Job", *team, "go")
        assert go(game).me.ops == ops


@scene("Neon Noodle Bar")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    assert go(game, "play").me.hand == ["Spare"]


@scene("Hijack the Convoy")
def _(this):
    game, _ = job(this())
    game.me.gear_trash(equipment("Rope"), cyber("Arm"))
    assert go(game, "solve", "Merc", "go").me.stash == ["Rope"]


@scene("Targeting Optics")
def _(this):
    game = cyberpunk("shopping")
    merc = hire(game.me, runner("Merc"), this())
    assert not go(game, "activate").me.can("activate") and merc.long == 3


@scene(
    "EMP Grenade", "activate (trash this): choose target runner; rest all cyber parts attached to that card"
)
def _(this):
    game = cyberpunk("shopping")
    hire(game.me, runner("Merc"), this(), cyber("Own"))
    hire(game.foe, runner("Guard"), cyber("Arm"), equipment("Rope"))
    go(game, "activate", "Guard")
    rested = [card.face.name.en for card in game.game.cards_in("runners") if card.rested]
    assert (rested, game.me.gear_trash) == (["Arm"], ["EMP Grenade"])


@scene("Rolling Blackout")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    bank = game.foe.locations(location("Bank", e_sec=6, m_sec=7))
    go(game, "Rolling Blackout")
    assert (bank.e_sec, bank.m_sec) == (1, 2)


@scene("Customs Raid")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    hire(game.foe, runner("Merc"), equipment("Cheap", cost=5), equipment("Dear", cost=6), cyber("Arm"))
    assert go(game, "Customs Raid").foe.gear_trash == ["Cheap"]


@scene("闇医者サクマ")
def _(this):
    game = cyberpunk("shopping")
    game.me.runners(this())
    game.me.hand(cyber("Arm", cost=1), equipment("Rope", cost=1))
    assert game.me.can("Arm") and not game.me.can("Rope")


@scene("会員制クラブ「電脳楼」", "always: your rockers get +2 style")
def _(this):
    game, star = cyberpunk("shopping"), runner("Star", roles="rocker")
    game.me.locations(this())
    cards = [*game.me.runners(star, runner("Merc")), game.foe.runners(star)]
    assert [each.style for each in cards] == [2, 0, 0]


@scene("試作型防弾コート")
def _(this):
    game = cyberpunk("shopping")
    merc = hire(game.me, runner("Merc"), this())
    assert not go(game, "activate").me.can("activate") and merc.defense == 4


@scene("緊急招集")
def _(this):
    game = cyberpunk("shopping")
    game.me.hand(this())
    own, other = (seat.runners(runner("Merc"), rested=True) for seat in game.seats)
    assert (go(game, "緊急招集").me.hand, own.rested, other.rested) == (["Extra"], False, True)
