"""What a game whose rules are text asks of its players."""

from rules.catalog import find_game
from rules.kernel.match.match import Match
from rules.testing import bundled_terms


def test_a_question_names_only_the_moves_that_can_be_made():
    match, seen = Match.start(bundled_terms(find_game("deckbuilder")), bytes(16)), set()
    for _ in range(60):
        question = match.view(match.question.seat).question
        labels = [option.label.lower() for option in question.options]
        if "end the turn" in labels:
            named = {move for move in ("play", "buy", "import silk") if move in question.prompt.lower()}
            assert named == {move for move in named | {"buy"} if any(move in each for each in labels)}
            seen.add(frozenset(named))
        match.answer(match.automatic_answer() or match.options[0])
    assert len(seen) > 2
