"""The combat phase: D20 to D25. Each step is an action, and `turn_memo` carries the combat between them."""

from collections.abc import Iterator
from itertools import chain

from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.flash import (
    barred_in_hand,
    close_phase,
    could_flash,
    flash_options,
    open_choice,
    use_card,
)
from rules.games.doctor_who.fronts import STATS, Fronts, is_a
from rules.kernel import Card, Event, Flow, Option, pass_as, say


def combat_phase(game: Fronts, seat: int) -> Flow[None]:
    if not game.state.stage:
        return _name_attacker(game, seat)
    if game.state.stage == "over":
        return close_phase(game, seat)
    return _go_on(game, seat, game.state.stage)


def _go_on(game: Fronts, seat: int, stage: str) -> Flow[None]:
    attacker, defender = game.combatant(seat), game.combatant(1 - seat)
    if attacker is None or (stage == "fight" and defender is None):
        game.note("D25", "broken_off")
        _end(game)
    elif stage == "declared":
        prompt = say("ask.combat_declared", seat=seat, card=attacker)
        urgent = could_flash(game, 1 - seat)
        yield from game.window(game.others_first(seat), prompt, urgent=urgent, about=[attacker])
        game.enter("combat", "naming")
    elif defender is None:
        yield from _name_defender(game, seat, attacker)
    elif game.state.turn_memo["passes"] < len(game.seats):
        yield from _take_a_go(game, attacker, defender)
    else:
        yield from _outcome(game, attacker, defender)


def is_new(game: Fronts, card: Card) -> bool:
    """D20."""
    return card.arrived >= game.state.turn


def loser_of(game: Fronts, one: Card, other: Card) -> Card | None:
    """D25."""
    leads = [game.value(one, stat) - game.value(other, stat) for stat in STATS]
    return one if max(leads) < 0 else other if min(leads) > 0 else None


def _creatures(game: Fronts, seat: int, rule: str, *zones: str) -> Iterator[tuple[Card, str]]:
    return ((card, rule) for zone in zones for card in game.cards(zone, seat) if is_a(card, "creature"))


def _name_attacker(game: Fronts, seat: int) -> Flow[None]:
    """D20."""

    def attacks() -> list[Option]:
        settled = (card for card in game.standing(seat, game.turn_zone) if not is_new(game, card))
        return [Option("attack", (card,)) for card in settled if not game.value(card, "no_attack")]

    option = yield from open_choice(
        game, seat, "D20", attacks, lambda: _creatures(game, seat, "D20", *ERAS), "ask.attack"
    )
    if option is not None:
        card = option.cards[0]
        game.state.turn_memo["attacker"] = card.id
        game.note("D20", "attacks", seat=seat, card=card, zone=say(f"zone.{card.zone}"))
        game.emit(Event("attacks", seat, card.id))
        game.enter("combat", "declared")


def _name_defender(game: Fronts, seat: int, attacker: Card) -> Flow[None]:
    """D21."""
    foe, zone, card = 1 - seat, game.turn_zone, None

    def blockers() -> list[Card]:
        return [card for card in game.standing(foe, zone) if not game.value(card, "no_block")]

    if game.standing(foe, zone):
        card = yield from game.choose(
            seat,
            "D21",
            say("ask.name", seat=foe, card=attacker),
            lambda: game.standing(foe, zone),
            verb="name",
            decline=say("option.let_choose", seat=foe),
            barred=lambda: _creatures(game, foe, "D21", zone),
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
            barred=lambda: _creatures(game, foe, "D21", zone),
            about=[attacker],
        )
    if game.combatant(seat) is None:
        return
    if card is None:
        _attack_directly(game, attacker, foe)
        return
    game.state.turn_memo.update(defender=card.id, go=seat, passes=0)
    game.note("D21", line, seat=foe, by_seat=seat, card=card)
    game.note("D24")
    game.emit(Event("defends", foe, card.id, attacker.id))
    game.enter("combat", "fight")


