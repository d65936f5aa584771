"""Questions about a level's geometry, cheap enough to ask on every decision."""

import ctypes
import math
from collections.abc import Sequence
from typing import Any

from fireteam.common.kernel import entry_point, kernel, routine
from fireteam.common.read_only import ReadOnly
from fireteam.common.records import Record, Ref, record, refer, share
from fireteam.common.refs import array_at, record_at, table_at
from fireteam.geometry.brushes import Box, Brush
from fireteam.geometry.solid import Solid
from fireteam.geometry.trace import is_clear, trace
from fireteam.geometry.triples import along, flat_length, flat_unit, raised, sub
from fireteam.geometry.vec import Triple, Vec
from fireteam.physics.devices import overlaps
from fireteam.physics.stage import Stage
from fireteam.physics.state import Scene


@record
class TerrainRecord(Record):
    tree: Ref[float]
    planes: Ref[float]
    grid: Ref[ctypes.c_int32]
    nodes: Ref[ctypes.c_int32]
    scene: Ref[Scene]  # with no bodies, and its lifts at rest


class Terrain(ReadOnly):
    """A level's geometry. Positions are those of a body's centre."""

    def __init__(self, stage: Stage, waters: Sequence[Brush] = ()) -> None:
        self.stage, self._waters = stage, waters
        self._scene, self._record = stage.set_up(Scene()), TerrainRecord()
        refer(self._record.scene, self._scene)
        for name, array in stage.solid._asdict().items():
            refer(getattr(self._record, name), array)
        self._records = share(self._record)
        self._freeze()

    def __reduce__(self) -> tuple[object, ...]:
        return Terrain, (
            self.stage,
            self._waters,
        )  # a copy of the record would refer to the original's memory

    def can_see(self, start: Triple, end: Triple) -> bool:
        return bool(entry_point(_can_see)(self._records, start, end))

    def can_walk(self, start: Triple, end: Triple) -> bool:
        """Whether a straight walk leads there, past no ledge and over no device."""
        return bool(entry_point(_can_walk)(self._records, start, end))

    def floor_below(self, point: Triple, depth: float) -> Vec | None:
        """Where a body let go at `point` would come to stand, if it is no further down than `depth`."""
        z = entry_point(_floor_below)(self._records, point, depth)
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


@kernel
def _can_see(terrains: list[TerrainRecord], start: Triple, end: Triple) -> bool:
    return is_clear(solid_of(terrains[0]), start, end)


@kernel
def _can_walk(terrains: list[TerrainRecord], start: Triple, end: Triple) -> bool:
    return walks(terrains[0], start, end)


@kernel
def _floor_below(terrains: list[TerrainRecord], point: Triple, depth: float) -> float:
    return floor_under(solid_of(terrains[0]), record_at(terrains[0].scene), point, depth)


@routine
def solid_of(terrain: TerrainRecord) -> Solid:
    grid: Any = array_at(terrain.grid)
    return Solid(table_at(terrain.tree), table_at(terrain.planes), grid, table_at(terrain.nodes))


@routine
def floor_under(solid: Solid, scene: Scene, point: Triple, depth: float) -> float:
    rules = scene.rules
    fraction, normal = trace(solid, point, raised(point, -depth), rules.radius, rules.half_height)
    return point[2] - depth * fraction if normal[2] >= rules.floor_normal else math.nan


@routine
def walks(terrain: TerrainRecord, start: Triple, end: Triple) -> bool:
    solid, scene = solid_of(terrain), record_at(terrain.scene)
    rules, offset = scene.rules, sub(end, start)
    strides = int(flat_length(offset) / rules.step_height) + 1  # short enough for the steepest ramp
    stride, heading, here = flat_length(offset) / strides, flat_unit(offset), start
    for _ in range(strides):
        above = raised(along(here, heading, stride), rules.step_height)
        if trace(solid, above, above, rules.radius, rules.half_height)[0] == 0.0:
            above = raised(above, 1.0 - rules.step_height)  # under a low lintel, if not in a wall
        here = above[0], above[1], floor_under(solid, scene, above, 2 * rules.step_height + 1.0)
        if math.isnan(here[2]):
            return False
        under = raised(here, -rules.half_height - rules.step_height - rules.radius)
        if trace(solid, here, under, 1.0, 0.0)[0] == 1.0:  # not a point, which a clear floor lets through
            return False  # only the rim is on the ledge
        for index in range(scene.device_count):
            if overlaps(scene, scene.devices[index], raised(here, -1.0)):
                return False
    return abs(here[2] - end[2]) <= rules.half_height + rules.step_height
