"""The table: every change to the state goes through here, with the rule behind it.

A change takes `rule`, the id that the log cites, and `line`, the key of its sentence under
`[log]` in a `words.toml`. With `line=None` the change is counted but not spoken of. In a
recorded match it is also an event, whether or not it has a line.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from math import inf
from typing import Any, TypeVar

from rules.kernel import chance
from rules.kernel.cards.faces import Face
from rules.kernel.errors import RuleError
from rules.kernel.layout import EVERYONE, REMOVED
from rules.kernel.table.config import TableConfig
from rules.kernel.table.log import name_cards
from rules.kernel.table.observer import Observer
from rules.kernel.table.state import NO_CARD, NO_SEAT, Card, Modifier, State
from rules.kernel.table.trace import Trace
from rules.kernel.words import Text, say

T = TypeVar("T")
Rule = str | None
_Index = dict[int, dict[str, list[Card]]]  # a pile's face-up cards, by host, and by type or ""

MAX_WORK = 30_000  # in one move. An effect looking at one card is 1.
MAX_MODIFIERS = 2_000
MAX_TABLE = 10_000  # cards in one match, removed ones included
_WORK_OF_A_CHANGE = 15
_MODIFIERS_KEPT_APART = 100  # past so many, one that is like an earlier one is added to it


class Table:
    """The cards and counters of one match, and every way to change them."""

    _observer = Observer()

    resolving: tuple[int, int] | None = None
    """The card and line of the effect being carried out, which is blamed if a rule fails."""

    def __init__(self, terms: TableConfig, state: State) -> None:
        self.terms, self.state = terms, state
        self.options: dict[str, Any] = terms.options
        self.teams = terms.teams
        self.seats = range(len(terms.teams))
        self.trace = Trace(logging=False)
        self.by_id = {card.id: card for piles in state.zones.values() for pile in piles for card in pile}
        self.play_counts: dict[str, int] = defaultdict(int)
        self.seat_plays: dict[tuple[int, str], int] = defaultdict(int)  # by owner and face, as are the draws
        self.draw_counts: dict[tuple[int, str], int] = defaultdict(int)
        self._rule_counts: dict[Rule, int] = defaultdict(int)
        self._moved_under: Rule = None
        self._work_left = inf
        self._indexes: dict[str, dict[int, _Index]] = {}  # by zone and seat, until the zone changes
        self._piles = {
            id: [state.zones[id][holder] for holder in holders] for id, holders in terms.zone_holders.items()
        }
        if REMOVED in state.zones:
            self._piles[REMOVED] = state.zones[REMOVED] * len(self.seats)

    @property
    def rule_counts(self) -> Counter[Rule]:
        """How often each rule has taken effect."""
        return Counter(self._rule_counts)

    # Work: counted and not timed, so that a move is refused on every machine or on none.

    def _limit_work(self, limit: float) -> float:
        """Allow so much work from now on, and return what was left of the last limit."""
        changes = self.trace.changes * _WORK_OF_A_CHANGE
        left, self._work_left = self._work_left - changes, limit + changes
        return left

    def _count_work(self, amount: int) -> None:
        """Raise `RuleError` if this, and the changes to the table so far, go past the limit."""
        self._work_left = left = self._work_left - amount
        over = self.trace.changes * _WORK_OF_A_CHANGE - left
        # The rules get further than an effect does, since only an effect can be skipped.
        if over > 0 and (self.resolving or over > MAX_WORK // 2):
            raise RuleError(f"one move took more than {MAX_WORK:,} units of work")

    # Looking

    def cards(self, zone: str, seat: int) -> list[Card]:
        """A seat's zone, or its team's, attached cards included. Copy it before moving cards in a loop."""
        return self._piles[zone][seat]

    def cards_in(self, *zones: str) -> list[Card]:
        """The cards in these zones, whoever holds them."""
        found: list[Card] = []
        for zone in zones:
            for pile in self.state.zones[zone]:
                found += pile
        return found

    def in_play(self, card: Card) -> bool:
        """Return whether the card lies in a zone that is in play."""
        return card.zone in self.terms.in_play

    def attached(self, host: Card, slot: str | None = None) -> list[Card]:
        """Return the cards attached to a card, in one `slot` or in any."""
        found, id = [], host.id
        for card in self._piles[host.zone][host.seat]:
            if card.host == id and (slot is None or card.slot == slot):
                found.append(card)
        return found

    def face_up(self, zone: str, seat: int, type: str = "", host: int = NO_CARD) -> list[Card]:
        """Return a zone's face-up cards that are attached to nothing, or to the card with the id `host`.

        With `type`, only those of that type. The list comes from an index, so it must not be changed.
        """
        try:
            index = self._indexes[zone][seat]
        except KeyError:
            index = {}
            for card in self._piles[zone][seat]:
                if not card.face_down:
                    by_type = index.setdefault(card.host, {"": []})
                    by_type[""].append(card)
                    by_type.setdefault(card.face.type, []).append(card)
            if self.terms.zones[zone].sight == "all":  # a sample may swap the faces in any other
                self._indexes.setdefault(zone, {})[seat] = index
        return (host in index and index[host].get(type)) or []

    def host_of(self, card: Card) -> Card | None:
        """Return the card to which this one is attached."""
        return self.by_id.get(card.host)

    def counter(self, seat: int, name: str) -> int:
        """Return a seat's counter, or its team's or the table's."""
        return self.state.counters[name][self.terms.counter_holders[name][seat]]

    def lies_in_sight(self, card: Card) -> int:
        """The audience that sees the card lie there, be it face down."""
        if card.zone in self.terms.topmost and self._piles[card.zone][card.seat][-1] is not card:
            return card.shown
        return self.terms.audience[card.zone][card.seat] | card.shown

    # Telling

    def note(self, rule: Rule, line: str | None = None, /, **args: Any) -> None:
        """Count that a rule took effect, and with `line` say so in the log."""
        self._rule_counts[rule] += 1
        self.trace.changes += 1
        if line is not None and self.trace.lines is not None:
            self.trace.lines.append((rule, name_cards(Text(f"log.{line}", args))))

    def _change(self, rule: Rule, line: str | None, args: dict[str, Any], also: int = 0) -> None:
        self._rule_counts[rule] += 1
        self.trace.changes += 1
        if line is not None and self.trace.lines is not None:
            self.trace.lines.append((rule, name_cards(Text(f"log.{line}", args), also)))

    def count_play(self, card: Card) -> None:
        """Count a card as played. Call it as soon as the card has been moved."""
        self.play_counts[card.face.key] += 1
        self.seat_plays[card.owner, card.face.key] += 1
        if self.trace.events is not None:
            self.trace.events.played(self, card, self._moved_under)
        if card.face.text:
            self._queue_text(card, self._moved_under)

    def _queue_text(self, card: Card, rule: Rule) -> None:
        is_open = card.face.text and card.seen == EVERYONE and self.in_play(card)
        if is_open and rule is not None and card.id not in dict(self.state.by_hand):
            self.state.by_hand.append((card.id, rule))

    # Sight

    def _look_again(self, card: Card) -> int:
        """Work out who sees its face, and return who sees it lie there."""
        seen = in_sight = self.lies_in_sight(card)
        if card.face_down:
            seen &= 1 << card.seat | card.shown
        card.seen = seen
        if seen & ~card.known:
            self._learn(card, seen)
        return in_sight

    def _learn(self, card: Card, audience: int) -> None:
        """Some of this audience see a card that they did not know."""
        self.trace.surprised |= EVERYONE & ~card.known
        self.trace.saw |= audience & ~card.known
        card.known |= audience

    def show(self, cards: Iterable[Card], seat: int) -> None:
        """Let a seat look at cards until they move or are hidden again."""
        viewer, trace = 1 << seat, self.trace
        for card in cards:
            trace.changes += 1
            card.shown |= viewer
            card.seen |= viewer
            if card.looked:
                card.looked &= ~viewer
            if not card.known & viewer:
                self._learn(card, viewer)

    def look(self, cards: Iterable[Card], seat: int) -> None:
        """Like `show`, but by hand, and so also only until `stop_looking`."""
        for card in cards:
            if not card.seen >> seat & 1:
                self.show([card], seat)
                card.looked |= 1 << seat

    def stop_looking(self, seat: int) -> None:
        """End what `look` has let a seat see."""
        for card in self.by_id.values():
            if card.looked and card.looked >> seat & 1:
                self.trace.changes += 1
                card.looked &= ~(1 << seat)
                card.shown &= ~(1 << seat)
                self._look_again(card)

    def hide(self, cards: Iterable[Card]) -> None:
        """End what `show` has let anybody see of these cards."""
        for card in cards:
            if card.shown:
                self.trace.changes += 1
                card.shown = card.looked = 0
                self._look_again(card)

    def reveal(
        self, cards: Sequence[Card], rule: Rule, line: str = "revealed", *, to: int | None = None, **args: Any
    ) -> None:
        """Name cards in the log, to all or `to` one seat. They stay where they are."""
        audience = EVERYONE if to is None else 1 << to
        self._count_work(10 * len(cards))
        for card in cards:
            if audience & ~card.known:
                self._learn(card, audience)
        self._change(rule, line, {"cards": cards, **args}, audience)
        if self.trace.events is not None:
            self.trace.events.revealed(self, cards, rule, audience)

    def _lose_track(self, card: Card, pile: list[Card], saw_it_go: int) -> None:
        """A card was picked from a hidden pile. Those who did not look on cannot tell what remains."""
        for other in pile:
            if other.known != other.seen:
                other.known &= other.seen | (0 if other.face is card.face else saw_it_go)

    # Changing

    def deal(self, seat: int, zone: str, faces: Sequence[Face]) -> list[Card]:
        """Bring new cards to the table, in this order, the last on top. `zone` becomes their home."""
        cards = self._add_cards(seat, zone, faces)
        if self.trace.events is not None:
            self.trace.events.created(self, cards, None)
        return cards

    def _add_cards(self, seat: int, zone: str, faces: Sequence[Face]) -> list[Card]:
        first = len(self.by_id)
        # In the order of the list, a private id would say which card it is.
        ids = self.shuffled(list(range(first, first + len(faces))), seat, f"ids/{zone}")
        cards = [Card(id, face, seat, seat, zone, zone) for id, face in zip(ids, faces, strict=True)]
        self._piles[zone][seat] += cards
        self._indexes.pop(zone, None)
        self.by_id.update(zip(ids, cards, strict=True))
        if zone == "hand":
            for face in faces:
                self.draw_counts[seat, face.key] += 1
        if self.terms.audience[zone][seat]:
            for card in self._piles[zone][seat]:
                self._look_again(card)
        self._observer.faces_changed(cards)
        return cards

    def move(
        self,
        card: Card,
        zone: str,
        rule: Rule,
        line: str | None = "moved",
        *,
        to_seat: int | None = None,
        host: Card | None = None,
        slot: str = "",
        rested: bool | None = None,
        face_down: bool = False,
        bottom: bool = False,
        **args: Any,
    ) -> None:
        """Move a card to its owner's zone, or within play to its controller's, or to `to_seat`'s.

        With `host` it is attached, and goes to that card's side. What is attached to it follows:
        within play still attached, and otherwise each card on its own. Everyone learns the type
        of a card that is put `face_down` under a rule. The line has the blanks `seat`, `card`,
        `zone` and `host`, and names the card to those who saw it before or after.

        A card that was dealt to a shared zone belongs to whichever seat takes it into a zone of its own.
        """
        terms, left, from_seat, saw = self.terms, card.zone, card.seat, card.seen
        was_in_play = left in terms.in_play
        stays = was_in_play and zone in terms.in_play
        if left == REMOVED and not (
            self.state.lasting and self.state.lasting.set_aside.pop(card.id, None) is not None
        ):
            return
        if was_in_play and not stays:
            self._observer.card_leaving(card, rule)
        if host is not None:
            to_seat = host.seat
        elif to_seat is None:
            to_seat = card.seat if stays else card.owner
        followers = self.attached(card) if was_in_play else ()
        was_in_sight, turns_up = self.lies_in_sight(card), stays and card.face_down
        source, pile = self._piles[left][card.seat], self._piles[zone][to_seat]
        if source[-1] is card:
            source.pop()
        else:
            source.remove(card)
        if bottom:
            pile.insert(0, card)
        else:
            pile.append(card)
        if self._indexes:
            self._indexes.pop(left, None)
            self._indexes.pop(zone, None)
        if not stays:
            self._reset_card(card)
        self._moved_under = rule
        card.zone, card.seat, card.face_down = zone, to_seat, face_down
        card.shown = card.looked = 0
        card.host, card.slot = (NO_CARD, "") if host is None else (host.id, slot)
        card.known_type = card.face.type if face_down and rule is not None else ""
        if rested is not None:
            card.rested = rested
        self._observer.card_moved(card, left)
        if was_in_sight & ~self._look_again(card):
            self.trace.lost.add(card.id)
        if turns_up:
            self._queue_text(card, rule)
        if was_in_sight != EVERYONE and saw:
            card.known &= saw | card.seen
            self._lose_track(card, source, saw | card.seen)
        if card.home in terms.shared_zones and zone not in terms.shared_zones and not stays:
            self._set_owner(card, to_seat)
        if zone == "hand" and left != "hand":
            self.draw_counts[card.owner, card.face.key] += 1
        if left in terms.topmost or zone in terms.topmost:
            for other in source[-2:] + pile[-2:]:
                self._look_again(other)
        if self.trace.events is not None:
            self.trace.events.moved(self, card, rule, left, from_seat, was_in_sight, saw)
            args = {"seat": to_seat, "card": card, "zone": say(f"zone.{zone}"), "host": host, **args}
            args["card"] = name_cards(args["card"], saw)
        self._change(rule, line, args)
        for follower in followers:
            if stays:
                down, known_type = follower.face_down, follower.known_type
                self.move(follower, zone, rule, None, host=card, slot=follower.slot, face_down=down)
                follower.known_type = known_type
            else:
                self.move(follower, zone, rule, None)

    def create(
        self, seat: int, zone: str, name: str, rule: Rule, line: str | None = "created", *, count: int = 1
    ) -> list[Card]:
        """Make new copies of the set's card of this name, such as a token, in a seat's zone.

        Everybody learns of them. The line has the blanks `seat`, `cards` and `zone`.
        """
        face = self.terms.cards.named(name)
        if face is None:
            raise RuleError(f"the card set has no card named {name!r}")
        if len(self.by_id) + count > MAX_TABLE:
            raise RuleError(f"a match can have at most {MAX_TABLE:,} cards")
        self._count_work(10 * count)
        cards = self._add_cards(seat, zone, [face] * count)
        for card in cards:
            card.known, card.arrived = EVERYONE, self.state.turn
            if "deck" in self.terms.zones and zone not in self.terms.shared_zones:
                card.home = "deck"
        if self.trace.events is not None:
            self.trace.events.created(self, cards, rule, EVERYONE)
        if cards:
            self._change(rule, line, {"seat": seat, "cards": cards, "zone": say(f"zone.{zone}")}, EVERYONE)
        return cards

    def remove(self, card: Card, rule: Rule, line: str | None = "removed") -> None:
        """Take a card out of the match for good, with what is attached to it. It is in no zone any more.

        Nothing can move it again. The line has the blanks `seat` and `card`.
        """
        pile = self.state.zones.setdefault(REMOVED, [[]])[0]
        self._piles[REMOVED] = [pile] * len(self.seats)
        saw = card.seen
        self.move(card, REMOVED, rule, line, to_seat=card.seat)
        card.seen = card.shown = saw  # so that the log can still name it when its last effect resolves

    def change_owner(self, card: Card, seat: int, rule: Rule, line: str | None = "new_owner") -> None:
        """Make a card another seat's for good: it now returns to that seat's hand, deck and discard pile.

        It stays where it lies, so `move` it too. The line has the blanks `seat` and `card`.
        """
        self._set_owner(card, seat)
        if self.trace.events is not None:
            self.trace.events.changed(self, "owner_changed", card, rule, seat=seat)
        self._change(rule, line, {"seat": seat, "card": card})

    def _set_owner(self, card: Card, seat: int) -> None:
        """A card that everybody knows joins the seat's deck. Any other stays a secret among its old one."""
        if card.known == EVERYONE:
            card.first_owner = NO_SEAT
            if "deck" in self.terms.zones and "deck" not in self.terms.shared_zones:
                card.home = "deck"
        elif card.first_owner == NO_SEAT and card.home not in self.terms.shared_zones:
            card.first_owner = card.owner
        card.owner = seat

    def _reset_card(self, card: Card) -> None:
        if self.state.modifiers and (card.zone in self.terms.in_play or card.marks):
            self._keep_modifiers([each for each in self.state.modifiers if each.card != card.id])
        card.rested, card.arrived = False, self.state.turn
        if card.counters or card.marks:
            card.counters.clear()
            card.marks.clear()

    def take_top(
        self,
        seat: int,
        count: int,
        rule: Rule,
        line: str | None = "drew",
        deck: str = "deck",
        to: str = "hand",
    ) -> list[Card]:
        """Draw as many of `count` as there are. The line has the blanks `seat`, `count` and `cards`."""
        cards = self._piles[deck][seat][: -count - 1 : -1] if count > 0 else []
        for card in cards:
            self.move(card, to, rule, None, to_seat=seat)
        if cards and line is not None:
            self._rule_counts[rule] -= 1
            self._change(rule, line, {"seat": seat, "count": len(cards), "cards": cards})
        if to == "hand":
            self._observer.cards_drawn(seat, cards, rule)
        return cards

    def shuffle(self, zone: str, seat: int, rule: Rule, line: str | None = None) -> None:
        """Shuffle a seat's zone, so that nobody knows which card is where."""
        pile = self._piles[zone][seat]
        self.arrange(zone, seat, self.shuffled(pile, seat, f"shuffle/{zone}"))
        self._change(rule, line, {"seat": seat, "zone": say(f"zone.{zone}")})
        if self.trace.events is not None:
            self.trace.events.shuffled(self, zone, seat, rule)

    def arrange(self, zone: str, seat: int, cards: list[Card]) -> None:
        """Put a zone's own cards in another order, out of everyone's sight."""
        self._piles[zone][seat][:] = cards
        self._indexes.pop(zone, None)
        self.trace.changes += 1
        for card in cards:
            if card.known:  # whoever sees a card knows it
                card.known = card.shown = card.looked = card.seen = 0
        if self.trace.events is not None:
            self.trace.events.lose_sight_of(cards)
            self.trace.lost.update([card.id for card in cards])
        if self.terms.audience[zone][seat]:
            for card in cards:
                self._look_again(card)

    def rest(self, card: Card, rule: Rule, line: str | None = "rested", **args: Any) -> None:
        """Turn a card sideways. The line has the blanks `seat` and `card`."""
        was_ready, card.rested = not card.rested, True
        if self.trace.events is not None:
            self.trace.events.changed(self, "rested", card, rule)
        self._change(rule, line, {"seat": card.seat, "card": card, **args})
        if self._observer.tracks and was_ready:
            self._observer.card_turned(card, rule)

    def ready(self, card: Card, rule: Rule, line: str | None = "readied", **args: Any) -> None:
        """Turn a rested card upright. The line has the blanks `seat` and `card`."""
        was_rested, card.rested = card.rested, False
        if self.trace.events is not None:
            self.trace.events.changed(self, "readied", card, rule)
        self._change(rule, line, {"seat": card.seat, "card": card, **args})
        if self._observer.tracks and was_rested:
            self._observer.card_turned(card, rule)

    def flip(self, card: Card, face_down: bool, rule: Rule, line: str | None = "flipped") -> None:
        """Turn a card face down or face up where it lies."""
        saw = card.seen
        card.face_down, card.known_type = face_down, ""
        self._indexes.pop(card.zone, None)
        self._observer.card_moved(card, card.zone)
        self._look_again(card)
        self._queue_text(card, rule)
        self._change(rule, line, {"seat": card.seat, "card": card}, saw)
        if self.trace.events is not None:
            self.trace.events.changed(self, "turned_down" if face_down else "turned_up", card, rule, saw)

    def add_counters(
        self, holder: Card | int, name: str, amount: int, rule: Rule, line: str | None = "", **args: Any
    ) -> int:
        """Change a card's or a seat's counter, which stops at 0, and return by how much it changed.

        The line has the blanks `card` or `seat`, `counter`, `change`, `count` (unsigned) and `total`.
        """
        if isinstance(holder, Card):
            before = holder.counters.pop(name, 0)
            if total := max(0, before + amount):
                holder.counters[name] = total
            args = {"card": holder, **args}
        else:
            before = self.counter(holder, name)
            total = before + amount if name in self.terms.signed_counters else max(0, before + amount)
            self.state.counters[name][self.terms.counter_holders[name][holder]] = total
            args = {"seat": holder, **args}
        self._observer.counter_changed(name)
        if change := total - before:
            if line == "":
                line = "card_counter" if isinstance(holder, Card) else "seat_counter"
            if self.trace.events is not None:
                self.trace.events.counter_changed(self, holder, rule, name, change)
                args.update(counter=say(f"counter.{name}"), change=change, count=abs(change), total=total)
            self._change(rule, line, args)
            self._observer.counted(holder, name, change, rule)
        return change

    def modify(
        self, holder: Card | int, key: str, amount: int, until: str, rule: Rule, source: Card | None = None
    ) -> None:
        """Change a value until `expire(until)`, or until the card leaves play. "turn" expires by itself."""
        card, seat = (holder.id, holder.seat) if isinstance(holder, Card) else (NO_CARD, holder)
        by = source.face.key if source is not None and source.known == EVERYONE else ""
        added = Modifier(card, seat, key, amount, until, by)
        if len(self.state.modifiers) < _MODIFIERS_KEPT_APART or not self._merge_modifier(added):
            self.state.modifiers.append(added)
        self._observer.modifiers_changed(added)
        if self.trace.events is not None:
            self.trace.events.value_changed(self, holder, rule, key, amount)
        self._change(rule, None, {})

    def _merge_modifier(self, added: Modifier) -> bool:
        """Add a modifier to an equal one, if there is one, so that a boost every turn does not pile up."""
        modifiers, kind = self.state.modifiers, (added.seat, added.key, added.until, added.source)
        self._count_work(len(modifiers) // 16)
        for each in modifiers:
            if each.card == added.card and (each.seat, each.key, each.until, each.source) == kind:
                each.amount += added.amount
                return True
        if len(modifiers) >= MAX_MODIFIERS:
            raise RuleError(f"the table has {MAX_MODIFIERS:,} lasting changes")
        return False

    def expire(self, until: str) -> bool:
        """End the modifiers that last until then, and say whether there were any."""
        return self._keep_modifiers([each for each in self.state.modifiers if each.until != until])

    def _keep_modifiers(self, kept: list[Modifier]) -> bool:
        self._count_work(len(kept) // 2)
        if len(kept) == len(self.state.modifiers):
            return False
        self.state.modifiers = kept
        self._observer.modifiers_changed()
        return True

    # Chance: each seat and purpose has a stream of its own.

    def _random(self, seat: int | None, purpose: str, count: int) -> tuple[int, ...]:
        self._count_work(count)
        stream = f"{seat}/{purpose}"
        use = self.state.streams.get(stream, 0)
        self.state.streams[stream] = use + 1
        self.trace.surprised = EVERYONE
        self.trace.changes += 1
        return chance.numbers(self.state.seed, stream, use, count)

    def roll(self, seat: int | None, purpose: str, count: int = 1, sides: int = 6) -> list[int]:
        """Roll dice, each from 1 to `sides`. `purpose` names the stream that they come from."""
        self.trace.saw = EVERYONE
        rolls = [number % sides + 1 for number in self._random(seat, purpose, count)]
        if self.trace.events is not None:
            self.trace.events.rolled(self, seat, purpose, sides, rolls)
        return rolls

    def shuffled(self, items: list[T], seat: int | None, purpose: str) -> list[T]:
        """Return the items in a random order, as a new list."""
        return chance.ordered_by(items, self._random(seat, purpose, len(items)))
