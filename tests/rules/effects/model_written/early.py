"""A scene for each card of `early.tsv`. `this` makes the card's row."""

from tests.rules.amaterasu import cast as ama
from tests.rules.amaterasu.cast import duel, yokai
from tests.rules.cyberpunk import cast as cyb
from tests.rules.cyberpunk.cast import cyber, cyberpunk, hire, location, runner, sponsor
from tests.rules.doctor_who import cast as who
from tests.rules.doctor_who.cast import creature, doctor_who, flash, give_episode
from tests.rules.effects.model_written.cards import go, scene
from tests.rules.effects.model_written.tables import PAYER, TAG, ally_of, fighting, played, summoning
from tests.rules.negica.cast import character, command, negica, project, run_event
from tests.rules.trino.cast import attack, trino, unit

# NEGICA


@scene("Flyer Girl Mio", "when played: put 1 customer on a friendly event")
def _(this):
    game = negica("strategy")
    own, other = (run_event(seat, project("Stall")) for seat in game.seats)
    secret = game.me.events(project("Secret"), face_down=True)
    game.me.hand(this())
    go(game, "Flyer Girl Mio", "to_staff")
    assert (own.customers, other.customers, secret.customers) == (1, 0, 0)


@scene("Kendo Club Captain", "while this is a guarding character, always: this gets +2 sabotage")
def _(this):
    game = negica("sabotage")
    game.me.staff(character("Boxer", 1, 1), character("Fencer", 1, 2))
    run_event(game.foe, project("Stall"))
    captain = game.foe.staff(this(hp=9))
    assert captain.sabotage == 1
    go(game, "Boxer", "Fencer", "Stall", captain)
    assert (game.me.infirmary, captain.sabotage) == (["Boxer", "Fencer"], 1)


@scene("Tireless Class Rep")
def _(this):
    game = negica("strategy")
    game.me.staff(this(), character("Bully", effect="activate: send target character to the infirmary"))
    game.me.infirmary(character("Patient"), project("Flop"))
    go(game, "activate", "Tireless Class Rep")
    assert (game.me.hand, game.me.infirmary) == (["Patient"], ["Flop", "Tireless Class Rep"])


@scene("Chemistry Club Menace")
def _(this):
    game = negica("strategy")
    menace = game.me.staff(this())
    game.me.hand(character("Spare"))
    aide = game.foe.events(character("Aide", hp=3), host=run_event(game.foe, project("Stall")), slot="helper")
    go(game, "activate")
    assert (aide.damage, menace.rested, game.me.infirmary) == (2, True, ["Spare"])


@scene("Haunted Classroom", "when this is attacked: deal 1 damage to both tag members")
def _(this):
    game = negica("sabotage")
    boxer, fencer, idler = game.me.staff(*TAG, character("Idler", hp=3))
    run_event(game.foe, this(), customers=5)
    game.me.choose("Boxer", "Fencer", "Haunted Classroom")
    assert (boxer.damage, fencer.damage, idler.damage) == (1, 1, 0)


@scene("Yakisoba Stand")
def _(this):
    game = negica("report")
    run_event(game.me, this(), customers=9)
    game.me.hand(character("Old"))
    go(game, ("discard", "Old"))
    assert (game.me.hand, game.me.infirmary) == (["Extra", "Extra"], ["Old"])


@scene(
    "Surprise Inspection",
    "when played: choose one — • remove up to 2 customers from target event • rest all enemy helpers",
)
def _(this):
    for answers, result in (([("mode", "0"), ("number", "1")], (4, 0)), ([("mode", "1")], (5, 2))):
        game = negica("strategy")
        game.me.staff(PAYER)
        game.me.hand(this())
        run_event(game.me, project("Own"), helpers=[character("Friend")])
        stall = run_event(game.foe, project("Stall"), helpers=[character("Aide")] * 2, customers=5)
        go(game, "command", *answers)
        assert (stall.customers, sum(card.rested for card in game.game.cards_in("events"))) == result


