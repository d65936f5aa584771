"""Straight runs that follow no link of the graph, and what the body meets on them."""

import math
from collections import deque
from collections.abc import Sequence

from fireteam.game.joinable_world import Collision, Handling, Obstacle
from fireteam.geometry.vec import Vec
from fireteam.physics.legs import start_leg
from fireteam.physics.state import ARRIVED, DROP, IDLE, NOTHING, PAD, STEP, WALK
from fireteam.worlds.arena.kernels.probe import probe
from fireteam.worlds.arena.state import Actor, ArenaState

_DEVICE_REACH = 150.0  # units within which a point stands for the pad or the teleporter just touched
_FEEL = 4.0  # units ahead at which a wall counts as hit
_MOST_COLLISIONS = 16  # kept until they are taken
_UP = Vec(0.0, 0.0, 1.0)


def trace(
    state: ArenaState, start: Vec, end: Vec, radius: float, players: bool, spared: int
) -> Obstacle | None:
    a, b = (start[0] + 0.0, start[1] + 0.0, start[2] + 0.0), (end[0] + 0.0, end[1] + 0.0, end[2] + 0.0)
    fraction, normal, actor = probe(state.shared, a, b, radius, players, spared)
    if fraction == 1.0:
        return None
    return Obstacle(start + (end - start) * fraction, Vec(*normal), None if actor == NOTHING else actor)


class Runner:
    """Gives the legs one new link before each step, so that they never give up as on a move order."""

    def __init__(self, state: ArenaState, actor: Actor) -> None:
        self._state, self._actor = state, actor
        self.handling = Handling()
        self.collisions: deque[Collision] = deque(maxlen=_MOST_COLLISIONS)
        self._points: list[Vec] = []
        self._device = self._before = actor.position
        self._was_on_ground = True
        self._second_jump, self._steps_to_it = 0.0, 0  # its upward speed, or 0 if none is to come

    def run(self, points: Sequence[Vec]) -> None:
        self._points = list(points)
        if self._actor.body.launched:  # the order may have been given before the pad was reached
            self._pass_device()
        if not self._points:
            self._actor.body.motion = IDLE

    def shape_jump(self, strength: float, second: float, delay: float) -> None:
        """Of a body that has just taken off. The arguments are those of `JoinableWorld.hop`."""
        body, movement = self._actor.body, self._state.rules.movement
        body.velocity[2] -= (1.0 - strength) * movement.jump_speed * body.jump_scale
        self._second_jump = second * (
            movement.double_jump_speed + movement.jump_speed * (body.jump_scale - 1)
        )
        self._steps_to_it = max(1, round(delay / STEP))

    def before_step(self) -> None:
        body, points, radius = self._actor.body, self._points, self._state.rules.movement.radius
        self._before = here = self._actor.position
        self._was_on_ground = body.on_ground
        if body.on_ground or body.launched or not body.can_double_jump:
            self._second_jump = 0.0
        elif self._second_jump and self._steps_to_it == 0:
            body.velocity[2], body.can_double_jump = self._second_jump, False
        self._steps_to_it -= 1
        while len(points) > 1 and math.dist(points[0][:2], here[:2]) < radius:
            del points[0]
        if not points:
            return
        leg, goal = body.legs[0], points[0]
        leg.kind = PAD if body.launched else WALK if self.handling.careful else DROP
        leg.start[:], leg.end[:], body.leg_count = here, goal if body.launched else (*goal[:2], here.z), 1
        start_leg(body, 0)
        body.past_via = True

    def after_step(self) -> None:
        body, here = self._actor.body, self._actor.position
        if not body.present:
            self._points = []
            return
        if body.touched != NOTHING:
            self._device = self._before
            self._pass_device()
        elif body.on_ground and not self._was_on_ground:
            floor = trace(self._state, here, here.raised(-_DEVICE_REACH), 0.0, False, NOTHING)
            self.collisions.append(Collision("landing", floor or Obstacle(here, _UP, None)))
        elif self._was_on_ground and not body.on_ground and body.velocity[2] <= 0.0:
            self.collisions.append(Collision("fall", Obstacle(here, _UP, None)))
        elif self._points and body.motion == ARRIVED:
            del self._points[0]
        elif self._points:
            self._feel_ahead(here, (self._points[0] - here).flat().unit())
        if not self._points:
            body.motion = IDLE

    def _pass_device(self) -> None:
        while self._points and self._points[0].distance(self._device) < _DEVICE_REACH:
            del self._points[0]

    def _feel_ahead(self, here: Vec, heading: Vec) -> None:
        state, movement = self._state, self._state.rules.movement
        met = trace(state, here, here + heading * _FEEL, movement.radius, True, self._actor.seat.id)
        if met and met.normal.dot(heading) < 0.0:
            self.collisions.append(Collision("obstacle", met))
        elif self.handling.careful and here == self._before:
            self.collisions.append(Collision("ledge", Obstacle(here, _UP, None)))
            self._points = []
