"""Attaching cards, setting them aside, and sorting those that a player has looked at."""

from typing import ClassVar

from rules.effects.phrases.advanced.bases import Tracked
from rules.effects.phrases.advanced.chosen_x import MAX_CHOSEN
from rules.effects.phrases.advanced.creating import entering
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import Cards, Fits, Fixed, Relative, Suits, That
from rules.effects.phrases.groups import Detail, Group, Place, is_a
from rules.effects.phrases.nouns import Noun, Pile, Trait
from rules.effects.phrases.player_verbs import Instant
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.lasting import lasting_of
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import MANY, ONE, Phrase
from rules.kernel.flow.questions import Flow
from rules.kernel.layout import EVERYONE, REMOVED
from rules.kernel.table.state import NO_CARD, Card
from rules.kernel.table.table import Table
from rules.kernel.words import say

ASIDE = "aside"  # the id of the zone for cards that are set aside, in a game that has one


class Attach(CardAction, Tracked, frozen=True):
    """Attaches cards in play to another. They stay with their player, and are discarded when it leaves."""

    attachments: Fixed
    en = "[attaches|attach~equip|equips] {attachments} to {cards}"
    ja = "{attachments}を{cards}に[付ける~つける|装備する]"
    sample = "when played: attach this to target other card"

    def _attached(self, ctx: Context, host: Card) -> list[Card]:
        return [card for card in self.attachments.every(ctx) if card is not host and not card.face_down]

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.in_play(card) and not card.face_down and bool(self._attached(ctx, card))

    def apply(self, ctx: Context, card: Card) -> None:
        for each in filter(ctx.game.in_play, self._attached(ctx, card)):
            lasting_of(ctx.game.state).attached[each.id] = card.id
            ctx.game.note(ctx.rule, "attaches", card=each, host=card)


def _host_id(ctx: Context, card: Card) -> int:
    """Return the id of the card to which this one is attached, by an effect or by the game's rules."""
    lasting = ctx.game.state.lasting
    return lasting.attached.get(card.id, card.host) if lasting else card.host


def _host(ctx: Context) -> list[Card]:
    host = ctx.source and ctx.game.by_id.get(_host_id(ctx, ctx.source))
    return [host] if host and not host.face_down else []


class AttachedTo(Detail, frozen=True):
    """Picks out the cards on some other card: gear on a runner, helpers at an event."""

    hosts: Fixed
    en = "attached to {hosts}"
    ja = "{hosts}に付いている"

    def settled(self) -> Phrase | None:
        return None if hasattr(self.hosts, "group") else self  # its words would run into those around it

    def fits(self, ctx: Context, card: Card) -> bool:
        id = _host_id(ctx, card)
        return id != NO_CARD and self.hosts.includes(ctx, ctx.game.by_id[id])


class AttachedToKind(Detail, frozen=True):
    """Picks out the cards on any card of some kind."""

    traits: tuple[Trait, ...]
    noun: Noun
    comes_last = True
    en = "attached to [a~an] {traits!1} {noun!1}"
    ja = "{traits}{noun}に付いている"

    def fits(self, ctx: Context, card: Card) -> bool:
        id = _host_id(ctx, card)
        return id != NO_CARD and is_a(ctx, ctx.game.by_id[id], self.traits, self.noun)


class WithAttached(Detail, frozen=True):
    """Picks out the cards that have a card of some kind attached."""

    noun: Noun
    en = "with [a~an] {noun!1} attached"
    ja = "{noun}が付いている"

    def fits(self, ctx: Context, card: Card) -> bool:
        lying = ctx.game.cards_in(*ctx.game.play_zones)
        ctx.game._count_work(len(lying))
        return any(_host_id(ctx, each) == card.id and is_a(ctx, each, (), self.noun) for each in lying)


class SetAside(CardAction, Tracked, frozen=True):
    """Takes cards out of the game, face up. Only the card that did so can bring them back."""

    en = "[sets|set] {cards} aside"
    ja = "{cards}を[除外する~脇に置く|追放する|ゲームから除外する]"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone not in (ASIDE, REMOVED) and ctx.game.can_discard(card)

    def apply(self, ctx: Context, card: Card) -> None:
        game = ctx.game
        game.reveal([card], ctx.rule, "sets_aside", seat=ctx.seat)
        if ASIDE in game.terms.zones:
            game.send(card, ASIDE, ctx.rule, None)
        else:
            if game.in_play(card):  # the game knows what becomes of the cards around it
                game.send(card, game.discard_zone(card), ctx.rule, None)
            Table.remove(game, card, ctx.rule, None)
            card.seen = card.shown = card.known = EVERYONE
        lasting_of(game.state).set_aside[card.id] = ctx.source.id if ctx.source else NO_CARD


