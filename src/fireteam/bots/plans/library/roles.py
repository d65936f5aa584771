"""Roles, and changing them."""

from fireteam.bots.memory.radio import RoleRequest
from fireteam.bots.plans.library.arguments import Role
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.bots.team import deal_roles
from fireteam.posh.primitives import Result, action, sense


@sense
def current_role(bot: PlanBot) -> Role:
    """The bot's role: "Attacker", "Defender" or "Roamer"."""
    return bot.role  # type: ignore[return-value]


@sense
def role(bot: PlanBot) -> str:
    """The bot's role, for a team that names its own; "" if it has none."""
    return bot.role


@sense
def dealt_role(bot: PlanBot) -> str:
    """The role that the bot began the match with."""
    return bot.dealt_role


@sense
def standing_in(bot: PlanBot) -> bool:
    """Whether the bot has swapped its role with a teammate's."""
    return bot.role != bot.own_role


@action
def take_role(bot: PlanBot, role: str) -> Result:
    """Take any role, permanently."""
    bot.role = bot.own_role = role
    bot.dealt_role = bot.dealt_role or role
    return Result.RUNNING_ONCE


@action
def deal_role(bot: PlanBot, attackers: float = 3, defenders: float = 1, roamers: float = 1) -> Result:
    """Take the role that this bot gets when the team is split in this ratio."""
    shares = {"Attacker": attackers, "Defender": defenders, "Roamer": roamers}
    return take_role(bot, deal_roles(shares, bot.number + 1)[-1])


@action
def change_role(bot: PlanBot, role: Role, request_switch: bool = False) -> Result:
    """Change role permanently, or with `request_switch` swap with the nearest teammate in that role."""
    if not request_switch and not standing_in(bot):  # a stand-in's change lasts only until it swaps back
        return take_role(bot, role)
    if (
        request_switch
        and bot.role != role
        and (substitute := bot.teammates.where(lambda mate: mate.role == role).nearest())
    ):
        bot.say(RoleRequest(bot.role), substitute)
    bot.role = role
    return Result.RUNNING_ONCE


@action
def resume_role(bot: PlanBot) -> Result:
    """Go back to the role that the bot had before a swap."""
    bot.role = bot.own_role
    return Result.FINISHED
