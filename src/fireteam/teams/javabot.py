"""`javabot` decides as CMU_JBot does, with the four bugs mended that Hoang found in it. It has no radio."""

import math

import fireteam as ft

# In seconds.
_EXPLORING = 40.0  # at a stretch, while a point is unfound
_DOMINATING = 20.0  # likewise
_LEAST_EXPLORING = 15.0  # even if it has found every point
_AFTER_DEATH = 3.0  # for which it sets off for no point

_TURN = math.radians(30)  # on each tick, while it sees nowhere to go


class Javabot(ft.Bot):
    reports = False

    def on_start(self) -> None:
        self.found: list[ft.PointBelief] = []  # in the order in which it found them
        self.visited: set[ft.Vec] = set()
        self.is_dominating, self.changed_at = False, self.time
        self.alive_at = -math.inf

    def on_spawn(self) -> None:
        self.goal: ft.Vec | None = None
        self.wait_until = self.alive_at + _AFTER_DEATH

    def think(self) -> None:
        self.look_and_shoot()
        if self.should_change_state():
            self.is_dominating, self.changed_at, self.goal = not self.is_dominating, self.time, None
        if self.is_dominating:
            self.dominate()
        else:
            self.explore()

    def react(self) -> bool:
        """An order replaces its own goal, so it chooses afresh afterwards."""
        self.look_and_shoot()
        self.goal = None
        self.face(None)
        return False

    def choose_weapon(self, distance: float) -> ft.Choice:
        """It never chooses. UT99 itself changes a weapon that is empty."""
        in_hand = ft.Choice(self.me.weapon, False)
        return in_hand if ft.is_loaded(self.rules, self.me, in_hand) else super().choose_weapon(distance)

    def look_and_shoot(self) -> None:
        self.alive_at = self.time
        if len(self.found) < len(points := self.points):
            self.found += [point for point in points.known if point not in self.found]
        visible = self.enemies.visible
        if enemy := self.target if self.target in visible else visible.nearest():
            self.shoot(enemy)

    def should_change_state(self) -> bool:
        seconds, has_all = self.time - self.changed_at, len(self.found) == len(self.points)
        if self.is_dominating:
            return not has_all and seconds >= _DOMINATING
        return bool(self.found) and seconds >= (_LEAST_EXPLORING if has_all else _EXPLORING)

    def dominate(self) -> None:
        """It follows a path to its end, whatever happens to the point meanwhile."""
        if not (self.goal and self.destination):
            self.set_off(self.choose_point().position if self.time >= self.wait_until else None)

    def choose_point(self) -> ft.PointBelief:
        """Toss a coin for each point that is not ours. Distance plays no part."""
        first, *later = self.found
        for point in (first, *reversed(later)):
            if point.owner != self.side and self.random.random() < 0.5:
                return point
        return self.random.choice(self.found[:2])

    def explore(self) -> None:
        """Run from node to node, but turn aside for a point that is not ours."""
        points = (point.position for point in self.points.not_ours if point.visible and point.position)
        if (point := next(filter(self.can_run_to, points), None)) and self.set_off(point):
            return
        if self.goal:
            if self.destination:
                return
            self.visited.add(self.goal)
        if not self.set_off(self.choose_node()):
            yaw, second = self.me.yaw + _TURN, self.rules.movement.run_speed
            self.face(self.position + ft.Vec(math.cos(yaw), math.sin(yaw), 0.0) * second)

    def choose_node(self) -> ft.Vec | None:
        """A random one in view to which it can run straight, and if possible one that it has not visited."""
        x, y, _ = self.position
        ahead_x, ahead_y = math.cos(self.me.yaw), math.sin(self.me.yaw)
        cosine, reach = self.rules.skills[self.skill].view_cosine, 2 * self.rules.movement.radius
        nodes = [
            node
            for node in self.level.graph.nodes
            if (distance := math.hypot(node.x - x, node.y - y)) > reach
            and (node.x - x) * ahead_x + (node.y - y) * ahead_y >= cosine * distance
        ]
        self.random.shuffle(nodes)
        nodes.sort(key=self.visited.__contains__)
        return next(filter(self.can_run_to, nodes), None)

    def can_run_to(self, place: ft.Vec) -> bool:
        """A world without geometry cannot tell, and there a route has to do."""
        level, here = self.level, self.position
        return level.can_see(here, place) is not False and level.can_walk(here, place) is not False

    def set_off(self, place: ft.Vec | None) -> bool:
        self.goal = place if place and self.go_to(place) else None
        if self.goal:
            self.face(None)
        else:
            self.stop()
        return self.goal is not None
