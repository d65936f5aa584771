"""Brushes packed into a bounding volume tree, as the flat arrays that traces walk."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.common.read_only import read_only
from fireteam.geometry.brushes import Box, Brush, Plane
from fireteam.geometry.grid import Grid, make_grid

# A row of the tree is its box (low x y z, high x y z) and then these columns. Rows are in depth-first
# order, so a trace needs no stack: it goes to the next row, or to SKIP if it misses the box.
SKIP, KIND, FIRST_PLANE, END_PLANE = 6, 7, 8, 9
BRANCH, OPAQUE, CLEAR = 0.0, 1.0, 2.0

Table = NDArray[np.float64]


class Solid(NamedTuple):
    tree: Table
    planes: Table
    grid: Grid  # of the rows that are brushes

    @property
    def bounds(self) -> Box:
        x0, y0, z0, x1, y1, z1 = self.tree[0, :6].tolist()
        return Box((x0, y0, z0), (x1, y1, z1))


def pack(brushes: Sequence[Brush]) -> Solid:
    boxes = np.array([(*brush.bounds.low, *brush.bounds.high) for brush in brushes], dtype=np.float64)
    rows: list[list[float]] = []
    planes: list[Plane] = []

    def add(members: NDArray[np.intp]) -> None:
        row = [*boxes[members, :3].min(axis=0), *boxes[members, 3:].max(axis=0), 0, BRANCH, 0, 0]
        rows.append(row)
        if len(members) == 1:
            brush = brushes[members[0]]
            row[KIND:] = CLEAR if brush.clear else OPAQUE, len(planes), len(planes) + len(brush.planes)
            planes.extend(brush.planes)
        else:
            for half in _split(boxes, members):
                add(half)
        row[SKIP] = len(rows)

    add(np.arange(len(brushes)))
    tree = np.array(rows, dtype=np.float64)
    leaves = np.flatnonzero(tree[:, KIND] != BRANCH)
    faces = np.array(planes, dtype=np.float64).reshape(-1, 4)
    return Solid(read_only(tree), read_only(faces), read_only(make_grid(tree[leaves], leaves)))


def _split(boxes: Table, members: NDArray[np.intp]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Two groups with the least surface area, weighted by their sizes."""
    count = len(members)
    if count == 2:
        return members[:1], members[1:]
    orders = members[np.argsort(boxes[members, :3] + boxes[members, 3:], axis=0, kind="stable").T]
    sizes = np.arange(1, count)
    ordered = boxes[orders]
    costs = _areas(ordered)[:, :-1] * sizes + _areas(ordered[:, ::-1])[:, -2::-1] * (count - sizes)
    margin = count // 16  # keeps the tree shallow when many boxes are alike
    costs = costs[:, margin : count - 1 - margin]
    axis, cut = np.unravel_index(np.argmin(costs), costs.shape)
    return orders[axis, : margin + cut + 1], orders[axis, margin + cut + 1 :]


def _areas(ordered: Table) -> Table:
    """For each ordering, the half surface of the box around its first 1, 2, ... boxes."""
    size = np.maximum.accumulate(ordered[..., 3:], axis=1) - np.minimum.accumulate(ordered[..., :3], axis=1)
    areas: Table = size[..., 0] * size[..., 1] + size[..., 2] * (size[..., 0] + size[..., 1])
    return areas
