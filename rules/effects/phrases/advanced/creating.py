"""Making tokens and copies, and becoming a copy."""

from itertools import product
from typing import Any

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import NamesACard, Tracked
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import Fixed, That
from rules.effects.phrases.entering import PutIntoPlay
from rules.effects.phrases.groups import Place
from rules.effects.phrases.nouns import Adjective, Duration, Stat
from rules.effects.phrases.steps import Action
from rules.effects.phrases.tokens import Amount, Name
from rules.effects.runtime.context import Context
from rules.effects.runtime.lasting import COPY, change_face, lasting_of
from rules.effects.syntax.phrase import Phrase, in_words
from rules.kernel.cards.faces import Face
from rules.kernel.flow.questions import Flow
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import NO_CARD, Card
from rules.kernel.table.table import Table
from rules.kernel.words import Language


def entering(ctx: Context) -> PutIntoPlay:
    """Return the game's own verb for putting a card into play, which knows where there is room."""
    ruleset: Any = ctx.game.terms.ruleset
    verb: PutIntoPlay = ruleset.vocabulary.of_kind(PutIntoPlay)[0](That())
    return verb


def _make_token(ctx: Context, face: Face) -> Flow[list[Card]]:
    """Put a token into play if it fits. It starts in the discard pile, since a game can only move it."""
    game, verb = ctx.game, entering(ctx)
    supposed = Card(NO_CARD, face, ctx.seat, ctx.seat, "deck", "hand")
    if not verb.fits(ctx, supposed):
        return []
    [token] = Table.create(game, ctx.seat, game.discard_zone(supposed), face.name.en, ctx.rule, None)
    yield from verb.affect(ctx, token)
    lasting_of(game.state).tokens.append(token.id)
    return [token]


def _add_cards(ctx: Context, face: Face, count: int, place: Place) -> list[Card]:
    made = []
    for seat in place.whose.seats(ctx):
        made += Table.create(ctx.game, seat, place.pile.id, face.name.en, ctx.rule, count=count)
        if place.pile.deck:
            ctx.game.shuffle(place.pile.id, seat, ctx.rule, "shuffled")
    return made


class _Creates(Action, NamesACard, frozen=True):
    count: Amount | None
    name: Name

    def settled(self) -> Phrase | None:
        return replace(self, count=self.count or Amount(1))

    def wording(self, language: Language) -> str:
        wording = super().wording(language)
        is_one = language == "en" and self.count == Amount(1)
        return (
            wording.replace("[~a|an] {count}", "a").replace("[token|tokens]", "token") if is_one else wording
        )

    def number_made(self, ctx: Context) -> int:
        """Return how many it makes."""
        return self.count.of(ctx) if self.count else 1

    def face(self, ctx: Context) -> Face | None:
        """Return the face of what it makes."""
        return ctx.game.terms.cards.named(self.name.text)


class CreateToken(_Creates, Tracked, frozen=True):
    """Puts new copies of a card of the set into play. They cease to exist when they leave it."""

    en = "[creates|create~summon|summons] [~a|an] {count} {name} [token|tokens]"
    ja = "{name}[トークン~のトークン|]を{count}[枚~体|人|つ|個][生成する~出す|場に出す]"
    sample = 'when played: create 2 "Name" tokens'

    def run(self, ctx: Context) -> Flow[bool]:
        made: list[Card] = []
        if (face := self.face(ctx)) is not None:
            while len(made) < self.number_made(ctx) and (token := (yield from _make_token(ctx, face))):
                made += token
        ctx.that = made
        return bool(made)


class Value(Phrase, frozen=True):
    """One number of a token, such as "HP 2"."""

    stat: Stat
    amount: Amount
    en = "{stat} {amount}"
    ja = "{stat}[~が]{amount}"


