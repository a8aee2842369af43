"""What an attack would do, for the label of its option."""

from rules.games.amaterasu.game import Amaterasu
from rules.kernel import Option, Question, Text, say


def outcome_of(game: Amaterasu, question: Question, option: Option) -> Text | None:
    """A20: compare the attacker with the yokai that it would attack."""
    if option.verb != "fight":
        return None
    own, other = (game.value(card, "attack") for card in (question.about[0], option.card))
    return say(
        "would.win" if own > other else "would.lose" if own < other else "would.tie", own=own, other=other
    )
