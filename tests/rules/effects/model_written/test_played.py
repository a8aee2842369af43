"""Each model-written card does what it was meant to: as typed if that is accepted, and else reworded."""

import pytest

from tests.rules.effects.model_written.cards import SCENES, SHEETS, cards_of, is_accepted, play

CARDS = [each for sheet in SHEETS for each in cards_of(sheet)]
ACCEPTED_OR_REWORDED = [each for each in CARDS if each["key"] in SCENES]


@pytest.mark.parametrize("entry", ACCEPTED_OR_REWORDED, ids=lambda entry: "-".join(entry["key"]))
def test_it_does_what_it_means(entry):
    effect = entry["text"] if is_accepted(entry) else SCENES[entry["key"]][1]
    assert effect, "it is refused as typed"
    play(entry, effect)


def test_no_accepted_card_goes_unplayed():
    assert [each["name"] for each in CARDS if each["key"] not in SCENES and is_accepted(each)] == []
