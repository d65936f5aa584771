"""How `stock` plays Collect."""

import fireteam as ft

_CLOSE = 1.0  # seconds; reports are a little old, so two bots may each think the other nearer


class CollectPlay:
    """A bot takes the name of its item as its role, which the usual reports pass on to its teammates."""

    def __init__(self, bot: ft.Bot) -> None:
        self._bot = bot

    def think(self) -> None:
        bot, left = self._bot, self._bot.published["left"]
        if bot.role not in left or self._is_taken(bot.role):
            names = sorted(left, key=lambda name: bot.route_length(left[name]))
            free = [name for name in names if not self._is_taken(name)]
            bot.role = next(iter(free + names), "")
        if bot.role:
            bot.go_to(left[bot.role])

    def react(self) -> bool:
        return False

    def _is_taken(self, name: str) -> bool:
        """Whether a teammate is going there, and has the shorter way. If it is close, the lower id goes."""
        bot, place = self._bot, self._bot.published["left"][name]
        rivals = bot.teammates.where(lambda mate: mate.role == name)
        ours = bot.level.distance(bot.position, place)
        margin = _CLOSE * bot.rules.movement.run_speed
        return any(
            bot.level.distance(mate.position, place) < ours + (margin if mate.id < bot.id else -margin)
            for mate in rivals
        )
