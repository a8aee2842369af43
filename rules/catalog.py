"""Finds the games. A game's code is imported when it is first asked for."""

from functools import cache
from importlib import import_module
from pathlib import Path

from rules.kernel.errors import Refusal, nearest
from rules.kernel.ruleset import Ruleset

_BUNDLED = ("negica", "trino", "amaterasu", "doctor-who", "cyberpunk", "freeform")


def game_ids() -> list[str]:
    here = Path(__file__).parent
    return [id for id in _BUNDLED if (here / id.replace("-", "_") / "ruleset.py").exists()]


def ruled_game_ids() -> list[str]:
    """The games whose rules are enforced, and which so have questions and bots."""
    return [id for id in game_ids() if find_game(id).enforced]


@cache
def find_game(id: str) -> Ruleset:
    """Raises `Refusal` for an unknown id."""
    if id not in game_ids():
        raise Refusal.because("unknown_game", name=id, known=game_ids(), hint=nearest(id, game_ids()))
    ruleset: Ruleset = import_module(f"rules.{id.replace('-', '_')}.ruleset").RULESET
    return ruleset
