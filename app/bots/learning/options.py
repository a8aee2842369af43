"""Features of the options of a question. They read only what the asked seat knows."""

from functools import lru_cache
from typing import cast

from app.bots.learning.cards import Printed, number_pairs, printed, verb_of
from app.bots.learning.priors import prior_ratings
from app.bots.learning.table import Sight, known_pile, zone_features
from app.bots.learning.weights import Features, Term
from rules.effects.runtime.use import Topic
from rules.kernel.cards.faces import EXTRA_RULE
from rules.kernel.flow.game import Game
from rules.kernel.flow.questions import Option, Question
from rules.kernel.match.ruleset import Ruleset
from rules.kernel.table.state import NO_CARD, Card

Described = tuple[float, list[Term]]
"""An option's prior rating, and its features."""

_UNKNOWN: Features = {"unknown": 1}
_verb_of = lru_cache(maxsize=4096)(verb_of)


def kind_of(question: Question) -> str:
    """Name what a question decides. Options are weighed apart for each kind of question and each verb."""
    topic = question.topic
    if isinstance(topic, Topic) and topic.step is not None:
        # A card's verb is the same on every card, while each choice in the rules has a purpose of its own.
        rule = f" {question.rule}" if topic.ctx.ability.column == EXTRA_RULE else ""
        return f"{question.prompt.key} {_verb_of(topic.step)}{rule}"
    # A written phase asks in other words while it has only one move.
    return "ask.moves" if question.prompt.key == "ask.choose" and topic is None else question.prompt.key


def kind_of_move(game: Game, question: Question, option: Option) -> str:
    """Name what an option does. A pass is another move in each phase."""
    phase = f" {game.state.phase}" if option.verb == "pass" and question.topic is None else ""
    return f"{kind_of(question)}/{option.verb}{phase}"


def describe(game: Game, question: Question, options: list[Option]) -> list[Described]:
    """Return the prior rating and the features of each option."""
    asked, priors = _Asked(game, question), prior_ratings(game, question, options)
    return [(prior, asked.terms(option, prior)) for option, prior in zip(options, priors, strict=True)]


