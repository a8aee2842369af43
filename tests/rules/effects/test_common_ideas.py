"""Keywords, tokens, choices, costs, time and events are played in each bundled game, and in a written one."""

from typing import NamedTuple

import pytest

from rules.catalog import find_game
from rules.testing import card, dealt, table
from tests.rules.amaterasu.cast import yokai
from tests.rules.cyberpunk.cast import runner
from tests.rules.doctor_who.cast import creature, doctor_who
from tests.rules.effects.model_written.cards import go
from tests.rules.negica.cast import character, command, negica
from tests.rules.trino.cast import trino, unit


def minion(name, effect="", cost=0):
    return card("minion", name, cost=cost, attack=1, health=1, effect=effect)


def written(rows, **settings):
    """A written game's words come from its whole sheet, so it is read with all the rows at once."""
    spell = card("spell", "Spark", cost=9, effect="when played: draw 1")
    ruleset = find_game("duel").read_cards([spell, minion("Extra", cost=9), *rows]).ruleset
    game = table(ruleset, "main", **settings)
    for seat in game.seats:
        seat.set(life=20)
        seat.deck(*["Extra"] * 9)
    return game


def amaterasu(**settings):
    game = table("amaterasu", "prebattle", **settings)
    for seat in game.seats:
        seat.deck(*[yokai("Extra")] * 9)
    return game


def cyber(known):
    game = table("cyberpunk", "shopping", known=known)
    for seat in game.seats:
        seat.runs_deck(*[runner("Extra", cost=99)] * 20)
    return game


def who(**settings):
    game = doctor_who("preparation", stage="play", **settings)
    game.game.this_turn.zone = "past"
    return game


class Game(NamedTuple):
    """A game's table, and its usual card: how to make one, its zone, its noun, and a number that is 1."""

    table: object
    row: object
    zone: str
    noun: str
    stat: str
    deck: str = "deck"


GAMES = {
    "negica": Game(lambda **each: negica("strategy", **each), character, "staff", "character", "sabotage"),
    "trino": Game(lambda **each: trino("play", **each), unit, "field", "card", "top_right"),
    "amaterasu": Game(amaterasu, yokai, "field", "yokai", "attack"),
    "doctor-who": Game(who, creature, "past", "creature", "energy"),
    "cyberpunk": Game(
        cyber, lambda name, **each: runner(name, power=1, **each), "runners", "runner", "power", "runs_deck"
    ),
    "duel": Game(written, minion, "play", "minion", "attack"),
}


class Scene:
    """Seat 0 has `own`, with the lines under test, and `friend`. The other seat has `enemy`.

    The set also has a "Seed", a "Sprout" and any `more` rows.
    """

    def __init__(self, id, *lines, friend="", enemy="", more=()):
        self.of = GAMES[id]
        effects = {"Friend": friend, "Enemy": enemy, "Own": "\n".join(lines), "Seed": "", "Sprout": ""}
        effects["Idler"] = "activate: roll a die"  # so that the phase goes on
        rows = [*more, *(self.of.row(name, effect=text) for name, text in effects.items())]
        rows = [{**row, "effect": self.said(row.get("effect", ""))} for row in rows]
        names = [row["name"] for row in rows if row["type"] != "keyword"]
        self.game = game = written(rows, known=names) if id == "duel" else self.of.table(known=rows)
        self.friend, self.own, _ = getattr(game.me, self.of.zone)("Friend", "Own", "Idler")
        self.enemy = getattr(game.foe, self.of.zone)("Enemy")

    def said(self, text):
        stat, deck = (each.replace("_", " ") for each in (self.of.stat, self.of.deck))
        return text.format(noun=self.of.noun, stat=stat, deck=deck, grow=f"this gets +1 {stat} this turn")

    def use(self, *answers):
        go(self.game, ("activate", self.own), *answers)
        return self

    def size(self, piece):
        return getattr(piece, self.of.stat)

    def in_play(self, seat):
        return sorted(name for name in getattr(seat, self.of.zone) if name not in ("Idler", "Friend"))

    def seats_of_turns(self, count):
        """Go on as idly as can be, and return whose the next turns are."""
        game, seats, turn = self.game, [], self.game.turn
        while len(seats) < count:
            options = game.match.options
            game.match.answer(next((each for each in options if each.verb == "pass"), options[0]))
            if game.turn > turn:
                turn = game.turn
                seats.append(game.game.state.turn_seat)
        return seats


@pytest.fixture(params=GAMES)
def id(request):
    return request.param


# Keywords


