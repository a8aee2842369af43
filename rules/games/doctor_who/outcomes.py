"""What a fight would come to, for the label of the option that starts it."""

from rules.games.doctor_who.game import DoctorWho
from rules.kernel import Option, Question, Text, say


def outcome_of(game: DoctorWho, question: Question, option: Option) -> Text | None:
    """D25: compare the attacker with a creature that is named or blocks, before any support."""
    if option.verb not in ("name", "block"):
        return None
    pair = (question.about[0], option.card) if option.verb == "name" else (option.card, question.about[0])
    own, other = (f"{game.value(card, 'energy')}/{game.value(card, 'substance')}" for card in pair)
    loser = game.loser_of(*pair)
    return say(
        "would.tie" if loser is None else "would.lose" if loser is pair[0] else "would.win",
        own=own,
        other=other,
    )
