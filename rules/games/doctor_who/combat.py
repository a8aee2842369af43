"""The combat phase: D20 to D25. Each step of a combat is an action of its own."""

from collections.abc import Iterator

from rules.effects import ACTIVATE, FIGHT, kinds_against
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.flash import FLASH, could_flash
from rules.games.doctor_who.game import STATS, DoctorWho, about_zone
from rules.games.doctor_who.phrases import CALLED_OFF, CannotBeBlockedBy
from rules.kernel import (
    Automatic,
    Card,
    Event,
    Flow,
    Move,
    Moves,
    OpenChoice,
    Option,
    Phase,
    Priority,
    Responses,
    pass_as,
    record_combat,
    say,
)

_PASS = pass_as(say("option.pass"))


def _barred(game: DoctorWho, seat: int, rule: str, *zones: str) -> Iterator[tuple[Card, str]]:
    """Give a seat's creatures, each with the rule that could keep it from being chosen."""
    for card in game.creatures(seat, *zones):
        yield card, "D24" if card is game.combatant(seat) else rule


def _attack(game: DoctorWho, seat: int, option: Option) -> None:
    """D20: declare the combat, with its attacker."""
    card = option.card
    game.this_turn.attacker = card.id
    game.note("D20", "attacks", seat=seat, card=card, zone=say(f"zone.{card.zone}"))
    game.emit(Event("attacks", seat, card.id))
    game.enter("combat", "declared")


def _answer_declaration(game: DoctorWho, seat: int) -> Flow[None]:
    """D29: both players may use flash cards before the defender is named."""
    attacker = game.combatant(seat)
    if attacker is None:
        return _break_off(game)
    prompt = say("ask.combat_declared", seat=seat, card=attacker)
    yield from game.window(
        game.others_first(seat), prompt, urgent=could_flash(game, 1 - seat), about=[attacker]
    )


def _name_defender(game: DoctorWho, seat: int) -> Flow[None]:
    """D21: the attacker names the defender, or lets the opponent choose one or none."""
    attacker, foe, zone, card = game.combatant(seat), 1 - seat, game.this_turn.zone, None
    if attacker is None:
        return _break_off(game)

    def blockers() -> list[Card]:
        able = [card for card in game.standing(foe, zone) if not game.has(card, "no_block")]
        for is_evaded in kinds_against(game, attacker, CannotBeBlockedBy.id):
            able = [card for card in able if not is_evaded(card)]
        return [] if game.has(attacker, "unblockable") else able

    def nameable() -> list[Card]:
        return [card for card in game.standing(foe, zone) if not game.has(card, "sheltered")]

    if nameable():
        card = yield from game.choose(
            seat,
            "D21",
            say("ask.name", seat=foe, card=attacker),
            nameable,
            verb="name",
            decline=say("option.let_choose", seat=foe),
            barred=lambda: _barred(game, foe, "D21", zone),
            about=[attacker],
        )
    line = "named"
    if card is None and blockers() and game.combatant(seat):
        line = "blocks"
        card = yield from game.choose(
            foe,
            "D21",
            say("ask.block", card=attacker),
            blockers,
            verb="block",
            decline=say("option.no_block"),
            barred=lambda: _barred(game, foe, "D21", zone),
            about=[attacker],
        )
    if game.combatant(seat) is None:
        _break_off(game)
    elif card is None:
        yield from _attack_directly(game, attacker, foe)
    else:
        game.this_turn.defender, game.this_turn.fight = card.id, Priority()
        game.note("D21", line, seat=foe, by_seat=seat, card=card)
        game.note("D24")
        game.emit(Event("defends", foe, card.id, attacker.id))


def _attack_directly(game: DoctorWho, attacker: Card, foe: int) -> Flow[None]:
    """D22: hit the time stack, and again while its top card is of the same era."""
    game.note("D22", "direct", seat=foe, card=attacker)
    record_combat(game, "attacked", "D22", attacker, foe)
    game.emit(Event("strikes", attacker.seat, attacker.id))
    era, runs = game.top_era(foe), game.options["direct_attack"] == "run"
    was_hit = yield from game.hit(foe)
    while was_hit and runs and game.top_era(foe) == era:
        was_hit = yield from game.hit(foe)
    _end_combat(game)


def _fight(game: DoctorWho, seat: int) -> Flow[None] | None:
    """D23: give the next player a go, or once both have passed, decide the fight."""
    attacker, defender = game.combatant(seat), game.combatant(1 - seat)
    if attacker is None or defender is None:
        _break_off(game)
        return None
    priority = game.this_turn.fight
    if priority.passes == len(game.seats):
        return _decide(game, attacker, defender)
    if priority.holder((seat, 1 - seat)) == seat:
        return _take_a_go(game, attacker, defender)
    return _take_a_go(game, defender, attacker)


