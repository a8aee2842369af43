"""Bots in games that have no coach."""

import asyncio
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
from msgspec.structs import replace as changed

from app.bots.learning import shipped
from app.bots.learning.background import BackgroundLearning
from app.bots.learning.coach import LearntCoach, Policy, pack, unpack
from app.bots.learning.options import kind_of
from app.bots.learning.policies import Policies, has_new_moves
from app.bots.learning.training import EFFORT_VARIABLE
from app.bots.players import Bot, QuickBot, SearchBot
from rules.catalog import TEMPLATES, add_folders, find_game, read_set
from rules.catalog.loading import load_folder
from rules.kernel import Move, OpenChoice, Phase, Turn, say
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.chance import seed_from
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.testing import bundled_terms, card, check_game, table
from rules.testing.secrecy import meaning
from tests.app.lab.test_lab_commands import call, timeless

SMALL_GAMES = Path(__file__).parents[2] / "rules" / "small_games"
[DUEL] = [each.ruleset for each in load_folder(SMALL_GAMES / "duel")]


@pytest.fixture
def builder():
    add_folders([SMALL_GAMES / "builder"])
    return bundled_terms(find_game("builder"))


def learnt(folder, config, jobs=1):
    """The policy, and each share that was reported on the way."""
    learning, shares = Policies(folder).learn([config], jobs), []
    try:
        while True:
            shares.append(next(learning))
    except StopIteration as end:
        return end.value, shares


def with_cell(config, name, column, text):
    rows = [
        {**row, "id": row["name"], column: text} if row["name"] == name else row for row in config.cards.rows
    ]
    return MatchConfig(config.ruleset, config.ruleset.read_cards(rows), config.setup)


def with_setup(config, **changes):
    """The same table, of a designer's own copy of a template."""
    setup = changed(config.ruleset.table_setup, id="c0ffee", **changes)
    cards = read_set("freeform", SetContents(config.cards.rows, setup))
    return MatchConfig(cards.ruleset, cards, config.setup)


def wins(config, policies, games):
    won = 0
    for number in range(games):
        deal, seat = divmod(number, 2)
        match = Match.start(config, seed_from(deal), record=False)
        bots = [QuickBot(seed_from(number, each), policies[each != seat]) for each in range(2)]
        while match.question:
            match.answer(bots[match.question.seat].choose(match))
        won += match.result.winners == (seat,)
    return won


def test_it_learns_that_a_costly_card_is_worthless(builder, tmp_path, monkeypatch):
    monkeypatch.setenv(EFFORT_VARIABLE, "8")
    config = with_cell(builder, "Crown", "effect", "when played: your opponent gains 1 fame")
    policy, _ = learnt(tmp_path, config)
    assert wins(config, [policy, pack(Policy())], 30) >= 22


def test_any_number_of_processes_learn_the_same_bytes(builder, tmp_path, monkeypatch):
    monkeypatch.setenv(EFFORT_VARIABLE, "5")
    monkeypatch.setenv("PYTHONHASHSEED", "7")
    alone, shares = learnt(tmp_path / "a", builder)
    assert unpack(alone).options and shares == sorted(shares) and shares[-1] == 1
    assert learnt(tmp_path / "b", builder, jobs=2)[0] == alone


def test_it_is_kept_until_something_that_a_rule_reads_changes(builder, tmp_path):
    policy, _ = learnt(tmp_path, builder)
    assert learnt(tmp_path, builder) == (policy, [])
    assert learnt(tmp_path, with_cell(builder, "Crown", "art", "👑")) == (policy, [])
    [kept] = tmp_path.iterdir()
    kept.write_bytes(policy[:-9])
    assert learnt(tmp_path, builder)[0] == policy == kept.read_bytes()
    assert learnt(tmp_path, with_cell(builder, "Crown", "cost", "1"))[0] != policy
    assert learnt(kept / "not a folder", builder)[0] == policy


def test_a_game_with_a_coach_learns_nothing(tmp_path):
    assert learnt(tmp_path, bundled_terms(find_game("negica"))) == (b"", [])


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_and_a_copy_of_it_need_no_learning(template, tmp_path):
    config = bundled_terms(find_game(template))
    policy, shares = learnt(tmp_path, config)
    assert unpack(policy).options and not shares
    assert learnt(tmp_path, with_setup(config)) == (policy, [])


def test_a_template_that_has_changed_since_its_policy_was_learnt_waits_for_nothing(tmp_path, monkeypatch):
    policy = unpack(shipped.shipped("shedding"))
    older = pack(changed(policy, origin=changed(policy.origin, rules="older", cards="older")))
    monkeypatch.setattr("app.bots.learning.policies.shipped", lambda template: older)
    assert learnt(tmp_path, bundled_terms(find_game("shedding"))) == (older, [])


def test_a_changed_template_is_learnt_from_its_policy(tmp_path):
    config = bundled_terms(find_game("shedding"))
    policy, shares = learnt(tmp_path, with_setup(config, opening_hand=1))
    assert shares and policy != shipped.shipped("shedding")
    assert unpack(policy).options.keys() >= unpack(shipped.shipped("shedding")).options.keys()


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_shipped_policy_knows_its_templates_questions_and_reads_no_hidden_card(template):
    """If too few are known, the features have been renamed: run `python -m bench.learning --ship`."""
    match, rng = Match.start(bundled_terms(find_game(template)), seed_from(0), record=False), Random(0)
    policy, known = unpack(shipped.shipped(template)), []
    coach, bot = LearntCoach(Policy(Everything())), Bot(b"seed")

    def rated(match):
        ratings = coach.rate(match.game, match.question, match.options)
        return dict(zip(map(meaning, match.options), ratings, strict=True))

    while match.question and len(known) < 20:
        if len(match.options) > 1:
            assert rated(match) == pytest.approx(rated(match.sample(match.question.seat, rng)))
            known.append(any(group.startswith(f"{kind_of(match.question)}/") for group in policy.options))
        match.answer(bot.choose(match))
    assert sum(known) > len(known) / 2


