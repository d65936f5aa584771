"""Follow a move order's links, with a server that only runs straight and never says how that went."""

import math
from collections.abc import Mapping, Sequence

from fireteam.geometry.vec import Vec
from fireteam.physics.movement import Link, LinkKind, Motion, Movement
from fireteam.worlds.gamebots.client.body.horizon import Horizon
from fireteam.worlds.gamebots.protocol import commands
from fireteam.worlds.link_progress import LinkProgress

# In body radii, within which the end of a link counts as reached.
_PASS = 1.6  # before another walk
_ARRIVE = 1.0
_HALTED = 3.2  # when the body gets no nearer: the server stops short, or somebody is in the way
_PATIENCE = 0.9  # seconds without getting closer before a move fails
_LIFT_PATIENCE = 12.0  # seconds
_LEAD = 0.075  # seconds by which a command takes effect after the report that it answers
_RUN_UP = 0.8  # share of the run speed wanted at a take-off
_LEAPS = (LinkKind.JUMP, LinkKind.DOUBLE_JUMP)


class Legs(LinkProgress):
    def __init__(self, body: Movement, lift_heights: Mapping[Vec, float]) -> None:
        """`lift_heights` are by a link's `via`, as last seen."""
        self._body, self._lift_heights = body, lift_heights
        self.position = self.velocity = Vec(0.0, 0.0, 0.0)
        self.on_ground = True
        self.leap: commands.JUMP | None = None  # to be sent now
        self._stride = 0.0  # uu between the last two reports
        self._horizon = Horizon()
        self._start_link()

    def follow(self, links: Sequence[Link]) -> None:
        if self._take_order(links):
            self._stride = 0.0
            self._start_link()
            self._advance(0.0)
        elif not links:
            self.leap = None

    def sense(self, position: Vec, velocity: Vec, seconds: float) -> None:
        """`seconds` have passed in which the server had the present goals."""
        self._stride = position.distance(self.position)
        self.position, self.velocity = position, velocity
        self.on_ground = abs(velocity.z) < 0.005  # the game keeps a walker's velocity level, also on a slope
        if self.under_way:
            self._advance(seconds)

    def goals(self) -> tuple[Vec, Vec | None] | None:
        """Where to run, and where next, so as not to halt between two reports."""
        if self.course:
            return self._horizon.point(self.position, self.course), None
        if not self.under_way:
            return None
        link, onward = self._link, self._onward
        if link.kind is not LinkKind.WALK or not onward or onward.kind is LinkKind.LIFT:
            return self._goal(link), None
        return link.end, onward.via if onward.kind in (LinkKind.PAD, LinkKind.TELEPORT) else onward.end

    def _start_link(self) -> None:
        self._past_via, self._waited = False, 0.0
        self._aim: Vec | None = None
        self._closest, self._stalled, self.leap = math.inf, 0.0, None

    def _advance(self, seconds: float) -> None:
        while self._is_done():
            if not self._finish_link():
                return
            self._start_link()
        link = self._link
        self.motion = Motion.MOVING
        if not self._past_via:
            self._approach(link)
        if self._has_failed(link, seconds):
            self.motion, self.leap = Motion.FAILED, None

    def _goal(self, link: Link) -> Vec:
        if self._past_via or link.kind < LinkKind.LIFT:
            return link.end
        if link.kind is LinkKind.LIFT and not self._may_board(link):
            return link.start
        return link.via

    def _is_done(self) -> bool:
        link, following, body = self._link, self._onward, self._body
        offset = link.end - self.position
        distance, is_walk = math.hypot(offset.x, offset.y), link.kind is LinkKind.WALK
        if following and is_walk and self._is_sent_by(following):
            return True
        if abs(offset.z) > body.half_height + body.step_height or not (self.on_ground or is_walk):
            return False
        if distance < _HALTED * body.radius and self._stalled > 2 * _LEAD:
            return True
        if following is None:
            return distance < _ARRIVE * body.radius
        if distance < body.radius * (_PASS if following.kind is LinkKind.WALK else _ARRIVE):
            return True
        # The server turns to the second point by its own measure, or a leap has carried beyond the end.
        onward = (following.end - link.end).flat().unit()
        passed = offset.flat().dot(link.end - link.start) < 0.0 or distance > self._closest + body.radius / 5
        return passed and offset.dot(onward) < 0.0 and distance < 2 * _HALTED * body.radius

    def _is_sent_by(self, link: Link) -> bool:
        """Whether the link's pad or teleporter has just taken the body."""
        if link.kind is LinkKind.TELEPORT:
            far = self._stride > self._body.run_speed / 2
            return far and self.position.distance(link.end) < self.position.distance(link.via)
        if link.kind is not LinkKind.PAD or self.on_ground:
            return False
        return self.velocity.z > 0 and self.position.distance(link.via) < self._stride + 6 * self._body.radius

    def _approach(self, link: Link) -> None:
        body = self._body
        if link.kind in _LEAPS and self.on_ground:
            heading = (link.end - link.start).flat().unit()
            speed = self.velocity.dot(heading)
            left = (link.via - self.position).dot(heading) - speed * _LEAD
            is_fast = speed > _RUN_UP * body.run_speed
            if left <= 0 and (is_fast or left < -body.radius or self._stalled > _LEAD):
                self._past_via, self.leap = True, jump(body, link.kind is LinkKind.DOUBLE_JUMP)
                self._stalled = 0.0
        elif link.kind is LinkKind.LIFT:
            self._past_via = abs(self.position.z - link.end.z) < body.half_height
            if not self._past_via and (self._is_aboard(link) or not self._may_board(link)):
                self.motion = Motion.WAITING
        else:
            self._past_via = self._is_sent_by(link)

    def _is_aboard(self, link: Link) -> bool:
        return (link.via - self.position).flat().length < 2 * self._body.radius

    def _may_board(self, link: Link) -> bool:
        """Not while the lift is overhead, where it would come down on the body."""
        height = self._lift_heights.get(link.via, -math.inf)
        return height < self.position.z + self._body.half_height + self._body.step_height

    def _has_failed(self, link: Link, seconds: float) -> bool:
        goal, body = self._goal(link), self._body
        if goal != self._aim or self.motion is Motion.WAITING:
            self._aim, self._closest, self._stalled = goal, math.inf, 0.0
        if self.motion is Motion.WAITING:
            self._waited += seconds
            return self._waited > _LIFT_PATIENCE
        if not self.on_ground:
            self._closest = math.inf  # knocked back or leaping: progress counts afresh from the landing
            return False
        distance = (goal - self.position).flat().length
        if distance < self._closest - body.radius / 5:
            self._closest, self._stalled = distance, 0.0
        else:
            self._stalled += seconds
        fallen = self.position.z < min(link.start.z, link.end.z) - 3 * body.half_height
        return fallen or self._stalled > _PATIENCE


def jump(body: Movement, double: bool) -> commands.JUMP:
    """The second impulse comes at the top of the first."""
    if not double:
        return commands.JUMP()
    return commands.JUMP(True, body.jump_speed / body.gravity, body.jump_speed + body.double_jump_speed)
