"""Whole lines of the rules text that are not steps: players, decks, standing rules and endings."""

from rules.effects.phrases.conditions import Conditions
from rules.effects.phrases.groups import OR_LESS, Group, Place, WithStat
from rules.effects.phrases.lines import Line, WhenPlayed, Where
from rules.effects.phrases.nouns import Noun, SeatCounter
from rules.effects.phrases.player_verbs import LoseTheGame, WinTheGame
from rules.effects.phrases.players import Players
from rules.effects.phrases.steps import Action, Effect
from rules.effects.phrases.tokens import Amount
from rules.effects.prose.unresolved import NoOpening, mentions
from rules.effects.runtime.context import Context
from rules.effects.syntax.phrase import Phrase, Term
from rules.kernel.flow.questions import Flow
from rules.written.phrases.names import MoveName
from rules.written.phrases.players import EachWith, Most, Quota
from rules.written.phrases.turns import End, IsOut, Period


class Script(Phrase, frozen=True):
    """Steps that the game carries out, or that a move is made of."""

    effect: Effect
    where: Where | None
    en = ja = "{effect!m}{where}"


class PlayersLine(Phrase, frozen=True):
    """A line of the section Players."""


class PlayerCount(PlayersLine, frozen=True):
    least: Amount
    en = "[~for] {least} [player|players]"
    ja = "{least}人[で遊ぶ~|用]"


class PlayerRange(PlayerCount, frozen=True):
    most: Amount
    en = "[~for] {least} [to~-|–] {most} players"
    ja = "{least}[人~][から~〜|-]{most}人[で遊ぶ~|用]"


class OneTeam(PlayersLine, frozen=True):
    en = "all [~the] players are [on one team~one team|on the same team]"
    ja = "全員が1つのチームになる"


class Teams(PlayersLine, frozen=True):
    size: Amount
    en = "[players are in~] teams of {size}"
    ja = "{size}人ずつのチームになる"


class Extent(Term, frozen=True):
    """The words "exactly", "at least" or "at most". `signs` are those of a count less its limit."""

    signs: tuple[int, ...]


class DecksLine(Phrase, frozen=True):
    """A line of the section Decks."""

    limit: Amount


class DeckSize(DecksLine, frozen=True):
    extent: Extent
    noun: Noun
    en = "[a~each] deck [has~must have|may have] {extent} {limit} {noun}"
    ja = "デッキの{noun}は{limit}枚{extent}"


class DeckCopies(DecksLine, frozen=True):
    noun: Noun
    en = "[a~each] deck [has~may have] at most {limit} [copy|copies] of [each~a|an|any] {noun!1}"
    ja = "デッキの同じ名前の{noun}は{limit}枚[まで~以下]"


class AlwaysLine(Phrase, frozen=True):
    """A line of the section Always."""


class IsDestroyed(AlwaysLine, Action, frozen=True):
    """Unlike an effect, a rule destroys a card that effects cannot."""

    group: Group
    en = "[a~an|any|each] {group!1} [is destroyed~dies]"
    ja = "{group}は破壊される"

    def settled(self) -> Phrase | None:
        """Damage does not lower a number, so "with health 0 or less" is left to a paraphrase."""
        is_at_zero = any(
            isinstance(each, WithStat) and (each.limit, each.bound) == (Amount(0), OR_LESS)
            for each in self.group.details
        )
        return None if self.group.within or is_at_zero else self

    def possible(self, ctx: Context) -> bool:
        return self.group.any(ctx)

    def run(self, ctx: Context) -> Flow[bool]:
        for card in (cards := self.group.cards(ctx)):
            yield from ctx.game.destroy(card, ctx.rule)
        return bool(cards)


class KeptFilled(AlwaysLine, frozen=True):
    place: Place
    count: Amount
    source: Place
    en = "{place} is [kept at~refilled to|kept filled to] {count} [card|cards] from {source}"
    ja = "{place}は常に{count}枚になるよう{source}から補充する"

    def settled(self) -> Phrase | None:
        return None if self.place.pile == self.source.pile else self


class Whenever(AlwaysLine, frozen=True):
    conditions: Conditions
    script: Script
    en = "[as soon as~whenever|when|if] {conditions}[:~,] {script}"
    ja = "{conditions}なら、ただちに[：~、|]{script}"


class EmptyDeck(AlwaysLine, frozen=True):
    script: Script
    en = "[when~if] [you~a player] [must draw~would draw|draw|draws] from an empty deck[:~,] {script}"
    ja = "山札が空で引けないとき[：~、]{script}"


class Capacity(AlwaysLine, frozen=True):
    place: Place
    most: Amount
    en = "[~a|each] {place} [holds~can hold|has] at most {most} [card|cards]"
    ja = "{place}に置けるカードは{most}枚まで"


class MayBeNegative(AlwaysLine, frozen=True):
    counter: SeatCounter
    en = "{counter!m} [can~may] [go below 0~be negative|fall below 0]"
    ja = "{counter}はマイナスになりうる"


