"""Sets a table, plays it and looks at it, in the game's own words.

game = table("negica", phase="sabotage")
stall = game.foe.events(card("project", "Stall", level=2, difficulty=3, attribute="art"), customers=4)
game.me.choose("Boxer", "Fencer", "Stall")
assert stall.customers == 2 and game.foe.infirmary == ["Prefect"]
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from rules.catalog import find_game
from rules.kernel import chance
from rules.kernel.cards.decks import Deck
from rules.kernel.cards.faces import KEYWORD, CardSet, Face
from rules.kernel.flow.game import Game
from rules.kernel.flow.inputs import Concede, Tool
from rules.kernel.flow.questions import Option
from rules.kernel.flow.waiting import has_text
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.table.config import Player, Setup
from rules.kernel.table.state import NO_CARD, Card, Result
from rules.kernel.views.view import View
from rules.kernel.words import Language, Wording

_MAX_PASSES = 500
_Row = dict[str, str]


def card(type: str, name: str, **columns: object) -> _Row:
    """A row of a sheet. Rule tests make their own cards, so that rebalancing a set breaks none."""
    return {"type": type, "name": name, **{column: str(value) for column, value in columns.items()}}


class Piece:
    """One card on a test's table. A counter, a number column or a field of the card is an attribute."""

    def __init__(self, table: "TestTable", id: int) -> None:
        self._table, self.id = table, id

    @property
    def card(self) -> Card:
        """The card as it now lies on the table."""
        return self._table.game.by_id[self.id]

    def __getattr__(self, name: str) -> Any:
        game, card = self._table.game, self.card
        if any(each.id == name and each.per == "card" for each in game.terms.ruleset.layout.counters):
            return card.counters.get(name, 0)
        return game.value(card, name) if name in card.face.numbers else getattr(card, name)


class _Zone:
    """Call it to put cards there. It equals the list of their names, in any order."""

    def __init__(self, table: "TestTable", id: str, seat: int) -> None:
        self._table, self._id, self._seat = table, id, seat

    def __call__(
        self,
        *cards: _Row | str,
        rested: bool = False,
        face_down: bool = False,
        host: Piece | None = None,
        slot: str = "",
        arrived: int = 0,
        owner: int | None = None,
        home: str | None = None,
        **counters: int,
    ) -> Any:
        """Return the one piece, or a list. The last card is the top one. A string names a known card."""
        table = self._table
        assert not table.started, "set the table before the first move"
        game, pieces = table.game, []
        for each in cards:
            [dealt] = game.deal(self._seat if owner is None else owner, table.first_zone, [table.face(each)])
            game.move(
                dealt, self._id, "", None,
                to_seat=self._seat, host=host.card if host else None, slot=slot,
                rested=rested, face_down=face_down,
            )  # fmt: skip
            dealt.arrived, dealt.home = arrived, home or dealt.home
            dealt.owner = self._seat if owner is None else owner
            dealt.counters.update({name: count for name, count in counters.items() if count})
            pieces.append(Piece(table, dealt.id))
        return pieces[0] if len(pieces) == 1 else pieces

    def __iter__(self) -> Iterator[str]:
        return (each.face.name.en for each in self._table.game.cards(self._id, self._seat))

    def __len__(self) -> int:
        return len(self._table.game.cards(self._id, self._seat))

    def __eq__(self, names: object) -> bool:
        return isinstance(names, list) and sorted(self) == sorted(names)

    def __repr__(self) -> str:
        return repr(list(self))


