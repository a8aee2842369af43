"""The episodes phase: D14 to D19."""

from collections.abc import Iterator

from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.flash import after_playing, barred_in_hand, open_choice
from rules.games.doctor_who.fronts import Fronts
from rules.kernel import Card, Event, Flow, Option, pass_as, say

_TEAM = ("doctor", "assistant", "assistant")


def episodes_phase(game: Fronts, seat: int) -> Flow[None]:
    if not game.state.stage:
        yield from _play_episode(game, seat)
        game.enter("episodes", "solve")
        return
    option = yield from open_choice(
        game,
        seat,
        "D15",
        lambda: [Option("solve", (each,)) for each in game.episodes(seat, *ERAS) if _ways(game, seat, each)],
        lambda: ((each, "D16") for each in game.episodes(seat, *ERAS)),
        "ask.solve" if game.episodes(seat, *ERAS) else "ask.nothing_to_solve",
    )
    if option is not None:
        yield from _solve(game, seat, option.cards[0])


def start_working(game: Fronts, seat: int) -> None:
    """D19: the solver's episodes phase has passed."""
    for episode in game.episodes(seat, *ERAS):
        if not game.is_working(episode):
            episode.marks["working"] = 1
            game.note("D19", "starts_working", seat=seat, card=episode)
            game.emit(Event("starts", seat, episode.id))


def playable_episodes(game: Fronts, seat: int) -> list[Card]:
    """D14: the episodes in hand that the seat could play in this turn's zone."""
    if game.episodes(1 - seat, game.turn_zone):
        return []
    hand = game.cards("hand", seat)
    return [card for card in hand if card.face.type == "episode" and not game.forbids(seat, card)]


def _play_episode(game: Fronts, seat: int) -> Flow[None]:
    """D14. The player said whether they wanted to as they ended their preparation, which saves a tap."""
    zone, solver = game.turn_zone, 1 - seat
    if not game.cards("hand", seat) or game.episodes(solver, zone):
        return
    decline = pass_as(say("option.no_episode"))
    option = yield from game.ask(
        seat,
        "D14",
        say("ask.episode", seat=solver, zone=say(f"zone.{zone}")),
        lambda: [*(Option("episode", (card,)) for card in playable_episodes(game, seat)), decline],
        barred=lambda: barred_in_hand(game, seat),
        auto_pass="wants_episode" not in game.state.turn_memo,
    )
    if option is not None:
        card = option.cards[0]
        game.move(card, zone, "D14", "episode", to_seat=solver, by_seat=seat)
        yield from after_playing(game, seat, card)


def _supporters(game: Fronts, seat: int) -> dict[Card, int]:
    return {card: support for card in game.standing(seat, *ERAS) if (support := game.support_of(card))}


def _next_in_team(game: Fronts, seat: int, team: list[Card]) -> list[Card]:
    """D17: who can fill the next place so that the rest can be filled too. Nobody fills two."""
    free = [card for card in game.standing(seat, *ERAS) if card not in team]
    assistants = [card for card in free if card.face.has("traits", "assistant")]
    still_needed = len(_TEAM) - len(team) - 1
    fitting = (card for card in free if card.face.has("traits", _TEAM[len(team)]))
    return [card for card in fitting if len(assistants) - (card in assistants) >= still_needed]


def _ways(game: Fronts, seat: int, episode: Card) -> list[Option]:
    """D16: a try that cannot succeed is not offered."""
    if episode not in game.episodes(seat, *ERAS):
        return []
    needed, ways = game.value(episode, "solve"), []
    if sum(_supporters(game, seat).values()) >= needed:
        ways.append(Option("by_support", label=say("option.by_support", count=needed)))
    if _next_in_team(game, seat, []):
        ways.append(Option("by_doctor"))
    return ways


def _solve(game: Fronts, seat: int, episode: Card) -> Flow[None]:
    ways = _ways(game, seat, episode)
    way: Option | None = ways[0]
    if len(ways) > 1:
        prompt = say("ask.way", card=episode)
        way = yield from game.ask(seat, "D15", prompt, lambda: _ways(game, seat, episode), about=[episode])
    if way is None:
        return
    by_support = way.verb == "by_support"
    gather, rule = (_gather_support, "D16") if by_support else (_gather_team, "D17")
    solvers = yield from gather(game, seat, episode)
    if solvers is None or episode not in game.episodes(seat, *ERAS):
        return
    game.note("D15")
    game.note(rule, way.verb if solvers else None, seat=seat, cards=solvers)
    for card in solvers:
        game.rest(card, rule, None)
        game.emit(Event("solves", seat, card.id, episode.id))
    game.emit(Event("solved", seat, episode.id))
    game.send(episode, "discard", "D18", "solved", by_seat=seat)


def _own_creatures(game: Fronts, seat: int, chosen: list[Card], rule: str) -> Iterator[tuple[Card, str]]:
    lying = (card for zone in ERAS for card in game.cards(zone, seat))
    return ((card, rule) for card in lying if card.face.type == "creature" and card not in chosen)


def _gather_support(game: Fronts, seat: int, episode: Card) -> Flow[list[Card] | None]:
    """D16. The board reads the support so far from the cards that the question is about."""
    chosen: list[Card] = []

    def others() -> list[Card]:
        is_there = episode in game.episodes(seat, *ERAS)
        return [card for card in _supporters(game, seat) if is_there and card not in chosen]

    while episode in game.episodes(seat, *ERAS):
        able = _supporters(game, seat)
        chosen[:] = [card for card in chosen if card in able]
        gathered, needed = sum(able[card] for card in chosen), game.value(episode, "solve")
        if gathered >= needed:
            return chosen
        card = yield from game.choose(
            seat,
            "D16",
            say("ask.gather", card=episode, count=gathered, needed=needed),
            others,
            verb="gather",
            barred=lambda: _own_creatures(game, seat, chosen, "D16"),
            about=[episode, *chosen],
        )
        if card is None:
            break
        chosen.append(card)
    return None


def _gather_team(game: Fronts, seat: int, episode: Card) -> Flow[list[Card] | None]:
    team: list[Card] = []
    for place, trait in enumerate(_TEAM):
        card = yield from game.choose(
            seat,
            "D17",
            say(f"ask.{trait}", card=episode, number=place),
            lambda: _next_in_team(game, seat, team),
            verb="gather",
            barred=lambda: _own_creatures(game, seat, team, "D17"),
            about=[episode, *team],
        )
        if card is None:
            return None
        team.append(card)
    return team if all(card in game.standing(seat, *ERAS) for card in team) else None
