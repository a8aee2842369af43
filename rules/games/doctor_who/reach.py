"""Whom and what a card's text means: "solver" and "opponent" (D19), and its own zone (D13)."""

from rules import effects
from rules.effects import Context, Detail, Name, Party, Side, Term, Whose
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.fronts import BOUND_TO_A_ZONE, Fronts
from rules.kernel import Card, plain


def fronts(ctx: Context) -> Fronts:
    return ctx.game  # type: ignore[return-value]


def seat_of(ctx: Context, id: str) -> int:
    """The seat `you` or `enemy`. An episode's are its solver and who played it, whoever is acting on it."""
    source, own = ctx.source, ctx.seat
    if source is not None and source.face.type == "episode":
        own = source.seat if source.zone in ERAS else 1 - source.owner
    return own if id == "you" else 1 - own


class Player(Party, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        return [seat_of(ctx, self.id)]


class Possessive(Whose, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        return [seat_of(ctx, self.id)]


class HeldBy(Side, frozen=True):
    def has(self, ctx: Context, seat: int) -> bool:
        return seat == seat_of(ctx, self.id)


class Group(effects.Group, frozen=True):
    """A resource means only cards in its zone. An episode does too, and the solver's unless it says whose."""

    def describes(self, ctx: Context, card: Card) -> bool:
        source = ctx.source
        if source is not None and source.face.type in BOUND_TO_A_ZONE and card.zone in ERAS:
            if card.zone != source.zone and not fronts(ctx).reaches(source, card.zone):
                return False
            if source.face.type == "episode" and card.seat != seat_of(ctx, "you") and not self._says_whose():
                return False
        return super().describes(ctx, card)

    def _says_whose(self) -> bool:
        return self.side is not None or any(isinstance(detail, OnSide) for detail in self.details)


class OnSide(Term, Detail, frozen=True):
    """Of an episode, "your" would leave it unclear whether you played it or have to solve it."""

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone in ERAS and card.seat == seat_of(ctx, self.id)


class Located(Term, Detail, frozen=True):
    """In the zone with this id, or `here`."""

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone == (fronts(ctx).zone_of(ctx.source) if self.id == "here" else self.id)


class WithTrait(Detail, frozen=True):
    """For the traits of a designer's own set."""

    trait: Name
    en = "with the trait {trait}"
    ja = "特徴{trait}を持つ"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.face.has("traits", plain(self.trait.text))


WORDS = (
    Player("you", "[the solver~solver]", "解決者"),
    Player("enemy", "[the opponent~your opponent|opponent]", "相手"),
    Possessive("you", "[the solver's~solver's]", "解決者の"),
    Possessive("enemy", "[the opponent's~your opponent's|opponent's]", "相手の"),
    HeldBy("you", "[solver's|the solver's|solver's]", "解決者の"),
    HeldBy("enemy", "[enemy~opponent's|the opponent's]", "相手の"),
    Group,
    OnSide("you", "on [your~the solver's] side", "自分の場の"),
    OnSide("enemy", "on the opponent's side", "相手の場の"),
    Located("here", "[here~in this zone]", "このゾーンの"),
    Located("past", "in the past", "過去のゾーンの"),
    Located("present", "in the present", "現在のゾーンの"),
    Located("future", "in the future", "未来のゾーンの"),
    WithTrait,
)
