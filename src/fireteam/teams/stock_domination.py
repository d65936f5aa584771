"""How `stock` plays Domination: as UT99's own bots do."""

import fireteam as ft
from fireteam.teams.stock_fighter import StockFighter
from fireteam.teams.stock_judgement import thousands

_HURT = 70  # health
_NEAR = 1.7  # thousand units within which a bot in a bad way still goes for a point in view
_STAY_CHANCE = 0.7  # that the taker of a point defends it
_STAY_SECONDS = 15.0


class PointPlay:
    def __init__(self, bot: StockFighter) -> None:
        self._bot = bot
        self._explorer = ft.Explorer(bot)
        self.reset()

    def reset(self) -> None:
        """For a new life."""
        self._goal: ft.PointBelief | None = None
        self._wanted: list[ft.PointBelief] = []  # the points from which the goal was chosen
        self._post: ft.PointBelief | None = None
        self._post_until = 0.0
        self._explorer.leave(self._bot)

    def think(self) -> None:
        bot = self._bot
        points = bot.points
        if searching := len(points.known) < len(points):
            self._explorer.look(bot)
        self._choose_goal(points.known.not_ours.where(lambda point: not point.resting))
        if self._cope() or self._defend() or self._detour() or (self._goal and bot.go_to(self._goal)):
            return
        if not (searching and self._explorer.search(bot)):
            bot.deathmatch()

    def react(self) -> bool:
        return self._cope() or self._detour()

    def _cope(self) -> bool:
        bot = self._bot
        in_a_bad_way = bot.health < _HURT or not bot.well_armed or bot.enemy is not None
        return in_a_bad_way and (self._take_point_in_view() or self._recover())

    def _detour(self) -> bool:
        return self._bot.collect(0.5, least=0.3)

    def _choose_goal(self, wanted: list[ft.PointBelief]) -> None:
        bot, goal, near = self._bot, self._goal, thousands(self._bot, 0.3)
        if wanted == self._wanted:
            return
        if goal and goal.position and goal.owner == bot.side and bot.distance_to(goal) < near:
            company = bot.teammates.within(thousands(bot, 1.0)).where(lambda mate: mate.id < bot.id)
            if not company and bot.random.random() < _STAY_CHANCE:
                self._post, self._post_until = goal, bot.time + _STAY_SECONDS
        self._wanted, self._goal = wanted, min(wanted, key=self._remoteness, default=None)

    def _remoteness(self, point: ft.PointBelief) -> float:
        bot = self._bot
        assert point.position is not None
        if point.owner is None:
            return bot.distance_to(point) / 10
        climb = abs(point.position.z - bot.position.z)
        return (bot.distance_to(point) + 2 * climb) * bot.random.uniform(0.8, 1.2)

    def _take_point_in_view(self) -> bool:
        bot = self._bot
        in_play = bot.points.not_ours.where(lambda point: point.visible and not point.resting)
        point = in_play.where(lambda point: bot.distance_to(point) < thousands(bot, _NEAR)).nearest()
        return point is not None and bot.go_to(point)

    def _recover(self) -> bool:
        """Fight, or fetch health or a weapon."""
        bot = self._bot
        if bot.enemy:
            bot.engage(bot.enemy)
            return True
        return bot.collect(3.0, least=0.6)

    def _defend(self) -> bool:
        bot, post = self._bot, self._post
        if post is None or bot.time > self._post_until:
            return False
        return bot.collect(0.7, least=0.35) or bot.go_to(post)
