"""What the board shows beside the cards: meters, badges, Punknaughts under construction and the run."""

from typing import Any

from rules.effects import ChainGame
from rules.games.cyberpunk.in_play import (
    is_idle,
    is_psycho,
    is_punknaught,
    missing_parts,
    stash_value,
    style_total,
    under_construction,
)
from rules.games.cyberpunk.money import funds, prices
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, SIDES, Run, to_hurt
from rules.games.cyberpunk.victory import meters
from rules.kernel import Card, Text, say

_TARGET_VALUES = ("dispatch", "m_sec", "e_sec", "ops")


def scores(game: ChainGame, seat: int) -> dict[str, int]:
    """Return a seat's style, goals and money."""
    return {
        "style": style_total(game, seat),
        "ops_goal": game.setting(seat, "ops_to_win"),
        "style_goal": game.setting(seat, "style_to_win"),
        "money": funds(game, seat),
    }


def badges(game: ChainGame, card: Card, run: Run | None) -> list[Text]:
    """Return a card's labels. In a hand, that is what it costs its holder, if not what it shows (C10)."""
    if card.face_down:
        return []
    if card.zone == "hand":
        price = prices(game, card.seat, [card])[card]
        return [] if price == game.value(card, "cost") else [say("badge.price", cost=price)]
    states = {
        "cyberpsycho": is_psycho(game, card),
        "idle": is_idle(game, card),
        "off": card.rested and card.face.type == "cyber",
        "punknaught": is_punknaught(game, card),
    }
    if run:
        states["target"] = card is run.target
        states["sent"], states["defending"] = card in run.team(SENDER), card in run.team(DEFENCE)
        states["supporting"] = any(card in run.supporters(side) for side in SIDES)
    return [say(f"badge.{name}") for name, holds in states.items() if holds]


def panels(game: ChainGame, run: Run | None) -> dict[str, Any]:
    """Return each seat's meters, stash and chassis, and the run under way."""
    return {
        "seats": [_seat_panel(game, seat) for seat in game.seats],
        "run": _run_panel(run) if run is not None and run.has_target() else None,
    }


def _seat_panel(game: ChainGame, seat: int) -> dict[str, Any]:
    return {
        "victories": meters(game, seat),
        "stash": {key: stash_value(game, seat, key) for key in _TARGET_VALUES},
        "building": [{"card": card, "needs": _needs(game, card)} for card in under_construction(game, seat)],
    }


def _needs(game: ChainGame, chassis: Card) -> list[Text]:
    needs = missing_parts(game, chassis)._asdict() | {"time": chassis.counters.get("construction", 0)}
    return [say(f"need.{need}", count=count) for need, count in needs.items() if count]


def _run_panel(run: Run) -> dict[str, Any]:
    outcome = _outcome(run)
    return {
        "step": run.step,
        "target": run.target,
        "holder": run.holder,
        "title": say("run.attack" if run.is_attack else "run.operation", seat=run.sender, target=run.name),
        "is_attack": run.is_attack,
        "dispatch": run.target_value("dispatch"),
        "ops": run.target_value("ops"),
        **{key: {"base": run.target_value(key), "now": run.security(key)} for key in ("m_sec", "e_sec")},
        **{side: _side_panel(run, side) for side in SIDES},
        "outcome": outcome,
        "forecast": say(f"outcome.{outcome}", count=run.shortfall(), ops=run.target_value("ops")),
    }


def _side_panel(run: Run, side: str) -> dict[str, Any]:
    game, damage = run.game, run.damage_to(side)
    return {
        "seat": run.seat_of(side),
        "team": [
            {
                "card": card,
                "short": 0 if card in run.arresting else game.value(card, "short"),
                "defense": game.value(card, "defense"),
                "at_risk": damage >= to_hurt(game, card),
            }
            for card in run.team(side)
        ],
        "support": [{"card": card, "long": game.value(card, "long")} for card in run.supporters(side)],
        "offense": run.offense(side),
        "damage": damage,
    }


def _outcome(run: Run) -> str:
    team, damage = run.team(SENDER), run.damage_to(SENDER)
    if not team:
        return "no_team"
    if run.shortfall():
        return "falls_short"
    return "at_risk" if any(damage >= to_hurt(run.game, card) for card in team) else "succeeds"
