"""A game's reference: for each of its phrases and terms, a whole line that uses it."""

from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice, product

from rules.effects.phrases.ability import ParsedAbility, Show
from rules.effects.phrases.advanced.choices import Category, HowMany, Mode, TargetPlayer, TargetPlayers
from rules.effects.phrases.advanced.events import Did, Happened
from rules.effects.phrases.advanced.keywords import Keyword, Mention, Verb
from rules.effects.phrases.advanced.prices import Price
from rules.effects.phrases.advanced.qualities import Direction, Per
from rules.effects.phrases.advanced.timing import Upcoming
from rules.effects.phrases.arithmetic import Comparison, Parity
from rules.effects.phrases.card_verbs import CardAction, Grant, ReturnToHand
from rules.effects.phrases.cards import Cards, Top
from rules.effects.phrases.conditions import Condition, Conditions, Quantity, Reaches, ThereAre, ThereIs
from rules.effects.phrases.groups import Bound, Detail, Group, Or, Place, Within
from rules.effects.phrases.lines import Always, At, Body, Costs, For, Limit, Line, Prefix, WhenPlayed, Where
from rules.effects.phrases.nouns import (
    CardCounter,
    Deed,
    Duration,
    Fate,
    Happening,
    Noun,
    Occasion,
    Pile,
    SeatCounter,
    Setting,
    Stat,
    Trait,
)
from rules.effects.phrases.players import Players, Side, Whose
from rules.effects.phrases.selectors import Rank
from rules.effects.phrases.statics import Boost, Change, Quality, Rule, SettingBy
from rules.effects.phrases.steps import Action, Effect, If, Others, Sentence, Step, Unconditional
from rules.effects.syntax.parser import Entries, Entry, Parser
from rules.effects.syntax.phrase import Blank, Phrase, Term, Token, template, write
from rules.kernel.errors import Refusal
from rules.kernel.words import Wording

_GROUPS: tuple[tuple[Wording, tuple[type[Phrase], ...]], ...] = (
    (Wording("Kinds of line", "行の種類"), (Body, Costs, Line)),
    (Wording("Keywords", "キーワード"), (Keyword, Verb, Mention)),
    (Wording("Limits", "制限"), (Limit, Prefix)),
    (Wording("Verbs", "動作"), (Action,)),
    (Wording("Steps", "手順"), (Step, Sentence, Effect, HowMany, Mode, Upcoming)),
    (Wording("Players", "プレイヤー"), (Players, Whose)),
    (Wording("Cards", "カードの指定"), (Cards, Rank)),
    (Wording("Describing cards", "カードの条件"), (Noun, Trait, Detail, Side, Group, Or, Category)),
    (Wording("Places", "場所"), (Pile, Place, Within)),
    (Wording("Numbers", "数"), (Quantity, Where, Stat, CardCounter, SeatCounter, Per)),
    (Wording("Conditions", "条件"), (Condition, Conditions, Bound, Comparison, Parity, Happened, Did)),
    (Wording("Events", "できごと"), (Happening, Deed, Fate, Occasion)),
    (Wording("Qualities", "カードの性質"), (Quality, Change, Price, Direction)),
    (Wording("Rule changes", "ルールの変更"), (Rule, Setting)),
    (Wording("Durations", "期間"), (Duration,)),
    (Wording("Other words", "その他の言葉"), (Phrase,)),
)