def test_a_command_learns_first_and_gives_the_same_figures_whatever_is_kept(tmp_path, monkeypatch):
    def sim(cache, players):
        monkeypatch.setenv("TEFUDA_CACHE", str(tmp_path / cache))
        flags = "--bots", "quick", "--games", 6, "--check", 0, "--jobs", 1, "--fresh", "--json"
        return timeless(call("sim", "shedding", "--option", f"players={players}", *flags).stdout)

    cold = sim("empty", 2)
    assert cold["games"] == 6 and len(list(tmp_path.glob("empty/bots/*"))) == 1
    sim("used", 4)
    assert cold == sim("empty", 2) == sim("used", 2)


def test_a_table_plays_with_the_last_version_while_the_next_is_learnt(builder, tmp_path):
    earlier, _ = learnt(tmp_path, builder)
    config, seen = with_cell(builder, "Crown", "cost", "1"), []

    async def play():
        learning, ended = BackgroundLearning(Policies(tmp_path)), asyncio.Event()

        def look():
            seen.append((learning.percent(config), learning.policy(config)))
            if seen[-1][0] is None:
                ended.set()

        learning.start(config, look)
        await asyncio.wait_for(ended.wait(), 600)
        await learning.close()

    asyncio.run(play())
    assert seen[0] == (0, earlier)
    assert seen[-1] == (None, learnt(tmp_path / "again", config)[0])


def small_duel(**changes):
    game = table(replace(DUEL, **changes), phase="main")
    game.me.set(life=3, mana=9)
    game.foe.set(life=8)
    game.me.deck("Guard")
    game.foe.deck("Guard")
    return game


@pytest.mark.parametrize("bot", [QuickBot, SearchBot])
@pytest.mark.parametrize("effect", ["lose the game", "lose 3 life", "destroy target enemy card; lose 3 life"])
def test_it_does_not_lose_at_once_however_much_it_likes_the_move(bot, effect):
    game = small_duel()
    game.me.hand(card("spell", "Pact", cost=0, effect=f"when played: {effect}"))
    game.foe.field("Guard", "Guard")
    match = game.start().match
    keen = Policy({"ask.main/cast/my hand": {"": 50}}, safe=["ask.main/cast"])
    assert max(LearntCoach(keen).rate(match.game, match.question, match.options)) > 30
    assert bot(b"seed", pack(keen)).choose(match).verb == "pass"


def test_it_does_not_lose_at_once_late_in_a_long_turn():
    game = small_duel()
    nothing = [
        card("spell", f"Idle {number}", cost=0, effect="when played: gain 0 life") for number in range(8)
    ]
    game.me.hand(card("spell", "Pact", cost=0, effect="when played: lose the game"), *nothing)
    match, turn = game.start().match, game.match.game.state.turn
    keen = pack(Policy({"ask.main/cast/my hand": {"": 50, "LoseTheGame": 50}}))
    while match.question and match.game.state.turn == turn:
        match.answer(QuickBot(b"seed", keen).choose(match))
    assert match.result is None


def turn_of(*moves):
    return Turn(lambda game: None, Phase("start"), Phase("main", OpenChoice("D3", moves)), rule="D2")


def test_it_tires_of_a_move_that_changes_nothing():
    match = small_duel(turn=turn_of(Move("fidget", "D3", lambda *_: None))).start().match
    turn = match.game.state.turn
    for _ in range(12):
        if match.game.state.turn == turn:
            match.answer(QuickBot(b"a new bot each time, as at a live table").choose(match))
    assert match.game.state.turn > turn


def test_only_a_new_move_needs_a_bot_of_its_own(builder):
    def with_moves(*verbs):
        ruleset = replace(builder.ruleset, turn=turn_of(*(Move(verb, "B2", print) for verb in verbs)))
        return MatchConfig(ruleset, builder.cards, builder.setup)

    assert has_new_moves(builder, with_moves("play", "buy", "sell"))
    assert not has_new_moves(builder, with_moves("play"))


def test_a_move_that_is_made_in_secret_is_a_move_too():
    config = bundled_terms(find_game("draft"))
    text = config.ruleset.table_setup.rules_text
    assert has_new_moves(config, with_setup(config, rules_text=text.replace("Keep", "Take")))


class Everything(dict):
    """Weights for every group and every feature, so that any feature which differs shows in the rating."""

    def __init__(self, depth=0):
        super().__init__(full=1)
        self.depth = depth

    def get(self, name, default=None):
        return Random(name).random() if self.depth else Everything(1)


@pytest.mark.parametrize("game", ["negica", "doctor-who"])
def test_no_feature_rests_on_a_hidden_card(game):
    coach = LearntCoach(changed(Policy(), options=Everything(), standing=Everything(1)))
    check_game(bundled_terms(replace(find_game(game), coach=coach)), seed=0, max_steps=80)


def test_before_any_learning_it_keeps_its_opening_hand():
    def set_up(game):
        game.deal_decks("D1")
        hand = game.take_top(0, 3, "D1")
        yield from game.choose(
            0, "D1", say("ask.main"), lambda: hand, verb="send_back", decline=say("option.no")
        )

    config = bundled_terms(replace(DUEL, turn=Turn(set_up, *DUEL.turn.phases, rule="D2")))
    match = Match.start(config, seed_from(0), record=False)
    assert match.game.state.turn == 0 and len(match.options) > 1
    assert QuickBot(b"seed", pack(Policy())).choose(match).verb == "pass"
