"""Judge items by the share that they add to a bot's strength: its firepower times the harm it can take."""

import math
from collections.abc import Iterator
from typing import NamedTuple

from fireteam.bots.bot import Bot
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.skills.firepower import Firepower
from fireteam.geometry.vec import Vec

_MOST = 4.0  # worth of any one item
_POWERUP = 0.5  # worth of a power-up, for each unit of the game's desirability
_SPARE = 0.08  # worth of a second weapon, as a share of its firepower against the best
_ADRENALINE = 1.5  # worth of a full bar, which outlasts a life
_CHOSEN_FACTOR = 1.3  # factor on the worth of the item already chosen
_LOOK_AHEAD = 9.0  # seconds of running
_LEAST_COST = 0.1  # seconds that an item costs even if it lies on the way
_MAX_PRICE = 60.0  # the highest price that is considered
_RETHINK = 1.0  # seconds


class _Offer(NamedTuple):
    item: Item
    rate: float  # worth for each second until the bot has it
    price: float  # seconds of detour for each unit of worth


class ItemValues:
    def __init__(self, bot: Bot) -> None:
        self._bot, self.firepower = bot, Firepower(bot)
        self._offers: list[_Offer] = []
        self._until, self._version = 0.0, -1

    def worths(self) -> dict[str, float]:
        """By type of item, for those that would add anything."""
        bot, firepower = self._bot, self.firepower
        rules, me, best = bot.rules, bot.me, max(firepower.best(), 1.0)
        found = {}
        for name, item in rules.items.items():
            if not (gain := bot._mind.items.gain(name)):
                continue
            if item.category in ("health", "armor"):
                worth = gain / (me.health + me.armor)
            elif item.category == "powerup":
                worth = _POWERUP * item.desirability
            elif item.category == "adrenaline":
                worth = _ADRENALINE * gain / rules.max_adrenaline
            else:
                share = self._firepower_with(name) / best
                worth = max(0.0, share - 1.0) + _SPARE * gain * min(share, 1.0) ** 2
            found[name] = min(worth, _MOST)
        return found

    def _firepower_with(self, name: str) -> float:
        """Of the weapon that an item is, or of the best one of the bot's that it loads."""
        rules, most = self._bot.rules, 0.0
        kind, rounds = next(iter(rules.items[name].ammo.items()), ("", 0))
        if name in rules.weapons:
            return self.firepower.of(name, rounds)
        for weapon in rules.weapons_for_ammo.get(kind, ()):
            if weapon in self._bot.me.weapons:
                most = max(most, self.firepower.of(weapon, rounds))
        return most

    def choose(self, goal: Vec | None, seconds: float) -> Item | None:
        """The item that gains most for its time, among those whose detour on the way to `goal` is worth it.

        An item that doubles the bot's strength is worth `seconds`. The answer holds for a moment.
        """
        bot = self._bot
        if bot.time >= self._until or self._version != bot._mind.items.record.version:
            self._offers = sorted(self._survey(goal), key=lambda offer: -offer.rate)
            self._until, self._version = bot.time + _RETHINK, bot._mind.items.record.version
        for offer in self._offers:
            if offer.price <= seconds:
                return offer.item
        return None

    def _survey(self, goal: Vec | None) -> Iterator[_Offer]:
        bot, mind, worths = self._bot, self._bot._mind, self.worths()
        level, routes, speed = bot.level, mind.tables.routes, mind.tables.speed
        errand = mind.items.errand
        end = None if goal is None else level.anchor(goal).node
        direct = 0.0 if end is None else routes.distance(mind.navigator.node(), end)
        for distance, item in bot.items.useful.within(_LOOK_AHEAD * speed).with_distances():
            if not (worth := worths.get(item.type, 0.0) * (_CHOSEN_FACTOR if item == errand else 1.0)):
                continue
            seconds = max(distance / speed, bot.seconds_until(item))
            node = level.anchor(item.position).node if item.spot is None else level.spot_nodes[item.spot]
            onward = 0.0 if end is None else routes.distance(node, end)
            price = (seconds + (onward - direct) / speed + _LEAST_COST) / worth
            if price <= _MAX_PRICE and not self._is_spoken_for(item):
                yield _Offer(item, worth / (seconds + 1.0), price)

    def _is_spoken_for(self, item: Item) -> bool:
        """Whether a teammate is nearer to something that only one can have, and is running at it."""
        bot = self._bot
        if item.category == "weapon" and item.spot is not None and bot.settings.weapons_stay:
            return False
        own = math.dist(bot.position, item.position)
        for mate in bot.teammates:
            way = item.position - mate.position
            if way.length < own and way.dot(mate.velocity) > 0.8 * way.length * mate.velocity.length > 0:
                return True
        return False