@scene(
    "Teacher's Coming!",
    "when played: negate the command that this answers "
    "unless that effect's player rests a friendly ready staff member",
)
def _(this):
    for staff, drawn in (([], []), ([character("Spare")], ["Extra"])):
        game = negica("strategy")
        game.me.staff(PAYER, *staff)
        game.me.hand(command("Order", cost="comedy"))
        game.foe.staff(PAYER, character("Idler"))
        game.foe.hand(this())
        go(game, "Order", "Teacher's Coming!")
        assert game.me.hand == drawn and all(card.rested for card in game.game.cards("staff", 0))


@scene("放送部のアナウンサー", "while this is a leader, always: this card's event gets -1 difficulty")
def _(this):
    game = negica("strategy")
    led, helped = run_event(game.me, project("Show"), this()), run_event(game.me, project("Stall"))
    game.me.events("放送部のアナウンサー", host=helped, slot="helper")
    assert (led.difficulty, helped.difficulty) == (8, 9)


@scene("後夜祭ライブ", "when this opens: if there are 2 or more friendly art staff, put 2 customers on this")
def _(this):
    for others, customers in ((1, 0), (2, 2)):
        game = negica("break")
        live = game.me.events(this(), face_down=True)
        game.me.staff(character("Singer"), PAYER, *[character("Fan")] * others)
        game.foe.staff(*TAG)
        go(game, "open", "Singer")
        assert live.customers == customers


@scene("差し入れのおにぎり")
def _(this):
    game = negica("strategy")
    _, boxer = game.me.staff(PAYER, TAG[0])
    game.me.hand(this())
    go(game, "command", ("choose", boxer))
    assert (boxer.hp, game.me.hand) == (5, ["Extra"])
    game.pass_until(turn=4)
    assert boxer.hp == 3


@scene("緊急呼び出し")
def _(this):
    game = negica("strategy")
    for seat in game.seats:
        seat.staff(PAYER)
        seat.hand(this())
    game.me.hand(character("Recruit"))
    assert not game.me.can("command")
    go(game, "Recruit", "command", ("choose", "Recruit"))
    assert (game.me.staff, game.foe.infirmary) == (["Payer"], ["緊急呼び出し"])


# TriNo.


@scene("Ember Archivist")
def _(this):
    game = played(this())
    assert (len(game.foe.discard), len(game.foe.deck), len(game.me.deck)) == (3, 7, 10)


@scene(
    "Tidal Standard-Bearer",
    "always: your other blue cards get +1 top right and +1 bottom right and +1 bottom left",
)
def _(this):
    game, sea = trino("play"), unit("Sea", attribute="blue")
    cards = [*game.me.field(sea, this(attribute="blue"), unit("Fire")), game.foe.field(sea)]
    assert [each.top_right + each.bottom_right + each.bottom_left for each in cards] == [6, 3, 3, 3]


@scene(
    "Dandelion Colossus",
    'when this is destroyed: create 2 "Seed" tokens with top right 1 and bottom right 1 and bottom left 1; '
    "that card becomes green for good",
)
def _(this):
    game = trino("play", known=[unit("Seed", (0, 5, 0), "green")])
    game.me.field(this())
    game.me.hand(unit("Axe", effect="when played: destroy all other cards"), unit("Kept"))
    go(game, "Axe")
    assert game.me.field == ["Axe", "Seed", "Seed"]
    seed = game.game.cards("field", 0)[-1]
    assert [game.game.value(seed, each) for each in ("top_right", "bottom_right", "bottom_left")] == [1, 1, 1]


@scene("Pale Duelist", "always: this cannot be blocked by cards with top right 3 or less")
def _(this):
    game = trino("battle")
    game.me.field(this())
    game.foe.field(unit("Low", (3, 9, 9)), unit("High", (4, 1, 1)))
    attack(game, "attribute", "Pale Duelist")
    assert game.foe.options == ["block High", "pass"]


