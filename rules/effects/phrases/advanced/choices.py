"""Choosing modes, players, numbers, words and cards."""

from collections.abc import Callable, Sequence
from typing import Any

from rules.effects.phrases.advanced.bases import Announced, Decides
from rules.effects.phrases.advanced.chosen_x import MAX_CHOSEN, choose_x
from rules.effects.phrases.card_verbs import CardAction
from rules.effects.phrases.cards import Choice, Target
from rules.effects.phrases.conditions import Gauge
from rules.effects.phrases.groups import Detail
from rules.effects.phrases.players import PlayerTerm, Whose
from rules.effects.phrases.steps import Action, Effect, Step
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import MANY, ONE, Phrase, Term, in_words
from rules.kernel.flow.questions import Flow, Option, pass_as
from rules.kernel.table.state import Card
from rules.kernel.words import Text, Wording, say

# Modes


class HowMany(Term, frozen=True):
    """How many modes are chosen."""

    least: int
    most: int


class Mode(Phrase, frozen=True):
    """One more mode."""

    effect: Effect
    en = "[~.|;|,] [•~・|●|*|/|or] {effect}"
    ja = "[。~|、][・~•|●|/|または]{effect}"
    sample = "when played: choose one — • draw 2 • your opponent discards 1 • return target card to hand"


class Modes(Step, Announced, frozen=True):
    """Some of a list of modes, carried out in its order. The last mode reaches to the end of the line."""

    how_many: HowMany
    first: Effect
    others: tuple[Mode, ...]
    has_scope = True
    en = "[chooses|choose] {how_many} [—~:|-|–|--] [•~|・|●|*] {first} {others}"
    ja = "[以下から~次から|次の中から|]{how_many}[~を]選ぶ[：~。|—][・~|•|●]{first}{others}"
    sample = Mode.sample

    @property
    def effects(self) -> list[Effect]:
        return [self.first, *(mode.effect for mode in self.others)]

    def settled(self) -> Phrase | None:
        is_unclear = any(e.sentences[0].hangs or e.sentences[-1].step.is_open_ended() for e in self.effects)
        return None if is_unclear or len(self.others) < self.how_many.least else self

    def is_open_ended(self) -> bool:
        return True

    def is_announced(self) -> bool:
        inner = (each for effect in self.effects for each in effect.walk())
        return any(isinstance(p, Target) or (isinstance(p, Announced) and p.is_announced()) for p in inner)

    def possible(self, ctx: Context) -> bool:
        return any(effect.possible(ctx) for effect in self.effects)

    def chosen(self, ctx: Context) -> list[Effect] | None:
        """Return the modes that were announced, or None if they are still to be chosen."""
        bits = ctx.recall(ctx.ability.slot(self))
        return None if bits is None else [each for at, each in enumerate(self.effects) if bits >> at & 1]

    def _ask(self, ctx: Context) -> Flow[list[int]]:
        picked: list[int] = []

        def options() -> list[Option]:
            found = [
                Option("mode", (), at, say("option.mode", text=in_words(effect, ctx.ability.japanese)))
                for at, effect in enumerate(self.effects)
                if at not in picked and effect.possible(ctx)
            ]
            if found and len(picked) >= self.how_many.least:
                found.append(pass_as(say("option.done")))
            return found

        while len(picked) < self.how_many.most:
            prompt = say("ask.another_mode" if picked else "ask.a_mode", card=ctx.game.origin(ctx))
            option = yield from ctx.game.ask(
                ctx.seat, ctx.rule, prompt, options, topic=Topic(ctx, self), public=True
            )
            if option is None or not isinstance(option.value, int):
                break
            picked.append(option.value)
        return sorted(picked)

    def announce(self, ctx: Context) -> Flow[bool]:
        picked = yield from self._ask(ctx)
        ctx.remember(ctx.ability.slot(self), sum(1 << at for at in picked))
        return True

    def left_out(self, ctx: Context) -> set[int]:
        def within(effects: Sequence[Effect]) -> set[int]:
            return {id(each) for effect in effects for each in effect.walk()}

        return within(self.effects) - within(self.chosen(ctx) or ())

    def declare(self, ctx: Context) -> None:
        self._tell(ctx, self.chosen(ctx) or ())

    def _tell(self, ctx: Context, effects: Sequence[Effect]) -> None:
        for effect in effects:
            ctx.game.note(ctx.rule, "chose_mode", seat=ctx.seat, text=in_words(effect, ctx.ability.japanese))

    def run(self, ctx: Context) -> Flow[bool]:
        effects, did = self.chosen(ctx), False
        if effects is None:
            effects = [self.effects[at] for at in (yield from self._ask(ctx))]
            self._tell(ctx, effects)
        for effect in effects:
            did |= yield from effect.run_within(ctx)
        return did