class Exile(CardAction, frozen=True):
    """Another spelling of `SetAside`."""

    en = "[set aside~sets aside|exile|exiles|banish|banishes] {cards}"
    ja = "{cards}をゲームから取り除く"

    def settled(self) -> Phrase | None:
        return SetAside(self.cards)


def _set_aside(ctx: Context) -> list[Card]:
    game, source = ctx.game, ctx.source.id if ctx.source else NO_CARD
    by = game.state.lasting.set_aside if game.state.lasting else {}
    return [
        card for id in sorted(by) if by[id] == source and (card := game.by_id[id]).zone in (ASIDE, REMOVED)
    ]


class ReturnToPlay(CardAction, frozen=True):
    """Puts cards into play on their owners' sides."""

    en = "[returns|return] {cards} to play [~under its owner's control|under their owner's control]"
    ja = "{cards}を持ち主の場に戻す"
    sample = "when this leaves play: return the cards set aside with this to play"

    def fits(self, ctx: Context, card: Card) -> bool:
        return entering(ctx).fits(ctx.as_seat(card.owner), card)

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        return entering(ctx).affect(ctx.as_seat(card.owner), card)


class PutOnTop(CardAction, frozen=True):
    """Puts cards on their owners' decks. A card that is in a deck stays in that one."""

    is_bottom: ClassVar[bool] = False
    en = "[puts|put] {cards} on top [of the deck~|of your deck|of their deck|of its owner's deck]"
    ja = "{cards}を[山札の一番上~山札の上|デッキの一番上|デッキの上]に[置く~戻す]"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.can_move(card) and bool(_deck_of(ctx, card))

    def apply(self, ctx: Context, card: Card) -> None:
        line = "to_bottom" if self.is_bottom else "to_top"
        ctx.game.send(card, _deck_of(ctx, card), ctx.rule, line, bottom=self.is_bottom)


class PutOnBottom(PutOnTop, frozen=True):
    is_bottom = True
    en = "[puts|put] {cards} on the bottom [of the deck~|of your deck|of their deck|of its owner's deck]"
    ja = "{cards}を[山札の一番下~山札の下|デッキの一番下|デッキの下]に[置く~戻す]"


def _deck_of(ctx: Context, card: Card) -> str:
    zones = ctx.game.terms.zones
    return next(
        (id for id in (card.zone, card.home, "deck") if id in zones and zones[id].sight == "nobody"), ""
    )


class Among(Cards, frozen=True):
    """Some of the cards last acted on or looked at, which the player chooses. The others are "the rest"."""

    is_chosen: ClassVar[bool] = True
    en = "any number of [them~those cards]"
    ja = "[その中の~その中から|そのうち]好きな枚数"
    sample = "when played: look at the top 2 cards of your deck; put any number of them on the bottom"

    def number(self) -> int:
        return MANY

    def most(self, ctx: Context) -> int:
        """Return how many can be chosen."""
        return MAX_CHOSEN

    def may_stop(self) -> bool:
        """Return whether the player may choose fewer."""
        return True

    def kind(self) -> Group | None:
        """Return what the cards must be."""
        return None

    def available(self, ctx: Context, fits: Suits) -> bool:
        return True

    def _pool(self, ctx: Context) -> list[Card]:
        """Return the cards to choose among. For a second choice, they are those that the first left."""
        is_again = ctx.rest is not None and ctx.rest[0] is ctx.that
        return ctx.rest[1] if ctx.rest and is_again else That().every(ctx)

    def every(self, ctx: Context) -> list[Card]:
        kind, known = self.kind(), (card for card in self._pool(ctx) if card.known >> ctx.seat & 1)
        return [card for card in known if kind is None or kind.describes(ctx, card)]

    def pick(self, ctx: Context, fits: Fits) -> Flow[list[Card]]:
        game, pool = ctx.game, self._pool(ctx)
        unseen = [card for card in pool if (card.known & ~card.seen) >> ctx.seat & 1]
        game.show(unseen, ctx.seat)
        picked: list[Card] = []

        def candidates() -> list[Card]:
            return [c for c in self.every(ctx) if c.seen >> ctx.seat & 1 and c not in picked and fits(c)]

        for _ in range(min(self.most(ctx), len(pool))):
            card = yield from game.choose(
                ctx.seat,
                ctx.rule,
                say("ask.effect_card", card=game.origin(ctx), text=ctx.ability.text),
                candidates,
                decline=say("option.done" if picked else "option.none") if self.may_stop() else None,
                about=picked,
                topic=Topic(ctx, ctx.doing),
            )
            if card is None:
                break
            picked.append(card)
        game.hide(unseen)
        if self.kind() is not None and any(card.known != EVERYONE for card in picked):
            game.reveal(picked, ctx.rule, "shows", seat=ctx.seat)  # to prove that it is of that kind
        ctx.rest = picked, [card for card in pool if card not in picked]
        return picked


