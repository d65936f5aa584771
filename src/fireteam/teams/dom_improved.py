"""`dom-improved`: the better of our own two state machines. Each bot decides alone, with no radio."""

import fireteam as ft

# Distances are in seconds of running.
_GRAB = 1.0  # within which a weapon, armour or needed health is picked up
_EARSHOT = 3.0  # within which it turns to an enemy that it hears
_PATIENCE = 3.0  # seconds spent on one item, which somebody may be standing on
_HURT = 0.7  # share of the starting health
# Share by which a point's distance is misjudged. Without it, teammates who meet run together from then on.
_WHIM = 0.6


class ImprovedBot(ft.Bot):
    reports = False

    def on_start(self) -> None:
        self.explorer = ft.Explorer(self)
        self.second = self.rules.movement.run_speed

    def on_spawn(self) -> None:
        self.item: ft.Item | None = None
        self.item_until = 0.0
        self.goal: ft.PointBelief | None = None
        self.wanted: list[ft.PointBelief] = []  # the points from which the goal was chosen
        self.explorer.leave(self)

    def think(self) -> None:
        if self.react() or self.dominate():
            self.explorer.leave(self)
        elif not (self.has_more_to_find() and self.explorer.search(self)):
            self.stand_guard()

    def react(self) -> bool:
        """Fight on the move, and step aside for a good item."""
        if self.has_more_to_find():
            self.explorer.look(self)
        enemies = self.enemies
        visible = enemies.visible
        if enemy := self.target if self.target in visible else visible.nearest():
            self.shoot(enemy)
            self.evade()
        elif heard := enemies.within(_EARSHOT * self.second).nearest():
            self.glance(heard)
        hurt = self.health < _HURT * self.rules.start_health
        wanted = self.items.useful.of("weapon", "armor", "powerup", *["health"] * hurt)
        item = wanted.within(_GRAB * self.second).nearest()
        if item != self.item:
            self.item, self.item_until = item, self.time + _PATIENCE
        return item is not None and self.time < self.item_until and self.go_to(item)

    def dominate(self) -> bool:
        """Make for a near point that is not ours, and choose again whenever one changes hands."""
        wanted = self.points.known.not_ours
        if wanted != self.wanted:
            self.wanted, self.goal = wanted, min(wanted, key=self.judge_distance, default=None)
        if self.goal and not self.go_to(self.goal):
            self.wanted, self.goal = [], None
        return self.goal is not None

    def stand_guard(self) -> None:
        if (point := self.points.nearest()) and point.position:
            ft.guard(self, point.position)

    def judge_distance(self, point: ft.PointBelief) -> float:
        return self.route_length(point) * self.random.uniform(1 - _WHIM, 1 + _WHIM)

    def has_more_to_find(self) -> bool:
        return any(point.position is None for point in self.points)
