"""Brushes packed into a bounding volume tree, as the flat arrays that traces walk."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from fireteam.common.read_only import read_only
from fireteam.geometry.brushes import Box, Brush, Plane
from fireteam.geometry.grid import Grid, make_grid
from fireteam.geometry.lanes import LANES, Nodes, aligned

# A row of the tree is its box (low x y z, high x y z) and then these columns. Rows are in depth-first
# order: a branch's first child is the next row, and SKIP is the first row that is not under it.
SKIP, KIND, FIRST_PLANE, END_PLANE = 6, 7, 8, 9
BRANCH, OPAQUE, CLEAR = 0.0, 1.0, 2.0

# Long traces walk the same tree with up to LANES children to a node. A node is their boxes, as `lanes_met`
# takes them, and then these columns. A link is a child's node, or for a brush minus its row of the tree.
# USED has a bit for each child, and LATER one for each of the PARENT's children after this one.
LINKS = 6 * LANES
USED, PARENT, LATER = range(7 * LANES, 7 * LANES + 3)

Table = NDArray[np.float64]


class Solid(NamedTuple):
    tree: Table
    planes: Table
    grid: Grid  # of the rows that are brushes
    nodes: Nodes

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
    return make_solid(tree, faces, make_grid(tree[leaves], leaves), _widen(tree))


def make_solid(tree: Table, planes: Table, grid: Grid, nodes: Nodes) -> Solid:
    return Solid(read_only(tree), read_only(planes), read_only(grid), read_only(aligned(nodes)))


def _widen(tree: Table) -> Nodes:
    skips = tree[:, SKIP].astype(int).tolist()
    boxes = np.nextafter(tree[:, :6].astype(np.float32), np.array([-np.inf] * 3 + [np.inf] * 3, np.float32))
    nodes: list[Nodes] = []

    def add(row: int, parent: int, later: int) -> int:
        children = [row]
        while len(children) < LANES:
            largest = max(children, key=lambda child: skips[child] - child)
            if skips[largest] == largest + 1:
                break
            children = sorted({*children, largest + 1, skips[largest + 1]} - {largest})
        number, node, used = len(nodes), np.zeros(8 * LANES, np.int32), (1 << len(children)) - 1
        nodes.append(node)
        node[:LINKS].reshape(6, LANES)[:, : len(children)] = boxes[children].T.view(np.int32)
        node[USED], node[PARENT], node[LATER] = used, parent, later
        for lane, child in enumerate(children):
            node[LINKS + lane] = (
                -child if skips[child] == child + 1 else add(child, number, used & -2 << lane)
            )
        return number

    add(0, 0, 0)
    return np.array(nodes)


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
