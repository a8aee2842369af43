"""What an experiment plays, as data that is complete in itself, to be stored or sent to a worker."""

from typing import Literal

from msgspec import Struct, field

from rules.kernel.cards.decks import Deck
from rules.kernel.cards.house_rules import Setting
from rules.kernel.cards.table_setup import TableSetup
from rules.kernel.words import Wording

MAX_GAMES = 10_000_000
MAX_DECKS = 32

Rows = tuple[dict[str, str], ...]
Kind = Literal["matchups", "compare", "sweep", "impact", "advise", "best-deck"]
Measure = Literal["deck", "spread", "first_player", "turns"]
Seating = Literal["given", "in_turn", "all", "field"]

USUAL_GAMES: dict[Kind, int] = {
    "matchups": 600, "compare": 600, "sweep": 300, "impact": 300, "advise": 600, "best-deck": 300,
}  # fmt: skip
UNSETTLED_CAPS: dict[Kind, int] = {"matchups": 2_400, "compare": 6_000, "sweep": 2_400, "impact": 1_200}
"""The deals at which a run that goes on until it is settled stops anyway."""

SEARCHES: tuple[Kind, ...] = ("advise", "best-deck")
MAX_SEARCH_GAMES = 20_000


class Plan(Struct, frozen=True):
    """One way to play a game. `rows` are its card set's, and `seating` says who gets which of `decks`.

    `given`: one deck for all, or one for each seat or team. `in_turn`: every pairing, a deck against
    itself too. `all`: every deck against every other. `field`: the first against each of the others.
    `policy` is what the bots have learnt of a game that has no coach. A designer's own game has a
    `table_setup`, which holds its written rules.
    """

    game: str
    rows: Rows
    decks: tuple[Deck, ...]
    seating: Seating = "given"
    bots: tuple[str, ...] = ("quick",)
    options: dict[str, Setting] = {}
    rules: tuple[str, ...] = ()
    max_decisions: int = 10_000
    policy: bytes = b""
    table_setup: TableSetup | None = None


class Arm(Struct, frozen=True, omit_defaults=True):
    """How one arm of an experiment departs from its plan.

    `cell` is a card's key, a column and its new text. `deck` takes the place of the first deck alone, and
    `rules_text` that of a designer's written rules. `counter` is one of their counters and its new start.
    `blank` and `also_blank` are keys of cards whose copies in the first deck are blanks, which if `bare`
    lose their optional words too. `forbid` is a card that whoever goes first may not pick. `value` is the
    number that a sweep has reached.
    """

    label: Wording
    rows: Rows | None = None
    decks: tuple[Deck, ...] | None = None
    options: dict[str, Setting] = {}
    rules: tuple[str, ...] = ()
    cell: tuple[str, str, str] | None = None
    blank: str | None = None
    value: int | None = None
    deck: Deck | None = None
    also_blank: str | None = None
    bare: bool = False
    forbid: str | None = None
    bots: tuple[str, ...] | None = None
    policy: bytes | None = None
    table_setup: TableSetup | None = None
    rules_text: str | None = None
    counter: tuple[str, int] | None = None

    @property
    def blanks(self) -> list[str]:
        """The keys of the cards that are blanked."""
        return [key for key in (self.blank, self.also_blank) if key is not None]


class ReportNames(Struct, frozen=True):
    """The names that a report needs, so that it runs no rule.

    `by_hand` are cards with hand-played text, and `house_rules` those that are not at their default.
    `rule_texts` has a sentence for each rule, and `ending_texts` one for a rule as the end of a game.
    """

    decks: list[Wording]
    cards: dict[str, Wording]
    by_hand: list[str]
    rules: list[str]
    sides: int
    house_rules: list[Wording] = []
    extra_rules: list[Wording] = []
    rule_texts: dict[str, Wording] = {}
    ending_texts: dict[str, Wording] = {}
    shared_cards: bool = False


class Experiment(Struct, frozen=True):
    """Each of `games` deals is played once in every arm, and each later arm is measured against the first.

    `arm_names` has an entry for each arm that is reported card by card, and those arms come first.
    `subject` is what a sweep varies, `changes` are how a comparison's arms differ, and they are
    `alike` if they differ in nothing that a rule can read. With `decks_alike`, any card that differs
    is in no deck, and with `unfelt` only names and hand-played text differ. `changed_cards` has, for each
    of `changes`, the key of its card or "".

    `measure` is what is judged, and `target` the value that `advise` aims for, unless that is an even share.
    With `anytime`, intervals hold however often they are looked at, and a run that `stops_early` ends
    once it is settled. With `any_measure` nobody chose the measure, so any that clearly moves settles it.
    `check_games` is the size of the sample that checks the bots; with None, it is as many games as
    `check_work` decisions allow.

    The rest are for the rounds of a search. With `own_deals` no two arms play the same deal, a `logged`
    experiment keeps a line for each game, and `tried` counts the candidates that led to it.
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
    unfelt: bool = False
    changed_cards: tuple[str, ...] = ()
    measure: Measure = "deck"
    target: float | None = None
    anytime: bool = False
    stops_early: bool = False
    any_measure: bool = False
    check_games: int | None = 0
    check_work: int = 0
    own_deals: bool = False
    logged: bool = False
    tried: int = 0

    @property
    def size(self) -> int:
        """The games of all arms together. They are numbered deal by deal."""
        return self.games * len(self.arms)

    def deal_and_arm(self, place: int) -> tuple[int, int]:
        """Return the deal and the arm of the game at this place."""
        deal, arm = divmod(place, len(self.arms))
        return place if self.own_deals else deal, arm
