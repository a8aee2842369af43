"""Reads each entry of a rules text into a tree, with an id that edits to other lines leave alone."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from hashlib import blake2b
from itertools import count
from typing import NamedTuple, TypeVar

from msgspec.structs import replace

from rules.effects.phrases.advanced.bases import rewritten
from rules.effects.phrases.lines import Line
from rules.effects.phrases.nouns import Setting
from rules.effects.phrases.steps import Effect
from rules.effects.phrases.tokens import Amount
from rules.effects.problems import about
from rules.effects.prose.unresolved import mentions
from rules.effects.reading import language_of
from rules.effects.syntax.phrase import Phrase, Term, in_words, write
from rules.effects.vocabulary import Vocabulary
from rules.kernel.cards.faces import KeywordText, Row, keyword_rows, plain
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.errors import Problem, Refusal, nearest
from rules.kernel.words import Wording
from rules.written.freeform.faces import columns_of
from rules.written.phrases.cards import Chosen
from rules.written.phrases.choices import Choose
from rules.written.phrases.lines import AlwaysLine, DecksLine, EndLine, MustAim, PlayersLine, Script
from rules.written.phrases.names import NamedNumber
from rules.written.phrases.requirements import Often
from rules.written.text.outline import SECTIONS, Entry, Outline
from rules.written.text.problems import mistake
from rules.written.text.pronouns import as_rule
from rules.written.text.sheet import Sheet, sheet_of
from rules.written.text.vocabularies import Names, check_damage, id_of, vocabularies

P = TypeVar("P", bound=Phrase)

KINDS: dict[str, type[Phrase]] = {
    "players": PlayersLine,
    "decks": DecksLine,
    **dict.fromkeys(("set_up", "round_start", "turn", "round_end", "moves"), Script),
    "always": AlwaysLine,
    "end": EndLine,
}
RESPONSE = Wording("response", "対応")
NAMED_NUMBER = re.compile(r"(?<![0-9])([0-9]{1,4}) ?\[([^\W\d_][\w '’・-]{0,39})\]")
MAX_MISTAKES = 8
MAX_MOVES, MAX_PHASES, MAX_NAMED_NUMBERS = 40, 16, 40

_RESPONSES = ("response", "in response", "as a response", "respond", "対応", "割り込み")
_QUOTED = re.compile(r'["“「]([^"“”「」]*)["”」]\.?')
_ANY_MOVES = "make any number of moves"
_TAKEN = ("players", "team_size")


class RuleLine(NamedTuple):
    """A rule that has been read. A keyword has no `tree`, unless its definition is a rule of the game.

    A move is made in `phases`, which are ids, or with none in every phase that has moves.
    """

    id: str
    entry: Entry
    name: Wording
    tree: Phrase | None
    phases: tuple[str, ...] = ()
    is_response: bool = False
    often: Often | None = None


class NamedSetting(NamedTuple):
    """A number that the text names. `entry` is where it first does."""

    name: Wording
    default: int
    entry: Entry


@contextmanager
def at_entry(entry: Entry, outline: Outline) -> Iterator[None]:
    """Give any refusal the line of the entry on which its word stands."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(*(_located(each, entry, outline) for each in refusal.problems)) from None


def _located(problem: Problem, entry: Entry, outline: Outline) -> Problem:
    quoted = re.search("“([^”]+)”", problem.message.en)
    word = problem.word or (quoted[1] if quoted and quoted[1] in entry.text else "")
    lines = {number: plain(outline.lines[number - 1]) for number in entry.lines}
    having = [number for number, line in lines.items() if word and plain(word) in line] or [entry.line]
    number = next((each for each in having if quoted and plain(quoted[1]) in lines[each]), having[0])
    return replace(problem, line=number, word=word, row=None, column=None)


