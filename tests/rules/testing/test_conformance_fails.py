"""The conformance suite is worth something only if a broken ruleset fails it."""

from dataclasses import replace
from itertools import count

import pytest

from rules.catalog.vetting import missing_words
from rules.games.negica.ruleset import RULESET
from rules.games.negica.turn import Negica
from rules.kernel import Coach, Option, RuleError, say
from rules.testing import bundled_terms, check_game
from rules.testing.conformance import check_shuffles_apart
from rules.testing.lint import dropped_flows


def hand_size_of_type(game, type):
    return sum(card.face.type == type for card in game.cards("hand", 1))


class LeaksInAPanel(Negica):
    def panels(self):
        return {"characters": hand_size_of_type(self, "character")}


class LeaksInABadge(Negica):
    def badges(self, card):
        return [say("named_card", name=self.cards("deck", 0)[-1].face.name)]


class LeaksInAScore(Negica):
    def scores(self, seat):
        return {"levels": hand_size_of_type(self, "project")}


class LeaksInAPrompt(Negica):
    def ask(self, seat, rule, prompt, options, **how):
        prompt = say("named_card", name=self.cards("deck", seat)[-1].face.name)
        return (yield from super().ask(seat, rule, prompt, options, **how))


class LeaksInTheLog(Negica):
    def count_play(self, card):
        self.note("N10", "revealed", cards=self.cards("deck", card.seat)[-1].face.name)


class AsksOnlyWhoCanAnswer(Negica):
    def may_respond(self, seat):
        return bool(self.responses(seat))


class LosesACard(Negica):
    def begin_turn(self, seat, rule):
        super().begin_turn(seat, rule)
        if self.state.turn == 2:
            self.cards("deck", seat).pop()


class CopiesACard(Negica):
    def begin_turn(self, seat, rule):
        super().begin_turn(seat, rule)
        if self.state.turn == 2:
            self.cards("deck", seat).append(self.cards("hand", seat)[0])


class KeepsStateOutside(Negica):
    turns = 0

    def begin_turn(self, seat, rule):
        super().begin_turn(seat, rule)
        self.turns += 1
        self.take_top(seat, self.turns % 2, rule)


class UsesChanceOfItsOwn(Negica):
    dice = count()

    def begin_turn(self, seat, rule):
        super().begin_turn(seat, rule)
        self.note(rule, "rolled", seat=seat, roll=next(self.dice))


class RepeatsAnOption(Negica):
    def activations(self, seat):
        return [Option("pass")]


class OffersAHiddenCard(Negica):
    def activations(self, seat):
        return [Option("waste", (self.cards("deck", seat)[0],))]


class CitesNoSuchRule(Negica):
    def begin_turn(self, seat, rule):
        super().begin_turn(seat, "N99")


class LacksWords(Negica):
    def begin_turn(self, seat, rule):
        super().begin_turn(seat, rule)
        self.note(rule, "unwritten")


class LeavesABlank(Negica):
    def begin_turn(self, seat, rule):
        super().begin_turn(seat, rule)
        self.note(rule, "rolled", seat=seat)


def terms_of(game_class):
    return bundled_terms(replace(RULESET, game=game_class), ["duets"])


@pytest.mark.parametrize(
    ("game_class", "complaint"),
    [
        (LeaksInAPanel, "the panels rests on"),
        (LeaksInABadge, "badges, rests on"),
        (LeaksInAScore, "scores and counters rests on"),
        (LeaksInAPrompt, "rests on a hidden card"),
        (LeaksInTheLog, "rests on a hidden card"),
        (AsksOnlyWhoCanAnswer, "rests on a hidden card"),
        (LosesACard, "lies in two places or none"),
        (CopiesACard, "lies in two places or none"),
        (KeepsStateOutside, "restored match"),
        (UsesChanceOfItsOwn, "a restored match went another way"),
        (RepeatsAnOption, "two options mean the same"),
        (OffersAHiddenCard, "about a card out of sight"),
        (CitesNoSuchRule, "no such rule"),
        (LacksWords, "lacks log.unwritten"),
        (LeavesABlank, "is not given {'roll'}"),
    ],
)
def test_a_broken_ruleset_is_caught(game_class, complaint):
    with pytest.raises(AssertionError, match=complaint):
        for seed in range(5):
            check_game(terms_of(game_class), seed, max_steps=60)


def rating(rate):
    return type("Rating", (Coach,), {"rate": lambda _, game, question, options: rate(game, options)})()


def rests_a_card(game, options):
    game.cards("deck", 0)[0].rested ^= True
    return [0] * len(options)


class LeadsWithoutEnd(Coach):
    def lead(self, game, seat):
        return float("inf")


@pytest.mark.parametrize(
    ("coach", "complaint"),
    [
        (rating(lambda game, options: [1]), "a number for each"),
        (rating(lambda game, options: (1 for _ in options)), "a number for each"),
        (rating(lambda game, options: [float("nan")] * len(options)), "not finite"),
        (rating(lambda game, options: [None] * len(options)), "not finite"),
        (rating(lambda game, options: options.reverse() or [1] * len(options)), "changed its list"),
        (rating(rests_a_card), "changed the table"),
        (rating(lambda game, options: game.roll(0, "coach", len(options))), "changed the table"),
        (rating(lambda game, options: [len(game.cards("deck", 0)[-1].face.key)] * len(options)), "hidden"),
        (rating(lambda game, options: [hand_size_of_type(game, "project")] * len(options)), "hidden"),
        (LeadsWithoutEnd(), "lead is inf"),
    ],
)
def test_a_broken_coach_is_caught(coach, complaint):
    with pytest.raises(AssertionError, match=complaint):
        check_game(bundled_terms(replace(RULESET, coach=coach)), seed=0, max_steps=60)


def test_the_ruleset_that_they_were_made_from_passes():
    assert check_game(terms_of(Negica), seed=0, max_steps=60).step == 60


def test_a_rule_that_trusts_the_table_to_stand_still_is_caught_by_meddling():
    class Trusting(Negica):
        def check(self):
            assert all(card.zone != "deck" or not card.known for card in self.by_id.values())
            super().check()

    with pytest.raises(RuleError):
        for seed in range(10):
            check_game(terms_of(Trusting), seed, meddle=True)


def test_a_random_stream_that_seats_share_is_caught():
    class SharesAStream(Negica):
        def shuffled(self, items, seat, purpose):
            keys = [
                self.roll(None, "all", sides=10**9)[0] for _ in {getattr(each, "face", 0) for each in items}
            ]
            return super().shuffled(items, None, str(keys))

    with pytest.raises(AssertionError, match="changed another's shuffle"):
        check_shuffles_apart(terms_of(SharesAStream), RULESET.deck("wreckers"), seed=0)


def test_a_flow_called_without_yield_from_is_caught(tmp_path):
    source = """
def discard(game) -> Flow[None]:
    yield from game.choose()

class Rules:
    def choose(self) -> Flow[bool]: ...

    def play(self) -> Flow[None]:
        yield from discard(self)
        discard(self)
        if self.choose():
            yield self.choose()
"""
    (tmp_path / "turn.py").write_text(source)
    assert sorted(dropped_flows([tmp_path])) == [
        "turn.py:10: discard",
        "turn.py:11: choose",
        "turn.py:12: choose",
    ]


def test_missing_words_are_listed():
    assert missing_words(replace(RULESET, types=(*RULESET.types, "rumour"))) == ["type.rumour"]
