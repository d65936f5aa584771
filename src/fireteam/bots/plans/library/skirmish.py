"""The finer points of a fight."""

from fireteam.bots.plans.library.arguments import once_if, running_if
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.bots.skills import leaps, strafe_jumps
from fireteam.bots.skills.sidestep import sidestep
from fireteam.posh.primitives import Result, action, sense

_STILL = 0.1  # share of the run speed


@sense
def target_distance(bot: PlanBot) -> float:
    """Seconds of running straight to the player that the bot is shooting at; infinite if none is in view."""
    enemy = bot.target
    return bot.distance_to(enemy) / bot.running(1) if enemy and enemy.visible else float("inf")


@action(channel="legs")
def duel(bot: PlanBot) -> Result:
    """Strafe in front of the target, at the best range for the weapon in hand. Fails if none is in view."""
    enemy = bot.target
    if not (enemy and enemy.visible):
        return Result.FAILED
    return running_if(bot.strafe(enemy, bot._item_values.firepower.best_range(enemy.weapon)))


@sense
def player_distance(bot: PlanBot) -> float:
    """Seconds of running straight to the player that the last sense about a player found."""
    return bot.distance_to(bot.subject) / bot.running(1) if bot.subject else float("inf")


@action(channel="hands", name="snipe")
class Snipe:
    """Fire at the target, or else at the player that the last sense about a player found.

    It needs a weapon that reaches that far, and keeps `spare` seconds of its ammunition. With no such weapon,
    it watches the player and holds fire.
    """

    def run(self, bot: PlanBot, spare: float = 5.0) -> Result:
        enemy = bot.target if bot.target and bot.target.visible else bot.subject
        if enemy is None:
            return Result.FAILED
        choice = bot._item_values.firepower.for_long_shot(bot.distance_to(enemy), spare)
        bot.use_weapon(choice.weapon if choice else None)
        if choice:
            bot.shoot(enemy, secondary=choice.secondary)
        else:
            bot.cease_fire()
            bot.glance(enemy)
        return Result.RUNNING

    def done(self, bot: PlanBot) -> None:
        bot.use_weapon(None)
        bot.cease_fire()


@action
def step_aside(bot: PlanBot) -> Result:
    """Run out of the way of the projectiles in view, for this tick. Fails if no other course is safer."""
    return once_if(sidestep(bot))


@action
def leap_ahead(bot: PlanBot, long: bool = True) -> Result:
    """Dodge along the route, cutting its corners; if `long`, with a second jump where there is room."""
    return once_if(leaps.leap(bot, long=long))


@action
def best_leap(bot: PlanBot) -> Result:
    """Make the dodge or dodge-jump that gains most along the route. Fails if running is as quick."""
    return once_if(leaps.best_leap(bot))


@action
def strafe_jump(bot: PlanBot) -> Result:
    """Gain speed by jumping along a straight part of the route, as in Quake. Fails if there is none."""
    return once_if(strafe_jumps.strafe_jump(bot))


@action
def hop(bot: PlanBot) -> Result:
    """Jump on the spot, since a player who stands still is easy to hit. Fails if the bot is moving."""
    me = bot.me
    if stands := bot.destination is None and me.on_ground and me.velocity.length < bot.running(_STILL):
        bot.jump()
    return once_if(stands)
