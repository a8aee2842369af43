"""Verbs that move cards among a designer's zones."""

from collections.abc import Sequence
from typing import ClassVar

from rules.effects.phrases import card_verbs, player_verbs
from rules.effects.phrases.advanced import placing
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import Cards, Fixed, One, Several, This
from rules.effects.phrases.groups import Place
from rules.effects.phrases.player_verbs import Instant
from rules.effects.phrases.players import YOU, Players
from rules.effects.phrases.steps import Action, Clause
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.chain import NO_LINE
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.layout import EVERYONE, REMOVED
from rules.kernel.table.log import name_cards
from rules.kernel.table.state import NO_CARD, Card, Event, Link
from rules.kernel.words import say
from rules.written.phrases.choices import Exactly, ManyCards, Pool, is_in_sight
from rules.written.phrases.names import ThePlace
from rules.written.play.game import game_of


class Manner(Term, frozen=True):
    """How a card is put somewhere: `rested`, `face_down`, or at the `bottom`."""


def holder_of(ctx: Context, place: Place, card: Card | None = None) -> int:
    """Return the seat whose zone a place is. For "any player's", that is the card's owner."""
    if card is not None and (
        place.whose.id == "all" or (type(place) is ThePlace and place.is_owners and ctx.game.in_play(card))
    ):
        return card.owner
    return next(iter(place.whose.seats(ctx)), ctx.seat)


def _by_holder(ctx: Context, place: Place, cards: list[Card]) -> dict[int, list[Card]]:
    """Sort cards by the seat into whose zone each would go."""
    found: dict[int, list[Card]] = {}
    for card in cards:
        found.setdefault(holder_of(ctx, place, card), []).append(card)
    return found


def put(
    ctx: Context, cards: Sequence[Card], zone: str, seat: int, manner: str = "", line: str = "put"
) -> None:
    """Move cards into a seat's zone, with one line in the log. Out of play, they become that seat's own."""
    game, rule, saw = game_of(ctx), ctx.rule, [card.seen for card in cards]
    is_in_play, is_shared = zone in game.terms.in_play, zone in game.terms.shared_zones
    taker = _taking_card(ctx, cards, seat) if line == "put" and not is_shared else None
    origin = taker and game.where(taker.zone, seat, seat)
    for card in cards:
        if not (is_in_play or is_shared or card.owner == seat or card.home in game.terms.shared_zones):
            game.change_owner(card, seat, rule, None)
        rested, face_down = manner == "rested" or None, manner == "face_down" and is_in_play
        game.move(
            card,
            zone,
            rule,
            None,
            to_seat=seat,
            rested=rested,
            face_down=face_down,
            bottom=manner == "bottom",
        )
        card.known_type = ""
    if taker is not None:
        game.note(rule, "takes_with", seat=seat, zone=origin, card=name_cards(taker, EVERYONE))
    elif cards and line and game.trace.lines is not None:
        where, named = game.where(zone, seat, ctx.seat), game.named(cards, saw)
        game.note(rule, line, seat=ctx.seat, to_seat=seat, cards=named, zone=where)
    elif cards and line:
        game.note(rule)


def _taking_card(ctx: Context, cards: Sequence[Card], seat: int) -> Card | None:
    """Return the seat's own card, if these are a trick: all of a shared zone, face up, one of each seat's."""
    game = ctx.game
    if len(cards) < 2 or game.trace.lines is None or (zone := cards[0].zone) not in game.terms.shared_zones:
        return None
    by_seat = {card.seat: card for card in cards if card.seen == EVERYONE and card.zone == zone}
    is_trick = zone in game.terms.in_play and len(by_seat) == len(cards) == len(game.cards(zone, seat))
    return by_seat.get(seat) if is_trick else None


def count_as_played(ctx: Context, card: Card) -> None:
    """Set off what playing a card sets off. Its own lines work even if it has gone onto a pile."""
    game, event = ctx.game, Event("played", ctx.seat, card.id)
    if card.seen != EVERYONE:
        return
    game.count_play(card)
    if not game.in_play(card):
        for line, ability in enumerate(card.face.abilities):
            if ability.when_played:
                game.state.pending.append(Link(ctx.seat, card.id, line, event, face=card.face.key))
    game.emit(event)