@scene("Night Toll Collector")
def _(this):
    game = trino("play")
    game.me.field(this())
    game.me.hand(unit("Kept"))
    game.me.set(counters=9)
    game.foe.field(unit("Awake"))
    game.foe.field(unit("Asleep"), unit("Dozing"), rested=True)
    go(game, "activate", "Asleep")
    assert (game.me.counters, game.foe.field) == (5, ["Awake", "Dozing"])
    assert game.me.asked and not game.me.can("activate")


@scene(
    "Crown of Five Colors",
    "at the end of your turn: if the number of different attributes among your cards is 5 or more, "
    "win the game",
)
def _(this):
    for last, has_won in (("white", False), ("black", True)):
        game = trino("battle")
        colours = ("blue", "green", "white", last)
        game.me.field(this(), *(unit(f"Unit {at}", attribute=each) for at, each in enumerate(colours)))
        game.foe.field(unit("Night", attribute="black"))
        game.me.choose("pass")
        assert (game.result is not None and list(game.result.winners) == [0]) == has_won


@scene("Law of Wounds")
def _(this):
    for holder, damage, winners in ((0, (20, 0), [1]), (0, (19, 20), [0]), (1, (20, 20), None)):
        game = trino("battle")
        game.seats[holder].field(this())
        for seat, amount in zip(game.seats, damage, strict=True):
            seat.set(damage=amount)
        assert (game.result and list(game.result.winners)) == winners


@scene(
    "Mirror Moth",
    "when this blocks: may (choose an attribute; this becomes the chosen attribute this turn)",
)
def _(this):
    game = trino("battle")
    game.me.field(unit("Wood", attribute="green"))
    game.foe.field(this())
    attack(game, "attribute", "Wood")
    go(game, "block", "blue")
    assert (game.me.field, game.foe.field) == ([], ["Mirror Moth"])
    assert "Now Blue" in str(game.me.view().zones)
    game.pass_until(turn=4)
    assert "Now Blue" not in str(game.me.view().zones)


@scene("墓守のカラス")
def _(this):
    game = trino("play")
    game.me.hand(this(), unit("Toss", effect="when played: discard 1"))
    game.foe.hand(unit("Kept"))
    go(game, "Toss")
    assert (game.me.counters, game.me.discard) == (3, ["墓守のカラス"])


@scene("紅蓮の突撃兵", "when this attacks: this gets +1 top right this turn for each friendly red card")
def _(this):
    game = trino("battle")
    soldier, *_ = game.me.field(this(), unit("Fire"), unit("Sea", attribute="blue"))
    game.foe.field(unit("Flame"))
    attack(game, "attribute", "紅蓮の突撃兵")
    assert soldier.top_right == 3


@scene("白紙の審判", "when this enters play: destroy all black cards")
def _(this):
    cards = [unit("Night", attribute="black"), unit("Fire")]
    game = played(this(), mine=cards, theirs=cards)
    assert game.me.discard == ["Night"] and game.foe.discard == ["Night"]


@scene("沈黙の図書館", "for all players: draw instead of searching")
def _(this):
    for holder in (0, 1):
        game = trino("play")
        game.seats[holder].field(this())
        game.me.deck(unit("Top"), unit("Topmost"))
        game.me.hand(unit("Scout", effect="when played: search for 2 cards"))
        assert go(game, "Scout").me.hand == ["Top", "Topmost"]


# Amaterasu


@scene("Lantern Fox")
def _(this):
    seen = set()
    for seed in range(4):
        game = summoning(this(), yokai("White Fox"), yokai("Ogre"), seed=seed)
        game.me.choose("activate", "Lantern Fox")
        is_high = any(f"rolls a {roll}" in line for line in game.log for roll in (4, 5, 6))
        go(game, *[("choose", "White Fox")] * is_high)
        assert game.me.hand == ["Ogre"] + ["White Fox"] * (not is_high)
        seen.add(is_high)
    assert seen == {True, False}


