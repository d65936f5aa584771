"""How `stock` plays Assault: attackers press on to an open objective, and defenders share those out."""

import math

import fireteam as ft
from fireteam.teams.stock_fighter import StockFighter
from fireteam.teams.stock_judgement import thousands

# In thousands of units.
_CLOSE = 1.2  # to an objective: an attacker makes no more detours, and a defender stands and fights
_FIRING_RANGE = 0.7  # for an objective that must be destroyed
_PRESSING = 0.6  # within which an enemy comes before that
_POSTS = 0.5  # from an objective, within which defenders stand

_POST_SECONDS = 8.0
_ALARM_SECONDS = 3.0  # for which defenders answer an objective's progress


class AssaultPlay:
    def __init__(self, bot: StockFighter) -> None:
        self._bot = bot
        self._goal, self._post, self._post_until = "", bot.position, 0.0
        self._progress: dict[str, float] = {}
        self._alarms: dict[str, float] = {}  # by objective: when its progress last rose
        self._is_firing = False  # at an objective

    def think(self) -> None:
        bot = self._bot
        if not self.react() and bot.published["objectives"]:
            self._attack() if bot.published["role"] == "attack" else self._defend()

    def react(self) -> bool:
        """What it does with or without an order: fire at an objective, fight at one, or fetch an item."""
        bot, objectives = self._bot, self._bot.published["objectives"]
        bot.fight()
        name = min(objectives, key=lambda name: bot.distance_to(objectives[name]), default=None)
        if self._fire_at(name):
            return bot.strafe(objectives[name], thousands(bot, _FIRING_RANGE) / 2)
        is_close = name is not None and bot.distance_to(objectives[name]) < thousands(bot, _CLOSE)
        if bot.published["role"] == "attack":
            return not is_close and bot.collect(0.5 if bot.well_armed else 2.0)
        if bot.enemy and is_close and bot.well_armed:
            bot.engage(bot.enemy)
            return True
        return bot.collect(0.7 if bot.well_armed else 2.0, least=0.35)

    def _fire_at(self, name: str | None) -> bool:
        bot, told, was_firing = self._bot, self._bot.published, self._is_firing
        self._is_firing = False
        if name is not None and told["role"] == "attack" and told["kinds"][name] == "destroy":
            place = told["objectives"][name]
            is_pressed = bot.enemy is not None and bot.distance_to(bot.enemy) < thousands(bot, _PRESSING)
            is_near = bot.distance_to(place) < thousands(bot, _FIRING_RANGE)
            self._is_firing = bool(is_near and not is_pressed and bot.level.can_see(bot.position, place))
        if self._is_firing:
            bot.shoot(place)
        elif was_firing and not bot.enemy:
            bot.cease_fire()
        return self._is_firing

    def _attack(self) -> None:
        bot, objectives = self._bot, self._bot.published["objectives"]
        if self._goal not in objectives:
            self._goal = bot.random.choice(list(objectives))
        bot.go_to(objectives[self._goal])

    def _defend(self) -> None:
        bot, objectives = self._bot, self._bot.published["objectives"]
        for name, progress in bot.published["progress"].items():
            if progress > self._progress.get(name, 0.0):
                self._alarms[name] = bot.time
            self._progress[name] = progress
        own = list(objectives)[bot.number % len(objectives)]
        if bot.time - self._alarms.get(own, -math.inf) < _ALARM_SECONDS:
            bot.go_to(objectives[own])
            return
        if own != self._goal or bot.time > self._post_until:
            self._goal, self._post_until = own, bot.time + _POST_SECONDS
            self._post = bot.random.choice(self._posts_at(objectives[own]))
        bot.go_to(self._post)
        if not bot.destination and (heard := bot.enemies.nearest()):
            bot.glance(heard)

    def _posts_at(self, place: ft.Vec) -> list[ft.Vec]:
        level, near = self._bot.level, thousands(self._bot, _POSTS)
        nodes = (node for node in level.graph.nodes if node.distance(place) < near)
        return [node for node in nodes if level.can_walk(place, node)] or [place]
