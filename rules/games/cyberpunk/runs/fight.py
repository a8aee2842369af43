"""The fight of a run: arrests, and then damage (C27, C28)."""

from collections.abc import Iterable

from rules.effects import incoming_damage, preventable
from rules.games.cyberpunk.game import Cyberpunk
from rules.games.cyberpunk.in_play import gear_on, stands
from rules.games.cyberpunk.runs.roles import is_saved, offer_arrest
from rules.games.cyberpunk.runs.run import DEFENCE, SENDER, SIDES, Run, facing, to_hurt
from rules.kernel import Card, Event, Flow, Option, pass_as, say


def fight(game: Cyberpunk, run: Run) -> Flow[None]:
    """C27: make the arrests, and then deal both sides' damage at once."""
    for side in SIDES:
        yield from offer_arrest(game, run, side)
    yield from game.settle()
    if not run.is_on():
        return
    damage = {side: run.damage_to(side) for side in (DEFENCE, SENDER)}
    hit: list[Card] = []
    for side, amount in damage.items():
        if amount:
            game.note("C27", f"damage_to_{side}", count=amount)
            dealers = run.team(facing(side)) if game.abilities.tracks and run.team(DEFENCE) else []
            for card in dealers:
                if card not in run.arresting and (offense := game.value(card, "short")):
                    game.emit(Event("deals_damage", card.seat, card.id, amount=offense))
            hurt = yield from _spread(game, run, side, amount)
            if not hurt:
                game.note("C28", "soaked")
            for card in hurt:
                incoming_damage(game, card, _needed(game, card), "C28")
            hit += hurt
    yield from wound(game, hit)


def _needed(game: Cyberpunk, runner: Card) -> int:
    """C28: return the damage that would hurt a runner, with what effects would prevent of it."""
    return to_hurt(game, runner) + preventable(game, runner)


def _spread(game: Cyberpunk, run: Run, side: str, damage: int) -> Flow[list[Card]]:
    """Ask who is dealt more than their defense, which is all that spreading damage decides.

    What is left over goes to one of those. Nobody need be picked if the team can soak it all.
    """
    hit: list[Card] = []

    def left() -> int:
        return damage - sum(_needed(game, card) for card in hit if card in run.team(side))

    def unhurt() -> dict[Card, int]:
        return {card: _needed(game, card) for card in run.team(side) if card not in hit}

    def options() -> list[Option]:
        rest, spare = unhurt(), left()
        found = [Option("hit", (card,), needed) for card, needed in rest.items() if needed <= spare]
        if len(rest) > 1 and sum(rest.values()) <= spare:
            found.insert(0, Option("hit_all"))
        if found and (hit or damage <= sum(rest.values()) - len(rest)):
            found.append(pass_as(say("option.spare_the_rest" if hit else "option.spare_all")))
        return found

    while True:
        option = yield from game.ask(
            run.seat_of(facing(side)),
            "C27",
            say("ask.spread", count=left()),
            options,
            barred=lambda: ((card, "C28") for card in unhurt()),
            about=hit,
            public=True,
        )
        if option is None:
            return hit
        hit += option.cards or unhurt()


def wound(game: Cyberpunk, runners: Iterable[Card]) -> Flow[None]:
    """C28: trash these runners, or equipment of theirs instead.

    All fall at once, so a medtech or a techie that is among them can still save a card.
    """
    lost: list[tuple[Card, str]] = []
    for runner in runners:
        if stands(runner, "runner"):
            card = yield from _what_takes_it(game, runner)
            if not (yield from is_saved(game, card)):
                lost.append((card, "falls" if card is runner else "shields"))
    for card, line in lost:
        yield from game.destroy(card, "C28", line)


def _what_takes_it(game: Cyberpunk, runner: Card) -> Flow[Card]:
    def pieces() -> list[Card]:
        return gear_on(game, runner, "equipment") if stands(runner, "runner") else []

    prompt = say("ask.sacrifice", card=runner)
    return (yield from game.choose(runner.seat, "C28", prompt, pieces, verb="lose", about=[runner])) or runner
