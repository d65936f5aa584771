"""Judge which item is worth a detour."""

import math

from fireteam.bots.bot import Bot
from fireteam.bots.memory.level_tables import Item
from fireteam.geometry.vec import Vec

_ORDINARY = 25.0  # points of health that the worth 1 stands for
_LOOK_AHEAD = 5.0  # seconds of running
_RETHINK = 1.0  # seconds


def item_worth(bot: Bot, item: Item) -> float:
    """What an item is worth to a bot, where 1 is about a health pack to a bot that is hurt."""
    gain, me, category = bot.gain(item), bot.me, item.category
    if category == "health":
        return gain / _ORDINARY * (2.0 if me.health < bot.rules.start_health / 2 else 1.0)
    if category == "armor":
        return gain / _ORDINARY
    if category == "weapon":
        extras = len(me.weapons) - len(bot.rules.start_weapons)
        return gain * 6.0 / math.pow(1 + max(extras, 0), 1.5)
    if category == "adrenaline":
        return gain / 8.0
    return gain * (4.0 if category == "powerup" else 0.7)


class ItemFinder:
    """Finds items that are worth fetching. An answer holds for a second, or until the bot takes something."""

    def __init__(self, bot: Bot) -> None:
        self._bot = bot
        self._answers: dict[tuple[object, ...], Item | None] = {}
        self._until = 0.0
        self._version = -1

    def nearest(
        self, kinds: tuple[str, ...] | None = None, part: str = "any", reach: float = math.inf
    ) -> Item | None:
        """The nearest useful item of these kinds, or of any."""
        answers, question = self._fresh_answers(), (kinds, part, reach)
        if question not in answers:
            answers[question] = self._nearest(kinds, part, reach)
        return answers[question]

    def on_the_way(self, goal: Vec, detour: float) -> Item | None:
        """The nearest item whose detour on the way to `goal` is no longer than `detour` times its worth."""
        answers, question = self._fresh_answers(), (goal, detour)
        if question not in answers:
            answers[question] = self._search(goal, detour)
        return answers[question]

    def _fresh_answers(self) -> dict[tuple[object, ...], Item | None]:
        bot = self._bot
        if bot.time >= self._until or self._version != bot._mind.items.record.version:
            self._answers.clear()
            self._until, self._version = bot.time + _RETHINK, bot._mind.items.record.version
        return self._answers

    def _nearest(self, kinds: tuple[str, ...] | None, part: str, reach: float) -> Item | None:
        useful = self._bot.items.useful
        return (useful if kinds is None else useful.of(*kinds)).in_part(part).within(reach).nearest()

    def _search(self, goal: Vec, detour: float) -> Item | None:
        bot, mind = self._bot, self._bot._mind
        level, routes = bot.level, mind.tables.routes
        end = level.anchor(goal).node
        spot_nodes = level.spot_nodes
        direct = routes.distance(mind.navigator.node(), end)
        for distance, item in bot.items.useful.within(_LOOK_AHEAD * mind.tables.speed).with_distances():
            node = level.anchor(item.position).node if item.spot is None else spot_nodes[item.spot]
            if distance + routes.distance(node, end) - direct <= detour * item_worth(bot, item):
                return item
        return None


Shopper, worth = ItemFinder, item_worth  # as released teams import them