@scene("Oni Warlord")
def _(this):
    game = duel("prebattle", teams="2v2")
    cards = [*game.me.field(this(), yokai("Red Oni"), yokai("Crow")), game.foe.field(yokai("Blue Oni"))]
    ally = ally_of(game)
    assert [each.attack for each in (*cards, ally.field(yokai("Old Oni")))] == [10, 31, 1, 1, 31]


@scene(
    "Mirror Tengu",
    "when an enemy yokai activates an effect: may return this to the deck; if you do, negate that effect",
)
def _(this):
    game = duel("prebattle")
    game.me.field(yokai("Ogre", 1, ama.DESTROYS))
    game.foe.field(this(), yokai("Ward"))
    go(game, "activate", ("choose", "Ward"), "Mirror Tengu")
    assert (game.foe.field, game.foe.deck) == (["Ward"], ["Mirror Tengu"])


@scene("Snow Widow", "once a turn, activate: halve the attack of target enemy yokai this turn")
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    ogre = game.foe.field(yokai("Ogre", 50))
    go(game, "activate")
    assert ogre.attack == 25 and not game.me.can("activate")
    game.pass_until(turn=4)
    assert ogre.attack == 50


@scene("Grudge Cat")
def _(this):
    game = duel("battle")
    game.me.field(yokai("Ogre", 50), yokai("Spare"))
    game.foe.field(this(), yokai("Other"))
    go(game, "Ogre", "Grudge Cat")
    assert (game.me.graveyard, game.foe.graveyard) == (["Ogre"], ["Grudge Cat"])


@scene(
    "Stubborn Nurikabe",
    "always: this cannot attack\nonce a turn, if this would be destroyed, instead: prevent that",
)
def _(this):
    game = duel("battle")
    wall, *_ = game.me.field(this(), yokai("Ogre", 50), yokai("Giant", 50))
    game.foe.field(this())
    assert not game.me.can(wall)
    assert go(game, "Ogre", "fight").foe.graveyard == []
    assert go(game, "Giant", "fight").foe.graveyard == ["Stubborn Nurikabe"]


@scene("Mermaid Nun", "activate (discard this): bring back a player of your team")
def _(this):
    game = duel("prebattle", teams="2v2")
    game.me.field(this())
    ama.put_out(ally_of(game))
    go(game, "activate")
    assert (ama.out(game), game.me.graveyard) == ([], ["Mermaid Nun"])


@scene(
    "Starving Gashadokuro",
    "at the end of your turn: if there are 3 or more yokai in an opponent's graveyard, "
    "deal damage to an opponent",
)
def _(this):
    for dead, out in ((2, []), (3, [3])):
        game = duel("battle", teams="2v2")
        game.me.field(this())
        game.me.graveyard(*[yokai("Bones")] * 3)
        game.foe.graveyard(*[yokai("Bones")] * dead)
        go(game, "pass", *[("player", "3")] * len(out))
        assert ama.out(game) == out


@scene("河童の薬売り", 'once a turn, activate: summon target "河童" yokai in your graveyard')
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    game.me.graveyard(yokai("川の河童"), yokai("Ogre"))
    game.foe.graveyard(yokai("山の河童"))
    assert go(game, "activate").me.field == ["河童の薬売り", "川の河童"]


@scene("座敷童子", "for you: technique +1")
def _(this):
    game = duel("prebattle")
    game.me.field(this())
    assert [game.game.dice_to_roll(seat) for seat in (0, 1)] == [1, 0]


@scene("つむじ鎌鼬")
def _(this):
    game = summoning(this())
    game.foe.field(yokai("Weak", 50), yokai("Strong", 51))
    assert go(game, "activate", "つむじ鎌鼬").foe.field == ["Strong"] and game.me.graveyard == []


@scene(
    "八百八狸の親分",
    'activate (return a card in your hand to the deck): create 2 "子狸" tokens with attack 20',
)
def _(this):
    game = duel("prebattle")
    game.face(yokai("子狸"))
    game.me.field(this())
    game.me.hand(yokai("Spare"))
    go(game, "activate", ("choose", "Spare"))
    assert [game.game.value(card, "attack") for card in game.game.cards("field", 0)] == [10, 20, 20]
    assert game.me.deck == ["Spare"]


