"""Actions of the radio. Each sends one of the thesis's messages if there is anything to tell."""

from fireteam.bots.kernels.state import ENEMIES, FLAGS, ITEMS, POSITION
from fireteam.bots.plans.library.arguments import FINISHED, RUNNING_ONCE
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action


@action(channel="radio")
def report_everything(bot: PlanBot) -> Result:
    """The four other reports in one step, which is quicker than a pattern of them."""
    bot._mind.report(POSITION | ENEMIES | FLAGS | ITEMS, bot.role)
    return RUNNING_ONCE


@action(channel="radio")
def report_position(bot: PlanBot) -> Result:
    """Tell the team where the bot is, and its role. This ends the plan's tick, so put it last."""
    bot._mind.report(POSITION, bot.role)
    return RUNNING_ONCE


@action(channel="radio")
def report_enemies(bot: PlanBot) -> Result:
    """Tell the team of the enemies in view."""
    bot._mind.report(ENEMIES, bot.role)
    return FINISHED


@action(channel="radio")
def report_flags(bot: PlanBot) -> Result:
    """Tell the team of a flag that the bot carries, or sees away from its base."""
    bot._mind.report(FLAGS, bot.role)
    return FINISHED


@action(channel="radio")
def report_items(bot: PlanBot) -> Result:
    """Tell the team what the bot has just picked up, and when it will be back."""
    bot._mind.report(ITEMS, bot.role)
    return FINISHED
