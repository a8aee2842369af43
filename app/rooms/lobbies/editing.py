"""What people may change before the deal.

A typed deck list or extra rule is kept as typed even when it is wrong. The lobby shows why, and
the room does not start until it is mended.
"""

import copy
import secrets
import unicodedata
from collections.abc import Collection, Mapping
from contextlib import suppress
from datetime import UTC, datetime

from app.bots.players import find_bot
from app.replays.counting import TRIAL
from app.rooms.lobbies.decks import brought_deck
from app.rooms.visitor import SCRIPT, Visitor
from app.store.seating import Lobby, LobbySeat
from app.words import problem
from app.workshop.playable_sets import PlayableSet
from rules.kernel.cards.decks import MAX_CHARACTERS
from rules.kernel.cards.house_rules import read_options
from rules.kernel.errors import NotAllowed, OutOfDate, Refusal
from rules.kernel.match.ruleset import Ruleset

HINTS = "hints"  # the mark of a room that allows them
MAX_NAME = 40
MAX_RULES_TEXT = 20_000


def new_lobby(playable_set: PlayableSet, maker: str, options: Mapping[str, object]) -> Lobby:
    """Make an empty lobby for a card set. It gets its code when `Rooms` stores it."""
    ruleset = playable_set.ruleset
    chosen = read_options(ruleset.house_rules, options)
    seats = [LobbySeat(playable_set.usual_deck(seat)) for seat in range(len(ruleset.teams(chosen)))]
    return Lobby(
        "",
        ruleset.id,
        datetime.now(UTC),
        maker,
        seats,
        chosen,
        card_set=playable_set.id,
        set_version=playable_set.version,
    )


def for_players(ruleset: Ruleset, count: int) -> dict[str, object]:
    """Return the house rule by which a designer's game seats so many, if its number of players can change."""
    can_change = ruleset.table_setup and any(each.id == "players" for each in ruleset.house_rules)
    return {"players": count} if can_change else {}


def must_take_bots(ruleset: Ruleset) -> None:
    """Raise `Refusal` unless bots can play the game."""
    if not ruleset.enforced:
        raise Refusal.because("no_bots", game=ruleset.name)


def _within(text: str, limit: int) -> str:
    if len(text) > limit:
        raise Refusal(problem("too_long", limit=limit))
    return text.replace("\r\n", "\n")


def one_line(text: str, limit: int) -> str:
    """Return typed text as one printable line. Raises `Refusal` if it is longer than `limit`."""
    printable = (each for each in text if each.isspace() or unicodedata.category(each) not in ("Cc", "Cs"))
    return _within(" ".join("".join(printable).split()), limit)


def distinct_name(typed: str, default: str, others: Collection[str]) -> str:
    """A player's name, numbered if another has it: two of one name could not be told apart in the log."""
    name = one_line(typed, MAX_NAME) or default
    return next(each for each in (name, *(f"{name} {n}" for n in range(2, 9))) if each not in others)


def lobby_for_rematch(old: Lobby, swap: bool, teams: tuple[int, ...]) -> Lobby:
    """Make the lobby of a rematch.

    It has the same people and rules. With `swap`, each deck moves one team on, and loans end.
    """
    lobby = copy.deepcopy(old)
    lobby.created, lobby.status = datetime.now(UTC), "lobby"
    lobby.marks = [mark for mark in old.marks if mark in ("scripted", HINTS, TRIAL)]
    for seat, lobby_seat in enumerate(lobby.seats):
        lobby_seat.bot = None if lobby_seat.token else lobby_seat.bot  # a stand-in was for the old match
        if swap:
            other = old.seats[(seat + teams.count(0)) % len(teams)]
            lobby_seat.deck, lobby_seat.deck_list, lobby_seat.loans = other.deck, other.deck_list, {}
            lobby_seat.picks = [] if any(each.loans for each in old.seats) else other.picks
    return lobby