class Put(CardAction, frozen=True):
    """Puts cards into a zone, or into one of several that has room.

    A card that a rule puts from a hand into play counts as played.
    """

    places: tuple[Place, ...]
    manner: Manner | None
    en = "[puts|put~move|moves|return|returns] {cards} [into~onto|on|in|to|on top of] {places:or} {manner}"
    ja = "{cards}を{places:か}に{manner}[置く~加える|移す|戻す]"

    def settled(self) -> Phrase | None:
        """ "Return target minion to hand" is left to the common verb."""
        group = getattr(self.cards, "group", None)
        is_in_play = isinstance(self.cards, This) or (group is not None and group.within is None)
        place = self.places[0]
        if not (is_in_play and isinstance(place, ThePlace) and place.is_owners):
            return self
        return {"hand": card_verbs.ReturnToHand(self.cards), "deck": None}.get(place.pile.id, self)

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone != REMOVED and ctx.game.can_move(card) and bool(self.open_to(ctx, card))

    def open_to(self, ctx: Context, card: Card) -> Sequence[Place]:
        """Return the places that have room for a card. It stays in none of several."""
        game = game_of(ctx)
        if len(self.places) == 1 and not game.lines.capacities:
            return self.places
        return [
            place
            for place in self.places
            if game.room_in(place.pile.id, seat := holder_of(ctx, place, card)) > 0
            and not (len(self.places) > 1 and card in game.cards(place.pile.id, seat))
        ]

    def plays(self, ctx: Context, card: Card, place: Place) -> bool:
        """Return whether putting the card there is playing it."""
        return ctx.source is None and card.zone == "hand" and place.pile.id in ctx.game.terms.in_play

    def run(self, ctx: Context) -> Flow[bool]:
        game, manner = game_of(ctx), self.manner.id if self.manner else ""
        ctx.doing = self
        ctx.that = cards = yield from self.cards.pick(ctx, lambda card: self.fits(ctx, card))
        places = self.open_to(ctx, cards[0]) if cards else ()
        place = places[0] if len(places) == 1 else (yield from self._choose(ctx, cards, places))
        if place is None:
            return False
        zone, is_played = place.pile.id, self.plays(ctx, cards[0], place)
        for seat, going in _by_holder(ctx, place, cards).items():
            if game.lines.capacities:
                going = going[: int(max(0, min(len(going), game.room_in(zone, seat))))]
            put(ctx, going, zone, seat, manner, "plays" if is_played and len(self.places) == 1 else "put")
            for card in going if is_played else ():
                count_as_played(ctx, card)
        return True

    def _choose(self, ctx: Context, cards: list[Card], places: Sequence[Place]) -> Flow[Place | None]:
        game = game_of(ctx)
        options = [
            Option(
                "place",
                (),
                self.places.index(place),
                game.where(place.pile.id, holder_of(ctx, place), ctx.seat),
            )
            for place in places
        ]
        prompt = say("ask.place", cards=game.named(cards))
        topic = Topic(ctx, self)
        option = yield from game.ask(
            ctx.seat, ctx.rule, prompt, lambda: options, about=cards, topic=topic, public=True
        )
        return None if option is None else self.places[int(option.value or 0)]


class Play(Put, frozen=True):
    """Puts cards into any zone, where they count as played."""

    en = "[plays|play] {cards} [onto~into|on|in|to] {places:or} {manner}"
    ja = "{cards}を{places:か}に{manner}[出す~プレイする]"

    def plays(self, ctx: Context, card: Card, place: Place) -> bool:
        return True


class PutInDiscard(card_verbs.PutInDiscard, frozen=True):
    """However many cards a player discards, the log has one line for them."""

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        cards = yield from self.cards.pick(ctx, lambda card: self.fits(ctx, card))
        shared, piles = ctx.game.terms.shared_zones, dict[int, list[Card]]()
        for card in cards:  # one that the table has had all along goes to whoever discards it
            is_nobodys = "discard" in shared or (card.zone in shared and card.home in shared)
            piles.setdefault(ctx.seat if is_nobodys else card.owner, []).append(card)
        for seat, going in piles.items():
            line = "discards" if seat == ctx.seat else "discarded_for"
            is_everybodys = len({card.seat for card in going}) == len(ctx.game.seats) > 1
            put(ctx, going, "discard", seat, line="all_discarded" if is_everybodys else line)
        ctx.that = ctx.that if cards == [ctx.source] else cards
        return bool(cards)


class Ready(card_verbs.Ready, frozen=True):
    """A rule that readies cards, as one does at the start of each turn, is not told card by card."""

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.ready(card, ctx.rule, "readied" if ctx.source else None)