def _attack_directly(game: Fronts, attacker: Card, foe: int) -> None:
    """D22."""
    game.note("D22", "direct", seat=foe, card=attacker)
    game.emit(Event("strikes", attacker.seat, attacker.id))
    era, runs = game.top_era(foe), game.options["direct_attack"] == "run"
    struck = game.hit(foe)
    while struck and runs and game.top_era(foe) == era:
        struck = game.hit(foe)
    _end(game)


def _supporters(game: Fronts, seat: int) -> Iterator[Card]:
    """D23, D24."""
    main = game.combatant(seat)
    return (
        card for card in game.standing(seat, game.turn_zone) if card is not main and game.support_of(card)
    )


def _barred_supporters(game: Fronts, seat: int) -> Iterator[tuple[Card, str]]:
    for card, rule in _creatures(game, seat, "D23", *ERAS):
        yield card, "D24" if card is game.combatant(seat) else rule


def _take_a_go(game: Fronts, attacker: Card, defender: Card) -> Flow[None]:
    """D23: one player gives one support, uses one card, or passes."""
    memo = game.state.turn_memo
    seat = memo["go"]
    own, enemy = (attacker, defender) if seat == attacker.seat else (defender, attacker)
    loser = loser_of(game, own, enemy)
    outlook = "even" if loser is None else "losing" if loser is own else "winning"

    def moves() -> list[Option]:
        supports = [Option("support", (card,)) for card in _supporters(game, seat)]
        return [*supports, *game.activations(seat), *flash_options(game, seat), pass_as(say("option.pass"))]

    option = yield from game.ask(
        seat,
        "D23",
        say(f"ask.fight_{outlook}", card=own, enemy=enemy),
        moves,
        barred=lambda: chain(_barred_supporters(game, seat), barred_in_hand(game, seat)),
        about=[own, enemy],
        window=not any(_supporters(game, seat)),
        urgent=outlook != "winning",
    )
    if option is not None and option.verb == "support":
        yield from _support(game, seat, option.cards[0], own)
    elif option is not None:
        yield from use_card(game, seat, option)
    memo.update(go=1 - seat, passes=0 if option else memo["passes"] + 1)


def _support(game: Fronts, seat: int, card: Card, main: Card) -> Flow[None]:
    def is_possible() -> bool:
        return card in game.standing(seat, game.turn_zone) and main is game.combatant(seat)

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
        option = yield from game.ask(seat, "D23", prompt, choices, about=[card, main])
        if option is None:
            return
        stats = (str(option.value),)
    if is_possible():
        amount = game.support_of(card)
        game.rest(card, "D23", None)
        for stat in stats:
            game.modify(main, stat, amount, "turn", "D23", card)
        changes = [say("change", value=say(f"column.{stat}"), by=amount) for stat in stats]
        game.note("D23", "supports", card=card, main=main, changes=changes)
        game.emit(Event("supports", seat, card.id, main.id))


def _outcome(game: Fronts, attacker: Card, defender: Card) -> Flow[None]:
    """D25."""
    loser = loser_of(game, attacker, defender)
    first, second = (defender, attacker) if loser is attacker else (attacker, defender)
    one, other = (
        say("strength", card=card, **{stat: game.value(card, stat) for stat in STATS})
        for card in (first, second)
    )
    game.note("D25", "beats" if loser else "stand_off", one=one, other=other)
    if loser is not None:
        game.emit(Event("wins", first.seat, first.id, loser.id))
        yield from game.destroy(loser, "D25", "lost", by=first)
    _end(game)


def _end(game: Fronts) -> None:
    """D25: each main combatant that is still there turns sideways."""
    for card in map(game.combatant, game.seats):
        if card is not None:
            game.rest(card, "D25", None)
    for role in ("attacker", "defender"):
        game.state.turn_memo.pop(role, None)
    game.enter("combat", "over")
