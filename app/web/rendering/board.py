"""What a board template is given: a view, ways to look things up in it, and its cards drawn."""

import re
from collections.abc import Callable, Sequence
from zlib import crc32

from markupsafe import Markup

from app.web.rendering.cues import Cue, cues_of
from app.web.rendering.faces import faces_of
from app.web.rendering.fields import Field, Group, lay_out, with_attached
from app.web.rendering.incremental.card_cache import CardCache
from app.web.rendering.pages import wording
from app.web.rendering.playing_cards import in_suit_order
from app.web.rendering.pronouns import in_third_person
from app.web.rendering.recap import Recap, ending_of, recap_of
from app.words import WORDS
from rules.kernel.flow.tools import MAX_AMOUNT
from rules.kernel.layout import Counter, Zone
from rules.kernel.views.display_data import DisplayData
from rules.kernel.views.score_changes import named_races
from rules.kernel.views.view import CardView, LineView, OptionView, QuestionView, View, ZoneView
from rules.kernel.views.viewer import LOG_LINES, face_view
from rules.kernel.words import Language

_UNNAMED_DIV = re.compile(r"\A\s*<div(?![^>]*\sid=)")
_HEALTH = ("health", "hp", "life", "toughness")


class Board:
    """A view of the table, with the look-ups and drawing that its templates need. They call it `b`.

    `me` is the seat at the bottom: the viewer's own, or for a spectator the first.

    A `live` board offers the viewer's options. `pile_url` is where a pile's cards can be fetched.
    `since` is the step that the page already shows, if that is known.
    """

    def __init__(
        self,
        view: View,
        display_data: DisplayData,
        language: Language,
        pile_url: str,
        live: bool,
        away: Sequence[int] = (),
        card_cache: CardCache | None = None,
        since: int | None = None,
        stand_ins: Sequence[int] = (),
        invited: Sequence[int] = (),
    ) -> None:
        self.stand_ins, self.invited = stand_ins, invited
        self.away, self._words, self.prints = away, display_data.words, display_data.faces
        self.view, self.layout, self.pile_url, self.live = view, display_data.layout, pile_url, live
        self.enforced, self.most_at_once = display_data.enforced, MAX_AMOUNT
        self.handles_cards = (
            live and not display_data.enforced and view.seat is not None and view.result is None
        )
        self.faces = faces_of(display_data, language)
        self.w = self.faces.w
        self.me = view.seat or 0
        seats = range(len(view.seats))
        self.others = [*seats[self.me + 1 :], *seats[: self.me]]
        question = view.question or QuestionView(-1)
        self.asked = question.seat if view.question else None
        self.options: list[OptionView] = (question.options or []) if live else []
        self.about: list[str] = question.about or []
        self.barred: dict[str, str] = (question.barred or {}) if live else {}
        self.targeted = {id for link in view.chain for id in link.targets}
        self.language: Language = language
        self._cards: dict[str, CardView] = {}
        self._zones: dict[str, ZoneView] = {}
        self._by_id: dict[str, list[ZoneView]] = {}
        for zone in view.zones:
            self._by_id.setdefault(zone.id, []).append(zone)
            self._index(zone, zone.cards)
        self._moves: dict[str, list[OptionView]] = {}
        for option in self.options:
            if option.cards:
                self._moves.setdefault(option.cards[0], []).append(option)
        self.highlights: dict[str, object] = {
            id: (self._moves.get(id), id in self.about, id in self.targeted, self.barred.get(id))
            for id in (*self._moves, *self.about, *self.targeted, *self.barred)
        }
        self.claimed: set[str] = set()
        self._display_data, self._since = display_data, since
        self._card_cache = card_cache or CardCache()
        self._card_cache.sweep(self._cards, len(self._cards))

    def _index(self, zone: ZoneView, cards: list[CardView]) -> None:
        for card in cards:
            self._cards[card.id], self._zones[card.id] = card, zone
            if card.attached:
                self._index(zone, card.attached)

    def draw_card(
        self,
        macro: Callable[..., str],
        card: CardView,
        counters: object = None,
        claim: bool = True,
        extra: str = "",
    ) -> Markup:
        """Return a card as HTML. Only its first drawing has its id and its moves, and that one is cached."""
        id, first = card.id, claim and card.id not in self.claimed

        def draw() -> Markup:
            face = self.faces.draw(card.face, self.values(card)) if card.face else Markup()
            if first:  # with an id, the face is not sent again when the card lights up
                face = Markup(_UNNAMED_DIV.sub(f'<div id="{id}-face"', face, 1))
            return Markup(macro(self, card, counters, first, extra, face))

        if not first:
            return draw()
        self.claimed.add(id)
        zone = self._zones[id]
        inputs = self.highlights.get(id), card, zone.id, zone.seat, zone.team, counters, extra
        return self._card_cache.html(id, inputs, draw)

    def printed(self, key: str) -> Markup:
        """Return the face of a card of the set, as it is printed."""
        return self.faces.draw(face_view(self._display_data, key, self.language))

    def recap(self) -> Recap:
        """Return what has happened since the viewer's last answer."""
        return recap_of(self.view)

    def ending(self) -> list[LineView]:
        """Return the lines that say what ended the match."""
        return ending_of(self.view)

    def cues(self) -> list[Cue]:
        """Return what there is to animate since the step that the page shows."""
        in_play = {zone.id for zone in self.layout.zones if zone.in_play}
        return cues_of(self.view, self._since, in_play, lambda key: self.word(key) or key.partition(".")[2])

    def wounded(self, card: CardView) -> str | None:
        """Return the column from which a card's damage is taken, if it has damage and such a column."""
        if not self.enforced or not card.counters.get("damage"):
            return None
        return next((column for column in _HEALTH if column in card.values), None)

    def values(self, card: CardView) -> dict[str, int]:
        """Return the numbers that a card shows: as they stand, with the health that it has left."""
        column = self.wounded(card)
        return (
            card.values | {column: card.values[column] - card.counters["damage"]} if column else card.values
        )

    def group(
        self,
        id: str,
        seat: int,
        label: str | None = None,
        cards: Sequence[CardView] | None = None,
        lead: str = "",
    ) -> Group:
        """Return a zone as a group for `field`, under its own name and with all its cards unless given."""
        zone = self.zone(id, seat)
        label = self.w(f"zone.{id}") if label is None else label
        unseen = zone.count - len(zone.cards) if cards is None else 0
        return Group(f"zone-{id}-{seat}", label, zone.cards if cards is None else cards, lead, unseen)

    def top_of(self, id: str, seat: int, label: str) -> Group:
        """Return a pile as a group of one card: its top one, or a back if none is in sight."""
        zone = self.zone(id, seat)
        return Group(
            f"zone-{id}-{seat}", label, zone.cards[-1:], unseen=int(zone.count > 0 and not zone.cards)
        )

    def loose(self, id: str, cards: Sequence[CardView], unseen: int = 0) -> Group:
        """Return any cards as a group with no label, followed by `unseen` backs."""
        return Group(id, "", cards, unseen=unseen)

    def field(
        self, groups: Sequence[Group], stacks: bool = True, folds: bool = True, least: int = 1
    ) -> Field:
        """Lay groups out for `ui.field`. Copies stack, and on a crowded phone attached cards fold away."""
        return lay_out(groups, self._highlight, stacks, folds, least)

    def _highlight(self, card: CardView) -> tuple[object, ...]:
        marks = [move.label for move in self.moves(card)], card.id in self.about, card.id in self.targeted
        return marks if any(marks) else ()

    def races(self) -> list[str]:
        """Return the scores and counters that the game names as deciding it."""
        return named_races(self._words)

    def in_focus(self) -> int | None:
        """Return the opponent whose cards a phone shows, of several: the one who acts, or else the next."""
        playing = [seat for seat in self.others if not self.view.seats[seat].out]
        return next((seat for seat in (self.view.turn_seat, self.asked, *playing) if seat in playing), None)

    def zone(self, id: str, seat: int) -> ZoneView:
        """A seat's zone, or the one that it shares."""
        zones = self._by_id[id]
        if seat < len(zones) and zones[seat].seat == seat:
            return zones[seat]
        return next(zone for zone in zones if seat in self.holders(zone))

    def holder(self, part: Zone | Counter, seat: int) -> int:
        """Of the seats that share a zone or counter with this one, the viewer's, or else the first."""
        if part.per == "seat":
            return seat
        seats = self.view.seats
        candidates = (self.me, *range(len(seats)))
        return next(
            each for each in candidates if part.per == "table" or seats[each].team == seats[seat].team
        )

    def sees_into(self, zone: Zone, seat: int) -> bool:
        """Whether the viewer sees all of a zone as a matter of course."""
        me, seats = self.view.seat, self.view.seats
        if me is None or zone.sight not in ("owner", "team"):
            return zone.sight == "all"
        return me == self.holder(zone, seat) or (zone.sight == "team" and seats[me].team == seats[seat].team)

    def numbers_in_play(self) -> list[str]:
        """The number columns of the cards that the viewer sees in play."""
        in_play = {zone.id for zone in self.layout.zones if zone.in_play}
        cards = (card for card in self._cards.values() if self._zones[card.id].id in in_play)
        return list(dict.fromkeys(column for card in cards for column in card.values))

    def holders(self, zone: ZoneView) -> list[int]:
        """Return the seats to which a zone belongs."""
        seats = enumerate(self.view.seats)
        return [seat for seat, each in seats if zone.seat == seat or zone.team in (each.team, None)]

    def card(self, id: str | None) -> CardView | None:
        """The card that a panel or the chain names, if it lies in sight."""
        return self._cards.get(id or "")

    def cards_in_sight(self) -> list[tuple[ZoneView, list[CardView]]]:
        """Return each zone that shows cards, with those cards and what is attached to them."""
        return [(zone, with_attached(zone.cards)) for zone in self.view.zones if zone.cards]

    def holder_name(self, zone: ZoneView) -> str:
        """Return the names of a zone's holders, as one label."""
        return " + ".join(self.seat_names(self.holders(zone)))

    def zone_of(self, card: CardView) -> ZoneView:
        """Return the zone in which a card lies."""
        return self._zones[card.id]

    def look_of(self, card: CardView) -> str:
        """A digest of where a card lies and how it stands, by which a page marks what has changed."""
        zone = self._zones[card.id]
        place = (zone.id, zone.seat, zone.team, card.slot)
        return f"{crc32(repr((place, card.name, card.rested, card.counters, card.values)).encode()):x}"

    def teams_of(self, seats: Sequence[int]) -> set[int]:
        """Return the teams of these seats."""
        return {self.view.seats[seat].team for seat in seats}

    def slots(self) -> list[str]:
        """The ways in which one card can be attached to another: the game's words under `[slot]`."""
        return [key.removeprefix("slot.") for key in self._words if key.startswith("slot.")]

    def help(self, term: str, seat: int | None = None) -> str:
        """What a term means, if the game explains it under `[help]`, or else the term itself."""
        text = self.word(f"help.{term}")
        if text is None:
            return self.w(term)
        return text if seat is None else self.said_of(seat, text)

    def said_of(self, seat: int, text: str) -> str:
        """Reword a text that says "you" to its holder, if that is not the viewer."""
        return text if seat == self.view.seat else in_third_person(text, self.language)

    def barring_rules(self) -> list[str]:
        """Return the rules that keep some card from being used."""
        return sorted(set(self.barred.values()))

    def why_barred(self, rule: str) -> str:
        """Return the sentence that says how a rule keeps a card from being used."""
        if reason := self.word(f"barred.{rule}"):
            return f"{reason} ({rule})"
        return self.word("board.barred") or wording(WORDS, self.language)("table.barred", rule=rule)

    def log_is_cut(self) -> bool:
        """Return whether the view's log may lack earlier lines."""
        return len(self.view.log) >= LOG_LINES

    def undone_steps(self) -> set[int]:
        """The steps in the log that an undo has taken back."""
        undos = [(line.undoes, line.step) for line in self.view.log if line.undoes is not None]
        return {line.step for line in self.view.log if any(to < line.step < at for to, at in undos)}

    def word(self, key: str) -> str | None:
        """A word that the game may or may not have."""
        return self.w(key) if key in self._words else None

    def names(self, ids: Sequence[str]) -> list[str]:
        """Return the names of the cards with these handles, as far as the viewer sees them."""
        return [self._cards[id].name or self.w("unseen_card") for id in ids]

    def seat_names(self, seats: Sequence[int]) -> list[str]:
        """Return the players' names for these seats."""
        return [self.view.seats[seat].name for seat in seats]

    def open_hands(self) -> list[tuple[int, list[CardView]]]:
        """The viewer's own hand, then the others that they can see into."""
        if not any(zone.id == "hand" for zone in self.layout.zones):
            return []
        hands = [(seat, in_suit_order(self.zone("hand", seat).cards)) for seat in (self.me, *self.others)]
        return [(seat, cards) for seat, cards in hands if cards or seat == self.view.seat]

    def copies(self, card: CardView) -> int:
        """How many cards an option in the tray stands for: a search offers copies once."""
        alike = [
            each for each in self.zone_of(card).cards if each.name == card.name and each.id not in self.about
        ]
        return len(alike) if sum(each.id in self._moves for each in alike) == 1 else 1

    def moves(self, card: CardView) -> list[OptionView]:
        """Return the options that are made with a card."""
        return self._moves.get(card.id, [])

    def undrawn(self) -> list[CardView]:
        """Cards that have moves and that the board left out: in a pile, say. They go in the tray."""
        return [self._cards[id] for id in self._moves if id not in self.claimed]

    def buttons(self) -> list[OptionView]:
        """Options on no card. If every option would be behind a card's menu, those are buttons too."""
        plain = [option for option in self.options if not option.cards]
        in_sight = plain or any(len(moves) == 1 for moves in self._moves.values())
        return plain if in_sight else self.options
