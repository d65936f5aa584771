"""The few things, of all that a bot knows, that its observation describes and its actions refer to."""

import math
from collections.abc import Mapping

from fireteam.bots.bot import Bot, mind_of
from fireteam.bots.combat.weapons import is_loaded
from fireteam.bots.memory.contacts import RECENT, Contact
from fireteam.bots.memory.level_tables import Item
from fireteam.bots.memory.points import PointBelief
from fireteam.game.percept import Projectile

# Trained policies depend on these, so they never change.
ENEMIES, TEAMMATES, POINTS = 3, 4, 4
CATEGORIES = ("health", "armor", "weapon", "ammo", "powerup", "adrenaline")
WEAPON_KINDS = ("instant", "projectile", "melee")
_RETHINK = 1.0  # game seconds for which a choice of items holds, unless the bot's lot changes


class Focus:
    def __init__(self, bot: Bot) -> None:
        self.bot, self.mind = bot, mind_of(bot)
        self.enemies: list[Contact] = []  # those in view first, then by distance
        self.teammates: list[Contact] = []  # by distance
        self.projectile: Projectile | None = None  # the nearest that is not the bot's own
        self.points: list[PointBelief] = []
        self.open_point: PointBelief | None = None  # the nearest known one that is not ours
        self.items: dict[str, Item] = {}  # by category, the nearest useful one
        self.weapons: dict[str, list[str]] = {}  # by kind, the loaded ones
        self.flags = (bot.our_flag, bot.enemy_flag) if self.mind.flags else None
        self.kinds = {name: weapon.modes[0].kind for name, weapon in bot.rules.weapons.items()}
        self._items_until, self._items_version = 0.0, -1
        self._armed_with: tuple[tuple[str, ...], Mapping[str, int]] | None = None

    def update(self) -> None:
        bot, mind, dist = self.bot, self.mind, math.dist
        me, since = bot.me, bot.time - RECENT
        here = me.position
        enemies = [each for each in mind.players.enemies if each.known_at > since]
        enemies.sort(key=lambda each: (not each.visible, dist(here, each.position)))
        teammates = [each for each in mind.players.teammates if each.known_at > since]
        teammates.sort(key=lambda each: dist(here, each.position))
        self.enemies, self.teammates, self.projectile = enemies[:ENEMIES], teammates[:TEAMMATES], None
        if bot.percept.projectiles:
            foreign = (each for each in bot.percept.projectiles if not each.own)
            self.projectile = min(foreign, key=lambda each: dist(here, each.position), default=None)
        if mind.points:
            self._choose_points()
        if bot.time >= self._items_until or mind.items.version != self._items_version:
            self._choose_items()
        if (me.weapons, me.ammo) != self._armed_with:
            self._armed_with, self.weapons = (me.weapons, me.ammo), {}
            for name in me.weapons:
                if is_loaded(bot.rules, me, (name, False)):
                    self.weapons.setdefault(self.kinds[name], []).append(name)

    def _choose_points(self) -> None:
        bot, points = self.bot, list(self.mind.points.values())
        known = [point for point in points if point.position and point.owner != bot.side]
        self.points = points[:POINTS]
        self.open_point = min(known, key=bot.distance_to, default=None)

    def _choose_items(self) -> None:
        bot = self.bot
        self._items_until, self._items_version, self.items = bot.time + _RETHINK, self.mind.items.version, {}
        for _, item in bot.items.useful.with_distances():
            self.items.setdefault(item.category, item)
