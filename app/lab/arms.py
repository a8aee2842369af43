"""An arm made ready to play: its cards, and the configuration of each of its games."""

from collections.abc import Iterable, Sequence
from copy import copy
from functools import cache, cached_property
from typing import TypeVar

from msgspec.structs import replace

from app.bots.players import find_bot
from app.lab.plans import MAX_DECKS, Arm, Plan, ReportNames, Rows
from app.lab.rule_summaries import house_rules_in_force, reported_rules, worded_rules
from app.words import WORDS, problem
from app.workshop.versions import key_of
from rules.catalog import find_game, read_set
from rules.kernel.cards.faces import PICTURE, CardSet, Face, Row, with_changed_card
from rules.kernel.cards.house_rules import read_options
from rules.kernel.cards.table_setup import SetContents, TableSetup
from rules.kernel.errors import Problem, Refusal
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.table.config import Player, Setup
from rules.kernel.words import say, worded

T = TypeVar("T")


def game_with_bots(id: str, cards: CardSet | None = None) -> Ruleset:
    """Return a ruleset that bots can play, as it is played with these cards.

    Raises `Refusal` for an unknown game, and for one whose rules are not enforced.
    """
    ruleset = find_game(id) if cards is None else find_game(id).for_cards(cards)
    if not ruleset.enforced:
        raise Refusal.because("no_bots", game=ruleset.name)
    return ruleset


def blank_row(ruleset: Ruleset, cards: CardSet, key: str, bare: bool = False) -> dict[str, str] | None:
    """Return a card's row with no effect and each number at its least, or None if it is so already.

    A `bare` one also loses the words that it need not have, such as tribes, by which cards combine.
    """
    face = cards[key]
    least = {each.id: max(0, each.minimum) for each in ruleset.columns if each.id in face.numbers}
    words = {each.id for each in ruleset.columns if bare and each.id in face.words and not each.required}
    if not face.abilities and least == face.numbers and not words:
        return None
    dropped = {
        "effect",
        "text",
        PICTURE,
        *words,
        *(each.id for each in ruleset.columns if each.kind == "effect"),
    }
    row = next(row for row, each in zip(cards.rows, cards.faces, strict=True) if each == key)
    name = worded(say("lab.blank_card", name=face.name), WORDS)
    return {
        **{column: text for column, text in row.items() if column not in dropped},
        **{column: str(number) for column, number in least.items()},
        # A search lays a deck out by key, and this one sorts next to the card's own.
        "id": f"{key} (blank)",
        "name": name.en,
        "name_ja": name.ja,
    }


def with_faces(cards: CardSet, rows: Sequence[Row], faces: Iterable[Face]) -> CardSet:
    """Return a set like this one, and of the same ruleset, with other faces."""
    other = copy(cards)
    for name in list(vars(other)):
        if isinstance(getattr(type(other), name, None), cached_property):
            delattr(other, name)
    other.rows, other.faces = rows, {face.key: face for face in faces}
    return other


def rows_of_arm(rows: Rows, arm: Arm) -> Rows:
    """Return a set's rows as an arm changes them. Blanks are not among them."""
    rows = rows if arm.rows is None else arm.rows
    if arm.cell is not None:
        key, column, text = arm.cell
        row = next(each for each in rows if key_of(each).strip() == key)
        rows = tuple(map(dict, with_changed_card(rows, row, {**row, column: text})))
    return rows


def table_of_arm(table_setup: TableSetup | None, arm: Arm) -> TableSetup | None:
    """Return a designer's table and written rules as an arm changes them."""
    table_setup = arm.table_setup or table_setup
    if table_setup and arm.rules_text is not None:
        table_setup = replace(table_setup, rules_text=arm.rules_text)
    if table_setup and arm.counter is not None:
        id, start = arm.counter
        counters = (replace(each, start=start) if each.id == id else each for each in table_setup.counters)
        table_setup = replace(table_setup, counters=tuple(counters))
    return table_setup


def _for_each_seat(given: tuple[T, ...], teams: tuple[int, ...], what: str) -> tuple[T, ...]:
    """Return a value for each seat, given one for all, one for each seat, or one for each team."""
    if len(given) == 1:
        return given * len(teams)
    if len(given) == len(teams):
        return given
    if len(given) == max(teams) + 1:
        return tuple(given[team] for team in teams)
    raise Refusal(problem(f"count_of_{what}", given=len(given), seats=len(teams)))


