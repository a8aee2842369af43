"""Makes a declared move of a line of the section Moves.

The line's first clauses are its choices, requirements and costs. It is offered if some way of making the
choices meets them all, and otherwise the first clause that fails is the reason shown on the card.
"""

from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import Any

from rules.effects.phrases.cards import Fixed
from rules.effects.phrases.groups import Group
from rules.effects.phrases.steps import Effect
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import in_words
from rules.kernel.flow.moves import Move
from rules.kernel.flow.questions import PASS, Flow, Option
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import NO_CARD, Card, Event
from rules.kernel.words import Text, Wording, say
from rules.written.phrases.cards import CHOSEN, TARGET
from rules.written.phrases.choices import CardOrPlayer, OneCard, OneNumber, Pool, bind
from rules.written.phrases.counting import Payment
from rules.written.phrases.measures import Its
from rules.written.phrases.moving import Resolve
from rules.written.phrases.turns import Barred
from rules.written.play.clauses import Clauses
from rules.written.play.game import AIMED_AT, MADE_BY, TARGET_MARK, MoveKeys, RuleAbility, WrittenGame
from rules.written.text.inflection import is_noun, verb_forms
from rules.written.text.problems import sentence
from rules.written.text.rule_lines import RuleLine
from rules.written.text.secrecy import peeks
from rules.written.text.vocabularies import id_of

_DRAWS = ("draw", "ドロー")


