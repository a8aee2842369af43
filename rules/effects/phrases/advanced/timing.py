"""Time: delayed effects, the start of the game, who went first, and extra and skipped turns."""

from collections.abc import Iterator, Mapping

from rules.effects.phrases.advanced.bases import Carried, Carrier, Tracked
from rules.effects.phrases.cards import That, This
from rules.effects.phrases.conditions import Fact, Gauge
from rules.effects.phrases.groups import Group
from rules.effects.phrases.lines import Activate, Always, For, From, Line, Resolves, WhenPlayed
from rules.effects.phrases.nouns import Duration, Occasion
from rules.effects.phrases.player_verbs import Instant
from rules.effects.phrases.players import YOU, Players, PlayerTerm
from rules.effects.phrases.statics import CannotPlay
from rules.effects.phrases.steps import Action, Clause, Effect, Step, Steps, Unconditional, bracketed
from rules.effects.phrases.tokens import Amount
from rules.effects.runtime.context import Context
from rules.effects.runtime.keywords import GAINED
from rules.effects.runtime.lasting import lasting_of, while_in_play
from rules.effects.runtime.set_lines import HELD, LATER
from rules.effects.runtime.tracking import ENEMY_TURN
from rules.effects.syntax.phrase import Phrase, Term, in_words, write
from rules.kernel.errors import RuleError
from rules.kernel.flow.questions import Flow
from rules.kernel.layout import EVERYONE
from rules.kernel.table.state import NO_CARD, NO_SEAT, Card, Event, Link
from rules.kernel.words import Language

MAX_DELAYED = 200


class Upcoming(Term, frozen=True):
    """The turn for which a delayed effect waits, or a shorter time, which `ends_with` some event."""

    ends_with: str = ""


class Later(Resolves, frozen=True):
    """The body of a delayed effect, which no event sets off by itself."""

    en = ja = "{effect}"

    def keys(self) -> list[str]:
        return []


class Delay(Clause, Carrier, frozen=True):
    """A step that is carried out once, later. X and "that card" are fixed now, and its targets then."""

    occasion: Occasion
    turn: Upcoming
    action: Step
    has_scope = True
    en = "at the {occasion} of {turn}, {action!m}"
    ja = "{turn}の{occasion}[に~][、~]{action}"
    sample = "when played: draw 2; at the end of this turn, discard 1"

    def settled(self) -> Phrase | None:
        is_past = self.turn.id == "this" and self.occasion.id == "turn_start"
        is_no_time = bool(self.turn.ends_with) and self.occasion.id != "turn_end"
        return None if is_past or is_no_time or self.action.is_open_ended() else self

    def wording(self, language: Language) -> str:
        return bracketed(
            super().wording(language), language, action=language == "ja" and self.action.has_scope
        )

    def parts(self) -> Iterator[Phrase]:
        yield from (self.occasion, self.turn)
        yield from (
            each
            for each in self.action.walk()
            if isinstance(each, Amount) and each.value is None and not any(each.parts())
        )

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        step = self.action
        effect = step.effect if isinstance(step, Steps) else Effect((Unconditional(step),))
        return Carried(LATER + write(step, "en"), [Line((), Later(effect), None)])

    def run(self, ctx: Context) -> Flow[bool]:
        yield from ()
        game, card, delayed = ctx.game, ctx.source, lasting_of(ctx.game.state).delayed
        if len(delayed) >= MAX_DELAYED:
            raise RuleError(f"{MAX_DELAYED} delayed effects are waiting")
        seat = {"yours": ctx.seat, "enemy": ENEMY_TURN}.get(self.turn.id, NO_SEAT)
        awaited = Event(self.occasion.id, seat, amount=game.state.turn + (self.turn.id != "this"))
        if self.turn.ends_with:
            awaited = Event(self.turn.ends_with, NO_SEAT)
        kept = {name: n for name, n in ((ctx.outer or ctx).chosen or {}).items() if name.startswith("word/")}
        kept |= {"delayed": 1, "x": ctx.ability.x(ctx), "n": ctx.ability.n(ctx)}
        kept |= {f"that/{each.id}/{each.zone}": 1 for each in That().every(ctx) if each.known == EVERYONE}
        if ctx.player is not None:
            kept["player"] = ctx.player
        [line] = game._abilities.set_lines.lines_of[self.carried({}).id]
        id, face = (card.id, card.face.key) if card and card.known == EVERYONE else (NO_CARD, "")
        delayed.append(Link(ctx.seat, id, line, awaited, face=face, chosen=kept))
        game.note(ctx.rule, "delayed", text=in_words(self, ctx.ability.japanese))
        return True


