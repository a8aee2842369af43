"""What the board shows beside the cards: the red rules, and the battle under way."""

from typing import Any

from rules.effects import ChainGame, Context
from rules.games.trino.battle_state import Battle, Fight, damage_of, loser_of
from rules.games.trino.corners import CHANGED, CORNERS, attribute_of
from rules.games.trino.field import RED_TEXT, must_wait, stands
from rules.kernel import Card, Text, say


def red_rules(game: ChainGame) -> list[dict[str, Any]]:
    """T10: return each card whose red text is switched on, and for each line whether it holds just now."""
    found = []
    for card in game.cards_in("field", "discard", "aside"):
        lines = [
            {
                "text": ability.text,
                "rule": game.rule_of(card, ability),
                "holds": ability.holds(Context(game, card.seat, card, ability, line))
                and not game.continuous.is_skipped(card, line),
            }
            for line, ability in enumerate(card.face.abilities)
            if ability.column == RED_TEXT and (card.zone in ability.zones if ability.zones else stands(card))
        ]
        if lines:
            found.append({"seat": card.seat, "card": card, "lines": lines})
    return found


def battle_panel(game: ChainGame, battle: Battle) -> dict[str, Any] | None:
    """Return the fights that are still to come, or None if there are none."""
    fights = [_fight(game, battle, fight) for fight in battle.fights if battle.is_on(fight)]
    return {"seat": battle.seat, "kind": battle.manner.kind, "fights": fights} if fights else None


def _fight(game: ChainGame, battle: Battle, fight: Fight) -> dict[str, Any]:
    """Describe one fight, with the `damage` or `loser` that would follow once enough has been picked."""
    manner, attacker, opponent = fight.manner or battle.manner, fight.attacker, fight.opponent
    by_attribute = manner.kind == "attribute"
    damage = loser = None
    if opponent is None and (by_attribute or manner.attack):
        damage = damage_of(game, attacker, manner)
    elif opponent is not None and (by_attribute or manner.defence):
        beaten = loser_of(game, attacker, opponent, manner)
        loser = "nobody" if beaten is None else "attacker" if beaten is attacker else "opponent"
    return {
        "kind": manner.kind,
        "attacker": _fighter(game, attacker, manner.attack),
        "opponent": opponent and _fighter(game, opponent, manner.defence),
        "damage": damage,
        "loser": loser,
    }


def _fighter(game: ChainGame, card: Card, corner: str) -> dict[str, Any]:
    numbers = {each: game.value(card, each) for each in CORNERS}
    return {"card": card, "attribute": attribute_of(card), "numbers": numbers, "corner": corner}


def badges_of(game: ChainGame, battle: Battle | None, card: Card) -> list[Text]:
    """Return the labels of a card: what keeps it from fighting, and its part in the battle."""
    if not stands(card):
        return []
    badges = [flag for flag in ("no_attack", "no_block") if game.value(card, flag)]
    if card.seat == game.state.turn_seat and must_wait(game, card):
        badges.append("new")
    for fight in filter(battle.is_on, battle.fights) if battle else ():
        roles = {"attacker": fight.attacker, "blocker": fight.blocker, "target": fight.target}
        badges += [role for role, each in roles.items() if each is card and role not in badges]
    changed = (
        [say("badge.changed", attribute=say(f"word.{attribute_of(card)}"))] if CHANGED in card.marks else []
    )
    return [*changed, *(say(f"badge.{id}") for id in badges)]
