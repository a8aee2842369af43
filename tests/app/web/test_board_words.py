"""Playing cards' faces, and texts on another player's plate."""

import pytest

from app.web.rendering.playing_cards import playing_card
from app.web.rendering.pronouns import in_third_person
from rules.kernel.views.view import FaceView


@pytest.mark.parametrize(
    ("numbers", "words", "picture", "index"),
    [
        ({"rank": 12}, {"suit": ("Spades",)}, "", "Q♠"),
        ({"rank": 10}, {"suit": ("♥\ufe0f",)}, "", "10♥"),
        ({}, {"rank": ("ace",), "suit": ("ダイヤ",)}, "", "A♦"),
        ({"rank": 3}, {"suit": ("cups",)}, "", None),
        ({}, {"suit": ("clubs",)}, "", None),
        ({"rank": 3}, {"suit": ("clubs",)}, "digest", None),
    ],
)
def test_a_rank_and_a_french_suit_make_a_playing_card(numbers, words, picture, index):
    found = playing_card(FaceView("key", "Name", "card", numbers, words, [], "", picture))
    assert (found and found.rank + found.suit) == index


@pytest.mark.parametrize(
    ("text", "language", "reworded"),
    [
        ("Your life: you lose when it is empty.", "en", "Their life: they lose when it is empty."),
        ("Young attacks that reached you", "en", "Young attacks that reached them"),
        ("You have a card named “Your Gang”", "en", "They have a card named “Your Gang”"),
        ("自分の場の「自分探し」", "ja", "このプレイヤーの場の「自分探し」"),
    ],
)
def test_another_players_plate_does_not_say_you(text, language, reworded):
    assert in_third_person(text, language) == reworded
