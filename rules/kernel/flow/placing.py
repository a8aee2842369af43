"""Where a card can be put by hand, by the types of card that each zone takes."""

from collections.abc import Iterable, Mapping, Sequence

from rules.kernel.errors import Refusal
from rules.kernel.layout import Layout, Zone
from rules.kernel.words import Words


def zones_for(layout: Layout, type: str | None) -> list[Zone]:
    """Return the zones in which a card of this type can lie by itself. An unknown type is not held back."""
    return [
        zone
        for zone in layout.zones
        if zone.id != "playing" and (type is None or not zone.types or type in zone.types)
    ]


def usual_zone(layout: Layout, now: str, type: str | None, words: Mapping[str, Iterable[str]]) -> str:
    """Return where a card most likely goes from the zone `now`: from a hand into play, and else to the hand.

    Of several zones in play, it is one that the card's own `words` name, or else one made for its type.
    """
    zones: Sequence[Zone] = [zone for zone in zones_for(layout, type) if zone.id != now]
    named = {word for each in words.values() for word in each}

    def fit(zone: Zone) -> tuple[bool, ...]:
        is_hand = now != "hand" and zone.id == "hand"
        return (
            is_hand,
            zone.in_play,
            zone.id in named,
            zone.sight == "all" and bool(zone.types),
            zone.sight == "all",
        )

    return max(zones, key=fit).id if zones else now


def check_place(layout: Layout, words: Words, type: str | None, zone: str) -> None:
    """Raise `Refusal` if the rules could do nothing with a card of this type in one of the game's zones."""
    suited = [each.id for each in zones_for(layout, type)]
    if zone not in suited and any(each.id == zone for each in layout.zones):
        here, *others = (words.get(f"zone.{id}", id) for id in (zone, *suited))
        raise Refusal.because("wrong_place", zone=here, zones=others)
