"""Random play with every tool, on a table with every kind of zone."""

from collections import Counter
from random import Random

import msgspec
import pytest

from rules.catalog import read_set
from rules.kernel import NO_CARD
from rules.kernel.cards.table_setup import SetContents
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Tool, Undo
from rules.kernel.flow.tools import needs_consent
from rules.kernel.match.forking import position_at
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback
from rules.kernel.match.replay_validation import check_record
from rules.testing import check_game
from rules.testing.lint import missing_blanks
from rules.testing.secrecy import check_sample
from tests.rules.freeform.tables import FREE, terms_for

ACTIONS = [action for action in FREE.toolbox.tools if action != "win"]
NAMES = {
    "counter": ["life", "round", "fame", "counter"],
    "value": ["power"],
    "label": ["x", ""],
    "add": ["Card 1", "Goblin"],
    "roll": ["d6", "2d6", "d2"],
    "take": ["top", "random"],
}


def any_tool(match, rng):
    game = match.game
    seat, action, zones = rng.choice(game.seats), rng.choice(ACTIONS), list(game.terms.zones)
    in_sight = [card for card in game.cards_in(*zones) if game.lies_in_sight(card) >> seat & 1]
    one = rng.choice(in_sight)
    beside = [card for card in in_sight if card in game.cards(one.zone, one.seat)]
    cards = rng.sample(beside, min(len(beside), rng.choice([0, 1, 1, 2, 3])))
    return Tool(
        seat, action, NO_CARD, rng.choice(in_sight).id, rng.choice(zones),
        rng.choice([None, None, rng.choice(game.seats)]), rng.choice(NAMES.get(action, [""])),
        rng.choice([1, 1, 2, 9]), rng.random() < 0.2, rng.random() < 0.3,
        tuple(card.id for card in cards), rng.choice(zones), rng.choice([None, seat]),
    )  # fmt: skip


def kept_from(game, seat):
    """The cards that lie with others, and that this seat does not see."""
    others = (card for card in game.by_id.values() if seat not in game.sharers(card.zone, card.seat))
    hidden = [card for card in game.by_id.values() if card.face_down and card.seat != seat]
    return [card for card in (*others, *hidden) if not card.known >> seat & 1]


@pytest.mark.parametrize(("seed", "players", "team_size"), [(1, 2, 1), (2, 4, 2), (3, 3, 1), (4, 1, 1)])
def test_no_tool_gives_a_secret_away_and_the_record_gives_it_all_back(seed, players, team_size):
    rng, terms = Random(seed), terms_for(players, team_size=team_size)
    match, used = Match.start(terms, seed_from("free", seed), strict=True), Counter()
    views = [match.view(0)]
    while match.step < 260:
        tool, game = any_tool(match, rng), match.game
        secrets = [] if needs_consent(game, tool) else kept_from(game, tool.seat)
        before = terms.encode(game.state)
        try:
            match.submit(Undo(0, rng.choice(match.undo_steps()[-20:])) if match.step % 40 == 39 else tool)
        except Refusal:
            assert terms.encode(game.state) == before, tool
            continue
        assert not any(card.known >> tool.seat & 1 for card in secrets), tool
        used[tool.action] += 1
        views.append(match.view(0))
        check_sample(match, rng.randrange(players), rng)
        for line in match.steps[-1].lines:
            assert not missing_blanks(terms.ruleset.words[line.text.key], line.text.args)
    assert len(used) >= len(ACTIONS) - 2
    record = match.record()
    check_record(record)
    playback = Playback(record)
    assert [playback.view(step, 0) for step in range(len(views))] == views
    resumed = Match.resume(terms, match.steps, strict=True)
    assert not resumed.steps and resumed.view(0) == views[-1]
    fork, whole = Match.branch(terms, position_at(record.steps, 150))
    assert whole and without_handles(fork.view(0)) == without_handles(views[150])


def without_handles(view):
    return [(zone.id, zone.count, [card.name for card in zone.cards]) for zone in view.zones]


def test_it_conforms():
    assert check_game(terms_for(3), 1, meddle=True, max_steps=100).step > 20


def test_a_replay_file_whose_table_is_broken_is_refused_in_words():
    rows, table_setup = terms_for().cards.rows, terms_for().ruleset.table_setup
    with pytest.raises(Refusal, match="table"):
        read_set(
            "freeform", SetContents(rows, msgspec.structs.replace(table_setup, zones=table_setup.zones[1:]))
        )
