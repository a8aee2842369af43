"""Events that every game has, and what has happened this turn."""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache

from rules.effects.phrases.advanced.bases import Remembers, Tracked
from rules.effects.phrases.cards import Cards, Fixed, One
from rules.effects.phrases.conditions import Condition, Measure, all_public
from rules.effects.phrases.groups import Group
from rules.effects.phrases.nouns import OTHER, CardCounter, Deed, Happening, SeatCounter
from rules.effects.phrases.players import Players
from rules.effects.runtime.context import Context
from rules.effects.syntax.parser import Entry
from rules.effects.syntax.phrase import Phrase, Term, write
from rules.kernel.table.state import Event

_IRREGULAR = {
    "is": "was", "are": "were", "has": "had", "have": "had", "become": "became", "choose": "chose",
    "deal": "dealt", "draw": "drew", "fall": "fell", "fight": "fought", "get": "got", "go": "went",
    "hit": "hit", "lead": "led", "leave": "left", "lose": "lost", "make": "made", "pay": "paid",
    "take": "took", "win": "won", "buy": "bought", "cast": "cast", "put": "put",
}  # fmt: skip


class TrackedHappening(Happening, Tracked, frozen=True):
    """An event of a card that the runtime reports, in a set that listens for it."""


class TrackedDeed(Deed, Tracked, frozen=True):
    """An event of a seat that the runtime reports, in a set that listens for it."""


class Happened(Term, frozen=True):
    """A `Happening` in the past tense."""


class Did(Term, frozen=True):
    """A `Deed` in the past tense."""


