"""Recognises an ordinary playing card by its columns `rank` and `suit`, so that it can look like one."""

from msgspec import Struct

from rules.kernel.cards.faces import plain
from rules.kernel.views.view import CardView, FaceView

_SUITS = {
    "♠": ("spade", "spades", "スペード", "♠", "♤"),
    "♥": ("heart", "hearts", "ハート", "♥", "♡"),
    "♦": ("diamond", "diamonds", "ダイヤ", "♦", "♢"),
    "♣": ("club", "clubs", "クラブ", "クローバー", "♣", "♧"),
}
_SUIT_ORDER = "♣♦♠♥"  # so that colours alternate
_RANK_ORDER = ("A", *map(str, range(2, 11)), "J", "Q", "K")
_SIGNS = {plain(name): sign for sign, names in _SUITS.items() for name in names}
_COURT = {
    "A": ("1", "14", "ace", "エース"),
    "J": ("11", "jack", "ジャック"),
    "Q": ("12", "queen", "クイーン"),
    "K": ("13", "king", "キング"),
}
_RANKS = {plain(name): letter for letter, names in _COURT.items() for name in names}


class PlayingCard(Struct, frozen=True):
    """The index in a playing card's corner, such as Q and ♠."""

    rank: str
    suit: str

    @property
    def is_red(self) -> bool:
        """Whether it is a heart or a diamond."""
        return self.suit in "♥♦"


def playing_card(face: FaceView) -> PlayingCard | None:
    """Return the playing card that a face is. One with a picture of its own is left to show that."""
    [suit, *_] = face.words.get("suit") or (face.type,)
    [rank, *_] = face.words.get("rank") or (str(face.numbers.get("rank", "")),)
    sign = _SIGNS.get(plain(suit.rstrip("\ufe0e\ufe0f")))
    rank = _RANKS.get(plain(rank), rank.upper())
    return PlayingCard(rank, sign) if sign and 0 < len(rank) <= 2 and not face.picture else None


def in_suit_order(hand: list[CardView]) -> list[CardView]:
    """Return a hand with its playing cards sorted by suit and rank. Any others come first, as they were."""

    def place(card: CardView) -> tuple[int, int]:
        if not card.face or not (index := playing_card(card.face)):
            return -1, 0
        usual = _RANK_ORDER.index(index.rank) if index.rank in _RANK_ORDER else 0
        return _SUIT_ORDER.index(index.suit), card.face.numbers.get("rank", usual)

    return sorted(hand, key=place)
