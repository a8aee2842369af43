"""Keywords and quoted abilities: listing them on a card, giving and removing them, and asking for them."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from typing import Any, ClassVar

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import Carried, Carrier, Tracked, rewritten
from rules.effects.phrases.cards import Fixed
from rules.effects.phrases.conditions import Condition, Measure, all_public
from rules.effects.phrases.groups import Detail
from rules.effects.phrases.lines import Body, Line
from rules.effects.phrases.statics import Quality
from rules.effects.phrases.steps import Action, Effect, Steps
from rules.effects.phrases.tokens import Amount, Parameter
from rules.effects.runtime.context import Context
from rules.effects.runtime.keywords import GAINED, LOST, keyword_count
from rules.effects.syntax.phrase import Phrase, Term, Token, write
from rules.kernel.flow.questions import Flow
from rules.kernel.table.state import Card
from rules.kernel.words import Language, Wording


class Definition:
    """What a keyword means. Definitions may name each other, so `lines` are read only when asked for."""

    def __init__(self, typed: Wording, name: Wording, is_numbered: bool, reminder: Wording) -> None:
        self.typed, self.name, self.is_numbered, self.reminder = typed, name, is_numbered, reminder
        self.lines: Callable[[Mapping[str, str]], list[Line]] = lambda _: []

    def label(self, count: object = None) -> Wording:
        """Return the name, with a number if the keyword takes one."""
        if count is None or not self.is_numbered:
            return self.name
        return Wording(f"{self.name.en} {count}", f"{self.name.ja}{count}")


class Keyword(Term, Tracked, frozen=True):
    """A keyword that cards have. Its id is the `plain` form of its English name."""

    definition: Definition


class Verb(Term, frozen=True):
    """A keyword that stands for some steps."""

    definition: Definition
    effect: Effect

    def parts(self) -> Iterator[Phrase]:
        return iter(())


class Reminder(Token, frozen=True):
    """Reminder text in brackets, which is passed over so that a card's text can be pasted back."""

    pattern: ClassVar[re.Pattern[str]] = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
    hint = "(…)"

    @classmethod
    def read(cls, text: str, english: Mapping[str, str]) -> "Reminder":
        return cls()

    def depends_on(self, names: Collection[str]) -> bool:
        return False


class Mention(Phrase, Carrier, frozen=True):
    """A keyword with its number, if it takes one."""

    keyword: Keyword
    count: Amount | None
    reminder: Reminder | None = None
    en = "{keyword} {count} {reminder}"
    ja = "[【~|《]{keyword}{count}[】~|》]{reminder}[~、]"

    def settled(self) -> Phrase | None:
        fits = self.keyword.definition.is_numbered == (self.count is not None)
        return replace(self, reminder=None) if fits else None

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        definition = self.keyword.definition
        return Carried(self.keyword.id, definition.lines(japanese), definition.label("N"))


class Keywords(Body, frozen=True):
    """The keywords that are printed on a card."""

    each: tuple[Mention, ...]
    en = "{each:,}"
    ja = "{each}"

    def settled(self) -> Phrase | None:
        return self if self.each else None

    def keys(self) -> list[str]:
        return []

    def concern(self) -> Callable[[Context, Any], bool]:
        return lambda ctx, matter: False


class Has(Quality, frozen=True):
    """The quality of having some keywords. The numbers of one keyword add up."""

    each: tuple[Mention, ...]
    en = "[has|have~gains|gain|gets|get] {each:and}"
    ja = "は{each:と}を[持つ~得る]"

    def keys(self) -> list[str]:
        return list(dict.fromkeys(GAINED + each.keyword.id for each in self.each))

    def amount(self, ctx: Context, key: str) -> int:
        mentions = (each for each in self.each if GAINED + each.keyword.id == key)
        return sum(1 if each.count is None else each.count.of(ctx) for each in mentions)

    def as_given(self) -> Quality:
        return Gains(self.each)


class Gains(Has, frozen=True):
    """`Has`, as a step words it."""

    en = "[gains|gain] {each:and}"
    ja = "は{each:と}を得る"


class Loses(Quality, frozen=True):
    """The quality of lacking some keywords, even printed ones."""

    keywords: tuple[Keyword, ...]
    en = "[loses|lose] {keywords:and}"
    ja = "は[【~|《]{keywords:】と【}[】~|》]を失う"

    def keys(self) -> list[str]:
        return list(dict.fromkeys(LOST + each.id for each in self.keywords))


