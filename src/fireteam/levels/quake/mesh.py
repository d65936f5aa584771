"""An AAS as a fine graph: points in each area, joined within it and by the file's ways between areas."""

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.spatial import KDTree

from fireteam.common.errors import InputError
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.quake.aas import DO_NOT_ENTER, JUMP_PAD, TELEPORTER, WATER, Aas, Reach, Travel
from fireteam.levels.quake.layout import ORIGIN_HEIGHT
from fireteam.levels.terrain import Terrain
from fireteam.physics.state import DROP, JUMP, LIFT, PAD, TELEPORT, WALK

MAX_POINTS = 100_000
MAX_EXTENT = 1_000_000_000  # square units, of the boxes round all areas

_GRID = 64.0  # units between the points that fill a large area
_NEIGHBOURS = 12  # to which a point is joined within its area, beside the middle
_RECENT = 200  # points of an area among which a surveyed point looks for those neighbours
_SILL = 36.0  # units of width
_MARGINS = (40.0, 16.0)  # units by which a landing is moved in from the edge, if there is room
_WATER_COST, _SHUNNED_COST = 2.5, 4.0  # times the length
_MOST_BOUNCES = 4  # from one pad or teleporter straight into another
_DEEP = 200.0  # units of fall from which a landing hurts
_FAR = 600.0  # units of flight from a pad, beyond which a body that enters from the side may graze its frame
_ASKEW = 3.0  # seconds added for entering such a pad at a right angle
# The kind of link, and the seconds added to its cost for the risk and the delay.
_LEAPS = {
    Travel.LEDGE: (DROP, 0.2),
    Travel.BARRIER_JUMP: (JUMP, 0.6),
    Travel.JUMP: (JUMP, 2.0),
    Travel.WATER_JUMP: (JUMP, 2.0),
    Travel.LIFT: (LIFT, 3.0),
    Travel.PAD: (PAD, 1.0),
    Travel.TELEPORT: (TELEPORT, 0.3),
}


class Edge(NamedTuple):
    kind: int
    via: Vec
    cost: float


