"""When a yokai's activated effect can be used, and by whom. A23."""

from collections.abc import Iterator
from dataclasses import replace

from rules.effects import ACTIVATE, Ability, Activate, CardAction, Context, Timing
from rules.games.amaterasu.game import Amaterasu
from rules.kernel import Card, Option, Text, say

# What an activated effect can say to depart from A23.
REPEATABLE = Timing("repeatable", "any number of times", "1ターンに何度でも", lambda ctx: True)
SHARED = Timing("shared", "team-mates too", "仲間も発動可能", lambda ctx: True)
IN_BATTLE = Timing(
    "battle", "in the battle phase", "戦闘フェイズ", lambda ctx: ctx.game.state.phase == "battle"
)


def is_optional(ability: Ability) -> bool:
    """Return whether an effect says "may"."""
    return ability.effect is not None and ability.effect.optional


def option_label(verb: str, ctx: Context) -> Text:
    """Return the label for using an effect. A card with one effect to choose needs only its name."""
    abilities = ctx.source.face.abilities if ctx.source else ()
    chosen = [each for each in abilities if isinstance(each.body, Activate) or is_optional(each)]
    key = f"option.{verb}" if len(chosen) == 1 else "option.use_line"
    return say(key, card=ctx.game.origin(ctx), text=ctx.ability.text)


def _options(game: Amaterasu, seat: int) -> list[Option]:
    options, state = [], game.state
    for listener in game.abilities.active.get("activate", ()):
        card, ability, line = listener
        if card is None or not (state.phase == "prebattle" or IN_BATTLE in ability.limits):
            continue
        is_ally = game.teams[card.seat] == game.teams[seat] and card.seat not in state.out
        is_spent = (card.id, line) in state.turn_state.activated and REPEATABLE not in ability.limits
        if (
            (card.seat == seat or (is_ally and SHARED in ability.limits))
            and not is_spent
            and not game.has(card, "no_activate")
        ):
            for ctx in game.continuous.in_force([listener], seat, seat):
                if _can_activate(ctx.as_seat(seat)) and not game.has(card, "no_activate"):
                    options.append(Option("activate", (card,), line, option_label("activate", ctx)))
    return options


def _can_activate(ctx: Context) -> bool:
    """The open choice is asked in any case, so its options may go by what is really in the hand."""
    on_cards = (cost for cost in ctx.ability.costs if isinstance(cost, CardAction))
    payable = all(any(cost.fits(ctx, card) for card in cost.cards.every(ctx)) for cost in on_cards)
    return payable and ctx.ability.usable(ctx)


def _barred(game: Amaterasu, seat: int) -> Iterator[tuple[Card, str]]:
    for card in game.yokai(seat):
        if game.state.phase == "prebattle" and any("activate" in each.keys for each in card.face.abilities):
            yield card, "A23"


ACTIVATE_YOKAI = replace(ACTIVATE, rule="A23", options=_options, barred=_barred)