def _bring_into_play(ctx: Context, card: Card, beside: Card, host: Card | None = None) -> bool:
    """Move a card to the zone of another, and return whether that is playing it."""
    is_played = ctx.source is None and card.zone == "hand"
    ctx.game.move(card, beside.zone, ctx.rule, None, to_seat=beside.seat, host=host)
    return is_played


class Attach(placing.Attach, frozen=True):
    """A card that is not yet in play comes to lie with the other, follows it, and takes up no room."""

    def apply(self, ctx: Context, card: Card) -> None:
        coming = [each for each in self._attached(ctx, card) if not ctx.game.in_play(each)]
        super().apply(ctx, card)
        for each in filter(ctx.game.can_move, coming):
            is_played = _bring_into_play(ctx, each, card, host=card)
            ctx.game.note(ctx.rule, "attaches", card=each, host=card)
            if is_played:
                count_as_played(ctx, each)


class Replace(CardAction, frozen=True):
    """Discards a card in play. Another takes its place, with its counters and what lies with it."""

    successor: Fixed
    en = "[replaces|replace] {cards} with {successor}"
    ja = "{cards}を{successor}に置き換える"

    def _coming(self, ctx: Context) -> list[Card]:
        game = ctx.game
        return [each for each in self.successor.every(ctx) if game.can_move(each) and not game.in_play(each)]

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.in_play(card) and card.host == NO_CARD and bool(self._coming(ctx))

    def apply(self, ctx: Context, card: Card) -> None:
        game, rule = ctx.game, ctx.rule
        for new in self._coming(ctx)[:1]:
            is_played = _bring_into_play(ctx, new, card)
            game.note(rule, "replaces", card=new, old=card)
            for counter, count in list(card.counters.items()):
                game.add_counters(new, counter, count, rule, None)
            if card.rested:
                game.rest(new, rule, None)
            for each in game.attached(card):
                game.move(each, new.zone, rule, None, host=new)
            game.move(card, game.discard_zone(card), rule, None)
            if is_played:
                count_as_played(ctx, new)


class Resolve(CardAction, frozen=True):
    """Plays a card for its effect, which the others may answer, and then discards it."""

    en = "[resolves|resolve~cast|casts] {cards}"
    ja = "{cards}を[解決する~使う|使用する]"

    def fits(self, ctx: Context, card: Card) -> bool:
        game = ctx.game
        return card.zone != "playing" and game.can_move(card) and bool(game.casts(ctx.seat, card, "mode"))

    def aim(self, ctx: Context, card: Card) -> Flow[Link | None]:
        """Choose which of the card's lines is used, and its targets."""
        game, modes = ctx.game, ctx.game.casts(ctx.seat, card, "mode")
        option = next(iter(modes), None)
        if len(modes) > 1:
            options = [Option("mode", (), each.value, each.label) for each in modes]
            option = yield from game.ask(
                ctx.seat, ctx.rule, say("ask.mode", card=card), lambda: options, about=[card]
            )
        link = Link(ctx.seat, card.id, int(option.value or 0), face=card.face.key) if option else None
        return link if link is not None and (link.line < 0 or (yield from game.chain.aim(link))) else None

    def affect(self, ctx: Context, card: Card) -> Flow[None]:
        """A move has aimed its card before paying. Any other card is shown first."""
        game = game_of(ctx)
        link, game.aimed = game.aimed, None
        if link is None or (link.card, link.face) != (card.id, card.face.key):
            game.move(card, "playing", ctx.rule, None)
            link = (yield from self.aim(ctx, card)) or Link(ctx.seat, card.id, NO_LINE)
        yield from game.cast(link, ctx.rule)


