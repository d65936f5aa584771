"""Senses and actions about the objective, which a commander gives with `!assign`."""

import math

from fireteam.bots.library.words import running_if
from fireteam.bots.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action, sense


@sense
def objective_distance(bot: PlanBot) -> float:
    """Seconds of running along the route to the objective; infinite if there is none."""
    return math.inf if bot.objective is None else bot.route_length(bot.objective) / bot.running(1)


@action(channel="legs")
def go_to_objective(bot: PlanBot) -> Result:
    """Run to the objective, and stay there. Fails if there is none, or no way to it."""
    return running_if(bot.objective and bot.go_to(bot.objective))


@action
def choose_objective(bot: PlanBot) -> None:
    """With no commander: the flag that matters most, or the nearest point that is not ours."""
    if bot.settings.mode == "ctf":
        ours, theirs = bot.our_flag, bot.enemy_flag
        stolen = ours.state != "home" and ours.position
        bot.objective = ours.base if bot.me.has_flag else stolen or theirs.position or theirs.base
    else:
        point = bot.points.not_ours.nearest() or bot.points.nearest()
        bot.objective = point.position if point else None


@sense
def worth_fetching(bot: PlanBot, seconds: float) -> bool:
    """Whether `fetch` has anything to go for."""
    return bot._quartermaster.choose(bot.objective, seconds) is not None


@action(channel="legs")
def fetch(bot: PlanBot, seconds: float) -> Result:
    """Go for an item that is worth its detour on the way to the objective. Fails if there is none.

    One that doubles the bot's strength is worth `seconds`.
    """
    item = bot._quartermaster.choose(bot.objective, seconds)
    return running_if(item and bot.go_to(item))
