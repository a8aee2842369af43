"""How English card text differs from the canonical wording."""

import re
from collections.abc import Mapping
from itertools import pairwise

from msgspec.structs import replace

from rules.effects.phrases.advanced.choices import Mode, Modes
from rules.effects.phrases.advanced.placing import SetAside
from rules.effects.phrases.card_verbs import CardAction, Grant, LookAt, ReturnToHand
from rules.effects.phrases.cards import All, Cards, Fixed, That, This
from rules.effects.phrases.conditions import (
    Condition,
    CountersOf,
    Reaches,
    StatOf,
    ThereAre,
    ThereIs,
    ThereIsNo,
)
from rules.effects.phrases.groups import Group, Within
from rules.effects.phrases.lines import (
    Activate,
    Body,
    Costs,
    For,
    From,
    Limit,
    Line,
    OnTurn,
    Resolves,
    When,
)
from rules.effects.phrases.player_verbs import Lose, LoseTheGame, Negate, Search, WinTheGame
from rules.effects.phrases.players import ALL_PLAYERS, YOU, PlayerTerm
from rules.effects.phrases.statics import Boost, LoseIf, SettingBy, SettingIs, WinIf
from rules.effects.phrases.steps import Action, Effect, May, Others, Sentence, Unconditional
from rules.effects.phrases.tokens import Amount
from rules.effects.prose.paraphrases import has_plural
from rules.effects.prose.printing import (
    CAPITAL,
    FindRow,
    Printer,
    UnprintableError,
    Words,
    is_discarded_from_play,
    whole_hand,
)
from rules.effects.syntax.phrase import MANY, ONE, Phrase, Term, write

_STOP = [".", CAPITAL]
_TIME_WORDS = ("right", "in", "on", "during", "after", "once", "while")
_TAKES_AN_ARTICLE = re.compile(r"(?:draw|discard|put|remove|take|restore|create)s?|for")
_AFTER_A_FIGURE = ("of", "damage", "less", "more")  # before which 1 is not "a"
_RULE_VERBS = ("draw", "pay", "take", "win", "lose")
_OWNERS = {"you": "your", "enemy": "your opponent's", "all": "each player's"}