class CreateTokenWith(CreateToken, frozen=True):
    """Makes tokens that have these numbers, whatever their card has."""

    values: tuple[Value, ...]
    en = CreateToken.en + " with {values:and}"
    ja = "{values:、}の" + CreateToken.ja
    sample = ""

    def run(self, ctx: Context) -> Flow[bool]:
        amounts = {each.stat.id: each.amount.of(ctx) for each in self.values}
        did = yield from super().run(ctx)
        for token, (key, amount) in product(ctx.that or (), amounts.items()):
            if by := amount - token.face.numbers.get(key, 0):
                ctx.game.modify(token, key, by, "", ctx.rule, ctx.source)
        return did


class CreateIn(_Creates, frozen=True):
    """Adds new copies of a card of the set to a zone out of play. They are cards like any other."""

    place: Place
    en = "[creates|create~add|adds] [~a|an] {count} {name} [in~to] {place}"
    ja = "{name}を{count}枚[生成して~]{place}に加える"
    sample = 'when played: create a "Name" in your hand'

    def run(self, ctx: Context) -> Flow[bool]:
        yield from ()
        face = self.face(ctx)
        ctx.that = _add_cards(ctx, face, self.number_made(ctx), self.place) if face else []
        return bool(ctx.that)


class CreateCopy(CardAction, Tracked, frozen=True):
    """Makes a token with a card's printed face."""

    en = "[creates|create~summon|summons] a [token copy~copy|token that is a copy] of {cards}"
    ja = "{cards}のコピーの[トークンを~トークン1体を][生成する~出す]"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not card.face_down

    def make(self, ctx: Context, face: Face) -> Flow[list[Card]]:
        """Make one copy."""
        return _make_token(ctx, face)

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        made: list[Card] = []
        for card in (yield from self.cards.pick(ctx, lambda card: self.fits(ctx, card))):
            if card.known != EVERYONE:
                ctx.game.reveal([card], ctx.rule, "shows", seat=ctx.seat)
            made += yield from self.make(ctx, card.face)
        ctx.that = made
        return bool(made)


class CreateCopyIn(CreateCopy, frozen=True):
    place: Place
    en = "[puts|put~add|adds] a copy of {cards} [into~to] {place}"
    ja = "{cards}のコピーを[生成して~]{place}に加える"

    def make(self, ctx: Context, face: Face) -> Flow[list[Card]]:
        yield from ()
        return _add_cards(ctx, face, 1, self.place)


class BecomeCopy(CardAction, Tracked, frozen=True):
    """Gives cards in play the printed face of another of their type. Counters and changes stay on them."""

    copiers: Fixed
    duration: Duration
    en = "{copiers} [becomes|become] a copy of {cards} {duration}"
    ja = "{duration}、{copiers}は{cards}のコピーになる"

    def changing(self, ctx: Context, model: Card) -> list[Card]:
        """Return the cards that would become copies of this one."""
        lying = (card for card in self.copiers.every(ctx) if ctx.game.in_play(card) and not card.face_down)
        return [card for card in lying if card is not model and card.face.type == model.face.type]

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.seen == EVERYONE and not card.face_down and bool(self.changing(ctx, card))

    def apply(self, ctx: Context, card: Card) -> None:
        game = ctx.game
        for copier in self.changing(ctx, card):
            game.note(ctx.rule, "copies", card=copier, other=card, duration=in_words(self.duration))
            lasting_of(game.state).copies.setdefault(copier.id, copier.face.key)
            game._keep_modifiers([m for m in game.state.modifiers if (m.card, m.key) != (copier.id, COPY)])
            game.modify(copier, COPY, 1, self.duration.until(ctx, copier), ctx.rule, ctx.source)
            change_face(game, copier, card.face.key)


def _is_token(ctx: Context, card: Card) -> bool:
    return ctx.game.state.lasting is not None and card.id in ctx.game.state.lasting.tokens


WORDS = (CreateIn, CreateCopyIn, BecomeCopy)
# These need the game to say how a card is put into play.
ENTERING_WORDS = (
    *(CreateToken, CreateTokenWith, Value),
    CreateCopy,
    Adjective("token", "token", "トークンの", _is_token),
    Adjective(
        "nontoken", "[nontoken~non-token]", "トークンでない", lambda ctx, card: not _is_token(ctx, card)
    ),
)
