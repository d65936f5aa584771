"""A small picture of a level from above, which outlives the map's file and the game."""

import math
import weakref
import zlib
from collections.abc import Iterator
from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from fireteam.common.packed import inflate
from fireteam.geometry.vec import Triple
from fireteam.levels.graph import Graph
from fireteam.levels.level import Level
from fireteam.levels.terrain import Terrain
from fireteam.physics.movement import LinkKind

SHADES = 7  # of height
_CELLS = 112  # along the longer side of the graph
_MARGIN = 6  # cells round it, since floor reaches further than nodes

_Length = Annotated[int, Meta(ge=1, le=2 * _CELLS)]

_drawn: "weakref.WeakKeyDictionary[Graph, FloorPlan]" = weakref.WeakKeyDictionary()


class FloorPlan(Struct, frozen=True, array_like=True):
    left: float
    bottom: float
    cell: Annotated[float, Meta(ge=1)]  # the length of its side
    columns: _Length
    rows: _Length
    packed: bytes  # a byte a cell, row by row from the bottom, through zlib

    def shades(self) -> NDArray[np.uint8]:
        """0 where there is no floor, and from 1 for the lowest to `SHADES` for the highest."""
        cells = inflate(self.packed, self.rows * self.columns)
        return np.frombuffer(cells, np.uint8).reshape(self.rows, self.columns)


def floor_plan(level: Level) -> FloorPlan:
    if level.graph not in _drawn:
        _drawn[level.graph] = _draw(level)
    return _drawn[level.graph]


def _draw(level: Level) -> FloorPlan:
    nodes = level.graph.points if len(level.graph.points) else np.zeros((1, 3))
    span = np.ptp(nodes, axis=0)[:2]
    cell = float(max(math.ceil(span.max() / _CELLS), 1))
    left, bottom = (np.floor(nodes.min(axis=0)[:2]) - _MARGIN * cell).tolist()
    columns, rows = (int(length / cell) + 2 * _MARGIN + 1 for length in span)
    plan = FloorPlan(left, bottom, cell, columns, rows, b"")
    places = [nodes, *_along_walks(level.graph, cell)]
    if level.terrain:
        places.append(np.array([*_flood(level.terrain, level.graph, plan)]).reshape(-1, 3))
    x, y, z = np.concatenate(places).T
    heights = np.full((rows, columns), np.nan)
    np.fmax.at(heights, (((y - bottom) / cell).astype(int), ((x - left) / cell).astype(int)), z)
    shades = 1 + (heights - z.min()) / max(np.ptp(z), 4 * cell) * (SHADES - 1)
    packed = zlib.compress(np.nan_to_num(shades).round().astype(np.uint8).tobytes(), 9)
    return FloorPlan(left, bottom, cell, columns, rows, packed)


def _along_walks(graph: Graph, cell: float) -> Iterator[NDArray[np.float64]]:
    walks = graph.kinds == LinkKind.WALK
    starts, ends = graph.points[graph.starts[walks]], graph.points[graph.ends[walks]]
    longest = np.linalg.norm(ends - starts, axis=1).max(initial=0.0)
    for share in np.linspace(0, 1, min(int(longest / cell), 2 * _CELLS) + 2):
        yield starts + (ends - starts) * share


def _flood(terrain: Terrain, graph: Graph, plan: FloorPlan) -> Iterator[Triple]:
    """The middles of the cells that can be reached from a node without a jump or a fall."""
    movement, cell = terrain.stage.movement, plan.cell
    rise, storey = max(movement.step_height, 0.6 * cell), 4 * movement.half_height
    seen: set[tuple[int, int, int]] = set()
    edge: list[Triple] = list(graph.nodes)
    while edge:
        x, y, z = edge.pop()
        column, row = int((x - plan.left) / cell), int((y - plan.bottom) / cell)
        for across, up in ((column + 1, row), (column - 1, row), (column, row + 1), (column, row - 1)):
            key = across, up, int(z // storey)
            if key in seen or not (0 <= across < plan.columns and 0 <= up < plan.rows):
                continue
            above = plan.left + (across + 0.5) * cell, plan.bottom + (up + 0.5) * cell, z + rise
            floor = terrain.floor_below(above, 2 * rise)
            if floor and terrain.can_see((x, y, z), floor):
                seen.add(key)
                edge.append(floor)
                yield floor