class ArmSetup:
    """One arm's cards, decks, bots and house rules.

    `cards` are the plan's own, read once for all arms. Raises `Refusal` for an unfit arm.
    """

    def __init__(self, plan: Plan, arm: Arm, cards: CardSet) -> None:
        self.plan, self.arm, self.cards = plan, arm, cards
        rows, table_setup = rows_of_arm(plan.rows, arm), table_of_arm(plan.table_setup, arm)
        if rows is not plan.rows or table_setup is not plan.table_setup:
            self.cards = read_set(plan.game, SetContents(rows, table_setup), cards)
        self.ruleset = game_with_bots(plan.game, self.cards)
        known = {each.id for each in self.ruleset.house_rules}  # another version's rules may name fewer
        kept = {id: each for id, each in plan.options.items() if id in known or arm.table_setup is None}
        self.options = read_options(self.ruleset.house_rules, kept | arm.options)
        self.teams = self.ruleset.teams(self.options)
        self.bots = [find_bot(name) for name in _for_each_seat(arm.bots or plan.bots, self.teams, "bots")]
        self.policy = plan.policy if arm.policy is None else arm.policy
        self.rules = plan.rules + arm.rules
        self.decks = arm.decks or plan.decks
        if arm.deck is not None:
            self.decks = (arm.deck, *self.decks[1:])
        if len(self.decks) > 1 and not self.ruleset.has_own_decks:
            raise Refusal.because("one_shared_deck")
        for key in arm.blanks:
            self._blank(key)
        self._config = cache(self._make_config)

    def _blank(self, key: str) -> None:
        """Put a blank in a card's place in the first deck, so that the deal is otherwise the same."""
        row = blank_row(self.ruleset, self.cards, key, self.arm.bare)
        assert row is not None
        *_, face = self.ruleset.read_cards([*self.cards.rows, row], self.cards).faces.values()
        self.cards = with_faces(self.cards, [*self.cards.rows, row], [*self.cards.faces.values(), face])
        first, *others = self.decks
        entries = (replace(each, key=face.key) if each.key == key else each for each in first.entries)
        self.decks = (replace(first, entries=tuple(entries)), *others)

    def lineup(self, number: int) -> tuple[int, ...]:
        """Which of the decks each seat plays in a game."""
        count, seating = len(self.decks), self.plan.seating
        if seating == "given" or count == 1:
            return _for_each_seat(tuple(range(count)), self.teams, "decks")
        if seating == "in_turn":
            return tuple((number + seat * (1 + number // count)) % count for seat in range(len(self.teams)))
        round, first = divmod(number, count) if seating == "all" else (number, 0)
        return tuple(
            (first + 1 + (round + team - 1) % (count - 1)) % count if team else first for team in self.teams
        )

    def lineups(self) -> list[tuple[int, ...]]:
        """Return every lineup that can come up."""
        return list(dict.fromkeys(map(self.lineup, range(len(self.decks) ** 2))))

    def configs(self) -> list[MatchConfig]:
        """Return the configuration of each lineup."""
        return [self._config(lineup) for lineup in self.lineups()]

    def config(self, number: int) -> MatchConfig:
        """Return the configuration of the game with this number."""
        return self._config(self.lineup(number))

    def _make_config(self, lineup: tuple[int, ...]) -> MatchConfig:
        players = tuple(Player(f"Bot {seat + 1}", self.decks[at]) for seat, at in enumerate(lineup))
        return MatchConfig(self.ruleset, self.cards, Setup(players, self.options, self.rules))

    def checked(self) -> "ArmSetup":
        """Return itself. Raises `Refusal` unless every table that can come up is legal."""
        if len(self.decks) > MAX_DECKS:
            raise Refusal(problem("lab_too_many_decks", limit=MAX_DECKS))
        for lineup in self.lineups():
            try:
                self._config(lineup).check_decks()
            except Refusal as refusal:
                raise Refusal(*(self._with_deck_name(each, lineup) for each in refusal.problems)) from None
        return self

    def _with_deck_name(self, fault: Problem, lineup: tuple[int, ...]) -> Problem:
        if fault.seat is None:
            return fault
        name = self.decks[lineup[fault.seat]].name
        return replace(fault, message=worded(say("problem.about", name=name, message=fault.message)))

    def sides(self, number: int, first_seat: int) -> tuple[int, ...]:
        """Return, for each seat, the place among the report's decks that its result counts for.

        That is its deck. Where the seats share their cards, only whoever goes first is measured.
        """
        if self.ruleset.has_own_decks:
            return self.lineup(number)
        return tuple(int(team != self.teams[first_seat]) for team in self.teams)

    def faces_in_decks(self) -> dict[str, Face]:
        """Return the cards that can come to the table, by key."""
        if self.ruleset.deck_lists == "none":
            return self.cards.playable
        return {key: self.cards[key] for deck in self.decks for key in self.ruleset.played_keys(deck)}

    def report_names(self) -> ReportNames:
        """Return the names that this arm's report needs."""
        config = self.config(0)
        return ReportNames(
            [deck.name for deck in self.decks] if self.ruleset.has_own_decks else [WORDS["lab.first_player"]],
            {key: face.name for key, face in self.cards.playable.items()},
            [key for key, face in self.faces_in_decks().items() if face.text],
            reported_rules(self.ruleset),
            max(self.teams) + 1,
            house_rules_in_force(self.ruleset, self.options),
            [each.text for each in config.room_rules],
            worded_rules(config, as_endings=False),
            worded_rules(config, as_endings=True),
            not self.ruleset.has_own_decks,
        )


def cards_of(plan: Plan) -> CardSet:
    """Read a plan's own cards."""
    return read_set(plan.game, SetContents(plan.rows, plan.table_setup))