# What fills the rest of an example, where the game has these words. Else its first phrase that fits does.
_FILLERS = (
    *("target enemy card", "this", "enemy card", "card", "2 cards", "draw 1", "discard 1"),
    *("your opponent", "you", "your", "your hand", "start", "this turn", "or more"),
    *("there is no enemy card", "the number of enemy cards", "the number of your cards"),
    *("when played: draw 1", "draw 2 instead of 1"),
)
# The phrases in which any word of its kind reads sensibly.
_HOSTS = (
    *(
        Line,
        WhenPlayed,
        Effect,
        Unconditional,
        If,
        Conditions,
        ThereIs,
        ThereAre,
        Reaches,
        Always,
        Boost,
        Change,
    ),
    *(For, SettingBy, ReturnToHand, Grant, At, Others, Group, Within, Place),
)
# Terms that make sense only after something else.
_SAMPLES = {
    ("Gauge", "roll"): "when played: roll a die; if the roll is 4 or more, draw 1",
    ("PlayerTerm", "that"): "when an enemy card is played: that player discards 1",
    ("PlayerTerm", "you"): "for you: draw 2 instead of 1",
    ("Comparison", "equal"): "when played: if the number of cards in your hand is equal to 7, draw 1",
    ("Parity", "even"): "when played: roll a die; if the roll is even, draw 1",
    ("Parity", "odd"): "when played: roll a die; if the roll is odd, discard 1",
    ("Owner", "owner"): "when played: return target enemy card to hand; that card's owner discards 1",
    ("Whose", "that"): "when played: choose an opponent; look at all cards in that player's hand",
    ("SameName", "different"): "when played: discard a friendly card; "
    "search for 1 card with a different name from that card",
    ("Adjective", "other"): "when played: return all your other cards to hand",
}
_FRAMES = (
    (Limit, "{}, activate: draw 1"),
    (Cards, "when played: return {} to hand"),
    (HowMany, "when played: choose {} — • draw 1 • your opponent discards 1 • roll a die • draw 3"),
    (TargetPlayer, "when played: {} draws 2"),
    (TargetPlayers, "when played: look at all cards in {} hand"),
    (Upcoming, "when played: at the end of {}, draw 1"),
    (Category, "when played: choose a {0}; return all cards of the chosen {0} to hand"),
    (Happened, "activate: if this {} this turn, draw 1"),
    (Did, "when played: if you {} this turn, draw 1"),
    (Direction, "always: your cards cost 1 {}"),
    (Keyword, "when played: return all cards with {} to hand"),
)
# In a rule, "you" is the player bound, and "enemy" would mean little.
_PREFERRED = ((For, Players, "you"), (Rule, Group, "card"))
_TRIES = 400


def reference(entries: Sequence[Entry], of_kind: Entries, show: Show) -> list[tuple[Wording, list[Wording]]]:
    """Return titled groups of lines, with an example of each entry."""
    writer = _Writer(entries, of_kind, show)
    groups: dict[Wording, dict[Wording, None]] = {title: {} for title, _ in _GROUPS}
    for entry in entries:
        if (text := writer.example(entry)) is not None:
            kind = type(entry) if isinstance(entry, Term) else entry
            groups[next(title for title, kinds in _GROUPS if issubclass(kind, kinds))][text] = None
    return [(title, list(texts)) for title, texts in groups.items() if texts]


def uses(line: Phrase, entry: Entry) -> bool:
    """Return whether a line has this phrase or term in it."""
    return any(each == entry or type(each) is entry for each in line.walk())


def _blanks(entry: type[Phrase]) -> list[Blank]:
    return [part for part in template(entry, entry.en) if isinstance(part, Blank)]


def _repeats(parts: Sequence[Phrase | None]) -> bool:
    said = [part for part in parts if part is not None and not isinstance(part, Token)]
    return len(set(said)) < len(said)


def _rank(host: Entry) -> int:
    if isinstance(host, Term):
        return len(_HOSTS) + 1
    usual = len(_HOSTS) + (not issubclass(host, CardAction))
    return next((place for place, each in enumerate(_HOSTS) if issubclass(host, each)), usual)