# Doctor Who


@scene(
    "Clockwork Legionary",
    "while your top time card is a past card, always: this gets +1 energy and +1 substance",
)
def _(this):
    for time, size in ((who.STACK, 1), (who.STACK[2:], 2)):
        legionary = doctor_who("combat", my_time=time).me.past(this())
        assert (legionary.energy, legionary.substance) == (size, size)


@scene("Nell Harper, Reporter", "when this enters play: may search for 1 Doctor")
def _(this):
    game = doctor_who("preparation")
    game.me.deck(creature("Ninth", traits="doctor"), creature("Top"))
    game.me.hand(this())
    go(game, ("zone", "past"), "Nell Harper, Reporter", "Ninth")
    assert game.me.hand == ["Top", "Ninth"] and any("Ninth" in line for line in game.log)


@scene("Chronovore Larva")
def _(this):
    game = doctor_who("combat")
    game.me.past(this(energy=3, substance=3))
    game.foe.past(creature("Prey"))
    game.foe.hand(creature("Lost"))
    assert go(game, "attack", ("name", "Prey")).foe.discard == ["Prey", "Lost"]


@scene(
    "Stasis Projector",
    "activate (turn this sideways): turn target creature here sideways; "
    "keep that card from standing in the next preparation",
)
def _(this):
    game = doctor_who("combat")
    projector, frozen = game.me.past(this()), game.foe.past(creature("Frozen"))
    game.foe.future(creature("Far", era="future"))
    go(game, "activate")
    assert projector.rested and frozen.rested
    who.next_turn(game)
    assert frozen.rested


@scene("Field Laboratory")
def _(this):
    game = doctor_who("episodes")
    aide = creature("Aide", support=1, traits="assistant", era="any")
    _, near = game.me.past(this(), aide)
    far, foe = game.me.future(aide), game.foe.past(aide)
    give_episode(game.me, "past", who.episode("Riddle", 2))
    assert (near.support, far.support, foe.support) == (2, 1, 1)
    assert go(game, "Riddle", near).me.hand == ["Extra"]


@scene(
    "The Hungry Fog",
    "at the end of the solver's turn: discard a solver's creature here; otherwise, take 1 hit",
)
def _(this):
    for near, left in (([creature("Victim")], 6), ([], 5)):
        game = doctor_who("normalise")
        give_episode(game.me, "past", this(), working=True)
        game.me.past(*near)
        game.me.future(creature("Far", era="future"))
        game.me.hand(creature("Held"))
        game.foe.past(creature("Enemy"))
        go(game)
        assert (len(game.me.time), game.me.past, game.me.hand) == (left, ["The Hungry Fog"], ["Held"])


@scene(
    "Reverse the Flow",
    "during combat, when played: swap the energy and substance of a main combatant this turn",
)
def _(this):
    game, hero = fighting(this())
    game.me.choose(hero, "pass", "Prey", "flash")
    assert sorted(game.me.options) == ["choose Hero", "choose Prey"]
    game.me.choose(hero)
    assert "D25 Hero (1/5) beats Prey (0/4)." in game.log and hero.energy == 5


@scene(
    "Borrowed Hour",
    "on your opponent's turn, after combat is declared, when played: stand up to 2 friendly creatures",
)
def _(this):
    game = doctor_who("combat")
    game.me.past(creature("Hero"))
    game.me.past(creature("Tired"), rested=True)
    cards = game.foe.past(creature("One"), creature("Two"), creature("Three"), rested=True)
    for seat in game.seats:
        seat.hand(this())
    game.me.choose("Hero")
    assert not game.me.can("flash")
    go(game, "flash", "One", "Two")
    assert [each.rested for each in cards] == [False, False, True] and game.me.hand == ["Borrowed Hour"]


