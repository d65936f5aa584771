"""Senses for 2_plan.lap, which loads this file because it has the same name."""

import fireteam as ft


@ft.sense
def odds(bot: ft.Bot) -> int:
    """The bot and its teammates in view, less the enemies in view."""
    return 1 + len(bot.teammates.visible) - len(bot.enemies.visible)
