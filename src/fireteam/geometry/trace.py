"""Sweep a point or an upright cylinder through brushes."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.grid import list_for
from fireteam.geometry.lanes import LANES, lanes_met, lowest_lane
from fireteam.geometry.solid import (
    CLEAR,
    END_PLANE,
    FIRST_PLANE,
    KIND,
    LATER,
    LINKS,
    OPAQUE,
    PARENT,
    USED,
    Solid,
    Table,
)
from fireteam.geometry.triples import ZERO, along, sub
from fireteam.geometry.vec import Triple

SKIN = 0.03125  # units left between a body and what it hits, so that rounding never puts it inside
NO_OBSTACLE = -1
_UNSIGNED = 2**31 - 1  # an index masked by this needs no code to wrap it around
_ALL_LANES, _ALL_LEVELS = 2**LANES - 1, 2**63 - 1
_ROUNDING = 1e-6  # share of a coordinate, more than single precision loses in a test of boxes

# How far a sweep got, from 0 to 1, and the normal of what stopped it. (0, ZERO) means it is inside a solid.
Hit = tuple[float, Triple]
# When a sweep enters and leaves a brush, the normal where it enters, and whether it gets out.
_Passage = tuple[float, float, Triple, bool]
_MISSED = -math.inf  # in place of when it leaves


@routine
def trace(solid: Solid, start: Triple, end: Triple, radius: float, half_height: float) -> Hit:
    """The first thing met. A cylinder meets a brush's upright edges as a box would."""
    tree, wide, tall = solid.tree, radius + 2 * SKIN, half_height + 2 * SKIN
    west, east = _sooner(start[0], end[0]) - wide, _later(start[0], end[0]) + wide
    south, north = _sooner(start[1], end[1]) - wide, _later(start[1], end[1]) + wide
    bottom, top = _sooner(start[2], end[2]) - tall, _later(start[2], end[2]) + tall
    first, last = list_for(solid.grid, west, south, _later(east - west, north - south))
    if first <= 0:
        return _search(solid, start, end, radius, half_height, False)[0]
    best = 1.0, ZERO
    for at in range(first, last):
        row = solid.grid[at] & _UNSIGNED
        short_of = _later(_later(tree[row, 0] - east, tree[row, 1] - north), tree[row, 2] - top)
        past = _later(_later(west - tree[row, 3], south - tree[row, 4]), bottom - tree[row, 5])
        if _later(short_of, past) <= 0.0:
            hit = _clip_row(solid, row, start, end, radius, half_height)
            best = hit if _is_before(hit, best) else best
    return best


@routine
def _is_before(hit: Hit, other: Hit) -> bool:
    """Of two at the same place, the more level surface counts."""
    return hit[0] < other[0] or (hit[0] == other[0] and hit[0] < 1.0 and hit[1][2] > other[1][2])


@routine
def _search(
    solid: Solid, start: Triple, end: Triple, radius: float, half_height: float, any_hit: bool
) -> tuple[Hit, int]:
    """Clip against the brushes whose boxes are near, in the tree's order. Also gives the row that was hit."""
    nodes, way = solid.nodes, sub(end, start)
    slack = 2 * SKIN + _ROUNDING * (_size(start) + _size(way) + radius + half_height)
    reach = radius + slack, radius + slack, half_height + slack
    to_low, to_high, inverse = along(start, reach, 1.0), sub(start, reach), _inverse(way)
    best, found = (1.0, ZERO), NO_OBSTACLE
    node, missed = 0, 0  # the lanes missed in the nodes above; any that overflow are just tried after all
    lanes = lanes_met(nodes, 0, to_low, to_high, inverse, 1.0) & int(nodes[0, USED])
    while True:
        while not lanes:
            if node <= 0:
                return best, found
            node, lanes, missed = nodes[node, PARENT], int(nodes[node, LATER]) & ~missed, missed >> LANES
        link = int(nodes[node, LINKS + lowest_lane(lanes)])
        if link > 0:
            node, missed = link, (missed << LANES | ~lanes & _ALL_LANES) & _ALL_LEVELS
            lanes = lanes_met(nodes, node, to_low, to_high, inverse, best[0]) & int(nodes[node, USED])
            continue
        lanes &= lanes - 1
        hit = _clip_row(solid, -link, start, end, radius, half_height)
        if _is_before(hit, best):
            best, found = hit, -link
            if any_hit:
                return best, found


@routine
def _size(v: Triple) -> float:
    return abs(v[0]) + abs(v[1]) + abs(v[2])


@routine
def _inverse(way: Triple) -> Triple:
    return 1.0 / (way[0] or 1e-12), 1.0 / (way[1] or 1e-12), 1.0 / (way[2] or 1e-12)


@routine
def _later(a: float, b: float) -> float:
    """One instruction, where `max` takes several to allow for NaN."""
    return a if a > b else b


@routine
def _sooner(a: float, b: float) -> float:
    return a if a < b else b


