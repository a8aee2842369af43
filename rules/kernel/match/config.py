"""What a match pins when it is dealt: its cards, seats, decks, house rules and extra rules."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import msgspec

from rules.kernel.cards.deck_rules import Breach
from rules.kernel.cards.decks import MAX_CARDS, Deck
from rules.kernel.cards.faces import EXTRA_RULE, CardSet
from rules.kernel.cards.house_rules import Options, read_options
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.table.config import Setup, TableConfig
from rules.kernel.words import worded

MAX_EXTRA_RULES = 30


class MatchConfig(TableConfig):
    """A setup made ready to play. It holds no secret but the deck lists, and serves any number of matches.

    Raises `Refusal` for unfit house rules, extra rules or a wrong number of seats. Decks are
    judged apart, by `check_decks`, so that a stored match opens even if those rules have changed.
    """

    ruleset: Ruleset

    def __init__(self, ruleset: Ruleset, cards: CardSet, setup: Setup) -> None:
        ruleset = ruleset.for_cards(cards)
        cards = ruleset.cards_for(cards, [player.deck for player in setup.players])
        options = read_options(ruleset.house_rules, setup.options)
        teams = ruleset.teams(options)
        if len(setup.players) != len(teams):
            raise Refusal.because("seat_count", wanted=len(teams), given=len(setup.players))
        setup = msgspec.structs.replace(setup, options=options)
        super().__init__(ruleset, cards, setup, teams, read_extra_rules(ruleset, cards, setup.rules))

    def check_decks(self) -> "MatchConfig":
        """Check that every deck is legal. Raises `Refusal` with every reason at once."""
        decks = [player.deck for player in self.setup.players]
        if problems := deck_problems(self.ruleset, self.cards, decks, self.options):
            raise Refusal(*problems)
        return self


def contents_of(ruleset: Ruleset, cards: CardSet) -> SetContents:
    """Return all that is needed to read a set of this game again."""
    return SetContents(cards.rows, ruleset.for_cards(cards).table_setup)


def read_extra_rules(ruleset: Ruleset, cards: CardSet, lines: Sequence[str]) -> tuple[Any, ...]:
    """Read a room's extra rules.

    Raises `Refusal` with every line that is not a rule. Blank lines are passed over.
    """
    if sum(1 for line in lines if line.strip()) > MAX_EXTRA_RULES:
        raise Refusal.because("too_many_rules", limit=MAX_EXTRA_RULES)
    japanese: Mapping[str, str] = {face.name.en: face.name.ja for face in cards.faces.values()}
    abilities, problems = [], []
    for row, line in enumerate(lines, start=1):
        try:
            if line.strip():
                abilities.append(ruleset.vocabulary_for(cards.rows).read_ability(line, EXTRA_RULE, japanese))
        except Refusal as refusal:
            problems += [Problem(problem.message, row=row) for problem in refusal.problems]
    if problems:
        raise Refusal(*problems)
    return tuple(abilities)


def deck_problems(ruleset: Ruleset, cards: CardSet, decks: Sequence[Deck], options: Options) -> list[Problem]:
    """What is wrong with each seat's deck, and with the decks together."""

    def problems(breaches: Iterable[Breach], seat: int | None) -> list[Problem]:
        return [Problem(worded(b.text, ruleset.words), b.rule, seat=seat, fix=b.fix) for b in breaches]

    found = []
    if not ruleset.has_own_decks and any(deck.entries != decks[0].entries for deck in decks):
        return list(Refusal.because("one_shared_deck").problems)
    if ruleset.deck_lists == "none" and sum(entry.count for entry in decks[0].entries) > MAX_CARDS:
        return list(Refusal.because("too_many_cards", limit=MAX_CARDS).problems)
    for seat, deck in enumerate(decks if ruleset.has_own_decks else decks[:1]):
        found += problems(ruleset.check_deck(deck, cards, options), seat)
    return found + problems(ruleset.check_table(decks, cards, options), None)
