"""Senses of the flags. `team` is the flag's owner."""

import math
from typing import Literal

from fireteam.bots.plans.library.arguments import Whose, base_of, flag_of
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import sense

_LAST_STRETCH = 0.25  # share of the way between the bases


@sense(aliases={"held": "taken"})
def flag_state(bot: PlanBot, team: Whose, state: Literal["home", "dropped", "taken"]) -> bool:
    """Whether a team's flag is in this state."""
    return bot._mind.flag_of[team].state == state


@sense
def flag_visible(bot: PlanBot, team: Whose) -> bool:
    """Whether the bot sees a team's flag, carried or not."""
    return flag_of(bot, team).visible


@sense
def flag_location_known(bot: PlanBot, team: Whose) -> bool:
    """Whether the bot has seen or been told where a team's flag is."""
    return flag_of(bot, team).position is not None


@sense
def flag_distance(bot: PlanBot, team: Whose) -> float:
    """Seconds of running in a straight line to a team's flag; infinite if its place is unknown."""
    position = flag_of(bot, team).position
    return math.dist(bot.me.position, position) / bot.running(1) if position else math.inf


@sense
def base_distance(bot: PlanBot, team: Whose) -> float:
    """Seconds of running along the route to a team's base."""
    base = base_of(bot, team)
    return bot.route_length(base) / bot.running(1) if base else math.inf


@sense
def closest_to_flag(bot: PlanBot, team: Whose) -> bool:
    """Whether the flag's place is known and no teammate is known to be nearer to it."""
    position = flag_of(bot, team).position
    if position is None:
        return False
    own = math.dist(bot.me.position, position)
    return all(math.dist(mate.position, position) >= own for mate in bot.teammates)


@sense
def my_bot_holds_enemy_flag(bot: PlanBot) -> bool:
    """Whether this bot is the carrier."""
    return bot.me.has_flag


@sense
def close_to_scoring(bot: PlanBot) -> bool:
    """Whether our flag is home and our carrier is on the last quarter of the way to it."""
    ours, theirs = flag_of(bot, "our"), flag_of(bot, "enemy")
    if ours.state != "home" or theirs.state != "taken" or theirs.position is None:
        return False
    return theirs.position.distance(ours.base) < _LAST_STRETCH * theirs.base.distance(ours.base)
