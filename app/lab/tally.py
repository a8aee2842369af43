"""Running totals. They are whole numbers, added in the games' own order. Only a log grows with the games."""

from collections.abc import Iterable
from typing import Self, TypeVar

from msgspec import Struct, field
from msgspec.structs import replace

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


class Products(Struct, array_like=True):
    """Sums over the deals that gave a number in two arms, from which the arms' covariance follows."""

    games: int = 0
    before: int = 0
    after: int = 0
    product: int = 0

    def add(self, before: int, after: int) -> None:
        """Count one deal."""
        self.games += 1
        self.before += before
        self.after += after
        self.product += before * after


class Logged(Struct, frozen=True, array_like=True):
    """How the first seat fared in one game. `cards` are those of its own that it drew, played or laid out."""

    won: bool
    turns: int
    decisions: int
    cards: list[str]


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
    gained: Score = field(default_factory=Score)


class Tally(Struct):
    """One arm's games.

    `first` is the record of whoever went first, and `seats` that of each place in the turn order, both in
    games won against others. `fastest` is the first deck's fastest win. Each of the `shared_wins` is among
    the `wins` of every side that shared it.
    """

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
    seats: dict[int, Score] = {}
    fastest: Example | None = None
    shared_wins: int = 0

    @property
    def won(self) -> int:
        """How many games had a winner."""
        return self.games - self.draws - self.defeats - self.stalled - self.errors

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
            self.examples[name] = pick(self.examples.get(name, example), example, key=_length)
        if outcome.status == "drawn":
            self.draws += 1
            self.examples.setdefault("draw", example)
            return
        if outcome.status == "lost":
            self.defeats += 1
            self.examples.setdefault("defeat", example)
            return
        winning = sorted({outcome.teams[seat] for seat in outcome.winners})
        _count(self.wins, [(team, 1) for team in winning])
        self.shared_wins += len(winning) > 1
        if (won := first_player_won(outcome.first_seat, outcome.teams, outcome.winners)) is not None:
            self.first.add(won)
            self.first_by_chance += 60 * len(winning) // len(set(outcome.teams))
            for seat in range(len(outcome.teams)):
                place = (seat - (outcome.first_seat or 0)) % len(outcome.teams)
                self.seats.setdefault(place, Score()).add(seat in outcome.winners)
        if deck_results(outcome.decks, outcome.winners).get(0):
            self.fastest = min(self.fastest or example, example, key=_length)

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
            if card.gained:
                tally.gained.add(card.seat in outcome.winners)
            if card.played:
                tally.plays += card.played
                tally.played_in += 1
                tally.example = tally.example or example


def _length(example: Example) -> tuple[int, int]:
    return example.turns, example.decisions


def _numbers(outcome: Outcome) -> dict[str, int]:
    """Return what one game gives for the measures that are not a deck's."""
    if outcome.status in ("stalled", "error"):
        return {}
    won = first_player_won(outcome.first_seat, outcome.teams, outcome.winners)
    return {"turns": outcome.turns} | ({} if won is None else {"first_player": int(won)})


def _count(counts: dict[K, int], more: Iterable[tuple[K, int]]) -> None:
    for key, count in more:
        counts[key] = counts.get(key, 0) + count


class Totals(Struct):
    """All that an experiment needs to report, or to go on after its first `done` games.

    `pairs` are by arm and deck, and `products` by arm and measure. `baseline` is how the decks fared in the
    first arm of the latest deal, and `baseline_numbers` its other measures. `turned` has, for a card, a game
    of the second arm in which it was played and the winner changed. A `settled` run has stopped early.
    """

    tallies: list[Tally]
    pairs: list[dict[int, Pairs]]
    baseline: dict[int, bool] = {}
    done: int = 0
    seconds: float = 0
    products: dict[int, dict[str, Products]] = {}
    baseline_numbers: dict[str, int] = {}
    turned: dict[str, Example] = {}
    log: list[Logged] | None = None
    settled: bool = False

    @classmethod
    def before(cls, experiment: Experiment) -> Self:
        """Return an experiment's totals before its first game."""
        arms = experiment.arms
        return cls([Tally() for _ in arms], [{} for _ in arms], log=[] if experiment.logged else None)

    def add(self, outcome: Outcome) -> None:
        """Count the next game."""
        number, arm = divmod(self.done, len(self.tallies))
        if self.log is not None:
            seen = (each for each in outcome.cards if each.drawn or each.played or each.laid_out)
            own = [each.key for each in seen if each.seat == 0]
            self.log.append(Logged(0 in outcome.winners, outcome.turns, outcome.decisions, own))
            outcome = replace(outcome, cards=[]) if arm else outcome
        self.tallies[arm].add(number, outcome)
        results = deck_results(outcome.decks, outcome.winners)
        if arm == 0:
            self.baseline, self.baseline_numbers = results, _numbers(outcome)
        else:
            self._add_pair(number, arm, outcome, results)
        self.done += 1

    def _add_pair(self, number: int, arm: int, outcome: Outcome, results: dict[int, bool]) -> None:
        for deck, won_before in self.baseline.items():
            if deck in results:  # a house rule may seat fewer
                self.pairs[arm].setdefault(deck, Pairs()).add(won_before, results[deck])
        for measure, after in _numbers(outcome).items():
            if measure in self.baseline_numbers:
                products = self.products.setdefault(arm, {}).setdefault(measure, Products())
                products.add(self.baseline_numbers[measure], after)
        if arm == 1 and results != self.baseline:
            for card in outcome.cards:
                if card.played:
                    self.turned.setdefault(card.key, Example(number, outcome.turns, outcome.decisions))

    def logged(self, arm: int) -> list[Logged]:
        """Return one arm's lines of the log, deal by deal."""
        return (self.log or [])[arm :: len(self.tallies)]

    def failures(self) -> list[tuple[int, Example, str]]:
        """The first few games that raised, each with its arm and its error."""
        found = [(arm, *failure) for arm, tally in enumerate(self.tallies) for failure in tally.failures]
        return sorted(found, key=lambda each: (each[1].number, each[0]))[:MAX_FAILURES]

    def example(self, arm: int, number: int) -> Example | None:
        """Return a game by its arm and number, if it is one that a report links to."""
        for tally in self.tallies[arm : arm + 1]:
            cards, failures = (card.example for card in tally.cards.values()), dict(tally.failures)
            turned = self.turned.values() if arm == 1 else ()
            logged = (Example(number, each.turns, each.decisions) for each in self.logged(arm)[number:][:1])
            for each in (*tally.examples.values(), *cards, *failures, tally.fastest, *turned, *logged):
                if each is not None and each.number == number:
                    return each
        return None
