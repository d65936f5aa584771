"""Senses and actions about the values that a mode publishes."""

import math
from collections.abc import Mapping

from fireteam.bots.memory.published import parts_of
from fireteam.bots.plans.library.arguments import running_if
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.geometry.vec import Vec
from fireteam.posh.primitives import Result, action, sense


def _value(bot: PlanBot, name: str, key: str) -> object:
    value = bot._mind.published.get(name)
    if not key:
        return value
    if not isinstance(value, Mapping):
        return None
    keys = (bot.id, bot.name, bot.side) if key == "me" else (key,)
    return next((value[each] for each in keys if each in value), None)


def _nearest(bot: PlanBot, name: str, key: str) -> Vec | None:
    places = (part for _, part in parts_of(_value(bot, name, key)) if isinstance(part, Vec))
    return min(places, key=bot.route_length, default=None)


@sense
def published(bot: PlanBot, name: str, key: str = "") -> bool | float | str:
    """A value that the mode has published, or its entry `key`; false if there is none.

    The key "me" finds the bot's id, name or side. A list or dict gives its length, and a position gives true.
    """
    value = _value(bot, name, key)
    if isinstance(value, int | float | str):
        return value
    return len(value) if isinstance(value, tuple | Mapping) and not isinstance(value, Vec) else bool(value)


@sense
def published_is_me(bot: PlanBot, name: str, key: str = "") -> bool:
    """Whether a published value is the bot's id, name or side, or is a list that holds one."""
    parts = (part for _, part in parts_of(_value(bot, name, key)))
    return any(type(part) in (int, str) and part in (bot.id, bot.name, bot.side) for part in parts)


@sense
def published_distance(bot: PlanBot, name: str, key: str = "") -> float:
    """Seconds of running to a published position, or the nearest of several; infinite if there is none."""
    place = _nearest(bot, name, key)
    return math.inf if place is None else bot.route_length(place) / bot.running(1)


@action(channel="legs")
def go_to_published(bot: PlanBot, name: str, key: str = "") -> Result:
    """Run to a published position, or the nearest of several, and stay there. Fails if there is no way."""
    place = _nearest(bot, name, key)
    return running_if(place is not None and bot.go_to(place))


@action(channel="hands")
def shoot_published(bot: PlanBot, name: str, key: str = "") -> Result:
    """Fire at a published position, or the nearest of several. Fails if it is not in a clear line."""
    place = _nearest(bot, name, key)
    if place is None or bot.level.can_see(bot.position, place) is False:
        return Result.FAILED
    bot.shoot(place)
    return Result.RUNNING
