"""What every ruleset must keep to, checked on one seeded random game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from rules.kernel import chance
from rules.kernel.cards.decks import Deck
from rules.kernel.errors import Refusal
from rules.kernel.flow.inputs import Answer, Concede, Input, Tool, Undo
from rules.kernel.flow.tools import TOOLS
from rules.kernel.layout import REMOVED
from rules.kernel.match.config import MatchConfig
from rules.kernel.match.match import Match
from rules.kernel.match.record import Playback, Record
from rules.kernel.table.config import Player
from rules.kernel.table.state import NO_CARD
from rules.kernel.words import LANGUAGES, Panel, Text
from rules.testing.coaching import check_coach
from rules.testing.faults import Fault, need
from rules.testing.lint import missing_blanks
from rules.testing.secrecy import EventCheck, check_sample

_MAX_REFUSALS = 200

_encode = msgspec.json.encode


def check_game(terms: MatchConfig, seed: int, *, meddle: bool = False, max_steps: int = 400) -> Match:
    """Play at random and raise `AssertionError`, or `RuleError`, at the first thing that is wrong.

    With `meddle`, table tools, undos and concessions are mixed in.
    """
    trial = Trial(terms, seed, meddle)
    try:
        return trial.play(max_steps)
    except Exception as error:
        error.add_note(f"seed {seed}, step {trial.step}")
        raise


class Trial:
    """One random game, checked at every step.

    When `play` has raised, `step` is where, and `match` holds the steps so far, if it was dealt.
    """

    def __init__(self, terms: MatchConfig, seed: int, with_tools: bool) -> None:
        self.terms, self.seed, self.with_tools = terms, seed, with_tools
        self.match: Match | None = None
        self.step = 0

    def play(self, max_steps: int) -> Match:
        """Play until the end or `max_steps`, and return the match."""
        terms, rng, coachs_rng = self.terms, Random(self.seed), Random(f"coach {self.seed}")
        match = self.match = Match.start(terms, chance.seed_from("conformance", self.seed), strict=True)
        viewers = [*range(len(terms.teams)), None]
        seen: list[list[bytes]] = []
        restored: Match | None = None
        cards: dict[int, str] = {}
        turn, events = 0, EventCheck()
        while True:
            self.step = match.step
            language = LANGUAGES[match.step % 2]
            views = [match.view(seat, language) for seat in viewers]
            seen.append([_encode(view) for view in views])
            events.check(match, views, language)
            _check_table(match, cards)
            _check_question(match)
            _check_words(match)
            check_sample(match, rng.randrange(len(terms.teams)), rng)
            check_coach(match, coachs_rng, turn_begins=match.game.state.turn != turn)
            turn = match.game.state.turn
            if restored is not None:
                same = restored.steps[-1:] == match.steps[-1:]
                need(same, "restoring", "a restored match went another way")
            if match.result is not None or match.step >= max_steps:
                break
            if restored is None or rng.random() < 0.1:
                restored = Match.resume(terms, match.steps, strict=True)
                need(not restored.steps, "restoring", "a restored match stands elsewhere")
            _move(match, rng, self.with_tools)
            _follow(restored, match.steps[-1].input)
            if isinstance(match.steps[-1].input, Undo):
                cards.clear()
        _check_record(match, seen)
        return match


def _move(match: Match, rng: Random, with_tools: bool) -> None:
    step, seats, luck = match.step, len(match.terms.teams), rng.random() if with_tools else 1
    with suppress(Refusal):
        if luck < 0.001:
            match.submit(Concede(rng.randrange(seats), rng.choice(match.terms.ruleset.concessions)))
        elif luck < 0.03 and match.undo_steps():
            match.submit(Undo(rng.randrange(seats), rng.choice(match.undo_steps()[-8:])))
        elif luck < 0.15:
            match.submit(random_tool(match, rng))
    if match.step == step and match.question is not None:
        match.answer(rng.choice(match.options), auto=match.automatic_answer() is not None)
    for _ in range(_MAX_REFUSALS):  # a game that is not `enforced` has only the tools
        if match.step != step:
            return
        with suppress(Refusal):
            match.submit(random_tool(match, rng))
    raise Fault("options", "there is no question, and no tool can be used")


def _follow(restored: Match, made: Input | None) -> None:
    assert isinstance(made, Answer | Concede | Tool | Undo)
    try:
        restored.submit(made)
    except Refusal as refusal:
        raise Fault("restoring", f"a restored match refused the same move: {refusal}") from None


def random_tool(match: Match, rng: Random) -> Tool:
    """Return a random use of a table tool, which the table may yet refuse."""
    game, ruleset = match.game, match.terms.ruleset
    seat, action = rng.choice(game.seats), rng.choice([each for each in TOOLS if each != "win"])
    likely = [card for card in game.cards_in(*game.terms.zones) if card.seen or card.face_down]
    in_sight = [card for card in likely if game.lies_in_sight(card) >> seat & 1]
    in_play = [card for card in in_sight if card.zone in game.terms.in_play]
    names = []
    if action == "add":
        names = [face.name.en for face in match.terms.cards.faces.values()]
    elif action in ("counter", "value"):
        names = [each.id for each in (ruleset.layout.counters if action == "counter" else ruleset.columns)]

    def any_card() -> int:
        return rng.choice(rng.choice([in_play or in_sight, in_sight])).id if in_sight else NO_CARD

    return Tool(
        seat,
        action,
        card=any_card() if action != "counter" or rng.random() < 0.5 else NO_CARD,
        host=any_card(),
        zone=rng.choice(list(game.terms.zones)),
        holder=rng.choice([None, None, rng.choice(game.seats)]),
        name=rng.choice(names or [""]),
        amount=rng.choice([1, 1, 2, -1]),
        face_down=rng.random() < 0.1,
    )


def _check_table(match: Match, before: dict[int, str]) -> None:
    """Check that cards come and go only through the table's methods, and that only copies change face."""
    game = match.game
    lying = game.cards_in(*game.terms.zones)
    every = [*lying, *game.state.zones.get(REMOVED, [[]])[0]]
    need(
        sorted(card.id for card in every) == sorted(game.by_id), "cards", "a card lies in two places or none"
    )
    now = {card.id: card.face.key for card in every} | (
        game.state.lasting.copies if game.state.lasting else {}
    )
    need(before.items() <= now.items(), "cards", "a card vanished")
    before.update(now)
    for card in lying:
        need(card in game.cards(card.zone, card.seat), "cards", "a card is not where it thinks")
        host = game.host_of(card)
        need(host is None or host in game.cards(card.zone, card.seat), "cards", "a card left its host")


