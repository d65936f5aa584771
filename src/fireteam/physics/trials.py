"""Try things out with a lone body: where can it stand, and which links can it follow?"""

import math

from fireteam.common.kernel import kernel, routine
from fireteam.geometry import triples
from fireteam.geometry.grid import Grid
from fireteam.geometry.lanes import Nodes
from fireteam.geometry.solid import Solid, Table
from fireteam.geometry.trace import trace
from fireteam.geometry.vec import Triple
from fireteam.physics.body import place
from fireteam.physics.devices import move_lifts, overlaps
from fireteam.physics.legs import start_leg, step_body
from fireteam.physics.state import ARRIVED, FAILED, IDLE, LIFT, NOTHING, PAD, STEP, TELEPORT, WALK, Scene

# Columns of a table of trials. A trial starts at START, at rest or running across the link (ENTRY is -1, 0
# or 1), with a SHARE of the run speed. Its result is SECONDS, or infinity for a failure.
KIND, START, END, VIA, SHARE, ENTRY, SECONDS = 0, 1, 4, 7, 10, 11, 12
COLUMNS = 13

_LONGEST = 20.0  # seconds that a trial may take
_WALK_DRIFT = 0.4  # body radii that a wall may push a walk off its line


@kernel
def run_trials(
    tree: Table, planes: Table, grid: Grid, nodes: Nodes, scenes: list[Scene], trials: Table
) -> None:
    solid, scene = Solid(tree, planes, grid, nodes), scenes[0]
    body = scene.bodies[0]
    leg = body.legs[0]
    scene.body_count, body.present, body.leg_count, body.jump_scale = 1, True, 1, 1.0
    for row in range(len(trials)):
        leg.kind, body.speed_scale = int(trials[row, KIND]), trials[row, SHARE]
        for axis in range(3):
            leg.start[axis], leg.end[axis] = trials[row, START + axis], trials[row, END + axis]
            leg.via[axis] = trials[row, VIA + axis]
        trials[row, SECONDS] = _try_leg(solid, scene, trials[row, ENTRY])


@routine
def _try_leg(solid: Solid, scene: Scene, entry: float) -> float:
    body, rules = scene.bodies[0], scene.rules
    leg = body.legs[0]
    start = triples.load(leg.start)
    heading = triples.flat_unit(triples.sub(triples.load(leg.end), start))
    across = (-heading[1], heading[0], 0.0)
    for index in range(scene.lift_count):
        scene.devices[index].running, scene.devices[index].height = False, 0.0
    place(body, start)
    body.on_ground = True
    triples.store(body.velocity, triples.scale(across, entry * rules.run_speed * body.speed_scale))
    start_leg(body, 0)
    for step in range(int(_LONGEST / STEP)):
        move_lifts(scene)
        step_body(solid, scene, 0)
        if body.motion == FAILED or body.doomed or body.landing_speed > rules.safe_fall_speed:
            break
        if body.touched != NOTHING and leg.kind != PAD and leg.kind != TELEPORT:
            break
        if body.lift != NOTHING and leg.kind != LIFT:
            break
        drift = abs(triples.dot(triples.sub(triples.load(body.position), start), across))
        if leg.kind == WALK and (not body.on_ground or drift > _WALK_DRIFT * rules.radius):
            break
        if body.motion == ARRIVED:
            return step * STEP if abs(body.position[2] - leg.end[2]) <= rules.step_height else math.inf
    return math.inf


@kernel
def find_landings(
    tree: Table, planes: Table, grid: Grid, nodes: Nodes, scenes: list[Scene], points: Table
) -> None:
    """Replace each point by where a body let go there comes down, after any devices; NaN if it dies."""
    solid, scene = Solid(tree, planes, grid, nodes), scenes[0]
    body = scene.bodies[0]
    scene.body_count, body.present, body.speed_scale, body.motion = 1, True, 1.0, IDLE
    for row in range(len(points)):
        place(body, (points[row, 0], points[row, 1], points[row, 2]))
        for _ in range(int(_LONGEST / STEP)):
            step_body(solid, scene, 0)
            if body.on_ground or body.doomed:
                break
        for axis in range(3):
            points[row, axis] = body.position[axis] if body.on_ground and not body.doomed else math.nan


@kernel
def find_floors(
    tree: Table, planes: Table, grid: Grid, nodes: Nodes, scenes: list[Scene], columns: Table, floors: Table
) -> int:
    """Fill `floors` with every place to stand in `columns` (x, y, top, bottom), and return their count."""
    solid, scene, count = Solid(tree, planes, grid, nodes), scenes[0], 0
    rules = scene.rules
    for row in range(len(columns)):
        x, y, z, bottom = columns[row, 0], columns[row, 1], columns[row, 2], columns[row, 3]
        while z > bottom and count < len(floors):
            if trace(solid, (x, y, z), (x, y, z), rules.radius, rules.half_height)[0] == 0.0:
                z -= rules.step_height / 4
                continue
            fraction, normal = trace(solid, (x, y, z), (x, y, bottom), rules.radius, rules.half_height)
            z += (bottom - z) * fraction
            if normal[2] >= rules.floor_normal and _is_safe(solid, scene, (x, y, z)):
                floors[count, 0], floors[count, 1], floors[count, 2] = x, y, z
                count += 1
            z -= 2 * rules.half_height
    return count


@routine
def _is_safe(solid: Solid, scene: Scene, position: Triple) -> bool:
    """On no device, and not hanging on to a ledge by its rim."""
    rules = scene.rules
    for index in range(scene.device_count):
        if overlaps(scene, scene.devices[index], triples.raised(position, -1.0)):
            return False
    below = triples.raised(position, -rules.half_height - rules.step_height - rules.radius)
    return position[2] > scene.deadly_below and trace(solid, position, below, 1.0, 0.0)[0] < 1.0


@kernel
def find_take_offs(
    tree: Table, planes: Table, grid: Grid, nodes: Nodes, scenes: list[Scene], trials: Table
) -> None:
    """Set each trial's VIA to where a straight run from its start meets a ledge or an obstacle."""
    solid, rules = Solid(tree, planes, grid, nodes), scenes[0].rules
    stride = rules.radius / 2
    for row in range(len(trials)):
        here = (trials[row, START], trials[row, START + 1], trials[row, START + 2])
        offset = triples.sub((trials[row, END], trials[row, END + 1], trials[row, END + 2]), here)
        for _ in range(int(triples.flat_length(offset) / stride)):
            above = triples.raised(triples.along(here, triples.flat_unit(offset), stride), rules.step_height)
            below = triples.raised(above, -2 * rules.step_height)
            fraction, normal = trace(solid, above, below, rules.radius, rules.half_height)
            if normal == triples.ZERO or normal[2] < rules.floor_normal:
                break
            here = triples.along(above, triples.sub(below, above), fraction)
        trials[row, VIA], trials[row, VIA + 1], trials[row, VIA + 2] = here
