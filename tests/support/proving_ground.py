"""Small stages for movement tests, stepped by the movement routines as plain Python."""

import math

from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.solid import pack
from fireteam.geometry.vec import Vec
from fireteam.physics.body import move, place
from fireteam.physics.devices import move_lifts, touch_devices
from fireteam.physics.legs import start_leg, step_body
from fireteam.physics.movement import Motion
from fireteam.physics.stage import Stage
from fireteam.physics.state import STEP, Scene
from fireteam.worlds.arena.rules import load_rules

MOVEMENT = load_rules()[0].movement
STILL, EAST, WEST = (0.0, 0.0, 0.0), (1.0, 0.0, 0.0), (-1.0, 0.0, 0.0)


def block(low, high, clear=False):
    return Brush(Box(low, high), clear=clear)


FLOOR = block((-5000, -5000, -100), (5000, 5000, 0))


def standing(x, y, floor=0.0):
    return Vec(float(x), float(y), floor + MOVEMENT.half_height + 0.03125)


class Ground:
    """A stage with bodies on it. Methods that take no body mean the first."""

    def __init__(self, *brushes, at=(0, 0, 0), devices=(), deadly_below=-1e9, solid=None):
        self.solid = solid or pack(brushes or [FLOOR])
        self.scene = Stage(self.solid, MOVEMENT, tuple(devices), deadly_below).set_up(Scene())
        self.body = self.add_body(at)

    def add_body(self, at):
        index = self.scene.body_count
        self.scene.body_count += 1
        body = self.scene.bodies[index]
        body.present, body.speed_scale, body.jump_scale = True, 1.0, 1.0
        place(body, standing(*at))
        move(self.solid, self.scene, index, STILL)
        return body

    @property
    def feet(self):
        return Vec(*self.body.position).raised(-MOVEMENT.half_height)

    @property
    def speed(self):
        return math.hypot(*self.body.velocity[:2])

    def step(self, *wishes):
        move_lifts(self.scene)
        for index in range(self.scene.body_count):
            move(self.solid, self.scene, index, wishes[index] if index < len(wishes) else STILL)
            touch_devices(self.scene, self.scene.bodies[index])

    def run(self, seconds, *wishes):
        for _ in range(round(seconds / STEP)):
            self.step(*wishes)

    def fly(self, wish=STILL):
        """Until it lands. Gives the greatest rise, the seconds taken and the distance covered."""
        start, rise = self.feet, 0.0
        for steps in range(1, 400):
            self.step(wish)
            rise = max(rise, self.feet.z - start.z)
            if self.body.on_ground:
                return rise, steps * STEP, (self.feet - start).flat().length
        raise AssertionError("it never landed")

    def order(self, links):
        for leg, link in zip(self.body.legs, links, strict=False):
            leg.kind, leg.start[:], leg.end[:], leg.via[:] = link
        self.body.leg_count = len(links)
        start_leg(self.body, 0)

    def follow(self, *links):
        """Carry out a move order, and say how it ended."""
        self.order(links)
        for _ in range(round(30 / STEP)):
            move_lifts(self.scene)
            step_body(self.solid, self.scene, 0)
            if self.body.motion in (Motion.ARRIVED, Motion.FAILED):
                break
        return Motion(self.body.motion)