@scene("時空の漂流者", "when this is destroyed: draw 1; if this was in the future, draw 2 instead")
def _(this):
    for zone, count in (("past", 1), ("future", 2)):
        game = doctor_who("combat", zone="present")
        getattr(game.me, zone)(this(era="any"))
        game.me.hand(flash("Zap", "when played: destroy all creatures"))
        game.me.choose("Zap")
        assert len(game.me.hand) == count


@scene("緊急転送装置")
def _(this):
    game = doctor_who("combat")
    game.me.past(this(), creature("Near"))
    game.me.future(creature("Far", era="future"))
    game.foe.past(creature("Enemy"))
    go(game, "activate")
    assert (game.me.hand, game.me.discard) == (["Near"], ["緊急転送装置"])


@scene("凍りついたロンドン", "always: all solver's creatures here get -1 energy and cannot support")
def _(this):
    game, aide = doctor_who("combat"), creature("Aide", 3, 3, 2, "any")
    give_episode(game.me, "past", this(), working=True)
    cards = game.me.past(aide), game.me.future(aide), game.foe.past(aide)
    assert [(each.energy, game.game.support_of(each.card)) for each in cards] == [(2, 0), (3, 2), (3, 2)]


@scene(
    "運命の分岐点",
    "during combat, when played: choose one — • a creature gets +2 energy this turn • destroy a resource",
)
def _(this):
    for mode, result in (("0", (7, 1, [])), ("1", (5, 1, ["Crate"]))):
        game, hero = fighting(this())
        go(game, "Hero", "flash", ("mode", mode), *[("choose", hero)] * (mode == "0"))
        assert (hero.energy, hero.substance, list(game.foe.discard)) == result


# Cyberpunk


@scene(
    "Kestrel Dynamics",
    "always: your weapons cost 1 less\nactivate (rest this, discard 1): draw 1 from your gear deck",
)
def _(this):
    game = cyberpunk("shopping")
    kestrel = game.me.sponsor(this(income=2))
    hire(game.me, runner("Merc"))
    game.me.hand(cyb.weapon("Gun", cost=3), cyb.equipment("Rope", cost=3))
    assert game.me.can("play", "Gun") and not game.me.can("play", "Rope")
    go(game, "activate", ("discard", "Rope"))
    assert kestrel.rested and game.me.hand == ["Gun", "Spare"]


@scene("The Neon Lotus")
def _(this):
    game = cyberpunk("shopping", players=3)
    game.me.locations(this())
    game.me.hand(cyb.event("Fire", "when played: trash all locations"))
    for seat in game.seats:
        seat.set(ops=7)
    assert [seat.ops for seat in go(game, "Fire").seats] == [7, 2, 2]


@scene(
    "Datavault Heist",
    "always: this can be run only by teams with a netrunner\nwhen this is solved: draw 2",
)
def _(this):
    for roles in ("", "netrunner"):
        game = cyberpunk("action")
        game.me.operations(this())
        game.me.runners(runner("Thug"), runner("Hacker", roles=roles))
        assert game.me.can("solve") == bool(roles)
    game.me.choose("solve")
    assert game.me.options == ["send Hacker"]
    game.me.choose("Hacker", "Thug", "go")
    assert go(game, ("draw_all", "runs")).me.hand == ["Extra", "Extra"]


@scene("Razor Annie")
def _(this):
    game = cyberpunk("shopping")
    annie = hire(game.me, this(short=3), cyber("Arm"), cyber("Eye", "eyes"), cyb.equipment("Rope"))
    hire(game.me, runner("Merc"), cyber("Arm"))
    assert annie.short == 5


@scene(
    "Glitch, Street Prophet",
    "in your legwork, activate (rest this, pay 2 EB): target location gets -3 E-Sec this turn",
)
def _(this):
    game = cyberpunk("shopping")
    patron, glitch = game.me.sponsor(sponsor(income=2)), game.me.runners(this())
    bank = game.foe.locations(location("Bank", e_sec=5))
    assert not game.me.can("activate")
    game.pass_until("legwork")
    go(game, "activate")
    assert (bank.e_sec, glitch.rested, patron.rested) == (2, True, True)


