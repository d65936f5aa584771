"""The fine motor work of a move order: follow its links, and say how that goes."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.solid import Solid
from fireteam.geometry.triples import (
    ZERO,
    along,
    clamp,
    dot,
    flat_length,
    flat_unit,
    load,
    raised,
    scale,
    sub,
)
from fireteam.geometry.vec import Triple
from fireteam.physics import state
from fireteam.physics.body import move, sweep
from fireteam.physics.devices import jump, overlaps, touch_devices
from fireteam.physics.state import NOTHING, STEP, Body, Leg, Scene

_PASS = 1.6  # body radii within which the end of a link counts as passed
_ARRIVE = 0.9  # body radii, the same for the last link
_CROWDED = 3.2  # body radii, the same when somebody stands in the way
_PATIENCE = 0.6  # seconds without getting closer before a move fails
_LIFT_PATIENCE = 12.0  # seconds of waiting for a lift before a move fails
_STEERABLE = 1.0  # run speeds by which a flight from a pad may be off and still be corrected
_LOOK_AHEAD = 1.8  # body radii ahead at which the floor is tested


@routine
def step_body(solid: Solid, scene: Scene, index: int) -> None:
    """One whole physics step of a body under its standing move order."""
    body = scene.bodies[index]
    wish = ZERO
    if body.motion == state.MOVING or body.motion == state.WAITING:
        wish = _follow(solid, scene, index)
    move(solid, scene, index, wish)
    touch_devices(scene, body)


@routine
def start_leg(body: Body, leg: int) -> None:
    body.leg, body.past_via, body.motion = leg, False, state.MOVING
    body.closest, body.stalled, body.waited = math.inf, 0.0, 0.0


@routine
def _follow(solid: Solid, scene: Scene, index: int) -> Triple:
    body, rules = scene.bodies[index], scene.rules
    here = load(body.position)
    while _is_done(scene, index):
        if body.leg + 1 == body.leg_count:
            body.leg, body.motion = body.leg_count, state.ARRIVED
            return ZERO
        start_leg(body, body.leg + 1)
    leg = body.legs[body.leg]
    body.motion = state.MOVING
    goal = _board_lift(scene, body, leg) if leg.kind == state.LIFT else _next_goal(scene, body, leg)
    offset = sub(goal, here)
    distance = flat_length(offset)
    if _has_failed(scene, body, leg, distance):
        body.motion = state.FAILED
        return ZERO
    heading = flat_unit(offset)
    if leg.kind == state.PAD and body.past_via and not body.on_ground:
        return _guide_flight(scene, body, offset)
    if not body.on_ground:  # slow down in time to land on the goal
        speed = math.sqrt(rules.acceleration * rules.air_control * distance)
        return scale(heading, clamp(speed / (rules.run_speed * body.speed_scale), 0.01, 1.0))
    if body.motion == state.WAITING and distance < rules.radius:
        return ZERO
    if leg.kind != state.WALK:
        return heading
    swerved = _around_bodies(scene, index, heading, distance)
    ahead = min(_LOOK_AHEAD * rules.radius * max(body.speed_scale, 1.0), distance)
    if _has_floor(solid, scene, here, swerved, ahead):
        return swerved
    back_to_line = flat_unit(sub(_nearest_on(leg, here), here))
    for wish in (heading, flat_unit(along(heading, back_to_line, 1.5)), back_to_line):
        if _has_floor(solid, scene, here, wish, ahead):
            return wish
    return ZERO  # a walk never goes over a ledge


@routine
def _has_floor(solid: Solid, scene: Scene, here: Triple, heading: Triple, ahead: float) -> bool:
    rules, probe = scene.rules, along(here, heading, ahead)
    depth = rules.half_height + rules.step_height + ahead + rules.radius
    return sweep(solid, scene, probe, raised(probe, -depth), rules.radius / 3, 0.0)[0] < 1.0


@routine
def _guide_flight(scene: Scene, body: Body, offset: Triple) -> Triple:
    """Coast from a jump pad, and steer once that can bring the body down on its goal."""
    rules, velocity = scene.rules, load(body.velocity)
    spare = velocity[2] ** 2 - 2 * rules.gravity * offset[2]
    body.coasting = True
    if spare <= 0.0 or (offset[2] > 0.0 and velocity[2] > 0.0):
        return ZERO
    seconds = max((velocity[2] + math.sqrt(spare)) / rules.gravity, STEP)
    needed = offset[0] / seconds, offset[1] / seconds, 0.0
    # A goal beyond the reach of air control lies past another pad or a teleporter.
    body.coasting = flat_length(sub(needed, velocity)) > _STEERABLE * rules.run_speed
    return scale(needed, 1.0 / (rules.run_speed * body.speed_scale))


@routine
def _is_done(scene: Scene, index: int) -> bool:
    body, rules = scene.bodies[index], scene.rules
    leg, here = body.legs[body.leg], load(body.position)
    offset = sub(load(leg.end), here)
    distance = flat_length(offset)
    may_arrive = body.on_ground or leg.kind == state.WALK
    if abs(offset[2]) > rules.half_height + rules.step_height or not may_arrive:
        return False
    if body.leg + 1 == body.leg_count:
        if distance < _ARRIVE * rules.radius:
            return True
    else:
        reach = _PASS if body.legs[body.leg + 1].kind == state.WALK else _ARRIVE
        overshot = dot(offset, sub(load(leg.end), load(leg.start))) < 0.0 and leg.kind == state.WALK
        leeway = 5.0 if overshot and body.coasting else 2.0 if overshot else 1.0
        if distance < rules.radius * reach * leeway:
            return True
    return distance < _CROWDED * rules.radius and _around_bodies(scene, index, ZERO, distance) != ZERO


@routine
def _next_goal(scene: Scene, body: Body, leg: Leg) -> Triple:
    """Head for the take-off point or the device, and from there for the end."""
    if leg.kind == state.WALK or body.past_via:
        return load(leg.end)
    if leg.kind == state.DROP:
        body.past_via = not body.on_ground
        return load(leg.end)
    if leg.kind == state.PAD or leg.kind == state.TELEPORT:
        body.past_via = body.touched != NOTHING
    elif leg.kind == state.JUMP or leg.kind == state.DOUBLE_JUMP:
        to_via = sub(load(leg.via), load(body.position))
        left = dot(to_via, flat_unit(sub(load(leg.end), load(leg.start))))
        stride = flat_length(load(body.velocity)) * STEP
        if body.on_ground and left <= stride / 2 + 1.0 and flat_length(to_via) < 3 * scene.rules.radius:
            jump(scene, body, leg.kind == state.DOUBLE_JUMP)
            body.past_via = True
    if body.past_via:
        body.closest = math.inf
    return load(leg.end) if body.past_via else load(leg.via)


@routine
def _board_lift(scene: Scene, body: Body, leg: Leg) -> Triple:
    """Wait beside the lift until it is down, ride in its middle, and step off at the top."""
    here, step_height = load(body.position), scene.rules.step_height
    if here[2] > leg.end[2] - step_height / 2 or body.past_via:
        if not body.past_via:
            body.past_via, body.closest = True, math.inf
        return load(leg.end)
    for index in range(scene.lift_count):
        lift = scene.devices[index]
        if overlaps(scene, lift, raised(load(leg.via), -step_height)):
            aboard = (
                overlaps(scene, lift, raised(here, -step_height)) and here[2] > lift.high[2] + lift.height
            )
            if aboard or lift.height > step_height / 2:
                body.motion = state.WAITING
                return load(leg.via) if aboard else load(leg.start)
    return load(leg.via)


@routine
def _has_failed(scene: Scene, body: Body, leg: Leg, distance: float) -> bool:
    if body.motion == state.WAITING:
        body.closest, body.stalled = math.inf, 0.0
        body.waited += STEP
        return body.waited > _LIFT_PATIENCE
    # A wedged body leaves the ground at every other step, and so never seems to stall.
    if leg.kind != state.LIFT and body.waited > _PATIENCE / 2:
        return True
    if not body.on_ground:
        body.closest = math.inf  # knocked back or leaping: progress counts afresh from the landing
        return False
    rules = scene.rules
    if distance < body.closest - rules.radius / 5:
        body.closest, body.stalled = distance, 0.0
    else:
        body.stalled += STEP
    lowest = min(leg.start[2], leg.end[2]) - 3 * rules.half_height
    if (leg.kind == state.PAD or leg.kind == state.TELEPORT) and not body.past_via:
        lowest = min(lowest, leg.via[2] - rules.half_height)  # the way to it may lead down
    fallen = body.position[2] < lowest
    return fallen or body.stalled > _PATIENCE


@routine
def _around_bodies(scene: Scene, index: int, heading: Triple, distance: float) -> Triple:
    """`heading`, bent to pass whoever is in the way. With none: not zero if anybody is at arm's length."""
    here, radius = load(scene.bodies[index].position), scene.rules.radius
    side = (-heading[1], heading[0], 0.0)
    for other in range(scene.body_count):
        offset = sub(load(scene.bodies[other].position), here)
        if offset[0] ** 2 + offset[1] ** 2 > (6 * radius) ** 2:  # outside both tests below
            continue
        if other == index or not scene.bodies[other].present or abs(offset[2]) > 2 * scene.rules.half_height:
            continue
        if heading == ZERO and flat_length(offset) < 2.4 * radius:
            return 1.0, 0.0, 0.0
        ahead, aside = dot(offset, heading), dot(offset, side)
        if 0.0 < ahead < min(5 * radius, distance + radius) and abs(aside) < 2.1 * radius:
            urgency = 3.0 * radius / max(ahead, radius)
            return flat_unit(along(heading, side, -urgency if aside > 0.1 * radius else urgency))
    return heading


@routine
def _nearest_on(leg: Leg, point: Triple) -> Triple:
    start = load(leg.start)
    line = sub(load(leg.end), start)
    return along(start, line, clamp(dot(sub(point, start), line) / max(dot(line, line), 1e-9), 0.0, 1.0))