def counter_events(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Give the events of gaining and losing each of a game's counters."""
    for each in entries:
        if isinstance(each, SeatCounter | CardCounter):
            english = re.sub(r"\[([^]|~]*)\|([^]|~]*)[^]]*\]", r"[\2~\1]", each.english)
            name, japanese = f"[~a|an|one or more] {english}", each.wording("ja")
            if isinstance(each, SeatCounter):
                yield TrackedDeed(f"player_gains:{each.id}", f"[gains|gain] {name}", f"が{japanese}を得た")
                yield TrackedDeed(f"player_loses:{each.id}", f"[loses|lose] {name}", f"が{japanese}を失った")
            else:
                gets, loses = f"[gets|get~gains|gain] {name}", f"[loses|lose] {name}"
                yield TrackedHappening(f"card_gains:{each.id}", gets, f"に{japanese}が置かれた")
                yield TrackedHappening(f"card_loses:{each.id}", loses, f"から{japanese}が取り除かれた")


def from_play(entries: Iterable[Entry]) -> Entry:
    """Return the event of going from play to the discard pile, in a game's own words for that pile."""
    word = next(each for each in entries if isinstance(each, Happening) and each.id == "buried")
    return TrackedHappening("buried_from_play", f"{word.english} from play", f"が場から{word.japanese[1:]}")


def past_tenses(entries: Iterable[Entry]) -> Iterator[Entry]:
    """Give each of a game's events in the past tense, which the Japanese is in already."""
    seen = set()
    for each in entries:
        if isinstance(each, Happening | Deed) and (type(each), each.id) not in seen:  # a game's own is first
            seen.add((type(each), each.id))
            english = re.sub(r"^is\b", "[is|are]", each.english)
            verbs, bracket, rest = english.partition("]") if english.startswith("[") else (english, "", "")
            each_verb = r"(?:^|(?<=[\[|~]))[a-z]+" if bracket else "^[a-z]+"
            past = re.sub(each_verb, lambda found: _past(found[0]), verbs)
            kind = Happened if isinstance(each, Happening) else Did
            yield kind(each.id, past + bracket + rest, each.japanese)


def _past(verb: str) -> str:
    if verb not in _IRREGULAR:
        verb = re.sub(r"(?<=ch|sh|ss|go)es$|(?<!s)s$", "", verb)
    return _IRREGULAR.get(verb) or re.sub(r"e$", "", re.sub(r"(?<=[^aeiou])y$", "i", verb)) + "ed"


@lru_cache(maxsize=1024)
def _key(phrase: Phrase) -> str:
    return write(phrase, "en")


def this_turn(phrase: Remembers, ctx: Context, seats: Iterable[int], group: Group | None = None) -> list[int]:
    """Return the card of each event that the phrase has counted for some seats."""
    key = _key(phrase) + phrase.span(ctx)
    history = ctx.game.state.lasting.history if ctx.game.state.lasting else {}
    found = [id for seat in seats for id in history.get(f"{seat}/{key}", ())]
    if group is not None and ctx.source is not None and OTHER in group.traits:
        return [id for id in found if id != ctx.source.id]
    return found


def _describes(group: Group, ctx: Context, event: Event) -> bool:
    card = ctx.game.by_id.get(event.card)
    return card is not None and group.describes(ctx, card)


class HappenedTo(Condition, Remembers, frozen=True):
    """Holds if something has happened to a card this turn. A description is of the card as it was then."""

    cards: Cards
    happened: Happened
    en = "{cards} {happened} this turn"
    ja = "このターン[に~|、|中に]{cards}{happened}"
    sample = "when played: if an enemy card was played this turn, draw 1"

    def settled(self) -> Phrase | None:
        if isinstance(self.cards, One):
            return None if self.cards.group.within else self
        return self if isinstance(self.cards, Fixed) and all_public(self.cards) else None

    def event_name(self) -> str:
        return self.happened.id

    def counts(self, ctx: Context, event: Event) -> bool:
        return not isinstance(self.cards, One) or _describes(self.cards.group, ctx, event)

    def holds(self, ctx: Context) -> bool:
        if isinstance(self.cards, One):
            return bool(this_turn(self, ctx, [ctx.seat], self.cards.group))
        ids = this_turn(self, ctx, [ctx.seat])
        return any(card.id in ids for card in self.cards.every(ctx))


class NumberHappened(Measure, Remembers, frozen=True):
    group: Group
    happened: Happened
    en = "the number of {group!m} that {happened!m} this turn"
    ja = "このターン[に~|、|中に]{group}{happened}枚数"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def event_name(self) -> str:
        return self.happened.id

    def counts(self, ctx: Context, event: Event) -> bool:
        return _describes(self.group, ctx, event)

    def of(self, ctx: Context) -> int:
        return len(set(this_turn(self, ctx, [ctx.seat], self.group)))


class _ByPlayer(Remembers):
    """Counts each event for the seat that it is about."""

    __slots__ = ()

    def event_name(self) -> str:
        did = getattr(self, "did", None)
        return "played" if did is None else str(did.id)

    def counts(self, ctx: Context, event: Event) -> bool:
        group = getattr(self, "group", None)
        return event.seat == ctx.seat and (group is None or _describes(group, ctx, event))


class Played(Condition, _ByPlayer, frozen=True):
    players: Players
    group: Group
    en = "{players} [~has|have]played [a~an] {group!1} this turn"
    ja = "このターン[に~|、|中に]{players}が{group}を[プレイした~プレイしていた|プレイしている]"
    sample = "when played: if you played an other card this turn, draw 1"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def holds(self, ctx: Context) -> bool:
        return bool(this_turn(self, ctx, self.players.seats(ctx), self.group))


class NumberPlayed(Measure, _ByPlayer, frozen=True):
    players: Players
    group: Group
    en = "the number of {group!m} {players} [~has|have]played this turn"
    ja = "このターン[に~|、|中に]{players}がプレイした{group}の枚数"

    def settled(self) -> Phrase | None:
        return None if self.group.within else self

    def of(self, ctx: Context) -> int:
        return len(this_turn(self, ctx, self.players.seats(ctx), self.group))


class PlayerDid(Condition, _ByPlayer, frozen=True):
    players: Players
    did: Did
    en = "{players} {did} this turn"
    ja = "このターン[に~|、|中に]{players}{did}"

    def holds(self, ctx: Context) -> bool:
        return bool(this_turn(self, ctx, self.players.seats(ctx)))


class TimesDone(Measure, _ByPlayer, frozen=True):
    players: Players
    did: Did
    en = "the number of times {players} {did} this turn"
    ja = "このターン[に~|、|中に]{players}{did}回数"

    def of(self, ctx: Context) -> int:
        return len(this_turn(self, ctx, self.players.seats(ctx)))


DESTROYED_IN_BATTLE = TrackedHappening(
    "destroyed_in_battle", "[is|are] destroyed in battle", "が戦闘で破壊された"
)
"""The event of being destroyed `by` a card and not by an effect, for a game that has such battles."""

WORDS = (
    TrackedHappening("enters_play", "[enters|enter] play", "が場に出た"),
    TrackedHappening("leaves_play", "[leaves|leave] play", "が場を離れた"),
    TrackedHappening(
        "discarded", "[is|are] discarded [~from your hand|from hand]", "が[手札から~]捨てられた"
    ),
    TrackedHappening("buried", "[is|are] put into the discard pile", "が捨て札に置かれた"),
    TrackedHappening("destroys", "[destroys|destroy] a card", "がカードを破壊した"),
    TrackedHappening("rested", "[becomes|become] rested", "がレスト状態になった"),
    TrackedHappening("ready", "[becomes|become] ready", "がアクティブ状態になった"),
    TrackedDeed("draws_a_card", "[draws|draw] a card", "がカードを引いた"),
    TrackedDeed("discarded", "[discards|discard] a card", "が[手札~カード]を捨てた"),
    *(HappenedTo, NumberHappened, Played, NumberPlayed, PlayerDid, TimesDone),
)
