"""The fine motor work of a move order: follow its links frame by frame, and say how that goes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.queries import Terrain
from fireteam.physics.movement import Link, LinkKind, Motion

FRAME = 0.05  # seconds

_PASS, _ARRIVE = 24.0, 14.0  # units within which the end of a link counts as passed, and that of the last
_TAKE_OFF = 20.0  # units from a jump's take-off point
_PATIENCE = 0.8  # seconds without getting closer before a move fails
_LIFT_PATIENCE = 10.0  # seconds
_SKID = 0.45  # share of the present velocity that is steered against
_AVOID = 75.0  # units within which somebody in the way is passed on one side


class Body(NamedTuple):
    """Positions are those of bodies' centres."""

    position: Triple
    velocity: Triple
    on_ground: bool
    teleported: bool  # since the last frame
    others: Sequence[Triple]  # players within 100 units


class Stride(NamedTuple):
    """The way to push, along the world's axes. A length of 1 or more is full speed."""

    x: float = 0.0
    y: float = 0.0
    up: int = 0  # 1 jumps or swims up, and must be let go between jumps; -1 crouches or dives


_STAND = Stride()


class Legs:
    """One life's legs. `step` is called once a frame."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain, self._rules = terrain, terrain.stage.movement
        self.motion = Motion.IDLE
        self.links_done = 0
        self._links: Sequence[Link] = ()
        self._wants_jump = self._jumped = self._past_via = False
        self._closest, self._stalled = math.inf, 0.0

    @property
    def goal(self) -> Vec | None:
        """Where to look when there is nothing better."""
        return self._links[self.links_done].end if self.motion in (Motion.MOVING, Motion.WAITING) else None

    def follow(self, links: Sequence[Link]) -> None:
        current = self._links[self.links_done] if self.goal else None
        self._links, self.links_done = links, 0
        if not links:
            self.motion = Motion.IDLE
        elif not (current and (current.kind, current.end) == (links[0].kind, links[0].end)):
            self._start_link()  # but one that is under way goes on, even in mid-jump

    def jump(self) -> None:
        self._wants_jump = True

    def step(self, body: Body) -> Stride:
        stride = self._follow(body) if self.goal else _STAND
        self._jumped = self._wants_jump and body.on_ground and not self._jumped
        self._wants_jump = False
        return stride._replace(up=1) if self._jumped else stride

    def _start_link(self) -> None:
        self.motion, self._past_via = Motion.MOVING, False
        self._closest, self._stalled = math.inf, 0.0

    def _follow(self, body: Body) -> Stride:
        while self._is_done(body):
            self.links_done += 1
            if self.links_done == len(self._links):
                self.motion = Motion.ARRIVED
                return _STAND
            self._start_link()
        link = self._links[self.links_done]
        goal = self._next_goal(body, link)
        x, y = goal[0] - body.position[0], goal[1] - body.position[1]
        distance = math.hypot(x, y)
        if self._has_failed(body, link, distance):
            self.motion = Motion.FAILED
            return _STAND
        if distance < 1.0:
            return _STAND
        x, y = x / distance, y / distance
        if link.kind is LinkKind.WALK and body.others:
            x, y = self._around_others(body, x, y, distance)
        speed = self._rules.run_speed if body.on_ground else min(self._rules.run_speed, 3 * distance)
        skid = _SKID if body.on_ground else 0.9
        x, y = speed * x - skid * body.velocity[0], speed * y - skid * body.velocity[1]
        size = math.hypot(x, y) or 1.0
        return Stride(x / size, y / size)

    def _is_done(self, body: Body) -> bool:
        link, (x, y, z) = self._links[self.links_done], body.position
        if abs(link.end[2] - z) > self._rules.half_height + self._rules.step_height:
            return False
        if not body.on_ground and link.kind is not LinkKind.WALK:
            return False
        reach = _ARRIVE if self.links_done + 1 == len(self._links) else _PASS
        crowded = any(math.dist(other, link.end) < 2 * self._rules.radius for other in body.others)
        return math.hypot(link.end[0] - x, link.end[1] - y) < (3 * reach if crowded else reach)

    def _next_goal(self, body: Body, link: Link) -> Vec:
        """Head for the take-off point or the device, and from there for the end."""
        if self._past_via or link.kind in (LinkKind.WALK, LinkKind.DROP):
            return link.end
        if link.kind is LinkKind.TELEPORT:
            self._past_via = body.teleported
        elif link.kind is LinkKind.PAD:
            self._past_via = body.velocity[2] > self._rules.jump_speed
        elif link.kind is LinkKind.LIFT:
            self._past_via = body.position[2] > link.end[2] - self._rules.step_height
            aboard = math.dist(body.position[:2], link.via[:2]) < _PASS and not self._past_via
            self.motion = Motion.WAITING if aboard else Motion.MOVING
        elif body.on_ground and math.dist(body.position[:2], link.via[:2]) < _TAKE_OFF:
            self._past_via = self._wants_jump = True
        if self._past_via:
            self._closest = math.inf
        return link.end if self._past_via else link.via

    def _has_failed(self, body: Body, link: Link, distance: float) -> bool:
        if not body.on_ground and abs(body.velocity[2]) > 100:
            self._closest = math.inf  # knocked back or leaping: progress counts afresh from the landing
            return False
        if distance < self._closest - 3.0:
            self._closest, self._stalled = distance, 0.0
        self._stalled += FRAME
        fallen = body.position[2] < min(link.start[2], link.end[2]) - 3 * self._rules.half_height
        return fallen or self._stalled > (_LIFT_PATIENCE if self.motion is Motion.WAITING else _PATIENCE)

    def _around_others(self, body: Body, x: float, y: float, distance: float) -> tuple[float, float]:
        radius = self._rules.radius
        for other in body.others:
            across, along = other[0] - body.position[0], other[1] - body.position[1]
            ahead, aside = across * x + along * y, along * x - across * y
            if 0.0 < ahead < min(_AVOID, distance + radius) and abs(aside) < 2.8 * radius:
                urgency = math.copysign(3.0 * radius / max(ahead, radius), 1.0 - aside)
                size = math.hypot(1.0, urgency)
                return (x - y * urgency) / size, (y + x * urgency) / size
        return x, y
