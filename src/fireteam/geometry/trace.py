"""Sweep a point or an upright cylinder through brushes."""

import math

from fireteam.common.kernel import routine
from fireteam.geometry.grid import list_for
from fireteam.geometry.solid import BRANCH, CLEAR, END_PLANE, FIRST_PLANE, KIND, SKIP, Solid, Table
from fireteam.geometry.triples import ZERO
from fireteam.geometry.vec import Triple

SKIN = 0.03125  # units left between a body and what it hits, so that rounding never puts it inside
NO_OBSTACLE = -1

# How far a sweep got, from 0 to 1, and the normal of what stopped it. (0, ZERO) means it is inside a solid.
Hit = tuple[float, Triple]


@routine
def trace(solid: Solid, start: Triple, end: Triple, radius: float, half_height: float) -> Hit:
    """The first thing met. A cylinder meets a brush's upright edges as a box would."""
    x, y = _sooner(start[0], end[0]) - radius, _sooner(start[1], end[1]) - radius
    width = _later(abs(end[0] - start[0]), abs(end[1] - start[1])) + 2 * radius
    span = list_for(solid.grid, x, y, width)
    listed = span[0] > 0
    if not listed:
        span = 0, len(solid.tree)
    return _search(solid, span, listed, start, end, radius, half_height, False)[0]


@routine
def _search(
    solid: Solid,
    span: tuple[int, int],
    listed: bool,
    start: Triple,
    end: Triple,
    radius: float,
    half_height: float,
    any_hit: bool,
) -> tuple[Hit, int]:
    """Go through a span of the tree, or if `listed` of the grid. Also gives where it stopped."""
    tree = solid.tree
    inverse_x = 1.0 / (end[0] - start[0] or 1e-12)
    inverse_y = 1.0 / (end[1] - start[1] or 1e-12)
    inverse_z = 1.0 / (end[2] - start[2] or 1e-12)
    # For each axis: the column of a box's side that the sweep meets first, and how far out that side counts.
    near_x, wide_x = (0, -radius - 2 * SKIN) if inverse_x > 0.0 else (3, radius + 2 * SKIN)
    near_y, wide_y = (1, -radius - 2 * SKIN) if inverse_y > 0.0 else (4, radius + 2 * SKIN)
    near_z, tall = (2, -half_height - 2 * SKIN) if inverse_z > 0.0 else (5, half_height + 2 * SKIN)
    fraction, normal = 1.0, ZERO
    at = span[0]
    while 0 <= at < span[1]:  # knowing that it is not negative, the compiler leaves out the wrap-around
        row = solid.grid[at] if listed else at
        enter = _later(
            _later(
                (tree[row, near_x] + wide_x - start[0]) * inverse_x,
                (tree[row, near_y] + wide_y - start[1]) * inverse_y,
            ),
            _later((tree[row, near_z] + tall - start[2]) * inverse_z, 0.0),
        )
        leave = _sooner(
            _sooner(
                (tree[row, 3 - near_x] - wide_x - start[0]) * inverse_x,
                (tree[row, 5 - near_y] - wide_y - start[1]) * inverse_y,
            ),
            _sooner((tree[row, 7 - near_z] - tall - start[2]) * inverse_z, fraction),
        )
        if enter > leave:
            at = at + 1 if listed else int(tree[row, SKIP])
            continue
        kind = tree[row, KIND]
        if kind != BRANCH and (kind != CLEAR or radius > 0.0):
            low, high = (tree[row, 0], tree[row, 1], tree[row, 2]), (tree[row, 3], tree[row, 4], tree[row, 5])
            cuts = int(tree[row, FIRST_PLANE]), int(tree[row, END_PLANE])
            hit, facing = clip(low, high, solid.planes, cuts, start, end, radius, half_height)
            if hit < fraction or (hit == fraction and hit < 1.0 and facing[2] > normal[2]):
                fraction, normal = hit, facing
                if any_hit:
                    break
        at += 1
    return (fraction, normal), at


@routine
def _later(a: float, b: float) -> float:
    """One instruction, where `max` takes several to allow for NaN."""
    return a if a > b else b


@routine
def _sooner(a: float, b: float) -> float:
    return a if a < b else b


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
    enter, leave, normal = -1.0, 1.0, ZERO
    starts_outside = ends_outside = False
    for side in range(6 + span[1] - span[0]):
        if side < 6:
            axis, sign = side >> 1, 1.0 if side & 1 else -1.0
            x, y, z = sign * (axis == 0), sign * (axis == 1), sign * (axis == 2)
            distance = (high[axis] if side & 1 else -low[axis]) + (half_height if axis == 2 else radius)
        else:
            row = span[0] + side - 6
            x, y, z = planes[row, 0], planes[row, 1], planes[row, 2]
            distance = planes[row, 3] + radius * math.sqrt(x * x + y * y) + half_height * abs(z)
        before = x * start[0] + y * start[1] + z * start[2] - distance
        after = x * end[0] + y * end[1] + z * end[2] - distance
        if before > 0.0 and (after >= SKIN or after >= before - 1e-9):
            return 1.0, ZERO
        starts_outside |= before > 0.0
        ends_outside |= after > 0.0
        if before > 0.0:
            reached = (before - SKIN) / (before - after)
            if reached > enter or normal == ZERO:
                enter, normal = reached, (x, y, z)
        elif after > 0.0:
            leave = min(leave, before / (before - after))
    if not starts_outside:  # a body may leave a solid; sight may not
        return (1.0 if ends_outside and radius > 0.0 else 0.0), ZERO
    return (max(enter, 0.0), normal) if enter < leave else (1.0, ZERO)


@routine
def is_clear(solid: Solid, start: Triple, end: Triple) -> bool:
    """Whether there is a line of sight."""
    return obstacle(solid, start, end, NO_OBSTACLE) == NO_OBSTACLE


@routine
def obstacle(solid: Solid, start: Triple, end: Triple, suspect: int) -> int:
    """The row of a brush that blocks the line of sight. An earlier answer, as `suspect`, is tried first."""
    if suspect != NO_OBSTACLE:
        hit, row = _search(solid, (suspect, suspect + 1), False, start, end, 0.0, 0.0, True)
        if hit[0] < 1.0:
            return row
    hit, row = _search(solid, (0, len(solid.tree)), False, start, end, 0.0, 0.0, True)
    return row if hit[0] < 1.0 else NO_OBSTACLE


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