# Players


def ask_for_target(
    ctx: Context, step: object, among: Callable[[], Sequence[Card | int]]
) -> Flow[Card | int | None]:
    """Ask for one of some cards and seats."""

    def options() -> list[Option]:
        return [
            Option("choose", (each,))
            if isinstance(each, Card)
            else Option("player", (), each, say("option.player", seat=each))
            for each in among()
        ]

    prompt = say("ask.target", card=ctx.game.origin(ctx), text=ctx.ability.text)
    about = [ctx.source] if ctx.source else []
    option = yield from ctx.game.ask(
        ctx.seat, ctx.rule, prompt, options, about=about, topic=Topic(ctx, step), public=True
    )
    return None if option is None else answer_of(option)


def answer_of(option: Option) -> Any:
    """Return what an option stands for: its card, or else its value."""
    return option.cards[0] if option.cards else option.value


class _TargetsPlayer(Announced):
    """A word for a targeted player. A line has one of each such word, however often it names them."""

    __slots__ = ()

    def _name(self) -> str:
        name: str = self.id  # type: ignore[attr-defined]
        return name

    def candidates(self, ctx: Context) -> list[int]:
        """Return the target, or before that is chosen, everyone who could be it."""
        own = ctx.outer or ctx
        seats = own.game.enemies(own.seat) if self._name() == "target_enemy" else own.game.in_turn_order()
        return [seat for seat in seats if ctx.recall(self._name()) in (None, seat)]

    def announce(self, ctx: Context) -> Flow[bool]:
        if ctx.recall(self._name()) is None:
            if (seat := (yield from ask_for_target(ctx, self, lambda: self.candidates(ctx)))) is None:
                return False
            self.suppose(ctx, seat)
        return True

    def suppose(self, ctx: Context, answer: Any) -> None:
        ctx.remember(self._name(), answer)
        ctx.remember("player", answer)
        ctx.player = answer

    def declare(self, ctx: Context) -> None:
        first = next(each for each in ctx.ability.announced if getattr(each, "id", "") == self._name())
        if first is self and (seat := ctx.recall(self._name())) is not None:
            ctx.game.note(ctx.rule, "targets_player", seat=seat)


class TargetPlayer(PlayerTerm, _TargetsPlayer, frozen=True):
    def seats(self, ctx: Context) -> list[int]:
        return self.candidates(ctx)


class TargetPlayers(Whose, _TargetsPlayer, frozen=True):
    """The possessive of `TargetPlayer`."""

    def seats(self, ctx: Context) -> list[int]:
        return self.candidates(ctx)


class ChoosePlayer(Action, Decides, frozen=True):
    """Makes any player "that player" for the later steps."""

    en = "[chooses|choose] a player"
    ja = "プレイヤー1人を選ぶ"
    sample = "when played: choose a player; that player draws 2"

    def suppose(self, ctx: Context, answer: int) -> None:
        ctx.player = answer

    def run(self, ctx: Context) -> Flow[bool]:
        seat = yield from ask_for_target(ctx, self, ctx.game.in_turn_order)
        if isinstance(seat, int):
            self.suppose(ctx, seat)
            ctx.game.note(ctx.rule, "chose", seat=ctx.seat, text=say("option.player", seat=seat))
        return seat is not None


# Numbers and words


