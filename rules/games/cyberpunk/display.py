"""What the board shows beside the cards: meters, badges, Punknaughts under construction and the run."""

from typing import Any

from rules.games.cyberpunk.city import City
from rules.games.cyberpunk.money import funds, prices
from rules.games.cyberpunk.punknaught import under_construction
from rules.games.cyberpunk.reconstruction.fight import to_hurt
from rules.games.cyberpunk.reconstruction.run import DEFENCE, SENDER, SIDES, Run
from rules.games.cyberpunk.victory import meters
from rules.kernel import Card, Text, say

_TARGET_VALUES = ("dispatch", "m_sec", "e_sec", "ops")


class Display(City):
    badged_zones = ("hand",)

    def scores(self, seat: int) -> dict[str, int]:
        return {
            "style": self.style(seat),
            "ops_goal": self.setting(seat, "ops_to_win"),
            "style_goal": self.setting(seat, "style_to_win"),
            "money": funds(self, seat),
        }

    def badges(self, card: Card) -> list[Text]:
        if card.face_down:
            return []
        if card.zone == "hand":
            return self._price_tag(card)
        states = {
            "cyberpsycho": self.is_psycho(card),
            "idle": self.is_idle(card),
            "off": card.rested and card.face.type == "cyber",
            "punknaught": self.is_punknaught(card),
        }
        if run := self.run:
            states["target"] = card is run.target
            states["sent"], states["defending"] = card in run.team(SENDER), card in run.team(DEFENCE)
            states["supporting"] = any(card in run.supporters(side) for side in SIDES)
        return [say(f"badge.{name}") for name, holds in states.items() if holds]

    def _price_tag(self, card: Card) -> list[Text]:
        """C10: what it costs its holder, where that is not what it shows."""
        price = prices(self, card.seat, [card])[card]
        return [] if price == self.value(card, "cost") else [say("badge.price", cost=price)]

    def panels(self) -> dict[str, Any]:
        run = self.run
        return {
            "seats": [self._seat_panel(seat) for seat in self.seats],
            "run": _run_panel(run) if run is not None and run.has_target() else None,
        }

    def _seat_panel(self, seat: int) -> dict[str, Any]:
        return {
            "victories": meters(self, seat),
            "stash": {key: self.stash_value(seat, key) for key in _TARGET_VALUES},
            "building": [
                {"card": card, "needs": self._needs(card)} for card in under_construction(self, seat)
            ],
        }

    def _needs(self, chassis: Card) -> list[Text]:
        needs = self.needs(chassis)._asdict() | {"time": chassis.counters.get("construction", 0)}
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