class _Writer:
    def __init__(self, entries: Sequence[Entry], of_kind: Entries, show: Show) -> None:
        self._of_kind, self._show = of_kind, show
        hosts = sorted((each for each in entries if not isinstance(each, Term)), key=_rank)
        self._openings = [(host, blank) for host in hosts for blank in _blanks(host)]
        self._fillers = cache(self._find_fillers)
        self._filling: set[type[Phrase]] = set()

    def example(self, entry: Entry) -> Wording | None:
        """None if the game lacks the words that the entry needs, or if it is only another spelling."""
        for line in self._lines(entry):
            if isinstance(line, Line) and uses(line, entry) and self._reads_back(line):
                try:
                    return ParsedAbility(line, "effect", {}, self._show).text
                except Refusal:
                    continue
        return None

    def _reads_back(self, line: Line) -> bool:
        return Parser(write(line, "ja"), "ja", self._of_kind, {}).read(Line) is not None

    def _read(self, text: str, kind: type[Phrase]) -> Phrase | None:
        return Parser(text, "en", self._of_kind, {}).read(kind)

    def _lines(self, entry: Entry) -> Iterator[Phrase | None]:
        sample = entry.sample
        if isinstance(entry, Term):
            sample = _SAMPLES.get((type(entry).__name__, entry.id), sample)
        traits = [write(each, "en") for each in self._of_kind(Trait) if isinstance(each, Term)]
        if entry is Or and len(traits) > 1:
            sample = f"when played: return target {traits[0]} card or {traits[1]} card to hand"
        decks = [each for each in (entry, *self._of_kind(Pile)) if isinstance(each, Pile) and each.deck]
        if decks and decks[0] is entry:
            sample = Top.sample
        yield self._read(
            sample.replace("your deck", f"your {write(decks[0], 'en')}") if decks else sample, Line
        )
        for phrase in islice(self._filled(entry), 3):
            for kind, frame in _FRAMES:
                if isinstance(phrase, kind):
                    yield self._read(frame.format(write(phrase, "en")), Line)
            yield from self._around(phrase, set())

    def _around(self, phrase: Phrase, tried: set[tuple[type[Phrase], str]]) -> Iterator[Phrase]:
        """Lines that hold the phrase."""
        if isinstance(phrase, Line):
            yield phrase
        for host, blank in self._openings:
            if isinstance(phrase, blank.kind) and (host, blank.name) not in tried:
                for outer in islice(self._filled(host, {blank.name: phrase}), 1):
                    tried.add((host, blank.name))
                    yield from self._around(outer, tried)

    def _filled(self, entry: Entry, given: dict[str, Phrase] | None = None) -> Iterator[Phrase]:
        if isinstance(entry, Term):
            yield entry
            return
        blanks, given = _blanks(entry), given or {}
        choices: list[Sequence[Phrase | None]] = []
        for blank in blanks:
            if blank.name in given:
                choices.append([given[blank.name]])
            else:
                texts = (
                    text for host, kind, text in _PREFERRED if issubclass(entry, host) and blank.kind is kind
                )
                first = [phrase for text in texts if (phrase := self._read(text, blank.kind))]
                choices.append([None] if blank.optional else first + self._fillers(blank.kind))
        # Unlike parts first: "more than" says nothing between two of the same number.
        for parts in sorted(islice(product(*choices), _TRIES), key=_repeats):
            fields = {
                blank.name: tuple(filter(None, [part])) if blank.repeats else part
                for blank, part in zip(blanks, parts, strict=True)
            }
            if (phrase := entry(**fields).settled()) is not None:
                yield phrase

    def _find_fillers(self, kind: type[Phrase]) -> list[Phrase]:
        if issubclass(kind, Token):
            return [kind.read(text, {}) for text in (kind.hint, "-1") if kind.pattern.fullmatch(text)]
        found = [phrase for text in _FILLERS if (phrase := self._read(text, kind))]
        if issubclass(kind, Term):
            found += self._of_kind(kind)  # type: ignore[arg-type]
        elif kind not in self._filling:
            self._filling.add(kind)
            found += islice(
                (
                    each
                    for entry in sorted(self._of_kind(kind), key=_rank)
                    for each in islice(self._filled(entry), 1)
                ),
                3,
            )
        return found
