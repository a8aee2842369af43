"""Steps about the turn: who makes moves, who goes next, what ends, and the word that is called."""

from typing import ClassVar

from rules.effects.phrases.cards import Fixed, That
from rules.effects.phrases.conditions import all_public
from rules.effects.phrases.lines import Resolves
from rules.effects.phrases.player_verbs import Instant
from rules.effects.phrases.players import Players
from rules.effects.phrases.statics import Rule
from rules.effects.phrases.steps import Action, Clause, Step, Task
from rules.effects.phrases.tokens import Amount, Name
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.layout import EVERYONE
from rules.kernel.words import say
from rules.written.phrases.names import Attribute, MoveName
from rules.written.play.facts import WHOLE_TURN
from rules.written.play.game import game_of

NO_LIMIT = 1_000_000


class Both(Task, frozen=True):
    """Two steps that stand as one, so that one player or one condition can have both."""

    first: Clause
    second: Task
    has_scope = True
    en = "{first} [and~,|, and|then|, then|and then] {second}"
    ja = "{first}[、そして~、|、その後|、その後、]{second}"

    def settled(self) -> Phrase | None:
        return None if self.first.has_scope or self.first.is_open_ended() else self

    def wording(self, language: str) -> str:
        if language == "ja":
            return self.ja
        return "{first}, {second}" if isinstance(self.second, Both) else self.en

    def possible(self, ctx: Context) -> bool:
        return self.first.possible(ctx) or self.second.possible(ctx)

    def affordable(self, ctx: Context) -> bool:
        return self.first.affordable(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        did = yield from self.first.run(ctx)
        return (yield from self.second.run(ctx)) or did


class Secretly(Term, frozen=True):
    """All choose their move before any is carried out."""


class Opening(Action, frozen=True):
    """Opens a phase to moves. It stands only in a line of the turn, which makes an open choice of it."""

    en = ja = "…"


class MakeAny(Opening, frozen=True):
    en = "[makes|make] any number of moves"
    ja = "[好きな回数だけ~好きなだけ|何回でも]行動する"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        """Return the fewest moves that a player must make if they can, and the most."""
        return 0, NO_LIMIT


class Make(MakeAny, frozen=True):
    count: Amount
    secretly: Secretly | None
    en = "[makes|make] [~exactly] {count} [move|moves] {secretly} [~if able|if you can|if they can]"
    ja = "{secretly}{count}回行動する"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return (count := self.count.of(ctx)), count


class MakeUpTo(MakeAny, frozen=True):
    count: Amount
    en = "[makes|make] up to {count} [move|moves]"
    ja = "{count}回まで行動する"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return 0, self.count.of(ctx)


class MakeAtLeast(MakeAny, frozen=True):
    count: Amount
    en = "[makes|make] at least {count} [move|moves]"
    ja = "{count}回以上行動する"

    def bounds(self, ctx: Context) -> tuple[int, int]:
        return self.count.of(ctx), NO_LIMIT


class Until(Term, frozen=True):
    """When taking turns stops. A player who `drops_out` is not asked again after a pass.

    If it `spares_last`, the last player to move is not asked once all the others have passed.
    """

    drops_out: bool
    spares_last: bool


class Starting(Phrase, frozen=True):
    players: Players
    en = "starting with {players},"
    ja = "{players}から"


class TakeTurns(Opening, frozen=True):
    starting: Starting | None
    until: Until
    en = "{starting} players take turns to [move or pass~move|make a move|make one move] until {until}"
    ja = "{until}まで、{starting}順に行動かパスをする"


class Period(Term, frozen=True):
    """The phase, the turn, the round or the game."""


class End(Instant, frozen=True):
    """The rest of the effect is still carried out."""

    period: Period
    en = "[ends|end] [the~your|their|this] {period!1}"
    ja = "{period}を終了する"

    def apply(self, ctx: Context) -> bool:
        state = game_of(ctx).state
        if state.turn_state.skipped != WHOLE_TURN:
            state.turn_state.skipped = state.phase if self.period.id == "phase" else WHOLE_TURN
        if self.period.id in ("round", "game") and state.match_state.ending != "game":
            state.match_state.ending = self.period.id
        ctx.game.note(ctx.rule)
        return True


class GoNext(Instant, frozen=True):
    en = "[takes the next turn|take the next turn~goes next|go next|goes first|go first|leads|starts]"
    ja = "次のターンを行う"

    def apply(self, ctx: Context) -> bool:
        ctx.game.state.match_state.next_seat = ctx.seat
        ctx.game.note(ctx.rule)
        return True


class Reverse(Instant, frozen=True):
    en = "[reverses|reverse] the [turn order~order of play|direction of play|order|direction]"
    ja = "手番の順を逆にする"

    def apply(self, ctx: Context) -> bool:
        ctx.game.state.order.reverse()
        ctx.game.note(ctx.rule, "reversed")
        return True


class IsOut(Instant, frozen=True):
    en = "[is|are] [out~eliminated|knocked out|out of the game]"
    ja = "脱落する"

    def apply(self, ctx: Context) -> bool:
        ctx.game.defeat([ctx.seat], ctx.rule)
        return True


class OutOfRound(Instant, frozen=True):
    en = "[is|are] out [of~for] [the~this] round"
    ja = "このラウンドから脱落する"

    def apply(self, ctx: Context) -> bool:
        game_of(ctx).leave_round(ctx.seat, ctx.rule)
        return True


class MayRespond(Clause, frozen=True):
    players: Players
    en = "{players} may respond"
    ja = "{players}は対応できる"

    def run(self, ctx: Context) -> Flow[bool]:
        game, responded = ctx.game, False
        yield from game.settle()
        for seat in self.players.seats(ctx):
            seats, prompt = (
                game.in_turn_order(seat),
                say("ask.respond", phase=say(f"phase.{game.state.phase}")),
            )
            responded |= yield from game.window(seats, prompt, passed=len(seats) - 1, urgent=True)
        return responded


class _OfWords(Action, frozen=True):
    attribute: Attribute

    def settled(self) -> Phrase | None:
        return self if self.attribute.values else None


class Call(_OfWords, frozen=True):
    """The word stays called until another of its column is."""

    en = "[calls|call~declare|declares] [a~an] {attribute!1}"
    ja = "{attribute}を1つ宣言する"

    def run(self, ctx: Context) -> Flow[bool]:
        game, column = game_of(ctx), say(f"column.{self.attribute.id}")
        options = [
            Option("word", (), id, say("option.word", word=game.word(id))) for id in self.attribute.values
        ]
        prompt = say("ask.call", column=column)
        option = yield from game.ask(
            ctx.seat, ctx.rule, prompt, lambda: options, topic=Topic(ctx, self), public=True
        )
        if option is not None:
            game.state.match_state.called[self.attribute.id] = word = str(option.value)
            game.note(ctx.rule, "calls", seat=ctx.seat, word=game.word(word))
        return option is not None


class CallIts(_OfWords, frozen=True):
    """The log tells the word only if somebody cannot see the card."""

    cards: Fixed = That()
    en = "[calls|call~name|names] its {attribute!1}"
    ja = "その{attribute}を[宣言する~指定する]"

    def run(self, ctx: Context) -> Flow[bool]:
        yield from ()
        game = game_of(ctx)
        for card in self.cards.every(ctx):
            for word in map(str, self.attribute.of(ctx, card)):
                game.state.match_state.called[self.attribute.id] = word
                line = None if card.seen == EVERYONE else "calls"
                game.note(ctx.rule, line, seat=ctx.seat, word=game.word(word))
                return True
        return False


class CallOf(CallIts, frozen=True):
    en = "[calls|call] the {attribute!1} of {cards}"
    ja = "{cards}の{attribute}を宣言する"

    def settled(self) -> Phrase | None:
        if not (self.attribute.values and all_public(self.cards)):
            return None
        return CallIts(self.attribute) if self.cards == That() else self


class ForEachWord(Step, frozen=True):
    """Carries out a step once for each word of a column, which the step calls "that suit"."""

    attribute: Attribute
    action: Step
    has_scope = True
    en = "for each {attribute!1}, {action!m}"
    ja = "{attribute}ごとに、{action}"

    def settled(self) -> Phrase | None:
        return self if self.attribute.values else None

    def run(self, ctx: Context) -> Flow[bool]:
        facts, did = game_of(ctx).state.match_state, False
        before = facts.called
        for word in self.attribute.values:
            if ctx.goes_on():
                facts.called = {**before, self.attribute.id: word}
                did |= yield from self.action.run(ctx)
        facts.called = before
        return did


class ByHand(Action, frozen=True):
    """Waits while the player carries out, with the table tools, what the text cannot say."""

    text: Name
    en = "by hand[:~,|] {text}"
    ja = "手動で{text}を行う"

    def run(self, ctx: Context) -> Flow[bool]:
        game, done = ctx.game, [Option("done")]
        game.by_hand = text = self.text.text
        game.note(ctx.rule, "by_hand", card=game.origin(ctx), text=text)
        prompt = say("ask.by_hand", card=game.origin(ctx), text=text)
        yield from game.ask(ctx.seat, ctx.rule, prompt, lambda: done, confirm=True)
        game.by_hand = ""
        return True


class Moment(Term, frozen=True):
    """The start or the end of a round, or the end of the game."""


class AtMoment(Resolves, frozen=True):
    moment: Moment
    en = "at the {moment}: {effect}"
    ja = "{moment}：{effect}"

    def keys(self) -> list[str]:
        return [f"when:{self.moment.id}"]


class Barred(Rule, frozen=True):
    """Keeps a player from making a move."""

    move: MoveName
    KEY: ClassVar[str] = "rule:Barred"
    en = "[you~] cannot {move!m}"
    ja = "{move}できない"


TURN, ROUND, GAME = (
    Period("turn", "[turn|turns]", "ターン"),
    Period("round", "[round|rounds~deal|deals]", "ラウンド"),
    Period("game", "[game|games]", "ゲーム"),
)
WORDS = (
    *(End, GoNext, Reverse, IsOut, OutOfRound, Call, CallIts, CallOf, ForEachWord, AtMoment, Barred),
    *(Period("phase", "[phase|phases]", "フェイズ"), TURN, ROUND, GAME),
    Moment("round_start", "start of [the~a|each] round", "ラウンド開始時"),
    Moment("round_end", "end of [the~a|each] round", "ラウンド終了時"),
    Moment("game_end", "end of the game", "ゲーム終了時"),
)
RULE_WORDS = (
    *(MayRespond, MakeAny, Make, MakeUpTo, MakeAtLeast, Starting, TakeTurns, ByHand, Both),
    Secretly("secretly", "[in secret~secretly]", "[秘密に~同時に]"),
    Until("all_pass", "all pass in a row", "全員が続けてパスする", False, False),
    Until("others_pass", "all the others pass in a row", "他の全員が続けてパスする", False, True),
    Until("all_drop", "all have dropped out", "全員が降りる", True, False),
    Until("others_drop", "all the others have dropped out", "他の全員が降りる", True, True),
)
