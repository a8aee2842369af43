"""Generated pictures: a card gets what its name calls for, and each can be drawn."""

from xml.etree import ElementTree

import pytest

from app.web.rendering.art import MOTIFS, motif_of, picture


@pytest.mark.parametrize(
    ("card", "motif"),
    [
        (("data-vault", "location", "place", "neon"), "vault.neon"),
        (("fire-fox", "card"), "fox.day"),
        (("red-oni", "yokai", "beast", "ink"), "oni.ink.red"),
        (("hired-gun", "runner", "figure", "neon"), "figure.neon"),
        (("Seven of Spades",), "spade.day"),
        (("炎の竜",), "dragon.day"),
        (("Zorblat", "creature"), "beast.day"),
        (("Pikeman", "creature"), "figure.day"),
        (("Zorblat",), "emblem.day"),
    ],
)
def test_a_picture_follows_the_cards_name_and_then_its_type(card, motif):
    assert motif_of(*card) == motif and motif in MOTIFS


def test_every_subject_can_be_drawn_in_every_setting():
    drawn = {picture(motif, "seed") for motif in MOTIFS if motif.count(".") == 1}
    assert len(drawn) > 300 and all(ElementTree.fromstring(svg).tag.endswith("svg") for svg in drawn)