class Give(Clause, frozen=True):
    """Hands cards to another player. If several players give, all choose before any card moves."""

    givers: Players | None
    cards: Cards
    taker: Players
    en = "{givers} [gives|give~pass|passes|hand|hands] {cards} to {taker}"
    ja = "{givers}[は~]{cards}を{taker}に[渡す~回す]"

    def wording(self, language: str) -> str:
        return self.en if language == "en" else self.ja if self.givers else "{cards}を{taker}に渡す"

    def possible(self, ctx: Context) -> bool:
        return self.givers is not None or self.cards.available(ctx, lambda ctx, card: True)

    def run(self, ctx: Context) -> Flow[bool]:
        gifts = []
        for seat in [ctx.seat] if self.givers is None else (yield from self.givers.pick(ctx)):
            giver = ctx if self.givers is None else ctx.handed_to(seat)
            takers = [(ctx.outer or ctx).seat] if self.taker == YOU else (yield from self.taker.pick(giver))
            if takers and takers[0] != seat and (cards := (yield from self._pick(giver, takers[0]))):
                gifts.append((giver, cards, takers[0]))
        for giver, cards, taker in gifts:
            put(giver, cards, "hand", taker, line="gives")
            ctx.that = cards
        return bool(gifts)

    def _pick(self, ctx: Context, taker: int) -> Flow[list[Card]]:
        cards, ctx.doing = self.cards, self
        if not (isinstance(cards, One | Several) and is_in_sight(cards.group) and cards.group.public):
            return (yield from cards.pick(ctx, ctx.game.can_move))
        count = min(cards.most(ctx), len(cards.every(ctx)))
        pick, prompt = (
            ManyCards(Exactly(Amount(count)), cards.group, ()),
            say("ask.give", count=count, seat=taker),
        )
        given = yield from pick.ask(ctx, lambda: pick.values(ctx), prompt)
        return list(given.cards) if isinstance(given, Pool) else []


class TradeHands(Action, frozen=True):
    players: Players
    en = "[trades|trade~swap|swaps|exchange|exchanges] hands with {players}"
    ja = "{players}と手札を交換する"

    def settled(self) -> Phrase | None:
        return None if self.players == YOU else self

    def run(self, ctx: Context) -> Flow[bool]:
        for seat in (seats := (yield from self.players.pick(ctx))[:1]):
            own, other = (ctx.game.cards("hand", each).copy() for each in (ctx.seat, seat))
            put(ctx, own, "hand", seat, line="gives")
            put(ctx.as_seat(seat), other, "hand", ctx.seat, line="gives")
        return bool(seats)


class ShuffleInto(CardAction, frozen=True):
    place: Place
    en = "[shuffles|shuffle~reshuffle|reshuffles] {cards} [~back] into {place}"
    ja = "{cards}を{place}に[戻して~加えて|混ぜて][切り直す~切る|シャッフルする]"

    def fits(self, ctx: Context, card: Card) -> bool:
        return ctx.game.can_move(card)

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        cards = yield from self.cards.pick(ctx, ctx.game.can_move)
        for seat, going in _by_holder(ctx, self.place, cards).items():
            put(ctx, going, self.place.pile.id, seat, line="shuffles_in")
            ctx.game.shuffle(self.place.pile.id, seat, ctx.rule)
        return bool(cards)


class Gather(Instant, frozen=True):
    """Returns every card to the zone in which it began, and shuffles those that are hidden."""

    en = "[gathers|gather~collect|collects] and [shuffles|shuffle] all [the~] cards"
    ja = "すべてのカードを集めて[切り直す~切る|シャッフルする]"

    def apply(self, ctx: Context) -> bool:
        game, rule, zones = ctx.game, ctx.rule, ctx.game.terms.zones
        strays = [card for card in game.cards_in(*zones) if card.zone != card.home]
        for card in strays:
            if card.zone != card.home:
                game.move(card, card.home, rule, None, to_seat=card.owner)
        for id, zone in zones.items() if strays else ():
            for holder, pile in enumerate(game.state.zones[id]):
                if pile and zone.sight in ("nobody", "top"):
                    game.shuffle(id, game.terms.zone_holders[id].index(holder), rule)
        game.note(rule, "gathered" if strays else None)
        return True


class DealAll(Instant, frozen=True):
    en = "[deals|deal] [~out] all [the~] cards"
    ja = "カードをすべて配る"

    def apply(self, ctx: Context) -> bool:
        game, seats = ctx.game, ctx.game.in_turn_order(ctx.seat)
        deck = game.cards("deck", ctx.seat)[::-1]
        for at, seat in enumerate(seats):
            put(ctx, deck[at :: len(seats)], "hand", seat, line="")
        game.note(ctx.rule, "dealt_all")
        return bool(deck)


class Deal(Action, frozen=True):
    count: Amount
    players: Players
    en = "[deals|deal] {count} [card|cards~] to {players}"
    ja = "{players}にカードを{count}枚[ずつ~]配る"

    def run(self, ctx: Context) -> Flow[bool]:
        dealt: list[Card] = []
        for seat in (yield from self.players.pick(ctx)):
            dealt += yield from ctx.game.draw(seat, self.count.of(ctx), ctx.rule)
        return bool(dealt)