class Mesh:
    """Areas are convex, so any two points of one are joined by a straight walk or swim."""

    def __init__(self, aas: Aas, terrain: Terrain) -> None:
        self._aas, self._terrain, self._rules = aas, terrain, terrain.stage.movement
        self.points: list[Vec] = []
        self.tolls: list[float] = []  # for each point, the cost of a unit of length there
        self.inner: list[int] = []  # the points that are not on an area's border
        self.edges: dict[tuple[int, int], Edge] = {}
        self._members: defaultdict[int, list[int]] = defaultdict(list)  # an area's points, the middle first
        self.wet: set[int] = set()  # the points in water
        self._devices = {area for area in aas.open_areas() if aas.contents[area] & (JUMP_PAD | TELEPORTER)}
        areas = [area for area in aas.open_areas() if area not in self._devices]
        if sum(np.ptp(aas.bounds(area)[:, :2], axis=0).prod() for area in areas) > MAX_EXTENT:
            raise InputError(f"the areas cover more than the limit of {MAX_EXTENT:,} square units", aas.place)
        for area in areas:
            self.inner += [self._add(area, point) for point in self._fill(area)]
        for area in areas:
            for reach in aas.reaches(area):
                self._cross(area, self._past_sill(reach))
        for members in self._members.values():
            self._join(members)
        for area in areas:
            if not aas.contents[area] and next(aas.grounds(area), None) is None:
                self._survey(area)

    def add_landmark(self, point: Vec, near: list[int]) -> int:
        """Join a point to those of `near` that a walk leads to."""
        new = len(self.points)
        self.points.append(point)
        self.tolls.append(self.tolls[near[0]])
        if near[0] in self.wet:
            self.wet.add(new)
        joined = [other for other in near if self._terrain.can_walk(point, self.points[other])]
        if not joined:  # under water or on a rim, where a walk cannot be proved
            reach = 2 * self._rules.half_height
            joined = [
                other
                for other in near
                if point.distance(self.points[other]) < 2 * reach
                and abs(point.z - self.points[other].z) < (reach if other in self.wet else reach / 2)
                and self._terrain.can_see(point, self.points[other])
            ][:2]
        for other in joined:
            self._walk(new, other)
            self._walk(other, new)
        return new

    def _centre(self, origin: Vec) -> Vec:
        return origin.raised(self._rules.half_height - ORIGIN_HEIGHT)

    def _add(self, area: int, origin: Vec, *, on_brink: bool = False) -> int:
        """A point is let down to its floor, unless it is in water or might miss the ledge that it is on."""
        if len(self.points) == MAX_POINTS:
            cause = f"the map has more floor than the limit of {MAX_POINTS:,} points"
            raise InputError(cause, self._aas.place)
        contents, step, point = self._aas.contents[area], self._rules.step_height, self._centre(origin)
        depth = 2 * step if on_brink or contents & WATER else _DEEP
        self.points.append(self._terrain.floor_below(point.raised(1.0), depth) or point)
        toll = _SHUNNED_COST if contents & DO_NOT_ENTER else _WATER_COST if contents & WATER else 1.0
        self.tolls.append(toll)
        if contents & WATER:
            self.wet.add(len(self.points) - 1)
        self._members[area].append(len(self.points) - 1)
        return len(self.points) - 1

    def _fill(self, area: int) -> Iterator[Vec]:
        grounds = list(self._aas.grounds(area))
        if grounds:
            yield Vec(*np.concatenate(grounds).mean(axis=0).tolist())
            for corners in grounds:
                yield from _grid_on(corners)
        else:
            centre = self._aas.centre(area)
            floor = self._terrain.floor_below(self._centre(centre), 4096.0)
            swims = self._aas.contents[area] & WATER
            yield centre if swims or not floor else floor.raised(ORIGIN_HEIGHT - self._rules.half_height)

    def _past_sill(self, reach: Reach) -> Reach:
        """A drop onto a sill that no runner would land on goes on to the floor below."""
        heading = (reach.end - reach.start).flat().unit()
        for onward in self._aas.reaches(reach.area) if reach.travel == Travel.LEDGE else ():
            across = (onward.end - reach.end).flat()
            goes_on = onward.travel == Travel.LEDGE and 0.7 * across.length < heading.dot(across) < _SILL
            if goes_on and onward.area in self._members:
                return onward._replace(start=reach.start)
        return reach

    def _cross(self, area: int, reach: Reach) -> None:
        if reach.area in self._devices:
            if reach.travel in (Travel.WALK, Travel.LEDGE, Travel.SWIM):
                for first, last in self._rides(reach.area, _MOST_BOUNCES):
                    end = self._add(last.area, last.end)
                    self._move_in(end, (last.end - last.start).flat().unit())
                    self._leap(self._members[area][0], end, first.travel, self._centre(first.start))
        elif reach.area in self._members:
            is_leap = reach.travel not in (Travel.WALK, Travel.SWIM)
            start, end = self._add(area, reach.start, on_brink=is_leap), self._add(reach.area, reach.end)
            if is_leap:
                self._move_in(end, (reach.end - reach.start).flat().unit())
                self._leap(start, end, reach.travel, self.points[start])
            else:
                self._walk(start, end)

    def _move_in(self, point: int, heading: Vec) -> None:
        """An AAS ends a leap on the very edge. Aiming for that, a body stays on the ledge or falls short."""
        edge, step = self.points[point], self._rules.step_height
        for margin in _MARGINS:
            floor = self._terrain.floor_below((edge + heading * margin).raised(step), 2 * step)
            if floor and self._terrain.can_walk(edge, floor):
                self.points[point] = floor
                return

    def _survey(self, area: int) -> None:
        """Fill an area whose faces were stripped from the file, with points that a walk leads to."""
        members, (low, high) = self._members[area], self._aas.bounds(area)
        middle, step = self.points[members[0]], self._rules.step_height
        for x, y in _grid_within(low, high):
            floor = self._terrain.floor_below((x, y, middle.z + step), 2 * step)
            if floor and self._terrain.can_walk(middle, floor):
                point = self._add(area, floor.raised(ORIGIN_HEIGHT - self._rules.half_height))
                self.inner.append(point)
                latest = members[-_RECENT:-1]
                near = sorted(latest, key=lambda other: math.dist(self.points[other], self.points[point]))
                for other in (members[0], *near[:_NEIGHBOURS]):
                    if self._terrain.can_walk(floor, self.points[other]):
                        self._walk(point, other)
                        self._walk(other, point)

    def _rides(self, area: int, bounces: int) -> list[tuple[Reach, Reach]]:
        """The first and the last stage of each way on from a pad or a teleporter."""
        found = {}
        for reach in self._aas.reaches(area):
            if reach.travel not in (Travel.PAD, Travel.TELEPORT):
                continue
            if reach.area in self._members:
                found[reach.area] = reach, reach
            elif reach.area in self._devices and reach.area != area and bounces and not found:
                found |= {last.area: (reach, last) for _, last in self._rides(reach.area, bounces - 1)}
        return list(found.values())

    def _leap(self, start: int, end: int, travel: Travel, via: Vec) -> None:
        (kind, seconds), a, b = _LEAPS[travel], self.points[start], self.points[end]
        if kind == LIFT:
            via = self._lift_near(a)
        if kind in (DROP, JUMP) and a.z > b.z:
            seconds += math.sqrt(2 * (a.z - b.z) / self._rules.gravity) / 2 + (a.z - b.z > _DEEP)
        if kind == PAD and (b - via).flat().length > _FAR:
            seconds += _ASKEW * (1.0 - (via - a).flat().unit().dot((b - via).flat().unit()))
        length = a.distance(via) + (0.0 if kind == TELEPORT else (b - via).flat().length)
        self.edges[start, end] = Edge(kind, via, length + seconds * self._rules.run_speed)

    def _lift_near(self, point: Vec) -> Vec:
        tops = [
            Vec((low[0] + high[0]) / 2, (low[1] + high[1]) / 2, high[2] + self._rules.half_height)
            for low, high in (device.bounds for device in self._terrain.stage.devices if device.kind == LIFT)
        ]
        return min(tops, key=point.distance, default=point)

    def _walk(self, start: int, end: int) -> None:
        """A way into an area may end high above its floor, and nothing leads back up there."""
        a, b, toll = self.points[start], self.points[end], (self.tolls[start] + self.tolls[end]) / 2
        is_gentle = abs(b.z - a.z) <= (b - a).flat().length / 2 + self._rules.step_height
        if is_gentle or {start, end} <= self.wet or self._climbs(a, b):
            self.edges.setdefault((start, end), Edge(WALK, a, a.distance(b) * toll + 0.01))
        elif b.z < a.z:
            self._leap(start, end, Travel.LEDGE, a)
        elif b.z - a.z < self._rules.jump_speed**2 / (2 * self._rules.gravity):
            self._leap(start, end, Travel.BARRIER_JUMP, a)

    def _climbs(self, a: Vec, b: Vec) -> bool:
        """Tried downwards too, since a walk counts as arriving a little under its goal."""
        is_possible = abs(b.z - a.z) <= (b - a).flat().length + self._rules.step_height
        return is_possible and self._terrain.can_walk(a, b) and self._terrain.can_walk(b, a)

    def _join(self, members: list[int]) -> None:
        places = [self.points[member] for member in members]
        nearest = KDTree(places).query(places, k=range(1, min(_NEIGHBOURS, len(members)) + 1))[1]
        for member, row in zip(members, nearest.tolist(), strict=True):
            for other in {members[0], *(members[index] for index in row)} - {member}:
                self._walk(member, other)
                self._walk(other, member)


def _grid_within(low: Table, high: Table) -> Iterator[tuple[float, float]]:
    xs, ys = (np.arange(np.ceil(low[i] / _GRID), np.floor(high[i] / _GRID) + 1) * _GRID for i in (0, 1))
    return itertools.islice(itertools.product(xs.tolist(), ys.tolist()), MAX_POINTS)


def _grid_on(corners: Table) -> Iterator[Vec]:
    """The points of a grid that lie on a convex piece of floor."""
    following = np.roll(corners, -1, axis=0)
    normal = np.cross(corners - corners[0], following - corners[0]).sum(axis=0)
    if abs(normal[2]) < _GRID**2 / 4:
        return
    sides = following - corners
    for x, y in _grid_within(corners.min(axis=0), corners.max(axis=0)):
        if np.all((sides[:, 0] * (y - corners[:, 1]) - sides[:, 1] * (x - corners[:, 0])) * normal[2] >= 0.0):
            drop = (normal[0] * (x - corners[0, 0]) + normal[1] * (y - corners[0, 1])) / normal[2]
            yield Vec(x, y, float(corners[0, 2] - drop))