def test_a_keyword_is_listed_given_asked_for_and_removed(id):
    scene = Scene(
        id,
        "Mighty 2",
        "activate: all your cards without Mighty gain Mighty 3 this turn; "
        "all enemy cards with Mighty lose Mighty this turn",
        enemy="Mighty 4",
        more=[card("keyword", "Mighty N", effect="always: this gets +N {stat}")],
    )
    cards = scene.own, scene.friend, scene.enemy
    assert [scene.size(each) for each in cards] == [3, 1, 5]
    scene.use()
    assert [scene.size(each) for each in cards] == [3, 4, 1]


# Tokens and copies


def test_tokens_are_made_and_cease_to_exist(id):
    scene = Scene(
        id,
        'activate: create 2 "Seed" tokens; '
        "create a token copy of target enemy {noun}; return a token card to hand",
    )
    scene.use(("choose", "Seed"))
    assert (scene.in_play(scene.game.me), scene.game.me.hand) == (["Enemy", "Own", "Seed"], [])


def test_a_card_becomes_a_copy_for_the_turn(id):
    scene = Scene(
        id,
        "activate: this becomes a copy of target enemy {noun} this turn",
        enemy="always: this gets +4 {stat}",
    )
    assert (scene.use().in_play(scene.game.me), scene.size(scene.own)) == (["Enemy"], 5)
    scene.seats_of_turns(1)
    assert scene.in_play(scene.game.me) == ["Own"]


def test_an_attached_card_helps_its_host(id):
    scene = Scene(
        id, "activate: attach this to target other {noun}", "always: the attached card gets +2 {stat}"
    )
    assert scene.use(("choose", "Friend")).size(scene.friend) == 3


def test_a_quoted_ability_is_given(id):
    scene = Scene(id, "activate: all your other cards gain “when you draw a card: {grow}” this turn; draw 1")
    assert [scene.use().size(scene.friend), scene.size(scene.own)] == [2, 1]


def test_a_card_is_set_aside_and_comes_back(id):
    scene = Scene(
        id,
        "activate: set target enemy {noun} aside",
        "when this leaves play: return the cards set aside with this to play",
        friend='activate: return a {noun} named "Own" to hand',
    )
    assert scene.use().in_play(scene.game.foe) == []
    go(scene.game, ("activate", "Friend"))
    assert scene.in_play(scene.game.foe) == ["Enemy"]


# Choices


def test_two_of_three_modes_are_chosen(id):
    scene = Scene(id, "activate: choose two — • {grow} • draw 1 • set target enemy {noun} aside")
    game = scene.use(("mode", "0"), ("mode", "2")).game
    assert (scene.size(scene.own), game.me.hand, scene.in_play(game.foe)) == (2, [], [])


def test_a_player_is_targeted_and_any_step_follows_either(id):
    scene = Scene(id, "activate: target player draws 2; either draw 1 or your opponent discards 1")
    game = scene.use(("player", "1"), ("mode", "1"), "discard").game
    assert (game.me.hand, game.foe.hand) == ([], ["Extra"])


def test_an_x_a_number_and_a_word_are_chosen(id):
    scene = Scene(id, "activate (discard X): this gets +X {stat} this turn")
    scene.game.me.hand(*["Seed"] * 3)
    assert scene.use(("number", "2"), "discard", "discard").size(scene.own) == 3
    scene = Scene(id, "activate: choose a number from 1 to 3; draw X")
    assert scene.use(("number", "3")).game.me.hand == ["Extra"] * 3
    scene = Scene(id, "activate: choose a card name; set all cards of the chosen card name aside")
    assert scene.use("Enemy").in_play(scene.game.foe) == [] and scene.in_play(scene.game.me) == ["Own"]


def test_any_of_the_top_cards_go_to_the_bottom(id):
    scene = Scene(
        id, "activate: look at the top 2 cards of your {deck}; put any number of them on the bottom"
    )
    deck = getattr(scene.game.me, scene.of.deck)
    deck("Sprout", "Seed")
    scene.use(("choose", "Seed")).game.me.choose("pass")
    bottom, *_, top = deck
    assert (bottom, top) == ("Seed", "Sprout")


# Costs


@pytest.mark.parametrize("id", ["negica", "trino", "cyberpunk", "duel"])  # the others have no costs
def test_a_cost_in_hand_is_raised_and_lowered(id):
    own = {"negica": command("Dear", cost="magic"), "trino": unit("Dear")}
    tax = "always: all enemy cards cost 1 more" * (id == "trino")
    for lines, can_play in (([], False), (["always: your cards cost 1 less"], True)):
        scene = Scene(id, *lines, enemy=tax, more=[own.get(id) or GAMES[id].row("Dear", cost=1)])
        scene.game.me.hand("Dear")
        assert any(scene.game.me.can(verb, "Dear") for verb in ("command", "play", "summon")) == can_play


