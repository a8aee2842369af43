"""The kinds of word that a designer's set-up, sheet and rules text fill."""

from rules.effects.phrases import groups
from rules.effects.phrases.groups import Group, Or, Place
from rules.effects.phrases.nouns import Pile, Setting
from rules.effects.phrases.players import ENEMY, OPPONENTS, Side, Whose
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.table.state import Card


class ThatPlayers(Side, frozen=True):
    """The side of the player whom an earlier step has chosen."""

    def has(self, ctx: Context, seat: int) -> bool:
        return seat in THAT_PLAYERS.seats(ctx)


class TurnPlayers(Whose, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        return [ctx.game.state.turn_seat]


YOUR = Whose("you", "[your~your own|their own]", "自分の")
FRIENDLY = Side("you", "[friendly|your|friendly~your own|their own]", "自分の")
THAT_PLAYERS = Whose("that", "[that player's~the chosen player's]", "そのプレイヤーの")
THAT_SIDE = ThatPlayers("that", THAT_PLAYERS.english, THAT_PLAYERS.japanese)
# Once a line has been read, these two give way to one of `OWNERS`.
THEIR, THEIR_SIDE = Whose("their", "[their~his or her]", "自身の"), Side("their", "their", "自身の")
OWNERS: dict[type[Term], dict[str, Term]] = {
    Whose: {"you": YOUR, "that": THAT_PLAYERS, "enemy": OPPONENTS},
    Side: {"you": FRIENDLY, "that": THAT_SIDE, "enemy": ENEMY},
}


class Area(Pile, frozen=True):
    """Any zone of the set-up, in play or not. One that is `shared` belongs to the whole table."""

    shared: bool = False
    shows_top: bool = False
    in_play: bool = False


class Within(groups.Within, frozen=True):
    en = "[in~on|from] {place}"


class ThePlace(Place, frozen=True, kw_only=True):
    """A zone that the table shares, or one of which nobody has said whose it is.

    That is the player's own, but a card that leaves play for "the hand" goes to its owner's.
    """

    whose: Whose = YOUR
    en = "[the~] {pile}"
    ja = "{pile}"

    @property
    def is_owners(self) -> bool:
        """Whether a card that leaves play goes to its owner's zone of this name."""
        return self.pile.id in ("hand", "deck", "discard") and not getattr(self.pile, "shared", False)


class Attribute(Term, frozen=True):
    """A column by which cards are compared. `values` are its words, if it has few enough to call one."""

    values: tuple[str, ...] = ()

    def of(self, ctx: Context, card: Card) -> tuple[object, ...]:
        """Return what a card has in this column. A card that is face down has nothing."""
        face, id = card.face, self.id
        if card.face_down:
            return ()
        if id in face.numbers:
            return (ctx.game.value(card, id),)
        return (face.type,) if id == "type" else (face.name.en,) if id == "name" else face.words.get(id, ())


class MoveName(Term, frozen=True):
    """The name of a move, as a verb."""


class NamedNumber(Amount, frozen=True):
    """A number that the designer has named, and that is therefore a house rule: `3 [opening hand]`."""

    setting: Setting

    def write(self, language: str, japanese: object) -> str:
        name = self.setting.japanese if language == "ja" else self.setting.english
        return f"{self.value}［{name}］" if language == "ja" else f"{self.value} [{name}]"

    def of(self, ctx: Context) -> int:
        return ctx.game.setting(ctx.seat, self.setting.id)


class Yours(Group, frozen=True, kw_only=True):
    """Another way to put "friendly": "a ready minion of yours"."""

    side: Side | None = None
    also: Or | None = None
    within: groups.Within | None = None
    en = "{traits} {noun} of yours {details}"
    ja = "{details}自分が持つ{traits}{noun}"

    def settled(self) -> Phrase | None:
        return Group(FRIENDLY, self.traits, self.noun, self.details, None)


class Theirs(Yours, frozen=True, kw_only=True):
    en = "{traits} {noun} of theirs {details}"
    ja = "{details}自身が持つ{traits}{noun}"

    def settled(self) -> Phrase | None:
        return Group(THEIR_SIDE, self.traits, self.noun, self.details, None)


WORDS = (
    *(YOUR, FRIENDLY, THAT_PLAYERS, THAT_SIDE, THEIR, THEIR_SIDE, Yours, Theirs, Within, ThePlace),
    TurnPlayers("turn", "the [turn~active|current] player's", "[ターンプレイヤーの~手番のプレイヤーの]"),
)
