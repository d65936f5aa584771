"""Senses and actions about items."""

import math
from typing import Literal

from fireteam.bots.memory.level_tables import Item
from fireteam.bots.plans.library.arguments import Part, Whose, base_of, running_if
from fireteam.bots.plans.plan_bot import PlanBot
from fireteam.posh.primitives import Result, action, sense

Category = Literal["any", "weapon", "ammo", "health", "armor", "powerup", "adrenaline"]


_SPELLINGS = {"weapons": "weapon", "armour": "armor"}


def _wanted(bot: PlanBot, category: Category, part: Part, seconds: float) -> Item | None:
    """A power-up is, as in the thesis, whatever makes a player much stronger."""
    kinds = bot.rules.prizes if category == "powerup" else None if category == "any" else (category,)
    return bot.shopper.nearest(kinds, part, bot.running(seconds))


def _on_the_way(bot: PlanBot, team: Whose, seconds: float) -> Item | None:
    base = base_of(bot, team)
    return bot.shopper.on_the_way(base, bot.running(seconds)) if base else None


@sense(aliases=_SPELLINGS)
def can_get(bot: PlanBot, category: Category = "any", part: Part = "any", seconds: float = math.inf) -> bool:
    """Whether a useful item within `seconds` of running should be there by the time that the bot arrives."""
    return _wanted(bot, category, part, seconds) is not None


@sense
def item_on_the_way(bot: PlanBot, team: Whose, seconds: float = 1.0) -> bool:
    """Whether `pick_on_the_way` has anything to go for."""
    return _on_the_way(bot, team, seconds) is not None


@sense
def can_get_powerup(bot: PlanBot, part: Part = "any", seconds: float = math.inf) -> bool:
    """Whether armour, a power-up or a large health item should be there when the bot arrives."""
    return bool(_wanted(bot, "powerup", part, seconds))


@action(channel="legs", aliases=_SPELLINGS)
def pick_items(
    bot: PlanBot, category: Category = "any", part: Part = "any", seconds: float = math.inf
) -> Result:
    """Go for the nearest useful item within `seconds` of running. Fails if there is none."""
    item = _wanted(bot, category, part, seconds)
    return running_if(item and bot.go_to(item))


@action(channel="legs")
def pick_on_the_way(bot: PlanBot, team: Whose, seconds: float = 1.0) -> Result:
    """Go for an item that costs a small detour on the way to a team's base. Fails if there is none.

    The detour may take `seconds` for an ordinary item, and longer for one that the bot badly needs.
    """
    item = _on_the_way(bot, team, seconds)
    return running_if(item and bot.go_to(item))