class LobbyEdit:
    """One visitor's changes to a lobby. A method that raises `Refusal` may leave it half changed."""

    def __init__(self, playable_set: PlayableSet, lobby: Lobby, visitor: Visitor) -> None:
        self.playable_set, self.lobby, self._visitor = playable_set, lobby, visitor

    def may_arrange(self) -> bool:
        """Whether the visitor may seat bots and start the match."""
        return self._visitor.may_arrange(self.lobby)

    def may_edit(self, seat: int) -> bool:
        """Whether the visitor may change a seat: their own, or a bot's if they may arrange the room."""
        if self._visitor == SCRIPT:
            return True
        is_bot = self.lobby.seats[seat].bot is not None
        return self.may_arrange() if is_bot else seat in self._visitor.seats(self.lobby)

    def may_pick_deck(self, seat: int) -> bool:
        """Return whether the visitor chooses a seat's deck. A shared one is up to whoever runs the room."""
        return (
            self.may_edit(seat) if self.playable_set.ruleset.has_own_decks else self._visitor.runs(self.lobby)
        )

    def _seats_with_deck(self, seat: int) -> list[LobbySeat]:
        """Return the seats that play a seat's deck, if the visitor may change it."""
        if self.playable_set.ruleset.has_own_decks:
            return [self._own(seat)]
        self._lobby_seat(seat)
        self._must_run()
        return self.lobby.seats

    def _empty_seat(self, seat: int) -> LobbySeat:
        if self.playable_set.ruleset.has_own_decks:
            return LobbySeat(self.playable_set.usual_deck(seat))
        return LobbySeat(self.lobby.seats[0].deck, deck_list=self.lobby.seats[0].deck_list)

    def _lobby_seat(self, seat: int) -> LobbySeat:
        if not 0 <= seat < len(self.lobby.seats):
            raise OutOfDate(problem("no_such_seat"))
        return self.lobby.seats[seat]

    def _free(self, seat: int) -> LobbySeat:
        if self._lobby_seat(seat).taken:
            raise OutOfDate(problem("seat_taken"))
        return self._lobby_seat(seat)

    def _own(self, seat: int) -> LobbySeat:
        lobby_seat = self._lobby_seat(seat)
        if not self.may_edit(seat):
            raise NotAllowed(problem("not_your_seat"))
        return lobby_seat

    def _name(self, seat: int, typed: str, default: str) -> str:
        others = {
            lobby_seat.name
            for at, lobby_seat in enumerate(self.lobby.seats)
            if at != seat and lobby_seat.taken
        }
        return distinct_name(typed, default, others)

    def sit(self, seat: int, name: str) -> None:
        """Give a free seat to the visitor."""
        lobby_seat = self._free(seat)
        lobby_seat.name, lobby_seat.token = self._name(seat, name, f"P{seat + 1}"), secrets.token_urlsafe(18)
        lobby_seat.devices = [self._visitor.device] if self._visitor.device else []

    def seat_bot(self, seat: int, bot: str, name: str = "") -> None:
        """Put a bot in a free seat."""
        lobby_seat = self._free(seat)
        if not self.may_arrange():
            raise NotAllowed(problem("sit_first"))
        must_take_bots(self.playable_set.ruleset)
        find_bot(bot)
        lobby_seat.name, lobby_seat.bot = self._name(seat, name, "Bot"), bot

    def change_bot(self, seat: int, bot: str) -> None:
        """Choose which bot plays a bot's seat."""
        lobby_seat = self._own(seat)
        if lobby_seat.bot is None:
            raise OutOfDate(problem("no_such_seat"))
        find_bot(bot)
        lobby_seat.bot = bot

    def rename(self, seat: int, name: str) -> None:
        """Change the name shown for a seat."""
        lobby_seat = self._own(seat)
        lobby_seat.name = self._name(seat, name, lobby_seat.name)

    def vacate(self, seat: int) -> None:
        """Free a seat and end its loans. Whoever runs the room may free any seat."""
        self._lobby_seat(seat)  # refuses a seat that does not exist
        if not self._visitor.runs(self.lobby):
            self._own(seat)
        self._end_loans(seat, borrowed_too=True)
        self.lobby.seats[seat] = self._empty_seat(seat)

    def move(self, seat: int, to: int) -> None:
        """Move to a free seat, and so perhaps to another team."""
        self._own(seat)
        self._free(to)
        self._exchange(seat, to)

    def _exchange(self, one: int, other: int) -> None:
        seats = self.lobby.seats
        seats[one], seats[other] = seats[other], seats[one]
        for lobby_seat in seats:
            lobby_seat.loans = {
                key: {one: other, other: one}.get(to, to) for key, to in lobby_seat.loans.items()
            }

    def pick_deck(self, seat: int, deck: str) -> None:
        """Choose a seat's deck by its id, or with "" go back to its typed list."""
        for lobby_seat in self._seats_with_deck(seat):
            if deck or not lobby_seat.deck_list:
                self.playable_set.offer(deck)
            self._end_loans(seat)
            lobby_seat.deck, lobby_seat.picks = deck, []

    def type_deck(self, seat: int, text: str) -> None:
        """Give a seat a typed deck list."""
        if self.playable_set.ruleset.deck_lists == "none":
            raise Refusal.because("no_deck_lists")
        for lobby_seat in self._seats_with_deck(seat):
            self._end_loans(seat)
            lobby_seat.deck, lobby_seat.deck_list, lobby_seat.picks = "", _within(text, MAX_CHARACTERS), []

    def swap(self, seat: int, place: int, key: str) -> None:
        """Put a card at a place in the deck. One that is already there changes places."""
        lobby_seat = self._own(seat)
        picks = self.playable_set.ruleset.played_keys(brought_deck(self.playable_set, self.lobby, seat))
        self._check_lending(key, 0 <= place < len(picks))
        if key in picks:
            picks[picks.index(key)] = picks[place]
        picks[place] = key
        lobby_seat.picks = picks

    def lend(self, seat: int, key: str, to: int | None) -> None:
        """Lend a card to another seat, or with `to` None take it back."""
        lobby_seat = self._own(seat)
        self._check_lending(key, to is None or (to != seat and self._lobby_seat(to).taken))
        if key in lobby_seat.loans:
            self._give_back(key, lobby_seat.loans.pop(key))
        if to is not None:
            lobby_seat.loans[key] = to

    def _check_lending(self, key: str, sensible: bool) -> None:
        if not (self.playable_set.ruleset.lending and sensible and key in self.playable_set.cards.faces):
            raise Refusal(problem("no_such_swap"))

    def _end_loans(self, seat: int, borrowed_too: bool = False) -> None:
        for at, lobby_seat in enumerate(self.lobby.seats):
            for key, to in list(lobby_seat.loans.items()):
                if at == seat or (borrowed_too and to == seat):
                    self._give_back(key, lobby_seat.loans.pop(key))

    def _give_back(self, key: str, borrower: int) -> None:
        """Have the game replace a borrowed card that leaves the deck."""
        picks, lending = self.lobby.seats[borrower].picks, self.playable_set.ruleset.lending_rules
        if lending is not None and key in picks:
            picks[picks.index(key)] = lending.replacement(
                brought_deck(self.playable_set, self.lobby, borrower), key
            )

    def _must_run(self) -> None:
        if not self._visitor.runs(self.lobby):
            raise NotAllowed(problem("makers_only"))

    def set_options(self, given: Mapping[str, object]) -> None:
        """Change house rules. Seats come and go with the house rules, and nobody is pushed off the table."""
        self._must_run()
        lobby, ruleset = self.lobby, self.playable_set.ruleset
        lobby.options = read_options(ruleset.house_rules, {**lobby.options, **given})
        count = len(ruleset.teams(lobby.options))
        taken = [seat for seat, lobby_seat in enumerate(lobby.seats) if lobby_seat.taken]
        if len(taken) > count:
            raise Refusal(problem("too_few_seats", seats=count, taken=len(taken)))
        for seat in taken:
            if seat >= count:
                self._exchange(
                    seat, next(at for at, lobby_seat in enumerate(lobby.seats) if not lobby_seat.taken)
                )
        lobby.seats = lobby.seats[:count] + [self._empty_seat(at) for at in range(len(lobby.seats), count)]

    def set_rules(self, rules: str, notes: str) -> None:
        """Set the extra rules and the notes that everyone sees."""
        self._must_run()
        rules, notes = _within(rules, MAX_RULES_TEXT), _within(notes, MAX_RULES_TEXT)
        self.lobby.rules, self.lobby.notes = rules, notes.strip()

    def allow_tools(self, allowed: bool) -> None:
        """Turn table tools on or off. A free table cannot do without them."""
        self._must_run()
        if not (allowed or self.playable_set.ruleset.enforced):
            raise Refusal(problem("tools_needed"))
        self.lobby.tools = allowed

    def allow_hints(self, allowed: bool) -> None:
        """Turn the bot's hints on or off."""
        self._must_run()
        must_take_bots(self.playable_set.ruleset)
        self.lobby.marks = [mark for mark in self.lobby.marks if mark != HINTS]
        if allowed:
            self.lobby.marks.append(HINTS)

    def allow_any_deck(self, allowed: bool) -> None:
        """Allow or forbid decks that break the game's rules."""
        self._must_run()
        self.lobby.any_deck = allowed

    def use_set(self, playable_set: PlayableSet) -> None:
        """Change the room's card set.

        A seat keeps its typed list, and its deck if the new set has all of it.
        """
        self._must_run()
        self.playable_set, self.lobby.card_set = playable_set, playable_set.id
        for seat, lobby_seat in enumerate(self.lobby.seats):
            lobby_seat.picks, lobby_seat.loans = [], {}
            if lobby_seat.deck and (
                lobby_seat.deck not in playable_set.decks or playable_set.decks[lobby_seat.deck].missing
            ):
                lobby_seat.deck = playable_set.usual_deck(seat)
        if table_setup := playable_set.ruleset.table_setup:  # another set is another game
            taken = sum(lobby_seat.taken for lobby_seat in self.lobby.seats)
            self.lobby.options, self.lobby.set_version = {}, playable_set.version
            self.set_options(for_players(playable_set.ruleset, max(table_setup.players, taken)))
            if any(each.bot for each in self.lobby.seats):
                must_take_bots(playable_set.ruleset)


