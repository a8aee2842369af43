"""A room apart from its match: who sits where, with what, and under which rules."""

from datetime import datetime

from msgspec import Struct

from rules.kernel.cards.house_rules import Setting

WITH_BOT = "with_bot"


class LobbySeat(Struct):
    """A seat, which is free while it has neither a token nor a bot.

    `deck` is a bundled deck's id, or "" for the typed `deck_list`. `picks` are the cards swapped
    into the deck, and `loans` the seat to which each lent card goes. `ask_always` is on while its
    player has pressed Hold. `former_devices` held the seat until it was given to another.
    """

    deck: str
    name: str = ""
    bot: str | None = None
    token: str | None = None
    devices: list[str] = []
    deck_list: str = ""
    picks: list[str] = []
    loans: dict[str, int] = {}
    ask_always: bool = False
    former_devices: list[str] = []

    @property
    def holds(self) -> bool:
        """Whether it is asked at every chance to respond. A seat that no browser has is a program's."""
        return self.bot is None and (self.ask_always or not self.devices)

    @property
    def taken(self) -> bool:
        """Whether a person or a bot has the seat."""
        return self.token is not None or self.bot is not None


class Lobby(Struct):
    """A room's seats and settings, before the deal and after it.

    `maker` is a device. `marks` are what everyone should know of the room: `seeded`, `scripted`. `card_set`
    0 is the starter set. `set_version` is the one dealt, and `any_deck` allows illegal decks.
    """

    code: str
    game: str
    created: datetime
    maker: str
    seats: list[LobbySeat]
    options: dict[str, Setting]
    rules: str = ""
    notes: str = ""
    marks: list[str] = []
    status: str = "lobby"
    tools: bool = True
    rematch: str | None = None
    card_set: int = 0
    set_version: int = 1
    any_deck: bool = False

    def note_bots(self) -> None:
        """Mark the match for good if a bot sits at it, so that it can be kept apart from people's."""
        if WITH_BOT not in self.marks and any(lobby_seat.bot for lobby_seat in self.seats):
            self.marks = [*self.marks, WITH_BOT]