class DelayAfter(Clause, frozen=True):
    """Another spelling of `Delay`."""

    action: Action
    occasion: Occasion
    turn: Upcoming
    en = "{action} at the {occasion} of {turn}"
    ja = "{turn}の{occasion}になったら{action}"

    def settled(self) -> Phrase | None:
        return Delay(self.occasion, self.turn, self.action).settled()


class AtGameStart(Resolves, Tracked, frozen=True):
    """A trigger as the first turn begins. As an extra rule, it fires for each player."""

    en = "at the [start~beginning] of the game: {effect}"
    ja = "[ゲーム開始時~ゲームの開始時]：{effect}"
    sample = "from your hand, at the start of the game: may discard this; if you do, draw 1"

    def keys(self) -> list[str]:
        return ["when:game_start"]

    def answers(self, ctx: Context, event: Event) -> bool:
        return event.seat == ctx.seat


class ExtraTurn(Instant, Tracked, frozen=True):
    en = "[takes|take] an extra turn [after this one~]"
    ja = "[このターンの後に~このターンの後、|]追加のターンを[行う~得る]"

    def apply(self, ctx: Context) -> bool:
        lasting_of(ctx.game.state).extra_turns.append(ctx.seat)
        ctx.game.note(ctx.rule, "will_take_turn", seat=ctx.seat)
        return True


class SkipTurn(Instant, Tracked, frozen=True):
    en = "[skips|skip] [their|your~the] next turn"
    ja = "次の[自分の~]ターンを[飛ばす~スキップする]"

    def apply(self, ctx: Context) -> bool:
        lasting_of(ctx.game.state).skipped_turns.append(ctx.seat)
        ctx.game.note(ctx.rule, "will_skip_turn", seat=ctx.seat)
        return True


class Forbid(Action, Carrier, frozen=True):
    """Keeps players from playing some cards for a while."""

    players: Players
    group: Group
    duration: Duration
    en = "{players} cannot play {group!m} {duration}"
    ja = "{duration}、{players}は{group}をプレイできない"
    sample = "when played: your opponent cannot play cards this turn"

    def settled(self) -> Phrase | None:
        return CannotPlay(self.group).settled() and self

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        line = Line((), For(YOU, CannotPlay(self.group)), None)
        return Carried(HELD + write(line, "en"), [line])

    def run(self, ctx: Context) -> Flow[bool]:
        return give_to_players(ctx, self, self.players, self.duration)


class PlayersGain(Action, Carrier, frozen=True):
    """Gives players a trigger or a rule change for a while. In it, "you" is the player who has it."""

    players: Players
    line: Line
    duration: Duration
    en = "{players} [gains|gain] “{line!m}[~.]” {duration}"
    ja = "{duration}、{players}は[「~『|“]{line}[~。][」~』|”]を得る"
    sample = "when played: you gain “when a friendly card is played: draw 1” this turn"

    def settled(self) -> Phrase | None:
        line, phrases = self.line, list(self.line.walk())
        knows_x = line.where or Amount(None) not in phrases
        needs_a_card = any(isinstance(each, This | From | Activate | WhenPlayed) for each in phrases)
        return (
            self if isinstance(line.body, Resolves | For | Always) and knows_x and not needs_a_card else None
        )

    def parts(self) -> Iterator[Phrase]:
        yield from (self.players, self.duration)  # the line's targets and its X are its own

    def carried(self, japanese: Mapping[str, str]) -> Carried:
        return Carried(HELD + write(self.line, "en"), [self.line])

    def run(self, ctx: Context) -> Flow[bool]:
        return give_to_players(ctx, self, self.players, self.duration)


