"""Fighting a battle out: T18 and T22 to T24."""

from collections.abc import Callable, Sequence

from rules.effects import replaceable_damage
from rules.games.trino.battle_state import Battle, Fight, Manner, damage_of, loser_of
from rules.games.trino.corners import CORNERS, attribute_of
from rules.games.trino.game import Trino
from rules.games.trino.phrases import PICKS_BATTLE
from rules.kernel import Card, Event, Flow, Option, Text, record_combat, say

_RULE = {"attribute": "T22", "number": "T23"}


def pick_kind(game: Trino, seat: int, rule: str, prompt: Text, about: Sequence[Card]) -> Flow[str]:
    """Ask a seat whether to fight by attribute or by number."""
    option = yield from game.ask(seat, rule, prompt, lambda: [Option(kind) for kind in _RULE], about=about)
    return option.verb if option else "attribute"


def fight_out(game: Trino, battle: Battle) -> Flow[None]:
    """Settle a battle's fights one by one, once its blockers are named."""
    before = game.counter(battle.defender, "damage")
    yield from _pick_corners(game, battle, battle.manner, battle.fights)
    while battle.fights:
        fight = battle.fights[0]
        if fight.opponent is not None:
            yield from _choose_manner(game, battle, fight, fight.opponent)
        manner = fight.manner or battle.manner
        yield from _pick_corners(game, battle, manner, [fight])
        if not battle.is_on(fight):
            game.note("T21", None if battle.is_called_off else "fight_off", card=fight.attacker)
        elif fight.opponent is None:
            yield from _hit_player(game, battle, fight.attacker)
        else:
            yield from _fight_card(game, fight.attacker, fight.opponent, manner)
        yield from game.settle()
        del battle.fights[0]
    if (total := game.counter(battle.defender, "damage")) > before:
        game.note("T24", "tallied", seat=battle.defender, total=total)


def _pick_corners(game: Trino, battle: Battle, manner: Manner, fights: list[Fight]) -> Flow[None]:
    """T23: pick the corners that these fights need and still lack."""
    if manner.kind != "number":
        return

    def attackers() -> list[Card]:
        return [fight.attacker for fight in fights if battle.is_on(fight)]

    def opponents() -> list[Card]:
        facing = (fight.opponent for fight in fights if battle.is_on(fight))
        return list(dict.fromkeys(card for card in facing if card is not None))

    if not manner.attack:
        manner.attack = yield from _pick_corner(game, battle.seat, "attack", attackers, "")
    if manner.attack and not manner.defence:
        manner.defence = yield from _pick_corner(game, battle.defender, "defence", opponents, manner.attack)


def _pick_corner(game: Trino, seat: int, use: str, cards: Callable[[], list[Card]], taken: str) -> Flow[str]:
    def options() -> list[Option]:
        using = cards()

        def label(corner: str) -> Text:
            values = [game.value(card, corner) for card in using]
            return say("option.corner", corner=say(f"corner.{corner}"), values=values)

        return [
            Option("corner", (), corner, label(corner)) for corner in CORNERS if using and corner != taken
        ]

    prompt = say(f"ask.{use}", corner=say(f"column.{taken}")) if taken else say(f"ask.{use}")
    option = yield from game.ask(seat, "T23", prompt, options, about=cards())
    if option is None:
        return ""
    game.note("T23", f"picks_{use}", seat=seat, corner=say(f"column.{option.value}"))
    return str(option.value)


def _choose_manner(game: Trino, battle: Battle, fight: Fight, opponent: Card) -> Flow[None]:
    """T18: let a card that has the ability pick the kind of battle for its own fight."""
    pair = (fight.attacker, opponent)
    chooser = next((card for card in pair if game.has(card, PICKS_BATTLE.id)), None)
    if chooser is not None and battle.is_on(fight):
        seat = chooser.seat
        prompt = say("ask.pair_kind", card=fight.attacker, other=opponent)
        kind = yield from pick_kind(game, seat, "T18", prompt, pair)
        game.note("T18", "picks_kind", seat=seat, card=chooser, kind=say(f"kind.{kind}"))
        if kind != battle.manner.kind:
            fight.manner = Manner(kind)


def _hit_player(game: Trino, battle: Battle, attacker: Card) -> Flow[None]:
    damage = damage_of(game, attacker, battle.manner)
    game.note(_RULE[battle.manner.kind], "hits", card=attacker, seat=battle.defender, count=damage)
    damage = yield from replaceable_damage(game, battle.defender, damage, "T24", attacker)
    game.add_counters(battle.defender, "damage", damage, "T24", None)
    game.emit(Event("hits", battle.seat, attacker.id, amount=damage))


def _fight_card(game: Trino, attacker: Card, opponent: Card, manner: Manner) -> Flow[None]:
    rule, loser = _RULE[manner.kind], loser_of(game, attacker, opponent, manner)
    mine: int | Text
    theirs: int | Text
    if manner.kind == "number":
        mine, theirs = game.value(attacker, manner.attack), game.value(opponent, manner.defence)
    else:
        mine, theirs = say(f"word.{attribute_of(attacker)}"), say(f"word.{attribute_of(opponent)}")
    line = "stand_off" if loser is None else "attacker_wins" if loser is opponent else "attacker_loses"
    game.note(rule, line, card=attacker, mine=mine, other=opponent, theirs=theirs)
    record_combat(
        game, "tied" if loser is None else "won" if loser is opponent else "lost", rule, attacker, opponent
    )
    if loser is None:
        return
    winner = attacker if loser is opponent else opponent
    game.emit(Event("wins", winner.seat, winner.id, loser.id))
    if game.has(loser, "battle_proof") or game.has(loser, f"{manner.kind}_proof"):
        game.note(rule, "withstands_battle", card=loser)
    elif not (yield from game.replaced(Event("beaten", loser.seat, loser.id, winner.id))):
        yield from game.destroy(loser, rule, by=winner)
