"""The episodes phase: D14 to D19."""

from collections.abc import Iterator, Sequence

from rules.games.doctor_who.eras import ERAS
from rules.games.doctor_who.flash import FLASH, USE_ABILITY, announce_play, barred_in_hand, forget_play
from rules.games.doctor_who.game import DoctorWho, about_zone
from rules.kernel import (
    Automatic,
    Card,
    Event,
    Flow,
    Move,
    OpenChoice,
    Option,
    Phase,
    Responses,
    RestingCost,
    Text,
    pass_as,
    say,
)

TEAM = ("doctor", "assistant", "assistant")
_NO_EPISODE = pass_as(say("option.no_episode"))


def playable_episodes(game: DoctorWho, seat: int) -> list[Card]:
    """D14: return the episodes in hand that the seat could play in this turn's zone."""
    held = [card for card in game.cards("hand", seat) if card.face.type == "episode"]
    if not held or game.episodes(1 - seat, game.this_turn.zone):
        return []
    return [card for card in held if not game.forbids(seat, card)]


def _play_episode(game: DoctorWho, seat: int) -> Flow[None]:
    """D14: offer to play an episode. The table waits only if the player asked to as preparation ended."""
    zone, solver = game.this_turn.zone, 1 - seat
    if not game.cards("hand", seat) or game.episodes(solver, zone):
        return
    option = yield from game.ask(
        seat,
        "D14",
        say("ask.episode", seat=solver, zone=say(f"zone.{zone}")),
        lambda: [*(Option("episode", (card,)) for card in playable_episodes(game, seat)), _NO_EPISODE],
        barred=lambda: barred_in_hand(game, seat),
        auto_pass=not game.this_turn.wants_episode,
    )
    if option is not None:
        game.move(option.card, zone, "D14", "episode", to_seat=solver, by_seat=seat)
        yield from announce_play(game, seat, option.card)


class _Solving(RestingCost[DoctorWho]):
    """A way to solve an episode by turning creatures sideways. `line` is its sentence in the log."""

    verb = "gather"
    line: str

    def payers(self, game: DoctorWho, seat: int, what: Card) -> list[Card]:
        return game.standing(seat, *ERAS)

    def barred(
        self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]
    ) -> Iterator[tuple[Card, str]]:
        return ((card, self.rule) for card in game.creatures(seat, *ERAS) if card not in cards)

    def rest(self, game: DoctorWho, seat: int, what: Card, cards: list[Card]) -> None:
        game.note("D15")
        game.note(self.rule, self.line if cards else None, seat=seat, cards=cards)
        for card in cards:
            game.rest(card, self.rule, None)
            game.emit(Event("solves", seat, card.id, what.id))


class _BySupport(_Solving):
    """D16: the creatures' support totals the solve number."""

    rule, line = "D16", "by_support"

    def owed(self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]) -> int:
        owed, payers = game.value(what, "solve"), self.payers(game, seat, what)
        for card in cards:
            if owed > 0 and card in payers:  # a table tool may have taken one that was picked
                owed -= game.support_of(card)
        return owed

    def candidates(self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]) -> list[Card]:
        payers = self.payers(game, seat, what) if what in game.episodes(seat, *ERAS) else []
        return [card for card in payers if card not in cards and game.support_of(card)]

    def prompt(self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]) -> Text:
        needed = game.value(what, "solve")
        return say("ask.gather", card=what, count=needed - self.owed(game, seat, what, cards), needed=needed)


class _ByDoctor(_Solving):
    """D17: a Doctor and two Assistants, picked in that order. Nobody fills two places."""

    rule, line = "D17", "by_doctor"

    def owed(self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]) -> int:
        return len(TEAM) - len(cards)

    def is_affordable(self, game: DoctorWho, seat: int, what: Card) -> bool:
        return bool(self.candidates(game, seat, what, []))

    def candidates(self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]) -> list[Card]:
        """Return who can fill the next place, and leave enough Assistants for the rest."""
        free = [card for card in self.payers(game, seat, what) if card not in cards]
        assistants = [card for card in free if card.face.has("traits", "assistant")]
        fitting = (card for card in free if card.face.has("traits", TEAM[len(cards)]))
        still_needed = len(TEAM) - len(cards) - 1
        return [card for card in fitting if len(assistants) - (card in assistants) >= still_needed]

    def prompt(self, game: DoctorWho, seat: int, what: Card, cards: Sequence[Card]) -> Text:
        return say(f"ask.{TEAM[len(cards)]}", card=what, number=len(cards))


_WAYS = {way.line: way for way in (_BySupport(), _ByDoctor())}


def _ways(game: DoctorWho, seat: int, episode: Card) -> list[Option]:
    """D16: return the ways in which the seat can solve an episode. A try that would fail is not offered."""
    if episode not in game.episodes(seat, *ERAS):
        return []
    return [
        Option(verb, label=say(f"option.{verb}", count=game.value(episode, "solve")))
        for verb, way in _WAYS.items()
        if way.is_affordable(game, seat, episode) and not game.has(episode, f"no_{verb}")
    ]


def _solve(game: DoctorWho, seat: int, option: Option) -> Flow[None]:
    """D15, D18: choose a way and the creatures, turn them sideways, and discard the episode."""
    forget_play(game, seat)
    episode = option.card
    ways = _ways(game, seat, episode)
    chosen: Option | None = ways[0]
    if len(ways) > 1:
        prompt = say("ask.way", card=episode)
        chosen = yield from game.ask(seat, "D15", prompt, lambda: _ways(game, seat, episode), about=[episode])
    if chosen is None:
        return
    way = _WAYS[chosen.verb]
    solvers = yield from way.choose(game, seat, episode)
    if (
        solvers is not None
        and episode in game.episodes(seat, *ERAS)
        and way.pay(game, seat, episode, solvers)
    ):
        game.emit(Event("solved", seat, episode.id))
        game.send(episode, "discard", "D18", "solved", by_seat=seat)


def _start_working(game: DoctorWho, seat: int) -> None:
    """D19: the episodes that the turn player has left unsolved start to work."""
    for episode in game.episodes(seat, *ERAS):
        if not game.is_working(episode):
            episode.marks["working"] = 1
            game.note("D19", "starts_working", seat=seat, card=episode)
            game.emit(Event("starts", seat, episode.id))


def _prompt(game: DoctorWho, seat: int) -> Text:
    key = "ask.solve" if game.episodes(seat, *ERAS) else "ask.nothing_to_solve"
    return about_zone(key, game.this_turn.zone)


_SOLVE = Move[DoctorWho](
    "solve",
    "D16",
    _solve,
    cards=lambda game, seat: game.episodes(seat, *ERAS),
    bars=lambda game, seat, episode: None if _ways(game, seat, episode) else "D16",
)

EPISODES = Phase[DoctorWho](
    "episodes",
    Automatic(_play_episode),
    OpenChoice("D15", (_SOLVE, USE_ABILITY, FLASH), stage="solve", prompt=_prompt, auto_pass=True),
    Automatic(forget_play),
    Responses(),
    Automatic(_start_working, stage="ended"),
)
