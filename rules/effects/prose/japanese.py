"""How Japanese card text differs from the canonical wording."""

import re

from msgspec.structs import replace

from rules.effects.phrases.advanced.choices import ChooseCards
from rules.effects.phrases.advanced.placing import Among
from rules.effects.phrases.advanced.qualities import FlagAnd
from rules.effects.phrases.card_verbs import CardAction, Grant, LookAt, PutInDiscard, ReturnToHand
from rules.effects.phrases.cards import All, One, Target, Targets, Top
from rules.effects.phrases.conditions import Conditions, StatOf, ThereAre, ThereIs, ThereIsNo
from rules.effects.phrases.groups import Group, WithStat
from rules.effects.phrases.lines import (
    Activate,
    Always,
    Body,
    Costs,
    For,
    From,
    Line,
    Resolves,
    Timing,
    When,
    While,
)
from rules.effects.phrases.player_verbs import Discard, Draw, Instant, Lose, Search
from rules.effects.phrases.players import YOU
from rules.effects.phrases.selectors import ForEach
from rules.effects.phrases.statics import Flag, LoseIf, SettingRule, WinIf
from rules.effects.phrases.steps import Action, Effect, May, Others, OthersMay, Sentence, Unconditional
from rules.effects.phrases.tokens import Amount
from rules.effects.prose.printing import Printer, UnprintableError, Words, is_discarded_from_play, whole_hand
from rules.effects.prose.synonyms import VERB_ENDINGS
from rules.effects.prose.unresolved import THEIR, ThatOne
from rules.effects.syntax.phrase import Phrase

_CONDITION_ENDINGS = (
    ("(?<=以[上下])", "で"),
    ("ていない", "ておらず"),
    ("した", "しており"),
    ("存在する", "存在し"),
)
_OWNERS = {"you": "自分の", "enemy": "相手の", "all": "すべてのプレイヤーの"}


def _conjugated(words: Words, before_mo: bool) -> Words | None:
    for ending, *forms in VERB_ENDINGS:
        if re.search(ending + "$", words[-1]) and not words[-1].endswith("できる"):
            return [*words[:-1], re.sub(ending + "$", forms[before_mo], words[-1])]
    return None


