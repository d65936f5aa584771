"""Questions about a level's geometry, cheap enough to ask on every decision."""

import math
from collections.abc import Sequence

from fireteam.common.kernel import kernel, routine
from fireteam.common.records import share
from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.grid import Grid
from fireteam.geometry.solid import Solid, Table
from fireteam.geometry.trace import is_clear, trace
from fireteam.geometry.triples import along, flat_length, flat_unit, raised, sub
from fireteam.geometry.vec import Triple, Vec
from fireteam.physics.devices import overlaps
from fireteam.physics.stage import Stage
from fireteam.physics.state import Scene

_CANDIDATES = 10  # nodes tried, nearest first, for one that can be walked to
_FALL = 12.0  # body half-heights under a point within which its floor is looked for


class Terrain:
    """A level's geometry. Positions are those of a body's centre."""

    def __init__(self, stage: Stage, waters: Sequence[Brush] = ()) -> None:
        self.stage, self._waters = stage, waters
        self._arrays = (*stage.solid, share(stage.set_up(Scene())))

    def can_see(self, start: Triple, end: Triple) -> bool:
        return _can_see(*self.stage.solid, _floats(start), _floats(end))

    def can_walk(self, start: Triple, end: Triple) -> bool:
        """Whether a straight walk leads there, past no ledge and over no device."""
        return _can_walk(*self._arrays, _floats(start), _floats(end))

    def floor_below(self, point: Triple, depth: float) -> Vec | None:
        """Where a body let go at `point` would come to stand, if it is no further down than `depth`."""
        z = _floor_below(*self._arrays, _floats(point), float(depth))
        return None if math.isnan(z) else Vec(float(point[0]), float(point[1]), z)

    def has_footing(self, position: Vec) -> bool:
        """Whether a body stands there. `floor_below` lets one fall out of a solid in which it starts."""
        return self.floor_below(position.raised(0.5), 1.0) is not None

    def in_water(self, point: Triple) -> bool:
        x, y, z = point
        for (low, high), planes, _ in self._waters:
            in_box = low[2] <= z <= high[2] and low[0] <= x <= high[0] and low[1] <= y <= high[1]
            if in_box and all(a * x + b * y + c * z <= distance for a, b, c, distance in planes):
                return True
        return False

    def entry_of(self, trigger: Box) -> Vec:
        """Where a body stands in the middle of a trigger; with no floor there, the middle itself."""
        middle, rules = (Vec(*trigger.low) + trigger.high) * 0.5, self.stage.movement
        depth = (trigger.high[2] - trigger.low[2]) / 2 + 2 * rules.half_height
        for lift in (rules.half_height + 1.0, rules.half_height + rules.step_height, 0.0):
            floor = self.floor_below(middle.raised(lift), depth + lift)
            if floor and floor.z + rules.half_height > trigger.low[2]:
                return floor
        return middle

    def nearest_node(self, nodes: Table, point: Triple) -> tuple[int, bool, float]:
        """The nearest node with a straight walk to `point`, or else in sight of it, or else at all.

        Also whether there is such a walk, and the height at which a body would stand under the point.
        """
        return _nearest_node(*self._arrays, nodes, _floats(point))


def _floats(point: Triple) -> Triple:
    """One signature a kernel: whole numbers and named tuples would each be compiled anew."""
    return point[0] + 0.0, point[1] + 0.0, point[2] + 0.0


@kernel
def _can_see(tree: Table, planes: Table, grid: Grid, start: Triple, end: Triple) -> bool:
    return is_clear(Solid(tree, planes, grid), start, end)


@kernel
def _can_walk(
    tree: Table, planes: Table, grid: Grid, scenes: list[Scene], start: Triple, end: Triple
) -> bool:
    return _walks(Solid(tree, planes, grid), scenes[0], start, end)


@kernel
def _floor_below(
    tree: Table, planes: Table, grid: Grid, scenes: list[Scene], point: Triple, depth: float
) -> float:
    return _floor(Solid(tree, planes, grid), scenes[0], point, depth)


@kernel
def _nearest_node(
    tree: Table, planes: Table, grid: Grid, scenes: list[Scene], nodes: Table, point: Triple
) -> tuple[int, bool, float]:
    solid, scene = Solid(tree, planes, grid), scenes[0]
    z = _floor(solid, scene, raised(point, 1.0), _FALL * scene.rules.half_height)
    point = point[0], point[1], point[2] if math.isnan(z) else z
    first = seen = -1
    last = (-1.0, -1)
    for _ in range(min(_CANDIDATES, len(nodes))):
        best = (math.inf, 0)
        for index in range(len(nodes)):
            x, y, up = nodes[index, 0] - point[0], nodes[index, 1] - point[1], nodes[index, 2] - point[2]
            remoteness = x * x + y * y + 4.0 * up * up  # another floor is further than it looks
            if remoteness < best[0] and (remoteness, index) > last:
                best = (remoteness, index)
        last, index = best, best[1]
        node = nodes[index, 0], nodes[index, 1], nodes[index, 2]
        if _walks(solid, scene, point, node):
            return index, True, point[2]
        first = index if first < 0 else first
        if seen < 0 and node[2] < point[2] + scene.rules.step_height and is_clear(solid, point, node):
            seen = index
    return first if seen < 0 else seen, False, point[2]


@routine
def _floor(solid: Solid, scene: Scene, point: Triple, depth: float) -> float:
    rules = scene.rules
    fraction, normal = trace(solid, point, raised(point, -depth), rules.radius, rules.half_height)
    return point[2] - depth * fraction if normal[2] >= rules.floor_normal else math.nan


@routine
def _walks(solid: Solid, scene: Scene, start: Triple, end: Triple) -> bool:
    rules, offset = scene.rules, sub(end, start)
    strides = int(flat_length(offset) / rules.step_height) + 1  # short enough for the steepest ramp
    stride, here = flat_length(offset) / strides, start
    for _ in range(strides):
        above = raised(along(here, flat_unit(offset), stride), rules.step_height)
        if trace(solid, above, above, rules.radius, rules.half_height)[0] == 0.0:
            above = raised(above, 1.0 - rules.step_height)  # under a low lintel, if not in a wall
        here = above[0], above[1], _floor(solid, scene, above, 2 * rules.step_height + 1.0)
        if math.isnan(here[2]):
            return False
        under = raised(here, -rules.half_height - rules.step_height - rules.radius)
        if trace(solid, here, under, 1.0, 0.0)[0] == 1.0:  # not a point, which a clear floor lets through
            return False  # only the rim is on the ledge
        for index in range(scene.device_count):
            if overlaps(scene, scene.devices[index], raised(here, -1.0)):
                return False
    return abs(here[2] - end[2]) <= rules.half_height + rules.step_height
