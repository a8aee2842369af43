"""What a game whose rules are text asks of its players."""

from rules.catalog import find_game
from rules.kernel.match.match import Match
from rules.kernel.words import Reader, say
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


def test_a_move_with_no_card_shows_its_price():
    words = find_game("deckbuilder").words
    labels = [tuple(words[key][each] for each in ("en", "ja")) for key in words if key.startswith("option.")]
    assert ("Import silk (pay 3 coins)", "絹を輸入（コインを3支払う）") in labels


def test_a_column_loses_its_capital_in_the_middle_of_a_question():
    reader = Reader(find_game("shedding").words, "en", [], lambda card: None)
    assert reader.read(say("ask.call", column=say("column.suit"))) == "Call a suit."