def _check_question(match: Match) -> None:
    if match.question is None:
        need(match.result or not match.terms.ruleset.enforced, "options", "no question and no result")
        return
    asked = match.view(match.question.seat).question
    if asked is None or not asked.options:
        raise Fault("options", "a question has no option")
    [(id, count)] = Counter(option.id for option in asked.options).most_common(1)
    need(count == 1, "options", f"two options mean the same, {id}")
    for shown, option in zip(asked.options, match.options, strict=True):
        in_sight = len(shown.cards) == len(option.cards)
        need(in_sight, "options", f"the option {shown.verb} is about a card out of sight")


def _check_words(match: Match) -> None:
    step, ruleset = match.steps[-1], match.terms.ruleset
    question = step.changes.moment.question
    cited = [line.rule for line in step.lines]
    cited += [question.rule, *question.barred.values()] if question else []
    for rule in cited:
        need(rule is None or rule in ruleset.rules, "words", f"the rulebook has no such rule as {rule}")
    for id in {id for seat in step.changes.seats or () for id in seat.scores}:
        need(f"score.{id}" in ruleset.words, "words", f"words.toml lacks score.{id}")
    for text in _texts(step):
        need(text.key in ruleset.words, "words", f"words.toml lacks {text.key}")
        unfilled = missing_blanks(ruleset.words[text.key], text.args)
        need(not unfilled, "words", f"{text.key} is not given {unfilled}")


def _check_record(match: Match, seen: list[list[bytes]]) -> None:
    playback = Playback(msgspec.json.decode(_encode(match.record()), type=Record))
    for step, views in enumerate(seen):
        for seat, live in zip([*range(len(views) - 1), None], views, strict=True):
            again = _encode(playback.view(step, seat, LANGUAGES[step % 2]))
            need(again == live, "record", f"the record shows seat {seat} another step {step}")


def _texts(part: Any) -> Iterator[Text]:
    if isinstance(part, Text):
        yield part
    if isinstance(part, Text | Panel):
        part = part.args
    if isinstance(part, msgspec.Struct):
        part = msgspec.structs.astuple(part)
    if isinstance(part, dict | list | tuple):
        for each in part.values() if isinstance(part, dict) else part:
            yield from _texts(each)


def check_shuffles_apart(terms: MatchConfig, other_deck: Deck, seed: int) -> None:
    """Check that giving seat 0 another deck leaves every other seat's cards in the same order."""
    players = (Player("Other", other_deck), *terms.setup.players[1:])
    changed = MatchConfig(terms.ruleset, terms.cards, msgspec.structs.replace(terms.setup, players=players))

    def order(of: MatchConfig) -> list[tuple[int, str, str]]:
        game = Match.start(of, chance.seed_from("conformance", seed), strict=True).game
        cards = [card for card in game.cards_in(*of.zones) if card.owner != 0]
        return [(card.owner, card.zone, card.face.key) for card in cards]

    need(order(terms) == order(changed), "shuffle", "seat 0's deck changed another's shuffle")
