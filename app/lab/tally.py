"""Running totals. They are whole numbers, added in the games' own order, and do not grow with the games."""

from collections.abc import Iterable
from typing import TypeVar

from msgspec import Struct, field

from app.lab.outcomes import Outcome
from app.lab.plans import Experiment
from app.replays.counting import deck_results, first_player_won, rivals_of

K = TypeVar("K")

MAX_FAILURES = 10


class Score(Struct, array_like=True):
    """A count of games and wins."""

    games: int = 0
    wins: int = 0

    def add(self, won: bool) -> None:
        """Count one game."""
        self.games += 1
        self.wins += won


class Pairs(Struct, array_like=True):
    """Deals that a deck played in two arms: it won `both`, `gained` in the later arm, or `lost` there."""

    games: int = 0
    both: int = 0
    gained: int = 0
    lost: int = 0

    def add(self, before: bool, after: bool) -> None:
        """Count one deal, by whether the deck won it in each arm."""
        self.games += 1
        self.both += before and after
        self.gained += after and not before
        self.lost += before and not after


class Example(Struct, frozen=True, array_like=True):
    """A game that a report links to. Its turns and decisions show whether it plays the same again."""

    number: int
    turns: int
    decisions: int


class CardTally(Struct):
    """One card's running totals.

    `draws` and `plays` count every copy. The rest count a game once for each seat that had the card.
    """

    drawn: Score = field(default_factory=Score)
    undrawn: Score = field(default_factory=Score)
    draws: int = 0
    plays: int = 0
    played_in: int = 0
    stuck_in: int = 0
    laid_out_in: int = 0
    example: Example | None = None


class Tally(Struct):
    """One arm's games. `first` is the record of whoever went first, in games won against others."""

    games: int = 0
    decisions: int = 0
    draws: int = 0
    defeats: int = 0
    stalled: int = 0
    errors: int = 0
    wins: dict[int, int] = {}
    first: Score = field(default_factory=Score)
    first_by_chance: int = 0  # sixtieths of a win, had every side of those games an even chance
    lengths: dict[int, int] = {}
    endings: dict[str, int] = {}
    rules: dict[str, int] = {}
    decks: dict[int, Score] = {}
    meetings: dict[int, dict[int, Score]] = {}
    cards: dict[str, CardTally] = {}
    examples: dict[str, Example] = {}
    failures: list[tuple[Example, str]] = []

    def add(self, number: int, outcome: Outcome, *, rate_mirrors: bool = True) -> None:
        """Count one game. With `rate_mirrors`, a deck that meets itself has the result of its first seat."""
        example = Example(number, outcome.turns, outcome.decisions)
        self.games += 1
        self.decisions += outcome.decisions
        _count(self.rules, outcome.rules.items())
        self._add_decks(outcome, rate_mirrors)
        self._add_cards(outcome, example)
        if outcome.status == "error":
            self.errors += 1
            self.failures = [*self.failures, (example, outcome.ending)][:MAX_FAILURES]
        elif outcome.status == "stalled":
            self.stalled += 1
            self.examples.setdefault("stall", example)
        else:
            self._add_ending(outcome, example)

    def _add_ending(self, outcome: Outcome, example: Example) -> None:
        _count(self.lengths, [(outcome.turns, 1)])
        _count(self.endings, [(outcome.ending, 1)])
        self.examples.setdefault(f"ending/{outcome.ending}", example)
        for name, pick in (("shortest", min), ("longest", max)):
            so_far = self.examples.get(name, example)
            self.examples[name] = pick(so_far, example, key=lambda each: (each.turns, each.decisions))
        if outcome.status == "drawn":
            self.draws += 1
            self.examples.setdefault("draw", example)
            return
        if outcome.status == "lost":
            self.defeats += 1
            self.examples.setdefault("defeat", example)
            return
        _count(self.wins, [(outcome.teams[outcome.winners[0]], 1)])
        if (won := first_player_won(outcome.first_seat, outcome.teams, outcome.winners)) is not None:
            self.first.add(won)
            self.first_by_chance += 60 // len(set(outcome.teams))

    def _add_decks(self, outcome: Outcome, rate_mirrors: bool) -> None:
        for deck, won in deck_results(outcome.decks, outcome.winners).items():
            rivals = rivals_of(deck, outcome.decks, outcome.teams)
            if deck in rivals and not rate_mirrors:
                continue
            self.decks.setdefault(deck, Score()).add(won)
            for rival in sorted(rivals - {deck}):
                self.meetings.setdefault(deck, {}).setdefault(rival, Score()).add(won)

    def _add_cards(self, outcome: Outcome, example: Example) -> None:
        for card in outcome.cards:
            tally = self.cards.get(card.key) or self.cards.setdefault(card.key, CardTally())
            (tally.drawn if card.drawn else tally.undrawn).add(card.seat in outcome.winners)
            tally.draws += card.drawn
            tally.stuck_in += card.stuck
            tally.laid_out_in += card.laid_out
            if card.played:
                tally.plays += card.played
                tally.played_in += 1
                tally.example = tally.example or example


def _count(counts: dict[K, int], more: Iterable[tuple[K, int]]) -> None:
    for key, count in more:
        counts[key] = counts.get(key, 0) + count


class Totals(Struct):
    """All that an experiment needs to report, or to go on after its first `done` games.

    `pairs` are by arm and deck. `baseline` is how the decks fared in the first arm of the latest deal.
    """

    tallies: list[Tally]
    pairs: list[dict[int, Pairs]]
    baseline: dict[int, bool] = {}
    done: int = 0
    seconds: float = 0

    @classmethod
    def before(cls, experiment: Experiment) -> "Totals":
        """Return an experiment's totals before its first game."""
        return cls([Tally() for _ in experiment.arms], [{} for _ in experiment.arms])

    def add(self, outcome: Outcome) -> None:
        """Count the next game."""
        number, arm = divmod(self.done, len(self.tallies))
        self.tallies[arm].add(number, outcome)
        results = deck_results(outcome.decks, outcome.winners)
        if arm == 0:
            self.baseline = results
        else:
            for deck, won_before in self.baseline.items():
                if deck in results:  # a house rule may seat fewer
                    self.pairs[arm].setdefault(deck, Pairs()).add(won_before, results[deck])
        self.done += 1

    def failures(self) -> list[tuple[int, Example, str]]:
        """The first few games that raised, each with its arm and its error."""
        found = [(arm, *failure) for arm, tally in enumerate(self.tallies) for failure in tally.failures]
        return sorted(found, key=lambda each: (each[1].number, each[0]))[:MAX_FAILURES]

    def example(self, arm: int, number: int) -> Example | None:
        """Return a game by its arm and number, if it is one that a report links to."""
        for tally in self.tallies[arm : arm + 1]:
            cards, failures = (card.example for card in tally.cards.values()), dict(tally.failures)
            for each in (*tally.examples.values(), *cards, *failures):
                if each is not None and each.number == number:
                    return each
        return None