class SomeAmong(Among, frozen=True):
    count: Amount
    en = "{count} of [them~those cards]"
    ja = "[その中の~その中から|そのうち]{count}枚"
    sample = (
        "when played: look at the top 3 cards of your deck; put 1 of them into your hand; discard the rest"
    )

    def most(self, ctx: Context) -> int:
        return self.count.of(ctx)

    def may_stop(self) -> bool:
        return False


class KindAmong(Among, frozen=True):
    group: Group
    en = "[a~an] {group!1} [from among~among] them"
    ja = "[その中の~その中から]{group}1枚"
    sample = "when played: look at the top 3 cards of your deck; put a card from among them into your hand"

    def settled(self) -> Phrase | None:
        return None if self.group.within or self.group.zones else self

    def most(self, ctx: Context) -> int:
        return 1

    def kind(self) -> Group | None:
        return self.group


class KindsAmong(KindAmong, frozen=True):
    count: Amount
    en = "up to {count} {group} [from among~among] them"
    ja = "[その中の~その中から]{group}{count}枚まで"
    sample = "when played: look at the top 3 cards of your deck; put up to 2 cards among them into your hand"

    def number(self) -> int:
        return ONE if self.count.value == 1 else MANY

    def most(self, ctx: Context) -> int:
        return self.count.of(ctx)


class Shuffle(Instant, frozen=True):
    place: Place
    en = "[shuffles|shuffle] {place}"
    ja = "{place}を[切り直す~シャッフルする]"
    sample = "when played: shuffle your deck"

    def settled(self) -> Phrase | None:
        return self if self.place.pile.deck else None

    def apply(self, ctx: Context) -> bool:
        for seat in self.place.whose.seats(ctx):
            ctx.game.shuffle(self.place.pile.id, seat, ctx.rule, "shuffled")
        return True


class DrawFrom(Instant, frozen=True):
    """Draws from one of several decks."""

    count: Amount
    pile: Pile
    en = "[draws|draw] {count} [card|cards~] from [your~their|the] {pile}"
    ja = "{pile}からカードを{count}枚引く"

    def settled(self) -> Phrase | None:
        return self if self.pile.deck else None

    def apply(self, ctx: Context) -> bool:
        count = ctx.game.draw_count(ctx.seat, self.count.of(ctx))
        return bool(ctx.game.take_top(ctx.seat, count, ctx.rule, deck=self.pile.id))


class _Rest(Relative, frozen=True):
    sample = SomeAmong.sample


WORDS = (
    *(Attach, AttachedTo, AttachedToKind, WithAttached, SetAside, Exile),
    *(PutOnTop, PutOnBottom, Among, SomeAmong, KindAmong, KindsAmong, Shuffle),
    Relative("host", "the [attached~equipped|enchanted] card", "[付けられているカード~装備先]", _host),
    Relative(
        "set_aside", "the [cards~card] set aside with this", "このカードで除外したカード", _set_aside, True
    ),
    _Rest(
        "rest",
        "the [rest~others|other cards]",
        "残り",
        lambda ctx: [c for c in ctx.rest[1] if c.known] if ctx.rest else [],
        True,
    ),
)