class Seat:
    """One seat of a test's table. Each of its zones and counters is an attribute."""

    def __init__(self, table: "TestTable", number: int) -> None:
        self._table, self.number = table, number

    def __getattr__(self, name: str) -> Any:
        game = self._table.game
        if name in game.state.counters:
            return game.counter(self.number, name)
        if name in game.terms.zones:
            return _Zone(self._table, name, self.number)
        raise AttributeError(name)

    def __setattr__(self, name: str, value: Any) -> None:
        """A plain attribute would hide the table's own from every later assert."""
        game = self._table.game if "number" in vars(self) else None
        if game and name in game.state.counters:
            self.set(**{name: value})
        elif game and name in game.terms.zones:
            raise AttributeError(f"{name} is a zone. To put cards there, call it with them.")
        else:
            super().__setattr__(name, value)

    def set(self, **counters: int) -> None:
        """Set this seat's counters."""
        game = self._table.game
        for name, count in counters.items():
            game.add_counters(self.number, name, count - game.counter(self.number, name), None, None)

    @property
    def asked(self) -> bool:
        """Whether the open question is for this seat."""
        question = self._table.match.question
        return question is not None and question.seat == self.number

    @property
    def options(self) -> list[str]:
        """This seat's options, each as its verb, card names and value: "attack Boxer", "pass"."""
        return [" ".join(_spellings(option)) for option in self._table.match.options] if self.asked else []

    def can(self, *words: str | Piece) -> bool:
        """Whether one option has all of these among its verb, cards and value."""
        return self.asked and any(_is(option, words) for option in self._table.match.options)

    def choose(self, *answers: str | Piece | tuple[str | Piece, ...]) -> None:
        """Answer questions in turn, each by a card's name, a piece, a verb, a value, or a tuple of these."""
        table = self._table
        for answer in answers:
            words = answer if isinstance(answer, tuple) else (answer,)
            assert self.asked, f"seat {self.number} is not asked for {words}: {table}"
            found = [option for option in table.match.options if _is(option, words)]
            assert found, f"no option is {words}: {table}"
            assert len({tuple(_spellings(each)) for each in found}) == 1, f"{words} is ambiguous: {table}"
            table.match.answer(found[0])
            table.pass_idle_windows()

    def tool(self, action: str, card: Piece | None = None, **fields: Any) -> None:
        """Use a table tool as this seat."""
        self._table.match.submit(Tool(self.number, action, card.id if card else NO_CARD, **fields))
        self._table.pass_idle_windows()

    def concede(self, what: str = "match") -> None:
        """Give up as this seat."""
        self._table.match.submit(Concede(self.number, what))
        self._table.pass_idle_windows()

    def view(self, language: Language = "en") -> View:
        """Return what this seat sees."""
        return self._table.match.view(self.number, language)


def _spellings(option: Option) -> list[str]:
    value = [] if option.value is None else [str(option.value)]
    return [option.verb, *(each.face.name.en for each in option.cards), *value]


def _is(option: Option, words: Sequence[str | Piece]) -> bool:
    ids, spelled = [each.id for each in option.cards], _spellings(option)
    return all(word.id in ids if isinstance(word, Piece) else word in spelled for word in words)


class TestTable:
    """A table that a test sets, plays and looks at.

    Make one with `table`. The match starts when a test first asks or answers, or calls `start`.
    """

    __test__ = False

    def __init__(
        self, terms: MatchConfig, seed: bytes, phase: str, stage: str, turn: int, strict: bool
    ) -> None:
        self.terms, self._strict = terms, strict
        self.first_zone = next(iter(terms.zones))
        state = terms.empty_state(seed)
        state.phase, state.stage, state.turn = phase, stage, turn
        self._setting = terms.ruleset.game(terms, state)
        self._match: Match | None = None
        self.seats = [Seat(self, number) for number in range(len(terms.teams))]
        self.me, self.foe = self.seats[0], self.seats[-1]

    @property
    def started(self) -> bool:
        """Whether the rules have begun to run."""
        return self._match is not None

    @property
    def game(self) -> Game:
        """The game, secrets and all."""
        return self._setting if self._match is None else self._match.game

    @property
    def match(self) -> Match:
        """The match, which is started if it has not been."""
        if self._match is None:
            self._match = Match.start(self.terms, self._setting.state, strict=self._strict)
            self.pass_idle_windows()
        return self._match

    def start(self) -> "TestTable":
        """Run the rules up to their first question."""
        _ = self.match
        return self

    def face(self, card: _Row | str) -> Face:
        """Return the face for a row or a name.

        Rows join the table's set. A name is looked for there, and then in the starter set.
        """
        terms = self.terms
        if isinstance(card, str):
            face = terms.cards.named(card) or terms.ruleset.starter_set.named(card)
            assert face is not None, f"no card is named {card}"
        else:
            *_, face = terms.ruleset.read_cards([*terms.cards.rows, card]).faces.values()
        terms.cards = CardSet(terms.cards.rows, {face.key: face, **terms.cards.faces}.values())
        return terms.cards[face.key]

    def pass_idle_windows(self) -> None:
        """Pass for whoever has no response. Every other question waits for the test."""
        match = self.match
        for _ in range(_MAX_PASSES):
            question, options = match.question, match.options
            if question is None or not question.window or question.confirm or len(options) > 1:
                return
            if options[0].verb == "pass" and has_text(match.game, question.seat):
                return
            match.answer(options[0], auto=True)

    def pass_until(self, phase: str | None = None, turn: int | None = None) -> None:
        """Everyone passes, or takes a lone option, until a question in that phase and turn, or the end."""
        match = self.match
        for _ in range(_MAX_PASSES):
            if match.result or (phase in (None, self.phase) and turn in (None, self.turn)):
                return
            passes = [option for option in match.options if option.verb == "pass" or len(match.options) == 1]
            assert passes, f"cannot pass: {self}"
            match.answer(passes[0])
            self.pass_idle_windows()
        raise AssertionError(f"never reached phase {phase} of turn {turn}")

    @property
    def phase(self) -> str:
        """The phase that the match is in."""
        return self.match.game.state.phase

    @property
    def turn(self) -> int:
        """The number of the turn, counted from 1."""
        return self.match.game.state.turn

    @property
    def result(self) -> Result | None:
        """How the match ended, or None while it goes on."""
        return self.match.result

    @property
    def log(self) -> list[str]:
        """What a spectator reads, each line after its rule: "N5 Seat 0 draws 1 card." """
        return [f"{line.rule} {line.text}" for line in self.match.view(None).log]

    def __repr__(self) -> str:
        question = self._match.question if self._match else None
        if question is None:
            return f"<table, result {self.game.state.result}>"
        options = self.seats[question.seat].options
        return f"<{self.phase}: seat {question.seat} has {question.prompt.key} ({question.rule}): {options}>"


