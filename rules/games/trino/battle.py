"""Declaring a battle: attackers, its kind, targets and blockers. T8, T17, T20 and T21."""

from collections.abc import Iterator

from rules.games.trino.corners import ATTRIBUTES, attribute_of
from rules.games.trino.field import Battle, Field, Fight, Manner
from rules.games.trino.fights import fight_out, pick_kind
from rules.games.trino.phrases import hunting
from rules.kernel import NO_CARD, Card, Event, Flow, Option, pass_as, say

_HUNTING = {attribute: hunting(attribute) for attribute in ATTRIBUTES}


def is_new(game: Field, card: Card) -> bool:
    """T8: whether having just arrived keeps a card from attacking."""
    fresh = card.arrived == game.state.turn and not game.options["attack_on_arrival"]
    return fresh and not game.value(card, "swift")


def able_attackers(game: Field, seat: int) -> list[Card]:
    ready = [card for card in game.standing(seat) if not card.rested and not is_new(game, card)]
    return [card for card in ready if not game.has(card, "no_attack")]


def battle_or_end(game: Field, seat: int) -> Flow[None]:
    attackers = yield from _pick_attackers(game, seat)
    if not attackers:
        game.note("T8")
        game.enter("end")
        return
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


def _pick_attackers(game: Field, seat: int) -> Flow[list[Card]]:
    picked: list[Card] = []

    def left() -> list[Card]:
        able = able_attackers(game, seat)
        return [card for card in able if card not in picked] if picked else able

    def options() -> list[Option]:
        cards = left()
        found = [Option("attack", (card,)) for card in cards]
        if len(cards) > 1:
            found.append(Option("attack_all", label=say("option.attack_all", count=len(cards) + len(picked))))
        stop = say("option.attack_now", count=len(picked)) if picked else say("option.end_turn")
        return [*found, pass_as(stop)] if cards or not picked else []

    def barred() -> Iterator[tuple[Card, str]]:
        unpicked = (card for card in game.standing(seat) if card not in picked)
        return ((card, "T8" if is_new(game, card) else "T20") for card in unpicked)

    while True:
        prompt = "ask.more_attackers" if picked else "ask.attackers" if left() else "ask.end_turn"
        # The end of a turn is always declared (T8), or two idle players' turns would race by for ever.
        option = yield from game.ask(
            seat, "T20" if picked else "T8", say(prompt), options, barred=barred, about=picked, confirm=True
        )
        if option is None:
            return picked
        picked += option.cards or left()


def _pick_target(game: Field, battle: Battle, attacker: Card) -> Flow[Card | None]:
    """None is the player."""
    seat = battle.seat
    if not game.cards("field", 1 - seat):
        return None
    prey = [
        each
        for each, flag in _HUNTING.items()
        if flag in game.abilities.altered and game.value(attacker, flag)
    ]

    def options() -> list[Option]:
        if attacker not in game.standing(seat):
            return []
        cards = [Option("target", (card,)) for card in game.standing(1 - seat) if attribute_of(card) in prey]
        return [*cards, pass_as(say("option.target_player", seat=1 - seat))] if cards else []

    if not prey or not options():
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
    return option.cards[0] if option else None


def _declare(game: Field, battle: Battle) -> None:
    attackers = [fight.attacker for fight in battle.fights]
    for card in attackers:
        game.rest(card, "T20", None)
    game.note("T20", "attacks", seat=battle.seat, cards=attackers, kind=say(f"kind.{battle.manner.kind}"))
    for fight in battle.fights:
        if fight.target is not None:
            game.note("T17", "hunts", card=fight.attacker, target=fight.target)
        target = NO_CARD if fight.target is None else fight.target.id
        game.emit(Event("attacks", battle.seat, fight.attacker.id, target))


def _free_blockers(game: Field, battle: Battle) -> list[Card]:
    taken = {card for fight in battle.fights for card in (fight.target, fight.blocker)}
    rested_too = game.options["rested_may_block"]
    free = [
        card
        for card in game.standing(battle.defender)
        if (rested_too or not card.rested) and card not in taken
    ]
    return [card for card in free if not game.has(card, "no_block")]


def _block(game: Field, battle: Battle) -> Flow[None]:
    blockable = [fight for fight in battle.fights if not game.value(fight.attacker, "unblockable")]
    for fight in blockable:
        option = yield from _ask_blocker(game, battle, fight, more=fight is not blockable[-1])
        if option is not None and not option.cards:
            return
        if option is not None:
            blocker = fight.blocker = option.cards[0]
            game.note("T21", "blocks", card=blocker, attacker=fight.attacker)
            game.emit(Event("blocks", battle.defender, blocker.id, fight.attacker.id))


def _ask_blocker(game: Field, battle: Battle, fight: Fight, more: bool) -> Flow[Option | None]:
    def options() -> list[Option]:
        blocks = [Option("block", (card,)) for card in _free_blockers(game, battle)]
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
