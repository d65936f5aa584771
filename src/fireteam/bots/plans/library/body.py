"""Senses of the bot's own state, the score and the clock."""

from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import sense


@sense
def health(bot: PlanBot) -> int:
    """Points of health."""
    return bot.me.health


@sense
def armor(bot: PlanBot) -> int:
    """Points of armour."""
    return bot.me.armor


@sense
def adrenaline(bot: PlanBot) -> int:
    """Points of adrenaline, from 0 to 100. Always 0 in a world without it."""
    return bot.me.adrenaline


@sense
def combo_ready(bot: PlanBot) -> bool:
    """Whether adrenaline is full and no combo is running."""
    return bot.me.adrenaline >= bot.rules.max_adrenaline > 0 and not bot.me.combo


@sense
def extra_weapons_number(bot: PlanBot) -> int:
    """Loaded weapons beyond those that a bot starts with."""
    count, rules, me = 0, bot.rules, bot.me
    costs = rules.first_mode_costs
    for name in me.weapons:
        if name not in rules.start_weapons:
            kind, cost = costs[name]
            count += not cost or me.ammo[kind] >= cost
    return count


@sense
def lead(bot: PlanBot) -> int:
    """Our score minus theirs."""
    return bot.lead


@sense
def seconds_left(bot: PlanBot) -> float:
    """Seconds left in the match."""
    return bot.time_left


@sense
def close_to_winning(bot: PlanBot, seconds: float = 180, margin: int = 1) -> bool:
    """Whether at most `seconds` are left and we lead by `margin` or more."""
    return bot.settings.seconds - bot.time <= seconds and bot.lead >= margin


@sense
def close_to_losing(bot: PlanBot, seconds: float = 180, margin: int = 1) -> bool:
    """Whether at most `seconds` are left and we trail by `margin` or more."""
    return bot.settings.seconds - bot.time <= seconds and bot.lead <= -margin
