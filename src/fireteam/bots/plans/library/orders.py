"""Senses and actions about the objective, which a commander gives with `!assign`."""

import math

from fireteam.bots.plans.library.arguments import base_of, running_if
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action, sense


@sense
def objective_distance(bot: PlanBot) -> float:
    """Seconds of running along the route to the objective; infinite if there is none."""
    if bot.objective is None:
        return math.inf
    start, goal = bot._mind.navigator.node(), bot.level.anchor(bot.objective).node
    nodes, way = bot.level.graph.nodes, bot._mind.tables.routes.distance(start, goal)
    ends = math.dist(bot.position, nodes[start]) + math.dist(nodes[goal], bot.objective)
    return (bot.distance_to(bot.objective) if start == goal else way + ends) / bot.running(1)


@action(channel="legs")
def go_to_objective(bot: PlanBot) -> Result:
    """Run to the objective, and stay there. Fails if there is none, or no way to it."""
    return running_if(bot.objective and bot.go_to(bot.objective))


@action(channel="legs")
def cut_off(bot: PlanBot) -> Result:
    """Treat the objective as an enemy running to its base, and run to where it can first be intercepted."""
    level, routes, home = bot.level, bot._mind.tables.routes, base_of(bot, "enemy")
    if bot.objective is None or home is None:
        return Result.FAILED
    start, theirs = bot._mind.navigator.node(), 0.0
    for number in routes.links(level.anchor(bot.objective).node, level.anchor(home).node):
        theirs += routes.costs.item(number)
        if routes.distance(start, level.graph.ends.item(number)) <= theirs:
            return running_if(bot.go_to(level.graph.links[number].end))
    return running_if(bot.go_to(bot.objective))


@action
def keep_to_cover(bot: PlanBot, caution: float = 1.0, dread: float = 0.0) -> None:
    """Choose routes in which a second in view of the enemy's usual ways costs `caution` seconds more.

    One by a teammate's recent death costs `dread` more. Run it on each tick, so that it hears of those.
    """
    bot._pathfinder.observe()
    bot._pathfinder.choose(caution, dread)


@action
def choose_objective(bot: PlanBot) -> None:
    """Choose an objective without a commander: the most urgent flag, or the nearest point not ours."""
    if bot.settings.traits.objectives == "flags":
        ours, theirs = bot.our_flag, bot.enemy_flag
        stolen = ours.state != "home" and ours.position
        bot.objective = ours.base if bot.me.has_flag else stolen or theirs.position or theirs.base
    else:
        point = bot.points.not_ours.nearest() or bot.points.nearest()
        bot.objective = point.position if point else None


@sense
def worth_fetching(bot: PlanBot, seconds: float) -> bool:
    """Whether `fetch` has anything to go for."""
    return bot._item_values.choose(bot.objective, seconds) is not None


@action(channel="legs")
def fetch(bot: PlanBot, seconds: float) -> Result:
    """Go for an item that is worth its detour on the way to the objective. Fails if there is none.

    One that doubles the bot's strength is worth `seconds`.
    """
    item = bot._item_values.choose(bot.objective, seconds)
    return running_if(item and bot.go_to(item))
