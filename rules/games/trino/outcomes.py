"""What a fight would come to, for the label of the option that starts it."""

from rules.games.trino.battle_state import Battle, loser_of
from rules.games.trino.corners import attribute_of
from rules.games.trino.game import Trino
from rules.kernel import Option, Question, Text, say


def outcome_of(game: Trino, question: Question, option: Option) -> Text | None:
    """T22: compare the attacker with a target or a blocker. By number, the corners are not yet known."""
    battle = question.topic if isinstance(question.topic, Battle) else game.battle
    if option.verb not in ("target", "block") or battle is None or battle.manner.kind != "attribute":
        return None
    pair = question.about[0], option.card
    loser = loser_of(game, *pair, battle.manner)
    mine, theirs = pair if option.verb == "target" else pair[::-1]
    own, other = (say(f"word.{attribute_of(card)}") for card in (mine, theirs))
    return say(
        "would.tie" if loser is None else "would.lose" if loser is mine else "would.win", own=own, other=other
    )