@scene(
    "Adrenal Booster",
    "activate (rest this): this card's runner gets +4 short offense for this run; "
    "at the end of this run, this card's runner gets -1 empathy for good",
)
def _(this):
    game = cyberpunk("action")
    merc = hire(game.me, runner("Merc", short=1), this())
    game.me.operations(cyb.operation("Job", m_sec=5, ops=3))
    go(game, "activate")
    assert (merc.short, merc.empathy) == (5, 6)
    go(game, "Job", "Merc", "go")
    assert (game.me.ops, merc.short, merc.empathy) == (3, 1, 5)


@scene("EMP Grenade", "activate (trash this): rest all enemy cyber parts attached to a fighting runner")
def _(this):
    game = cyberpunk("action")
    hire(game.me, runner("Merc"), this(), cyber("Own"))
    hire(game.foe, runner("Guard"), cyber("Arm"))
    hire(game.foe, runner("Idler"), cyber("Eye", "eyes"))
    game.foe.locations(location("Bank", m_sec=9))
    cyb.attack(game, "Bank", "Merc", defenders=["Guard"])
    go(game, "activate")
    rested = [card.face.name.en for card in game.game.cards_in("runners") if card.rested and card.host >= 0]
    assert (rested, game.me.gear_trash) == (["Arm"], ["EMP Grenade"])


@scene(
    "Contract Hit",
    "as an additional cost to play this: rest a friendly solo\n"
    "when played: trash target runner other than legendary runners with cost 6 or less",
)
def _(this):
    for is_used in (True, False):
        game = cyberpunk("shopping")
        solo = game.me.runners(runner("Solo", roles="solo", cost=9), rested=is_used)
        game.me.hand(this())
        game.foe.runners(runner("Mark", cost=6), runner("Star", legendary="yes"))
        game.foe.runners(runner("Dear", cost=7, roles="solo"))
        assert game.me.can("Contract Hit") != is_used
    go(game, "Contract Hit")
    assert solo.rested and game.foe.runners == ["Star", "Dear"]


@scene("闇医者ドク・サイトウ", "when this enters play: may return a cyber part in your gear trash to hand")
def _(this):
    game = cyberpunk("shopping")
    game.me.gear_trash(cyber("Arm"), cyb.weapon("Gun"))
    game.me.hand(this())
    assert go(game, "play").me.hand == ["Arm"]


@scene(
    "高架下のブラックマーケット",
    "at the start of your turn: if there are 3 or more cards in your stash, gain 2 ops points",
)
def _(this):
    for stashed, ops in ((2, 0), (3, 2)):
        game = cyberpunk("draw")
        game.me.locations(this())
        game.me.stash(*[cyb.equipment("Rope")] * stashed)
        assert game.start().me.ops == ops


@scene(
    "光学迷彩コート",
    "always: this card's runner cannot be arrested and cannot be targeted by enemy events",
)
def _(this):
    game = cyberpunk("shopping")
    game.me.runners(runner("Cop", roles="cop", effect="activate: arrest target enemy runner"))
    game.me.runners(runner("Jammer", effect="activate: rest target enemy runner"))
    game.me.hand(cyb.event("Sniper", "when played: trash target enemy runner"))
    ghost = hire(game.foe, runner("Ghost"), this())
    assert not game.me.can("Sniper") and not game.me.can("activate", "Cop")
    go(game, ("activate", "Jammer"))
    assert ghost.rested


@scene("全市停電", "when played: set the E-Sec of all locations to 0 this turn; all players discard 1")
def _(this):
    game = cyberpunk("shopping")
    banks = [seat.locations(location("Bank", e_sec=5)) for seat in game.seats]
    for seat in game.seats:
        seat.hand(runner("Rookie"))
    game.me.hand(this())
    go(game, "全市停電")
    assert [each.e_sec for each in banks] == [0, 0] and game.me.hand == [] and game.foe.hand == []