class RulesText:
    """A game's rules text, with the vocabularies that its names make. Raises `Refusal` for unfit names."""

    def __init__(self, setup: TableSetup, sheet: Sheet, rows: Sequence[Row]) -> None:
        self.outline, self.sheet = Outline(setup.rules_text), sheet
        self.japanese = {row["name"]: row.get("name_ja") or row["name"] for row in rows if row.get("name")}
        self.phases = self._names("turn", MAX_PHASES)
        self.moves = self._names("moves", MAX_MOVES)
        self.settings = self._settings()
        settings = tuple((id, each.name) for id, each in self.settings.items())
        names = Names(
            setup.zones, setup.counters, sheet, (*self.phases.items(),), (*self.moves.items(),), settings
        )
        for_cards, for_rules = vocabularies(names)
        self._keyword_rules: dict[Entry, MustAim] = {}
        self.reminders: dict[
            Entry, Wording
        ] = {}  # for each keyword's line in quotes, those of both languages
        self._in_sheet = tuple(keyword_rows(rows).values())
        keywords = self._keywords(for_rules)
        try:
            self.card_vocabulary = self._knowing(for_cards, keywords)
        except Refusal as refusal:
            raise Refusal(*refusal.problems, *self._other_mistakes(for_rules, keywords)) from None
        self.vocabulary = self.card_vocabulary
        with suppress(Refusal):  # a keyword of the sheet that is unfit is named at its row
            self.vocabulary = self._knowing(for_rules, keywords)
            self.vocabulary = for_rules.with_keywords((*keywords.values(), *self._in_sheet))

    def _names(self, section: str, limit: int) -> dict[str, Wording]:
        found: dict[str, Wording] = {}
        for entry in self.outline.of(section):
            name = self.outline.in_both(entry.name)
            if section == "turn" and id_of(name) in found:
                raise mistake("repeated_phase", entry.line, entry.name)
            found.setdefault(id_of(name), name)
            if len(found) > limit:
                raise mistake(f"too_many_{section}", entry.line, entry.name, limit=limit)
        return found

    def _settings(self) -> dict[str, NamedSetting]:
        found: dict[str, NamedSetting] = {}
        for entry in self.outline.entries:
            for digits, typed in NAMED_NUMBER.findall(entry.text):
                name = self.outline.in_both(typed.strip())
                first = found.setdefault(id_of(name), NamedSetting(name, int(digits), entry))
                if first.default != int(digits):
                    raise mistake(
                        "two_values", entry.line, typed, value=first.default, first=first.entry.line
                    )
                if id_of(name) in _TAKEN or entry.section in ("players", "keywords"):
                    raise mistake("cannot_name", entry.line, typed)
                if len(found) > MAX_NAMED_NUMBERS:
                    raise mistake("too_many_numbers", entry.line, typed, limit=MAX_NAMED_NUMBERS)
        return found

    # Keywords

    def keyword_name(self, entry: Entry) -> Wording:
        """Return a keyword's name in both languages, with its N if it takes a number."""
        bare = re.sub(r"\s*(?<![A-Za-z])N$", "", entry.name)
        name = self.outline.in_both(bare)
        return name if bare == entry.name else Wording(f"{name.en} N", f"{name.ja}N")

    def _keywords(self, vocabulary: Vocabulary) -> dict[Entry, KeywordText]:
        """Lines with one name make one definition. One in quotes, or one that is a rule, is its reminder."""
        entries, firsts = self.outline.of("keywords"), dict[Wording, Entry]()
        found = {
            firsts.setdefault(name, each): KeywordText(name)
            for each in entries
            for name in [self.keyword_name(each)]
        }
        labels = self._knowing(vocabulary, found)
        for entry in entries:
            keyword = found[first := firsts[self.keyword_name(entry)]]
            with suppress(Refusal):
                if re.search("must|ならない", entry.body):
                    self._keyword_rules[entry] = labels.read(entry.body, MustAim, self.japanese)
            if entry in self._keyword_rules:
                text = in_words(self._keyword_rules[entry], self.japanese)
                found[first] = keyword._replace(
                    reminder=Wording(f"{text.en[0].upper()}{text.en[1:]}.", f"{text.ja}。")
                )
            elif quoted := _QUOTED.fullmatch(entry.body):
                said = {
                    "en": keyword.reminder.en,
                    "ja": keyword.reminder.ja,
                    language_of(quoted[1]): quoted[1],
                }
                found[first] = keyword._replace(
                    reminder=Wording(said["en"] or quoted[1], said["ja"] or quoted[1])
                )
            else:
                found[first] = keyword._replace(text=f"{keyword.text}\n{entry.body}".strip())
        quoted_entries = (each for each in entries if _QUOTED.fullmatch(each.body))
        self.reminders = {each: found[firsts[self.keyword_name(each)]].reminder for each in quoted_entries}
        return found

    def _knowing(self, vocabulary: Vocabulary, keywords: Mapping[Entry, KeywordText]) -> Vocabulary:
        try:
            return vocabulary.with_keywords(keywords.values())
        except Refusal as refusal:
            entries = list(keywords)
            raise Refusal(
                *(_located(p, entries[p.row or 0], self.outline) for p in refusal.problems)
            ) from None

    def _other_mistakes(self, vocabulary: Vocabulary, keywords: Mapping[Entry, KeywordText]) -> list[Problem]:
        """Return the mistakes of the rules that name no keyword, for when a keyword is unfit."""
        self.vocabulary, problems = vocabulary, list[Problem]()
        names = [
            plain(re.sub(" ?N$", "", name))
            for each in keywords.values()
            for name in (each.name.en, each.name.ja)
        ]
        for entry in self.outline.entries:
            is_rule = entry.section not in ("keywords", "translations")
            if is_rule and len(problems) < MAX_MISTAKES and not any(n in plain(entry.body) for n in names):
                try:
                    with at_entry(entry, self.outline):
                        self.line_of(entry)
                except Refusal as refusal:
                    problems += refusal.problems
        return problems

    def definition(self, body: str) -> Phrase | None:
        """Return the steps or the line for which a keyword stands, or None for a reminder."""
        for kind in () if _QUOTED.fullmatch(body) else (Effect, Line):
            with suppress(Refusal):
                return self.card_vocabulary.read(body, kind, self.japanese)
        return None

    @property
    def names_activations(self) -> bool:
        """Whether a rule could give a card an ability that its player activates."""
        return any(re.search("activate|起動", plain(entry.body)) for entry in self.outline.entries)

    # Lines

    def read(self) -> list[RuleLine]:
        """Read every rule. Raises `Refusal` with the first few mistakes."""
        lines, problems, taken = [], list[Problem](), set[str]()
        firsts = {self.keyword_name(entry): entry for entry in reversed(self.reminders)}
        for entry in self.outline.entries:
            is_repeated = entry in self.reminders and entry not in firsts.values()
            if entry.section != "translations" and not is_repeated and len(problems) < MAX_MISTAKES:
                try:
                    with at_entry(entry, self.outline):
                        line = self.line_of(entry)
                except Refusal as refusal:
                    problems += refusal.problems
                    continue
                lines.append(line._replace(id=_new_id(line, taken)))
        if problems:
            raise Refusal(*problems)
        return lines

    def tree_of(self, entry: Entry) -> Phrase:
        """Return what follows an entry's name, as a tree. Raises `Refusal`."""
        tree = as_rule(self._tree(entry.body or _ANY_MOVES, KINDS.get(entry.section, MustAim)))
        check_damage(tree)
        return tree

    def line_of(self, entry: Entry) -> RuleLine:
        """Read one entry, but for its id. Raises `Refusal`."""
        if entry.section == "keywords":
            return RuleLine("", entry, self.keyword_name(entry), self._keyword_rules.get(entry))
        name = self.outline.in_both(entry.name) if entry.name else SECTIONS[entry.section].title
        if not entry.body and entry.section == "moves":
            raise mistake("empty_move", word=entry.name)
        line = RuleLine("", entry, name, tree := self.tree_of(entry))
        if not mentions(tree, Choose):
            for each in (part for part in tree.walk() if isinstance(part, Chosen)):
                raise about(write(each, entry.language), "nothing_chosen")
        for word in entry.brackets:
            if entry.section != "moves":
                raise mistake("brackets", word=word)
            line = self._with_bracket(line, word)
        return line

    def _with_bracket(self, line: RuleLine, word: str) -> RuleLine:
        for spelled in (
            word,
            re.sub(r"^(in |during )?(the |your )?|( phase|フェイズ|フェーズ)$", "", plain(word)),
        ):
            if (phase := id_of(self.outline.in_both(spelled))) in self.phases:
                return line._replace(phases=(*line.phases, phase))
        if plain(word) in _RESPONSES:
            return line._replace(is_response=True)
        try:
            return line._replace(often=self._tree(word, Often))
        except Refusal:
            known = [name[line.entry.language] for name in (*self.phases.values(), RESPONSE)]
            raise mistake("no_phase", word=word, known=known, hint=nearest(word, known)) from None

    def _tree(self, text: str, kind: type[P]) -> P:
        """While the line is read, each named number stands as a number that the line does not have."""
        tree = self.vocabulary.read(NAMED_NUMBER.sub(r"\1", text), kind, self.japanese)
        spare, named = (each for each in count(9000) if str(each) not in text), dict[int | None, Phrase]()

        def stand_in(found: re.Match[str]) -> str:
            name = self.outline.in_both(found[2].strip())
            named[number := next(spare)] = NamedNumber(int(found[1]), Setting(id_of(name), name.en, name.ja))
            return str(number)

        if (marked := NAMED_NUMBER.sub(stand_in, text)) == text:
            return tree
        tree = self.vocabulary.read(marked, kind, self.japanese)
        return rewritten(tree, lambda part: named.get(part.value) if type(part) is Amount else None)