class _Asked:
    """One question, as its seat sees it. `about` is the last card that was chosen for it or is at stake."""

    def __init__(self, game: Game, question: Question) -> None:
        self.game, self.seat, self.question = game, question.seat, question
        self.ruleset = cast("Ruleset", game.terms.ruleset)
        use = question.topic.ctx if isinstance(question.topic, Topic) else None
        self.sight = Sight(game, self.seat, use.player if use else None)
        self._in_play = [
            card.face
            for zone in game.terms.in_play
            for card in game.cards(zone, self.seat)
            if card.known >> self.seat & 1
        ]
        self._zones: dict[str, Features] = {}
        self._has_lanes = len(game.terms.in_play) > 2
        self._has_types = len(self.ruleset.types) > 1  # if not, cards are told apart by their effects
        self.table = self.sight.features
        self.stated = {
            name: value
            for name, value in question.prompt.args.items()
            if type(value) is int and not name.endswith("seat")
        }
        self.table.update({f"asked {name}": value for name, value in self.stated.items()})
        known = [card for card in question.about if card.known >> self.seat & 1]
        self.about = known[-1] if known else None
        source = use.source if use else question.prompt.args.get("card")
        self._source_lines: list[str] = []
        if isinstance(source, Card) and source.known >> self.seat & 1:
            self._source_lines = printed(source.face, self.ruleset).lines
            self.table.update({f"for {name}": 1 for name in self._source_lines})
        if self.about is not None:
            self.table["about"] = len(known)
            self.table.update({f"about {key}": value for key, value in self._numbers(self.about).items()})

    def terms(self, option: Option, prior: float) -> list[Term]:
        """Return an option's features, in groups that are named after what it does."""
        group = kind_of_move(self.game, self.question, option)
        own: Features = {"prior": prior / 2} if prior else {}
        if option.verb == "player" and isinstance(option.value, int):
            is_ally = self.game.teams[option.value] == self.game.teams[self.seat]
            group, own = f"{group}/{'my' if is_ally else 'their'}", own | self._player(option.value)
            by_source = [(f"{group} for {line}", own, 1.0) for line in self._source_lines]
            return [(group, own, 1), (f"{group}/", self.table, 1), *by_source]
        if option.value is not None:
            self._add_value(own, option)
        if not option.cards:
            terms = [(group, own, 1.0), (f"{group}/", self.table, 1)]
            if option.value in self.game.terms.zones:
                terms.append((f"{group} zone", self._zone(str(option.value)), 1))
            elif option.value is not None:
                terms.append((f"{group}={option.value}", self.table, 1))
            return terms
        card = option.card
        group = f"{group}/{self._place(card)}"
        if not card.known >> self.seat & 1:
            return [(group, own | _UNKNOWN, 1), (f"{group}/", self.table, 1)]
        face = printed(card.face, self.ruleset)
        if self.game.in_play(card):
            self._add_state(own, card)
        other = option.cards[-1] if len(option.cards) > 1 else self.about
        if other is not None and other is not card and other.known >> self.seat & 1:
            self._add_comparison(own, card, other)
        for name, value in self.stated.items():
            for key, number in face.numbers.items():
                if number > value:
                    own[f"{key}>asked {name}"] = 1
        for pile, fights in self.sight.piles:
            own.update(pile.relation(face, fights))
        if card.zone == "hand" and (copies := self._in_play.count(card.face)):
            own[f"copies in play {card.face.type}"] = copies
        terms = [
            (group, own, 1),
            (group, face.features, 1),
            (f"{group} late", face.features, self.table["late"]),
            (f"{group}/{card.face.type if self._has_types else ' '.join(face.lines)}", self.table, 1),
        ]
        if self.sight.trick is not None and card.zone == "hand" and (way := self.sight.trick.as_trick(face)):
            terms += [(f"{group} {way}", face.features, 1), (f"{group} {way}/", self.table, 1)]
        if self._has_lanes and self.game.in_play(card):
            terms.append((f"{group} zone", self._zone(card.zone), 1))
        return terms

    def _zone(self, zone: str) -> Features:
        if zone not in self._zones:
            self._zones[zone] = zone_features(self.game, self.seat, zone)
        return self._zones[zone]

    def _place(self, card: Card) -> str:
        if self.game.terms.zones[card.zone].per == "table":
            return card.zone
        is_mine = self.game.teams[card.seat] == self.game.teams[self.seat]
        return f"{'my' if is_mine else 'their'} {'in play' if self.game.in_play(card) else card.zone}"

    def _numbers(self, card: Card) -> dict[str, int]:
        numbers = printed(card.face, self.ruleset).numbers
        if card.face_down or not self.game.in_play(card):
            return numbers
        return {key: self.game.value(card, key) for key in numbers}

    def _add_state(self, own: Features, card: Card) -> None:
        own[f"in {card.zone}"] = 1
        for key, number in self._numbers(card).items():
            if change := number - card.face.numbers[key]:
                own[f"{key} changed"] = change
        for counter, count in card.counters.items():
            own[f"+{counter}"] = count
        if card.rested:
            own["rested"] = 1
        if card.host != NO_CARD:
            own[f"as {card.slot}"] = 1
        elif attached := self.game.attached(card):
            own["attached"] = len(attached)

    def _add_comparison(self, own: Features, card: Card, other: Card) -> None:
        """Add how two cards' numbers compare. A card's counters, most often damage, count against its own."""
        numbers, others = self._numbers(card), self._numbers(other)
        worn, other_worn = sum(card.counters.values()), sum(other.counters.values())
        for key, others_key in number_pairs(numbers, others):
            if numbers[key] >= others[others_key] - other_worn:
                own[f"{key} reaches {others_key}"] = 1
            if numbers[key] - worn > others[others_key]:
                own[f"{key} outlasts {others_key}"] = 1
        words = printed(other.face, self.ruleset).words
        for word in printed(card.face, self.ruleset).words:
            if word in words:
                own[f"same {word.partition(':')[0]}"] = 1

    def _player(self, seat: int) -> Features:
        game, found = self.game, Features()
        for name in game.terms.counter_holders:
            if name in game.state.counters:
                count = found[f"+{name}"] = game.counter(seat, name)
                for key, number in self._numbers(self.about).items() if self.about else ():
                    if number >= count > 0:
                        found[f"{key} reaches +{name}"] = 1
        for zone in game.terms.zones:
            found[zone] = len(cards := game.cards(zone, seat))
            if zone == "hand":
                found.update(known_pile(game, "known", cards, self.seat).totals)
        return found

    def _add_value(self, own: Features, option: Option) -> None:
        """Add how many known cards show an option's word or number, which is often a guess at a card."""
        own[f"is {option.value}"] = 1
        if option.cards:
            return
        everything = known_pile(self.game, "anywhere", list(self.game.by_id.values()), self.seat)
        for pile in (everything, *(pile for pile, _ in self.sight.piles)):
            if count := len([card for card in pile.cards if _shows(card, option.value)]):
                own[f"{pile.place} has it"] = count


def _shows(card: Printed, value: object) -> bool:
    return value in card.numbers.values() or any(word.partition(":")[2] == value for word in card.words)
