"""Survey a level on a fine grid: every place to stand, and which of them adjoin."""

import itertools
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, spatial
from scipy.sparse import csgraph

from fireteam.common.errors import InputError, Place
from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Vec
from fireteam.levels.generate.leaps import LONGEST_LEAP, highest_leap
from fireteam.levels.generate.prover import Prover
from fireteam.levels.graph import Indices
from fireteam.levels.layout import Layout
from fireteam.levels.terrain import Terrain

# These keep the making of a graph to about a minute.
MAX_COLUMNS = 1_000_000  # of the grid; about 50,000 units square for the arena's body
MAX_PROBES = 100_000_000  # columns times the quarter steps from the map's bottom to its top
MAX_CELLS = 200_000  # of floor; about 22,000 units square


class Floor:
    """Cells one body wide, so that no wall fits between two neighbours."""

    def __init__(self, layout: Layout, prover: Prover) -> None:
        self.spacing = 2 * layout.stage.movement.radius
        self._join(_survey(layout, prover, self.spacing), prover)
        if layout.triangles is not None:  # a mesh has floors inside its rocks and under its ground
            self._join(self.cells[self._in_play(layout)], prover)

    def _join(self, cells: Table, prover: Prover) -> None:
        self.cells = cells
        self.index = spatial.KDTree(self.cells)
        count = len(self.cells)
        east, north, west, south = sides = [
            self._neighbours(prover, x, y) for x, y in ((1, 0), (0, 1), (-1, 0), (0, -1))
        ]
        corners = [_corner(a, b) for a, b in ((east, north), (north, west), (west, south), (south, east))]
        ends = np.concatenate([*sides, *corners])
        starts = np.tile(np.arange(count), 8)[ends >= 0]
        self.pairs = starts, ends[ends >= 0]
        lengths = np.linalg.norm(self.cells[self.pairs[0]] - self.cells[self.pairs[1]], axis=1)
        self.walks: Any = sparse.csr_array((lengths, self.pairs), shape=(count, count))
        rim = np.flatnonzero(np.bincount(starts, minlength=count) < 8)
        self.clearance: Table = csgraph.dijkstra(self.walks, indices=rim, min_only=True)

    def nearest(self, points: Table) -> Indices:
        return np.asarray(self.index.query(points)[1], dtype=np.int64)

    def on_rim(self, points: Table) -> NDArray[np.bool_]:
        """Whether each point's nearest cell is beside a wall or a ledge.

        Equally near cells all count, so that a point and its mirror image get the same answer.
        """
        gaps, cells = self.index.query(points, k=range(1, min(4, len(self.cells)) + 1))
        return np.asarray(np.any((gaps < gaps[:, :1] + 0.01) & (self.clearance[cells] == 0), axis=1))

    def _in_play(self, layout: Layout) -> NDArray[np.bool_]:
        """The patches of floor that hold a landmark, and those in sight and in leaping range of such."""
        terrain, rules = Terrain(layout.stage), layout.stage.movement
        patch = csgraph.connected_components(self.walks)[1]
        homes = self.nearest(np.array(layout.places()))
        new = kept = np.isin(patch, patch[homes])
        while new.any():
            sources, rest, found = self.cells[new], np.flatnonzero(~kept), set()
            reach = LONGEST_LEAP * rules.run_speed
            gaps, nearest = spatial.KDTree(sources).query(self.cells[rest], distance_upper_bound=reach)
            for cell, source in zip(rest[gaps < reach].tolist(), sources[nearest[gaps < reach]], strict=True):
                start, end = Vec(*source.tolist()), Vec(*self.cells[cell].tolist())
                if patch[cell] not in found and end.z - start.z < highest_leap(rules):
                    top = max(start.z, end.z)
                    path = start, start._replace(z=top), end._replace(z=top), end
                    if all(terrain.can_see(*leg) for leg in itertools.pairwise(path)):
                        found.add(patch[cell])
            new = np.isin(patch, list(found))
            kept = kept | new
        return kept

    def _neighbours(self, prover: Prover, x: int, y: int) -> Indices:
        """For each cell, the one that a step in this direction leads to, or -1."""
        beside = self.cells + np.array([x, y, 0.0]) * self.spacing
        flat = spatial.KDTree(self.cells * (1.0, 1.0, 0.1))
        found = flat.query(beside * (1.0, 1.0, 0.1), distance_upper_bound=0.11 * self.spacing)[1]
        found[found == len(self.cells)] = -1
        rise = np.abs(self.cells[found, 2] - self.cells[:, 2])
        steep = np.flatnonzero((found >= 0) & (rise > prover.movement.step_height))  # a ramp, or a ledge?
        found[steep[~prover.walks_both_ways(self.cells[steep], self.cells[found[steep]])]] = -1
        return np.asarray(found, dtype=np.int64)


def _corner(a: Indices, b: Indices) -> Indices:
    """A diagonal step counts only where both ways round the corner lead to the same cell."""
    return np.where((a >= 0) & (b >= 0) & (b[a] == a[b]), b[a], -1)


def _survey(layout: Layout, prover: Prover, spacing: float) -> Table:
    whole = layout.stage.solid.bounds
    field = layout.field_of_play or whole
    low, high = np.maximum(whole.low, field.low), np.minimum(whole.high, field.high)
    xs, ys = (
        np.arange(math.ceil(low[i] / spacing), math.floor(high[i] / spacing) + 1) * spacing for i in (0, 1)
    )
    place, probe = Place(layout.landmarks[0].place.file), layout.stage.movement.step_height / 4
    if len(xs) * len(ys) > MAX_COLUMNS:
        cause = f"the map covers more than the limit of {MAX_COLUMNS * spacing**2:,.0f} square units"
        raise InputError(cause, place)
    if len(xs) * len(ys) * (high[2] - low[2]) / probe > MAX_PROBES:
        cause = f"the map fills more than the limit of {MAX_PROBES * spacing**2 * probe:,.0f} cubic units"
        raise InputError(cause, place, "Bring its highest and lowest parts nearer together")
    # Starting inside the topmost brushes keeps the outside of a roof out of the graph.
    top = max(high[2], *(landmark.position.z + 1.0 for landmark in layout.landmarks))
    floors = prover.floors(xs, ys, top, low[2], MAX_CELLS + 1)
    if not len(floors):
        raise InputError("the map has no floor wide enough to walk on", place)
    if len(floors) > MAX_CELLS:
        raise InputError(f"more floor than the limit of {MAX_CELLS * spacing**2:,.0f} square units", place)
    return floors