# Time


@pytest.mark.parametrize("when", ["end of this", "start of the next"])
def test_a_step_waits_for_a_point_of_a_turn(id, when):
    scene = Scene(id, f"activate: choose an enemy card; at the {when} turn, set that card aside")
    assert scene.use().in_play(scene.game.foe) == ["Enemy"]
    scene.seats_of_turns(1)
    assert scene.in_play(scene.game.foe) == []


@pytest.mark.parametrize(
    ("id", "phase"),
    [
        ("negica", "sabotage"),
        ("trino", "battle"),
        ("amaterasu", "battle"),
        ("doctor-who", "combat"),
        ("cyberpunk", "action"),
    ],
)
def test_the_start_of_a_phase_comes_once_a_turn(id, phase):
    scene = Scene(id, f"at the {phase} phase of your turn: flip a coin")
    scene.seats_of_turns(2)
    assert sum("flips a coin" in line for line in scene.game.log) == 1


def test_a_card_knows_that_it_is_put_into_its_discard_pile(id):
    words = {
        "negica": "put into the infirmary",
        "amaterasu": "sent to the graveyard",
        "cyberpunk": "put into the trash",
    }
    event = words.get(id, "put into the discard pile")
    scene = Scene(
        id, "activate: discard this", *(f"when this is {event}{way}: draw 1" for way in ("", " from play"))
    )
    assert scene.use().game.me.hand == ["Extra"] * 2


def test_a_line_asks_what_has_happened_this_turn(id):
    ask = "if you drew a card this turn, {grow}; if an enemy {noun} left play this turn, {grow}"
    scene = Scene(id, f"activate: {ask}; draw 1; {ask}; return all enemy cards to hand; {ask}")
    assert scene.use().size(scene.own) == 4


@pytest.mark.parametrize(
    ("step", "seats"), [("take an extra turn", [0, 1, 0]), ("skip your next turn", [1, 1, 0])]
)
def test_turns_are_added_and_skipped(id, step, seats):
    assert Scene(id, f"activate: {step}").use().seats_of_turns(3) == seats


def test_the_start_of_the_game_knows_who_goes_first(id):
    game = dealt(
        id, rules=["at the start of the game: if you went second and it is the first turn, roll a die"]
    )
    while not game.turn:
        game.match.answer(game.match.options[-1])
    rolls = [line.split()[2] for line in game.log if "rolls a " in line]
    assert rolls == [str(1 - game.game.state.turn_seat)]


# Events


@pytest.mark.parametrize(
    ("event", "steps"),
    [
        ("you draw a card", "draw 1"),
        ("you discard a card", "draw 1; discard 1"),
        ("a friendly card enters play", 'create a "Seed" token'),
        ("an enemy card leaves play", "return all enemy cards to hand"),
    ],
)
def test_a_common_event_sets_off_a_trigger_that_asks(id, event, steps):
    scene = Scene(id, f"activate: {steps}", friend=f"when {event}: may {{grow}}")
    scene.game.me.choose(("activate", scene.own))
    go(scene.game)
    assert scene.size(scene.friend) == 2


@pytest.mark.parametrize(
    ("id", "event", "steps"),
    [
        ("negica", "a card gets customers", "put 2 customers on this"),
        ("negica", "a card loses customers", "put 3 customers on this; remove 2 customers from this"),
        ("trino", "you gain counters", "gain 2 counters"),
        ("trino", "you lose counters", "gain 3 counters; lose 2 counters"),
        ("cyberpunk", "you gain ops points", "gain 2 ops points"),
        ("cyberpunk", "a card gets therapy counters", "put 2 therapy counters on this"),
        ("duel", "you lose life", "lose 2 life"),
        (
            "negica",
            "a card takes damage",
            "prevent the next 1 damage to this this turn; deal 3 damage to this",
        ),
        ("trino", "a card deals damage", "prevent the next 1 damage to you this turn; deal 3 damage to you"),
        (
            "cyberpunk",
            "a card takes damage",
            "prevent the next 1 damage to this this turn; deal 3 damage to this",
        ),
        ("duel", "your opponent takes damage", "deal 2 damage to any enemy target"),
    ],
)
def test_counters_and_damage_tell_their_amount(id, event, steps):
    scene = Scene(
        id,
        f"activate: {steps}",
        friend=f"when {event}: this gets +X {{stat}} this turn, where X is that amount",
    )
    assert scene.use(*[("player", "1")] * ("any" in steps)).size(scene.friend) == 3
