"""Features of cards as they are printed, alone and in piles. None is a card's name."""

from collections.abc import Iterator
from functools import cached_property, lru_cache
from zlib import crc32

from app.bots.learning.weights import Features, add_to
from rules.effects.phrases.steps import Action, Others
from rules.effects.phrases.tokens import Amount, Signed
from rules.effects.runtime.use import Ability
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.cards.faces import Face
from rules.kernel.table.config import TableRules

_SMALL = 15  # up to here, each value of a number is also a feature of its own
_MANY = 5  # up to here, each count of like cards is a feature of its own
_FEW_NUMBERS = 4  # with more, a number is compared only with the same number of another card


class Printed:
    """What a rule can read on one card. `words` are its type and its other words, each with its column."""

    def __init__(
        self, words: tuple[str, ...], numbers: tuple[tuple[str, int], ...], abilities: tuple[Ability, ...]
    ) -> None:
        self.words, self.numbers = words, dict(numbers)
        self.identity = crc32(ascii((words, numbers, [each.text.en for each in abilities])).encode())
        self.effects: Features = {}
        for ability in abilities:
            for name, amount in _verbs(ability.line, ""):
                self.effects[name] = self.effects.get(name, 0) + amount
        self.amounts: Features = {key: number for key, number in self.numbers.items() if number}
        self.amounts[self.words[0]] = 1
        self.features: Features = {"": 1, **self.amounts, **dict.fromkeys(self.words, 1), **self.effects}
        for key, number in self.numbers.items():
            if 0 <= number <= _SMALL:
                self.features[f"{key}={number}"] = 1
        shapes = [" ".join(map(_name, ability.line.walk())) for ability in abilities]  # without their numbers
        self.lines = [f"line:{crc32(shape.encode()):x}" for shape in shapes]
        self.features.update(dict.fromkeys(self.lines, 1))


def _name(phrase: Phrase) -> str:
    return phrase.id if isinstance(phrase, Term) else type(phrase).__name__


def verb_of(phrase: Phrase) -> str:
    """Name a phrase by its class and the words that fill its blanks, as in `Gain life`."""
    words = [each.id for each in phrase.parts() if isinstance(each, Term)]
    lowers = any(isinstance(each, Signed) and each.sign < 0 for each in phrase.walk())
    return " ".join([type(phrase).__name__, *words]) + "-" * lowers


def _verbs(phrase: Phrase, doer: str) -> Iterator[tuple[str, float]]:
    """Give each verb of a tree with its amount, and the words of a line that has no verb."""
    if isinstance(phrase, Action):
        amounts = [each.value for each in phrase.walk() if isinstance(each, Amount) and each.value]
        yield doer + verb_of(phrase), amounts[0] if amounts else 1
    elif isinstance(phrase, Term):
        yield f"word:{phrase.id}", 1
    else:
        for part in phrase.parts():
            yield from _verbs(part, "others " if isinstance(phrase, Others) else doer)


_printed = lru_cache(maxsize=8192)(Printed)


@lru_cache(maxsize=8192)
def printed(face: Face, ruleset: TableRules) -> Printed:
    """Return what is printed on a face. Faces that read alike share it, in whichever version of a set."""
    words = [
        f"{column.id}:{word}"
        for column in ruleset.columns
        if column.kind != "name"
        for word in face.words.get(column.id, ())
    ]
    numbers = tuple([(key, number) for key, number in face.numbers.items() if key != "count"])
    return _printed((f"type:{face.type}", *words), numbers, face.abilities)


def number_pairs(one: dict[str, int], other: dict[str, int]) -> list[tuple[str, str]]:
    """Return the numbers of two cards that are worth comparing, such as an attack and a health."""
    if len(one) > _FEW_NUMBERS or len(other) > _FEW_NUMBERS:
        return [(key, key) for key in one if key in other]
    return [(key, others) for key in one for others in other]


class Pile:
    """The known cards of one pile, summed up. Every feature's name starts with `place`."""

    def __init__(self, place: str, cards: tuple[Printed, ...]) -> None:
        self.place, self.cards = place, cards
        self.words: dict[str, int] = {}
        self.highest: dict[str, int] = {}
        totals: Features = {}
        for card in cards:
            add_to(totals, card.amounts)
            for word in card.words:
                self.words[word] = self.words.get(word, 0) + 1
            for key, number in card.numbers.items():
                self.highest[key] = max(number, self.highest.get(key, number))
        self.totals = {f"{place} {name}": value for name, value in totals.items()}
        self._relations: dict[tuple[Printed, bool], Features] = {}

    @cached_property
    def effects(self) -> Features:
        """The sums of the amounts of the cards' verbs."""
        total: Features = {}
        for card in self.cards:
            add_to(total, card.effects)
        return {f"{self.place} {name}": value for name, value in total.items()}

    def as_trick(self, card: Printed) -> str:
        """Say whether a card follows the first one's suit, and in which numbers it beats all that do."""
        led = self.cards[0].words[1:]
        if not led:
            return ""
        suit = next((word for word in led if word in card.words), None)
        if suit is None:
            return "off"
        rivals = [each.numbers for each in self.cards if suit in each.words]
        beaten = (key for key, own in card.numbers.items() if all(own > each.get(key, 0) for each in rivals))
        return " ".join(["follows", *beaten])

    def relation(self, card: Printed, fights: bool) -> Features:
        """Return how a card stands to these: how many are like it, and whether its numbers are higher."""
        if (card, fights) not in self._relations:
            found = self._relations[card, fights] = {}
            for word in card.words:
                if count := self.words.get(word):
                    found[f"{self.place} same {word.partition(':')[0]}"] = count
                    found[f"{self.place} {min(count, _MANY)} {word}"] = 1
            pairs = number_pairs(card.numbers, self.highest)
            for key, others in pairs:
                if (fights or key == others) and card.numbers[key] >= self.highest[others]:
                    more = card.numbers[key] > self.highest[others]
                    found[f"{self.place} {key}{'>' if more else '='}{others}"] = 1
        return self._relations[card, fights]


pile = lru_cache(maxsize=2048)(Pile)
