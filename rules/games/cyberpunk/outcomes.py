"""What a run would come to, for the label of the option that sends its team."""

from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.runs.run import SENDER
from rules.kernel import Option, Question, Text, say


def outcome_of(game: Cyberpunk, question: Question, option: Option) -> Text | None:
    """C29: compare the team's offense with the target's M-Sec, before any support."""
    run = game.run
    if option.verb != "go" or run is None or question.seat != run.sender:
        return None
    key = "would.fall_short" if run.shortfall() else "would.reach"
    return say(key, own=run.offense(SENDER), other=run.security("m_sec"))