@routine
def _clip_row(solid: Solid, row: int, start: Triple, end: Triple, radius: float, half_height: float) -> Hit:
    tree = solid.tree
    if not (tree[row, KIND] == OPAQUE or (tree[row, KIND] == CLEAR and radius > 0.0)):
        return 1.0, ZERO
    low, high = (tree[row, 0], tree[row, 1], tree[row, 2]), (tree[row, 3], tree[row, 4], tree[row, 5])
    cuts = int(tree[row, FIRST_PLANE]), int(tree[row, END_PLANE])
    return clip(low, high, solid.planes, cuts, start, end, radius, half_height)


@routine
def clip(
    low: Triple,
    high: Triple,
    planes: Table,
    span: tuple[int, int],
    start: Triple,
    end: Triple,
    radius: float,
    half_height: float,
) -> Hit:
    """Sweep against one brush: a box, cut by the rows of `planes` in `span`."""
    (x, y, z), (to_x, to_y, to_z) = start, end
    west, south, bottom = radius - low[0], radius - low[1], half_height - low[2]
    east, north, top = high[0] + radius, high[1] + radius, high[2] + half_height
    if _stays_out(z - top, to_z - top):  # as a level move does of the floor, which is the commonest case
        return 1.0, ZERO
    passage = (-1.0, 1.0, ZERO, False)
    passage = _cut(passage, -x - west, -to_x - west, (-1.0, -0.0, -0.0))
    passage = _cut(passage, x - east, to_x - east, (1.0, 0.0, 0.0))
    passage = _cut(passage, -y - south, -to_y - south, (-0.0, -1.0, -0.0))
    passage = _cut(passage, y - north, to_y - north, (0.0, 1.0, 0.0))
    passage = _cut(passage, -z - bottom, -to_z - bottom, (-0.0, -0.0, -1.0))
    passage = _cut(passage, z - top, to_z - top, (0.0, 0.0, 1.0))
    for row in range(span[0], span[1]):
        a, b, c = planes[row, 0], planes[row, 1], planes[row, 2]
        distance = planes[row, 3] + radius * math.sqrt(a * a + b * b) + half_height * abs(c)
        before, after = a * x + b * y + c * z - distance, a * to_x + b * to_y + c * to_z - distance
        passage = _cut(passage, before, after, (a, b, c))
        if passage[1] == _MISSED:
            break
    enter, leave, normal, ends_outside = passage
    if normal == ZERO:  # it starts inside. A body may leave a solid; sight may not
        return (1.0 if ends_outside and radius > 0.0 else 0.0), ZERO
    return (max(enter, 0.0), normal) if enter < leave else (1.0, ZERO)


@routine
def _stays_out(before: float, after: float) -> bool:
    return before > 0.0 and (after >= SKIN or after >= before - 1e-9)


@routine
def _cut(passage: _Passage, before: float, after: float, facing: Triple) -> _Passage:
    """Narrow a passage by one face, given how far outside it the sweep starts and ends."""
    enter, leave, normal, ends_outside = passage
    if _stays_out(before, after):
        return enter, _MISSED, facing, True
    if before > 0.0:
        reached = (before - SKIN) / (before - after)
        if reached > enter or normal == ZERO:
            return reached, leave, facing, ends_outside
    elif after > 0.0:
        return enter, min(leave, before / (before - after)), normal, True
    return passage


@routine
def is_clear(solid: Solid, start: Triple, end: Triple) -> bool:
    """Whether there is a line of sight."""
    return _search(solid, start, end, 0.0, 0.0, True)[1] == NO_OBSTACLE


@routine
def obstacle(solid: Solid, start: Triple, end: Triple, suspect: int) -> int:
    """The row of a brush that blocks the line of sight. An earlier answer, as `suspect`, is tried first."""
    if suspect != NO_OBSTACLE and _clip_row(solid, suspect & _UNSIGNED, start, end, 0.0, 0.0)[0] < 1.0:
        return suspect
    return _search(solid, start, end, 0.0, 0.0, True)[1]


@routine
def meet_cylinder(start: Triple, end: Triple, centre: Triple, radius: float, half_height: float) -> float:
    """How far along the segment it enters an upright cylinder: 0 from inside, and 1 if never."""
    x, y, z = start[0] - centre[0], start[1] - centre[1], start[2] - centre[2]
    dx, dy, dz = end[0] - start[0], end[1] - start[1], end[2] - start[2] or 1e-12
    a, b, c = dx * dx + dy * dy, x * dx + y * dy, x * x + y * y - radius * radius
    enter, leave = 0.0, 1.0
    if a > 1e-12:
        if b * b < a * c:
            return 1.0
        root = math.sqrt(b * b - a * c)
        enter, leave = max(enter, (-b - root) / a), min(leave, (-b + root) / a)
    elif c > 0.0:
        return 1.0
    bottom, top = (-half_height - z) / dz, (half_height - z) / dz
    enter, leave = max(enter, min(bottom, top)), min(leave, max(bottom, top))
    return enter if enter <= leave else 1.0