class WrittenMove:
    """One line of the section Moves. Lines with one name share an `id`, and each has its own `verb`.

    It `is_public` if everybody can tell how it could be made.
    """

    def __init__(self, line: RuleLine, verb: str, ability: RuleAbility, clauses: Clauses) -> None:
        self.line, self.id, self.verb = line, id_of(line.name), verb
        self.ability, self.clauses = ability, clauses
        self.keys, self._effect = MoveKeys.of(self.id), Effect(clauses.steps) if clauses.steps else None
        self.first = first = clauses.stages[0].pick if clauses.stages else None
        self.is_on_cards = first is not None and first.is_of_cards and not isinstance(first, CardOrPlayer)
        next_step = clauses.next_step
        self._resolve = (
            next_step if isinstance(next_step, Resolve) and isinstance(next_step.cards, Fixed) else None
        )
        self._peeks = any(any(peeks(each)) for each in clauses.leading)
        self.is_public = not self._peeks and not any(
            group.hidden for stage in clauses.stages for group in stage.pick.groups()
        )
        self._does = self._does_to = Wording(verb_forms(line.name.en.lower())[0], line.name.ja)
        if is_noun(line.name.en.lower()):
            self._does, self._does_to = (
                sentence(f"log.{key}", name=line.name) for key in ("uses", "uses_on")
            )
        self._prompts = [
            say("ask.choose", title=line.name, what=in_words(stage.pick, ability.japanese))
            for stage in clauses.stages
        ]
        self.declared: Move[Any] = Move(
            verb, line.id, self._carry_out, options=self.options, barred=self._barred, choices=self._choose
        )

    @cached_property
    def group(self) -> Group | None:
        """The cards of its first choice."""
        return next(iter(self.first.groups()), None) if self.first else None

    @property
    def prompt(self) -> Text | None:
        """The question for its first choice, if an option makes that."""
        return self._prompts[0] if self.is_on_cards or isinstance(self.first, OneNumber) else None

    # What is offered

    def _closed_by(self, ctx: Context) -> str | None:
        """Return the rule that bars it whatever is chosen."""
        game, often = ctx.game, self.line.often
        if often is not None and self._times_made(ctx) >= often.most(ctx):
            return self.line.id
        for ban, use in game.rules_for(ctx.seat, Barred) if Barred.KEY in game._active else ():
            if ban.move.id == self.id:
                return use.rule
        for rule, holds in self.clauses.guards:
            if not holds(ctx):
                return rule
        return None

    def _period(self, ctx: Context) -> int:
        state, period = ctx.game.state, self.line.often.period.id if self.line.often else "game"
        if period == "chain":
            return hash((state.turn, state.chain[0].card if state.chain else NO_CARD)) % 2**31
        if period == "phase":
            return state.turn * 100 + ctx.game.terms.ruleset.layout.phases.index(state.phase)
        return int({"turn": state.turn, "round": state.match_state.round}.get(period, 0))

    def _times_made(self, ctx: Context) -> int:
        period, times = ctx.game.state.match_state.made.get(f"{self.id}/{ctx.seat}", (0, 0))
        return int(times) if period == self._period(ctx) else 0

    def _values(
        self, game: WrittenGame, ctx: Context, at: int, reasons: dict[Any, str] | None = None
    ) -> list[Any]:
        """Return the values of one choice. A move that asks whether it can itself be made gets none."""
        outer = game.offering
        if self in outer:
            return []
        game.offering = (*outer, self)
        try:
            if at == 0 and (rule := self._closed_by(ctx)):
                if reasons is not None:
                    reasons[None] = rule
                return []
            return self.clauses.values(ctx, at, reasons) if self.clauses.stages else [None]
        finally:
            game.offering = outer

    def options(self, game: WrittenGame, seat: int) -> list[Option]:
        """Return an option for each card or number with which it can begin, or else one for the move."""
        if game.offering:
            game._count_work(20)
        values, verb = self._values(game, self.ability.use(game, seat), 0), self.verb
        if not values:
            return []
        if self.is_on_cards:
            if type(values[0]) is Pool:
                values = list({card: None for pool in values for card in pool.cards})
            return [Option(verb, (card,)) for card in values]
        if isinstance(self.first, OneNumber):
            return [Option(verb, (), number) for number in values]
        return [Option(verb)]

    def _barred(self, game: WrittenGame, seat: int) -> Iterator[tuple[Card, str]]:
        if (group := self.group) is None or not self.is_on_cards:
            return
        ctx, reasons = self.ability.use(game, seat), dict[Any, str]()
        self._values(game, ctx, 0, reasons)
        by_card = {
            card: rule for value, rule in reasons.items() if type(value) is Pool for card in value.cards
        }
        for card in group._candidates(ctx):
            yield card, reasons.get(None) or reasons.get(card) or by_card.get(card) or self.line.id

    def may_be_open(self, game: WrittenGame, seat: int) -> bool:
        """Return whether public facts leave it open that the seat can make it."""
        group, ctx = self.group, self.ability.use(game, seat)
        if self.is_public:
            return bool(self.options(game, seat))
        if not self._peeks and self._closed_by(ctx):
            return False
        if group is None or group.within is None or not isinstance(self.first, OneCard):
            return True
        faces = [
            face
            for face in game.terms.cards.playable.values()
            if group.noun.type in ("", face.type) or group.also
        ]
        for step in (each.step for each in self.clauses.leading):
            if (
                isinstance(step, Payment)
                and isinstance(step.price, Its)
                and step.price.stat.id not in game._altered
            ):
                stat, funds = step.price.stat.id, step.funds(ctx)
                faces = [face for face in faces if face.numbers.get(stat, 0) <= funds]
        return bool(faces and group.within.place.cards(ctx))

    # Making it

    def _choose(self, game: WrittenGame, seat: int, option: Option) -> Flow[Context | None]:
        ctx = self.ability.use(game, seat)
        for at, stage in enumerate(self.clauses.stages):
            if at == 0 and option.value is not None:
                value: Any = option.value
            else:
                values = lambda at=at: self._values(game, ctx, at)  # noqa: E731
                value = yield from stage.pick.ask(ctx, values, self._prompts[at], () if at else option.cards)
            if value is None:
                return None
            bind(ctx, stage.role, value)
        for choice in self.ability.announced:
            if not (yield from choice.announce(ctx)):
                return None
        if self._resolve is not None and len(cards := self._resolve.cards.every(ctx)) == 1:
            game.aimed = yield from self._resolve.aim(ctx, cards[0])
            return ctx if game.aimed else None
        return ctx

    def _carry_out(self, game: WrittenGame, seat: int, option: Option, ctx: Context) -> Flow[None]:
        facts = game.state.match_state
        facts.last_to_make[self.id] = seat
        if self.line.often is not None:
            facts.made[f"{self.id}/{seat}"] = self._period(ctx), self._times_made(ctx) + 1
        for rule in self.clauses.rules:
            game.note(rule)
        cards, targets = ctx.picks.get(CHOSEN, []), ctx.picks.get(TARGET, [])
        is_in_play = bool(cards) and game.in_play(cards[0])
        self._tell(game, ctx, cards, targets, is_in_play)
        for choice in self.ability.announced:
            choice.declare(ctx)
        if is_in_play:
            self._emit(game, seat, cards, targets, ctx.player)
            if game.state.pending:
                yield from game.settle()
        if self._effect is not None:
            yield from self._effect.run(ctx)
        game.aimed = None
        if not is_in_play:
            self._emit(game, seat, cards, targets, ctx.player)

    def _tell(
        self,
        game: WrittenGame,
        ctx: Context,
        cards: Sequence[Card],
        targets: Sequence[Card],
        is_in_play: bool,
    ) -> None:
        """Say what move is made, unless its steps will tell: it is made with a hidden card, or is a draw."""
        is_aimed = bool(targets) or ctx.player is not None
        is_told_by_steps = cards[0].seen != EVERYONE if cards else self.id in _DRAWS
        if game.trace.lines is None or (is_told_by_steps and not is_aimed):
            game.note(self.line.id)
            return
        what = (
            game.named(targets) if targets else say("seat", seat=ctx.player) if is_aimed else ctx.recall("x")
        )
        if cards and not (is_in_play or is_aimed):
            what, cards = game.named(cards), ()
        line = "move" + ("_at" if what is not None else "") + ("_with" if cards else "")
        game.note(
            self.line.id,
            line,
            seat=ctx.seat,
            does=self._does if what is None else self._does_to,
            what=what,
            cards=game.named(cards) if cards else None,
        )

    def _emit(
        self, game: WrittenGame, seat: int, cards: Sequence[Card], targets: Sequence[Card], player: int | None
    ) -> None:
        """Mark the cards in play that took part, and set off triggers. No event names a hidden card."""
        turn, shown = game.state.turn, [card for card in cards if card.seen == EVERYONE]
        aims = [card for card in targets if card.seen == EVERYONE]
        for card in shown:
            if game.in_play(card):
                card.marks.update({MADE_BY + self.id: turn, TARGET_MARK: aims[0].id if aims else NO_CARD})
        for id in [card.id for card in shown] or [NO_CARD]:
            game.emit(Event(self.keys.made, seat, id, aims[0].id if aims else NO_CARD))
        for card in aims if targets or player is not None else shown:
            if game.in_play(card):
                card.marks[AIMED_AT + self.id] = turn
            game.emit(Event(self.keys.aimed, card.seat, card.id, shown[0].id if aims and shown else NO_CARD))


def make_in_secret(game: WrittenGame, move: WrittenMove, seats: Sequence[int], rule: str) -> Flow[int]:
    """Have each seat choose its move, then carry them all out in order. Return how many were made."""
    chosen, declared = [], move.declared
    assert declared.choices is not None and move.prompt is not None
    for seat in seats:

        def options(seat: int = seat) -> list[Option]:
            return move.options(game, seat) or [PASS]

        def barred(seat: int = seat) -> Iterator[tuple[Card, str]]:
            return move._barred(game, seat)

        option = yield from game.ask(seat, rule, move.prompt, options, barred=barred)
        if option is not None and (ctx := (yield from declared.choices(game, seat, option))) is not None:
            chosen.append((seat, option, ctx, game.aimed))
        game.note(rule, "has_chosen", seat=seat)
    for seat, option, ctx, aimed in chosen:
        if seat not in game.state.out:
            game.aimed = aimed
            yield from move._carry_out(game, seat, option, ctx)
    return len(chosen)
