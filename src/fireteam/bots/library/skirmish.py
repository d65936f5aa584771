"""The finer points of a fight."""

from fireteam.bots.leaps import leap
from fireteam.bots.library.words import once_if, running_if
from fireteam.bots.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action, sense


@sense
def target_distance(bot: PlanBot) -> float:
    """Seconds of running straight to the player that the bot is shooting at; infinite if none is in view."""
    enemy = bot.target
    return bot.distance_to(enemy) / bot.running(1) if enemy and enemy.visible else float("inf")


@action(channel="legs")
def duel(bot: PlanBot, seconds: float = 0.0) -> Result:
    """Strafe before the target, at the range that favours the weapon in hand. Fails with none in view."""
    enemy = bot.target
    if not (enemy and enemy.visible):
        return Result.FAILED
    return running_if(
        bot.strafe(enemy, bot.running(seconds) or bot._quartermaster.firepower.best_range(enemy.weapon))
    )


@action(channel="hands")
def lie_in_wait(bot: PlanBot) -> Result:
    """Aim at the player that the last sense about a player found, so as to fire as soon as it shows."""
    if bot.subject:
        bot.shoot(bot.subject)
    return running_if(bot.subject)


@action(channel="hands", name="raise_shield")
class RaiseShield:
    """Hold a shield towards the player that the last sense about a player found. Fails without charge."""

    def run(self, bot: PlanBot) -> Result:
        me = bot.me
        for name in me.weapons:
            mode = bot.rules.weapons[name].modes[-1]
            least = 1 if me.weapon == name else 2 * mode.ammo_cost  # raising it costs some
            if mode.kind == "shield" and bot.subject and me.ammo[mode.ammo] > least:
                if me.weapon == name and not me.firing and me.ammo[mode.ammo] <= mode.ammo_cost:
                    break
                bot.use_weapon(name)
                bot.shoot(bot.subject, secondary=True)
                return Result.RUNNING
        return Result.FAILED

    def done(self, bot: PlanBot) -> None:
        if bot._mind.gunner.weapon:
            bot.use_weapon(None)
            bot.cease_fire()


@action
def leap_ahead(bot: PlanBot, long: bool = True) -> Result:
    """Dodge along the route, cutting its corners; if `long`, with a second jump where there is room."""
    return once_if(leap(bot, long=long))
