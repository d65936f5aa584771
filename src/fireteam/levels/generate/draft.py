"""A navigation graph while it is being made."""

from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from scipy.sparse import csgraph

from fireteam.geometry.solid import Table
from fireteam.geometry.vec import Triple
from fireteam.levels.graph import Graph, Indices

_SEARCHES_AT_ONCE = 256  # bounds the memory of a large map


class DraftLink(NamedTuple):
    kind: int
    via: Triple
    cost: float
    speed: float


class Draft:
    def __init__(self, points: Table) -> None:
        self.points = points
        self.links: dict[tuple[int, int], DraftLink] = {}

    def node_at(self, point: Triple) -> int:
        return int(np.argmin(np.linalg.norm(self.points - point, axis=1)))

    def matrix(self) -> Any:
        pairs = np.array(list(self.links), dtype=np.int64).reshape(-1, 2)
        costs = [link.cost for link in self.links.values()]
        return sparse.csr_array((costs, (pairs[:, 0], pairs[:, 1])), shape=(len(self.points),) * 2)

    def distances(self, starts: Indices, ends: Indices, limit: float) -> Table:
        """Along the links so far, for each pair; infinite beyond `limit`."""
        matrix, found = self.matrix(), np.empty(len(starts))
        for first in range(0, len(self.points), _SEARCHES_AT_ONCE):
            sources = np.arange(first, min(first + _SEARCHES_AT_ONCE, len(self.points)))
            rows = np.flatnonzero((starts >= first) & (starts <= sources[-1]))
            table = csgraph.dijkstra(matrix, indices=sources, limit=limit)
            found[rows] = table[starts[rows] - first, ends[rows]]
        return found

    def finish(self, landmarks: int) -> Graph:
        """Keep the first `landmarks` nodes, and those from which one of them can be reached."""
        reach = csgraph.dijkstra(self.matrix().T, indices=np.arange(landmarks), min_only=True)
        keep = np.isfinite(reach)
        number = np.cumsum(keep) - 1
        kept = [(pair, link) for pair, link in sorted(self.links.items()) if keep[pair[1]]]
        return Graph(
            points=self.points[keep],
            starts=np.array([number[start] for (start, _), _ in kept], dtype=np.int64),
            ends=np.array([number[end] for (_, end), _ in kept], dtype=np.int64),
            kinds=np.array([link.kind for _, link in kept], dtype=np.int64),
            vias=np.array([link.via for _, link in kept], dtype=np.float64).reshape(-1, 3),
            costs=np.array([link.cost for _, link in kept], dtype=np.float64),
            speeds=np.array([link.speed for _, link in kept], dtype=np.float64),
        )
