"""Lifts, jump pads, teleporters and deadly places."""

from fireteam.common.kernel import routine
from fireteam.geometry.triples import clamp, flat_length, from_angles, load, raised, scale, store, sub
from fireteam.geometry.vec import Triple
from fireteam.physics.body import double_jump, take_off
from fireteam.physics.state import HAZARD, NOTHING, PAD, STEP, Body, DeviceRecord, Scene

LIFT_DELAY = 0.3  # seconds between the first foot on a lift and its start, to get aboard
_TELEPORT_SPEED = 1.5  # run speeds, the most that a body keeps through a teleporter


@routine
def overlaps(scene: Scene, device: DeviceRecord, position: Triple) -> bool:
    radius, half_height = scene.rules.radius, scene.rules.half_height
    return (
        device.low[0] - radius < position[0] < device.high[0] + radius
        and device.low[1] - radius < position[1] < device.high[1] + radius
        and device.low[2] - half_height < position[2] < device.high[2] + device.height + half_height
    )


@routine
def lift_height(lift: DeviceRecord, clock: float) -> float:
    """Up, a wait and down again, easing in and out."""
    up = clamp((clock - LIFT_DELAY) / lift.seconds, 0.0, 1.0)
    down = clamp((clock - LIFT_DELAY - lift.seconds - lift.wait) / lift.seconds, 0.0, 1.0)
    share = up - down
    return lift.rise * share * share * (3.0 - 2.0 * share)


@routine
def move_lifts(scene: Scene) -> None:
    """Advance every lift by a step, with whoever is on it."""
    for index in range(scene.lift_count):
        lift, before = scene.devices[index], scene.devices[index].height
        if lift.running:
            lift.clock += STEP
            lift.height = lift_height(lift, lift.clock)
            lift.running = lift.clock < LIFT_DELAY + 2 * lift.seconds + lift.wait
        for each in range(scene.body_count):
            body = scene.bodies[each]
            if not body.present:
                continue
            riding = body.on_ground and body.lift == index
            if riding and not lift.running:
                lift.running, lift.clock = True, 0.0
            if lift.height != before and (riding or overlaps(scene, lift, load(body.position))):
                body.position[2] = lift.high[2] + lift.height + scene.rules.half_height + 0.03
                if lift.height < before and _at_rim(scene, lift, body):
                    body.position[2] += before - lift.height  # a ledge may hold it: let it fall instead
                    take_off(body)


@routine
def _at_rim(scene: Scene, lift: DeviceRecord, body: Body) -> bool:
    radius = scene.rules.radius
    return not (
        lift.low[0] + radius <= body.position[0] <= lift.high[0] - radius
        and lift.low[1] + radius <= body.position[1] <= lift.high[1] - radius
    )


@routine
def touch_devices(scene: Scene, body: Body) -> None:
    position = load(body.position)
    body.touched = NOTHING
    body.doomed = position[2] < scene.deadly_below
    for index in range(scene.lift_count, scene.device_count):
        device = scene.devices[index]
        if not overlaps(scene, device, position):
            continue
        if device.kind == HAZARD:
            body.doomed = True
        elif device.kind != PAD:
            store(body.position, load(device.target))
            speed = min(flat_length(load(body.velocity)), _TELEPORT_SPEED * scene.rules.run_speed)
            store(body.velocity, scale(from_angles(device.yaw, 0.0), speed))
            take_off(body)
            body.touched = index
            return
        elif (
            body.on_ground or body.velocity[2] <= 0.0 or (body.launched and _has_entered(scene, body, device))
        ):
            launch = scale(sub(load(device.target), position), 1.0 / device.seconds)
            store(body.velocity, raised(launch, scene.rules.gravity * device.seconds / 2))
            take_off(body)
            body.coasting, body.launched, body.touched = True, True, index


@routine
def _has_entered(scene: Scene, body: Body, pad: DeviceRecord) -> bool:
    """In this step of its flight. The next pad of a chain catches a body on its way up."""
    velocity = raised(load(body.velocity), scene.rules.gravity * STEP / 2)
    return not overlaps(scene, pad, sub(load(body.position), scale(velocity, STEP)))


@routine
def jump(scene: Scene, body: Body, double: bool) -> None:
    """Jump from the ground, with the speed of a rising lift added; in the air, try the second jump."""
    if not body.on_ground:
        double_jump(scene, body)
        return
    body.velocity[2] = scene.rules.jump_speed * body.jump_scale
    if body.lift != NOTHING:
        lift = scene.devices[body.lift]
        body.velocity[2] += max(0.0, lift_height(lift, lift.clock + STEP) - lift.height) / STEP
    take_off(body)
    body.wants_double_jump = double
