"""A navigation mesh of a map's floors, for other programs. Fireteam's own bots use the graph."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, spatial
from scipy.sparse import csgraph

from fireteam.geometry.solid import Table
from fireteam.levels.generate.floor import MAX_CELLS, MAX_COLUMNS
from fireteam.levels.generate.prover import Prover
from fireteam.levels.graph import Indices
from fireteam.levels.level import Map

_MARGIN = 1000.0  # units around the graph within which floor is looked for
_LONGEST_SIDE = 20  # squares. Planners measure between polygons' middles, which long ones make misleading
_WAYS = _EAST, _NORTH, _WEST, _SOUTH = range(4)
_NONE = -1

Mask = NDArray[np.bool_]


class NavMesh(NamedTuple):
    """Every point of it is a place where a body's centre can be, so it keeps clear of walls."""

    vertices: Table
    polygons: list[list[int]]  # rectangles from above, anticlockwise, with their neighbours' corners too


def make_navmesh(map: Map) -> NavMesh:
    """Survey the floors on a grid, keep those that the graph reaches, and merge the squares."""
    prover, nodes = Prover(map.layout.stage), map.level.graph.points
    points, spacing = _survey(map, prover)
    beside = _neighbours(points, spacing, prover)
    east, north = beside[_EAST], beside[_NORTH]
    # A square goes by the number of its south-west corner.
    squares = (east != _NONE) & (north != _NONE) & (north[east] != _NONE) & (north[east] == east[north])
    if not squares.any():
        return NavMesh(points[:0], [])
    joins = _joins(squares, beside)
    squares &= _near_the_graph(points, squares, joins, nodes, spacing)
    rim = np.flatnonzero(squares & (np.diff(joins.indptr) < len(_WAYS)))
    room = csgraph.dijkstra(joins, indices=rim, min_only=True)
    seeds = np.flatnonzero(squares)[np.argsort(-room[squares], kind="stable")]
    blocks = _merge(seeds, squares, beside, points[:, 2], prover.movement.step_height)
    return _outline(list(blocks), points)


def _survey(map: Map, prover: Prover) -> tuple[Table, float]:
    """Places to stand, half a body apart unless the map is too large for that."""
    body, nodes = prover.movement, map.level.graph.points
    field = map.layout.field_of_play or map.layout.stage.solid.bounds
    low = np.maximum(nodes.min(axis=0) - _MARGIN, field.low)
    high = np.minimum(nodes.max(axis=0) + _MARGIN, field.high)
    top, bottom = nodes[:, 2].max() + body.step_height, nodes[:, 2].min() - 4 * body.half_height
    fine = (high[0] - low[0]) * (high[1] - low[1]) <= MAX_COLUMNS * body.radius**2
    spacing = body.radius if fine else 2 * body.radius
    # Between the graph's own columns, since a node on a polygon's edge lies in two.
    xs, ys = (np.arange(low[i] // spacing + 0.5, math.ceil(high[i] / spacing)) * spacing for i in (0, 1))
    most = 8 * MAX_CELLS  # twice what a map with a graph can have
    return prover.floors(xs, ys, top, bottom, most), spacing


def _neighbours(points: Table, spacing: float, prover: Prover) -> Indices:
    """By way and point, the next one to which a body walks, and from which it walks back."""
    flatten = (1.0, 1.0, 0.1)
    index, beside = spatial.KDTree(points * flatten), np.full((len(_WAYS), len(points)), _NONE)
    for way, back, step in ((_EAST, _WEST, (spacing, 0.0, 0.0)), (_NORTH, _SOUTH, (0.0, spacing, 0.0))):
        ends = index.query((points + step) * flatten, distance_upper_bound=0.2 * spacing)[1]
        starts = np.flatnonzero(ends < len(points))
        ends, firsts = np.unique(ends[starts], return_index=True)
        starts = starts[firsts]
        a, b = points[starts], points[ends]
        good = np.abs(a[:, 2] - b[:, 2]) <= prover.movement.step_height
        good[~good] = prover.walks_both_ways(a[~good], b[~good])  # a ramp, or a ledge?
        beside[way, starts[good]], beside[back, ends[good]] = ends[good], starts[good]
    return beside


def _joins(squares: Mask, beside: Indices) -> sparse.csr_array:
    ways, starts = np.nonzero(squares & (beside != _NONE) & squares[beside])
    return sparse.csr_array((np.ones(len(starts)), (starts, beside[ways, starts])), (len(squares),) * 2)


def _near_the_graph(
    points: Table, squares: Mask, joins: sparse.csr_array, nodes: Table, spacing: float
) -> Mask:
    """The stretches of floor on which a node lies, which leaves out roofs and the tops of pillars."""
    stretch, numbers = csgraph.connected_components(joins)[1], np.flatnonzero(squares)
    gaps, nearest = spatial.KDTree(points[numbers] + (spacing / 2, spacing / 2, 0.0)).query(nodes)
    return np.isin(stretch, stretch[numbers[nearest[gaps < 2 * spacing]]])


def _merge(seeds: Indices, squares: Mask, beside: Indices, heights: Table, bump: float) -> Iterator[Indices]:
    """Blocks of points, by row and column. Each grows from its seed while it is flat to within `bump`."""
    free = squares.copy()
    for seed in seeds.tolist():
        if not free[seed]:
            continue
        above = beside[_NORTH, seed]
        block = np.array([[seed, beside[_EAST, seed]], [above, beside[_EAST, above]]])
        free[seed], ways = False, list(_WAYS)
        while ways:
            way = ways.pop(0)
            larger = _grown(block, way, beside)
            if larger is None or max(larger.shape) > _LONGEST_SIDE + 1:
                continue
            added = _edge(larger[:-1, :-1], way)
            if free[added].all() and _is_flat(heights[larger], bump):
                block, free[added] = larger, False
                ways.append(way)
        yield block


def _edge(block: Indices, way: int) -> Indices:
    return (block[:, -1], block[-1], block[:, 0], block[0])[way]


def _grown(block: Indices, way: int, beside: Indices) -> Indices | None:
    line, along_x = beside[way, _edge(block, way)], way in (_EAST, _WEST)
    if (line == _NONE).any():
        return None
    added = line[:, None] if along_x else line[None]
    return np.concatenate([block, added] if way in (_EAST, _NORTH) else [added, block], axis=int(along_x))


def _is_flat(heights: Table, bump: float) -> bool:
    rows, columns = (np.linspace(0.0, 1.0, count) for count in heights.shape)
    first = heights[0, 0]
    plane = first + (heights[-1, 0] - first) * rows[:, None] + (heights[0, -1] - first) * columns
    return bool(np.ptp(heights - plane) <= bump)


def _outline(blocks: list[Indices], points: Table) -> NavMesh:
    """A polygon has each corner that lies on its border, so that neighbours share whole edges."""
    corners = np.unique([block[[0, 0, -1, -1], [0, -1, 0, -1]] for block in blocks])
    numbers = {point: number for number, point in enumerate(corners.tolist())}
    borders = (
        np.concatenate([block[0, :-1], block[:-1, -1], block[-1, :0:-1], block[:0:-1, 0]]) for block in blocks
    )
    polygons = [[numbers[point] for point in border.tolist() if point in numbers] for border in borders]
    return NavMesh(points[corners], polygons)