class EnglishPrinter(Printer):
    language = "en"

    def __init__(self, japanese: Mapping[str, str], find_row: FindRow, is_used_once: bool = False) -> None:
        super().__init__(japanese, find_row, is_used_once)
        self._mentions: list[Phrase] = []  # whatever "it" could be taken for

    def polished(self, words: Words) -> Words:
        for at, (word, following) in enumerate(pairwise([*words, ""])):
            before = words[at - 1] if at else ""
            if word == "1" and (before == "top" or following == "more"):
                words[at] = "" if before == "top" else "one"
            elif word == "1" and _TAKES_AN_ARTICLE.fullmatch(before) and following not in _AFTER_A_FIGURE:
                words[at] = word = "a"
            is_counted = before.isalnum() and before[-1] in "0123456789XN"
            if following == "other" and (word == "a" or (word == "target" and not is_counted)):
                words[at : at + 2] = ["another", "" if word == "a" else "target"]
        return [word for word in words if word]

    def better(self, phrase: Phrase, number: int) -> Words | None:
        match phrase:
            case Line():
                return [CAPITAL, *self._line(phrase)] if self.parent else self._line(phrase)
            case For():
                return self._rule(phrase)
            case Body():
                return self._body(phrase)
            case Limit():
                return self._limit(phrase)
            case Effect() if isinstance(self.parent, Resolves | Mode | Modes | Line | None):
                return self._sentences(phrase)
            case Mode():
                return [".", *self.filled(phrase, phrase.wording("en"))]
            case Others():
                return self.said_of_players(phrase, number)
            case May(action=Grant(quality=Boost())) if type(phrase) is May and not self.is_theirs:
                return ["you", "may", "have", *self.words(phrase.action)]
            case Action():
                return self._action(phrase, number)
            case Cards():
                return self._cards(phrase, number)
            case Group():
                return self._group(phrase, number)
            case Within() if len(self.around) > 3 and _moves(self.around[-4]):
                return self.filled(phrase, "from {place}")
        return self._condition(phrase) or self._listed(phrase, number)

    def _line(self, line: Line) -> Words:
        limits = [self.words(prefix.limit) for prefix in line.prefixes]
        are_times = all(each[0] in _TIME_WORDS and each[1:3] != ["this", "card"] for each in limits)
        later = _with_commas([["if", *each[1:]] if each[0] == "while" else each for each in limits])
        if are_times and isinstance(line.body, Resolves) and self.needs_no_opening(line):
            opening = ["play", "only", *later, *_STOP] if limits else []
            return [*opening, *self.words(line.body.effect), *self._where(line)]
        body = [*self.words(line.body), *self._where(line)]
        if limits and are_times and isinstance(line.body, Activate):
            return [*body, *_STOP, "use", "only", *later]
        return _with_commas([*limits, body])

    def _where(self, line: Line) -> Words:
        if line.where is None:
            return []
        last = line.body.effect.sentences[-1] if isinstance(line.body, Resolves) else line.body
        if Amount(None) in last.walk():
            return self.words(line.where)
        return [*_STOP, "X", "is", *self.words(line.where.measure)]

    def _limit(self, limit: Limit) -> Words | None:
        line = self.parent
        if isinstance(limit, OnTurn):
            return self.filled(limit, "during {whose} turn")
        if isinstance(limit, From) and isinstance(line, Line):
            self._mentions.append(limit)
            return self.filled(limit, "while this card is in your {pile}")
        return None

    def _body(self, body: Body) -> Words | None:
        wording = body.wording("en")
        if isinstance(body, Activate) and wording == Activate.en:
            self._mentions.append(body)
            self.around.append(body.costs or body)
            costs = [self.words(each) for each in body.costs.each] if body.costs else [["activate"]]
            self.around.pop()
            return [*_with_commas(costs), ":", CAPITAL, *self.words(body.effect)]
        if isinstance(body, Resolves) and ", instead: " in wording:
            first, *others = body.effect.sentences
            step = first.step.action if isinstance(first.step, May) else first.step
            is_short = not others and isinstance(first, Unconditional) and isinstance(step, Action)
            short = wording.replace(" instead:", "") + " instead"
            return self.filled(body, short if is_short else wording.replace("instead:", "instead"))
        return self.filled(body, wording.removeprefix("always: ").replace(": {effect", ", {effect"))

    def _rule(self, body: For) -> Words | None:
        players, rule = body.players, body.rule
        id = getattr(players, "id", "") if players == YOU or getattr(players, "id", "") != "you" else ""
        if type(rule) in (SettingIs, SettingBy) and id in _OWNERS:
            if not isinstance(rule, SettingBy):
                return self.filled(rule, _OWNERS[id] + " {setting} is {value}")
            change = "increased" if rule.by.sign > 0 else "reduced"
            return self.filled(
                rule, f"{_OWNERS[id]} {{setting}} is {change} by {{by}}", by=self.words(rule.by.amount)
            )
        verb, _, rest = rule.wording("en").removeprefix("[you~] ").partition(" ")
        if verb not in (*_RULE_VERBS, "cannot"):
            raise UnprintableError
        is_each = players == ALL_PLAYERS and isinstance(rule, WinIf | LoseIf)
        subject = ["a", "player"] if is_each else self.words(players)
        if verb in _RULE_VERBS and (is_each or players.number() == ONE):
            verb += "s"
        return subject + self.theirs(body, lambda: self.filled(rule, f"{verb} {rest}"))

    def _sentences(self, effect: Effect) -> Words:
        sentences = [self.words(each) for each in effect.sentences]
        steps = [each.step for each in effect.sentences if isinstance(each, Unconditional)]
        if len(sentences) == len(steps) == 2 and all(isinstance(s, Action) and s.en[0] == "[" for s in steps):
            sentences = [[*sentences[0], ",", "then", *sentences[1]]]
        else:
            sentences = self._with_one_subject(effect, sentences)
        words = [word for each in sentences for word in (*_STOP, *each)][2:]
        return [CAPITAL, *words] if isinstance(self.parent, Mode | Modes) else words

    def _with_one_subject(self, effect: Effect, sentences: list[Words]) -> list[Words]:
        """Join the last two sentences if one player takes both steps: "…discards 1, then draws 1"."""
        steps = [each.step for each in effect.sentences[-2:] if isinstance(each, Unconditional)]
        theirs = [each for each in steps if type(each) is Others and each.action.en.startswith("[")]
        if len(theirs) != 2 or theirs[0].players != theirs[1].players:
            return sentences
        if type(theirs[0].players) is not PlayerTerm or theirs[0].players.number() != ONE:
            return sentences
        verb = sentences[-1][len(self.words(theirs[0].players)) :]
        return [*sentences[:-2], [*sentences[-2], ",", "then", *verb]]

    def _action(self, action: Action, number: int) -> Words | None:
        wording, parent = action.wording("en"), self.parent
        if isinstance(action, Lose) and isinstance(parent, May | Costs) and wording == Lose.en:
            wording = "[pays|pay] {count} {counter}"
        elif isinstance(action, Search) and wording == Search.en:
            wording = wording.replace(" for ", " their deck for " if self.is_theirs else " your deck for ")
        elif (
            (isinstance(action, WinTheGame | LoseTheGame) or wording.startswith("[is|are]"))
            and isinstance(parent, Sentence)
            and not self.is_theirs
        ):
            wording = "you " + wording
        elif isinstance(action, ReturnToHand) and wording == ReturnToHand.en:
            wording = wording.replace("to hand", f"to {self._whose_hand(action.cards)}")
        elif isinstance(action, SetAside) and not isinstance(action.cards, Fixed):
            wording = wording.replace("{cards} aside", "aside {cards}")
        elif isinstance(action, Negate):
            wording = wording.replace("that this answers", "that this card answers")
        elif isinstance(action, Grant) and isinstance(action.quality, Boost) and type(parent) is May:
            wording = wording.replace("{quality}", "{quality!m}")  # "you may have it get …"
        hand = whole_hand(action.cards) if type(action) is LookAt else None
        words = self.filled(action, wording, number, **({"cards": self.words(hand)} if hand else {}))
        self._mentions.append(action)
        return words

    def _whose_hand(self, cards: Cards) -> str:
        group = getattr(cards, "group", None)
        if group and group.within and group.within.place.whose.id == "you":
            return "their hand" if self.is_theirs else "your hand"
        return "its owner's hand" if cards.number() == ONE else "their owners' hands"

    def _cards(self, cards: Cards, number: int) -> Words | None:
        parent, before = self.parent, self._mentions.copy()
        self._mentions.append(parent if isinstance(parent, When) and isinstance(cards, This) else cards)
        if isinstance(cards, This):
            follows_its_trigger = (
                len(before) == 1 and isinstance(before[0], When) and before[0] in self.around
            )
            is_it = follows_its_trigger and isinstance(parent, CardAction) and not self.is_theirs
            return ["it"] if is_it else ["this", "card"]
        if isinstance(cards, That) and isinstance(parent, Grant) and not self.is_theirs:
            trigger = next((each for each in self.around if isinstance(each, When)), None)
            if trigger and before == [trigger.cards, getattr(trigger.cards, "group", 0)]:
                return ["it"]
            return None
        if not isinstance(cards, All):
            return None
        group = cards.group
        if isinstance(parent, CardAction) and any(isinstance(each, Amount) for each in parent.parts()):
            is_yours = group.side is not None and self._is_possessive(group, MANY)
            return self.filled(cards, "each of {group!m}" if is_yours else "each {group!1}")
        is_subject = isinstance(parent, Grant) or (
            isinstance(parent, Body) and not isinstance(parent, Resolves)
        )
        return self.words(group) if is_subject and self._needs_no_all(group) else None

    def _needs_no_all(self, group: Group) -> bool:
        """Return whether a group reads as all of its cards without "all", as "your helpers" does."""
        if group.side is None or group.also or group.within:
            return False
        if not all(isinstance(each, Term) for each in group.details):
            return False
        is_yours = group.side.id in ("you", "team")
        if all(isinstance(each, Term) for each in group.traits):
            return is_yours or has_plural(group.noun)
        return is_yours and not has_plural(group.noun)

    def _is_possessive(self, group: Group, number: int) -> bool:
        if group.side is None or self.is_theirs:
            return False
        return self.words(group.side, number)[-1].endswith(("your", "'s"))

    def _group(self, group: Group, number: int) -> Words:
        self._mentions.append(group)
        wording, side = group.wording("en"), group.side
        if is_discarded_from_play(group, self.around):
            wording += " in play"
        if side and side.id == "you" and self.is_theirs:
            if group.within or "friendly" not in side.english:
                raise UnprintableError
            return self.filled(replace(group, side=None), wording + " they control", number)
        is_other = bool(group.traits) and getattr(group.traits[0], "id", "") == "other"
        if side and is_other and not self._is_possessive(group, number):
            return ["other", *self.filled(replace(group, traits=group.traits[1:]), wording, number)]
        return self.filled(group, wording, number)

    def _condition(self, phrase: Phrase) -> Words | None:
        if isinstance(phrase, ThereIs | ThereIsNo | ThereAre):
            side, wording = phrase.group.side, phrase.wording("en")
            if side and "friendly" in side.english and not phrase.group.within:
                wording = re.sub(r"^there \S+", "they control" if self.is_theirs else "you control", wording)
                phrase = replace(phrase, group=replace(phrase.group, side=None))
            is_fewer = isinstance(phrase, ThereAre) and phrase.bound.id == "less"
            if isinstance(phrase, ThereIsNo):
                wording = wording.replace("[is~are]", "are").replace("!1", "!m")
            return self.filled(phrase, wording, MANY, **({"bound": ["or", "fewer"]} if is_fewer else {}))
        if isinstance(phrase, Reaches) and isinstance(phrase.measure, CountersOf):
            verb = "are" if "|" in phrase.measure.counter.english else "is"
            amount = self.filled(phrase.measure, "{whose} {counter!m}")
            return self.filled(phrase, f"{{measure}} {verb} {{limit}} {{bound}}", measure=amount)
        if isinstance(phrase, StatOf) and isinstance(phrase.cards, All):
            group = phrase.cards.group
            if (
                self._needs_no_all(group)
                and not group.details
                and (owners := self.words(group))[-1][-1] == "s"
            ):
                return [*owners[:-1], owners[-1] + "'", "total", *self.words(phrase.stat)]
            return self.filled(phrase, "the total {stat} of {cards}")
        if isinstance(phrase, StatOf) and re.fullmatch(
            r"\w+ \w+", write(phrase.cards, "en").replace("this", "a b")
        ):
            return self.filled(phrase, "{cards} 's {stat}") if phrase.cards.number() == ONE else None
        return None

    def _listed(self, phrase: Phrase, number: int) -> Words | None:
        """Give a list of three or more short parts its commas: "red, blue or green"."""
        wording = phrase.wording("en")
        as_list = wording.replace(":,}", ":and}") if isinstance(phrase, Condition) else wording
        if (found := re.search(r"\{(\w+):(and|or)\}", as_list)) is None:
            return None
        blank, conjunction = found[1], found[2]
        parts: tuple[Phrase, ...] = getattr(phrase, blank)
        are_terms = all(isinstance(each, Term) for each in parts)
        if len(parts) < 3 or not (are_terms or blank == "changes" or isinstance(phrase, Condition)):
            return None
        *earlier, last = map(self.words, parts)
        words = [*_with_commas(earlier), conjunction, *last]
        return self.filled(replace(phrase, **{blank: parts[:1]}), wording, number, **{blank: words})


def _moves(verb: Phrase) -> bool:
    return bool(re.match(r"\[(?:returns|puts|summons)\|\w+[^{]*\{cards|.* aside$", verb.en))


def _with_commas(parts: list[Words]) -> Words:
    return [word for part in parts for word in (",", *part)][1:]
