"""One step of one body: running, stairs, falling, and other bodies in the way."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import SKIN, clip, trace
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
    store,
    sub,
)
from fireteam.geometry.vec import Triple
from fireteam.physics.state import NOTHING, STEP, Body, Scene

_PARTING_SPEED = 120.0  # units per second at which overlapping bodies are eased apart
_REST_SPEED = 10.0  # units per second under which braking is complete


@routine
def sweep(
    solid: Solid, scene: Scene, start: Triple, end: Triple, radius: float, half_height: float
) -> tuple[float, Triple, int]:
    """A trace that lifts stop too. The third result is the lift that did."""
    fraction, normal = trace(solid, start, end, radius, half_height)
    lift = NOTHING
    for index in range(scene.lift_count):
        device = scene.devices[index]
        top = raised(load(device.high), device.height)  # a lift is a piston: nothing gets under it
        hit, facing = clip(load(device.low), top, solid.planes, (0, 0), start, end, radius, half_height)
        if hit < fraction or (hit < 1.0 and hit < fraction + 1e-6):
            fraction, normal, lift = hit, facing, index
    return fraction, normal, lift


@routine
def move(solid: Solid, scene: Scene, index: int, wish: Triple) -> None:
    """Advance body `index` by a step. `wish` is the horizontal velocity it tries for, as a share of a run."""
    body, rules = scene.bodies[index], scene.rules
    body.landing_speed = 0.0
    body.dodge_wait -= STEP
    _clear_overhang(solid, scene, body)
    if body.wants_double_jump and not body.on_ground and body.velocity[2] <= rules.gravity * STEP / 2:
        double_jump(scene, body)
    velocity = _run(scene, body, wish) if body.on_ground else _steer_in_air(scene, body, wish)
    velocity = _yield_to_bodies(scene, index, velocity)
    if not body.on_ground:
        _fly(solid, scene, body, velocity)
    elif flat_length(velocity) > 0.0:
        _walk(solid, scene, body, velocity)
    else:
        store(body.velocity, ZERO)


@routine
def _clear_overhang(solid: Solid, scene: Scene, body: Body) -> None:
    """A body that a lift's rim has carried up into something is moved onto the platform."""
    radius, (x, y, z) = scene.rules.radius, load(body.position)
    for index in range(scene.lift_count):
        lift = scene.devices[index]
        if not lift.running:
            continue
        inner_x = clamp(x, lift.low[0] + radius + 2 * SKIN, lift.high[0] - radius - 2 * SKIN)
        inner_y = clamp(y, lift.low[1] + radius + 2 * SKIN, lift.high[1] - radius - 2 * SKIN)
        at_rim = 0.0 < max(abs(inner_x - x), abs(inner_y - y)) < 2 * radius + 2 * SKIN
        if at_rim and trace(solid, (x, y, z), (x, y, z), radius, scene.rules.half_height)[0] == 0.0:
            store(body.position, (inner_x, inner_y, z))
            return


@routine
def _run(scene: Scene, body: Body, wish: Triple) -> Triple:
    rules = scene.rules
    velocity = body.velocity[0], body.velocity[1], 0.0
    speed = flat_length(velocity)
    if wish == ZERO:
        return scale(velocity, math.exp(-2 * rules.friction * STEP)) if speed > _REST_SPEED else ZERO
    heading = flat_unit(wish)
    velocity = along(velocity, sub(scale(heading, speed), velocity), rules.friction * STEP)
    velocity = along(velocity, heading, rules.acceleration * STEP)
    top = rules.run_speed * body.speed_scale * flat_length(wish)
    return scale(velocity, min(1.0, top / max(flat_length(velocity), 1e-9)))


@routine
def _steer_in_air(scene: Scene, body: Body, wish: Triple) -> Triple:
    velocity, rules = load(body.velocity), scene.rules
    if wish == ZERO or body.coasting:
        return velocity
    change = sub(scale(wish, rules.run_speed * body.speed_scale), velocity)
    most = rules.acceleration * rules.air_control * max(body.speed_scale, 1.0) * STEP
    return along(velocity, flat_unit(change), min(flat_length(change), most))


@routine
def _yield_to_bodies(scene: Scene, index: int, velocity: Triple) -> Triple:
    """Take out the part of the velocity that would carry the body into another."""
    here, rules = load(scene.bodies[index].position), scene.rules
    far = 2 * rules.radius + rules.terminal_speed * STEP + 1.0
    for other in range(scene.body_count):
        offset = sub(load(scene.bodies[other].position), here)
        if offset[0] ** 2 + offset[1] ** 2 > far**2 or other == index or not scene.bodies[other].present:
            continue
        gap = flat_length(offset) - 2 * rules.radius
        if gap > rules.terminal_speed * STEP or abs(offset[2]) >= 2 * rules.half_height:
            continue
        towards = (
            flat_unit(offset) if gap > 1e-6 - 2 * rules.radius else (1.0 if other > index else -1.0, 0.0, 0.0)
        )
        excess = dot(velocity, towards) - max(gap / STEP, -_PARTING_SPEED)
        if excess > 1e-6:
            velocity = along(velocity, towards, -excess)
    return velocity