class HasLine(Quality, Carrier, frozen=True):
    """The quality of having a quoted ability, in which "this" is the card that has it."""

    line: Line
    en = "[has|have~gains|gain] “{line!m}[~.]”"
    ja = "は[「~『|“]{line}[~。][」~』|”]を[持つ~得る]"
    sample = "always: your other cards have “when this is destroyed: draw 1”"

    def settled(self) -> Phrase | None:
        return None if isinstance(self.line.body, Keywords) else self

    def parts(self) -> Iterator[Phrase]:
        return iter(())  # its targets and its X are its own

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        return Carried(f"“{write(self.line, 'en')}”", [self.line])

    def keys(self) -> list[str]:
        return [GAINED + self.carried({}).id]

    def as_given(self) -> Quality:
        return GainsLine(self.line)


class GainsLine(HasLine, frozen=True):
    """`HasLine`, as a step words it."""

    en = "[gains|gain] “{line!m}”"
    ja = "は「{line}」を得る"


class With(Detail, frozen=True):
    keyword: Keyword
    en = "with {keyword}"
    ja = "[【~|《]{keyword}[】~|》]を持つ"

    def fits(self, ctx: Context, card: Card) -> bool:
        return keyword_count(ctx.game, card, self.keyword.id) > 0


class Without(With, frozen=True):
    en = "without {keyword}"
    ja = "[【~|《]{keyword}[】~|》]を持たない"

    def fits(self, ctx: Context, card: Card) -> bool:
        return not super().fits(ctx, card)


class HasKeyword(Condition, frozen=True):
    cards: Fixed
    keyword: Keyword
    en = "{cards} [has|have] {keyword}"
    ja = "{cards}が[【~|《]{keyword}[】~|》]を[持っている~持つ]"

    def settled(self) -> Phrase | None:
        return self if all_public(self.cards) else None

    def holds(self, ctx: Context) -> bool:
        cards = self.cards.every(ctx)
        return bool(cards) and all(keyword_count(ctx.game, card, self.keyword.id) for card in cards)


class LacksKeyword(HasKeyword, frozen=True):
    en = "{cards} [does not|do not~doesn't|don't] have {keyword}"
    ja = "{cards}が[【~|《]{keyword}[】~|》]を[持っていない~持たない]"

    def holds(self, ctx: Context) -> bool:
        cards = self.cards.every(ctx)
        return bool(cards) and not any(keyword_count(ctx.game, card, self.keyword.id) for card in cards)


class NumberOfKeyword(Measure, frozen=True):
    """A card's number for a keyword, such as its Armor. Of several cards, the total."""

    keyword: Keyword
    cards: Fixed
    en = "the {keyword} of {cards}"
    ja = "{cards}の[【~|《]{keyword}[】~|》]の値"

    def settled(self) -> Phrase | None:
        return self if self.keyword.definition.is_numbered and all_public(self.cards) else None

    def of(self, ctx: Context) -> int:
        return sum(keyword_count(ctx.game, card, self.keyword.id) for card in self.cards.every(ctx))


class Perform(Action, frozen=True):
    """Carries out the steps that a keyword stands for. `effect` is those, with its number in place of N."""

    verb: Verb
    count: Amount | None
    reminder: Reminder | None = None
    effect: Effect | None = None
    en = "{verb} {count} {reminder}"
    ja = "[【~|《]{verb}{count}[】~|》][を行う~する|]{reminder}"

    def settled(self) -> Phrase | None:
        if self.verb.definition.is_numbered != (self.count is not None):
            return None
        effect = rewritten(self.verb.effect, lambda part: self.count if isinstance(part, Parameter) else None)
        return replace(self, reminder=None, effect=effect)

    def possible(self, ctx: Context) -> bool:
        return self.effect is not None and self.effect.possible(ctx)

    def affordable(self, ctx: Context) -> bool:
        return self.effect is not None and Steps(self.effect).affordable(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        return self.effect is not None and (yield from self.effect.run_within(ctx))


def reminder_of(
    part: Mention | Perform, japanese: Mapping[str, str], show: Callable[..., Wording]
) -> Wording:
    """Return a keyword's reminder text with its number. By default, that is its definition."""
    if isinstance(part, Mention):
        definition = part.keyword.definition
        said = [show(line, japanese) for line in definition.lines(japanese)]
    else:
        definition, said = part.verb.definition, [show(part.verb.effect, japanese)]
    english = definition.reminder.en or " ".join(each.en for each in said)
    text = Wording(english, definition.reminder.ja or "".join(each.ja for each in said))
    return text if part.count is None else with_number(text, write(part.count, "en"))


def with_number(text: Wording, number: object) -> Wording:
    """Return a text with a number in place of each N."""

    def filled(language: Language) -> str:
        return re.sub(r"(?<![A-Za-z])[NＮ](?![A-Za-z])", str(number), text[language])

    return Wording(filled("en"), filled("ja"))


WORDS = (HasLine,)
# These join a vocabulary with its first keyword.
KEYWORD_WORDS = (
    Mention,
    Keywords,
    Has,
    Loses,
    With,
    Without,
    HasKeyword,
    LacksKeyword,
    NumberOfKeyword,
    Perform,
)
