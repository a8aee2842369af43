"""Moves. From one declaration come a move's options, why a card is barred, and how it is carried out."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, field
from itertools import groupby
from typing import Any, Generic, TypeVar

from rules.kernel.flow.costs import Cost
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import DONE, Flow, Option
from rules.kernel.table.state import Card

G = TypeVar("G", bound=Game)


@dataclass(frozen=True, eq=False)
class Move(Generic[G]):
    """Something that a player may choose to do, under `rule`. Its options have the verb `verb`.

    It is made with one card: any of the seat's `zone`, perhaps only of some `types`, or any of `cards`.
    It is open while `when` holds and it has been made fewer than `limit` times in this turn. `bars` gives
    the rule that keeps one card from being used, or None. `modes` gives a card's options, if it has other
    than the usual one. A move that is not made with a card lists its own `options`; `verbs` are those that
    it uses besides `verb`, and `barred` gives cards that a player might try in vain, each with its rule.

    Once it is taken, `choices` asks whatever else it needs, the `cost` is chosen and paid, and `does`
    carries it out. `does` is given the game, the seat and the option, and then what `choices` returned,
    which is None if the move is off. It may be a flow. A move that `ends_phase` also counts as passing.
    """

    verb: str
    rule: str
    does: Callable[..., Flow[None] | None]
    _: KW_ONLY
    zone: str = ""
    types: tuple[str, ...] = ()
    cards: Callable[[G, int], Iterable[Card]] | None = None
    when: Callable[[G, int], object] | None = None
    limit: Callable[[G, int], int] | None = None
    bars: Callable[[G, int, Card], str | None] | None = None
    modes: Callable[[G, int, Card], list[Option]] | None = None
    options: Callable[[G, int], Iterable[Option]] | None = None
    verbs: tuple[str, ...] = ()
    barred: Callable[[G, int], Iterable[tuple[Card, str]]] | None = None
    choices: Callable[[G, int, Option], Flow[Any]] | None = None
    cost: Cost[G] | None = None
    ends_phase: bool = False
    is_always_open: bool = field(init=False)
    takes_any_card: bool = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "is_always_open", self.when is None and self.limit is None)
        object.__setattr__(self, "takes_any_card", self.bars is None and self.cost is None)

    def is_open(self, game: G, seat: int) -> bool:
        """Return whether it can be made now, whatever the card."""
        if self.limit is not None and game.state.moves_made.get(self.verb, 0) >= self.limit(game, seat):
            return False
        return self.when is None or bool(self.when(game, seat))

    def rule_against(self, game: G, seat: int, card: Card) -> str | None:
        """Return the rule by which the move's own `bars` or `cost` keep a card from making it, or None."""
        if self.bars is not None and (rule := self.bars(game, seat, card)):
            return rule
        if self.cost is not None and not self.cost.is_affordable(game, seat, card):
            return self.cost.rule
        return None

    def candidates(self, game: G, seat: int) -> Iterable[Card]:
        """Return the cards that a player might try to make it with."""
        if self.cards is not None:
            return self.cards(game, seat)
        lying = game.cards(self.zone, seat) if self.zone else ()
        return [card for card in lying if card.face.type in self.types] if self.types else lying

    def make(self, game: G, seat: int, option: Option) -> Flow[None]:
        """Carry it out. It is off if a table tool has meanwhile taken its card or what was to pay."""
        if self.choices is None and self.cost is None and self.limit is None:
            return self.does(game, seat, option) or DONE
        return self._make_in_steps(game, seat, option)

    def _make_in_steps(self, game: G, seat: int, option: Option) -> Flow[None]:
        card = option.cards[0] if option.cards else None
        zone, chosen = card and card.zone, []
        if self.choices is not None:
            chosen.append((yield from self.choices(game, seat, option)))
            if chosen[0] is None:
                return
        payers = [] if self.cost is None else (yield from self.cost.choose(game, seat, card))
        if payers is None or (card and card.zone) != zone:
            return
        if self.cost is not None and not self.cost.pay(game, seat, card, payers):
            return
        if self.limit is not None:
            game.state.moves_made[self.verb] = game.state.moves_made.get(self.verb, 0) + 1
        yield from self.does(game, seat, option, *chosen) or ()


class _Run(Generic[G]):
    """Moves that take their cards from the same place, sorted by the types of card that make them."""

    def __init__(self, moves: Sequence[Move[G]]) -> None:
        self.first = moves[0]
        self.of_any_type = [move for move in moves if not move.types]
        self.by_type = {
            type: [move for move in moves if not move.types or type in move.types]
            for each in moves
            for type in each.types
        }


class Moves(Generic[G]):
    """The moves among which a seat chooses at one question, in the order in which they are offered.

    Neighbours that are made from the same zone are offered card by card, as the cards lie.
    """

    def __init__(self, moves: Sequence[Move[G]]) -> None:
        self.each = tuple(moves)
        self.by_verb = {verb: move for move in moves for verb in (move.verb, *move.verbs)}
        self._runs = [_Run(tuple(run)) for _, run in groupby(moves, lambda move: move.zone or move)]

    def options(self, game: G, seat: int) -> list[Option]:
        """Return an option for each legal way to make one of them."""
        found: list[Option] = []
        for run in self._runs:
            first = run.first
            if first.zone:
                cards: Iterable[Card] = game.cards(first.zone, seat)
            elif first.cards is not None:
                cards = first.cards(game, seat)
            else:
                if first.is_always_open or first.is_open(game, seat):
                    found += [Option(first.verb)] if first.options is None else first.options(game, seat)
                continue
            is_open: dict[Move[G], bool] = {}  # worked out only once there is a card for the move
            by_type, of_any_type = run.by_type, run.of_any_type
            for card in cards:
                moves = by_type.get(card.face.type, of_any_type)
                if not moves:
                    continue
                for move in moves:
                    if not move.is_always_open:
                        if move not in is_open:
                            is_open[move] = move.is_open(game, seat)
                        if not is_open[move]:
                            continue
                    if not move.takes_any_card and move.rule_against(game, seat, card):
                        continue
                    if card.zone == "hand" and game.forbids(seat, card):
                        continue
                    if move.modes is None:
                        found.append(Option(move.verb, (card,)))
                    else:
                        found += move.modes(game, seat, card)
        return found

    def barred(self, game: G, seat: int) -> Iterator[tuple[Card, str]]:
        """Give each card that a player might try, with the rule to show on it if it is not an option."""
        for move in self.each:
            if move.barred is not None:
                yield from move.barred(game, seat)
                continue
            for card in move.candidates(game, seat):
                yield card, move.rule_against(game, seat, card) or move.rule
