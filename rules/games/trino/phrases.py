"""The parts of red and black text that only TriNo. has."""

from rules import effects
from rules.effects import (
    Action,
    Against,
    Amount,
    CardAction,
    Category,
    ChainGame,
    Context,
    DrawInsteadOfSearching,
    Duration,
    Fixed,
    Flag,
    Group,
    Instant,
    Measure,
    Phrase,
    PlayerTerm,
    Quality,
    Rule,
    Stat,
    Term,
    Trait,
    chosen_word,
)
from rules.games.trino.corners import ATTRIBUTES, CHANGED, CORNERS, attribute_of, mark_attributes
from rules.games.trino.field import has_red_text
from rules.kernel import NO_CARD, Card, Flow, say

PICKS_BATTLE = Flag(
    "picks_battle", "[picks|pick] the kind of [its|their] battles", "のバトルの種類は自分が選ぶ"
)


class Colour(Term, Trait, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return attribute_of(card) == self.id


class Numbers(Phrase, frozen=True):
    """One corner of a card, or all three."""

    def corners(self) -> tuple[str, ...]:
        """Return the ids of the corners."""
        raise NotImplementedError

    def on(self, game: ChainGame, card: Card) -> int:
        """Return the sum of these corners of a card."""
        return sum([game.value(card, corner) for corner in self.corners()])


class OneCorner(Numbers, frozen=True):
    corner: Stat
    en = ja = "{corner}"

    def corners(self) -> tuple[str, ...]:
        return (self.corner.id,)


class AllCorners(Numbers, frozen=True):
    en = "three numbers"
    ja = "3つの数値"

    def corners(self) -> tuple[str, ...]:
        return CORNERS


class Worth(Measure, frozen=True):
    """The counters that T7 would give for some cards, of those that everyone sees."""

    cards: Fixed
    en = "the sum of the numbers of {cards}"
    ja = "{cards}の数値の合計"

    def of(self, ctx: Context) -> int:
        game = ctx.game
        public = (card for card in self.cards.every(ctx) if game.terms.zones[card.zone].sight == "all")
        return sum(AllCorners().on(game, card) for card in public if not card.face_down)


class PlayCost(Rule, frozen=True):
    """T14: a rule by which playing some cards costs counters."""

    group: Group

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def price(self, ctx: Context, card: Card) -> int:
        """Return how many counters the card costs."""
        raise NotImplementedError


class CostByCorner(PlayCost, frozen=True):
    numbers: Numbers
    en = "playing [a~an] {group!1} costs its {numbers} in counters"
    ja = "{group}をプレイするには、その{numbers}ぶんのカウンターを支払う"

    def price(self, ctx: Context, card: Card) -> int:
        return self.numbers.on(ctx.game, card)


class FlatCost(PlayCost, frozen=True):
    count: Amount
    en = "playing [a~an] {group!1} costs {count} [counter|counters]"
    ja = "{group}をプレイするには、カウンターを{count}個支払う"

    def price(self, ctx: Context, card: Card) -> int:
        return self.count.of(ctx)


def may_attack(attribute: str) -> str:
    """T17: return the name of the value that a card has while it may attack cards of an attribute."""
    return f"hunts_{attribute}"


class MayAttack(Quality, frozen=True):
    """T17: the ability to attack cards, and not only the player."""


class MayAttackColours(MayAttack, frozen=True):
    colours: tuple[Colour, ...]
    en = "may attack {colours:or} cards"
    ja = "は{colours:カードか}カードを目標に攻撃できる"

    def keys(self) -> list[str]:
        return [may_attack(id) for id in dict.fromkeys(colour.id for colour in self.colours)]


class MayAttackAny(MayAttack, frozen=True):
    en = "may attack cards of any attribute"
    ja = "はどの属性のカードも目標に攻撃できる"

    def keys(self) -> list[str]:
        return [may_attack(id) for id in ATTRIBUTES]


class CannotBeBlockedBy(Against, frozen=True):
    """T21: some kind of card cannot block this one."""

    id = "unblockable_by"
    en = "cannot be blocked by {group!m}"
    ja = "は{group}に[防御~ブロック]されない"
    sample = "always: this cannot be blocked by red cards"


ATTRIBUTE = Category(
    "attribute",
    "[attribute|attributes~colour|color|colours|colors]",
    "[属性~色]",
    ATTRIBUTES,
    lambda card, word: attribute_of(card) == word,
)


class NewAttribute(Term, frozen=True):
    """An attribute that a card takes on, or with the id `chosen` the one that was chosen."""


class Become(CardAction, frozen=True):
    """Give cards another attribute in place of their own."""

    attribute: NewAttribute
    duration: Duration
    en = "{cards} [becomes|become] {attribute} {duration}"
    ja = "{duration}、{cards}の属性[は~を]{attribute}に[なる~する]"

    def apply(self, ctx: Context, card: Card) -> None:
        game, id = ctx.game, self.attribute.id
        if word := chosen_word(ctx, ATTRIBUTE) if id == "chosen" else id:
            until = self.duration.until(ctx, card)
            game.modify(card, CHANGED + word, 1, until, ctx.rule, ctx.source)
            mark_attributes(game)
            game.note(ctx.rule, "becomes", card=card, attribute=say(f"word.{word}"))


class _Chosen(NewAttribute, frozen=True):
    sample = "when played: choose an attribute; this becomes the chosen attribute this turn"


ATTRIBUTE_WORDS: tuple[type[Phrase] | Term, ...] = (
    *(NewAttribute(id, id, kanji) for id, kanji in zip(ATTRIBUTES, "赤青緑白黒", strict=True)),
    *(_Chosen("chosen", "the chosen attribute", "選んだ属性"), Become, ATTRIBUTE),
)

BATTLE_PROOF = (
    Flag("battle_proof", "cannot be destroyed in battle", "はバトルでは破棄されない"),
    Flag("attribute_proof", "cannot be destroyed in attribute battles", "は属性バトルでは破棄されない"),
    Flag("number_proof", "cannot be destroyed in number battles", "は数値バトルでは破棄されない"),
)


class Stack(CardAction, frozen=True):
    """T19: stack one card on another. The upper card is marked with the corners that it does not add."""

    upper: Fixed
    numbers: Numbers
    en = "[stacks|stack] {upper} on {cards}, adding its {numbers}"
    ja = "{upper}を{cards}に重ね、{numbers}を加える"

    def _uppers(self, ctx: Context, host: Card) -> list[Card]:
        lying = (card for card in self.upper.every(ctx) if card.zone == "field" and card.host == NO_CARD)
        return [card for card in lying if card is not host and card.seat == host.seat]

    def fits(self, ctx: Context, card: Card) -> bool:
        return card.zone == "field" and card.host == NO_CARD and bool(self._uppers(ctx, card))

    def apply(self, ctx: Context, card: Card) -> None:
        for upper in self._uppers(ctx, card):
            face_down = upper.face_down
            ctx.game.move(upper, "field", ctx.rule, "stacked", host=card, rested=False, face_down=face_down)
            upper.marks.update({corner: int(corner not in self.numbers.corners()) for corner in CORNERS})


class DealDamage(Action, frozen=True):
    """T24: add to the tally of a player's damage."""

    count: Amount
    player: PlayerTerm
    en = "[deals|deal] {count} damage to {player!m}"
    ja = "{player}に{count}点のダメージを与える"

    def run(self, ctx: Context) -> Flow[bool]:
        game, count, dealt = ctx.game, self.count.of(ctx), 0
        for seat in self.player.seats(ctx):
            damage = yield from effects.replaceable_damage(game, seat, count, "T24")
            dealt += game.add_counters(seat, "damage", damage, "T24", "hurt")
        return dealt > 0


class Heal(Instant, frozen=True):
    count: Amount
    en = "[heals|heal] {count} damage"
    ja = "ダメージを{count}点回復する"

    def possible(self, ctx: Context) -> bool:
        return ctx.game.counter(ctx.seat, "damage") > 0

    def apply(self, ctx: Context) -> bool:
        return bool(ctx.game.add_counters(ctx.seat, "damage", -self.count.of(ctx), "T24", "healed"))


def must_draw(game: ChainGame, seat: int) -> bool:
    """T13: return whether a seat that is about to search draws instead. If so, say why in the log."""
    for _, ctx in game.rules_for(seat, DrawInsteadOfSearching):
        game.note(ctx.rule, "must_draw", seat=seat, card=game.origin(ctx))
        return True
    return False


class Search(effects.Search, frozen=True):
    def possible(self, ctx: Context) -> bool:
        return bool(ctx.game.cards("deck", ctx.seat))

    def run(self, ctx: Context) -> Flow[bool]:
        if must_draw(ctx.game, ctx.seat):
            return bool((yield from ctx.game.draw(ctx.seat, self.count.of(ctx), ctx.rule)))
        return (yield from super().run(ctx))


def _has_room(ctx: Context, card: Card) -> bool:
    """T9: no effect gives a player a second card with red text."""
    return not has_red_text(card) or not any(map(has_red_text, ctx.game.face_up("field", ctx.seat)))


class TakeControl(effects.TakeControl, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and _has_room(ctx, card)


class PutIntoPlay(effects.PutIntoPlay, frozen=True):
    def fits(self, ctx: Context, card: Card) -> bool:
        return super().fits(ctx, card) and _has_room(ctx, card)

    def apply(self, ctx: Context, card: Card) -> None:
        self.enter(ctx, card, "field")
