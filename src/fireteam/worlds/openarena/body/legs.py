"""The fine motor work of a move order: follow its links frame by frame, and say how that goes."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from fireteam.geometry.vec import Triple, Vec
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import Link, LinkKind, Motion
from fireteam.worlds.link_progress import LinkProgress
from fireteam.worlds.openarena.body.flight import correction, next_device
from fireteam.worlds.openarena.protocol.client import FRAME_MS

FRAME = FRAME_MS / 1000  # seconds

# Lengths are in Quake units and speeds in units per second.
_PASS, _ARRIVE = 24.0, 14.0  # within which the end of a link counts as passed, and that of the last
_TAKE_OFF = 18.0  # from a jump's take-off point: a little over one frame of running
_VAULT = 0.12  # seconds of running by which a jump onto something comes earlier, to keep its speed
_RUN_UP = 64.0  # in line with a jump across a gap
_GAP = 48.0  # from take-off to landing, beyond which a jump needs that run-up
_FLOWN = 120.0  # within which a body in the air has passed the end of a walk
_CREEP = 90.0  # the least speed over a brink
_SIDESTEP_AFTER = 0.1  # seconds without getting closer before a way round a corner is looked for
_SIDESTEPS = (3.0, -3.0, 8.0, -8.0, 20.0, -20.0)
_HOP_AFTER = 0.35  # seconds of that before a hop is tried
_PATIENCE = 0.9  # seconds of that before a move fails
_LIFT_PATIENCE = 10.0  # seconds
_SKID = 0.45  # share of the present velocity that is steered against
_HARD_SKID, _SLIDE = 0.95, 0.2  # the same, where a slide of so many seconds would meet a wall or a ledge
_KICK = 150.0  # change of velocity in one frame that shows a jump pad at work
_AVOID = 75.0  # within which somebody in the way is passed on one side

_WALK, _DROP, _JUMP, _LIFT = LinkKind.WALK, LinkKind.DROP, LinkKind.JUMP, LinkKind.LIFT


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


class Legs(LinkProgress):
    """One life's legs. `step` is called once a frame."""

    def __init__(self, terrain: Terrain) -> None:
        self._terrain, self._rules = terrain, terrain.stage.movement
        self._wants_jump = self._jumped = self._swimming = self._past_via = False
        self._closest, self._stalled = math.inf, 0.0
        self._velocity: Triple = (0.0, 0.0, 0.0)  # in the frame before
        self._run_up: Vec | None = None  # to go to before the take-off point
        self._brink_speed = self._rules.run_speed
        self._relay: tuple[Vec, float] | None = None  # the device that a flight is bound for, and the seconds

    @property
    def goal(self) -> Vec | None:
        """Where to look when there is nothing better."""
        if not self.under_way:
            return None
        link = self._link
        return link.end if self._past_via or self._swimming else link.via

    def follow(self, links: Sequence[Link]) -> None:
        if self._take_order(links):
            self._start_link()

    def jump(self) -> None:
        self._wants_jump = True

    def step(self, body: Body) -> Stride:
        self._swimming = self._terrain.in_water(body.position)
        if self.course:
            stride = Stride(self.course.x, self.course.y, up=self._swimming)
        else:
            stride = self._follow(body) if self.under_way else self._halt(body)
        self._jumped = self._wants_jump and body.on_ground and not self._jumped
        self._wants_jump, self._velocity = False, body.velocity
        return stride._replace(up=1) if self._jumped else stride

    def _start_link(self) -> None:
        link, rules = self._link, self._rules
        self._closest, self._stalled = math.inf, 0.0
        self._past_via = link.kind is _WALK or (link.kind is _DROP and link.via == link.start)
        self._run_up, self._relay, self._brink_speed = None, None, rules.run_speed
        leap, approach = (link.end - link.via).flat(), (link.via - link.start).flat().unit()
        if link.kind is _JUMP and self._terrain.in_water(link.via.raised(-rules.half_height)):
            self._run_up = link.via - leap.unit() * _PASS  # come up clear of any overhang
        elif link.kind is _JUMP and leap.length > _GAP and approach.dot(leap.unit()) < 0.9:
            behind = link.via - leap.unit() * _RUN_UP
            self._run_up = behind if self._terrain.can_walk(link.start, behind) else None
        elif link.kind is _DROP and not self._past_via and link.via.z > link.end.z:
            seconds = math.sqrt(2 * (link.via.z - link.end.z) / rules.gravity)
            landing = (link.via + approach * (rules.run_speed * seconds))._replace(z=link.end.z)
            if not self._terrain.can_walk(link.end, landing):
                self._brink_speed = min(max(leap.length / seconds, _CREEP), rules.run_speed)

    def _follow(self, body: Body) -> Stride:
        while self._is_done(body):
            if not self._finish_link():
                return self._halt(body)
            self._start_link()
        link = self._link
        if not self._past_via and self._passes_via(body, link):
            self._past_via, self._closest = True, math.inf
        offset = (link.end if self._past_via else self._run_up or link.via) - body.position
        distance = math.hypot(offset.x, offset.y)
        if self._has_failed(body, link, offset.length if self._swimming else distance):
            self.motion = Motion.FAILED
            return _STAND
        if self._swimming:
            return self._swim(link, offset)
        # The frame of a pad's kick still counts as on the ground.
        is_aloft = not body.on_ground or body.velocity[2] > self._rules.jump_speed
        if is_aloft and self._past_via and link.kind is not _WALK:
            return self._fly(body, link, offset)
        return self._run(body, link, offset, distance) if distance > 1.0 else _STAND

    def _run(self, body: Body, link: Link, offset: Vec, distance: float) -> Stride:
        x, y, full = offset.x / distance, offset.y / distance, self._rules.run_speed
        if body.others and self.motion is Motion.MOVING:
            x, y = self._around_others(body, x, y, distance)
        if self.motion is Motion.WAITING:
            return Stride(offset.x / _RUN_UP, offset.y / _RUN_UP)
        if self._stalled >= _SIDESTEP_AFTER and body.on_ground:
            way = self._around_corner(Vec(*body.position), Vec(x, y, 0.0))
            self._wants_jump |= way is None and self._stalled >= _HOP_AFTER and link.kind is not _LIFT
            x, y = way[:2] if way else (x, y)
        near_brink = link.kind is _DROP and distance < _RUN_UP and body.position[2] > link.end.z + _PASS
        speed, velocity = self._brink_speed if near_brink else full, Vec(*body.velocity).flat()
        if velocity.dot((x, y, 0.0)) > speed + _CREEP / 2 and near_brink:
            return Stride(-x, -y)
        skid, sliding = _SKID, abs(velocity.dot((-y, x, 0.0))) > _CREEP
        if sliding and not self._terrain.can_walk(body.position, velocity * _SLIDE + body.position):
            skid = _HARD_SKID
        x, y = speed * x - skid * velocity.x, speed * y - skid * velocity.y
        scale = speed / full / (math.hypot(x, y) or 1.0)
        return Stride(x * scale, y * scale)

    def _fly(self, body: Body, link: Link, offset: Vec) -> Stride:
        rules, here = self._rules, Vec(*body.position)
        if link.kind is LinkKind.PAD and math.dist(body.velocity, self._velocity) > _KICK:
            self._relay = next_device(self._terrain.stage, here, body.velocity, link.end)
        if self._relay:  # keep in line with it; the pad's own speed is what gets the body there
            middle, seconds = self._relay
            self._relay = (middle, seconds - FRAME) if seconds > FRAME else None
            across = Vec(*body.velocity).sideways().unit()
            change = across * (across.dot(middle - here) / max(seconds, FRAME))
        elif (found := correction(offset, body.velocity, rules)) is None:
            return _STAND if link.kind is LinkKind.PAD else Stride(offset.x, offset.y)
        elif offset.flat().length < _PASS < offset.z and link.kind is _JUMP:
            return Stride(offset.x, offset.y)
        else:
            change = found
        if link.kind is _DROP and self._brink_speed == rules.run_speed and offset.dot(change) < 0.0:
            return _STAND  # no need to brake: there is floor beyond
        most = rules.acceleration * rules.air_control * FRAME
        return Stride(change.x / most, change.y / most)

    def _swim(self, link: Link, offset: Vec) -> Stride:
        """Dive only for a goal that is under water."""
        flat, head = offset.flat(), (link.end if self._past_via else link.via).raised(self._rules.eye_height)
        dives = offset.z < -_ARRIVE and self._terrain.in_water(head)
        up = -1 if dives else 1 if offset.z > 0.0 or link.kind is _JUMP else 0
        return Stride(flat.x / _PASS, flat.y / _PASS, up)

    def _halt(self, body: Body) -> Stride:
        """Friction alone would let a runner slide three body radii past its goal."""
        x, y, _ = body.velocity
        if self._swimming:
            return Stride(up=1)
        sliding = self.motion is Motion.ARRIVED and body.on_ground and math.hypot(x, y) > _KICK
        return Stride(-x, -y) if sliding else _STAND

    def _is_done(self, body: Body) -> bool:
        link, rules, here = self._link, self._rules, body.position
        offset, is_leap = link.end - here, link.kind is not _WALK
        if is_leap and not (body.on_ground or self._swimming):
            return False
        onward = self._onward
        if onward and onward.kind is LinkKind.PAD and not is_leap and self._is_kicked(body):
            return True  # the pad reaches further than the walk to it expected
        reach = _PASS if onward else _ARRIVE
        if body.others and any(math.dist(other, link.end) < 2 * rules.radius for other in body.others):
            reach *= 3
        has_landed = link.kind is _JUMP or (is_leap and body.on_ground)
        height = rules.step_height + (0.0 if has_landed else rules.half_height)
        if math.hypot(offset.x, offset.y) < reach and abs(offset.z) <= height:
            return True
        if not onward or onward.kind is not _WALK or not self._past_via or self._swimming:
            return False
        # After a landing, or a flight down steep stairs, do not turn back for an end that lies behind.
        if not is_leap and offset.flat().dot(link.end - link.start) > 0.0:
            return False
        if not body.on_ground:
            return offset.length < _FLOWN and offset.flat().dot(onward.end - onward.start) < 0.0
        return self._terrain.can_walk(here, onward.end)

    def _passes_via(self, body: Body, link: Link) -> bool:
        """Whether the body has got to the take-off point, or the device has done its work."""
        rules, here, to_via = self._rules, body.position, (link.via - body.position).flat()
        if link.kind is LinkKind.TELEPORT:
            return body.teleported
        if link.kind is LinkKind.PAD:
            return self._is_kicked(body)
        if link.kind is _LIFT:
            is_up = here[2] > link.end.z - rules.step_height
            self.motion = Motion.WAITING if to_via.length < _PASS and not is_up else Motion.MOVING
            return is_up
        if link.kind is _DROP:
            return to_via.length < _ARRIVE or here[2] < min(link.start.z, link.via.z) - rules.step_height
        if self._swimming:  # the game lifts out whoever faces the bank from the surface
            if self._run_up and to_via.length < _RUN_UP and here[2] > link.via.z - _PASS:
                self._run_up = None
            return self._run_up is None and to_via.length < _RUN_UP
        if self._run_up:
            if math.dist(here[:2], self._run_up[:2]) < _PASS:
                self._run_up, self._closest = None, math.inf
            return False
        is_vault = (link.end - link.via).flat().length <= _GAP and link.end.z > link.via.z + rules.step_height
        early = _VAULT * max(to_via.unit().dot(body.velocity), 0.0) if is_vault else 0.0
        leaps = body.on_ground and not self._jumped and to_via.length < _TAKE_OFF + early
        self._wants_jump |= leaps
        return leaps

    def _is_kicked(self, body: Body) -> bool:
        if body.velocity[2] <= 0.0 or math.dist(body.velocity, self._velocity) <= _KICK:
            return False
        pads = (device for device in self._terrain.stage.devices if device.kind == LinkKind.PAD)
        return any(pad.touches(Vec(*body.position), self._rules) for pad in pads)

    def _has_failed(self, body: Body, link: Link, distance: float) -> bool:
        lowest = min(link.start.z, link.via.z, link.end.z) - 3 * self._rules.half_height
        if body.position[2] < lowest and not (self._swimming or self._relay or body.velocity[2] > 0.0):
            return True  # said before the landing, which may kill, so that the link gets the blame
        if not (body.on_ground or self._swimming) and abs(body.velocity[2]) > _CREEP:
            if self._stalled < _HOP_AFTER:  # knocked back or leaping: progress counts afresh from the landing
                self._closest = math.inf
            return False
        if distance < self._closest - 3.0:
            self._closest, self._stalled = distance, 0.0
        self._stalled += FRAME
        return self._stalled > (_LIFT_PATIENCE if self.motion is Motion.WAITING else _PATIENCE)

    def _around_corner(self, here: Vec, heading: Vec) -> Vec | None:
        """The body is a box, which does not slide off a corner that it meets squarely."""
        can_walk, radius = self._terrain.can_walk, self._rules.radius
        if can_walk(here, here + heading * radius):
            return None
        for shift in _SIDESTEPS:
            aside = heading.sideways() * shift
            if can_walk(here, here + aside) and can_walk(here + aside, here + aside + heading * (2 * radius)):
                return (aside.unit() * 0.5 + heading).unit()
        return None

    def _around_others(self, body: Body, x: float, y: float, distance: float) -> tuple[float, float]:
        radius = self._rules.radius
        for other in body.others:
            across, along = other[0] - body.position[0], other[1] - body.position[1]
            ahead, aside = across * x + along * y, along * x - across * y
            if 0.0 < ahead < min(_AVOID, distance + radius) and abs(aside) < 2.8 * radius:
                urgency = math.copysign(3.0 * radius / max(ahead, radius), 1.0 - aside)
                size = math.hypot(1.0, urgency)
                way = Vec(x - y * urgency, y + x * urgency, 0.0) * (1.0 / size)
                if self._terrain.can_walk(body.position, way * (2 * radius) + body.position):
                    return way.x, way.y
        return x, y
