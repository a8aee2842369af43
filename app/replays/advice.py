"""What the bot would have done at a step of an ended match."""

from app.bots.portable import PortableConfig
from app.bots.service import BotService, Ranking
from app.replays.replay import Replay, Viewpoint
from app.words import problem
from rules.kernel.chance import seed_from
from rules.kernel.errors import Refusal, RuleError
from rules.kernel.match.forking import position_at


async def advise(bot_service: BotService, replay: Replay, step: int, eyes: Viewpoint) -> Ranking:
    """Have a bot rank the options at one step of a replay.

    Unlike showing a replay, this runs the rules, and so refuses if they no longer ask the same.
    """
    record = replay.record
    question = record.steps[step].changes.moment.question
    if question is None or eyes not in ("all", question.seat):
        raise Refusal(problem("nothing_to_rank"))
    try:
        position = position_at(record.steps, step)
    except RuleError:
        raise Refusal(problem("rules_changed")) from None
    portable = PortableConfig(record.game, record.cards, record.setup, record.table_setup)
    ranking = await bot_service.rank(portable, position, seed_from("advice", step))
    if ranking.options != [(each.verb, each.cards, each.value) for each in question.options]:
        raise Refusal(problem("rules_changed"))
    return ranking
