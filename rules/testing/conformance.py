"""What every ruleset must keep to, checked on one seeded random game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from rules.kernel import chance
from rules.kernel.decks import Deck
from rules.kernel.errors import Refusal
from rules.kernel.inputs import Concede, Failed, Tool, Undo
from rules.kernel.match import Match
from rules.kernel.record import Playback, Record
from rules.kernel.state import NO_CARD
from rules.kernel.terms import Player, Terms
from rules.kernel.tools import TOOLS
from rules.kernel.words import LANGUAGES, Panel, Text
from rules.testing.lint import missing_blanks
from rules.testing.secrecy import check_sample

_encode = msgspec.json.encode


def check_game(terms: Terms, seed: int, *, meddle: bool = False, max_steps: int = 400) -> Match:
    """Play at random and raise `AssertionError`, or `RuleError`, at the first thing that is wrong.

    With `meddle`, table tools, undos and concessions are mixed in.
    """
    rng = Random(seed)
    match = Match.start(terms, chance.seed_from("conformance", seed), strict=True)
    viewers = [*range(len(terms.teams)), None]
    seen: list[list[bytes]] = []
    restored: Match | None = None
    cards: dict[int, str] = {}
    while True:
        where = f"seed {seed}, step {match.step}"
        seen.append([_encode(match.view(seat, LANGUAGES[match.step % 2])) for seat in viewers])
        _check_table(match, cards, where)
        _check_question(match, where)
        check_sample(match, rng.randrange(len(terms.teams)), rng, where)
        if restored is not None:
            assert restored.steps[-1:] == match.steps[-1:], f"a restored match went another way: {where}"
        if match.result is not None or match.step >= max_steps:
            break
        if restored is None or rng.random() < 0.1:
            restored = Match.resume(terms, match.steps, strict=True)
            assert not restored.steps, f"a restored match stands elsewhere: {where}"
        _move(match, rng, meddle)
        made = match.steps[-1].input
        assert made is not None and not isinstance(made, Failed)
        restored.submit(made)  # type: ignore[arg-type]
        if isinstance(made, Undo):
            cards.clear()
    _check_record(match, seen, f"seed {seed}")
    return match


def _move(match: Match, rng: Random, meddle: bool) -> None:
    step, seats, luck = match.step, len(match.terms.teams), rng.random() if meddle else 1
    with suppress(Refusal):
        if luck < 0.001:
            match.submit(Concede(rng.randrange(seats), rng.choice(match.terms.ruleset.concessions)))
        elif luck < 0.03 and match.undo_steps():
            match.submit(Undo(rng.randrange(seats), rng.choice(match.undo_steps()[-8:])))
        elif luck < 0.15:
            match.submit(random_tool(match, rng))
    if match.step == step:
        match.answer(rng.choice(match.options), auto=match.forced is not None)


def random_tool(match: Match, rng: Random) -> Tool:
    """A tool that some seat could reach for, which the table may yet refuse."""
    game, ruleset = match.game, match.terms.ruleset
    seat, action = rng.choice(game.seats), rng.choice([each for each in TOOLS if each != "win"])
    in_sight = [card for card in game.cards_in(*game.terms.zones) if game.lies_in_sight(card) >> seat & 1]
    in_play = [card for card in in_sight if game.in_play(card)]
    names = {
        "add": [face.name.en for face in match.terms.cards.faces.values()],
        "counter": [counter.id for counter in ruleset.layout.counters],
        "value": [column.id for column in ruleset.columns],
    }

    def any_card() -> int:
        return rng.choice(rng.choice([in_play or in_sight, in_sight])).id if in_sight else NO_CARD

    return Tool(
        seat,
        action,
        card=any_card() if action != "counter" or rng.random() < 0.5 else NO_CARD,
        host=any_card(),
        zone=rng.choice(list(game.terms.zones)),
        holder=rng.choice([None, None, rng.choice(game.seats)]),
        name=rng.choice(names.get(action) or [""]),
        amount=rng.choice([1, 1, 2, -1]),
        face_down=rng.random() < 0.1,
    )


def _check_table(match: Match, before: dict[int, str], where: str) -> None:
    """Only the set-up and a tool bring new cards, and none ever leaves or changes its face."""
    game = match.game
    lying = game.cards_in(*game.terms.zones)
    assert sorted(card.id for card in lying) == sorted(game.by_id), (
        f"a card lies in two places or none: {where}"
    )
    now = {card.id: card.face.key for card in lying}
    assert before.items() <= now.items(), f"a card vanished: {where}"
    made = match.steps[-1].input
    may_add = game.state.turn <= 1 or not before or (isinstance(made, Tool) and made.action == "add")
    assert may_add or len(now) == len(before), f"a card appeared: {where}"
    before.update(now)
    for card in lying:
        assert card in game.cards(card.zone, card.seat), f"a card is not where it thinks: {where}"
        host = game.host_of(card)
        assert host is None or host in game.cards(card.zone, card.seat), f"a card left its host: {where}"


def _check_question(match: Match, where: str) -> None:
    if match.question is None:
        assert match.result is not None, f"no question and no result: {where}"
        return
    asked = match.view(match.question.seat).question
    assert asked is not None and asked.options, f"a question has no option: {where}"
    ids = Counter(option.id for option in asked.options)
    assert max(ids.values()) == 1, f"two options mean the same, {ids.most_common(1)}: {where}"
    for shown, option in zip(asked.options, match.options, strict=True):
        assert len(shown.cards) == len(option.cards), f"{shown.id} is about a card out of sight: {where}"


def _check_record(match: Match, seen: list[list[bytes]], where: str) -> None:
    record = msgspec.json.decode(_encode(match.record()), type=Record)
    playback, ruleset = Playback(record), match.terms.ruleset
    for step, views in enumerate(seen):
        for seat, live in zip([*range(len(views) - 1), None], views, strict=True):
            again = _encode(playback.view(step, seat, LANGUAGES[step % 2]))
            assert again == live, f"the record shows seat {seat} another step {step}: {where}"
    for each in record.steps:
        question = each.changes.moment.question
        cited = [line.rule for line in each.lines] + (
            [question.rule, *question.barred.values()] if question else []
        )
        assert set(cited) <= {None, *ruleset.rules}, f"no such rule among {cited}: {where}"
        for text in _texts(each):
            assert text.key in ruleset.words, f"words.toml lacks {text.key}: {where}"
            unfilled = missing_blanks(ruleset.words[text.key], text.args)
            assert not unfilled, f"{text.key} is not given {unfilled}: {where}"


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


def check_shuffles_apart(terms: Terms, other_deck: Deck, seed: int) -> None:
    """Giving seat 0 another deck must leave every other seat's cards in the same order."""
    players = (Player("Other", other_deck), *terms.setup.players[1:])
    changed = Terms(terms.ruleset, terms.cards, msgspec.structs.replace(terms.setup, players=players))

    def order(of: Terms) -> list[tuple[int, str, str]]:
        game = Match.start(of, chance.seed_from("conformance", seed), strict=True).game
        cards = [card for card in game.cards_in(*of.zones) if card.owner != 0]
        return [(card.owner, card.zone, card.face.key) for card in cards]

    assert order(terms) == order(changed), f"seat 0's deck changed another's shuffle: seed {seed}"
