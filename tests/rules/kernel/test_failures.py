"""Rules that raise, and effects without end."""

import pytest

from rules.games.negica.turn import Negica
from rules.kernel import Event, RuleError
from rules.kernel.errors import Refusal
from rules.kernel.match.match import Match
from tests.rules.kernel.looks import as_bytes, variant
from tests.rules.negica.cast import character, command, project, run_event, use


class CannotHire(Negica):
    error = KeyError("oops")

    def count_play(self, card):
        if card.face.key == "Jinx":
            raise self.error


class RefusesLate(CannotHire):
    error = Refusal.because("card_gone")


class CannotShow(Negica):
    def badges(self, card):
        return [{}["oops"]] if card.face.key == "Jinx" else []


class NeverAsks(Negica):
    def play(self):
        if not any(card.face.key == "Jinx" for card in self.cards("staff", 0)):
            yield from super().play()


class CannotDraw(Negica):
    def draw_count(self, seat, count):
        return 1 // (count - 2) if count == 2 else count


def jinxed(game_class, strict):
    game = variant(game_class, strict=strict)
    game.me.hand(character("Jinx"), character("Clerk"))
    game.me.choose("Jinx")
    return game


BROKEN = [CannotHire, RefusesLate, CannotShow, NeverAsks]


@pytest.mark.parametrize("game_class", BROKEN)
def test_a_rule_that_fails_rolls_back_and_play_goes_on(game_class):
    game = jinxed(game_class, strict=False)
    assert (game.me.hand, game.log) == (
        ["Jinx", "Clerk"],
        ["None A rule failed, so the last move was taken back."],
    )
    game.me.choose("Clerk")
    assert game.me.staff == ["Clerk"]
    assert as_bytes(Match.resume(game.terms, game.match.steps).view(0)) == as_bytes(game.me.view())


@pytest.mark.parametrize("game_class", BROKEN)
def test_a_rule_that_fails_is_an_error_when_strict(game_class):
    with pytest.raises(RuleError):
        jinxed(game_class, strict=True)


def feeding_triggers(strict):
    game = variant(Echoing, strict=strict)
    game.me.staff(*(character(name, effect="when a card guards: draw 2") for name in ("Ping", "Pong")))
    game.me.hand(character("Spark", effect="when played: draw 2"))
    game.me.choose("Spark")
    return game


class Echoing(Negica):
    def draw(self, seat, count, rule):
        if count == 2:
            self.emit(Event("guards", seat, self.cards("staff", 0)[0].id))
        return (yield from super().draw(seat, count, rule))


def test_triggers_that_feed_each_other_roll_back_and_can_be_skipped():
    game = feeding_triggers(strict=False)
    for _ in range(2):
        assert (game.me.hand, len(game.me.deck)) == (["Spark"], 10)
        assert "went round without end" in game.log[-1]
        game.me.choose("skip_effect", "Spark")
    assert game.me.staff == ["Ping", "Pong", "Spark"]
    assert game.me.hand == ["Extra", "Extra"]


def test_triggers_that_feed_each_other_are_an_error_when_strict():
    with pytest.raises(RuleError, match="without end"):
        feeding_triggers(strict=True)


def test_a_failing_effect_that_already_waits_on_the_chain_can_be_skipped():
    game = variant(CannotDraw, strict=False)
    game.foe.staff(character("Watcher"))
    game.foe.hand(command("Trick"))
    use(game, "draw 2")
    game.foe.choose("pass")
    assert game.log[-1].startswith("None The effect of Order failed")
    game.foe.choose("skip_effect", "pass")
    assert (game.me.infirmary, game.me.hand, game.me.asked) == (["Order"], [], True)


def test_a_trigger_that_fails_before_it_resolves_can_be_skipped():
    class CannotRest(Negica):
        def can_rest(self, card):
            raise KeyError(card)

    game = variant(CannotRest, strict=False)
    game.me.hand(character("Jinx", effect="when played: rest target character"))
    game.me.choose("Jinx", "skip_effect", "Jinx")
    assert game.me.staff == ["Jinx"]


def test_a_rule_that_fails_is_an_error_in_a_match_that_keeps_no_checkpoints():
    game = variant(CannotHire)
    game.me.hand(character("Jinx"))
    match = Match.start(game.terms, game.game.state, record=False, restorable=False)
    with pytest.raises(RuleError, match="KeyError: 'oops'"):
        match.answer(match.options[0])


def test_the_offer_to_skip_is_never_taken_by_the_room_and_survives_a_restart():
    game = variant(CannotDraw, "sabotage", strict=False, rules=["at the end of your turn: draw 2"])
    game.me.choose("pass")
    resumed = Match.resume(game.terms, game.match.steps)
    assert [option.verb for option in resumed.options] == ["pass", "skip_effect"]
    assert resumed.automatic_answer() is None


def test_a_skip_lasts_until_the_next_turn_ends():
    game = variant(CannotDraw, "sabotage", strict=False)
    run_event(game.me, project("Curse", effect="at the end of any player's turn: draw 2"))
    game.me.choose("pass", "skip_effect")
    game.pass_until("sabotage", turn=5)
    assert sum("failed" in line for line in game.log) == 1
    game.me.choose("pass")
    assert game.me.can("skip_effect")