def give_to_players(ctx: Context, step: Phrase, players: Players, duration: Duration) -> Flow[bool]:
    """Have players hold the line that a step carries, and tell everyone."""
    assert isinstance(step, Carrier)
    seats = yield from players.pick(ctx)
    for seat in seats:
        hold(ctx, seat, step.carried({}).id, 1, duration)
    ctx.game.note(ctx.rule, "takes_effect", card=ctx.game.origin(ctx), text=ctx.ability.in_words(step))
    return bool(seats)


def hold(ctx: Context, seat: int, id: str, amount: int, duration: Duration) -> None:
    """Have a seat hold a carried line for a while."""
    until = duration.until(ctx.as_seat(seat) if duration.id == "through" else ctx)
    ctx.game.modify(seat, GAINED + id, amount, until, ctx.rule, ctx.source)


class WhileInPlay(Duration, Tracked, frozen=True):
    """Lasts until the card that has the line leaves play."""

    def until(self, ctx: Context, card: Card | None = None) -> str:
        if ctx.source is None:
            return "turn"
        sources = lasting_of(ctx.game.state).sources
        if ctx.source.id not in sources:
            sources.append(ctx.source.id)
        return while_in_play(ctx.source.id)


def _first_turns(ctx: Context) -> dict[int, int]:
    """Return the number of each seat's first turn in the present game of the match."""
    state = ctx.game.state
    return (state.lasting and state.lasting.first_turns) or {state.first_seat: 1}


def _first_player(ctx: Context) -> int:
    turns = _first_turns(ctx)
    return min(turns, key=turns.__getitem__)


class InOrder(PlayerTerm, Tracked, frozen=True):
    """The player who went first, or the next after them."""

    def seats(self, ctx: Context) -> list[int]:
        order = ctx.game.state.order
        at = order.index(_first_player(ctx)) + (1 if self.id == "second" else 0)
        return [order[at % len(order)]]


class _TrackedFact(Fact, Tracked, frozen=True):
    pass


def _is_own_first_turn(ctx: Context) -> bool:
    return _first_turns(ctx).get(ctx.seat) == ctx.game.state.turn


WORDS = (
    Upcoming("this", "[this~the] turn", "[このターン~ターン]"),
    Upcoming("next", "the next turn", "次のターン"),
    Upcoming("yours", "your next turn", "次の自分のターン"),
    Upcoming("enemy", "your opponent's next turn", "次の相手のターン"),
    *(Delay, DelayAfter, AtGameStart, ExtraTurn, SkipTurn, PlayersGain),
    WhileInPlay(
        "source", "[until this leaves play~while this remains in play]", "このカードが場を離れるまで"
    ),
    InOrder("first", "the first player", "先攻プレイヤー"),
    InOrder("second", "the second player", "後攻プレイヤー"),
    _TrackedFact(
        "went_first",
        "you [went first~are the first player]",
        "自分が先攻",
        lambda ctx: ctx.seat == _first_player(ctx),
    ),
    _TrackedFact(
        "went_second",
        "you [went second~are the second player]",
        "自分が後攻",
        lambda ctx: ctx.seat != _first_player(ctx),
    ),
    _TrackedFact(
        "first_turn",
        "it is the first turn [of the game~]",
        "ゲームの最初のターン",
        lambda ctx: ctx.game.state.turn == min(_first_turns(ctx).values()),
    ),
    _TrackedFact("own_first_turn", "it is your first turn", "自分の最初のターン", _is_own_first_turn),
    Fact("own_turn", "it is your turn", "今が自分のターン", lambda ctx: ctx.seat == ctx.game.state.turn_seat),
    Gauge("turn_number", "the turn number", "現在のターン数", lambda ctx: ctx.game.state.turn),
)