def readable_text(setup: TableSetup, rows: Sequence[Row]) -> RulesText:
    """Return a text that is still being written, with any line left blank whose names cannot be read."""
    lines, sheet = setup.rules_text.splitlines(), sheet_of(rows, columns_of(rows, setup.columns))
    for _ in range(MAX_MISTAKES):
        try:
            return RulesText(replace(setup, rules_text="\n".join(lines)), sheet, rows)
        except Refusal as refusal:
            for problem in refusal.problems:
                lines[(problem.line or 1) - 1] = ""
    return RulesText(replace(setup, rules_text=""), sheet, rows)


def _new_id(line: RuleLine, taken: set[str]) -> str:
    """A rule keeps its id for as long as its name, or if it has none, while only its numbers change."""
    parts = [id_of(line.name)] if line.entry.name or line.tree is None else map(_kind_of, line.tree.walk())
    digest = int.from_bytes(blake2b(" ".join(parts).encode(), digest_size=4).digest())
    ids = (f"{SECTIONS[line.entry.section].letter}{100 + (digest + step) % 900}" for step in count())
    taken.add(id := next(each for each in ids if each not in taken))
    return id


def _kind_of(phrase: Phrase) -> str:
    if isinstance(phrase, Amount | Setting):
        return ""
    return phrase.id if isinstance(phrase, Term) else type(phrase).__name__