@routine
def _slide(solid: Solid, scene: Scene, start: Triple, velocity: Triple) -> tuple[Triple, Triple, bool]:
    """Move level for a step, along any walls met. Gives the place, the velocity left, and whether it hit."""
    rules, time, blocked = scene.rules, STEP, False
    wanted = velocity
    for _ in range(3):
        end = along(start, velocity, time)
        fraction, normal, _lift = sweep(solid, scene, start, end, rules.radius, rules.half_height)
        start = along(start, velocity, time * fraction)
        if fraction == 1.0:
            return start, velocity, blocked
        blocked, time, wall = True, time * (1.0 - fraction), flat_unit(normal)
        velocity = along(velocity, wall, -1.001 * dot(velocity, wall))
        if dot(velocity, wanted) <= 0.0:
            break
    return start, ZERO, True


@routine
def _walk(solid: Solid, scene: Scene, body: Body, wanted: Triple) -> None:
    rules, start = scene.rules, load(body.position)
    radius, half_height = rules.radius, rules.half_height
    position, velocity, blocked = _slide(solid, scene, start, wanted)
    if blocked:  # perhaps by a stair or a ramp: try the same move one step higher
        room = sweep(solid, scene, start, raised(start, rules.step_height), radius, half_height)[0]
        lifted = room * rules.step_height
        over, kept, _ = _slide(solid, scene, raised(start, lifted), wanted)
        down, normal, _lift = sweep(solid, scene, over, raised(over, -lifted - 1.0), radius, half_height)
        further = flat_length(sub(over, start)) > flat_length(sub(position, start)) + 1e-3
        if further and (down == 1.0 or normal[2] >= rules.floor_normal):
            position, velocity = raised(over, -down * (lifted + 1.0)), kept
    reach = rules.step_height + 2.0
    down, normal, body.lift = sweep(solid, scene, position, raised(position, -reach), radius, half_height)
    if down < 1.0 and normal[2] >= rules.floor_normal:
        position = raised(position, -down * reach)
    else:
        take_off(body)
    store(body.position, position)
    store(body.velocity, velocity)


@routine
def _fly(solid: Solid, scene: Scene, body: Body, velocity: Triple) -> None:
    rules, position, time = scene.rules, load(body.position), STEP
    half_pull = rules.gravity * STEP / 2  # half before the move and half after gives exact parabolas
    velocity = velocity[0], velocity[1], max(velocity[2] - half_pull, -rules.terminal_speed)
    for _ in range(4):
        end = along(position, velocity, time)
        fraction, normal, lift = sweep(solid, scene, position, end, rules.radius, rules.half_height)
        position = along(position, velocity, time * fraction)
        if fraction == 1.0:
            break
        if normal[2] >= rules.floor_normal or normal == ZERO:
            speed = -velocity[2] + (2 * fraction - 1) * half_pull
            most = rules.safe_fall_speed if body.launched else rules.terminal_speed
            body.landing_speed = clamp(speed, 0.0, most)
            _land(body, lift)
            break
        time *= 1.0 - fraction
        velocity = along(velocity, normal, -1.001 * dot(velocity, normal))
    else:
        if velocity[2] <= 0.0 and position[2] >= body.position[2] - 1e-3:
            _land(body, NOTHING)  # wedged between steep faces, which hold it as a floor would
            body.waited += STEP
    store(body.position, position)
    upward = 0.0 if body.on_ground else max(velocity[2] - half_pull, -rules.terminal_speed)
    store(body.velocity, (velocity[0], velocity[1], upward))


@routine
def _land(body: Body, lift: int) -> None:
    body.on_ground, body.lift = True, lift
    body.coasting = body.launched = body.wants_double_jump = False


@routine
def take_off(body: Body) -> None:
    if body.on_ground:
        body.on_ground, body.lift, body.can_double_jump = False, NOTHING, True


@routine
def double_jump(scene: Scene, body: Body) -> None:
    rules = scene.rules
    if body.can_double_jump and abs(body.velocity[2]) < rules.double_jump_window:
        body.velocity[2] = rules.double_jump_speed + rules.jump_speed * (body.jump_scale - 1.0)
        body.can_double_jump = False
    body.wants_double_jump = False


@routine
def dodge(solid: Solid, scene: Scene, body: Body, direction: Triple, double: bool) -> None:
    """Leap sideways from the ground, or in the air from a wall just behind."""
    rules, heading = scene.rules, flat_unit(direction)
    if body.dodge_wait > 1e-6 or rules.dodge_speed == 0.0 or heading == ZERO:
        return
    if not body.on_ground:
        feet = raised(load(body.position), 1.0 - rules.half_height)
        behind = along(feet, heading, -rules.radius - rules.wall_dodge_reach)
        if sweep(solid, scene, feet, behind, 0.0, 0.0)[0] == 1.0:
            return
    take_off(body)
    store(body.velocity, raised(scale(heading, rules.dodge_speed * body.speed_scale), rules.dodge_lift))
    body.coasting, body.wants_double_jump, body.dodge_wait = True, double, rules.dodge_interval


@routine
def place(body: Body, position: Triple) -> None:
    """Put a body somewhere, at rest. It finds the floor in its next step."""
    store(body.position, position)
    store(body.velocity, ZERO)
    body.on_ground = body.can_double_jump = body.wants_double_jump = body.coasting = body.doomed = False
    body.lift = body.touched = NOTHING
    body.launched, body.dodge_wait = False, 0.0
