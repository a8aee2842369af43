"""What an experiment plays, as data that is complete in itself, to be stored or sent to a worker."""

from typing import Literal

from msgspec import Struct, field

from rules.kernel.cards.decks import Deck
from rules.kernel.cards.house_rules import Setting
from rules.kernel.words import Wording

MAX_GAMES = 10_000_000
MAX_DECKS = 32

Rows = tuple[dict[str, str], ...]
Kind = Literal["matchups", "compare", "sweep", "impact"]
Seating = Literal["given", "in_turn", "all", "field"]

USUAL_GAMES: dict[Kind, int] = {"matchups": 600, "compare": 600, "sweep": 300, "impact": 300}


class Plan(Struct, frozen=True):
    """One way to play a game. `rows` are its card set's, and `seating` says who gets which of `decks`.

    `given`: one deck for all, or one for each seat or team. `in_turn`: every pairing, a deck against
    itself too. `all`: every deck against every other. `field`: the first against each of the others.
    """

    game: str
    rows: Rows
    decks: tuple[Deck, ...]
    seating: Seating = "given"
    bots: tuple[str, ...] = ("quick",)
    options: dict[str, Setting] = {}
    rules: tuple[str, ...] = ()
    max_decisions: int = 10_000


class Arm(Struct, frozen=True, omit_defaults=True):
    """How one arm of an experiment departs from its plan.

    `cell` is a card's key, a column and its new text. `blank` is the key of a card whose copies in
    the first deck are blanks. `value` is the number that a sweep has reached.
    """

    label: Wording
    rows: Rows | None = None
    decks: tuple[Deck, ...] | None = None
    options: dict[str, Setting] = {}
    rules: tuple[str, ...] = ()
    cell: tuple[str, str, str] | None = None
    blank: str | None = None
    value: int | None = None


class ReportNames(Struct, frozen=True):
    """The names that a report needs, so that it runs no rule. `by_hand` are cards with hand-played text."""

    decks: list[Wording]
    cards: dict[str, Wording]
    by_hand: list[str]
    rules: list[str]
    sides: int


class Experiment(Struct, frozen=True):
    """Each of `games` deals is played once in every arm, and each later arm is measured against the first.

    `arm_names` has an entry for each arm that is reported card by card, and those arms come first.
    `subject` is what a sweep varies, `changes` are how a comparison's arms differ, and they are
    `alike` if they differ in nothing that a rule can read. With `decks_alike`, any card that differs
    is in no deck.
    """

    kind: Kind
    plan: Plan
    arms: tuple[Arm, ...]
    arm_names: tuple[ReportNames, ...] = field(name="casts")
    games: int
    seed: int
    subject: Wording | None = None
    changes: tuple[Wording, ...] = ()
    alike: bool = False
    decks_alike: bool = False

    @property
    def size(self) -> int:
        """The games of all arms together. They are numbered deal by deal."""
        return self.games * len(self.arms)