def _take_a_go(game: DoctorWho, own: Card, enemy: Card) -> Flow[None]:
    """D23: the player of `own` gives one support, uses one card, or passes.

    With no support to give, a player is not waited for if winning, or if the fight stands as it did at their
    last pass. Both are public facts.
    """
    seat, loser = own.seat, game.loser_of(own, enemy)
    outlook = "even" if loser is None else "losing" if loser is own else "winning"
    option = yield from game.ask(
        seat,
        "D23",
        say(f"ask.fight_{outlook}", card=own, enemy=enemy),
        lambda: [*_FIGHT_MOVES.options(game, seat), _PASS],
        barred=lambda: _FIGHT_MOVES.barred(game, seat),
        about=[own, enemy],
        window=not any(_supporters(game, seat)),
        urgent=outlook not in ("winning", game.this_turn.passed_when.get(seat)),
    )
    if option is None:
        game.this_turn.passed_when[seat] = outlook
    else:
        yield from _FIGHT_MOVES.by_verb[option.verb].make(game, seat, option)
    game.this_turn.fight.hand_on(acted=option is not None)


def _supporters(game: DoctorWho, seat: int) -> Iterator[Card]:
    """D23, D24: give the creatures that could support the seat's main combatant."""
    main = game.combatant(seat)
    return (card for card in _near_the_fight(game, seat) if card is not main and game.support_of(card))


def _near_the_fight(game: DoctorWho, seat: int) -> list[Card]:
    """D23: return the standing creatures in this turn's zone, and those that can support from another."""
    zone = game.this_turn.zone
    if "far_support" not in game.abilities.altered:
        return game.standing(seat, zone)
    return [card for card in game.standing(seat, *ERAS) if card.zone == zone or game.has(card, "far_support")]


def _support(game: DoctorWho, seat: int, option: Option) -> Flow[None]:
    """D23: turn a creature sideways, and add its support to the main combatant."""
    card, main = option.card, game.combatant(seat)
    if main is None:
        return

    def is_possible() -> bool:
        return card in _near_the_fight(game, seat) and main is game.combatant(seat)

    def choices() -> list[Option]:
        now = {stat: game.value(main, stat) for stat in STATS} if is_possible() else {}
        by = game.support_of(card)
        return [
            Option("add", (), stat, say(f"option.add_{stat}", before=value, after=value + by))
            for stat, value in now.items()
        ]

    stats: tuple[str, ...] = STATS
    if game.options["support"] == "one_stat":
        prompt = say("ask.stat", card=card, main=main)
        chosen = yield from game.ask(seat, "D23", prompt, choices, about=[card, main])
        stats = (str(chosen.value),) if chosen else ()
    if stats and is_possible():
        amount = game.support_of(card)
        game.rest(card, "D23", None)
        for stat in stats:
            game.modify(main, stat, amount, "turn", "D23", card)
        changes = [say("change", value=say(f"column.{stat}"), by=amount) for stat in stats]
        game.note("D23", "supports", card=card, main=main, changes=changes)
        game.emit(Event("supports", seat, card.id, main.id))


def _decide(game: DoctorWho, attacker: Card, defender: Card) -> Flow[None]:
    """D25: compare the main combatants, and destroy the loser."""
    loser = game.loser_of(attacker, defender)
    first, second = (defender, attacker) if loser is attacker else (attacker, defender)
    one, other = (
        say("strength", card=card, **{stat: game.value(card, stat) for stat in STATS})
        for card in (first, second)
    )
    game.note("D25", "beats" if loser else "stand_off", one=one, other=other)
    record_combat(game, "won" if loser else "tied", "D25", first, second)
    if loser is not None:
        game.emit(Event("wins", first.seat, first.id, loser.id))
        if game.has(loser, "battle_proof"):
            game.note("D25", "survives", card=loser)
        else:
            yield from game.destroy(loser, "D25", "lost", by=first)
    _end_combat(game)


def _break_off(game: DoctorWho) -> None:
    """D25: a main combatant has left, so the combat ends with no hit."""
    game.note("D25", None if CALLED_OFF in game.state.turn_memo else "broken_off")
    _end_combat(game)


def _end_combat(game: DoctorWho) -> None:
    game.part_combatants()
    game.expire(FIGHT)
    game.enter("combat", "over")


_ATTACK = Move[DoctorWho](
    "attack",
    "D20",
    _attack,
    cards=lambda game, seat: game.standing(seat, game.this_turn.zone),
    bars=lambda game, seat, card: "D20" if game.is_new(card) or game.has(card, "no_attack") else None,
    barred=lambda game, seat: _barred(game, seat, "D20", *ERAS),
)
_SUPPORT = Move[DoctorWho](
    "support", "D23", _support, cards=_supporters, barred=lambda game, seat: _barred(game, seat, "D23", *ERAS)
)
_FIGHT_MOVES = Moves((_SUPPORT, ACTIVATE, FLASH))

COMBAT = Phase[DoctorWho](
    "combat",
    OpenChoice(
        "D20",
        (_ATTACK, ACTIVATE, FLASH),
        prompt=lambda game, seat: about_zone("ask.attack", game.this_turn.zone),
        auto_pass=True,
    ),
    Responses(),
    Automatic(lambda game, seat: game.enter("bonus")),  # no combat was declared
    Automatic(_answer_declaration, stage="declared"),
    Automatic(_name_defender, stage="naming"),
    Automatic(_fight, stage="fight", repeats=True),
    Responses(stage="over"),
)