class JapanesePrinter(Printer):
    language = "ja"

    def better(self, phrase: Phrase, number: int) -> Words | None:
        match phrase:
            case Line():
                return self._line(phrase)
            case For():
                return self._rule(phrase)
            case Body():
                return self._body(phrase)
            case Effect(sentences=(Unconditional(step=Action()) as one, Unconditional(step=Action()) as two)):
                is_whole = isinstance(self.parent, Resolves | Line | None)
                return [*self.words(one), "。その後、", *self.words(two)] if is_whole else None
            case Sentence():
                return self._chosen_first(phrase) or self._with_subject(phrase)
            case Others():
                return self._others(phrase)
            case May():
                return self._may(phrase)
            case Lose() if isinstance(self.parent, May | Costs):
                return [re.sub("失う$", "支払う", word) for word in self.filled(phrase, phrase.wording("ja"))]
            case LookAt() if type(phrase) is LookAt and (place := whole_hand(phrase.cards)):
                return self.filled(phrase, phrase.wording("ja"), cards=self.words(place))
            case ReturnToHand(cards=Among() | Top()):
                return self.filled(phrase, phrase.wording("ja").replace("手札に戻す", "手札に加える"))
            case FlagAnd(second=Flag()):
                text = "".join(self.filled(phrase, phrase.wording("ja")))
                return [re.sub("(?<=でき|され|なら)ない。さらにそれは", "ず、", text)]
            case Group():
                return self._group(phrase)
            case WithStat():
                return self.filled(phrase, "{stat}{limit}{bound}の")
            case StatOf(cards=All(group=group)):
                return self.filled(phrase, "{cards}の{stat}の合計", cards=self.words(group))
            case Conditions(each=each) if len(each) > 1 and phrase.wording("ja") == Conditions.ja:
                return self._all_hold(phrase)
        counted = getattr(phrase, "group", None)
        return self._with_group(phrase, counted) if isinstance(counted, Group) else None

    def _line(self, line: Line) -> Words:
        where = self.words(line.where) if line.where else []
        if self.needs_no_opening(line) and isinstance(line.body, Resolves):
            return [*self._only_when(line), *self.words(line.body.effect), *where]
        prefixes: Words = []
        for prefix in line.prefixes:
            if isinstance(prefix.limit, While) and not isinstance(line.body, Resolves):
                prefixes += [*self.words(prefix.limit), "、"]
            elif isinstance(prefix.limit, From) and isinstance(line.body, Always):
                prefixes += self.filled(prefix.limit, "このカードが{pile}にある間、")
            else:
                prefixes += self.words(prefix)
        body = self.words(line.body)
        if "".join(body).startswith("【永続】"):  # a label goes before a condition
            prefixes, body = ["【永続】", *prefixes], ["".join(body).removeprefix("【永続】")]
        return [*prefixes, *body, *where]

    def _only_when(self, line: Line) -> Words:
        """Return the sentence that says when a card can be played, if it has limits."""
        text = ""
        for prefix in line.prefixes:
            if text:
                text += "の" if text.endswith("ターン") and isinstance(prefix.limit, Timing) else "、"
            text += re.sub("(?<![るいた])なら$", "の場合", "".join(self.words(prefix.limit)))
            text = re.sub("なら$", "場合", text)
        return [text + ("" if text.endswith("て") else "に") + "のみプレイできる。"] if text else []

    def _body(self, body: Body) -> Words:
        wording = body.wording("ja")
        if isinstance(body, Activate) and wording == Activate.ja:
            self.around.append(body.costs or body)
            costs = [self.words(each) for each in body.costs.each] if body.costs else []
            self.around.pop()
            earlier = [word for each in costs[:-1] for word in (*(_conjugated(each, False) or each), "、")]
            return ["【起動】", *earlier, *([*costs[-1], "："] if costs else []), *self.words(body.effect)]
        if label := re.fullmatch(r"\[?(プレイ時|召喚時|永続)[^{}]*：(.*)", wording):
            return self.filled(body, f"【{label[1]}】{label[2]}")
        wording = wording.removeprefix("常時：").replace("代わりに：", "代わりに")
        return self.filled(body, wording.replace("：{effect", "、{effect"))

    def _rule(self, body: For) -> Words:
        players, rule = body.players, body.rule
        id = getattr(players, "id", "")
        if isinstance(rule, SettingRule) and id in _OWNERS and (id != "you" or players == YOU):
            return [_OWNERS[id], *self.words(rule)]
        if isinstance(rule, WinIf | LoseIf) and players == YOU:
            return self.words(rule)
        subject = [*self.words(players), "は、" if isinstance(rule, WinIf | LoseIf) else "は"]
        return subject + self.theirs(body, lambda: self.words(rule))

    def _others(self, step: Others) -> Words:
        words = self.said_of_players(step)
        return self._politely(words) if isinstance(step, OthersMay) else words

    def _may(self, step: May) -> Words:
        return self._politely(self.filled(step, step.wording("ja")))

    def _politely(self, words: Words) -> Words:
        """Return "…してもよい" for "…することができる", at the end of a sentence."""
        verb = _conjugated(words[:-1], before_mo=True) if isinstance(self.parent, Sentence) else None
        return [*verb, "もよい"] if verb else words

    def _chosen_first(self, sentence: Sentence) -> Words | None:
        """Return a sentence that chooses its target first, and then says what becomes of it."""
        step = sentence.step
        verb = step.action if type(step) is May else step
        if isinstance(verb, ChooseCards | PutInDiscard):  # 選び、捨てる is from the hand
            return None
        if not isinstance(verb, CardAction) or not isinstance(cards := verb.cards, Target):
            return None
        is_nested = any(isinstance(each, Others | ForEach) for each in self.around)
        if is_nested or type(cards) not in (Target, Targets):
            return None
        if replace(verb, cards=One(cards.group)).settled() is None:  # it takes nothing but so many targets
            return None
        chosen = self._with_group(cards, cards.group, cards.wording("ja").removeprefix("対象の"))
        that = replace(verb, cards=ThatOne(cards.group.noun))
        words = self.words(replace(step, action=that) if type(step) is May else that)
        name = self.words(that.cards)
        if words[: len(name)] == name and words[len(name)].startswith("を"):
            words = [words[len(name)][1:], *words[len(name) + 1 :]]
        return self.filled(sentence, sentence.wording("ja"), step=[*chosen, "を選び、", *words])

    def _with_subject(self, sentence: Sentence) -> Words | None:
        """Say 自分は after another player's step, as a Japanese sentence would else keep its subject."""
        step, effect = sentence.step, self.parent
        if not isinstance(effect, Effect) or self.is_theirs:
            return None
        earlier = effect.sentences[: effect.sentences.index(sentence)]
        is_a_players = isinstance(step, Draw | Discard | Search | Instant)
        if not (is_a_players and earlier and isinstance(earlier[-1].step, Others)):
            return None
        return self.filled(sentence, sentence.wording("ja"), step=["自分は", *self.words(step)])

    def _group(self, group: Group) -> Words:
        wording, side = group.wording("ja"), group.side
        if is_discarded_from_play(group, self.around):
            wording = wording.replace("{side}", "場の{side}")
        if side and side.id == "you" and self.is_theirs:
            if "friendly" not in side.english:
                raise UnprintableError
            return self.filled(group, wording, side=self.words(THEIR))
        if side and side.id == "enemy" and group.details and not group.traits and not self.is_theirs:
            return self.filled(group, wording, side=[word.removesuffix("の") for word in self.words(side)])
        return self.filled(group, wording)

    def _with_group(self, phrase: Phrase, group: Group, wording: str = "") -> Words:
        """Return a phrase that counts or selects from a group, with the counter for what is in it."""
        wording, parent = wording or phrase.wording("ja"), self.parent
        counter = "枚" if group.within or group.also or isinstance(phrase, Search) else group.noun.counter
        if (
            type(phrase) is One
            and isinstance(parent, When | Resolves)
            and wording == One.ja
            and _is_trigger(parent)
        ):
            wording = "{group}"
        elif (
            isinstance(phrase, All)
            and isinstance(parent, Always | Grant)
            and isinstance(parent.quality, Flag)
        ):
            wording = "{group}" if parent.quality.japanese.lstrip("[").startswith("は") else wording
        elif isinstance(phrase, All) and isinstance(parent, CardAction):
            if any(isinstance(each, Amount) for each in parent.parts()):
                wording = "{group}それぞれ"
        elif isinstance(phrase, ThereIs | ThereIsNo):
            exists = ("ある", "ない") if counter == "枚" else ("いる", "いない")
            wording = wording.replace("存在する", exists[0]).replace("存在しない", exists[1])
        elif isinstance(phrase, ThereAre) and phrase.bound.id == "more":
            wording += "ある" if counter == "枚" else "いる"
        if counter != "枚" and "好きな" not in wording:
            wording = re.sub(r"(?<=[1}\[])枚(?!数)", counter, wording).replace("の枚数", "の数")
        return self.filled(phrase, wording)

    def _all_hold(self, conditions: Conditions) -> Words:
        """Return conditions joined by かつ, each but the last in the form that leads on to the next."""
        words: Words = []
        for each in conditions.each[:-1]:
            *earlier, last = self.words(each)
            for ending, leading_on in _CONDITION_ENDINGS:
                last = re.sub(f"{ending}$", leading_on, last)
            words += [*earlier, last, "、かつ"]
        return words + self.words(conditions.each[-1])


def _is_trigger(body: Phrase) -> bool:
    return isinstance(body, When) or hasattr(body, "fate")
