"""The blanks of a sentence that agree with a number, and lists."""

import pytest

from rules.kernel.words import KERNEL_WORDS, Named, Reader, say


def read(key, language="en", **args):
    return Reader(KERNEL_WORDS, language, ["Aki", "Ben", "Cho"]).read(say(key, **args))


@pytest.mark.parametrize(
    ("counter", "change", "said"),
    [
        ("mana", 5, "gains 5 mana"),
        ("coins", -2, "loses 2 coins"),
        ("coins", 1, "gains 1 coin"),
        ("Victory Points", 1, "gains 1 victory point"),
        ("HP", 2, "gains 2 HP"),
        ("lives", -1, "loses 1 life"),
        ("bounties", 1, "gains 1 bounty"),
        ("torches", 1, "gains 1 torch"),
        ("progress", 1, "gains 1 progress"),
    ],
)
def test_a_change_to_a_counter_is_a_sentence(counter, change, said):
    assert (
        read("log.seat_counter", seat=0, counter=counter, change=change, total=6) == f"Aki {said}, and has 6."
    )


def test_an_english_list_in_the_log_has_its_and():
    assert read("log.won", seats=[0, 1, 2]) == "Aki, Ben and Cho win."
    assert read("log.won", "ja", seats=[0, 1]) == "Aki、Benの勝利。"


def test_cards_that_read_alike_are_counted():
    cards = [Named(id, face, 0) for id, face in enumerate(["Penny", "", "Silk", "Penny", ""])]
    english, japanese = (
        Reader(KERNEL_WORDS, language, name_of=lambda card: card.face or None).read(
            say("log.revealed", cards=cards)
        )
        for language in ("en", "ja")
    )
    assert english == "Revealed: Penny ×2, 2 cards and Silk."
    assert japanese == "「Penny」2枚、カード2枚、「Silk」が公開された。"