def table(
    game: str | Ruleset,
    phase: str,
    *,
    stage: str = "",
    turn: int = 3,
    options: Mapping[str, Any] | None = None,
    rules: Sequence[str] = (),
    seed: int = 0,
    strict: bool = True,
    known: Sequence[_Row | str] = (),
) -> TestTable:
    """Return an empty table in the given phase of seat 0's turn. `me` is seat 0, and `foe` the last seat.

    Its set holds the cards that the test lays out, and those `known`, which the rules may create by name.
    Keywords are defined among those.
    """
    ruleset = find_game(game) if isinstance(game, str) else game
    chosen = {each.id: each.default for each in ruleset.house_rules} | dict(options or {})
    deck = Deck(Wording("", ""), ())
    players = tuple(Player(f"Seat {seat}", deck) for seat in range(len(ruleset.teams(chosen))))
    keywords = [each for each in known if isinstance(each, dict) and each.get("type") == KEYWORD]
    cards = ruleset.read_cards(keywords) if keywords else CardSet((), ())
    terms = MatchConfig(ruleset, cards, Setup(players, chosen, tuple(rules)))
    made = TestTable(terms, chance.seed_from("test", seed), phase, stage, turn, strict)
    for each in known:
        if each not in keywords:
            made.face(each)
    return made


def dealt(
    game: str | Ruleset,
    decks: Sequence[str | Deck] = (),
    *,
    options: Mapping[str, Any] | None = None,
    rules: Sequence[str] = (),
    seed: int = 0,
) -> TestTable:
    """A table that the game's own set-up deals, from the starter set. Decks default to the bundled ones."""
    terms = bundled_terms(find_game(game) if isinstance(game, str) else game, decks, options, rules)
    return TestTable(terms, chance.seed_from("test", seed), "", "", 0, strict=True).start()


def bundled_terms(
    ruleset: Ruleset,
    decks: Sequence[str | Deck] = (),
    options: Mapping[str, Any] | None = None,
    rules: Sequence[str] = (),
) -> MatchConfig:
    """Return the settings for a match with the starter set.

    Seats take the decks in turn. Raises `Refusal` if one is illegal.
    """
    chosen = {each.id: each.default for each in ruleset.house_rules} | dict(options or {})
    lists = [ruleset.deck(each) if isinstance(each, str) else each for each in decks or ruleset.deck_ids]
    lists = lists if decks or ruleset.has_own_decks else lists[:1]
    seats = range(len(ruleset.teams(chosen)))
    players = tuple(Player(f"Seat {seat}", lists[seat % len(lists)]) for seat in seats)
    return MatchConfig(ruleset, ruleset.starter_set, Setup(players, chosen, tuple(rules))).check_decks()
