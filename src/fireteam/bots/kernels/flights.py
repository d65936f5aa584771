"""Find the dodge that brings a bot furthest along its route, by following each flight through the level."""

import math

from fireteam.bots.kernels.course import is_on_the_way
from fireteam.bots.kernels.state import OFF_GRAPH, MindRecord
from fireteam.common.kernel import kernel, routine
from fireteam.common.refs import array_at, record_at
from fireteam.geometry.trace import trace
from fireteam.geometry.triples import ZERO, along, dot, flat_unit, length, load, raised, sub
from fireteam.geometry.vec import Triple
from fireteam.levels.ground import anchor, node_at
from fireteam.levels.routes import next_link
from fireteam.levels.terrain import TerrainRecord, solid_of, walks
from fireteam.physics.devices import overlaps
from fireteam.physics.state import DOUBLE_JUMP, NOTHING

_STEP = 0.1  # seconds of flight in one trace
_MOST_STEPS = 16
_TURNS, _TURN = 4, 0.2  # headings tried to each side of the route's, and the radians between them
_AIM, _SIGHT = 1.4, 3.0  # seconds of running: to the place that sets that heading, and to the last one tried
_MOST_LINKS = 16
_LEAST_GAIN = 0.08  # seconds


@kernel
def find_leap(minds: list[MindRecord], speed: float, second_jump: float) -> tuple[float, bool, int]:
    """The dodge's yaw, which is NaN if none beats running; whether to jump again; and the link to rejoin.

    `speed` is a factor on those of running and dodging, and `second_jump` is an upward speed.
    """
    mind = minds[0]
    tables, here = record_at(mind.tables), load(record_at(mind.percept).me.look.position)
    terrain, run = record_at(record_at(tables.ground).terrain), speed * tables.speed
    first, last, aim = _first_link(mind, here), 0, here
    for index in range(_MOST_LINKS):
        link, place, way = _waypoint(mind, here, first, index)
        last, aim = index, place if index == 0 or way < _AIM * run else aim
        if link == NOTHING or way > _SIGHT * run:
            break
    ahead = math.atan2(aim[1] - here[1], aim[0] - here[0])
    best, most = (math.nan, False, NOTHING), _LEAST_GAIN * run
    for attempt in range(2 * (2 * _TURNS + 1)):
        yaw, double = ahead + _TURN * (attempt // 2 - _TURNS), attempt % 2 == 0
        dodge = speed * tables.body.dodge_speed
        velocity = dodge * math.cos(yaw), dodge * math.sin(yaw), tables.body.dodge_lift
        landing, seconds = _fly(terrain, here, velocity, second_jump if double else 0.0)
        for index in range(last, -1, -1):  # an earlier waypoint can only promise less
            link, place, way = _waypoint(mind, here, first, index)
            gain = way - length(sub(place, landing)) - run * seconds
            if gain <= most:
                break
            if walks(terrain, landing, place):
                best, most = (yaw, double, link), gain
                break
    return best


@routine
def _first_link(mind: MindRecord, here: Triple) -> int:
    navigator, tables = mind.navigator, record_at(mind.tables)
    if is_on_the_way(navigator, tables):
        return navigator.number
    if navigator.link != NOTHING and navigator.number == OFF_GRAPH and navigator.course.complete:
        return NOTHING  # the goal is straight ahead
    return next_link(record_at(navigator.routes), anchor(record_at(tables.ground), here)[0], navigator.goal)


@routine
def _waypoint(mind: MindRecord, here: Triple, link: int, index: int) -> tuple[int, Triple, float]:
    """So many links on: the link, its end, and the way there. The route ends at the goal or at a device."""
    navigator, ground = mind.navigator, record_at(record_at(mind.tables).ground)
    passed, way = NOTHING, 0.0
    for _ in range(index + 1):
        if link < 0:
            goal = load(navigator.goal_floor)
            return NOTHING, goal, way + length(sub(goal, here))
        if array_at(ground.kinds)[link] > DOUBLE_JUMP:
            break
        node = array_at(ground.ends)[link]
        way, here = way + length(sub(node_at(ground, node), here)), node_at(ground, node)
        passed, link = link, next_link(record_at(navigator.routes), node, navigator.goal)
    return passed, here, way


@routine
def _fly(terrain: TerrainRecord, here: Triple, velocity: Triple, second_jump: float) -> tuple[Triple, float]:
    """Where a body lands, sliding along any walls, and after how long: for ever, if that is not safe."""
    solid, scene = solid_of(terrain), record_at(terrain.scene)
    body = scene.rules
    half_pull = body.gravity * _STEP / 2
    for step in range(_MOST_STEPS):
        if second_jump and velocity[2] <= half_pull:
            velocity, second_jump = (velocity[0], velocity[1], second_jump), 0.0
        velocity, left = raised(velocity, -half_pull), _STEP
        for _ in range(3):
            share, normal = trace(solid, here, along(here, velocity, left), body.radius, body.half_height)
            here, left = along(here, velocity, left * share), left * (1.0 - share)
            if share == 1.0:
                break
            if normal[2] >= body.floor_normal or normal == ZERO:
                is_safe = -velocity[2] < body.safe_fall_speed and _has_room(terrain, here, velocity)
                return here, (step + 1) * _STEP - left if is_safe else math.inf
            velocity = along(velocity, normal, -1.001 * dot(velocity, normal))
        velocity = raised(velocity, -half_pull)
        for index in range(scene.device_count):
            if overlaps(scene, scene.devices[index], here):
                return here, math.inf
    return here, math.inf


@routine
def _has_room(terrain: TerrainRecord, here: Triple, velocity: Triple) -> bool:
    """Whether there is floor, or a wall, both short of a landing and where the body skids to."""
    body, heading = record_at(terrain.scene).rules, flat_unit(velocity)
    for radii in (-1.0, 2.5):
        place = along(here, heading, radii * body.radius)
        below = raised(place, -body.half_height - body.step_height - 2 * body.radius)
        if trace(solid_of(terrain), place, below, 1.0, 0.0)[0] == 1.0:
            return False
    return True
