"""Phrases that pick players and cards: "solver" and "opponent" (D19), and a card's own zone (D13)."""

from collections.abc import Sequence

from rules import effects
from rules.effects import Context, Detail, Name, PlayerTerm, Side, Term, Whose
from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.game import BOUND_TO_A_ZONE, DoctorWho
from rules.kernel import Card, plain


def game_of(ctx: Context) -> DoctorWho:
    """Return the game in which an effect is used."""
    return ctx.game  # type: ignore[return-value]


def seat_of(ctx: Context, id: str) -> int:
    """Return the seat that `you` or `enemy` means. For an episode, they are its solver and who played it."""
    source, own = ctx.source, ctx.seat
    if source is not None and source.face.type == "episode":
        own = source.seat if source.zone in ERAS else 1 - source.owner
    return own if id == "you" else 1 - own


class Player(PlayerTerm, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        return [seat_of(ctx, self.id)]


class Possessive(Whose, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        return [seat_of(ctx, self.id)]


class HeldBy(Side, frozen=True):
    is_positional = True

    def has(self, ctx: Context, seat: int) -> bool:
        return seat == seat_of(ctx, self.id)


class Group(effects.Group, frozen=True):
    """Cards that an effect describes, within the zone and the side that its own card affects."""

    def describes(self, ctx: Context, card: Card) -> bool:
        return self._is_affected(ctx, card) and super().describes(ctx, card)

    def may_describe(self, ctx: Context, card: Card) -> bool:
        return self._is_affected(ctx, card) and super().may_describe(ctx, card)

    def zones_in_play(self, ctx: Context) -> Sequence[str]:
        for detail in self.details:
            if isinstance(detail, Located) and (zone := detail.zone(ctx)):
                return (zone,)
        return ERAS

    def _is_affected(self, ctx: Context, card: Card) -> bool:
        """D13, D19: a resource affects its zone, and an episode the solver's side unless it says whose."""
        source = ctx.source
        if source is None or source.face.type not in BOUND_TO_A_ZONE or card.zone not in ERAS:
            return True
        if (
            card.zone != source.zone
            and not game_of(ctx).reaches(source, card.zone)
            and not self._looks_afar()
        ):
            return False
        return source.face.type != "episode" or card.seat == seat_of(ctx, "you") or self._says_whose()

    def _looks_afar(self) -> bool:
        return any(isinstance(detail, Elsewhere) for detail in self.details)

    def _says_whose(self) -> bool:
        return self.side is not None or any(isinstance(detail, OnSide) for detail in self.details)


class OnSide(Term, Detail, frozen=True):
    """Lying on one player's side. "Your episode" could be one that you played or one to solve."""

    is_positional = True

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone in ERAS and card.seat == seat_of(ctx, self.id)


class Located(Term, Detail, frozen=True):
    """Lying in the zone with this id, or `here`."""

    is_positional = True

    def fits(self, ctx: Context, card: Card) -> bool:
        """A card in hand counts as lying where it would be played."""
        return (game_of(ctx).this_turn.zone if card.zone == "hand" else card.zone) == self.zone(ctx)

    def zone(self, ctx: Context) -> str:
        """Return the zone that it means, or "" for `here` before this turn's zone is chosen."""
        return game_of(ctx).zone_of(ctx.source) if self.id == "here" else self.id


class Elsewhere(Term, Detail, frozen=True):
    """Lying in a zone other than "here". Even a resource or an episode reaches such a card."""

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone in ERAS and card.zone != game_of(ctx).zone_of(ctx.source)


class WithTrait(Detail, frozen=True):
    """Having a trait that is given by name, such as one of a designer's own set."""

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
    Elsewhere("elsewhere", "[in~from] another zone", "別のゾーンの"),
    WithTrait,
)
