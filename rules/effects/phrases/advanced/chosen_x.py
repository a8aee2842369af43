"""The X of a line that does not define it, which its player chooses by what they pay."""

from rules.effects.phrases.advanced.bases import Announced
from rules.effects.phrases.steps import Action
from rules.effects.runtime.context import Context
from rules.effects.runtime.use import Topic
from rules.kernel.flow.questions import Flow, Option
from rules.kernel.words import say

MAX_CHOSEN = 99


def choose_x(ctx: Context, numbers: range, step: object) -> Flow[int | None]:
    """Ask for one of some numbers, and have it be X from now on."""
    options = [Option("number", (), each, say("option.number", value=each)) for each in numbers]
    prompt = say("ask.number", card=ctx.game.origin(ctx), text=ctx.ability.text)
    topic = Topic(ctx, step)
    option = yield from ctx.game.ask(ctx.seat, ctx.rule, prompt, lambda: options, topic=topic, public=True)
    if option is None or not isinstance(option.value, int):
        return None
    ctx.remember("x", option.value)
    return option.value


class PaidX(Announced):
    """X is any number for which the player can make this payment in full."""

    def __init__(self, payment: Action) -> None:
        self.payment = payment

    def most(self, ctx: Context) -> int:
        """Return the largest X that can be paid."""
        trial = ctx.as_seat(ctx.seat)
        for x in range(1, MAX_CHOSEN + 1):
            trial.chosen = {"x": x}
            if not self.payment.affordable(trial):
                return x - 1
        return MAX_CHOSEN

    def suppose(self, ctx: Context, answer: int) -> None:
        ctx.remember("x", answer)

    def announce(self, ctx: Context) -> Flow[bool]:
        return (yield from choose_x(ctx, range(self.most(ctx) + 1), self)) is not None

    def declare(self, ctx: Context) -> None:
        ctx.game.note(ctx.rule, "x_is", value=ctx.recall("x"))
