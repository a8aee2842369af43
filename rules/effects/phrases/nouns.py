"""The kinds of word that a game fills with its own: numbers, zones, counters, nouns and events."""

from collections.abc import Callable

from rules.effects.runtime.context import Context
from rules.effects.runtime.durations import through_next_turn
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.table.state import Card


class Stat(Term, frozen=True):
    """A number column: `Stat("hp", "HP", "HP")`."""


class Setting(Term, frozen=True):
    """A number that rules read with `game.setting`, often a house rule: "hand limit"."""


class CardCounter(Term, frozen=True):
    """`CardCounter("customers", "[customer|customers]", "お客さん")`"""


class SeatCounter(Term, frozen=True):
    """A seat's or a team's counter."""


class Pile(Term, frozen=True):
    """A zone out of play that effects can name. A `deck` is hidden from its owner too."""

    hidden: bool = False
    deck: bool = False


class Noun(Term, frozen=True):
    """What a card is: of a `type`, lying in one of `zones`, passing a `test`, or any of these.

    A card that lies face down answers only to a noun that is `face_down`. Japanese counts such cards in
    play in `counter`, such as 人 for people and 体 for creatures.
    """

    type: str = ""
    zones: tuple[str, ...] = ()
    test: Callable[[Context, Card], bool] | None = None
    face_down: bool = False
    counter: str = "枚"


class Trait(Phrase, frozen=True):
    """A word that narrows a group of cards. Stands before the noun in both languages."""

    def fits(self, ctx: Context, card: Card) -> bool:
        raise NotImplementedError


class Adjective(Term, Trait, frozen=True):
    """`Adjective("rested", "rested", "行動済の", lambda ctx, card: card.rested)`"""

    test: Callable[[Context, Card], bool]

    def fits(self, ctx: Context, card: Card) -> bool:
        return self.test(ctx, card)


class Happening(Term, frozen=True):
    """An event of a card, which follows "when this": `Happening("attacks", "attacks", "が攻撃した")`.

    If it happens only to cards of some `types`, a trigger on any other gets a warning.
    """

    types: tuple[str, ...] = ()


class Deed(Term, frozen=True):
    """An event of a seat, which follows "when you": `Deed("draws", "[draws|draw]", "がカードを引いた")`."""


class Fate(Term, frozen=True):
    """An event that can be replaced, after "if this would": `Fate("destroyed", "fall", "が倒れる")`."""


class Occasion(Term, frozen=True):
    """A point of a turn, as in "at the start of your turn": `Occasion("start", "start", "開始時")`."""


class Duration(Term, frozen=True):
    """How long a change lasts. Its id is what the game passes to `expire`; "" never expires."""

    def until(self, ctx: Context, card: Card | None = None) -> str:
        if self.id == "through":
            return through_next_turn(ctx.seat if card is None else card.seat)
        return f"turn/{ctx.seat}" if self.id == "next_turn" else self.id


CARD = Noun("card", "[card|cards]", "カード")
OTHER = Adjective("other", "other", "他の", lambda ctx, card: card is not ctx.source)
HAND = Pile("hand", "hand", "手札", hidden=True)
DECK = Pile("deck", "deck", "山札", hidden=True, deck=True)

WORDS = (
    CARD,
    OTHER,
    HAND,
    DECK,
    Adjective("rested", "rested", "レスト状態の", lambda ctx, card: card.rested),
    Adjective("ready", "ready", "アクティブ状態の", lambda ctx, card: not card.rested),
    Adjective("marked", "marked", "印のついた", lambda ctx, card: ctx.game.has(card, "marked")),
    Happening("played", "is played", "がプレイされた"),
    Happening("destroyed", "is destroyed", "が破壊された"),
    Fate("destroyed", "be destroyed", "が破壊される"),
    Occasion("turn_start", "start", "開始時"),
    Occasion("turn_end", "end", "終了時"),
    Duration("turn", "this turn", "このターン"),
    Duration("next_turn", "until your next turn", "次の自分のターンまで"),
    Duration("through", "through its player's next turn", "そのプレイヤーの次のターンの終わりまで"),
    Duration("", "for good", "以後"),
)
