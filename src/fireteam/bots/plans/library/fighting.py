"""Shooting, dodging and combos. The last two leave standing orders alone, so they hold no channel."""

import math
from typing import Literal

from fireteam.bots.memory.contacts import Contact
from fireteam.bots.plans.library.arguments import FAILED, RUNNING, once_if, running_if
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action, sense

_SWITCH_FACTOR = 1.6  # times nearer that another enemy must be to become the target: aim takes time to settle
_DODGE_ONTO = (0.6, 1.25)  # shares of a dodge's length at which a pickup is worth dodging onto


@action(channel="hands")
def shoot(bot: PlanBot, target: Literal["nearest", "carrier"] = "nearest") -> Result:
    """Fire at an enemy in view with the best weapon for the range. Fails if there is no such enemy."""
    mind = bot._mind
    if target == "carrier":
        enemy = bot.enemies.visible.with_flag.nearest()
    else:
        enemy, distance = mind.players.nearest(mind.record.visible & mind.players.enemy_set)
        if (
            enemy
            and (present := mind.gunner.target) is not enemy
            and type(present) is Contact
            and present.visible
        ):
            is_nearer = distance * _SWITCH_FACTOR < math.dist(bot.me.position, present.position)
            enemy = enemy if is_nearer else present
    if enemy is None:
        return FAILED
    bot.shoot(enemy)
    return RUNNING


@action(channel="hands")
def face_player(bot: PlanBot) -> Result:
    """Look for a moment towards the player that the last sense about a player found."""
    if bot.subject:
        bot.glance(bot.subject)
    return running_if(bot.subject)


@action(channel="hands")
def cease_fire(bot: PlanBot) -> None:
    """Stop shooting."""
    bot.cease_fire()


@action
def carry_on(bot: PlanBot) -> None:
    """Change nothing. As a default choice it is cheaper than `DoNothing`, which restarts on every tick."""


@action(aliases={"booster": "defensive"})
def adrenaline_combo(bot: PlanBot, type: Literal["speed", "defensive", "berserk", "invisibility"]) -> Result:
    """Start a combo; "defensive" is the Booster. Fails without full adrenaline, or while one is running."""
    return once_if(bot.combo("booster" if type == "defensive" else type))


@sense
def can_dodge(bot: PlanBot) -> bool:
    """Whether the world has dodges, the bot is on plain ground and its last dodge is long enough ago."""
    return bot.can_dodge


@sense
def see_projectile(bot: PlanBot) -> bool:
    """Whether a projectile is in view."""
    return bot._mind.now.record.projectile_count > 0


@sense
def pickup_in_reach(bot: PlanBot) -> bool:
    """Whether the item or flag that the bot is running for is about one dodge away."""
    goal, reach = bot._mind.navigator.target, bot.rules.movement.dodge_distance
    if goal is None or not _DODGE_ONTO[0] * reach < math.dist(bot.me.position, goal) < _DODGE_ONTO[1] * reach:
        return False
    return bool(bot._mind.items.errand) or goal in (
        bot._mind.flag_of["our"].position,
        bot._mind.flag_of["enemy"].position,
    )


@action
def evade(bot: PlanBot) -> Result:
    """Dodge a projectile. Fails if none threatens, or there is nowhere to land."""
    return once_if(bot.evade())


@action
def weave(bot: PlanBot) -> Result:
    """Zigzag along the route, to spoil the aim of the player that the last sense about a player found."""
    if bot.subject:
        bot.weave(bot.subject)
    return running_if(bot.subject)


@action
def dodge_onto_pickup(bot: PlanBot) -> Result:
    """Leap towards the place that the bot is running for. Fails if there is nowhere to land."""
    return once_if(bot.destination and bot.dodge_towards(bot.destination))


@action
def dodge_ahead(bot: PlanBot) -> Result:
    """Leap along the route, which is quicker than running. Fails before a bend, a ledge or the goal."""
    return once_if(bot.dodge_ahead())
