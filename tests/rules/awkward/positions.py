"""A seeded mid-game table for each game, crowded or sparse, with one awkward card in hand or in play."""

from rules.testing import card
from tests.rules.amaterasu import cast as amaterasu
from tests.rules.cyberpunk import cast as cyberpunk
from tests.rules.doctor_who import cast as doctor_who
from tests.rules.negica import cast as negica
from tests.rules.trino import cast as trino


def _sampler(rng):
    share = rng.choice([0.2, 0.7, 1])
    return lambda *rows: [row for row in rows if rng.random() < share]


def _negica(rng, name, kind, effect, in_hand):
    character, project = negica.character, negica.project
    game = negica.negica(rng.choice(["strategy", "sabotage", "recruit"]), seed=rng.randrange(999))
    row = {"character": character, "project": project, "command": negica.command}[kind](name, effect=effect)
    for seat in game.seats:
        some = _sampler(rng)
        seat.staff(character("Boxer", 3, 2), *some(character("Poet", 1, 3), character("Clown", 2, 1)))
        negica.run_event(seat, project("Stall"), helpers=some(character("Aide")), customers=rng.randrange(6))
        seat.events(*some(project("Secret")), face_down=True)
        seat.hand(*some(negica.command("Jeer", "when played: rest target leader"), character("Recruit")))
        seat.infirmary(*some(character("Patient")))
        seat.cleared(*some(project("Fair")))
    if in_hand:
        game.me.hand(row)
    elif kind == "project":
        negica.run_event(game.me, row, helpers=[character("Aide")], customers=9)
    elif rng.random() < 0.2:
        negica.run_event(game.me, project("Show"), leader=row)
    else:
        game.me.staff(row)
    return game


def _trino(rng, name, kind, effect, in_hand):
    game = trino.trino(rng.choice(["play", "battle"]), turn=7, seed=rng.randrange(999))
    colours = ("red", "blue", "green", "white", "black")
    units = [trino.unit(each.title(), (at + 1, 2, 5 - at), each) for at, each in enumerate(colours)]
    for seat in game.seats:
        some = _sampler(rng)
        seat.field(*some(*units))
        seat.hand(*some(*units, trino.unit("Bolt", effect="when played: destroy target enemy card")))
        seat.discard(*some(*units))
        seat.deck(*rng.sample(units, 2))
        seat.set(counters=rng.randrange(1, 20))
    row = trino.unit(name, (3, 2, 1), **{"rule" if kind == "rule" else "effect": effect})
    game.me.hand(row) if in_hand else game.me.field(row, arrived=3)
    return game


def _amaterasu(rng, name, kind, effect, in_hand):
    yokai, phase = amaterasu.yokai, "start" if in_hand else rng.choice(["prebattle", "battle"])
    game = amaterasu.duel(phase, seed=rng.randrange(999), teams="2v2")
    row = yokai(name, 40, effect)
    for seat in game.seats:
        some = _sampler(rng)
        seat.field(
            *some(
                yokai("White Fox", 20, "when this is attacked: roll a die"),
                yokai("Ogre", 50, amaterasu.DESTROYS),
            )
        )
        seat.graveyard(*some(yokai("Fox Bride", 30)))
        hand = [
            *([row] if in_hand and seat is game.me else []),
            *some(yokai("Night Crow", 10, "when summoned: roll a die")),
        ]
        if hand:
            amaterasu.character(game, seat, *hand, technique=4)
    if "would take damage" in effect:  # nobody with a yokai can be attacked
        game.me.field(yokai("Will-o'-the-wisp", 10, "activate: deal damage to all players"))
    if rng.random() < 0.3:
        amaterasu.put_out(game.seats[1])
    if not in_hand:
        game.me.field(row)
    return game


def _doctor_who(rng, name, kind, effect, in_hand):
    creature, phase = doctor_who.creature, rng.choice(["preparation", "episodes", "combat"])
    time = doctor_who.STACK[rng.randrange(2) :]
    game = doctor_who.doctor_who(phase, my_time=time, seed=rng.randrange(999))
    row = doctor_who.episode(name, 9, effect) if kind == "episode" else card(kind, name, effect=effect)
    if kind == "creature":
        row = creature(name, 2, 2, effect=effect)
    for seat, size in zip(game.seats, (1, 3), strict=True):
        some = _sampler(rng)
        doctor = creature(f"Doctor {size}", size, size, traits="doctor")
        seat.past(*some(doctor, creature("Aide", size + 1, size, 1, traits="assistant")))
        seat.hand(*some(creature("Next Doctor", traits="doctor"), doctor_who.resource("Crate")))
        seat.discard(*some(doctor_who.resource("Scrap")))
    if in_hand:
        game.me.hand(row)
    elif kind == "episode":
        doctor_who.give_episode(game.foe, "past", row, working=True)
    else:
        game.me.past(*[row] * rng.choice([1, 2]))
        doctor_who.give_episode(game.me, "past", doctor_who.episode("Riddle", 9))
    return game


def _cyberpunk(rng, name, kind, effect, in_hand):
    runner, location, cyber = cyberpunk.runner, cyberpunk.location, cyberpunk.cyber
    game = cyberpunk.cyberpunk(rng.choice(["shopping", "action"]), players=rng.choice([2, 3]))
    for seat in game.seats:
        some = _sampler(rng)
        seat.sponsor(cyberpunk.sponsor(income=12))
        seat.locations(*some(location("Bar", 3, ops=4, e_sec=3), location("Den", 2, faction="street")))
        seat.runners(*some(runner("Thug", cost=2, short=4, defense=1)))
        cyberpunk.hire(seat, runner("Merc", cost=5, short=6, defense=4), *some(cyber("Arm")))
        seat.hand(
            *some(runner("Rookie"), cyberpunk.event("Sniper", "when played: trash target enemy runner"))
        )
        seat.gear_trash(*some(cyberpunk.weapon("Pistol")))
        seat.gear_deck(cyber("Eye", cost=2))
        seat.set(ops=rng.randrange(30))
    if kind == "cyber":
        cyberpunk.hire(game.me, runner("Host", short=3), cyber(name, empathy=-5, effect=effect))
        return game
    row = (
        runner(name, short=5, defense=5, effect=effect)
        if kind == "runner"
        else card(kind, name, effect=effect)
    )
    (game.me.hand if in_hand else getattr(game.me, f"{kind}s"))(row)
    return game


POSITIONS = {
    "negica": _negica,
    "trino": _trino,
    "amaterasu": _amaterasu,
    "doctor-who": _doctor_who,
    "cyberpunk": _cyberpunk,
}