def follow_newest(lobby: Lobby, earlier: Ruleset, newest: PlayableSet) -> None:
    """Bring a lobby up to a later version of a designer's game.

    A house rule that the room has not changed takes its new number, and one that is gone is dropped.
    """
    usual = read_options(earlier.house_rules, {})
    edit, chosen = LobbyEdit(newest, lobby, SCRIPT), lobby.options
    lobby.options, lobby.set_version = read_options(newest.ruleset.house_rules, {}), newest.version
    taken = sum(each.taken for each in lobby.seats)
    changed = [{id: value} for id, value in chosen.items() if value != usual.get(id)]
    with suppress(Refusal):
        if len(newest.ruleset.teams(lobby.options)) < taken:
            edit.set_options(for_players(newest.ruleset, taken))
    for given in (*changed, {}):
        before = lobby.options
        try:
            edit.set_options(given)
        except Refusal:  # the rules no longer allow it
            lobby.options = before
    for seat, lobby_seat in enumerate(lobby.seats):
        if lobby_seat.deck not in newest.decks and (lobby_seat.deck or newest.ruleset.deck_lists == "none"):
            lobby_seat.deck, lobby_seat.deck_list = newest.usual_deck(seat), ""
        if not newest.ruleset.enforced and lobby_seat.bot:
            lobby.seats[seat] = LobbySeat(newest.usual_deck(seat))
