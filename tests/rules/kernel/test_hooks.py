"""What a game can hook into, and tables of more than two seats."""

from dataclasses import replace

import pytest

from rules.games.negica.ruleset import RULESET
from rules.games.negica.turn import Negica
from rules.kernel import ActionOver, Counter, Layout, Zone, say
from rules.kernel.errors import OutOfDate
from rules.kernel.table.values import Bonus
from rules.testing import table
from tests.rules.kernel.looks import as_bytes, cards_in_view, variant
from tests.rules.negica.cast import character, project, run_event


def test_a_card_in_hand_can_have_badges_for_those_who_see_it():
    class Badged(Negica):
        badged_zones = ("hand",)

        def badges(self, card):
            return [say("badge.guard")]

    game = variant(Badged)
    game.me.hand(character("Held"))
    game.me.infirmary(character("Fallen"))
    assert [badge.text for badge in cards_in_view(game.me.view(), "hand", 0)[0].badges] == ["Guard"]
    assert b"Guard" not in as_bytes(game.foe.view())


def test_a_bonus_can_give_a_rules_words_as_its_source():
    class Rewarding(Negica):
        def bonuses(self, card):
            return [Bonus("hp", 1, "column.affinity"), Bonus("hp", 1, "")]

    game = variant(Rewarding)
    game.me.staff(character("Clerk"))
    assert [bonus.source for bonus in cards_in_view(game.me.view("ja"), "staff", 0)[0].bonuses] == [
        "相性",
        None,
    ]


def test_an_attached_card_can_be_a_mere_part_of_its_host_to_effects():
    class Stacking(Negica):
        def stands_alone(self, card):
            return card.slot != "helper"

    game = variant(Stacking, rules=["always: all characters get +1 HP"])
    stall = run_event(game.me, project("Stall"), character("Boss"))
    aide, clerk = (
        game.me.events(character("Aide"), host=stall, slot="helper"),
        game.me.staff(character("Clerk")),
    )
    assert (aide.hp, clerk.hp) == (1, 2)


class PlaysOn(Negica):
    def concede(self, seat, what):
        self.state.out.append(seat)
        raise ActionOver


@pytest.fixture
def teams():
    old = RULESET.layout
    zones = (
        *old.zones,
        Zone("plans", "team"),
        Zone("chest", "owner", per="team"),
        Zone("notes", "owner", open_if="guard_rests"),
    )
    layout = Layout(zones, old.phases, (*old.counters, Counter("fame", "team")))
    ruleset = replace(RULESET, game=PlaysOn, layout=layout, teams=lambda _: (0, 1, 0, 1))
    return lambda **options: table(ruleset, "strategy", options=options)


def seeing(game, name):
    return [seat for seat in (0, 1, 2, 3, None) if name.encode() in as_bytes(game.match.view(seat))]


def test_team_mates_share_sight_zones_and_counters(teams):
    game = teams()
    game.me.plans(character("Scheme"))
    game.me.chest(character("Gold"))
    game.me.hand(character("Held"))
    game.me.set(fame=3)
    assert [seeing(game, name) for name in ("Scheme", "Gold", "Held")] == [[0, 2], [0, 2], [0]]
    assert (game.seats[2].chest, game.seats[2].plans) == (["Gold"], [])
    assert [seat.fame for seat in game.seats] == [3, 0, 3, 0]


@pytest.mark.parametrize(("is_open", "viewers"), [(False, [0]), (True, [0, 1, 2, 3, None])])
def test_a_house_rule_can_open_a_zone(teams, is_open, viewers):
    game = teams(guard_rests=is_open)
    game.me.notes(character("Diary"))
    assert seeing(game, "Diary") == viewers


def test_a_whole_team_wins(teams):
    game = teams()
    game.me.tool("win", holder=3)
    assert game.result.winners == (1, 3)


def test_a_seat_that_is_out_is_passed_over_and_cannot_concede_again(teams):
    game = teams()
    game.seats[1].concede()
    assert (game.game.next_seat(0), game.game.enemies(0), game.me.view().seats[1].out) == (2, [3], True)
    with pytest.raises(OutOfDate, match="already out"):
        game.seats[1].concede()
