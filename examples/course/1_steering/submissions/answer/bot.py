"""A model answer to assignment 1."""

import math

import fireteam as ft

LOOK_AHEAD = 250
SLOWING = 200  # the distance from the goal at which it starts to brake


class Runner(ft.Bot):
    def think(self) -> None:
        if goal := self.published["goal"]:
            self.arrive(goal)
        if target := self.published["target"]:
            self.turn_and_fire(target)
        else:
            self.cease_fire()

    def arrive(self, goal: ft.Vec) -> None:
        way = (goal - self.position).flat()
        if way.length < 40:
            self.stop()
        else:
            self.steer(self.free_direction(way), pace=min(1, way.length / SLOWING))

    def free_direction(self, way: ft.Vec) -> ft.Vec:
        """The free direction that is nearest to the way. Trying only to the left keeps it from dithering."""
        for degrees in range(0, 360, 15):
            yaw = way.yaw + math.radians(degrees)
            step = ft.Vec(math.cos(yaw), math.sin(yaw), 0) * min(LOOK_AHEAD, way.length)
            if self.level.can_walk(self.position, self.position + step):
                return step
        return way

    def turn_and_fire(self, target: ft.Vec) -> None:
        line = target - self.position.raised(self.rules.movement.eye_height)
        self.turn_to(line.yaw, math.atan2(line.z, line.flat().length))
        if abs(math.remainder(line.yaw - self.me.yaw, math.tau)) < 0.1:
            self.shoot_ahead()