class Draw(player_verbs.Draw, frozen=True):
    """With an empty deck and no rule for that, a move that only draws is not offered.

    In a rule, "it" is then what was drawn, if no other card was, or if this draw `names_it`.
    """

    names_it: ClassVar[bool] = False

    def possible(self, ctx: Context) -> bool:
        return bool(ctx.game.cards("deck", ctx.seat) or game_of(ctx).lines.empty_deck)

    def run(self, ctx: Context) -> Flow[bool]:
        drawn = yield from ctx.game.draw(ctx.seat, self.count.of(ctx), ctx.rule)
        if ctx.source is None and ctx.event is None and (self.names_it or not ctx.that):
            ctx.that = drawn
        return bool(drawn)


class DrawIt(Draw, frozen=True):
    """A draw after which a rule asks at once what "it" is. `pronouns.py` makes it."""

    names_it = True


class DrawFrom(Instant, frozen=True):
    count: Amount
    place: Place
    en = "[draws|draw] {count} [card|cards~] from {place}"
    ja = "{place}からカードを{count}枚引く"

    def settled(self) -> Phrase | None:
        return None if self.place.pile.id == "hand" else self

    def possible(self, ctx: Context) -> bool:
        return bool(self.place.cards(ctx))

    def apply(self, ctx: Context) -> bool:
        ctx.that = self.place.cards(ctx)[: -self.count.of(ctx) - 1 : -1]
        put(ctx, ctx.that, "hand", ctx.seat)
        return bool(ctx.that)


class DrawUpTo(Action, frozen=True):
    count: Amount
    en = (
        "[draws|draw] [until their hand has|until your hand has~until you have|until they have|back up to] "
        "{count} [card|cards~] [~in hand]"
    )
    ja = "手札が{count}枚になるまで[~カードを]引く"

    def run(self, ctx: Context) -> Flow[bool]:
        lacking = self.count.of(ctx) - len(ctx.game.cards("hand", ctx.seat))
        return lacking > 0 and bool((yield from ctx.game.draw(ctx.seat, lacking, ctx.rule)))


class DiscardDownTo(Action, frozen=True):
    count: Amount
    en = "[discards|discard] down to {count} [card|cards~]"
    ja = "手札が{count}枚になるまで捨てる"

    def run(self, ctx: Context) -> Flow[bool]:
        excess = len(ctx.game.cards("hand", ctx.seat)) - self.count.of(ctx)
        return excess > 0 and (yield from player_verbs.Discard(Amount(excess)).run(ctx))


class Fill(Instant, frozen=True):
    place: Place
    count: Amount
    source: Place
    en = "[fills|fill~refill|refills] {place} [to~up to] {count} [card|cards~] from {source}"
    ja = "{place}が{count}枚になるまで{source}から補充する"

    def settled(self) -> Phrase | None:
        return None if self.place.pile == self.source.pile else self

    def _coming(self, ctx: Context) -> list[Card]:
        lacking = self.count.of(ctx) - sum(card.host == NO_CARD for card in self.place.cards(ctx))
        return self.source.cards(ctx)[: -lacking - 1 : -1] if lacking > 0 else []

    def possible(self, ctx: Context) -> bool:
        return bool(self._coming(ctx))

    def apply(self, ctx: Context) -> bool:
        cards = self._coming(ctx)
        put(ctx, cards, self.place.pile.id, holder_of(ctx, self.place), line="filled")
        return bool(cards)


class TurnFaceUp(CardAction, frozen=True):
    """A card that is turned face up counts as played then."""

    en = "[turns|turn] {cards} face up"
    ja = "{cards}を表向きにする"

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.face_down

    def apply(self, ctx: Context, card: Card) -> None:
        ctx.game.flip(card, False, ctx.rule)
        count_as_played(ctx.as_seat(card.seat), card)


WORDS = (
    *(Put, Play, Give, TradeHands, ShuffleInto, Draw, DrawFrom, DrawUpTo, DiscardDownTo),
    *(Fill, TurnFaceUp, PutInDiscard, Ready, Attach, Replace),
    Manner("rested", "[rested~tapped|exhausted]", "レスト状態で"),
    Manner("face_down", "[face down~face-down]", "裏向きで"),
    Manner("face_up", "[face up~face-up]", "表向きで"),
    Manner("bottom", "at the bottom", "一番下になるように"),
)
RULE_WORDS = (Resolve, Gather, DealAll, Deal)