class ChooseNumber(Action, Decides, frozen=True):
    """Has the player choose a number, which is X in a line that does not define it."""

    low: Amount
    high: Amount
    chooses_x = True
    en = "[chooses|choose] a number [from~between] {low} [to~and] {high}"
    ja = "{low}から{high}までの[数~数字]を1つ選ぶ"
    sample = "when played: choose a number from 1 to 3; draw X; discard X"

    def suppose(self, ctx: Context, answer: int) -> None:
        ctx.remember("x", answer)

    def run(self, ctx: Context) -> Flow[bool]:
        low = self.low.of(ctx)
        number = yield from choose_x(ctx, range(low, min(self.high.of(ctx), low + MAX_CHOSEN) + 1), self)
        if number is not None:
            ctx.game.note(ctx.rule, "chose", seat=ctx.seat, text=number)
        return number is not None


class Category(Term, frozen=True):
    """A kind of word that a player can choose: `Category("suit", "suit", "スート")`.

    Its id is a column, and the words are those that the set has there. A game that works them out gives
    its `choices`, and `test` for whether a card has one.
    """

    choices: tuple[str, ...] = ()
    test: Callable[[Card, str], bool] | None = None

    def words(self, ctx: Context) -> Sequence[str]:
        """Return the words that can be chosen. They follow from the set, which is public."""
        faces = ctx.game.terms.cards.playable.values()
        if self.choices or self.id == "type":
            return self.choices or ctx.game.terms.ruleset.types  # type: ignore[attr-defined]
        ctx.game._count_work(len(faces) // 16)
        if self.id == "name":
            return sorted({face.name.en for face in faces})
        return sorted({word for face in faces for word in face.words.get(self.id, ())})

    def has(self, card: Card, word: str) -> bool:
        """Return whether a card has one of the words."""
        if self.test is not None:
            return self.test(card, word)
        own = {"type": card.face.type, "name": card.face.name.en}.get(self.id)
        return card.face.has(self.id, word) if own is None else own == word

    def label(self, ctx: Context, word: str) -> Text | Wording | str:
        """Return a word as players read it."""
        if self.id == "name":
            return Wording(word, ctx.game.terms.cards.japanese.get(word, word))
        key = f"{'type' if self.id == 'type' else 'word'}.{word}"
        return say(key) if key in ctx.game.terms.ruleset.words else word  # type: ignore[attr-defined]


class ChooseWord(Action, Decides, frozen=True):
    """Has the player choose a word. A card in play keeps it, for its other lines."""

    category: Category
    en = "[chooses|choose~name|names] [a~an] {category!1}"
    ja = "{category}を1つ[選ぶ~指定する|宣言する]"
    sample = "when played: choose a card type; return all cards of the chosen card type to hand"

    def suppose(self, ctx: Context, answer: str) -> None:
        ctx.remember(_chosen(self.category, answer), _times_chosen(ctx) + 1)

    def run(self, ctx: Context) -> Flow[bool]:
        game, category = ctx.game, self.category
        labels = {word: category.label(ctx, word) for word in category.words(ctx)}
        options = [Option("word", (), word, say("option.mode", text=label)) for word, label in labels.items()]
        prompt = say("ask.word", card=game.origin(ctx), text=in_words(category))
        option = yield from game.ask(
            ctx.seat, ctx.rule, prompt, lambda: options, topic=Topic(ctx, self), public=True
        )
        if option is None:
            return False
        word = str(option.value)
        self.suppose(ctx, word)
        if (card := ctx.source) is not None and game.in_play(card):
            card.marks = {
                name: n for name, n in card.marks.items() if not name.startswith(_chosen(category, ""))
            }
            card.marks[_chosen(category, word)] = 1
        game.note(ctx.rule, "chose", seat=ctx.seat, text=labels[word])
        return True


def _chosen(category: Category, word: str) -> str:
    return f"word/{category.id}/{word}"


def _times_chosen(ctx: Context) -> int:
    return max(
        (n for name, n in ((ctx.outer or ctx).chosen or {}).items() if name.startswith("word/")), default=0
    )


def chosen_word(ctx: Context, category: Category) -> str:
    """Return the word of a category that this effect chose last, or else its card, or else ""."""
    start = _chosen(category, "")
    for kept in ((ctx.outer or ctx).chosen or {}, ctx.source.marks if ctx.source else {}):
        if names := [name for name in kept if name.startswith(start)]:
            return max(names, key=kept.__getitem__).removeprefix(start)
    return ""


class OfChosen(Detail, frozen=True):
    category: Category
    en = "[of~with] the chosen {category!1}"
    ja = "[選んだ~選ばれた|指定した|宣言した]{category}の"
    sample = ChooseWord.sample

    def fits(self, ctx: Context, card: Card) -> bool:
        word = chosen_word(ctx, self.category)
        return bool(word) and self.category.has(card, word)


# Cards


class ChooseCards(CardAction, Decides, frozen=True):
    """Makes some cards "that card" for the later steps."""

    en = "[chooses|choose] {cards}"
    ja = "{cards}を選ぶ"
    sample = "when played: choose an enemy card; at the end of this turn, return that card to hand"

    def settled(self) -> Phrase | None:
        return self if getattr(self.cards, "is_chosen", isinstance(self.cards, Choice)) else None

    def fits(self, ctx: Context, card: Card) -> bool:
        return True

    def suppose(self, ctx: Context, answer: Card) -> None:
        ctx.that = [answer]

    def run(self, ctx: Context) -> Flow[bool]:
        ctx.doing = self
        ctx.that = yield from self.cards.pick(ctx, lambda card: True)
        if ctx.that and not isinstance(self.cards, Target):
            ctx.game.note(ctx.rule, "chose", seat=ctx.seat, text=ctx.that)
        return bool(ctx.that)


class AnyNumber(Choice, frozen=True):
    """Any number of cards of a group, chosen as the effect resolves."""

    en = "any number of {group!m}"
    ja = "好きな枚数の{group}"

    def number(self) -> int:
        return MANY

    def most(self, ctx: Context) -> int:
        return MAX_CHOSEN

    def may_stop(self) -> bool:
        return True


class UpTo(AnyNumber, frozen=True):
    count: Amount
    en = "up to {count} {group}"
    ja = "{group}{count}枚まで"

    def number(self) -> int:
        return ONE if self.count.value == 1 else MANY

    def most(self, ctx: Context) -> int:
        return self.count.of(ctx)


class _Chosen(Gauge, frozen=True):
    sample = "when played: choose a number from 1 to 3; if the chosen number is odd, draw 2"


class _Those(Gauge, frozen=True):
    sample = (
        "when played: discard any number of cards in your hand; draw X, where X is the number of those cards"
    )


WORDS = (
    HowMany("one", "[one~1]", "1つ", 1, 1),
    HowMany("two", "[two~2]", "2つ", 2, 2),
    HowMany("three", "[three~3]", "3つ", 3, 3),
    HowMany("some", "one or [more~both]", "1つ以上", 1, MAX_CHOSEN),
    HowMany("one_or_two", "[one or two~up to two|1 or 2|up to 2]", "[1つか2つ~2つまで]", 1, 2),
    *(Mode, Modes, ChoosePlayer, ChooseNumber, ChooseWord, OfChosen, ChooseCards, AnyNumber, UpTo),
    TargetPlayer("target_any", "target player", "対象のプレイヤー"),
    TargetPlayer("target_enemy", "target opponent", "対象の対戦相手"),
    TargetPlayers("target_any", "target player's", "対象のプレイヤーの"),
    TargetPlayers("target_enemy", "target opponent's", "対象の対戦相手の"),
    Whose("that", "that player's", "そのプレイヤーの"),
    Category("type", "[card type|card types~type|types]", "[カードの種類~種類|カードタイプ]"),
    Category("name", "[card name|card names~name|names]", "[カード名~名前]"),
    _Chosen("chosen", "the chosen number", "選んだ数", lambda ctx: ctx.recall("x") or 0),
    _Those("those", "the number of those cards", "その枚数", lambda ctx: len(ctx.that or ())),
)
