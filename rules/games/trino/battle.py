"""Declaring a battle: attackers, its kind, targets and blockers. T8, T17, T20 and T21."""

from collections.abc import Iterator, Sequence

from rules.effects import FIGHT, kinds_against
from rules.games.trino.battle_state import Battle, Fight, Manner
from rules.games.trino.corners import ATTRIBUTES, attribute_of
from rules.games.trino.field import must_wait
from rules.games.trino.fights import fight_out, pick_kind
from rules.games.trino.game import Trino
from rules.games.trino.phrases import CannotBeBlockedBy, may_attack
from rules.kernel import NO_CARD, Card, Event, Flow, Move, Option, pass_as, say

_MAY_ATTACK = {attribute: may_attack(attribute) for attribute in ATTRIBUTES}


def able_attackers(game: Trino, seat: int, picked: Sequence[Card] = ()) -> list[Card]:
    """T8, T20: return the cards that can attack now, besides those already `picked`."""
    return [
        card
        for card in game.standing(seat)
        if not (card.rested or card in picked or must_wait(game, card) or game.has(card, "no_attack"))
    ]


def _attack_options(game: Trino, seat: int, picked: Sequence[Card] = ()) -> list[Option]:
    cards = able_attackers(game, seat, picked)
    options = [Option("attack", (card,)) for card in cards]
    if len(cards) > 1:
        options.append(Option("attack_all", label=say("option.attack_all", count=len(cards) + len(picked))))
    return options


def _barred_attackers(game: Trino, seat: int, picked: Sequence[Card] = ()) -> Iterator[tuple[Card, str]]:
    unpicked = (card for card in game.standing(seat) if card not in picked)
    return ((card, "T8" if must_wait(game, card) else "T20") for card in unpicked)


def _battle(game: Trino, seat: int, first: Option) -> Flow[None]:
    """T20: pick the other attackers, the kind of battle and the targets, and then fight."""
    attackers = yield from _pick_attackers(game, seat, first)
    kind = yield from pick_kind(game, seat, "T20", say("ask.kind"), attackers)
    battle = Battle(seat, Manner(kind))
    for card in attackers:
        battle.fights.append(Fight(card, (yield from _pick_target(game, battle, card))))
    able = able_attackers(game, seat)
    battle.fights = [fight for fight in battle.fights if fight.attacker in able and battle.is_on(fight)]
    if not battle.fights:
        return
    game.battle = battle
    _declare(game, battle)
    yield from game.settle()
    yield from _block(game, battle)
    yield from game.settle()
    yield from fight_out(game, battle)
    game.battle = None
    game.expire(FIGHT)


def _pick_attackers(game: Trino, seat: int, option: Option | None) -> Flow[list[Card]]:
    picked: list[Card] = []

    def options() -> list[Option]:
        more = _attack_options(game, seat, picked)
        return more and [*more, pass_as(say("option.attack_now", count=len(picked)))]

    while option is not None:
        picked.extend(option.cards or able_attackers(game, seat, picked))
        option = yield from game.ask(
            seat,
            "T20",
            say("ask.more_attackers"),
            options,
            barred=lambda: _barred_attackers(game, seat, picked),
            about=picked,
            confirm=True,
        )
    return picked


def _pick_target(game: Trino, battle: Battle, attacker: Card) -> Flow[Card | None]:
    """T17: ask which card an attacker aims at, if it may aim at any. Return None for the player."""
    seat, altered = battle.seat, game.abilities.altered
    if not game.standing(1 - seat):
        return None
    attributes = [each for each, flag in _MAY_ATTACK.items() if flag in altered and game.has(attacker, flag)]

    def options() -> list[Option]:
        if attacker not in game.standing(seat):
            return []
        cards = (
            card
            for card in game.standing(1 - seat)
            if attribute_of(card) in attributes and not game.has(card, "sheltered")
        )
        targets = [Option("target", (card,)) for card in cards]
        return targets and [*targets, pass_as(say("option.target_player", seat=1 - seat))]

    if not attributes or not options():
        return None
    option = yield from game.ask(
        seat,
        "T17",
        say("ask.target", card=attacker),
        options,
        barred=lambda: ((card, "T17") for card in game.standing(1 - seat)),
        about=[attacker],
        topic=battle,
    )
    return option.card if option else None


def _declare(game: Trino, battle: Battle) -> None:
    """T20: rest the attackers, and say what each aims at."""
    attackers = [fight.attacker for fight in battle.fights]
    for card in attackers:
        if game.has(card, "tireless"):
            game.modify(card, "no_attack", 1, "turn", "T20", card)
        else:
            game.rest(card, "T20", None)
    game.note("T20", "attacks", seat=battle.seat, cards=attackers, kind=say(f"kind.{battle.manner.kind}"))
    for fight in battle.fights:
        if fight.target is not None:
            game.note("T17", "hunts", card=fight.attacker, target=fight.target)
        target = NO_CARD if fight.target is None else fight.target.id
        game.emit(Event("attacks", battle.seat, fight.attacker.id, target))


def _free_blockers(game: Trino, battle: Battle) -> list[Card]:
    taken = {card for fight in battle.fights for card in (fight.target, fight.blocker)}
    rested_too = game.options["rested_may_block"]
    free = [
        card
        for card in game.standing(battle.defender)
        if (rested_too or not card.rested or game.has(card, "blocks_rested")) and card not in taken
    ]
    return [card for card in free if not game.has(card, "no_block")]


def _block(game: Trino, battle: Battle) -> Flow[None]:
    """T21: let the defender name a blocker for each attacker in turn."""
    blockable = [fight for fight in battle.fights if not game.has(fight.attacker, "unblockable")]
    for fight in blockable:
        option = yield from _ask_blocker(game, battle, fight, more=fight is not blockable[-1])
        if option is not None and not option.cards:
            return
        if option is not None:
            blocker = fight.blocker = option.cards[0]
            game.note("T21", "blocks", card=blocker, attacker=fight.attacker)
            game.emit(Event("blocks", battle.defender, blocker.id, fight.attacker.id))


def _ask_blocker(game: Trino, battle: Battle, fight: Fight, more: bool) -> Flow[Option | None]:
    def options() -> list[Option]:
        free = _free_blockers(game, battle)
        for is_evaded in kinds_against(game, fight.attacker, CannotBeBlockedBy.id):
            free = [card for card in free if not is_evaded(card)]
        blocks = [Option("block", (card,)) for card in free]
        if not blocks or not battle.is_on(fight):
            return []
        return [*blocks, pass_as(say("option.let_through")), *([Option("block_no_more")] if more else [])]

    aim = fight.target or say("you")
    prompt = say("ask.block", card=fight.attacker, target=aim, kind=say(f"kind.{battle.manner.kind}"))
    return (
        yield from game.ask(
            battle.defender,
            "T21",
            prompt,
            options,
            barred=lambda: ((card, "T21") for card in game.standing(battle.defender)),
            about=[fight.attacker],
        )
    )


ATTACK = Move(
    "attack", "T20", _battle, options=_attack_options, verbs=("attack_all",), barred=_barred_attackers
)
