"""Carry out an order that a teammate gave by radio."""

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.memory.contacts import Contact
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.memory.radio import RadioOrder
from fireteam.bots.skills.guard import guard
from fireteam.bots.skills.item_finder import ItemFinder
from fireteam.geometry.vec import Vec

# In seconds of running.
_FOLLOW_GAP = 0.6  # within which a follower stops
_MAX_STRAY = 2.0  # from a leader or a post, beyond which nothing of the bot's own comes first
_DETOUR = 0.3  # that an ordinary item is worth on the way
_PATIENCE = 4.0  # spent on one item, which bots that run together may keep each other from


class Obedience:
    def __init__(self, bot: Bot, order: RadioOrder, sender: Contact) -> None:
        self._bot, self._kind, self._sender = bot, order.kind, sender
        self._finder, self._second = ItemFinder(bot), bot.rules.movement.run_speed
        self._item: Item | None = None
        self._item_until = 0.0
        self._post = sender.position if sender in bot.teammates else bot.position

    def act(self) -> bool:
        """In place of the bot's `think`. False leaves this tick to the bot, as when it has a flag."""
        bot = self._bot
        if not bot.obeys_radio or bot.me.has_flag or (goal := self._goal()) is None:
            return False
        seconds = bot.distance_to(goal) / self._second
        if bot.react() and (self._kind == "attack" or seconds < _MAX_STRAY):
            return True
        if self._kind == "follow" and seconds < _FOLLOW_GAP:
            if not (bot.target and bot.strafe(bot.target)):
                bot.stop()
            return True
        if (item := self._finder.on_the_way(goal, _DETOUR * self._second)) != self._item:
            self._item, self._item_until = item, bot.time + _PATIENCE
        if item and bot.time < self._item_until and bot.go_to(item):
            return True
        return guard(bot, goal) if self._kind == "defend" else bot.go_to(goal)

    def _goal(self) -> Vec | None:
        bot, attacks = self._bot, self._kind == "attack"
        if self._kind == "follow":
            return self._sender.position if self._sender in bot.teammates else None
        traits = bot.settings.traits
        if traits.objectives == "flags":
            flag = bot.enemy_flag if attacks else bot.our_flag
            return flag.position or flag.base
        if traits.objectives == "points":
            point = (bot.points.not_ours if attacks else bot.points.ours or bot.points).nearest()
            return point.position if point else None
        if traits.plays_like == "assault":
            places = mind_of(bot).published.get("objectives", {}).values()
            return min(places, key=bot.distance_to, default=None)
        if attacks:
            return enemy.position if (enemy := bot.enemies.nearest()) else None
        return self._post