class MustAim(AlwaysLine, frozen=True):
    """If a move could be aimed at a card of this group, it must be."""

    move: MoveName
    group: Group
    en = "[enemies~players|you] must {move!m} [a~an] {group!1} [if they can~if you can|if able|first]"
    ja = "可能なら、{group}を{move}の対象にしなければならない"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self


class Ability(AlwaysLine, frozen=True):
    """Any line that a card could have, but that belongs to the game."""

    line: Line
    en = ja = "{line}"

    def settled(self) -> Phrase | None:
        """The game is never played as a card is, so its line must say when it happens."""
        return None if isinstance(self.line.body, NoOpening | WhenPlayed) else self


class EndLine(Phrase, frozen=True):
    """A line of the section End."""


class Outcome(Term, frozen=True):
    """The word "wins" or "loses"."""


class Ranking(EndLine, frozen=True):
    """Who wins once the game has ended. A later line decides among those whom the earlier ones leave."""

    most: Most
    en = "[the player with~whoever has] {most} wins [~the game]"
    ja = "{most}[の~]プレイヤーが[勝利する~勝つ]"


class TieBreak(Ranking, frozen=True):
    en = "[ties go~a tie goes] to the player with {most}"
    ja = "同点なら、{most}[の~]プレイヤーが[勝利する~勝つ]"


class EndsFor(EndLine, frozen=True):
    """Players who win or lose at once."""

    players: EachWith
    outcome: Outcome
    en = "{players} {outcome}"
    ja = "{players}[は~が]{outcome}"

    def settled(self) -> Phrase | None:
        """A player who loses at 0 also loses below it."""
        standing = self.players.standing
        is_at_zero = type(standing) is Quota and (standing.limit, standing.bound) == (Amount(0), None)
        if is_at_zero and self.outcome.id == "lose":
            at_most = Quota(standing.holding, Amount(0), OR_LESS)
            return EndsFor(type(self.players)(at_most), self.outcome)
        return None if isinstance(standing, Most) else self


class EndsIf(EndLine, frozen=True):
    """In the conditions, "you" is each of the players in turn."""

    players: Players
    outcome: Outcome
    conditions: Conditions
    en = "{players} {outcome} [if~when|as soon as] {conditions}"
    ja = "{conditions}なら、{players}[は~が]{outcome}"


class LastLeft(EndLine, frozen=True):
    en = "the last [player~one|team] [left~standing] wins [~the game]"
    ja = "最後に残ったプレイヤーが[勝利する~勝つ]"


class EndsWhen(EndLine, frozen=True):
    """It is checked at the end of each turn, with "you" as each player."""

    period: Period
    conditions: Conditions
    en = "[the~a|each] {period!1} ends [when~if|once] {conditions}"
    ja = "{conditions}なら、{period}は終了する"

    def settled(self) -> Phrase | None:
        return self if self.period.id in ("round", "game") else None


class EndsWithRound(EndLine, frozen=True):
    conditions: Conditions
    en = "the game ends [at the end of~after] [a~the] round [if~when|in which] {conditions}"
    ja = "ラウンド終了時に{conditions}なら、ゲームは終了する"


class EndsAfter(EndLine, frozen=True):
    period: Period
    count: Amount
    unit: Period
    en = "[the~a|each] {period!1} [ends after~lasts] {count} {unit}"
    ja = "{period}は{count}{unit}で終了する"

    def settled(self) -> Phrase | None:
        fits = (self.period.id, self.unit.id) in (("game", "round"), ("game", "turn"), ("round", "turn"))
        return self if fits else None


class Scoring(EndLine, frozen=True):
    """Steps that are carried out once the game has ended, before anybody wins."""

    script: Script
    en = "[at the end of the game:~at the end of the game,|at the end,] {script}"
    ja = "[ゲーム終了時：~ゲーム終了時、]{script}"


class BareScoring(Scoring, frozen=True):
    """Steps need no opening, unless they are themselves a way for the game to end."""

    en = ja = "{script}"

    def settled(self) -> Phrase | None:
        return None if mentions(self.script, End, IsOut, WinTheGame, LoseTheGame) else Scoring(self.script)


RULE_WORDS = (
    *(Script, PlayerRange, PlayerCount, OneTeam, Teams, DeckSize, DeckCopies),
    *(KeptFilled, EmptyDeck, Capacity, MayBeNegative, MustAim, Ability, Whenever, IsDestroyed),
    *(Ranking, TieBreak, EndsFor, EndsIf, LastLeft, EndsWithRound, EndsWhen, EndsAfter),
    *(Scoring, BareScoring),
    Extent("exactly", "[exactly~]", "[ちょうど~]", (0,)),
    Extent("least", "at least", "以上", (0, 1)),
    Extent("most", "at most", "[以下~まで]", (-1, 0)),
    Outcome("win", "[wins|win] [~the game]", "[勝利する~勝つ]"),
    Outcome("lose", "[loses|lose~is out|are out|is eliminated] [~the game]", "[敗北する~負ける|脱落する]"),
)
