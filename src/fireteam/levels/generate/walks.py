"""Thin the floor's cells out to waypoints, and join those by straight walks."""

import numpy as np
from scipy import spatial
from scipy.sparse import csgraph

from fireteam.common.errors import InputError, Place
from fireteam.geometry.solid import Table
from fireteam.levels.generate.draft import Draft, DraftLink
from fireteam.levels.generate.floor import Floor
from fireteam.levels.generate.prover import Prover
from fireteam.levels.graph import Indices
from fireteam.physics.state import WALK

MAX_PAIRS = 500_000  # of landmarks within a walk of each other

# Lengths are in cells.
_COVER = 6.0  # along the floor from any cell to its waypoint
_RIM_COVER = 8.0  # the same beside a wall or a ledge, where a waypoint is less welcome
_ROOMY = 3.0  # clearance beyond which one cell is as good as another
_LONGEST_WALK = 13.0
_DETOUR = 1.25  # how many times the way over the floor a route between neighbours may be
_RIM_COST = 1.35  # times its length, for a walk that brushes a wall or a ledge
_MENDING_ROUNDS = 8


def refuse_crowds(landmarks: Table, spacing: float, place: Place) -> None:
    """Before a walk is tried between every two that are near."""
    index, reach = spatial.KDTree(landmarks), _LONGEST_WALK * spacing
    if (index.count_neighbors(index, reach) - len(landmarks)) // 2 > MAX_PAIRS:
        cause = f"more pairs of places than the limit of {MAX_PAIRS:,} are under {reach:.0f} units apart"
        raise InputError(cause, place, "Spread them out, or leave some out")


class Walks:
    def __init__(self, floor: Floor, prover: Prover, landmarks: Table, signs: tuple[int, int]) -> None:
        self.floor, self.prover = floor, prover
        self.draft = Draft(landmarks)
        self.homes: list[int] = floor.nearest(landmarks).tolist()  # each node's cell
        self.landmarks = len(landmarks)
        # Waypoints are added in mirror pairs, so that neither side of a mirrored map has better routes.
        gaps, images = floor.index.query(floor.cells * (*signs, 1))
        self.images = np.where(gaps < 1.0, images, np.arange(len(images)))

    def build(self) -> Draft:
        self._add(self._spread())
        self._link(0)
        for _ in range(_MENDING_ROUNDS):
            known = len(self.homes)
            self._add(self._missing_corners())
            if len(self.homes) == known:
                break
            self._link(known)
        return self.draft

    def _spread(self) -> list[int]:
        """Roomiest cells first, each one that no waypoint yet covers."""
        floor = self.floor
        clearance = np.minimum(floor.clearance / floor.spacing, _ROOMY).round(3)
        allowed = np.where(clearance < 1.0, _RIM_COVER, _COVER) * floor.spacing
        reach = _RIM_COVER * floor.spacing
        nearest = csgraph.dijkstra(floor.walks, indices=self.homes, min_only=True, limit=reach)
        chosen = []
        for cell in np.lexsort((np.abs(floor.cells[:, 0]), np.abs(floor.cells[:, 1]), -clearance)).tolist():
            if nearest[cell] >= allowed[cell]:
                chosen.append(cell)
                pair = [cell, self.images[cell]]
                around = csgraph.dijkstra(floor.walks, indices=pair, min_only=True, limit=reach)
                np.minimum(nearest, around, out=nearest)
        return chosen

    def _add(self, cells: list[int]) -> None:
        paired = dict.fromkeys(each for cell in cells for each in (cell, int(self.images[cell])))
        used = spatial.KDTree(self.draft.points)
        new = [cell for cell in paired if used.query(self.floor.cells[cell])[0] > 1.0]
        self.homes += new
        self.draft.points = np.concatenate([self.draft.points, self.floor.cells[new]])

    def _link(self, first_new: int) -> None:
        points = self.draft.points
        pairs = spatial.KDTree(points).query_pairs(_LONGEST_WALK * self.floor.spacing, output_type="ndarray")
        pairs = pairs[pairs.max(axis=1) >= first_new]
        pairs = np.concatenate([pairs, pairs[:, ::-1]])
        pairs = pairs[self.prover.can_walk(points[pairs[:, 0]], points[pairs[:, 1]])]
        starts, ends = points[pairs[:, 0]], points[pairs[:, 1]]
        samples = [starts + (ends - starts) * share for share in np.linspace(0.1, 0.9, 9)]
        on_rim = np.any([self.floor.on_rim(sample) for sample in samples], axis=0)
        costs = np.linalg.norm(ends - starts, axis=1) * np.where(on_rim, _RIM_COST, 1.0) + 1.0
        for (start, end), via, cost in zip(pairs.tolist(), starts.tolist(), costs.tolist(), strict=True):
            self.draft.links[start, end] = DraftLink(WALK, via, cost, 0.0)

    def _missing_corners(self) -> list[int]:
        """Where two waypoints' patches of floor touch but the links go a long way round, a cell between."""
        floor = self.floor
        far, _, source = csgraph.dijkstra(
            floor.walks, indices=self.homes, min_only=True, return_predecessors=True
        )
        node_of = np.zeros(len(floor.cells), dtype=np.int64)
        node_of[self.homes] = np.arange(len(self.homes))
        a, b = floor.pairs
        border = (source[a] >= 0) & (source[a] != source[b])
        a, b = a[border], b[border]
        ways = far[a] + far[b] + floor.spacing
        starts, ends = node_of[source[a]], node_of[source[b]]
        merit = ways - 2 * np.minimum(floor.clearance[a], _ROOMY * floor.spacing)
        merit[far[a] == 0] += 4 * floor.spacing  # a waypoint already
        best = _best_of_each(np.minimum(starts, ends) * len(self.homes) + np.maximum(starts, ends), merit)
        limits = ways[best] * _DETOUR * _RIM_COST + floor.spacing
        reach = float(limits.max(initial=0.0))
        there = self.draft.distances(starts[best], ends[best], reach)
        back = self.draft.distances(ends[best], starts[best], reach)
        return self._thinned(a[best[np.maximum(there, back) > limits]].tolist())

    def _thinned(self, cells: list[int]) -> list[int]:
        """One new waypoint often mends several gaps, so its close rivals wait for the next round."""
        kept: list[int] = []
        for cell in cells:
            rivals = self.floor.cells[[*kept, *self.images[kept]]]
            if np.all(np.linalg.norm(rivals - self.floor.cells[cell], axis=1) > 2.5 * self.floor.spacing):
                kept.append(cell)
        return kept


def _best_of_each(groups: Indices, merit: Table) -> Indices:
    order = np.lexsort((merit, groups))
    return order[np.unique(groups[order], return_index=True)[1]]
